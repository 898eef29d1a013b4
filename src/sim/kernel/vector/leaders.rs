//! Which of several cards win first.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{Int, LANES, LaneSet, PerLane, load, splat, store, width};

/// Cuts one batch of a hall after another into stretches: the lanes that belong to one trial.
pub struct Stretches {
    cards: usize,
    /// The cards that the first stretch's trial had in earlier batches.
    before: usize,
    /// The cards that the last stretch's trial has had so far, or 0 if it has had them all.
    after: usize,
    ends: Vec<usize>,
}

impl Stretches {
    pub fn new(cards: usize) -> Self {
        Self { cards, before: 0, after: 0, ends: Vec::new() }
    }

    /// Moves on to the next batch.
    pub fn advance(&mut self) {
        self.before = self.after;
        self.after = (self.after + LANES) % self.cards;
        self.ends.clear();
        self.ends.extend((self.cards - self.before..LANES).step_by(self.cards));
        self.ends.push(LANES);
    }

    /// The lane after the last of each stretch.
    pub fn ends(&self) -> &[usize] {
        &self.ends
    }

    /// The lanes of each stretch.
    pub fn lanes(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| start..end)
    }

    /// Whether the first stretch belongs to the same trial as the last of the batch before.
    pub fn continues_a_trial(&self) -> bool {
        self.before > 0
    }

    /// How many stretches complete their trials. All do, except perhaps the last.
    pub fn trials_ended(&self) -> usize {
        self.ends.len() - usize::from(self.after > 0)
    }
}

/// The earliest win in a stretch of lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leader {
    pub turn: usize,
    /// The first lane that wins then.
    pub lane: usize,
    /// How many lanes win then.
    pub cards: usize,
}

impl Leader {
    /// Behind every card.
    pub const NONE: Self = Self { turn: usize::MAX, lane: 0, cards: 0 };
}

/// Finds the leader of each of the stretches that have these `ends`.
pub fn leaders<T: Int>(level: Level, wins: &PerLane<T>, ends: &[usize], out: &mut [Leader]) {
    dispatch!(level, simd => leaders_in(simd, wins, ends, out));
}

#[inline(always)]
fn leaders_in<S: Simd, T: Int>(simd: S, wins: &PerLane<T>, ends: &[usize], out: &mut [Leader]) {
    let width = width::<S, T>(simd);
    let lanes = T::Vector::<S>::from_fn(simd, T::new);
    let mut start = 0;
    for (&end, out) in ends.iter().zip(out) {
        // The last vector may run on into the next stretch, whose lanes must not win here.
        let last = start + (end - start - 1) / width * width;
        let is_inside = lanes.simd_lt(T::new(end - last));
        let last_wins = is_inside.select(load(simd, wins, last), splat(simd, T::NEVER));

        let mut earliest = last_wins;
        let mut at = start;
        while at < last {
            earliest = earliest.min(load(simd, wins, at));
            at += width;
        }
        let turn = earliest.reduce_min();
        let winners = last_wins.simd_eq(turn).to_bitmask();
        let mut lane = last + winners.trailing_zeros() as usize;
        let mut cards = winners.count_ones();
        while at > start {
            at -= width;
            let winners = load(simd, wins, at).simd_eq(turn).to_bitmask();
            lane = if winners == 0 { lane } else { at + winners.trailing_zeros() as usize };
            cards += winners.count_ones();
        }
        *out = Leader { turn: turn.get(), lane, cards: cards as usize };
        start = end;
    }
}

/// How a card does against the best so far in each lane.
#[derive(Default)]
pub struct Challenge {
    /// The lanes in which it wins no later.
    pub leading: LaneSet,
    /// The lanes in which it wins sooner.
    pub ahead: LaneSet,
}

/// Compares `wins` with `best`, and lowers `best` to them.
pub fn challenge<T: Int>(level: Level, wins: &PerLane<T>, best: &mut PerLane<T>) -> Challenge {
    dispatch!(level, simd => challenge_in(simd, wins, best))
}

#[inline(always)]
fn challenge_in<S: Simd, T: Int>(simd: S, wins: &PerLane<T>, best: &mut PerLane<T>) -> Challenge {
    let width = width::<S, T>(simd);
    let mut lanes = Challenge::default();
    for at in (0..LANES).step_by(width) {
        let win = load(simd, wins, at);
        let so_far = load(simd, best, at);
        lanes.ahead.put(at, width, win.simd_lt(so_far).to_bitmask());
        lanes.leading.put(at, width, win.simd_le(so_far).to_bitmask());
        store::<S, T>(win.min(so_far), best, at);
    }
    lanes
}
