//! `bingosim play`

use std::path::PathBuf;

use bingosim::play::{Outcome, Puzzle, Winner};
use clap::Args;
use itertools::Itertools;

use super::claim_unrecorded;
use crate::cli::{
    console::BOLD,
    failure::{Failure, Result},
    files::{self, Results},
    format::{counted, some_of},
};

const EXAMPLES: &str = "\
A board wins when a whole row or column is marked. Its score is the sum of its unmarked numbers
times the number just drawn.

Examples:
  bingosim play game.txt
  bingosim play - --diagonals --out winners.csv < game.txt";

/// The most tied boards that are listed by number.
const LISTED: usize = 8;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// A line of drawn numbers, then boards separated by blank lines; - for standard input
    file: PathBuf,
    /// Diagonals win too
    #[arg(long)]
    diagonals: bool,
    /// Write every winner to this CSV file, or to standard output for -
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Replace a run at --out even if it is unfinished or took over a minute
    #[arg(long)]
    force: bool,
}

impl Play {
    pub fn run(self) -> Result {
        let results = self
            .out
            .as_ref()
            .map(|path| claim_unrecorded(path, &[&self.file], self.force))
            .transpose()?;
        let unreadable = |error| Failure::in_file(&self.file, error);
        let puzzle = Puzzle::read(files::read(&self.file)?).map_err(unreadable)?;
        let outcome = puzzle.play(self.diagonals).map_err(unreadable)?;
        let (rows, cols) = puzzle.shape();
        if self.diagonals && rows != cols {
            let problem = format!("--diagonals needs square boards, and these are {rows}x{cols}");
            return Err(Failure::usage(problem));
        }

        let (boards, drawn) =
            (counted(outcome.boards(), "board"), counted(puzzle.draw().len(), "number"));
        let mut paragraphs = vec![format!("{boards} of {rows}x{cols}, {drawn} drawn")];
        for (title, winner) in [("First", outcome.first()), ("Last", outcome.last())] {
            paragraphs.extend(winner.map(|winner| describe(title, &winner, &outcome)));
        }
        paragraphs.push(match outcome.turns().filter(Option::is_none).count() {
            0 => "Every board won.".into(),
            never if never == outcome.boards() => format!("Nobody wins: {boards} never won."),
            never => format!("{} never won.", counted(never, "board")),
        });
        if let Some(results) = &results {
            paragraphs.push(results.write(&|out| outcome.write_csv(out), [None; 3])?);
        }
        files::show(&paragraphs.join("\n\n"), results.as_ref().is_some_and(Results::is_stream))
    }
}

fn describe(title: &str, winner: &Winner, outcome: &Outcome) -> String {
    let Winner { index, turn, number, unmarked, score, card, .. } = winner;
    let (board, lines) = (index + 1, winner.lines.iter().join(" and "));
    let mut text = format!(
        "{BOLD}{title} winner: board {board}{BOLD:#}, \
         on turn {turn} with number {number}, by {lines}\n\
         {BOLD}Score {score}{BOLD:#} = {unmarked} unmarked x {number}\n"
    );
    let tied: Vec<usize> = outcome.turns().positions(|other| other == Some(*turn)).collect();
    if tied.len() > 1 {
        let others = tied.iter().filter(|&other| other != index).map(|other| other + 1);
        let listed = some_of(others, LISTED, tied.len() - 1);
        text += &format!("Tied with {}: {listed}\n", counted(tied.len() - 1, "other board"));
    }
    text + &textwrap::indent(&card.to_string(), "  ")
}
