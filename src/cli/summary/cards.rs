//! Shared prizes, and the best and worst cards of a deck.

use std::cmp::Reverse;

use bingosim::{
    Deck,
    record::Record,
    stats::{ChiSquare, Estimate},
};
use foldhash::HashMap;
use itertools::Itertools;

use super::{
    Findings,
    format::{self, Digits, counted},
    turns,
};

/// The most duplicates that are named.
const NAMED: usize = 3;

/// The places of a deck's cards, from the most wins to the fewest.
pub fn ranking(run: &Record) -> Vec<usize> {
    let cards = run.counts().cards();
    (0..cards.len()).sorted_by_key(|&card| Reverse(cards[card].credited)).collect()
}

fn name(deck: &Deck, card: usize) -> String {
    let (place, id) = ((card + 1).to_string(), &deck.ids()[card]);
    if *id == place {
        format!("card {place}")
    } else {
        format!("card {place} (id {})", format::shown(id))
    }
}

impl Findings<'_> {
    pub fn winner_statistics(&self) -> Vec<String> {
        if self.game.cards() == 1 {
            return Vec::new();
        }
        let exact = self
            .exact
            .map(|exact| (2..=self.game.cards()).map(|n| exact.chance_of_winners(n)).sum());
        let shared = match self.run {
            Some(run) => {
                let games = run.counts().winners().range(2..).map(|(_, games)| games).sum();
                let share = Estimate::share(games, run.trials());
                let digits = Digits::percent_of(&share).at_least(2);
                let exact = exact.map(|exact| format!("; exact {}%", digits.plain(exact)));
                format::percent_within(&share) + &exact.unwrap_or_default()
            }
            None => format::exact_percent(exact.unwrap_or_default()),
        };
        let mean = turns::mean(self.sampled_winners().as_ref(), self.exact_winners().as_ref());
        vec![format!("Mean winners {mean}"), format!("Shared prize {shared}")]
    }

    pub fn deck_statistics(&self) -> Vec<String> {
        let Some((run, deck)) = self.run.zip(self.game.deck()).filter(|_| self.game.cards() > 1)
        else {
            return Vec::new();
        };
        let wins = run.counts().cards().iter().map(|card| card.credited).collect_vec();
        let ranking = ranking(run);
        let extreme = |title, card: usize| {
            let share = format::percent_within(&Estimate::share(wins[card], run.trials()));
            format!("{title}: {}, {share}", name(deck, card))
        };
        let spread = match ChiSquare::test(&wins, &vec![1.0 / wins.len() as f64; wins.len()]) {
            None => "There are too few trials to tell the cards apart".into(),
            Some(test) => {
                let is = if test.p_value < 0.05 { "more than" } else { "no more than" };
                format!("The spread is {is} chance would give ({})", turns::describe(&test))
            }
        };
        let extremes = [extreme("Best", ranking[0]), extreme("Worst", ranking[ranking.len() - 1])];
        extremes.into_iter().chain([spread]).chain(duplicates(deck)).collect()
    }
}

fn duplicates(deck: &Deck) -> Option<String> {
    let mut first_with = HashMap::default();
    let originals = deck
        .cards()
        .enumerate()
        .map(|(card, numbers)| (card, *first_with.entry(numbers).or_insert(card)));
    let copies = originals.filter(|(card, original)| card != original).collect_vec();
    let describe =
        |&(card, original)| format!("{} repeats {}", name(deck, card), name(deck, original));
    let named = copies.iter().take(NAMED).map(describe).join("; ");
    let more = if copies.len() > NAMED { "; ..." } else { "" };
    (!copies.is_empty())
        .then(|| format!("{}: {named}{more}", counted(copies.len(), "duplicate card")))
}
