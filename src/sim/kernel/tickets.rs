//! Finds the 90-ball ticket that has a given rank, as [`TicketDealer`] does, but by tables.
//!
//! The dealer goes column by column. It searches for the column's shape, and then divides what is
//! left of the rank: the remainder says which numbers fill that shape, and the quotient ranks the
//! rest of the ticket. Tickets whose first columns have the same shapes lie together in its list,
//! so one search can find several shapes. Here one finds four, and another the last five.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use itertools::{Itertools, iproduct};

use super::{
    dealer::NumberSource,
    lanes::{Int, PerLane},
    vector::Stretches,
};
use crate::{
    Game,
    sim::{
        stream::{Block, LANES, Purpose, Sfc64},
        tickets::{COLS, ROWS, SHAPES, STATES, TicketDealer},
    },
};

const LEFT: usize = 4;
/// Room for the fillings of all columns. A power of two needs no bounds check.
const MOST_FILLINGS: usize = 4096;

/// The numbers of a column's three cells, four bits each. They count from 1 within the column's
/// range, and 0 is a blank.
type Filling = u16;

pub struct RandomTickets {
    index: TicketIndex,
    random: Sfc64,
}

impl RandomTickets {
    pub fn new(game: &Game, level: Level) -> Self {
        Self {
            index: TicketIndex::new(game, level),
            random: Block::UNSET.generator(Purpose::Cards),
        }
    }
}

impl<T: Int> NumberSource<T> for RandomTickets {
    fn start(&mut self, block: &Block) {
        self.random = block.generator(Purpose::Cards);
    }

    fn fill(&mut self, _: &Stretches, numbers: &mut [PerLane<T>]) {
        self.index.deal(&mut self.random, T::as_bytes(numbers).expect("90 turns fit a byte"));
    }
}

pub struct TicketIndex {
    level: Level,
    left: Layouts,
    right: Layouts,
    fillings: Box<Fillings>,
    /// `[column][lane]`.
    dealt: Vec<PerLane<Filling>>,
}

/// A *layout*: the shapes of some neighbouring columns.
#[derive(Clone, Copy)]
struct Shapes {
    /// Three bits for each, the first column lowest.
    shapes: u16,
    /// What the rows still need after them.
    state: u16,
}

/// For each state, the layouts that can follow it, in the order of their ranks.
#[derive(Default)]
struct Layouts {
    by_state: Vec<Section>,
    layouts: Vec<Shapes>,
    /// The first rank of each layout, and then the end of the last. Each state's ranks follow on
    /// from those of the state before.
    starts: Vec<u64>,
    /// The layouts of evenly spaced ranks, from which to search on.
    guide: Vec<u16>,
}

/// One state's part of [`Layouts`].
#[derive(Clone, Copy, Default)]
struct Section {
    start: u64,
    /// Its first entry in the guide. They are `1 << shift` ranks apart.
    guide: u32,
    shift: u32,
}

struct Fillings {
    /// `[column][shape]`: where its fillings are in `all`.
    lists: [[FillingList; 8]; COLS],
    all: [Filling; MOST_FILLINGS],
}

#[derive(Clone, Copy, Default)]
struct FillingList {
    first: u32,
    len: u32,
    /// 2^64 / `len`, rounded up. The high half of its product with a rank is the exact quotient by
    /// `len`, so long as `rank * len` is below 2^64.
    reciprocal: u64,
}

impl TicketIndex {
    pub fn new(game: &Game, level: Level) -> Self {
        let dealer = TicketDealer::new(game);
        let left = Layouts::new(&dealer, 0..LEFT, [STATES - 1]);
        let states = left.layouts.iter().map(|layout| layout.state.into()).unique();
        Self {
            level,
            right: Layouts::new(&dealer, LEFT..COLS, states),
            left,
            fillings: Box::new(Fillings::new(game, &dealer)),
            dealt: PerLane::many(COLS),
        }
    }

    /// Deals a ticket in each lane into `cells[column * 3 + row]`, numbered as in a [`Filling`].
    pub fn deal(&mut self, random: &mut Sfc64, cells: &mut [PerLane<i8>]) {
        let mut ranks = [0; LANES];
        // This is written as scalar code, but gains from the level's multiplications and shifts.
        dispatch!(self.level, _ => {
            random.fill_below(self.left.starts[self.left.layouts.len()], &mut ranks);
            self.unrank(&mut ranks, cells);
        });
    }

    /// Each stage is a short loop over the lanes, so that the CPU can work on several tickets while
    /// one waits for a table.
    #[inline(always)]
    fn unrank(&mut self, ranks: &mut [u64; LANES], cells: &mut [PerLane<i8>]) {
        let (dealt, fillings) = (&mut self.dealt[..COLS], &*self.fillings);
        let mut layouts = [Shapes { shapes: 0, state: STATES as u16 - 1 }; LANES];
        self.left.find(ranks, &mut layouts);
        for (lane, (rank, layout)) in ranks.iter_mut().zip(&layouts).enumerate() {
            *rank = fillings.fill(0..LEFT, layout.shapes, *rank, dealt, lane);
        }
        self.right.find(ranks, &mut layouts);
        for (lane, (&rank, layout)) in ranks.iter().zip(&layouts).enumerate() {
            fillings.fill(LEFT..COLS, layout.shapes, rank, dealt, lane);
        }
        for (column, dealt) in cells.as_chunks_mut::<ROWS>().0.iter_mut().zip(dealt) {
            for (lane, filling) in dealt[..LANES].iter().enumerate() {
                for (row, numbers) in column.iter_mut().enumerate() {
                    numbers[lane] = (filling >> (4 * row) & 15) as i8;
                }
            }
        }
    }
}

impl Layouts {
    fn new(
        dealer: &TicketDealer,
        cols: Range<usize>,
        states: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut this =
            Self { by_state: vec![Section::default(); STATES], starts: vec![0], ..Self::default() };
        for state in states {
            let first = this.layouts.len();
            this.extend(dealer, cols.clone(), Shapes { shapes: 0, state: state as u16 }, 0, 1);
            // With two to four guide entries to a layout, few searches take more than one step.
            let (start, guide) = (this.starts[first], this.guide.len());
            let mean = dealer.finishes(cols.start, state) / (this.layouts.len() - first) as u64;
            let shift = mean.ilog2() - 1;
            for (index, end) in (first..).zip(&this.starts[first + 1..]) {
                this.guide
                    .resize(guide + (end - start).div_ceil(1 << shift) as usize, index as u16);
            }
            this.by_state[state] = Section { start, guide: guide as u32, shift };
        }
        this
    }

    /// Adds every way to go on from a layout of `done` columns, which has this many `fillings`.
    fn extend(
        &mut self,
        dealer: &TicketDealer,
        cols: Range<usize>,
        layout: Shapes,
        done: usize,
        fillings: u64,
    ) {
        let col = cols.start + done;
        if col == cols.end {
            let ranks = fillings * dealer.finishes(col, layout.state.into());
            assert!(ranks < u64::MAX >> 8, "the reciprocals would not be exact");
            self.starts.push(self.starts[self.layouts.len()] + ranks);
            return self.layouts.push(layout);
        }
        for (shape, state) in dealer.shapes(col, layout.state.into()) {
            let longer = Shapes {
                shapes: layout.shapes | (shape as u16) << (3 * done),
                state: state as u16,
            };
            self.extend(
                dealer,
                cols.clone(),
                longer,
                done + 1,
                fillings * dealer.fillings(col, shape).len() as u64,
            );
        }
    }

    /// Replaces each layout with the one that follows it at this rank, and the rank with one that
    /// counts from that layout's start.
    #[inline(always)]
    fn find(&self, ranks: &mut [u64; LANES], layouts: &mut [Shapes; LANES]) {
        let mut guesses = [0; LANES];
        for lane in 0..LANES {
            let Section { start, guide, shift } = self.by_state[usize::from(layouts[lane].state)];
            guesses[lane] = self.guide[guide as usize + (ranks[lane] >> shift) as usize];
            ranks[lane] += start;
        }
        for lane in 0..LANES {
            let (guess, rank) = (usize::from(guesses[lane]), ranks[lane]);
            // One step on is too common to be worth a branch.
            let mut index = guess + usize::from(self.starts[guess + 1] <= rank);
            while self.starts[index + 1] <= rank {
                index += 1;
            }
            (ranks[lane], layouts[lane]) = (rank - self.starts[index], self.layouts[index]);
        }
    }
}

impl Fillings {
    fn new(game: &Game, dealer: &TicketDealer) -> Self {
        let mut this = Self { lists: Default::default(), all: [0; MOST_FILLINGS] };
        let mut first = 0;
        for (col, shape) in iproduct!(0..COLS, 0..SHAPES) {
            let (offset, list) =
                (*game.column_range(col).start() as u16 - 1, dealer.fillings(col, shape));
            for (packed, cells) in this.all[first as usize..].iter_mut().zip(list) {
                *packed =
                    cells.iter().rev().fold(0, |bits, n| bits << 4 | n.saturating_sub(offset));
            }
            let len = list.len() as u32;
            this.lists[col][shape] =
                FillingList { first, len, reciprocal: u64::MAX / u64::from(len) + 1 };
            first += len;
        }
        this
    }

    /// Fills these columns in one lane, by a rank within their layout. Returns what is left of it.
    #[inline(always)]
    fn fill(
        &self,
        cols: Range<usize>,
        shapes: u16,
        mut rank: u64,
        dealt: &mut [PerLane<Filling>],
        lane: usize,
    ) -> u64 {
        for (index, col) in cols.enumerate() {
            let list = &self.lists[col][usize::from(shapes) >> (3 * index) & 7];
            let product = u128::from(rank) * u128::from(list.reciprocal);
            let quotient = if col == COLS - 1 { 0 } else { (product >> 64) as u64 };
            let remainder = (rank as u32).wrapping_sub((quotient as u32).wrapping_mul(list.len));
            dealt[col][lane] = self.all[(list.first + remainder) as usize % MOST_FILLINGS];
            rank = quotient;
        }
        rank
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Preset, Rules,
        sim::{
            SimdLevel,
            stream::{Block, Purpose},
        },
    };

    /// A wrong search or quotient would show first at the two ends of a layout.
    #[test]
    fn ranks_give_the_dealers_tickets() {
        let game = Rules::new().preset(Preset::Ball90).build().unwrap();
        let (dealer, mut random) =
            (TicketDealer::new(&game), Block::UNSET.generator(Purpose::Cards));
        let mut index = TicketIndex::new(&game, SimdLevel::best().proof().unwrap());
        let ends =
            index.left.starts.iter().tuple_windows().flat_map(|(&start, end)| [start, end - 1]);
        let all = ends.chain((0..20_000).map(|_| random.below(dealer.count()))).collect_vec();
        let mut cells = PerLane::many(ROWS * COLS);
        for ranks in all.as_chunks::<LANES>().0 {
            index.unrank(&mut ranks.clone(), &mut cells);
            for (lane, &rank) in ranks.iter().enumerate() {
                let ticket = std::array::from_fn(|cell| {
                    match cells[cell % COLS * ROWS + cell / COLS][lane] {
                        0 => 0,
                        number => {
                            *game.column_range(cell % COLS).start() as u16 - 1 + number as u16
                        }
                    }
                });
                assert_eq!(ticket, dealer.ticket(rank));
            }
        }
    }
}
