//! One way to win, its kind, and the rules for a ball that finishes several.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Pattern;

/// A set of cells that wins, such as one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub(super) location: String,
    pub(super) kind: Kind,
    pub(super) quotas: Vec<Quota>,
}

/// Some cells, of which all but a few must be marked.
///
/// A whole row has no cell to spare. `2-of:rows` on a row of five numbers has three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quota {
    /// The cells, laid out as in [`Way::mask`].
    pub mask: u64,
    /// How many of them may stay unmarked.
    pub spare: usize,
}

impl Quota {
    /// Whether these marks are enough. A free cell and a ticket's blanks must be among them.
    pub fn is_met(self, marked: u64) -> bool {
        self.lacking(marked) == 0
    }

    /// How many more of its cells must be marked.
    pub(crate) fn lacking(self, marked: u64) -> usize {
        ((self.mask & !marked).count_ones() as usize).saturating_sub(self.spare)
    }
}

impl Way {
    /// A way that needs every one of its cells.
    pub(super) fn whole(location: String, kind: Kind, mask: u64) -> Self {
        Self { location, kind, quotas: vec![Quota { mask, spare: 0 }] }
    }

    /// A way that needs all of these quotas. Those with nothing to spare become one.
    pub(super) fn joining(location: String, kind: Kind, quotas: &[Quota]) -> Self {
        let whole = quotas.iter().filter(|quota| quota.spare == 0).copied();
        let whole = whole.reduce(|a, b| Quota { mask: a.mask | b.mask, spare: 0 });
        let partial = quotas.iter().filter(|quota| quota.spare > 0).copied().sorted_unstable();
        Self { location, kind, quotas: whole.into_iter().chain(partial).collect() }
    }

    /// The way's name, such as `Row1` or `Corners`.
    pub fn location(&self) -> &str {
        &self.location
    }

    /// What sort of way this is.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// The way's cells, laid out as [`Size::bit`](super::Size::bit) says.
    /// On a 90-ball ticket they are cells of the [packed](super::Game::packed) ticket.
    pub fn mask(&self) -> u64 {
        self.quotas.iter().fold(0, |mask, quota| mask | quota.mask)
    }

    /// What must be marked. There are several quotas only in a join such as `ambo+corners`.
    pub fn quotas(&self) -> &[Quota] {
        &self.quotas
    }

    /// Whether every cell of the way must be marked.
    pub fn is_whole(&self) -> bool {
        matches!(self.quotas[..], [Quota { spare: 0, .. }])
    }

    /// It takes at least this many more marks to finish it.
    pub(crate) fn lacking(&self, marked: u64) -> usize {
        self.quotas.iter().map(|quota| quota.lacking(marked)).max().unwrap_or(0)
    }

    /// Whether these marks finish it. A free cell and a ticket's blanks must be among them.
    pub fn is_finished(&self, marked: u64) -> bool {
        self.quotas.iter().all(|quota| quota.is_met(marked))
    }
}

/// A sort of way to win. It displays, and serialises, as the `kind` column of a CSV has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A row.
    Row,
    /// A column.
    Col,
    /// A diagonal.
    Diagonal,
    /// A way of a pattern that is not made of single lines.
    Pattern(Pattern),
    /// A way of `NAME=P`, or of a pattern such as `crazy:t`, whose spelling is its name.
    Named(String),
}

impl Kind {
    /// Whether this is a row, a column or a diagonal.
    pub fn is_line(&self) -> bool {
        matches!(self, Self::Row | Self::Col | Self::Diagonal)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Row => "row",
            Self::Col => "col",
            Self::Diagonal => "diagonal",
            Self::Pattern(pattern) => pattern.name(),
            Self::Named(name) => name,
        })
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A drawing's cells are not in its kind's name, so `custom` comes back as a name.
impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let patterns = Pattern::words().map(|(_, pattern)| Self::Pattern(pattern));
        let mut known = [Self::Row, Self::Col, Self::Diagonal].into_iter().chain(patterns);
        Ok(known.find(|kind| kind.to_string() == name).unwrap_or(Self::Named(name)))
    }
}

/// How the ways that the last ball finished on the winning card are credited.
///
/// The rule matters: 6.29% of 6x6 games end with several lines, and [`Priority`](Self::Priority)
/// makes rows seem to beat columns by four points on a symmetric card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Ties {
    /// One of them, at random.
    #[default]
    Fair,
    /// The first in location order, as [`Board::has_bingo`](crate::Board::has_bingo) answers.
    Priority,
    /// Each of them, so that counts add up to more than the trials.
    All,
}

impl Ties {
    /// The rule to take shares of games from: this one, unless it counts a game several times.
    #[must_use]
    pub fn counting_once(self) -> Self {
        if self == Self::All { Self::Fair } else { self }
    }
}
