//! Exactly uniform small numbers, several from each 16-bit random word.

use super::stream::Sfc64;

/// A die joins a word only if at most this many of the 65,536 values then need drawing again.
const MOST_REJECTED: u32 = 128;

/// One die's share of a word. It shows the high half of `(word * scale mod 2^16) * sides`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Die {
    /// Its place in the list given to [`pack`].
    pub index: usize,
    pub sides: u16,
    pub scale: u16,
}

/// The dice that are read from one word.
///
/// Together they are the mixed-radix digits of `word * outcomes / 2^16`, which is uniform once the
/// few surplus words are rejected.
#[derive(Clone, Debug)]
pub(super) struct Cup {
    pub dice: Vec<Die>,
    pub outcomes: u32,
}

impl Cup {
    /// How many words are surplus: those for which `word * outcomes mod 2^16` is below this.
    pub fn surplus(&self) -> u16 {
        ((1 << 16) % self.outcomes) as u16
    }

    pub fn accepts(&self, word: u16) -> bool {
        word.wrapping_mul(self.outcomes as u16) >= self.surplus()
    }

    /// A word to replace one that was rejected.
    pub fn redraw(&self, spare: &mut Sfc64) -> u16 {
        loop {
            let word = (spare.next() >> 48) as u16;
            if self.accepts(word) {
                return word;
            }
        }
    }
}

/// Puts each die, given by its number of sides, in the first cup that has room.
pub(super) fn pack(sides: impl IntoIterator<Item = usize>) -> Vec<Cup> {
    let mut cups: Vec<Cup> = Vec::new();
    for (index, sides) in sides.into_iter().enumerate() {
        let has_room = |cup: &Cup| (1 << 16) % (cup.outcomes * sides as u32) <= MOST_REJECTED;
        let place = cups.iter().position(has_room).unwrap_or_else(|| {
            cups.push(Cup { dice: Vec::new(), outcomes: 1 });
            cups.len() - 1
        });
        let cup = &mut cups[place];
        cup.dice.push(Die { index, sides: sides as u16, scale: cup.outcomes as u16 });
        cup.outcomes *= sides as u32;
    }
    cups
}
