//! The histogram of games with one card, filled a batch at a time.
//!
//! A game adds to three tables, one for each tie rule. To make that a single increment, games are
//! first counted in bins such as "turn 20, row 1 and column 3, credited to the row", and the bins
//! are shared out among the tables at the end.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    lanes::{Int, PerLane, Sets},
    vector::{self, Binning, RandomBytes},
};
use crate::{
    Game,
    sim::{
        Counts,
        stream::{Block, LANES, Purpose, Sfc64},
    },
};

pub struct BinnedCounts {
    level: Level,
    binning: Binning,
    /// The games in each bin. Any `u16` is a valid index, and unused pages cost no memory.
    binned: Box<[u64; 1 << 16]>,
    /// The few games that have no bin. Their lanes and unwanted ones add to bin 0, which is unread.
    counts: Counts,
    /// The fair rule picks between two ways by a coin, and among more by `picks`.
    coin_source: RandomBytes,
    picks: Sfc64,
    coins: PerLane<i8>,
    /// The bin of each lane of the latest batch.
    bins: PerLane<u16>,
    /// How many groups of eight `bins`, from the first, are yet to be counted.
    waiting: usize,
}

impl BinnedCounts {
    pub fn new(game: &Game, level: Level) -> Self {
        Self {
            level,
            binning: Binning::new(game.balls(), game.ways().len()),
            binned: bytemuck::zeroed_box(),
            counts: Counts::new(game),
            coin_source: RandomBytes::new(level, &Block::UNSET, Purpose::WayCoins),
            picks: Block::UNSET.generator(Purpose::WayPicks),
            coins: PerLane::new(),
            bins: PerLane::new(),
            waiting: 0,
        }
    }

    pub fn start(&mut self, block: &Block) {
        self.coin_source = RandomBytes::new(self.level, block, Purpose::WayCoins);
        self.picks = block.generator(Purpose::WayPicks);
    }

    /// Counts the wanted lanes. The others still take their picks from the stream.
    pub fn add<T: Int>(&mut self, turns: &PerLane<T>, finished: &Sets<T>, wanted: Range<usize>) {
        self.catch_up();
        self.coin_source.fill(std::slice::from_mut(&mut self.coins));
        let unbinned =
            vector::bins(self.level, self.binning, turns, finished, &self.coins, &mut self.bins);
        unbinned.for_each(|lane| {
            self.bins[lane] = 0;
            let ways = finished.get(lane);
            let credited = match ways.len() {
                2 => ways.nth((self.coins[lane] < 0).into()),
                _ => ways.pick(&mut self.picks),
            };
            if wanted.contains(&lane) {
                self.counts.add_games(turns[lane].get(), ways, credited, 1);
            }
        });
        self.bins[..wanted.start].fill(0);
        self.bins[wanted.end..LANES].fill(0);
        self.waiting = LANES / 8;
    }

    /// A function that counts a few of the waiting lanes at each call. Using it is optional: it
    /// lets a kernel spread the increments among its vector work.
    #[inline(always)]
    pub fn counter(&mut self) -> impl FnMut() {
        let binned = &mut *self.binned;
        let (eights, _) = self.bins.as_chunks::<8>();
        let waiting = &mut self.waiting;
        #[inline(always)]
        move || {
            if let Some(next) = waiting.checked_sub(1) {
                for bin in &eights[next] {
                    binned[usize::from(*bin)] += 1;
                }
                *waiting = next;
            }
        }
    }

    fn catch_up(&mut self) {
        let waiting = self.waiting;
        let mut count_some = self.counter();
        (0..waiting).for_each(|_| count_some());
    }

    pub fn into_counts(mut self) -> Counts {
        self.catch_up();
        let bins = self.binned[..self.binning.count()].iter().enumerate().skip(1);
        for (bin, &games) in bins.filter(|(_, games)| **games > 0) {
            let (turn, ways, credited) = self.binning.game(bin);
            self.counts.add_games(turn, ways, credited, games);
        }
        self.counts.add_winners(1, self.counts.trials());
        self.counts
    }
}
