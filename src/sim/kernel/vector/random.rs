//! Sixteen random generators that run side by side.
//!
//! In each *step* every generator gives 64 bits. These go to the next lanes in the order of the
//! generators, from the low bits up: eight lanes each as bytes, or four as the words for dice.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{LANES, PerLane};
use crate::sim::stream::{Block, GENERATORS, Purpose, Sfc64};

#[cfg(target_endian = "big")]
compile_error!("outputs are split into lanes in little-endian order, which the seed promise needs");

/// Random bytes for every lane.
pub struct RandomBytes {
    level: Level,
    generators: Generators,
}

impl RandomBytes {
    pub fn new(level: Level, block: &Block, purpose: Purpose) -> Self {
        let mut next = block.generators(purpose);
        Self { level, generators: Generators::new([(); GENERATORS].map(|()| next())) }
    }

    /// Fills each of `out` in turn.
    pub fn fill(&mut self, out: &mut [PerLane<i8>]) {
        self.fill_while(out, || ());
    }

    /// The same, calling `meanwhile` every few steps. Generating keeps only the CPU's vector units
    /// busy, so a little scalar work in between is nearly free.
    pub fn fill_while(&mut self, out: &mut [PerLane<i8>], meanwhile: impl FnMut()) {
        dispatch!(self.level, simd => fill_in(simd, &mut self.generators, out, meanwhile));
    }
}

#[inline(always)]
fn fill_in<S: Simd>(
    simd: S,
    generators: &mut Generators,
    out: &mut [PerLane<i8>],
    mut meanwhile: impl FnMut(),
) {
    for first in (0..GENERATORS / 2).step_by(S::u64s::LEN) {
        let mut pair = GeneratorPair::load(simd, generators, first);
        for bytes in &mut *out {
            for step in bytes[..LANES].as_chunks_mut::<{ 8 * GENERATORS }>().0 {
                for (half, output) in pair.next().into_iter().enumerate() {
                    let out = &mut step[8 * (half * GENERATORS / 2 + first)..][..S::i8s::LEN];
                    output.bitcast::<S::i8s>().store_slice(out);
                }
            }
            meanwhile();
        }
        pair.store(generators, first);
    }
    generators.count_steps(out.len() * LANES / (8 * GENERATORS));
}

/// The states of the [`Sfc64`], as `[half][part][generator]`. They share one counter.
#[repr(align(64))]
pub struct Generators {
    states: [[[u64; GENERATORS / 2]; 3]; 2],
    counter: u64,
}

impl Generators {
    pub fn new(all: [Sfc64; GENERATORS]) -> Self {
        use std::array::from_fn;
        let state =
            |half: usize, part: usize, index: usize| all[half * GENERATORS / 2 + index].state[part];
        let states = from_fn(|half| from_fn(|part| from_fn(|index| state(half, part, index))));
        Self { states, counter: all[0].counter }
    }

    /// Moves the counter on, once every [`GeneratorPair`] has taken these steps.
    #[inline(always)]
    pub fn count_steps(&mut self, steps: usize) {
        self.counter += steps as u64;
    }
}

/// A vector of generators from each half, in registers. One works while the other awaits a result.
pub struct GeneratorPair<S: Simd> {
    states: [[S::u64s; 3]; 2],
    counter: S::u64s,
}

impl<S: Simd> GeneratorPair<S> {
    /// Takes the generators of each half from `first` on.
    #[inline(always)]
    pub fn load(simd: S, from: &Generators, first: usize) -> Self {
        let counter = S::u64s::splat(simd, from.counter);
        let mut states = [[counter; 3]; 2];
        for (vector, part) in states.as_flattened_mut().iter_mut().zip(from.states.as_flattened()) {
            *vector = S::u64s::from_slice(simd, &part[first..first + S::u64s::LEN]);
        }
        Self { states, counter }
    }

    #[inline(always)]
    pub fn store(&self, to: &mut Generators, first: usize) {
        for (vector, part) in self.states.as_flattened().iter().zip(to.states.as_flattened_mut()) {
            vector.store_slice(&mut part[first..first + S::u64s::LEN]);
        }
    }

    /// [`Sfc64::next`], for each generator.
    #[inline(always)]
    pub fn next(&mut self) -> [S::u64s; 2] {
        let mut outputs = [self.counter; 2];
        for ([a, b, c], output) in self.states.iter_mut().zip(&mut outputs) {
            *output += *a + *b;
            *a = *b ^ (*b >> 11);
            *b = *c + (*c << 3);
            *c = ((*c << 24) | (*c >> 40)) + *output;
        }
        self.counter += 1;
        outputs
    }
}
