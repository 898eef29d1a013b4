//! What a night pays in all.

use itertools::Itertools;
use serde::Serialize;

use super::{
    Answer, Night,
    measure::Measure,
    money::UNITS,
    outcomes::{self, NightOutcomes},
    sample::{Sample, Span, Weighed},
    tally::Counted,
};

/// About as many amounts are listed in [`Payout::exceeded`].
const LISTED_AMOUNTS: usize = 200;

/// All that one night pays.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Payout {
    /// Its mean, which is the sum of the prizes' costs.
    pub mean: Answer,
    /// Its standard deviation.
    pub deviation: Answer,
    /// The amount that 19 nights in 20 do not pass.
    pub p95: Answer,
    /// The amount that 99 nights in 100 do not pass.
    pub p99: Answer,
    /// Amounts from the least, each with the chance that a night pays that much or more.
    pub exceeded: Vec<(f64, Answer)>,
    /// What all the cards cost, if there is a stake.
    pub takings: Option<f64>,
    /// The takings less the mean.
    pub profit: Option<Answer>,
    /// The mean over the takings.
    pub return_to_player: Option<Answer>,
    /// The chance of paying more than the takings.
    pub house_loses: Option<Answer>,
}

/// How much a night pays beyond its certain prizes, in ten-thousandths.
enum Extra<'s> {
    Exact(&'s NightOutcomes),
    Played(Weighed<'s>),
}

impl Extra<'_> {
    fn mean(&self, score: impl Fn(f64) -> f64) -> Measure {
        match self {
            Self::Exact(all) => {
                Measure::exact(outcomes::mean(all, |(extra, _)| score(extra as f64)))
            }
            Self::Played(weighed) => weighed.mean(score),
        }
    }

    fn chance_of_more_than(&self, amount: f64) -> Measure {
        self.mean(|extra| f64::from(extra > amount))
    }

    fn amounts(&self) -> Vec<f64> {
        let mut all = match self {
            Self::Exact(all) => all.iter().map(|&((extra, _), _)| extra as f64).collect_vec(),
            Self::Played(weighed) => weighed.values().collect(),
        };
        all.sort_by(f64::total_cmp);
        all.dedup();
        all
    }

    /// The least amount that is passed with no more than this chance. Its interval runs from the
    /// amount at which the chance may be so small, to that at which it surely is.
    fn passed_with(&self, chance: f64) -> Answer {
        let amounts = self.amounts();
        let first = |pick: fn(Measure) -> f64| {
            let is_passed_more = |&amount: &f64| {
                // The slack keeps rounding from passing over an amount that is just enough.
                pick(self.chance_of_more_than(amount)) > chance * (1.0 + 1e-12)
            };
            amounts[amounts.partition_point(is_passed_more).min(amounts.len() - 1)]
        };
        let value = first(|chance| chance.value);
        if matches!(self, Self::Exact(_)) || amounts.len() == 1 {
            return Answer::exact(value);
        }
        let low = first(|chance| chance.value - chance.below);
        let high = first(|chance| chance.value + chance.above);
        // With few nights, the unseen ones alone could be enough to move it.
        let unseen = self.chance_of_more_than(value);
        let is_known = high == value || unseen.above - unseen.margin < chance / 2.0;
        Answer::estimate(value, [low, high], is_known)
    }
}

impl Payout {
    /// `mean` is that of the whole payout, and `exact` the extra payouts if they are known.
    pub(super) fn new(
        night: &Night,
        samples: &[Sample],
        mean: Measure,
        exact: Option<&NightOutcomes>,
    ) -> Self {
        let fixed = night.fixed_cost() as f64;
        let played = |span: fn(&Sample) -> Span| match exact {
            Some(outcomes) => Extra::Exact(outcomes),
            None => Extra::Played(Weighed::new(samples, Counted::Extra, 0, span)),
        };
        let in_money = |extra: f64| (fixed + extra) / UNITS;

        // The variance is a mean too, of squared distances. An error in the point from which they
        // are taken changes it by the square of that error.
        let extra = played(|sample| sample.span_of_extra());
        let centre = extra.mean(|extra| extra);
        let variance =
            extra.mean(|extra| (extra - centre.value).powi(2)).widened(centre.margin.powi(2));

        // A chance can allow for all that could happen, since no night counts for more than 1.
        let extra = played(|sample| Span { step: f64::INFINITY, ..sample.span_of_extra() });
        let amounts = extra.amounts();
        let listed = amounts.iter().step_by(amounts.len().div_ceil(LISTED_AMOUNTS));
        let exceeded = listed.map(|&amount| {
            (in_money(amount), extra.mean(|extra| f64::from(extra >= amount)).chance())
        });

        let takings = night.takings().map(|takings| takings as f64);
        let house_loses = takings.map(|takings| {
            if exact.is_some() {
                return extra.chance_of_more_than(takings - fixed).chance();
            }
            let span = |sample: &Sample| {
                let Span { least, most, .. } = sample.span_of_extra();
                Span::count((fixed + least > takings).into(), (fixed + most > takings).into())
            };
            Weighed::new(samples, Counted::Loss, 0, span).mean(|loss| loss).chance()
        });
        let mean = mean.number();
        Self {
            mean: mean.map(|paid| paid / UNITS),
            deviation: variance.answer(|variance| variance.sqrt() / UNITS),
            p95: extra.passed_with(0.05).map(in_money),
            p99: extra.passed_with(0.01).map(in_money),
            exceeded: exceeded.collect(),
            takings: takings.map(|takings| takings / UNITS),
            profit: takings.map(|takings| mean.map(|paid| (takings - paid) / UNITS)),
            return_to_player: takings.map(|takings| mean.map(|paid| paid / takings)),
            house_loses,
        }
    }
}
