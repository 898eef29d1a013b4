//! How a random card is put together from dice.
//!
//! A card's numbers are placed one at a time among those placed so far, starting from the numbers
//! that the card lacks. Each place is uniform, so every order is equally likely and no two
//! numbers can ever tie.

use std::ops::RangeInclusive;

use super::stream::Sfc64;
use crate::Game;

/// The most ways of a game that is dealt as keys. This decides which bits a trial reads.
pub(super) const MOST_KEYED_WAYS: usize = 16;

/// Cells that take their numbers from the same balls.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub cells: Vec<usize>,
    /// The pool's balls are the next `balls` after this many.
    pub offset: usize,
    pub balls: usize,
}

impl Pool {
    /// All the balls. A card dealt from this pool is placed straight into the order of the draw.
    pub fn whole(game: &Game) -> Self {
        let cells = game.size().cells_in(game.numbered_cells()).collect();
        Self { cells, offset: 0, balls: game.balls() }
    }

    /// A pool for each column that holds numbers.
    pub fn columns(game: &Game) -> Vec<Self> {
        let size = game.size();
        let balls = game.balls() / size.cols();
        let column = |col| size.cells_in(size.mask(|_, c| c == col) & game.numbered_cells());
        (0..size.cols())
            .map(|col| Self { cells: column(col).collect(), offset: col * balls, balls })
            .filter(|pool| !pool.cells.is_empty())
            .collect()
    }

    /// The pools that a card's printed numbers come from.
    pub fn of_numbers(game: &Game) -> Vec<Self> {
        if game.has_ranges() { Self::columns(game) } else { vec![Self::whole(game)] }
    }

    /// How many places each cell has to choose from: 11 to 15 for five cells among 15 balls.
    pub fn dice(&self) -> RangeInclusive<usize> {
        self.balls - self.cells.len() + 1..=self.balls
    }
}

/// How the cards of a game meet the draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dealing {
    /// One card that holds every ball, has no free cell and needs one of a few whole ways. Each
    /// ball gets a random 8-bit key, and balls come out in the order of their keys.
    ///
    /// Balls that share the winning key still need a fair order. Two that finish at most two ways
    /// come in the order of their cells unless a coin swaps them. Others use [`take_at_random`].
    Keys,
    /// Every order of a card's cells among the balls is equally likely, whatever other cards hold,
    /// so the cards need no numbers. This is so for one card, and for halls without ranges.
    Places,
    /// Each column is dealt from its range and looked up in a shuffle that all cards share.
    Columns,
    /// As `Columns`, with 90-ball tickets.
    Tickets,
    /// The cards of a [`Stock`](super::stock::Stock), given or in strips, looked up in a shuffle.
    Deck,
}

impl Dealing {
    /// Whether cards have real numbers, and not just the turns on which their cells are marked.
    pub fn has_numbers(self) -> bool {
        !matches!(self, Self::Keys | Self::Places)
    }

    pub fn of(game: &Game) -> Self {
        let holds_every_ball = game.balls() == game.size().cells() && game.free_cell().is_none();
        if game.deck().is_some() || game.random_strips().is_some() {
            Self::Deck
        } else if game.cards() == 1
            && game.need() == 1
            && holds_every_ball
            && game.has_simple_ways()
            && game.ways().len() <= MOST_KEYED_WAYS
        {
            Self::Keys
        } else if game.cards() == 1 || !game.has_ranges() {
            Self::Places
        } else if game.has_tickets() {
            Self::Tickets
        } else {
            Self::Columns
        }
    }
}

/// The balls that a draw puts in order, which are all but those called before play starts.
pub(super) fn uncalled_balls(game: &Game) -> Vec<u16> {
    (1..=game.balls() as u16).filter(|ball| !game.called().contains(ball)).collect()
}

/// Removes one of the members of a set, each as likely as any other, and says which.
#[inline(always)]
pub(super) fn take_at_random(set: &mut u64, random: &mut Sfc64) -> usize {
    let members = set.count_ones() as usize;
    let passed_over = random.pick(members);
    let mut rest = *set;
    // This goes round as often whatever was picked, so that the CPU can predict its end.
    for index in 1..members {
        rest &= rest - u64::from(index <= passed_over);
    }
    let member = rest.trailing_zeros();
    *set ^= 1 << member;
    member as usize
}
