//! `bingosim exact`

use std::path::PathBuf;

use bingosim::{
    Rules,
    exact::{Effort, ExactError},
};
use clap::Args;

use crate::cli::{
    failure::{Failure, Result},
    files::{Content, Fill, RunPaths, remove_outdated, write_together},
    options::{Ask, GameOptions, OutputOptions, TieOption},
    progress,
    report::Study,
    signals,
};

const EXAMPLES: &str = "\
Examples:
  bingosim exact --by 15
  bingosim exact --game 75-ball --cards 100 --out hall.csv
  bingosim exact --game 75-ball --pattern blackout --cards 200 --by 48..60
  bingosim exact --game 75-ball --cards 300 --mine 6 --summary hall.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("deck", |deck| deck.help("Solve for the one card in this file")))]
#[command(mut_arg("strips", |strips| strips.hide(true)))]
pub struct ExactCommand {
    #[command(flatten)]
    ties: TieOption,
    /// Write every turn and location to this CSV file, or to standard output for -
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ask: Ask,
}

impl ExactCommand {
    pub fn run(self) -> Result {
        let ties = self.ties.rule.unwrap_or_default();
        let quiet = self.output.quiet;
        let game = self.game.game(Rules::new(), quiet)?;
        self.ask.check(&game)?;

        let mut outputs = self.output.plan(&self.game.inputs())?;
        let mut tables = Vec::new();
        let mut outdated = None;
        if let Some(path) = &self.out {
            tables.push(outputs.csv(path, Content::ExactTable)?);
            let winners = RunPaths::beside(path).winners;
            match tables[0].file() {
                Some(_) if game.cards() > 1 => {
                    tables.push(outputs.claim(&winners, Content::ExactWinners)?);
                }
                Some(_) => outdated = Some(winners),
                None => {}
            }
        }
        let summaries = self.ask.summary.claim(&mut outputs)?;

        let control = signals::catch()?;
        let solution = match progress::solve(&game, ties, Effort::Full, &control, quiet) {
            Ok(solution) => solution,
            Err(ExactError::Stopped) => return Err(signals::stopped()),
            Err(error) => {
                let advice = "`bingosim montecarlo` takes the same options";
                return Err(Failure::usage(format!("{error}; {advice}")));
            }
        };

        let study = Study::of_one(self.ask.answer(None, Some(&solution), &control, quiet)?);
        let mut receipt = String::new();
        if !tables.is_empty() {
            let fills: [Fill; 2] =
                [&|out| solution.write_csv(out), &|out| solution.write_winners_csv(out)];
            receipt = write_together(&Vec::from_iter(tables.into_iter().zip(fills)))? + "\n";
        }
        if let Some(winners) = outdated {
            remove_outdated(&winners, Content::ExactWinners)?;
        }
        outputs.present(&study, &study.report(), &summaries, &receipt)
    }
}
