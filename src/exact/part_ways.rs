//! The census of a game with ways that need only some of their cells, from decision diagrams.
//!
//! To count the games that end on some cell, decide all the other cells. The ways that are still in
//! reach then lack only that cell, so they are just the ways that it finishes.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    ExactError,
    census::{Census, Claim, Ending},
    diagram::{Diagram, Leaf},
    group::{ByProfile, Group, profile_count, strides},
};
use crate::{Game, Ties, control::Control};

/// A node takes about as long to make as this many counts take to add.
const ADDITIONS_PER_NODE: usize = 200;

/// The census, if no diagram has more than `most_nodes`, or takes longer to count than to make so.
pub(super) fn census(
    game: &Game,
    groups: Vec<Group>,
    ties: Ties,
    most_nodes: usize,
    control: &Control,
) -> Result<Census, ExactError> {
    let cells = match groups.len() {
        1 => Diagram::narrow_order(game),
        _ => groups.iter().flat_map(|group| game.size().cells_in(group.mask)).collect(),
    };
    let counter = PathCounter { game, groups: &groups, cells, most_nodes, control };
    let whole_card = counter.diagram(None)?;
    let open = counter.count(&whole_card, &|leaf| !leaf.has_won)?;
    let won = counter.count(&whole_card, &|leaf| leaf.has_won)?;

    let by_cell: Result<Vec<_>, _> =
        counter.cells.par_iter().map(|&cell| counter.endings_on(cell, ties)).collect();
    let mut totals = BTreeMap::<_, ByProfile>::new();
    for (key, counts) in by_cell?.into_iter().flatten() {
        add(totals.entry(key).or_default(), &counts);
    }
    let ending = |((way, group, claim), counts)| Ending { way, group, claim, counts };
    Ok(Census { open, won, endings: totals.into_iter().map(ending).collect(), groups })
}

/// By way, by the group of the last cell and by claim.
type Endings = BTreeMap<(usize, usize, Claim), ByProfile>;

struct PathCounter<'a> {
    game: &'a Game,
    groups: &'a [Group],
    cells: Vec<usize>,
    most_nodes: usize,
    control: &'a Control,
}

impl PathCounter<'_> {
    fn endings_on(&self, cell: usize, ties: Ties) -> Result<Endings, ExactError> {
        let (diagram, mut endings) = (self.diagram(Some(cell))?, Endings::new());
        for finished in outcomes(&diagram) {
            let counts = self.count(&diagram, &|leaf| leaf.ways_in_reach == finished)?;
            for way in (0..self.game.ways().len()).filter(|way| finished >> way & 1 == 1) {
                for claim in Claim::all(way, finished).filter(|c| c.matters(self.game, ties)) {
                    add(endings.entry((way, self.group_of(cell), claim)).or_default(), &counts);
                }
            }
        }
        Ok(endings)
    }

    fn diagram(&self, left_out: Option<usize>) -> Result<Diagram, ExactError> {
        let too_large = ExactError::TooManyWays(self.game.ways().len());
        let cells = self.cells.iter().copied().filter(|&cell| Some(cell) != left_out).collect();
        let diagram = Diagram::new(self.game, cells, self.most_nodes).ok_or(too_large)?;
        let (mut profiles, mut additions) = (1, 0);
        for (layer, stride) in diagram.layers.iter().zip(self.strides(&diagram)).rev() {
            profiles += stride;
            additions += layer.len() * profiles;
        }
        let additions = additions.saturating_mul(outcomes(&diagram).len().max(1));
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
        let holds_it = |group: &Group| group.mask & self.game.size().bit(cell) != 0;
        self.groups.iter().position(holds_it).expect("the cells are those of the groups")
    }
}

/// Each set of ways that the cell left out of a diagram can win by finishing.
fn outcomes(diagram: &Diagram) -> BTreeSet<u128> {
    diagram.leaves.iter().map(|leaf| leaf.ways_in_reach).filter(|&ways| ways != 0).collect()
}

fn add(sums: &mut ByProfile, counts: &[u128]) {
    sums.resize(counts.len(), 0);
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
}
