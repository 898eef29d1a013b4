//! Deals 90-ball tickets, each valid ticket as likely as any other.
//!
//! Picking a layout of blanks uniformly would not do: a layout that spreads its numbers over the
//! columns can be filled in more ways than one that stacks them.

use super::stream::Sfc64;
use crate::{Game, game::TICKET_ROW};

const ROWS: usize = 3;
const COLS: usize = 9;
/// A state says how many numbers each row still needs, as three digits in this base.
const BASE: usize = TICKET_ROW + 1;
const STATES: usize = BASE * BASE * BASE;
/// The non-empty sets of rows that a column may fill, as bit masks.
const SHAPES: usize = (1 << ROWS) - 1;

pub(super) type Ticket = [u16; ROWS * COLS];

pub(super) struct TicketDealer {
    columns: Vec<Column>,
}

struct Column {
    /// By shape, every way to fill it with rising numbers; 0 is a blank.
    fillings: [Vec<[u16; ROWS]>; SHAPES],
    /// By state and shape, how many ways to finish the ticket use that shape or an earlier one.
    cumulative: Vec<[u64; SHAPES]>,
}

impl TicketDealer {
    pub fn new(game: &Game) -> Self {
        let mut columns = Vec::new();
        let mut finishes: Vec<u64> = (0..STATES).map(|state| u64::from(state == 0)).collect();
        for col in (0..COLS).rev() {
            let numbers: Vec<u16> = game.column_range(col).map(|number| number as u16).collect();
            let fillings = std::array::from_fn(|shape| fillings(&numbers, shape));
            let cumulative = |state| {
                let mut sum = 0;
                std::array::from_fn(|shape| {
                    let rest = if fits(state, shape) { finishes[state - cost(shape)] } else { 0 };
                    sum += rest * fillings[shape].len() as u64;
                    sum
                })
            };
            let cumulative: Vec<[u64; SHAPES]> = (0..STATES).map(cumulative).collect();
            finishes = cumulative.iter().map(|sums| sums[SHAPES - 1]).collect();
            columns.insert(0, Column { fillings, cumulative });
        }
        Self { columns }
    }

    /// The number of valid tickets.
    pub fn count(&self) -> u64 {
        self.columns[0].cumulative[STATES - 1][SHAPES - 1]
    }

    pub fn deal(&self, generator: &mut Sfc64) -> Ticket {
        self.ticket(generator.below(self.count()))
    }

    /// The valid ticket that has this place in the list of them all.
    fn ticket(&self, mut rank: u64) -> Ticket {
        let (mut ticket, mut state) = ([0; ROWS * COLS], STATES - 1);
        for (col, column) in self.columns.iter().enumerate() {
            let cumulative = &column.cumulative[state];
            let shape = cumulative.iter().filter(|&&sum| sum <= rank).count();
            rank -= if shape == 0 { 0 } else { cumulative[shape - 1] };
            let fillings = &column.fillings[shape];
            let filling = fillings[(rank % fillings.len() as u64) as usize];
            rank /= fillings.len() as u64;
            for (row, number) in filling.into_iter().enumerate() {
                ticket[row * COLS + col] = number;
            }
            state -= cost(shape);
        }
        ticket
    }
}

fn fills(shape: usize, row: usize) -> bool {
    (shape + 1) >> row & 1 == 1
}

fn fits(state: usize, shape: usize) -> bool {
    (0..ROWS).all(|row| !fills(shape, row) || !(state / BASE.pow(row as u32)).is_multiple_of(BASE))
}

fn cost(shape: usize) -> usize {
    (0..ROWS).map(|row| usize::from(fills(shape, row)) * BASE.pow(row as u32)).sum()
}

fn fillings(numbers: &[u16], shape: usize) -> Vec<[u16; ROWS]> {
    let mut fillings = vec![[0; ROWS]];
    for row in (0..ROWS).filter(|&row| fills(shape, row)) {
        let extend = |above: [u16; ROWS]| {
            numbers.iter().filter(move |&&n| above.iter().all(|&a| a < n)).map(move |&number| {
                let mut filling = above;
                filling[row] = number;
                filling
            })
        };
        fillings = fillings.into_iter().flat_map(extend).collect();
    }
    fillings
}
