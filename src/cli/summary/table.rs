//! A small table of text.

use std::fmt;

use crate::cli::console::BOLD;

/// A header and rows. The first column is names, and the others are numbers.
pub struct TextTable(pub Vec<Vec<String>>);

impl TextTable {
    /// Drops the columns in which no row has a value.
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let mut rows: Vec<Vec<String>> = rows.into_iter().collect();
        let used: Vec<bool> =
            (0..header.len()).map(|col| rows.iter().any(|row| !row[col].is_empty())).collect();
        rows.insert(0, header.iter().map(ToString::to_string).collect());
        for row in &mut rows {
            let mut used = used.iter();
            row.retain(|_| used.next() == Some(&true));
        }
        Self(rows)
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            |col: usize| self.0.iter().map(|row| row[col].chars().count()).max().unwrap_or(0);
        for (index, row) in self.0.iter().enumerate() {
            let cells = row.iter().enumerate().map(|(col, cell)| match col {
                0 => format!("{cell:0$}", width(col)),
                _ => format!("  {cell:>0$}", width(col)),
            });
            let style = if index == 0 { BOLD } else { anstyle::Style::new() };
            writeln!(f, "{style}{}{style:#}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
