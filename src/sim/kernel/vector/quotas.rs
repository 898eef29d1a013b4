//! The turns of ways that need only some of their numbers.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{Int, LANES, PerLane, load, splat, store, width};
use crate::game::TICKET_ROW;

/// Raises `turns` to the turn by which all but `spare` of the `members` of `numbers` are marked.
pub fn wait_for_quota<T: Int>(
    level: Level,
    numbers: &[&PerLane<T>],
    members: &[usize],
    spare: usize,
    turns: &mut PerLane<T>,
) {
    dispatch!(level, simd => wait_for_quota_in(simd, numbers, members, spare, turns));
}

#[inline(always)]
fn wait_for_quota_in<S: Simd, T: Int>(
    simd: S,
    numbers: &[&PerLane<T>],
    members: &[usize],
    spare: usize,
    turns: &mut PerLane<T>,
) {
    // Count from the nearer end. Inverting every bit of the turns puts the latest first.
    let needed = members.len() - spare;
    let (rank, inversion) = if needed <= spare { (needed, 0) } else { (spare + 1, usize::MAX) };
    let inversion = splat(simd, T::new(inversion));
    let never = splat(simd, T::NEVER);
    let mut firsts = [never; u64::BITS as usize / 2];
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        firsts[..rank].fill(never);
        for &member in members {
            // An insertion sort: each slot keeps the earlier turn and passes the later one on.
            let mut passed = load(simd, numbers[member], at) ^ inversion;
            for slot in &mut firsts[..rank] {
                (*slot, passed) = (slot.min(passed), slot.max(passed));
            }
        }
        store::<S, T>((firsts[rank - 1] ^ inversion).max(load(simd, turns, at)), turns, at);
    }
}

/// The turns of the five numbers in a `row` of a ticket, whose blanks have turn 0.
pub fn without_blanks<T: Int>(level: Level, row: &[&PerLane<T>], numbers: &mut [PerLane<T>]) {
    dispatch!(level, simd => without_blanks_in(simd, row, numbers));
}

#[inline(always)]
fn without_blanks_in<S: Simd, T: Int>(simd: S, row: &[&PerLane<T>], numbers: &mut [PerLane<T>]) {
    let blank = splat(simd, T::new(0));
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        // Each number comes in at the right, and moves those before it one to the left.
        let mut packed = [blank; TICKET_ROW];
        for cell in row {
            let turn = load(simd, cell, at);
            let is_blank = turn.simd_eq(blank);
            for index in 0..TICKET_ROW {
                let next = if index + 1 < TICKET_ROW { packed[index + 1] } else { turn };
                packed[index] = is_blank.select(packed[index], next);
            }
        }
        for (turn, number) in packed.into_iter().zip(&mut *numbers) {
            store::<S, T>(turn, number, at);
        }
    }
}
