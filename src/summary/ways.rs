//! What each way needs, and how often it and each cell win.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Basis, Figure, Outlook};
use crate::Way;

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
        let (size, ways) = (self.game.size(), self.game.ways());
        let once = Basis { ties: self.ties.counting_once(), ..*self };
        let of_cell = |cell| {
            let through = (0..ways.len()).filter(|&way| ways[way].mask() & size.bit(cell) != 0);
            let through = Vec::from_iter(through);
            let rivals = (0..ways.len()).filter(|&way| self.outlooks[way] != Outlook::Never);
            match rivals.map(|way| through.contains(&way)).all_equal_value() {
                Ok(is_in_all) => Figure::certain(f64::from(is_in_all)),
                Err(_) => once.share(&through),
            }
        };
        (0..size.cells()).map(of_cell).collect()
    }
}
