//! A file that holds a draw and the boards to play it on.

use std::path::Path;

use bingosim::play::{Outcome, Puzzle, Winner};
use itertools::Itertools;

use crate::cli::{
    console::BOLD,
    drawing,
    failure::{Failure, Result},
    files::{self, Fill},
    format::{counted, some_of},
};

/// The most tied boards that are listed by number.
const LISTED: usize = 8;

/// Gives the paragraphs to show, and the receipt of `write` for the CSV of winners.
pub fn play(
    path: &Path,
    diagonals: bool,
    write: &dyn Fn(Fill) -> Result<String>,
) -> Result<(Vec<String>, String)> {
    let puzzle = Puzzle::read(files::read(path, Puzzle::check_start)?).map_err(|error| {
        // A fault this early is in the draw.
        let advice = match error.line() {
            Some(..=2) => "; for a file of calls alone, give the cards with --deck",
            _ => "",
        };
        Failure::in_file(path, format!("{error}{advice}"))
    })?;
    let outcome = puzzle.play(diagonals).map_err(|error| Failure::in_file(path, error))?;
    let (rows, cols) = puzzle.shape();
    if diagonals && rows != cols {
        let problem = format!("--diagonals needs square boards, and these are {rows}x{cols}");
        return Err(Failure::usage(problem));
    }

    let boards = counted(outcome.boards(), "board");
    let drawn = counted(puzzle.draw().len(), "number");
    let mut paragraphs = vec![format!("{boards} of {rows}x{cols}, {drawn} drawn")];
    for (title, winner) in [("First", outcome.first()), ("Last", outcome.last())] {
        paragraphs.extend(winner.map(|winner| describe(title, &winner, &outcome)));
    }
    paragraphs.push(match outcome.without_a_win() {
        0 => "Every board won.".into(),
        never if never == outcome.boards() => format!("Nobody wins: {boards} never won."),
        never => format!("{} never won.", counted(never, "board")),
    });
    Ok((paragraphs, write(&|out| outcome.write_csv(out))?))
}

fn describe(title: &str, winner: &Winner, outcome: &Outcome) -> String {
    let Winner { index, turn, number, unmarked, score, card, .. } = winner;
    let board = index + 1;
    let lines =
        winner.lines.iter().map(|line| drawing::location(&line.to_string(), "")).join(" and ");
    let mut text = format!(
        "{BOLD}{title} winner: board {board}{BOLD:#}, \
         on turn {turn} with number {number}, by {lines}\n\
         {BOLD}Score {score}{BOLD:#} = {unmarked} unmarked x {number}\n"
    );
    let tied = outcome.winning_on(*turn);
    if tied.len() > 1 {
        let others = tied.iter().filter(|&other| other != index).map(|other| other + 1);
        let listed = some_of(others, LISTED, tied.len() - 1);
        text += &format!("Tied with {}: {listed}\n", counted(tied.len() - 1, "other board"));
    }
    text + &textwrap::indent(&card.to_string(), "  ")
}
