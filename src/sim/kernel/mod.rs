//! The fast way to play trials. [`super::replay`] is its slow twin, and reads the same random bits.
//!
//! # The idea
//!
//! Give each cell the turn on which it is marked. A way is finished on the latest turn of its
//! cells, a card wins on the earliest turn of its ways, and a hall on the earliest of its cards.
//! These are maxima and minima with no branches, so one vector instruction does a step for many
//! cards. A *batch* is 512 cards played side by side, and a *lane* is one of them.
//!
//! # The paths
//!
//! [`kernel_for`] chooses one, by the game's [`Dealing`].
//!
//! | Dealing | Kernel | A lane is | Where its cells get their turns |
//! |---|---|---|---|
//! | `Keys` | [`keyed`] | a trial | A random byte for each cell stands in for its turn |
//! | `Places`, one card | [`single`] | a trial | Dice place the cells in the order of the draw |
//! | `Places`, a hall | [`hall`] | a card | The same, by a [`dealer`] |
//! | `Columns` | [`hall`] | a card | Dice give numbers, which are looked up in a draw |
//! | `Tickets` | [`hall`] | a ticket | The same, with numbers from [`tickets`] |
//! | `Deck` | [`deck`] | a trial | Each card reads the turns of its balls in a draw |
//! | `Deck`, a few strips | [`hall`] | a ticket | As `Tickets`, since the deck changes within a batch |
//!
//! [`finishers`] plays several patterns at once for prizes, with the same dealers.
//!
//! [`draws`] shuffles the balls, [`judge`] applies the rules to the [`cells`], [`race`] finds the
//! winners of a deck, and [`tally`] counts the games of a single card. The loops over lanes are in
//! [`vector`]. At the [modern](vector::Modern) levels, three short cuts there change no result. Any
//! line of a square card, and within that [`vector::ball75`], are judged in one pass, and a
//! [`Sieve`](vector::Sieve) passes over most cards of a large deck.
//!
//! # The tables
//!
//! Lanes are the last axis, so that a vector loads neighbouring lanes. The one exception is the
//! draw of a hall, since there the lanes share a draw and each asks for a different ball.
//!
//! | Table | Axes | Entry |
//! |---|---|---|
//! | keys | `[cell][lane]` | A random byte; a lower one is drawn sooner |
//! | places | `[cell or ball][lane]` | How many balls were ahead of it when it joined an order |
//! | turns | `[cell, ball or way][lane]` | When it is marked, drawn or finished; 0 if from the start |
//! | draws | `[trial][ball]` | The turn on which the ball is drawn |
//! | wins | `[lane]` | The turn on which the card wins |
//! | finished | `[way / 8][lane]` | A bit for each way that the winning ball finished |
//!
//! # One lane by hand
//!
//! Take a 2x2 card with cells `a b / c d`, six balls, and any row to win. The two balls that the
//! card lacks are the order `. .` to begin with. Each cell joins it at a place rolled on a die, and
//! pushes back whatever is then behind it:
//!
//! | Cell | Sides | Place | Order | Last of `a b` | Last of `c d` |
//! |---|--:|--:|---|--:|--:|
//! | `a` | 3 | 1 | `. a .` | 2 | |
//! | `b` | 4 | 0 | `b . a .` | 3 | |
//! | `c` | 5 | 3 | `b . a c .` | 3 | 4 |
//! | `d` | 6 | 2 | `b . d a c .` | 4 | 5 |
//!
//! No kernel writes the order down: the last two columns follow from the places alone. The rows are
//! finished on turns 4 and 5, so `wins` is 4 and `finished` is `0b01`, the top row.

mod cells;
mod dealer;
mod deck;
mod draws;
mod finishers;
mod hall;
mod judge;
mod keyed;
mod lanes;
mod quotas;
mod race;
mod single;
mod tally;
mod tickets;
mod vector;

use fearless_simd::Level;

pub(crate) use self::finishers::{Finish, Finishers, Wanted};
use self::{deck::GivenCards, hall::Hall, keyed::Keyed, lanes::Int, single::Single};
pub(super) use self::{lanes::PerLane, vector::RandomBytes};
use super::{Counts, deal::Dealing, stock::Stock, stream::Block};
use crate::{Game, control::Control};

/// One worker's player and histogram.
pub(super) trait Kernel {
    /// Counts the wanted trials of a block. Returns the trial that it reached, which is short of
    /// the end only when it was stopped.
    ///
    /// A game of several cards adds to `credited` the place of each trial's credited card, from the
    /// block's first trial on.
    fn play(
        &mut self,
        block: &Block,
        control: &Control,
        credited: Option<&mut Vec<usize>>,
    ) -> usize;

    fn into_counts(self: Box<Self>) -> Counts;
}

pub(super) fn kernel_for(game: &Game, level: Level) -> Box<dyn Kernel + '_> {
    if i8::holds_turns_of(game) { choose::<i8>(game, level) } else { choose::<i16>(game, level) }
}

fn choose<T: Int>(game: &Game, level: Level) -> Box<dyn Kernel + '_> {
    let stock = Stock::new(std::slice::from_ref(game));
    match Dealing::of(game) {
        Dealing::Keys => Box::new(Keyed::new(game, level)),
        Dealing::Places if game.cards() == 1 => Box::new(Single::<T>::new(game, level)),
        Dealing::Deck if stock.lasts_a_batch() => {
            Box::new(GivenCards::<T>::new(game, stock, level))
        }
        _ => Box::new(Hall::<T>::new(game, level)),
    }
}
