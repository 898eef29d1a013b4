//! `bingosim merge`

use std::path::{Path, PathBuf};

use bingosim::{
    Ties,
    exact::Effort,
    record::{MergeError, Part, Record, Shard},
    sim::Control,
};
use clap::Args;
use itertools::Itertools;

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{self, Results, Run},
    format,
    options::{Ask, one_of},
    progress,
    summary::{self, Study},
};

const EXAMPLES: &str = "\
Examples:
  bingosim merge shards/*.json --out whole.csv
  bingosim merge run.csv --ties priority --out priority.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Merge {
    /// Any file of each run; several files of one run count once
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The CSV file to write, with its record beside it, or - for standard output
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Write the CSV under this tie rule [default: the recorded one]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = one_of::<Ties>())]
    ties: Option<Ties>,
    /// Replace a run at --out even if it is unfinished or took over a minute
    #[arg(long)]
    force: bool,
    /// Print only warnings and errors
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    ask: Ask,
}

impl Merge {
    pub fn run(self) -> Result {
        let runs = Run::all_of(&self.runs);
        let named = self.runs.iter().chain(runs.iter().map(|run| &run.record));
        let mut inputs: Vec<&Path> = named.map(PathBuf::as_path).collect();
        // A lone record may be given its CSVs back, since it keeps its counts.
        if let [Run { record, .. }] = &runs[..] {
            inputs.retain(|input| input != record);
        }
        let results = Results::claim(&self.out, None, &inputs)?;
        let summaries = self.ask.claim(&inputs, results.outputs(), self.force)?;

        let mut splits = Vec::new();
        let merged = runs.iter().map(Run::load).process_results(|records| {
            let note_split = |r: &Record| splits.extend(r.shard().map(|s| (r.asked()[0].seed, s)));
            Record::merge(records.inspect(note_split), self.ties)
        })?;
        let record = merged.map_err(|error| conflict(&error, &runs))?;
        self.ask.check(record.game())?;
        if !self.force {
            results.guard(Some(&record), "--force replaces it")?;
            results.guard_side_files(record.game(), true)?;
        }
        warn_of_gaps(&record, &splits);

        let exact = progress::solve(
            record.game(),
            record.ties(),
            Effort::Cheap,
            &Control::default(),
            self.quiet,
        )
        .ok();
        let written = results.write_run(&record, exact.as_ref())?;
        let mut text = format!("Merged {}\n{written}\n", format::counted(runs.len(), "run"));
        if record.trials() > 0 && !(self.quiet && summaries.is_empty()) {
            let study = Study::of_one(self.ask.answer(Some(&record), exact.as_ref())?);
            text =
                format!("{}\n{text}{}", summary::text_of_study(&study), summaries.write(&study)?);
        }
        if self.quiet { Ok(()) } else { files::show(&text, summaries.takes_stdout()) }
    }
}

fn conflict(error: &MergeError, runs: &[Run]) -> Failure {
    let names = error.records().into_iter().flatten().map(|place| runs[place].named.display());
    let message = match names.collect_vec()[..] {
        [ref first, ref second] => format!("cannot merge {first} and {second}: {error}"),
        _ => format!("cannot merge: {error}"),
    };
    match error {
        MergeError::Ties { .. } => Failure::Usage(message),
        _ => Failure::File(message),
    }
}

/// `splits` holds the seed and shard of each input that was a shard.
fn warn_of_gaps(record: &Record, splits: &[(u64, Shard)]) {
    if let Some(Shard { index, count, .. }) = record.shard().filter(|shard| shard.count > 1) {
        console::warn(format_args!("this is shard {index}/{count} alone; the others are missing"));
    }
    let describe = |gap: &Part| {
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
