//! Ways that must win equally often, because mirroring or turning the card swaps them.

use itertools::{Itertools, iproduct};

use super::{Game, Quota};

/// One of the eight ways to mirror or turn a card. The default moves nothing.
#[derive(Clone, Copy, Default)]
struct Motion {
    transpose: bool,
    flip_rows: bool,
    flip_cols: bool,
}

impl Game {
    /// Whether some mirror or turn of the card leaves the game as it is, and takes the `first`
    /// ways onto the `second`. Both are places in [`ways`](Self::ways).
    pub(crate) fn are_symmetric(&self, first: &[usize], second: &[usize]) -> bool {
        // Several cards compete by their numbers. No motion keeps those of a deck as they are, and
        // with ranges a column cannot become a row. Calls favour the ways that they lie in.
        let is_hall = self.cards > 1;
        if is_hall && self.deck.is_some() || self.has_tickets() || !self.called.is_empty() {
            return false;
        }
        let may_transpose = self.size.rows == self.size.cols && !(is_hall && self.ranges);
        let all = Vec::from_iter(0..self.ways.len());
        let mut motions = iproduct!([false, may_transpose], [false, true], [false, true])
            .map(|(transpose, flip_rows, flip_cols)| Motion { transpose, flip_rows, flip_cols });
        motions.any(|motion| {
            self.moved_ways(first, motion) == self.moved_ways(second, Motion::default())
                && self.moved_ways(&all, motion) == self.moved_ways(&all, Motion::default())
        })
    }

    /// The quotas of these ways once they are moved, sorted so that equal sets compare as equal.
    fn moved_ways(&self, ways: &[usize], motion: Motion) -> Vec<Vec<Quota>> {
        let moved_way = |&way: &usize| {
            let quotas = self.ways[way].quotas.iter();
            quotas.map(|&quota| self.moved_quota(quota, motion)).sorted_unstable().collect()
        };
        ways.iter().map(moved_way).sorted_unstable().collect()
    }

    fn moved_quota(&self, quota: Quota, motion: Motion) -> Quota {
        let size = self.size;
        let numbered = quota.mask & self.numbered_cells();
        let mask = size.mask(|row, col| {
            let (row, col) = if motion.transpose { (col, row) } else { (row, col) };
            let row = if motion.flip_rows { size.rows - 1 - row } else { row };
            let col = if motion.flip_cols { size.cols - 1 - col } else { col };
            size.holds(numbered, row, col)
        });
        Quota { mask, ..quota }
    }
}
