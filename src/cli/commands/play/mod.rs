//! `bingosim play`

mod boards;
mod deck;

use std::path::PathBuf;

use clap::Args;

use super::claim_unrecorded;
use crate::cli::{
    failure::{Failure, Result},
    files::{self, Results},
    options::GameOptions,
};

const EXAMPLES: &str = "\
With --deck, FILE holds the calls alone: numbers, calls such as B7, or labels. The game options
say what wins.

Without it, FILE also holds the boards. A board wins when a whole row or column is marked, and its
score is the sum of its unmarked numbers times the number just drawn.

Examples:
  bingosim play calls.txt --deck cards.csv
  bingosim play calls.txt --deck book.csv --pattern full-house --out winners.csv
  bingosim play - --diagonals < game.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("deck", |deck| deck.help("The cards to check: text, CSV, JSON, .xlsx or .ods")))]
#[command(mut_arg("cards", |cards| cards.hide(true)), mut_arg("strips", |strips| strips.hide(true)))]
pub struct Play {
    /// The calls, and without --deck then boards between blank lines; - for standard input
    file: PathBuf,
    /// Diagonals win too, on boards without --deck
    #[arg(long)]
    diagonals: bool,
    /// Write every winner to this CSV file, or to standard output for -
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Replace a run at --out even if it is unfinished or took over a minute
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl Play {
    pub fn run(self) -> Result {
        let inputs = [vec![self.file.as_path()], self.game.inputs()].concat();
        files::one_from_stdin(&inputs)?;
        match (self.game.deck(), self.game.words()?.first()) {
            (None, Some(option)) => {
                return Err(Failure::usage(format!(
                    "{} needs --deck, with the cards to check",
                    option.display()
                )));
            }
            (Some(_), _) if self.diagonals => {
                return Err(Failure::usage(
                    "with --deck, --pattern says what wins; `lines` has the diagonals",
                ));
            }
            _ => {}
        }
        let results = self.out.as_ref().map(|path| claim_unrecorded(path, &inputs, self.force));
        let results = results.transpose()?;
        let paragraphs = match self.game.deck() {
            Some(deck) => deck::check(&self.file, deck, &self.game, results.as_ref())?,
            None => boards::play(&self.file, self.diagonals, results.as_ref())?,
        };
        files::show(&paragraphs.join("\n\n"), results.as_ref().is_some_and(Results::is_stream))
    }
}
