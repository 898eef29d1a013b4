//! How long a game takes, and whether the run agrees with the exact answer.

use bingosim::{
    Summary,
    stats::ChiSquare,
    summary::{Agreement, Turns},
};

use super::Digits;
use crate::cli::format;

pub fn statistics(summary: &Summary) -> Vec<String> {
    let Turns { mean, deviation, p05, median, p95, .. } = summary.turns;
    let (mean, [early, median, late]) =
        (Digits::number(mean), [p05, median, p95].map(|turn| turn.value));
    let deviation = mean.plain(deviation.value);
    let spread = format!(
        "Standard deviation {deviation}; median {median}; 5th to 95th percentile {early} to {late}"
    );
    let has_spread = summary.run.as_ref().is_none_or(|run| run.trials > 1);
    [format!("Mean turn {}", mean.in_full())]
        .into_iter()
        .chain(has_spread.then_some(spread))
        .collect()
}

/// The whole table against the exact one.
pub fn fit(summary: &Summary) -> Option<String> {
    summary.run.as_ref()?;
    let Some(fit) = &summary.fit else {
        return Some("There is no exact answer at hand to test this run against".into());
    };
    let verdict = match fit.agreement {
        Agreement::Agrees => "the run agrees",
        Agreement::Unusual => "unusual, so try another seed",
        _ => "the run DISAGREES",
    };
    Some(match (fit.agreement, &fit.test) {
        (Agreement::Impossible, _) => DAMAGED.into(),
        (_, Some(test)) => format!("Against exact: {}; {verdict}", describe(test)),
        (_, None) => "Too few trials or outcomes for a chi-square test against exact".into(),
    })
}

pub const DAMAGED: &str = "The record is damaged: it counts games that its rules cannot give";

pub(super) fn describe(test: &ChiSquare) -> String {
    let (statistic, p) = (test.statistic, format::p_value(test.p_value));
    format!("chi-square {statistic:.1} on {} df, {p}", test.degrees_of_freedom)
}
