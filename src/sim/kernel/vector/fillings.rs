//! The numbers in some columns of a ticket, from their shapes and the rank of their filling.
//!
//! That rank has a digit for each column, whose base is the number of ways to fill the column's
//! shape. As with [dice](super::roller), the rank is made a fraction, and multiplying by each base
//! moves the next digit out of it. A digit in turn ranks a set of up to three numbers.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{LANES, PIECE, PerLane, multiply_high, store, table};
use crate::sim::tickets::ROWS;

/// `[k][n]`: the ways to choose `k` of `n` numbers.
const CHOOSE: [[u8; PIECE]; ROWS + 1] = [
    [0; PIECE],
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 0, 0, 0],
    [0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 0, 0, 0, 0],
    [0, 0, 0, 1, 4, 10, 20, 35, 56, 84, 120, 165, 0, 0, 0, 0],
];
/// `[k][i]`: how many numbers lie above the lowest, in the set of `k` whose rank is `i`.
const ABOVE: [[u8; PIECE]; ROWS + 1] = [
    [0; PIECE],
    [0; PIECE],
    [1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6],
    [2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5],
];
/// The same for the ranks `i << 2` of pairs, and `i << 4` of triples.
const ABOVE_IN_STEPS: [[u8; PIECE]; ROWS + 1] = [
    [0; PIECE],
    [0; PIECE],
    [1, 3, 4, 5, 6, 6, 7, 8, 8, 9, 9, 9, 10, 10, 0, 0],
    [2, 5, 6, 7, 8, 8, 9, 9, 10, 10, 10, 0, 0, 0, 0, 0],
];
/// How many rows are in each set of rows.
const ROWS_IN: [u8; PIECE] = [0, 1, 1, 2, 1, 2, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0];

/// Some neighbouring columns of the ticket in each lane.
pub struct Fillings {
    /// Three bits for each column, the first lowest: the rows that it fills.
    pub rows: [u16; LANES],
    /// The ways to fill those cells, and the rank of one of them, counted from the last.
    pub counts: [i32; LANES],
    pub ranks: [i32; LANES],
}

impl Fillings {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, rows: u16, count: u64, rank: u64) {
        self.rows[lane] = rows;
        self.counts[lane] = count as i32;
        self.ranks[lane] = rank as i32;
    }
}

/// Sets `[column][row]` to numbers from 1 up to each column's size, and 0 for a blank.
pub fn fill_columns(
    level: Level,
    fillings: &Fillings,
    sizes: &[u8],
    out: &mut [[PerLane<i8>; ROWS]],
) {
    dispatch!(level, simd => fill_columns_in(simd, fillings, sizes, out));
}

#[inline(always)]
fn fill_columns_in<S: Simd>(
    simd: S,
    fillings: &Fillings,
    sizes: &[u8],
    out: &mut [[PerLane<i8>; ROWS]],
) {
    let mut fractions = [[0; 2]; LANES];
    for (lane, halves) in fractions.iter_mut().enumerate() {
        // The middle of the rank's interval is within it however 32 bits round it. Adding 2^20
        // leaves just those bits at the end of the float.
        let fraction = (f64::from(fillings.ranks[lane]) + 0.5) / f64::from(fillings.counts[lane]);
        *halves = bytemuck::cast((fraction + f64::from(1 << 20)).to_bits() as u32);
    }
    let half = S::u16s::LEN;
    let mut high = [0; LANES];
    let mut low = [0; LANES];
    for at in (0..LANES).step_by(half) {
        let (first, second) = fractions[at..at + half].as_flattened().split_at(half);
        let (lows, highs) =
            S::u16s::from_slice(simd, first).deinterleave(S::u16s::from_slice(simd, second));
        lows.store_slice(&mut low[at..at + half]);
        highs.store_slice(&mut high[at..at + half]);
    }
    for (col, (&size, out)) in sizes.iter().zip(out).enumerate().rev() {
        let mut by_count = [0; PIECE];
        for k in 1..=ROWS {
            by_count[k] = CHOOSE[k][usize::from(size)];
        }
        let bases = table(simd, &by_count).swizzle_dyn_within_blocks(table(simd, &ROWS_IN));
        for at in (0..LANES).step_by(2 * half) {
            let mut rows = [S::u16s::splat(simd, 0); 2];
            let mut digits = rows;
            for part in 0..2 {
                let lanes = at + part * half..at + (part + 1) * half;
                rows[part] = S::u16s::from_slice(simd, &fillings.rows[lanes.clone()])
                    >> (3 * col as u32)
                    & 7;
                let base = bases.swizzle_dyn_within_blocks(rows[part].to_bytes()).bitcast();
                digits[part] = next_digit::<S>(&mut high[lanes.clone()], &mut low[lanes], base);
            }
            let rows = rows[0].saturating_narrow(rows[1]);
            let mut numbers = unrank(simd, digits[0].saturating_narrow(digits[1]), rows, size);
            // From the bottom, each row that is filled takes the highest number that is left.
            for row in (0..ROWS).rev() {
                let is_blank = (rows & (1 << row)).simd_eq(0);
                let number = is_blank.select(S::u8s::splat(simd, 0), numbers[0]);
                store::<S, i8>(number.bitcast(), &mut out[row], at);
                for index in 0..row {
                    numbers[index] = is_blank.select(numbers[index], numbers[index + 1]);
                }
            }
        }
    }
}

/// Multiplies 32-bit fractions, given as their halves, by `base`, and takes out the whole parts.
#[inline(always)]
fn next_digit<S: Simd>(high: &mut [u16], low: &mut [u16], base: S::u16s) -> S::u16s {
    let old_high = S::u16s::from_slice(base.token(), high);
    let old_low = S::u16s::from_slice(base.token(), low);
    let carry = multiply_high(old_low, base);
    let new_high = old_high * base + carry;
    new_high.store_slice(high);
    (old_low * base).store_slice(low);
    let digit = multiply_high(old_high, base);
    new_high.simd_ge(carry).select(digit, digit + 1)
}

/// The set of numbers up to `size`, one for each of the `rows`, that has this rank. The highest
/// comes first.
///
/// Sets are listed by their lowest number, and ranks count from the last. So the first `CHOOSE[k][n]`
/// ranks are the sets of `k` among the top `n` numbers, and the largest such count within a rank
/// gives its lowest number. What is left of the rank gives the others in the same way.
#[inline(always)]
fn unrank<S: Simd>(simd: S, mut rank: S::u8s, rows: S::u8s, size: u8) -> [S::u8s; ROWS] {
    let count = look_up(simd, &ROWS_IN, rows);
    let zero = S::u8s::splat(simd, 0);
    let mut numbers = [zero; ROWS];
    for (k, shift) in [(3, 4), (2, 2)] {
        // The tables are too short for every rank. The better of their answers is at most one short.
        let step = (rank.bitcast::<S::u16s>() >> shift).to_bytes() & 15;
        let guess =
            look_up(simd, &ABOVE[k], rank.min(15)).max(look_up(simd, &ABOVE_IN_STEPS[k], step));
        let is_short = rank.simd_ge(look_up(simd, &CHOOSE[k], guess + 1));
        let above = is_short.select(guess + 1, guess);
        numbers[k - 1] = S::u8s::splat(simd, size) - above;
        rank -= count.simd_ge(k as u8).select(look_up(simd, &CHOOSE[k], above), zero);
    }
    numbers[0] = S::u8s::splat(simd, size) - rank;
    numbers
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, entries: &[u8; PIECE], places: S::u8s) -> S::u8s {
    table(simd, entries).swizzle_dyn_within_blocks(places)
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn every_rank_gives_its_set() {
        let simd = fearless_simd::Fallback::new();
        for (size, k) in iproduct!(9..=11_u8, 1..=ROWS) {
            let sets = (1..=size).combinations(k).collect_vec();
            for (rank, set) in sets.iter().rev().enumerate() {
                let [rank, rows] = [rank, (1 << k) - 1].map(|it| SimdBase::splat(simd, it as u8));
                let numbers = unrank(simd, rank, rows, size).map(|numbers| numbers[0]);
                assert!(numbers[..k].iter().rev().eq(set), "{set:?} of {size}: {numbers:?}");
            }
        }
    }
}
