//! The turn on which each way is finished and each card wins.

use fearless_simd::Level;

use super::{
    row::{Lane, Row},
    vector,
};
use crate::{Game, game::MAX_WAYS, sim::deal::Pool};

/// The rules of a game, and its verdict on the latest batch of cards.
pub struct Judge<T> {
    level: Level,
    /// Each way as a list of cells.
    cells: Vec<Vec<usize>>,
    /// Each way as a set of the numbered cells, in the order in which they are placed.
    sets: Vec<u64>,
    ways: Vec<Row<T>>,
    /// The earliest turns of the ways, as many as are needed to win.
    earliest: Vec<Row<T>>,
}

impl<T: Lane> Judge<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let (size, placed) = (game.size(), Pool::whole(game).cells);
        let masks = game.ways().iter().map(|way| way.mask());
        let cells = |mask| size.cells_in(mask).filter(|&c| Some(c) != game.free_cell()).collect();
        let set = |mask: u64| {
            placed
                .iter()
                .rev()
                .fold(0, |set, &cell| set << 1 | u64::from(mask & size.bit(cell) != 0))
        };
        Self {
            level,
            cells: masks.clone().map(cells).collect(),
            sets: masks.map(set).collect(),
            ways: Row::many(game.ways().len()),
            earliest: Row::many(game.need()),
        }
    }

    /// Judges cards given by the places at which their cells joined the order of the draw.
    pub fn judge_places(&mut self, places: &[Row<T>]) {
        vector::last_positions(self.level, places, &self.sets, &mut self.ways);
        vector::earliest(self.level, &self.ways, &mut self.earliest);
    }

    /// Judges cards whose cells are marked on `turns[row_of(cell)]`.
    pub fn judge_turns(&mut self, turns: &[Row<T>], row_of: impl Fn(usize) -> usize) {
        vector::latest(self.level, turns, &self.cells, row_of, &mut self.ways);
        vector::earliest(self.level, &self.ways, &mut self.earliest);
    }

    /// The turn on which each way is finished.
    pub fn ways(&self) -> &[Row<T>] {
        &self.ways
    }

    /// The turn on which each card wins.
    pub fn wins(&self) -> &Row<T> {
        &self.earliest[self.earliest.len() - 1]
    }

    /// Lists the ways that the winning ball finished on one card.
    pub fn list_finished(&self, lane: usize, list: &mut WayList) {
        let win = self.wins()[lane];
        list.fill(self.ways.iter().map(|way| way[lane] == win));
    }

    /// Lists the ways of any card that are finished on exactly `turn`.
    pub fn list_finished_on(&self, turn: T, marked: impl Fn(usize) -> T, list: &mut WayList) {
        let latest = |cells: &Vec<usize>| cells.iter().map(|&cell| marked(cell)).max();
        list.fill(self.cells.iter().map(|cells| latest(cells) == Some(turn)));
    }
}

/// Some ways, in location order.
pub struct WayList {
    ways: [u8; MAX_WAYS],
    len: usize,
}

impl WayList {
    pub fn new() -> Self {
        Self { ways: [0; MAX_WAYS], len: 0 }
    }

    pub fn as_slice(&self) -> &[u8] {
        &self.ways[..self.len]
    }

    /// Writes every way and keeps some, because a branch here could not be predicted.
    fn fill(&mut self, members: impl Iterator<Item = bool>) {
        let mut len = 0;
        for (way, member) in members.enumerate() {
            self.ways[len % MAX_WAYS] = way as u8;
            len += usize::from(member);
        }
        self.len = len;
    }
}
