//! One summary for each combination of some options.
//!
//! ```
//! use bingosim::{Preset, Rules, sim::Simulator, sweep::{Setting, Sweep}};
//!
//! let sweep = Sweep::new(Rules::new().preset(Preset::Ball30), 42).vary([1, 10, 100].map(Setting::Cards));
//! let points = sweep.run(&Simulator::new()?)?;
//! assert!(points.is_sorted_by(|(_, a), (_, b)| a.turns.mean.value > b.turns.mean.value));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod host;
mod setting;

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use itertools::Itertools;

pub use self::{
    host::{Host, InMemory},
    setting::{Point, Setting},
};
use crate::{
    Game, GameError, Rules, Summary, Ties,
    exact::{Effort, Solver},
    record::{Record, RecordError},
    sim::{Control, Simulator},
    summary::{QuestionError, Questions, SummaryError},
};

/// The most combinations in a sweep.
pub const MAX_POINTS: usize = 10_000;
/// The trials of a run, unless others are asked for.
pub const DEFAULT_TRIALS: u64 = 1_000_000;

/// Why a sweep, or one of its points, cannot be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum SweepError {
    #[error("values give {0} combinations, and a sweep has 1 to {MAX_POINTS}")]
    BadPointCount(u128),
    #[error("{0} is given twice; list all its values in one")]
    VariedTwice(&'static str),
    #[error("{point}: {error}")]
    Question { point: String, error: QuestionError },
    #[error(transparent)]
    Game(#[from] GameError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Summary(#[from] SummaryError),
}

/// Some rules, and the options to vary in them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    base: Point,
    varied: Vec<Vec<Setting>>,
    questions: Questions,
}

/// The points of a sweep, all checked. The last option varied changes fastest.
#[derive(Debug)]
#[non_exhaustive]
pub struct Plan<E> {
    /// Those that are games.
    pub points: Vec<Point>,
    /// The others, each with what is wrong with it.
    pub skipped: Vec<(Point, E)>,
}

impl Sweep {
    /// A sweep in which nothing varies yet. Points are dealt and played with `seed`.
    pub fn new(rules: Rules, seed: u64) -> Self {
        let ties = Ties::default();
        let base = Point { settings: Vec::new(), rules, strips: None, ties, seed, trials: None };
        Self { base, varied: Vec::new(), questions: Questions::default() }
    }

    /// Sets an option for all points, such as the tie rule or the strips.
    pub fn set(self, setting: &Setting) -> Self {
        Self { base: self.base.with(setting), ..self }
    }

    /// Tries each of these values of one option, with every value of the others.
    pub fn vary(mut self, values: impl IntoIterator<Item = Setting>) -> Self {
        self.varied.push(values.into_iter().unique_by(Setting::to_string).collect());
        self
    }

    /// Simulates every point. Otherwise a point is solved where that is cheap and the seed does
    /// not vary, and else simulated with [`DEFAULT_TRIALS`].
    pub fn trials(self, trials: u64) -> Self {
        self.set(&Setting::Trials(trials))
    }

    /// Asks each point what it has enough balls and cards to answer.
    pub fn ask(self, questions: Questions) -> Self {
        Self { questions, ..self }
    }

    /// The summary of every point that is a game. If none is, the error is that of the first.
    #[inline] // Only a program that calls this has to compile it.
    pub fn run(&self, simulator: &Simulator) -> Result<Vec<(Point, Summary)>, SweepError> {
        let Plan { points, skipped } = self.plan(&InMemory)?;
        match skipped.into_iter().next() {
            Some((_, error)) if points.is_empty() => Err(error),
            _ => self.run_with(points, simulator, &Control::default(), &InMemory),
        }
    }

    /// Checks every point, and plays none.
    pub fn plan<H: Host>(&self, host: &H) -> Result<Plan<H::Error>, H::Error> {
        let count =
            self.varied.iter().map(|values| values.len() as u128).fold(1, u128::saturating_mul);
        if !(1..=MAX_POINTS as u128).contains(&count) {
            return Err(SweepError::BadPointCount(count).into());
        } else if let Some(name) =
            self.varied.iter().map(|values| values[0].name()).duplicates().next()
        {
            return Err(SweepError::VariedTwice(name).into());
        }
        let mut plan = Plan { points: Vec::new(), skipped: Vec::new() };
        for settings in
            self.varied.iter().map(|values| values.iter().cloned()).multi_cartesian_product()
        {
            let point = settings.iter().fold(self.base.clone(), Point::with);
            let point = Point { settings, ..point };
            match host.game(&point, point.seed) {
                Err(error) => plan.skipped.push((point, error)),
                Ok(game) => {
                    let unfit = |error| SweepError::Question { point: point.to_string(), error };
                    self.questions.fitted_to(&game).check(&game).map_err(unfit)?;
                    host.check(&point, &new_run(&point, game)?)?;
                    plan.points.push(point);
                }
            }
        }
        Ok(plan)
    }

    /// The summaries of the points that are finished when all are, or when `control` stops it.
    ///
    /// Each thread works on a point of its own, and helps the others when none is left.
    pub fn run_with<H: Host>(
        &self,
        points: Vec<Point>,
        simulator: &Simulator,
        control: &Control,
        host: &H,
    ) -> Result<Vec<(Point, Summary)>, H::Error> {
        let (next, first_error) = (AtomicUsize::new(0), Mutex::new(None));
        let summaries = points.iter().map(|_| OnceLock::new()).collect_vec();
        simulator.on_every_thread(|| {
            let mut solver = Solver::new(Effort::Cheap);
            while !control.is_stopped() {
                let index = next.fetch_add(1, Relaxed);
                let Some(point) = points.get(index) else { break };
                match self.summary(point, &mut solver, simulator, control, host) {
                    Ok(None) => {}
                    Ok(Some(summary)) => host.finished(summaries[index].get_or_init(|| summary)),
                    Err(error) => {
                        first_error
                            .lock()
                            .unwrap_or_else(PoisonError::into_inner)
                            .get_or_insert(error);
                        control.stop();
                    }
                }
            }
        });
        if let Ok(Some(error)) = first_error.into_inner() {
            return Err(error);
        }
        let all = points.into_iter().zip(summaries);
        Ok(all.filter_map(|(point, summary)| Some((point, summary.into_inner()?))).collect())
    }

    fn summary<H: Host>(
        &self,
        point: &Point,
        solver: &mut Solver,
        simulator: &Simulator,
        control: &Control,
        host: &H,
    ) -> Result<Option<Summary>, H::Error> {
        let game = host.game(point, point.seed)?;
        let questions = self.questions.fitted_to(&game);
        let solve = || solver.solve(&game, point.ties, control).ok();
        let (run, exact) = match (!point.must_be_simulated()).then(solve).flatten() {
            _ if control.is_stopped() => return Ok(None),
            Some(exact) => (None, Some(exact)),
            None => {
                let mut run = new_run(point, game.clone())?;
                let exact = host.play(point, &mut run, simulator, control)?;
                if !run.is_finished() {
                    return Ok(None);
                }
                (Some(run), exact)
            }
        };
        let summary = Summary::with_control(run.as_ref(), exact.as_ref(), &questions, control);
        // A stop may have cut short the solution, or the rare-event estimates that stand in for one.
        let is_cut_short = control.is_stopped() && exact.is_none();
        Ok(Some(summary.map_err(SweepError::from)?).filter(|_| !is_cut_short))
    }
}

fn new_run(point: &Point, game: Game) -> Result<Record, SweepError> {
    let mut record = Record::new(game, point.seed, point.trials.unwrap_or(DEFAULT_TRIALS))?;
    record.set_ties(point.ties);
    Ok(record)
}
