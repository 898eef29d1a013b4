//! One prize, and how people write it.

use std::str::FromStr;

use itertools::Itertools;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::{Money, Pays, PrizeError};
use crate::{Goal, encoding::whole_number};

/// The parts of a prize. On the command line, the pattern comes first and has no word.
pub(super) const HEADINGS: [&str; 11] =
    ["pattern", "pays", "by", "after", "place", "need", "name", "game", "stake", "grows", "eases"];

/// What joins the parts of a pattern.
const SIGNS: [char; 3] = [',', '|', '+'];

/// Something to be won in a game. It is read as in `full-house by=45 pays=1000 name=jackpot`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prize {
    /// What a card must finish.
    pub pattern: Goal,
    /// How many of the pattern's ways that takes, if the pattern does not say.
    pub need: Option<usize>,
    /// What it is worth tonight.
    pub pays: Pays,
    /// It is won only within this many balls.
    pub by: Option<usize>,
    /// A first place is paid only if it comes later than this turn.
    pub after: usize,
    /// Which of the cards that finish get it.
    pub place: Place,
    /// What it is called, or nothing. It is then called after its pattern and words.
    pub name: String,
    /// The name of its game, or nothing in a night of one game.
    pub game: String,
    /// The price of a card in its game, in place of the house's.
    pub stake: Option<Money>,
    /// What it gains after each night on which it is not won.
    pub grows: Money,
    /// How many more balls it then allows.
    pub eases: usize,
    /// The pattern in its writer's words, which may be an alias.
    spelling: String,
}

/// Which of the cards that finish a pattern get its prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// Every card that finishes in time is paid in full.
    All,
    /// Count the balls that finish any card, from 1. The cards that this one finishes split it.
    #[serde(untagged)]
    Nth(usize),
}

impl Place {
    /// The place of the cards that finish before all others.
    pub const FIRST: Self = Self::Nth(1);
}

impl Prize {
    /// A prize from words such as `("pattern", "line")` and `("pays", "50")`.
    pub(super) fn from_words(words: &[(String, String)]) -> Result<Self, PrizeError> {
        if let Some(word) = words.iter().map(|(word, _)| word).duplicates().next() {
            return Err(PrizeError::RepeatedWord(word.clone()));
        }
        let (_, pattern) =
            words.iter().find(|(word, _)| word == "pattern").ok_or(PrizeError::NoPattern)?;
        let mut prize = Self {
            pattern: pattern.parse()?,
            need: None,
            pays: Pays::Amount(Money(0)),
            by: None,
            after: 0,
            place: Place::FIRST,
            name: String::new(),
            game: String::new(),
            stake: None,
            grows: Money(0),
            eases: 0,
            spelling: pattern.into(),
        };
        for (word, value) in words {
            match word.as_str() {
                "pattern" => {}
                "pays" => prize.pays = value.parse()?,
                "by" => prize.by = Some(count(word, value, 1)?),
                "after" => prize.after = count(word, value, 0)?,
                "need" => prize.need = Some(count(word, value, 1)?),
                "place" if value.eq_ignore_ascii_case("all") => prize.place = Place::All,
                "place" => prize.place = Place::Nth(count(word, value, 1)?),
                "name" => prize.name = value.clone(),
                // An accent may be typed as part of its letter or after it.
                "game" => prize.game = value.nfc().collect(),
                "stake" => prize.stake = Some(value.parse()?),
                "grows" => prize.grows = value.parse()?,
                "eases" => prize.eases = count(word, value, 0)?,
                _ => return Err(PrizeError::UnknownWord(word.clone())),
            }
        }
        Ok(prize)
    }

    /// The pattern as it was written, with the words that say who wins.
    pub fn description(&self) -> String {
        let is_as_written = self.spelling.parse().as_ref() == Ok(&self.pattern);
        let mut text = if is_as_written { self.spelling.clone() } else { self.pattern.to_string() };
        if let Some(need @ 2..) = self.need {
            text += &format!(" need={need}");
        }
        match self.place {
            Place::FIRST => {}
            Place::Nth(place) => text += &format!(" place={place}"),
            Place::All => text += " place=all",
        }
        if self.after > 0 {
            text += &format!(" after={}", self.after);
        }
        if let Some(by) = self.by {
            text += &format!(" by={by}");
        }
        text
    }

    /// Whether it changes from night to night until it is won.
    pub(super) fn is_progressive(&self) -> bool {
        self.grows.0 > 0 || self.eases > 0
    }
}

fn count(word: &str, value: &str, least: usize) -> Result<usize, PrizeError> {
    match whole_number(value) {
        Some(count) if count as usize >= least => Ok(count as usize),
        _ => Err(PrizeError::BadCount { word: word.into(), least, value: value.into() }),
    }
}

impl FromStr for Prize {
    type Err = PrizeError;

    fn from_str(text: &str) -> Result<Self, PrizeError> {
        let mut words = Vec::<(String, String)>::new();
        for token in text.split_whitespace() {
            let word =
                token.split_once('=').map(|(word, value)| (word.to_lowercase(), value.into()));
            match (&mut words[..], word) {
                // A pattern may have spaces next to its signs, and an `=` of its own, as in `Tee=t`.
                ([(_, pattern)], _) if pattern.ends_with(SIGNS) || token.starts_with(SIGNS) => {
                    *pattern += token
                }
                ([], Some((word, _))) if HEADINGS[1..].contains(&&*word) => {
                    return Err(PrizeError::NoPattern);
                }
                ([], _) => words.push(("pattern".into(), token.into())),
                (_, Some(word)) => words.push(word),
                ([_], None) => return Err(PrizeError::UnknownWord(token.into())),
                ([.., (_, value)], None) => *value = format!("{value} {token}").trim().into(),
            }
        }
        Self::from_words(&words)
    }
}
