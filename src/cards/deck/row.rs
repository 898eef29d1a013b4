//! A line of a deck file, as cells.

use itertools::Itertools;

use crate::cards::{
    ReadError, ReadErrorKind::Malformed, error::Place, source::Fields, words::Cell,
};

/// What a row is there for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// A card or a part of one. A damaged card is too, so that it gets an error.
    #[default]
    Card,
    /// A title or a note. It may give the next card its id.
    Title,
    /// A heading that is as wide as the cards, such as `B I N G O`.
    Header,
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
        Place { field: self.first_field.map(|first| (first + field) as u32), ..self.place() }
    }

    pub fn filled(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&field| self.cells[field] != Cell::Empty)
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| matches!(cell, Cell::Number(_))).count()
    }

    pub fn text(&self) -> String {
        self.filled().map(|field| self.word(field)).join(" ")
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.role, Role::Title | Role::Header)
    }

    pub fn is_commented(&self) -> bool {
        self.word(0).starts_with("# ")
    }

    /// Works out the cells from the words. A lone `B7` or `7 - Lucky` is more likely an id or a
    /// title than a ball, so such spellings are numbers only where a row has several.
    pub fn read_cells(&mut self) {
        let mut spelled = Vec::new();
        self.cells.clear();
        for word in &self.fields.words {
            let cell = word.parse().map_or_else(|_| Cell::of_plain(word.trim()), Cell::Number);
            if cell == Cell::Text {
                spelled.extend(Cell::of_spelled(word.trim()).map(|it| (self.cells.len(), it)));
            }
            self.cells.push(cell);
        }
        if spelled.len() > 1 {
            spelled.into_iter().for_each(|(field, number)| self.cells[field] = number);
        }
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
    pub fn check_quotes(&self) -> Result<(), ReadError> {
        if memchr::memchr(b'\n', self.fields.words.as_slice().as_bytes()).is_none() {
            return Ok(());
        }
        let is_a_row = |line: &str| {
            let pieces = line.split([',', ';', '|', '\t']);
            let balls = pieces.clone().filter(|piece| Cell::of(piece.trim()).is_ball());
            balls.count() > 1 || pieces.count() > 3
        };
        match self.words().flat_map(|word| word.split('\n').skip(1)).any(is_a_row) {
            true => Err(Malformed.at(self.place(), "expected a closing \" before the next row")),
            false => Ok(()),
        }
    }
}

/// The runs of card rows that blank lines and headings part.
pub(super) fn blocks(rows: &[Row]) -> Vec<&[Row]> {
    let goes_on = |above: &Row, row: &Row| {
        !above.is_heading() && !row.is_heading() && !row.fields.after_blank
    };
    rows.chunk_by(goes_on).filter(|block| !block[0].is_heading()).collect()
}

/// Of values that are equally common, the largest.
pub(super) fn most_common(values: impl IntoIterator<Item = usize>) -> Option<usize> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).max_by_key(|equal| equal.len()).map(|equal| equal[0])
}
