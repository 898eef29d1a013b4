//! How many members the set of each lane has, and which are its lowest and highest.

use fearless_simd::{Simd, prelude::*};

use super::{Int, PIECE, PerLane, table};
use crate::MAX_WAYS;

/// What four bits of a set add to each answer, by the value of those bits.
#[derive(Clone, Copy)]
struct Nibble {
    lowest: [u8; PIECE],
    highest: [u8; PIECE],
}

/// The low and high nibble of each byte of a set.
static NIBBLES: [[Nibble; 2]; MAX_WAYS / 8] = {
    let empty = Nibble { lowest: [u8::MAX; PIECE], highest: [0; PIECE] };
    let mut nibbles = [[empty; 2]; MAX_WAYS / 8];
    let mut entry = 0;
    while entry < MAX_WAYS / 4 * PIECE {
        let first = entry / PIECE * 4;
        let bits = entry % PIECE;
        if bits != 0 {
            let nibble = &mut nibbles[first / 8][first / 4 % 2];
            nibble.lowest[bits] = first as u8 + bits.trailing_zeros() as u8;
            nibble.highest[bits] = first as u8 + bits.ilog2() as u8;
        }
        entry += 1;
    }
    nibbles
};

const ONES: [u8; PIECE] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// A vector of sets, which this describes in full if none has more than two members.
pub struct Members<S: Simd> {
    pub count: S::u8s,
    pub lowest: S::u8s,
    pub highest: S::u8s,
}

impl<S: Simd> Members<S> {
    /// Describes the sets from lane `at` on, none of which may be empty.
    #[inline(always)]
    pub fn of<T: Int>(simd: S, sets: &[PerLane<T>], at: usize) -> Self {
        let zero = S::u8s::splat(simd, 0);
        let mut count = zero;
        let mut lowest = !zero;
        let mut highest = zero;
        for (bytes, [low, high]) in sets.iter().zip(&NIBBLES) {
            let bytes = T::load_bytes(simd, &bytes[at..]);
            // Shifting 16 bits at a time is the only shift that x86 has.
            let shifted: S::u8s = (bytes.bitcast::<S::u16s>() >> 4).bitcast();
            for (bits, nibble) in [(bytes & 15, low), (shifted & 15, high)] {
                count += table(simd, &ONES).swizzle_dyn_within_blocks(bits);
                lowest = lowest.min(table(simd, &nibble.lowest).swizzle_dyn_within_blocks(bits));
                highest = highest.max(table(simd, &nibble.highest).swizzle_dyn_within_blocks(bits));
            }
        }
        Self { count, lowest, highest }
    }
}
