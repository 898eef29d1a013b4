//! What a summary may be asked, beyond what it always says.

use std::collections::BTreeSet;

use crate::{Game, game::STRIP};

/// Questions to a [`Summary`](super::Summary). The default asks none.
///
/// ```
/// use bingosim::{Control, Game, Summary, Ties, exact::Solution, summary::Questions};
///
/// let exact = Solution::new(&Game::default(), Ties::Fair)?;
/// let questions = Questions { chance: Some(0.1), ..Questions::default() };
/// let summary = Summary::new(None, Some(&exact), &questions, &Control::default())?;
/// assert_eq!(summary.turns.for_chance.map(|answer| answer.turn.value), Some(18.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Questions {
    /// What is the chance of a bingo within each of these numbers of balls?
    pub by: BTreeSet<usize>,
    /// By which turn does the chance of a bingo reach this?
    pub chance: Option<f64>,
    /// How does a player fare who holds this many of the cards, picked at random?
    pub mine: Option<usize>,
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
    /// Checks that a game can answer, before any work is done on it.
    pub fn check(&self, game: &Game) -> Result<(), QuestionError> {
        let balls = game.balls();
        let cards = game.cards();
        if let Some(&turn) = self.by.iter().rfind(|turn| !(1..=balls).contains(turn)) {
            return Err(QuestionError::Turn { turn, balls });
        } else if let Some(chance) = self.chance
            && !(0.0 < chance && chance < 1.0)
        {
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
        Self {
            by: self.by.range(..=game.balls()).copied().collect(),
            chance: self.chance,
            mine: self.mine.filter(|&mine| mine <= game.cards()),
        }
    }

    /// The most that answering these adds to [`Control::solved`](crate::Control::solved).
    pub fn most_estimates(&self) -> usize {
        // A turn for a chance is found, and then it and the turn before are estimated.
        self.by.len() + 3 * usize::from(self.chance.is_some())
    }
}
