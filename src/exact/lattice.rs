//! Inclusion-exclusion over the ways, with equal unions merged.
//!
//! The sets of marks that hold given cells are easy to count. Those that hold a row or a column are
//! then those with the row, plus those with the column, less those with their union. This finds
//! such weights (here 1, 1 and -1) for any question about which ways are finished.

use foldhash::HashMap;

use crate::{Game, Way};

/// Every set of numbered cells that is a union of ways.
pub(super) struct Lattice {
    pub unions: Vec<Union>,
    /// Pairs of places in `unions`: one union, and that union with another way. Taken in order, they
    /// lead from each union to each larger one by exactly one path, so adding along them would give
    /// each union the sum of all within it (Björklund and others, "Fast zeta transforms for
    /// lattices with few irreducibles", 2012).
    steps: Vec<[u32; 2]>,
}

pub(super) struct Union {
    pub cells: u64,
    /// A bit for each way that lies within `cells`.
    pub ways: u128,
}

/// A bit for each way that passes a test, with way 0 in the lowest.
pub(super) fn ways_where(game: &Game, test: impl Fn(&Way) -> bool) -> u128 {
    game.ways().iter().rev().fold(0, |ways, way| ways << 1 | u128::from(test(way)))
}

impl Lattice {
    /// The lattice of a game, unless it has more than `limit` unions.
    pub fn new(game: &Game, limit: usize) -> Option<Self> {
        let numbered = game.numbered_cells();
        let masks: Vec<u64> = game.ways().iter().map(|way| way.mask() & numbered).collect();
        let mut all_cells = vec![0];
        let mut place_of = HashMap::default();
        place_of.insert(0, 0);
        for mask in &masks {
            for smaller in 0..all_cells.len() {
                let cells = all_cells[smaller] | mask;
                place_of.entry(cells).or_insert_with(|| {
                    all_cells.push(cells);
                    all_cells.len() as u32 - 1
                });
            }
            if all_cells.len() > limit {
                return None;
            }
        }

        let within = |cells: u64| ways_where(game, |way| way.mask() & numbered & !cells == 0);
        let unions: Vec<_> =
            all_cells.into_iter().map(|cells| Union { cells, ways: within(cells) }).collect();
        let mut steps = Vec::new();
        for (way, mask) in masks.iter().enumerate() {
            for (from, union) in (0..).zip(&unions).filter(|(_, union)| mask & !union.cells != 0) {
                let to = place_of[&(union.cells | mask)];
                let gained = unions[to as usize].ways ^ union.ways;
                // A step may complete several ways. Only the first takes it, so paths are unique.
                if gained.trailing_zeros() as usize == way {
                    steps.push([from, to]);
                }
            }
        }
        Some(Self { unions, steps })
    }

    /// Turns a value for each union into weights, such that the weights of the unions within any
    /// one add up to its value. Negative weights wrap, which leaves such sums exact.
    pub fn invert(&self, values: &mut [u128]) {
        for &[from, to] in self.steps.iter().rev() {
            values[to as usize] = values[to as usize].wrapping_sub(values[from as usize]);
        }
    }
}
