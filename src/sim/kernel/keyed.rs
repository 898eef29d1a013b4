//! One card that holds every ball, dealt as keys: each lane is a trial.
//!
//! Balls come out in the order of their random 8-bit keys, so keys can be judged as if they were
//! turns, and the real turn is the number of keys up to the winning one. Only the balls that share
//! the winning key need a further order, as [`Dealing::Keys`](crate::sim::deal::Dealing) lays down.

use fearless_simd::{Level, dispatch};

use super::{
    Kernel,
    judge::Judge,
    lanes::{PerLane, Sets},
    tally::BinnedCounts,
    vector::{self, KeyedCards, RandomBytes, Ranks, WaysByCell},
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
    ranks: Ranks,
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
            ranks: Ranks { turns: PerLane::new(), sharing: Sets::new(cells) },
            tally: BinnedCounts::new(game, level),
        }
    }

    /// Draws the balls that share the winning key one by one, until a way is finished.
    #[inline(always)]
    fn settle_by_drawing(&mut self, lane: usize, random: &mut Sfc64) {
        let mut undrawn = self.ranks.sharing.get(lane).0 as u64;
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
        self.ranks.turns[lane] -= undrawn.count_ones() as i8;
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
            let unsettled =
                vector::rank(self.level, cards, &mut self.ranks, &mut self.judge.finished);
            // This is scalar code, but gains from the level's instructions for bits.
            dispatch!(self.level, _ => unsettled.for_each(
                #[inline(always)]
                |lane| self.settle_by_drawing(lane, &mut settling)
            ));
            self.tally.add(&self.ranks.turns, &self.judge.finished, block.wanted_lanes(first));
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        self.tally.into_counts()
    }
}
