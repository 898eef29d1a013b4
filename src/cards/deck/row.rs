//! A line of a deck file, as cells.

use itertools::Itertools;

use crate::cards::{
    Labels,
    error::Place,
    source::Fields,
    words::{Cell, is_one_of, spelled_number},
};

/// What a row is there for.
#[derive(Clone, Default, PartialEq)]
pub enum Role {
    /// A card or a part of one. A damaged card is too, so that it gets an error.
    #[default]
    Card,
    /// A heading that may give the next card its id.
    Title,
    /// Any other heading, such as `B I N G O`.
    Header,
    /// It would be a part of a card, but starts with `#`.
    Comment,
}

/// A line that is not blank.
#[derive(Clone, Default)]
pub struct Row {
    pub fields: Fields,
    /// Without the empty ones at the end. With `--items`, an item is the number of its ball.
    pub cells: Vec<Cell>,
    pub role: Role,
    /// The field of the file that holds the first cell.
    pub first_field: usize,
}

impl Row {
    pub fn word(&self, field: usize) -> &str {
        self.fields.words.get(field).unwrap_or_default().trim()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.cells.len()).map(|field| self.word(field))
    }

    pub fn owned_words(&self) -> Vec<String> {
        self.words().map(String::from).collect()
    }

    pub fn cell(&self, field: usize) -> Cell {
        self.cells.get(field).copied().unwrap_or(Cell::Empty)
    }

    pub fn place(&self) -> Place {
        self.fields.place
    }

    pub fn place_of(&self, field: usize) -> Place {
        Place { field: Some((self.first_field + field) as u32), ..self.place() }
    }

    pub fn filled(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().positions(|&cell| cell != Cell::Empty)
    }

    pub fn balls(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_ball()).count()
    }

    pub fn text(&self) -> String {
        self.filled().map(|field| self.word(field)).join(" ")
    }

    /// The number in a field, or 0.
    pub fn number(&self, field: usize) -> u32 {
        if let Cell::Number(number) = self.cell(field) { number } else { 0 }
    }

    pub fn is_card(&self) -> bool {
        self.role == Role::Card
    }

    /// Whether the cells from this one on are single letters, as the names of columns may be.
    pub fn is_lettered_from(&self, field: usize) -> bool {
        self.words().skip(field).all(|word| word.len() < 2)
    }

    /// A `#` is a ticket's blank if the row has others.
    pub fn is_commented(&self) -> bool {
        self.word(0).starts_with("# ") || self.words().positions(|word| word == "#").eq([0])
    }

    /// Whether the row starts as `Card 7` does.
    pub fn starts_with_a_title(&self) -> bool {
        let start = self.words().flat_map(str::split_whitespace).next_tuple();
        start.is_some_and(|(noun, id)| {
            is_one_of(noun, "card ticket") && id.contains(char::is_numeric)
        })
    }

    /// Works out the cells from the words. A lone `B7` or `7 - Lucky` is more likely an id or a
    /// title than a ball, so such spellings are numbers only where a row has several.
    pub fn read_cells(&mut self, items: Option<&Labels>) {
        let mut spelled = Vec::new();
        self.cells.clear();
        for word in &self.fields.words {
            let cell = match items {
                Some(items) => cell_among(items, word.trim()),
                None => word.parse().map_or_else(|_| Cell::of_plain(word.trim()), Cell::Number),
            };
            if cell == Cell::Text && items.is_none() {
                spelled
                    .extend(spelled_number(word.trim()).map(|number| (self.cells.len(), number)));
            }
            self.cells.push(cell);
        }
        if spelled.len() > 1 {
            for (field, number) in spelled {
                self.cells[field] = Cell::Number(number);
            }
        }
        while self.cells.pop_if(|cell| *cell == Cell::Empty).is_some() {}
    }

    /// Whether this only draws a line, as `-----`, `|:-:|:-:|` or `0,0,0` does.
    pub fn is_rule(&self) -> bool {
        !self.cells.iter().any(|cell| cell.is_ball())
            && self.words().flat_map(str::chars).all(|c| "-=_+:~*. 0".contains(c))
            && (self.filled().count() > 1
                || self.cells.contains(&Cell::Free) && self.text().len() > 2)
    }

    /// Whether a quote has swallowed the rows after it. A note may run over several lines.
    pub fn has_an_open_quote(&self) -> bool {
        if memchr::memchr(b'\n', self.fields.words.as_slice().as_bytes()).is_none() {
            return false;
        }
        self.words().flat_map(|word| word.split('\n').skip(1)).any(|line| {
            pieces(line).count() > 3
                || pieces(line).filter(|piece| Cell::of(piece).is_ball()).count() > 1
        })
    }
}

fn cell_among(items: &Labels, word: &str) -> Cell {
    match items.ball(word).ok_or_else(|| Cell::of_plain(word)) {
        Ok(ball) => Cell::Number(ball.into()),
        Err(Cell::Number(1..)) => Cell::Text,
        Err(other) => other,
    }
}

/// What a text would be cut into by any separator.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '\t']).map(str::trim)
}

/// How many rows there are between each gap and the next.
pub fn block_lengths(rows: &[Row]) -> Vec<usize> {
    rows.chunk_by(|_, row| !row.fields.after_blank).map(<[Row]>::len).collect()
}

/// Of values that are equally common, the largest.
pub fn most_common(values: impl IntoIterator<Item = usize>) -> Option<usize> {
    let counted = values.into_iter().sorted_unstable().dedup_with_count();
    counted.max().map(|(_, value)| value)
}
