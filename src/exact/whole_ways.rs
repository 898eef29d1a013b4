//! The census of a game whose ways need all their cells, by inclusion-exclusion.
//!
//! The ways that a set of marks has finished make up one union in the [`Lattice`], and that union
//! says whether and how the set wins. So each count is of the sets that belong to some unions.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{
    ExactError,
    census::{ByProfile, CellGroup, Census, Ending, WayClaim, profile_count, strides},
    lattice::{Lattice, ways_where},
};
use crate::{Game, Ties, control::Control};

/// The census, if the ways have at most `most_unions` unions.
pub(super) fn census(
    game: &Game,
    groups: Vec<CellGroup>,
    ties: Ties,
    most_unions: usize,
    control: &Control,
) -> Result<Census, ExactError> {
    let ways = game.ways().len();
    let lattice = Lattice::new(game, most_unions).ok_or(ExactError::TooManyWays(ways))?;
    let counter = SetCounter::new(&groups, &lattice);
    let has_won = |place: &usize| lattice.unions[*place].ways.count_ones() >= game.need() as u32;
    let (won, open): (Vec<_>, Vec<_>) = (0..lattice.unions.len()).partition(has_won);

    let endings_of = |way| {
        let counter = &counter;
        let mut lists = last_cells(game, &groups, &lattice, &won, way);
        lists.retain(|(_, claim), _| claim.matters(game, ties));
        lists.into_par_iter().map(move |((group, claim), unions)| {
            if control.is_stopped() {
                return None;
            }
            let mut counts = counter.count(&unions);
            // Every set counted holds the last cell, and an ending is listed by the marks before it.
            counts.rotate_left(counter.strides[group]);
            Some(Ending { way, group, claim, counts })
        })
    };
    let endings: Option<_> = (0..ways).into_par_iter().flat_map(endings_of).collect();
    let endings = endings.ok_or(ExactError::Stopped)?;
    Ok(Census { open: counter.count(&open), won: counter.count(&won), endings, groups })
}

/// Lists a winning union once for each cell of `way` without which it would not have won.
fn last_cells(
    game: &Game,
    groups: &[CellGroup],
    lattice: &Lattice,
    winning: &[usize],
    way: usize,
) -> BTreeMap<(usize, WayClaim), Vec<usize>> {
    let mut lists = BTreeMap::<_, Vec<usize>>::new();
    for (group, CellGroup { mask, .. }) in groups.iter().enumerate() {
        for cell in game.size().cells_in(game.ways()[way].mask() & mask) {
            let crossing = ways_where(game, |way| way.mask() & game.size().bit(cell) != 0);
            for &place in winning {
                let ways = lattice.unions[place].ways;
                let wins_without_cell = (ways & !crossing).count_ones() >= game.need() as u32;
                if ways >> way & 1 == 0 || wins_without_cell {
                    continue;
                }
                for claim in WayClaim::all(way, ways & crossing) {
                    lists.entry((group, claim)).or_default().push(place);
                }
            }
        }
    }
    lists
}

struct SetCounter<'a> {
    groups: &'a [CellGroup],
    lattice: &'a Lattice,
    strides: Vec<usize>,
    profile_of_union: Vec<usize>,
}

impl<'a> SetCounter<'a> {
    fn new(groups: &'a [CellGroup], lattice: &'a Lattice) -> Self {
        let strides = strides(groups);
        let profile = |cells: u64| {
            let marked = groups.iter().map(|group| (cells & group.mask).count_ones() as usize);
            marked.zip(&strides).map(|(marked, stride)| marked * stride).sum()
        };
        let profile_of_union = lattice.unions.iter().map(|union| profile(union.cells)).collect();
        Self { groups, lattice, profile_of_union, strides }
    }

    /// Counts the sets of marks whose finished ways make up one of `unions`, which may repeat.
    fn count(&self, unions: &[usize]) -> ByProfile {
        let mut weights = vec![0; self.lattice.unions.len()];
        unions.iter().for_each(|&place| weights[place] += 1);
        self.lattice.invert(&mut weights);

        let mut counts = vec![0_u128; profile_count(self.groups)];
        for (&profile, weight) in self.profile_of_union.iter().zip(weights) {
            counts[profile] = counts[profile].wrapping_add(weight);
        }
        // Any cells outside a union may be marked too, and Pascal's rule adds those sets. In a
        // group of 5 cells, a union of 3 gives 1, 2 and 1 sets of 3, 4 and 5 marks.
        for (group, &stride) in self.groups.iter().zip(&self.strides).rev() {
            for line in counts.chunks_mut(stride * (group.cells() + 1)) {
                if line.iter().all(|&count| count == 0) {
                    continue;
                }
                for marked in 1..=group.cells() {
                    for marks in (1..=marked).rev() {
                        let (fewer, more) = line[(marks - 1) * stride..].split_at_mut(stride);
                        more.iter_mut().zip(fewer).for_each(|(sum, n)| *sum = sum.wrapping_add(*n));
                    }
                }
            }
        }
        counts
    }
}
