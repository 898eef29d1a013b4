//! `bingosim deal`

use std::path::PathBuf;

use bingosim::{
    MAX_BALLS, Rules,
    deal::{self, Deal, NoOrder, Order},
};
use clap::{Arg, Args};
use serde_json::json;

use crate::cli::{
    console,
    failure::{Failure, Result},
    files::{Content, FileFormat, Fill, Output, write_together},
    format,
    options::{GameOptions, OutputOptions, numbers, random_seed, refused},
    printing::Printout,
};

const EXAMPLES: &str = "\
The cards all differ, and a seed deals the same cards in every release. Give the CSV file to
--deck with the same game. For cards to print, name the file X.html and open it in a browser.

Examples:
  bingosim deal --game 75-ball --cards 100 --out cards.csv
  bingosim deal --strips 20 --seed 7 --out book.html
  bingosim deal --size 4 --items words.txt --cards 30 --title 'Class 4B' --out class.html
  bingosim deal --game 75-ball --cards 30 --ends-on 20 --out party.html";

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
    /// X.csv, or X.html for a page to print with X.csv beside it
    #[arg(long, value_name = "PATH", default_value = "-")]
    out: PathBuf,
    /// A heading for each printed card
    #[arg(long, value_name = "TEXT", value_parser = short_title)]
    title: Option<String>,
    /// Choose an order of calls on which one card alone wins, on this call
    ///
    /// It is picked at random among such orders, and goes on the caller's sheet and in X.calls.txt
    #[arg(long, value_name = "TURN", value_parser = numbers::up_to::<MAX_BALLS>)]
    ends_on: Option<usize>,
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

fn short_title(text: &str) -> std::result::Result<String, &'static str> {
    match text.chars().count() {
        ..=80 => Ok(text.into()),
        _ => Err("expected at most 80 characters, to fit above a card"),
    }
}

impl DealCommand {
    pub fn run(self) -> Result {
        let is_a_page = FileFormat::of(&self.out) == Some(FileFormat::Html);
        let is_a_file = Output::new(&self.out)?.file().is_some();
        if self.game.deck.path().is_some() {
            return Err(Failure::usage("deal makes new cards, so it takes no --deck"));
        } else if self.title.is_some() && !is_a_page {
            return Err(Failure::usage("--title heads printed cards, so it needs --out X.html"));
        } else if self.ends_on.is_some() && !is_a_file {
            return Err(Failure::usage(
                "--ends-on writes X.calls.txt, so it needs --out X.html or X.csv",
            ));
        }
        let seed = self.seed.unwrap_or_else(random_seed);
        let game = self.game.game(Rules::new(), self.output.quiet)?;
        let dealt = deal::cards(&game, seed).map_err(Failure::usage)?;
        let order = self.ends_on.map(|turn| order_ending_on(&dealt, turn)).transpose()?;
        let labels = self.game.deck.items()?.map_or(&[][..], |items| items.names());
        if !labels.is_empty() {
            console::send(&json!({ "kind": "items", "names": labels }));
        }

        let printout = Printout::new(&dealt, labels, self.title.as_deref());
        let page: Fill = &|out| printout.write(order.as_ref(), out);
        let csv: Fill = &|out| dealt.write_csv(labels, out);
        let calls: Fill = &|out| {
            let words = dealt.calls(labels);
            let mut balls = order.iter().flat_map(|order| &order.calls);
            balls.try_for_each(|&ball| writeln!(out, "{}", words[usize::from(ball) - 1]))
        };
        let mut outputs = self.output.plan(&self.game.inputs())?;
        let mut files = Vec::new();
        if is_a_page {
            files.push((outputs.claim(&self.out, Content::Dealt(page))?, page));
        }
        // A page that goes to a pipe has no CSV beside it.
        let csv_path = if is_a_page { &self.out.with_extension("csv") } else { &self.out };
        if is_a_file || !is_a_page {
            files.push((outputs.csv(csv_path, Content::Dealt(csv))?, csv));
        }
        if order.is_some() {
            let path = self.out.with_extension("calls.txt");
            files.push((outputs.claim(&path, Content::Dealt(calls))?, calls));
        }
        if is_a_file {
            outputs.check_beside_cards(csv_path, Content::Dealt(csv))?;
        }

        if self.seed.is_none() {
            console::note(format_args!("seed {seed}"));
        }
        let receipt = write_together(&files)?;
        let notice = order.as_ref().map(|order| printout.notice(order)).unwrap_or_default();
        if outputs.has_stream() { Ok(()) } else { outputs.show(&notice, &receipt) }
    }
}

fn order_ending_on(dealt: &Deal, turn: usize) -> Result<Order> {
    let calls = dealt.game().balls();
    if turn > calls {
        return Err(Failure::usage(format!("--ends-on {turn}: the game has only {calls} calls")));
    }
    dealt.order_ending_on(turn, dealt.seed()).map_err(|NoOrder { tried, within_reach }| {
        let advice = if within_reach.is_empty() {
            "Every game was a tie, so try fewer cards, more balls or another pattern".into()
        } else {
            let turns = format::turns(&Vec::from_iter(within_reach));
            format!("With --seed {}, these calls are within reach: {turns}", dealt.seed())
        };
        Failure::usage(format!(
            "--ends-on {turn}: in {}, no card won alone on that call. {advice}",
            format::counted(tried, "random order")
        ))
    })
}
