//! The usual game, any line of a square card, with every line held in a register.
//!
//! It gives what the functions of [`super::winning`] would, but reads each cell once.

use fearless_simd::{Simd, prelude::*};

use super::{
    Cells, Int, LANES, Modern, PerLane, Sets, dispatch_modern, extend_sets, finish_sets, load,
    splat, store, width,
};

/// The most lines that a card may have here, which makes two bytes of a set.
pub const MOST_LINES: usize = 16;

/// Runs a body for each index below a constant of up to 6. The compiler does not reliably unroll a
/// loop over all the cells of a card, and without that the lines would not stay in registers.
macro_rules! unrolled {
    ($index:ident < $end:expr => $body:expr) => {
        unrolled!($index < $end => $body; 0 1 2 3 4 5)
    };
    ($index:ident < $end:expr => $body:expr; $($value:literal)*) => {{
        $(if const { $value < $end } {
            let $index: usize = std::convert::identity($value);
            $body
        })*
    }};
}
pub(super) use unrolled;

/// Sets `wins`, and `finished` too if `FINISHED`. The ways are the diagonals, rows and columns.
pub fn any_line<T: Int, const SIDE: usize, const FINISHED: bool>(
    level: Modern,
    cells: impl Cells<T>,
    wins: &mut PerLane<T>,
    finished: &mut Sets<T>,
) {
    dispatch_modern!(level, simd => any_line_in::<_, T, SIDE, FINISHED>(simd, cells, wins, finished));
}

#[inline(always)]
fn any_line_in<S: Simd, T: Int, const SIDE: usize, const FINISHED: bool>(
    simd: S,
    cells: impl Cells<T>,
    wins: &mut PerLane<T>,
    finished: &mut Sets<T>,
) {
    let mut card = [[cells.turns((SIDE, SIDE), 0, 0); SIDE]; SIDE];
    let finished = finished.first_two_mut();
    unrolled!(row < SIDE => for (col, turns) in card[row].iter_mut().enumerate() {
        *turns = cells.turns((SIDE, SIDE), row, col);
    });
    for at in (0..LANES).step_by(width::<S, T>(simd)) {
        let mut lines = [splat(simd, T::LEAST); MOST_LINES];
        unrolled!(row < SIDE => for (col, turns) in card[row].iter().enumerate() {
            let turn = load(simd, turns, at);
            for_lines_of::<SIDE>(row, col, #[inline(always)] |line| lines[line] = lines[line].max(turn));
        });
        store_verdict::<S, T, FINISHED>(simd, &lines[..2 + 2 * SIDE], wins, finished, at);
    }
}

/// Visits the ways that hold a cell.
#[inline(always)]
pub fn for_lines_of<const SIDE: usize>(row: usize, col: usize, mut visit: impl FnMut(usize)) {
    if row == col {
        visit(0);
    }
    if row + col == SIDE - 1 {
        visit(1);
    }
    visit(2 + row);
    visit(2 + SIDE + col);
}

/// Stores the earliest of the `lines`, and if `FINISHED` the set of those that equal it.
#[inline(always)]
pub fn store_verdict<S: Simd, T: Int, const FINISHED: bool>(
    simd: S,
    lines: &[T::Vector<S>],
    wins: &mut PerLane<T>,
    finished: &mut [PerLane<T>; 2],
    at: usize,
) {
    let mut win = lines[0];
    for &line in lines {
        win = win.min(line);
    }
    store::<S, T>(win, wins, at);
    if FINISHED {
        let (first, second) = lines.split_at(8);
        for (lines, finished) in [first, second].into_iter().zip(finished) {
            let mut set = splat(simd, T::new(0));
            for (member, line) in lines.iter().enumerate() {
                set = extend_sets::<S, T>(set, member, line.simd_eq(win));
            }
            store::<S, T>(finish_sets::<S, T>(set, lines.len()), finished, at);
        }
    }
}
