//! Draws as tables, in which the numbers of cards are looked up.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, i8x16, prelude::*};

use super::{LANES, load, positions, store};
use crate::sim::{
    deal::Pool,
    kernel::row::{Lane, Row},
};

/// The entries that may be read past the end of the last table.
pub const TABLE_ROOM: usize = PIECE;
/// The entries of a table that one byte shuffle reads.
const PIECE: usize = 16;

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

/// The draws that a batch plays: each stretch of lanes has a table of the turn of each ball.
#[derive(Clone, Copy)]
pub struct Tables<'a, T> {
    pub stretches: &'a [Range<usize>],
    /// The tables, `stride` apart.
    pub turns: &'a [T],
    pub stride: usize,
}

impl<'a, T> Tables<'a, T> {
    pub fn iter(self) -> impl Iterator<Item = (Range<usize>, &'a [T])> {
        self.stretches.iter().cloned().zip(self.turns.chunks(self.stride))
    }
}

/// Replaces the places at which the cells of a column joined its balls with the turns on which they
/// are marked. A cell's [position](positions) among those balls is its number, less the offset.
pub fn look_up<T: Lane>(level: Level, pool: &Pool, tables: Tables<T>, mut cells: &mut [Row<T>]) {
    if size_of::<T>() > 1 {
        positions(level, cells);
        for (stretch, table) in tables.iter() {
            for number in cells.iter_mut().flat_map(|row| &mut row[stretch.clone()]) {
                *number = table[pool.offset + number.get()];
            }
        }
        return;
    }
    while !cells.is_empty() {
        cells = match cells.len() {
            5.. => look_up_group::<T, 5>(level, pool, tables, cells),
            4 => look_up_group::<T, 4>(level, pool, tables, cells),
            3 => look_up_group::<T, 3>(level, pool, tables, cells),
            _ => look_up_group::<T, 1>(level, pool, tables, cells),
        };
    }
}

/// Looks up the first `N` cells, whose numbers never leave the registers, and returns the rest.
fn look_up_group<'c, T: Lane, const N: usize>(
    level: Level,
    pool: &Pool,
    tables: Tables<T>,
    cells: &'c mut [Row<T>],
) -> &'c mut [Row<T>] {
    let (group, later) = cells.split_first_chunk_mut::<N>().expect("the caller counted the cells");
    dispatch!(level, simd => match (pool.balls, &*later) {
        // Constants let the compiler drop the loops over further pieces and cells.
        (..=PIECE, []) => look_up_in(simd, pool.offset, PIECE, tables, group, &[]),
        (balls, later) => look_up_in(simd, pool.offset, balls, tables, group, later),
    });
    later
}

#[inline(always)]
fn look_up_in<S: Simd, T: Lane, const N: usize>(
    simd: S,
    offset: usize,
    balls: usize,
    Tables { stretches, turns, stride }: Tables<T>,
    group: &mut [Row<T>; N],
    later: &[Row<T>],
) {
    let (width, lanes) = (S::i8s::LEN, S::i8s::from_fn(simd, |lane| lane as i8));
    let turns: &[i8] = bytemuck::cast_slice(turns);
    let (mut stretch, mut end, mut first) = (0, stretches[0].end, offset + 1);
    for at in (0..LANES).step_by(width) {
        let numbers = numbers_from_zero(simd, group, later, at);
        let mut found = read_table(simd, turns, first, balls, numbers);
        while end < at + width {
            let is_later = lanes.simd_ge((end - at) as i8);
            (stretch, first) = (stretch + 1, first + stride);
            end = stretches[stretch].end;
            let next = read_table(simd, turns, first, balls, numbers);
            for (found, next) in found.iter_mut().zip(next) {
                *found = is_later.select(next, *found);
            }
        }
        for (row, found) in group.iter_mut().zip(found) {
            store::<S, i8>(found, bytemuck::cast_slice_mut(&mut row[..]), at);
        }
    }
}

/// One less than the [`positions`] of a group of cells, after which the `later` ones joined.
#[inline(always)]
fn numbers_from_zero<S: Simd, T: Lane, const N: usize>(
    simd: S,
    group: &[Row<T>; N],
    later: &[Row<T>],
    at: usize,
) -> [S::i8s; N] {
    let mut numbers = [S::i8s::splat(simd, 0); N];
    for (cell, row) in group.iter().enumerate() {
        let place = load::<S, i8>(simd, bytemuck::cast_slice(&row[..]), at);
        push_back::<S>(&mut numbers[..cell], place);
        numbers[cell] = place;
    }
    for row in later {
        push_back::<S>(&mut numbers, load::<S, i8>(simd, bytemuck::cast_slice(&row[..]), at));
    }
    numbers
}

#[inline(always)]
fn push_back<S: Simd>(numbers: &mut [S::i8s], place: S::i8s) {
    let before = place - 1;
    for number in numbers {
        *number = number.simd_gt(before).select(*number + 1, *number);
    }
}

/// Gives `turns[first + number]` for numbers below `entries`.
#[inline(always)]
fn read_table<S: Simd, const N: usize>(
    simd: S,
    turns: &[i8],
    first: usize,
    entries: usize,
    numbers: [S::i8s; N],
) -> [S::i8s; N] {
    let mut found = numbers;
    for start in (0..entries).step_by(PIECE) {
        let piece = S::i8s::block_splat(i8x16::from_slice(simd, &turns[first + start..][..PIECE]));
        for (found, number) in found.iter_mut().zip(numbers) {
            let index = if entries > PIECE { number & 15 } else { number };
            let entry = piece.swizzle_dyn_within_blocks(index.to_bytes());
            *found =
                if start == 0 { entry } else { number.simd_ge(start as i8).select(entry, *found) };
        }
    }
    found
}
