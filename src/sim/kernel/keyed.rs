//! One card that holds every ball, dealt as keys: each lane is a trial.
//!
//! Balls come out in the order of their random 8-bit keys, so keys can be judged as if they were
//! turns, and the real turn is the number of keys up to the winning one. Only the balls that share
//! the winning key need a further order, as [`Dealing::Keys`](crate::sim::deal::Dealing) lays down.

use fearless_simd::{Level, dispatch};

use super::{
    Kernel,
    judge::Judge,
    lanes::{LaneSet, PerLane},
    tally::BinnedCounts,
    vector::{self, KeyedCards, RandomBytes, WaysByCell},
};
use crate::{
    Game,
    control::Control,
    sim::{
        Counts, bits_in,
        deal::take_at_random,
        stream::{Block, LANES, Purpose, Sfc64},
    },
};

pub struct Keyed {
    level: Level,
    cells: usize,
    /// A key for each cell, and then a coin.
    random: Vec<PerLane<i8>>,
    judge: Judge<i8>,
    ways_by_cell: WaysByCell,
    turns: PerLane<i8>,
    /// The lanes to be settled by drawing, each with the cells that share its winning key.
    sharing: Vec<(usize, u64)>,
    tally: BinnedCounts,
}

impl Keyed {
    pub fn new(game: &Game, level: Level) -> Self {
        let cells = game.size().cells();
        let judge = Judge::new(game, level);
        Self {
            level,
            cells,
            random: PerLane::many(cells + 1),
            ways_by_cell: WaysByCell::new(cells, &judge.sets),
            judge,
            turns: PerLane::new(),
            sharing: Vec::new(),
            tally: BinnedCounts::new(game, level),
        }
    }

    /// Finds the cells of all these lanes before it draws for any. Drawing has branches that cannot
    /// be predicted, and each would otherwise wait for its lane's keys to be gathered.
    #[inline(always)]
    fn settle(&mut self, lanes: LaneSet, random: &mut Sfc64) {
        self.sharing.clear();
        lanes.for_each(|lane| {
            let mut cells = 0;
            for keys in self.random[..self.cells].iter().rev() {
                cells = cells << 1 | u64::from(keys[lane] == self.judge.wins[lane]);
            }
            self.sharing.push((lane, cells));
        });
        for index in 0..self.sharing.len() {
            self.settle_by_drawing(self.sharing[index], random);
        }
    }

    /// Draws the balls that share the winning key one by one, until a way is finished.
    #[inline(always)]
    fn settle_by_drawing(&mut self, (lane, mut undrawn): (usize, u64), random: &mut Sfc64) {
        let candidates = self.judge.finished.get(lane).0 as u16;
        let mut finished = 0;
        while finished == 0 {
            take_at_random(&mut undrawn, random);
            finished = candidates;
            for cell in bits_in(undrawn) {
                finished &= !self.ways_by_cell.sets[cell];
            }
        }
        // `rank` counted them all as drawn.
        self.turns[lane] -= undrawn.count_ones() as i8;
        for (bytes, byte) in
            self.judge.finished.first_two_mut().iter_mut().zip(finished.to_le_bytes())
        {
            bytes[lane] = byte.cast_signed();
        }
    }
}

impl Kernel for Keyed {
    fn play(&mut self, block: &Block, _: &Control, _: Option<&mut Vec<usize>>) -> usize {
        let mut random = RandomBytes::new(self.level, block, Purpose::Cards);
        let mut settling = block.generator(Purpose::Draws);
        self.tally.start(block);
        for first in (0..block.wanted.end).step_by(LANES) {
            random.fill_while(&mut self.random, self.tally.counter());
            let keys = &self.random[..self.cells];
            self.judge.judge_turns(keys);
            let cards = KeyedCards {
                keys,
                coins: &self.random[self.cells],
                winning_keys: &self.judge.wins,
                ways: &self.ways_by_cell,
            };
            let unsettled = vector::rank(
                self.level,
                cards,
                &mut self.turns,
                &mut self.judge.finished,
                self.tally.counter(),
            );
            // This is scalar code, but gains from the level's instructions for bits.
            dispatch!(self.level, _ => self.settle(unsettled, &mut settling));
            self.tally.add(&self.turns, &self.judge.finished, block.wanted_lanes(first));
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        self.tally.into_counts()
    }
}
