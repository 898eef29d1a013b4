//! An order of the calls that is chosen so that the game ends when it should, with one winner.
//!
//! Random orders are played until one does so. Each is as likely to be tried as any other, so each
//! that does so is as likely to be the one that is kept. Why not build an order call by call,
//! avoiding the balls that would win too soon? That would favour some orders, and so some cards.

use std::collections::BTreeSet;

use super::Deal;
use crate::sim::{replay, stream::Sfc64};

/// The most orders to try.
const MOST_ORDERS: usize = 1_000_000;
/// The most orders, times the cards, times the balls. That is a few seconds of play.
const MOST_WORK: usize = 1_000_000_000;

/// All the calls of a game, in an order on which one card wins alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// Every ball, once.
    pub calls: Vec<u16>,
    /// The call that wins, from 1.
    pub turn: usize,
    /// The place of the winning card in the deal, from 0.
    pub winner: usize,
    /// Its numbers, row by row.
    pub card: Vec<u16>,
}

/// The search for an [`Order`] gave up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such order turned up among {tried} random ones")]
pub struct NoOrder {
    /// How many orders were played.
    pub tried: usize,
    /// The calls on which one card did win alone. The same seed finds an order for each.
    pub within_reach: BTreeSet<usize>,
}

impl Deal {
    /// A random one of the orders on which no card wins before call `turn`, and exactly one on it.
    pub fn order_ending_on(&self, turn: usize, seed: u64) -> Result<Order, NoOrder> {
        let game = self.as_deck_game();
        let tried = (MOST_WORK / game.cards() / game.balls()).min(MOST_ORDERS);
        let mut within_reach = BTreeSet::new();
        for trial in replay(&game, seed, 0..tried as u64) {
            let [winner] = trial.winners[..] else { continue };
            if trial.draws.len() == turn {
                let calls = with_the_rest(trial.draws, game.balls(), seed);
                return Ok(Order { calls, turn, winner, card: trial.card });
            }
            within_reach.insert(trial.draws.len());
        }
        Err(NoOrder { tried, within_reach })
    }
}

/// The calls of a game, and after them the balls that it left in the bag, at random.
fn with_the_rest(calls: Vec<u16>, balls: usize, seed: u64) -> Vec<u16> {
    let mut rest: Vec<u16> = (1..=balls as u16).filter(|ball| !calls.contains(ball)).collect();
    // Cards are dealt from the generators that count up from 0, and never come to this one.
    Sfc64::for_printing(seed, u64::MAX).shuffle_front(&mut rest, balls - calls.len());
    [calls, rest].concat()
}
