//! Finds the 90-ball ticket that has a given rank, as [`TicketDealer`] does, but by tables.
//!
//! The dealer goes column by column. It searches for the column's shape, and then divides what is
//! left of the rank: the remainder says which numbers fill that shape, and the quotient ranks the
//! rest of the ticket. Tickets whose first columns have the same shapes lie together in its list,
//! so one search can find several shapes. Here one finds four, and another the last five, and
//! [`vector::fill_columns`] fills them. That needs every rank to count from the end of its list.

use std::{array, fmt::Debug, ops::Range, sync::OnceLock};

use fearless_simd::{Level, dispatch};
use itertools::Itertools;

use super::{
    dealer::NumberSource,
    lanes::{Int, PerLane},
    vector::{self, Fillings, Stretches},
};
use crate::{
    Game,
    sim::{
        stream::{Block, LANES, Purpose, Sfc64},
        tickets::{COLS, STATES, TicketDealer},
    },
};

/// The columns of the first search.
const LEFT: usize = 4;
/// The state of an empty ticket.
const EMPTY: u8 = STATES as u8 - 1;

/// A table with an entry for any `u16`, which needs no bounds check.
type Padded<T> = Box<[T; 1 << 16]>;

fn padded<T: Clone + Debug + Default>(mut entries: Vec<T>) -> Padded<T> {
    assert!(entries.len() < 1 << 16);
    entries.resize(1 << 16, T::default());
    entries.try_into().expect("it has that length")
}

pub struct RandomTickets {
    level: Level,
    index: &'static TicketIndex,
    random: Sfc64,
    ranks: [u64; LANES],
    fillings: Fillings,
}

impl RandomTickets {
    pub fn new(game: &Game, level: Level) -> Self {
        static INDEX: OnceLock<TicketIndex> = OnceLock::new();
        let index = INDEX.get_or_init(|| TicketIndex::new(game));
        Self {
            level,
            index,
            random: Block::UNSET.generator(Purpose::Cards),
            ranks: [0; LANES],
            fillings: Fillings { rows: [0; LANES], counts: [0; LANES], ranks: [0; LANES] },
        }
    }

    fn deal(&mut self, numbers: &mut [PerLane<i8>]) {
        // This is mostly scalar code, but gains from the level's multiplications and shifts.
        dispatch!(self.level, _ => {
            self.random.fill_below(self.index.tickets, &mut self.ranks);
            self.unrank(numbers);
        });
    }

    /// Each stage is a short loop over the lanes, so that the CPU can work on several tickets while
    /// one waits for a table.
    #[inline(always)]
    fn unrank(&mut self, numbers: &mut [PerLane<i8>]) {
        let Self { level, index, ranks, fillings, .. } = self;
        let (left, right) = numbers.as_chunks_mut().0.split_at_mut(LEFT);
        ranks.iter_mut().for_each(|rank| *rank = index.tickets - 1 - *rank);

        let mut states = [EMPTY; LANES];
        let guesses = index.left.guess(ranks, &states);
        for lane in 0..LANES {
            let found = index.left.find(guesses[lane], ranks[lane]);
            let layout = index.left_layouts[found.index];
            let count = u64::from(layout.fillings);
            fillings.set(lane, layout.rows, count, found.rank % count);
            ranks[lane] = found.rank / count;
            states[lane] = layout.state;
        }
        vector::fill_columns(*level, fillings, &index.sizes[..LEFT], left);

        let guesses = index.right.guess(ranks, &states);
        for lane in 0..LANES {
            let found = index.right.find(guesses[lane], ranks[lane]);
            fillings.set(lane, index.right_rows[found.index], found.ranks, found.rank);
        }
        vector::fill_columns(*level, fillings, &index.sizes[LEFT..], right);
    }
}

impl<T: Int> NumberSource<T> for RandomTickets {
    fn start(&mut self, block: &Block) {
        self.random = block.generator(Purpose::Cards);
    }

    fn fill(&mut self, _: &Stretches, numbers: &mut [PerLane<T>]) {
        self.deal(T::as_bytes(numbers).expect("90 fits a byte"));
    }
}

struct TicketIndex {
    tickets: u64,
    /// How many numbers each column has to choose from.
    sizes: [u8; COLS],
    left: Search,
    left_layouts: Padded<Layout>,
    right: Search,
    /// The right layouts are many, and only their `rows` stay in the cache.
    right_rows: Padded<u16>,
}

impl TicketIndex {
    fn new(game: &Game) -> Self {
        let dealer = TicketDealer::new(game);
        let (left, left_layouts) = Search::new(&dealer, 0..LEFT, [EMPTY]);
        let states = left_layouts.iter().map(|layout| layout.state).unique();
        let (right, right_layouts) = Search::new(&dealer, LEFT..COLS, states);
        Self {
            tickets: dealer.count(),
            sizes: array::from_fn(|col| game.column_range(col).count() as u8),
            left,
            left_layouts: padded(left_layouts),
            right,
            right_rows: padded(right_layouts.iter().map(|layout| layout.rows).collect()),
        }
    }
}

/// The shapes of some neighbouring columns.
#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    columns: u8,
    /// Three bits for each column, the first lowest: the rows that it fills.
    rows: u16,
    /// The ways to fill those with numbers.
    fillings: u32,
    /// What the rows still need after them.
    state: u8,
}

/// Adds every layout of the `cols` that starts with this one, in the order of their ranks.
fn list_layouts(dealer: &TicketDealer, cols: Range<usize>, start: Layout, all: &mut Vec<Layout>) {
    let col = cols.start + usize::from(start.columns);
    if col == cols.end {
        return all.push(start);
    }
    for (shape, state) in dealer.shapes(col, start.state.into()).rev() {
        let longer = Layout {
            columns: start.columns + 1,
            rows: start.rows | (shape as u16 + 1) << (3 * start.columns),
            fillings: start.fillings * dealer.fillings(col, shape).len() as u32,
            state: state as u8,
        };
        list_layouts(dealer, cols.clone(), longer, all);
    }
}

/// Finds layouts by their ranks, in a list that has those of one state after another.
struct Search {
    by_state: [Section; 256],
    /// The first rank of each layout, and then the end of the last. Each state's ranks follow on
    /// from those of the state before.
    starts: Padded<u64>,
    /// The layouts of evenly spaced ranks, from which to search on.
    guide: Padded<u16>,
}

/// One state's part of a [`Search`].
#[derive(Clone, Copy, Default)]
struct Section {
    start: u64,
    /// Its first entry in the guide. They are `1 << shift` ranks apart.
    guide: u32,
    shift: u32,
}

impl Search {
    /// Also gives the list.
    fn new(
        dealer: &TicketDealer,
        cols: Range<usize>,
        states: impl IntoIterator<Item = u8>,
    ) -> (Self, Vec<Layout>) {
        let mut by_state = [Section::default(); 256];
        let mut layouts = Vec::new();
        let mut starts = vec![0];
        let mut guide = Vec::new();
        for state in states {
            let first = layouts.len();
            let start = Layout { columns: 0, rows: 0, fillings: 1, state };
            list_layouts(dealer, cols.clone(), start, &mut layouts);
            // With two to four guide entries to a layout, few searches take more than one step.
            let mean = dealer.finishes(cols.start, state.into()) / (layouts.len() - first) as u64;
            let section = Section {
                start: starts[first],
                guide: guide.len() as u32,
                shift: mean.ilog2() - 1,
            };
            for (index, layout) in layouts.iter().enumerate().skip(first) {
                let ranks =
                    u64::from(layout.fillings) * dealer.finishes(cols.end, layout.state.into());
                starts.push(starts[index] + ranks);
                let entries = (starts[index + 1] - section.start).div_ceil(1 << section.shift);
                guide.resize(section.guide as usize + entries as usize, index as u16);
            }
            by_state[usize::from(state)] = section;
        }
        (Self { by_state, starts: padded(starts), guide: padded(guide) }, layouts)
    }

    /// For each lane, the place of its layout, or seldom of an earlier one. The `ranks`, which
    /// count within their `states`, come to count as `starts` do.
    #[inline(always)]
    fn guess(&self, ranks: &mut [u64; LANES], states: &[u8; LANES]) -> [u16; LANES] {
        let mut guesses = [0; LANES];
        for lane in 0..LANES {
            let section = self.by_state[usize::from(states[lane])];
            let entry = section.guide + (ranks[lane] >> section.shift) as u32;
            let guess = self.guide[usize::from(entry as u16)];
            ranks[lane] += section.start;
            // One step on is too common to be worth a branch.
            guesses[lane] = guess + u16::from(self.end(guess) <= ranks[lane]);
        }
        guesses
    }

    #[inline(always)]
    fn find(&self, mut guess: u16, rank: u64) -> Found {
        while self.end(guess) <= rank {
            guess += 1;
        }
        let start = self.starts[usize::from(guess)];
        Found { index: guess.into(), rank: rank - start, ranks: self.end(guess) - start }
    }

    #[inline(always)]
    fn end(&self, layout: u16) -> u64 {
        self.starts[usize::from(layout + 1)]
    }
}

/// The place of a layout, a rank as it counts from that layout's start, and how many it has.
struct Found {
    index: usize,
    rank: u64,
    ranks: u64,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Preset, Rules,
        sim::{SimdLevel, tickets::ROWS},
    };

    /// A wrong search, quotient or rounding would show first at the two ends of a layout.
    #[test]
    fn ranks_give_the_dealers_tickets() {
        let game = Rules::new().preset(Preset::Ball90).build().unwrap();
        let dealer = TicketDealer::new(&game);
        let (left, layouts) = Search::new(&dealer, 0..LEFT, [EMPTY]);

        let mut from_the_end = Vec::new();
        for (layout, start) in layouts.iter().zip(left.starts.iter()).step_by(7) {
            let (right, layouts) = Search::new(&dealer, LEFT..COLS, [layout.state]);
            let edges = right.starts[..=layouts.len()].iter();
            for (first, end) in
                edges.map(|at| start + at * u64::from(layout.fillings)).tuple_windows()
            {
                from_the_end.extend([first, end - 1]);
            }
        }
        let mut ranks = from_the_end.iter().map(|rank| dealer.count() - 1 - rank).collect_vec();
        let mut random = Block::UNSET.generator(Purpose::Cards);
        ranks.extend((0..20_000).map(|_| random.below(dealer.count())));

        let mut cells = PerLane::many(ROWS * COLS);
        let levels = SimdLevel::available().into_iter().cycle();
        for (ranks, level) in ranks.as_chunks::<LANES>().0.iter().zip(levels) {
            let mut tickets = RandomTickets::new(&game, level.proof().unwrap());
            tickets.ranks = *ranks;
            tickets.unrank(&mut cells);
            for (lane, &rank) in ranks.iter().enumerate() {
                let ticket = array::from_fn(|cell| {
                    let before = *game.column_range(cell % COLS).start() as u16 - 1;
                    let number = cells[cell % COLS * ROWS + cell / COLS][lane] as u16;
                    if number == 0 { 0 } else { before + number }
                });
                assert_eq!(ticket, dealer.ticket(rank));
            }
        }
    }
}
