//! Whole draws, for games in which cards have real numbers.

use fearless_simd::Level;

use super::{
    roller::Roller,
    row::{Lane, Row},
    vector,
};
use crate::sim::{
    dice::{self, Cup},
    stream::{Block, Purpose},
};

/// Makes a draw in each lane, by placing each ball among those before it.
pub struct Shuffler<T> {
    level: Level,
    balls: usize,
    cups: Vec<Cup>,
    turns: Vec<Row<T>>,
    roller: Roller,
}

impl<T: Lane> Shuffler<T> {
    pub fn new(balls: usize, level: Level) -> Self {
        let roller = Roller::new(level, &Block::UNSET, Purpose::Draws);
        let turns = Row::many((balls + 1).next_multiple_of(16));
        Self { level, balls, cups: dice::pack(1..=balls), turns, roller }
    }

    pub fn start(&mut self, block: &Block) {
        self.roller = Roller::new(self.level, block, Purpose::Draws);
    }

    pub fn shuffle(&mut self) {
        let places = &mut self.turns[1..=self.balls];
        self.roller.roll(&self.cups, places);
        vector::positions(self.level, places);
    }

    /// The turn on which each ball comes out, padded to a multiple of 16 balls. Ball 0 stands for
    /// free cells and blanks, and is out on turn 0.
    pub fn turns(&self) -> &[Row<T>] {
        &self.turns
    }
}
