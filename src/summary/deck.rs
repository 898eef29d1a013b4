//! How the cards of a deck compare.

use std::cmp::Reverse;

use foldhash::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Evidence, Figure};
use crate::{record::Record, stats::ChiSquare};

/// About how many cards of a larger deck are listed, at even steps of rank.
const MOST_LISTED: usize = 200;
/// The best and the worst cards that are always listed, and the copies that are named.
const NAMED: usize = 5;

/// The cards of a deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeckSummary {
    /// The cards from best to worst. Beyond 200, it is the five best, the five worst and an even
    /// sample between; [`Counts::cards`](crate::sim::Counts::cards) has them all.
    pub cards: Vec<CardShare>,
    /// The cards' wins against equal shares, if there are enough trials.
    pub spread: Option<ChiSquare>,
    /// How strongly that shows some cards to be better than others.
    pub evidence: Evidence,
    /// How many cards repeat an earlier one.
    pub duplicates: usize,
    /// The first five of those, each with the card that it repeats.
    pub first_duplicates: Vec<[CardName; 2]>,
}

/// One card of a deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardName {
    /// Its place in the deck, from 1.
    pub place: usize,
    /// Its id.
    pub id: String,
}

/// How often one card wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardShare {
    /// The card.
    #[serde(flatten)]
    pub card: CardName,
    /// Its place among the cards by wins, from 1.
    pub rank: usize,
    /// The share of games credited to it, one winner of each being picked at random.
    pub share: Figure,
    /// The games that it won alone.
    pub sole: u64,
    /// The games that it won with others.
    pub shared: u64,
}

impl DeckSummary {
    pub(super) fn of(run: &Record) -> Option<Self> {
        let deck = run.game().deck()?;
        let counts = run.counts().cards();
        let total = counts.len();
        if total == 1 {
            return None;
        }
        let name = |card: usize| CardName { place: deck.place(card), id: deck.ids()[card].clone() };

        let ranked = (0..total).sorted_by_key(|&card| Reverse(counts[card].credited)).enumerate();
        let is_listed = |&(rank, _): &(usize, _)| {
            rank < NAMED || rank + NAMED >= total || rank % total.div_ceil(MOST_LISTED) == 0
        };
        let cards = ranked.filter(is_listed).map(|(rank, card)| CardShare {
            card: name(card),
            rank: rank + 1,
            share: Figure::share(counts[card].credited, run.trials()),
            sole: counts[card].sole,
            shared: counts[card].shared,
        });
        let wins = counts.iter().map(|card| card.credited).collect_vec();
        let spread = ChiSquare::test(&wins, &vec![1.0 / total as f64; total]);

        let mut first_with = HashMap::default();
        let mut copies = Vec::new();
        for (card, numbers) in deck.cards().enumerate() {
            let original = *first_with.entry(numbers).or_insert(card);
            if card != original {
                copies.push([card, original]);
            }
        }
        Some(Self {
            cards: cards.collect(),
            spread,
            evidence: spread.map_or(Evidence::Absent, |test| Evidence::of_p_value(test.p_value)),
            duplicates: copies.len(),
            first_duplicates: copies.iter().take(NAMED).map(|pair| pair.map(name)).collect(),
        })
    }
}
