//! `bingosim exact`

use std::path::PathBuf;

use bingosim::{Game, Rules, Ties, exact::Solution};
use clap::Args;

use super::claim_unrecorded;
use crate::cli::{
    failure::{Failure, Result},
    files::{Fill, Results},
    options::{GameOptions, check_by, numbers::up_to, one_of},
    summary::{self, Findings},
};

const EXAMPLES: &str = "\
Examples:
  bingosim exact --by 15
  bingosim exact --game 75-ball --cards 100 --out hall.csv
  bingosim exact --game 75-ball --pattern blackout --by 52";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Exact {
    /// How to credit a ball that finishes several ways on the winning card
    #[arg(long, value_name = "RULE", ignore_case = true, default_value = "fair")]
    #[arg(value_parser = one_of::<Ties>())]
    ties: Ties,
    /// Also give the chance of a bingo within this many balls
    #[arg(long, value_name = "TURN", value_parser = up_to::<{ Game::MAX_BALLS }>)]
    by: Option<usize>,
    /// Write every turn and location to this CSV file, or to standard output for -
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Replace a run at --out even if it is unfinished or took over a minute
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl Exact {
    pub fn run(self) -> Result {
        let game = self.game.game(Rules::new(), false)?;
        check_by(self.by, &game)?;
        let results =
            claim_unrecorded(self.out.as_deref(), self.game.deck().as_slice(), self.force)?;
        let solution = Solution::new(&game, self.ties).map_err(|error| {
            Failure::usage(format!("{error}; `bingosim montecarlo` takes the same options"))
        })?;

        let mut text = summary::text(&Findings::of_solution(&solution), self.by);
        if let Some(results) = &results {
            let winners: Fill = &|out| solution.write_winners_csv(out);
            let beside = [None, (game.cards() > 1).then_some(winners), None];
            text += &format!("\n{}", results.write(&|out| solution.write_csv(out), beside)?);
        }
        crate::cli::files::show(&text, results.as_ref().is_some_and(Results::is_stream))
    }
}
