//! `bingosim deal`

use std::path::PathBuf;

use bingosim::deal::{self, Deal};
use clap::{Arg, Args};

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{Content, FileFormat, Fill, write_together},
    options::{GameOptions, OutputOptions, numbers, random_seed, refused},
    printing,
};

const EXAMPLES: &str = "\
The cards all differ, and a seed deals the same cards in every release. Give the CSV file to
--deck with the same game. For cards to print, name the file X.html and open it in a browser.

Examples:
  bingosim deal --game 75-ball --cards 100 --out cards.csv
  bingosim deal --strips 20 --seed 7 --out book.csv
  bingosim deal --strips 20 --seed 7 --out book.html
  bingosim deal --size 4 --items words.txt --cards 30 --out class.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("cards", |cards| cards.help("How many cards to deal, up to 1,000,000 [default: 1]")))]
#[command(mut_arg("strips", |strips| strips.help("Deal N strips of six 90-ball tickets")))]
#[command(mut_arg("called", refused::<PathBuf>("deal makes new cards, for a new game")))]
#[command(mut_args(hide_if_it_reads_a_deck))]
pub struct DealCommand {
    /// Fixes the cards [default: drawn at random and printed]
    #[arg(long, value_name = "S", value_parser = numbers::seed)]
    seed: Option<u64>,
    /// The file to write: X.html is a page to print, and any other name is CSV
    #[arg(long, value_name = "PATH", default_value = "-")]
    out: PathBuf,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    game: GameOptions,
}

fn hide_if_it_reads_a_deck(option: Arg) -> Arg {
    let name = option.get_id().as_str();
    let reads_a_deck = name.starts_with("deck") || name == "labels";
    if reads_a_deck { option.hide(true) } else { option }
}

impl DealCommand {
    pub fn run(self) -> Result {
        let seed = self.seed.unwrap_or_else(random_seed);
        let dealt = self.deal(seed)?;
        let labels = self.game.deck.items()?.map_or(&[][..], |items| items.names());

        let mut outputs = self.output.plan(&self.game.inputs())?;
        let csv: Fill = &|out| dealt.write_csv(labels, out);
        let page: Fill = &|out| printing::write(&dealt, labels, out);
        let mut files = Vec::new();
        if FileFormat::of(&self.out) == Some(FileFormat::Html) {
            files.push((outputs.claim(&self.out, Content::Dealt(page))?, page));
            if !outputs.has_stream() {
                files.push((
                    outputs.csv(&self.out.with_extension("csv"), Content::Dealt(csv))?,
                    csv,
                ));
            }
        } else {
            files.push((outputs.csv(&self.out, Content::Dealt(csv))?, csv));
        }
        if self.seed.is_none() {
            console::note(format_args!("seed {seed}"));
        }
        let receipt = write_together(&files)?;
        if outputs.has_stream() { Ok(()) } else { outputs.show("", &receipt) }
    }

    fn deal(&self, seed: u64) -> Result<Deal> {
        if self.game.deck.path().is_some() {
            return Err(Failure::usage("deal makes new cards, so it takes no --deck"));
        }
        let rules = self.game.rules()?;
        let dealt = match self.game.strips {
            Some(strips) => {
                rules.build()?;
                deal::strips(strips, seed)
            }
            None => deal::cards(&self.game.build(rules)?, seed),
        };
        dealt.map_err(Failure::usage)
    }
}
