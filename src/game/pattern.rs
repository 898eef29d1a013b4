//! Winning patterns, by name or drawn.

use std::{fmt, str::FromStr};

use strum::VariantNames;

use super::{GameError, Size};

/// A family of ways to win.
///
/// ```
/// use bingosim::Pattern;
///
/// assert_eq!("Six-Pack".parse(), Ok(Pattern::SixPack));
/// assert_eq!("x.x/.x./x.x".parse::<Pattern>()?.to_string(), "X.X/.X./X.X");
/// # Ok::<(), bingosim::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Pattern {
    /// Either diagonal of a square card.
    Diagonals,
    /// Any row.
    Rows,
    /// Any column.
    Cols,
    /// Any row, column or diagonal that the card has.
    Lines,
    /// Any line that misses the free cell.
    Hardway,
    /// The four corners.
    Corners,
    /// The outer edge.
    Frame,
    /// Every cell.
    Blackout,
    /// Both diagonals.
    X,
    /// The middle row and the middle column.
    Plus,
    /// A 2x2 block in any corner.
    PostageStamp,
    /// A 2x3 or 3x2 block anywhere.
    SixPack,
    /// A 3x3 block anywhere.
    NinePack,
    /// The cells marked `X` in a drawing such as `X.X/.X./X.X`.
    Custom(Drawing),
}

/// The cells of a drawn [`Pattern`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    pub(super) size: Size,
    pub(super) mask: u64,
}

impl Pattern {
    /// The patterns that have names, in the order in which their ways are listed.
    const NAMED: [Self; 13] = [
        Self::Diagonals,
        Self::Rows,
        Self::Cols,
        Self::Lines,
        Self::Hardway,
        Self::Corners,
        Self::Frame,
        Self::Blackout,
        Self::X,
        Self::Plus,
        Self::PostageStamp,
        Self::SixPack,
        Self::NinePack,
    ];

    /// The place of this pattern in listings. Drawings come last.
    pub(super) fn rank(&self) -> usize {
        Self::NAMED.iter().position(|named| named == self).unwrap_or(Self::NAMED.len())
    }

    /// The pattern's name, or `custom` for a drawing.
    pub(super) fn name(&self) -> &'static str {
        Self::VARIANTS[self.rank()]
    }

    pub(super) fn names() -> String {
        Self::NAMED.map(|pattern| pattern.name()).join(", ")
    }
}

impl FromStr for Pattern {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let text = text.trim();
        if let Some(named) = Self::NAMED.iter().find(|p| p.name().eq_ignore_ascii_case(text)) {
            return Ok(*named);
        }
        let rows: Vec<&str> = text.split('/').collect();
        let drawn = !text.is_empty() && text.chars().all(|c| matches!(c, 'X' | 'x' | '.' | '/'));
        if !drawn && rows.len() == 1 {
            return Err(GameError::UnknownPattern);
        }
        if !drawn || rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(GameError::BadDrawing);
        }
        let size = Size::new(rows.len(), rows[0].len())?;
        match size.mask(|row, col| rows[row].as_bytes()[col] != b'.') {
            0 => Err(GameError::BadDrawing),
            mask => Ok(Self::Custom(Drawing { size, mask })),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Custom(Drawing { size, mask }) = *self else {
            return f.write_str(self.name());
        };
        for cell in 0..size.cells() {
            if cell > 0 && cell % size.cols == 0 {
                f.write_str("/")?;
            }
            f.write_str(if mask & size.bit(cell) == 0 { "." } else { "X" })?;
        }
        Ok(())
    }
}
