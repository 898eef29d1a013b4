//! Amounts of money, kept exactly.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use serde::Serialize;

use super::PrizeError;

/// Amounts are counted in ten-thousandths, so that sums are the same in any order.
pub(super) const UNITS: f64 = 10_000.0;
const MOST: f64 = 1e10;
pub(super) const CURRENCY_SIGNS: &str = "$£€¥₹";

/// An amount in any currency, from 0 to ten billion, with up to four decimals.
///
/// ```
/// use bingosim::prizes::Money;
///
/// assert_eq!("€2,50".parse::<Money>()?.amount(), 2.5);
/// assert_eq!("£1,000.00".parse::<Money>()?.amount(), 1000.0);
/// assert!("1,000".parse::<Money>().is_err(), "this is 1 in some countries");
/// # Ok::<(), bingosim::prizes::PrizeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "f64")]
pub struct Money(pub(super) u64);

impl Money {
    /// An amount, unless it is negative, too large or too fine.
    pub fn new(amount: f64) -> Result<Self, PrizeError> {
        let units = (amount * UNITS).round();
        if amount < 0.0 {
            Err(PrizeError::NegativeAmount(amount.to_string()))
        } else if amount <= MOST && units / UNITS == amount {
            Ok(Self(units as u64))
        } else {
            Err(PrizeError::BadAmount(amount.to_string()))
        }
    }

    /// The amount as a number.
    pub fn amount(self) -> f64 {
        self.0 as f64 / UNITS
    }
}

impl FromStr for Money {
    type Err = PrizeError;

    fn from_str(text: &str) -> Result<Self, PrizeError> {
        let mut number = without_currency(text).replace(',', ".");
        // Before two decimals, as in `1,000.00`, the other marks can only part thousands.
        if let [first, ref thousands @ .., cents] = number.split('.').collect_vec()[..]
            && cents.len() == 2
            && thousands.iter().all(|digits| digits.len() == 3)
        {
            number = format!("{first}{}.{cents}", thousands.concat());
        }
        let amount = number.parse().map_err(|_| PrizeError::BadAmount(text.into()))?;
        let may_be_thousands = number.split_once('.').is_some_and(|(whole, rest)| {
            (1..=3).contains(&whole.len()) && whole != "0" && rest.len() == 3 && !rest.contains('e')
        });
        let money = Self::new(amount)?;
        if may_be_thousands { Err(PrizeError::AmbiguousAmount(text.into())) } else { Ok(money) }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Three decimals could be read as thousands, and one is not how money is written.
        let decimals = if self.0.is_multiple_of(100) { 2 } else { 4 };
        write!(f, "{:.decimals$}", self.amount())
    }
}

impl From<Money> for f64 {
    fn from(money: Money) -> Self {
        money.amount()
    }
}

pub(super) fn without_currency(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || CURRENCY_SIGNS.contains(letter))
}

/// What a prize is worth. It is read as in `2.50` or `40%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pays {
    /// This much money.
    Amount(Money),
    /// This much of every 100 that its game takes.
    Percent(Money),
}

impl Pays {
    /// The money in a game with these takings, if they are known or do not matter.
    pub(super) fn out_of(self, takings: Option<u64>) -> Option<Money> {
        match self {
            Self::Amount(amount) => Some(amount),
            Self::Percent(percent) => {
                let whole = 100 * UNITS as u128;
                let units = (u128::from(takings?) * u128::from(percent.0) + whole / 2) / whole;
                Some(Money(units as u64))
            }
        }
    }
}

impl FromStr for Pays {
    type Err = PrizeError;

    fn from_str(text: &str) -> Result<Self, PrizeError> {
        let Some(percent) = text.strip_suffix('%') else { return text.parse().map(Self::Amount) };
        match percent.trim().replace(',', ".").parse().map(Money::new) {
            Ok(Ok(percent)) if percent.amount() <= 100.0 => Ok(Self::Percent(percent)),
            _ => Err(PrizeError::BadShare(text.into())),
        }
    }
}
