//! When each card of a batch wins, and by which ways.

use fearless_simd::Level;

use super::{
    cells::{Cells, Shape},
    lanes::{Int, PerLane, Sets},
    quotas::QuotaJudge,
    vector::{self, Modern, ball75},
};
use crate::{Game, Pattern, sim::deal::Pool};

/// The rules of a game, and its verdict on the latest batch of cards.
pub struct Judge<T> {
    /// The turn on which each card wins.
    pub wins: PerLane<T>,
    /// The ways that each card finishes on that very turn.
    pub finished: Sets<T>,
    level: Level,
    shape: Shape,
    /// Each way as a list of its cells, less the free one.
    cells: Vec<Vec<usize>>,
    /// Each way as a set of the numbered cells, which count from bit 0 in reading order.
    pub sets: Vec<u64>,
    /// Where the short cuts for any one line of a square card apply: their level, and the side.
    square: Option<(Modern, usize)>,
    /// The judge of the ways, unless they are all simple.
    quotas: Option<QuotaJudge<T>>,
    /// `[way][lane]`: the turn on which the way is finished.
    way_turns: Vec<PerLane<T>>,
    /// When several ways are needed, the turns of those that come before the winning one.
    earlier: Vec<PerLane<T>>,
}

impl<T: Int> Judge<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let size = game.size();
        let numbered = Pool::whole(game).cells;
        let masks = game.ways().iter().map(|way| way.mask());
        let cells = |mask| size.cells_in(mask).filter(|&c| Some(c) != game.free_cell()).collect();
        let set = |mask: u64| {
            let holds = numbered.iter().map(|&cell| mask & size.bit(cell) != 0);
            holds.rev().fold(0, |set, held| set << 1 | u64::from(held))
        };
        let is_any_line = game.goal().is(Pattern::Lines) && game.need() == 1;
        let square = match Modern::of(level) {
            Some(level) if is_any_line && size.rows() == size.cols() => Some((level, size.rows())),
            _ => None,
        };
        Self {
            wins: PerLane::new(),
            finished: Sets::new(game.ways().len()),
            level,
            shape: (size.rows(), size.cols()),
            cells: masks.clone().map(cells).collect(),
            sets: masks.map(set).collect(),
            square,
            quotas: if game.has_simple_ways() { None } else { Some(QuotaJudge::new(game, level)) },
            way_turns: PerLane::many(game.ways().len()),
            earlier: PerLane::many(game.need() - 1),
        }
    }

    /// Judges cards given by the places at which their cells joined the order of the draw.
    pub fn judge_places(&mut self, places: &mut [PerLane<T>]) {
        if let Some(batch) = self.as_75_ball(places) {
            ball75::judge_places(batch);
        } else if let Some(quotas) = &self.quotas {
            vector::positions(self.level, places);
            quotas.judge_numbers(&Vec::from_iter(&*places), &mut self.way_turns);
            self.judge_ways(true);
        } else {
            vector::last_positions(self.level, places, &self.sets, &mut self.way_turns);
            self.judge_ways(true);
        }
    }

    /// These cards for [`ball75`], if they are 5x5 with a free centre, any line wins, and turns
    /// are bytes.
    pub fn as_75_ball<'a>(&'a mut self, places: &'a mut [PerLane<T>]) -> Option<ball75::Batch<'a>> {
        let Some((level, 5)) = self.square else { return None };
        Some(ball75::Batch {
            level,
            places: (&*T::as_bytes(places)?).try_into().ok()?,
            wins: &mut T::as_bytes(std::slice::from_mut(&mut self.wins))?[0],
            finished: T::as_bytes(&mut self.finished.0)?.try_into().ok()?,
        })
    }

    /// Judges cards given by the turns of their cells.
    pub fn judge_turns(&mut self, cells: impl Cells<T>) {
        self.judge::<true>(cells);
    }

    /// As [`judge_turns`](Self::judge_turns), but faster because it leaves `finished` out of date.
    pub fn find_wins(&mut self, cells: impl Cells<T>) {
        self.judge::<false>(cells);
    }

    fn judge<const FINISHED: bool>(&mut self, cells: impl Cells<T>) {
        let Self { wins, finished, way_turns, shape, .. } = self;
        match self.square {
            Some((level, 4)) => vector::any_line::<T, 4, FINISHED>(level, cells, wins, finished),
            Some((level, 5)) => vector::any_line::<T, 5, FINISHED>(level, cells, wins, finished),
            Some((level, 6)) => vector::any_line::<T, 6, FINISHED>(level, cells, wins, finished),
            _ => {
                let (rows, cols) = *shape;
                if let Some(quotas) = &mut self.quotas {
                    let turns = |cell| cells.turns(*shape, cell / cols, cell % cols);
                    quotas.judge_cells(&Vec::from_iter((0..rows * cols).map(turns)), way_turns);
                } else {
                    vector::latest(self.level, *shape, cells, &self.cells, way_turns);
                }
                self.judge_ways(FINISHED);
            }
        }
    }

    fn judge_ways(&mut self, with_finished: bool) {
        vector::earliest(self.level, &self.way_turns, &mut self.earlier, &mut self.wins);
        if with_finished {
            vector::equal_to(self.level, &self.way_turns, &self.wins, &mut self.finished);
        }
    }

    /// The side of the card, if the short cuts for any one line apply.
    pub fn side(&self) -> Option<usize> {
        self.square.map(|(_, side)| side)
    }
}
