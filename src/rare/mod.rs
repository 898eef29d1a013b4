//! The chance of a bingo that is too rare for plain trials to see, estimated without bias.
//!
//! Adding up the cards' own chances counts a draw once for each card that it makes a winner. So
//! draw the balls such that one card, picked at random, is sure to win, and score 1 over the number
//! of cards that do. The sum times the mean score is the chance that any card wins. This is Karp
//! and Luby's estimator for a union. The rarer the bingo, the nearer every score is to 1.
//!
//! Take two cards with a chance of 1% each. If the other card wins too in one such draw in ten, the
//! mean score is 0.95, and the chance that either wins is 2% * 0.95.
//!
//! ```
//! use bingosim::{Preset, Rules, rare::Estimator, sim::Control};
//!
//! let hall = Rules::new().preset(Preset::Ball90).goal("full-house".parse()?).cards(100).build()?;
//! let (estimator, control) = (Estimator::new(&hall, 42)?, Control::default());
//! let [low, high] = estimator.chance_by(30, &control)?.interval();
//! assert!((low..high).contains(&3.38716e-7) && high / low < 1.02);
//! assert_eq!(estimator.turn_for(1e-6, &control)?.turn, 32);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cards;
mod sampler;
mod scores;
mod winning_sets;

use self::{cards::CardsInPlay, sampler::Sampler, winning_sets::WinningSets};
use crate::{Game, control::Control, stats::Estimate};

/// Why there is no estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum RareError {
    #[error("these {0} ways overlap in too many combinations to estimate a rare chance")]
    TooManyWays(usize),
    #[error("so many of these cards win together that an estimate would take too long")]
    TooMuchWork,
    #[error("the estimate was stopped")]
    Stopped,
}

/// The chance of a bingo by some turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    /// The true value: where a bingo is impossible, where each card is sure of one, and where the
    /// cards are all the same or independent.
    Exact(f64),
    /// An unbiased estimate, whose 95% interval is within 1% of it.
    Estimated(Estimate),
}

impl Chance {
    /// The true or the estimated value.
    pub fn value(&self) -> f64 {
        match *self {
            Self::Exact(value) | Self::Estimated(Estimate { value, .. }) => value,
        }
    }

    /// The ends of the 95% interval, which are equal only for an exact value.
    pub fn interval(&self) -> [f64; 2] {
        match *self {
            Self::Exact(value) => [value; 2],
            Self::Estimated(Estimate { low, high, .. }) => [low, high],
        }
    }
}

/// The first turn by which the chance of a bingo reaches some level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnForChance {
    /// The first turn on which the estimate reaches it.
    pub turn: usize,
    /// The first on which the upper end of the interval does.
    pub earliest: usize,
    /// The first on which the lower end does.
    pub latest: usize,
}

/// Estimates for one game. Each depends on the game, the seed and its turn alone, and reads none of
/// the random numbers that the seed's trials do.
pub struct Estimator<'g> {
    game: &'g Game,
    seed: u64,
    winning_sets: WinningSets,
    cards: CardsInPlay,
}

impl<'g> Estimator<'g> {
    /// Prepares a game, or says that its ways are too tangled.
    pub fn new(game: &'g Game, seed: u64) -> Result<Self, RareError> {
        let winning_sets =
            WinningSets::new(game).ok_or(RareError::TooManyWays(game.ways().len()))?;
        Ok(Self { game, seed, winning_sets, cards: CardsInPlay::new(game) })
    }

    /// The first turn on which a bingo is possible.
    pub fn first_turn(&self) -> usize {
        self.winning_sets.fewest_marks()
    }

    /// The turn by which any card is sure to have won.
    pub(crate) fn last_turn(&self) -> usize {
        self.winning_sets.last_turn()
    }

    /// The chance of a bingo within `turn` balls. This adds 1 to [`Control::solved`] as it goes.
    pub fn chance_by(&self, turn: usize, control: &Control) -> Result<Chance, RareError> {
        self.estimate(turn.min(self.game.balls()), control, 1.0)
    }

    /// The turn by which a bingo has this chance. This adds 1 to [`Control::solved`] as it goes.
    pub fn turn_for(&self, chance: f64, control: &Control) -> Result<TurnForChance, RareError> {
        // The slack keeps rounding from passing over a turn that reaches the chance exactly.
        let (wanted, last) = (chance * (1.0 - 1e-13), self.game.balls());
        let cards = self.cards.count() as f64;
        // The sum of the cards' chances is an upper bound, which rules out early turns for free.
        let sum_falls_short = |turn: &usize| cards * self.winning_sets.by(*turn).chance < wanted;

        let mut found = TurnForChance { turn: last, earliest: last, latest: last };
        // The number of steps is not known ahead, so each counts for half of the progress left.
        let mut progress_left = 1.0;
        for turn in (self.first_turn()..last).skip_while(sum_falls_short) {
            progress_left /= 2.0;
            let estimate = self.estimate(turn, control, progress_left)?;
            let [low, high] = estimate.interval();
            if high >= wanted {
                found.earliest = found.earliest.min(turn);
            }
            if estimate.value() >= wanted {
                found.turn = found.turn.min(turn);
            }
            if low >= wanted {
                found.latest = turn;
                break;
            }
        }
        control.add_solved(progress_left);
        Ok(found)
    }

    fn estimate(&self, turn: usize, control: &Control, progress: f64) -> Result<Chance, RareError> {
        let (one_card, cards) = (self.winning_sets.by(turn), self.cards.count());
        let are_independent = self.game.deck().is_none() && !self.game.has_ranges();
        let exact = if cards == 1 || turn < self.first_turn() || one_card.is_certain {
            one_card.chance
        } else if are_independent {
            -libm::expm1(cards as f64 * libm::log1p(-one_card.chance))
        } else {
            let sampler = Sampler::new(self.game, &self.cards, &one_card, self.seed, control);
            return sampler.estimate(progress).map(Chance::Estimated);
        };
        control.add_solved(progress);
        Ok(Chance::Exact(exact))
    }
}
