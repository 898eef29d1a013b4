//! Intervals and tests. Every interval is a 95% one.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::TurnTable;

/// The normal quantile that leaves 2.5% in each tail.
pub(crate) const Z: f64 = 1.959_963_984_540_054;
/// The smallest expected count for which the chi-square approximation is trusted.
const LEAST_EXPECTED: f64 = 10.0;

/// A value estimated from trials, with its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The estimate itself.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// A share of at least one trial, with Wilson's interval.
    ///
    /// ```
    /// let never_seen = bingosim::stats::Estimate::share(0, 1000);
    /// assert_eq!((never_seen.value, never_seen.low), (0.0, 0.0));
    /// assert!((never_seen.high - 0.003827).abs() < 1e-6);
    /// ```
    pub fn share(count: u64, trials: u64) -> Self {
        let hits = count as f64;
        let misses = trials.saturating_sub(count) as f64;
        let n = trials as f64;
        // The upper end, times n + Z^2.
        let upper = hits + Z * Z / 2.0 + Z * (hits * misses / n + Z * Z / 4.0).sqrt();
        let value = hits / n;
        // The two ends multiply to hits^2 / (n (n + Z^2)), which spares a subtraction.
        let low = (value * hits / upper).min(value);
        let high = if count >= trials { 1.0 } else { (upper / (n + Z * Z)).clamp(value, 1.0) };
        Self { value, low, high }
    }

    /// The share per way of one kind minus that of another. Each is `(count, ways)`, and no trial
    /// may be counted in both.
    ///
    /// The interval combines the two Wilson intervals and the counts' negative correlation, as in
    /// Newcombe's method for paired proportions.
    pub fn difference(first: (u64, usize), second: (u64, usize), trials: u64) -> Self {
        let a = Self::share(first.0, trials);
        let b = Self::share(second.0, trials);
        // The correlation of the two counts, without its minus sign.
        let correlation = match (1.0 - a.value) * (1.0 - b.value) {
            0.0 => 1.0,
            rest => (a.value * b.value / rest).sqrt(),
        };
        let margin = |x: f64, y: f64| (x * x + y * y + 2.0 * correlation * x * y).sqrt();
        let a = a.per(first.1);
        let b = b.per(second.1);
        let value = a.value - b.value;
        Self {
            value,
            low: value - margin(a.value - a.low, b.high - b.value),
            high: value + margin(a.high - a.value, b.value - b.low),
        }
    }

    /// This estimate divided among `ways`.
    fn per(self, ways: usize) -> Self {
        let ways = ways as f64;
        Self { value: self.value / ways, low: self.low / ways, high: self.high / ways }
    }
}

/// Pearson's test of counts against their true probabilities.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ChiSquare {
    /// Pearson's statistic. It is infinite if something impossible was counted.
    pub statistic: f64,
    /// One less than the number of cells after pooling.
    pub degrees_of_freedom: usize,
    /// The chance of a statistic at least this large, if the probabilities are true.
    pub p_value: f64,
}

impl ChiSquare {
    /// Tests counts of outcomes that exclude each other, or gives `None` if there are too few.
    ///
    /// Cells that expect under 10 are pooled, in order, until each pool expects that many.
    pub fn test(counts: &[u64], probabilities: &[f64]) -> Option<Self> {
        let trials = counts.iter().sum::<u64>() as f64;
        // Each cell, and the pool, is a count and its expected value.
        let mut cells = Vec::new();
        let mut pool = (0, 0.0);
        let mut impossible = false;
        for (&count, &probability) in counts.iter().zip(probabilities) {
            impossible |= count > 0 && probability == 0.0;
            let expected = probability * trials;
            if expected >= LEAST_EXPECTED {
                cells.push((count, expected));
                continue;
            }
            pool = (pool.0 + count, pool.1 + expected);
            if pool.1 >= LEAST_EXPECTED {
                cells.push(std::mem::take(&mut pool));
            }
        }
        // What is left in the pool joins the cell that expects least.
        let smallest = cells.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1))?;
        *smallest = (smallest.0 + pool.0, smallest.1 + pool.1);

        let degrees_of_freedom = cells.len() - 1;
        if impossible {
            return Some(Self { statistic: f64::INFINITY, degrees_of_freedom, p_value: 0.0 });
        }
        let term = |&(count, expected): &(u64, f64)| (count as f64 - expected).powi(2) / expected;
        let statistic = cells.iter().map(term).sum();
        let p_value = ChiSquared::new(degrees_of_freedom as f64).ok()?.sf(statistic);
        Some(Self { statistic, degrees_of_freedom, p_value })
    }
}

/// How much weight, in games or in probability, each of the values 1, 2, 3... has.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    weights: Vec<f64>,
    total: f64,
}

impl Distribution {
    /// The distribution with these weights, the first being that of the value 1.
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let weights: Vec<f64> = weights.into_iter().collect();
        Self { total: weights.iter().sum(), weights }
    }

    /// The turns of counted games.
    pub fn of_counted_turns(counts: &TurnTable<u64>) -> Self {
        Self::new(counts.turns().map(|turn| turn.iter().sum::<u64>() as f64))
    }

    /// The turns of an exact table.
    pub fn of_exact_turns(probabilities: &TurnTable<f64>) -> Self {
        Self::new(probabilities.turns().map(|turn| turn.iter().sum()))
    }

    /// Each value with its share of the weight.
    pub fn shares(&self) -> impl Iterator<Item = (usize, f64)> {
        (1..).zip(self.weights.iter().map(|weight| weight / self.total))
    }

    /// The share of the weight that values up to this one have.
    pub fn share_up_to(&self, value: usize) -> f64 {
        self.weights.iter().take(value).fold(0.0, |sum, weight| sum + weight) / self.total
    }

    /// The mean value.
    pub fn mean(&self) -> f64 {
        self.mean_of(|value| value as f64)
    }

    /// The standard deviation of the values.
    pub fn standard_deviation(&self) -> f64 {
        self.variance_of(|value| value as f64).sqrt()
    }

    pub(crate) fn mean_of(&self, score: impl Fn(usize) -> f64) -> f64 {
        self.shares().map(|(value, share)| score(value) * share).sum()
    }

    fn variance_of(&self, score: impl Fn(usize) -> f64) -> f64 {
        let mean = self.mean_of(&score);
        self.mean_of(|value| (score(value) - mean).powi(2))
    }

    /// The mean score with its normal interval, where the weights count games.
    ///
    /// Only the games that lack the commonest value show how the score varies. So there is no
    /// interval unless there are `enough` of those.
    pub fn sampled_mean(&self, enough: f64, score: impl Fn(usize) -> f64) -> Option<Estimate> {
        let uncommon = self.total - self.weights.iter().copied().fold(0.0, f64::max);
        let value = self.mean_of(&score);
        let deviation = self.variance_of(&score).sqrt();
        let margin = Z * deviation / (self.total - 1.0).sqrt();
        let estimate = Estimate { value, low: value - margin, high: value + margin };
        // A score that never varies still has a deviation, of rounding errors.
        let varies = deviation > 1e-14 * value.abs();
        if uncommon >= enough && varies { Some(estimate) } else { None }
    }

    /// The smallest value by which `share` of the weight is reached.
    pub fn quantile(&self, share: f64) -> usize {
        // The slack keeps rounding from passing over a value that reaches the share exactly.
        let wanted = share * self.total * (1.0 - 1e-13);
        let mut sum = 0.0;
        let reached = |&weight: &f64| {
            sum += weight;
            weight > 0.0 && sum >= wanted
        };
        self.weights.iter().position(reached).map_or(self.weights.len(), |index| index + 1)
    }
}
