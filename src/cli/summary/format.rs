//! Numbers for people, with as many digits as they deserve.

use std::time::Duration;

use bingosim::{
    record::Shard,
    stats::{Distribution, Estimate},
};
use indicatif::HumanCount;

pub fn count(count: u64) -> String {
    HumanCount(count).to_string()
}

/// `1 card` or `1,000 cards`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `, shard 0/8`, or nothing for a whole run.
pub fn shard_clause(shard: Option<Shard>) -> String {
    shard.map(|shard| format!(", shard {}/{}", shard.index, shard.count)).unwrap_or_default()
}

/// `1e8`, `25e6` or `1234`, which `--trials` reads back.
pub fn power(number: u64) -> String {
    let digits = number.to_string();
    let leading = digits.trim_end_matches('0');
    match digits.len() - leading.len() {
        zeros @ 3.. => format!("{leading}e{zeros}"),
        _ => digits,
    }
}

/// The decimals that show `digits` significant digits of `value`.
fn decimals(value: f64, digits: i32) -> usize {
    if value == 0.0 { 0 } else { (digits - 1 - value.abs().log10().floor() as i32).max(0) as usize }
}

pub fn significant(value: f64, digits: i32) -> String {
    match value.abs() {
        0.0 | 1e-5..1e15 => format!("{value:.0$}", decimals(value, digits)),
        _ => format!("{value:.0$e}", digits as usize - 1),
    }
}

/// `152 M`.
pub fn rate(value: f64) -> String {
    let units = [(1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (size, unit) = units.into_iter().find(|(size, _)| value >= *size).unwrap_or((1.0, ""));
    significant(value / size, 3) + unit
}

pub fn duration(time: Duration) -> String {
    let units =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
    let seconds = time.as_secs_f64();
    let fitting = units.into_iter().find(|(size, _)| seconds >= 2.0 * size);
    let (size, unit) = fitting.unwrap_or(if seconds < 0.1 { (0.001, "ms") } else { (1.0, "s") });
    format!("{} {unit}", significant(seconds / size, 2))
}

/// `1 in 27.9` or `1 in 60,459`.
pub fn one_in(chance: f64, digits: i32) -> String {
    let odds = significant(1.0 / chance, digits);
    let (whole, rest) = odds.split_at(odds.find('.').unwrap_or(odds.len()));
    format!("1 in {}{rest}", whole.parse().map_or(whole.into(), count))
}

/// Text from a user's file, made safe for a terminal or a page and short enough for a line.
pub fn shown(text: &str) -> String {
    let safe = text
        .chars()
        .map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c });
    safe.take(60).chain((text.chars().count() > 60).then_some('…')).collect()
}

/// How to write an estimate and the numbers beside it: down to two digits of its margin.
#[derive(Clone, Copy)]
pub struct Digits {
    scale: f64,
    decimals: usize,
}

impl Digits {
    pub fn decimals(decimals: usize) -> Self {
        Self { scale: 1.0, decimals }
    }

    pub fn of(estimate: &Estimate) -> Self {
        Self::decimals(decimals(estimate.margin(), 2))
    }

    pub fn of_mean(sampled: &Distribution) -> Self {
        sampled.sampled_mean().map_or(Self::decimals(1), |mean| Self::of(&mean))
    }

    pub fn percent_of(estimate: &Estimate) -> Self {
        Self { scale: 100.0, decimals: decimals(100.0 * estimate.margin(), 2) }
    }

    /// Enough for an exact share, however small.
    pub fn exact_percent(share: f64) -> Self {
        Self { scale: 100.0, decimals: decimals(100.0 * share, 4).clamp(6, 20) }
    }

    pub fn at_least(self, decimals: usize) -> Self {
        Self { decimals: self.decimals.max(decimals), ..self }
    }

    pub fn plain(self, value: f64) -> String {
        format!("{:.1$}", value * self.scale, self.decimals)
    }

    pub fn signed(self, value: f64) -> String {
        format!("{:+.1$}", value * self.scale, self.decimals)
    }

    pub fn interval(self, estimate: &Estimate) -> String {
        format!("{} to {}", self.plain(estimate.low), self.plain(estimate.high))
    }
}

/// A sampled share in percent, such as `43.52%`.
pub fn percent(share: &Estimate) -> String {
    Digits::percent_of(share).plain(share.value) + "%"
}

/// A sampled share with its interval.
pub fn percent_within(share: &Estimate) -> String {
    format!("{} (95% interval {})", percent(share), Digits::percent_of(share).interval(share))
}

pub fn exact_percent(share: f64) -> String {
    Digits::exact_percent(share).plain(share) + "%"
}

pub fn p_value(p: f64) -> String {
    if p < 1e-12 { "p < 1e-12".into() } else { format!("p = {}", significant(p, 2)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_follow_the_precision_of_the_run() {
        let share = |count, trials| percent_within(&Estimate::share(count, trials));
        assert_eq!(share(1, 1), "100% (95% interval 21 to 100)");
        assert_eq!(share(435, 1000), "43.5% (95% interval 40.5 to 46.6)");
        assert_eq!(
            share(4_352_746_300_000, 10_000_000_000_000),
            "43.527463% (95% interval 43.527432 to 43.527494)"
        );
    }

    #[test]
    fn odds_are_grouped_and_huge_ones_are_powers() {
        assert_eq!(one_in(1.0 / 60_458.7, 6), "1 in 60,458.7");
        assert_eq!(one_in(4e-20, 3), "1 in 2.50e19");
    }
}
