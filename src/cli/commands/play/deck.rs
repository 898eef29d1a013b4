//! Real calls, checked against a deck.

use std::path::Path;

use bingosim::{
    Game,
    cards::Labels,
    play::{Calls, Check, Claim},
};
use itertools::Itertools;

use crate::cli::{
    console::{self, BOLD},
    drawing,
    failure::{Failure, Result},
    files::{self, Fill},
    format::{capitalised, count, counted},
};

/// The most winners that are drawn, and the most cards in a list.
const DRAWN: usize = 6;
const LISTED: usize = 20;
const SEE_OUT: &str = "; --out writes them all";

struct CheckedDeck<'a> {
    game: &'a Game,
    labels: Option<&'a Labels>,
    check: Check<'a>,
    noun: &'static str,
}

/// Gives the paragraphs to show, and the receipt of `write` for the CSV of winners.
pub fn check(
    path: &Path,
    game: &Game,
    labels: Option<&Labels>,
    write: &dyn Fn(Fill) -> Result<String>,
) -> Result<(Vec<String>, String)> {
    let read = |bytes| Calls::read(bytes, game, labels);
    let calls = read(files::read(path, |start| read(start.into()).map(drop))?);
    let calls = calls.map_err(|error| Failure::in_file(path, error))?;
    for warning in &calls.warnings {
        console::warn(format_args!("{}: {warning}", path.display()));
    }
    let check = Check::new(game, &calls.balls).expect("the game was read from a deck");
    let deck = CheckedDeck { game, labels, check, noun: drawing::noun(game) };

    let (cards, called) =
        (counted(game.cards(), drawing::noun(game)), counted(calls.balls.len(), "call"));
    let need = if game.need() > 1 { format!(" --need {}", game.need()) } else { String::new() };
    let mut paragraphs =
        vec![format!("{cards} of {}, {called}, --pattern {}{need}", game.size(), game.goal())];
    paragraphs.extend(deck.winners());
    paragraphs.push(deck.one_away(calls.balls.len()));
    Ok((paragraphs, write(&|out| deck.check.write_csv(labels, out))?))
}

impl CheckedDeck<'_> {
    fn claim(&self, claim: &Claim) -> String {
        let ways = claim.ways.iter().map(|way| way.location()).join(" and ");
        format!("{}, by {ways}", drawing::name(self.game, claim.card))
    }

    fn call(&self, claim: &Claim) -> String {
        let ball = drawing::call(self.game, claim.ball, self.labels);
        let is_a_bare_number = ball.parse::<u32>().is_ok();
        format!("call {} ({}{ball})", claim.turn, if is_a_bare_number { "number " } else { "" })
    }

    fn winners(&self) -> Vec<String> {
        let mut winners = self.check.winners().peekable();
        let Some(first) = winners.peek().cloned() else {
            return vec![format!("{BOLD}No {} has won.{BOLD:#}", self.noun)];
        };
        let tied = winners.peeking_take_while(|claim| claim.turn == first.turn).collect_vec();
        let shared = if tied.len() > 1 {
            format!(", shared by {}", counted(tied.len(), self.noun))
        } else {
            String::new()
        };
        let mut paragraphs = vec![format!("{BOLD}Bingo on {}{shared}{BOLD:#}", self.call(&first))];
        for claim in tied.iter().take(DRAWN) {
            let is_marked = |ball| self.check.is_marked(ball, claim.turn);
            let card = drawing::card(self.game, claim.card, self.labels, is_marked);
            paragraphs.push(format!("{}\n{card}", capitalised(&self.claim(claim))));
        }
        if let Some(others) = tied.get(DRAWN..).filter(|others| !others.is_empty()) {
            let lines = others.iter().map(|claim| self.claim(claim));
            paragraphs.push(list("On the same call:", lines, others.len(), SEE_OUT));
        }
        if let later @ 1.. = winners.len() {
            let lines =
                winners.map(|claim| format!("{}: {}", self.call(&claim), self.claim(&claim)));
            let title = format!("{} won on a later call:", counted(later, self.noun));
            paragraphs.push(list(&title, lines, later, SEE_OUT));
        }
        paragraphs
    }

    fn one_away(&self, calls: usize) -> String {
        let lines = self.check.one_away().map(|waiting| {
            let needs =
                waiting.needs.iter().map(|&ball| drawing::call(self.game, ball, self.labels));
            format!("{} needs {}", drawing::name(self.game, waiting.card), needs.format(" or "))
        });
        match self.check.one_away().count() {
            0 => format!("After call {calls}, no {} is one call away.", self.noun),
            cards => {
                let (who, are) = (counted(cards, self.noun), if cards == 1 { "is" } else { "are" });
                list(&format!("After call {calls}, {who} {are} one call away:"), lines, cards, "")
            }
        }
    }
}

fn list(title: &str, lines: impl Iterator<Item = String>, total: usize, advice: &str) -> String {
    let more =
        (total > LISTED).then(|| format!("and {} more{advice}", count((total - LISTED) as u64)));
    format!("{title}\n  {}", lines.take(LISTED).chain(more).join("\n  "))
}
