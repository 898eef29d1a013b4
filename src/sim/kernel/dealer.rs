//! The ways to deal a batch in which each lane is a card.

use fearless_simd::Level;

use super::{
    cells::ByColumns,
    draws::HallDraws,
    judge::Judge,
    lanes::{Int, PerLane, WIDEST},
    tickets::RandomTickets,
    vector::{self, Draws, Roller, Stretches},
};
use crate::{
    Game,
    sim::{
        deal::{Dealing, Pool},
        stock::Stock,
        stream::{Block, Purpose},
    },
};

pub trait Dealer<T: Int>: Send {
    /// Goes to the start of a block.
    fn start(&mut self, block: &Block);

    /// Deals a card in every lane, and gives the turns of its cells on the draw of its stretch.
    fn deal(&mut self, stretches: &Stretches) -> ByColumns<'_, T>;

    /// Deals for just one judge, which may allow a short cut that never stores the turns.
    fn deal_to(&mut self, judge: &mut Judge<T>, stretches: &Stretches) {
        judge.judge_turns(self.deal(stretches));
    }
}

/// The dealer of some games that differ only in what wins.
pub fn dealer_for<T: Int>(games: &[Game], level: Level) -> Box<dyn Dealer<T> + '_> {
    let game = &games[0];
    match Dealing::of(game) {
        Dealing::Keys | Dealing::Places => Box::new(Unnumbered::new(game, level)),
        Dealing::Columns => Box::new(Columns::new(game, level)),
        Dealing::Tickets => Box::new(Numbered::new(game, level, RandomTickets::new(game, level))),
        Dealing::Deck => Box::new(Numbered::new(game, level, RepeatedDeck::new(games))),
    }
}

/// Dice that give the place at which each cell joins the order of its pool.
pub struct Places<T> {
    roller: Roller,
    /// By pool, and then by cell.
    places: Vec<PerLane<T>>,
}

impl<T: Int> Places<T> {
    pub fn new(pools: &[Pool], level: Level) -> Self {
        let dice: Vec<usize> = pools.iter().flat_map(Pool::dice).collect();
        Self { places: PerLane::many(dice.len()), roller: Roller::new(level, Purpose::Cards, dice) }
    }

    pub fn start(&mut self, block: &Block) {
        self.roller.start(block);
    }

    pub fn roll(&mut self) -> &mut [PerLane<T>] {
        self.roller.roll(&mut self.places);
        &mut self.places
    }
}

/// Cards without numbers, whose cells are placed straight into the order of the draw.
struct Unnumbered<T> {
    level: Level,
    places: Places<T>,
    /// Where each of the places belongs in `cells`.
    homes: Vec<usize>,
    /// `[cell][lane]`, column by column. A free cell stays at turn 0.
    cells: Vec<PerLane<T>>,
}

impl<T: Int> Unnumbered<T> {
    fn new(game: &Game, level: Level) -> Self {
        let size = game.size();
        let pool = Pool::whole(game);
        let home = |cell| cell % size.cols() * size.rows() + cell / size.cols();
        Self {
            level,
            homes: pool.cells.iter().map(home).collect(),
            places: Places::new(&[pool], level),
            cells: PerLane::many(size.cells()),
        }
    }
}

impl<T: Int> Dealer<T> for Unnumbered<T> {
    fn start(&mut self, block: &Block) {
        self.places.start(block);
    }

    fn deal(&mut self, _: &Stretches) -> ByColumns<'_, T> {
        let turns = self.places.roll();
        vector::positions(self.level, turns);
        for (&home, turns) in self.homes.iter().zip(turns) {
            self.cells[home].copy_from_slice(&turns[..]);
        }
        ByColumns::new(&self.cells, None)
    }

    fn deal_to(&mut self, judge: &mut Judge<T>, _: &Stretches) {
        judge.judge_places(self.places.roll());
    }
}

/// Cards whose columns each take their numbers from a range.
struct Columns<T> {
    level: Level,
    pools: Vec<Pool>,
    places: Places<T>,
    draws: HallDraws<T>,
    /// The turns of the free cell, if there is one: all 0.
    free: Option<PerLane<T>>,
}

impl<T: Int> Columns<T> {
    fn new(game: &Game, level: Level) -> Self {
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

impl<T: Int> Dealer<T> for Columns<T> {
    fn start(&mut self, block: &Block) {
        self.places.start(block);
        self.draws.start(block);
    }

    fn deal(&mut self, stretches: &Stretches) -> ByColumns<'_, T> {
        let cells = self.places.roll();
        look_up_columns(self.level, &self.pools, self.draws.next(stretches), cells);
        ByColumns::new(cells, self.free.as_ref())
    }

    fn deal_to(&mut self, judge: &mut Judge<T>, stretches: &Stretches) {
        let cells = self.places.roll();
        let draws = self.draws.next(stretches);
        if draws.balls == 75
            && let Some(batch) = judge.as_75_ball(cells)
        {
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

/// Where cards come from that are dealt as their very numbers.
pub trait NumberSource<T>: Send {
    /// Goes to the start of a block.
    fn start(&mut self, block: &Block);

    /// Puts a card in every lane of `[cell][lane]`, column by column. Numbers count from 1 within
    /// their column's range, which keeps the look-up short, and 0 is a free cell or a blank.
    fn fill(&mut self, stretches: &Stretches, numbers: &mut [PerLane<T>]);
}

/// Cards whose numbers are looked up in the draw.
struct Numbered<'g, T> {
    game: &'g Game,
    level: Level,
    source: Box<dyn NumberSource<T> + 'g>,
    draws: HallDraws<T>,
    /// `[cell][lane]`, column by column: numbers, and then their turns.
    cells: Vec<PerLane<T>>,
}

impl<'g, T: Int> Numbered<'g, T> {
    fn new(game: &'g Game, level: Level, source: impl NumberSource<T> + 'g) -> Self {
        Self {
            game,
            level,
            source: Box::new(source),
            draws: HallDraws::new(game, level),
            cells: PerLane::many(game.size().cells()),
        }
    }
}

impl<T: Int> Dealer<T> for Numbered<'_, T> {
    fn start(&mut self, block: &Block) {
        self.source.start(block);
        self.draws.start(block);
    }

    fn deal(&mut self, stretches: &Stretches) -> ByColumns<'_, T> {
        self.source.fill(stretches, &mut self.cells);
        let draws = self.draws.next(stretches);
        for (col, column) in self.cells.chunks_mut(self.game.size().rows()).enumerate() {
            let range = self.game.column_range(col);
            let draws = draws.range(range.start() - 1, range.count());
            vector::numbers_to_turns(self.level, draws, column);
        }
        ByColumns::new(&self.cells, None)
    }
}

/// The deck in play, laid along the lanes again and again, once for each trial.
struct RepeatedDeck<'g, T> {
    game: &'g Game,
    stock: Stock<'g>,
    /// `[cell][card]`, with room for a vector that starts at the last card.
    numbers: Vec<Vec<T>>,
    next_card: usize,
}

impl<'g, T: Int> RepeatedDeck<'g, T> {
    fn new(games: &'g [Game]) -> Self {
        let game = &games[0];
        let numbers = vec![vec![T::new(0); game.cards() + WIDEST]; game.size().cells()];
        let mut repeated = Self { game, stock: Stock::new(games), numbers, next_card: 0 };
        repeated.lay_out();
        repeated
    }

    fn lay_out(&mut self) {
        let size = self.game.size();
        for (col, column) in self.numbers.chunks_mut(size.rows()).enumerate() {
            let before = self.game.column_range(col).start() - 1;
            for (index, card) in self.stock.deck().cards().enumerate() {
                for (row, numbers) in column.iter_mut().enumerate() {
                    let number = usize::from(card[row * size.cols() + col]);
                    numbers[index] = T::new(number.saturating_sub(before));
                }
            }
        }
    }
}

impl<T: Int> NumberSource<T> for RepeatedDeck<'_, T> {
    fn start(&mut self, block: &Block) {
        self.stock.start(block);
        self.next_card = 0;
    }

    fn fill(&mut self, stretches: &Stretches, out: &mut [PerLane<T>]) {
        for lanes in stretches.lanes() {
            if self.next_card == 0 && self.stock.advance(1) {
                self.lay_out();
            }
            // Copies of a fixed length are the quickest. The next stretch overwrites what spills.
            for (lane, card) in lanes.clone().zip(self.next_card..).step_by(WIDEST) {
                for (out, numbers) in out.iter_mut().zip(&self.numbers) {
                    out[lane..][..WIDEST].copy_from_slice(&numbers[card..][..WIDEST]);
                }
            }
            self.next_card = (self.next_card + lanes.len()) % self.game.cards();
        }
    }
}
