//! `bingosim merge`

use std::path::{Path, PathBuf};

use bingosim::{
    exact::Effort,
    record::{MergeError, Record, RunPart, Shard},
};
use clap::Args;
use itertools::Itertools;

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::SavedRun,
    format,
    options::{Ask, OutputOptions, TieOption},
    progress,
    report::Study,
    signals,
};

const EXAMPLES: &str = "\
Examples:
  bingosim merge shards/*.json --out whole.csv
  bingosim merge run.csv --ties priority --out priority.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("ties", |ties| ties.help("Write the CSV under this tie rule [default: the recorded one]")))]
pub struct MergeCommand {
    /// Any file of each run, or a folder of runs; several files of one run count once
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The CSV file to write, with its record beside it, or - for standard output
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    ties: TieOption,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    ask: Ask,
}

/// The seed and shard of each input that was a shard.
type Splits = Vec<(u64, Shard)>;

impl MergeCommand {
    pub fn run(self) -> Result {
        let runs = SavedRun::all_of(&self.runs)?;
        let quiet = self.output.quiet;
        let mut outputs = self.output.plan(&self.inputs(&runs))?;
        let files = outputs.claim_run(&self.out)?;
        let summaries = self.ask.summary.claim(&mut outputs)?;

        let (record, splits) = self.merge(&runs)?;
        self.ask.check(record.game())?;
        files.check(&record)?;
        warn_of_gaps(&record, &splits);

        let control = signals::catch()?;
        let exact =
            progress::solve(record.game(), record.ties(), Effort::Cheap, &control, quiet).ok();
        signals::check(&control)?;
        let written = files.write_run(&record, exact.as_ref())?;
        let receipt = format!("Merged {}\n{written}\n", format::counted(runs.len(), "run"));
        if record.trials() == 0 || quiet && summaries.files.is_empty() {
            return outputs.show("", &receipt);
        }
        let summary = self.ask.answer(Some(&record), exact.as_ref(), &control, quiet)?;
        if control.is_stopped() {
            return Err(super::stopped("Stopped before the summary was ready.", false, &written));
        }
        let study = Study::of_one(summary);
        outputs.present(&study, &study.report(), &summaries, &receipt)
    }

    fn inputs<'a>(&'a self, runs: &'a [SavedRun]) -> Vec<&'a Path> {
        let named = self.runs.iter().chain(runs.iter().map(|run| &run.record));
        let mut inputs = named.map(PathBuf::as_path).collect_vec();
        // `merge a.json --out a.csv` writes the CSVs of a run again. That replaces its record with
        // the same counts, so the record need not be protected as an input.
        if let [SavedRun { record, .. }] = runs {
            inputs.retain(|input| input != record);
        }
        inputs
    }

    /// Loads one record at a time, since all the shards of a large deck may not fit in memory.
    fn merge(&self, runs: &[SavedRun]) -> Result<(Record, Splits)> {
        let mut splits = Splits::new();
        let load = |run: &SavedRun| -> Result<Record> {
            let record = run.load()?;
            splits.extend(record.shard().map(|shard| (record.asked()[0].seed, shard)));
            Ok(record)
        };
        let merged =
            runs.iter().map(load).process_results(|all| Record::merge(all, self.ties.rule));
        Ok((merged?.map_err(|error| conflict(&error, runs))?, splits))
    }
}

fn conflict(error: &MergeError, runs: &[SavedRun]) -> Failure {
    let message = match error.records() {
        Some(places) => {
            let names = places.iter().map(|&place| runs[place].named.display()).join(" and ");
            format!("cannot merge {names}: {error}")
        }
        None => format!("cannot merge: {error}"),
    };
    match error {
        MergeError::Ties { .. } => Failure::Usage(message + "; choose one with --ties"),
        _ => Failure::File(message),
    }
}

fn warn_of_gaps(record: &Record, splits: &Splits) {
    if let Some(Shard { index, count, .. }) = record.shard().filter(|shard| shard.count > 1) {
        console::warn(format_args!("this is shard {index}/{count} alone; the others are missing"));
    }
    let describe = |gap: &RunPart| {
        let trials = format!("trials {} to {} of seed {}", gap.start, gap.end - 1, gap.seed);
        let split = splits.iter().find(|(seed, shard)| *seed == gap.seed && gap.end <= shard.total);
        let Some((_, split)) = split else { return trials };
        match [gap.start, gap.end - 1].map(|trial| split.index_of(trial)) {
            [first, last] if first == last => format!("{trials} (shard {first}/{})", split.count),
            [first, last] => format!("{trials} (shards {first} to {last} of {})", split.count),
        }
    };
    let gaps = record.missing();
    if !gaps.is_empty() {
        let missing = format::counted(record.trials_asked() - record.trials(), "trial");
        let listed = format::some_of(gaps.iter().map(describe), 5, gaps.len());
        console::warn(format_args!(
            "missing {missing}: {listed}. Merge the rest in later, or play it with \
             `bingosim montecarlo --resume --out`"
        ));
    }
}
