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

pub(crate) struct StripDealer<const COLS: usize = 9> {
    per_row: u8,
    /// Each column's lowest number, and how many it has.
    lowest: [u16; COLS],
    sizes: ColumnCounts<COLS>,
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
        // Layouts do not depend on the order of the columns, and are slow to count.
        let mut known_layouts = HashMap::default();
        let mut tickets = Vec::new();
        for counts in (0..COLS).map(|_| 1..=ROWS as u8).multi_cartesian_product() {
            if counts.iter().sum::<u8>() != ROWS as u8 * per_row {
                continue;
            }
            let counts = array::from_fn(|col| counts[col]);
            let known = known_layouts.entry(sorted(counts));
            let layouts = *known.or_insert_with(|| count_layouts(&counts, [per_row; ROWS]));
            // A column of n numbers can be shared among tickets in n! / (k1! k2! ...) ways. Every
            // strip has the same n!, so a ticket divides by its own k!. 3! / k! keeps that whole.
            let shares = counts.iter().map(|&k| [6, 6, 3, 1][usize::from(k)]);
            tickets.push((counts, layouts * shares.product::<u128>()));
        }
        let common = tickets.iter().fold(0, |common, &(_, weight)| gcd(common, weight));
        tickets.iter_mut().for_each(|(_, weight)| *weight /= common);

        let lowest = array::from_fn(|col| 1 + u16::from(sizes[..col].iter().sum::<u8>()));
        let mut dealer = Self { per_row, lowest, sizes, tickets, choices: HashMap::default() };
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
        self.deal_to(random, |ticket| strip.push(ticket.to_vec()));
        strip
    }

    /// Shows each ticket of one strip to `take`.
    pub fn deal_to(&self, generator: &mut Sfc64, mut take: impl FnMut(&[u16])) {
        // A copy of the generator can stay in registers.
        let random = &mut generator.clone();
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
            let layout = self.pick_layout(counts, random);

            let mut ticket = [[0; COLS]; ROWS];
            for (index, &col) in order.iter().enumerate() {
                let mut numbers = 0;
                for _ in 0..counts[index] {
                    left[col] -= 1;
                    numbers |= 1 << piles[col][usize::from(left[col])];
                }
                for (bit, number) in bits_in(layout[index].into()).zip(bits_in(numbers)) {
                    ticket[bit / 8][col] = self.lowest[col] + number as u16;
                }
            }
            take(ticket.as_flattened());
        }
        *generator = random.clone();
    }

    /// The counts of the next ticket, in proportion to the strips that can follow from them.
    #[inline]
    fn pick_counts(&self, left: ColumnCounts<COLS>, random: &mut Sfc64) -> ColumnCounts<COLS> {
        let choices = &self.choices[&left];
        let drawn = below(choices[choices.len() - 1].1, random);
        choices[choices.partition_point(|&(_, total)| total <= drawn)].0
    }

    /// The rows that each column fills. Random ones are tried until every row is full.
    ///
    /// Row `r` is a 1 in byte `r`, so that the sum of the columns counts the numbers of each row.
    #[inline]
    fn pick_layout(&self, counts: ColumnCounts<COLS>, random: &mut Sfc64) -> [u32; COLS] {
        const ALL_ROWS: u32 = 0x01_01_01;
        let mut rows = [0x01, 0x01_00, 0x01_00_00];
        let mut layout = [0; COLS];
        while layout.iter().sum::<u32>() != ALL_ROWS * u32::from(self.per_row) {
            for (filled, count) in layout.iter_mut().zip(counts) {
                rows.swap(0, random.pick(3));
                *filled = rows[0];
                if count > 1 {
                    rows.swap(1, 1 + random.pick(2));
                    *filled = if count == 2 { rows[0] + rows[1] } else { ALL_ROWS };
                }
            }
        }
        layout
    }
}

/// The ways to give columns with these counts their rows, when each row has this much `room`.
fn count_layouts(counts: &[u8], room: [u8; ROWS]) -> u128 {
    let Some((&count, later)) = counts.split_first() else { return 1 };
    let mut layouts = 0;
    for rows in (0..ROWS).filter(|&row| room[row] > 0).combinations(count.into()) {
        let mut room = room;
        rows.iter().for_each(|&row| room[row] -= 1);
        layouts += count_layouts(later, room);
    }
    layouts
}

fn sorted<const COLS: usize>(mut counts: ColumnCounts<COLS>) -> ColumnCounts<COLS> {
    counts.sort_unstable();
    counts
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// An exactly uniform number below `bound`.
#[inline]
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

        let p_value = |dealer: &StripDealer<4>| {
            let (mut counts, mut random) = (vec![0; places.len()], Sfc64::for_printing(1, 0));
            (0..12 * places.len()).for_each(|_| counts[places[&dealer.deal(&mut random)]] += 1);
            ChiSquare::test(&counts, &vec![1.0 / places.len() as f64; places.len()])
                .unwrap()
                .p_value
        };
        let mut dealer = StripDealer::new(2, [2, 4, 2, 4]);
        assert!(p_value(&dealer) > 1e-3);

        // Taking each ticket's counts with equal chances is the usual mistake.
        dealer
            .choices
            .values_mut()
            .for_each(|choices| choices.iter_mut().zip(1..).for_each(|(choice, n)| choice.1 = n));
        assert!(p_value(&dealer) < 1e-9);
    }
}
