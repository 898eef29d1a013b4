//! The CSV files of a run.

use std::io::{self, Write};

use foldhash::HashMap;

use super::Record;
use crate::{
    csv_file::{Csv, Float, inert, places},
    exact::Solution,
    stats::Estimate,
};

impl Record {
    /// Writes a row for every turn and location. The `exact` column is filled from `exact`, if
    /// that solves this game under this tie rule.
    pub fn write_csv(&self, exact: Option<&Solution>, mut out: impl Write) -> io::Result<()> {
        self.write_turns(exact, &mut out)
    }

    fn write_turns(&self, exact: Option<&Solution>, out: &mut dyn Write) -> io::Result<()> {
        let (game, ties, trials) = (self.game(), self.ties(), self.trials());
        let exact = exact.filter(|exact| exact.game() == game && exact.ties() == ties);
        let header =
            "turn,location,kind,count,probability,ci_low,ci_high,exact,trials,cards,ties,game";
        let (mut csv, name) = (Csv::new(header, out)?, game.name());
        for (cell, place) in places(game) {
            let count = self.counts().table(ties)[cell];
            let exact = exact.map(|exact| Float::new(exact.probabilities()[cell]));
            csv.row((
                place,
                count,
                share(count, trials),
                exact,
                trials,
                game.cards(),
                ties,
                &name,
            ))?;
        }
        csv.flush()
    }

    /// Writes a row for each number of cards that won on the same ball.
    pub fn write_winners_csv(&self, exact: Option<&Solution>, out: impl Write) -> io::Result<()> {
        let exact = exact.filter(|exact| exact.game() == self.game());
        let (counts, trials) = (self.counts().winners(), self.trials());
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
    pub fn write_cards_csv(&self, mut out: impl Write) -> io::Result<()> {
        self.write_cards(&mut out)
    }

    fn write_cards(&self, out: &mut dyn Write) -> io::Result<()> {
        let (ids, trials) = (self.game().deck().map_or(&[][..], |deck| deck.ids()), self.trials());
        let mut csv = Csv::new("card,id,count,sole,shared,probability,ci_low,ci_high", out)?;
        // Rounding is slow, and a large deck has few different counts.
        let mut shares = HashMap::default();
        for ((id, wins), place) in ids.iter().zip(self.counts().cards()).zip(1_usize..) {
            let share =
                *shares.entry(wins.credited).or_insert_with(|| share(wins.credited, trials));
            csv.row((place, inert(id), wins.credited, wins.sole, wins.shared, share))?;
        }
        csv.flush()
    }
}

/// `probability,ci_low,ci_high`, which are unknown without trials.
fn share(count: u64, trials: u64) -> [Option<Float>; 3] {
    let Estimate { value, low, high } = Estimate::share(count, trials);
    [value, low, high].map(|value| (trials > 0).then(|| Float::new(value)))
}
