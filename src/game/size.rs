//! The shape of a card, and where its cells lie in a mask.

use std::{fmt, str::FromStr};

use super::GameError;

/// The rows and columns of a card of at most 64 cells.
///
/// Cells are numbered from 0 in reading order. In a mask, cell 0 is the highest bit in use, as on
/// a [`Board`](crate::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl Size {
    /// A size of 1 to 64 cells.
    pub fn new(rows: usize, cols: usize) -> Result<Self, GameError> {
        match rows.checked_mul(cols) {
            Some(1..=64) => Ok(Self { rows, cols }),
            _ => Err(GameError::BadSize),
        }
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// The mask of one cell.
    pub const fn bit(self, cell: usize) -> u64 {
        1 << (self.cells() - 1 - cell)
    }

    /// The middle cell, if both sides are odd.
    pub(crate) fn centre(self) -> Option<usize> {
        (self.cells() % 2 == 1).then_some(self.cells() / 2)
    }

    /// The mask of the cells whose row and column pass `test`.
    pub(crate) fn mask(self, test: impl Fn(usize, usize) -> bool) -> u64 {
        (0..self.cells())
            .filter(|cell| test(cell / self.cols, cell % self.cols))
            .fold(0, |mask, cell| mask | self.bit(cell))
    }

    /// The mask of one row, counted from 0.
    pub(crate) fn row(self, row: usize) -> u64 {
        self.mask(|r, _| r == row)
    }

    /// The mask of one column, counted from 0.
    pub(crate) fn column(self, col: usize) -> u64 {
        self.mask(|_, c| c == col)
    }

    /// Whether there is such a cell, and `mask` has it.
    pub(crate) fn holds(self, mask: u64, row: usize, col: usize) -> bool {
        row < self.rows && col < self.cols && mask & self.bit(row * self.cols + col) != 0
    }

    /// The cells of a mask, in reading order.
    pub(crate) fn cells_in(self, mask: u64) -> impl Iterator<Item = usize> {
        (0..self.cells()).filter(move |&cell| mask & self.bit(cell) != 0)
    }
}

/// Reads `5` or `3x4`.
impl FromStr for Size {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let (rows, cols) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| GameError::BadSize);
        Self::new(side(rows)?, side(cols)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
