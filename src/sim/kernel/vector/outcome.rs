//! How the game in each lane ended: on which turn, and with which ways.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{LANES, LaneSet, load, splat, store, width};
use crate::sim::kernel::row::{Lane, Row};

/// Which ways the winning ball finished in each lane. Two are enough to list in all but a few.
pub struct Finishes<T> {
    pub count: Row<T>,
    pub last: Row<T>,
    /// Right only if the count is 2.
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
            store::<S, T>(both ^ last, &mut out.first[..], at + index * width);
        }
    }
}

/// Sets each lane's bin to `turn * ways + way`, and gives the lanes that finished several ways.
pub fn bins<T: Lane>(
    level: Level,
    turns: &Row<T>,
    finishes: &Finishes<T>,
    ways: u8,
    out: &mut [u32; LANES],
) -> LaneSet {
    dispatch!(level, simd => bins_in(simd, turns, finishes, ways, out))
}

#[inline(always)]
fn bins_in<S: Simd, T: Lane>(
    simd: S,
    turns: &Row<T>,
    finishes: &Finishes<T>,
    ways: u8,
    out: &mut [u32; LANES],
) -> LaneSet {
    for (bin, (turn, way)) in out.iter_mut().zip(turns.iter().zip(finishes.last.iter())) {
        *bin = (turn.get() * usize::from(ways) + way.get()) as u32;
    }
    let mut tied = LaneSet::default();
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        let sole = load(simd, &finishes.count[..], at).simd_eq(splat(simd, T::new(1)));
        tied[at / 64] |= (!sole).to_bitmask() << (at % 64);
    }
    tied
}
