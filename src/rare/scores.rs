//! The mean of scores from 0 to 1, with an interval that holds even if they have all been equal.

use crate::stats::{Estimate, Z};

/// The draws in a batch. In a hall they share cards, so only whole batches are independent.
pub(super) const BATCH: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Scores {
    batches: f64,
    sum: f64,
    sum_of_squares: f64,
    sum_of_squared_batch_means: f64,
}

impl Scores {
    pub fn of_batch(scores: &[f64; BATCH]) -> Self {
        let sum: f64 = scores.iter().sum();
        let mean = sum / BATCH as f64;
        Self {
            batches: 1.0,
            sum,
            sum_of_squares: scores.iter().map(|score| score * score).sum(),
            sum_of_squared_batch_means: mean * mean,
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.batches += other.batches;
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
        self.sum_of_squared_batch_means += other.sum_of_squared_batch_means;
    }

    /// The normal interval, widened for what the draws may have missed.
    ///
    /// A score that comes up once in as many draws as were made is often not seen at all, and the
    /// variance then says nothing of it. So the lower end allows for about four more scores of 0,
    /// and the upper end for four more of 1, much as Wilson's interval does for a share.
    pub fn mean(&self) -> Estimate {
        let draws = self.batches * BATCH as f64;
        let value = self.sum / draws;
        let variance = |squares: f64, count: f64| (squares / count - value * value) / (count - 1.0);
        // Batches vary at least as much as independent draws would, but a few show that poorly.
        let by_batches = variance(self.sum_of_squared_batch_means, self.batches);
        let by_draws = variance(self.sum_of_squares, draws);
        let (margin, unseen) = (Z * by_batches.max(by_draws).max(0.0).sqrt(), Z * Z);
        let low = self.sum / (draws + unseen) - margin;
        let high = (self.sum + unseen) / (draws + unseen) + margin;
        Estimate { value, low, high: high.min(1.0) }
    }

    /// The larger distance from the mean to an end of its interval, as a share of the mean.
    pub fn relative_margin(&self) -> f64 {
        let Estimate { value, low, high } = self.mean();
        (value - low).max(high - value) / value
    }
}
