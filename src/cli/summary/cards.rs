//! Shared prizes, one player's cards, and the best and worst cards of a deck.

use bingosim::{
    Summary,
    summary::{CardName, CardShare, DeckSummary, Evidence, Mine},
};
use itertools::Itertools;

use super::{Digits, TextTable, turns};
use crate::cli::format::{self, counted};

/// How many of the best cards are listed, and how many of the worst.
const LISTED: usize = 5;

pub fn prize(summary: &Summary) -> Vec<String> {
    match (summary.rules.cards, summary.rules.strips) {
        (1, _) => Vec::new(),
        (_, Some(1)) => {
            vec!["The prize is never shared, since a strip has each number once".into()]
        }
        _ => vec![
            format!("Mean winners {}", Digits::number(summary.prize.mean_winners).in_full()),
            format!("Shared prize {}", Digits::percent(summary.prize.shared).in_full()),
        ],
    }
}

/// The answer to `--mine`.
pub fn mine(summary: &Summary) -> Vec<String> {
    let Some(Mine { cards, win, whole_prize, part, .. }) = summary.prize.mine else {
        return Vec::new();
    };
    let all = format::count(summary.rules.cards as u64);
    let held = match summary.rules.strips {
        Some(_) => "tickets, in whole strips",
        None => "cards",
    };
    vec![
        format!("With {} of the {all} {held}, picked at random:", format::count(cards as u64)),
        format!("Chance to win {}", Digits::percent(win).in_full()),
        format!("Chance to keep the whole prize {}", Digits::percent(whole_prize).in_full()),
        format!("Expected part of the prize {}", Digits::percent(part).brief().value()),
    ]
}

fn name(CardName { place, id, .. }: &CardName) -> String {
    match *id == place.to_string() {
        true => format!("card {place}"),
        false => format!("card {place} (id {})", format::shown(id)),
    }
}

pub fn deck(summary: &Summary) -> Vec<String> {
    let Some(deck) = &summary.deck else { return Vec::new() };
    let extremes = [("Best", deck.cards.first()), ("Worst", deck.cards.last())];
    let extremes = extremes.into_iter().filter_map(|(title, card)| {
        Some(format!("{title}: {}, {}", name(&card?.card), Digits::percent(card?.share).in_full()))
    });
    let is = match deck.evidence {
        Evidence::Strong => "is more than chance would give",
        Evidence::Weak => "is wide, but may be chance",
        Evidence::Absent => "is no more than chance would give",
    };
    let spread = match &deck.spread {
        Some(test) => format!("The spread {is} ({})", turns::describe(test)),
        None => "There are too few trials to tell the cards apart".into(),
    };
    let repeats = deck.first_duplicates.iter().map(|pair| pair.iter().map(name).join(" repeats "));
    let duplicates = (deck.duplicates > 0).then(|| {
        format!(
            "{}: {}",
            counted(deck.duplicates, "duplicate card"),
            format::some_of(repeats, 3, deck.duplicates)
        )
    });
    extremes.chain([spread]).chain(duplicates).collect()
}

pub fn best_and_worst(deck: &DeckSummary) -> TextTable {
    let row = |card: &CardShare| {
        let [place, rank, sole, shared] =
            [card.card.place as u64, card.rank as u64, card.sole, card.shared].map(format::count);
        let share = Digits::percent(card.share);
        vec![
            format::shown(&card.card.id),
            place,
            rank,
            share.value(),
            share.interval(),
            sole,
            shared,
        ]
    };
    let (best, others) = deck.cards.split_at(LISTED.min(deck.cards.len()));
    let listed = best.iter().chain(&others[others.len().saturating_sub(LISTED)..]);
    TextTable::new(
        &["Id", "Card", "Rank", "Share", "95% interval", "Alone", "Shared"],
        listed.map(row),
    )
}
