//! Draws as tables, in which the numbers of a hall's cards are looked up.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{
    Int, LANES, Modern, PIECE, PerLane, add_one_if, dispatch_modern, load, positions, store, table,
};

/// Turns `[ball][lane]` into `[lane][ball]`. The balls must be a multiple of [`PIECE`].
pub fn transpose<T: Int>(level: Level, balls: &[PerLane<T>], out: &mut [T]) {
    dispatch!(level, simd => {
        transpose_in::<_, T, <T::Vector<_> as SimdBase<_>>::Block>(simd, balls, out);
    });
}

/// Interleaving the two halves of a square of side 2^n, n times over, transposes it.
#[inline(always)]
fn transpose_in<S: Simd, T: Int, V: SimdBase<S, Element = T>>(
    simd: S,
    balls: &[PerLane<T>],
    out: &mut [T],
) {
    let side = V::LEN;
    let stride = balls.len();
    for (lane, out) in (0..LANES).step_by(side).zip(out.chunks_exact_mut(side * stride)) {
        for (first, balls) in (0..).step_by(side).zip(balls.chunks_exact(side)) {
            let mut square = [V::splat(simd, T::new(0)); PIECE];
            for (vector, turns) in square.iter_mut().zip(balls) {
                *vector = V::from_slice(simd, &turns[lane..lane + side]);
            }
            for _ in 0..side.ilog2() {
                let old = square;
                for index in 0..side / 2 {
                    (square[2 * index], square[2 * index + 1]) =
                        old[index].interleave(old[index + side / 2]);
                }
            }
            for index in 0..side {
                square[index].store_slice(&mut out[index * stride + first..][..side]);
            }
        }
    }
}

/// A draw for each stretch of a batch. Ball `n`, from 1, comes out on `turns[stretch * stride + n]`.
#[derive(Clone, Copy)]
pub struct Draws<'a, T> {
    /// The lane after the last of each stretch.
    pub ends: &'a [usize],
    /// There must be room to load a [`PIECE`] from the last ball on.
    pub turns: &'a [T],
    pub stride: usize,
    pub balls: usize,
}

impl<'a, T: bytemuck::Pod> Draws<'a, T> {
    #[inline(always)]
    pub fn as_bytes(self) -> Draws<'a, u8> {
        let Self { ends, turns, stride, balls } = self;
        Draws { ends, turns: bytemuck::cast_slice(turns), stride, balls }
    }

    /// The draws of only the next `balls` after `offset`, which are numbered from 1 again.
    #[inline(always)]
    pub fn range(self, offset: usize, balls: usize) -> Self {
        Self { turns: &self.turns[offset..], balls, ..self }
    }
}

/// Replaces the places at which a column's cells joined the order of its balls with their turns.
/// A cell's [position](positions) in that order is its number.
#[inline]
pub fn places_to_turns<T: Int>(level: Level, draws: Draws<T>, column: &mut [PerLane<T>]) {
    match Modern::of(level).zip(T::as_bytes(column)) {
        // The usual columns are short enough for their numbers to stay in registers.
        Some((level, cells @ [_, _, _])) => look_up::<3, true>(level, draws.as_bytes(), cells),
        Some((level, cells @ [_, _, _, _])) => look_up::<4, true>(level, draws.as_bytes(), cells),
        Some((level, cells @ [_, _, _, _, _])) => {
            look_up::<5, true>(level, draws.as_bytes(), cells)
        }
        _ => {
            positions(level, column);
            numbers_to_turns(level, draws, column);
        }
    }
}

/// Replaces the numbers of a column's cells with their turns. Number 0 is a blank, marked on turn 0.
pub fn numbers_to_turns<T: Int>(level: Level, draws: Draws<T>, column: &mut [PerLane<T>]) {
    if let Some((level, cells)) = Modern::of(level).zip(T::as_bytes(column)) {
        let (threes, rest) = cells.as_chunks_mut::<3>();
        threes.iter_mut().for_each(|three| look_up::<3, false>(level, draws.as_bytes(), three));
        rest.chunks_mut(1).for_each(|one| look_up::<1, false>(level, draws.as_bytes(), one));
        return;
    }
    for cell in column {
        let mut start = 0;
        for (&end, turns) in draws.ends.iter().zip(draws.turns.chunks(draws.stride)) {
            for number in &mut cell[start..end] {
                *number = if number.get() == 0 { *number } else { turns[number.get()] };
            }
            start = end;
        }
    }
}

/// Gives `N` cells their turns, in place of their `PLACES` or else of their numbers.
#[inline(always)]
fn look_up<const N: usize, const PLACES: bool>(
    level: Modern,
    draws: Draws<u8>,
    cells: &mut [PerLane<i8>],
) {
    dispatch_modern!(level, simd => match draws.balls {
        // With a constant, the compiler drops the loop over further pieces.
        ..PIECE => look_up_in::<_, N, PLACES>(simd, draws, PIECE - 1, &mut cells[..N]),
        balls => look_up_in::<_, N, PLACES>(simd, draws, balls, &mut cells[..N]),
    });
}

#[inline(always)]
fn look_up_in<S: Simd, const N: usize, const PLACES: bool>(
    simd: S,
    draws: Draws<u8>,
    balls: usize,
    cells: &mut [PerLane<i8>],
) {
    let mut cursor = Cursor::new(simd);
    for at in (0..LANES).step_by(S::i8s::LEN) {
        let mut numbers = [S::i8s::splat(simd, 0); N];
        if PLACES {
            numbers = numbers_of(simd, cells, at);
        } else {
            for (number, cell) in numbers.iter_mut().zip(&*cells) {
                *number = load(simd, cell, at);
            }
        }
        let turns = cursor.look_up(simd, draws, 0, balls, numbers, at);
        for index in 0..N {
            let is_blank = numbers[index].simd_eq(0);
            let turn =
                if PLACES { turns[index] } else { is_blank.select(numbers[index], turns[index]) };
            store::<S, i8>(turn, &mut cells[index], at);
        }
    }
}

/// The [`positions`] of a column's `N` cells, for the vector that starts at lane `at`.
#[inline(always)]
pub fn numbers_of<S: Simd, const N: usize>(
    simd: S,
    places: &[PerLane<i8>],
    at: usize,
) -> [S::i8s; N] {
    let mut numbers = [S::i8s::splat(simd, 0); N];
    for cell in 0..N {
        let place = load(simd, &places[cell], at);
        for earlier in &mut numbers[..cell] {
            *earlier = add_one_if(earlier.simd_gt(place), *earlier);
        }
        numbers[cell] = place + 1;
    }
    numbers
}

/// Follows the stretches of a batch, one vector of lanes after another.
#[derive(Clone, Copy)]
pub struct Cursor<S: Simd> {
    stretch: usize,
    /// The lanes of the next vector, modulo 256. That keeps the sign of a small difference.
    lanes: S::i8s,
}

impl<S: Simd> Cursor<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { stretch: 0, lanes: S::i8s::from_fn(simd, |lane| lane as i8) }
    }

    /// The turns of `numbers` up to `balls`, which count from `offset`, in the vector at lane `at`.
    #[inline(always)]
    pub fn look_up<const N: usize>(
        &mut self,
        simd: S,
        draws: Draws<u8>,
        offset: usize,
        balls: usize,
        numbers: [S::i8s; N],
        at: usize,
    ) -> [S::i8s; N] {
        let mut draw = self.stretch * draws.stride + offset;
        let mut found = read_draw(simd, draws.turns, draw, balls, numbers);
        // Each stretch that starts within this vector takes over its lanes from there on.
        while draws.ends[self.stretch] < at + S::i8s::LEN {
            let is_earlier = (self.lanes - draws.ends[self.stretch] as i8).simd_lt(0);
            self.stretch += 1;
            draw += draws.stride;
            let next = read_draw(simd, draws.turns, draw, balls, numbers);
            for (found, next) in found.iter_mut().zip(next) {
                *found = is_earlier.select(*found, next);
            }
        }
        self.lanes += S::i8s::LEN as i8;
        found
    }
}

/// Gives `turns[draw + number]` for numbers up to `balls`, by a byte shuffle for each piece of the table.
#[inline(always)]
fn read_draw<S: Simd, const N: usize>(
    simd: S,
    turns: &[u8],
    draw: usize,
    balls: usize,
    numbers: [S::i8s; N],
) -> [S::i8s; N] {
    let mut found = numbers;
    for index in 0..balls / PIECE + 1 {
        let piece = table(simd, &turns[draw + index * PIECE..draw + (index + 1) * PIECE]);
        for (found, number) in found.iter_mut().zip(numbers) {
            let within = if balls < PIECE { number } else { number & 15 };
            let entry = piece.swizzle_dyn_within_blocks(within.to_bytes()).bitcast();
            let is_reached = number.simd_ge((index * PIECE) as i8);
            *found = if index == 0 { entry } else { is_reached.select(entry, *found) };
        }
    }
    found
}
