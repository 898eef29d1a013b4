//! The plan of one command: what it reads, what it writes, and the checks among them.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bingosim::summary;

use super::{
    Content, FileFormat, Output, RunFiles, RunPaths,
    formats::check_csv_name,
    input::one_from_stdin,
    lock::Lock,
    output::outlive_readers,
    paths::{has_contents, would_replace},
};
use crate::cli::{
    console,
    failure::{Failure, Result},
    report::{Report, Study},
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

/// Outputs that have been claimed, and wait for a summary.
#[derive(Default)]
pub struct SummaryFiles {
    pub files: Vec<(Output, FileFormat)>,
}

impl Outputs {
    pub fn new(inputs: &[&Path], force: bool, quiet: bool) -> Result<Self> {
        one_from_stdin(inputs)?;
        let inputs = inputs.iter().map(PathBuf::from).collect();
        Ok(Self { inputs, claimed: Vec::new(), locks: Vec::new(), force, quiet })
    }

    /// An output that will hold `content`, if the rule lets it replace what is there.
    pub fn claim(&mut self, path: &Path, content: Content) -> Result<Output> {
        let output = self.reserve(path)?;
        if output.file().is_some() && !self.force {
            content.check(path)?;
        }
        Ok(output)
    }

    /// The same for CSV, under a name that promises no other format.
    pub fn csv(&mut self, path: &Path, content: Content) -> Result<Output> {
        check_csv_name(path)?;
        self.claim(path, content)
    }

    /// A run's CSV, with the names beside it. The rule waits for [`RunFiles::check`], since it
    /// depends on the run, which may be the one that is there.
    pub fn claim_run(&mut self, path: &Path) -> Result<RunFiles> {
        check_csv_name(path)?;
        if RunPaths::main_file_of(path).is_some() {
            return Err(Failure::usage(format!(
                "--out {}: .winners.csv and .cards.csv are kept for the files beside a run's",
                path.display()
            )));
        }
        let csv = self.reserve(path)?;
        if csv.file().is_none() {
            return Ok(RunFiles { csv, beside: None, force: self.force });
        }
        let beside = RunPaths::beside(path);
        for side_file in [&beside.record, &beside.winners, &beside.cards] {
            if self.reserve(side_file)?.file().is_none() {
                return Err(Failure::in_file(side_file, "expected an ordinary file, or none"));
            }
        }
        Ok(RunFiles { csv, beside: Some(beside), force: self.force })
    }

    /// A run under a name that the user did not choose. Nobody asked for those files, so the
    /// command may end when a reader such as `head` closes the pipe.
    pub fn claim_unnamed_run(&mut self, path: &Path) -> Result<RunFiles> {
        let files = self.claim_run(path)?;
        outlive_readers(false);
        Ok(files)
    }

    /// The checks and the lock that every output gets, with `--force` too.
    fn reserve(&mut self, path: &Path) -> Result<Output> {
        let clash = |what| format!("{} would replace {what}; choose another name", path.display());
        if self.inputs.iter().any(|input| would_replace(path, input)) {
            return Err(Failure::File(clash("an input")));
        } else if self.is_claimed(path) {
            return Err(Failure::Usage(clash("another output")));
        }
        let output = Output::new(path)?;
        if output == Output::Stdout && self.claimed.contains(&output) {
            return Err(Failure::usage("two outputs cannot both go to standard output"));
        } else if output.file().is_some() {
            self.lock(path)?;
            outlive_readers(true);
        }
        self.claimed.push(output.clone());
        Ok(output)
    }

    fn is_claimed(&self, path: &Path) -> bool {
        self.claimed.iter().filter_map(Output::file).any(|claimed| would_replace(path, claimed))
    }

    /// Refuses to put other cards in `csv` if the calls or the page of the old ones would stay beside
    /// it. They are not removed, even by force: a list of calls does not show who wrote it.
    pub fn check_beside_cards(&self, csv: &Path, cards: Content) -> Result {
        for ending in ["calls.txt", "html"] {
            let path = csv.with_extension(ending);
            let is_a_report = Content::Summary(FileFormat::Html).is_in(&path);
            let would_stay = has_contents(&path) && !is_a_report && !self.is_claimed(&path);
            if would_stay && has_contents(csv) && !cards.is_in(csv) {
                let problem = "it may belong to the cards that would be replaced, and would not \
                    fit the new ones; remove it, or choose another name";
                return Err(Failure::in_file(&path, problem));
            }
        }
        Ok(())
    }

    /// Keeps other processes off a file or a folder.
    pub fn lock(&mut self, path: &Path) -> Result {
        self.locks.push(Lock::take(path)?);
        Ok(())
    }

    /// Whether data goes to a stream, so that text for people must go to standard error.
    pub fn has_stream(&self) -> bool {
        self.claimed.iter().any(|output| output.file().is_none())
    }

    /// Prints what the command found and its `receipt` for the files written, unless it is quiet.
    pub fn show(&self, findings: &str, receipt: &str) -> Result {
        if self.quiet { Ok(()) } else { self.show_anyway(findings, receipt) }
    }

    /// Writes a study and its `report` to their files, and shows that with the `receipt` so far.
    pub fn present(
        &self,
        study: &Study,
        report: &Report,
        files: &SummaryFiles,
        receipt: &str,
    ) -> Result {
        let receipt = format!("{receipt}{}", files.write_study(study, report)?);
        if self.quiet {
            // The text would have said these.
            study.warnings().iter().for_each(console::warn);
            return Ok(());
        }
        self.show(&report.text(), &receipt)
    }

    pub fn show_anyway(&self, findings: &str, receipt: &str) -> Result {
        console::show(findings, receipt, self.has_stream())
            .map_err(|error| Failure::writing(Output::Stdout, &error))
    }
}

impl SummaryFiles {
    pub fn claim(&mut self, path: &Path, format: FileFormat, outputs: &mut Outputs) -> Result {
        self.files.push((outputs.claim(path, Content::Summary(format))?, format));
        Ok(())
    }

    /// Writes them all, and says which, a line each. A failure replaces none.
    pub fn write(
        &self,
        fill: &dyn Fn(FileFormat, &mut dyn Write) -> io::Result<()>,
    ) -> Result<String> {
        let mut staged = Vec::new();
        let mut receipt = String::new();
        for (output, format) in &self.files {
            staged.push(output.stage(&|out| fill(*format, out))?);
            let what = if output.file().is_some() { "" } else { "the summary to " };
            receipt += &format!("Wrote {what}{output}\n");
        }
        staged.into_iter().try_for_each(|pending| pending.commit())?;
        Ok(receipt)
    }

    pub fn write_study(&self, study: &Study, report: &Report) -> Result<String> {
        self.write(&|format, out| match format {
            FileFormat::Csv => summary::write_csv(study.summaries(), out),
            FileFormat::Json => summary::write_json(study.summaries(), out),
            FileFormat::Html => out.write_all(report.html().as_bytes()),
            FileFormat::Svg => out.write_all(report.svg().as_bytes()),
        })
    }
}
