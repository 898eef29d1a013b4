//! The turn on which each way is finished and each card wins.

use fearless_simd::Level;

use super::{
    row::{Lane, Row},
    vector::{self, Finishes},
};
use crate::{Game, Pattern, game::MAX_WAYS, sim::deal::Pool};

/// The rules of a game, and its verdict on the latest batch of cards.
pub struct Judge<T> {
    level: Level,
    /// Each way as a list of cells.
    cells: Vec<Vec<usize>>,
    /// Each way as a set of the numbered cells, in the order in which they are placed.
    sets: Vec<u64>,
    /// The side of the card, if it is square and any one line wins.
    side: Option<usize>,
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
        let is_any_line = game.patterns() == [Pattern::Lines] && game.need() == 1;
        Self {
            level,
            cells: masks.clone().map(cells).collect(),
            side: (is_any_line && size.rows() == size.cols()).then_some(size.rows()),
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

    /// Judges cards whose cells are marked on `turns[row_of(cell)]`, a free cell on turn 0.
    #[inline]
    pub fn judge_turns(&mut self, turns: &[Row<T>], row_of: impl Fn(usize) -> usize) {
        self.judge(turns, row_of, true);
    }

    /// As [`judge_turns`](Self::judge_turns), for a caller that reads only the wins.
    #[inline]
    pub fn judge_wins(&mut self, turns: &[Row<T>], row_of: impl Fn(usize) -> usize) {
        self.judge(turns, row_of, false);
    }

    #[inline]
    fn judge(&mut self, turns: &[Row<T>], row_of: impl Fn(usize) -> usize, keep_ways: bool) {
        let kept = if keep_ways { &mut self.ways[..] } else { &mut [] };
        let (level, wins) = (self.level, &mut self.earliest[0]);
        match self.side {
            Some(4) => vector::any_line::<T, 4>(level, turns, row_of, kept, wins),
            Some(5) => vector::any_line::<T, 5>(level, turns, row_of, kept, wins),
            Some(6) => vector::any_line::<T, 6>(level, turns, row_of, kept, wins),
            _ => {
                vector::latest(level, turns, &self.cells, row_of, &mut self.ways);
                vector::earliest(level, &self.ways, &mut self.earliest);
            }
        }
    }

    pub fn sets(&self) -> &[u64] {
        &self.sets
    }

    pub fn find_finishes(&self, finishes: &mut Finishes<T>) {
        vector::finishes(self.level, &self.ways, self.wins(), finishes);
    }

    /// Takes back the finishes of one lane that need any of the `undrawn` cells.
    #[inline(always)]
    pub fn keep_finished(&mut self, lane: usize, undrawn: u64, list: &mut WayList) {
        let (win, mut kept) = (self.wins()[lane], 0);
        for index in 0..list.len {
            let way = list.ways[index];
            let is_finished = self.sets[usize::from(way)] & undrawn == 0;
            // Any other value will do, since ways are only compared with the win from here on.
            self.ways[usize::from(way)][lane] = T::new(win.get() ^ usize::from(!is_finished));
            list.ways[kept] = way;
            kept += usize::from(is_finished);
        }
        list.len = kept;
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

    /// The same, from `finishes` if that holds them all.
    #[inline(always)]
    pub fn list_finished_with(&self, finishes: &Finishes<T>, lane: usize, list: &mut WayList) {
        match finishes.count[lane].get() {
            len @ ..=2 => {
                list.ways[0] = finishes.first[lane].get() as u8;
                (list.ways[1], list.len) = (finishes.last[lane].get() as u8, len);
            }
            _ => self.list_finished(lane, list),
        }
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
