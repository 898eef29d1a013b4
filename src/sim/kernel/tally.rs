//! The histogram of games with one card, filled a batch at a time.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    judge::{Judge, WayList},
    lanes_in,
    roller::Roller,
    row::{Lane, Row},
    vector::{self, Binning, Finishes},
};
use crate::{
    Game,
    sim::{
        Counts,
        stream::{Block, LANES, Purpose, Sfc64},
    },
};

/// Room for any game. A fixed power of two needs no bounds check, and unused pages cost nothing.
const BINS: usize = ((Game::MAX_BALLS + 1) * Game::MAX_WAYS).next_power_of_two();

pub struct Tally<T> {
    level: Level,
    binning: Binning,
    /// Games that finished one way, or two if there is room. Others land in bin 0, never read.
    binned: Box<[u64; BINS]>,
    /// Those others.
    counts: Counts,
    /// The fair rule picks between two ways by a coin, and among more by `picks`.
    tosser: Roller,
    picks: Sfc64,
    tosses: [Row<i8>; 1],
    coins: Row<T>,
    bins: [u32; LANES],
    listed: WayList,
}

impl<T: Lane> Tally<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let ways = game.ways().len();
        let stride = (game.balls() + 1) * ways;
        let stride = u16::try_from(stride).ok().filter(|_| stride * (ways + 1) <= BINS);
        Self {
            level,
            binning: Binning { ways: ways as u8, stride: stride.unwrap_or(0) },
            binned: bytemuck::zeroed_box(),
            counts: Counts::new(game),
            tosser: Roller::new(level, &Block::UNSET, Purpose::WayCoins),
            picks: Block::UNSET.generator(Purpose::WayPicks),
            tosses: [Row::new()],
            coins: Row::new(),
            bins: [0; LANES],
            listed: WayList::new(),
        }
    }

    pub fn start(&mut self, block: &Block) {
        self.tosser = Roller::new(self.level, block, Purpose::WayCoins);
        self.picks = block.generator(Purpose::WayPicks);
    }

    /// Counts the wanted lanes. The others still take their picks from the stream.
    pub fn add(
        &mut self,
        turns: &Row<T>,
        finishes: &Finishes<T>,
        judge: &Judge<T>,
        wanted: Range<usize>,
    ) {
        self.tosser.fill(&mut self.tosses);
        for (coin, &toss) in self.coins.iter_mut().zip(self.tosses[0].iter()) {
            *coin = T::new(toss as usize);
        }
        let unbinned =
            vector::bins(self.level, self.binning, turns, finishes, &self.coins, &mut self.bins);
        for lane in lanes_in(unbinned) {
            self.bins[lane] = 0;
            judge.list_finished_with(finishes, lane, &mut self.listed);
            let ways = self.listed.as_slice();
            let pick = if ways.len() == 2 {
                (self.tosses[0][lane] < 0).into()
            } else {
                self.picks.pick(ways.len())
            };
            if wanted.contains(&lane) {
                self.counts.add_games(turns[lane].get(), ways, pick, 1);
            }
        }
        let (binned, (eights, rest)) = (&mut *self.binned, self.bins[wanted].as_chunks::<8>());
        let mut add = |bin: &u32| binned[*bin as usize % BINS] += 1;
        eights.iter().for_each(|bins| bins.iter().for_each(&mut add));
        rest.iter().for_each(add);
    }

    pub fn into_counts(self) -> Counts {
        let Self { binning, binned, mut counts, .. } = self;
        let (ways, stride) = (usize::from(binning.ways), usize::from(binning.stride));
        let used = if stride == 0 { BINS } else { stride * (ways + 1) };
        for (bin, &games) in
            binned[..used].iter().enumerate().skip(1).filter(|(_, games)| **games > 0)
        {
            let other = bin.checked_div(stride).unwrap_or(0);
            let (turn, picked) = ((bin - other * stride) / ways, (bin % ways) as u8);
            match (other as u8).checked_sub(1) {
                None => counts.add_games(turn, &[picked], 0, games),
                Some(other) if other < picked => counts.add_games(turn, &[other, picked], 1, games),
                Some(other) => counts.add_games(turn, &[picked, other], 0, games),
            }
        }
        counts.add_winners(1, counts.trials());
        counts
    }
}
