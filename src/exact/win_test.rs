//! Tests many markings of a card at once, each in one bit of `N` words.
//!
//! If the two cells of a row are marked in the markings `0b0110` and `0b1100`, then the row is
//! finished in `0b0100`.

use std::array::from_fn;

use crate::Game;

pub(crate) struct WinTest {
    /// As [`Game::quota_cells`] gives them.
    ways: Vec<Vec<(Vec<usize>, usize)>>,
    need: usize,
}

impl WinTest {
    pub fn new(game: &Game) -> Self {
        Self { ways: game.quota_cells(), need: game.need() }
    }

    /// The markings that win. `marked[cell]` has the markings in which that cell is marked.
    pub fn wins<const N: usize>(&self, marked: &[[u64; N]; 64]) -> [u64; N] {
        let finished = self.ways.iter().map(|quotas| {
            // A quota fails if more of its cells are unmarked than it can spare.
            let failed = quotas.iter().map(|(cells, spare)| {
                at_least(spare + 1, cells.iter().map(|&cell| not(marked[cell])))
            });
            not(any(failed))
        });
        at_least(self.need, finished)
    }
}

fn not<const N: usize>(bits: [u64; N]) -> [u64; N] {
    from_fn(|word| !bits[word])
}

fn any<const N: usize>(sets: impl Iterator<Item = [u64; N]>) -> [u64; N] {
    sets.fold([0; N], |any, bits| from_fn(|word| any[word] | bits[word]))
}

/// The bits that are in at least `count` of the sets, for a count from 1 to 128.
#[inline(always)]
fn at_least<const N: usize>(count: usize, sets: impl Iterator<Item = [u64; N]>) -> [u64; N] {
    if count == 1 {
        return any(sets);
    }
    // Each bit has a binary counter, spread over `digits`, which starts `count` short of overflow.
    let capacity = count.next_power_of_two();
    let mut digits: [[u64; N]; 7] =
        from_fn(|digit| if (capacity - count) >> digit & 1 == 1 { [!0; N] } else { [0; N] });
    let overflows = sets.map(|mut carries| {
        for digit in &mut digits[..capacity.ilog2() as usize] {
            for (digit, carry) in digit.iter_mut().zip(&mut carries) {
                let sum = *digit ^ *carry;
                *carry &= *digit;
                *digit = sum;
            }
        }
        carries
    });
    any(overflows)
}
