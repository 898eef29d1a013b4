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
//! use bingosim::{Control, Preset, Rules, rare::Estimator};
//!
//! let hall = Rules::new().preset(Preset::Ball90).goal("full-house".parse()?).cards(100).build()?;
//! let estimator = Estimator::new(&hall, 42)?;
//! let control = Control::default();
//! let [low, high] = estimator.chance_by(30, &control)?.interval.expect("it is an estimate");
//! assert!((low..high).contains(&3.38716e-7) && high / low < 1.02);
//! assert_eq!(estimator.turn_for(1e-6, &control)?.turn, 32);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cards;
mod planted;
mod sampler;
mod winning_sets;

use itertools::Itertools;

use self::{cards::CardsInPlay, sampler::Sampler, winning_sets::WinningSets};
pub(crate) use self::{planted::PlantedGames, winning_sets::possible_turns};
use crate::{Game, control::Control, exact::WinTest, summary::Figure};

/// Why there is no estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum RareError {
    #[error("these {0} ways overlap in too many combinations to estimate a rare chance")]
    TooManyWays(usize),
    #[error("so many of these cards win together that an estimate would take too long")]
    TooMuchWork,
    #[error("a rare chance is estimated only from the start of a game")]
    InProgress,
    #[error("the estimate was stopped")]
    Stopped,
}

/// The first turn by which the chance of a bingo reaches some level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnReached {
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
    /// A copy of a card changes no chance, and is left out.
    cards: CardsInPlay,
    /// The cell of each of a card's numbers.
    cells: Vec<usize>,
}

impl<'g> Estimator<'g> {
    /// Prepares a game, or says why it cannot be estimated.
    pub fn new(game: &'g Game, seed: u64) -> Result<Self, RareError> {
        if !game.called().is_empty() {
            return Err(RareError::InProgress);
        }
        let winning_sets =
            WinningSets::new(game).ok_or(RareError::TooManyWays(game.ways().len()))?;
        let cards = match game.deck() {
            Some(deck) => CardsInPlay::given(game, deck.cards().unique()),
            None => CardsInPlay::new(game),
        };
        let cells = game.size().cells_in(game.numbered_cells()).collect();
        Ok(Self { game, seed, winning_sets, cards, cells })
    }

    /// The chance of a bingo within `turn` balls. This adds 1 to [`Control::solved`] as it goes.
    ///
    /// It is exact where a bingo is impossible, where each card is sure of one, and where the cards
    /// are all the same or independent. Elsewhere its 95% interval is within 1% of it.
    pub fn chance_by(&self, turn: usize, control: &Control) -> Result<Figure, RareError> {
        self.estimate(turn.min(self.game.balls()), control, 1.0)
    }

    /// The turn by which a bingo has this chance. This adds 1 to [`Control::solved`] as it goes.
    pub fn turn_for(&self, chance: f64, control: &Control) -> Result<TurnReached, RareError> {
        // The slack keeps rounding from passing over a turn that reaches the chance exactly.
        let wanted = chance * (1.0 - 1e-13);
        let last = self.game.balls();
        let mut found = TurnReached { turn: last, earliest: last, latest: last };
        // The number of steps is not known ahead, so each counts for half of the progress left.
        let mut progress_left = 1.0;
        for turn in (1..last).skip_while(|&turn| self.upper_bound(turn) < wanted) {
            progress_left /= 2.0;
            let estimate = self.estimate(turn, control, progress_left)?;
            let [low, high] = estimate.interval.unwrap_or([estimate.value; 2]);
            if high >= wanted {
                found.earliest = found.earliest.min(turn);
            }
            if estimate.value >= wanted {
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

    /// The chance that a given card has won by a turn, whatever the other cards do.
    pub(crate) fn chance_of_one_card(&self, turn: usize) -> f64 {
        self.winning_sets.by(turn).chance
    }

    /// The sum of the cards' own chances, which the chance of a bingo cannot pass.
    pub(crate) fn upper_bound(&self, turn: usize) -> f64 {
        self.cards.count() as f64 * self.chance_of_one_card(turn)
    }

    /// The chance of a bingo by a turn, if it takes no sampling.
    pub(crate) fn exact_chance_by(&self, turn: usize) -> Option<f64> {
        let one_card = self.chance_of_one_card(turn);
        let cards = self.cards.count();
        if cards == 1 || one_card == 0.0 || one_card == 1.0 {
            Some(one_card)
        } else if self.game.deck().is_none() && !self.game.has_ranges() {
            Some(-libm::expm1(cards as f64 * libm::log1p(-one_card)))
        } else {
            None
        }
    }

    fn estimate(&self, turn: usize, control: &Control, progress: f64) -> Result<Figure, RareError> {
        if let Some(chance) = self.exact_chance_by(turn) {
            control.add_solved(progress);
            return Ok(Figure::certain(chance));
        }
        let one_card = self.winning_sets.by(turn);
        Sampler {
            estimator: self,
            one_card,
            test: WinTest::new(self.game),
            control,
            plants_a_winner: false,
        }
        .estimate(progress)
        .map(Figure::from)
    }
}
