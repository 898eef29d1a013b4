//! `bingosim montecarlo`

mod plan;
mod progress;
mod signals;

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bingosim::{
    Game, Ties, TraceWriter,
    exact::Solution,
    record::Record,
    sim::{Control, SimdLevel, Simulator, SimulatorError},
};
use clap::{Args, builder::PossibleValuesParser};
use itertools::Itertools;

use self::{plan::Plan, signals::Signals};
use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{Output, Results},
    options::{GameOptions, numbers, one_of},
    summary::{self, Findings, format},
};

const CHECKPOINT: Duration = Duration::from_secs(10);
/// Playing takes at least this many times as long as saving does.
const PLAY_TO_SAVE: u32 = 200;

const EXAMPLES: &str = "\
The same rules, seed and trials give the same counts on any CPU, with any --threads, --simd or
--shard split, and after --resume.

Examples:
  bingosim montecarlo --trials 1e8
  bingosim montecarlo --game 75-ball --cards 100 --precision 0.001 --out hall.csv
  bingosim montecarlo --deck cards.csv --seed 7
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
    /// Also give the chance of a bingo within this many balls
    #[arg(long, value_name = "TURN", value_parser = numbers::up_to::<{ Game::MAX_BALLS }>)]
    by: Option<usize>,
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
}

fn simd_levels() -> PossibleValuesParser {
    let levels = SimdLevel::available().into_iter().map(<&str>::from);
    PossibleValuesParser::new(["auto"].into_iter().chain(levels))
}

/// A run that is being played.
struct Job<'a> {
    simulator: &'a Simulator,
    control: &'a Control,
    results: &'a Results,
    exact: Option<&'a Solution>,
}

impl Montecarlo {
    pub fn run(self) -> Result {
        let simulator = self.simulator()?;
        let Plan { mut record, results, path, trace } = Plan::new(&self)?;
        if self.dry_run {
            return crate::cli::files::show(&plan::describe(&record), false);
        }
        let signals = Signals::catch().map_err(|error| Failure::File(error.to_string()))?;
        let control = signals.control();
        let exact = simulator.install(|| Solution::if_cheap(record.game(), record.ties()));
        let job = Job {
            simulator: &simulator,
            control: &control,
            results: &results,
            exact: exact.as_ref(),
        };

        let (trials_before, time_before) = (record.trials(), record.time_spent());
        let watched = (!self.quiet).then(|| trials_before..record.trials_asked());
        let written = progress::watch(&control, watched, || job.play(&mut record, trace.as_ref()))?;

        let stdout_is_taken = results.is_stream() || matches!(trace, Some(Output::Stdout));
        let shown = match written {
            Some(written) if !self.quiet => {
                let summary = summary::text(&Findings::of_run(&record, job.exact), self.by);
                let rate =
                    job.rate(record.trials() - trials_before, record.time_spent() - time_before);
                crate::cli::files::show(&format!("{summary}\n{rate}\n{written}"), stdout_is_taken)
            }
            Some(_) if self.out.is_none() => {
                crate::cli::files::show(&path.to_string_lossy(), stdout_is_taken)
            }
            _ => Ok(()),
        };
        match signals.caught() {
            Some(signal) if !record.is_finished() => {
                console::note(self.how_to_continue(&record, &results, &path));
                Err(Failure::Stopped(signal))
            }
            _ => shown,
        }
    }

    fn simulator(&self) -> Result<Simulator> {
        let simd = self.simd.parse().unwrap_or_else(|_| SimdLevel::best());
        Simulator::with(self.threads.and_then(NonZeroUsize::new), simd).map_err(|error| match error
        {
            SimulatorError::Threads(_) => Failure::usage(format!("{error}; lower --threads")),
            _ => Failure::usage(error),
        })
    }

    fn how_to_continue(&self, record: &Record, results: &Results, path: &Path) -> String {
        let [played, asked] = [record.trials(), record.trials_asked()].map(format::count);
        let stopped = format!("Stopped after {played} of {asked} trials.");
        if record.trials() == 0 || results.is_stream() {
            return format!("{stopped} There is no record to continue from.");
        }
        let program = std::env::args_os().next().unwrap_or_else(|| "bingosim".into());
        let path =
            if path.to_string_lossy().starts_with('-') { &Path::new(".").join(path) } else { path };
        let mut words = vec![program.to_string_lossy(), "montecarlo".into(), "--resume".into()];
        words.extend(["--out".into(), path.to_string_lossy()]);
        for (option, value) in [("--threads", self.threads), ("--by", self.by)] {
            words.extend(
                value.into_iter().flat_map(|value| [option.into(), value.to_string().into()]),
            );
        }
        let command = words.iter().map(|word| shlex::try_quote(word).unwrap_or_default()).join(" ");
        format!("{stopped} To continue:\n  {command}")
    }
}

impl Job<'_> {
    /// Plays until the run is finished or stopped, saving it as it goes. Says what was written.
    fn play(&self, record: &mut Record, trace: Option<&Output>) -> Result<Option<String>> {
        let Self { simulator, control, .. } = *self;
        let Some(trace) = trace else {
            return self.in_slices(record, |record, time| {
                record.play_for(time, simulator, control);
                Ok(())
            });
        };
        let (mut draft, failure) = (trace.draft()?, |error| trace.failure(&error));
        let mut writer = TraceWriter::new(record.game(), draft.writer()).map_err(failure)?;
        let written = self.in_slices(record, |record, time| {
            let traced = record.trace_for(time, simulator, control, |trial| writer.write(trial));
            traced.and_then(|()| writer.flush()).map_err(failure)
        })?;
        drop(writer);
        draft.commit()?;
        Ok(written.map(|written| format!("{written}\nWrote the trace to {trace}")))
    }

    fn in_slices(
        &self,
        record: &mut Record,
        mut play: impl FnMut(&mut Record, Duration) -> Result,
    ) -> Result<Option<String>> {
        let mut slice = CHECKPOINT;
        loop {
            play(record, slice)?;
            let is_over = record.is_finished() || self.control.is_stopped();
            if record.trials() == 0 && is_over {
                return Ok(None);
            } else if is_over {
                return self.results.write_run(record, self.exact).map(Some);
            } else if !self.results.is_stream() {
                let started = Instant::now();
                self.results.write_run(record, self.exact)?;
                slice = CHECKPOINT.max(started.elapsed() * PLAY_TO_SAVE);
            }
        }
    }

    fn rate(&self, trials: u64, time: Duration) -> String {
        if trials == 0 {
            return "No further trials were played".into();
        }
        let rate = format::rate(trials as f64 / time.as_secs_f64().max(1e-9));
        let (threads, simd) =
            (format::counted(self.simulator.threads(), "thread"), self.simulator.simd());
        format!("Played in {} at {rate} trials/s on {threads} with {simd}", format::duration(time))
    }
}
