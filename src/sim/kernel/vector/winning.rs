//! From the turns of the cells to the turn of the win, for any ways.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{
    Cells, Int, LANES, PerLane, Sets, Shape, TILE, extend_sets, finish_sets, load, splat, store,
    store_tile, width,
};

/// For each way, given as a list of cells, the latest turn among them.
pub fn latest<T: Int>(
    level: Level,
    shape: Shape,
    cells: impl Cells<T>,
    ways: &[Vec<usize>],
    out: &mut [PerLane<T>],
) {
    let mut turns = [cells.turns(shape, 0, 0); u64::BITS as usize];
    for (row, turns) in turns.chunks_exact_mut(shape.1).take(shape.0).enumerate() {
        for (col, turns) in turns.iter_mut().enumerate() {
            *turns = cells.turns(shape, row, col);
        }
    }
    latest_of(level, &turns, ways, out);
}

/// This is apart so that it is compiled once, and not for each kind of [`Cells`].
fn latest_of<T: Int>(
    level: Level,
    turns: &[&PerLane<T>],
    ways: &[Vec<usize>],
    out: &mut [PerLane<T>],
) {
    dispatch!(level, simd => latest_in(simd, turns, ways, out));
}

#[inline(always)]
fn latest_in<S: Simd, T: Int>(
    simd: S,
    turns: &[&PerLane<T>],
    ways: &[Vec<usize>],
    out: &mut [PerLane<T>],
) {
    let width = width::<S, T>(simd);
    for (cells, out) in ways.iter().zip(out) {
        for at in (0..LANES).step_by(TILE * width) {
            let mut tile = [splat(simd, T::LEAST); TILE];
            for &cell in cells {
                for (index, last) in tile.iter_mut().enumerate() {
                    *last = last.max(load(simd, turns[cell], at + index * width));
                }
            }
            store_tile::<S, T>(&tile, out, at);
        }
    }
}

/// Puts the earliest of the `ways` in `earlier`, in order until it is full, and the next in `wins`.
pub fn earliest<T: Int>(
    level: Level,
    ways: &[PerLane<T>],
    earlier: &mut [PerLane<T>],
    wins: &mut PerLane<T>,
) {
    dispatch!(level, simd => earliest_in(simd, ways, earlier, wins));
}

#[inline(always)]
fn earliest_in<S: Simd, T: Int>(
    simd: S,
    ways: &[PerLane<T>],
    earlier: &mut [PerLane<T>],
    wins: &mut PerLane<T>,
) {
    let width = width::<S, T>(simd);
    earlier.iter_mut().for_each(|turns| turns.fill(T::NEVER));
    for at in (0..LANES).step_by(TILE * width) {
        let mut tile = [splat(simd, T::NEVER); TILE];
        for way in ways {
            for (index, win) in tile.iter_mut().enumerate() {
                // An insertion sort: each slot keeps the earlier turn and passes the later one on.
                let at = at + index * width;
                let mut passed = load(simd, way, at);
                for slot in &mut *earlier {
                    let held = load(simd, slot, at);
                    store::<S, T>(held.min(passed), slot, at);
                    passed = held.max(passed);
                }
                *win = win.min(passed);
            }
        }
        store_tile::<S, T>(&tile, wins, at);
    }
}

/// The set of the `ways` whose turn is that of the win.
pub fn equal_to<T: Int>(level: Level, ways: &[PerLane<T>], wins: &PerLane<T>, out: &mut Sets<T>) {
    dispatch!(level, simd => equal_to_in(simd, ways, wins, out));
}

#[inline(always)]
fn equal_to_in<S: Simd, T: Int>(
    simd: S,
    ways: &[PerLane<T>],
    wins: &PerLane<T>,
    out: &mut Sets<T>,
) {
    let width = width::<S, T>(simd);
    for (ways, out) in ways.chunks(8).zip(&mut out.0) {
        for at in (0..LANES).step_by(TILE * width) {
            let mut tile = [splat(simd, T::new(0)); TILE];
            for (member, way) in ways.iter().enumerate() {
                for (index, set) in tile.iter_mut().enumerate() {
                    let at = at + index * width;
                    let is_member = load(simd, way, at).simd_eq(load(simd, wins, at));
                    *set = extend_sets::<S, T>(*set, member, is_member);
                }
            }
            for (index, set) in tile.into_iter().enumerate() {
                store::<S, T>(finish_sets::<S, T>(set, ways.len()), out, at + index * width);
            }
        }
    }
}
