//! Vector code that judges a batch of games. A lane is one card on one draw.
//!
//! A way is finished on the latest turn of its cells and a card wins on the earliest turn of its
//! ways, so nothing here loops over turns.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};

use super::row::{Lane, Row, WIDEST};
use crate::sim::stream::LANES;

/// Vectors worked on together, to hide the latency of each and share the cost of the loops.
const TILE: usize = 8;

/// A bit for every lane.
pub type LaneSet = [u64; LANES / 64];

#[inline(always)]
fn load<S: Simd, T: Lane>(simd: S, values: &[T], at: usize) -> T::Vector<S> {
    SimdBase::from_slice(simd, &values[at..at + T::Vector::<S>::LEN])
}

#[inline(always)]
fn splat<S: Simd, T: Lane>(simd: S, value: T) -> T::Vector<S> {
    SimdBase::splat(simd, value)
}

#[inline(always)]
fn store<S: Simd, T: Lane>(vector: T::Vector<S>, values: &mut [T], at: usize) {
    vector.store_slice(&mut values[at..at + T::Vector::<S>::LEN]);
}

#[inline(always)]
fn width<S: Simd, T: Lane>(_: S) -> usize {
    T::Vector::<S>::LEN
}

#[inline(always)]
fn store_tile<S: Simd, T: Lane>(simd: S, tile: [T::Vector<S>; TILE], row: &mut [T], at: usize) {
    for (index, vector) in tile.into_iter().enumerate() {
        store::<S, T>(vector, row, at + index * width::<S, T>(simd));
    }
}

/// For each set of cells, the position (from 1) at which the last of them ends up.
///
/// `places[i]` says how many balls were ahead of cell `i` when it joined the order, and bit `i` of
/// a set says that the cell is in it. A cell that joins ahead of a position pushes it back by one.
pub fn last_positions<T: Lane>(level: Level, places: &[Row<T>], sets: &[u64], out: &mut [Row<T>]) {
    dispatch!(level, simd => last_positions_in(simd, places, sets, out));
}

#[inline(always)]
fn last_positions_in<S: Simd, T: Lane>(
    simd: S,
    places: &[Row<T>],
    sets: &[u64],
    out: &mut [Row<T>],
) {
    let (width, one) = (width::<S, T>(simd), splat(simd, T::new(1)));
    for at in (0..LANES).step_by(TILE * width) {
        for (&set, out) in sets.iter().zip(&mut *out) {
            let mut tile = [splat(simd, T::new(0)); TILE];
            for (cell, row) in places.iter().enumerate().skip(set.trailing_zeros() as usize) {
                if set >> cell & 1 == 1 {
                    for (index, last) in tile.iter_mut().enumerate() {
                        *last = last.max(load(simd, &row[..], at + index * width)) + one;
                    }
                } else {
                    for (index, last) in tile.iter_mut().enumerate() {
                        let pushed = last.simd_gt(load(simd, &row[..], at + index * width));
                        *last = pushed.select(*last + one, *last);
                    }
                }
            }
            store_tile(simd, tile, &mut out[..], at);
        }
    }
}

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
            let mut tile = [splat(simd, T::new(0)); TILE];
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
    dispatch!(level, simd => earliest_in(simd, turns, out));
}

#[inline(always)]
fn earliest_in<S: Simd, T: Lane>(simd: S, turns: &[Row<T>], out: &mut [Row<T>]) {
    let width = width::<S, T>(simd);
    let Some((last, sorted)) = out.split_last_mut() else { return };
    sorted.iter_mut().for_each(|row| row.fill(T::NEVER));
    for at in (0..LANES).step_by(TILE * width) {
        let mut tile = [splat(simd, T::NEVER); TILE];
        for row in turns {
            let mut carried = tile;
            for (index, turn) in carried.iter_mut().enumerate() {
                *turn = load(simd, &row[..], at + index * width);
            }
            for slot in &mut *sorted {
                for (index, turn) in carried.iter_mut().enumerate() {
                    let held = load(simd, &slot[..], at + index * width);
                    store::<S, T>(held.min(*turn), &mut slot[..], at + index * width);
                    *turn = held.max(*turn);
                }
            }
            for (first, turn) in tile.iter_mut().zip(carried) {
                *first = first.min(turn);
            }
        }
        store_tile(simd, tile, &mut last[..], at);
    }
}

/// Gives each lane its bin, `turn * ways + way`, if its last ball finished one way alone. The
/// other lanes are returned, and get a bin of turn 0.
pub fn bin_sole_ways<T: Lane>(
    level: Level,
    ways: &[Row<T>],
    wins: &Row<T>,
    bins: &mut [u32; LANES],
) -> LaneSet {
    dispatch!(level, simd => bin_sole_ways_in(simd, ways, wins, bins))
}

#[inline(always)]
fn bin_sole_ways_in<S: Simd, T: Lane>(
    simd: S,
    ways: &[Row<T>],
    wins: &Row<T>,
    bins: &mut [u32; LANES],
) -> LaneSet {
    let (zero, one) = (splat(simd, T::new(0)), splat(simd, T::new(1)));
    let (mut sole_turns, mut sole_ways) = ([T::new(0); LANES], [T::new(0); LANES]);
    let mut tied = LaneSet::default();
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        let win = load(simd, &wins[..], at);
        let (mut way, mut found, mut count) = (zero, zero, zero);
        for row in ways {
            let finished = load(simd, &row[..], at).simd_eq(win);
            found = finished.select(way, found);
            count = finished.select(count + one, count);
            way += one;
        }
        let sole = count.simd_eq(one);
        store::<S, T>(sole.select(win, zero), &mut sole_turns, at);
        store::<S, T>(found, &mut sole_ways, at);
        tied[at / 64] |= (!sole).to_bitmask() << (at % 64);
    }
    let stride = ways.len() as u8;
    for (bin, (turn, way)) in bins.iter_mut().zip(sole_turns.iter().zip(&sole_ways)) {
        *bin = (turn.get() * usize::from(stride) + way.get()) as u32;
    }
    tied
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

/// Sets `out[row][lane]` to `table[indexes[row][lane]]`, with one table for each stretch of lanes.
///
/// Indexes are at most `largest`, and each table has room for a vector past that.
pub fn look_up<'t, T: Lane>(
    level: Level,
    indexes: &[Row<T>],
    largest: usize,
    tables: impl Iterator<Item = (&'t Range<usize>, &'t [T])>,
    out: &mut [Row<T>],
) {
    if size_of::<T>() == 1 {
        return dispatch!(level, simd => look_up_bytes(simd, indexes, largest, tables, out));
    }
    for (stretch, table) in tables {
        for (indexes, out) in indexes.iter().zip(&mut *out) {
            stretch.clone().for_each(|lane| out[lane] = table[indexes[lane].get()]);
        }
    }
}

/// One byte shuffle reads 16 entries of a table. Writes that overshoot a stretch are overwritten by
/// the next one.
#[inline(always)]
fn look_up_bytes<'t, S: Simd, T: Lane>(
    simd: S,
    indexes: &[Row<T>],
    largest: usize,
    tables: impl Iterator<Item = (&'t Range<usize>, &'t [T])>,
    out: &mut [Row<T>],
) {
    let width = S::u8s::LEN;
    for (stretch, table) in tables {
        let table: &[u8] = bytemuck::cast_slice(table);
        let head = S::u8s::block_splat(u8x16::from_slice(simd, &table[..16]));
        for at in stretch.clone().step_by(width) {
            for (indexes, out) in indexes.iter().zip(&mut *out) {
                let index =
                    S::u8s::from_slice(simd, bytemuck::cast_slice(&indexes[at..at + width]));
                let mut found = head.swizzle_dyn_within_blocks(index & 15);
                for start in (16..largest + 1).step_by(16) {
                    let piece = S::u8s::block_splat(u8x16::from_slice(simd, &table[start..][..16]));
                    let entry = piece.swizzle_dyn_within_blocks(index & 15);
                    found = index.simd_ge(start as u8).select(entry, found);
                }
                found.store_slice(bytemuck::cast_slice_mut(&mut out[at..at + width]));
            }
        }
    }
}
