//! Counts the sets of marked cells on one card, by their size and by how they win.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::lattice::Lattice;
use crate::{Game, Ties};

/// Cells that share some balls, such that cards are independent given how many of those are out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub mask: u64,
    pub balls: usize,
}

impl Group {
    /// The columns of a hall with ranges, or else the whole card.
    pub fn all(game: &Game) -> Vec<Self> {
        let (size, numbered) = (game.size(), game.numbered_cells());
        if game.cards() == 1 || !game.has_ranges() {
            return vec![Self { mask: numbered, balls: game.balls() }];
        }
        let balls = game.balls() / size.cols();
        let column = |col| Self { mask: size.mask(|_, c| c == col) & numbered, balls };
        (0..size.cols()).map(column).collect()
    }

    pub fn cells(&self) -> usize {
        self.mask.count_ones() as usize
    }
}

/// A count for each *profile*: how many cells of each group are marked, with the last group
/// varying fastest.
pub(super) type ByProfile = Vec<u128>;

#[derive(Clone, Debug)]
pub(super) struct Census {
    pub groups: Vec<Group>,
    /// The sets of marks that have not won.
    pub open: ByProfile,
    /// The sets of marks that have.
    pub won: ByProfile,
    pub endings: Vec<Ending>,
}

/// The pairs of an open set of marks and one more cell that wins by finishing `way`.
#[derive(Clone, Debug)]
pub(super) struct Ending {
    pub way: usize,
    /// The group of the last cell.
    pub group: usize,
    pub company: Company,
    /// By the profile before the last cell.
    pub counts: ByProfile,
}

/// How a way stands to the others that the same cell finishes. A first way is counted under both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Company {
    First,
    OneOf(u32),
}

impl Company {
    /// Among how many ways `ties` divides the credit, if it gives any.
    pub fn divisor(self, ties: Ties) -> Option<u32> {
        match (ties, self) {
            (Ties::Fair, Self::OneOf(ways)) => Some(ways),
            (Ties::All, Self::OneOf(_)) | (Ties::Priority, Self::First) => Some(1),
            _ => None,
        }
    }
}

impl Census {
    pub fn new(game: &Game, groups: Vec<Group>, lattice: &Lattice) -> Self {
        let counter = Counter::new(&groups, lattice);
        let has_won =
            |place: &usize| lattice.unions[*place].ways.count_ones() >= game.need() as u32;
        let (won, open): (Vec<_>, Vec<_>) = (0..lattice.unions.len()).partition(has_won);

        let endings_of = |way| {
            let counter = &counter;
            last_cells(game, &groups, lattice, &won, way).into_par_iter().map(
                move |((group, company), unions)| {
                    // The last cell is in every set counted, so dropping it is a plain shift.
                    let mut counts = counter.count(&unions);
                    counts.rotate_left(counter.strides[group]);
                    Ending { way, group, company, counts }
                },
            )
        };
        let endings = (0..game.ways().len()).into_par_iter().flat_map(endings_of).collect();
        Self { open: counter.count(&open), won: counter.count(&won), endings, groups }
    }
}

/// Lists a winning union once for each cell of `way` without which it would not have won.
fn last_cells(
    game: &Game,
    groups: &[Group],
    lattice: &Lattice,
    winning: &[usize],
    way: usize,
) -> BTreeMap<(usize, Company), Vec<usize>> {
    let mut lists = BTreeMap::<_, Vec<usize>>::new();
    for (group, Group { mask, .. }) in groups.iter().enumerate() {
        for cell in game.size().cells_in(game.ways()[way].mask() & mask) {
            let crosses = game.ways().iter().map(|way| way.mask() & game.size().bit(cell) != 0);
            let crossing = crosses.rev().fold(0, |ways, crosses| ways << 1 | u128::from(crosses));
            for &place in winning {
                let ways = lattice.unions[place].ways;
                if ways >> way & 1 == 0 || (ways & !crossing).count_ones() >= game.need() as u32 {
                    continue;
                }
                let finished = ways & crossing;
                let company = Company::OneOf(finished.count_ones());
                lists.entry((group, company)).or_default().push(place);
                if finished.trailing_zeros() as usize == way {
                    lists.entry((group, Company::First)).or_default().push(place);
                }
            }
        }
    }
    lists
}

struct Counter<'a> {
    groups: &'a [Group],
    lattice: &'a Lattice,
    /// How far one more mark in each group moves a profile.
    strides: Vec<usize>,
    profiles: usize,
    profile_of_union: Vec<usize>,
}

impl<'a> Counter<'a> {
    fn new(groups: &'a [Group], lattice: &'a Lattice) -> Self {
        let profiles = |groups: &[Group]| groups.iter().map(|group| group.cells() + 1).product();
        let strides: Vec<usize> =
            (1..=groups.len()).map(|next| profiles(&groups[next..])).collect();
        let profile = |cells: u64| {
            let marked = groups.iter().map(|group| (cells & group.mask).count_ones() as usize);
            marked.zip(&strides).map(|(marked, stride)| marked * stride).sum()
        };
        let profile_of_union = lattice.unions.iter().map(|union| profile(union.cells)).collect();
        Self { groups, lattice, profiles: profiles(groups), profile_of_union, strides }
    }

    /// Counts the sets of marks whose finished ways make up one of `unions`, which may repeat.
    fn count(&self, unions: &[usize]) -> ByProfile {
        let mut weights = vec![0; self.lattice.unions.len()];
        unions.iter().for_each(|&place| weights[place] += 1);
        self.lattice.invert(&mut weights);

        let mut counts = vec![0_u128; self.profiles];
        for (&profile, weight) in self.profile_of_union.iter().zip(weights) {
            counts[profile] = counts[profile].wrapping_add(weight);
        }
        // Each cell outside a union may be marked or not: Pascal's rule, once for each such cell.
        for (group, &stride) in self.groups.iter().zip(&self.strides) {
            for line in counts.chunks_mut(stride * (group.cells() + 1)) {
                for marked in 1..=group.cells() {
                    for at in (stride..(marked + 1) * stride).rev() {
                        line[at] = line[at].wrapping_add(line[at - stride]);
                    }
                }
            }
        }
        counts
    }
}
