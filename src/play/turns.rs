//! The turn on which each number is drawn, and on which a board wins.

use foldhash::HashMap;

use crate::cards::Line;

/// The turn of a number that is never drawn.
pub(super) const NEVER: usize = usize::MAX;
/// Numbers below this are looked up in an array, and the rest in a map.
const SMALL: usize = 1 << 10;

#[derive(Debug)]
pub(super) struct Turns {
    small: Box<[usize; SMALL]>,
    large: HashMap<u32, usize>,
}

impl Turns {
    pub fn new(draw: &[u32]) -> Self {
        let mut turns = Self { small: Box::new([NEVER; SMALL]), large: HashMap::default() };
        for (&number, turn) in draw.iter().zip(1..) {
            let first = match turns.small.get_mut(number as usize) {
                Some(first) => first,
                None => turns.large.entry(number).or_insert(NEVER),
            };
            *first = turn.min(*first);
        }
        turns
    }

    #[inline]
    pub fn of(&self, number: u32) -> usize {
        self.small.get(number as usize).copied().unwrap_or_else(|| self.of_large(number))
    }

    #[cold]
    fn of_large(&self, number: u32) -> usize {
        self.large.get(&number).copied().unwrap_or(NEVER)
    }

    /// A line is finished on the latest turn of its cells, and a board wins on its earliest line.
    /// `columns` is scratch space as long as a row.
    #[inline(always)]
    pub fn of_board(&self, numbers: &[u32], diagonals: bool, columns: &mut [usize]) -> usize {
        columns.fill(0);
        let side = columns.len();
        let mut win = NEVER;
        for row in numbers.chunks_exact(side) {
            let mut finished = 0;
            for (&number, column) in row.iter().zip(&mut *columns) {
                let turn = self.of(number);
                finished = turn.max(finished);
                *column = turn.max(*column);
            }
            win = win.min(finished);
        }
        if diagonals && numbers.len() == side * side {
            for line in [Line::Dia(1), Line::Dia(2)] {
                let turns = line.cells(side, side).map(|cell| self.of(numbers[cell]));
                win = win.min(turns.fold(0, usize::max));
            }
        }
        columns.iter().fold(win, |win, &column| win.min(column))
    }
}
