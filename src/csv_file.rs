//! What all the CSV files have in common. `docs/files.md` describes their columns.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, Write},
};

use itertools::Itertools;
use serde::Serialize;

use crate::{Game, Way};

#[derive(Debug)]
pub struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    pub fn new(header: &str, out: W) -> io::Result<Self> {
        let mut csv = Self::headless(out);
        csv.words(header.split(','))?;
        Ok(csv)
    }

    pub fn headless(out: W) -> Self {
        Self(csv::WriterBuilder::new().has_headers(false).from_writer(out))
    }

    pub fn row(&mut self, row: impl Serialize) -> io::Result<()> {
        self.0.serialize(row).map_err(io_error)
    }

    pub fn words<'w>(&mut self, row: impl Iterator<Item = &'w str>) -> io::Result<()> {
        self.0.write_record(row).map_err(io_error)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Keeps the kind of an I/O error, so that callers can tell a closed pipe from a full disk.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Every turn with every way and its index, in the order of a file's rows.
pub fn turns_and_ways(game: &Game) -> impl Iterator<Item = (usize, (usize, &Way))> {
    (1..=game.balls()).cartesian_product(game.ways().iter().enumerate())
}

/// A list for one field, with spaces between its items.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().join(" ")
}

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    let looks_like_a_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if looks_like_a_formula { format!("'{text}").into() } else { text.into() }
}

/// A float with 12 significant digits. It always has a point or an exponent, so that readers
/// which guess types from the first rows never take a column of zeros for integers.
#[derive(Clone, Copy, Serialize)]
pub struct Float(f64);

impl Float {
    /// Rounds by way of text. A float is written in its shortest spelling, so no more digits show.
    pub fn new(value: f64) -> Self {
        Self(format!("{value:.11e}").parse().unwrap_or(value))
    }
}
