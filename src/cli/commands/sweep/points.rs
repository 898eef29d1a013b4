//! The points of a sweep: one game for each combination of the values that vary.

use std::{path::PathBuf, sync::OnceLock};

use bingosim::{Game, Rules, Summary, Ties, deal, record::Record};
use itertools::Itertools;

use super::{
    SweepCommand, aim,
    folder::{self, RunFolder},
};
use crate::cli::{
    console,
    failure::{Failure, Result},
    format::{counted, some_of},
    options::{DEFAULT_TRIALS, vary::Setting},
    progress,
};

/// One game of a sweep. It holds no [`Game`], since thousands of copies of a deck would fill the memory.
#[derive(Default)]
pub struct Point {
    /// Its value of each option that varies.
    pub settings: Vec<Setting>,
    pub ties: Ties,
    seed: u64,
    pub trials: u64,
    /// Whether an exact solution will do in place of the trials.
    pub may_be_solved: bool,
    /// The game and its cards, for the progress line.
    pub name: String,
    /// Where its run is kept, if runs are.
    pub csv: Option<PathBuf>,
    /// The trials that are found there.
    pub trials_kept: u64,
    /// It is set when the point is finished.
    pub summary: OnceLock<Summary>,
}

impl Point {
    pub fn new_run(&self, game: Game) -> Result<Record> {
        let mut run = Record::new(game, self.seed, self.trials).map_err(Failure::usage)?;
        run.set_ties(self.ties);
        Ok(run)
    }
}

impl SweepCommand {
    pub fn game_of(&self, settings: &[Setting]) -> Result<Game> {
        let rules = settings.iter().fold(Rules::new(), |rules, setting| setting.apply(rules));
        let game = self.game.game(rules, self.output.quiet)?;
        // `--aim` recommends a game to deal. Random cards may repeat, but dealt ones all differ.
        if self.aim.is_some() && game.deck().is_none() {
            deal::cards(&game, 0).map_err(Failure::usage)?;
        }
        Ok(game)
    }

    /// The combinations that are games, with their questions and files checked. None is played.
    pub fn points(
        &self,
        combinations: Vec<Vec<Setting>>,
        seed: u64,
        mut folder: Option<&mut RunFolder>,
    ) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        let mut skipped = Vec::new();
        for settings in combinations {
            let game = match self.game_of(&settings) {
                Ok(game) => game,
                Err(failure) => {
                    skipped.push((describe(&settings), failure));
                    continue;
                }
            };
            let asked = self.ask.questions().fitted_to(&game).check(&game);
            asked
                .map_err(|error| Failure::usage(format!("at {}, {error}", describe(&settings))))?;

            let mut point = self.point(settings, seed, &game);
            if let Some(folder) = &mut folder {
                let mut run = point.new_run(game)?;
                let csv = folder.csv_for(&run);
                if folder.path.exists() {
                    folder::resume(&csv, &mut run, &mut self.outputs()?)?;
                }
                point.csv = Some(csv);
                point.trials_kept = run.trials();
            }
            points.push(point);
        }
        if points.is_empty() {
            return Err(match skipped.swap_remove(0) {
                (point, Failure::Usage(problem)) if !point.is_empty() => Failure::usage(format!(
                    "no point of the sweep is a game. At {point}: {problem}"
                )),
                (_, failure) => failure,
            });
        }
        // Of the usual games that `--aim` tries unasked, nobody expects all to fit.
        if !skipped.is_empty() && !self.vary.is_empty() {
            warn_of(&skipped);
        }
        Ok(points)
    }

    fn point(&self, settings: Vec<Setting>, seed: u64, game: &Game) -> Point {
        let usual_trials = if self.aim.is_some() { aim::TRIALS } else { DEFAULT_TRIALS };
        let mut point = Point {
            settings,
            ties: self.ties.rule.unwrap_or_default(),
            seed,
            trials: self.trials.count().unwrap_or(usual_trials),
            may_be_solved: self.trials.count().is_none(),
            name: progress::name_of(game),
            ..Point::default()
        };
        for setting in &point.settings {
            match *setting {
                Setting::Ties(ties) => point.ties = ties,
                Setting::Seed(seed) => point.seed = seed,
                Setting::Trials(trials) => point.trials = trials,
                _ => {}
            }
            // The solutions for several seeds or trials would all be the same.
            point.may_be_solved &= !matches!(setting, Setting::Seed(_) | Setting::Trials(_));
        }
        point
    }
}

/// Such as `size=3x3 balls=30`.
fn describe(settings: &[Setting]) -> String {
    settings.iter().map(|setting| format!("{}={setting}", setting.name())).join(" ")
}

/// One line for all the points that are no game, with the first few causes.
fn warn_of(skipped: &[(String, Failure)]) {
    let causes = skipped.iter().filter_map(|(point, failure)| match failure {
        Failure::Usage(cause) | Failure::File(cause) => Some((point, cause)),
        _ => None,
    });
    let examples = causes.unique_by(|&(_, cause)| cause).take(3);
    let examples = examples.map(|(point, cause)| format!("{point} ({cause})")).collect_vec();
    let listed = some_of(examples.iter(), examples.len(), skipped.len());
    console::warn(format_args!("skipped {}: {listed}", counted(skipped.len(), "point")));
}
