//! Tells the columns that hold balls from those that hold ids, row numbers and notes.

use std::ops::Range;

use itertools::Itertools;

use super::{
    header::Header,
    row::Row,
    style::Style,
    vocabulary::{UNLIKELY, Vocabulary},
};
use crate::{
    cards::words::{Cell, stem_and_number},
    game::MAX_BALLS,
};

/// What a column seems to hold. The number is how much speaks for playing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Balls = 2,
    /// It stands out, but in a way that a column of balls could by chance or by design.
    Unsure = 1,
    Nothing = -1,
    /// One such column does not outweigh the balls around it, since it may be a card's centre.
    Other = -5,
}

/// The content of each column, if each line is a whole card or if it is only a part of one.
pub(super) struct Columns(pub Vec<Content>);

impl Columns {
    /// A card takes `lines` lines. 0 means more than one, where the file does not show how many.
    pub fn of(sample: &[Row], width: usize, header: &Header, style: &Style, lines: usize) -> Self {
        let is_sparse = |field: &usize| {
            let numbers = sample.iter().filter(|row| row.cell(*field).is_ball()).count();
            (1..=sample.len() / 2).contains(&numbers)
        };
        let has_blanks = (0..width).filter(is_sparse).count() > 2 && !style.is_wordy;
        let has_digits =
            |row: &Row, field| row.word(field).contains(|it: char| it.is_numeric() || it == '@');
        let has_plain_words = (0..width).any(|field| {
            2 * sample
                .iter()
                .filter(|row| row.cell(field) == Cell::Text && !has_digits(row, field))
                .count()
                > sample.len()
        });
        let vocabulary = (style.is_wordy && width <= 200).then(|| Vocabulary::by_columns(sample));
        let content = |field: usize| {
            let filled = sample.iter().filter(|row| row.cell(field) != Cell::Empty).collect_vec();
            let words = filled.iter().map(|row| row.word(field)).collect_vec();
            let cells = || filled.iter().map(|row| row.cell(field));
            let own_words =
                vocabulary.as_ref().and_then(|it| it.chance_of_own_words(&|part| part == field));
            let is_of_another_sort = match style.is_wordy {
                true => {
                    own_words.is_some()
                        && has_plain_words
                        && filled.iter().all(|row| has_digits(row, field))
                }
                false => {
                    let is_too_large = |cell| {
                        matches!(cell, Cell::Number(n) if n as usize > MAX_BALLS)
                            && !style.is_labelled
                    };
                    let is_no_ball =
                        |cell| matches!(cell, Cell::Text | Cell::Date) || is_too_large(cell);
                    cells().any(is_no_ball)
                        && cells().all(|cell| is_no_ball(cell) || cell == Cell::Free)
                }
            };
            let labels_the_rows = lines > 1
                && sample.len() > lines
                && (own_words.is_some()
                    && words.iter().zip(&words[lines.min(words.len())..]).all(|(a, b)| a == b));
            let is_improbable = own_words.is_some_and(|chance| chance < UNLIKELY / 10.0);
            match () {
                _ if words.is_empty() => Content::Nothing,
                _ if header.rules_out(field) && (own_words.is_some() || !style.is_wordy)
                    || is_of_another_sort =>
                {
                    Content::Other
                }
                _ if words.len() > 2 && counts(&words, lines != 1) => Content::Other,
                _ if lines != 1 && (labels_the_rows || !has_blanks && is_steady(sample, field)) => {
                    Content::Other
                }
                _ if is_improbable && (lines == 1 || words.iter().all_unique()) => Content::Other,
                _ if own_words.is_some()
                    || lines == 1 && words.len() > 2 && words.iter().all_equal() =>
                {
                    Content::Unsure
                }
                _ if words.len() == 2
                    && words[0].ends_with('1')
                    && counts(&words, false)
                    && lines == 1 =>
                {
                    Content::Unsure
                }
                _ => Content::Balls,
            }
        };
        let mut columns = (0..width).map(content).collect_vec();
        // A column stands out only beside others that do not.
        for usual in [Content::Unsure, Content::Other] {
            if !columns.contains(&Content::Balls) {
                columns.iter_mut().filter(|it| **it == usual).for_each(|it| *it = Content::Balls);
            }
        }
        Self(columns)
    }

    /// How much speaks for playing just these fields.
    pub fn weight(&self, fields: Range<usize>) -> isize {
        fields.filter_map(|field| self.0.get(field)).map(|&content| content as isize).sum()
    }

    /// The fields with the greatest weight.
    pub fn likeliest(&self) -> Range<usize> {
        let (mut best, mut start, mut weight) = ((0, 0..0), 0, 0);
        for (field, &content) in self.0.iter().enumerate() {
            if weight <= 0 {
                (start, weight) = (field, 0);
            }
            weight += content as isize;
            if weight > best.0 {
                best = (weight, start..field + 1);
            }
        }
        best.1
    }

    /// How many columns of this content there are inside the fields, and outside them.
    pub fn count(&self, content: Content, fields: &Range<usize>) -> (usize, usize) {
        let all = self.0.iter().filter(|&&it| it == content).count();
        let inside = fields.clone().filter(|&field| self.0.get(field) == Some(&content)).count();
        (inside, all - inside)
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

/// Whether the words count up, as `A7`, `A8`, `A9` do. Row numbers may start again from 0 or 1.
fn counts(words: &[&str], may_restart: bool) -> bool {
    let serials: Option<Vec<_>> = words.iter().map(|word| stem_and_number(word)).collect();
    let Some(serials) = serials else { return false };
    let first = serials[0];
    let follows = |(a, b): (&(&str, u64), &(&str, u64))| {
        (a.0, a.1.wrapping_add(1)) == *b
            || may_restart && *b == first && first.1 <= 1 && *a != first
    };
    serials.iter().tuple_windows().all(follows)
}
