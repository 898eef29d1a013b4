//! Where cells end up in the draw, given the places at which they joined it.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{LANES, TILE, load, splat, store_tile, width};
use crate::sim::kernel::{
    bits_in,
    row::{Lane, Row},
};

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
fn push_back<S: Simd, T: Lane>(
    simd: S,
    tile: &mut [T::Vector<S>; TILE],
    places: &[Row<T>],
    at: usize,
) {
    let (width, one) = (width::<S, T>(simd), splat(simd, T::new(1)));
    for row in places {
        for (index, position) in tile.iter_mut().enumerate() {
            let pushed = position.simd_gt(load(simd, &row[..], at + index * width));
            *position = pushed.select(*position + one, *position);
        }
    }
}
