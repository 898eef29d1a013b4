//! Shared prizes, and the best and worst cards of a deck.

use bingosim::{
    Summary,
    summary::{CardName, CardShare, DeckSummary, Evidence},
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
    let title = "Each card's share of the prizes, with shared prizes split:".into();
    [title].into_iter().chain(extremes).chain([spread]).chain(duplicates).collect()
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
        &["Id", "Card", "Rank", "Share of prizes", "95% interval", "Won alone", "Won shared"],
        listed.map(row),
    )
}
