//! A way is finished on the latest turn of its cells, a card wins on the earliest turn of its ways,
//! and a hall on the earliest of its cards. Nothing loops over turns.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{LANES, LaneSet, TILE, load, splat, store, store_tile, width};
use crate::sim::kernel::row::{Lane, Row, WIDEST};

/// For each way, the latest of `turns[row_of(cell)]` over its cells.
pub fn latest<T: Lane>(
    level: Level,
    turns: &[Row<T>],
    ways: &[Vec<usize>],
    row_of: impl Fn(usize) -> usize,
    out: &mut [Row<T>],
) {
    dispatch!(level, simd => latest_in(simd, turns, ways, row_of, out));
}

#[inline(always)]
fn latest_in<S: Simd, T: Lane>(
    simd: S,
    turns: &[Row<T>],
    ways: &[Vec<usize>],
    row_of: impl Fn(usize) -> usize,
    out: &mut [Row<T>],
) {
    let width = width::<S, T>(simd);
    for at in (0..LANES).step_by(TILE * width) {
        for (cells, out) in ways.iter().zip(&mut *out) {
            let mut tile = [splat(simd, T::LEAST); TILE];
            for &cell in cells {
                let row = &turns[row_of(cell)];
                for (index, last) in tile.iter_mut().enumerate() {
                    *last = last.max(load(simd, &row[..], at + index * width));
                }
            }
            store_tile(simd, tile, &mut out[..], at);
        }
    }
}

/// Fills `out` with the earliest of the rows of `turns`, the second earliest, and so on.
pub fn earliest<T: Lane>(level: Level, turns: &[Row<T>], out: &mut [Row<T>]) {
    match out {
        // A length that the compiler can see makes the usual case a plain minimum.
        [only] => dispatch!(level, simd => earliest_in(simd, turns, std::slice::from_mut(only))),
        _ => dispatch!(level, simd => earliest_in(simd, turns, out)),
    }
}

#[inline(always)]
fn earliest_in<S: Simd, T: Lane>(simd: S, turns: &[Row<T>], out: &mut [Row<T>]) {
    let width = width::<S, T>(simd);
    let Some((last, sorted)) = out.split_last_mut() else { return };
    sorted.iter_mut().for_each(|row| row.fill(T::NEVER));
    for at in (0..LANES).step_by(TILE * width) {
        let mut tile = [splat(simd, T::NEVER); TILE];
        for row in turns {
            for (index, first) in tile.iter_mut().enumerate() {
                let at = at + index * width;
                let mut carried = load(simd, &row[..], at);
                for slot in &mut *sorted {
                    let held = load(simd, &slot[..], at);
                    store::<S, T>(held.min(carried), &mut slot[..], at);
                    carried = held.max(carried);
                }
                *first = first.min(carried);
            }
        }
        store_tile(simd, tile, &mut last[..], at);
    }
}

/// The lanes in which `wins` is before `best`, and those in which it is not after. Lowers `best`.
pub fn challenge<T: Lane>(level: Level, wins: &Row<T>, best: &mut Row<T>) -> (LaneSet, LaneSet) {
    dispatch!(level, simd => challenge_in(simd, wins, best))
}

#[inline(always)]
fn challenge_in<S: Simd, T: Lane>(simd: S, wins: &Row<T>, best: &mut Row<T>) -> (LaneSet, LaneSet) {
    let (mut before, mut not_after) = (LaneSet::default(), LaneSet::default());
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        let (win, so_far) = (load(simd, &wins[..], at), load(simd, &best[..], at));
        before[at / 64] |= win.simd_lt(so_far).to_bitmask() << (at % 64);
        not_after[at / 64] |= win.simd_le(so_far).to_bitmask() << (at % 64);
        store::<S, T>(win.min(so_far), &mut best[..], at);
    }
    (before, not_after)
}

/// The earliest win in a stretch of lanes.
#[derive(Clone, Copy, Default)]
pub struct Leader {
    pub turn: usize,
    /// The first lane that wins then.
    pub lane: usize,
    /// How many lanes win then.
    pub count: usize,
}

/// Finds the leader of each stretch of lanes.
pub fn leaders<T: Lane>(
    level: Level,
    wins: &Row<T>,
    stretches: &[Range<usize>],
    out: &mut [Leader],
) {
    dispatch!(level, simd => leaders_in(simd, wins, stretches, out));
}

#[inline(always)]
fn leaders_in<S: Simd, T: Lane>(
    simd: S,
    wins: &Row<T>,
    stretches: &[Range<usize>],
    out: &mut [Leader],
) {
    let width = width::<S, T>(simd);
    // A window on this hides the lanes of a vector that lie past the end of a stretch.
    let mut blinds = [T::new(0); 2 * WIDEST];
    blinds[WIDEST..].fill(T::NEVER);
    for (stretch, out) in stretches.iter().zip(out) {
        let tail = stretch.start + (stretch.len() - 1) / width * width;
        let blind = load(simd, &blinds, WIDEST - (stretch.end - tail));
        let tail_wins = load(simd, &wins[..], tail).max(blind);

        let mut first = tail_wins;
        for at in (stretch.start..tail).step_by(width) {
            first = first.min(load(simd, &wins[..], at));
        }
        let turn = first.reduce_min();
        let level = tail_wins.simd_eq(splat(simd, turn)).to_bitmask();
        let (mut lane, mut count) = (tail + level.trailing_zeros() as usize, level.count_ones());
        for at in (stretch.start..tail).step_by(width).rev() {
            let level = load(simd, &wins[..], at).simd_eq(splat(simd, turn)).to_bitmask();
            lane = if level == 0 { lane } else { at + level.trailing_zeros() as usize };
            count += level.count_ones();
        }
        *out = Leader { turn: turn.get(), lane, count: count as usize };
    }
}
