//! One card, dealt as places: each lane is a trial.

use fearless_simd::Level;

use super::{
    Kernel,
    dealer::{Dealer, Places},
    judge::Judge,
    row::Lane,
    tally::Tally,
    vector::Finishes,
};
use crate::{
    Game,
    sim::{
        Control, Counts,
        deal::Pool,
        stream::{Block, LANES},
    },
};

pub struct Single<T> {
    places: Places<T>,
    judge: Judge<T>,
    tally: Tally<T>,
}

impl<T: Lane> Single<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        Self {
            places: Places::new(&[Pool::whole(game)], level),
            judge: Judge::new(game, level),
            tally: Tally::new(game, level),
        }
    }
}

impl<T: Lane> Kernel for Single<T> {
    fn play(&mut self, block: &Block, _: &Control) -> usize {
        let mut finishes = Finishes::new();
        self.places.start(block);
        self.tally.start(block);
        for first in (0..block.wanted.end).step_by(LANES) {
            self.judge.judge_places(self.places.roll());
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
