//! One number of a summary, with all that is known of it.

use serde::{Deserialize, Serialize};

use crate::stats::{Distribution, Estimate};

/// The normal interval of a mean holds only once this many games differ from the commonest.
pub(super) const ENOUGH_FOR_A_MEAN: f64 = 30.0;

/// A number as a run found it, or else exactly. Chances are fractions of 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// What the run found, or the exact value if there is no run.
    pub value: f64,
    /// The ends of the run's 95% interval, where there is a valid one.
    pub interval: Option<[f64; 2]>,
    /// The true value, where it is known. A chance is 1 only if it is certain.
    pub exact: Option<f64>,
}

impl Figure {
    /// Half the width of the interval.
    pub fn margin(&self) -> Option<f64> {
        self.interval.map(|[low, high]| (high - low) / 2.0)
    }

    /// The exact value alone if it is known, and else this figure.
    #[must_use]
    pub fn best(self) -> Self {
        self.exact.map_or(self, Self::certain)
    }

    /// What a run found, if there is one, beside the truth, if that is known.
    pub(crate) fn new(sampled: Option<Self>, exact: Option<f64>) -> Self {
        let figure = sampled.or(exact.map(Self::alone)).expect("a summary has a source");
        Self { exact, ..figure }
    }

    /// What a run found, with no interval.
    pub fn alone(value: f64) -> Self {
        Self { value, interval: None, exact: None }
    }

    /// A value that is known without any trials.
    pub fn certain(value: f64) -> Self {
        Self::new(None, Some(value))
    }

    /// The share of the trials that were counted, with Wilson's interval.
    pub(crate) fn share(count: u64, trials: u64) -> Self {
        Estimate::share(count, trials).into()
    }

    /// The mean score of some games, with an interval if `enough` differ from the commonest.
    pub(crate) fn mean(games: &Distribution, enough: f64, score: impl Fn(usize) -> f64) -> Self {
        match games.sampled_mean(enough, &score) {
            Some(estimate) => estimate.into(),
            None => Self::alone(games.mean_of(score)),
        }
    }

    /// Passes each number through a function that never falls.
    pub(crate) fn map(self, rising: impl Fn(f64) -> f64 + Copy) -> Self {
        Self {
            value: rising(self.value),
            interval: self.interval.map(|ends| ends.map(rising)),
            exact: self.exact.map(rising),
        }
    }
}

/// A chance summed in floating point, which is 1 only if the event is sure.
pub(crate) fn chance(sum: f64, is_sure: bool) -> f64 {
    if is_sure { 1.0 } else { sum.min(1.0_f64.next_down()) }
}

impl From<Estimate> for Figure {
    fn from(Estimate { value, low, high }: Estimate) -> Self {
        Self { value, interval: Some([low, high]), exact: None }
    }
}
