//! The CSV files of an exact solution.

use std::io::{self, Write};

use super::Solution;
use crate::csv_file::{Csv, Float, places};

impl Solution {
    /// Writes a row for every turn and location.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let game = self.game();
        let ties = self.ties();
        let name = game.name();
        let fractions = self.fractions().map(|fractions| fractions.probabilities(ties));
        let mut csv = Csv::new("turn,location,kind,probability,fraction,cards,ties,game", out)?;
        for (cell, place) in places(game) {
            let fraction = fractions.as_ref().map(|fractions| fractions[cell].to_string());
            csv.row((
                place,
                Float::new(self.probabilities()[cell]),
                fraction,
                game.cards(),
                ties,
                &name,
            ))?;
        }
        csv.flush()
    }

    /// Writes a row for each number of cards that may win on the same ball.
    pub fn write_winners_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = Csv::new("winners,exact", out)?;
        for (&chance, winners) in self.winners().iter().zip(1_usize..) {
            csv.row((winners, Float::new(chance)))?;
        }
        csv.flush()
    }
}
