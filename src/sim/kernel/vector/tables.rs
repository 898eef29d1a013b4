//! Draws as tables, in which the numbers of cards are looked up.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};

use super::LANES;
use crate::sim::kernel::row::{Lane, Row};

/// The entries that may be read from the start of any table. It spares a bounds check on each.
pub const TABLE_ROOM: usize = 256 + 16;

/// Sets `tables[lane * stride + row]` to `rows[row][lane]`. `stride` is the number of rows, which
/// must be a multiple of 16.
pub fn transpose<T: Lane>(level: Level, rows: &[Row<T>], tables: &mut [T]) {
    dispatch!(level, simd => {
        transpose_in::<_, T, <T::Vector<_> as SimdBase<_>>::Block>(simd, rows, tables);
    });
}

/// Interleaving the two halves of a square of side 2^n, n times over, transposes it.
#[inline(always)]
fn transpose_in<S: Simd, T: Lane, V: SimdBase<S, Element = T>>(
    simd: S,
    rows: &[Row<T>],
    tables: &mut [T],
) {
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
                    (square[2 * line], square[2 * line + 1]) =
                        old[line].interleave(old[line + side / 2]);
                }
            }
            for line in 0..side {
                square[line].store_slice(&mut tables[line * stride + first..][..side]);
            }
        }
    }
}

/// Sets `out[row][lane]` to `table[offsets[row] + numbers[row][lane]]`, with one table for each
/// stretch of lanes. No number is above `largest`.
pub fn look_up<'t, T: Lane>(
    level: Level,
    numbers: &[Row<T>],
    offsets: &[usize],
    largest: usize,
    tables: impl Iterator<Item = (&'t Range<usize>, &'t [T])>,
    out: &mut [Row<T>],
) {
    if size_of::<T>() == 1 {
        return dispatch!(level, simd => match largest {
            // A constant lets the compiler drop the loop over further pieces.
            ..16 => look_up_bytes(simd, numbers, offsets, 15, tables, out),
            _ => look_up_bytes(simd, numbers, offsets, largest, tables, out),
        });
    }
    for (stretch, table) in tables {
        for ((numbers, offset), out) in numbers.iter().zip(offsets).zip(&mut *out) {
            stretch.clone().for_each(|lane| out[lane] = table[offset + numbers[lane].get()]);
        }
    }
}

/// One byte shuffle reads 16 entries of a table. Writes that overshoot a stretch are overwritten by
/// the next one.
#[inline(always)]
fn look_up_bytes<'t, S: Simd, T: Lane>(
    simd: S,
    numbers: &[Row<T>],
    offsets: &[usize],
    largest: usize,
    tables: impl Iterator<Item = (&'t Range<usize>, &'t [T])>,
    out: &mut [Row<T>],
) {
    let width = S::u8s::LEN;
    for (stretch, table) in tables {
        let table: &[u8] = &bytemuck::cast_slice(table)[..TABLE_ROOM];
        for at in stretch.clone().step_by(width).map(|at| at % LANES) {
            for ((numbers, offset), out) in numbers.iter().zip(offsets).zip(&mut *out) {
                let number =
                    S::u8s::from_slice(simd, bytemuck::cast_slice(&numbers[at..at + width]));
                let mut found = piece(simd, table, *offset).swizzle_dyn_within_blocks(number);
                if largest >= 16 {
                    for first in (0..largest + 1).step_by(16) {
                        let entry = piece(simd, table, offset + first)
                            .swizzle_dyn_within_blocks(number & 15);
                        found = number.simd_ge(first as u8).select(entry, found);
                    }
                }
                found.store_slice(bytemuck::cast_slice_mut(&mut out[at..at + width]));
            }
        }
    }
}

#[inline(always)]
fn piece<S: Simd>(simd: S, table: &[u8], first: usize) -> S::u8s {
    S::u8s::block_splat(u8x16::from_slice(simd, &table[first % 256..][..16]))
}
