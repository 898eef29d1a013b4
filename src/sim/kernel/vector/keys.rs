//! From the winning key to the winning turn.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};

use super::{Finishes, LANES, LaneSet, load, splat, store, width};
use crate::sim::{deal::MOST_KEYED_WAYS, kernel::row::Row};

const TILE: usize = 4;

/// Where the winning key of each lane stands among the others.
pub struct Ranks {
    /// The turn of the win. Where that is unsettled, it counts all balls with the winning key.
    pub turns: Row<i8>,
    /// The lanes in which balls share the winning key and the coin cannot order them.
    pub unsettled: LaneSet,
    /// The cells that have the winning key, eight to a row, and how many they are.
    sharing: [Row<i8>; 8],
    shared_by: Row<i8>,
    /// For each of those rows, the bits that each way has in it.
    ways: Vec<[u8; MOST_KEYED_WAYS]>,
}

impl Ranks {
    /// `sets` are the ways as sets of cells, with cell 0 in the lowest bit.
    pub fn new(cells: usize, sets: &[u64]) -> Self {
        let byte = |way: usize, row: usize| sets.get(way).map_or(0, |set| set.to_le_bytes()[row]);
        Self {
            turns: Row::new(),
            unsettled: LaneSet::default(),
            sharing: [(); 8].map(|()| Row::new()),
            shared_by: Row::new(),
            ways: (0..cells.div_ceil(8))
                .map(|row| std::array::from_fn(|way| byte(way, row)))
                .collect(),
        }
    }

    /// The set of cells that have the winning key.
    #[inline(always)]
    pub fn sharing(&self, lane: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|row| self.sharing[row][lane].cast_unsigned()))
    }

    /// Ranks `wins` among `keys`, whose last row is the coins, and settles what a coin can.
    pub fn find(
        &mut self,
        level: Level,
        keys: &[Row<i8>],
        wins: &Row<i8>,
        finishes: &mut Finishes<i8>,
    ) {
        let Some((coins, keys)) = keys.split_last() else { return };
        dispatch!(level, simd => {
            self.compare(simd, keys, wins);
            self.toss_coins(simd, coins, finishes);
        });
    }

    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S, keys: &[Row<i8>], wins: &Row<i8>) {
        let (width, zero) = (width::<S, i8>(simd), splat(simd, 0_i8));
        for at in (0..LANES).step_by(TILE * width) {
            let (mut later, mut shared_by) = ([zero; TILE], [zero; TILE]);
            for (rows, sharing) in keys.chunks(8).zip(&mut self.sharing) {
                let mut bits = [zero; TILE];
                for row in rows.iter().rev() {
                    for (index, (later, bits)) in later.iter_mut().zip(&mut bits).enumerate() {
                        let at = at + index * width;
                        let (key, win) = (load(simd, &row[..], at), load(simd, &wins[..], at));
                        *later = key.simd_gt(win).select(*later + 1, *later);
                        // Shifts in a 1 for an equal key. The comparison gives -1, hence the minus.
                        *bits = *bits + *bits - key.simd_eq(win).select(zero - 1, zero);
                    }
                }
                for (index, (shared_by, bits)) in shared_by.iter_mut().zip(bits).enumerate() {
                    store::<S, i8>(bits, &mut sharing[..], at + index * width);
                    *shared_by += bits.count_ones();
                }
            }
            for (index, (later, shared_by)) in later.into_iter().zip(shared_by).enumerate() {
                let at = at + index * width;
                store::<S, i8>(splat(simd, keys.len() as i8) - later, &mut self.turns[..], at);
                store::<S, i8>(shared_by, &mut self.shared_by[..], at);
            }
        }
    }

    /// Where two balls share the key, a way that does without the second wins a turn earlier.
    #[inline(always)]
    fn toss_coins<S: Simd>(&mut self, simd: S, coins: &Row<i8>, finishes: &mut Finishes<i8>) {
        let zero = splat(simd, 0_i8);
        self.unsettled = LaneSet::default();
        for at in (0..LANES).step_by(width::<S, i8>(simd)) {
            let (first, last) =
                (load(simd, &finishes.first[..], at), load(simd, &finishes.last[..], at));
            let swapped = load(simd, &coins[..], at).simd_lt(0);
            let (mut seen, mut first_needs, mut last_needs) = (zero, zero, zero);
            for (sharing, ways) in self.sharing.iter().zip(&self.ways) {
                let bits = load(simd, &sharing[..], at);
                // Of the two cells, the higher comes second unless the coin swaps them.
                let lower_cell = seen.simd_eq(0).select(bits & (zero - bits), zero);
                let second_ball = bits ^ swapped.select(bits, zero) ^ lower_cell;
                let ways = S::u8s::block_splat(u8x16::from_slice(simd, ways));
                first_needs |= second_ball
                    & ways.swizzle_dyn_within_blocks(first.to_bytes()).bitcast::<S::i8s>();
                last_needs |= second_ball
                    & ways.swizzle_dyn_within_blocks(last.to_bytes()).bitcast::<S::i8s>();
                seen |= bits;
            }

            let (shared_by, count) =
                (load(simd, &self.shared_by[..], at), load(simd, &finishes.count[..], at));
            let by_coin = shared_by.simd_eq(2) & count.simd_lt(3);
            let (first_is_early, last_is_early) =
                (by_coin & first_needs.simd_eq(0), by_coin & last_needs.simd_eq(0));
            let turns = load(simd, &self.turns[..], at);
            store::<S, i8>(
                (first_is_early | last_is_early).select(turns - 1, turns),
                &mut self.turns[..],
                at,
            );
            store::<S, i8>(
                (first_is_early ^ last_is_early).select(zero + 1, count),
                &mut finishes.count[..],
                at,
            );
            store::<S, i8>(
                (last_is_early & !first_is_early).select(last, first),
                &mut finishes.first[..],
                at,
            );
            store::<S, i8>(
                (first_is_early & !last_is_early).select(first, last),
                &mut finishes.last[..],
                at,
            );
            self.unsettled[at / 64] |= (shared_by.simd_gt(1) & !by_coin).to_bitmask() << (at % 64);
        }
    }
}
