//! Single trials as CSV.

use std::io::{self, Write};

use super::Trial;
use crate::{
    Game,
    csv_file::{Csv, spaced},
};

/// Writes a row for each trial that it is given.
#[derive(Debug)]
pub struct TraceWriter<W: Write> {
    game: Game,
    csv: Csv<W>,
}

impl<W: Write> TraceWriter<W> {
    /// Starts a trace of this game.
    pub fn new(game: &Game, out: W) -> io::Result<Self> {
        Ok(Self {
            game: game.clone(),
            csv: Csv::new("trial,turn,locations,board,card,draws", out)?,
        })
    }

    /// Adds a trial of the game.
    pub fn write(&mut self, trial: &Trial) -> io::Result<()> {
        let Trial { index, draws, card, board, ways, .. } = trial;
        let ways = ways.iter().filter_map(|&way| self.game.ways().get(way));
        let (locations, board) = (spaced(ways.map(|way| way.location())), format!("{board:#x}"));
        self.csv.row((index, draws.len(), locations, board, spaced(card), spaced(draws)))
    }

    /// Writes out what is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }
}
