//! One prize, and how people write it.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use serde::Serialize;

use super::{Money, PrizeError};
use crate::Goal;

/// Something to be won on a draw. It is read as in `full-house by=45 pays=1000 name=jackpot`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prize {
    /// What a card must finish.
    pub pattern: Goal,
    /// How many of the pattern's ways that takes, if the pattern does not say.
    pub need: Option<usize>,
    /// The money for it.
    pub pays: Money,
    /// It is won only within this many balls.
    pub by: Option<usize>,
    /// Which of the cards that finish get it.
    pub place: Place,
    /// What it is called. Without a name, it is called after its pattern and words.
    pub name: Option<String>,
    /// The pattern in its writer's words, which may be an alias.
    spelling: String,
}

/// Which of the cards that finish a pattern get its prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// Every card that finishes in time is paid in full.
    All,
    /// Count the balls that finish any card, from 1. The cards that this one finishes split it.
    #[serde(untagged)]
    Nth(usize),
}

impl Prize {
    /// The first place for a pattern, with no money and no limit on the balls.
    pub fn new(pattern: Goal) -> Self {
        let (spelling, pays, place) = (pattern.to_string(), Money::default(), Place::Nth(1));
        Self { pattern, need: None, pays, by: None, place, name: None, spelling }
    }

    /// A prize from its pattern, and from words such as `("pays", "50")`.
    pub(super) fn from_words(
        pattern: &str,
        words: &[(String, String)],
    ) -> Result<Self, PrizeError> {
        if let Some(word) = words.iter().map(|(word, _)| word).duplicates().next() {
            return Err(PrizeError::RepeatedWord(word.clone()));
        } else if pattern.is_empty() {
            return Err(PrizeError::NoPattern);
        }
        let mut prize = Self { spelling: pattern.into(), ..Self::new(pattern.parse()?) };
        for (word, value) in words {
            let bad_count = || PrizeError::BadCount { word: word.clone(), value: value.clone() };
            // A spreadsheet or pandas may have saved 45 as 45.0.
            let digits = value.strip_suffix(".0").unwrap_or(value);
            let count = || digits.parse().ok().filter(|&count| count > 0).ok_or_else(bad_count);
            match word.as_str() {
                "pays" => prize.pays = value.parse()?,
                "by" => prize.by = Some(count()?),
                "need" => prize.need = Some(count()?),
                "place" if value.eq_ignore_ascii_case("all") => prize.place = Place::All,
                "place" => prize.place = Place::Nth(count()?),
                "name" => prize.name = Some(value.clone()).filter(|name| !name.is_empty()),
                _ => return Err(PrizeError::UnknownWord(word.clone())),
            }
        }
        Ok(prize)
    }

    /// The pattern as it was written, with the words that say who wins.
    pub fn description(&self) -> String {
        let is_as_written = self.spelling.parse().as_ref() == Ok(&self.pattern);
        let pattern = if is_as_written { self.spelling.clone() } else { self.pattern.to_string() };
        let place = match self.place {
            Place::Nth(1) => None,
            Place::Nth(place) => Some(format!("place={place}")),
            Place::All => Some("place=all".into()),
        };
        let need = self.need.filter(|&need| need > 1).map(|need| format!("need={need}"));
        [Some(pattern), need, place, self.by.map(|by| format!("by={by}"))]
            .iter()
            .flatten()
            .join(" ")
    }
}

impl FromStr for Prize {
    type Err = PrizeError;

    fn from_str(text: &str) -> Result<Self, PrizeError> {
        let (mut pattern, mut words) = (String::new(), Vec::<(String, String)>::new());
        for token in text.split_whitespace() {
            // A pattern may have an `=` of its own, as in `Tee=t`, but only where a choice starts.
            let starts_a_choice = pattern.is_empty() || pattern.ends_with([',', '|']);
            match (token.split_once('='), words.last_mut()) {
                (Some((word, _)), None) if pattern.is_empty() && is_word(word) => {
                    return Err(PrizeError::NoPattern);
                }
                (Some((word, value)), _) if !starts_a_choice => {
                    words.push((word.to_lowercase(), value.into()));
                }
                (_, Some((_, value))) => *value = format!("{value} {token}").trim().into(),
                (_, None) if starts_a_choice || pattern.ends_with('+') => pattern += token,
                (_, None) if token.starts_with([',', '|', '+']) => pattern += token,
                (_, None) => return Err(PrizeError::UnknownWord(token.into())),
            }
        }
        Self::from_words(&pattern, &words)
    }
}

impl fmt::Display for Prize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description())?;
        if self.pays != Money::default() {
            write!(f, " pays={}", self.pays)?;
        }
        self.name.iter().try_for_each(|name| write!(f, " name={name}"))
    }
}

pub(super) fn is_word(word: &str) -> bool {
    ["pays", "by", "place", "need", "name"].contains(&word.to_lowercase().as_str())
}
