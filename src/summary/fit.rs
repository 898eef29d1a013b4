//! Whether a run agrees with the exact answer.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{exact::Solution, record::Record, stats::ChiSquare};

/// A count that varies less than this is too far from normal to show in standard errors.
const LEAST_VARIANCE: f64 = 10.0;
const MOST_RESIDUALS: usize = 2000;

/// The count of every turn and way against the exact solution, counting each game once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    /// Pearson's test, if there are enough trials.
    pub test: Option<ChiSquare>,
    /// What it comes to.
    pub agreement: Agreement,
    /// Up to 2,000 of the counts that are large enough to judge one by one.
    pub residuals: Vec<Residual>,
}

/// How well a run agrees with the exact solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Agreement {
    /// There are too few trials or outcomes to test.
    Untested,
    /// The p-value is at least 0.01.
    Agrees,
    /// It is from 0.0001 to 0.01.
    Unusual,
    /// It is below 0.0001.
    Disagrees,
    /// The record counts games that its rules cannot give, so it is damaged.
    Impossible,
}

/// How far one count is from what was expected.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Residual {
    /// Its turn.
    pub turn: usize,
    /// Its way, as a place in [`Summary::ways`](super::Summary::ways).
    pub way: usize,
    /// The excess, in standard errors.
    pub errors: f64,
}

impl Fit {
    pub(super) fn of(run: &Record, exact: &Solution) -> Self {
        let counts = run.counts().table(run.ties().counting_once()).values();
        let chances = exact.shares().values();
        let is_impossible =
            counts.iter().zip(chances).any(|(&count, &chance)| count > 0 && chance == 0.0);
        let test = if is_impossible { None } else { ChiSquare::test(counts, chances) };
        let agreement = match test.map(|test| test.p_value) {
            _ if is_impossible => Agreement::Impossible,
            None => Agreement::Untested,
            Some(0.01..) => Agreement::Agrees,
            Some(1e-4..) => Agreement::Unusual,
            Some(_) => Agreement::Disagrees,
        };

        let trials = run.trials() as f64;
        let ways = run.game().ways().len();
        let residual = |(cell, (&count, chance)): (usize, (&u64, &f64))| {
            let variance = trials * chance * (1.0 - chance);
            let errors = (count as f64 - trials * chance) / variance.sqrt();
            (variance >= LEAST_VARIANCE).then_some(Residual {
                turn: cell / ways + 1,
                way: cell % ways,
                errors,
            })
        };
        let all = counts.iter().zip(chances).enumerate().filter_map(residual).collect_vec();
        let step = all.len().div_ceil(MOST_RESIDUALS).max(1);
        Self { test, agreement, residuals: all.into_iter().step_by(step).collect() }
    }
}
