//! `bingosim report`

use std::path::{Path, PathBuf};

use bingosim::{Summary, exact::Effort, sim::Control, summary::Agreement};
use clap::Args;
use itertools::Itertools;

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{self, Form, Output, Run, SummaryFiles},
    options::Ask,
    progress,
    summary::{self, Study},
};

const EXAMPLES: &str = "\
Examples:
  bingosim report results/6x6-1e8-seed42.csv --chance 10%
  bingosim report hall-1.csv hall-10.csv hall-100.csv --out halls.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Report {
    /// Any file of each run; several runs are compared side by side
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// In place of the text, write a page (X.html), a figure (X.svg), or a table (X.csv, X.json)
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Let a summary replace a file that is not one
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    ask: Ask,
}

impl Report {
    pub fn run(self) -> Result {
        let runs = Run::all_of(&self.runs);
        let inputs = self.runs.iter().chain(runs.iter().map(|run| &run.record));
        let mut outputs =
            self.ask.claim(&inputs.map(PathBuf::as_path).collect_vec(), Vec::new(), self.force)?;
        self.out.iter().try_for_each(|path| self.claim(path, &mut outputs))?;
        let records: Vec<_> = runs.iter().map(Run::load).try_collect()?;
        records.iter().try_for_each(|record| self.ask.check(record.game()))?;

        let mut named: Vec<(String, Summary)> = Vec::new();
        for (run, record) in runs.iter().zip(records) {
            if record.trials() == 0 {
                return Err(Failure::in_file(&run.record, "the run has no trials yet"));
            }
            let exact = progress::solve(
                record.game(),
                record.ties(),
                Effort::Cheap,
                &Control::default(),
                false,
            )
            .ok();
            let summary = self.ask.answer(Some(&record), exact.as_ref())?;
            if summary.fit.as_ref().is_some_and(|fit| fit.agreement == Agreement::Impossible) {
                console::warn(format_args!(
                    "{}: {}",
                    run.record.display(),
                    summary::turns::DAMAGED
                ));
            }
            named.push((
                run.record.file_stem().unwrap_or_default().to_string_lossy().into(),
                summary,
            ));
        }
        let study = Study::of_runs(named);
        let text =
            if self.out.is_none() { summary::text_of_study(&study) + "\n" } else { String::new() };
        files::show(&(text + &outputs.write(&study)?), outputs.takes_stdout())
    }

    fn claim(&self, path: &Path, outputs: &mut SummaryFiles) -> Result {
        let is_stream = Output::new(path)?.file().is_none();
        match Form::of(path).filter(|_| path != Path::new("-")).or(is_stream.then_some(Form::Html))
        {
            Some(form @ (Form::Html | Form::Svg)) => outputs.add_picture(path, form, self.force),
            Some(form) => outputs.add(path, form, self.force),
            None => Err(Failure::usage(format!("--out {} {}", path.display(), Form::EXPECTED))),
        }
    }
}
