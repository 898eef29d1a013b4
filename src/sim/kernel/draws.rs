//! Whole draws, for games in which cards have real numbers.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    lanes::{Int, PerLane},
    vector::{self, Draws, PIECE, Roller, Stretches},
};
use crate::{
    Game,
    sim::{
        deal::uncalled_balls,
        stream::{Block, LANES, Purpose},
    },
};

/// Makes a draw in each lane, by placing each ball among those before it.
pub struct Shuffler<T> {
    level: Level,
    balls: usize,
    /// The balls that were called before play starts, in order, and the others.
    called: Vec<u16>,
    uncalled: Vec<u16>,
    turns: Vec<PerLane<T>>,
    roller: Roller,
}

impl<T: Int> Shuffler<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let uncalled = uncalled_balls(game);
        Self {
            level,
            balls: game.balls(),
            called: game.called().to_vec(),
            turns: PerLane::many((game.balls() + 1).next_multiple_of(PIECE)),
            roller: Roller::new(level, Purpose::Draws, 1..=uncalled.len()),
            uncalled,
        }
    }

    pub fn start(&mut self, block: &Block) {
        self.roller.start(block);
    }

    pub fn shuffle(&mut self) {
        let places = &mut self.turns[1..=self.uncalled.len()];
        self.roller.roll(places);
        vector::positions(self.level, places);
        if !self.called.is_empty() {
            self.put_called_balls_first();
        }
    }

    fn put_called_balls_first(&mut self) {
        // From the highest ball down, so that no row is overwritten before it has moved.
        for (index, &ball) in self.uncalled.iter().enumerate().rev() {
            let later = self.turns[index + 1].map(|turn| T::new(turn.get() + self.called.len()));
            *self.turns[usize::from(ball)] = later;
        }
        for (&ball, turn) in self.called.iter().zip(1..) {
            self.turns[usize::from(ball)].fill(T::new(turn));
        }
    }

    /// The turn on which each ball comes out, padded to a multiple of [`PIECE`] balls. Ball 0
    /// stands for free cells and blanks, and is out on turn 0.
    pub fn turns(&self) -> &[PerLane<T>] {
        &self.turns
    }
}

/// A queue of draws. They are made 512 at a time, and a hall takes one for each trial.
pub struct HallDraws<T> {
    level: Level,
    shuffler: Shuffler<T>,
    /// `[draw][ball]`, with room to load a whole piece from the last ball on.
    turns: Vec<T>,
    /// The part of `turns` that no trial has played yet.
    unused: Range<usize>,
}

impl<T: Int> HallDraws<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let shuffler = Shuffler::new(game, level);
        let turns = vec![T::new(0); 2 * LANES * shuffler.turns().len() + PIECE];
        Self { level, shuffler, turns, unused: 0..0 }
    }

    pub fn start(&mut self, block: &Block) {
        self.shuffler.start(block);
        self.unused = 0..0;
    }

    /// A draw for each stretch of the next batch.
    pub fn next<'a>(&'a mut self, stretches: &'a Stretches) -> Draws<'a, T> {
        let stride = self.shuffler.turns().len();
        let needed = stretches.ends().len() * stride;
        if stretches.continues_a_trial() {
            self.unused.start -= stride;
        }
        if self.unused.len() < needed {
            let kept = self.unused.len();
            self.turns.copy_within(self.unused.clone(), 0);
            self.shuffler.shuffle();
            vector::transpose(self.level, self.shuffler.turns(), &mut self.turns[kept..]);
            self.unused = 0..kept + LANES * stride;
        }
        let turns = &self.turns[self.unused.start..];
        self.unused.start += needed;
        Draws { ends: stretches.ends(), turns, stride, balls: self.shuffler.balls }
    }
}
