//! The rules of a game as plain data.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Game, Goal, Preset, Size, deck::fingerprint};

/// The rules of a [`Game`] as plain data, without the cards of its deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The places of the cards in play, as ranges with both ends, if they are only some of a file's.
    #[serde(default)]
    pub deck_cards: Vec<[usize; 2]>,
    /// The balls that are out already, in order.
    #[serde(default)]
    pub called: Vec<u16>,
    /// How many whole 90-ball strips play: those of the deck, or else new random ones.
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
        self.pattern.blackout_word.unwrap_or(self.game.blackout_word())
    }

    /// What sets the cards apart from single random ones, such as ` --strips 20`, or nothing.
    pub(crate) fn cards_clause(&self) -> String {
        match (&self.deck, self.strips) {
            (Some(deck), _) if self.called.is_empty() => format!(" --deck {deck}"),
            (Some(deck), _) => format!(" --deck {deck} --called {}", fingerprint(&self.called)),
            (None, Some(strips)) => format!(" --strips {strips}"),
            (None, None) => String::new(),
        }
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
        let places = self.deck().and_then(|deck| deck.places.as_deref()).unwrap_or_default();
        let ranges = places.chunk_by(|place, next| place + 1 == *next);
        Spec {
            game: self.preset,
            size: self.size,
            balls: self.balls,
            free: self.free,
            ranges: self.ranges,
            pattern: self.goal.clone(),
            need: self.need,
            cards: self.cards,
            deck: self.deck().map(|deck| fingerprint(&deck.numbers)),
            deck_cards: ranges.map(|range| [range[0], range[range.len() - 1]]).collect(),
            called: self.called.clone(),
            strips: self.strips(),
            options: self.rules().options(),
            labelled: self.is_labelled(),
        }
    }
}
