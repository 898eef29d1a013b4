//! Figures with as many digits as they deserve.

use bingosim::summary::Figure;
use itertools::Itertools;

use crate::cli::format::{decimals, one_in, significant};

/// Chances below this, in their unit, are written with an exponent.
const TINY: f64 = 1e-5;

/// How to write a figure and the numbers beside it.
///
/// A chance is never rounded to nothing or to certainty, since either would be a claim.
#[derive(Clone, Copy)]
pub struct Digits {
    figure: Figure,
    notation: Notation,
    decimals: usize,
    suffix: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Number,
    /// A chance, as a fraction of 1.
    Chance,
    Percent,
}

impl Digits {
    pub fn number(figure: Figure) -> Self {
        Self::new(figure, Notation::Number)
    }

    pub fn chance(figure: Figure) -> Self {
        Self::new(figure, Notation::Chance)
    }

    pub fn percent(figure: Figure) -> Self {
        Self::new(figure, Notation::Percent)
    }

    /// An estimate is shown down to two digits of its margin.
    fn new(figure: Figure, notation: Notation) -> Self {
        let suffix = if notation == Notation::Percent { "%" } else { "" };
        let digits = Self { figure, notation, decimals: 0, suffix };
        let value = digits.scaled(figure.value);
        let decimals = match figure.margin() {
            Some(margin) => decimals(digits.scaled(margin), 2),
            None if notation != Notation::Number && [0.0, 1.0].contains(&figure.value) => 0,
            None if is_exact(figure) && notation == Notation::Chance => decimals(value, 6),
            None if is_exact(figure) => decimals(value, 4).max(6),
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

    pub fn with_least_decimals(self, decimals: usize) -> Self {
        Self { decimals: self.decimals.max(decimals), ..self }
    }

    /// Another figure, in the unit and with the digits of this one.
    pub fn with_figure(self, figure: Figure) -> Self {
        Self { figure, ..self }
    }

    /// For a chart, whose axis has the sign.
    pub fn without_percent_sign(self) -> Self {
        Self { suffix: "", ..self }
    }

    fn scaled(self, value: f64) -> f64 {
        if self.notation == Notation::Percent { 100.0 * value } else { value }
    }

    /// What the last digit stands for.
    fn step(self) -> f64 {
        0.1_f64.powi(self.decimals as i32)
    }

    /// Whether a chance that is short of certainty would be rounded to it.
    pub fn rounds_to_certainty(self, chance: f64) -> bool {
        chance < 1.0 && self.scaled(1.0 - chance) <= self.step() / 2.0
    }

    fn without_suffix(self, value: f64) -> String {
        let scaled = self.scaled(value);
        let places = self.decimals;
        if self.notation == Notation::Number || value <= 0.0 || value >= 1.0 {
            format!("{scaled:.places$}")
        } else if value <= f64::MIN_POSITIVE {
            "<1e-300".into()
        } else if scaled < TINY || scaled <= self.step() / 2.0 {
            // The digits that the decimals would have shown, after the zeros that lead them.
            let digits = places as i32 - decimals(scaled, 1) as i32 + 1;
            significant(scaled, digits.max(2))
        } else if self.rounds_to_certainty(value) {
            format!(">{:.places$}", self.scaled(1.0) - self.step())
        } else {
            format!("{scaled:.places$}")
        }
    }

    /// Any number, in the unit and with the digits of this figure.
    pub fn plain(self, value: f64) -> String {
        self.without_suffix(value) + self.suffix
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
            value if self.notation == Notation::Number || self.figure.exact == Some(value) => None,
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
                format!("<{}{}", significant(self.scaled(high), 2), self.suffix)
            }
            (Some(_), Some([low, _])) => {
                let places = decimals(self.scaled(1.0 - low), 2);
                format!(">{:.places$}{}", self.scaled(low), self.suffix)
            }
        }
    }

    /// `43.4 to 43.6`, or nothing.
    pub fn interval(self) -> String {
        let ends = self.figure.interval.into_iter().flatten();
        ends.map(|end| if end == 0.0 { "0".into() } else { self.without_suffix(end) }).join(" to ")
    }

    /// The exact value, unless it is unknown or is the figure itself.
    pub fn exact(self) -> String {
        match self.figure.exact {
            Some(exact) if !is_exact(self.figure) => {
                let least = if exact == 0.0 { 0 } else { decimals(self.scaled(exact), 2).max(2) };
                self.with_least_decimals(least).plain(exact)
            }
            _ => String::new(),
        }
    }

    /// The value with its interval and the exact value, as far as each is known.
    pub fn in_full(self) -> String {
        let basis = match (self.figure.interval, self.extreme()) {
            (Some(_), Some(seen)) => format!("{seen}; 95% bound"),
            (Some(_), None) => format!("95% interval {}", self.interval()),
            (None, _) if is_exact(self.figure) => return self.value(),
            (None, _) => "no interval".into(),
        };
        match self.figure.exact {
            Some(_) => format!("{} ({basis}; exact {})", self.value(), self.exact()),
            None => format!("{} ({basis})", self.value()),
        }
    }
}

/// Whether a figure was computed, and no run stands beside it.
pub fn is_exact(figure: Figure) -> bool {
    figure.interval.is_none() && figure.exact == Some(figure.value)
}

/// A chance in percent, for a table or a sentence that shows no intervals.
pub fn percent(chance: Figure) -> String {
    Digits::percent(chance).brief().value()
}

/// A chance as odds, with no more digits than are known.
pub fn odds(chance: Figure) -> String {
    match (chance.value, chance.interval) {
        _ if chance.exact == Some(1.0) => "certain".into(),
        (0.0, None) => "never".into(),
        (0.0, Some([_, bound])) => format!("under {}", one_in(bound, 2)),
        (1.0, Some([bound, _])) if bound < 0.9 => format!("over {}", one_in(bound, 2)),
        (1.0, Some(_)) => "nearly certain".into(),
        (value, None) => one_in(value, 6),
        (value, Some([low, high])) => {
            let known_digits = (2.0 * value / (high - low)).log10().clamp(0.0, 12.0);
            one_in(value, known_digits as i32 + 2)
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
