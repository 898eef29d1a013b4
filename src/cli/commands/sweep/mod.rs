//! `bingosim sweep`

mod runs;

use std::{ffi::OsString, path::PathBuf, time::Duration};

use bingosim::{
    Ties,
    sim::SimdLevel,
    sweep::{self, DEFAULT_TRIALS, Plan, Point, Setting},
};
use clap::Args;
use itertools::Itertools;

use self::runs::Runs;
use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{self, Form},
    format::{self, counted},
    options::{
        self, Ask, GameOptions, numbers, one_of,
        vary::{self, Vary},
    },
    progress, signals,
    summary::{self, Entry, Study},
};

const EXAMPLES: &str = "\
Without --trials or --precision, a point is solved exactly where that is cheap, and otherwise
simulated with 1e6 trials. A simulated point has the counts of montecarlo with the same seed.

Examples:
  bingosim sweep --vary size=3..8 --trials 1e8 --out sizes.csv
  bingosim sweep --game 75-ball --vary cards=1,10,100,1000 --summary halls.html
  bingosim sweep --free --cards 30 --vary size=3,5 --vary balls=30..80:10
  bingosim sweep --game 90-ball --strips 100 --vary pattern=line,two-lines,full-house --mine 6";

/// The most skipped points that get a note each.
const NOTED: usize = 10;

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Sweep {
    /// Try each value of cards, strips, size, balls, need, pattern, game or ties, such as
    /// cards=1,10,100 or size=3..8 or balls=30..80:10. Several give every combination
    #[arg(long, value_name = "NAME=VALUES", required = true, value_parser = vary::read)]
    vary: Vec<Vary>,
    /// Simulate every point with this many games, such as 1e8
    #[arg(long, value_name = "N", value_parser = numbers::trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// Simulate enough games to know every share to within E, with 95% confidence
    #[arg(long, value_name = "E", conflicts_with = "trials")]
    #[arg(value_parser = numbers::trials_for_precision, allow_hyphen_values = true)]
    precision: Option<u64>,
    /// Fixes the games played [default: that of the runs at --out, or drawn at random]
    #[arg(long, value_name = "S", value_parser = numbers::seed)]
    seed: Option<u64>,
    /// How to credit a ball that finishes several ways on the winning card [default: fair]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = one_of::<Ties>())]
    ties: Option<Ties>,
    /// The number of workers [default: one for each core]
    #[arg(long, value_name = "N", value_parser = numbers::up_to::<4096>)]
    threads: Option<usize>,
    /// Write the table of all points to X.csv, and keep their runs in X.runs/ to continue from
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Replace files that are not this sweep's
    #[arg(long)]
    force: bool,
    /// Print only warnings, errors, and a seed that was chosen for you
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ask: Ask,
}

impl Sweep {
    pub fn run(self) -> Result {
        let simulator = options::simulator(self.threads, SimdLevel::best())?;
        let mut outputs = self.ask.claim(&self.game.inputs(), Vec::new(), self.force)?;
        if let Some(path) = &self.out {
            let unknown = || Failure::usage(format!("--out {} {}", path.display(), Form::EXPECTED));
            outputs.add(path, Form::of(path).ok_or_else(unknown)?, self.force)?;
        }
        let runs = Runs::open(&self)?;
        let sweep = self.sweep(runs.seed)?;
        let points = self.points(sweep.plan(&runs)?)?;

        let (control, all) = (signals::catch()?, points.len());
        let status = |elapsed: Duration| {
            let (done, without_play) = runs.progress();
            let trials = self.trials().unwrap_or(DEFAULT_TRIALS) as f64;
            let played = control.played() as f64 / trials;
            let share = (played + without_play) / all as f64;
            let left = progress::time_left(
                if played > 0.0 { played } else { without_play },
                (1.0 - share) * all as f64,
                elapsed,
            );
            (
                share,
                format!(
                    "{:3.0}%, {done} of {}, {left}",
                    (100.0 * share).floor(),
                    counted(all, "point")
                ),
            )
        };
        let work = || sweep.run_with(points, &simulator, &control, &runs);
        let finished = progress::watch((!self.quiet).then_some(&status), 5, work)?;

        let done = finished.len();
        let entry = |(point, summary): (Point, _)| Entry {
            values: self
                .vary
                .iter()
                .zip(&point.settings)
                .map(|(vary, value)| vary.label(value))
                .collect(),
            file: None,
            summary,
        };
        let entries = finished.into_iter().map(entry).collect_vec();
        let uses_seed = entries.iter().any(|entry| entry.summary.run.is_some());
        let study = Study {
            varied: self.vary.iter().map(|vary| vary.values[0].name().into()).collect(),
            sweep: Some(self.command(uses_seed.then_some(runs.seed))?),
            entries,
        };
        for option in self.ask.unanswered(&study).filter(|_| done == all) {
            console::warn(format_args!("{option} is too large for every point, so it is left out"));
        }
        let written = if done > 0 { outputs.write(&study)? + &runs.kept() } else { String::new() };
        if self.quiet && uses_seed && self.seed.is_none() {
            console::note(format_args!("seed {}", runs.seed));
        }
        let shown = match self.quiet || done == 0 {
            true => Ok(()),
            false => files::show(
                &format!("{}\n{written}", summary::text_of_study(&study)),
                outputs.takes_stdout(),
            ),
        };
        if done < all {
            let next = if runs.are_kept() {
                "The same command continues."
            } else {
                "With --out X.csv, a sweep can be continued."
            };
            console::note(format_args!(
                "Stopped after {done} of {}. {next}",
                counted(all, "point")
            ));
            return Err(signals::stopped());
        }
        shown
    }

    fn trials(&self) -> Option<u64> {
        self.trials.or(self.precision)
    }

    fn sweep(&self, seed: u64) -> Result<sweep::Sweep> {
        let fixed = [self.ties.map(Setting::Ties), self.game.strips.map(Setting::Strips)];
        let mut sweep = sweep::Sweep::new(self.game.rules()?, seed).ask(self.ask.questions());
        sweep = fixed.iter().flatten().fold(sweep, sweep::Sweep::set);
        for Vary { typed, values } in &self.vary {
            let name = values[0].name();
            if self.game.sets(name) || name == "ties" && self.ties.is_some() {
                return Err(Failure::usage(format!("--vary {typed} cannot be used with --{name}")));
            }
            sweep = sweep.vary(values.clone());
        }
        Ok(self.trials().into_iter().fold(sweep, sweep::Sweep::trials))
    }

    /// The points that are games. The others get a note, unless there are only those.
    fn points(&self, Plan { points, skipped, .. }: Plan<Failure>) -> Result<Vec<Point>> {
        let more = skipped.len().saturating_sub(NOTED);
        for (point, failure) in skipped.into_iter().take(NOTED) {
            match failure {
                Failure::Usage(problem) if points.is_empty() => {
                    return Err(Failure::usage(format!(
                        "no point of the sweep is a game. --vary {point}: {problem}"
                    )));
                }
                Failure::Usage(problem) | Failure::File(problem) if !points.is_empty() => {
                    console::warn(format_args!("skipped --vary {point}: {problem}"));
                }
                failure => return Err(failure),
            }
        }
        if more > 0 {
            console::warn(format_args!("skipped {}", counted(more, "more point")));
        }
        Ok(points)
    }

    /// The command that gives the same figures again.
    fn command(&self, seed: Option<u64>) -> Result<String> {
        let options = [
            self.trials().map(|trials| ("--trials", format::power(trials))),
            seed.map(|seed| ("--seed", seed.to_string())),
            self.ties.map(|ties| ("--ties", ties.to_string())),
        ];
        let options = self
            .vary
            .iter()
            .map(|vary| ("--vary", vary.typed.clone()))
            .chain(options.into_iter().flatten());
        let options = options.flat_map(|(name, value)| [OsString::from(name), value.into()]);
        let words = self.game.words()?.into_iter().chain(options).chain(self.ask.words());
        Ok(format!("bingosim sweep {}", format::command(words)))
    }
}
