//! How a ball that finishes several ways is credited.

/// How the ways that the last ball finished on the winning card are credited.
///
/// The rule matters: 6.29% of 6x6 games end with several lines, and [`Priority`](Self::Priority)
/// makes rows seem to beat columns by four points on a symmetric card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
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
