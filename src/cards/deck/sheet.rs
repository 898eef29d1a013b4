//! A deck file as rows of cells, whatever separates them.

use std::borrow::Cow;

use csv::StringRecord;

use super::header::{is_numbered_header, mended_order};
use crate::cards::{ReadError, text::number};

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
    /// Whether this is a title, header or note, and no part of a card.
    pub is_label: bool,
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

    /// Whether this is a title, header or note. What may be a damaged card is not, so that it
    /// gets an error and is never passed over.
    fn looks_like_a_label(&self, cards_are_wide: bool) -> bool {
        let words = self.cells.iter().filter(|&&cell| cell == Cell::Text).count();
        if is_numbered_header(self) || self.word(0).starts_with("# ") || self.word(0) == "#" {
            return true;
        } else if words == 0 {
            return cards_are_wide && self.filled().count() == 1;
        } else if words < self.numbers() {
            return false;
        }
        let text = self.text();
        let pieces = || text.split([',', ';', '|', '\t', ' ']).map(Cell::of);
        let numbers = pieces().filter(|cell| matches!(cell, Cell::Number(_))).count();
        let is_call = |&field: &usize| {
            let number = self.word(field).strip_prefix(['I', 'N', 'G', 'O']).and_then(number);
            number.is_some_and(|number| number > 30)
        };
        numbers <= 2 * pieces().filter(|&cell| cell == Cell::Text).count()
            && self.filled().filter(is_call).count() < 2
    }

    /// Whether this is empty, or only draws a line as `-----` does.
    fn is_rule(&self) -> bool {
        self.filled().all(|field| {
            self.word(field).len() > 2 && self.word(field).chars().all(|c| "-=_+:".contains(c))
        })
    }

    /// Refuses a quote that has swallowed the cards after it.
    pub fn check_quotes(&self) -> Result<(), ReadError> {
        let numbers_in = |text: &str| {
            text.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty()).count()
        };
        let later_lines = self.words.iter().filter_map(|word| word.split_once('\n'));
        match later_lines.map(|(_, rest)| numbers_in(rest)).sum::<usize>() {
            0..=1 => Ok(()),
            _ => Err(ReadError::at(self.line, "expected a closing \" before the end of the line")),
        }
    }

    pub fn text(&self) -> String {
        self.filled().map(|field| self.word(field)).collect::<Vec<_>>().join(" ")
    }
}

pub(super) struct Sheet<'t> {
    text: Cow<'t, str>,
    delimiter: u8,
    /// The order in which to take the first fields, if not as they stand.
    order: Vec<usize>,
    /// Whether rows have several numbers, so that a lone one must be a title.
    cards_are_wide: bool,
}

impl<'t> Sheet<'t> {
    /// Takes the delimiter that finds the most numbers near the top.
    pub fn new(text: &'t str) -> Self {
        let top: String = text.split_inclusive('\n').take(200).collect();
        let numbers_by_row = |delimiter| {
            let (sheet, mut row) = (Sheet::with(&top, delimiter), Row::default());
            let mut rows = sheet.rows();
            std::iter::from_fn(|| rows.next_into(&mut row).then(|| row.numbers()))
                .collect::<Vec<_>>()
        };
        let numbers = |delimiter| numbers_by_row(delimiter).iter().sum::<usize>();
        // Spaces also split ids and titles, so they must find clearly more.
        let best =
            b"|\t,;".iter().copied().max_by_key(|&delimiter| numbers(delimiter)).unwrap_or(b',');
        let delimiter = if 2 * numbers(b' ') > 3 * numbers(best) { b' ' } else { best };
        let cards_are_wide = numbers_by_row(delimiter).iter().any(|&numbers| numbers > 3);
        Self { cards_are_wide, ..Self::with(text, delimiter) }
    }

    fn with(text: &'t str, delimiter: u8) -> Self {
        let text = if delimiter == b' ' { text.replace('\t', " ").into() } else { text.into() };
        Self { text, delimiter, order: Vec::new(), cards_are_wide: false }
    }

    /// Puts the fields in the order that a header above the first card calls for.
    pub fn follow_header(&mut self) {
        let (mut rows, mut row, mut order) = (self.rows(), Row::default(), None);
        while order.is_none() && rows.next_into(&mut row) && row.is_label {
            order = mended_order(&row);
        }
        self.order = order.unwrap_or_default();
    }

    pub fn rows(&self) -> Rows<'_> {
        let text = self.text.as_bytes();
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(self.delimiter).has_headers(false).flexible(true);
        Rows { text, reader: reader.from_reader(text), sheet: self }
    }
}

pub(super) struct Rows<'s> {
    text: &'s [u8],
    reader: csv::Reader<&'s [u8]>,
    sheet: &'s Sheet<'s>,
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
            if self.sheet.delimiter == b' ' {
                row.words = row.words.iter().filter(|word| !word.is_empty()).collect();
            }
            if !self.sheet.order.is_empty() {
                let fields =
                    self.sheet.order.iter().copied().chain(self.sheet.order.len()..row.words.len());
                row.words = fields.map(|field| row.word(field)).collect();
            }
            row.cells.clear();
            row.cells.extend(row.words.iter().map(|word| Cell::of(word.trim())));
            while row.cells.pop_if(|cell| *cell == Cell::Empty).is_some() {}
            let is_blank = row.is_rule();
            row.after_blank |= skipped > 0 || is_blank;
            if !is_blank {
                row.is_label = row.looks_like_a_label(self.sheet.cards_are_wide);
                return true;
            }
        }
    }
}
