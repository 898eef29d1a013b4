//! Deals a batch of random cards for a hall, and has them judged.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    judge::Judge,
    roller::Roller,
    row::{Lane, Row},
    shuffler::Shuffler,
    vector,
};
use crate::{
    Game,
    sim::{
        deal::{Dealing, Pool},
        dice::{self, Cup},
        stream::{Block, LANES, Purpose, Sfc64},
        tickets::TicketDealer,
    },
};

/// A batch of cards, cut into the stretches of lanes that play the same draw.
pub struct Batch {
    pub stretches: Vec<Range<usize>>,
    /// Whether the first stretch goes on with the last draw of the batch before.
    pub continues: bool,
}

pub trait Dealer<T> {
    /// Goes to the start of a block.
    fn start(&mut self, block: &Block);
    fn deal(&mut self, batch: &Batch, judge: &mut Judge<T>);
}

pub fn dealer_for<T: Lane>(game: &Game, level: Level) -> Box<dyn Dealer<T>> {
    match Dealing::of(game) {
        Dealing::Columns => Box::new(Columns::new(game, level)),
        Dealing::Tickets => Box::new(Tickets::new(game, level)),
        _ => Box::new(Places::new(&[Pool::whole(game)], level)),
    }
}

/// The places at which the cells of each card join the order of their pool.
struct Places<T> {
    level: Level,
    roller: Roller,
    cups: Vec<Cup>,
    rows: Vec<Row<T>>,
}

impl<T: Lane> Places<T> {
    fn new(pools: &[Pool], level: Level) -> Self {
        let dice: Vec<usize> = pools.iter().flat_map(Pool::dice).collect();
        let roller = Roller::new(level, &Block::UNSET, Purpose::Cards);
        Self { level, roller, rows: Row::many(dice.len()), cups: dice::pack(dice) }
    }

    fn roll(&mut self) -> &[Row<T>] {
        self.roller.roll(&self.cups, &mut self.rows);
        &self.rows
    }
}

impl<T: Lane> Dealer<T> for Places<T> {
    fn start(&mut self, block: &Block) {
        self.roller = Roller::new(self.level, block, Purpose::Cards);
    }

    fn deal(&mut self, _: &Batch, judge: &mut Judge<T>) {
        judge.judge_places(self.roll());
    }
}

/// The draw of each stretch of a batch.
struct Draws<T> {
    shuffler: Shuffler<T>,
    tables: Vec<T>,
}

impl<T: Lane> Draws<T> {
    fn new(game: &Game, level: Level) -> Self {
        Self { shuffler: Shuffler::new(game.balls(), level), tables: Vec::new() }
    }

    fn advance(&mut self, batch: &Batch) -> std::slice::ChunksExact<'_, T> {
        let stride = self.shuffler.stride();
        let kept = if batch.continues { stride } else { 0 };
        let last = self.tables.len() - kept;
        self.tables.copy_within(last.., 0);
        self.tables.resize(batch.stretches.len() * stride, T::new(0));
        self.shuffler.shuffle(&mut self.tables[kept..]);
        self.tables.chunks_exact(stride)
    }
}

struct Columns<T> {
    level: Level,
    pools: Vec<Pool>,
    places: Places<T>,
    draws: Draws<T>,
    /// Each cell of a column as a set of its own.
    singletons: Vec<u64>,
    /// One column's numbers, counted from the start of its range.
    numbers: Vec<Row<T>>,
    /// The turn on which each cell is marked, column by column.
    turns: Vec<Row<T>>,
    row_of_cell: Vec<usize>,
}

impl<T: Lane> Columns<T> {
    fn new(game: &Game, level: Level) -> Self {
        let (pools, size) = (Pool::columns(game), game.size());
        let mut row_of_cell = vec![0; size.cells()];
        for (row, &cell) in pools.iter().flat_map(|pool| &pool.cells).enumerate() {
            row_of_cell[cell] = row;
        }
        Self {
            level,
            places: Places::new(&pools, level),
            pools,
            draws: Draws::new(game, level),
            singletons: (0..size.rows()).map(|row| 1 << row).collect(),
            numbers: Row::many(size.rows()),
            turns: Row::many(size.cells()),
            row_of_cell,
        }
    }
}

impl<T: Lane> Dealer<T> for Columns<T> {
    fn start(&mut self, block: &Block) {
        self.places.start(block);
        self.draws.shuffler.start(self.level, block);
    }

    fn deal(&mut self, batch: &Batch, judge: &mut Judge<T>) {
        let (places, draws) = (self.places.roll(), self.draws.advance(batch));
        let mut first = 0;
        for pool in &self.pools {
            let rows = first..first + pool.cells.len();
            let numbers = &mut self.numbers[..rows.len()];
            vector::last_positions(self.level, &places[rows.clone()], &self.singletons, numbers);
            let tables = batch.stretches.iter().zip(draws.clone().map(|draw| &draw[pool.offset..]));
            first = rows.end;
            vector::look_up(self.level, numbers, pool.balls, tables, &mut self.turns[rows]);
        }
        judge.judge_turns(&self.turns, |cell| self.row_of_cell[cell]);
    }
}

struct Tickets<T> {
    level: Level,
    dealer: TicketDealer,
    generator: Sfc64,
    draws: Draws<T>,
    /// The turn on which each cell is marked.
    turns: Vec<Row<T>>,
}

impl<T: Lane> Tickets<T> {
    fn new(game: &Game, level: Level) -> Self {
        Self {
            level,
            dealer: TicketDealer::new(game),
            generator: Block::UNSET.generator(Purpose::Cards),
            draws: Draws::new(game, level),
            turns: Row::many(game.size().cells()),
        }
    }
}

impl<T: Lane> Dealer<T> for Tickets<T> {
    fn start(&mut self, block: &Block) {
        self.generator = block.generator(Purpose::Cards);
        self.draws.shuffler.start(self.level, block);
    }

    fn deal(&mut self, batch: &Batch, judge: &mut Judge<T>) {
        for (stretch, draw) in batch.stretches.iter().zip(self.draws.advance(batch)) {
            for lane in stretch.start..stretch.end.min(LANES) {
                for (turns, ball) in
                    self.turns.iter_mut().zip(self.dealer.deal(&mut self.generator))
                {
                    turns[lane] = draw[usize::from(ball)];
                }
            }
        }
        judge.judge_turns(&self.turns, |cell| cell);
    }
}
