//! The CSV files of a run.

use std::io::{self, Write};

use foldhash::HashMap;

use super::Record;
use crate::{
    csv_file::{Csv, Float, inert, turns_and_ways},
    exact::Solution,
    stats::Estimate,
};

impl Record {
    /// Writes a row for every turn and location. The `exact` column is filled from `exact`, if
    /// that solves this game under this tie rule.
    pub fn write_csv(&self, exact: Option<&Solution>, out: &mut dyn Write) -> io::Result<()> {
        let game = self.game();
        let name = game.name();
        let ties = self.ties();
        let trials = self.trials();
        let seed = self.seed();
        let exact = exact.filter(|exact| exact.game() == game && exact.ties() == ties);
        let header =
            "turn,location,kind,count,probability,ci_low,ci_high,exact,trials,cards,ties,game,seed";
        let mut csv = Csv::new(header, out)?;
        for (turn, (index, way)) in turns_and_ways(game) {
            let count = self.counts().table(ties)[(turn, index)];
            let exact = exact.map(|exact| Float::new(exact.probabilities()[(turn, index)]));
            csv.row((
                turn,
                way.location(),
                way.kind(),
                count,
                share(count, trials),
                exact,
                trials,
                game.cards(),
                ties,
                &name,
                seed,
            ))?;
        }
        csv.flush()
    }

    /// Writes a row for each number of cards that won on the same ball.
    pub fn write_winners_csv(
        &self,
        exact: Option<&Solution>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let exact = exact.filter(|exact| exact.game() == self.game());
        let counts = self.counts().winners();
        let trials = self.trials();
        let most_seen = counts.keys().copied().max().unwrap_or(1);
        let mut csv = Csv::new("winners,count,probability,ci_low,ci_high,exact", out)?;
        for winners in 1..=most_seen.max(exact.map_or(1, |exact| exact.winners().len())) {
            let count = counts.get(&winners).copied().unwrap_or(0);
            let exact = exact.map(|exact| Float::new(exact.chance_of_winners(winners)));
            csv.row((winners, count, share(count, trials), exact))?;
        }
        csv.flush()
    }

    /// Writes a row for each card of the deck.
    pub fn write_cards_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(deck) = self.game().deck() else { return Ok(()) };
        let trials = self.trials();
        let mut csv = Csv::new("card,id,count,sole,shared,probability,ci_low,ci_high", out)?;
        // Rounding is slow, and a large deck has few different counts.
        let mut shares = HashMap::default();
        for (card, wins) in self.counts().cards().iter().enumerate() {
            let share =
                *shares.entry(wins.credited).or_insert_with(|| share(wins.credited, trials));
            let id = inert(&deck.ids()[card]);
            csv.row((deck.place(card), id, wins.credited, wins.sole, wins.shared, share))?;
        }
        csv.flush()
    }
}

/// `probability,ci_low,ci_high`, which are unknown without trials.
fn share(count: u64, trials: u64) -> [Option<Float>; 3] {
    let Estimate { value, low, high } = Estimate::share(count, trials);
    if trials == 0 { [None; 3] } else { [value, low, high].map(Float::new).map(Some) }
}
