//! `bingosim prizes`

mod page;
mod text;

use std::path::{Path, PathBuf};

use bingosim::{
    Game, Goal, Pattern, Rules,
    prizes::{Evening, House, Money, Prize, PrizeError, PrizeSummary, Tally, read_table},
    sim::{Control, SimdLevel},
};
use clap::Args;

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{self, Content, FileFormat, Output},
    format, invocation,
    options::{
        DEFAULT_TRIALS, GameOptions, OutputOptions, SummaryOption, TrialOptions, numbers,
        random_seed, refused,
    },
    progress, signals,
};

const EXAMPLES: &str = "\
A PRIZE is a pattern, as --pattern takes it in the other commands, and then any of these words:
  pays=X     The money for it [default: 0]
  by=N       It is won only within N balls
  place=K    It goes to the cards that finish on the Kth ball that finishes any card [default: 1]
  place=all  Every card that finishes in time is paid in full
  need=K     One card must finish K ways of the pattern
  name=WORD  What the output calls it

Examples:
  bingosim prizes --strips 10 --prize ambo --prize terna --prize cinquina --prize tombola
  bingosim prizes --strips 40 --hand 6 --stake 0.50 --prize 'line pays=10' \\
      --prize 'full-house pays=50' --prize 'full-house by=45 pays=1000 name=jackpot'
  bingosim prizes --game 90-ball --table pays.csv --best-only --stake 1";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("pattern", |it| it.hide(true)), mut_arg("need", |it| it.hide(true)))]
#[command(mut_arg("called", refused::<PathBuf>("prizes plays each game from its first call")))]
pub struct PrizesCommand {
    /// A pattern and its terms, such as 'full-house by=45 pays=1000'. Repeat it for each prize
    #[arg(long, required_unless_present = "table", conflicts_with = "table")]
    prize: Vec<Prize>,
    /// A CSV file with a prize a row, under the headings pattern, pays, by, place, need and name
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The price of one card
    #[arg(long, value_name = "X")]
    stake: Option<Money>,
    /// Each player holds H cards that follow one another; 6 is a strip
    #[arg(long, value_name = "H", default_value = "1")]
    #[arg(value_parser = numbers::up_to::<{ Game::MAX_CARDS }>)]
    hand: usize,
    /// A card collects only the best-paying of its prizes. All must be place=all
    #[arg(long)]
    best_only: bool,
    #[command(flatten)]
    trials: TrialOptions,
    /// Write a row for each card that wins a prize in each game to this CSV file
    #[arg(long, value_name = "PATH")]
    games: Option<PathBuf>,
    #[command(flatten)]
    summary: SummaryOption,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    game: GameOptions,
}

impl PrizesCommand {
    pub fn run(self) -> Result {
        let mut inputs = self.game.inputs();
        inputs.extend(self.table.as_deref());
        let mut outputs = self.output.plan(&inputs)?;
        let seed = self.trials.seed.unwrap_or_else(random_seed);
        let evening = self.evening()?;
        let games =
            self.games.as_deref().map(|path| outputs.csv(path, Content::Games)).transpose()?;
        let summaries = self.summary.claim(&mut outputs)?;
        if self.output.quiet && self.trials.seed.is_none() {
            console::note(format_args!("seed {seed}"));
        }

        let control = signals::catch()?;
        let tally = self.play(&evening, seed, games.as_ref(), &control)?;
        let Some(summary) = PrizeSummary::new(&evening, &tally, &control) else {
            return Err(super::stopped("Stopped before the first game.", false, ""));
        };

        let command = invocation::again(&[
            ("precision", None),
            ("trials", Some(format::power(summary.trials))),
            ("seed", Some(seed.to_string())),
        ]);
        let mut receipt =
            games.map(|games| format!("Wrote the games to {games}\n")).unwrap_or_default();
        receipt += &summaries.write(&|format, out| match format {
            FileFormat::Csv => summary.write_csv(out),
            FileFormat::Json => summary.write_json(out),
            FileFormat::Html => out.write_all(page::html(&summary, &command).as_bytes()),
            FileFormat::Svg => out.write_all(page::figure(&summary).as_bytes()),
        })?;
        let shown = outputs.show(&text::text(&summary), &receipt);
        if control.is_stopped() {
            let [played, asked] = [summary.trials, summary.trials_asked].map(format::count);
            return Err(super::stopped(
                &format!("Stopped after {played} of {asked} trials."),
                false,
                "",
            ));
        }
        shown
    }

    fn evening(&self) -> Result<Evening> {
        if invocation::has("pattern") || invocation::has("need") {
            let advice = "write them in each prize, as in --prize 'rows need=2'";
            return Err(Failure::usage(format!("prizes takes no --pattern or --need; {advice}")));
        }
        let prizes = match &self.table {
            Some(path) => read_prizes(path)?,
            None => self.prize.clone(),
        };
        // A deck that lists each ticket's numbers without its rows is good only for a full house.
        // Reading it for another of the prizes, if there is one, gets such a deck refused.
        let full_house = Goal::from_iter([Pattern::Blackout]);
        let other = prizes.iter().map(|prize| &prize.pattern).find(|&goal| *goal != full_house);
        let rules = Rules::new().goal(other.unwrap_or(&full_house).clone());
        let cards = self.game.game(rules, self.output.quiet)?;

        let mut house = House::default();
        (house.stake, house.hand, house.best_only) = (self.stake, self.hand, self.best_only);
        Evening::new(cards.rules(), &prizes, house).map_err(|error| match error {
            PrizeError::UnevenHands { .. } => Failure::usage(format!("--hand: {error}")),
            PrizeError::NoStake => Failure::usage(format!("--stake: {error}")),
            _ => Failure::usage(error),
        })
    }

    fn play(
        &self,
        evening: &Evening,
        seed: u64,
        games: Option<&Output>,
        control: &Control,
    ) -> Result<Tally> {
        let simulator = self.trials.simulator(SimdLevel::best())?;
        let trials = self.trials.count().unwrap_or(DEFAULT_TRIALS);
        let mut draft = games.map(Output::draft).transpose()?;
        let rows = draft.as_mut().map(|draft| draft.writer() as _);
        let play = || evening.play(&simulator, seed, trials, control, rows);
        let tally = progress::play(control, evening.game(), 0..trials, self.output.quiet, play)
            .map_err(|error| games.unwrap_or(&Output::Stdout).failure(&error))?;
        // A run that was stopped before its first game replaces no file.
        draft.filter(|_| tally.trials() > 0).map_or(Ok(()), |draft| draft.commit())?;
        Ok(tally)
    }
}

fn read_prizes(path: &Path) -> Result<Vec<Prize>> {
    read_table(files::read(path, |_| Ok(()))?).map_err(|error| Failure::in_file(path, error))
}
