//! Real calls, checked against a deck.

use std::path::Path;

use bingosim::{
    Deck, Game, Way,
    cards::Labels,
    play::{Check, Claim, Shortfall, read_calls},
};
use itertools::Itertools;

use crate::cli::{
    console::BOLD,
    drawing,
    failure::{Failure, Result},
    files::{self, Fill},
    format::{capitalised, count, counted, shown},
};

/// The most winners that are drawn, and the most cards in a list.
const DRAWN: usize = 6;
const LISTED: usize = 20;
/// The ways that are shown of a card that has not won.
const NEAREST: usize = 3;
const SEE_OUT: &str = "; --out writes them all";

struct CheckedDeck<'a> {
    game: &'a Game,
    labels: Option<&'a Labels>,
    check: Check<'a>,
    noun: &'static str,
    calls: usize,
}

/// The places, from 1, of the cards that have this id, or else the place that it names.
pub fn places_of(id: &str, game: &Game) -> Result<Vec<usize>> {
    let ids = game.deck().map(Deck::ids).unwrap_or_default();
    let mut indices = ids.iter().positions(|other| other == id).collect_vec();
    if indices.is_empty() {
        // Nobody shouts the zeros of `0417`.
        let bare = id.trim_start_matches('0');
        indices.extend(
            ids.iter().positions(|other| other.trim_start_matches('0').eq_ignore_ascii_case(bare)),
        );
    }
    match id.parse() {
        _ if !indices.is_empty() => Ok(indices.iter().map(|index| index + 1).collect()),
        Ok(place) if (1..=ids.len()).contains(&place) => Ok(vec![place]),
        _ => Err(Failure::usage(format!(
            "--card {}: no {} has that id, and the places are 1 to {}",
            shown(id),
            drawing::noun(game),
            ids.len()
        ))),
    }
}

/// Gives the paragraphs to show, and the receipt of `write` for the CSV of winners. With `places`,
/// only those cards are shown.
pub fn check(
    path: &Path,
    game: &Game,
    labels: Option<&Labels>,
    places: Option<Vec<usize>>,
    write: &dyn Fn(Fill) -> Result<String>,
) -> Result<(Vec<String>, String)> {
    let calls = files::read_with(path, |bytes| read_calls(bytes, game, labels))?;
    let check = Check::new(game, &calls).expect("the game was read from a deck");
    let deck = CheckedDeck { game, labels, check, noun: drawing::noun(game), calls: calls.len() };

    let cards = counted(game.cards(), deck.noun);
    let called = counted(calls.len(), "call");
    let need = if game.need() > 1 { format!(" --need {}", game.need()) } else { String::new() };
    let mut paragraphs =
        vec![format!("{cards} of {}, {called}, --pattern {}{need}", game.size(), game.goal())];
    match places {
        Some(places) => paragraphs.extend(places.into_iter().map(|place| deck.verdict(place))),
        None => paragraphs.extend(deck.winners().into_iter().chain([deck.one_away()])),
    }
    Ok((paragraphs, write(&|out| deck.check.write_csv(labels, out))?))
}

impl CheckedDeck<'_> {
    fn ways(&self, ways: &[&Way]) -> String {
        ways.iter()
            .map(|way| drawing::location(way.location(), self.game.blackout_word()))
            .join(" and ")
    }

    fn balls(&self, balls: &[u16], joint: &str) -> String {
        balls.iter().map(|&ball| drawing::call(self.game, ball, self.labels)).join(joint)
    }

    fn claim(&self, claim: &Claim) -> String {
        format!("{}, by {}", drawing::name(self.game, claim.card), self.ways(&claim.ways))
    }

    fn marked(&self, card: usize, turn: usize) -> String {
        drawing::card(self.game, card, self.labels, |ball| self.check.is_marked(ball, turn))
    }

    /// Whether the card at a place has won, or else what it lacks, with all its marks.
    fn verdict(&self, place: usize) -> String {
        let deck = self.game.deck().expect("the game was read from a deck");
        let Some(card) = (0..self.game.cards()).find(|&card| deck.place(card) == place) else {
            let noun = capitalised(self.noun);
            return format!(
                "{BOLD}{noun} {place} is not in play{BOLD:#}: --deck-cards leaves it out."
            );
        };
        let (verdict, detail) = match self.check.claim(card) {
            Some(claim) => (
                format!("has won on {}, by {}", self.call(&claim), self.ways(&claim.ways)),
                self.rivals(&claim),
            ),
            None => ("has not won".into(), self.shortfalls(card)),
        };
        let name = capitalised(&drawing::name(self.game, card));
        format!("{BOLD}{name} {verdict}{BOLD:#}\n{}\n{detail}", self.marked(card, self.calls))
    }

    /// The other cards that won no later than this one.
    fn rivals(&self, claim: &Claim) -> String {
        let winners = self.check.winners().take_while(|other| other.turn <= claim.turn);
        let rivals = winners.filter(|other| other.card != claim.card).collect_vec();
        let lines =
            rivals.iter().map(|rival| format!("{}: {}", self.call(rival), self.claim(rival)));
        match rivals.first() {
            None => format!("No other {} had won by then.", self.noun),
            Some(first) if first.turn < claim.turn => {
                list("It was not the first:", lines, rivals.len(), SEE_OUT)
            }
            Some(_) => list("It shares the win:", lines, rivals.len(), SEE_OUT),
        }
    }

    fn shortfalls(&self, card: usize) -> String {
        let finished = self.check.finished(card, self.calls);
        let title = match finished.len() {
            0 => "It is nearest to these:".into(),
            _ => format!(
                "It has {}, but needs {} ways. It is nearest to these:",
                self.ways(&finished),
                self.game.need()
            ),
        };
        let nearest = self.check.shortfalls(card).into_iter().take(NEAREST.max(self.game.need()));
        let lines = nearest.map(|Shortfall { way, parts }| {
            let parts = parts.iter().map(|(calls, balls)| match *calls == balls.len() {
                true => self.balls(balls, ", "),
                false => format!("any {calls} of {}", self.balls(balls, ", ")),
            });
            format!("{} lacks {}", self.ways(&[way]), parts.format(", and "))
        });
        list(&title, lines, 0, "")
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
            let card = self.marked(claim.card, claim.turn);
            paragraphs.push(format!("{}\n{card}", capitalised(&self.claim(claim))));
        }
        if let Some(others @ [_, ..]) = tied.get(DRAWN..) {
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

    fn one_away(&self) -> String {
        let lines = self.check.one_away().map(|waiting| {
            format!(
                "{} needs {}",
                drawing::name(self.game, waiting.card),
                self.balls(&waiting.needs, " or ")
            )
        });
        let cards = self.check.one_away().count();
        let who = match cards {
            0 => return format!("After call {}, no {} is one call away.", self.calls, self.noun),
            1 => format!("1 {} is", self.noun),
            _ => format!("{} are", counted(cards, self.noun)),
        };
        list(
            &format!("After call {}, {who} one call away:", self.calls),
            lines,
            cards,
            "; --card checks any one",
        )
    }
}

fn list(title: &str, lines: impl Iterator<Item = String>, total: usize, advice: &str) -> String {
    let mut list = format!("{title}\n  {}", lines.take(LISTED).join("\n  "));
    if total > LISTED {
        list += &format!("\n  and {} more{advice}", count((total - LISTED) as u64));
    }
    list
}
