//! The histograms that trials are counted in.

use std::collections::BTreeMap;

use super::stream::Sfc64;
use crate::{Game, Ties, TurnTable};

/// How a number of trials ended, under every tie rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    pub(crate) fair: TurnTable<u64>,
    pub(crate) priority: TurnTable<u64>,
    pub(crate) all: TurnTable<u64>,
    pub(crate) winners: BTreeMap<usize, u64>,
    pub(crate) cards: Vec<CardCounts>,
}

/// The wins of one card of a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardCounts {
    /// Games credited to the card, one winner of each game being picked at random.
    pub credited: u64,
    /// Games that it won alone.
    pub sole: u64,
    /// Games that it won on the same ball as other cards.
    pub shared: u64,
}

impl CardCounts {
    pub(super) fn add_win(&mut self, winners: usize, is_credited: bool) {
        self.credited += u64::from(is_credited);
        self.sole += u64::from(winners == 1);
        self.shared += u64::from(winners > 1);
    }
}

/// The ways that one ball finished, at least one, with way 0 in the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WaySet(pub u128);

impl WaySet {
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The way that has `index` others before it.
    #[inline(always)]
    pub fn nth(self, index: usize) -> usize {
        (0..index).fold(self.0, |rest, _| rest & (rest - 1)).trailing_zeros() as usize
    }

    /// The way, if there is only one.
    #[inline(always)]
    pub fn lone(self) -> Option<usize> {
        if self.0 & (self.0 - 1) == 0 { Some(self.nth(0)) } else { None }
    }

    /// The way that the fair rule credits. A lone way uses no randomness.
    #[inline]
    pub fn pick(self, random: &mut Sfc64) -> usize {
        self.lone().unwrap_or_else(|| self.nth(random.pick(self.len())))
    }
}

impl Counts {
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            fair: TurnTable::zeros(game),
            priority: TurnTable::zeros(game),
            all: TurnTable::zeros(game),
            winners: BTreeMap::new(),
            cards: vec![CardCounts::default(); game.deck().map_or(0, |_| game.cards())],
        }
    }

    /// The number of games counted.
    pub fn trials(&self) -> u64 {
        self.fair.values().iter().sum()
    }

    /// The games credited to each turn and way under a tie rule.
    pub fn table(&self, ties: Ties) -> &TurnTable<u64> {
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

    /// Counts games whose last ball finished `ways`, of which the fair rule picked `credited`.
    #[inline(always)]
    pub(super) fn add_games(&mut self, turn: usize, mut ways: WaySet, credited: usize, games: u64) {
        self.fair[(turn, credited)] += games;
        self.priority[(turn, ways.nth(0))] += games;
        while ways.0 != 0 {
            self.all[(turn, ways.nth(0))] += games;
            ways.0 &= ways.0 - 1;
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
