//! Means of nights, with intervals that allow for what the nights did not show.
//!
//! The usual interval of a mean trusts the trials to have shown how much nights vary. They have
//! not, if a large prize was won twice, or never. Wilson's interval for a share has no such trust,
//! and it works for any score whose range is known: move a part of the nights to one end of the
//! range, and stop when the mean seen is 1.96 standard errors from the new one. If 10,000 nights all
//! paid nothing, and one could pay 1,000, it runs from 0 to 0.38. With many nights of each sort it
//! is close to the usual interval, which is then given.

use std::ops::Add;

use serde::Serialize;

use crate::{stats::Z, summary::Figure};

/// What was not seen may move a figure by this part of it, and the figure still has a value.
const NEGLIGIBLE: f64 = 0.01;
/// The usual interval stands if Wilson's reaches no farther than this many of its margins. For a
/// prize that is seldom won, that takes about 20 wins.
const CLOSE: f64 = 1.25;

/// One figure of a night, from the best knowledge at hand. Chances are fractions of 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Answer {
    /// The exact value, or else an estimate. There is none if something that was too seldom seen
    /// could move it by more than its margin, and `interval` then gives bounds.
    pub value: Option<f64>,
    /// The ends of the 95% interval, unless the value is exact.
    pub interval: Option<[f64; 2]>,
    /// The value again, if it is exact.
    pub exact: Option<f64>,
}

impl Answer {
    /// A value that is known without any doubt.
    pub fn exact(value: f64) -> Self {
        Self { value: Some(value), interval: None, exact: Some(value) }
    }

    /// An estimate, or only bounds if too little was seen.
    pub(super) fn estimate(value: f64, interval: [f64; 2], is_known: bool) -> Self {
        Self { value: is_known.then_some(value), interval: Some(interval), exact: None }
    }

    /// This as a figure, if it has a value.
    pub fn figure(self) -> Option<Figure> {
        Some(Figure { value: self.value?, interval: self.interval, exact: self.exact })
    }

    /// The least and the most that it may be.
    pub fn bounds(self) -> [f64; 2] {
        self.interval.unwrap_or([self.value.unwrap_or_default(); 2])
    }

    /// Passes each number through a function that only rises, or only falls.
    #[must_use]
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        let interval = self.interval.map(|ends| ends.map(&change));
        Self {
            value: self.value.map(&change),
            interval: interval.map(|[a, b]| [a.min(b), a.max(b)]),
            exact: self.exact.map(&change),
        }
    }
}

/// A number, with how far the truth may be from it.
#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    pub value: f64,
    pub below: f64,
    pub above: f64,
    /// The usual margin, which allows only for what was seen.
    pub margin: f64,
}

impl Measure {
    pub fn exact(value: f64) -> Self {
        Self { value, ..Self::default() }
    }

    /// The mean of some scores, each with its nights. An unseen night may score either of `ends`.
    pub fn mean(seen: &[(f64, u64)], ends: [f64; 2]) -> Self {
        let mut scores = seen.iter().map(|&(score, _)| score).chain(ends);
        let least = scores.clone().fold(f64::INFINITY, f64::min);
        let most = scores.clone().fold(least, f64::max);
        let is_a_share = scores.all(|score| score == least || score == most);
        let nights = seen.iter().map(|&(_, nights)| nights as f64).sum::<f64>();
        let sum: f64 = seen.iter().map(|&(score, nights)| score * nights as f64).sum();
        let value = (sum / nights.max(1.0)).clamp(least, most);
        let squares = seen.iter().map(|&(score, nights)| (score - value).powi(2) * nights as f64);
        let variance = squares.sum::<f64>() / nights.max(1.0);
        let margin = Z * (variance / (nights - 1.0).max(1.0)).sqrt();
        // Wilson's interval makes too much of one or two odd nights, so a mean's is never the narrower.
        let shortest = if is_a_share { 0.0 } else { margin };
        // How far the mean can move toward an end of the range: the root of a quadratic.
        let reach = |distance: f64| {
            let a = nights / (Z * Z) + 1.0;
            let b = distance - variance / distance;
            let root = (b + (b * b + 4.0 * a * variance).sqrt()) / (2.0 * a);
            root.max(shortest).min(distance)
        };
        let wilson =
            Self { value, below: reach(value - least), above: reach(most - value), margin };
        if is_a_share || wilson.farthest() > CLOSE * margin {
            wilson
        } else {
            Self::exact(value).widened(margin)
        }
    }

    /// The sum of two measures, which may err together.
    pub fn plus(self, other: Self) -> Self {
        self.combined(other, f64::add)
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(Self::exact(-1.0).times(other))
    }

    /// The sum of two measures that come from different draws.
    pub fn plus_independent(self, other: Self) -> Self {
        self.combined(other, f64::hypot)
    }

    fn combined(self, other: Self, combine: fn(f64, f64) -> f64) -> Self {
        Self {
            value: self.value + other.value,
            below: combine(self.below, other.below),
            above: combine(self.above, other.above),
            margin: combine(self.margin, other.margin),
        }
    }

    /// The product with a measure that is not negative.
    pub fn times(self, factor: Self) -> Self {
        let scaled = Self {
            value: self.value * factor.value,
            below: self.below * factor.value,
            above: self.above * factor.value,
            margin: self.margin * factor.value,
        };
        scaled.widened(self.value.abs() * factor.farthest())
    }

    pub fn widened(self, margin: f64) -> Self {
        self.plus(Self { value: 0.0, below: margin, above: margin, margin })
    }

    /// The distance to the farther end of the interval.
    pub fn farthest(self) -> f64 {
        self.below.max(self.above)
    }

    /// The answer that a count or an amount gives, by a function that never falls.
    pub fn answer(self, rising: impl Fn(f64) -> f64) -> Answer {
        let shown = |number: f64| rising(number.max(0.0));
        let value = shown(self.value);
        if self.farthest() == 0.0 {
            return Answer::exact(value);
        }
        let low = shown(self.value - self.below);
        let high = shown(self.value + self.above);
        let margin =
            (shown(self.value + self.margin) - value).max(value - shown(self.value - self.margin));
        let unseen = (high - value).max(value - low) - margin;
        Answer::estimate(value, [low, high], unseen <= margin.max(NEGLIGIBLE * value))
    }

    pub fn number(self) -> Answer {
        self.answer(|number| number)
    }

    pub fn chance(self) -> Answer {
        self.answer(|chance| chance.min(1.0))
    }
}
