//! The fast way to play trials: 512 lanes at a time. [`super::replay`] is its slow twin.

mod dealer;
mod deck;
mod hall;
mod judge;
mod keyed;
mod roller;
mod row;
mod shuffler;
mod single;
mod tally;
mod vector;

use fearless_simd::Level;

pub(super) use self::roller::Roller;
use self::{
    deck::GivenCards, hall::Hall, keyed::Keyed, row::Lane, single::Single, vector::LaneSet,
};
use super::{Control, Counts, deal::Dealing, stream::Block};
use crate::Game;

/// One worker's player and histogram.
pub(super) trait Kernel {
    /// Counts the wanted trials of a block. Returns the trial that it reached, which is short of
    /// the end only when it was stopped.
    fn play(&mut self, block: &Block, control: &Control) -> usize;

    fn into_counts(self: Box<Self>) -> Counts;
}

pub(super) fn kernel_for(game: &Game, level: Level) -> Box<dyn Kernel + '_> {
    if Dealing::of(game) == Dealing::Keys {
        Box::new(Keyed::new(game, level))
    } else if game.balls() < i8::NEVER.get() {
        kernel_with::<i8>(game, level)
    } else {
        kernel_with::<i16>(game, level)
    }
}

fn kernel_with<T: Lane>(game: &Game, level: Level) -> Box<dyn Kernel + '_> {
    match game.deck() {
        Some(deck) => Box::new(GivenCards::<T>::new(game, deck, level)),
        None if game.cards() == 1 => Box::new(Single::<T>::new(game, level)),
        None => Box::new(Hall::<T>::new(game, level)),
    }
}

#[inline(always)]
fn bits_in(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

fn lanes_in(set: LaneSet) -> impl Iterator<Item = usize> {
    (0..).step_by(64).zip(set).flat_map(|(first, bits)| bits_in(bits).map(move |bit| first + bit))
}
