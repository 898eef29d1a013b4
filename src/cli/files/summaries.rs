//! The files that hold summaries: tables, JSON, pages and figures.

use std::path::{Path, PathBuf};

use bingosim::{record::RecordError, summary};
use itertools::Itertools;

use super::{
    Output, RunPaths,
    guard::{guard, read_record},
    keep_apart, resolve, start_of,
};
use crate::cli::{
    failure::{Failure, Result},
    page,
    summary::Study,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Csv,
    Json,
    Html,
    Svg,
}

impl Form {
    pub const EXPECTED: &str = "must end in .csv, .json, .html or .svg";

    /// The form that a name asks for. Standard output gets the table.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            "svg" => Some(Self::Svg),
            _ => (path == Path::new("-")).then_some(Self::Csv),
        }
    }

    /// Whether a file that starts like this is a summary in this form.
    pub(super) fn starts(self, start: &str) -> bool {
        match self {
            Self::Csv => start.starts_with("statistic,of,turn,"),
            Self::Json => start.contains("\"bingosim summary\""),
            Self::Html | Self::Svg => start.contains(page::SIGNATURE),
        }
    }
}

/// Outputs that have been checked, and wait for a study.
#[derive(Default)]
pub struct SummaryFiles {
    files: Vec<(Output, Form)>,
    /// The command's other outputs.
    others: Vec<Output>,
    inputs: Vec<PathBuf>,
}

impl SummaryFiles {
    pub fn new(inputs: &[&Path], others: Vec<Output>) -> Self {
        Self { files: Vec::new(), others, inputs: inputs.iter().map(PathBuf::from).collect() }
    }

    /// Claims one more. It may replace a summary, other files only by `force`, and never a record.
    pub fn add(&mut self, path: &Path, form: Form, force: bool) -> Result {
        let earlier = self.others.iter().chain(self.files.iter().map(|(output, _)| output));
        let output = Output::new(path)?;
        let is_stdout = |output: &Output| matches!(output, Output::Stdout);
        if is_stdout(&output) && earlier.clone().any(is_stdout) {
            return Err(Failure::usage("two outputs cannot both go to standard output"));
        }
        let files = earlier.chain([&output]).filter_map(Output::file).collect_vec();
        keep_apart(&files, &self.inputs.iter().map(PathBuf::as_path).collect_vec())?;

        let start = output.file().map(start_of).unwrap_or_default();
        if !start.is_empty() && !form.starts(&start) {
            if !matches!(read_record(path)?, None | Some(Err(RecordError::NotARecord(_)))) {
                return Err(Failure::in_file(
                    path,
                    "it is a run record, which a summary never replaces",
                ));
            } else if !force {
                return Err(Failure::in_file(path, "it is not a summary; --force replaces it"));
            }
        }
        self.files.push((output, form));
        Ok(())
    }

    /// As [`add`](Self::add), for a page or figure that may replace any file but a run's.
    pub fn add_picture(&mut self, path: &Path, form: Form, force: bool) -> Result {
        self.add(path, form, true)?;
        let record = RunPaths::record_of(&resolve(path));
        if force { Ok(()) } else { guard(&record, None, "--force replaces its CSV") }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Whether standard output carries data, so that text for people must go elsewhere.
    pub fn takes_stdout(&self) -> bool {
        let mut outputs = self.others.iter().chain(self.files.iter().map(|(output, _)| output));
        outputs.any(|output| output.file().is_none())
    }

    /// Writes them all, and says which, a line each. A failure replaces none.
    pub fn write(&self, study: &Study) -> Result<String> {
        let drafts = self.files.iter().map(|(output, form)| {
            output.stage(|out| match form {
                Form::Csv => summary::write_csv(study.summaries(), out),
                Form::Json => summary::write_json(study.summaries(), out),
                Form::Html => out.write_all(page::html(study).as_bytes()),
                Form::Svg => out.write_all(page::figure(study).as_bytes()),
            })
        });
        drafts.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(|draft| draft.commit())?;
        let said = |(output, _): &(Output, Form)| match output.file() {
            Some(_) => format!("Wrote {output}\n"),
            None => format!("Wrote the summary to {output}\n"),
        };
        Ok(self.files.iter().map(said).collect())
    }
}
