//! Plays a given draw on given cards.
//!
//! ```
//! use bingosim::play::Puzzle;
//!
//! let puzzle = Puzzle::read(b"1,2,3\n\n1 2\n8 9\n\n1 7\n3 6\n".to_vec())?;
//! let outcome = puzzle.play(false)?;
//! let scores: Vec<u128> = outcome.winners().map(|winner| winner.score).collect();
//! assert_eq!(scores, [(8 + 9) * 2, (7 + 6) * 3]);
//! # Ok::<(), bingosim::cards::ReadError>(())
//! ```

mod calls;
mod check;
mod grids;
mod puzzle;
mod turns;

pub use calls::read_calls;
pub use check::{Check, Claim, Shortfall, Waiting};
pub use puzzle::{Outcome, Puzzle};

use crate::cards::{Card, Line};

/// A card at the moment that it wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Winner {
    /// Its place among the cards, from 0.
    pub index: usize,
    /// The turn on which it wins, from 1.
    pub turn: usize,
    /// The number drawn on that turn.
    pub number: u32,
    /// The lines that are finished.
    pub lines: Vec<Line>,
    /// The sum of its unmarked numbers.
    pub unmarked: u128,
    /// `unmarked` times `number`.
    pub score: u128,
    /// The card with its marks.
    pub card: Card,
}

impl Winner {
    fn new(index: usize, turn: usize, number: u32, card: Card) -> Self {
        let lines = card.lines().collect();
        let unmarked = card.unmarked().map(u128::from).sum();
        Self { index, turn, number, lines, unmarked, score: card.score(number), card }
    }
}

/// Every card that wins, by turn and then by place, found by marking ball by ball.
pub fn winners(draw: &[u32], cards: &[Card]) -> Vec<Winner> {
    let play = |(index, card): (usize, &Card)| {
        let mut card = card.clone();
        let (turn, &number) = (1..).zip(draw).find(|&(_, &number)| {
            card.mark(number);
            card.won()
        })?;
        Some(Winner::new(index, turn, number, card))
    };
    let mut winners: Vec<Winner> = cards.iter().enumerate().filter_map(play).collect();
    winners.sort_by_key(|winner| winner.turn);
    winners
}

/// The card that wins first. Of cards that tie, it is the earliest in `cards`.
pub fn first_winner(draw: &[u32], cards: &[Card]) -> Option<Winner> {
    winners(draw, cards).into_iter().next()
}

/// The last card that does win. Of cards that tie, it is the latest in `cards`.
pub fn last_winner(draw: &[u32], cards: &[Card]) -> Option<Winner> {
    winners(draw, cards).pop()
}
