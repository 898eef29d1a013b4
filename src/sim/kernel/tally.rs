//! The histogram of games with one card, filled a batch at a time.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    judge::{Judge, WayList},
    lanes_in,
    row::{Lane, Row},
    vector::{self, Finishes},
};
use crate::{
    Game, Table,
    sim::{
        Counts,
        stream::{LANES, Sfc64},
    },
};

/// Room for any game. A fixed power of two needs no bounds check, and unused pages cost nothing.
const BINS: usize = ((Game::MAX_BALLS + 1) * Game::MAX_WAYS).next_power_of_two();

pub struct Tally<'g> {
    game: &'g Game,
    level: Level,
    /// Games that one way won alone, at `turn * ways + way`. Every tie rule agrees on these. Other
    /// games land in bin 0, which is never read.
    sole: Box<[u64; BINS]>,
    tied: Counts,
    bins: [u32; LANES],
    listed: WayList,
}

impl<'g> Tally<'g> {
    pub fn new(game: &'g Game, level: Level) -> Self {
        let (sole, tied) = (bytemuck::zeroed_box(), Counts::new(game));
        Self { game, level, sole, tied, bins: [0; LANES], listed: WayList::new() }
    }

    /// Counts the wanted lanes. The others still take their picks from the stream.
    pub fn add<T: Lane>(
        &mut self,
        turns: &Row<T>,
        finishes: &Finishes<T>,
        judge: &Judge<T>,
        wanted: Range<usize>,
        picks: &mut Sfc64,
    ) {
        let ways = self.game.ways().len() as u8;
        let tied = vector::bins(self.level, turns, finishes, ways, &mut self.bins);
        for lane in lanes_in(tied) {
            self.bins[lane] = 0;
            let turn = wanted.contains(&lane).then(|| turns[lane].get());
            if finishes.count[lane].get() == 2 {
                let pair = [finishes.first[lane].get() as u8, finishes.last[lane].get() as u8];
                add_tie(&mut self.tied, turn, &pair, picks);
            } else {
                judge.list_finished(lane, &mut self.listed);
                add_tie(&mut self.tied, turn, self.listed.as_slice(), picks);
            }
        }
        let (sole, (eights, rest)) = (&mut *self.sole, self.bins[wanted].as_chunks::<8>());
        let mut add = |bin: &u32| sole[*bin as usize % BINS] += 1;
        eights.iter().for_each(|bins| bins.iter().for_each(&mut add));
        rest.iter().for_each(add);
    }

    pub fn into_counts(self) -> Counts {
        let ways = self.game.ways().len();
        let sole = Table::from_fn(self.game, |turn, way| self.sole[turn * ways + way]);
        let mut counts = self.tied;
        for table in [&mut counts.fair, &mut counts.priority, &mut counts.all] {
            table.add(&sole);
        }
        counts.add_winners(1, counts.trials());
        counts
    }
}

#[inline(always)]
fn add_tie(counts: &mut Counts, turn: Option<usize>, ways: &[u8], picks: &mut Sfc64) {
    let pick = picks.pick(ways.len());
    if let Some(turn) = turn {
        counts.add_game(turn, ways, pick);
    }
}
