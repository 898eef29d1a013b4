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
    row::{Lane, Row},
    tally::Tally,
    vector::{self, Finishes, Ranks},
};
use crate::{
    Game,
    sim::{
        Control, Counts,
        deal::take_at_random,
        stream::{Block, LANES, Purpose, Sfc64},
    },
};

pub struct Keyed<'g> {
    level: Level,
    /// A key for each cell, and then a coin.
    keys: Vec<Row<i8>>,
    judge: Judge<i8>,
    ranks: Ranks,
    finishes: Finishes<i8>,
    tally: Tally<'g>,
}

impl<'g> Keyed<'g> {
    pub fn new(game: &'g Game, level: Level) -> Self {
        Self {
            level,
            keys: Row::many(game.size().cells() + 1),
            judge: Judge::new(game, level),
            ranks: Ranks::new(),
            finishes: Finishes::new(),
            tally: Tally::new(game, level),
        }
    }

    /// The coin put the way's ball before the other, which is in time unless the way needs both.
    #[inline(always)]
    fn settle_early_ball(&mut self, lane: usize) {
        let way = self.judge.sets()[self.finishes.last[lane].get()];
        self.ranks.turns[lane] -= i8::from(self.ranks.sharing(lane) & !way != 0);
    }

    /// Draws the balls that share the winning key one by one, until a way is finished.
    #[inline(always)]
    fn settle_by_drawing(&mut self, lane: usize, random: &mut Sfc64, ways: &mut WayList) {
        let pair = [self.finishes.first[lane], self.finishes.last[lane]];
        match self.finishes.count[lane].get() {
            count @ ..=2 => ways.set_to_end_of(pair.map(i8::cast_unsigned), count),
            _ => self.judge.list_finished(lane, ways),
        }
        let (sets, mut undrawn) = (self.judge.sets(), self.ranks.sharing(lane));
        while ways.as_slice().iter().all(|&way| sets[usize::from(way)] & undrawn != 0) {
            take_at_random(&mut undrawn, random);
        }
        self.ranks.turns[lane] -= undrawn.count_ones() as i8;
        self.judge.keep_finished(lane, undrawn, ways);
        self.finishes.set(lane, ways.as_slice());
    }
}

impl Kernel for Keyed<'_> {
    fn play(&mut self, block: &Block, _: &Control) -> usize {
        let mut roller = Roller::new(self.level, block, Purpose::Cards);
        let mut way_picks = block.generator(Purpose::WayPicks);
        let (mut settling, mut ways) = (block.generator(Purpose::Draws), WayList::new());
        for first in (0..block.wanted.end).step_by(LANES) {
            roller.fill(&mut self.keys);
            self.judge.judge_turns(&self.keys, |cell| cell);
            self.judge.find_finishes(&mut self.finishes);
            let (wins, ways_finished) = (self.judge.wins(), &self.finishes.count);
            vector::rank_keys(self.level, &self.keys, wins, ways_finished, &mut self.ranks);

            // These loops are scalar, but gain the level's instructions for counting bits.
            dispatch!(self.level, _ => {
                for lane in lanes_in(self.ranks.early) {
                    self.settle_early_ball(lane);
                }
                for lane in lanes_in(self.ranks.unsettled) {
                    self.settle_by_drawing(lane, &mut settling, &mut ways);
                }
            });
            let wanted = block.wanted_lanes(first);
            self.tally.add(&self.ranks.turns, &self.finishes, &self.judge, wanted, &mut way_picks);
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        self.tally.into_counts()
    }
}
