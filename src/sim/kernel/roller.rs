//! Vector code that rolls a set of dice in every lane.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{
    bits_in,
    row::{Lane, Row},
    vector::LaneSet,
};
use crate::sim::{
    dice::Cup,
    stream::{Block, GENERATORS, LANES, Purpose, Sfc64},
};

#[cfg(target_endian = "big")]
compile_error!("outputs are split into lanes in little-endian order, which the seed promise needs");

/// A random 16-bit word for each lane: four from each output, low bits first.
#[repr(align(64))]
struct Words([u64; LANES / 4]);

/// The state of several [`Sfc64`], laid out for vectors.
#[repr(align(64))]
struct Generators {
    state: [[u64; GENERATORS]; 3],
    counter: u64,
}

/// Generators that run side by side, and a spare for the words that are rejected.
pub struct Roller {
    level: Level,
    lanes: Generators,
    spare: Sfc64,
    words: Words,
}

impl Roller {
    pub fn new(level: Level, block: &Block, purpose: Purpose) -> Self {
        let mut generator = block.generators(purpose);
        let lanes = [(); GENERATORS].map(|()| generator());
        let state = [0, 1, 2].map(|part| lanes.each_ref().map(|lane| lane.state[part]));
        let (counter, spare) = (lanes[0].counter, generator());
        Self { level, lanes: Generators { state, counter }, spare, words: Words([0; LANES / 4]) }
    }

    /// Rolls every die once in each lane, die `i` into `faces[i]`.
    pub fn roll<T: Lane>(&mut self, cups: &[Cup], faces: &mut [Row<T>]) {
        dispatch!(self.level, simd => {
            for cup in cups {
                self.lanes.generate(simd, &mut self.words.0);
                read_dice(simd, bytemuck::cast_ref(&self.words.0), cup, &mut self.spare, faces);
            }
        });
    }

    /// Fills rows with random bytes: eight from each output, low bits first.
    pub fn fill(&mut self, rows: &mut [Row<i8>]) {
        dispatch!(self.level, simd => {
            for row in rows {
                self.lanes.generate(simd, bytemuck::cast_slice_mut(&mut row[..LANES]));
            }
        });
    }

    /// The next row of words, untouched.
    pub fn raw_words(&mut self) -> &[u8] {
        dispatch!(self.level, simd => self.lanes.generate(simd, &mut self.words.0));
        bytemuck::cast_slice(&self.words.0)
    }
}

impl Generators {
    #[inline(always)]
    fn generate<S: Simd>(&mut self, simd: S, out: &mut [u64]) {
        // Two vectors of generators at a time hide each other's latency.
        let width = S::u64s::LEN;
        for first in (0..GENERATORS).step_by(2 * width) {
            let places = [first..first + width, first + width..first + 2 * width];
            let mut states = [[S::u64s::splat(simd, 0); 3]; 2];
            for (state, place) in states.iter_mut().zip(places.clone()) {
                for (vector, part) in state.iter_mut().zip(&self.state) {
                    *vector = S::u64s::from_slice(simd, &part[place.clone()]);
                }
            }
            let mut counter = S::u64s::splat(simd, self.counter);
            for outputs in out.chunks_exact_mut(GENERATORS) {
                for ([a, b, c], place) in states.iter_mut().zip(places.clone()) {
                    let output = *a + counter + *b;
                    (*a, *b, *c) =
                        (*b ^ (*b >> 11), *c + (*c << 3), ((*c << 24) | (*c >> 40)) + output);
                    output.store_slice(&mut outputs[place]);
                }
                counter += S::u64s::splat(simd, 1);
            }
            for (state, place) in states.iter().zip(places) {
                for (vector, part) in state.iter().zip(&mut self.state) {
                    vector.store_slice(&mut part[place.clone()]);
                }
            }
        }
        self.counter += (out.len() / GENERATORS) as u64;
    }
}

/// Multiplying a word by a die's sides gives the face in the high half, and in the low half a word
/// for the next die. What is left after the last die says whether the word was surplus.
#[inline(always)]
fn read_dice<S: Simd, T: Lane>(
    simd: S,
    words: &[u16; LANES],
    cup: &Cup,
    spare: &mut Sfc64,
    faces: &mut [Row<T>],
) {
    let width = S::u16s::LEN;
    for at in (0..LANES).step_by(8 * width) {
        let mut tile = [S::u16s::splat(simd, 0); 8];
        for (index, vector) in tile.iter_mut().enumerate() {
            *vector = S::u16s::from_slice(simd, &words[at + index * width..][..width]);
        }
        for die in &cup.dice {
            // If the compiler sees the same number in every lane, it widens to 32 bits, slowly.
            let sides = std::hint::black_box(S::u16s::splat(simd, die.sides));
            let row = &mut faces[die.index][at..at + 8 * width];
            for (pair, out) in tile.chunks_exact_mut(2).zip(row.chunks_exact_mut(2 * width)) {
                let shown = [multiply_high(pair[0], sides), multiply_high(pair[1], sides)];
                T::store_words::<S>(shown, out);
                (pair[0], pair[1]) = (pair[0] * sides, pair[1] * sides);
            }
        }

        let mut lowest = tile[0];
        for rest in tile {
            lowest = lowest.min(rest);
        }
        if lowest.simd_ge(cup.surplus).all_true() {
            continue;
        }
        let mut rejected = LaneSet::default();
        for (index, rest) in tile.into_iter().enumerate() {
            let lane = index * width;
            rejected[lane / 64] |= rest.simd_lt(cup.surplus).to_bitmask() << (lane % 64);
        }
        for (word, &bits) in rejected[..width / 8].iter().enumerate() {
            for lane in bits_in(bits) {
                cup.show(cup.redraw(spare), |die, face| {
                    faces[die][at + 64 * word + lane] = T::new(face)
                });
            }
        }
    }
}

/// `fearless_simd` lacks this instruction, but the compiler finds it.
#[inline(always)]
fn multiply_high<S: Simd, V: SimdBase<S, Element = u16>>(a: V, b: V) -> V {
    let mut high = a;
    for (high, &b) in high.as_mut_slice().iter_mut().zip(b.as_slice()) {
        *high = ((u32::from(*high) * u32::from(b)) >> 16) as u16;
    }
    high
}
