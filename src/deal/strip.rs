//! Deals strips of tickets, each valid strip as likely as any other.
//!
//! A strip is settled by three things: how many numbers each ticket has in each column (its
//! *counts*), in which rows they stand, and which numbers they are. Given the counts, the last two
//! are plain uniform choices. So the counts are picked ticket by ticket, each in proportion to the
//! whole strips that start with it. Filling tickets at random until one fits would favour some.

use std::sync::OnceLock;

use foldhash::HashMap;
use itertools::Itertools;

use crate::{
    Game,
    game::TICKET_ROW,
    sim::{bits_in, stream::Sfc64},
};

/// How many numbers there are in each column.
type ColumnCounts = Vec<u8>;

pub(super) struct StripDealer {
    rows: usize,
    per_row: usize,
    /// The numbers of each column.
    columns: Vec<Vec<u16>>,
    /// The counts that one ticket may have, each with its weight.
    tickets: Vec<(ColumnCounts, u128)>,
    /// By the numbers left in the columns, sorted: the places in `tickets` that lead to a whole
    /// strip, each with the running total of the weights of those strips.
    choices: HashMap<ColumnCounts, Vec<(usize, u128)>>,
}

impl StripDealer {
    pub fn for_90_ball(game: &Game) -> &'static Self {
        static DEALER: OnceLock<StripDealer> = OnceLock::new();
        let column = |col| game.column_range(col).map(|number| number as u16).collect();
        DEALER.get_or_init(|| {
            Self::new(game.size().rows(), TICKET_ROW, (0..game.size().cols()).map(column).collect())
        })
    }

    fn new(rows: usize, per_row: usize, columns: Vec<Vec<u16>>) -> Self {
        let all = columns.iter().map(|_| 1..=rows as u8).multi_cartesian_product();
        let full = all.filter(|counts| usize::from(counts.iter().sum::<u8>()) == rows * per_row);
        // Layouts do not depend on the order of the columns, and are slow to count.
        let (mut tickets, mut known_layouts) = (Vec::new(), HashMap::default());
        let factorial = |n: u8| (1..=u128::from(n)).product::<u128>();
        for counts in full {
            let known = known_layouts.entry(sorted(counts.clone()));
            let mut weight = *known.or_insert_with(|| layouts(&counts, &mut vec![per_row; rows]));
            // A column of n numbers can be shared among tickets in n! / (k1! k2! ...) ways. Every
            // strip has the same n!, so a ticket divides by its own k!. `rows!` keeps it whole.
            for &k in &counts {
                weight *= factorial(rows as u8) / factorial(k);
            }
            tickets.push((counts, weight));
        }
        let common = tickets.iter().fold(0, |common, &(_, weight)| gcd(common, weight));
        tickets.iter_mut().for_each(|(_, weight)| *weight /= common);

        let whole = sorted(columns.iter().map(|numbers| numbers.len() as u8).collect());
        let mut dealer = Self { rows, per_row, columns, tickets, choices: HashMap::default() };
        dealer.weigh(&whole);
        dealer
    }

    /// The weight of all ways to finish a strip with the numbers `left`. It fills in `choices`.
    fn weigh(&mut self, left: &[u8]) -> u128 {
        let tickets_left = usize::from(left.iter().sum::<u8>()) / (self.rows * self.per_row);
        // Each ticket takes from one number of a column to one for each row.
        let possible = tickets_left..=tickets_left * self.rows;
        if left.iter().any(|&count| !possible.contains(&count.into())) {
            return 0;
        } else if tickets_left == 0 {
            return 1;
        } else if let Some(choices) = self.choices.get(left) {
            return choices.last().map_or(0, |&(_, total)| total);
        }
        let (mut choices, mut total, mut rest) = (Vec::new(), 0, Vec::new());
        for ticket in 0..self.tickets.len() {
            let taken = &self.tickets[ticket].0;
            if left.iter().zip(taken).any(|(left, taken)| left < taken) {
                continue;
            }
            rest.clear();
            rest.extend(left.iter().zip(taken).map(|(left, taken)| left - taken));
            rest.sort_unstable();
            if let strips @ 1.. = self.weigh(&rest) {
                total += self.tickets[ticket].1 * strips;
                choices.push((ticket, total));
            }
        }
        self.choices.insert(left.into(), choices);
        total
    }

    /// The tickets of one strip, each row by row with 0 for a blank.
    pub fn deal(&self, random: &mut Sfc64) -> Vec<Vec<u16>> {
        let mut left = self.columns.clone();
        for numbers in &mut left {
            let all = numbers.len();
            random.shuffle_front(numbers, all);
        }
        let (mut strip, mut order) = (Vec::new(), Vec::from_iter(0..left.len()));
        while !left[0].is_empty() {
            // `choices` lists columns from the emptiest. Equal ones keep the order that they had.
            let ranked = order.iter().enumerate().map(|(was, &col)| (left[col].len(), was, col));
            order = ranked.sorted_unstable().map(|(_, _, col)| col).collect();
            let sizes = order.iter().map(|&col| left[col].len() as u8).collect_vec();
            let counts = self.pick_counts(&sizes, random);

            let mut ticket = vec![0; self.rows * left.len()];
            for (&col, filled) in order.iter().zip(self.layout(counts, random)) {
                let kept = left[col].len() - filled.count_ones() as usize;
                let numbers = left[col].drain(kept..).sorted_unstable();
                for (row, number) in bits_in(filled.into()).zip(numbers) {
                    ticket[row * self.columns.len() + col] = number;
                }
            }
            strip.push(ticket);
        }
        strip
    }

    /// The counts of the next ticket, in proportion to the strips that can follow from them.
    fn pick_counts(&self, left: &[u8], random: &mut Sfc64) -> &[u8] {
        let choices = &self.choices[left];
        let drawn = below(choices[choices.len() - 1].1, random);
        let (ticket, _) = choices[choices.partition_point(|&(_, total)| total <= drawn)];
        &self.tickets[ticket].0
    }

    /// The rows that each column fills, as bits. Random ones are tried until every row is full.
    fn layout(&self, counts: &[u8], random: &mut Sfc64) -> Vec<u8> {
        let (mut rows, mut layout) = (Vec::from_iter(0..self.rows), vec![0_u8; counts.len()]);
        loop {
            for (filled, &count) in layout.iter_mut().zip(counts) {
                random.shuffle_front(&mut rows, count.into());
                *filled = rows[..count.into()].iter().map(|row| 1 << row).sum();
            }
            let numbers_in =
                |row: usize| layout.iter().filter(|&filled| filled >> row & 1 == 1).count();
            if (0..self.rows).all(|row| numbers_in(row) == self.per_row) {
                return layout;
            }
        }
    }
}

/// The ways to give columns with these counts their rows, when each row has this much `room`.
fn layouts(counts: &[u8], room: &mut [usize]) -> u128 {
    let Some((&count, later)) = counts.split_first() else { return 1 };
    let open = (0..room.len()).filter(|&row| room[row] > 0).collect_vec();
    let with_rows = |rows: Vec<usize>| {
        rows.iter().for_each(|&row| room[row] -= 1);
        let layouts = layouts(later, room);
        rows.iter().for_each(|&row| room[row] += 1);
        layouts
    };
    open.into_iter().combinations(count.into()).map(with_rows).sum()
}

fn sorted(mut counts: ColumnCounts) -> ColumnCounts {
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

        let p_value = |dealer: &StripDealer| {
            let (mut counts, mut random) = (vec![0; places.len()], Sfc64::for_printing(1, 0));
            (0..12 * places.len()).for_each(|_| counts[places[&dealer.deal(&mut random)]] += 1);
            ChiSquare::test(&counts, &vec![1.0 / places.len() as f64; places.len()])
                .unwrap()
                .p_value
        };
        let mut dealer = StripDealer::new(3, 2, columns);
        assert!(p_value(&dealer) > 1e-3);

        // Taking each ticket's counts with equal chances is the usual mistake.
        dealer
            .choices
            .values_mut()
            .for_each(|choices| choices.iter_mut().zip(1..).for_each(|(choice, n)| choice.1 = n));
        assert!(p_value(&dealer) < 1e-9);
    }
}
