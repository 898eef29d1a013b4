//! A numbered card that is marked ball by ball.

use std::fmt;

/// A row, column or diagonal, counted from 1. It displays as its location, such as `Row1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    /// 1 runs from top left to bottom right, and 2 from top right to bottom left.
    Dia(usize),
    /// From the top.
    Row(usize),
    /// From the left.
    Col(usize),
}

impl Line {
    /// The lines of a card, in location order.
    pub(crate) fn all(rows: usize, cols: usize, diagonals: bool) -> impl Iterator<Item = Self> {
        let diagonals = if diagonals && rows == cols { 2 } else { 0 };
        (1..=diagonals)
            .map(Self::Dia)
            .chain((1..=rows).map(Self::Row))
            .chain((1..=cols).map(Self::Col))
    }

    /// The line's cells, in reading order.
    pub(crate) fn cells(self, rows: usize, cols: usize) -> impl Iterator<Item = usize> {
        let (first, step, count) = match self {
            Self::Dia(1) => (0, cols + 1, rows),
            Self::Dia(_) => (cols - 1, cols - 1, rows),
            Self::Row(row) => ((row - 1) * cols, 1, cols),
            Self::Col(col) => (col - 1, cols, rows),
        };
        (0..count).map(move |index| first + index * step)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dia(n) => write!(f, "Dia{n}"),
            Self::Row(n) => write!(f, "Row{n}"),
            Self::Col(n) => write!(f, "Col{n}"),
        }
    }
}

/// A grid of numbers of any size, and its marks. It displays with marked numbers in brackets.
///
/// ```
/// use bingosim::cards::Card;
///
/// let mut card = Card::new(2, vec![1, 2, 3, 4]).expect("2 rows of 2");
/// card.mark(1);
/// card.mark(3);
/// assert!(card.won() && card.marked(3));
/// assert_eq!(card.score(3), (2 + 4) * 3);
/// assert_eq!(card.to_string(), "[1] 2\n[3] 4");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    cols: usize,
    numbers: Vec<u32>,
    marks: Vec<bool>,
    diagonals: bool,
}

impl Card {
    /// An unmarked card with these numbers, row by row, if they fill whole rows of `cols`.
    pub fn new(cols: usize, numbers: Vec<u32>) -> Option<Self> {
        let marks = vec![false; numbers.len()];
        if numbers.is_empty() || !numbers.len().is_multiple_of(cols) {
            return None;
        }
        Some(Self { cols, numbers, marks, diagonals: false })
    }

    /// Sets whether the diagonals of a square card win, as rows and columns do.
    #[must_use]
    pub fn with_diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// Marks every cell that holds `number`.
    pub fn mark(&mut self, number: u32) {
        self.mark_if(|held| held == number);
    }

    pub(crate) fn mark_if(&mut self, drawn: impl Fn(u32) -> bool) {
        for (mark, &held) in self.marks.iter_mut().zip(&self.numbers) {
            *mark |= drawn(held);
        }
    }

    /// Whether `number` is on the card and has been marked.
    pub fn marked(&self, number: u32) -> bool {
        self.cells().any(|cell| cell == (number, true))
    }

    /// The lines that are wholly marked, in location order.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let rows = self.numbers.len() / self.cols;
        Line::all(rows, self.cols, self.diagonals)
            .filter(move |line| line.cells(rows, self.cols).all(|cell| self.marks[cell]))
    }

    /// Whether any line is wholly marked.
    pub fn won(&self) -> bool {
        self.lines().next().is_some()
    }

    /// The numbers that are not marked, row by row.
    pub fn unmarked(&self) -> impl Iterator<Item = u32> {
        self.cells().filter(|(_, marked)| !marked).map(|(number, _)| number)
    }

    /// The sum of the unmarked numbers, times the number just drawn.
    pub fn score(&self, drawn: u32) -> u128 {
        self.unmarked().map(u128::from).sum::<u128>() * u128::from(drawn)
    }

    fn cells(&self) -> impl Iterator<Item = (u32, bool)> {
        self.numbers.iter().copied().zip(self.marks.iter().copied())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.numbers.iter().max().map_or(1, |largest| largest.to_string().len());
        for (cell, (number, marked)) in self.cells().enumerate() {
            if cell > 0 && cell % self.cols == 0 {
                writeln!(f)?;
            }
            match marked {
                true => write!(f, "[{number:width$}]")?,
                false if (cell + 1) % self.cols == 0 => write!(f, " {number:width$}")?,
                false => write!(f, " {number:width$} ")?,
            }
        }
        Ok(())
    }
}
