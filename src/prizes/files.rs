//! The summary as a table and as JSON, and the games as CSV. `docs/prizes.md` has them.

use std::{
    io::{self, Write},
    iter::once,
};

use itertools::Itertools;
use serde::Serialize;

use super::{Answer, Night, NightSummary, PrizeFigures, money::UNITS, night::Offer};
use crate::{
    Spec,
    csv_file::{Csv, inert},
    sim::Finish,
    summary::{
        Figure, JSON_FORMAT,
        table::{FigureRow, GameColumns, write_rows},
    },
};

pub(super) const GAME_COLUMNS: &str = "trial,prize,turn,card,paid,game";

/// The same prizes for one or more numbers of cards.
#[derive(Clone, Debug, PartialEq)]
pub struct Turnouts {
    /// A summary for each.
    pub nights: Vec<NightSummary>,
    /// Whether they are to be compared, even if there is only one.
    pub are_varied: bool,
}

impl Turnouts {
    /// The night with the fewest cards from which on the mean profit is not negative. A profit that
    /// has only bounds counts as the lower one.
    pub fn break_even(&self) -> Option<&NightSummary> {
        let most_cards_first = self.nights.iter().sorted_by_key(|night| night.rules.cards).rev();
        let pays_its_way = |night: &&NightSummary| {
            let profit = night.payout.as_ref().and_then(|payout| payout.profit);
            profit.is_some_and(|profit| profit.value.unwrap_or(profit.bounds()[0]) >= 0.0)
        };
        most_cards_first.take_while(pays_its_way).last()
    }

    /// Writes a row for each figure, with the columns of every summary table.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut groups = Vec::new();
        for night in &self.nights {
            for prize in &night.prizes {
                groups.push((night.columns_of(&prize.rules), prize.rows()));
            }
            groups.push((night.columns(), night.rows()));
        }
        if self.are_varied
            && let Some(night) = self.break_even()
        {
            let cards = Figure::alone(night.rules.cards as f64);
            groups.push((night.columns(), vec![("break_even", String::new(), None, cards)]));
        }
        write_rows(&mut groups.into_iter(), out)
    }

    /// Writes an object with every field of each summary.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct File<'s> {
            format: &'static str,
            version: &'static str,
            #[serde(flatten)]
            content: Content<'s>,
        }
        // Scripts know a lone night as `evening`, which is what release 0.3.0 called it.
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Content<'s> {
            One { evening: &'s NightSummary },
            Varied { turnouts: &'s [NightSummary], break_even: Option<usize> },
        }
        let break_even = self.break_even().map(|night| night.rules.cards);
        let content = match &self.nights[..] {
            [evening] if !self.are_varied => Content::One { evening },
            turnouts => Content::Varied { turnouts, break_even },
        };
        let file = File { format: JSON_FORMAT, version: env!("CARGO_PKG_VERSION"), content };
        serde_json::to_writer_pretty(&mut *out, &file)?;
        writeln!(out)
    }
}

impl NightSummary {
    fn columns_of(&self, rules: &Spec) -> GameColumns {
        GameColumns { trials: Some(self.trials), seed: Some(self.seed), ..GameColumns::of(rules) }
    }

    fn columns(&self) -> GameColumns {
        GameColumns { pattern: None, need: None, ..self.columns_of(&self.rules) }
    }

    fn rows(&self) -> Vec<FigureRow> {
        let mut rows = Vec::new();
        if let Some(payout) = &self.payout {
            let answers = [
                ("payout_mean", Some(payout.mean)),
                ("payout_sd", Some(payout.deviation)),
                ("payout_p95", Some(payout.p95)),
                ("payout_p99", Some(payout.p99)),
                ("takings", payout.takings.map(Answer::exact)),
                ("profit_mean", payout.profit),
                ("return_to_player", payout.return_to_player),
                ("house_loses", payout.house_loses),
            ];
            rows = known_rows("", &answers);
        }
        for (index, players) in once(&self.players).chain(&self.hands).enumerate() {
            let hand = players.hand.filter(|_| index > 0);
            let answers = [
                ("player_wins", Some(players.wins)),
                ("player_profits", players.profits),
                ("player_gain", players.gain),
            ];
            rows.extend(known_rows(&hand.iter().join(""), &answers));
        }
        let answers =
            [("repeat_winner", Some(self.repeat_winner)), ("calls_mean", Some(self.calls))];
        rows.extend(known_rows("", &answers));
        for game in &self.games {
            let answers = [
                ("game_takings", game.takings.map(Answer::exact)),
                ("game_cost", self.payout.as_ref().and(Some(game.cost))),
                ("game_calls", Some(game.calls)),
            ];
            rows.extend(known_rows(&game.name, &answers));
        }
        rows
    }
}

impl PrizeFigures {
    fn rows(&self) -> Vec<FigureRow> {
        let answers = [
            ("prize_won", Some(self.won)),
            ("prize_cost", Some(self.cost)),
            ("prize_mean_turn", self.mean_turn),
            ("prize_mean_winners", self.mean_winners),
            ("prize_shared", self.shared),
            ("jackpot_nights", self.jackpot.map(|jackpot| jackpot.nights)),
            ("jackpot_pays", self.jackpot.map(|jackpot| jackpot.pays)),
            ("jackpot_pays_p95", self.jackpot.map(|jackpot| jackpot.pays_p95)),
        ];
        let mut rows = known_rows(&self.name, &answers);
        if self.has_rare_chance {
            // This row says where the figures above came from.
            let (_, name, _, won) = rows[0].clone();
            rows.push(("rare_chance_by", name, Some(self.by), won));
        }
        rows
    }
}

fn known_rows(of: &str, answers: &[(&'static str, Option<Answer>)]) -> Vec<FigureRow> {
    let mut rows = Vec::new();
    for &(statistic, answer) in answers {
        if let Some(Answer { value, interval, exact }) = answer {
            // The table leaves the cell of a NaN empty.
            let figure = Figure { value: value.unwrap_or(f64::NAN), interval, exact };
            rows.push((statistic, inert(of).into(), None, figure));
        }
    }
    rows
}

/// Writes a row for each card that wins a prize.
pub(super) struct GameRows<'a> {
    pub night: &'a Night,
    pub trial: u64,
    pub csv: Csv<&'a mut dyn Write>,
}

impl GameRows<'_> {
    pub fn add(&mut self, offer: &Offer, winner: &Finish, paid: f64) -> io::Result<()> {
        let card =
            self.night.cards().deck().map_or(winner.card + 1, |deck| deck.place(winner.card));
        let game = inert(&offer.terms.game);
        self.csv.row((self.trial, inert(&offer.name), winner.turn, card, paid / UNITS, game))
    }
}
