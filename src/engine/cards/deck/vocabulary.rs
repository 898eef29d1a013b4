//! Which words the parts of a file have in common.
//!
//! Balls are dealt at random, so they turn up in many rows, columns and sheets. The words of a
//! title, of a column of names or of a list of prizes stay where they are.

use foldhash::HashMap;

use super::row::Row;
use crate::cards::words::Cell;

/// A chance below this is no accident.
pub(super) const UNLIKELY: f64 = 1e-3;

/// Words, each in a numbered part of the file.
#[derive(Default)]
pub(super) struct Vocabulary {
    /// The part of each cell that holds the word.
    parts: HashMap<String, Vec<usize>>,
}

impl Vocabulary {
    /// `part` is given the field of each cell.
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

    /// How many words, other than numbers, are in more than one part.
    pub fn shared_words(&self) -> usize {
        let words = self.parts.iter().filter(|(word, _)| Cell::of(word) == Cell::Text);
        words.filter(|(_, parts)| is_shared(parts)).count()
    }

    /// If the parts that are `inside` share no word with any other part, the chance of that for
    /// balls. It is judged by how often the other cells share theirs.
    pub fn chance_of_own_words(&self, inside: &dyn Fn(usize) -> bool) -> Option<f64> {
        let (mut own_words, mut others, mut unshared) = (0, 1.0, 1.0);
        for parts in self.parts.values() {
            match (parts.iter().any(|&part| inside(part)), is_shared(parts)) {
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
