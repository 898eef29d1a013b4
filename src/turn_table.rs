//! A value for every turn and way.

use std::ops::{AddAssign, Index, IndexMut};

use crate::Game;

/// A value for every turn and way of a game, indexed by `(turn, way)`.
///
/// Turns count from 1. A way is its place in [`Game::ways`], from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnTable<T> {
    ways: usize,
    values: Vec<T>,
}

impl<T> TurnTable<T> {
    pub(crate) fn from_fn(game: &Game, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let ways = game.ways().len();
        let values = (0..game.balls() * ways).map(|i| value(i / ways + 1, i % ways)).collect();
        Self { ways, values }
    }

    /// The values of each turn, from turn 1, by way.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.values.chunks(self.ways)
    }

    /// The values of one way, from turn 1.
    pub fn way(&self, way: usize) -> impl Iterator<Item = &T> {
        self.turns().map(move |turn| &turn[way])
    }

    /// Every value, by turn and then by way, as the CSV lists them.
    pub fn values(&self) -> &[T] {
        &self.values
    }
}

impl<T: Copy + Default + AddAssign> TurnTable<T> {
    pub(crate) fn zeros(game: &Game) -> Self {
        Self::from_fn(game, |_, _| T::default())
    }

    /// The same values so many turns later, after turns of zeros.
    pub(crate) fn delayed(mut self, turns: usize) -> Self {
        self.values.splice(..0, vec![T::default(); turns * self.ways]);
        self
    }

    pub(crate) fn add(&mut self, other: &Self) {
        add_each(&mut self.values, &other.values);
    }
}

/// Adds each value to the sum in the same place.
pub(crate) fn add_each<T: Copy + AddAssign>(sums: &mut [T], values: &[T]) {
    for (sum, &value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}

impl<T> Index<(usize, usize)> for TurnTable<T> {
    type Output = T;

    fn index(&self, (turn, way): (usize, usize)) -> &T {
        assert!(way < self.ways, "there is no such way");
        &self.values[(turn - 1) * self.ways + way]
    }
}

impl<T> IndexMut<(usize, usize)> for TurnTable<T> {
    fn index_mut(&mut self, (turn, way): (usize, usize)) -> &mut T {
        assert!(way < self.ways, "there is no such way");
        &mut self.values[(turn - 1) * self.ways + way]
    }
}
