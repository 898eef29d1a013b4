//! Winning patterns, by name or drawn.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use strum::{IntoEnumIterator, VariantNames};

use super::{GameError, Size, goal::unknown_name};

/// A family of ways to win. A game lists its ways in the order of these variants.
///
/// ```
/// use bingosim::Pattern;
///
/// assert_eq!("Six-Pack".parse(), Ok(Pattern::SixPack));
/// assert_eq!("x.x/.x./x.x".parse::<Pattern>()?.to_string(), "X.X/.X./X.X");
/// # Ok::<(), bingosim::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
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
    /// The four corners. On a ticket, the first and last numbers of the top and bottom rows.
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
    /// The top row and the middle column.
    T,
    /// The left column and the bottom row.
    L,
    /// The outer columns and the middle row.
    H,
    /// The outer columns and the bottom row.
    U,
    /// The left column and the outer rows.
    C,
    /// The left column, the outer rows and the middle row.
    E,
    /// The outer columns and the diagonal from the top left.
    N,
    /// The outer rows and the diagonal from the top right.
    Z,
    /// A 2x2 block in the top left corner, and the rest of that diagonal.
    Kite,
    /// The top row.
    TopLine,
    /// The middle row.
    MiddleLine,
    /// The bottom row.
    BottomLine,
    /// The cells marked `X` in a drawing such as `X.X/.X./X.X`.
    #[strum(disabled)]
    Custom(DrawnShape),
}

/// The cells of a drawn [`Pattern`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawnShape {
    pub(super) size: Size,
    pub(super) mask: u64,
    /// The cells of `mask` that were drawn as `*`, and so must be free.
    pub(super) stars: u64,
}

impl Pattern {
    const ALIASES: [(&str, Self); 5] = [
        ("line", Self::Lines),
        ("full-house", Self::Blackout),
        ("coverall", Self::Blackout),
        ("tombola", Self::Blackout),
        ("four-corners", Self::Corners),
    ];

    /// The place of this pattern in listings. Drawings come last.
    pub(super) fn rank(&self) -> usize {
        Self::iter().take_while(|named| named != self).count()
    }

    /// The pattern's name, or `custom` for a drawing.
    pub(super) fn name(&self) -> &'static str {
        Self::VARIANTS[self.rank()]
    }

    pub(super) fn names() -> String {
        Self::words().map(|(word, _)| word).join(", ")
    }

    /// Every word for a pattern, and the pattern that it means.
    pub(super) fn words() -> impl Iterator<Item = (&'static str, Self)> {
        Self::iter().map(|pattern| (pattern.name(), pattern)).chain(Self::ALIASES)
    }
}

impl FromStr for Pattern {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let text = text.trim();
        match Self::words().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            Some((_, named)) => Ok(named),
            None if text.contains('/') || is_drawn(text) => {
                DrawnShape::read(text).map(Self::Custom)
            }
            None => Err(unknown_name(text)),
        }
    }
}

fn is_drawn(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|symbol| "Xx.*/".contains(symbol))
}

impl DrawnShape {
    pub(super) fn read(text: &str) -> Result<Self, GameError> {
        let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
        if !is_drawn(text) || rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(GameError::BadDrawing);
        }
        let size = Size::new(rows.len(), rows[0].len())?;
        let stars = size.mask(|row, col| rows[row][col] == b'*');
        match size.mask(|row, col| rows[row][col] != b'.') {
            0 => Err(GameError::BadDrawing),
            mask => Ok(Self { size, mask, stars }),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Custom(DrawnShape { size, mask, stars }) = *self else {
            return f.write_str(self.name());
        };
        for cell in 0..size.cells() {
            if cell > 0 && cell % size.cols == 0 {
                f.write_str("/")?;
            }
            f.write_str(match size.bit(cell) {
                bit if stars & bit != 0 => "*",
                bit if mask & bit != 0 => "X",
                _ => ".",
            })?;
        }
        Ok(())
    }
}
