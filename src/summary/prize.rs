//! How many cards win on the same ball, and what that means for one player.

use serde::{Deserialize, Serialize};

use super::{
    Basis, ChanceBy, Figure,
    figure::{ENOUGH_FOR_A_MEAN, chance},
};
use crate::{game::STRIP, stats::Distribution};

/// Numbers of winners that are rarer than this are listed only if they were seen.
const RARE: f64 = 1e-6;

/// The cards that win on the same ball.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prize {
    /// How many they are, on average.
    pub mean_winners: Figure,
    /// The chance that there are several.
    pub shared: Figure,
    /// Each number of winners that was seen or has a chance of 1e-6, with its share of games.
    pub winners: Vec<(usize, Figure)>,
    /// The answer to [`Questions::mine`](super::Questions::mine).
    pub mine: Option<Mine>,
    /// For each of [`Turns::by`](super::Turns::by), that player's expected part of a prize that
    /// must be won by that turn. All else here is for games that are played to the end.
    #[serde(default)]
    pub my_part_by: Vec<Figure>,
}

/// How a player fares who holds some of the cards, picked at random.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mine {
    /// How many cards that is. In a deck of strips, they are whole strips.
    pub cards: usize,
    /// The chance of holding a winning card, alone or with others.
    pub win: Figure,
    /// The chance of holding all the winning cards.
    pub whole_prize: Figure,
    /// The expected part of a prize that is split equally among the winning cards.
    pub part: Figure,
}

impl Basis<'_> {
    pub(super) fn prize(&self, mine: Option<usize>, by: &[ChanceBy]) -> Prize {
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
                exact.as_ref().map(|exact| chance(exact.mean_of(is_shared), false)),
            ),
        };
        let listed = (1..=most).filter_map(|winners| {
            let chance = self.exact.map(|exact| exact.chance_of_winners(winners));
            (games(winners) > 0 || chance >= Some(RARE))
                .then(|| (winners, share(games(winners), chance)))
        });
        let answer = |cards: usize| {
            let chances = chances_of_holding(cards / per_holding, holdings, most);
            let holding = |which: usize| {
                let found = mean(&|winners| chances[winners][which]).map(|x| x.clamp(0.0, 1.0));
                let is_sure = cards == self.game.cards();
                let exact = found.exact.map(|exact| chance(exact, is_sure));
                if is_sure {
                    Figure::certain(1.0)
                } else {
                    Figure::new(self.run.map(|_| found), exact)
                }
            };
            // Each card is as likely as any other to be the player's, so this needs no trials.
            let part = Figure::certain(cards as f64 / self.game.cards() as f64);
            Mine { cards, win: holding(0), whole_prize: holding(1), part }
        };
        let mine = mine.map(answer);
        let part_by =
            |mine: Mine| by.iter().map(move |by| by.answer().map(|x| x * mine.part.value));
        Prize {
            mean_winners: mean(&|winners| winners as f64),
            shared,
            winners: listed.collect(),
            mine,
            my_part_by: mine.into_iter().flat_map(part_by).collect(),
        }
    }
}

/// For 0 to `most` winners among `total` cards, the chances that any, and that all, are `held`.
fn chances_of_holding(held: usize, total: usize, most: usize) -> Vec<[f64; 2]> {
    let (mut any, mut all, mut chances) = (0.0, 1.0, Vec::new());
    for winners in 0..=most {
        chances.push([any, all]);
        let left = total.saturating_sub(winners).max(1) as f64;
        any += (1.0 - any) * (held as f64 / left).min(1.0);
        all *= held.saturating_sub(winners) as f64 / left;
    }
    chances
}
