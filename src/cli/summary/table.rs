//! A small table of text.

use std::fmt;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::cli::console::BOLD;

/// The columns of a terminal.
pub const WIDTH: usize = 80;

/// A header and rows. The first columns are names, and the others are numbers.
pub struct TextTable {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    names: usize,
}

impl TextTable {
    /// Drops the columns in which no row has a value.
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|&title| title.into()).collect();
        let all = Self { header, rows: rows.into_iter().collect(), names: 1 };
        let is_used = |&col: &usize| all.rows.iter().any(|row| !row[col].is_empty());
        all.columns(&(0..all.header.len()).filter(is_used).collect_vec())
    }

    pub fn named_by(self, names: usize) -> Self {
        Self { names, ..self }
    }

    /// Tables that together have every column, each with the names and at most `width` wide.
    pub fn pieces(&self, width: usize) -> Vec<Self> {
        let widths = self.widths();
        let mut pieces: Vec<Vec<usize>> = Vec::new();
        for col in self.names..widths.len() {
            let fits = |piece: &&mut Vec<usize>| {
                piece.iter().map(|&col| widths[col] + 2).sum::<usize>() + widths[col] <= width
            };
            match pieces.last_mut().filter(fits) {
                Some(piece) => piece.push(col),
                None => pieces.push((0..self.names).chain([col]).collect()),
            }
        }
        pieces.iter().map(|piece| self.columns(piece)).collect()
    }

    fn columns(&self, kept: &[usize]) -> Self {
        let keep = |line: &Vec<String>| kept.iter().map(|&col| line[col].clone()).collect();
        Self { header: keep(&self.header), rows: self.rows.iter().map(keep).collect(), ..*self }
    }

    /// In the cells of a terminal, of which a Chinese letter takes two.
    fn widths(&self) -> Vec<usize> {
        let widest = |col: usize| self.lines().map(|line| line[col].width()).max().unwrap_or(0);
        (0..self.header.len()).map(widest).collect()
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        [&self.header].into_iter().chain(&self.rows)
    }
}

/// A table that is too wide for a terminal goes on below, with its names repeated.
impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, piece) in self.pieces(WIDTH).iter().enumerate() {
            f.write_str(if index > 0 { "\n" } else { "" })?;
            let widths = piece.widths();
            for (row, line) in piece.lines().enumerate() {
                let padded = |(col, cell): (usize, &String)| {
                    let gap = " ".repeat(widths[col] - cell.width());
                    if col < self.names { format!("{cell}{gap}") } else { gap + cell }
                };
                let style = if row == 0 { BOLD } else { anstyle::Style::new() };
                let text = line.iter().enumerate().map(padded).join("  ");
                writeln!(f, "{style}{}{style:#}", text.trim_end())?;
            }
        }
        Ok(())
    }
}
