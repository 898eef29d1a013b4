//! Lines of words kept in one string, for files that cannot be read a line at a time.

use super::{NextLine, Place};
use crate::cards::limits::{MAX_FILE_BYTES, MAX_LABEL, start_of};

/// Stands between the words of a line. No text that is read holds it.
const SEPARATOR: char = '\0';

#[derive(Debug, Default)]
pub(in crate::cards) struct Stored {
    /// For each line, its name, its block's name and its words.
    text: String,
    lines: Vec<Line>,
    gap_is_next: bool,
}

#[derive(Debug)]
struct Line {
    place: u64,
    end: u32,
    after_blank: bool,
}

impl Stored {
    /// Parts the next line from the one before.
    pub(super) fn gap(&mut self) {
        self.gap_is_next = true;
    }

    /// `names` are those of [`Fields`](super::Fields).
    pub(super) fn push(
        &mut self,
        place: u64,
        names: [&str; 2],
        words: &[impl AsRef<str>],
    ) -> Result<(), String> {
        let names = names.map(|name| start_of(name, MAX_LABEL));
        for word in names.into_iter().chain(words.iter().map(AsRef::as_ref)) {
            self.text.extend(word.split(SEPARATOR));
            self.text.push(SEPARATOR);
            if (self.text.len() + size_of::<Line>() * self.lines.len()) as u64 > MAX_FILE_BYTES / 2
            {
                return Err("expected at most 1 GB of text in the cells, the limit".into());
            }
        }
        self.text.pop();
        let after_blank = std::mem::take(&mut self.gap_is_next);
        self.lines.push(Line { place, end: self.text.len() as u32, after_blank });
        Ok(())
    }

    pub(super) fn lines(&self) -> NextLine<'_> {
        let (mut lines, mut start) = (self.lines.iter(), 0);
        Box::new(move |fields| {
            let Some(line) = lines.next() else { return false };
            let mut words = self.text[start..line.end as usize].split(SEPARATOR);
            start = line.end as usize;
            for name in [&mut fields.name, &mut fields.block_name] {
                name.replace_range(.., words.next().unwrap_or_default());
            }
            fields.words.clear();
            fields.words.extend(words);
            fields.place = Place { line: line.place, field: None };
            fields.after_blank = line.after_blank;
            true
        })
    }
}
