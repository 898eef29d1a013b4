//! One card, dealt as places: each lane is a trial.

use fearless_simd::Level;

use super::{
    Kernel,
    judge::Judge,
    roller::Roller,
    row::{Lane, Row},
    tally::Tally,
    vector::Finishes,
};
use crate::{
    Game,
    sim::{
        Control, Counts,
        deal::Pool,
        dice::{self, Cup},
        stream::{Block, LANES, Purpose},
    },
};

pub struct Single<T> {
    level: Level,
    cups: Vec<Cup>,
    places: Vec<Row<T>>,
    judge: Judge<T>,
    tally: Tally<T>,
}

impl<T: Lane> Single<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let pool = Pool::whole(game);
        Self {
            level,
            cups: dice::pack(pool.dice()),
            places: Row::many(pool.cells.len()),
            judge: Judge::new(game, level),
            tally: Tally::new(game, level),
        }
    }
}

impl<T: Lane> Kernel for Single<T> {
    fn play(&mut self, block: &Block, _: &Control) -> usize {
        let mut roller = Roller::new(self.level, block, Purpose::Cards);
        let mut finishes = Finishes::new();
        self.tally.start(block);
        for first in (0..block.wanted.end).step_by(LANES) {
            roller.roll(&self.cups, &mut self.places);
            self.judge.judge_places(&self.places);
            self.judge.find_finishes(&mut finishes);
            let wanted = block.wanted_lanes(first);
            self.tally.add(self.judge.wins(), &finishes, &self.judge, wanted);
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        self.tally.into_counts()
    }
}
