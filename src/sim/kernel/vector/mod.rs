//! Vector code. A lane is one card on one draw.
//!
//! Each function picks the instructions for its `level` and calls a generic twin, which must be
//! inlined to be compiled for them.

mod keys;
mod lines;
mod order;
mod outcome;
mod tables;
mod winning;

use fearless_simd::{Simd, prelude::*};

pub use self::{
    keys::Ranks,
    lines::any_line,
    order::{last_positions, positions},
    outcome::{Binning, Finishes, bins, finishes},
    tables::{TABLE_ROOM, Tables, look_up, transpose},
    winning::{Leader, challenge, earliest, latest, leaders},
};
use super::row::Lane;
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
