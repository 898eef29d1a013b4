//! A small table of text.

use std::fmt;

use itertools::Itertools;

use super::WIDTH;
use crate::cli::console::BOLD;

/// A header and rows. The first columns are names, and the others are numbers.
pub struct TextTable {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    names: usize,
}

impl TextTable {
    /// Drops the columns in which no row has a value.
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let rows = rows.into_iter().collect_vec();
        let used = (0..header.len())
            .filter(|&col| rows.iter().any(|row| !row[col].is_empty()))
            .collect_vec();
        Self {
            header: used.iter().map(|&col| header[col].into()).collect(),
            rows: rows
                .iter()
                .map(|row| used.iter().map(|&col| row[col].clone()).collect())
                .collect(),
            names: 1,
        }
    }

    pub fn named_by(self, names: usize) -> Self {
        Self { names, ..self }
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        [&self.header].into_iter().chain(&self.rows)
    }
}

/// A table that is too wide for a terminal goes on below, with its names repeated.
impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            |col: usize| self.lines().map(|line| line[col].chars().count()).max().unwrap_or(0);
        let widths = (0..self.header.len()).map(width).collect_vec();
        let mut pieces: Vec<Vec<usize>> = Vec::new();
        for col in self.names..widths.len() {
            let fits = |piece: &&mut Vec<usize>| {
                piece.iter().map(|&col| widths[col] + 2).sum::<usize>() + widths[col] <= WIDTH
            };
            match pieces.last_mut().filter(fits) {
                Some(piece) => piece.push(col),
                None => pieces.push((0..self.names).chain([col]).collect()),
            }
        }
        for (index, piece) in pieces.iter().enumerate() {
            f.write_str(if index > 0 { "\n" } else { "" })?;
            for (index, line) in self.lines().enumerate() {
                let cell = |&col: &usize| match col < self.names {
                    true => format!("{:1$}", line[col], widths[col]),
                    false => format!("{:>1$}", line[col], widths[col]),
                };
                let style = if index == 0 { BOLD } else { anstyle::Style::new() };
                writeln!(f, "{style}{}{style:#}", piece.iter().map(cell).join("  ").trim_end())?;
            }
        }
        Ok(())
    }
}
