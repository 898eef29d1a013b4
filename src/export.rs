//! The CSV files. `docs/files.md` describes their columns.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, Write},
};

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use crate::{Game, exact::Solution, play::Outcome, record::Record, sim::Trial, stats::Estimate};

impl Record {
    /// Writes a row for every turn and location. The `exact` column is filled from `exact`, if
    /// that solves this game under this tie rule.
    pub fn write_csv(&self, exact: Option<&Solution>, out: impl Write) -> io::Result<()> {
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
        csv.finish()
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
        csv.finish()
    }

    /// Writes a row for each card of the deck.
    pub fn write_cards_csv(&self, out: impl Write) -> io::Result<()> {
        let (ids, trials) = (self.game().deck().map_or(&[][..], |deck| deck.ids()), self.trials());
        let mut csv = Csv::new("card,id,count,sole,shared,probability,ci_low,ci_high", out)?;
        // Rounding is slow, and a large deck has few different counts.
        let mut shares = HashMap::default();
        for ((id, wins), place) in ids.iter().zip(self.counts().cards()).zip(1_usize..) {
            let share =
                *shares.entry(wins.credited).or_insert_with(|| share(wins.credited, trials));
            csv.row((place, inert(id), wins.credited, wins.sole, wins.shared, share))?;
        }
        csv.finish()
    }
}

impl Solution {
    /// Writes a row for every turn and location.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let (game, ties, name) = (self.game(), self.ties(), self.game().name());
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
        csv.finish()
    }

    /// Writes a row for each number of cards that may win on the same ball.
    pub fn write_winners_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = Csv::new("winners,exact", out)?;
        for (&chance, winners) in self.winners().iter().zip(1_usize..) {
            csv.row((winners, Float::new(chance)))?;
        }
        csv.finish()
    }
}

impl Outcome<'_> {
    /// Writes a row for each winning board, by turn and then by place in the file.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = Csv::new("rank,board,turn,number,locations,unmarked,score", out)?;
        for (winner, rank) in self.winners().zip(1_usize..) {
            let (lines, unmarked) = (spaced(&winner.lines), winner.unmarked);
            csv.row((
                rank,
                winner.index + 1,
                winner.turn,
                winner.number,
                lines,
                unmarked,
                winner.score,
            ))?;
        }
        csv.finish()
    }
}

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
        self.csv.0.flush()
    }
}

#[derive(Debug)]
struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    fn new(header: &str, out: W) -> io::Result<Self> {
        let mut csv = Self(csv::WriterBuilder::new().has_headers(false).from_writer(out));
        csv.row(header.split(',').collect_vec())?;
        Ok(csv)
    }

    /// Keeps the kind of an I/O error, so that callers can tell a closed pipe from a full disk.
    fn row(&mut self, row: impl Serialize) -> io::Result<()> {
        self.0.serialize(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Each cell of a game's tables, with its `turn,location,kind`.
fn places(game: &Game) -> impl Iterator<Item = ((usize, usize), (usize, &str, &str))> {
    let cells = (1..=game.balls()).cartesian_product(game.ways().iter().enumerate());
    cells.map(|(turn, (index, way))| ((turn, index), (turn, way.location(), way.kind())))
}

/// `probability,ci_low,ci_high`, which are unknown without trials.
fn share(count: u64, trials: u64) -> [Option<Float>; 3] {
    let Estimate { value, low, high } = Estimate::share(count, trials);
    [value, low, high].map(|value| (trials > 0).then(|| Float::new(value)))
}

fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().join(" ")
}

/// Text that a spreadsheet will not run as a formula.
fn inert(text: &str) -> Cow<'_, str> {
    match text.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

/// A float with 12 significant digits. It always has a point or an exponent, so that readers
/// which guess types from the first rows never take a column of zeros for integers.
#[derive(Clone, Copy, Serialize)]
struct Float(f64);

impl Float {
    /// The shortest spelling of the rounded value has no digits beyond those kept.
    fn new(value: f64) -> Self {
        Self(format!("{value:.11e}").parse().unwrap_or(value))
    }
}
