//! When ways are finished that need only some of their numbers, or certain numbers of a ticket.
//!
//! A whole row is finished on the latest turn of its cells. Two numbers of a row are marked by the
//! second earliest, and all but one by the second latest.

use fearless_simd::Level;

use super::{
    cells::Shape,
    lanes::{Int, PerLane},
    vector,
};
use crate::{Game, game::TICKET_ROW};

pub struct QuotaJudge<T> {
    level: Level,
    shape: Shape,
    /// `[way][quota]`: its places among the numbers, and how many of them may stay unmarked.
    ways: Vec<Vec<(Vec<usize>, usize)>>,
    /// The cells that have numbers, in reading order.
    numbered: Vec<usize>,
    /// For tickets, `[number][lane]`: the turns of the 15 numbers, in reading order.
    packed: Option<Vec<PerLane<T>>>,
}

impl<T: Int> QuotaJudge<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let size = game.size();
        let numbered: Vec<usize> = size.cells_in(game.numbered_cells()).collect();
        let mut ways = game.quota_cells();
        for cell in ways.iter_mut().flatten().flat_map(|(cells, _)| cells) {
            *cell = numbered.partition_point(|other| other < cell);
        }
        Self {
            level,
            shape: (size.rows(), size.cols()),
            ways,
            packed: if game.has_tickets() { Some(PerLane::many(numbered.len())) } else { None },
            numbered,
        }
    }

    /// The turn of each way, from the turns of all the `cells` of the cards as they are printed.
    pub fn judge_cells(&mut self, cells: &[&PerLane<T>], out: &mut [PerLane<T>]) {
        if let Some(packed) = &mut self.packed {
            for (row, numbers) in cells.chunks(self.shape.1).zip(packed.chunks_mut(TICKET_ROW)) {
                vector::without_blanks(self.level, row, numbers);
            }
        }
        let numbers: Vec<&PerLane<T>> = match &self.packed {
            Some(packed) => packed.iter().collect(),
            None => self.numbered.iter().map(|&cell| cells[cell]).collect(),
        };
        self.judge_numbers(&numbers, out);
    }

    /// The same from the turns of the cards' numbers alone.
    pub fn judge_numbers(&self, numbers: &[&PerLane<T>], out: &mut [PerLane<T>]) {
        for (quotas, way_turns) in self.ways.iter().zip(out) {
            way_turns.fill(T::new(0));
            for (members, spare) in quotas.iter().filter(|(members, _)| !members.is_empty()) {
                vector::wait_for_quota(self.level, numbers, members, *spare, way_turns);
            }
        }
    }
}
