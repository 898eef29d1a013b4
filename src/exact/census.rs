//! The sets of marked cells on one card, counted by their profile and by how they win.
//!
//! Sets with the same profile are equally likely, so these counts are all that the rest of a
//! solution needs to know of the pattern.

use super::group::{ByProfile, CellGroup, marks_of};
use crate::{Game, Ties};

#[derive(Clone, Debug)]
pub(super) struct Census {
    pub groups: Vec<CellGroup>,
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
    pub claim: WayClaim,
    /// By the profile before the last cell.
    pub counts: ByProfile,
}

/// A way's claim to the win, where one cell may finish several ways. If it finishes a row and a
/// column, each is `OneOf(2)`, and the row is counted again as `First`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WayClaim {
    First,
    OneOf(u32),
}

impl WayClaim {
    /// The claims of `way`, if any, when one cell finishes these ways, which have a bit each.
    pub fn all(way: usize, finished: u128) -> impl Iterator<Item = Self> {
        let among = (finished >> way & 1 == 1).then_some(Self::OneOf(finished.count_ones()));
        let first = (finished.trailing_zeros() as usize == way).then_some(Self::First);
        among.into_iter().chain(first)
    }

    /// Among how many ways `ties` divides the credit, if it gives any.
    pub fn divisor(self, ties: Ties) -> Option<u32> {
        match (ties, self) {
            (Ties::Fair, Self::OneOf(ways)) => Some(ways),
            (Ties::All, Self::OneOf(_)) | (Ties::Priority, Self::First) => Some(1),
            _ => None,
        }
    }

    /// Whether a census must count this. One card's serves every tie rule, for its fractions.
    pub fn matters(self, game: &Game, ties: Ties) -> bool {
        game.cards() == 1 || self.divisor(ties).is_some()
    }
}

impl Census {
    /// The fewest cells that a card can have unmarked without having won.
    pub fn fewest_unmarked_while_open(&self) -> usize {
        let cells: usize = self.groups.iter().map(CellGroup::cells).sum();
        let open = (0..self.open.len()).filter(|&profile| self.open[profile] > 0);
        cells - open.map(|profile| marks_of(&self.groups, profile).sum()).max().unwrap_or(0)
    }
}
