//! The sets of marks that win on one card: their chance, and one of them at random.

use std::ops::RangeInclusive;

use crate::{
    Game,
    exact::{Diagram, Paths, chances_of_a_set},
    sim::stream::Sfc64,
};

/// A diagram of this many nodes takes no time that anybody would notice.
const FEW_NODES: usize = 50_000;

/// The turns on which one card can win, or a wider range if its ways are too tangled to tell soon.
pub(crate) fn possible_turns(game: &Game) -> RangeInclusive<usize> {
    match WinningSets::new(game, FEW_NODES) {
        Some(sets) => sets.fewest_marks()..=sets.last_turn(),
        None => game.earliest_turn()..=game.balls(),
    }
}

pub(super) struct WinningSets {
    diagram: Diagram,
    /// For each layer and for the leaves, the paths that go on to win, by their number of marks.
    paths: Vec<Paths>,
    /// The most marks that a card can have without winning.
    most_losing_marks: usize,
    balls: usize,
}

/// The winning sets, each as likely as the draw makes it by one turn.
pub(super) struct WinsByTurn<'a> {
    sets: &'a WinningSets,
    pub turn: usize,
    /// The chance that a card has won, which is the same whatever its numbers are.
    pub chance: f64,
    pub is_certain: bool,
    /// By a number of marks, the chance of having won with at most that many.
    cumulative: Vec<f64>,
}

impl WinningSets {
    /// The winning sets of a game, unless its diagram is too large.
    pub fn new(game: &Game, most_nodes: usize) -> Option<Self> {
        // Until a cell that most ways share is decided, the diagram must remember how each of those
        // ways stands. So such cells, as the corners of `corners+lines`, come first.
        let mut cells = Diagram::narrow_order(game);
        cells.sort_by_key(|&cell| {
            let ways = game.ways().iter().filter(|way| way.mask() & game.size().bit(cell) != 0);
            2 * ways.count() < game.ways().len()
        });
        let diagram = Diagram::new(game, cells, most_nodes)?;
        let mut paths = vec![diagram.paths_to(&|leaf| leaf.has_won)];
        let mut losing = diagram.paths_to(&|leaf| !leaf.has_won);
        for layer in (0..diagram.layers.len()).rev() {
            paths.insert(0, diagram.paths_from(layer, 1, &paths[0]));
            losing = diagram.paths_from(layer, 1, &losing);
        }
        Some(Self { diagram, paths, most_losing_marks: losing[0].len() - 1, balls: game.balls() })
    }

    fn fewest_marks(&self) -> usize {
        self.by_size().iter().position(|&sets| sets > 0).expect("a full card wins")
    }

    /// A card can miss only as many of its numbers as there are balls left.
    fn last_turn(&self) -> usize {
        self.balls + self.most_losing_marks + 1 - self.diagram.cells.len()
    }

    pub fn by(&self, turn: usize) -> WinsByTurn<'_> {
        let cells = self.diagram.cells.len();
        let mut cumulative = chances_of_a_set(cells, self.balls, turn);
        let mut sum = 0.0;
        for (chance, &sets) in cumulative.iter_mut().zip(self.by_size()) {
            sum += *chance * sets as f64;
            *chance = sum;
        }
        // Even if every ball left is on the card, it has too many marks to have lost.
        let is_certain = turn >= self.last_turn();
        let chance = if is_certain { 1.0 } else { sum.min(1.0) };
        WinsByTurn { sets: self, turn, chance, is_certain, cumulative }
    }

    fn by_size(&self) -> &[u64] {
        &self.paths[0][0]
    }

    /// One of the winning sets that have this many marks, with a bit for each cell from the lowest.
    fn pick(&self, mut marks: usize, random: &mut Sfc64) -> u64 {
        // At each node, the paths that leave its cell unmarked are ranked before the others.
        let mut rank = random.below(self.by_size()[marks]);
        let mut node = 0;
        let mut marked = 0;
        for (layer, cell) in self.diagram.cells.iter().enumerate() {
            let [if_unmarked, if_marked] = self.diagram.layers[layer][node].map(|n| n as usize);
            let unmarked = self.paths[layer + 1][if_unmarked].get(marks).copied().unwrap_or(0);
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

impl WinsByTurn<'_> {
    /// The marked cells of a card, given that it has won, with a bit for each from the lowest.
    pub fn pick(&self, random: &mut Sfc64) -> u64 {
        let uniform = (random.next() >> 11) as f64 / (1_u64 << 53) as f64;
        let point = uniform * self.cumulative[self.cumulative.len() - 1];
        self.sets.pick(self.cumulative.partition_point(|&sum| sum <= point), random)
    }
}
