//! Vector code that rolls a set of dice in every lane.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use super::row::{Lane, Row};
use crate::sim::{
    dice::Cup,
    stream::{Block, GENERATORS, LANES, Purpose, Sfc64},
};

/// A random 16-bit word for each lane: four from each output, low bits first.
#[repr(align(64))]
struct Words([u64; LANES / 4]);

/// Generators that run side by side, and a spare for the words that are rejected.
pub struct Roller {
    level: Level,
    state: [[u64; GENERATORS]; 3],
    counter: u64,
    spare: Sfc64,
    words: Words,
}

impl Roller {
    pub fn new(level: Level, block: &Block, purpose: Purpose) -> Self {
        let mut generator = block.generators(purpose);
        let lanes = [(); GENERATORS].map(|()| generator());
        let state = [0, 1, 2].map(|part| lanes.each_ref().map(|lane| lane.state[part]));
        let (counter, spare) = (lanes[0].counter, generator());
        Self { level, state, counter, spare, words: Words([0; LANES / 4]) }
    }

    /// Rolls every die once in each lane, die `i` into `faces[i]`.
    pub fn roll<T: Lane>(&mut self, cups: &[Cup], faces: &mut [Row<T>]) {
        dispatch!(self.level, simd => {
            for cup in cups {
                self.generate(simd);
                let words = bytemuck::cast_mut(&mut self.words.0);
                replace_rejected(simd, words, cup, &mut self.spare);
                read_dice(words, cup, faces);
            }
        });
    }

    /// The next row of words, untouched.
    pub fn raw_words(&mut self) -> &[u8] {
        dispatch!(self.level, simd => self.generate(simd));
        bytemuck::cast_slice(&self.words.0)
    }

    #[inline(always)]
    fn generate<S: Simd>(&mut self, simd: S) {
        // Eight generators at a time are as many as AVX2 has registers for.
        for first in (0..GENERATORS).step_by(8) {
            let group = first..first + 8;
            let mut a = u64x8::from_slice(simd, &self.state[0][group.clone()]);
            let mut b = u64x8::from_slice(simd, &self.state[1][group.clone()]);
            let mut c = u64x8::from_slice(simd, &self.state[2][group.clone()]);
            let mut counter = u64x8::splat(simd, self.counter);
            for outputs in self.words.0.chunks_exact_mut(GENERATORS) {
                let output = a + counter + b;
                (a, b, c) = (b ^ (b >> 11), c + (c << 3), ((c << 24) | (c >> 40)) + output);
                counter += 1;
                output.store_slice(&mut outputs[group.clone()]);
            }
            a.store_slice(&mut self.state[0][group.clone()]);
            b.store_slice(&mut self.state[1][group.clone()]);
            c.store_slice(&mut self.state[2][group]);
        }
        self.counter += (self.words.0.len() / GENERATORS) as u64;
        if cfg!(target_endian = "big") {
            let words: &mut [u16] = bytemuck::cast_slice_mut(&mut self.words.0);
            words.chunks_exact_mut(4).for_each(<[u16]>::reverse);
        }
    }
}

#[inline(always)]
fn replace_rejected<S: Simd>(simd: S, words: &mut [u16; LANES], cup: &Cup, spare: &mut Sfc64) {
    let (outcomes, surplus) = (cup.outcomes as u16, cup.surplus());
    for words in words.chunks_exact_mut(4 * S::u16s::LEN) {
        let mut lowest = S::u16s::splat(simd, u16::MAX);
        for vector in words.chunks_exact(S::u16s::LEN) {
            lowest = lowest.min(S::u16s::from_slice(simd, vector) * outcomes);
        }
        if lowest.simd_ge(surplus).all_true() {
            continue;
        }
        let mut rejected = 0_u128;
        for (index, vector) in words.chunks_exact(S::u16s::LEN).enumerate() {
            let mask = (S::u16s::from_slice(simd, vector) * outcomes).simd_lt(surplus);
            rejected |= u128::from(mask.to_bitmask()) << (index * S::u16s::LEN);
        }
        while rejected != 0 {
            words[rejected.trailing_zeros() as usize] = cup.redraw(spare);
            rejected &= rejected - 1;
        }
    }
}

/// Left to the compiler, which finds the multiply-high instruction that `fearless_simd` lacks.
#[inline(always)]
fn read_dice<T: Lane>(words: &[u16; LANES], cup: &Cup, faces: &mut [Row<T>]) {
    for die in &cup.dice {
        let (scale, sides) = (die.scale, u32::from(die.sides));
        for (face, word) in faces[die.index].iter_mut().zip(words) {
            *face = T::new(((u32::from(word.wrapping_mul(scale)) * sides) >> 16) as usize);
        }
    }
}
