//! Figures with as many digits as they deserve.

use bingosim::summary::Figure;
use itertools::Itertools;

use crate::cli::format::decimals;

/// How to write a figure and the numbers beside it.
#[derive(Clone, Copy)]
pub struct Digits {
    figure: Figure,
    is_percent: bool,
    decimals: usize,
}

impl Digits {
    pub fn number(figure: Figure) -> Self {
        Self::new(figure, false)
    }

    pub fn percent(figure: Figure) -> Self {
        Self::new(figure, true)
    }

    /// An estimate is shown down to two digits of its margin.
    fn new(figure: Figure, is_percent: bool) -> Self {
        let digits = Self { figure, is_percent, decimals: 0 };
        let decimals = match figure.margin() {
            Some(margin) => decimals(digits.scaled(margin), 2),
            None if digits.is_exact() => decimals(digits.scaled(figure.value), 4).clamp(6, 20),
            None => decimals(digits.scaled(figure.value), 3).min(20),
        };
        Self { decimals, ..digits }
    }

    /// For a table that shows no intervals: four digits, or fewer so that the margin stays under
    /// five units of the last.
    pub fn brief(self) -> Self {
        let known = match self.figure.margin() {
            Some(margin) => decimals(self.scaled(2.0 * margin), 1),
            None => self.decimals,
        };
        let wanted = decimals(self.scaled(self.figure.value), 3).max(2);
        Self { decimals: known.min(wanted), ..self }
    }

    pub fn at_least(self, decimals: usize) -> Self {
        Self { decimals: self.decimals.max(decimals), ..self }
    }

    pub fn is_exact(self) -> bool {
        self.figure.interval.is_none() && self.figure.exact == Some(self.figure.value)
    }

    fn scaled(self, value: f64) -> f64 {
        if self.is_percent { 100.0 * value } else { value }
    }

    fn bare(self, value: f64) -> String {
        format!("{:.1$}", self.scaled(value), self.decimals)
    }

    /// Any number, in the unit and with the digits of this figure.
    pub fn plain(self, value: f64) -> String {
        self.bare(value) + if self.is_percent { "%" } else { "" }
    }

    pub fn signed(self, value: f64) -> String {
        format!("{:+.1$}", self.scaled(value), self.decimals)
    }

    pub fn value(self) -> String {
        self.plain(self.figure.value)
    }

    /// `43.4 to 43.6`, or nothing.
    pub fn interval(self) -> String {
        self.figure.interval.into_iter().flatten().map(|end| self.bare(end)).join(" to ")
    }

    /// The exact value, unless it is unknown or is the figure itself.
    pub fn exact(self) -> String {
        let exact = self.figure.exact.filter(|_| !self.is_exact());
        exact
            .map(|exact| self.at_least(decimals(self.scaled(exact), 2).clamp(2, 20)).plain(exact))
            .unwrap_or_default()
    }

    /// The value with its interval and the exact value, as far as each is known.
    pub fn in_full(self) -> String {
        let notes = [("95% interval", self.interval()), ("exact", self.exact())];
        let known = notes.iter().filter(|(_, note)| !note.is_empty());
        match known.map(|(name, note)| format!("{name} {note}")).join("; ") {
            notes if notes.is_empty() => self.value(),
            notes => format!("{} ({notes})", self.value()),
        }
    }
}

#[cfg(test)]
mod tests {
    use bingosim::stats::Estimate;

    use super::*;

    #[test]
    fn digits_follow_the_precision_of_the_run() {
        let share =
            |count, trials| Digits::percent(Estimate::share(count, trials).into()).in_full();
        assert_eq!(share(1, 1), "100% (95% interval 21 to 100)");
        assert_eq!(share(435, 1000), "43.5% (95% interval 40.5 to 46.6)");
        assert_eq!(
            share(4_352_746_300_000, 10_000_000_000_000),
            "43.527463% (95% interval 43.527432 to 43.527494)"
        );
    }

    #[test]
    fn a_brief_figure_has_one_doubtful_digit() {
        let share = |count, trials| Digits::percent(Estimate::share(count, trials).into());
        assert_eq!(share(407_700, 1_000_000).brief().value(), "40.8%");
        assert_eq!(share(4_077_000, 10_000_000).brief().value(), "40.77%");
    }
}
