//! A simulator that shares nothing with `sim`: not its generator, dice, dealers or judging.
//!
//! The replay reads the kernels' dice, and `exact` cannot solve every game. So this is the check
//! for the rest, such as tickets and decks.

use std::collections::BTreeMap;

use bingosim::{Game, Preset, Ties};
use itertools::Itertools;
use rand::{prelude::*, rngs::Xoshiro256PlusPlus};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::{
    sim::kernels::{UNSOLVED, game},
    support::simulator,
};

pub type Random = Xoshiro256PlusPlus;

/// Games by turn, by credited way, by the number of winners, and by a deck's credited card.
type Histograms = [BTreeMap<usize, u64>; 4];

/// A ticket with its layout accepted in proportion to the ways to fill it, so that all are alike.
fn ticket(random: &mut Random) -> Vec<u16> {
    const FIRSTS: [u16; 10] = [1, 10, 20, 30, 40, 50, 60, 70, 80, 91];
    // Six columns of two numbers and three of one have the most fillings.
    const MOST_FILLINGS: u64 = 55 * 45_u64.pow(5) * 10 * 10 * 9;
    let fillings = |col: usize, numbers: usize| {
        let n = u64::from(FIRSTS[col + 1] - FIRSTS[col]);
        [0, n, n * (n - 1) / 2, n * (n - 1) * (n - 2) / 6][numbers]
    };
    let mut rows = [[true, true, true, true, true, false, false, false, false]; 3];
    loop {
        rows.iter_mut().for_each(|row| row.shuffle(random));
        let numbers = |col: usize| rows.iter().filter(|row| row[col]).count();
        let weight: u64 = (0..9).map(|col| fillings(col, numbers(col))).product();
        assert!(weight <= MOST_FILLINGS);
        if random.random_range(0..MOST_FILLINGS) < weight {
            break;
        }
    }
    let mut ticket = vec![0; 27];
    for col in 0..9 {
        let cells = (0..3).filter(|&row| rows[row][col]).map(|row| 9 * row + col);
        let mut numbers = (FIRSTS[col]..FIRSTS[col + 1]).sample(random, cells.clone().count());
        numbers.sort_unstable();
        cells.zip(numbers).for_each(|(cell, number)| ticket[cell] = number);
    }
    ticket
}

/// Picks a number for each cell until it finds one that the card does not have yet.
pub fn card(game: &Game, random: &mut Random) -> Vec<u16> {
    if game.preset() == Preset::Ball90 {
        return ticket(random);
    }
    let (cols, mut card) = (game.size().cols(), vec![0; game.size().cells()]);
    for cell in (0..card.len()).filter(|&cell| Some(cell) != game.free_cell()) {
        let share = game.balls() / cols;
        let (first, balls) =
            if game.has_ranges() { (cell % cols * share, share) } else { (0, game.balls()) };
        let mut numbers =
            std::iter::repeat_with(|| (first + random.random_range(1..=balls)) as u16);
        card[cell] = numbers.find(|number| !card.contains(number)).unwrap();
    }
    card
}

/// Marks ball by ball. Gives the winning turn and the ways that it finished.
fn play(game: &Game, card: &[u16], draw: &[u16]) -> Option<(usize, Vec<usize>)> {
    let (mut cells, mut marks) = (vec![0; game.balls() + 1], 0);
    card.iter()
        .enumerate()
        .for_each(|(cell, &ball)| cells[usize::from(ball)] |= game.size().bit(cell));
    let finished = |marks: u64| game.ways().iter().positions(move |way| way.mask() & !marks == 0);
    marks |= cells[0];
    for (turn, &ball) in (1..).zip(draw) {
        let before = marks;
        marks |= cells[usize::from(ball)];
        if marks != before && finished(marks).count() >= game.need() {
            return Some((
                turn,
                finished(marks).filter(|way| !finished(before).contains(way)).collect(),
            ));
        }
    }
    None
}

/// Plays all but the last `overlooked` cards.
fn naive(game: &Game, trials: u64, overlooked: usize) -> Histograms {
    let (random, mut seen) = (&mut Random::seed_from_u64(1), Histograms::default());
    let mut draw = (1..=game.balls() as u16).collect_vec();
    let deck = game.deck().map(|deck| deck.cards().collect_vec());
    for _ in 0..trials {
        let (mut last_turn, mut wins) = (game.balls(), Vec::new());
        draw.shuffle(random);
        for place in 0..game.cards() - overlooked {
            let card =
                deck.as_ref().map_or_else(|| card(game, random), |deck| deck[place].to_vec());
            if let Some((turn, ways)) = play(game, &card, &draw[..last_turn]) {
                last_turn = turn;
                wins.push((turn, ways, place));
            }
        }
        wins.retain(|(turn, ..)| *turn == last_turn);
        let (turn, ways, place) = wins.choose(random).unwrap();
        let outcome =
            [*turn, *ways.choose(random).unwrap(), wins.len(), deck.as_ref().map_or(0, |_| *place)];
        seen.iter_mut().zip(outcome).for_each(|(seen, value)| *seen.entry(value).or_default() += 1);
    }
    seen
}

fn simulated(game: &Game, trials: u64) -> Histograms {
    let counts = simulator(2).count(game, 1, 0..trials);
    let table = counts.table(Ties::Fair);
    let mut cards: BTreeMap<_, _> =
        counts.cards().iter().map(|card| card.credited).enumerate().collect();
    cards.entry(0).or_insert(trials);
    [
        (1..).zip(table.turns().map(|turn| turn.iter().sum())).collect(),
        (0..game.ways().len()).map(|way| (way, table.way(way).sum())).collect(),
        counts.winners().clone(),
        cards,
    ]
}

/// The chi-square test that two samples have one distribution. Neighbouring values are pooled
/// until the smaller sample, which is the first, expects 20 games.
fn p_value(small: &BTreeMap<usize, u64>, large: &BTreeMap<usize, u64>) -> f64 {
    let [few, many] = [small, large].map(|sample| sample.values().sum::<u64>() as f64);
    let (mut pools, mut pool) = (Vec::new(), [0.0; 2]);
    for value in small.keys().merge(large.keys()).dedup() {
        pool[0] += small.get(value).map_or(0.0, |&games| games as f64);
        pool[1] += large.get(value).map_or(0.0, |&games| games as f64);
        if (pool[0] + pool[1]) * few / (few + many) >= 20.0 {
            pools.push(std::mem::take(&mut pool));
        }
    }
    pools[0] = [pools[0][0] + pool[0], pools[0][1] + pool[1]];
    let statistic = pools.iter().map(|[a, b]| (a * many - b * few).powi(2) / (a + b) / few / many);
    // Where there is one outcome, as with the winners of a single card, nothing can differ.
    ChiSquared::new(pools.len() as f64 - 1.0).map_or(1.0, |chi| chi.sf(statistic.sum()))
}

fn lowest_p_value(name: &str, overlooked: usize) -> f64 {
    let game = game(name);
    let trials = (100_000 / game.cards().max(game.need()) as u64).clamp(4000, 20_000);
    let (naive, simulated) = (naive(&game, trials, overlooked), simulated(&game, 4 * trials));
    naive.iter().zip(&simulated).map(|(small, large)| p_value(small, large)).fold(1.0, f64::min)
}

/// With under 50 tests, a bound of 2e-5 fails for one seed in a thousand.
#[test]
fn kernels_agree_with_a_naive_simulator_where_exact_cannot_help() {
    for name in UNSOLVED {
        let p = lowest_p_value(name, 0);
        assert!(p > 2e-5, "{name}: p = {p}");
    }
}

#[test]
fn the_same_check_notices_one_overlooked_ticket() {
    for name in ["6 tickets", "deck of 9 tickets"] {
        let p = lowest_p_value(name, 1);
        assert!(p < 1e-9, "{name}: p = {p}");
    }
}
