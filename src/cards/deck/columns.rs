//! Tells the columns that hold balls from those that hold ids, row numbers and notes.

use std::ops::Range;

use itertools::Itertools;

use super::{
    header::Header,
    row::Row,
    style::Style,
    vocabulary::{VERY_UNLIKELY, Vocabulary},
};
use crate::{
    cards::words::{Cell, stem_and_number},
    game::MAX_BALLS,
};

/// Beyond this width, comparing the words of each column with all others takes too long.
const MOST_COMPARED_COLUMNS: usize = 200;

/// What a column seems to hold. The number is its weight: how much speaks for playing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Balls = 2,
    /// It stands out, but in a way that a column of balls could by chance or by design.
    Unsure = 1,
    Nothing = -1,
    /// Ids, row numbers or notes. Three columns of balls outweigh one of these, so that a centre
    /// which is the same on every card does not cut the card in two.
    Other = -5,
}

/// How many lines a card takes. An id repeats down a card of several, and not from card to card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CardLines {
    One,
    /// With their number, if it is known.
    Several(Option<usize>),
}

/// The content of each column.
pub(super) struct Columns(Vec<Content>);

impl Columns {
    pub fn of(
        rows: &[Row],
        width: usize,
        header: &Header,
        style: &Style,
        lines: CardLines,
    ) -> Self {
        let sample = Sample::new(rows, width, header, style);
        let mut columns = (0..width).map(|field| sample.content(field, lines)).collect_vec();
        // A column stands out only beside others that do not.
        for usual in [Content::Unsure, Content::Other] {
            if !columns.contains(&Content::Balls) {
                columns.iter_mut().filter(|it| **it == usual).for_each(|it| *it = Content::Balls);
            }
        }
        Self(columns)
    }

    pub fn get(&self, field: usize) -> Content {
        self.0.get(field).copied().unwrap_or(Content::Nothing)
    }

    /// How much speaks for playing just these fields.
    pub fn weight(&self, fields: Range<usize>) -> isize {
        fields.filter_map(|field| self.0.get(field)).map(|&content| content as isize).sum()
    }

    /// The run of fields with the greatest weight, by Kadane's algorithm.
    pub fn likeliest(&self) -> Range<usize> {
        let (mut best, mut best_weight) = (0..0, 0);
        let (mut start, mut weight) = (0, 0);
        for (field, &content) in self.0.iter().enumerate() {
            if weight <= 0 {
                (start, weight) = (field, 0);
            }
            weight += content as isize;
            if weight > best_weight {
                (best, best_weight) = (start..field + 1, weight);
            }
        }
        best
    }

    pub fn count(&self, content: Content) -> usize {
        self.0.iter().filter(|&&it| it == content).count()
    }

    pub fn count_inside(&self, content: Content, fields: &Range<usize>) -> usize {
        fields.clone().filter(|&field| self.0.get(field) == Some(&content)).count()
    }

    pub fn count_outside(&self, content: Content, fields: &Range<usize>) -> usize {
        self.count(content) - self.count_inside(content, fields)
    }
}

/// The first rows of cards, with what is usual in them, against which each column is held.
struct Sample<'s> {
    rows: &'s [Row],
    header: &'s Header,
    style: &'s Style,
    /// Whether several columns of numbers are half empty, as on 90-ball tickets.
    has_blanks: bool,
    /// Whether some column is mostly words that do not look like codes.
    has_plain_words: bool,
    /// The words of each column, if the balls are words.
    vocabulary: Option<Vocabulary>,
}

impl<'s> Sample<'s> {
    fn new(rows: &'s [Row], width: usize, header: &'s Header, style: &'s Style) -> Self {
        let (mut sparse_columns, mut has_plain_words) = (0, false);
        for field in 0..width {
            let is_plain =
                |row: &&Row| row.cell(field) == Cell::Text && !is_a_code(row.word(field));
            has_plain_words |= 2 * rows.iter().filter(is_plain).count() > rows.len();
            let numbers = rows.iter().filter(|row| row.cell(field).is_ball()).count();
            sparse_columns += usize::from((1..=rows.len() / 2).contains(&numbers));
        }
        let has_blanks = sparse_columns > 2 && !style.is_wordy;
        let is_compared = style.is_wordy && width <= MOST_COMPARED_COLUMNS;
        let vocabulary = is_compared.then(|| Vocabulary::by_columns(rows));
        Self { rows, header, style, has_blanks, has_plain_words, vocabulary }
    }

    fn content(&self, field: usize, lines: CardLines) -> Content {
        let filled = self.rows.iter().filter(|row| row.cell(field) != Cell::Empty);
        let words = filled.map(|row| row.word(field)).collect_vec();
        if words.is_empty() {
            return Content::Nothing;
        }
        let chance = self.vocabulary.as_ref().and_then(|it| it.chance_of_own_words(field));
        let has_own_words = chance.is_some();
        let is_no_accident = chance.is_some_and(|chance| chance < VERY_UNLIKELY);

        let is_of_another_sort = if self.style.is_wordy {
            let are_codes = self.has_plain_words && words.iter().all(|word| is_a_code(word));
            has_own_words && (are_codes || self.header.rules_out(field))
        } else {
            self.header.rules_out(field) || self.has_no_balls(field)
        };
        if is_of_another_sort || words.len() > 2 && counts_up(&words, lines) {
            return Content::Other;
        }
        match lines {
            CardLines::One if is_no_accident => Content::Other,
            CardLines::One if may_be_no_balls(&words) => Content::Unsure,
            CardLines::Several(Some(lines)) if has_own_words && self.names_rows(&words, lines) => {
                Content::Other
            }
            CardLines::Several(_) if !self.has_blanks && is_steady(self.rows, field) => {
                Content::Other
            }
            CardLines::Several(_) if is_no_accident && words.iter().all_unique() => Content::Other,
            _ if has_own_words => Content::Unsure,
            _ => Content::Balls,
        }
    }

    /// Whether a column among numbers has only text, dates or numbers too large for a ball.
    fn has_no_balls(&self, field: usize) -> bool {
        let is_no_ball = |cell| match cell {
            Cell::Number(number) => number as usize > MAX_BALLS && !self.style.is_labelled,
            _ => matches!(cell, Cell::Text | Cell::Date),
        };
        let cells = self.rows.iter().map(|row| row.cell(field));
        let mut cells = cells.filter(|cell| !matches!(cell, Cell::Empty | Cell::Free)).peekable();
        cells.peek().is_some() && cells.all(is_no_ball)
    }

    /// Whether each card has the same words down a column, such as `top`, `middle`, `bottom`.
    fn names_rows(&self, words: &[&str], lines: usize) -> bool {
        self.rows.len() > lines && words.iter().zip(words.iter().skip(lines)).all(|(a, b)| a == b)
    }
}

/// Whether a word looks like a serial or an address, such as `A17` or `ann@example.org`.
fn is_a_code(word: &str) -> bool {
    word.contains(|sign: char| sign.is_numeric() || sign == '@')
}

/// With a card on each line, `1` above `2` may be ids or balls, and so may a word that all share.
fn may_be_no_balls(words: &[&str]) -> bool {
    match words {
        [] | [_] => false,
        [first, _] => first.ends_with('1') && counts_up(words, CardLines::One),
        _ => words.iter().all_equal(),
    }
}

/// Whether the column mostly repeats the cell above or is empty, as a card's id does on its rows.
pub(super) fn is_steady(sample: &[Row], field: usize) -> bool {
    let is_new = |(above, row): &(&Row, &Row)| {
        row.cell(field) != Cell::Empty
            && (row.word(field) != above.word(field) || row.fields.after_blank)
    };
    2 * (1 + sample.iter().tuple_windows().filter(is_new).count()) <= sample.len()
}

/// Whether the words count up, as `A7`, `A8`, `A9` do. Where a card takes several lines, a count
/// from 0 or 1 may start again, as the numbers of its rows do.
pub(super) fn counts_up(words: &[&str], lines: CardLines) -> bool {
    fn serial(word: &str) -> Option<(&str, u64)> {
        stem_and_number(word.trim_end_matches(['.', ')']))
    }
    let first = words.first().and_then(|word| serial(word));
    let may_restart = lines != CardLines::One && first.is_some_and(|(_, number)| number <= 1);
    words.iter().map(|word| serial(word)).tuple_windows().all(|(above, below)| {
        let Some((stem, number)) = above else { return false };
        let restarts = may_restart && below == first && above != first;
        restarts || below == Some((stem, number.wrapping_add(1)))
    })
}
