//! Deals 90-ball tickets, each valid ticket as likely as any other.
//!
//! Picking a layout of blanks uniformly would not do: a layout that spreads its numbers over the
//! columns can be filled in more ways than one that stacks them.

use super::stream::Sfc64;
use crate::{Game, game::TICKET_ROW};

pub(super) const ROWS: usize = 3;
pub(super) const COLS: usize = 9;
/// A state says how many numbers each row still needs, as three digits in this base.
const BASE: usize = TICKET_ROW + 1;
pub(super) const STATES: usize = BASE * BASE * BASE;
/// A *shape* is the rows that a column fills: a bit mask less 1, since no column is empty.
pub(super) const SHAPES: usize = (1 << ROWS) - 1;

pub(crate) type Ticket = [u16; ROWS * COLS];

pub(crate) struct TicketDealer {
    columns: Vec<TicketColumn>,
}

struct TicketColumn {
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
            columns.insert(0, TicketColumn { fillings, cumulative });
        }
        Self { columns }
    }

    /// The number of valid tickets.
    pub fn count(&self) -> u64 {
        self.finishes(0, STATES - 1)
    }

    pub fn deal(&self, generator: &mut Sfc64) -> Ticket {
        self.ticket(generator.below(self.count()))
    }

    /// In how many ways the columns from `col` on can give the rows what they need in `state`.
    pub(super) fn finishes(&self, col: usize, state: usize) -> u64 {
        let column = self.columns.get(col);
        column.map_or(u64::from(state == 0), |column| column.cumulative[state][SHAPES - 1])
    }

    /// The shapes that a column can take in `state`, each with the state that it leaves.
    pub(super) fn shapes(
        &self,
        col: usize,
        state: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let fitting = (0..SHAPES).filter(move |&shape| fits(state, shape));
        let steps = fitting.map(move |shape| (shape, state - cost(shape)));
        steps.filter(move |&(_, left)| self.finishes(col + 1, left) > 0)
    }

    pub(super) fn fillings(&self, col: usize, shape: usize) -> &[[u16; ROWS]] {
        &self.columns[col].fillings[shape]
    }

    /// The valid ticket that has this place in the list of them all.
    pub(super) fn ticket(&self, mut rank: u64) -> Ticket {
        let mut ticket = [0; ROWS * COLS];
        let mut state = STATES - 1;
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

/// Whether every row that a shape fills still needs a number.
fn fits(state: usize, shape: usize) -> bool {
    (0..ROWS).all(|row| !fills(shape, row) || !(state / BASE.pow(row as u32)).is_multiple_of(BASE))
}

/// How much a shape lowers the state: 1 in the digit of each row that it fills.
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

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::{
        Preset, Rules,
        sim::stream::{Block, Purpose},
        stats::ChiSquare,
    };

    fn game() -> Game {
        Rules::new().preset(Preset::Ball90).build().unwrap()
    }

    /// Each layout as three row masks, with the number of tickets that have it.
    fn layouts() -> Vec<([u16; ROWS], u64)> {
        let rows = (0..1_u16 << COLS).filter(|row| row.count_ones() == 5).collect_vec();
        let fillings = |layout: [u16; ROWS], col: usize| {
            let n = [9, 10, 10, 10, 10, 10, 10, 10, 11][col];
            let numbers = layout.iter().filter(|row| *row >> col & 1 == 1).count();
            [0, n, n * (n - 1) / 2, n * (n - 1) * (n - 2) / 6][numbers]
        };
        let layouts = iproduct!(&rows, &rows, &rows).map(|(&a, &b, &c)| [a, b, c]);
        let counted =
            layouts.map(|layout| (layout, (0..COLS).map(|col| fillings(layout, col)).product()));
        counted.filter(|&(_, tickets)| tickets > 0).collect()
    }

    /// The cells of the first and last two columns, and how many columns are full.
    fn class([a, b, c]: [u16; ROWS]) -> usize {
        let edges = [a, b, c].iter().fold(0, |bits, row| bits << 3 | (row & 1) << 2 | row >> 7);
        usize::from(edges) * 4 + (a & b & c).count_ones() as usize
    }

    #[test]
    fn layouts_are_dealt_in_proportion_to_their_tickets() {
        let dealer = TicketDealer::new(&game());
        let layouts = layouts();
        assert_eq!(dealer.count(), layouts.iter().map(|(_, tickets)| tickets).sum::<u64>());
        let mut chances = vec![0.0; 2048];
        for &(layout, tickets) in &layouts {
            chances[class(layout)] += tickets as f64 / dealer.count() as f64;
        }
        let p_value = |deal: &dyn Fn(&mut Sfc64) -> [u16; ROWS]| {
            let mut counts = vec![0; 2048];
            let mut random = Block::UNSET.generator(Purpose::Cards);
            (0..200_000).for_each(|_| counts[class(deal(&mut random))] += 1);
            ChiSquare::test(&counts, &chances).unwrap().p_value
        };
        let row_mask =
            |row: &[u16]| row.iter().rev().fold(0, |mask, &n| mask << 1 | u16::from(n != 0));
        let layout_of =
            |ticket: Ticket| [0, 1, 2].map(|row| row_mask(&ticket[row * COLS..][..COLS]));
        assert!(p_value(&|random| layout_of(dealer.deal(random))) > 1e-3);
        assert!(p_value(&|random| layouts[random.pick(layouts.len())].0) < 1e-9);
    }

    #[test]
    fn ranks_give_different_valid_tickets_and_favour_no_number() {
        let game = game();
        let mut random = Block::UNSET.generator(Purpose::Cards);
        let dealer = TicketDealer::new(&game);
        let dealt = (0..50_000).map(|_| dealer.deal(&mut random)).collect_vec();
        let ends =
            (0..5000).chain(dealer.count() - 5000..dealer.count()).map(|rank| dealer.ticket(rank));
        let check = |ticket: &Ticket| {
            game.check_playable(ticket).unwrap();
            for col in 0..COLS {
                let column = ticket[col..].iter().step_by(COLS).filter(|&&number| number != 0);
                assert!(column.clone().count() > 0 && column.is_sorted(), "{ticket:?}");
            }
        };
        assert!(ends.chain(dealt.clone()).inspect(check).all_unique());

        // Within a column, a lone number is as likely to be any of the range.
        for col in 0..COLS {
            let column = |t: &Ticket| {
                (0..ROWS).map(|row| t[row * COLS + col]).filter(|&n| n != 0).collect_vec()
            };
            let lone = dealt.iter().map(column).filter(|numbers| numbers.len() == 1).counts();
            let counts = game.column_range(col).map(|n| lone[&vec![n as u16]] as u64).collect_vec();
            let even = vec![1.0 / counts.len() as f64; counts.len()];
            assert!(ChiSquare::test(&counts, &even).unwrap().p_value > 1e-4, "column {col}");
        }
    }
}
