//! Tells the rows of cards from titles, headers and notes.

use std::ops::Range;

use itertools::Itertools;

use super::{
    header::{Counting, is_lettered},
    row::{Role, Row},
};
use crate::cards::words::{Cell, is_one_of};

/// What the cards of a file look like, beside which a heading stands out.
#[derive(Clone, Debug, Default)]
pub(super) struct Style {
    /// Whether the balls are words, not numbers.
    pub is_wordy: bool,
    /// Whether the balls are labels, as words always are. 0 may then be a ball.
    pub is_labelled: bool,
    /// Whether `deal` wrote the file. Only its place then tells a title, since a label can be anything.
    pub is_dealt: bool,
    /// Among words, the usual number of cells in a row. Otherwise, the most numbers in one.
    pub width: usize,
    /// The fields that hold the card, if the user or a header said.
    pub card_fields: Option<Range<usize>>,
    /// The fields in which numbers usually stand, whatever text is beside them.
    pub number_fields: Range<usize>,
    /// The words of a header that nothing else marks as one.
    pub header: Vec<String>,
    /// Whether labels such as `img1` are usual, so that a row which counts is no header.
    pub has_numbered_labels: bool,
    /// Whether a row that starts with `Card 7` is a title, however wide it is.
    pub has_numbered_titles: bool,
    pub titles: Titles,
}

/// The rows at the top of each block that are titles, though they may look like the cards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Titles {
    pub rows: usize,
    /// Whether the user gave `rows`. Every row then counts, and otherwise only those like cards.
    pub are_given: bool,
    /// The rows above the first title of the file.
    pub preamble: usize,
    /// The rows of a card, if no blank line ends it.
    pub card_rows: Option<usize>,
}

impl Style {
    pub fn role(&self, row: &Row) -> Role {
        if !self.is_wordy && self.header.is_empty() && is_plainly_numbers(row) {
            return Role::Card;
        }
        let has_given_titles = self.is_wordy && self.titles.are_given;
        let counting = Counting::of(row)
            .filter(|count| !(has_given_titles || self.has_numbered_labels && count.has_stem));
        let is_short = || self.is_wordy && 2 * self.card_cells(row).len() <= self.width;
        let heading = || if is_a_banner(row) { Role::Header } else { Role::Title };
        match counting {
            _ if self.is_dealt => Role::Card,
            _ if !self.header.is_empty() && row.words().eq(&self.header) => Role::Header,
            Some(count) if self.is_wordy || count.is_a_header(row, self.is_labelled) => {
                Role::Header
            }
            _ if is_short() || self.is_wordy && is_lettered(row) => heading(),
            _ if has_given_titles => Role::Card,
            _ if row.word(0) == "#" || self.is_wordy && is_only_titles(row) => heading(),
            _ if self.has_numbered_titles && starts_with_a_title(row) => Role::Header,
            _ if !self.is_wordy && !self.is_of_numbers(row) => heading(),
            Some(count) if count.first == 0 || count.fields.len() >= 5 => Role::Doubtful,
            _ if row.is_commented() && row.cells.len() > 3 => Role::Doubtful,
            _ if row.is_commented() => Role::Title,
            _ => Role::Card,
        }
    }

    /// The filled cells of a row, without those that are known to stand beside the card.
    pub fn card_cells(&self, row: &Row) -> Vec<Cell> {
        let is_inside =
            |field: &usize| self.card_fields.as_ref().is_none_or(|it| it.contains(field));
        row.filled().filter(is_inside).map(|field| row.cells[field]).collect()
    }

    fn is_of_numbers(&self, row: &Row) -> bool {
        let tally = |cells: &[Cell]| {
            let balls = cells.iter().filter(|it| it.is_ball() || **it == Cell::Fault).count();
            (balls, cells.iter().filter(|it| matches!(it, Cell::Text | Cell::Date)).count())
        };
        let (balls, texts) = tally(&row.cells);
        if texts == 0 {
            return self.width <= 3 || row.filled().nth(1).is_some();
        } else if texts < balls || !row.cells.contains(&Cell::Text) && balls + texts > 1 {
            return true;
        }
        // In a sales list, the text beside the numbers may outnumber them.
        let Range { start, end } = self.card_fields.clone().unwrap_or(self.number_fields.clone());
        let (balls, texts) = tally(row.cells.get(start..end.min(row.cells.len())).unwrap_or(&[]));
        if texts < 2 && (balls > 2 || balls == 2 && row.cells.len() >= end) {
            return true;
        }
        // A card that was saved with another separator is one long word.
        let text = row.text();
        let pieces = text.split([',', ';', '|', '\t', ' ']).map(Cell::of_plain).collect_vec();
        let (balls, texts) = tally(&pieces);
        balls > 2 * texts
    }
}

/// Nearly all rows of a large file are settled by this. One that starts with 0 or 1 may be a header
/// that counts its columns.
fn is_plainly_numbers(row: &Row) -> bool {
    matches!(row.cells[..], [Cell::Number(2..), Cell::Number(_), ..])
        && !row.cells.iter().any(|cell| matches!(cell, Cell::Text | Cell::Date))
}

/// Whether a heading names the columns, as `B I N G O`, `L U C K Y` and `id,1,2,3` do.
fn is_a_banner(row: &Row) -> bool {
    let is_letters = row.numbers() == 0 && row.words().all(|word| word.chars().nth(1).is_none());
    is_letters && row.filled().count() > 2 || is_lettered(row) || Counting::of(row).is_some()
}

fn is_a_title(noun: &str, id: &str) -> bool {
    is_one_of(noun, &["card", "ticket"]) && id.contains(char::is_numeric)
}

/// Whether the row starts as `Card 7` does.
pub(super) fn starts_with_a_title(row: &Row) -> bool {
    row.words().flat_map(str::split_whitespace).next_tuple().is_some_and(|(a, b)| is_a_title(a, b))
}

/// Cards that stand side by side have several titles on a line.
fn is_only_titles(row: &Row) -> bool {
    let mut words = row.words().flat_map(str::split_whitespace).tuples();
    words.all(|(noun, id)| is_a_title(noun, id)) && words.into_buffer().len() == 0
}
