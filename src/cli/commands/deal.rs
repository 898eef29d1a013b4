//! `bingosim deal`

use std::path::PathBuf;

use bingosim::deal;
use clap::Args;

use super::claim_unrecorded;
use crate::cli::{
    console,
    failure::{Failure, Result},
    files,
    options::{GameOptions, numbers, random_seed},
};

const EXAMPLES: &str = "\
The cards all differ, and a seed deals the same cards in every release. Give the file to --deck
with the same game.

Examples:
  bingosim deal --game 75-ball --cards 100 --out cards.csv
  bingosim deal --strips 20 --seed 7 --out book.csv
  bingosim deal --size 4 --items words.txt --cards 30 --out class.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("cards", |cards| cards.help("How many cards to deal, up to 1,000,000 [default: 1]")))]
#[command(mut_arg("strips", |strips| strips.help("Deal N strips of six 90-ball tickets")))]
#[command(mut_arg("deck", |deck| deck.hide(true)), mut_arg("deck_order", |order| order.hide(true)))]
#[command(mut_arg("labels", |labels| labels.hide(true)))]
pub struct Deal {
    /// Fixes the cards [default: drawn at random and printed]
    #[arg(long, value_name = "S", value_parser = numbers::seed)]
    seed: Option<u64>,
    /// The CSV file to write
    #[arg(long, value_name = "PATH", default_value = "-")]
    out: PathBuf,
    /// Replace a run at --out even if it is unfinished or took over a minute
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl Deal {
    pub fn run(self) -> Result {
        if self.game.deck().is_some() {
            return Err(Failure::usage("deal makes new cards, so it takes no --deck"));
        }
        let (seed, rules) = (self.seed.unwrap_or_else(random_seed), self.game.rules()?);
        let dealt = match self.game.strips {
            Some(strips) => {
                // One strip is enough to check the other options.
                let sample = deal::strips(1, seed).map_err(Failure::usage)?;
                rules.strips(sample).and_then(|rules| rules.build()).map_err(Failure::usage)?;
                deal::strips(strips, seed)
            }
            None => deal::cards(&self.game.build(rules)?, seed),
        };
        let dealt = dealt.map_err(Failure::usage)?;
        let results = claim_unrecorded(&self.out, &self.game.inputs(), self.force)?;
        if self.seed.is_none() {
            console::note(format_args!("seed {seed}"));
        }
        let labels = self.game.items()?.map_or(&[][..], |items| items.names());
        let written = results.write(&|out| dealt.write_csv(labels, out), [None; 3])?;
        if results.is_stream() { Ok(()) } else { files::show(&written, false) }
    }
}
