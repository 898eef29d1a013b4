//! How long a game takes.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use super::{Figure, Questions, Sources, figure::ENOUGH_FOR_A_MEAN};
use crate::stats::Distribution;

/// Squared errors are far from normal, so their mean needs more games.
const ENOUGH_FOR_A_DEVIATION: f64 = 10.0 * ENOUGH_FOR_A_MEAN;

/// The turn of the first bingo.
///
/// A percentile is a whole turn, so its interval holds the truth more often than 95% of the time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Turns {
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
    /// The answers to [`Questions::by`].
    pub by: Vec<ChanceBy>,
    /// The answer to [`Questions::chance`].
    pub for_chance: Option<TurnForChance>,
}

impl Turns {
    /// The chance that the first bingo comes on exactly this turn, with no interval.
    pub fn chance_on(&self, turn: usize) -> Figure {
        let by = |turn: usize| {
            let known = &self.chance_by[..turn.min(self.chance_by.len())];
            known.last().copied().unwrap_or(Figure::certain(0.0))
        };
        let (now, before) = (by(turn), by(turn.saturating_sub(1)));
        let exact = now.exact.zip(before.exact).map(|(now, before)| now - before);
        Figure { exact, ..Figure::alone(now.value - before.value) }
    }

    /// The turns on which games end, leaving out a chance of up to `tail` at each end.
    pub fn span(&self, tail: f64) -> RangeInclusive<usize> {
        let reaching = |chance| 1 + self.chance_by.partition_point(|by| by.value < chance);
        reaching(tail)..=reaching(1.0 - tail).min(self.chance_by.len())
    }
}

/// The chance of a bingo within some balls.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChanceBy {
    /// The number of balls.
    pub turn: usize,
    /// The chance.
    pub chance: Figure,
    /// The exact chance as `p/q`, for a solved game of one card.
    pub fraction: Option<String>,
}

/// The first turn by which a chance is reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TurnForChance {
    /// The chance asked for.
    pub chance: f64,
    /// The turn.
    pub turn: Figure,
    /// The chance of a bingo by the turn before `turn.value`.
    pub before: Figure,
    /// The chance of a bingo by `turn.value`.
    pub reached: Figure,
}

impl Sources<'_> {
    pub(super) fn turns(&self, questions: &Questions) -> Turns {
        let counts = self.run.map(|run| run.counts().table(self.ties.counting_once()));
        let sampled = counts.map(Distribution::of_counted_turns);
        let exact = self.exact.map(|exact| Distribution::of_exact_turns(exact.shares()));
        let figure = |of_run: &dyn Fn(&Distribution) -> Figure,
                      truth: &dyn Fn(&Distribution) -> f64| {
            Figure::new(sampled.as_ref().map(of_run), exact.as_ref().map(truth))
        };

        let mut over = 0;
        let chance_by = (1..=self.game.balls()).map(|turn| {
            let share = self.run.zip(counts).map(|(run, counts)| {
                over += (0..self.game.ways().len()).map(|way| counts[(turn, way)]).sum::<u64>();
                Figure::share(over, run.trials())
            });
            Figure::new(share, exact.as_ref().map(|exact| exact.share_up_to(turn)))
        });
        let chance_by = chance_by.collect_vec();
        let percentile = |chance| {
            let of_run = |turns: &Distribution| Figure {
                interval: Some(turns_that_may_reach(chance, &chance_by)),
                ..Figure::alone(turns.quantile(chance) as f64)
            };
            figure(&of_run, &|turns| turns.quantile(chance) as f64)
        };
        let for_chance = |chance| {
            let turn = percentile(chance);
            let (earlier, later) = chance_by.split_at(turn.value as usize - 1);
            let before = earlier.last().copied().unwrap_or(Figure::certain(0.0));
            TurnForChance { chance, turn, before, reached: later[0] }
        };
        let asked = questions.turns();
        let fractions =
            self.exact.filter(|_| !asked.is_empty()).and_then(|exact| exact.fractions());
        let by = asked.into_iter().map(|turn| ChanceBy {
            turn,
            chance: chance_by[turn - 1],
            fraction: fractions.as_ref().map(|fractions| fractions.won_by(turn).to_string()),
        });

        Turns {
            mean: figure(
                &|turns| Figure::mean(turns, ENOUGH_FOR_A_MEAN, |turn| turn as f64),
                &Distribution::mean,
            ),
            deviation: figure(&deviation, &Distribution::standard_deviation),
            p05: percentile(0.05),
            median: percentile(0.5),
            p95: percentile(0.95),
            by: by.collect(),
            for_chance: questions.chance.map(for_chance),
            chance_by,
        }
    }
}

fn deviation(turns: &Distribution) -> Figure {
    let mean = turns.mean();
    Figure::mean(turns, ENOUGH_FOR_A_DEVIATION, |turn| (turn as f64 - mean).powi(2))
        .map(|variance| variance.max(0.0).sqrt())
}

/// From the first turn whose interval reaches `chance` to the first whose interval has passed it.
fn turns_that_may_reach(chance: f64, chance_by: &[Figure]) -> [f64; 2] {
    [1, 0].map(|end| {
        let reaches = |by: &Figure| by.interval.is_some_and(|ends| ends[end] >= chance);
        chance_by.iter().position(reaches).map_or(chance_by.len(), |index| index + 1) as f64
    })
}
