//! Deals strips of tickets, each valid strip as likely as any other.
//!
//! A strip is settled by three things: how many numbers each ticket has in each column (its
//! *counts*), in which rows they stand, and which numbers they are. Given the counts, the last two
//! are plain uniform choices. So the counts are picked ticket by ticket, each in proportion to the
//! whole strips that start with it. Filling tickets at random until one fits would favour some.

use std::{array, sync::OnceLock};

use foldhash::HashMap;
use itertools::Itertools;

use crate::{
    Game,
    game::TICKET_ROW,
    sim::{bits_in, stream::Sfc64},
};

const ROWS: usize = 3;
/// The last column of 90-ball has the most numbers.
const MOST_IN_A_COLUMN: usize = 11;

/// How many numbers there are in each column.
type ColumnCounts<const COLS: usize> = [u8; COLS];

/// The rows that each column fills, as bits.
type RowsByColumn<const COLS: usize> = [u8; COLS];

pub(crate) struct StripDealer<const COLS: usize = 9> {
    per_row: u8,
    /// Each column's lowest number, and how many it has.
    lowest: [u16; COLS],
    sizes: ColumnCounts<COLS>,
    /// By the number of full columns, every layout of a ticket whose counts are sorted.
    layouts: [Vec<RowsByColumn<COLS>>; COLS],
    /// The counts that one ticket may have, each with its weight.
    tickets: Vec<(ColumnCounts<COLS>, u128)>,
    /// By the numbers left in the columns, sorted: the counts that lead to a whole strip, each with
    /// the running total of the weights of those strips.
    choices: HashMap<ColumnCounts<COLS>, Vec<(ColumnCounts<COLS>, u128)>>,
}

impl StripDealer {
    pub fn for_90_ball(game: &Game) -> &'static Self {
        static DEALER: OnceLock<StripDealer> = OnceLock::new();
        DEALER.get_or_init(|| {
            Self::new(TICKET_ROW as u8, array::from_fn(|col| game.column_range(col).count() as u8))
        })
    }
}

impl<const COLS: usize> StripDealer<COLS> {
    /// The columns have this many numbers each, which go up from 1.
    fn new(per_row: u8, sizes: ColumnCounts<COLS>) -> Self {
        let mut layouts = array::from_fn(|_| Vec::new());
        let mut tickets = Vec::new();
        for counts in (0..COLS).map(|_| 1..=ROWS as u8).multi_cartesian_product() {
            if counts.iter().sum::<u8>() != ROWS as u8 * per_row {
                continue;
            }
            let counts = array::from_fn(|col| counts[col]);
            let known = &mut layouts[columns_with(ROWS, counts)];
            if known.is_empty() {
                *known = list_layouts(sorted(counts), per_row);
            }
            // A ticket's weight is its layouts, times its part in the ways to share out the numbers.
            // A column of n numbers can be shared among tickets in n! / (k1! k2! ...) ways. Every
            // strip has the same n!, so a ticket divides by its own k!. 3! / k! keeps that whole.
            let shares = counts.iter().map(|&k| [6, 6, 3, 1][usize::from(k)]);
            tickets.push((counts, known.len() as u128 * shares.product::<u128>()));
        }
        let common = tickets.iter().fold(0, |common, &(_, weight)| gcd(common, weight));
        tickets.iter_mut().for_each(|(_, weight)| *weight /= common);

        let lowest = array::from_fn(|col| 1 + u16::from(sizes[..col].iter().sum::<u8>()));
        let mut dealer =
            Self { per_row, lowest, sizes, layouts, tickets, choices: HashMap::default() };
        dealer.weigh(sorted(sizes));
        dealer
    }

    /// The weight of all ways to finish a strip with the numbers `left`. It fills in `choices`.
    fn weigh(&mut self, left: ColumnCounts<COLS>) -> u128 {
        let tickets_left = left.iter().sum::<u8>() / (ROWS as u8 * self.per_row);
        // Each ticket takes from one number of a column to one for each row.
        let possible = tickets_left..=tickets_left * ROWS as u8;
        if left.iter().any(|count| !possible.contains(count)) {
            return 0;
        } else if tickets_left == 0 {
            return 1;
        } else if let Some(choices) = self.choices.get(&left) {
            return choices.last().map_or(0, |&(_, total)| total);
        }
        let mut choices = Vec::new();
        let mut total = 0;
        for index in 0..self.tickets.len() {
            let (taken, weight) = self.tickets[index];
            if left.iter().zip(&taken).any(|(left, taken)| left < taken) {
                continue;
            }
            let strips = self.weigh(sorted(array::from_fn(|col| left[col] - taken[col])));
            if strips > 0 {
                total += weight * strips;
                choices.push((taken, total));
            }
        }
        self.choices.insert(left, choices);
        total
    }

    /// The tickets of one strip, each row by row with 0 for a blank.
    pub fn deal(&self, random: &mut Sfc64) -> Vec<Vec<u16>> {
        let mut strip = Vec::new();
        self.deal_by(Self::try_layouts, random, |ticket| strip.push(ticket.to_vec()));
        strip
    }

    /// Shows each ticket of a strip to `take`. This is quicker than [`deal`](Self::deal), but reads
    /// other random bits, and the seed of a printed deal must keep its cards.
    pub fn deal_quickly(&self, random: &mut Sfc64, take: impl FnMut(&[u16])) {
        self.deal_by(Self::pick_layout, random, take);
    }

    fn deal_by(
        &self,
        lay_out: impl Fn(&Self, ColumnCounts<COLS>, &mut Sfc64) -> RowsByColumn<COLS>,
        random: &mut Sfc64,
        mut take: impl FnMut(&[u16]),
    ) {
        // Each column's numbers, as their distances from its lowest. Tickets take the last ones.
        let mut piles: [[u8; MOST_IN_A_COLUMN]; COLS] = [array::from_fn(|n| n as u8); COLS];
        let mut left = self.sizes;
        for (pile, size) in piles.iter_mut().zip(left) {
            random.shuffle_front(&mut pile[..size.into()], size.into());
        }
        let mut order: [usize; COLS] = array::from_fn(|col| col);
        while left[0] > 0 {
            // `choices` lists columns from the emptiest. Equal ones keep the order that they had.
            order.sort_by_key(|&col| left[col]);
            let counts = self.pick_counts(order.map(|col| left[col]), random);
            let layout = lay_out(self, counts, random);

            // A set of bits gives each column's numbers in rising order.
            let mut ticket = [[0; COLS]; ROWS];
            for (index, &col) in order.iter().enumerate() {
                let mut numbers = 0;
                for _ in 0..counts[index] {
                    left[col] -= 1;
                    numbers |= 1 << piles[col][usize::from(left[col])];
                }
                for (row, number) in bits_in(layout[index].into()).zip(bits_in(numbers)) {
                    ticket[row][col] = self.lowest[col] + number as u16;
                }
            }
            take(ticket.as_flattened());
        }
    }

    /// The counts of the next ticket, in proportion to the strips that can follow from them.
    fn pick_counts(&self, left: ColumnCounts<COLS>, random: &mut Sfc64) -> ColumnCounts<COLS> {
        let choices = &self.choices[&left];
        let drawn = below(choices[choices.len() - 1].1, random);
        choices[choices.partition_point(|&(_, total)| total <= drawn)].0
    }

    /// Tries random layouts until every row is full.
    fn try_layouts(&self, counts: ColumnCounts<COLS>, random: &mut Sfc64) -> RowsByColumn<COLS> {
        let mut rows = [0b001, 0b010, 0b100];
        loop {
            let layout = counts.map(|count| {
                random.shuffle_front(&mut rows, count.into());
                rows[..count.into()].iter().sum()
            });
            if fills_every_row(&layout, self.per_row) {
                return layout;
            }
        }
    }

    /// Picks a layout from the list, and hands its columns out to those with the same counts.
    fn pick_layout(&self, counts: ColumnCounts<COLS>, random: &mut Sfc64) -> RowsByColumn<COLS> {
        let full = columns_with(ROWS, counts);
        let layout = self.layouts[full][random.pick(self.layouts[full].len())];
        // The listed layout has the columns of 1 number first, then those of 2, then the full ones.
        let mut next_by_count = [0, 0, columns_with(1, counts), COLS - full];
        counts.map(|count| {
            let next = &mut next_by_count[usize::from(count)];
            *next += 1;
            layout[*next - 1]
        })
    }
}

fn columns_with<const COLS: usize>(count: usize, counts: ColumnCounts<COLS>) -> usize {
    counts.iter().filter(|&&other| usize::from(other) == count).count()
}

fn fills_every_row(layout: &[u8], per_row: u8) -> bool {
    (0..ROWS).all(|row| layout.iter().map(|rows| rows >> row & 1).sum::<u8>() == per_row)
}

fn list_layouts<const COLS: usize>(
    counts: ColumnCounts<COLS>,
    per_row: u8,
) -> Vec<RowsByColumn<COLS>> {
    let choices =
        counts.map(|count| (1..8_u8).filter(move |rows| rows.count_ones() == u32::from(count)));
    let all = choices.into_iter().multi_cartesian_product();
    let full = all.filter(|layout| fills_every_row(layout, per_row));
    full.map(|layout| array::from_fn(|col| layout[col])).collect()
}

fn sorted<const COLS: usize>(mut counts: ColumnCounts<COLS>) -> ColumnCounts<COLS> {
    counts.sort_unstable();
    counts
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// An exactly uniform number below `bound`.
fn below(bound: u128, random: &mut Sfc64) -> u128 {
    loop {
        let bits =
            (u128::from(random.next()) << 64 | u128::from(random.next())) >> bound.leading_zeros();
        if bits < bound {
            return bits;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::ChiSquare;

    /// Every ticket of 3 rows of 2 numbers in these columns, by trying every content of each cell.
    fn all_tickets(columns: &[Vec<u16>]) -> Vec<Vec<u16>> {
        let cells = columns.iter().map(|numbers| [0].into_iter().chain(numbers.clone()));
        let rows = cells
            .multi_cartesian_product()
            .filter(|row| row.iter().filter(|&&n| n > 0).count() == 2);
        let rows = rows.collect_vec();
        let is_valid = |ticket: &Vec<u16>| {
            (0..4).all(|col| {
                let numbers = ticket[col..].iter().step_by(4).filter(|&&n| n > 0).collect_vec();
                !numbers.is_empty() && numbers.is_sorted_by(|a, b| a < b)
            })
        };
        itertools::iproduct!(&rows, &rows, &rows)
            .map(|(a, b, c)| [&a[..], b, c].concat())
            .filter(is_valid)
            .collect()
    }

    /// A sound dealer passes the bound of 1e-3 for 999 seeds in 1,000.
    #[test]
    fn every_strip_of_a_smaller_ticket_is_equally_likely() {
        let columns = vec![vec![1, 2], vec![3, 4, 5, 6], vec![7, 8], vec![9, 10, 11, 12]];
        let numbers = |ticket: &[u16]| ticket.iter().fold(0_u16, |set, n| set | 1 << n) >> 1;
        let tickets = all_tickets(&columns);
        let pairs = tickets
            .iter()
            .cartesian_product(&tickets)
            .filter(|(a, b)| numbers(a) & numbers(b) == 0);
        let places: HashMap<_, _> =
            pairs.map(|(a, b)| vec![a.clone(), b.clone()]).zip(0_usize..).collect();

        let p_value = |deal: &dyn Fn(&mut Sfc64) -> Vec<Vec<u16>>| {
            let mut counts = vec![0; places.len()];
            let mut random = Sfc64::for_printing(1, 0);
            (0..12 * places.len()).for_each(|_| counts[places[&deal(&mut random)]] += 1);
            let even = vec![1.0 / places.len() as f64; places.len()];
            ChiSquare::test(&counts, &even).unwrap().p_value
        };
        let mut dealer = StripDealer::new(2, [2, 4, 2, 4]);
        let deal_quickly = |random: &mut Sfc64| {
            let mut strip = Vec::new();
            dealer.deal_quickly(random, |ticket| strip.push(ticket.to_vec()));
            strip
        };
        assert!(p_value(&|random| dealer.deal(random)) > 1e-3);
        assert!(p_value(&deal_quickly) > 1e-3);

        // Taking each ticket's counts with equal chances is the usual mistake.
        dealer
            .choices
            .values_mut()
            .for_each(|choices| choices.iter_mut().zip(1..).for_each(|(choice, n)| choice.1 = n));
        assert!(p_value(&|random| dealer.deal(random)) < 1e-9);
    }
}
