//! The sets of marked cells on one card, counted by their profile and by how they win.
//!
//! With column ranges, a draw that is rich in one column helps every card at once. So each column
//! is a *group*, and sets of marks are counted by their *profile*: the marks in each group. Without
//! ranges, or with one card, the whole card is one group and a profile is a number of marks.
//!
//! Sets with the same profile are equally likely, so these counts are all that the rest of a
//! solution needs to know of the pattern.

use std::collections::BTreeMap;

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

/// One way for a game to end: a card is open, and one more mark makes it win by finishing `way`.
/// Each pair of a set of marks and such a last cell is counted.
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
        let claims = [Self::OneOf(finished.count_ones()), Self::First];
        claims.into_iter().filter(move |claim| match claim {
            Self::OneOf(_) => finished >> way & 1 == 1,
            Self::First => finished.trailing_zeros() as usize == way,
        })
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

    pub fn ending_totals(&self) -> EndingTotals {
        let total = |ending: &Ending| (ending.way, ending.claim, ending.counts.iter().sum());
        EndingTotals(self.endings.iter().map(total).filter(|&(.., total)| total > 0).collect())
    }
}

/// How many endings each way has with each claim. Unlike a sum of floats, these tell what is
/// impossible or certain from what is nearly so.
#[derive(Clone, Debug)]
pub(crate) struct EndingTotals(Vec<(usize, WayClaim, u128)>);

impl EndingTotals {
    fn credited(&self, ties: Ties) -> impl Iterator<Item = &(usize, WayClaim, u128)> {
        self.0.iter().filter(move |(_, claim, _)| claim.divisor(ties).is_some())
    }

    /// Whether any game is credited to one of these ways. `ties` is the solution's rule, or that
    /// rule [counting once](Ties::counting_once).
    pub fn may_credit(&self, ways: &[usize], ties: Ties) -> bool {
        self.credited(ties).any(|(way, ..)| ways.contains(way))
    }

    /// Whether every game is. Under [`Ties::All`], no two of the ways may share a cell.
    pub fn must_credit(&self, ways: &[usize], ties: Ties) -> bool {
        if ties != Ties::All {
            return self.credited(ties).all(|(way, ..)| ways.contains(way));
        }
        // An ending that finishes three ways is counted for each. If one of the three is always
        // among `ways`, then `ways` have a third of that count: twice theirs equals the others'.
        let mut excess = BTreeMap::<u32, i128>::new();
        for &(way, claim, total) in &self.0 {
            if let WayClaim::OneOf(finished) = claim {
                let weight = if ways.contains(&way) { i128::from(finished) - 1 } else { -1 };
                *excess.entry(finished).or_default() += weight * total as i128;
            }
        }
        excess.values().all(|&excess| excess == 0)
    }
}

/// Cells that take their numbers from the same balls.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellGroup {
    pub mask: u64,
    pub balls: usize,
}

impl CellGroup {
    /// The columns of a hall with ranges, the free cell's last, or else the whole card. Columns
    /// that no way touches make one group without cells.
    pub fn all(game: &Game) -> Vec<Self> {
        let size = game.size();
        let numbered = game.numbered_cells();
        if game.cards() == 1 || !game.has_ranges() {
            return vec![Self { mask: numbered, balls: game.balls() }];
        }
        let balls = game.balls() / size.cols();
        let columns = (0..size.cols()).map(|col| Self { mask: size.column(col) & numbered, balls });
        let in_play = columns.filter(|column| column.ways(game) > 0);
        let (mut groups, with_free_cell): (Vec<_>, Vec<_>) =
            in_play.partition(|column| column.cells() == size.rows());
        groups.extend(with_free_cell);
        let idle = game.balls() - balls * groups.len();
        if idle > 0 {
            groups.push(Self { mask: 0, balls: idle });
        }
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

/// A count for each profile. Its place has a digit for each group: with two groups of 5 cells, the
/// profile of 2 marks and 3 marks is at 2 * 6 + 3.
pub(super) type ByProfile = Vec<u128>;

pub(super) fn profile_count(groups: &[CellGroup]) -> usize {
    groups.iter().map(|group| group.cells() + 1).product()
}

/// For each group, how many places one more mark there moves a profile.
pub(super) fn strides(groups: &[CellGroup]) -> Vec<usize> {
    (1..=groups.len()).map(|next| profile_count(&groups[next..])).collect()
}

/// The marks in each group of the profile at this place.
pub(super) fn marks_of(groups: &[CellGroup], profile: usize) -> impl Iterator<Item = usize> {
    let digit = move |group: usize| profile / profile_count(&groups[group + 1..]);
    groups.iter().enumerate().map(move |(place, group)| digit(place) % (group.cells() + 1))
}

/// How many states a draw has, where a state is the number of balls out in each group.
pub(super) fn state_count(groups: &[CellGroup]) -> f64 {
    groups.iter().map(|group| group.balls as f64 + 1.0).product()
}

/// By its size, the chance that a given set of a card's `cells` is marked and the rest are not,
/// once `out` of the `balls` are drawn. For one of two cells, with 3 of 10 out, that is 3/10 * 7/9.
pub(crate) fn chances_of_a_set(cells: usize, balls: usize, out: usize) -> Vec<f64> {
    let chance = |marks: usize| {
        let marked = (0..marks).map(|i| out.saturating_sub(i));
        let unmarked = (0..cells - marks).map(|i| (balls - out).saturating_sub(i));
        let places = marked.chain(unmarked).zip(0..);
        places.map(|(places, taken)| places as f64 / (balls - taken) as f64).product()
    };
    (0..=cells).map(chance).collect()
}
