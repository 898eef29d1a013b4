//! How long a game takes, and whether the run agrees with the exact answer.

use bingosim::{
    Summary,
    stats::ChiSquare,
    summary::{Agreement, ChanceBy, Figure, TurnForChance, Turns},
};

use super::{Digits, TextTable};
use crate::cli::format::{self, counted, one_in, significant};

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

/// A chance as odds, with no more digits than are known.
pub fn odds(chance: Figure) -> String {
    match (chance.value, chance.interval.zip(chance.margin())) {
        (0.0, None) => "never".into(),
        (0.0, Some(([_, bound], _))) => format!("under {}", one_in(bound, 2)),
        (value, None) => one_in(value, 6),
        (value, Some((_, margin))) => {
            one_in(value, (value / margin).log10().clamp(0.0, 12.0) as i32 + 2)
        }
    }
}

/// The answer to `--by`, if it asks for one turn.
pub fn chance_by(summary: &Summary) -> Vec<String> {
    let [ChanceBy { turn, chance, fraction, .. }] = &summary.turns.by[..] else {
        return Vec::new();
    };
    let (title, digits) =
        (format!("Bingo within {}", counted(*turn, "ball")), Digits::chance(*chance));
    let sampled = chance.interval.map(|[_, bound]| match chance.value {
        0.0 => {
            let (bound, odds) = (significant(bound, 2), one_in(bound, 2));
            format!("{title}: none seen, so below {bound}, or {odds} (95% upper bound)")
        }
        _ => format!(
            "{title}: {} (95% interval {}), or {}",
            digits.value(),
            digits.interval(),
            odds(*chance)
        ),
    });
    let title = if sampled.is_some() { "Exactly" } else { &title };
    let fraction = fraction.as_ref().map(|fraction| format!("{fraction} = ")).unwrap_or_default();
    let exact = chance.exact.map(|exact| match exact {
        0.0 => format!("{title}: 0; it cannot happen"),
        _ => format!("{title}: {fraction}{}, or {}", significant(exact, 6), one_in(exact, 6)),
    });
    sampled.into_iter().chain(exact).collect()
}

/// The answer to `--by`, if it asks for several turns.
pub fn chances_by(summary: &Summary) -> Option<TextTable> {
    let row = |&ChanceBy { turn, chance, .. }: &ChanceBy| {
        let digits = Digits::percent(chance);
        vec![counted(turn, "ball"), digits.value(), digits.interval(), digits.exact(), odds(chance)]
    };
    let (by, header) =
        (&summary.turns.by, ["Bingo within", "Chance", "95% interval", "Exact", "Odds"]);
    (by.len() > 1).then(|| TextTable::new(&header, by.iter().map(row)))
}

/// A chance that the user typed, in percent.
pub fn as_asked(chance: f64) -> String {
    format!("{}%", significant(100.0 * chance, 12).parse().unwrap_or(chance))
}

/// The answer to `--chance`.
pub fn turn_for_chance(summary: &Summary) -> Vec<String> {
    let Some(TurnForChance { chance, turn, before, reached, .. }) = summary.turns.for_chance else {
        return Vec::new();
    };
    let doubt = turn.interval.filter(|[first, last]| first < last);
    let doubt =
        doubt.map(|[first, last]| format!(" (95% interval {first} to {last})")).unwrap_or_default();
    let exact = turn.exact.filter(|&exact| exact != turn.value);
    let exact = exact.map(|exact| format!("; exactly, on turn {exact}")).unwrap_or_default();
    let by = |turn: f64, chance| format!("By turn {turn}: {}", Digits::percent(chance).in_full());
    vec![
        format!(
            "The chance of a bingo reaches {} on turn {}{doubt}{exact}",
            as_asked(chance),
            turn.value
        ),
        by(turn.value - 1.0, before),
        by(turn.value, reached),
    ]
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
