//! The named games.

use super::{Pattern, Size};

/// A named game, which other [`Rules`](super::Rules) may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Preset {
    /// One ball for each cell, no free cell, no column ranges; any line wins.
    #[default]
    #[strum(serialize = "6x6")]
    SixBySix,
    /// 5x5, columns of 15 numbers, a free centre; any line wins.
    #[strum(serialize = "75-ball")]
    Ball75,
    /// 4x4, columns of 20 numbers; any line wins.
    #[strum(serialize = "80-ball")]
    Ball80,
    /// 3x3, columns of 10 numbers; a full card wins.
    #[strum(serialize = "30-ball")]
    Ball30,
    /// Tickets of 3 rows by 9 columns with 5 numbers a row; any row wins.
    #[strum(serialize = "90-ball")]
    Ball90,
}

impl Preset {
    pub(crate) fn size(self) -> Size {
        let (rows, cols) = match self {
            Self::SixBySix => (6, 6),
            Self::Ball75 => (5, 5),
            Self::Ball80 => (4, 4),
            Self::Ball30 => (3, 3),
            Self::Ball90 => (3, 9),
        };
        Size { rows, cols }
    }

    pub(super) fn balls(self, size: Size, free: bool) -> usize {
        match self {
            Self::SixBySix => size.cells() - usize::from(free),
            Self::Ball75 => 75,
            Self::Ball80 => 80,
            Self::Ball30 => 30,
            Self::Ball90 => 90,
        }
    }

    pub(super) fn free(self) -> bool {
        self == Self::Ball75
    }

    pub(super) fn ranges(self) -> bool {
        self != Self::SixBySix
    }

    /// What its players call a full card.
    pub(crate) fn blackout_word(self) -> &'static str {
        if self == Self::Ball90 { "full house" } else { "blackout" }
    }

    pub(super) fn pattern(self) -> Pattern {
        match self {
            Self::Ball30 => Pattern::Blackout,
            Self::Ball90 => Pattern::Rows,
            _ => Pattern::Lines,
        }
    }
}
