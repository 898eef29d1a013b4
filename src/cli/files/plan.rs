//! The plan of one command: what it reads, what it writes, and the checks among them.

use std::path::{Path, PathBuf};

use super::{
    guard,
    input::one_from_stdin,
    lock::Lock,
    output::Output,
    paths::{RunPaths, has_contents, resolve, start_of, would_replace},
    results::Results,
    summaries::{FileFormat, SummaryFiles},
};
use crate::cli::{
    console,
    failure::{Failure, Result},
    summary::{self, Study},
};

/// Hands out a command's outputs. Each can be written, lands on no input or other output, and is
/// locked against other processes for as long as this lives.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<Output>,
    locks: Vec<Lock>,
    force: bool,
    quiet: bool,
}

impl Outputs {
    pub fn new(inputs: &[&Path], force: bool, quiet: bool) -> Result<Self> {
        one_from_stdin(inputs)?;
        let inputs = inputs.iter().map(PathBuf::from).collect();
        Ok(Self { inputs, claimed: Vec::new(), locks: Vec::new(), force, quiet })
    }

    /// The checks and the lock that every output gets.
    pub fn claim(&mut self, path: &Path) -> Result<Output> {
        let is_replaced = |other: &Path| path != Path::new("-") && would_replace(path, other);
        let clash = |what| {
            Failure::usage(format!("{} would replace {what}; choose another name", path.display()))
        };
        if self.inputs.iter().any(|input| is_replaced(input)) {
            return Err(clash("an input"));
        } else if self.claimed.iter().filter_map(Output::file).any(is_replaced) {
            return Err(clash("another output"));
        }
        let output = Output::new(path)?;
        if output == Output::Stdout && self.claimed.contains(&output) {
            return Err(Failure::usage("two outputs cannot both go to standard output"));
        } else if output.file().is_some() {
            self.lock(path)?;
        }
        self.claimed.push(output.clone());
        Ok(output)
    }

    /// Keeps other processes off a file or a folder.
    pub fn lock(&mut self, path: &Path) -> Result {
        self.locks.push(Lock::take(path)?);
        Ok(())
    }

    /// A CSV that stands alone, such as a trace. `option` is the one that named it.
    pub fn csv(&mut self, option: &str, path: &Path) -> Result<Output> {
        let output = self.claim_csv(option, path)?;
        if output.file().is_some() {
            self.guard_run_of(path)?;
        }
        Ok(output)
    }

    /// A run's CSV, with the names beside it. The caller then guards the run that is there.
    pub fn run(&mut self, path: &Path) -> Result<Results> {
        let csv = self.claim_csv("--out", path)?;
        if csv.file().is_none() {
            return Ok(Results { csv, beside: None, force: self.force });
        }
        let beside = RunPaths::beside(path);
        for side_file in beside.all() {
            if self.claim(side_file)?.file().is_none() {
                return Err(Failure::in_file(side_file, "expected an ordinary file, or none"));
            }
        }
        // If `a.csv` is a link to `b.csv`, writing it would spoil the run of `b.json`.
        if RunPaths::record_of(&resolve(path)) != resolve(&beside.record) {
            self.guard_run_of(path)?;
        }
        Ok(Results { csv, beside: Some(beside), force: self.force })
    }

    /// The `--out` of a command that keeps no record. It takes the place of any run there.
    pub fn table(&mut self, path: &Path) -> Result<Results> {
        let results = self.run(path)?;
        results.guard_record(None, "--force replaces it")?;
        Ok(results)
    }

    /// A summary. It replaces a summary, other files only by force, and never a record.
    pub fn summary(&mut self, path: &Path, format: FileFormat) -> Result<Output> {
        let output = self.claim(path)?;
        if output.file().is_some_and(has_contents) && !format.starts(&start_of(path)) {
            guard::refuse_record(path)?;
            if !self.force {
                return Err(Failure::in_file(path, "it is not a summary; --force replaces it"));
            }
        }
        Ok(output)
    }

    /// A page or a figure that `--out` names. It replaces any file but a valued run's.
    pub fn page(&mut self, path: &Path) -> Result<Output> {
        let output = self.claim(path)?;
        if output.file().is_some() {
            guard::refuse_record(path)?;
            self.guard_run_of(path)?;
        }
        Ok(output)
    }

    fn claim_csv(&mut self, option: &str, path: &Path) -> Result<Output> {
        let output = self.claim(path)?;
        let Some(file) = output.file() else { return Ok(output) };
        if RunPaths::main_file_of(file).is_some() {
            return Err(Failure::usage(format!(
                "{option} {output} must name a CSV file; .json, .winners.csv and .cards.csv are \
                 kept for the files beside a run's"
            )));
        }
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if extension.starts_with(char::is_alphabetic) && !["csv", "txt"].contains(&&*extension) {
            console::warn(format_args!(
                "{output} will hold CSV, whatever its name. Name it X.csv for a spreadsheet; \
                 `deal --out X.html` and `--summary X.html` write pages to print"
            ));
        }
        Ok(output)
    }

    /// Refuses to replace a file of a run that would be missed.
    fn guard_run_of(&self, path: &Path) -> Result {
        if self.force {
            return Ok(());
        }
        let record = RunPaths::record_of(&resolve(path));
        guard::refuse_valued_run(&record, None, "--force replaces its CSV")
    }

    /// Whether data goes to a stream, so that text for people must go to standard error.
    pub fn has_stream(&self) -> bool {
        self.claimed.iter().any(|output| output.file().is_none())
    }

    /// Prints what the command found and its `receipt` for the files written, unless it is quiet.
    pub fn show(&self, findings: &str, receipt: &str) -> Result {
        if self.quiet { Ok(()) } else { self.show_anyway(findings, receipt) }
    }

    /// Writes a study to its files, and shows it with a `footer` and the `receipt` so far.
    pub fn present(
        &self,
        study: &Study,
        files: &SummaryFiles,
        footer: &str,
        receipt: &str,
    ) -> Result {
        let receipt = format!("{receipt}{}", files.write_study(study)?);
        if self.quiet {
            // The text would have said these.
            study.warnings().iter().for_each(console::warn);
            return Ok(());
        }
        self.show(&(summary::text_of_study(study) + footer), &receipt)
    }

    pub fn show_anyway(&self, findings: &str, receipt: &str) -> Result {
        console::show(findings, receipt, self.has_stream())
            .map_err(|error| Failure::writing(Output::Stdout, &error))
    }
}
