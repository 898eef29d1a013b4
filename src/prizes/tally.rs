//! Counts over many games. All are whole numbers, so workers can add them up in any order.

use std::collections::BTreeMap;

use super::{Evening, money::UNITS, settle::Settlement};
use crate::{stats::Distribution, summary::Figure};

/// Payouts are listed to this many digits, which bounds the length of the list.
const PAYOUT_DIGITS: u32 = 6;

/// What the games of an [`Evening`] came to. [`PrizeSummary`](super::PrizeSummary) reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub(super) seed: u64,
    pub(super) trials: u64,
    pub(super) trials_asked: u64,
    pub(super) prizes: Vec<PrizeTally>,
    /// Games by what they paid, in ten-thousandths.
    pub(super) payouts: BTreeMap<u64, u64>,
    /// The most that rounding up added to any of those.
    pub(super) most_rounding: u64,
    pub(super) paid: Moments,
    /// The same without the prizes that have a `rare_chance`.
    pub(super) paid_for_common_prizes: Moments,
    pub(super) house_losses: u64,
    pub(super) winning_players: Histogram,
    pub(super) players_in_profit: Histogram,
    pub(super) repeat_winners: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PrizeTally {
    /// Its chance, if that was worked out beforehand because few games would win it.
    pub rare_chance: Option<Figure>,
    /// All the games, by how many cards won it.
    pub winners: Histogram,
    /// The games in which it was won, by the first turn on which it was.
    pub turns: Histogram,
}

impl Tally {
    pub(super) fn new(seed: u64, trials_asked: u64, rare_chances: &[Option<Figure>]) -> Self {
        let prize = |&rare_chance| PrizeTally { rare_chance, ..PrizeTally::default() };
        Self {
            seed,
            trials: 0,
            trials_asked,
            prizes: rare_chances.iter().map(prize).collect(),
            payouts: BTreeMap::new(),
            most_rounding: 0,
            paid: Moments::default(),
            paid_for_common_prizes: Moments::default(),
            house_losses: 0,
            winning_players: Histogram::default(),
            players_in_profit: Histogram::default(),
            repeat_winners: 0,
        }
    }

    /// The games played. They are the first of the seed, even if play was stopped.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    pub(super) fn count(&mut self, evening: &Evening, game: &Settlement) {
        let mut for_common_prizes = 0;
        for (index, (prize, winners)) in self.prizes.iter_mut().zip(&game.winners).enumerate() {
            prize.winners.add(winners.len(), 1);
            if let Some(turn) = winners.iter().map(|winner| winner.turn).min() {
                prize.turns.add(turn as usize, 1);
            }
            if prize.rare_chance.is_none() {
                for_common_prizes += game.cost(index);
            }
        }
        let payout = game.payout();
        self.trials += 1;
        let rounded = rounded_up(payout);
        *self.payouts.entry(rounded).or_default() += 1;
        self.most_rounding = self.most_rounding.max(rounded - payout);
        self.paid.add(Moments::of(payout));
        self.paid_for_common_prizes.add(Moments::of(for_common_prizes));
        self.house_losses += u64::from(evening.takings().is_some_and(|takings| payout > takings));
        self.winning_players.add(game.winning_players.len(), 1);
        self.players_in_profit.add(game.players_in_profit, 1);
        self.repeat_winners += u64::from(game.has_repeat_winner);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (prize, other) in self.prizes.iter_mut().zip(&other.prizes) {
            prize.winners.merge(&other.winners);
            prize.turns.merge(&other.turns);
        }
        for (&payout, games) in &other.payouts {
            *self.payouts.entry(payout).or_default() += games;
        }
        self.most_rounding = self.most_rounding.max(other.most_rounding);
        self.trials += other.trials;
        self.paid.add(other.paid);
        self.paid_for_common_prizes.add(other.paid_for_common_prizes);
        self.house_losses += other.house_losses;
        self.winning_players.merge(&other.winning_players);
        self.players_in_profit.merge(&other.players_in_profit);
        self.repeat_winners += other.repeat_winners;
    }

    /// The games that did not pay the commonest amount.
    pub(super) fn games_with_unusual_payouts(&self) -> u64 {
        self.trials - self.payouts.values().max().unwrap_or(&0)
    }
}

fn rounded_up(payout: u64) -> u64 {
    let step = 10_u64.pow((payout.max(1).ilog10() + 1).saturating_sub(PAYOUT_DIGITS));
    payout.next_multiple_of(step)
}

/// Games by some count, from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Histogram(Vec<u64>);

impl Histogram {
    fn add(&mut self, count: usize, games: u64) {
        if self.0.len() <= count {
            self.0.resize(count + 1, 0);
        }
        self.0[count] += games;
    }

    fn merge(&mut self, other: &Self) {
        other.0.iter().enumerate().for_each(|(count, &games)| self.add(count, games));
    }

    /// The games whose count is `least` or more.
    pub fn games_from(&self, least: usize) -> u64 {
        self.0.iter().skip(least).sum()
    }

    /// The mean count of the games whose count is `least` or more.
    pub fn mean_from(&self, least: usize) -> Figure {
        let games = Distribution::new(self.0.iter().skip(least).map(|&games| games as f64));
        let count = |value: usize| (least + value - 1) as f64;
        Figure::mean(&games, crate::summary::ENOUGH_FOR_A_MEAN, count)
    }

    /// The games whose count is not the commonest one.
    pub fn unusual_games(&self) -> u64 {
        self.games_from(0) - self.0.iter().max().unwrap_or(&0)
    }
}

/// The sum of some amounts, and of their squares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Moments {
    amounts: u128,
    /// The high and the low 64 bits of the squares are summed apart, so that neither overflows.
    squares: [u128; 2],
}

impl Moments {
    fn of(amount: u64) -> Self {
        let square = u128::from(amount).pow(2);
        Self { amounts: amount.into(), squares: [square >> 64, square & u128::from(u64::MAX)] }
    }

    fn add(&mut self, other: Self) {
        self.amounts += other.amounts;
        self.squares = [0, 1].map(|half| self.squares[half] + other.squares[half]);
    }

    /// The mean and the variance of this many amounts, in whole money.
    pub fn mean_and_variance(self, games: u64) -> (f64, f64) {
        // The variance is the mean square less the squared mean, and floats would lose a small
        // difference. So each mean is a whole part and a rest, and the whole parts cancel exactly.
        let (games, [high, low]) = (u128::from(games), self.squares);
        let divided = |sum: u128| (sum / games, (sum % games) as f64 / games as f64);
        let (mean, mean_rest) = divided(self.amounts);
        let (square, square_rest) = divided(((high % games) << 64) + low);
        let excess = ((high / games) << 64) + square - mean * mean;
        let variance = excess as f64 + square_rest - mean_rest * (2.0 * mean as f64 + mean_rest);
        ((mean as f64 + mean_rest) / UNITS, variance.max(0.0) / (UNITS * UNITS))
    }
}
