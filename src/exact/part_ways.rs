//! The census of a game with ways that need only some of their cells, from decision diagrams.
//!
//! To count the games that end on some cell, decide all the other cells. The ways that are still in
//! reach then lack only that cell, so they are just the ways that it finishes.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    ExactError,
    census::{ByProfile, CellGroup, Census, Ending, WayClaim, profile_count, strides},
    diagram::{Diagram, Leaf},
};
use crate::{Game, Ties, control::Control, turn_table::add_each};

/// A node takes about as long to make as this many counts take to add.
const ADDITIONS_PER_NODE: usize = 400;

/// The census, unless a diagram has over `most_nodes`, or counting its paths would be as much work.
pub(super) fn census(
    game: &Game,
    groups: Vec<CellGroup>,
    ties: Ties,
    most_nodes: usize,
    control: &Control,
) -> Result<Census, ExactError> {
    let cells = match groups.len() {
        1 => Diagram::narrow_order(game),
        _ => groups.iter().flat_map(|group| game.size().cells_in(group.mask)).collect(),
    };
    let counter = PathCounter { game, groups: &groups, cells, ties, most_nodes, control };
    let whole_card = counter.diagram(None)?;
    let open = counter.count(&whole_card, &|leaf| !leaf.has_won)?;
    let won = counter.count(&whole_card, &|leaf| leaf.has_won)?;

    let by_cell: Result<Vec<_>, _> =
        counter.cells.par_iter().map(|&cell| counter.endings_on(cell)).collect();
    let mut totals = BTreeMap::<_, ByProfile>::new();
    for Ending { way, group, claim, counts } in by_cell?.into_iter().flatten() {
        let sums = totals.entry((way, group, claim)).or_insert_with(|| vec![0; counts.len()]);
        add_each(sums, &counts);
    }
    let ending = |((way, group, claim), counts)| Ending { way, group, claim, counts };
    Ok(Census { open, won, endings: totals.into_iter().map(ending).collect(), groups })
}

struct PathCounter<'a> {
    game: &'a Game,
    groups: &'a [CellGroup],
    cells: Vec<usize>,
    ties: Ties,
    most_nodes: usize,
    control: &'a Control,
}

impl PathCounter<'_> {
    fn endings_on(&self, cell: usize) -> Result<Vec<Ending>, ExactError> {
        let diagram = self.diagram(Some(cell))?;
        let group = self.group_of(cell);
        let ending = |(way, claim)| {
            let has_claim = |leaf: Leaf| WayClaim::all(way, leaf.ways_in_reach).contains(&claim);
            Ok(Ending { way, group, claim, counts: self.count(&diagram, &has_claim)? })
        };
        self.claims(&diagram).into_iter().map(ending).collect()
    }

    /// Each way that the cell left out of a diagram can win by, with each claim that it may have.
    fn claims(&self, diagram: &Diagram) -> BTreeSet<(usize, WayClaim)> {
        let mut claims = BTreeSet::new();
        for (leaf, way) in diagram.leaves.iter().cartesian_product(0..self.game.ways().len()) {
            claims.extend(WayClaim::all(way, leaf.ways_in_reach).map(|claim| (way, claim)));
        }
        claims.retain(|(_, claim)| claim.matters(self.game, self.ties));
        claims
    }

    fn diagram(&self, left_out: Option<usize>) -> Result<Diagram, ExactError> {
        let too_large = ExactError::TooManyWays(self.game.ways().len());
        let cells = self.cells.iter().copied().filter(|&cell| Some(cell) != left_out).collect();
        let diagram = Diagram::new(self.game, cells, self.most_nodes).ok_or(too_large)?;
        let mut profiles = 1;
        let mut additions = 0;
        for (layer, stride) in diagram.layers.iter().zip(self.strides(&diagram)).rev() {
            profiles += stride;
            additions += layer.len() * profiles;
        }
        let additions = additions.saturating_mul(self.claims(&diagram).len().max(2));
        if additions / ADDITIONS_PER_NODE > self.most_nodes { Err(too_large) } else { Ok(diagram) }
    }

    /// Counts the sets of marks that lead to the wanted leaves.
    fn count(
        &self,
        diagram: &Diagram,
        is_wanted: &dyn Fn(Leaf) -> bool,
    ) -> Result<ByProfile, ExactError> {
        if self.control.is_stopped() {
            return Err(ExactError::Stopped);
        }
        let mut paths = diagram.paths_to(is_wanted);
        for (layer, stride) in self.strides(diagram).into_iter().enumerate().rev() {
            paths = diagram.paths_from(layer, stride, &paths);
        }
        let counts = paths[0].iter().map(|&count| u128::from(count));
        Ok(counts.pad_using(profile_count(self.groups), |_| 0).collect())
    }

    fn strides(&self, diagram: &Diagram) -> Vec<usize> {
        let of_group = strides(self.groups);
        diagram.cells.iter().map(|&cell| of_group[self.group_of(cell)]).collect()
    }

    fn group_of(&self, cell: usize) -> usize {
        let holds_it = |group: &CellGroup| group.mask & self.game.size().bit(cell) != 0;
        self.groups.iter().position(holds_it).expect("the cells are those of the groups")
    }
}
