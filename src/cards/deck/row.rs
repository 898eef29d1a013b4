//! A line of a deck file, as cells.

use itertools::Itertools;

use crate::cards::{
    source::{Fields, Place, Problem},
    words::Cell,
};

/// What a row is there for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// A card or a part of one. A damaged card is too, so that it gets an error.
    #[default]
    Card,
    /// A title, header or note.
    Heading,
    /// It counts 1, 2, 3 or starts with `#`, so it is a card only if the rules allow it.
    Doubtful,
}

/// A line that is not blank.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub fields: Fields,
    /// Without the empty ones at the end.
    pub cells: Vec<Cell>,
    pub role: Role,
    /// The field of the file that holds the first cell, unless cells were moved about.
    pub first_field: Option<usize>,
}

impl Row {
    pub fn word(&self, field: usize) -> &str {
        self.fields.words.get(field).unwrap_or_default().trim()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.cells.len()).map(|field| self.word(field))
    }

    pub fn cell(&self, field: usize) -> Cell {
        self.cells.get(field).copied().unwrap_or(Cell::Empty)
    }

    pub fn place(&self) -> Place {
        self.fields.place
    }

    pub fn place_of(&self, field: usize) -> Place {
        let mut place = self.place();
        place.field = self.first_field.map(|first| first + field);
        place
    }

    pub fn filled(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&field| self.cells[field] != Cell::Empty)
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| matches!(cell, Cell::Number(_))).count()
    }

    pub fn texts(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell == Cell::Text).count()
    }

    pub fn text(&self) -> String {
        self.filled().map(|field| self.word(field)).join(" ")
    }

    pub fn is_commented(&self) -> bool {
        self.word(0).starts_with("# ")
    }

    /// Works out the cells from the words.
    pub fn read_cells(&mut self, read: fn(&str) -> Cell) {
        self.cells.clear();
        let cell = |word: &str| word.parse().map_or_else(|_| read(word.trim()), Cell::Number);
        self.cells.extend(self.fields.words.iter().map(cell));
        while self.cells.pop_if(|cell| *cell == Cell::Empty).is_some() {}
    }

    /// Whether this only draws a line, as `-----`, `|:-:|:-:|` or `0,0,0` does.
    pub fn is_rule(&self) -> bool {
        let draws = |word: &str| word.chars().all(|sign| "-=_+:~*. 0".contains(sign));
        !self.cells.iter().any(|cell| cell.is_ball())
            && self.words().all(draws)
            && (self.filled().count() > 1 || self.text().len() > 2 && self.numbers() == 0)
    }

    /// Refuses a quote that has swallowed the rows after it. A note may run over several lines.
    pub fn check_quotes(&self) -> Result<(), Problem> {
        if memchr::memchr(b'\n', self.fields.words.as_slice().as_bytes()).is_none() {
            return Ok(());
        }
        let is_a_row = |line: &str| {
            let pieces = line.split([',', ';', '|', '\t']);
            let balls = pieces.clone().filter(|piece| Cell::of(piece.trim()).is_ball());
            balls.count() > 1 || pieces.count() > 3
        };
        match self.words().flat_map(|word| word.split('\n').skip(1)).any(is_a_row) {
            true => Err(Problem::at(self.place(), "expected a closing \" before the next row")),
            false => Ok(()),
        }
    }
}

/// Of values that are equally common, the largest.
pub(super) fn most_common(values: impl Iterator<Item = usize>) -> Option<usize> {
    values.counts().into_iter().max_by_key(|&(value, count)| (count, value)).map(|(value, _)| value)
}
