//! How many cards win on the same ball, and what that means for one player.

use itertools::Itertools;
use serde::Serialize;

use super::{Figure, Sources, figure::ENOUGH_FOR_A_MEAN};
use crate::{game::STRIP, stats::Distribution};

/// Numbers of winners that are rarer than this are listed only if they were seen.
const RARE: f64 = 1e-6;

/// The cards that win on the same ball.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prize {
    /// How many they are, on average.
    pub mean_winners: Figure,
    /// The chance that there are several.
    pub shared: Figure,
    /// Each number of winners that was seen or has a chance of 1e-6, with its share of games.
    pub winners: Vec<(usize, Figure)>,
    /// The answer to [`Questions::mine`](super::Questions::mine).
    pub mine: Option<Mine>,
}

/// How a player fares who holds some of the cards, picked at random.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mine {
    /// How many cards that is. In a deck of strips, they are whole strips.
    pub cards: usize,
    /// The chance of holding a winning card.
    pub win: Figure,
    /// The chance of holding all the winning cards.
    pub whole_prize: Figure,
    /// The expected part of a prize that is split equally among the winning cards.
    pub part: Figure,
}

impl Sources<'_> {
    pub(super) fn prize(&self, mine: Option<usize>) -> Prize {
        // A strip has each ball once, and so at most one winner. It counts as a single card.
        let per_holding = if self.game.strips().is_some() { STRIP } else { 1 };
        let holdings = self.game.cards() / per_holding;

        let games = |winners| {
            self.run.and_then(|run| run.counts().winners().get(&winners).copied()).unwrap_or(0)
        };
        let seen = self.run.and_then(|run| run.counts().winners().keys().max().copied());
        let sampled = seen.map(|most| Distribution::new((1..=most).map(|n| games(n) as f64)));
        let chances = self.exact.map(|exact| exact.all_winners());
        let exact = chances.map(|chances| Distribution::new(chances.iter().copied()));
        let most = seen.max(chances.map(<[_]>::len)).unwrap_or(1);

        let mean = |score: &dyn Fn(usize) -> f64| match holdings {
            1 => Figure::certain(score(1)),
            _ => Figure::new(
                sampled.as_ref().map(|games| Figure::mean(games, ENOUGH_FOR_A_MEAN, score)),
                exact.as_ref().map(|exact| exact.mean_of(score)),
            ),
        };
        let share = |games: u64, exact: Option<f64>| {
            Figure::new(self.run.map(|run| Figure::share(games, run.trials())), exact)
        };
        let is_shared = |winners| f64::from(winners > 1);
        let shared = match holdings {
            1 => Figure::certain(0.0),
            _ => share(
                (2..=most).map(games).sum(),
                exact.as_ref().map(|exact| exact.mean_of(is_shared)),
            ),
        };
        let listed = (1..=most).filter_map(|winners| {
            let chance = self.exact.map(|exact| exact.chance_of_winners(winners));
            (games(winners) > 0 || chance >= Some(RARE))
                .then(|| (winners, share(games(winners), chance)))
        });
        let answer = |cards: usize| {
            let chances = chances_of_holding(cards / per_holding, holdings, most);
            let chance =
                |which: usize| mean(&|winners| chances[winners][which]).map(|x| x.clamp(0.0, 1.0));
            // Each card is as likely as any other to be the player's, so this needs no trials.
            let part = Figure::certain(cards as f64 / self.game.cards() as f64);
            Mine { cards, win: chance(0), whole_prize: chance(1), part }
        };
        Prize {
            mean_winners: mean(&|winners| winners as f64),
            shared,
            winners: listed.collect(),
            mine: mine.map(answer),
        }
    }
}

/// For 0 to `most` winners among `total` cards, the chances that any, and that all, are `held`.
fn chances_of_holding(held: usize, total: usize, most: usize) -> Vec<[f64; 2]> {
    let with_one_more = |[any, all]: &mut [f64; 2], winners: usize| {
        let (before, left) = ([*any, *all], total.saturating_sub(winners).max(1) as f64);
        *any += (1.0 - *any) * (held as f64 / left).min(1.0);
        *all *= held.saturating_sub(winners) as f64 / left;
        Some(before)
    };
    (0..=most).scan([0.0, 1.0], with_one_more).collect_vec()
}
