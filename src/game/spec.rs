//! The rules of a game as plain data.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Deck, Game, Goal, Preset, Size};

/// The rules of a [`Game`] as plain data, without the cards of its deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spec {
    /// The named game that the rules start from.
    #[serde(serialize_with = "as_text", deserialize_with = "from_text")]
    pub game: Preset,
    /// The size of a card.
    #[serde(serialize_with = "as_text", deserialize_with = "from_text")]
    pub size: Size,
    /// The number of balls.
    pub balls: usize,
    /// Whether the centre starts marked.
    pub free: bool,
    /// Whether each column has its own range of numbers.
    pub ranges: bool,
    /// What wins.
    #[serde(serialize_with = "as_text", deserialize_with = "from_text")]
    pub pattern: Goal,
    /// How many ways one card must finish.
    pub need: usize,
    /// How many cards play each draw.
    pub cards: usize,
    /// A short hash of the deck, if the cards are given.
    pub deck: Option<String>,
    /// How many whole 90-ball strips the deck is.
    pub strips: Option<usize>,
    /// The command-line words that turn the named game into these rules, the cards apart.
    pub options: Vec<String>,
    /// Whether words are called in place of numbers.
    #[serde(default)]
    pub labelled: bool,
}

impl Spec {
    /// As [`Game::blackout_word`].
    pub fn blackout_word(&self) -> &'static str {
        self.pattern.blackout_word.or_usual(self.game == Preset::Ball90)
    }
}

fn from_text<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(text: D) -> Result<T, D::Error> {
    String::deserialize(text)?.parse().map_err(D::Error::custom)
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl Game {
    /// These rules as plain data.
    pub fn spec(&self) -> Spec {
        Spec {
            game: self.preset,
            size: self.size,
            balls: self.balls,
            free: self.free,
            ranges: self.ranges,
            pattern: self.goal.clone(),
            need: self.need,
            cards: self.cards,
            deck: self.deck().map(Deck::fingerprint),
            strips: self.strips(),
            options: self.rules().options(),
            labelled: self.is_labelled(),
        }
    }
}
