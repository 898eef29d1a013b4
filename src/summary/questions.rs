//! What a summary may be asked, beyond what it always says.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::{Game, game::STRIP};

/// Questions to a [`Summary`](super::Summary). The default asks none.
///
/// ```
/// use bingosim::{Game, Summary, Ties, exact::Solution, summary::Questions};
///
/// let exact = Solution::new(&Game::default(), Ties::Fair)?;
/// let summary = Summary::new(None, Some(&exact), &Questions::default().chance(0.1))?;
/// assert_eq!(summary.turns.for_chance.map(|answer| answer.turn.value), Some(18.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Questions {
    by: Vec<RangeInclusive<usize>>,
    pub(super) chance: Option<f64>,
    pub(super) mine: Option<usize>,
}

/// A question that does not fit the game. Messages name the command-line option.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum QuestionError {
    #[error("--by {turn} must be from 1 to {balls}, the last turn")]
    Turn { turn: usize, balls: usize },
    #[error("--chance {0} must be above 0 and below 1, such as 0.1 or 10%")]
    Chance(f64),
    #[error("--mine {mine} must be from 1 to {cards}, the number of cards")]
    Mine { mine: usize, cards: usize },
    #[error("--mine {0} must be a multiple of 6, since these tickets are sold in strips")]
    PartOfAStrip(usize),
}

impl Questions {
    /// What is the chance of a bingo within each of these numbers of balls?
    pub fn by(self, turns: RangeInclusive<usize>) -> Self {
        Self { by: vec![turns], ..self }
    }

    /// As [`by`](Self::by), for any list of turns. Each is answered once, in rising order.
    pub fn by_turns(self, turns: impl IntoIterator<Item = usize>) -> Self {
        Self { by: turns.into_iter().map(|turn| turn..=turn).collect(), ..self }
    }

    /// By which turn does the chance of a bingo reach this?
    pub fn chance(self, chance: f64) -> Self {
        Self { chance: Some(chance), ..self }
    }

    /// How does a player fare who holds this many of the cards, picked at random?
    pub fn mine(self, cards: usize) -> Self {
        Self { mine: Some(cards), ..self }
    }

    /// Checks that a game can answer, before any work is done on it.
    pub fn check(&self, game: &Game) -> Result<(), QuestionError> {
        let (balls, cards) = (game.balls(), game.cards());
        let mut ends = self.by.iter().flat_map(|turns| [*turns.end(), *turns.start()]);
        if let Some(turn) = ends.find(|turn| !(1..=balls).contains(turn)) {
            return Err(QuestionError::Turn { turn, balls });
        } else if let Some(chance) = self.chance.filter(|&chance| !(0.0 < chance && chance < 1.0)) {
            return Err(QuestionError::Chance(chance));
        }
        match self.mine {
            Some(mine) if !(1..=cards).contains(&mine) => Err(QuestionError::Mine { mine, cards }),
            Some(mine) if mine % STRIP != 0 && game.strips().is_some() => {
                Err(QuestionError::PartOfAStrip(mine))
            }
            _ => Ok(()),
        }
    }

    /// These questions, less what a game has too few balls or cards for.
    pub fn fitted_to(&self, game: &Game) -> Self {
        let by = self.by.iter().map(|turns| *turns.start()..=game.balls().min(*turns.end()));
        Self {
            by: by.filter(|turns| !turns.is_empty()).collect(),
            chance: self.chance,
            mine: self.mine.filter(|&mine| mine <= game.cards()),
        }
    }

    /// The most that answering these adds to [`Control::solved`](crate::sim::Control::solved).
    pub fn most_estimates(&self) -> usize {
        // A turn for a chance is found, and then it and the turn before are estimated.
        self.turns().len() + 3 * usize::from(self.chance.is_some())
    }

    pub(super) fn turns(&self) -> Vec<usize> {
        self.by.iter().cloned().flatten().sorted_unstable().dedup().collect()
    }
}
