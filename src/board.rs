//! The 6x6 bit board.

use std::fmt;

/// The marks on a 6x6 card, one bit a cell.
///
/// The low 36 bits count, row by row. The top row is in the highest six, and the left column in a
/// row's highest bit. Equality and hashing ignore the other bits.
///
/// ```
/// use bingosim::Board;
///
/// let board = Board::new(0x1_2345_6789);
/// assert_eq!(board.to_string(), "\
/// 000100
/// 100011
/// 010001
/// 010110
/// 011110
/// 001001");
/// assert_eq!(format!("{board:#x}"), "0x123456789");
/// assert_eq!(format!("{:b}", Board::new(5)), "101");
/// assert_eq!(Board::new(1 << 36), Board::EMPTY);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board(u64);

impl Board {
    /// No cell is marked.
    pub const EMPTY: Self = Self(0);
    /// Every cell is marked.
    pub const FULL: Self = Self((1 << 36) - 1);

    /// The diagonal from top left to bottom right.
    pub const DIA1: Self = Self(0x8_1020_4081);
    /// The diagonal from top right to bottom left.
    pub const DIA2: Self = Self(0x0_4210_8420);
    /// The top row.
    pub const ROW1: Self = Self(Self::ROW6.0 << 30);
    /// The second row.
    pub const ROW2: Self = Self(Self::ROW6.0 << 24);
    /// The third row.
    pub const ROW3: Self = Self(Self::ROW6.0 << 18);
    /// The fourth row.
    pub const ROW4: Self = Self(Self::ROW6.0 << 12);
    /// The fifth row.
    pub const ROW5: Self = Self(Self::ROW6.0 << 6);
    /// The bottom row.
    pub const ROW6: Self = Self(0b11_1111);
    /// The left column.
    pub const COL1: Self = Self(Self::COL6.0 << 5);
    /// The second column.
    pub const COL2: Self = Self(Self::COL6.0 << 4);
    /// The third column.
    pub const COL3: Self = Self(Self::COL6.0 << 3);
    /// The fourth column.
    pub const COL4: Self = Self(Self::COL6.0 << 2);
    /// The fifth column.
    pub const COL5: Self = Self(Self::COL6.0 << 1);
    /// The right column.
    pub const COL6: Self = Self(0x0_4104_1041);

    /// The board whose marks are the low 36 of `bits`.
    pub const fn new(bits: u64) -> Self {
        Self(bits & Self::FULL.0)
    }

    /// The marks, in the low 36 bits.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// This board with one more cell marked. Rows and columns count from 0.
    ///
    /// ```
    /// use bingosim::Board;
    ///
    /// let diagonal = (0..6).fold(Board::EMPTY, |board, i| board.mark(i, i));
    /// assert_eq!(diagonal, Board::DIA1);
    /// ```
    ///
    /// # Panics
    ///
    /// If the cell is off the board.
    #[must_use]
    pub const fn mark(self, row: usize, col: usize) -> Self {
        assert!(row < 6 && col < 6, "rows and columns run from 0 to 5");
        Self(self.0 | 1 << (35 - 6 * row - col))
    }

    /// Whether every mark of `other` is on this board.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The first finished line, in the order of [`BingoLocation::ALL`].
    ///
    /// The order favours diagonals and rows, so do not count this answer to compare lines. See
    /// [`Ties`](crate::Ties).
    ///
    /// ```
    /// use bingosim::{BingoLocation, Board};
    ///
    /// assert_eq!(Board::new(0x1_2345_6789).has_bingo(), None);
    /// assert_eq!(Board::new(0x3f).has_bingo(), Some(BingoLocation::Row6));
    /// assert_eq!(Board::FULL.has_bingo(), Some(BingoLocation::Dia1));
    /// ```
    pub fn has_bingo(self) -> Option<BingoLocation> {
        self.bingos().next()
    }

    /// Every finished line, in the order of [`BingoLocation::ALL`].
    ///
    /// ```
    /// use bingosim::{BingoLocation, Board};
    ///
    /// let lines: Vec<_> = (Board::COL1 | Board::ROW2).bingos().collect();
    /// assert_eq!(lines, [BingoLocation::Row2, BingoLocation::Col1]);
    /// ```
    pub fn bingos(self) -> impl Iterator<Item = BingoLocation> {
        BingoLocation::ALL.into_iter().filter(move |line| self.contains(line.mask()))
    }
}

impl From<u64> for Board {
    fn from(bits: u64) -> Self {
        Self::new(bits)
    }
}

impl std::ops::BitOr for Board {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = [30, 24, 18, 12, 6, 0].map(|shift| format!("{:06b}", self.0 >> shift & 0x3f));
        f.write_str(&rows.join("\n"))
    }
}

impl fmt::Binary for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Binary::fmt(&self.0, f)
    }
}

impl fmt::LowerHex for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::LowerHex::fmt(&self.0, f)
    }
}

impl fmt::UpperHex for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::UpperHex::fmt(&self.0, f)
    }
}

/// One of the 14 lines of a [`Board`]: diagonals, rows from the top, columns from the left.
///
/// `location as usize` is the line's place among the [ways](crate::Game::ways) of the default game.
///
/// ```
/// use bingosim::{BingoLocation, Board};
///
/// assert_eq!(BingoLocation::Row6.mask(), Board::new(0x3f));
/// assert_eq!(BingoLocation::Dia2.to_string(), "Dia2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[expect(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum BingoLocation {
    /// Top left to bottom right.
    Dia1,
    /// Top right to bottom left.
    Dia2,
    Row1, Row2, Row3, Row4, Row5, Row6,
    Col1, Col2, Col3, Col4, Col5, Col6,
}

#[rustfmt::skip]
impl BingoLocation {
    /// Every line, in order.
    pub const ALL: [Self; 14] = [
        Self::Dia1, Self::Dia2,
        Self::Row1, Self::Row2, Self::Row3, Self::Row4, Self::Row5, Self::Row6,
        Self::Col1, Self::Col2, Self::Col3, Self::Col4, Self::Col5, Self::Col6,
    ];

    const MASKS: [Board; 14] = [
        Board::DIA1, Board::DIA2,
        Board::ROW1, Board::ROW2, Board::ROW3, Board::ROW4, Board::ROW5, Board::ROW6,
        Board::COL1, Board::COL2, Board::COL3, Board::COL4, Board::COL5, Board::COL6,
    ];

    /// The board with only this line marked.
    pub const fn mask(self) -> Board {
        Self::MASKS[self as usize]
    }
}
