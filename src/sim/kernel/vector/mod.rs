//! The loops over the lanes of a batch.
//!
//! Each public function runs its body with the instructions of `level`. Whatever the body calls on
//! vectors must be inlined to get those instructions, so helpers are `#[inline(always)]`, and loops
//! are `for` loops rather than closures. Each has a test against a scalar twin, at every level.

pub mod ball75;
mod bins;
mod fillings;
mod keys;
mod leaders;
mod lines;
mod members;
mod modern;
mod order;
mod quotas;
mod random;
mod roller;
mod sieve;
mod tables;
#[cfg(test)]
mod tests;
mod winning;

use fearless_simd::{Simd, prelude::*};

use self::modern::dispatch_modern;
pub use self::{
    bins::{Binning, bins},
    fillings::{Fillings, fill_columns},
    keys::{KeyedCards, WaysByCell, cells_with_key, rank},
    leaders::{Challenge, Leader, Stretches, challenge, leaders},
    lines::any_line,
    modern::Modern,
    order::{last_positions, positions},
    quotas::{wait_for_quota, without_blanks},
    random::RandomBytes,
    roller::Roller,
    sieve::{CardInLane, Sieve},
    tables::{Draws, numbers_to_turns, places_to_turns, transpose},
    winning::{earliest, equal_to, latest},
};
use super::cells::{Cells, Shape};
use super::lanes::{Int, LaneSet, PerLane, Sets, WIDEST, narrow};
use crate::sim::stream::LANES;

/// Vectors worked on together, to hide the latency of each and share the cost of the loops.
const TILE: usize = 8;

/// The entries of a table that one byte shuffle can look up.
pub const PIECE: usize = 16;

/// The lanes in one vector.
#[inline(always)]
fn width<S: Simd, T: Int>(_: S) -> usize {
    T::Vector::<S>::LEN
}

#[inline(always)]
fn splat<S: Simd, T: Int>(simd: S, value: T) -> T::Vector<S> {
    SimdBase::splat(simd, value)
}

/// The vector that starts at lane `at`.
#[inline(always)]
fn load<S: Simd, T: Int>(simd: S, values: &PerLane<T>, at: usize) -> T::Vector<S> {
    SimdBase::from_slice(simd, &values[at..at + T::Vector::<S>::LEN])
}

#[inline(always)]
fn store<S: Simd, T: Int>(vector: T::Vector<S>, values: &mut PerLane<T>, at: usize) {
    vector.store_slice(&mut values[at..at + T::Vector::<S>::LEN]);
}

#[inline(always)]
fn store_tile<S: Simd, T: Int>(tile: &[T::Vector<S>], values: &mut PerLane<T>, at: usize) {
    for (index, &vector) in tile.iter().enumerate() {
        store::<S, T>(vector, values, at + index * T::Vector::<S>::LEN);
    }
}

/// Adds 1 in the lanes where `condition` holds, in a single instruction. No value may overflow.
#[inline(always)]
fn add_one_if<S: Simd, V: SimdInt<S, Element: Int>>(condition: V::Mask, values: V) -> V {
    let constant = |value| V::splat(values.token(), V::Element::new(value));
    if S::i8s::LEN == WIDEST {
        // AVX-512 can add in some lanes only. The compiler keeps that form if the sum saturates.
        condition.select(values.saturating_add(constant(1)), values)
    } else {
        // Elsewhere a comparison gives -1 where it holds.
        values - condition.select(constant(usize::MAX), constant(0))
    }
}

/// Shifts each set right, and puts `is_member` in its highest bit. While the lowest bit is clear,
/// that is the mean of the set and the comparison's all-ones, rounded up: a single instruction.
#[inline(always)]
fn shift_in<S: Simd, T: Int>(
    is_member: <T::Vector<S> as SimdBase<S>>::Mask,
    mut sets: T::Vector<S>,
) -> T::Vector<S> {
    let ones = splat(sets.token(), T::new(usize::MAX));
    let members = is_member.select(ones, splat(sets.token(), T::new(0)));
    for (set, member) in sets.as_mut_slice().iter_mut().zip(members.as_slice()) {
        *set = T::new(
            (set.get() as u32).wrapping_add(member.get() as u32).wrapping_add(1) as usize >> 1,
        );
    }
    sets
}

/// Moves the `count` members that were [shifted in](shift_in) down to the lowest bits.
#[inline(always)]
fn shift_down<S: Simd, T: Int>(sets: T::Vector<S>, count: usize) -> T::Vector<S> {
    // x86 cannot shift bytes. Shifting 16 bits does as well, since only zeros cross between them.
    (sets.bitcast::<S::u16s>() >> (8 * size_of::<T>() - count) as u32).bitcast()
}

/// A table of [`PIECE`] bytes, ready for `swizzle_dyn_within_blocks` to index in every lane.
#[inline(always)]
fn table<S: Simd>(simd: S, entries: &[u8]) -> S::u8s {
    S::u8s::block_splat(fearless_simd::u8x16::from_slice(simd, &entries[..PIECE]))
}

/// `fearless_simd` lacks this instruction, but the compiler finds it.
#[inline(always)]
fn multiply_high<S: Simd, V: SimdBase<S, Element = u16>>(a: V, b: V) -> V {
    let mut high = a;
    for (high, &b) in high.as_mut_slice().iter_mut().zip(b.as_slice()) {
        *high = (u32::from(*high).wrapping_mul(b.into()) >> 16) as u16;
    }
    high
}
