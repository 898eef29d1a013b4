//! The parts of a card that a draw can favour, and how marks are spread over them.
//!
//! With column ranges, a draw that is rich in one column helps every card at once. So each column
//! is a *group*, and sets of marks are counted by their *profile*: the marks in each group. Without
//! ranges, or with one card, the whole card is one group and a profile is a number of marks.

use crate::Game;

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
        let (size, numbered) = (game.size(), game.numbered_cells());
        if game.cards() == 1 || !game.has_ranges() {
            return vec![Self { mask: numbered, balls: game.balls() }];
        }
        let balls = game.balls() / size.cols();
        let columns =
            (0..size.cols()).map(|col| Self { mask: size.mask(|_, c| c == col) & numbered, balls });
        let in_play = columns.filter(|column| column.ways(game) > 0);
        let (mut groups, with_free_cell): (Vec<_>, Vec<_>) =
            in_play.partition(|column| column.cells() == size.rows());
        groups.extend(with_free_cell);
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
