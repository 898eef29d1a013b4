//! `bingosim montecarlo`

mod plan;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use bingosim::{
    Ties,
    record::Record,
    sim::{SimdLevel, Simulator},
};
use clap::{Args, builder::PossibleValuesParser};

use self::plan::Plan;
use crate::cli::{
    console,
    failure::Result,
    files, format,
    job::{Job, Saved},
    options::{self, Ask, GameOptions, numbers, one_of},
    signals,
    summary::{self, Study},
};

const EXAMPLES: &str = "\
The same rules, seed and trials give the same counts on any CPU, with any --threads, --simd or
--shard split, and after --resume.

Examples:
  bingosim montecarlo --trials 1e8
  bingosim montecarlo --game 75-ball --cards 100 --precision 0.001 --out hall.csv
  bingosim montecarlo --deck cards.csv --seed 7 --summary cards.html
  bingosim montecarlo --game 90-ball --strips 100 --pattern full-house --mine 6
  bingosim montecarlo --out hall.csv --resume --trials 1e7";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Montecarlo {
    /// The number of games, such as 1e8 or 100M [default: 1e6]
    #[arg(long, value_name = "N", value_parser = numbers::trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// Play enough games to know every share to within E, with 95% confidence
    #[arg(long, value_name = "E", conflicts_with = "trials")]
    #[arg(value_parser = numbers::trials_for_precision, allow_hyphen_values = true)]
    precision: Option<u64>,
    /// Fixes the games played [default: drawn at random and printed]
    #[arg(long, value_name = "S", value_parser = numbers::seed)]
    seed: Option<u64>,
    /// How to credit a ball that finishes several ways on the winning card [default: fair]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = one_of::<Ties>())]
    ties: Option<Ties>,
    /// The CSV file, with the record beside it; - for standard output [default: under results/]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The number of workers [default: one for each core]
    #[arg(long, value_name = "N", value_parser = numbers::up_to::<4096>)]
    threads: Option<usize>,
    /// The vector instructions to use
    #[arg(long, value_name = "LEVEL", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = simd_levels())]
    simd: String,
    /// Also write every game to this CSV file, which is far slower
    #[arg(long, value_name = "PATH", conflicts_with = "resume")]
    trace: Option<PathBuf>,
    /// Play only part I of N, counting from 0; --trials is the total
    #[arg(long, value_name = "I/N", value_parser = numbers::shard)]
    shard: Option<(u64, u64)>,
    /// Continue or extend the run at --out, or start it if there is none
    #[arg(long)]
    resume: bool,
    /// Replace a run at --out even if it is unfinished or took over a minute
    #[arg(long)]
    force: bool,
    /// Check the options and files, describe the run, and play nothing
    #[arg(long)]
    dry_run: bool,
    /// Print only warnings, errors, and a seed or path that was chosen for you
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ask: Ask,
}

fn simd_levels() -> PossibleValuesParser {
    let levels = SimdLevel::available().into_iter().map(<&str>::from);
    PossibleValuesParser::new(["auto"].into_iter().chain(levels))
}

impl Montecarlo {
    pub fn run(self) -> Result {
        let simulator = options::simulator(
            self.threads,
            self.simd.parse().unwrap_or_else(|_| SimdLevel::best()),
        )?;
        if self.dry_run {
            return files::show(&plan::describe(&plan::rehearse(&self)?), false);
        }
        let (path, fresh) = plan::destination(&self)?;
        let Plan { mut record, results, trace, summaries } = Plan::new(&self, &path, fresh)?;
        let control = signals::catch()?;

        let (trials_before, time_before) = (record.trials(), record.time_spent());
        let job = Job {
            simulator: &simulator,
            control: &control,
            results: &results,
            trace: trace.as_ref(),
            quiet: self.quiet,
        };
        let Saved { written, exact, was_cut_short } = job.run(&mut record)?;
        let pace =
            pace(&simulator, record.trials() - trials_before, record.time_spent() - time_before);

        let show = |written: String| {
            let mut text = String::new();
            if !(self.quiet && summaries.is_empty()) {
                let study = Study::of_one(self.ask.answer(Some(&record), exact.as_ref())?);
                text = format!(
                    "{}\n{pace}\n{written}\n{}",
                    summary::text_of_study(&study),
                    summaries.write(&study)?
                );
            }
            match (self.quiet, &self.out) {
                (false, _) => files::show(&text, summaries.takes_stdout()),
                (true, None) => files::show(&path.to_string_lossy(), summaries.takes_stdout()),
                (true, Some(_)) => Ok(()),
            }
        };
        let shown = written.map_or(Ok(()), show);
        if was_cut_short {
            console::note(
                self.how_to_continue(&record, Some(&*path).filter(|_| !results.is_stream())),
            );
            return Err(signals::stopped());
        }
        shown
    }

    fn how_to_continue(&self, record: &Record, path: Option<&Path>) -> String {
        let [played, asked] = [record.trials(), record.trials_asked()].map(format::count);
        let stopped = match record.is_finished() {
            true => {
                format!("Stopped after all {played} trials, before the exact column was ready.")
            }
            false => format!("Stopped after {played} of {asked} trials."),
        };
        let Some(path) = path.filter(|_| record.trials() > 0) else {
            return format!("{stopped} There is no record to continue from.");
        };
        let not_an_option = |path: &Path| match path.as_os_str().as_encoded_bytes() {
            [b'-', _, ..] => Path::new(".").join(path).into_os_string(),
            _ => path.into(),
        };
        let program = std::env::args_os().next().unwrap_or_else(|| "bingosim".into());
        let mut words: Vec<OsString> = vec![
            program,
            "montecarlo".into(),
            "--resume".into(),
            "--out".into(),
            not_an_option(path),
        ];
        words.extend(
            self.threads.into_iter().flat_map(|n| ["--threads".into(), n.to_string().into()]),
        );
        words.extend(self.ask.words());
        words.extend(self.ask.paths().flat_map(|path| ["--summary".into(), not_an_option(path)]));
        format!("{stopped} To continue:\n  {}", format::command(words))
    }
}

fn pace(simulator: &Simulator, trials: u64, time: Duration) -> String {
    if trials == 0 {
        return "No further trials were played".into();
    }
    let rate = format::rate(trials as f64 / time.as_secs_f64().max(1e-9));
    let (threads, simd) = (format::counted(simulator.threads(), "thread"), simulator.simd());
    format!("Played in {} at {rate} trials/s on {threads} with {simd}", format::duration(time))
}
