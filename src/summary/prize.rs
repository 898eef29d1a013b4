//! How many cards win on the same ball, and what that means for one player.

use serde::{Deserialize, Serialize};

use super::{
    Basis, ChanceBy, Figure,
    figure::{ENOUGH_FOR_A_MEAN, chance},
};
use crate::{record::Record, stats::Distribution};

/// Numbers of winners that are rarer than this are listed only if they were seen.
const LEAST_LISTED: f64 = 1e-6;

/// The cards that win on the same ball.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrizeSharing {
    /// How many they are, on average.
    pub mean_winners: Figure,
    /// The chance that there are several.
    pub shared: Figure,
    /// Each number of winners that was seen or has a chance of 1e-6, with its share of games.
    pub winners: Vec<(usize, Figure)>,
    /// The answer to [`Questions::mine`](super::Questions::mine).
    pub mine: Option<Mine>,
    /// For each of [`GameLength::by`](super::GameLength::by), that player's expected part of a prize that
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

/// What is known of how many cards win on the same ball.
struct WinnerCounts<'a> {
    run: Option<&'a Record>,
    sampled: Option<Distribution>,
    exact: Option<Distribution>,
    /// The number, if the rules leave only one.
    certain: Option<usize>,
    /// The largest number that was seen or computed.
    most: usize,
}

impl<'a> WinnerCounts<'a> {
    fn of(basis: &Basis<'a>) -> Self {
        let seen = basis.run.and_then(|run| run.counts().winners().keys().max().copied());
        let chances = basis.exact.map(|exact| exact.all_winners());
        let certain = if basis.possible_winners() == 1 {
            Some(1)
        } else if basis.exact.is_some_and(|exact| exact.all_win_together) {
            Some(basis.game.cards())
        } else {
            None
        };
        let mut counts = Self {
            run: basis.run,
            sampled: None,
            exact: chances.map(|chances| Distribution::new(chances.iter().copied())),
            certain,
            most: seen.max(chances.map(<[_]>::len)).unwrap_or(1),
        };
        counts.sampled =
            seen.map(|most| Distribution::new((1..=most).map(|n| counts.games(n) as f64)));
        counts
    }

    /// The games of the run that had this many winners.
    fn games(&self, winners: usize) -> u64 {
        self.run.and_then(|run| run.counts().winners().get(&winners).copied()).unwrap_or(0)
    }

    fn share(&self, games: u64, exact: Option<f64>) -> Figure {
        Figure::new(self.run.map(|run| Figure::share(games, run.trials())), exact)
    }

    fn mean(&self, score: &dyn Fn(usize) -> f64) -> Figure {
        if let Some(winners) = self.certain {
            return Figure::certain(score(winners));
        }
        Figure::new(
            self.sampled.as_ref().map(|games| Figure::mean(games, ENOUGH_FOR_A_MEAN, score)),
            self.exact.as_ref().map(|exact| exact.mean_of(score)),
        )
    }

    /// The chance of an event, given its chance with each number of winners.
    fn chance(&self, given: &dyn Fn(usize) -> f64) -> Figure {
        let mean = self.mean(given).map(|mean| mean.clamp(0.0, 1.0));
        if self.certain.is_some() {
            return mean;
        }
        // Any number of cards may win, so the chance is neither 0 nor 1, however it was rounded.
        let exact = mean.exact.map(|exact| chance(exact.max(f64::MIN_POSITIVE), false));
        Figure::new(self.run.map(|_| mean), exact)
    }

    fn shared(&self) -> Figure {
        let shared = self.chance(&|winners| f64::from(winners > 1));
        match self.certain {
            Some(1) => shared,
            _ => self.share((2..=self.most).map(|winners| self.games(winners)).sum(), shared.exact),
        }
    }
}

impl Basis<'_> {
    /// The cards, or else the strips: a strip has each ball once, and so at most one winner.
    fn possible_winners(&self) -> usize {
        self.game.strips().unwrap_or(self.game.cards())
    }

    pub(super) fn sharing(&self, mine: Option<usize>, by: &[ChanceBy]) -> PrizeSharing {
        let counts = WinnerCounts::of(self);
        let mut listed = Vec::new();
        for winners in 1..=counts.most {
            let games = counts.games(winners);
            let is_sure = counts.certain == Some(winners);
            let exact = self.exact.map(|exact| chance(exact.chance_of_winners(winners), is_sure));
            if games > 0 || exact.is_some_and(|exact| exact >= LEAST_LISTED) {
                listed.push((winners, counts.share(games, exact)));
            }
        }
        let mine = mine.map(|cards| self.mine(cards, &counts));
        let my_part_by = match mine {
            Some(mine) => {
                by.iter().map(|by| by.answer().map(|won| won * mine.part.value)).collect()
            }
            None => Vec::new(),
        };
        PrizeSharing {
            mean_winners: counts.mean(&|winners| winners as f64),
            shared: counts.shared(),
            winners: listed,
            mine,
            my_part_by,
        }
    }

    fn mine(&self, cards: usize, counts: &WinnerCounts) -> Mine {
        // Each card is as likely as any other to be the player's, so this needs no trials.
        let part = Figure::certain(cards as f64 / self.game.cards() as f64);
        if cards == self.game.cards() {
            return Mine { cards, win: part, whole_prize: part, part };
        }
        let held = cards * self.possible_winners() / self.game.cards();
        let (any_held, all_held) = chances_of_holding(held, self.possible_winners(), counts.most);
        Mine {
            cards,
            win: counts.chance(&|winners| any_held[winners]),
            whole_prize: counts.chance(&|winners| all_held[winners]),
            part,
        }
    }
}

/// For 0 to `most` winners among `total` cards, the chances that any, and that all, are `held`.
fn chances_of_holding(held: usize, total: usize, most: usize) -> (Vec<f64>, Vec<f64>) {
    let mut chances = Vec::new();
    let mut any = 0.0;
    let mut all = 1.0;
    for winners in 0..=most {
        chances.push((any, all));
        let left = total.saturating_sub(winners).max(1) as f64;
        any = if held as f64 >= left { 1.0 } else { any + (1.0 - any) * held as f64 / left };
        all *= held.saturating_sub(winners) as f64 / left;
    }
    chances.into_iter().unzip()
}
