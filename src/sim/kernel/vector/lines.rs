//! The usual game, any line of a square card, with every line held in a register.
//!
//! It gives what [`latest`](super::latest) and [`earliest`](super::earliest) would, but reads each
//! cell once.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{LANES, load, splat, store, width};
use crate::sim::kernel::row::{Lane, Row};

/// Sets `wins`, and `ways` to the two diagonals, the rows and the columns unless it is empty.
pub fn any_line<T: Lane, const SIDE: usize>(
    level: Level,
    turns: &[Row<T>],
    row_of: impl Fn(usize) -> usize,
    ways: &mut [Row<T>],
    wins: &mut Row<T>,
) {
    use std::array::from_fn;
    let card: [[&Row<T>; SIDE]; SIDE] = from_fn(|r| from_fn(|c| &turns[row_of(r * SIDE + c)]));
    dispatch!(level, simd => match ways.get_mut(..2 + 2 * SIDE) {
        Some(ways) => any_line_in(simd, card, ways, wins),
        None => any_line_in(simd, card, &mut [], wins),
    });
}

#[inline(always)]
fn any_line_in<S: Simd, T: Lane, const SIDE: usize>(
    simd: S,
    card: [[&Row<T>; SIDE]; SIDE],
    ways: &mut [Row<T>],
    wins: &mut Row<T>,
) {
    let least = splat(simd, T::LEAST);
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        let (mut diagonals, mut rows, mut cols) = ([least; 2], [least; SIDE], [least; SIDE]);
        for row in 0..SIDE {
            for col in 0..SIDE {
                let turn = load(simd, &card[row][col][..], at);
                (rows[row], cols[col]) = (rows[row].max(turn), cols[col].max(turn));
                if row == col {
                    diagonals[0] = diagonals[0].max(turn);
                }
                if row + col == SIDE - 1 {
                    diagonals[1] = diagonals[1].max(turn);
                }
            }
        }
        let mut win = splat(simd, T::NEVER);
        for (first, lines) in [(0, &diagonals[..]), (2, &rows[..]), (2 + SIDE, &cols[..])] {
            for (index, &line) in lines.iter().enumerate() {
                win = win.min(line);
                if let Some(way) = ways.get_mut(first + index) {
                    store::<S, T>(line, &mut way[..], at);
                }
            }
        }
        store::<S, T>(win, &mut wins[..], at);
    }
}
