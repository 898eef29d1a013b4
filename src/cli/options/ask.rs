//! The options that put questions to a result, and ask for its summary as a file.

use std::collections::BTreeSet;

use bingosim::{
    Control, Game, MAX_CARDS, Summary, exact::Solution, record::Record, summary::Questions,
};
use clap::Args;

use super::{SummaryOption, numbers};
use crate::cli::{
    console,
    failure::{Failure, Result},
    progress,
    report::Study,
};

#[derive(Args)]
#[command(next_help_heading = "Questions")]
pub struct Ask {
    /// The chance of a bingo within this many balls
    ///
    /// A range or a list, such as 48..60 or 50,52,55, gives a table
    #[arg(long, value_name = "TURN", value_parser = numbers::turns)]
    by: Option<BTreeSet<usize>>,
    /// The first turn by which this chance of a bingo is reached, such as 10% or 0.1
    #[arg(long, value_name = "P", value_parser = numbers::chance, allow_hyphen_values = true)]
    chance: Option<f64>,
    /// The chances of a player who holds M of the cards
    #[arg(long, value_name = "M", value_parser = numbers::up_to::<MAX_CARDS>)]
    mine: Option<usize>,
    #[command(flatten)]
    pub summary: SummaryOption,
}

impl Ask {
    pub fn questions(&self) -> Questions {
        Questions { by: self.by.clone().unwrap_or_default(), chance: self.chance, mine: self.mine }
    }

    pub fn check(&self, game: &Game) -> Result {
        self.questions().check(game).map_err(Failure::usage)
    }

    /// The summary, which lacks any rare-event estimates that `control` stops.
    pub fn answer(
        &self,
        run: Option<&Record>,
        exact: Option<&Solution>,
        control: &Control,
        quiet: bool,
    ) -> Result<Summary> {
        let questions = self.questions();
        let work = || Summary::new(run, exact, &questions, control);
        let steps = questions.most_estimates();
        progress::compute("Estimating rare chances", steps, control, quiet, work)
            .map_err(Failure::usage)
    }

    /// Names the questions that no summary of a study had enough balls or cards to answer.
    pub fn warn_of_unanswered(&self, study: &Study) {
        if self.by.is_some() && study.summaries().all(|summary| summary.turns.by.is_empty()) {
            console::warn("--by is too large for every point, so it is left out");
        }
        if self.mine.is_some() && study.summaries().all(|summary| summary.prize.mine.is_none()) {
            console::warn("--mine is too large for every point, so it is left out");
        }
    }
}
