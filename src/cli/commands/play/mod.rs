//! `bingosim play`

mod boards;
mod deck;

use std::path::PathBuf;

use clap::Args;

use crate::cli::{
    failure::{Failure, Result},
    files::{Content, Fill, write_together},
    invocation,
    options::{GameOptions, OutputOptions, refused},
};

const EXAMPLES: &str = "\
With --deck, FILE holds the calls alone: numbers, calls such as B7, or labels. The game options
say what wins.

Without it, FILE also holds the boards. A board wins when a whole row or column is marked, and its
score is the sum of its unmarked numbers times the number just drawn.

Examples:
  bingosim play calls.txt --deck cards.csv
  bingosim play calls.txt --deck cards.csv --card 0417 --deck-cards 1..500
  bingosim play calls.txt --deck book.csv --pattern full-house --out winners.csv
  bingosim play - --diagonals < game.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("deck", |deck| deck.help("The cards to check: text, CSV, JSON, .xlsx or .ods")))]
#[command(mut_arg("cards", |cards| cards.hide(true)), mut_arg("strips", |strips| strips.hide(true)))]
#[command(mut_arg("called", refused::<PathBuf>("play takes the calls as its FILE")))]
pub struct PlayCommand {
    /// The calls, and without --deck then boards between blank lines; - for standard input
    file: PathBuf,
    /// Check this card alone, by its id or else its place in the deck
    #[arg(long, value_name = "ID", requires = "deck")]
    card: Option<String>,
    /// Diagonals win too, on boards without --deck
    #[arg(long)]
    diagonals: bool,
    /// Write every winner to this CSV file, or to standard output for -
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    game: GameOptions,
}

impl PlayCommand {
    pub fn run(mut self) -> Result {
        self.game.deck.is_for_play = true;
        let inputs = [vec![self.file.as_path()], self.game.inputs()].concat();
        let mut outputs = self.output.plan(&inputs)?;
        self.check_options()?;
        let table =
            self.out.as_deref().map(|path| outputs.csv(path, Content::Claims)).transpose()?;
        let write = |csv: Fill| match &table {
            Some(table) => write_together(&[(table.clone(), csv)]),
            None => Ok(String::new()),
        };
        let (paragraphs, receipt) = match self.game.deck.path() {
            Some(path) => {
                let (whole, labels) =
                    self.game.deck.read(path, self.game.rules()?, self.output.quiet, false)?;
                // An id is looked for among all the cards, lest an unsold card's pass for a place.
                let places =
                    self.card.as_ref().map(|id| deck::places_of(id, &whole)).transpose()?;
                let game = self.game.with_cards_in_play(whole)?;
                deck::check(&self.file, &game, labels.as_ref(), places, &write)?
            }
            None => boards::play(&self.file, self.diagonals, &write)?,
        };
        outputs.show(&(paragraphs.join("\n\n") + "\n"), &receipt)
    }

    fn check_options(&self) -> Result {
        let rules = invocation::words_of(&GameOptions::NAMES);
        let problem = match (self.game.deck.path(), rules.first()) {
            (None, Some(option)) => {
                format!("{} needs --deck, with the cards to check", option.display())
            }
            (Some(_), _) if self.diagonals => {
                "with --deck, --pattern says what wins; `lines` has the diagonals".into()
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(problem))
    }
}
