//! Tells the rows of cards from titles, headers and notes.

use itertools::Itertools;

use super::{
    header::{Counting, Header, names_an_id},
    row::{Role, Row},
};
use crate::cards::words::{Cell, is_one_of};

/// What the cards of a file look like, beside which a heading stands out.
#[derive(Clone, Debug, Default)]
pub(super) struct Look {
    /// Whether cells are mostly words, not numbers.
    pub wordy: bool,
    /// Whether numbers have no letters or captions, so that `B7` is an id or a title.
    pub is_plain: bool,
    /// Whether 0 may be a ball.
    pub labelled: bool,
    /// In a wordy file, the usual number of cells in a row. Otherwise, the most numbers in one.
    pub width: usize,
    /// The fields and words that mark a header or title as wide as a card, such as `M U S I C`.
    pub banner: Vec<(usize, String)>,
}

impl Look {
    pub fn role(&self, row: &Row) -> Role {
        match Counting::of(row) {
            Some(count) if self.wordy || count.is_a_header(row, self.labelled) => Role::Heading,
            _ if row.word(0) == "#" => Role::Heading,
            _ if self.wordy && self.is_a_heading_among_words(row) => Role::Heading,
            _ if !self.wordy && self.is_a_heading_among_numbers(row) => Role::Heading,
            Some(count) if count.first == 0 || count.fields.len() >= 5 => Role::Doubtful,
            _ if row.is_commented() && row.cells.len() > 3 => Role::Doubtful,
            _ if row.is_commented() => Role::Heading,
            _ => Role::Card,
        }
    }

    pub fn is_a_banner(&self, row: &Row) -> bool {
        !self.banner.is_empty() && self.banner.iter().all(|(field, word)| row.word(*field) == word)
    }

    fn is_a_heading_among_numbers(&self, row: &Row) -> bool {
        let words = row.texts();
        if words == 0 {
            return self.width > 3 && row.filled().count() == 1;
        } else if words < row.cells.iter().filter(|cell| cell.is_ball()).count() {
            return false;
        }
        // A card that was saved with another separator is one long word.
        let text = row.text();
        let pieces = || text.split([',', ';', '|', '\t', ' ']).map(Cell::of_plain);
        let numbers = pieces().filter(|cell| cell.is_ball()).count();
        numbers <= 2 * pieces().filter(|&cell| cell == Cell::Text).count()
    }

    fn is_a_heading_among_words(&self, row: &Row) -> bool {
        let filled = row.filled().count();
        // Cards that stand side by side have several titles on a line.
        let text = row.text();
        let is_numbered_titles = text.split(' ').collect_vec().chunks(2).all(|title| {
            matches!(title, [noun, id] if is_one_of(noun, &["card", "ticket"]) && id.contains(char::is_numeric))
        });
        2 * filled <= self.width
            || is_numbered_titles
            || self.is_a_banner(row)
            || row.word(0).eq_ignore_ascii_case("id")
            || names_an_id(row.word(0)) && row.word(0).contains([' ', '_'])
            || Header::is_lettered(row)
    }
}
