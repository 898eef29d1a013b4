//! `bingosim sweep`

mod folder;
mod host;

use std::path::PathBuf;

use bingosim::{
    Summary,
    sim::SimdLevel,
    sweep::{Plan, Point, Setting, Sweep},
};
use clap::Args;
use serde_json::json;

use self::{folder::RunFolder, host::CommandHost};
use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{Content, FileFormat, Outputs, SummaryFiles},
    format::counted,
    invocation,
    options::{
        Ask, GameOptions, OutputOptions, TieOption, TrialOptions, random_seed,
        vary::{self, Vary},
    },
    progress, signals,
    summary::{Entry, Study},
};

const EXAMPLES: &str = "\
A point is solved exactly where that is cheap, and otherwise simulated with 1e6 trials. Every point
is simulated if you give --trials or --precision, or vary trials or seed. A simulated point has the
counts of montecarlo with the same seed.

Examples:
  bingosim sweep --vary size=3..8 --trials 1e8 --out sizes.csv
  bingosim sweep --game 75-ball --vary cards=1,10,100,1000 --summary halls.html
  bingosim sweep --free --cards 30 --vary size=3,5 --vary balls=30..80:10
  bingosim sweep --game 90-ball --strips 100 --vary pattern=line,two-lines,full-house --mine 6";

/// The most skipped points that get a note each.
const NOTED: usize = 10;

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("trials", |trials| trials.help("Simulate every point with this many games, such as 1e8")))]
#[command(mut_arg("seed", |seed| seed.help("Fixes the games played [default: that of the runs at --out, or drawn at random]")))]
pub struct SweepCommand {
    /// Try each value of cards, strips, size, balls, need, pattern, game, ties, free, ranges, seed
    /// or trials, such as cards=1,10,100 or balls=30..80:10 or free=yes,no. Several give every
    /// combination
    #[arg(long, value_name = "NAME=VALUES", required = true, value_parser = vary::read)]
    vary: Vec<Vary>,
    #[command(flatten)]
    trials: TrialOptions,
    #[command(flatten)]
    ties: TieOption,
    /// Write the table of all points to X.csv, and keep their runs in X.runs/ to continue from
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
        let simulator = self.trials.simulator(SimdLevel::best())?;
        let mut outputs = self.output.plan(&self.game.inputs())?;
        let mut summaries = self.ask.summary.claim(&mut outputs)?;
        let folder = self.claim_out(&mut outputs, &mut summaries)?;

        let seed = self.shared_seed(folder.as_ref());
        let host = CommandHost::new(&self.game, &self.output, folder.as_ref(), seed);
        let sweep = self.sweep(seed.unwrap_or_default())?;
        let points = games_of(sweep.plan(&host)?)?;

        let (control, all) = (signals::catch()?, points.len());
        let status = |elapsed| host.status(all, &control, elapsed);
        let work = || sweep.run_with(points, &simulator, &control, &host);
        let finished = progress::watch((!self.output.quiet).then_some(&status), 5, work)?;

        let done = finished.len();
        // The seed is worth telling only if some point was simulated.
        let seed = seed.filter(|_| finished.iter().any(|(_, summary)| summary.run.is_some()));
        let study = self.study(finished, seed, &host)?;
        for option in self.ask.unanswered(&study).filter(|_| done == all) {
            console::warn(format_args!("{option} is too large for every point, so it is left out"));
        }
        if let Some(seed) = seed.filter(|_| self.output.quiet && self.trials.seed.is_none()) {
            console::note(format_args!("seed {seed}"));
        }
        let shown = match done {
            0 => Ok(()),
            _ => outputs.present(&study, &summaries, "", &host.receipt()),
        };
        if done < all {
            let account = format!("Stopped after {done} of {}.", counted(all, "point"));
            let advice = match folder {
                Some(_) => "The same command continues.",
                None => "With --out X.csv, a sweep can be continued.",
            };
            _ = shown.map_err(Failure::report);
            return Err(super::stopped(&account, folder.is_some(), advice));
        }
        shown
    }

    /// `--out` is one more summary, and if it is a file, the runs are kept beside it.
    fn claim_out(
        &self,
        outputs: &mut Outputs,
        summaries: &mut SummaryFiles,
    ) -> Result<Option<RunFolder>> {
        let Some(path) = &self.out else { return Ok(None) };
        let unknown =
            || Failure::usage(format!("--out {} {}", path.display(), FileFormat::EXPECTED));
        let format = FileFormat::of(path).ok_or_else(unknown)?;
        let table = outputs.claim(path, Content::Summary(format))?;
        let folder = table.file().map(|file| RunFolder::beside(file, outputs, self.output.force));
        summaries.0.push((table, format));
        folder.transpose()
    }

    /// The seed of every point, unless the seed varies.
    fn shared_seed(&self, folder: Option<&RunFolder>) -> Option<u64> {
        if self.vary.iter().any(|vary| vary.name() == "seed") {
            return None;
        }
        let known = self.trials.seed.or_else(|| folder?.kept_seed());
        Some(known.unwrap_or_else(random_seed))
    }

    fn sweep(&self, seed: u64) -> Result<Sweep> {
        let mut sweep = Sweep::new(self.game.rules()?, seed).ask(self.ask.questions());
        let fixed = [
            self.ties.rule.map(Setting::Ties),
            self.game.strips.map(Setting::Strips),
            self.trials.count().map(Setting::Trials),
        ];
        for setting in fixed.iter().flatten() {
            sweep = sweep.set(setting);
        }
        for vary in &self.vary {
            if let Some(option) = self.option_that_fixes(vary.name()) {
                let problem = format!("--vary {} cannot be used with --{option}", vary.typed);
                return Err(Failure::Usage(problem));
            }
            sweep = sweep.vary(vary.values.clone());
        }
        Ok(sweep)
    }

    fn option_that_fixes(&self, name: &'static str) -> Option<&'static str> {
        match name {
            "ties" => self.ties.rule.map(|_| name),
            "seed" => self.trials.seed.map(|_| name),
            "trials" => self.trials.count().map(|_| "trials or --precision"),
            "free" if invocation::has("no-free") => Some("no-free"),
            "ranges" if invocation::has("no-ranges") => Some("no-ranges"),
            _ => invocation::has(name).then_some(name),
        }
    }

    /// The finished points as a study. A supervising program hears of each.
    fn study(
        &self,
        finished: Vec<(Point, Summary)>,
        seed: Option<u64>,
        host: &CommandHost,
    ) -> Result<Study> {
        let varied: Vec<String> = self.vary.iter().map(|vary| vary.name().into()).collect();
        let mut entries = Vec::new();
        for (point, summary) in finished {
            let settings = self.vary.iter().zip(&point.settings);
            let values: Vec<String> = settings.map(|(vary, value)| vary.label(value)).collect();
            let csv = host.csv_of(&point).filter(|_| summary.run.is_some());
            let run = csv.as_deref().and_then(|csv| csv.file_name()?.to_str());
            console::send(
                &json!({ "kind": "point", "names": varied, "values": values, "run": run }),
            );
            entries.push(Entry { values, file: None, summary });
        }
        Ok(Study {
            varied,
            entries,
            sweep: Some(invocation::again(&[("seed", seed.map(|seed| seed.to_string()))])),
        })
    }
}

/// The points whose rules make a game. The others get a warning, or an error if none is left.
fn games_of(Plan { points, skipped, .. }: Plan<Failure>) -> Result<Vec<Point>> {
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
