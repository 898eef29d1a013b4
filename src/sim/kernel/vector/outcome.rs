//! How the game in each lane ended: on which turn, and with which ways.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{LANES, LaneSet, load, splat, store, width};
use crate::sim::kernel::row::{Lane, Row};

/// Which ways the winning ball finished in each lane. Two are enough to list in all but a few.
pub struct Finishes<T> {
    pub count: Row<T>,
    pub last: Row<T>,
    /// Right only if the count is 1 or 2.
    pub first: Row<T>,
}

impl<T: Lane> Finishes<T> {
    pub fn new() -> Self {
        Self { count: Row::new(), last: Row::new(), first: Row::new() }
    }

    pub fn set(&mut self, lane: usize, ways: &[u8]) {
        self.count[lane] = T::new(ways.len());
        self.first[lane] = T::new(ways[0].into());
        self.last[lane] = T::new(ways[ways.len() - 1].into());
    }
}

pub fn finishes<T: Lane>(level: Level, ways: &[Row<T>], wins: &Row<T>, out: &mut Finishes<T>) {
    dispatch!(level, simd => finishes_in(simd, ways, wins, out));
}

#[inline(always)]
fn finishes_in<S: Simd, T: Lane>(simd: S, ways: &[Row<T>], wins: &Row<T>, out: &mut Finishes<T>) {
    let (width, zero, one) = (width::<S, T>(simd), splat(simd, T::new(0)), splat(simd, T::new(1)));
    for at in (0..LANES).step_by(2 * width) {
        // `both` is the XOR of the finished ways, so taking `last` out of two leaves the first.
        let (mut way, mut tile) = (zero, [(zero, zero, zero); 2]);
        for row in ways {
            for (index, (count, last, both)) in tile.iter_mut().enumerate() {
                let at = at + index * width;
                let finished = load(simd, &row[..], at).simd_eq(load(simd, &wins[..], at));
                let found = finished.select(way, zero);
                *count = finished.select(*count + one, *count);
                (*last, *both) = (last.max(found), *both ^ found);
            }
            way += one;
        }
        for (index, (count, last, both)) in tile.into_iter().enumerate() {
            store::<S, T>(count, &mut out.count[..], at + index * width);
            store::<S, T>(last, &mut out.last[..], at + index * width);
            store::<S, T>(
                count.simd_eq(one).select(last, both ^ last),
                &mut out.first[..],
                at + index * width,
            );
        }
    }
}

/// How games are numbered in a histogram: `other * stride + turn * ways + picked`.
///
/// `picked` is the way that the fair rule credits, and `other` is 0, or one more than a second way
/// that was finished. `stride` is 0 if there is no room for second ways.
#[derive(Clone, Copy)]
pub struct Binning {
    pub ways: u8,
    pub stride: u16,
}

/// Gives each lane its bin, and returns those that finished too many ways to have one. Of two ways,
/// a negative coin picks the last.
pub fn bins<T: Lane>(
    level: Level,
    binning: Binning,
    turns: &Row<T>,
    finishes: &Finishes<T>,
    coins: &Row<T>,
    out: &mut [u32; LANES],
) -> LaneSet {
    dispatch!(level, simd => bins_in(simd, binning, turns, finishes, coins, out))
}

#[inline(always)]
fn bins_in<S: Simd, T: Lane>(
    simd: S,
    Binning { ways, stride }: Binning,
    turns: &Row<T>,
    finishes: &Finishes<T>,
    coins: &Row<T>,
    out: &mut [u32; LANES],
) -> LaneSet {
    let (zero, one) = (splat(simd, T::new(0)), splat(simd, T::new(1)));
    let most_binned = if stride == 0 { one } else { one + one };
    let (mut picked, mut other, mut unbinned) =
        ([T::new(0); LANES], [T::new(0); LANES], LaneSet::default());
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        let (first, last) =
            (load(simd, &finishes.first[..], at), load(simd, &finishes.last[..], at));
        let picks_last = load(simd, &coins[..], at).simd_lt(zero);
        let second = first.simd_eq(last).select(zero, picks_last.select(first, last) + one);
        store::<S, T>(picks_last.select(last, first), &mut picked, at);
        store::<S, T>(second, &mut other, at);
        let count = load(simd, &finishes.count[..], at);
        let is_binned = count.simd_eq(one) | count.simd_eq(most_binned);
        unbinned[at / 64] |= (!is_binned).to_bitmask() << (at % 64);
    }
    for (lane, bin) in out.iter_mut().enumerate() {
        let sole = turns[lane].get() * usize::from(ways) + picked[lane].get();
        *bin = (other[lane].get() * usize::from(stride) + sole) as u32;
    }
    unbinned
}
