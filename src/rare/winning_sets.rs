//! The sets of marks that win on one card: their chance, and one of them at random.

use std::ops::RangeInclusive;

use crate::{
    Game,
    exact::{Diagram, Paths, chances_of_a_set},
    sim::stream::Sfc64,
    summary::chance,
};

/// A diagram of this many nodes takes no time that anybody would notice.
const FEW_NODES: usize = 50_000;
/// The largest diagram: a few seconds of work, and 300 MB or more.
const MOST_NODES: usize = 1_500_000;

/// The turns on which one card can win, or a wider range if its ways are too tangled to tell soon.
pub(crate) fn possible_turns(game: &Game) -> RangeInclusive<usize> {
    match WinningSets::in_order(game, shared_cells_first(game), FEW_NODES) {
        Some(sets) => sets.possible_turns,
        None => game.earliest_turn()..=game.balls(),
    }
}

/// Until a cell that most ways share is decided, a diagram must remember how each of those ways
/// stands. So it is far smaller if such cells, as the corners of `corners+lines`, come first.
fn shared_cells_first(game: &Game) -> Vec<usize> {
    let mut cells = Diagram::narrow_order(game);
    cells.sort_by_key(|&cell| {
        let ways = game.ways().iter().filter(|way| way.mask() & game.size().bit(cell) != 0);
        2 * ways.count() < game.ways().len()
    });
    cells
}

pub(super) struct WinningSets {
    diagram: Diagram,
    /// For each layer and for the leaves, the paths that go on to win, by their number of marks.
    paths: Vec<Paths>,
    possible_turns: RangeInclusive<usize>,
    balls: usize,
}

/// The winning sets, each as likely as the draw makes it by one turn.
pub(super) struct WinsByTurn<'a> {
    sets: &'a WinningSets,
    pub turn: usize,
    /// The chance that a card has won, which is the same whatever its numbers are.
    pub chance: f64,
    /// By a number of marks, the chance of having won with at most that many.
    cumulative: Vec<f64>,
}

impl WinningSets {
    /// The winning sets of a game, unless its diagram is too large.
    ///
    /// The order of the cells decides which sets a seed picks, so the usual one is tried first.
    pub fn new(game: &Game) -> Option<Self> {
        Self::in_order(game, Diagram::narrow_order(game), FEW_NODES)
            .or_else(|| Self::in_order(game, shared_cells_first(game), MOST_NODES))
    }

    fn in_order(game: &Game, cells: Vec<usize>, most_nodes: usize) -> Option<Self> {
        let diagram = Diagram::new(game, cells, most_nodes)?;
        let mut paths = vec![diagram.paths_to(&|leaf| leaf.has_won)];
        let mut losing = diagram.paths_to(&|leaf| !leaf.has_won);
        for layer in (0..diagram.layers.len()).rev() {
            paths.insert(0, diagram.paths_from(layer, 1, &paths[0]));
            losing = diagram.paths_from(layer, 1, &losing);
        }
        let first_turn = paths[0][0].iter().position(|&sets| sets > 0)?;
        // A card that has not won lacks at least this many marks, and so as many balls are left.
        let fewest_lacking = diagram.cells.len() + 1 - losing[0].len();
        let possible_turns = first_turn..=game.balls() + 1 - fewest_lacking;
        Some(Self { diagram, paths, possible_turns, balls: game.balls() })
    }

    pub fn by(&self, turn: usize) -> WinsByTurn<'_> {
        let cells = self.diagram.cells.len();
        let mut cumulative = chances_of_a_set(cells, self.balls, turn);
        let mut sum = 0.0;
        for (chance, &sets) in cumulative.iter_mut().zip(&self.paths[0][0]) {
            sum += *chance * sets as f64;
            *chance = sum;
        }
        // Rounding must neither spoil a certainty nor make one.
        let chance = chance(sum, turn >= *self.possible_turns.end());
        WinsByTurn { sets: self, turn, chance, cumulative }
    }
}

impl WinsByTurn<'_> {
    /// The marked cells of a card, given that it has won, with a bit for each from the lowest.
    pub fn pick(&self, random: &mut Sfc64) -> u64 {
        let WinningSets { diagram, paths, .. } = self.sets;
        let uniform = (random.next() >> 11) as f64 / (1_u64 << 53) as f64;
        let point = uniform * self.cumulative[diagram.cells.len()];
        let mut marks = self.cumulative.partition_point(|&sum| sum <= point);

        // The sets with that many marks are equally likely. At each node, those that leave its cell
        // unmarked are ranked before the others.
        let mut rank = random.below(paths[0][0][marks]);
        let mut node = 0;
        let mut marked = 0;
        for (layer, cell) in diagram.cells.iter().enumerate() {
            let [if_unmarked, if_marked] = diagram.layers[layer][node].map(|n| n as usize);
            let unmarked = paths[layer + 1][if_unmarked].get(marks).copied().unwrap_or(0);
            if rank < unmarked {
                node = if_unmarked;
            } else {
                node = if_marked;
                rank -= unmarked;
                marks -= 1;
                marked |= 1 << cell;
            }
        }
        marked
    }
}
