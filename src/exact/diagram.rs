//! Every way to mark one card, as paths through a graph: a decision diagram.
//!
//! Go through the cells one at a time, and decide whether each is marked. All that matters of the
//! cells so far is how many marks each way still wants, so paths that agree on that share a node.
//! The 2^24 markings of a 75-ball card need a few thousand nodes, and are counted node by node.

use foldhash::HashMap;

use crate::{Game, Way, turn_table::add_each};

pub(crate) struct Diagram {
    /// The cells, in the order in which they are decided.
    pub cells: Vec<usize>,
    /// For each cell and each node before it, the next node if the cell is unmarked, and if marked.
    pub layers: Vec<Vec<[u32; 2]>>,
    /// The nodes after the last cell.
    pub leaves: Vec<Leaf>,
}

/// How a card stands once the diagram's cells are decided.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub has_won: bool,
    /// A bit for each way that the other cells can finish, if those can still win the game.
    pub ways_in_reach: u128,
}

/// By node, how many paths lead from it to the wanted leaves, by the marks that they add. A node
/// with no such path has an empty list.
pub(crate) type Paths = Vec<Vec<u64>>;

/// A node: what the card still needs after the cells so far.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Outstanding {
    finished_ways: usize,
    /// By quota, the marks that it lacks. A way that is finished or out of reach has all zeros.
    wanted: Vec<u8>,
}

impl Diagram {
    /// The diagram that decides `cells` in order, unless it has more than `limit` nodes.
    pub fn new(game: &Game, cells: Vec<usize>, limit: usize) -> Option<Self> {
        let mut undecided = game.numbered_cells();
        let mut nodes = vec![Outstanding::start(game)];
        let mut layers = Vec::new();
        let mut total = 0;
        for &cell in &cells {
            let bit = game.size().bit(cell);
            undecided &= !bit;
            let mut next_nodes = Vec::new();
            let mut places = HashMap::<Outstanding, u32>::default();
            let mut place_of = |node: Outstanding| {
                *places.entry(node).or_insert_with_key(|node| {
                    next_nodes.push(node.clone());
                    next_nodes.len() as u32 - 1
                })
            };
            let branches =
                |node: &Outstanding| [0, bit].map(|mark| node.after(game, mark, undecided));
            layers.push(nodes.iter().map(|node| branches(node).map(&mut place_of)).collect());
            nodes = next_nodes;
            total += nodes.len();
            if total > limit {
                return None;
            }
        }
        Some(Self { cells, layers, leaves: nodes.iter().map(|node| node.leaf(game)).collect() })
    }

    /// The numbered cells by rows or by columns, whichever keeps fewer ways half decided.
    pub fn narrow_order(game: &Game) -> Vec<usize> {
        let size = game.size();
        let by_rows: Vec<usize> = size.cells_in(game.numbered_cells()).collect();
        let column = |col| size.cells_in(size.column(col) & game.numbered_cells());
        let by_columns = (0..size.cols()).flat_map(column).collect();
        let span = |order: &[usize], mask: u64| {
            let in_way = |&cell: &usize| mask & size.bit(cell) != 0;
            order.iter().rposition(in_way).unwrap_or(0) - order.iter().position(in_way).unwrap_or(0)
        };
        std::cmp::min_by_key(by_rows, by_columns, |order| {
            game.ways().iter().map(|way| span(order, way.mask())).sum::<usize>()
        })
    }

    /// The paths from the leaves themselves: one, with no marks, from each that is wanted.
    pub fn paths_to(&self, is_wanted: &dyn Fn(Leaf) -> bool) -> Paths {
        self.leaves.iter().map(|&leaf| if is_wanted(leaf) { vec![1] } else { vec![] }).collect()
    }

    /// The paths from a layer, given those from the `next`. A mark moves a count `stride` places:
    /// with a stride of 1, `[1, 2]` if unmarked and `[1]` if marked make `[1, 3]`.
    pub fn paths_from(&self, layer: usize, stride: usize, next: &Paths) -> Paths {
        let paths = |branches: &[u32; 2]| {
            let [unmarked, marked] = branches.map(|node| &next[node as usize]);
            let mut counts = unmarked.clone();
            if !marked.is_empty() {
                counts.resize(counts.len().max(stride + marked.len()), 0);
                add_each(&mut counts[stride..], marked);
            }
            counts
        };
        self.layers[layer].iter().map(paths).collect()
    }
}

impl Outstanding {
    fn start(game: &Game) -> Self {
        let mut wanted = Vec::new();
        for quota in game.ways().iter().flat_map(Way::quotas) {
            wanted.push(quota.lacking(game.starting_marks()) as u8);
        }
        Self { finished_ways: game.finished_ways(game.starting_marks()), wanted }
    }

    /// The node once another cell is decided. `mark` is its bit if it is marked, and else 0.
    fn after(&self, game: &Game, mark: u64, undecided: u64) -> Self {
        let Self { mut finished_ways, mut wanted } = self.clone();
        let mut later_ways = &mut wanted[..];
        let mut ways_in_reach = 0;
        for way in game.ways() {
            let own;
            (own, later_ways) = later_ways.split_at_mut(way.quotas().len());
            if is_settled(own) {
                continue;
            }
            let mut is_in_reach = true;
            for (wanted, quota) in own.iter_mut().zip(way.quotas()) {
                *wanted = wanted.saturating_sub(u8::from(quota.mask & mark != 0));
                is_in_reach &= u32::from(*wanted) <= (quota.mask & undecided).count_ones();
            }
            match is_in_reach {
                false => own.fill(0),
                true if is_settled(own) => finished_ways += 1,
                true => ways_in_reach += 1,
            }
        }
        // All cards that have won share one node, and so do all that no longer can.
        let has_won = finished_ways >= game.need();
        if has_won || finished_ways + ways_in_reach < game.need() {
            wanted.fill(0);
            finished_ways = if has_won { game.need() } else { 0 };
        }
        Self { finished_ways, wanted }
    }

    fn leaf(&self, game: &Game) -> Leaf {
        let mut later_ways = &self.wanted[..];
        let mut ways_in_reach = 0;
        for (place, way) in game.ways().iter().enumerate() {
            let own;
            (own, later_ways) = later_ways.split_at(way.quotas().len());
            ways_in_reach |= u128::from(!is_settled(own)) << place;
        }
        Leaf { has_won: self.finished_ways >= game.need(), ways_in_reach }
    }
}

/// Whether a way that wants these marks is finished or out of reach.
fn is_settled(wanted: &[u8]) -> bool {
    wanted.iter().all(|&marks| marks == 0)
}
