//! What each way needs, whether the rules let it win, and how often it and each cell do.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Basis, Figure};
use crate::{Game, Way};

/// The sets of marks that are tried for one way. Only a large part of a large way has more.
const MOST_TRIES: usize = 20_000;

/// What one way needs, and how often it wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WayShare {
    /// Its name, such as `Row1`.
    pub location: String,
    /// Its cells, counted from 0 in reading order. A 90-ball ticket is [packed](crate::Game::packed).
    pub cells: Vec<usize>,
    /// The share of games credited to it.
    pub share: Figure,
    /// What must be marked. There are several portions only in a join such as `ambo+corners`.
    #[serde(default)]
    pub portions: Vec<Portion>,
    /// Whether it can win at all.
    #[serde(default)]
    pub outlook: Outlook,
}

/// Some cells that hold numbers, and how many of them must be marked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Portion {
    /// The cells, as in [`WayShare::cells`] but without a free cell or a ticket's blanks.
    pub cells: Vec<usize>,
    /// How many are needed.
    pub needed: usize,
}

impl Portion {
    /// Whether it needs every one of its cells.
    pub fn is_whole(&self) -> bool {
        self.needed == self.cells.len()
    }
}

impl Basis<'_> {
    pub(super) fn ways(&self) -> Vec<WayShare> {
        let ways = self.game.ways().iter().enumerate().map(|(index, way)| WayShare {
            location: way.location().into(),
            cells: self.game.size().cells_in(way.mask()).collect(),
            share: self.share(&[index]),
            portions: self.portions(way).collect(),
            outlook: self.outlooks[index],
        });
        ways.collect()
    }

    pub(super) fn portions(&self, way: &Way) -> impl Iterator<Item = Portion> {
        way.quotas().iter().map(|quota| {
            let numbered = quota.mask & self.game.numbered_cells();
            let cells = Vec::from_iter(self.game.size().cells_in(numbered));
            Portion { needed: cells.len() - quota.spare, cells }
        })
    }

    pub(super) fn cells(&self) -> Vec<Figure> {
        let size = self.game.size();
        let ways = self.game.ways();
        let counted_once = Basis { ties: self.ties.counting_once(), ..*self };
        let of_cell = |cell| {
            let through = (0..ways.len()).filter(|&way| ways[way].mask() & size.bit(cell) != 0);
            let through = Vec::from_iter(through);
            let able_to_win = (0..ways.len()).filter(|&way| self.outlooks[way] != Outlook::Never);
            // If every way that can win holds the cell, or none does, that needs no trials.
            match able_to_win.map(|way| through.contains(&way)).all_equal_value() {
                Ok(is_in_all) => Figure::certain(f64::from(is_in_all)),
                Err(_) => counted_once.share(&through),
            }
        };
        (0..size.cells()).map(of_cell).collect()
    }
}

/// The best that a way can do against the other ways on its card. A full house never beats a line,
/// which is part of it.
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
        let size = game.size();
        let given = game.starting_marks();
        if way.is_finished(given) {
            return Self::Open;
        }
        let cells = way.mask() & !given;
        let mut search = OutlookSearch { game, way, tries: 0 };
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

/// Looks for an order of marks in which `way` wins. After [`MOST_TRIES`], it assumes that one exists.
struct OutlookSearch<'g> {
    game: &'g Game,
    way: &'g Way,
    tries: usize,
}

impl OutlookSearch<'_> {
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
            let wins_without_it = game.finished_ways(marked | last) > game.need();
            return if wins_without_it { Outlook::TiesAtBest } else { Outlook::Open };
        }
        let next = 1 << undecided.trailing_zeros();
        match self.best(marked | next, undecided & !next, last) {
            Outlook::Open => Outlook::Open,
            with_it => with_it.max(self.best(marked, undecided & !next, last)),
        }
    }
}
