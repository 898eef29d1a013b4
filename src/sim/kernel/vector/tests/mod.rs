//! Each vector function against a scalar twin, on random lanes, at every level that the CPU has.

mod dealing;
mod judging;

use std::ops::Range;

use rand::{prelude::*, rngs::ChaCha8Rng};

use super::*;
use crate::sim::SimdLevel;

type Level = fearless_simd::Level;

/// Runs `check` at each level, with the same random numbers.
fn at_every_level(check: impl Fn(Level, &mut ChaCha8Rng)) {
    for level in SimdLevel::available() {
        // A failure shows what was printed.
        println!("at {level}");
        check(level.proof().unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
    }
}

/// The same, for a short cut.
fn at_modern_levels(check: impl Fn(Modern, &mut ChaCha8Rng)) {
    at_every_level(|level, random| {
        Modern::of(level).into_iter().for_each(|level| check(level, random))
    });
}

/// Random lanes for each of the ranges.
fn lanes<T: Int>(
    random: &mut ChaCha8Rng,
    ranges: impl IntoIterator<Item = Range<usize>>,
) -> Vec<PerLane<T>> {
    let fill = |range: Range<usize>| {
        let mut values = PerLane::new();
        values.fill_with(|| T::new(random.random_range(range.clone())));
        values
    };
    ranges.into_iter().map(fill).collect()
}

/// One lane of a table.
fn lane_of<T: Int>(table: &[PerLane<T>], lane: usize) -> Vec<usize> {
    table.iter().map(|values| values[lane].get()).collect()
}

fn members_of(set: LaneSet) -> Vec<usize> {
    let mut lanes = Vec::new();
    set.for_each(|lane| lanes.push(lane));
    lanes
}

/// Random places for `cells` that join an order which ends with `balls`.
fn places<T: Int>(random: &mut ChaCha8Rng, cells: usize, balls: usize) -> Vec<PerLane<T>> {
    lanes(random, (balls - cells + 1..=balls).map(|sides| 0..sides))
}

/// Where each cell ends up, found by writing the order down.
fn plain_positions(places: &[usize], balls: usize) -> Vec<usize> {
    let mut order = vec![None; balls - places.len()];
    places.iter().enumerate().for_each(|(cell, &place)| order.insert(place, Some(cell)));
    let position = |cell| order.iter().position(|&ball| ball == Some(cell)).unwrap() + 1;
    (0..places.len()).map(position).collect()
}

/// A random table of turns for each stretch of a hall's second batch.
struct RandomDraws<T> {
    ends: Vec<usize>,
    turns: Vec<T>,
}

impl<T: Int> RandomDraws<T> {
    const STRIDE: usize = 80;

    fn new(random: &mut ChaCha8Rng, cards: usize) -> Self {
        let mut stretches = Stretches::new(cards);
        (0..2).for_each(|_| stretches.advance());
        let entries = stretches.ends().len() * Self::STRIDE + PIECE;
        let turns = (0..entries).map(|_| T::new(random.random_range(1..20))).collect();
        Self { ends: stretches.ends().to_vec(), turns }
    }

    fn draws(&self) -> Draws<'_, T> {
        Draws { ends: &self.ends, turns: &self.turns, stride: Self::STRIDE, balls: 75 }
    }

    fn turn(&self, lane: usize, ball: usize) -> usize {
        self.turns[self.ends.partition_point(|&end| end <= lane) * Self::STRIDE + ball].get()
    }
}
