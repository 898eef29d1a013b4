//! Where a judge finds the turns of a card's cells.

use super::lanes::PerLane;

/// The rows and columns of a card. Where they are constants, so is the place of each cell.
pub type Shape = (usize, usize);

/// A batch of cards, as the turn on which each cell is marked. A free cell or a blank has turn 0.
pub trait Cells<T>: Copy {
    fn turns(&self, shape: Shape, row: usize, col: usize) -> &PerLane<T>;
}

/// Cells that are stored in reading order.
impl<T> Cells<T> for &[PerLane<T>] {
    #[inline(always)]
    fn turns(&self, (_, cols): Shape, row: usize, col: usize) -> &PerLane<T> {
        &self[row * cols + col]
    }
}

/// Cells that are stored column by column, as they were dealt.
#[derive(Clone, Copy)]
pub struct ByColumns<'a, T> {
    before_centre: &'a [PerLane<T>],
    centre: &'a PerLane<T>,
    after_centre: &'a [PerLane<T>],
}

impl<'a, T> ByColumns<'a, T> {
    /// The `dealt` cells, and apart from them the centre if it is free.
    pub fn new(dealt: &'a [PerLane<T>], free: Option<&'a PerLane<T>>) -> Self {
        let (before_centre, rest) = dealt.split_at(dealt.len() / 2);
        match free {
            Some(centre) => Self { before_centre, centre, after_centre: rest },
            None => Self { before_centre, centre: &rest[0], after_centre: &rest[1..] },
        }
    }
}

impl<T: Copy> Cells<T> for ByColumns<'_, T> {
    #[inline(always)]
    fn turns(&self, (rows, cols): Shape, row: usize, col: usize) -> &PerLane<T> {
        let index = col * rows + row;
        match index.checked_sub(rows * cols / 2) {
            None => &self.before_centre[index],
            Some(0) => self.centre,
            Some(past) => &self.after_centre[past - 1],
        }
    }
}

/// One card with these `numbers`, on the draw of each lane.
#[derive(Clone, Copy)]
pub struct GivenCard<'a, T> {
    pub numbers: &'a [u16],
    /// `[ball][lane]`: the turn on which it is drawn.
    pub draws: &'a [PerLane<T>],
}

impl<T: Copy> Cells<T> for GivenCard<'_, T> {
    #[inline(always)]
    fn turns(&self, (_, cols): Shape, row: usize, col: usize) -> &PerLane<T> {
        &self.draws[usize::from(self.numbers[row * cols + col])]
    }
}
