//! A small table of text.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// The blanks between two columns.
pub const GAP: usize = 2;

/// A header and rows. The first columns are names, and the others are numbers.
pub struct Table {
    /// The header, and then the rows.
    pub(super) lines: Vec<Vec<String>>,
    pub(super) names: usize,
}

impl Table {
    /// Drops the columns in which no row has a value.
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let mut lines = vec![header.iter().map(|&title| title.into()).collect()];
        lines.extend(rows);
        let all = Self { lines, names: 1 };
        let used =
            (0..header.len()).filter(|&col| all.lines[1..].iter().any(|row| !row[col].is_empty()));
        all.columns(&used.collect_vec())
    }

    /// Says how many columns are names.
    pub fn named_by(self, names: usize) -> Self {
        Self { names, ..self }
    }

    /// Tables that together have every column, each with the names and at most `width` wide.
    pub(super) fn pieces(&self, width: usize) -> Vec<Self> {
        let widths = self.widths();
        let mut pieces: Vec<Vec<usize>> = Vec::new();
        for col in self.names..widths.len() {
            let taken: usize =
                pieces.last().into_iter().flatten().map(|&it| widths[it] + GAP).sum();
            match pieces.last_mut() {
                Some(piece) if taken + widths[col] <= width => piece.push(col),
                _ => pieces.push((0..self.names).chain([col]).collect()),
            }
        }
        pieces.iter().map(|piece| self.columns(piece)).collect()
    }

    fn columns(&self, kept: &[usize]) -> Self {
        let lines =
            self.lines.iter().map(|line| kept.iter().map(|&col| line[col].clone()).collect());
        Self { lines: lines.collect(), ..*self }
    }

    /// In the cells of a terminal, of which a Chinese letter takes two.
    pub(super) fn widths(&self) -> Vec<usize> {
        (0..self.lines[0].len())
            .map(|col| self.lines.iter().map(|line| line[col].width()).max().unwrap_or(0))
            .collect()
    }
}
