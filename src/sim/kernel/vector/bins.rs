//! A 16-bit number that says how the game in a lane ended.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{Int, LANES, LaneSet, PerLane, Sets, load, members::Members};
use crate::sim::counts::WaySet;

/// How games that finish one or two ways are numbered: as `[second][turn][credited]` in a table.
///
/// `credited` is the way that the fair rule picks. `second` is 0 if that was the only way finished,
/// and otherwise one more than the other. A large game has room for only the first few `second`s.
#[derive(Clone, Copy)]
pub struct Binning {
    ways: usize,
    /// The bins for each value of `second`.
    stride: usize,
    seconds: usize,
}

impl Binning {
    pub fn new(balls: usize, ways: usize) -> Self {
        let stride = (balls + 1) * ways;
        Self { ways, stride, seconds: ((1 << 16) / stride).min(ways + 1) }
    }

    pub fn count(self) -> usize {
        self.seconds * self.stride
    }

    /// The turn, the finished ways and the credited way of the games in a bin.
    pub fn game(self, bin: usize) -> (usize, WaySet, usize) {
        let second = bin / self.stride;
        let credited = bin % self.ways;
        let other = second.checked_sub(1).unwrap_or(credited);
        (bin % self.stride / self.ways, WaySet(1 << credited | 1 << other), credited)
    }
}

/// Gives each lane its bin, and returns those that have none. Of two ways, a negative coin credits
/// the later.
pub fn bins<T: Int>(
    level: Level,
    binning: Binning,
    turns: &PerLane<T>,
    finished: &Sets<T>,
    coins: &PerLane<i8>,
    out: &mut PerLane<u16>,
) -> LaneSet {
    dispatch!(level, simd => bins_in(simd, binning, turns, &finished.0, coins, out))
}

#[inline(always)]
fn bins_in<S: Simd, T: Int>(
    simd: S,
    Binning { ways, stride, seconds }: Binning,
    turns: &PerLane<T>,
    finished: &[PerLane<T>],
    coins: &PerLane<i8>,
    out: &mut PerLane<u16>,
) -> LaneSet {
    let width = S::u8s::LEN;
    let mut unbinned = LaneSet::default();
    for at in (0..LANES).step_by(width) {
        let Members { count, lowest, highest } = Members::of(simd, finished, at);
        let picks_highest = load(simd, coins, at).simd_lt(0);
        let credited = picks_highest.select(highest, lowest);
        let other = picks_highest.select(lowest, highest);
        let second = count.simd_eq(1).select(S::u8s::splat(simd, 0), other + 1);
        unbinned.put(at, width, (count.simd_ge(3) | second.simd_ge(seconds as u8)).to_bitmask());

        // This overflows only in the lanes that have no bin.
        let turns = T::load_words(simd, &turns[at..]);
        let credited = credited.widen();
        let second = second.widen();
        let bins = [
            second.0 * stride as u16 + turns.0 * ways as u16 + credited.0,
            second.1 * stride as u16 + turns.1 * ways as u16 + credited.1,
        ];
        bins[0].store_slice(&mut out[at..at + width / 2]);
        bins[1].store_slice(&mut out[at + width / 2..at + width]);
    }
    unbinned
}
