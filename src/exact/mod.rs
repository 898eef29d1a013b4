//! The true probability of every turn, way and number of winners.
//!
//! This shares no logic with [`sim`](crate::sim), so that each checks the other.
//!
//! ```
//! use bingosim::{Game, Ties, exact::Solution};
//!
//! let solution = Solution::new(&Game::default(), Ties::Fair)?;
//! let within_15 = solution.fractions().expect("there is one card").won_by(15);
//! assert_eq!(within_15.to_string(), "12467401/347993910");
//! # Ok::<(), bingosim::exact::ExactError>(())
//! ```

mod census;
mod channels;
mod diagram;
mod fractions;
mod hall;
mod joint;
mod lattice;
mod part_ways;
mod solver;
mod symmetry;
mod whole_ways;
mod win_test;
mod winners;

use std::io::{self, Write};

use self::census::{Census, EndingTotals};
pub(crate) use self::{
    census::chances_of_a_set,
    diagram::{Diagram, Paths},
    joint::joint_chances,
    win_test::WinTest,
};
pub use self::{
    fractions::{Fraction, Fractions},
    solver::Solver,
};
use crate::{
    Game, Ties, TurnTable,
    control::Control,
    csv_file::{Csv, Float, turns_and_ways},
};

/// Why a game has no exact answer here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum ExactError {
    #[error("the cards of a deck depend on each other, so only a deck of one card can be solved")]
    Deck,
    #[error("a hall of 90-ball tickets has too many states to solve")]
    TicketHall,
    #[error("these {0} ways overlap in too many combinations to solve")]
    TooManyWays(usize),
    #[error("a hall with this many columns and balls has too many states to solve")]
    TooManyStates,
    #[error("the solution was stopped")]
    Stopped,
}

/// How large a game to take on. `docs/statistics.md` gives the longest that each takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// What a run can wait for, to fill its `exact` column.
    Cheap,
    /// Ten to twenty times as much.
    Full,
}

/// The exact distribution of a game under one tie rule.
#[derive(Clone, Debug)]
pub struct Solution {
    game: Game,
    ties: Ties,
    probabilities: TurnTable<f64>,
    shares: TurnTable<f64>,
    winners: Vec<f64>,
    last_turn: usize,
    pub(crate) endings: EndingTotals,
    /// Whether the rules make all the cards win on one ball, as when each holds every ball.
    pub(crate) all_win_together: bool,
    /// The counts behind the fractions, if the game has one card.
    one_card: Option<Census>,
}

impl Solution {
    /// Solves a game, or says at once that it is too large.
    pub fn new(game: &Game, ties: Ties) -> Result<Self, ExactError> {
        Solver::new(Effort::Full).solve(game, ties, &Control::default())
    }

    /// The game solved.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The tie rule of [`probabilities`](Self::probabilities).
    pub fn ties(&self) -> Ties {
        self.ties
    }

    /// The chance that a game ends on each turn and is credited to each way.
    pub fn probabilities(&self) -> &TurnTable<f64> {
        &self.probabilities
    }

    /// The probabilities under [`Ties::counting_once`], which add up to 1.
    pub fn shares(&self) -> &TurnTable<f64> {
        &self.shares
    }

    /// The last turn on which a game can end. It comes from counts, so no chance is too small for it.
    pub fn last_turn(&self) -> usize {
        self.last_turn
    }

    /// The chance that 1, 2, 3... cards win on the same ball, up to the last that reaches 1e-12.
    pub fn winners(&self) -> &[f64] {
        let listed = self.winners.iter().rposition(|&chance| chance >= 1e-12).unwrap_or(0);
        &self.winners[..=listed]
    }

    /// As [`winners`](Self::winners), with the rarest too.
    pub(crate) fn all_winners(&self) -> &[f64] {
        &self.winners
    }

    /// The chance that exactly this many cards win, to within 1e-20.
    pub fn chance_of_winners(&self, winners: usize) -> f64 {
        winners.checked_sub(1).and_then(|index| self.winners.get(index)).copied().unwrap_or(0.0)
    }

    /// The same answers as fractions, if the game has one card.
    pub fn fractions(&self) -> Option<Fractions<'_>> {
        self.one_card.as_ref().map(|census| Fractions::new(&self.game, census))
    }

    /// Writes a row for every turn and location.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let game = self.game();
        let ties = self.ties();
        let name = game.name();
        let fractions = self.fractions().map(|fractions| fractions.probabilities(ties));
        let mut csv = Csv::new("turn,location,kind,probability,fraction,cards,ties,game", out)?;
        for (turn, (index, way)) in turns_and_ways(game) {
            let chance = Float::new(self.probabilities[(turn, index)]);
            let fraction = fractions.as_ref().map(|fractions| fractions[(turn, index)].to_string());
            csv.row((
                turn,
                way.location(),
                way.kind(),
                chance,
                fraction,
                game.cards(),
                ties,
                &name,
            ))?;
        }
        csv.flush()
    }

    /// Writes a row for each number of cards that may win on the same ball.
    pub fn write_winners_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = Csv::new("winners,exact", out)?;
        for (&chance, winners) in self.winners().iter().zip(1_usize..) {
            csv.row((winners, Float::new(chance)))?;
        }
        csv.flush()
    }
}
