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
    /// Each run of empty cells: where in `text` it belongs, and its length. So a cell far to the
    /// right costs no more than any other.
    empty_runs: Vec<(u32, u32)>,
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
        if self.text.len() + 16 * self.lines.len() + 8 * self.empty_runs.len() > MAX_STORED_BYTES {
            return Err(ReadError::new("expected at most 1 GB of text in the cells, the limit"));
        }
        Ok(())
    }

    #[cfg(feature = "workbooks")]
    pub fn push_empty(&mut self, cells: u32) {
        if cells > 0 {
            self.empty_runs.push((self.text.len() as u32, cells));
        }
    }

    pub fn lines(&self) -> NextLine<'_> {
        let mut lines = self.lines.iter().peekable();
        let mut runs = self.empty_runs.iter().peekable();
        Box::new(move |fields| {
            let Some(&StoredLine { sheet, line, start, after_blank }) = lines.next() else {
                return false;
            };
            let end = lines.peek().map_or(self.text.len(), |next| next.start as usize);
            let word_at = |at: usize| {
                let length = self.text.as_bytes()[at..].iter().position(|&byte| byte == END as u8);
                &self.text[at..at + length.unwrap_or(0)]
            };
            let mut at = start as usize;
            for name in [&mut fields.name, &mut fields.block_name] {
                word_at(at).clone_into(name);
                at += name.len() + 1;
            }
            fields.words.clear();
            while at < end {
                if let Some(&(_, cells)) = runs.next_if(|run| run.0 as usize == at) {
                    fields.words.extend((0..cells).map(|_| ""));
                }
                let word = word_at(at);
                fields.words.push_field(word);
                at += word.len() + 1;
            }
            fields.place = Place { sheet, line, field: None };
            fields.after_blank = after_blank;
            true
        })
    }
}
