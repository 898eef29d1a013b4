//! The three ways to deal a batch of random cards for a hall.

use fearless_simd::Level;

use super::{
    cells::ByColumns,
    draws::HallDraws,
    judge::Judge,
    lanes::{Int, PerLane},
    tickets::TicketIndex,
    vector::{self, Draws, Roller, Stretches},
};
use crate::{
    Game,
    sim::{
        deal::Pool,
        stream::{Block, Purpose, Sfc64},
    },
};

pub trait CellTurns<T>: Send {
    /// Goes to the start of a block.
    fn start(&mut self, block: &Block);

    /// Deals a card in every lane, and gives the turns of its cells on the draw of its stretch.
    fn turns(&mut self, stretches: &Stretches) -> &[PerLane<T>];
}

/// With only one judge, a dealer may take a short cut that never stores the turns.
pub trait Dealer<T>: CellTurns<T> {
    /// Deals a card in every lane, and has it judged on the draw of its stretch.
    fn deal(&mut self, stretches: &Stretches, judge: &mut Judge<T>);
}

/// Cards without numbers: dice give the place at which each cell joins the order of its pool.
pub struct Places<T> {
    level: Level,
    roller: Roller,
    /// By pool, and then by cell.
    places: Vec<PerLane<T>>,
}

impl<T: Int> Places<T> {
    fn new(pools: &[Pool], level: Level) -> Self {
        let dice: Vec<usize> = pools.iter().flat_map(Pool::dice).collect();
        let places = PerLane::many(dice.len());
        Self { level, places, roller: Roller::new(level, Purpose::Cards, dice) }
    }

    /// Places among all the balls, which is to say in the draw itself.
    pub fn whole(game: &Game, level: Level) -> Self {
        Self::new(&[Pool::whole(game)], level)
    }

    pub fn roll(&mut self) -> &mut [PerLane<T>] {
        self.roller.roll(&mut self.places);
        &mut self.places
    }
}

impl<T: Int> CellTurns<T> for Places<T> {
    fn start(&mut self, block: &Block) {
        self.roller.start(block);
    }

    /// In reading order. Positions are turns only in a [whole](Self::whole) pool.
    fn turns(&mut self, _: &Stretches) -> &[PerLane<T>] {
        vector::positions(self.level, self.roll());
        &self.places
    }
}

impl<T: Int> Dealer<T> for Places<T> {
    fn deal(&mut self, _: &Stretches, judge: &mut Judge<T>) {
        judge.judge_places(self.roll());
    }
}

/// Cards whose columns each take their numbers from a range.
pub struct Columns<T> {
    level: Level,
    pools: Vec<Pool>,
    places: Places<T>,
    draws: HallDraws<T>,
    /// The turns of the free cell, if there is one: all 0.
    free: Option<PerLane<T>>,
}

impl<T: Int> Columns<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let pools = Pool::columns(game);
        Self {
            level,
            places: Places::new(&pools, level),
            draws: HallDraws::new(game, level),
            free: game.free_cell().map(|_| PerLane::new()),
            pools,
        }
    }
}

impl<T: Int> CellTurns<T> for Columns<T> {
    fn start(&mut self, block: &Block) {
        self.places.start(block);
        self.draws.start(block);
    }

    /// Column by column, without the free cell.
    fn turns(&mut self, stretches: &Stretches) -> &[PerLane<T>] {
        let cells = self.places.roll();
        look_up_columns(self.level, &self.pools, self.draws.next(stretches), cells);
        cells
    }
}

impl<T: Int> Dealer<T> for Columns<T> {
    fn deal(&mut self, stretches: &Stretches, judge: &mut Judge<T>) {
        let (cells, draws) = (self.places.roll(), self.draws.next(stretches));
        if let Some(batch) = judge.as_75_ball(cells).filter(|_| draws.balls == 75) {
            return vector::ball75::judge_columns(batch, draws.as_bytes());
        }
        look_up_columns(self.level, &self.pools, draws, cells);
        judge.judge_turns(ByColumns::new(cells, self.free.as_ref()));
    }
}

/// Replaces the places of each pool's cells with their turns.
fn look_up_columns<T: Int>(
    level: Level,
    pools: &[Pool],
    draws: Draws<T>,
    cells: &mut [PerLane<T>],
) {
    let mut first = 0;
    for pool in pools {
        let column = &mut cells[first..first + pool.cells.len()];
        vector::places_to_turns(level, draws.range(pool.offset, pool.balls), column);
        first += pool.cells.len();
    }
}

/// 90-ball tickets.
pub struct Tickets<'g> {
    game: &'g Game,
    level: Level,
    index: TicketIndex,
    generator: Sfc64,
    draws: HallDraws<i8>,
    /// Each cell's number and its turn, by column and then by row.
    numbers: Vec<PerLane<i8>>,
    cells: Vec<PerLane<i8>>,
}

impl<'g> Tickets<'g> {
    pub fn new(game: &'g Game, level: Level) -> Self {
        Self {
            game,
            level,
            index: TicketIndex::new(game, level),
            generator: Block::UNSET.generator(Purpose::Cards),
            draws: HallDraws::new(game, level),
            numbers: PerLane::many(game.size().cells()),
            cells: PerLane::many(game.size().cells()),
        }
    }
}

impl CellTurns<i8> for Tickets<'_> {
    fn start(&mut self, block: &Block) {
        self.generator = block.generator(Purpose::Cards);
        self.draws.start(block);
    }

    /// Column by column, with the blanks.
    fn turns(&mut self, stretches: &Stretches) -> &[PerLane<i8>] {
        self.index.deal(&mut self.generator, &mut self.numbers);
        let draws = self.draws.next(stretches);
        let rows = self.game.size().rows();
        for (col, column) in self.cells.chunks_mut(rows).enumerate() {
            let range = self.game.column_range(col);
            let draws = draws.range(range.start() - 1, range.count());
            let numbers = |row: usize| &self.numbers[col * rows + row][..];
            vector::numbers_to_turns(self.level, draws, numbers, column);
        }
        &self.cells
    }
}

impl Dealer<i8> for Tickets<'_> {
    fn deal(&mut self, stretches: &Stretches, judge: &mut Judge<i8>) {
        judge.judge_turns(ByColumns::new(self.turns(stretches), None));
    }
}
