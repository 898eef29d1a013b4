//! Tests 64 markings of a card at once, each in one bit of a word.

use crate::Game;

/// By cell, a bit for each marking that has the cell marked.
pub(crate) type Markings = [u64; 64];

pub(crate) struct WinTest {
    /// For each way, its quotas: their numbered cells, and how many of those may be unmarked.
    ways: Vec<Vec<(Vec<usize>, usize)>>,
    need: usize,
}

impl WinTest {
    pub fn new(game: &Game) -> Self {
        let cells = |mask: u64| game.size().cells_in(mask & game.numbered_cells()).collect();
        let ways = game.ways().iter().map(|way| {
            way.quotas().iter().map(|quota| (cells(quota.mask), quota.spare as usize)).collect()
        });
        Self { ways: ways.collect(), need: game.need() }
    }

    /// A bit for each marking that wins.
    pub fn wins(&self, markings: &Markings) -> u64 {
        let finished = self.ways.iter().map(|quotas| {
            let mut failed = 0;
            for (cells, spare) in quotas {
                failed |= at_least(spare + 1, cells.iter().map(|&cell| !markings[cell]));
            }
            !failed
        });
        at_least(self.need, finished)
    }
}

/// The bits that are set in at least `count` of the words, for a count from 1 to 128.
fn at_least(count: usize, words: impl Iterator<Item = u64>) -> u64 {
    if count == 1 {
        return words.fold(0, |any, word| any | word);
    }
    // Each bit has a binary counter, one digit to a word, which starts `count` short of overflow.
    let capacity = count.next_power_of_two();
    let mut digits: [u64; 7] =
        std::array::from_fn(|digit| if (capacity - count) >> digit & 1 == 1 { !0 } else { 0 });
    let mut overflowed = 0;
    for mut carry in words {
        for digit in &mut digits[..capacity.ilog2() as usize] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        overflowed |= carry;
    }
    overflowed
}
