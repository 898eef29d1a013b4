//! A night's figures in words. Each may be exact, an estimate, or only bounds.

use bingosim::prizes::Answer;

use crate::cli::{
    format::{self, significant},
    report::{Digits, percent},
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

impl Unit {
    /// For a table: the value, or else the bounds.
    pub fn brief(self, answer: Answer) -> String {
        let Some(figure) = answer.figure() else {
            return match answer.bounds() {
                [0.0, high] => format!("under {}", self.bound(high)),
                [low, f64::INFINITY] => format!("over {}", self.bound(low)),
                [low, high] => format!("{} to {}", self.bound(low), self.bound(high)),
            };
        };
        match self {
            Self::Money => money(figure.value),
            Self::Percent => percent(figure),
            Self::Number => Digits::number(figure).brief().value(),
        }
    }

    /// The ends of the interval, if there is a value and they can be told from it.
    pub fn interval(self, answer: Answer) -> String {
        let Some((figure, [low, high])) = answer.figure().zip(answer.interval) else {
            return String::new();
        };
        match self {
            Self::Money if money(low) != money(high) => {
                format!("{} to {}", money(low), money(high))
            }
            Self::Money => String::new(),
            Self::Percent => Digits::percent(figure).interval(),
            Self::Number => Digits::number(figure).interval(),
        }
    }

    /// The value with the digits that its interval bears out, or else the bounds.
    pub fn value(self, answer: Answer) -> String {
        match (answer.figure(), self) {
            (Some(figure), Self::Percent) if figure.value >= 1e-3 || figure.exact.is_none() => {
                Digits::percent(figure).value()
            }
            (Some(figure), Self::Number) if figure.exact.is_none() => {
                Digits::number(figure).value()
            }
            _ => self.brief(answer),
        }
    }

    /// For a sentence: the value, and what it rests on.
    pub fn in_full(self, answer: Answer) -> String {
        let value = self.value(answer);
        match self.interval(answer) {
            _ if answer.value.is_none() => format!("{value} (95% bounds; more trials would tell)"),
            interval if interval.is_empty() => value,
            interval => format!("{value} (95% interval {interval})"),
        }
    }

    fn bound(self, bound: f64) -> String {
        match self {
            Self::Money => money(bound),
            Self::Percent => significant(100.0 * bound, 3) + "%",
            Self::Number => significant(bound, 3),
        }
    }
}
