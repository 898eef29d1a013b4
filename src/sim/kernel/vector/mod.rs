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
    keys::{KeyedCards, Ranks, WaysByCell, rank},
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

/// Whether this is AVX-512, which can add in some lanes only. The compiler keeps that form if the
/// sum saturates. At the other levels, a comparison gives a vector that is -1 where it holds.
const fn has_masks<S: Simd>() -> bool {
    S::i8s::LEN == WIDEST
}

/// Adds 1 in the lanes where `condition` holds, in a single instruction. No value may overflow.
#[inline(always)]
fn add_one_if<S: Simd, V: SimdInt<S, Element: Int>>(condition: V::Mask, values: V) -> V {
    let one = V::splat(values.token(), V::Element::new(1));
    let zero = V::splat(values.token(), V::Element::new(0));
    if has_masks::<S>() {
        condition.select(values.saturating_add(one), values)
    } else {
        values - condition.select(zero - one, zero)
    }
}

/// Says whether the next `member`, counting from 0, is in each set. [`finish_sets`] comes last.
///
/// Without masks, it shifts each set right and puts `is_member` in its highest bit. While the lowest
/// bit is clear, that is the mean of the set and the comparison's all-ones: a single instruction.
#[inline(always)]
fn extend_sets<S: Simd, T: Int>(
    mut sets: T::Vector<S>,
    member: usize,
    is_member: <T::Vector<S> as SimdBase<S>>::Mask,
) -> T::Vector<S> {
    if has_masks::<S>() {
        let bit = splat(sets.token(), T::new(1 << member));
        return is_member.select(sets.saturating_add(bit), sets);
    }
    let ones = splat(sets.token(), T::new(usize::MAX));
    let members = is_member.select(ones, splat(sets.token(), T::new(0)));
    for (set, member) in sets.as_mut_slice().iter_mut().zip(members.as_slice()) {
        *set = T::new(
            (set.get() as u32).wrapping_add(member.get() as u32).wrapping_add(1) as usize >> 1,
        );
    }
    sets
}

/// Moves the `count` members that were [shifted in](extend_sets) down to the lowest bits.
#[inline(always)]
fn finish_sets<S: Simd, T: Int>(sets: T::Vector<S>, count: usize) -> T::Vector<S> {
    if has_masks::<S>() {
        return sets;
    }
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
