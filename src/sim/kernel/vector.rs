//! Vector code that judges a batch of games. A lane is one card on one draw.
//!
//! A way is finished on the latest turn of its cells and a card wins on the earliest turn of its
//! ways, so nothing here loops over turns.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};

use super::{bits_in, row::{Lane, Row, WIDEST}};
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
            let mut members = bits_in(set).peekable();
            while let Some(cell) = members.next() {
                for (index, last) in tile.iter_mut().enumerate() {
                    *last = last.max(load(simd, &places[cell][..], at + index * width)) + one;
                }
                let next = members.peek().map_or(places.len(), |&next| next);
                push_back(simd, &mut tile, &places[cell + 1..next], at);
            }
            store_tile(simd, tile, &mut out[..], at);
        }
    }
}

/// Replaces the place at which each cell joined the order with the position at which it ends up.
pub fn positions<T: Lane>(level: Level, places: &mut [Row<T>]) {
    dispatch!(level, simd => positions_in(simd, places));
}

#[inline(always)]
fn positions_in<S: Simd, T: Lane>(simd: S, places: &mut [Row<T>]) {
    let (width, one) = (width::<S, T>(simd), splat(simd, T::new(1)));
    for at in (0..LANES).step_by(TILE * width) {
        let mut rest = &mut *places;
        while let Some((row, later)) = rest.split_first_mut() {
            let mut tile = [one; TILE];
            for (index, position) in tile.iter_mut().enumerate() {
                *position += load(simd, &row[..], at + index * width);
            }
            push_back(simd, &mut tile, later, at);
            store_tile(simd, tile, &mut row[..], at);
            rest = later;
        }
    }
}

/// Moves positions back by one for each cell that joins ahead of them.
#[inline(always)]
fn push_back<S: Simd, T: Lane>(simd: S, tile: &mut [T::Vector<S>; TILE], places: &[Row<T>], at: usize) {
    let (width, one) = (width::<S, T>(simd), splat(simd, T::new(1)));
    for row in places {
        for (index, position) in tile.iter_mut().enumerate() {
            let pushed = position.simd_gt(load(simd, &row[..], at + index * width));
            *position = pushed.select(*position + one, *position);
        }
    }
}

/// Sets `tables[lane * stride + row]` to `rows[row][lane]`. `stride` is the number of rows, which
/// must be a multiple of 16.
pub fn transpose<T: Lane>(level: Level, rows: &[Row<T>], tables: &mut [T]) {
    dispatch!(level, simd => transpose_in::<_, T, <T::Vector<_> as SimdBase<_>>::Block>(simd, rows, tables));
}

/// Interleaving the two halves of a square of side 2^n, n times over, transposes it.
#[inline(always)]
fn transpose_in<S: Simd, T: Lane, V: SimdBase<S, Element = T>>(simd: S, rows: &[Row<T>], tables: &mut [T]) {
    let (side, stride) = (V::LEN, rows.len());
    for (lane, tables) in (0..LANES).step_by(side).zip(tables.chunks_exact_mut(side * stride)) {
        for (first, rows) in (0..).step_by(side).zip(rows.chunks_exact(side)) {
            let mut square = [V::splat(simd, T::new(0)); 16];
            for (line, row) in square.iter_mut().zip(rows) {
                *line = V::from_slice(simd, &row[lane..lane + side]);
            }
            for _ in 0..side.ilog2() {
                let old = square;
                for line in 0..side / 2 {
                    (square[2 * line], square[2 * line + 1]) = old[line].interleave(old[line + side / 2]);
                }
            }
            for line in 0..side {
                square[line].store_slice(&mut tables[line * stride + first..][..side]);
            }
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

/// Which ways the winning ball finished in each lane. Two are enough to list in all but a few.
pub struct Finishes<T> {
    pub count: Row<T>,
    pub last: Row<T>,
    /// Right only if the count is 1 or 2.
    pub first: Row<T>,
}

/// Fills `out`, and gives the lanes that finished several ways.
pub fn finishes<T: Lane>(level: Level, ways: &[Row<T>], wins: &Row<T>, out: &mut Finishes<T>) -> LaneSet {
    dispatch!(level, simd => finishes_in(simd, ways, wins, out))
}

#[inline(always)]
fn finishes_in<S: Simd, T: Lane>(
    simd: S,
    ways: &[Row<T>],
    wins: &Row<T>,
    out: &mut Finishes<T>,
) -> LaneSet {
    let (zero, one) = (splat(simd, T::new(0)), splat(simd, T::new(1)));
    let mut tied = LaneSet::default();
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        let win = load(simd, &wins[..], at);
        let (mut way, mut count, mut last, mut both) = (zero, zero, zero, zero);
        for row in ways {
            let finished = load(simd, &row[..], at).simd_eq(win);
            let found = finished.select(way, zero);
            (count, last, both) = (finished.select(count + one, count), last.max(found), both ^ found);
            way += one;
        }
        let sole = count.simd_eq(one);
        store::<S, T>(count, &mut out.count[..], at);
        store::<S, T>(last, &mut out.last[..], at);
        store::<S, T>(sole.select(last, both ^ last), &mut out.first[..], at);
        tied[at / 64] |= (!sole).to_bitmask() << (at % 64);
    }
    tied
}

/// Sets each lane's bin to `turn * ways + way`.
pub fn bins<T: Lane>(level: Level, turns: &Row<T>, way: &Row<T>, ways: u8, out: &mut [u32; LANES]) {
    dispatch!(level, _ => for (bin, (turn, way)) in out.iter_mut().zip(turns.iter().zip(way.iter())) {
        *bin = (turn.get() * usize::from(ways) + way.get()) as u32;
    });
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

/// Replaces each number in `rows` with its entry in the table of its stretch of lanes.
///
/// Numbers are at most `largest`, and each table has room for 16 entries from there.
pub fn look_up<'t, T: Lane>(
    level: Level,
    numbers: &[Row<T>],
    largest: usize,
    tables: impl Iterator<Item = (&'t Range<usize>, &'t [T])>,
    out: &mut [Row<T>],
) {
    if size_of::<T>() == 1 {
        return dispatch!(level, simd => look_up_bytes(simd, numbers, largest, tables, out));
    }
    for (stretch, table) in tables {
        for (numbers, out) in numbers.iter().zip(&mut *out) {
            stretch.clone().for_each(|lane| out[lane] = table[numbers[lane].get()]);
        }
    }
}

/// One byte shuffle reads 16 entries of a table. Writes that overshoot a stretch are overwritten by
/// the next one.
#[inline(always)]
fn look_up_bytes<'t, S: Simd, T: Lane>(
    simd: S,
    numbers: &[Row<T>],
    largest: usize,
    tables: impl Iterator<Item = (&'t Range<usize>, &'t [T])>,
    out: &mut [Row<T>],
) {
    let width = S::u8s::LEN;
    for (stretch, table) in tables {
        let table: &[u8] = bytemuck::cast_slice(table);
        let head = S::u8s::block_splat(u8x16::from_slice(simd, &table[..16]));
        let (start, end) = (stretch.start, stretch.end.min(LANES));
        for (numbers, out) in numbers.iter().zip(&mut *out) {
            let numbers: &[u8] = bytemuck::cast_slice(&numbers[..]);
            let out: &mut [u8] = bytemuck::cast_slice_mut(&mut out[..]);
            let mut at = start;
            while at < end {
                let number = S::u8s::from_slice(simd, &numbers[at..at + width]);
                let mut found = head.swizzle_dyn_within_blocks(number);
                if largest >= 16 {
                    for first in (0..largest + 1).step_by(16) {
                        let piece = S::u8s::block_splat(u8x16::from_slice(simd, &table[first..][..16]));
                        let entry = piece.swizzle_dyn_within_blocks(number & 15);
                        found = number.simd_ge(first as u8).select(entry, found);
                    }
                }
                found.store_slice(&mut out[at..at + width]);
                at += width;
            }
        }
    }
}
