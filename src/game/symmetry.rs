//! Ways that must win equally often, because mirroring or turning the card swaps them.

use itertools::{Itertools, iproduct};

use super::Game;

impl Game {
    /// Whether some mirror or turn of the card leaves the game as it is, and takes the `first`
    /// ways onto the `second`. Both are places in [`ways`](Self::ways).
    pub(crate) fn are_symmetric(&self, first: &[usize], second: &[usize]) -> bool {
        // Among several cards, given numbers allow no move, and ranges keep columns upright.
        // Calls favour the ways that they lie in.
        let is_hall = self.cards > 1;
        if is_hall && self.deck.is_some() || self.has_tickets() || !self.called.is_empty() {
            return false;
        }
        let size = self.size;
        let numbered = self.numbered_cells();
        let may_transpose = size.rows == size.cols && !(is_hall && self.ranges);
        let all = Vec::from_iter(0..self.ways.len());
        let moved = |ways: &[usize], (transpose, flip_rows, flip_cols): (bool, bool, bool)| {
            let move_mask = |mask: u64| {
                size.mask(|row, col| {
                    let (row, col) = if transpose { (col, row) } else { (row, col) };
                    let row = if flip_rows { size.rows - 1 - row } else { row };
                    let col = if flip_cols { size.cols - 1 - col } else { col };
                    size.holds(mask & numbered, row, col)
                })
            };
            let move_one = |&way: &usize| {
                let quotas = self.ways[way].quotas.iter();
                quotas
                    .map(|quota| (move_mask(quota.mask), quota.spare))
                    .sorted_unstable()
                    .collect_vec()
            };
            ways.iter().map(move_one).sorted_unstable().collect_vec()
        };
        let still = (false, false, false);
        iproduct!([false, may_transpose], [false, true], [false, true]).any(|how| {
            moved(first, how) == moved(second, still) && moved(&all, how) == moved(&all, still)
        })
    }
}
