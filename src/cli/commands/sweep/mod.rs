//! `bingosim sweep`

mod aim;
mod folder;
mod points;
mod work;

use std::path::PathBuf;

use bingosim::{MAX_BALLS, sim::SimdLevel, summary::Questions};
use clap::Args;
use itertools::Itertools;

use self::{folder::RunFolder, points::Point, work::Work};
use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{FileFormat, Output, Outputs, SummaryFiles},
    format::counted,
    invocation,
    options::{
        Ask, GameOptions, OutputOptions, TieOption, TrialOptions, numbers, random_seed,
        vary::{self, Vary},
    },
    report::{Study, StudyEntry},
    signals,
};

const EXAMPLES: &str = "\
A point is solved exactly where that is cheap, and otherwise simulated with 1e6 trials, or 1e4 for
--aim. Every point is simulated if you give --trials or --precision, or vary trials or seed. A
simulated point has the counts of montecarlo with the same seed.

Examples:
  bingosim sweep --vary size=3..8 --trials 1e8 --out sizes.csv
  bingosim sweep --game 75-ball --vary cards=1,10,100,1000 --summary halls.html
  bingosim sweep --free --cards 30 --vary size=3,5 --vary balls=30..80:10
  bingosim sweep --items words.txt --cards 28 --aim 20
  bingosim sweep --game 90-ball --strips 100 --vary pattern=line,two-lines,full-house --mine 6";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("trials", |trials| trials.help("Simulate every point with this many games, such as 1e8")))]
#[command(mut_arg("seed", |seed| seed.help("Fixes the games played [default: that at --out, or random]")))]
pub struct SweepCommand {
    /// Try each value of an option, such as cards=1,10,100
    ///
    /// NAME is cards, strips, size, balls, need, pattern, game, ties, free, ranges, seed or trials,
    /// as in balls=30..80:10 or free=yes,no. Several give every combination
    #[arg(long, value_name = "NAME=VALUES", value_parser = vary::read)]
    #[arg(required_unless_present = "aim")]
    vary: Vec<Vary>,
    /// Find the games that take about this many calls
    ///
    /// It ranks the points by how near their mean turn is. With no --vary, it tries the usual sizes
    /// and patterns that the other options allow
    #[arg(long, value_name = "TURN", value_parser = numbers::up_to::<MAX_BALLS>)]
    aim: Option<usize>,
    #[command(flatten)]
    trials: TrialOptions,
    #[command(flatten)]
    ties: TieOption,
    /// Write the table to X.csv, and keep the runs in X.runs/
    ///
    /// The same command then continues a sweep that was stopped
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ask: Ask,
}

impl SweepCommand {
    pub fn run(self) -> Result {
        let varied = if self.vary.is_empty() { aim::usual_games()? } else { self.vary.clone() };
        let combinations = vary::combinations(&varied)?;
        let simulator = self.trials.simulator(SimdLevel::best())?;
        let mut outputs = self.outputs()?;
        let mut summaries = self.ask.summary.claim(&mut outputs)?;
        let mut folder = self.claim_out(&mut outputs, &mut summaries)?;
        let seed = self.trials.seed.or_else(|| folder.as_ref()?.kept_seed());
        let seed = seed.unwrap_or_else(random_seed);
        let points = self.points(combinations, seed, folder.as_mut())?;

        let work = Work { command: &self, simulator: &simulator, control: &signals::catch()? };
        work.solve(&points.iter().filter(|point| point.may_be_solved).collect_vec())?;
        let unsolved = points.iter().filter(|point| point.summary.get().is_none()).collect_vec();
        let mut receipt = String::new();
        // The seed is worth keeping and telling only if points are played with it.
        let mut shared_seed = None;
        if !unsolved.is_empty() && !work.control.is_stopped() {
            if varied.iter().all(|vary| vary.name() != "seed") {
                shared_seed = Some(seed);
                if self.output.quiet && self.trials.seed.is_none() {
                    console::note(format_args!("seed {seed}"));
                }
            }
            if let Some(folder) = &folder {
                folder.make(shared_seed, &mut outputs)?;
                receipt = format!("Kept the runs in {}\n", folder.path.display());
            }
            work.play(&unsolved)?;
        }

        let all = points.len();
        let study = self.study(points, shared_seed);
        let done = study.entries.len();
        let shown = self.present(&study, &outputs, &summaries, receipt);
        if done < all {
            let account = format!("Stopped after {done} of {}.", counted(all, "point"));
            let advice = match folder {
                Some(_) => "The same command continues.",
                None => "With --out X.csv, a sweep can be continued.",
            };
            _ = shown.map_err(Failure::report);
            return Err(super::stopped(&account, folder.is_some(), advice));
        }
        self.ask.warn_of_unanswered(&study);
        shown
    }

    fn outputs(&self) -> Result<Outputs> {
        self.output.plan(&self.game.inputs())
    }

    /// `--out` is one more summary, and if it is a file, the runs are kept beside it.
    fn claim_out(
        &self,
        outputs: &mut Outputs,
        summaries: &mut SummaryFiles,
    ) -> Result<Option<RunFolder>> {
        let Some(path) = &self.out else { return Ok(None) };
        summaries.claim(path, FileFormat::of_out(path)?, outputs)?;
        Output::new(path)?.file().map(|table| RunFolder::beside(table, outputs)).transpose()
    }

    /// The points that are finished, nearest first if there is an aim.
    fn study(&self, points: Vec<Point>, seed: Option<u64>) -> Study {
        let mut entries = Vec::new();
        for Point { settings, csv, summary, .. } in points {
            let Some(summary) = summary.into_inner() else { continue };
            let kept_at = if summary.run.is_some() { csv } else { None };
            entries.push(StudyEntry::new(settings, kept_at, summary));
        }
        if let Some(turn) = self.aim {
            entries.sort_by_key(|entry| aim::miss(&entry.summary, turn));
        }
        let command = invocation::again(&[("seed", seed.map(|seed| seed.to_string()))]);
        Study { entries, command: Some(command) }
    }

    fn present(
        &self,
        study: &Study,
        outputs: &Outputs,
        summaries: &SummaryFiles,
        mut receipt: String,
    ) -> Result {
        let Some(first) = study.entries.first() else { return Ok(()) };
        study.announce();
        let mut report = study.report();
        if let Some(turn) = self.aim {
            if self.ask.questions() == Questions::default() {
                aim::keep_off_the_terminal(&mut report);
            }
            aim::open_with_the_best(&mut report, study, turn);
            if self.game.deck.path().is_none() {
                // Unlike the report, a receipt is not wrapped, and goes on no page.
                receipt.insert_str(0, &aim::deal_command(&first.settings));
            }
        }
        outputs.present(study, &report, summaries, &receipt)
    }
}
