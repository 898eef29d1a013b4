//! `bingosim prizes`

mod numbers;
mod report;

use std::path::PathBuf;

use bingosim::{
    Goal, MAX_CARDS, Pattern, Rules,
    prizes::{Hands, House, Money, Night, NightSummary, Prize, Turnouts, read_table},
    sim::SimdLevel,
};
use clap::Args;
use itertools::Itertools;

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{self, Content, FileFormat, Output},
    format, invocation,
    options::{
        DEFAULT_TRIALS, GameOptions, OutputOptions, SummaryOption, TrialOptions,
        numbers::up_to,
        random_seed, refused,
        vary::{self, Vary},
    },
    progress, signals,
};

const EXAMPLES: &str = "\
A PRIZE is a pattern, as --pattern takes it in the other commands, and then any of these words:
  pays=X     The money for it, or a share of its game's takings such as 40% [default: 0]
  by=N       It is won only within N balls
  after=N    A first place is paid only if it comes later than ball N, as a consolation is
  place=K    It goes to the cards that finish on the Kth ball that finishes any card [default: 1]
  place=all  Every card that finishes in time is paid in full
  need=K     One card must finish K ways of the pattern
  name=WORD  What the output calls it
  game=NAME  Prizes of one game share a draw, and each game of the night has a new one
  stake=X    The price of a card in its game, in place of --stake
  grows=X    A first place with by= pays X more after each night on which it is not won
  eases=K    It then allows K more balls too

Examples:
  bingosim prizes --strips 10 --prize ambo --prize terna --prize cinquina --prize tombola
  bingosim prizes --strips 40 --stake 0.50 --prize 'line pays=10' \\
      --prize 'full-house pays=50' --prize 'full-house by=45 pays=1000 name=jackpot'
  bingosim prizes --table night.csv --stake 0.50 --vary strips=20..60:10 --trials 1e5
  bingosim prizes --game 75-ball --table night.csv --stake 1 --players 20x3,5x18
  bingosim prizes --game 90-ball --table pays.csv --best-only --stake 1";

const IN_EACH_PRIZE: &str =
    "prizes takes no --pattern or --need; write them in each prize, as in --prize 'rows need=2'";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("pattern", refused::<String>(IN_EACH_PRIZE)))]
#[command(mut_arg("need", refused::<usize>(IN_EACH_PRIZE)))]
#[command(mut_arg("called", refused::<PathBuf>("prizes plays each game from its first call")))]
#[command(mut_arg("trials", |it| it.help("The number of nights, such as 1e5 [default: 1e6]").long_help(None)))]
pub struct PrizesCommand {
    /// A prize, such as 'full-house by=45 pays=1000'. Repeat it for each
    #[arg(long, required_unless_present = "table", conflicts_with = "table")]
    prize: Vec<Prize>,
    /// A CSV file with a prize a row
    ///
    /// Its headings are pattern and any of a prize's words
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The price of one card in each game
    #[arg(long, value_name = "X")]
    stake: Option<Money>,
    /// Each player holds H cards that follow one another [default: 1, or 6 with --strips]
    #[arg(long, value_name = "H", value_parser = up_to::<MAX_CARDS>)]
    hand: Option<usize>,
    /// Who holds the cards: 20x3,5x18 is 20 players with 3 and 5 with 18
    ///
    /// They take the cards in order. This gives --cards, or must add up to them
    #[arg(long, value_name = "NxH,...", value_delimiter = ',', value_parser = hands)]
    #[arg(conflicts_with_all = ["hand", "vary"])]
    players: Vec<Hands>,
    /// A card collects only the best-paying of its prizes in a game. All must be place=all
    #[arg(long)]
    best_only: bool,
    /// Compare turnouts, such as cards=100..300:50 or strips=20,40
    #[arg(long, value_name = "NAME=VALUES", value_parser = turnouts, conflicts_with = "games")]
    vary: Option<Vary>,
    #[command(flatten)]
    trials: TrialOptions,
    /// Write a row for each card that wins a prize in each game to this CSV file
    #[arg(long, value_name = "PATH")]
    games: Option<PathBuf>,
    #[command(flatten)]
    summary: SummaryOption,
    /// Check the options and files, describe the night, and play nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    game: GameOptions,
}

fn hands(text: &str) -> std::result::Result<Hands, String> {
    let (players, cards) = text
        .split_once(['x', 'X', '×'])
        .ok_or("expected players and the cards that each holds, such as 20x3")?;
    let count = up_to::<MAX_CARDS>;
    Ok(Hands { players: count(players.trim())?, cards: count(cards.trim())? })
}

fn turnouts(text: &str) -> std::result::Result<Vary, String> {
    let name = text.trim().to_lowercase();
    if name.starts_with("cards") || name.starts_with("strips") {
        vary::read(text)
    } else {
        Err("expected cards=VALUES or strips=VALUES, such as cards=100..300:50".into())
    }
}

impl PrizesCommand {
    pub fn run(self) -> Result {
        let mut inputs = self.game.inputs();
        inputs.extend(self.table.as_deref());
        let mut outputs = self.output.plan(&inputs)?;
        let nights = self.nights()?;
        let games =
            self.games.as_deref().map(|path| outputs.csv(path, Content::Games)).transpose()?;
        let summaries = self.summary.claim(&mut outputs)?;
        let seed = self.trials.seed.unwrap_or_else(random_seed);
        let trials = self.trials.count().unwrap_or(DEFAULT_TRIALS);
        if self.dry_run {
            let described = console::show(&report::plan(&nights, trials, seed).text(), "", false);
            return described.map_err(|error| Failure::writing(Output::Stdout, &error));
        } else if self.output.quiet && self.trials.seed.is_none() {
            console::note(format_args!("seed {seed}"));
        }

        let played = self.play(&nights, seed, trials, games.as_ref())?;
        let Some(first) = played.first() else {
            return Err(super::stopped("Stopped before the first game.", false, ""));
        };
        let command = invocation::again(&[
            ("precision", None),
            ("trials", Some(format::power(first.trials))),
            ("seed", Some(seed.to_string())),
        ]);
        let turnouts = Turnouts { nights: played, are_varied: self.vary.is_some() };
        let mut report = report::of(&turnouts);
        report.command = command;

        let mut receipt =
            games.map(|games| format!("Wrote the games to {games}\n")).unwrap_or_default();
        receipt += &summaries.write(&|format, out| match format {
            FileFormat::Csv => turnouts.write_csv(out),
            FileFormat::Json => turnouts.write_json(out),
            FileFormat::Html => out.write_all(report.html().as_bytes()),
            FileFormat::Svg => out.write_all(report.svg().as_bytes()),
        })?;
        let shown = outputs.show(&report.text(), &receipt);
        if signals::catch()?.is_stopped() {
            let played = format::count(turnouts.nights.iter().map(|night| night.trials).sum());
            let asked = format::count(trials.saturating_mul(nights.len() as u64));
            return Err(super::stopped(
                &format!("Stopped after {played} of {asked} trials."),
                false,
                "",
            ));
        }
        shown
    }

    fn prizes(&self) -> Result<Vec<Prize>> {
        let Some(path) = &self.table else { return Ok(self.prize.clone()) };
        let table = read_table(files::read(path, |_| Ok(()))?);
        let table = table.map_err(|error| Failure::in_file(path, error))?;
        if !table.passed_over.is_empty() && !self.output.quiet {
            let texts = table.passed_over.iter().map(|text| format::shown(text)).join("; ");
            console::note(format_args!(
                "{}: passed over as no part of a prize: {texts}",
                path.display()
            ));
        }
        Ok(table.prizes)
    }

    /// The night for each turnout.
    fn nights(&self) -> Result<Vec<Night>> {
        let prizes = self.prizes()?;
        // A deck that lists each ticket's numbers without its rows is good only for a full house.
        // Reading it for another of the prizes, if there is one, gets such a deck refused.
        let full_house = Goal::from_iter([Pattern::Blackout]);
        let other = prizes.iter().map(|prize| &prize.pattern).find(|&goal| *goal != full_house);
        let mut rules = Rules::new().goal(other.unwrap_or(&full_house).clone());
        let held = self.players.iter().map(|hands| hands.players * hands.cards).sum();
        if held > 0 && !invocation::has("deck") && !invocation::has("strips") {
            rules = rules.cards(held);
        }

        let house = House {
            stake: self.stake,
            hand: self.hand,
            players: self.players.clone(),
            best_only: self.best_only,
        };
        let turnouts = match &self.vary {
            // `--strips 40 --vary strips=20,60` compares the usual turnout with the others.
            Some(vary) if invocation::has(vary.name()) => {
                vary.values.iter().map(|value| vec![value.clone()]).chain([Vec::new()]).collect()
            }
            _ => vary::combinations(self.vary.as_slice())?,
        };
        let mut nights = Vec::new();
        for settings in turnouts {
            let varied = |rules| settings.iter().fold(rules, |rules, setting| setting.apply(rules));
            let cards = self.game.game(varied(rules.clone()), self.output.quiet)?;
            let night = Night::new(varied(cards.rules()), &prizes, house.clone());
            nights.push(night.map_err(Failure::usage)?);
        }
        nights.sort_by_key(|night| night.cards().cards());
        nights.dedup_by_key(|night| night.cards().cards());
        Ok(nights)
    }

    /// The summary of each night, as far as they were played before a signal.
    fn play(
        &self,
        nights: &[Night],
        seed: u64,
        trials: u64,
        games: Option<&Output>,
    ) -> Result<Vec<NightSummary>> {
        let simulator = self.trials.simulator(SimdLevel::best())?;
        let mut draft = games.map(Output::draft).transpose()?;
        let mut summaries = Vec::new();
        for night in nights {
            let control = signals::catch()?;
            if control.is_stopped() {
                break;
            }
            let rows = draft.as_mut().map(|draft| draft.writer() as _);
            let play = || night.play(&simulator, seed, trials, &control, rows);
            let summary =
                progress::play(&control, night.cards(), 0..trials, self.output.quiet, play);
            summaries
                .extend(summary.map_err(|error| games.unwrap_or(&Output::Stdout).failure(&error))?);
        }
        // A run that was stopped before its first game replaces no file.
        if let Some(draft) = draft
            && !summaries.is_empty()
        {
            draft.commit()?;
        }
        Ok(summaries)
    }
}
