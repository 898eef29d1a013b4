//! One card, dealt as places: each lane is a trial.

use fearless_simd::Level;

use super::{Kernel, dealer::Places, judge::Judge, lanes::Int, tally::BinnedCounts};
use crate::{
    Game,
    control::Control,
    sim::{
        Counts,
        deal::Pool,
        stream::{Block, LANES},
    },
};

pub struct Single<T> {
    places: Places<T>,
    judge: Judge<T>,
    tally: BinnedCounts,
}

impl<T: Int> Single<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        Self {
            places: Places::new(&[Pool::whole(game)], level),
            judge: Judge::new(game, level),
            tally: BinnedCounts::new(game, level),
        }
    }
}

impl<T: Int> Kernel for Single<T> {
    fn play(&mut self, block: &Block, _: &Control, _: Option<&mut Vec<usize>>) -> usize {
        self.places.start(block);
        self.tally.start(block);
        for first in (0..block.wanted.end).step_by(LANES) {
            self.judge.judge_places(self.places.roll());
            self.tally.add(&self.judge.wins, &self.judge.finished, block.wanted_lanes(first));
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        self.tally.into_counts()
    }
}
