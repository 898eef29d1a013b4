//! Exactly uniform small numbers, several from each 16-bit random word.

use super::stream::Sfc64;

/// A die joins a word only if at most this many of the 65,536 values then need drawing again.
const MOST_REJECTED: u32 = 128;

#[derive(Clone, Copy, Debug)]
pub(super) struct Die {
    /// Its place in the list given to [`pack`].
    pub index: usize,
    pub sides: u16,
}

/// The dice that are read from one word.
///
/// Dice of 11 and 12 sides have 132 outcomes, and 65,536 is 496 * 132 + 64. So 496 words
/// give each outcome, as `word * outcomes / 2^16`, once 64 *surplus* words are rejected. The faces
/// are the digits of the outcome, with each die's sides as its base.
#[derive(Clone, Debug)]
pub(super) struct Cup {
    pub dice: Vec<Die>,
    pub outcomes: u32,
    /// How many words are surplus: those for which `word * outcomes mod 2^16` is below this.
    pub surplus: u16,
}

impl Cup {
    pub fn accepts(&self, word: u16) -> bool {
        word.wrapping_mul(self.outcomes as u16) >= self.surplus
    }

    /// Gives `visit` the index and face of each die.
    #[inline]
    pub fn show(&self, mut word: u16, mut visit: impl FnMut(usize, usize)) {
        for die in &self.dice {
            visit(die.index, (usize::from(word) * usize::from(die.sides)) >> 16);
            word = word.wrapping_mul(die.sides);
        }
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
            cups.push(Cup { dice: Vec::new(), outcomes: 1, surplus: 0 });
            cups.len() - 1
        });
        let cup = &mut cups[place];
        cup.dice.push(Die { index, sides: sides as u16 });
        cup.outcomes *= sides as u32;
        cup.surplus = ((1 << 16) % cup.outcomes) as u16;
    }
    cups
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of the given words show each combination of faces.
    fn outcomes(cup: &Cup, words: impl Iterator<Item = u16>) -> Vec<u32> {
        let mut counts = vec![0; cup.outcomes as usize];
        for word in words {
            let mut outcome = 0;
            let mut dice = cup.dice.iter();
            cup.show(word, |_, face| {
                outcome = outcome * usize::from(dice.next().unwrap().sides) + face
            });
            counts[outcome] += 1;
        }
        counts
    }

    #[test]
    fn accepted_words_show_every_combination_equally_often() {
        let columns = (0..5).flat_map(|_| 11..=15);
        for cup in [pack(1..=1000), pack(52..=75), pack(columns), pack([256, 256, 2])].concat() {
            let counts = outcomes(&cup, (0..=u16::MAX).filter(|&word| cup.accepts(word)));
            assert!(counts.iter().all(|&count| count == counts[0] && count > 0), "{cup:?}");
        }
    }

    #[test]
    fn all_words_would_not() {
        let counts = outcomes(&pack([75])[0], 0..=u16::MAX);
        assert!(counts.iter().any(|&count| count != counts[0]));
    }
}
