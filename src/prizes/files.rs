//! An evening's summary as a table and as JSON, and its games as CSV. `docs/prizes.md` has them.

use std::io::{self, Write};

use serde::Serialize;

use super::{Evening, PrizeFigures, PrizeSummary, money::UNITS, settle::Settlement};
use crate::{
    csv_file::{Csv, inert},
    summary::{
        Figure, JSON_FORMAT,
        table::{GameColumns, Row, write_rows},
    },
};

pub(super) const GAME_COLUMNS: &str = "trial,prize,turn,card,paid";

impl PrizeSummary {
    /// Writes a row for each figure, with the columns of every summary table.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let (trials, seed) = (Some(self.trials), Some(self.seed));
        let columns = |rules| GameColumns { trials, seed, ..GameColumns::of(rules) };
        let prizes = self.prizes.iter().map(|prize| (columns(&prize.rules), prize.rows()));
        let whole_game = GameColumns { pattern: None, need: None, ..columns(&self.rules) };
        write_rows(&mut prizes.chain([(whole_game, self.rows())]), &mut out)
    }

    /// Writes an object with every field of the summary.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct File<'s> {
            format: &'static str,
            version: &'static str,
            evening: &'s PrizeSummary,
        }
        let version = env!("CARGO_PKG_VERSION");
        let file = File { format: JSON_FORMAT, version, evening: self };
        serde_json::to_writer_pretty(&mut out as &mut dyn Write, &file)?;
        writeln!(out)
    }

    fn rows(&self) -> Vec<Row> {
        let (payout, players) = (self.payout.as_ref(), self.players);
        let figures = [
            ("payout_mean", payout.map(|payout| payout.mean)),
            ("payout_sd", payout.map(|payout| payout.deviation)),
            ("payout_p95", payout.map(|payout| payout.p95)),
            ("return_to_player", payout.and_then(|payout| payout.return_to_player)),
            ("house_loses", payout.and_then(|payout| payout.house_loses)),
            ("player_wins", Some(players.wins)),
            ("player_profits", players.profits),
            ("repeat_winner", Some(players.repeat_winner)),
        ];
        known_rows("", &figures)
    }
}

impl PrizeFigures {
    fn rows(&self) -> Vec<Row> {
        let figures = [
            ("prize_won", Some(self.won)),
            ("prize_cost", Some(self.cost)),
            ("prize_mean_turn", self.mean_turn),
            ("prize_mean_winners", self.mean_winners),
            ("prize_shared", self.shared),
        ];
        let name = inert(&self.name);
        let mut rows = known_rows(&name, &figures);
        // This row says where the chance and the cost above came from.
        let rare = ("rare_chance_by", name.into(), Some(self.by), self.won);
        rows.extend(self.has_rare_chance.then_some(rare));
        rows
    }
}

fn known_rows(of: &str, figures: &[(&'static str, Option<Figure>)]) -> Vec<Row> {
    let row = |&(statistic, figure): &(_, Option<_>)| Some((statistic, of.into(), None, figure?));
    figures.iter().filter_map(row).collect()
}

/// Rows for some games, in memory.
pub(super) struct GameRows<'b> {
    names: Vec<String>,
    csv: Csv<&'b mut Vec<u8>>,
}

impl<'b> GameRows<'b> {
    pub fn new(evening: &Evening, bytes: &'b mut Vec<u8>) -> Self {
        let names = evening.offers.iter().map(|offer| inert(&offer.name).into()).collect();
        Self { names, csv: Csv::headless(bytes) }
    }

    pub fn add(&mut self, trial: u64, game: &Settlement) {
        for (prize, (name, winners)) in self.names.iter().zip(&game.winners).enumerate() {
            let paid = game.paid_to_each(prize) / UNITS;
            for winner in winners {
                let row = self.csv.row((trial, name, winner.turn, winner.card + 1, paid));
                row.expect("a write to memory cannot fail");
            }
        }
    }
}
