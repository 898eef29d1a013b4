//! A game in progress, of which some balls are out already.

use itertools::Itertools;

use super::{Game, GameError};

impl Game {
    /// The balls that are out already, in order. They take the first turns of every draw.
    pub fn called(&self) -> &[u16] {
        &self.called
    }

    /// For each card of the deck, the cells that are marked before the next ball. A free cell and a
    /// ticket's blanks are among them.
    fn marks_so_far(&self) -> impl Iterator<Item = u64> {
        let mut is_out = vec![false; self.balls + 1];
        // A free cell and a blank hold 0.
        for &ball in [0].iter().chain(&self.called) {
            is_out[usize::from(ball)] = true;
        }
        self.deck.iter().flat_map(|deck| deck.cards()).map(move |card| {
            let card = self.packed(card);
            let marked = card.iter().positions(|&ball| is_out[usize::from(ball)]);
            marked.map(|cell| self.size.bit(cell)).sum()
        })
    }

    /// What is left of a game of one card, as a game of its own: the called balls are gone, and
    /// their cells start marked, as a free cell does.
    pub(crate) fn remainder(&self) -> Self {
        let mut rest = self.clone();
        if !self.called.is_empty() {
            rest.marked = self.marks_so_far().next().unwrap_or(0);
            rest.balls -= self.called.len();
            rest.called.clear();
        }
        rest
    }

    /// No card can win before this turn.
    pub(crate) fn earliest_turn(&self) -> usize {
        let fewest_balls_after =
            |marked| self.ways.iter().map(|way| way.lacking(marked)).min().unwrap_or(0);
        let fewest_balls = if self.called.is_empty() {
            fewest_balls_after(self.starting_marks())
        } else {
            self.marks_so_far().map(fewest_balls_after).min().unwrap_or(0)
        };
        self.called.len() + fewest_balls.max(1)
    }

    /// Checks that the calls could have been made, and have left a game to play.
    pub(super) fn check_called(&self) -> Result<(), GameError> {
        if self.called.is_empty() {
            return Ok(());
        }
        let deck = self.deck().ok_or(GameError::CalledWithoutDeck)?;
        let is_no_ball = |&&ball: &&u16| !(1..=self.balls).contains(&ball.into());
        let repeated = self.called.iter().duplicates().next();
        if let Some(&ball) = self.called.iter().find(is_no_ball).or(repeated) {
            return Err(GameError::BadCall(ball));
        }
        match self.marks_so_far().position(|marked| self.is_won(marked)) {
            Some(card) => Err(GameError::WonAlready(deck.place(card))),
            None => Ok(()),
        }
    }
}
