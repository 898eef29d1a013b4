//! Figures with as many digits as they deserve.

use bingosim::summary::Figure;
use itertools::Itertools;

use crate::cli::format::{decimals, significant};

/// Chances below this, in their unit, are written with an exponent.
const TINY: f64 = 1e-5;

/// How to write a figure and the numbers beside it.
///
/// A chance is never rounded to nothing or to certainty, since either would be a claim.
#[derive(Clone, Copy)]
pub struct Digits {
    figure: Figure,
    unit: Unit,
    decimals: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Number,
    /// A chance, as a fraction of 1.
    Chance,
    Percent,
}

impl Digits {
    pub fn number(figure: Figure) -> Self {
        Self::new(figure, Unit::Number)
    }

    pub fn chance(figure: Figure) -> Self {
        Self::new(figure, Unit::Chance)
    }

    pub fn percent(figure: Figure) -> Self {
        Self::new(figure, Unit::Percent)
    }

    /// An estimate is shown down to two digits of its margin.
    fn new(figure: Figure, unit: Unit) -> Self {
        let digits = Self { figure, unit, decimals: 0 };
        let value = digits.scaled(figure.value);
        let decimals = match figure.margin() {
            Some(margin) => decimals(digits.scaled(margin), 2),
            None if unit != Unit::Number && [0.0, 1.0].contains(&figure.value) => 0,
            None if digits.is_exact() && unit == Unit::Chance => decimals(value, 6),
            None if digits.is_exact() => decimals(value, 4).max(6),
            None => decimals(value, 3),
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

    /// Another figure, in the unit and with the digits of this one.
    pub fn of(self, figure: Figure) -> Self {
        Self { figure, ..self }
    }

    pub fn is_exact(self) -> bool {
        self.figure.interval.is_none() && self.figure.exact == Some(self.figure.value)
    }

    fn scaled(self, value: f64) -> f64 {
        if self.unit == Unit::Percent { 100.0 * value } else { value }
    }

    fn sign(self) -> &'static str {
        if self.unit == Unit::Percent { "%" } else { "" }
    }

    fn bare(self, value: f64) -> String {
        let (scaled, places) = (self.scaled(value), self.decimals);
        let (text, last_digit) = (format!("{scaled:.places$}"), 0.1_f64.powi(places as i32));
        if self.unit == Unit::Number || value <= 0.0 || value >= 1.0 {
            text
        } else if value <= f64::MIN_POSITIVE {
            "<1e-300".into()
        } else if scaled < TINY || text.parse() == Ok(0.0) {
            significant(scaled, (places as i32 - decimals(scaled, 1) as i32 + 1).max(2))
        } else if text.parse() == Ok(self.scaled(1.0)) {
            format!(">{:.places$}", self.scaled(1.0) - last_digit)
        } else {
            text
        }
    }

    /// Any number, in the unit and with the digits of this figure.
    pub fn plain(self, value: f64) -> String {
        self.bare(value) + self.sign()
    }

    pub fn signed(self, value: f64) -> String {
        match self.scaled(value) {
            0.0 if self.decimals == 0 => "0".into(),
            scaled if self.decimals > 12 && scaled != 0.0 => format!("{scaled:+.3e}"),
            scaled => format!("{scaled:+.0$}", self.decimals.min(12)),
        }
    }

    /// `none seen` or `every game`, if that is all that a run found of a chance.
    fn extreme(self) -> Option<&'static str> {
        match self.figure.value {
            value if self.unit == Unit::Number || self.figure.exact == Some(value) => None,
            0.0 => Some("none seen"),
            1.0 => Some("every game"),
            _ => None,
        }
    }

    /// The value, or its bound if the run saw it in no game or in all.
    pub fn value(self) -> String {
        match (self.extreme(), self.figure.interval) {
            (None, _) => self.plain(self.figure.value),
            (Some(seen), None) => seen.into(),
            (Some(_), Some([0.0, high])) => {
                format!("<{}{}", significant(self.scaled(high), 2), self.sign())
            }
            (Some(_), Some([low, _])) => {
                let places = decimals(self.scaled(1.0 - low), 2);
                format!(">{:.places$}{}", self.scaled(low), self.sign())
            }
        }
    }

    /// `43.4 to 43.6`, or nothing.
    pub fn interval(self) -> String {
        let end = |end: f64| if end == 0.0 { "0".into() } else { self.bare(end) };
        self.figure.interval.into_iter().flatten().map(end).join(" to ")
    }

    /// The exact value, unless it is unknown or is the figure itself.
    pub fn exact(self) -> String {
        let Some(exact) = self.figure.exact.filter(|_| !self.is_exact()) else {
            return String::new();
        };
        let least = if exact == 0.0 { 0 } else { decimals(self.scaled(exact), 2).max(2) };
        self.at_least(least).plain(exact)
    }

    /// The value with its interval and the exact value, as far as each is known.
    pub fn in_full(self) -> String {
        let interval = match (self.figure.interval, self.extreme()) {
            (Some(_), Some(seen)) => Some(format!("{seen}; 95% bound")),
            (Some(_), None) => Some(format!("95% interval {}", self.interval())),
            (None, _) => (!self.is_exact()).then(|| "no interval".into()),
        };
        let exact = Some(self.exact()).filter(|exact| !exact.is_empty());
        match interval.into_iter().chain(exact.map(|exact| format!("exact {exact}"))).join("; ") {
            notes if notes.is_empty() => self.value(),
            notes => format!("{} ({notes})", self.value()),
        }
    }
}

/// A chance in percent, for a table or a sentence that shows no intervals.
pub fn percent(chance: Figure) -> String {
    Digits::percent(chance).brief().value()
}

#[cfg(test)]
mod tests {
    use bingosim::stats::Estimate;

    use super::*;

    #[test]
    fn digits_follow_the_precision_of_the_run() {
        let share =
            |count, trials| Digits::percent(Estimate::share(count, trials).into()).in_full();
        assert_eq!(share(1, 1), ">21% (every game; 95% bound)");
        assert_eq!(share(0, 1000), "<0.38% (none seen; 95% bound)");
        assert_eq!(share(435, 1000), "43.5% (95% interval 40.5 to 46.6)");
        assert_eq!(
            share(4_352_746_300_000, 10_000_000_000_000),
            "43.527463% (95% interval 43.527432 to 43.527494)"
        );
    }

    #[test]
    fn rounding_makes_nothing_certain_or_impossible() {
        let digits = Digits::percent(Estimate::share(500, 1000).into());
        let shown = [0.0, 1e-30, 0.0004, 0.9996, 1.0].map(|chance| digits.plain(chance));
        assert_eq!(shown, ["0.0%", "1.0e-28%", "0.040%", ">99.9%", "100.0%"]);
    }

    #[test]
    fn a_brief_figure_has_one_doubtful_digit() {
        let share = |count, trials| Digits::percent(Estimate::share(count, trials).into());
        assert_eq!(share(407_700, 1_000_000).brief().value(), "40.8%");
        assert_eq!(share(4_077_000, 10_000_000).brief().value(), "40.77%");
    }
}
