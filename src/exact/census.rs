//! Counts the sets of marked cells on one card, by their size and by how they win.

use std::{cmp::Reverse, collections::BTreeMap};

use rayon::prelude::*;

use super::lattice::Lattice;
use crate::{Game, Ties, control::Control};

/// Cells that share some balls, such that cards are independent given how many of those are out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub mask: u64,
    pub balls: usize,
}

impl Group {
    /// The columns of a hall with ranges, the fullest first, or else the whole card. Columns that
    /// no way touches make one group without cells.
    pub fn all(game: &Game) -> Vec<Self> {
        let (size, numbered) = (game.size(), game.numbered_cells());
        if game.cards() == 1 || !game.has_ranges() {
            return vec![Self { mask: numbered, balls: game.balls() }];
        }
        let balls = game.balls() / size.cols();
        let columns =
            (0..size.cols()).map(|col| Self { mask: size.mask(|_, c| c == col) & numbered, balls });
        let mut groups: Vec<Self> = columns.filter(|column| column.ways(game) > 0).collect();
        groups.sort_by_key(|group| Reverse(group.cells()));
        let idle = game.balls() - balls * groups.len();
        groups.extend((idle > 0).then_some(Self { mask: 0, balls: idle }));
        groups
    }

    /// How many ways have a cell here.
    pub fn ways(&self, game: &Game) -> usize {
        game.ways().iter().filter(|way| way.mask() & self.mask != 0).count()
    }

    pub fn cells(&self) -> usize {
        self.mask.count_ones() as usize
    }
}

/// A count for each *profile*: how many cells of each group are marked, with the last group
/// varying fastest.
pub(super) type ByProfile = Vec<u128>;

/// How far one more mark in each group moves a profile, and how many profiles there are.
pub(super) fn strides(groups: &[Group]) -> (Vec<usize>, usize) {
    let profiles = |groups: &[Group]| groups.iter().map(|group| group.cells() + 1).product();
    ((1..=groups.len()).map(|next| profiles(&groups[next..])).collect(), profiles(groups))
}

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
    /// The census, unless `control` stops it. A hall's has only the endings that `ties` credits.
    pub fn new(
        game: &Game,
        groups: Vec<Group>,
        lattice: &Lattice,
        ties: Ties,
        control: &Control,
    ) -> Option<Self> {
        let counter = Counter::new(&groups, lattice);
        let has_won =
            |place: &usize| lattice.unions[*place].ways.count_ones() >= game.need() as u32;
        let (won, open): (Vec<_>, Vec<_>) = (0..lattice.unions.len()).partition(has_won);

        let endings_of = |way| {
            let counter = &counter;
            let mut lists = last_cells(game, &groups, lattice, &won, way);
            lists.retain(|(_, company), _| game.cards() == 1 || company.divisor(ties).is_some());
            lists.into_par_iter().map(move |((group, company), unions)| {
                // The last cell is in every set counted, so dropping it is a plain shift.
                let mut counts = (!control.is_stopped()).then(|| counter.count(&unions))?;
                counts.rotate_left(counter.strides[group]);
                Some(Ending { way, group, company, counts })
            })
        };
        let endings =
            (0..game.ways().len()).into_par_iter().flat_map(endings_of).collect::<Option<_>>()?;
        Some(Self { open: counter.count(&open), won: counter.count(&won), endings, groups })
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
    strides: Vec<usize>,
    profiles: usize,
    profile_of_union: Vec<usize>,
}

impl<'a> Counter<'a> {
    fn new(groups: &'a [Group], lattice: &'a Lattice) -> Self {
        let (strides, profiles) = strides(groups);
        let profile = |cells: u64| {
            let marked = groups.iter().map(|group| (cells & group.mask).count_ones() as usize);
            marked.zip(&strides).map(|(marked, stride)| marked * stride).sum()
        };
        let profile_of_union = lattice.unions.iter().map(|union| profile(union.cells)).collect();
        Self { groups, lattice, profiles, profile_of_union, strides }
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
