//! `bingosim report`

use std::path::{Path, PathBuf};

use bingosim::{Control, Summary, exact::Effort, record::Record, summary::Agreement};
use clap::Args;
use itertools::Itertools;

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{FileFormat, Output, SavedRun},
    options::{Ask, OutputOptions},
    progress,
    report::{DAMAGED, Study},
    signals,
};

const EXAMPLES: &str = "\
Examples:
  bingosim report results/6x6-1e8-seed42.csv --chance 10%
  bingosim report hall-1.csv hall-10.csv hall-100.csv --out halls.html
  bingosim report results";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct ReportCommand {
    /// Any file of each run, or a folder of runs; several runs are compared side by side
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// In place of the text, write a page (X.html), a figure (X.svg), or a table (X.csv, X.json)
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    ask: Ask,
}

impl ReportCommand {
    pub fn run(self) -> Result {
        let runs = SavedRun::all_of(&self.runs)?;
        let inputs = self.runs.iter().chain(runs.iter().map(|run| &run.record));
        let mut outputs = self.output.plan(&inputs.map(PathBuf::as_path).collect_vec())?;
        let mut summaries = self.ask.summary.claim(&mut outputs)?;
        if let Some(path) = &self.out {
            summaries.claim(path, format_of(path)?, &mut outputs)?;
        }
        let records: Vec<Record> = runs.iter().map(SavedRun::load).try_collect()?;
        records.iter().try_for_each(|record| self.ask.check(record.game()))?;

        let control = signals::catch()?;
        let mut named = Vec::new();
        for (run, record) in runs.iter().zip(records) {
            named.push((run.record.clone(), self.summarise(&run.record, &record, &control)?));
        }
        let study = Study::of_runs(named);
        study.announce();
        if self.out.is_none() {
            return outputs.present(&study, &study.report(), &summaries, "");
        }
        study.warnings().iter().for_each(console::warn);
        outputs.show("", &summaries.write_study(&study, &study.report())?)
    }

    fn summarise(&self, path: &Path, record: &Record, control: &Control) -> Result<Summary> {
        if record.trials() == 0 {
            return Err(Failure::in_file(path, "the run has no trials yet"));
        }
        let quiet = self.output.quiet;
        let exact = progress::solve(record.game(), record.ties(), Effort::Cheap, control, quiet);
        let summary = self.ask.answer(Some(record), exact.ok().as_ref(), control, quiet)?;
        signals::check(control)?;
        if summary.fit.as_ref().is_some_and(|fit| fit.agreement == Agreement::Impossible) {
            console::warn(format_args!("{}: {DAMAGED}", path.display()));
        }
        Ok(summary)
    }
}

/// A stream whose name asks for nothing else gets the page.
fn format_of(path: &Path) -> Result<FileFormat> {
    let names_no_format = path == Path::new("-") || FileFormat::of(path).is_none();
    if names_no_format && Output::new(path)?.file().is_none() {
        return Ok(FileFormat::Html);
    }
    FileFormat::of_out(path)
}
