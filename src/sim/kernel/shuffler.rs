//! Whole draws, for games in which cards have real numbers.

use fearless_simd::Level;

use super::{
    roller::Roller,
    row::{Lane, Row},
};
use crate::sim::{
    dice::{self, Cup},
    stream::{Block, LANES, Purpose},
};

/// Makes one draw after another. A draw is a table of the turn on which each ball comes out.
///
/// Ball 0 stands for free cells and blanks, and is out on turn 0.
pub struct Shuffler<T> {
    cups: Vec<Cup>,
    swaps: Vec<Row<T>>,
    /// The lanes of `swaps` that have been used.
    used: usize,
    roller: Roller,
}

impl<T: Lane> Shuffler<T> {
    pub fn new(balls: usize, level: Level) -> Self {
        let roller = Roller::new(level, &Block::UNSET, Purpose::Draws);
        Self { cups: dice::pack(1..=balls), swaps: Row::many(balls), used: LANES, roller }
    }

    pub fn start(&mut self, level: Level, block: &Block) {
        self.roller = Roller::new(level, block, Purpose::Draws);
        self.used = LANES;
    }

    /// The length of a table, which leaves room for a 16-byte load from any ball.
    pub fn stride(&self) -> usize {
        self.swaps.len() + 16
    }

    /// Fills `tables` with the next draws.
    pub fn shuffle(&mut self, mut tables: &mut [T]) {
        let stride = self.stride();
        while !tables.is_empty() {
            if self.used == LANES {
                self.roller.roll(&self.cups, &mut self.swaps);
                self.used = 0;
            }
            let count = (tables.len() / stride).min(LANES - self.used).min(64);
            let (group, rest) = tables.split_at_mut(count * stride);
            // Fisher-Yates, on many tables in turn so that no swap waits for the one before.
            for (ball, swaps) in (1..).zip(&self.swaps) {
                for (table, swap) in group.chunks_exact_mut(stride).zip(&swaps[self.used..]) {
                    table[ball] = table[swap.get() + 1];
                    table[swap.get() + 1] = T::new(ball);
                }
            }
            self.used += count;
            tables = rest;
        }
    }
}
