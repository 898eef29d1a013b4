//! Finds the few trials in which a given card keeps up with the leader, at one bit for each trial.
//!
//! Each ball has the set of lanes in which it is out by the leader's turn. A way is finished by then
//! where all its balls are out, which is the intersection of their sets. Leaders only get earlier,
//! so old sets let too many lanes through, and never too few.

use std::ops::Range;

use fearless_simd::{Level, Simd, prelude::*, u64x8};

use super::{
    Int, LANES, LaneSet, Modern, PerLane, dispatch_modern,
    lines::{MOST_LINES, for_lines_of, unrolled},
    load, width,
};
use crate::{Deck, Game, Way};

/// One card of a deck in one lane, and the turn on which it wins there once that is known. These
/// are 32, 16 and 16 bits of one number, which is quicker to copy than three.
#[derive(Clone, Copy, Default)]
pub struct CardInLane(u64);

impl CardInLane {
    pub fn new(card: usize, lane: usize) -> Self {
        Self((card as u64) << 32 | (lane as u64) << 16)
    }

    pub fn won_on(self, turn: usize) -> Self {
        Self(self.0 | turn as u64)
    }

    pub fn card(&self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn lane(&self) -> usize {
        (self.0 >> 16) as usize % LANES
    }

    pub fn turn(&self) -> usize {
        (self.0 as u16).into()
    }
}

pub struct Sieve {
    level: Modern,
    /// Each way as a list of its cells.
    ways: Vec<Vec<usize>>,
    /// The side of the card, if it is square and any one line wins.
    side: Option<usize>,
    /// By ball, the lanes in which it is out. Ball 0 is out in all.
    out: Vec<CacheLine>,
    /// When several ways are needed: the lanes with one way so far, with two, and so on, short of
    /// the number needed.
    nearly: Vec<CacheLine>,
}

#[derive(Clone, Default)]
#[repr(align(64))]
struct CacheLine(LaneSet);

impl Sieve {
    /// There is none below the modern levels, or for ways that are more than a mask.
    pub fn new(game: &Game, level: Level, side: Option<usize>) -> Option<Self> {
        if !game.has_simple_ways() {
            return None;
        }
        let cells = |way: &Way| game.size().cells_in(way.mask()).collect();
        Some(Self {
            level: Modern::of(level)?,
            ways: game.ways().iter().map(cells).collect(),
            side,
            out: vec![CacheLine::default(); game.balls() + 1],
            nearly: vec![CacheLine::default(); game.need() - 1],
        })
    }

    /// From now on, lets a card through only where it wins by the turn in `best`.
    pub fn tighten<T: Int>(&mut self, draws: &[PerLane<T>], best: &PerLane<T>) {
        dispatch_modern!(self.level, simd => for (out, turns) in self.out.iter_mut().zip(draws) {
            let width = width::<_, T>(simd);
            for at in (0..LANES).step_by(width) {
                out.0.put(at, width, load(simd, turns, at).simd_le(load(simd, best, at)).to_bitmask());
            }
        });
    }

    /// Takes `cards` from the front, and adds an entry for each lane in which one gets through,
    /// until there are about enough entries for a batch.
    pub fn sift(&mut self, deck: &Deck, cards: &mut Range<usize>, entries: &mut Vec<CardInLane>) {
        dispatch_modern!(self.level, simd => for card in cards {
            let numbers = deck.card(card);
            let lanes = match self.side {
                Some(4) => self.with_a_line::<_, 4>(simd, numbers),
                Some(5) => self.with_a_line::<_, 5>(simd, numbers),
                Some(6) => self.with_a_line::<_, 6>(simd, numbers),
                _ => self.with_enough_ways(simd, numbers),
            };
            LaneSet(lanes.into()).for_each(#[inline(always)] |lane| entries.push(CardInLane::new(card, lane)));
            if entries.len() > LANES - LANES / 16 {
                break;
            }
        });
    }

    #[inline(always)]
    fn with_enough_ways<S: Simd>(&mut self, simd: S, numbers: &[u16]) -> u64x8<S> {
        let mut through = u64x8::splat(simd, 0);
        let out = &self.out[..];
        self.nearly.iter_mut().for_each(|held| through.store_slice(&mut held.0.0));
        for cells in &self.ways {
            let mut finished = u64x8::splat(simd, u64::MAX);
            for &cell in cells {
                finished &= u64x8::from_slice(simd, &out[usize::from(numbers[cell])].0.0);
            }
            // Each set keeps the lanes that are new to it, and passes the others on.
            for CacheLine(held) in &mut self.nearly {
                let before = u64x8::from_slice(simd, &held.0);
                (before | finished).store_slice(&mut held.0);
                finished &= before;
            }
            through |= finished;
        }
        through
    }

    /// The same for any line, reading each cell once.
    #[inline(always)]
    fn with_a_line<S: Simd, const SIDE: usize>(&self, simd: S, numbers: &[u16]) -> u64x8<S> {
        let mut lines = [u64x8::splat(simd, u64::MAX); MOST_LINES];
        let numbers = &numbers[..SIDE * SIDE];
        let mut through = u64x8::splat(simd, 0);
        unrolled!(row < SIDE => {
            for col in 0..SIDE {
                let out = u64x8::from_slice(simd, &self.out[usize::from(numbers[SIDE * row + col])].0.0);
                for_lines_of::<SIDE>(row, col, #[inline(always)] |line| lines[line] &= out);
            }
        });
        for &line in &lines[..2 + 2 * SIDE] {
            through |= line;
        }
        through
    }
}
