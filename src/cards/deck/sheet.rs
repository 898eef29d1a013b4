//! A deck file as rows of cells, whatever separates them.

use std::borrow::Cow;

use csv::StringRecord;

use crate::cards::text::number;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    /// A word or sign for "no number here", such as `FREE` or `*`.
    Free,
    Number(u32),
    Text,
}

impl Cell {
    fn of(word: &str) -> Self {
        let is_sign = |c| "*-_.xX★☆–—".contains(c);
        let says_free = |name: &&str| word.eq_ignore_ascii_case(name);
        match number(word) {
            Some(number) => Self::Number(number),
            None if word.is_empty() => Self::Empty,
            None if word.chars().all(is_sign) => Self::Free,
            None if ["free", "free space", "f", "na", "nan"].iter().any(says_free) => Self::Free,
            None => Self::Text,
        }
    }
}

/// A line that is not blank.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: usize,
    /// Whether a blank line comes just before.
    pub after_blank: bool,
    /// Without the empty ones at the end.
    pub cells: Vec<Cell>,
    words: StringRecord,
}

impl Row {
    pub fn word(&self, field: usize) -> &str {
        self.words.get(field).unwrap_or_default().trim()
    }

    pub fn cell(&self, field: usize) -> Cell {
        self.cells.get(field).copied().unwrap_or(Cell::Empty)
    }

    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&field| self.cells[field] != Cell::Empty)
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| matches!(cell, Cell::Number(_))).count()
    }

    /// Whether this is a title, header or note, and no part of a card.
    pub fn is_label(&self) -> bool {
        let words = self.cells.iter().filter(|&&cell| cell == Cell::Text).count();
        words > 0 && (words >= self.numbers() || self.word(0) == "#")
    }

    pub fn text(&self) -> String {
        self.filled().map(|field| self.word(field)).collect::<Vec<_>>().join(" ")
    }
}

pub(super) struct Sheet<'t> {
    text: Cow<'t, str>,
    delimiter: u8,
}

impl<'t> Sheet<'t> {
    /// Takes the delimiter that finds the most numbers near the top.
    pub fn new(text: &'t str) -> Self {
        let top: String = text.split_inclusive('\n').take(200).collect();
        let numbers = |&delimiter: &u8| {
            let (sheet, mut row, mut numbers) = (Sheet::with(&top, delimiter), Row::default(), 0);
            let mut rows = sheet.rows();
            while rows.next_into(&mut row) {
                numbers += row.numbers();
            }
            numbers
        };
        // Spaces also split ids and titles, so they must find clearly more.
        let best = *b"|\t,;".iter().max_by_key(|delimiter| numbers(delimiter)).unwrap_or(&b',');
        Self::with(text, if 2 * numbers(&b' ') > 3 * numbers(&best) { b' ' } else { best })
    }

    fn with(text: &'t str, delimiter: u8) -> Self {
        let text = if delimiter == b' ' { text.replace('\t', " ").into() } else { text.into() };
        Self { text, delimiter }
    }

    pub fn rows(&self) -> Rows<'_> {
        let text = self.text.as_bytes();
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(self.delimiter).has_headers(false).flexible(true);
        Rows { text, reader: reader.from_reader(text), spaced: self.delimiter == b' ' }
    }
}

pub(super) struct Rows<'s> {
    text: &'s [u8],
    reader: csv::Reader<&'s [u8]>,
    spaced: bool,
}

impl Rows<'_> {
    /// Reads the next row into `row`, and says whether there was one.
    pub fn next_into(&mut self, row: &mut Row) -> bool {
        row.after_blank = false;
        loop {
            let (line, byte) = (self.reader.position().line(), self.reader.position().byte());
            // Text in memory, split at ASCII delimiters, cannot fail to read.
            if !self.reader.read_record(&mut row.words).unwrap_or(false) {
                return false;
            }
            let skipped = self.text[byte as usize..].iter().take_while(|&&b| b == b'\n').count();
            row.line = line as usize + skipped;
            if self.spaced {
                row.words = row.words.iter().filter(|word| !word.is_empty()).collect();
            }
            row.cells.clear();
            row.cells.extend(row.words.iter().map(|word| Cell::of(word.trim())));
            while row.cells.pop_if(|cell| *cell == Cell::Empty).is_some() {}
            row.after_blank |= skipped > 0 || row.cells.is_empty();
            if !row.cells.is_empty() {
                return true;
            }
        }
    }
}
