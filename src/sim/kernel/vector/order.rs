//! Where cells end up in an order, given the places at which they joined it.
//!
//! A cell's *place* is how many balls were ahead of it when it joined. Its *position* counts from 1,
//! and grows by one whenever a later cell joins ahead of it. [`kernel`](crate::sim::kernel) has an
//! example.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{Int, LANES, PerLane, TILE, add_one_if, load, splat, store_tile, width};
use crate::sim::bits_in;

/// For each set of cells, the position at which the last of them ends up. Cell `i` is bit `i`.
pub fn last_positions<T: Int>(
    level: Level,
    places: &[PerLane<T>],
    sets: &[u64],
    out: &mut [PerLane<T>],
) {
    dispatch!(level, simd => last_positions_in(simd, places, sets, out));
}

#[inline(always)]
fn last_positions_in<S: Simd, T: Int>(
    simd: S,
    places: &[PerLane<T>],
    sets: &[u64],
    out: &mut [PerLane<T>],
) {
    let width = width::<S, T>(simd);
    let one = splat(simd, T::new(1));
    for at in (0..LANES).step_by(TILE * width) {
        for (&set, out) in sets.iter().zip(&mut *out) {
            let mut tile = [splat(simd, T::new(0)); TILE];
            let mut members = bits_in(set).peekable();
            while let Some(cell) = members.next() {
                // A member either pushes the last one back, or becomes the last itself.
                for (index, last) in tile.iter_mut().enumerate() {
                    *last = last.max(load(simd, &places[cell], at + index * width)) + one;
                }
                let next = members.peek().map_or(places.len(), |&next| next);
                push_back(simd, &mut tile, &places[cell + 1..next], at);
            }
            store_tile::<S, T>(&tile, out, at);
        }
    }
}

/// Replaces the place of each cell with the position at which it ends up.
pub fn positions<T: Int>(level: Level, places: &mut [PerLane<T>]) {
    dispatch!(level, simd => positions_in(simd, places));
}

#[inline(always)]
fn positions_in<S: Simd, T: Int>(simd: S, places: &mut [PerLane<T>]) {
    let width = width::<S, T>(simd);
    let one = splat(simd, T::new(1));
    for at in (0..LANES).step_by(TILE * width) {
        let mut rest = &mut *places;
        while let Some((cell, later)) = rest.split_first_mut() {
            let mut tile = [one; TILE];
            for (index, position) in tile.iter_mut().enumerate() {
                *position += load(simd, cell, at + index * width);
            }
            push_back(simd, &mut tile, later, at);
            store_tile::<S, T>(&tile, cell, at);
            rest = later;
        }
    }
}

/// Moves positions back by one for each of the `later` cells that joins ahead of them.
#[inline(always)]
fn push_back<S: Simd, T: Int>(
    simd: S,
    tile: &mut [T::Vector<S>; TILE],
    later: &[PerLane<T>],
    at: usize,
) {
    for places in later {
        for (index, position) in tile.iter_mut().enumerate() {
            let place = load(simd, places, at + index * width::<S, T>(simd));
            *position = add_one_if(position.simd_gt(place), *position);
        }
    }
}
