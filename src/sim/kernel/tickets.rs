//! Finds the 90-ball ticket that has a given rank, as [`TicketDealer`] does, but by tables.
//!
//! The dealer goes column by column. It searches for the column's shape, and then divides what is
//! left of the rank: the remainder says which numbers fill that shape, and the quotient ranks the
//! rest of the ticket. Tickets whose first columns have the same shapes lie together in its list,
//! so one search can find several shapes. Here one finds four, and another the last five, and
//! [`vector::fill_columns`] fills them. That needs every rank to count from the end of its list.

use std::{array, fmt::Debug, ops::Range, sync::OnceLock};

use fearless_simd::Level;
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

    /// Each stage is a short loop over the lanes, so that the CPU can work on several tickets while
    /// one waits for a table. They are not compiled for the vector level, because the compiler would
    /// then gather the entries in vectors, which is slower than loading them one by one.
    fn unrank(&mut self, numbers: &mut [PerLane<i8>]) {
        let Self { level, index, ranks, fillings, .. } = self;
        let (left, right) = numbers.as_chunks_mut().0.split_at_mut(LEFT);
        ranks.iter_mut().for_each(|rank| *rank = index.tickets - 1 - *rank);

        let mut states = [EMPTY; LANES];
        let guesses = index.left.guess(ranks, |_| EMPTY);
        for lane in 0..LANES {
            let (WholeEntry { start, layout }, _) = index.left.find(guesses[lane], ranks[lane]);
            let rank = ranks[lane] - start;
            let count = u64::from(layout.fillings);
            fillings.set(lane, layout.rows, count, rank % count);
            ranks[lane] = rank / count;
            states[lane] = layout.state;
        }
        vector::fill_columns(*level, fillings, &index.sizes[..LEFT], left);

        let guesses = index.right.guess(ranks, |lane| states[lane]);
        for lane in 0..LANES {
            let (entry, end) = index.right.find(guesses[lane], ranks[lane]);
            fillings.set(lane, entry as u16, end - entry.start(), ranks[lane] - entry.start());
        }
        vector::fill_columns(*level, fillings, &index.sizes[LEFT..], right);
    }
}

impl<T: Int> NumberSource<T> for RandomTickets {
    fn start(&mut self, block: &Block) {
        self.random = block.generator(Purpose::Cards);
    }

    fn fill(&mut self, _: &Stretches, numbers: &mut [PerLane<T>]) {
        self.random.fill_below(self.index.tickets, &mut self.ranks);
        self.unrank(T::as_bytes(numbers).expect("90 fits a byte"));
    }
}

struct TicketIndex {
    tickets: u64,
    /// How many numbers each column has to choose from.
    sizes: [u8; COLS],
    left: Search<WholeEntry>,
    right: Search<PackedEntry>,
}

impl TicketIndex {
    fn new(game: &Game) -> Self {
        let dealer = TicketDealer::new(game);
        let left = Search::<WholeEntry>::new(&dealer, 0..LEFT, [EMPTY]);
        let layouts = left.entries.iter().map(|entry| entry.layout);
        let states = layouts.take_while(|layout| layout.columns > 0).map(|layout| layout.state);
        Self {
            tickets: dealer.count(),
            sizes: array::from_fn(|col| game.column_range(col).count() as u8),
            right: Search::new(&dealer, LEFT..COLS, states.unique()),
            left,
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

/// What a [`Search`] keeps of a layout, with its first rank. Most of its time goes on waiting for
/// the cache, so entries are small and hold all that their users need.
trait Entry: Copy + Debug + Default {
    fn new(start: u64, layout: Layout) -> Self;
    fn start(self) -> u64;
}

#[derive(Clone, Copy, Debug, Default)]
struct WholeEntry {
    start: u64,
    layout: Layout,
}

impl Entry for WholeEntry {
    fn new(start: u64, layout: Layout) -> Self {
        Self { start, layout }
    }

    #[inline(always)]
    fn start(self) -> u64 {
        self.start
    }
}

/// A start of up to 48 bits, and below it the layout's `rows`.
type PackedEntry = u64;

impl Entry for PackedEntry {
    fn new(start: u64, layout: Layout) -> Self {
        start << 16 | u64::from(layout.rows)
    }

    #[inline(always)]
    fn start(self) -> u64 {
        self >> 16
    }
}

/// Finds layouts by their ranks.
struct Search<E> {
    by_state: [Section; 256],
    /// The layouts of one state after another, whose ranks follow on, and then an empty one.
    entries: Padded<E>,
    /// The places of the layouts of evenly spaced ranks, from which to search on.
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

impl<E: Entry> Search<E> {
    fn new(
        dealer: &TicketDealer,
        cols: Range<usize>,
        states: impl IntoIterator<Item = u8>,
    ) -> Self {
        let mut by_state = [Section::default(); 256];
        let mut entries = Vec::new();
        let mut guide = Vec::new();
        let mut rank = 0;
        for state in states {
            let mut layouts = Vec::new();
            let empty = Layout { columns: 0, rows: 0, fillings: 1, state };
            list_layouts(dealer, cols.clone(), empty, &mut layouts);
            // With two to four guide entries to a layout, few searches take more than one step.
            let mean = dealer.finishes(cols.start, state.into()) / layouts.len() as u64;
            let section =
                Section { start: rank, guide: guide.len() as u32, shift: mean.ilog2() - 1 };
            for layout in layouts {
                let place = entries.len() as u16;
                entries.push(E::new(rank, layout));
                rank += u64::from(layout.fillings) * dealer.finishes(cols.end, layout.state.into());
                let guided = (rank - section.start).div_ceil(1 << section.shift);
                guide.resize(section.guide as usize + guided as usize, place);
            }
            by_state[usize::from(state)] = section;
        }
        entries.push(E::new(rank, Layout::default()));
        Self { by_state, entries: padded(entries), guide: padded(guide) }
    }

    /// For each lane, the place of its layout, or seldom of an earlier one. The `ranks`, which
    /// count within their states, come to count as those of the entries do.
    #[inline(always)]
    fn guess(&self, ranks: &mut [u64; LANES], state_of: impl Fn(usize) -> u8) -> [u16; LANES] {
        let mut guesses = [0; LANES];
        for lane in 0..LANES {
            let section = self.by_state[usize::from(state_of(lane))];
            let place = section.guide + (ranks[lane] >> section.shift) as u32;
            guesses[lane] = self.guide[usize::from(place as u16)];
            ranks[lane] += section.start;
        }
        // One step on is too common to be worth a branch.
        for lane in 0..LANES {
            guesses[lane] += u16::from(self.end(guesses[lane]) <= ranks[lane]);
        }
        guesses
    }

    /// The entry of a rank's layout, and the rank at which that layout ends.
    #[inline(always)]
    fn find(&self, mut guess: u16, rank: u64) -> (E, u64) {
        while self.end(guess) <= rank {
            guess += 1;
        }
        (self.entries[usize::from(guess)], self.end(guess))
    }

    #[inline(always)]
    fn end(&self, place: u16) -> u64 {
        self.entries[usize::from(place + 1)].start()
    }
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
        let TicketIndex { left, right, .. } = TicketIndex::new(&game);

        let mut from_the_end = Vec::new();
        for WholeEntry { start, layout } in
            left.entries.iter().take_while(|it| it.layout.fillings > 0).step_by(7)
        {
            let first = right.by_state[usize::from(layout.state)].start;
            let ranks = first..=first + dealer.finishes(LEFT, layout.state.into());
            let edges = right.entries.iter().map(|entry| entry.start());
            let edges =
                edges.skip_while(|&edge| edge < first).take_while(|edge| ranks.contains(edge));
            let edges = edges.map(|edge| start + (edge - first) * u64::from(layout.fillings));
            for (first, end) in edges.tuple_windows().filter(|(first, end)| first < end) {
                from_the_end.extend([first, end - 1]);
            }
        }
        assert!(from_the_end.len() > 100_000);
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
