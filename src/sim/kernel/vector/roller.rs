//! Rolls a set of dice in every lane.

use std::hint::black_box;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{
    Int, LANES, LaneSet, Modern, PerLane, WIDEST, dispatch_modern, multiply_high, narrow,
    random::{GeneratorPair, Generators},
};
use crate::sim::{
    dice::{self, Cup},
    stream::{Block, GENERATORS, Purpose, Sfc64},
};

/// The lanes that get a 16-bit word in one step of the generators.
const WORDS_IN_A_STEP: usize = 4 * GENERATORS;

/// The generators of the two halves. Each gives four words, so a [`GeneratorPair`] holds the words
/// of neighbouring lanes in turns of eight, which is how [`Int::store_words`] takes them.
const HALVES: [usize; GENERATORS] = [0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15];

pub struct Roller {
    level: Level,
    purpose: Purpose,
    cups: Vec<VectorCup>,
    generators: Generators,
    /// Replaces the words that are surplus.
    spare: Sfc64,
}

struct VectorCup {
    cup: Cup,
    /// By die: its place in the list of all dice, and its sides.
    indices: Vec<usize>,
    sides: Vec<Sides>,
    /// The lanes whose latest word was surplus.
    surplus: LaneSet,
}

/// The sides of a die, in every lane of a vector.
type Sides = [u16; WIDEST / 2];

impl Roller {
    /// A roller of dice with these numbers of sides, yet to be [started](Self::start).
    pub fn new(level: Level, purpose: Purpose, sides: impl IntoIterator<Item = usize>) -> Self {
        let cups = dice::pack(sides).into_iter().map(|cup| {
            let indices = cup.dice.iter().map(|die| die.index).collect();
            let sides = cup.dice.iter().map(|die| [die.sides; WIDEST / 2]).collect();
            VectorCup { cup, indices, sides, surplus: LaneSet::default() }
        });
        let (generators, spare) = seed(&Block::UNSET, purpose);
        Self { level, purpose, cups: cups.collect(), generators, spare }
    }

    /// Goes to the start of a block.
    pub fn start(&mut self, block: &Block) {
        (self.generators, self.spare) = seed(block, self.purpose);
    }

    /// Rolls every die once in each lane, die `i` into `faces[i]`.
    pub fn roll<T: Int>(&mut self, faces: &mut [PerLane<T>]) {
        let generators = &mut self.generators;
        match Modern::of(self.level).zip(T::as_bytes(faces)) {
            Some((level, faces)) => roll_unrolled(level, generators, &mut self.cups, faces),
            None => {
                dispatch!(self.level, simd => for VectorCup { cup, indices, sides, surplus } in &mut self.cups {
                    roll_cup(simd, generators, cup, indices, sides, surplus, faces);
                })
            }
        }
        // Doing this afterwards keeps a branch that cannot be predicted out of the vector loop.
        for VectorCup { cup, surplus, .. } in &self.cups {
            surplus.for_each(|lane| {
                cup.show(cup.redraw(&mut self.spare), |die, face| faces[die][lane] = T::new(face));
            });
        }
    }
}

fn seed(block: &Block, purpose: Purpose) -> (Generators, Sfc64) {
    let mut next = block.generators(purpose);
    let all = [(); GENERATORS].map(|()| next());
    (Generators::new(HALVES.map(|index| all[index].clone())), next())
}

fn roll_unrolled(
    level: Modern,
    generators: &mut Generators,
    cups: &mut [VectorCup],
    faces: &mut [PerLane<i8>],
) {
    dispatch_modern!(level, simd => for cup in cups {
        roll_cup_unrolled(simd, generators, cup, faces);
    });
}

/// A length that the compiler can see unrolls the loop over the dice of the usual cups.
#[inline(always)]
fn roll_cup_unrolled<S: Simd>(
    simd: S,
    generators: &mut Generators,
    cup: &mut VectorCup,
    faces: &mut [PerLane<i8>],
) {
    let VectorCup { cup, indices, sides, surplus } = cup;
    macro_rules! if_dice_are {
        ($($count:literal),*) => {$(
            if let (Ok(indices), Some(sides)) = (<[usize; $count]>::try_from(&indices[..]), sides.first_chunk::<$count>()) {
                return roll_cup(simd, generators, cup, &indices, sides, surplus, faces);
            }
        )*};
    }
    if_dice_are!(1, 2, 3, 4);
    roll_cup(simd, generators, cup, indices, sides, surplus, faces);
}

/// Take a word as a fraction of 2^16. Multiplying it by a die's sides moves the face into the high
/// half of the product, and leaves in the low half the fraction for the next die. What is left
/// after the last die says whether the word was surplus.
#[inline(always)]
fn roll_cup<S: Simd, T: Int>(
    simd: S,
    generators: &mut Generators,
    cup: &Cup,
    indices: &[usize],
    sides: &impl AsRef<[Sides]>,
    surplus: &mut LaneSet,
    faces: &mut [PerLane<T>],
) {
    // Taking what is left from this sets the sign bit just if it is below `cup.surplus`.
    let width = S::u16s::LEN;
    let limit = S::u16s::splat(simd, 0x7fff + cup.surplus);
    for first in (0..GENERATORS / 2).step_by(S::u64s::LEN) {
        let mut pair = GeneratorPair::load(simd, generators, first);
        for step in 0..LANES / WORDS_IN_A_STEP {
            let at = step * WORDS_IN_A_STEP + 8 * first;
            let [low, high] = pair.next();
            let mut low: S::u16s = low.bitcast();
            let mut high: S::u16s = high.bitcast();
            // Hiding the sides makes the compiler load them here. If it moved that out of the loop,
            // it would lose sight of `multiply_high`, and multiply in 32 bits at half the speed.
            for (&index, sides) in indices.iter().zip(black_box(sides).as_ref()) {
                let sides = S::u16s::from_slice(simd, &sides[..width]);
                let shown = [multiply_high(low, sides), multiply_high(high, sides)];
                T::store_words::<S>(shown, &mut faces[index][at..]);
                low *= sides;
                high *= sides;
            }
            let signs = narrow::<S>([limit.saturating_sub(low), limit.saturating_sub(high)]);
            surplus.put(at, 2 * width, signs.simd_lt(0).to_bitmask());
        }
        pair.store(generators, first);
    }
    generators.count_steps(LANES / WORDS_IN_A_STEP);
}
