//! Deals a batch of random cards for a hall, and has them judged.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    judge::Judge,
    roller::Roller,
    row::{Lane, Row},
    shuffler::Shuffler,
    vector::{self, TABLE_ROOM, Tables},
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
pub struct Places<T> {
    level: Level,
    roller: Roller,
    cups: Vec<Cup>,
    rows: Vec<Row<T>>,
}

impl<T: Lane> Places<T> {
    pub fn new(pools: &[Pool], level: Level) -> Self {
        let dice: Vec<usize> = pools.iter().flat_map(Pool::dice).collect();
        let roller = Roller::new(level, &Block::UNSET, Purpose::Cards);
        Self { level, roller, rows: Row::many(dice.len()), cups: dice::pack(dice) }
    }

    pub fn roll(&mut self) -> &mut [Row<T>] {
        self.roller.roll(&self.cups, &mut self.rows);
        &mut self.rows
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

/// The draw of each stretch of a batch, as a table of the turn on which each ball comes out.
struct Draws<T> {
    level: Level,
    shuffler: Shuffler<T>,
    /// The tables made and not yet used up, and room for a vector past the last.
    tables: Vec<T>,
    /// Where the table of the next trial starts, and where the last one ends.
    unused: Range<usize>,
}

impl<T: Lane> Draws<T> {
    fn new(game: &Game, level: Level) -> Self {
        let shuffler = Shuffler::new(game.balls(), level);
        let tables = vec![T::new(0); 2 * LANES * shuffler.turns().len() + TABLE_ROOM];
        Self { level, shuffler, tables, unused: 0..0 }
    }

    fn start(&mut self, block: &Block) {
        self.shuffler.start(block);
        self.unused = 0..0;
    }

    fn advance<'a>(&'a mut self, batch: &'a Batch) -> Tables<'a, T> {
        let stride = self.shuffler.turns().len();
        self.unused.start -= if batch.continues { stride } else { 0 };
        if self.unused.len() < batch.stretches.len() * stride {
            let kept = self.unused.len();
            self.tables.copy_within(self.unused.clone(), 0);
            self.shuffler.shuffle();
            vector::transpose(self.level, self.shuffler.turns(), &mut self.tables[kept..]);
            self.unused = 0..kept + LANES * stride;
        }
        let turns = &self.tables[self.unused.start..];
        self.unused.start += batch.stretches.len() * stride;
        Tables { stretches: &batch.stretches, turns, stride }
    }
}

struct Columns<T> {
    level: Level,
    pools: Vec<Pool>,
    places: Places<T>,
    draws: Draws<T>,
    row_of_cell: Vec<usize>,
}

impl<T: Lane> Columns<T> {
    fn new(game: &Game, level: Level) -> Self {
        let (pools, size) = (Pool::columns(game), game.size());
        let mut places = Places::new(&pools, level);
        // A free cell reads a last row that is never rolled, and so is marked on turn 0.
        places.rows.resize(size.cells(), Row::new());
        let mut row_of_cell = vec![size.cells() - 1; size.cells()];
        for (row, &cell) in pools.iter().flat_map(|pool| &pool.cells).enumerate() {
            row_of_cell[cell] = row;
        }
        Self { level, places, pools, draws: Draws::new(game, level), row_of_cell }
    }
}

impl<T: Lane> Dealer<T> for Columns<T> {
    fn start(&mut self, block: &Block) {
        self.places.start(block);
        self.draws.start(block);
    }

    fn deal(&mut self, batch: &Batch, judge: &mut Judge<T>) {
        let (rows, tables) = (self.places.roll(), self.draws.advance(batch));
        let mut first = 0;
        for pool in &self.pools {
            vector::look_up(self.level, pool, tables, &mut rows[first..first + pool.cells.len()]);
            first += pool.cells.len();
        }
        judge.judge_turns(&self.places.rows, |cell| self.row_of_cell[cell]);
    }
}

struct Tickets<T> {
    dealer: TicketDealer,
    generator: Sfc64,
    draws: Draws<T>,
    /// The turn on which each cell is marked.
    turns: Vec<Row<T>>,
}

impl<T: Lane> Tickets<T> {
    fn new(game: &Game, level: Level) -> Self {
        Self {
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
        self.draws.start(block);
    }

    fn deal(&mut self, batch: &Batch, judge: &mut Judge<T>) {
        for (stretch, draw) in self.draws.advance(batch).iter() {
            for lane in stretch {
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
