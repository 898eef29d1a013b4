//! The commonest game, any line of a 75-ball card, judged in one pass from the dice.
//!
//! Each function gives what general ones would, but keeps all twelve lines in registers.

use fearless_simd::{Simd, prelude::*};

use super::{
    Draws, LANES, Modern, PerLane, add_one_if, dispatch_modern,
    lines::{for_lines_of, store_verdict, unrolled},
    load, splat,
    tables::{Cursor, numbers_of},
};

/// Cards to judge, and where the verdict goes.
pub struct Batch<'a> {
    pub level: Modern,
    /// The places of the cells other than the free centre.
    pub places: &'a [PerLane<i8>; 24],
    pub wins: &'a mut PerLane<i8>,
    pub finished: &'a mut [PerLane<i8>; 2],
}

/// Judges cards by the places at which their cells, in reading order, joined the order of the draw.
pub fn judge_places(batch: Batch) {
    dispatch_modern!(batch.level, simd => judge_places_in(simd, batch));
}

#[inline(always)]
fn judge_places_in<S: Simd>(simd: S, Batch { places, wins, finished, .. }: Batch) {
    for at in (0..LANES).step_by(S::i8s::LEN) {
        // The last position of each line so far, as in `last_positions`. Nothing pushes back a line
        // that has not begun, and the compiler leaves those steps out.
        let mut lines = [splat(simd, i8::MIN); 12];
        unrolled!(row < 5 => unrolled!(col < 5 => if (row, col) != (2, 2) {
            let place = load(simd, &places[index_of(5 * row + col)], at);
            let before = lines;
            for last in &mut lines {
                *last = add_one_if(last.simd_gt(place), *last);
            }
            for_lines_of::<5>(row, col, #[inline(always)] |line| lines[line] = before[line].max(place) + 1);
        }));
        store_verdict::<S, i8, true>(simd, &lines, wins, finished, at);
    }
}

/// Judges the cards of a hall by the places at which their cells, column by column, joined the
/// orders of their 15 balls.
pub fn judge_columns(batch: Batch, draws: Draws<u8>) {
    dispatch_modern!(batch.level, simd => judge_columns_in(simd, batch, draws));
}

#[inline(always)]
fn judge_columns_in<S: Simd>(
    simd: S,
    Batch { places, wins, finished, .. }: Batch,
    draws: Draws<u8>,
) {
    let mut cursor = Cursor::new(simd);
    for at in (0..LANES).step_by(S::i8s::LEN) {
        let mut lines = [splat(simd, i8::MIN); 12];
        let first = cursor;
        unrolled!(col < 5 => {
            let places = &places[index_of(5 * col)..];
            // Every column meets the same stretches.
            cursor = first;
            let turns = if col == 2 {
                let [a, b, c, d] = cursor.look_up(simd, draws, 15 * col, 15, numbers_of(simd, places, at), at);
                [a, b, splat(simd, i8::MIN), c, d]
            } else {
                cursor.look_up(simd, draws, 15 * col, 15, numbers_of(simd, places, at), at)
            };
            for (row, turn) in turns.into_iter().enumerate() {
                for_lines_of::<5>(row, col, #[inline(always)] |line| lines[line] = lines[line].max(turn));
            }
        });
        store_verdict::<S, i8, true>(simd, &lines, wins, finished, at);
    }
}

/// Where a cell is among the 24 places, whether cells are counted by rows or by columns.
#[inline(always)]
fn index_of(cell: usize) -> usize {
    cell - usize::from(cell > 12)
}
