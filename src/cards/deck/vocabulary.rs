//! Which words the parts of a file have in common.
//!
//! Balls are dealt at random, so they turn up in many rows, columns and sheets. The words of a
//! title, of a column of names or of a list of prizes stay where they are.

use std::ops::Range;

use foldhash::HashMap;

use super::row::Row;
use crate::cards::words::Cell;

/// A chance below this is no accident.
pub(super) const UNLIKELY: f64 = 1e-3;
pub(super) const VERY_UNLIKELY: f64 = UNLIKELY / 10.0;

/// Words, each in a numbered part of the file.
#[derive(Default)]
pub(super) struct Vocabulary {
    /// The part of each cell that holds the word.
    parts: HashMap<String, Vec<usize>>,
}

impl Vocabulary {
    /// Adds the words of a row. `part` turns the field of each into the number of its part.
    pub fn add(&mut self, row: &Row, part: &dyn Fn(usize) -> usize) {
        for field in row.filled().filter(|&field| row.cell(field) != Cell::Free) {
            self.parts.entry(row.word(field).to_lowercase()).or_default().push(part(field));
        }
    }

    pub fn by_columns<'r>(rows: impl IntoIterator<Item = &'r Row>) -> Self {
        let mut vocabulary = Self::default();
        rows.into_iter().for_each(|row| vocabulary.add(row, &|field| field));
        vocabulary
    }

    /// Whether several words, other than numbers, are in more than one part, as balls would be.
    pub fn has_moving_words(&self) -> bool {
        let words = self.parts.iter().filter(|(word, _)| Cell::of(word) == Cell::Text);
        words.filter(|(_, parts)| is_shared(parts)).count() > 2
    }

    /// The chance that balls would keep to this part as its words do, or `None` if one of them is
    /// in another part too. If a tenth of the other cells keep to one part, three words do so with
    /// a chance of 0.001.
    pub fn chance_of_own_words(&self, part: usize) -> Option<f64> {
        self.chance_of_own_words_in(part..part + 1)
    }

    /// The same for several parts, each of which must keep its words to itself.
    pub fn chance_of_own_words_in(&self, inside: Range<usize>) -> Option<f64> {
        // The cells are counted from 1, so that a small file never gives a chance of 0.
        let (mut own_words, mut others, mut unshared) = (0, 1.0, 1.0);
        for parts in self.parts.values() {
            match (parts.iter().any(|part| inside.contains(part)), is_shared(parts)) {
                (true, true) => return None,
                (true, false) => own_words += 1,
                (false, is_shared) => {
                    others += parts.len() as f64;
                    unshared += if is_shared { 0.0 } else { parts.len() as f64 };
                }
            }
        }
        Some(f64::powi(unshared / others, own_words))
    }
}

fn is_shared(parts: &[usize]) -> bool {
    parts.iter().any(|&part| part != parts[0])
}
