//! Tells the columns that hold balls from those that hold ids, row numbers and notes.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::{header::counted_fields, row::Row, style::Style};
use crate::cards::words::{Cell, LETTERS, names_a_column, stem, stem_and_number};

/// What a column holds, the likeliest to be played first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Content {
    Balls,
    /// It counts up or repeats itself as ids do, and as balls can by chance. That proves nothing,
    /// so the file is read both with it and without it.
    Either,
    /// Its spelling or its heading shows that it holds no balls.
    Other,
}

/// The content of each column.
pub struct Columns(Vec<Content>);

impl Columns {
    /// `has_lines` says whether a card takes several lines.
    pub fn of(
        rows: &[Row],
        width: usize,
        style: &Style,
        header: Option<&Row>,
        has_lines: bool,
    ) -> Self {
        let counted = header.and_then(counted_fields);
        let content = |field: usize| {
            let name = header.map_or("", |header| header.word(field));
            // Beside names such as `word1`, `word2`, a name with no number is of something else.
            let is_named_other =
                names_a_column(name) || counted.is_some() && !name.contains(char::is_numeric);
            let is_like_ids = match has_lines {
                true => is_steady(rows, field) || counts_up(rows, field),
                // A key gives the id of a list, so none of its cells does.
                false => {
                    rows[0].fields.name.is_empty()
                        && (counts_up(rows, field) || !style.is_wordy && is_constant(rows, field))
                }
            };
            if style.is_dealt || counted.as_ref().is_some_and(|counted| counted.contains(&field)) {
                Content::Balls
            } else if is_named_other && (is_like_ids || !has_lines)
                || !rows.iter().any(|row| style.may_be_a_ball(row.cell(field)))
                || style.is_wordy && (is_of_serials(rows, field) || spells_bingo(rows, field))
            {
                Content::Other
            } else if is_like_ids && rows.iter().all(|row| row.cell(field) != Cell::Fault) {
                Content::Either
            } else {
                Content::Balls
            }
        };
        let columns = (0..width).map(content).collect_vec();
        // A column stands out only beside others that do not.
        let likeliest = columns.iter().min().copied();
        Self(
            columns
                .into_iter()
                .map(|content| if Some(content) == likeliest { Content::Balls } else { content })
                .collect(),
        )
    }

    pub fn get(&self, field: usize) -> Content {
        self.0.get(field).copied().unwrap_or(Content::Other)
    }

    /// The fields from the first column of balls to the last.
    pub fn of_balls(&self) -> Range<usize> {
        let fields = self.0.iter().positions(|&content| content == Content::Balls);
        let (first, last) = fields.minmax().into_option().unwrap_or_default();
        first..last + 1
    }

    /// What a card of unknown width may take: its balls, and up to two doubtful columns each side.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let Range { start, end } = self.of_balls();
        let is_either = |field: &usize| self.get(*field) == Content::Either;
        let left = (0..start).rev().take_while(is_either).take(2).count();
        let right = (end..).take_while(is_either).take(2).count();
        iproduct!(0..=left, 0..=right).map(move |(left, right)| start - left..end + right)
    }

    /// How many columns that could be balls these fields leave out. A few that look like ids do not
    /// count, but many may be another ticket, whose columns are half empty.
    pub fn left_over(&self, fields: &[usize]) -> usize {
        let beside = (0..self.0.len())
            .filter(|field| !fields.contains(field))
            .map(|field| self.0[field])
            .counts();
        beside.get(&Content::Balls).unwrap_or(&0) + beside.get(&Content::Either).unwrap_or(&0) / 4
    }
}

/// Whether the column mostly repeats the cell above or is empty, as a card's id does on its rows.
pub fn is_steady(rows: &[Row], field: usize) -> bool {
    let changes = rows.iter().tuple_windows().filter(|(above, row)| {
        row.cell(field) != Cell::Empty
            && (row.word(field) != above.word(field) || row.fields.after_blank)
    });
    2 * (1 + changes.count()) <= rows.len()
}

/// Whether a column has B, I, N, G and O in turn, with or without a mark or a number after them.
pub fn spells_bingo(rows: &[Row], field: usize) -> bool {
    let letters = rows.iter().take(LETTERS.len()).flat_map(|row| row.word(field).chars());
    letters.filter(|c| c.is_alphabetic()).eq(LETTERS.chars())
}

/// A few sorted lists may well all start with 1.
fn is_constant(rows: &[Row], field: usize) -> bool {
    rows.len() > 4 && rows.iter().map(|row| row.word(field)).all_equal()
}

/// Whether the column counts up, as `A7`, `A8`, `A9` do. A count from 0 or 1 may start again, as the
/// numbers of a card's rows do, and needs only two rows.
pub fn counts_up(rows: &[Row], field: usize) -> bool {
    let Some((stem, first)) = stem_and_number(rows[0].word(field)) else { return false };
    let others =
        rows[1..].iter().take_while(|row| first > 1 || row.word(field) != rows[0].word(field));
    let lap = 1 + others.count();
    let expected = (0..lap as u64).map(|step| Some((stem, first.saturating_add(step)))).cycle();
    lap + usize::from(first <= 1) > 2
        && rows.iter().map(|row| stem_and_number(row.word(field))).eq(expected.take(rows.len()))
}

/// Whether a column among words is spelt as `W001`, `W002` are, and the other columns are not.
fn is_of_serials(rows: &[Row], field: usize) -> bool {
    let filled = rows.iter().map(|row| row.word(field)).filter(|word| !word.is_empty());
    let Ok(Some(own)) = filled.map(|word| Some(stem_and_number(word)?.0)).all_equal_value() else {
        return false;
    };
    let with_its_stem =
        rows.iter().flat_map(Row::words).filter(|&word| stem(word) == own && word != own);
    // Bare ids and the numbers of the rows are spelt alike.
    with_its_stem.count()
        <= rows.len() * if own.is_empty() && rows[0].cells.len() > 4 { 2 } else { 1 }
}
