//! Whether the rules let a way win at all. A full house never beats a line, which is part of it.

use serde::{Deserialize, Serialize};

use crate::{Game, Way};

/// The sets of marks that are tried for one way. Only a large part of a large way has more.
const MOST_TRIES: usize = 20_000;

/// The best that a way can do against the other ways on its card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outlook {
    /// The card has always won before this way is finished.
    Never,
    /// The card has always won without it, at the latest on the same ball.
    TiesAtBest,
    /// Nothing was found to stop it.
    #[default]
    Open,
}

impl Outlook {
    /// A way does best when the marks on the card are only those that it needs. So try each of its
    /// cells as the last one marked, after each such set of the others.
    pub(super) fn of(way: &Way, game: &Game) -> Self {
        let (size, given) = (game.size(), !game.numbered_cells());
        if way.is_finished(given) {
            return Self::Open;
        }
        let cells = way.mask() & !given;
        let mut search = Search { game, way, tries: 0 };
        let mut best = Self::Never;
        for last in size.cells_in(cells).map(|cell| size.bit(cell)) {
            best = best.max(search.best(given, cells & !last, last));
            if best == Self::Open {
                break;
            }
        }
        best
    }
}

struct Search<'g> {
    game: &'g Game,
    way: &'g Way,
    tries: usize,
}

impl Search<'_> {
    /// The best outcome if `last` finishes the way, after `marked` and any of `undecided`.
    fn best(&mut self, marked: u64, undecided: u64, last: u64) -> Outlook {
        let Self { game, way, .. } = *self;
        let is_too_late = way.is_finished(marked) || game.is_won(marked);
        if !way.is_finished(marked | undecided | last) || is_too_late {
            return Outlook::Never;
        }
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return Outlook::Open;
        } else if way.is_finished(marked | last) {
            let finished = game.ways().iter().filter(|way| way.is_finished(marked | last));
            return if finished.count() > game.need() {
                Outlook::TiesAtBest
            } else {
                Outlook::Open
            };
        }
        let next = 1 << undecided.trailing_zeros();
        match self.best(marked | next, undecided & !next, last) {
            Outlook::Open => Outlook::Open,
            with_it => with_it.max(self.best(marked, undecided & !next, last)),
        }
    }
}
