//! Lines of words kept in one string, for files that cannot be read a line at a time.

use super::NextLine;
use crate::cards::{
    ReadError,
    error::Place,
    limits::{MAX_LABEL, MAX_STORED_BYTES, start_of},
};

/// Ends each word. No text that is read holds it.
const END: char = '\0';

#[derive(Default)]
pub struct Stored {
    /// The sheet to which lines are being added.
    pub sheet: u32,
    /// For each line, its name, its block's name and its words.
    text: String,
    lines: Vec<StoredLine>,
    follows_a_line: bool,
}

struct StoredLine {
    sheet: u32,
    line: u32,
    start: u32,
    after_blank: bool,
}

impl Stored {
    /// Parts the next line from the one before.
    pub fn gap(&mut self) {
        self.follows_a_line = false;
    }

    /// `names` are those of [`Fields`](super::Fields).
    pub fn start_line(&mut self, line: u32, names: [&str; 2]) -> Result<(), ReadError> {
        let after_blank = !std::mem::replace(&mut self.follows_a_line, true);
        let start = self.text.len() as u32;
        self.lines.push(StoredLine { sheet: self.sheet, line, start, after_blank });
        names.into_iter().try_for_each(|name| self.push(start_of(name, MAX_LABEL)))
    }

    #[inline]
    pub fn push(&mut self, word: &str) -> Result<(), ReadError> {
        self.text.extend(word.chars().filter(|&c| c != END));
        self.text.push(END);
        if self.text.len() + 16 * self.lines.len() > MAX_STORED_BYTES {
            return Err(ReadError::new("expected at most 1 GB of text in the cells, the limit"));
        }
        Ok(())
    }

    pub fn lines(&self) -> NextLine<'_> {
        let mut lines = self.lines.iter().peekable();
        Box::new(move |fields| {
            let Some(&StoredLine { sheet, line, start, after_blank }) = lines.next() else {
                return false;
            };
            let end = lines.peek().map_or(self.text.len(), |next| next.start as usize);
            let mut words = self.text[start as usize..end].split_terminator([END]);
            for (name, word) in
                [&mut fields.name, &mut fields.block_name].into_iter().zip(&mut words)
            {
                word.clone_into(name);
            }
            fields.words.clear();
            fields.words.extend(words);
            fields.place = Place { sheet, line, field: None };
            fields.after_blank = after_blank;
            true
        })
    }
}
