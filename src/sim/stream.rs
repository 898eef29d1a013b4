//! Where the randomness of every trial comes from.
//!
//! A run is cut into blocks of trials. ChaCha8, keyed by the seed, seeds fresh sfc64 generators for
//! each block, so a trial depends on the rules, the seed and its number alone. Whatever changes
//! which bits a trial reads, here or in a kernel, needs a new [`STREAM_VERSION`].

use std::ops::Range;

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::stock::most_games_in_a_deal;
use crate::Game;

/// The version of the promise that a seed always gives the same trials.
pub const STREAM_VERSION: u32 = 1;

/// The trials or cards in one batch. It is the same on every CPU, so all read the same bits.
pub(super) const LANES: usize = 512;
/// The generators that fill a row of lanes side by side.
pub(super) const GENERATORS: usize = 16;

/// Enough work to hide the cost of seeding, and little enough to share out and to stop on.
pub(super) const CARDS_IN_A_BLOCK: usize = 1 << 17;

pub(super) fn trials_in_a_block(game: &Game) -> usize {
    let trials = (CARDS_IN_A_BLOCK / game.cards()).max(1);
    match game.random_strips() {
        Some(strips) => trials.next_multiple_of(most_games_in_a_deal(strips)),
        None if game.deck().is_some() => trials.next_multiple_of(LANES),
        None => trials,
    }
}

/// The blocks that hold `trials`.
pub(super) fn blocks_of(game: &Game, trials: &Range<u64>) -> Range<u64> {
    let size = trials_in_a_block(game) as u64;
    if trials.is_empty() { 0..0 } else { trials.start / size..trials.end.div_ceil(size) }
}

/// Each use has generators of its own, so that no use can shift the bits of another.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Cards = 0,
    /// Whole draws, or the order of balls with equal keys.
    Draws = 1,
    WayPicks = 2,
    CardPicks = 3,
    /// Details that a trace shows and no count depends on.
    Trace = 4,
    /// With one random card, the pick between exactly two ways.
    WayCoins = 5,
    /// Cards that are dealt to be printed or kept, and not for one trial.
    Printing = 6,
}

/// One block of a run, and which of its trials are wanted.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub seed: u64,
    pub index: u64,
    /// The trials before these are played too, to reach the same place in the stream.
    pub wanted: Range<usize>,
}

impl Block {
    /// Seeds a kernel's generators until it is given its first block.
    pub const UNSET: Self = Self { seed: 0, index: 0, wanted: 0..0 };

    /// Block `index`, with those of `trials` wanted that fall in it.
    pub fn new(game: &Game, seed: u64, index: u64, trials: &Range<u64>) -> Self {
        let size = trials_in_a_block(game) as u64;
        let within = |trial: u64| trial.saturating_sub(index * size).min(size) as usize;
        Self { seed, index, wanted: within(trials.start)..within(trials.end) }
    }

    /// The wanted lanes of the batch whose lane 0 is trial `first`.
    pub fn wanted_lanes(&self, first: usize) -> Range<usize> {
        let lane = |trial: usize| trial.saturating_sub(first).min(LANES);
        lane(self.wanted.start)..lane(self.wanted.end)
    }

    /// An endless supply of independent generators.
    pub fn generators(&self, purpose: Purpose) -> impl FnMut() -> Sfc64 + use<> {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8] = purpose as u8;
        Sfc64::supply(key, self.index)
    }

    pub fn generator(&self, purpose: Purpose) -> Sfc64 {
        self.generators(purpose)()
    }
}

/// Chris Doty-Humphrey's sfc64, from PractRand.
#[derive(Clone, Debug)]
pub(crate) struct Sfc64 {
    pub state: [u64; 3],
    pub counter: u64,
}

impl Sfc64 {
    /// Generators that are seeded one after another from a stream of ChaCha8.
    pub fn supply(key: [u8; 32], stream: u64) -> impl FnMut() -> Self {
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(stream);
        move || Self { state: [(); 3].map(|()| chacha.next_u64()), counter: 1 }
    }

    /// The generator for card or strip number `index` of those that a seed deals to be kept.
    pub fn for_printing(seed: u64, index: u64) -> Self {
        Block { seed, index, wanted: 0..0 }.generator(Purpose::Printing)
    }

    /// Moves `count` random items to the front, in a random order.
    #[inline]
    pub fn shuffle_front<T>(&mut self, items: &mut [T], count: usize) {
        for place in 0..count {
            items.swap(place, place + self.pick(items.len() - place));
        }
    }

    #[inline]
    pub fn next(&mut self) -> u64 {
        let [a, b, c] = self.state;
        let output = a.wrapping_add(b).wrapping_add(self.counter);
        self.state = [b ^ b >> 11, c.wrapping_add(c << 3), c.rotate_left(24).wrapping_add(output)];
        self.counter += 1;
        output
    }

    /// An exactly uniform number below `bound`, by Lemire's multiply-and-reject method.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.next()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Fills `out` as calls to [`below`](Self::below) would. That divides whenever the low half of
    /// the product is below the bound, which for a large bound is often; this divides once.
    #[inline(always)]
    pub fn fill_below(&mut self, bound: u64, out: &mut [u64]) {
        let surplus = bound.wrapping_neg() % bound;
        let mut generator = self.clone();
        let mut filled = 0;
        while filled < out.len() {
            let product = u128::from(generator.next()) * u128::from(bound);
            out[filled] = (product >> 64) as u64;
            filled += usize::from(product as u64 >= surplus);
        }
        *self = generator;
    }

    /// One of `choices` places. A lone choice uses no randomness.
    #[inline]
    pub fn pick(&mut self, choices: usize) -> usize {
        if choices == 1 { 0 } else { self.below(choices as u64) as usize }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of NumPy's `SFC64` from the same state.
    #[test]
    fn sfc64_gives_its_known_answers() {
        let state = [0x0123_4567_89ab_cdef, 0xfedc_ba98_7654_3210, 0xdead_beef_cafe_f00d];
        let mut generator = Sfc64 { state, counter: 1 };
        let outputs: Vec<u64> = (0..1000).map(|_| generator.next()).collect();
        assert_eq!(outputs[..3], [0, 0xd2df_177d_4851_690d, 0x4224_2b89_6c06_4a6c]);
        assert_eq!(outputs[999], 0x3131_7da2_14bf_efe1);
    }

    /// Without rejection, this bound would give multiples of 3 half of the time.
    #[test]
    fn large_bounds_are_not_biased() {
        let mut generator = Block::UNSET.generator(Purpose::Cards);
        let multiples = (0..30_000).filter(|_| generator.below(3 << 62).is_multiple_of(3)).count();
        // Five standard errors: sqrt(30,000 * 1/3 * 2/3) is 82.
        assert!(multiples.abs_diff(10_000) < 410, "{multiples}");
    }
}
