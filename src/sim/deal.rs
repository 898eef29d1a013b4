//! How a random card is put together from dice.
//!
//! A card's numbers are placed one at a time among those placed so far, starting from the numbers
//! that the card lacks. Each place is uniform, so every order is equally likely and no two
//! numbers can ever tie.

use crate::Game;

/// Cells that take their numbers from the same balls.
#[derive(Clone, Debug)]
pub(super) struct Pool {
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
        let (size, balls) = (game.size(), game.balls() / game.size().cols());
        let column = |col| size.cells_in(size.mask(|_, c| c == col) & game.numbered_cells());
        (0..size.cols())
            .map(|col| Self { cells: column(col).collect(), offset: col * balls, balls })
            .filter(|pool| !pool.cells.is_empty())
            .collect()
    }

    /// How many places each cell has to choose from.
    pub fn dice(&self) -> impl Iterator<Item = usize> + use<> {
        self.balls - self.cells.len() + 1..=self.balls
    }
}

/// How the cards of a game meet the draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dealing {
    /// Every order of a card's cells among the balls is equally likely, whatever other cards hold,
    /// so the cards need no numbers. This is so for one card, and for halls without ranges.
    Places,
    /// Each column is dealt from its range and looked up in a shuffle that all cards share.
    Columns,
    /// As `Columns`, with 90-ball tickets.
    Tickets,
    /// Given cards, looked up in a shuffle.
    Deck,
}

impl Dealing {
    pub fn of(game: &Game) -> Self {
        if game.deck().is_some() {
            Self::Deck
        } else if game.cards() == 1 || !game.has_ranges() {
            Self::Places
        } else if game.has_tickets() {
            Self::Tickets
        } else {
            Self::Columns
        }
    }
}
