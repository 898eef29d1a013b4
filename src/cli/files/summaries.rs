//! The files that hold summaries: tables, JSON, pages and figures.

use std::{
    io::{self, Write},
    path::Path,
};

use bingosim::summary;

use super::output::Output;
use crate::cli::{failure::Result, page, summary::Study};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Csv,
    Json,
    Html,
    Svg,
}

impl FileFormat {
    pub const EXPECTED: &str = "must end in .csv, .json, .html or .svg";

    /// The format that a name asks for. Standard output gets the table.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            "svg" => Some(Self::Svg),
            _ => (path == Path::new("-")).then_some(Self::Csv),
        }
    }

    /// Whether a file that starts like this is a summary in this format.
    pub(super) fn starts(self, start: &str) -> bool {
        match self {
            Self::Csv => start.starts_with("statistic,of,turn,"),
            Self::Json => start.contains("\"bingosim summary\""),
            Self::Html | Self::Svg => start.contains(page::SIGNATURE),
        }
    }
}

/// Outputs that have been claimed, and wait for a summary.
pub struct SummaryFiles(pub Vec<(Output, FileFormat)>);

impl SummaryFiles {
    /// Writes them all, and says which, a line each. A failure replaces none.
    pub fn write(
        &self,
        fill: &dyn Fn(FileFormat, &mut dyn Write) -> io::Result<()>,
    ) -> Result<String> {
        let (mut staged, mut receipt) = (Vec::new(), String::new());
        for (output, format) in &self.0 {
            staged.push(output.stage(&|out| fill(*format, out))?);
            let what = if output.file().is_some() { "" } else { "the summary to " };
            receipt += &format!("Wrote {what}{output}\n");
        }
        staged.into_iter().try_for_each(|pending| pending.commit())?;
        Ok(receipt)
    }

    pub fn write_study(&self, study: &Study) -> Result<String> {
        self.write(&|format, out| match format {
            FileFormat::Csv => summary::write_csv(study.summaries(), out),
            FileFormat::Json => summary::write_json(study.summaries(), out),
            FileFormat::Html => out.write_all(page::html(study).as_bytes()),
            FileFormat::Svg => out.write_all(page::figure(study).as_bytes()),
        })
    }
}
