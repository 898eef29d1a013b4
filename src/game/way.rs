//! One way to win, and its kind.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Pattern;

/// A set of cells that wins, such as one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub(super) location: String,
    pub(super) kind: Kind,
    pub(super) mask: u64,
}

impl Way {
    /// The way's name, such as `Row1` or `Corners`.
    pub fn location(&self) -> &str {
        &self.location
    }

    /// `diagonal`, `row`, `col`, or the name of the way's [`Pattern`]. For anything drawn, joined
    /// or named it is `custom`, and [`typed_kind`](Self::typed_kind) tells more.
    pub fn kind(&self) -> &'static str {
        self.kind.word()
    }

    /// What sort of way this is.
    pub fn typed_kind(&self) -> &Kind {
        &self.kind
    }

    /// The way's cells, laid out as [`Size::bit`](super::Size::bit) says.
    pub fn mask(&self) -> u64 {
        self.mask
    }
}

/// A sort of way to win. It displays, and serialises, as the `kind` column of a CSV has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

    fn word(&self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Col => "col",
            Self::Diagonal => "diagonal",
            Self::Pattern(pattern) => pattern.name(),
            Self::Named(_) => "custom",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if let Self::Named(name) = self { name } else { self.word() })
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
