//! `bingosim exact`

use std::path::PathBuf;

use bingosim::{Rules, Ties, exact::Effort, sim::Control};
use clap::Args;

use super::claim_unrecorded;
use crate::cli::{
    failure::{Failure, Result},
    files::{self, Fill, Results},
    options::{Ask, GameOptions, one_of},
    progress,
    summary::{self, Study},
};

const EXAMPLES: &str = "\
Examples:
  bingosim exact --by 15
  bingosim exact --game 75-ball --cards 100 --out hall.csv
  bingosim exact --game 75-ball --pattern blackout --cards 200 --by 48..60
  bingosim exact --game 75-ball --cards 300 --mine 6 --summary hall.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Exact {
    /// How to credit a ball that finishes several ways on the winning card
    #[arg(long, value_name = "RULE", ignore_case = true, default_value = "fair")]
    #[arg(value_parser = one_of::<Ties>())]
    ties: Ties,
    /// Write every turn and location to this CSV file, or to standard output for -
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Replace a run at --out even if it is unfinished or took over a minute
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ask: Ask,
}

impl Exact {
    pub fn run(self) -> Result {
        let (game, inputs) = (self.game.game(Rules::new(), 0, false)?, self.game.inputs());
        self.ask.check(&game)?;
        let results = self
            .out
            .as_ref()
            .map(|path| claim_unrecorded(path, &inputs, self.force))
            .transpose()?;
        if let Some(results) = results.as_ref().filter(|_| !self.force) {
            results.guard_side_files(&game, false)?;
        }
        let summaries = self.ask.claim(
            &inputs,
            results.iter().flat_map(Results::outputs).collect(),
            self.force,
        )?;
        let solution = progress::solve(&game, self.ties, Effort::Full, &Control::default(), false);
        let solution = solution.map_err(|error| {
            Failure::usage(format!("{error}; `bingosim montecarlo` takes the same options"))
        })?;

        let study = Study::of_one(self.ask.answer(None, Some(&solution))?);
        let mut text = summary::text_of_study(&study) + "\n";
        if let Some(results) = &results {
            let winners: Fill = &|out| solution.write_winners_csv(out);
            let beside = [None, (game.cards() > 1).then_some(winners), None];
            text += &(results.write(&|out| solution.write_csv(out), beside)? + "\n");
        }
        files::show(&(text + &summaries.write(&study)?), summaries.takes_stdout())
    }
}
