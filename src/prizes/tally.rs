//! Counts over many nights. All are whole numbers, so workers can add them up in any order.

use std::collections::BTreeMap;

use super::Night;

/// Values below this are counted in a plain list.
const SMALL: u64 = 1024;
/// Larger ones share a bin if they agree in this many leading bits. That bounds the memory, and
/// moves a value by under 0.002%.
const BIN_BITS: u32 = 17;

/// What is counted of each night. Money is in ten-thousandths.
#[derive(Clone, Copy)]
pub(super) enum Counted {
    /// By prize: the cards that won it.
    WinningCards,
    /// By prize: the first turn on which it was won.
    Turn,
    /// By prize that is progressive or has an `after`: the first turn that finished its pattern, even
    /// if that won nothing.
    FirstFinish,
    /// By game: what it paid for the prizes whose cost is known in no other way.
    GameCost,
    /// By game: how many calls before its limit it was over.
    CallsSpared,

    // What follows is counted only in the nights that are kept.
    /// What the night paid beyond its certain prizes.
    Extra,
    /// 1 if the night paid more than it took.
    Loss,
    /// 1 if some player won two prizes.
    RepeatWinner,
    /// By group of players: those who won anything. Group 0 is everybody, and then come the hands.
    WinningPlayers,
    /// By group: those who were paid more than their cards cost.
    PlayersInProfit,
    /// By group: all that they were paid.
    Winnings,
}

const KINDS: usize = Counted::Winnings as usize + 1;

/// What some nights came to. A value of 0 need not be counted, so a game in which no card finishes
/// in time costs no work.
#[derive(Default)]
pub(super) struct Tally {
    pub nights: u64,
    /// The nights that were not kept, since another sample stands for them.
    pub passed_over: u64,
    histograms: Vec<[Histogram; KINDS]>,
}

impl Tally {
    pub fn new(night: &Night) -> Self {
        let indexes = night.offers.len().max(night.groups());
        Self { histograms: vec![Default::default(); indexes], ..Self::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, what: Counted, index: usize, value: u64) {
        let histogram = &mut self.histograms[index][what as usize];
        match histogram.small.get_mut(value as usize) {
            Some(nights) => *nights += 1,
            None => histogram.add(value, 1),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.nights += other.nights;
        self.passed_over += other.passed_over;
        let others = other.histograms.as_flattened();
        for (histogram, other) in self.histograms.as_flattened_mut().iter_mut().zip(others) {
            for (value, &nights) in (0..).zip(&other.small) {
                histogram.add(value, nights);
            }
            for (&key, other) in &other.large {
                let bin = histogram.large.entry(key).or_default();
                bin.nights += other.nights;
                bin.sum += other.sum;
            }
        }
    }

    /// Each value above 0 that was seen, from the least, with its number of nights.
    pub fn seen(&self, what: Counted, index: usize) -> Vec<(f64, u64)> {
        let Histogram { small, large } = &self.histograms[index][what as usize];
        let small = (0..).zip(small).map(|(value, &nights)| (f64::from(value), nights));
        let large = large.values().map(|bin| (bin.sum as f64 / bin.nights as f64, bin.nights));
        small.chain(large).filter(|&(value, nights)| value > 0.0 && nights > 0).collect()
    }

    /// The nights with a value above 0.
    pub fn nights_with(&self, what: Counted, index: usize) -> u64 {
        self.seen(what, index).iter().map(|(_, nights)| nights).sum()
    }
}

#[derive(Clone, Default)]
struct Histogram {
    small: Vec<u64>,
    large: BTreeMap<u64, Bin>,
}

/// A bin keeps the sum of its values, so that means lose nothing.
#[derive(Clone, Default)]
struct Bin {
    nights: u64,
    sum: u128,
}

impl Histogram {
    fn add(&mut self, value: u64, nights: u64) {
        if value < SMALL {
            if self.small.len() <= value as usize {
                self.small.resize(value as usize + 1, 0);
            }
            self.small[value as usize] += nights;
        } else {
            let dropped_bits = (value.ilog2() + 1).saturating_sub(BIN_BITS);
            let bin = self.large.entry(value >> dropped_bits << dropped_bits).or_default();
            bin.nights += nights;
            bin.sum += u128::from(value) * u128::from(nights);
        }
    }
}
