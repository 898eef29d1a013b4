//! One card that holds every ball, dealt as keys: each lane is a trial.
//!
//! Balls come out in the order of their random 8-bit keys, so keys can be judged as if they were
//! turns. Only the balls that share the winning key need a further order: see `Dealing::Keys`.

use fearless_simd::{Level, dispatch};

use super::{
    Kernel,
    judge::{Judge, WayList},
    lanes_in,
    roller::Roller,
    row::Row,
    tally::Tally,
    vector::{Finishes, Ranks},
};
use crate::{
    Game,
    sim::{
        Control, Counts,
        deal::take_at_random,
        stream::{Block, LANES, Purpose, Sfc64},
    },
};

pub struct Keyed {
    level: Level,
    /// A key for each cell, and then a coin.
    keys: Vec<Row<i8>>,
    judge: Judge<i8>,
    ranks: Ranks,
    finishes: Finishes<i8>,
    tally: Tally<i8>,
}

impl Keyed {
    pub fn new(game: &Game, level: Level) -> Self {
        let (cells, judge) = (game.size().cells(), Judge::new(game, level));
        Self {
            level,
            keys: Row::many(cells + 1),
            ranks: Ranks::new(cells, judge.sets()),
            judge,
            finishes: Finishes::new(),
            tally: Tally::new(game, level),
        }
    }

    /// Draws the balls that share the winning key one by one, until a way is finished.
    #[inline(always)]
    fn settle_by_drawing(&mut self, lane: usize, random: &mut Sfc64, ways: &mut WayList) {
        self.judge.list_finished_with(&self.finishes, lane, ways);
        let (sets, mut undrawn) = (self.judge.sets(), self.ranks.sharing(lane));
        while ways.as_slice().iter().all(|&way| sets[usize::from(way)] & undrawn != 0) {
            take_at_random(&mut undrawn, random);
        }
        self.ranks.turns[lane] -= undrawn.count_ones() as i8;
        self.judge.keep_finished(lane, undrawn, ways);
        self.finishes.set(lane, ways.as_slice());
    }
}

impl Kernel for Keyed {
    fn play(&mut self, block: &Block, _: &Control) -> usize {
        let mut roller = Roller::new(self.level, block, Purpose::Cards);
        self.tally.start(block);
        let (mut settling, mut ways) = (block.generator(Purpose::Draws), WayList::new());
        for first in (0..block.wanted.end).step_by(LANES) {
            roller.fill(&mut self.keys);
            self.judge.judge_turns(&self.keys, |cell| cell);
            self.judge.find_finishes(&mut self.finishes);
            self.ranks.find(self.level, &self.keys, self.judge.wins(), &mut self.finishes);
            // This loop is scalar, but gains the level's instructions for counting bits.
            dispatch!(self.level, _ => {
                for lane in lanes_in(self.ranks.unsettled) {
                    self.settle_by_drawing(lane, &mut settling, &mut ways);
                }
            });
            let wanted = block.wanted_lanes(first);
            self.tally.add(&self.ranks.turns, &self.finishes, &self.judge, wanted);
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        self.tally.into_counts()
    }
}
