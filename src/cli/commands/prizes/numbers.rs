//! A night's figures in words. Each may be exact, an estimate, or only bounds.

use bingosim::{
    prizes::{Answer, Money},
    summary::Figure,
};

use crate::cli::{
    format::{self, significant},
    report::Digits,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Money,
    Percent,
    Number,
}

/// `-1,234.50`
pub fn money(amount: f64) -> String {
    let cents = (amount.abs() * 100.0).round() as u64;
    let minus = if amount < 0.0 && cents > 0 { "-" } else { "" };
    format!("{minus}{}.{:02}", format::count(cents / 100), cents % 100)
}

/// The money for a prize, which keeps any further decimals that it was given.
pub fn amount(pays: Money) -> String {
    let whole = pays.amount() as u64;
    pays.to_string().replacen(&whole.to_string(), &format::count(whole), 1)
}

/// A chance for a table, with the margin of its 95% interval.
pub fn with_margin(chance: Answer) -> String {
    match chance.figure().map(|figure| (Digits::percent(figure), figure.margin())) {
        Some((digits, Some(margin))) if chance.value < Some(1.0) => {
            format!("{} ±{}", digits.value(), significant(100.0 * margin, 2))
        }
        _ => Unit::Percent.cell(chance),
    }
}

impl Unit {
    /// For a table: the value with one doubtful digit, or else the bounds.
    pub fn cell(self, answer: impl Into<Option<Answer>>) -> String {
        let Some(answer) = answer.into() else { return String::new() };
        match (answer.figure(), answer.bounds()) {
            (Some(figure), _) if self == Self::Money => money(figure.value),
            (Some(figure), _) => self.digits(figure).brief().value(),
            (None, [0.0, high]) => format!("under {}", self.bound(high)),
            (None, [low, f64::INFINITY]) => format!("over {}", self.bound(low)),
            (None, [low, high]) => format!("{} to {}", self.bound(low), self.bound(high)),
        }
    }

    /// For a sentence: the value, and its interval if that can be told from it.
    pub fn in_full(self, answer: Answer) -> String {
        let cell = self.cell(answer);
        let [low, high] = answer.bounds().map(money);
        match answer.figure() {
            None => format!("{cell} (95% bounds; more trials would tell)"),
            Some(_) if answer.exact.is_some() || self == Self::Money && low == high => cell,
            Some(_) if self == Self::Money => format!("{cell} (95% interval {low} to {high})"),
            Some(figure) => {
                let digits = self.digits(figure);
                format!("{} (95% interval {})", digits.value(), digits.interval())
            }
        }
    }

    fn digits(self, figure: Figure) -> Digits {
        if self == Self::Percent { Digits::percent(figure) } else { Digits::number(figure) }
    }

    fn bound(self, bound: f64) -> String {
        match self {
            Self::Money => money(bound),
            Self::Percent => significant(100.0 * bound, 2) + "%",
            Self::Number => significant(bound, 3),
        }
    }
}
