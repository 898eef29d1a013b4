//! From the winning key to the winning turn.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{LANES, LaneSet, load, splat, store, width};
use crate::sim::kernel::row::Row;

/// Where the winning key of each lane stands among the others.
pub struct Ranks {
    /// The keys up to the winning one: the turn, if the deciding ball is the last with that key.
    pub turns: Row<i8>,
    /// The lanes in which two balls share that key, one way is finished and the coin says "early".
    pub early: LaneSet,
    /// The lanes in which balls share that key and the coin cannot order them.
    pub unsettled: LaneSet,
    /// The cells that have that key, eight to a row.
    sharing: [Row<i8>; 8],
}

impl Ranks {
    pub fn new() -> Self {
        let (early, unsettled) = Default::default();
        Self { turns: Row::new(), early, unsettled, sharing: [(); 8].map(|()| Row::new()) }
    }

    /// The set of cells that have the winning key, with cell 0 in the lowest bit.
    #[inline(always)]
    pub fn sharing(&self, lane: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|row| self.sharing[row][lane].cast_unsigned()))
    }
}

/// `keys` has a row for each cell, and then a row of coins.
pub fn rank_keys(level: Level, keys: &[Row<i8>], wins: &Row<i8>, ways: &Row<i8>, out: &mut Ranks) {
    dispatch!(level, simd => rank_keys_in(simd, keys, wins, ways, out));
}

#[inline(always)]
fn rank_keys_in<S: Simd>(
    simd: S,
    keys: &[Row<i8>],
    wins: &Row<i8>,
    ways: &Row<i8>,
    out: &mut Ranks,
) {
    const TILE: usize = 4;
    let Some((coins, keys)) = keys.split_last() else { return };
    let (width, zero) = (width::<S, i8>(simd), splat(simd, 0_i8));
    (out.early, out.unsettled) = Default::default();
    for at in (0..LANES).step_by(TILE * width) {
        let (mut later, mut shared_by) = ([zero; TILE], [zero; TILE]);
        for (rows, sharing) in keys.chunks(8).zip(&mut out.sharing) {
            let mut bits = [zero; TILE];
            for row in rows.iter().rev() {
                for (index, (later, bits)) in later.iter_mut().zip(&mut bits).enumerate() {
                    let at = at + index * width;
                    let (key, win) = (load(simd, &row[..], at), load(simd, &wins[..], at));
                    *later = key.simd_gt(win).select(*later + 1, *later);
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
            store::<S, i8>(splat(simd, keys.len() as i8) - later, &mut out.turns[..], at);
            let by_coin = shared_by.simd_eq(2) & load(simd, &ways[..], at).simd_eq(1);
            let is_early = load(simd, &coins[..], at).simd_lt(0);
            out.early[at / 64] |= (by_coin & is_early).to_bitmask() << (at % 64);
            out.unsettled[at / 64] |= (shared_by.simd_gt(1) & !by_coin).to_bitmask() << (at % 64);
        }
    }
}
