//! How long a game takes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Basis, ChanceBy, Figure, TooFewTrials, TurnForChance,
    figure::{ENOUGH_FOR_A_MEAN, chance},
};
use crate::{Ties, record::Record, stats::Distribution};

/// Squared errors are far from normal, so their mean needs more games.
const ENOUGH_FOR_A_DEVIATION: f64 = 10.0 * ENOUGH_FOR_A_MEAN;

/// The turn of the first bingo.
///
/// A percentile is a whole turn, so its interval holds the truth more often than 95% of the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameLength {
    /// Its mean.
    pub mean: Figure,
    /// Its standard deviation.
    pub deviation: Figure,
    /// The first turn by which 5% of games are over.
    pub p05: Figure,
    /// The first turn by which half are.
    pub median: Figure,
    /// The first turn by which 95% are.
    pub p95: Figure,
    /// For each turn from 1, the chance of a bingo within that many balls.
    pub chance_by: Vec<Figure>,
    /// The answers to [`Questions::by`](super::Questions::by).
    pub by: Vec<ChanceBy>,
    /// The answer to [`Questions::chance`](super::Questions::chance).
    pub for_chance: Option<TurnForChance>,
    /// Why that has no answer, though it was asked.
    pub too_few_trials: Option<TooFewTrials>,
}

impl GameLength {
    /// The chance that the first bingo comes on exactly this turn, with no interval.
    pub fn chance_on(&self, turn: usize) -> Figure {
        let by = |turn: usize| {
            let known = &self.chance_by[..turn.min(self.chance_by.len())];
            known.last().copied().unwrap_or(Figure::certain(0.0))
        };
        let now = by(turn);
        let before = by(turn.saturating_sub(1));
        let exact = now.exact.zip(before.exact).map(|(now, before)| now - before);
        Figure { exact, ..Figure::alone(now.value - before.value) }
    }

    /// What [`Questions::chance`](super::Questions::chance) asked, whether it has an answer or not.
    pub fn chance_asked(&self) -> Option<f64> {
        self.for_chance.map(|answer| answer.chance).or(self.too_few_trials.map(|gap| gap.chance))
    }

    /// The turns on which games end, leaving out a chance of up to `tail` at each end.
    pub fn span(&self, tail: f64) -> RangeInclusive<usize> {
        let reaching = |chance| 1 + self.chance_by.partition_point(|by| by.value < chance);
        reaching(tail)..=reaching(1.0 - tail).min(self.chance_by.len())
    }
}

impl Basis<'_> {
    /// All but the answers to questions.
    pub(super) fn turns(&self) -> GameLength {
        let (sampled, exact) = self.distributions();
        let figure = |of_run: fn(&Distribution) -> Figure, truth: fn(&Distribution) -> f64| {
            Figure::new(sampled.as_ref().map(of_run), exact.as_ref().map(truth))
        };
        let chance_by = self.chance_by(exact.as_ref());
        GameLength {
            mean: figure(
                |turns| Figure::mean(turns, ENOUGH_FOR_A_MEAN, |turn| turn as f64),
                Distribution::mean,
            ),
            deviation: figure(deviation, Distribution::standard_deviation),
            p05: self.percentile(0.05, &chance_by),
            median: self.percentile(0.5, &chance_by),
            p95: self.percentile(0.95, &chance_by),
            chance_by,
            by: Vec::new(),
            for_chance: None,
            too_few_trials: None,
        }
    }

    /// The turns of the run, and those of the solution.
    fn distributions(&self) -> (Option<Distribution>, Option<Distribution>) {
        let counts = self.run.map(|run| run.counts().table(self.ties.counting_once()));
        let exact = self.exact.map(|exact| Distribution::of_exact_turns(exact.shares()));
        (counts.map(Distribution::of_counted_turns), exact)
    }

    fn chance_by(&self, exact: Option<&Distribution>) -> Vec<Figure> {
        let last_turn = self.exact.map_or(0, |exact| exact.last_turn());
        let mut games_over = 0;
        let by = |turn: usize| {
            let sampled = self.run.map(|run| {
                games_over += games_on(run, turn);
                Figure::share(games_over, run.trials())
            });
            Figure::new(
                sampled,
                exact.map(|exact| chance(exact.share_up_to(turn), turn >= last_turn)),
            )
        };
        (1..=self.game.balls()).map(by).collect()
    }

    /// The first turn by which a chance is reached.
    pub(super) fn percentile(&self, chance: f64, chance_by: &[Figure]) -> Figure {
        let (sampled, exact) = self.distributions();
        let sampled = sampled.map(|turns| Figure {
            interval: Some(turns_that_may_reach(chance, chance_by)),
            ..Figure::alone(turns.quantile(chance) as f64)
        });
        Figure::new(sampled, exact.map(|turns| turns.quantile(chance) as f64))
    }
}

/// The games that ended on a turn.
pub(super) fn games_on(run: &Record, turn: usize) -> u64 {
    let counts = run.counts().table(Ties::Fair);
    (0..run.game().ways().len()).map(|way| counts[(turn, way)]).sum()
}

fn deviation(turns: &Distribution) -> Figure {
    let mean = turns.mean();
    Figure::mean(turns, ENOUGH_FOR_A_DEVIATION, |turn| (turn as f64 - mean).powi(2))
        .map(|variance| variance.max(0.0).sqrt())
}

/// From the first turn whose interval reaches `chance` to the first whose interval has passed it.
fn turns_that_may_reach(chance: f64, chance_by: &[Figure]) -> [f64; 2] {
    let first_turn_where = |end: usize| {
        let reaches = |by: &Figure| by.interval.is_some_and(|ends| ends[end] >= chance);
        chance_by.iter().position(reaches).map_or(chance_by.len(), |index| index + 1) as f64
    };
    // The upper end of an interval gets there first.
    [first_turn_where(1), first_turn_where(0)]
}
