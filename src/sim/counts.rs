//! The histograms that trials are counted in.

use std::collections::BTreeMap;

use crate::{Game, Table, Ties};

/// How a number of trials ended, under every tie rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    pub(crate) fair: Table<u64>,
    pub(crate) priority: Table<u64>,
    pub(crate) all: Table<u64>,
    pub(crate) winners: BTreeMap<usize, u64>,
    pub(crate) cards: Vec<CardCounts>,
}

/// The wins of one card of a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardCounts {
    /// Games credited to the card, one winner of each game being picked at random.
    pub credited: u64,
    /// Games that it won alone.
    pub sole: u64,
    /// Games that it won on the same ball as other cards.
    pub shared: u64,
}

impl CardCounts {
    pub(super) fn add_win(&mut self, winners: usize) {
        self.sole += u64::from(winners == 1);
        self.shared += u64::from(winners > 1);
    }
}

impl Counts {
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            fair: Table::zeros(game),
            priority: Table::zeros(game),
            all: Table::zeros(game),
            winners: BTreeMap::new(),
            cards: vec![CardCounts::default(); game.deck().map_or(0, |_| game.cards())],
        }
    }

    /// The number of games counted.
    pub fn trials(&self) -> u64 {
        self.fair.values().iter().sum()
    }

    /// The games credited to each turn and way under a tie rule.
    pub fn table(&self, ties: Ties) -> &Table<u64> {
        match ties {
            Ties::Fair => &self.fair,
            Ties::Priority => &self.priority,
            Ties::All => &self.all,
        }
    }

    /// The games by how many cards won on the same ball. Numbers that never came up are left out.
    pub fn winners(&self) -> &BTreeMap<usize, u64> {
        &self.winners
    }

    /// The wins of each card of the deck, or nothing without a deck.
    pub fn cards(&self) -> &[CardCounts] {
        &self.cards
    }

    /// Counts games whose last ball finished `ways`, of which the fair rule picked `ways[pick]`.
    #[inline(always)]
    pub(super) fn add_games(&mut self, turn: usize, ways: &[u8], pick: usize, games: u64) {
        self.fair[(turn, ways[pick].into())] += games;
        self.priority[(turn, ways[0].into())] += games;
        for &way in ways {
            self.all[(turn, way.into())] += games;
        }
    }

    pub(super) fn add_winners(&mut self, winners: usize, games: u64) {
        if games > 0 {
            *self.winners.entry(winners).or_default() += games;
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.fair.add(&other.fair);
        self.priority.add(&other.priority);
        self.all.add(&other.all);
        for (&winners, &games) in &other.winners {
            self.add_winners(winners, games);
        }
        for (sum, card) in self.cards.iter_mut().zip(&other.cards) {
            sum.credited += card.credited;
            sum.sole += card.sole;
            sum.shared += card.shared;
        }
    }
}
