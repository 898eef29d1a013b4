//! Each workload as a competent programmer would first write it: one card at a time, with no
//! vector code. These find less than the kernels do, mostly just the winning turn.

use std::{array::from_fn, hint::black_box};

use bingosim::{BingoLocation, Deck};
use rand::{prelude::*, rngs::SmallRng};

/// Moves `take` random items to the front. This is faster than rand's exact shuffles, and so the
/// harder baseline; its bias of 2^-57 does not matter for timing.
fn shuffle(items: &mut [u8], take: usize, random: &mut SmallRng) {
    for place in 0..take {
        let offset = (u128::from(random.next_u64()) * (items.len() - place) as u128) >> 64;
        items.swap(place, place + offset as usize);
    }
}

fn from_one<const N: usize>() -> [u8; N] {
    from_fn(|index| index as u8 + 1)
}

/// The turn of the first line of a 5x5 card, whose cells are marked on `turn(row, col)`.
fn first_line(turn: impl Fn(usize, usize) -> u8) -> u8 {
    fn line(turn_of: impl Fn(usize) -> u8) -> u8 {
        (0..5).map(turn_of).fold(0, u8::max)
    }
    let straight = (0..5).map(|a| line(|b| turn(a, b)).min(line(|b| turn(b, a))));
    straight.fold(line(|a| turn(a, a)).min(line(|a| turn(a, 4 - a))), u8::min)
}

/// Shuffles, marks, and tests every line after each ball.
pub fn six_by_six(random: &mut SmallRng) -> impl FnMut() {
    let mut cells = from_fn::<_, 36, _>(|cell| cell as u8);
    let mut counts = [[0_u64; 14]; 36];
    let lines = BingoLocation::ALL.map(|line| line.mask().bits());
    move || {
        shuffle(&mut cells, 35, random);
        let mut board = 0_u64;
        let bingo = cells.iter().enumerate().find_map(|(turn, cell)| {
            board |= 1 << cell;
            Some((turn, lines.iter().position(|line| line & !board == 0)?))
        });
        bingo.inspect(|&(turn, line)| counts[turn][line] += 1);
        black_box(&counts);
    }
}

/// A lone card needs only a turn for each of its 24 numbers.
pub fn one_card(random: &mut SmallRng) -> impl FnMut() {
    let mut turns = from_one::<75>();
    move || {
        shuffle(&mut turns, 24, random);
        let mut card: [u8; 25] = from_fn(|cell| turns[cell]);
        card[24] = card[12];
        card[12] = 0;
        black_box(first_line(|row, col| card[5 * row + col]));
    }
}

/// Deals each column five turns from those of its fifteen balls.
pub fn hall(random: &mut SmallRng, cards: usize) -> impl FnMut() {
    let mut turns = from_one::<75>();
    move || {
        shuffle(&mut turns, 74, random);
        let win = |_| {
            let mut card = [[0; 5]; 5];
            for (column, range) in card.iter_mut().zip(turns.chunks_exact_mut(15)) {
                shuffle(range, 5, random);
                column.copy_from_slice(&range[..5]);
            }
            card[2][2] = 0;
            first_line(|row, col| card[col][row])
        };
        black_box((0..cards).map(win).min());
    }
}

/// Looks each card's numbers up in one shuffle.
pub fn deck(random: &mut SmallRng, deck: &Deck) -> impl FnMut() {
    let cards: Vec<[u8; 25]> = deck.cards().map(|card| from_fn(|cell| card[cell] as u8)).collect();
    let mut turns: [u8; 256] = from_fn(|ball| ball as u8);
    move || {
        shuffle(&mut turns[1..=75], 74, random);
        let win = |card: &[u8; 25]| {
            let marked = card.map(|ball| turns[usize::from(ball)]);
            first_line(|row, col| marked[5 * row + col])
        };
        black_box(cards.iter().map(win).min());
    }
}

/// Gives each row five columns, until no column is empty, and fills each with rising numbers. This
/// usual method is not quite uniform, so it does an easier job than the kernel.
pub fn tickets(random: &mut SmallRng, tickets: usize) -> impl FnMut() {
    let mut turns = from_one::<91>();
    let mut numbers = from_one::<90>();
    let mut cols: [u8; 9] = from_fn(|col| col as u8);
    move || {
        shuffle(&mut turns[1..], 89, random);
        let win = |_| {
            let layout = loop {
                let rows = [(); 3].map(|()| {
                    shuffle(&mut cols, 5, random);
                    cols[..5].iter().fold(0_u16, |row, col| row | 1 << col)
                });
                if (rows[0] | rows[1] | rows[2]).count_ones() == 9 {
                    break rows;
                }
            };
            let mut finished = [0; 3];
            let mut rest = &mut numbers[..];
            for (col, size) in [9, 10, 10, 10, 10, 10, 10, 10, 11].into_iter().enumerate() {
                let range = rest.split_off_mut(..size).expect("the sizes add up to 90");
                let rows = (0..3).filter(|&row| layout[row] >> col & 1 == 1);
                let count = rows.clone().count();
                shuffle(range, count, random);
                range[..count].sort_unstable();
                for (row, &number) in rows.zip(&*range) {
                    finished[row] = finished[row].max(turns[usize::from(number)]);
                }
            }
            finished.into_iter().min()
        };
        black_box((0..tickets).map(win).min());
    }
}
