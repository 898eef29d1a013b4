//! Deals a batch of random cards for a hall, and has them judged.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    judge::Judge,
    roller::Roller,
    row::{Lane, Row},
    shuffler::Shuffler,
    vector::{self, TABLE_ROOM},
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

    fn roll(&mut self) -> &mut [Row<T>] {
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

    /// Each stretch with its table, which runs on into the tables after it.
    fn advance<'a>(
        &'a mut self,
        batch: &'a Batch,
    ) -> impl Iterator<Item = (&'a Range<usize>, &'a [T])> {
        let stride = self.shuffler.turns().len();
        self.unused.start -= if batch.continues { stride } else { 0 };
        if self.unused.len() < batch.stretches.len() * stride {
            let kept = self.unused.len();
            self.tables.copy_within(self.unused.clone(), 0);
            self.shuffler.shuffle();
            vector::transpose(self.level, self.shuffler.turns(), &mut self.tables[kept..]);
            self.unused = 0..kept + LANES * stride;
        }
        let tables = &self.tables[self.unused.start..];
        self.unused.start += batch.stretches.len() * stride;
        batch
            .stretches
            .iter()
            .enumerate()
            .map(move |(index, stretch)| (stretch, &tables[index * stride..]))
    }
}

struct Columns<T> {
    level: Level,
    pools: Vec<Pool>,
    places: Places<T>,
    draws: Draws<T>,
    /// The turn on which each cell is marked, column by column.
    turns: Vec<Row<T>>,
    row_of_cell: Vec<usize>,
    offsets: Vec<usize>,
}

impl<T: Lane> Columns<T> {
    fn new(game: &Game, level: Level) -> Self {
        let (pools, size) = (Pool::columns(game), game.size());
        // A free cell keeps the last row, which no number is looked up into.
        let mut row_of_cell = vec![size.cells() - 1; size.cells()];
        for (row, &cell) in pools.iter().flat_map(|pool| &pool.cells).enumerate() {
            row_of_cell[cell] = row;
        }
        Self {
            level,
            places: Places::new(&pools, level),
            offsets: pools.iter().flat_map(|pool| pool.cells.iter().map(|_| pool.offset)).collect(),
            pools,
            draws: Draws::new(game, level),
            turns: Row::many(size.cells()),
            row_of_cell,
        }
    }
}

impl<T: Lane> Dealer<T> for Columns<T> {
    fn start(&mut self, block: &Block) {
        self.places.start(block);
        self.draws.start(block);
    }

    fn deal(&mut self, batch: &Batch, judge: &mut Judge<T>) {
        let (places, draws) = (self.places.roll(), self.draws.advance(batch));
        // A cell's position among the balls of its column is its number, less the offset.
        let mut first = 0;
        for pool in &self.pools {
            vector::positions(self.level, &mut places[first..first + pool.cells.len()]);
            first += pool.cells.len();
        }
        vector::look_up(
            self.level,
            places,
            &self.offsets,
            self.pools[0].balls,
            draws,
            &mut self.turns,
        );
        judge.judge_turns(&self.turns, |cell| self.row_of_cell[cell]);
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
        for (stretch, draw) in self.draws.advance(batch) {
            for lane in stretch.clone() {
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
