//! Cards that stand side by side. Each column of cards is a panel.

use std::ops::Range;

use itertools::Itertools;

use super::{
    header::repeats_every,
    row::{Row, most_common},
    table::Table,
};
use crate::{
    Size,
    cards::{source::Split, words::Cell},
};

/// The fields of a ticket with its id. Anything wider is a whole card on one line.
const WIDEST: usize = 10;

/// Where a line is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Panels {
    /// At each empty cell, which stands for a wide gap in text that is laid out with spaces.
    AtGaps,
    /// After each `width` fields, counting from `start`.
    Every { start: usize, width: usize },
}

/// The table with its cards put one below another, if they seem to stand side by side.
pub(super) fn side_by_side<'s>(table: &Table<'s>, size: Option<Size>) -> Option<Table<'s>> {
    let by_gaps = |cards| {
        let Split::Spaces { cells, .. } = table.split else { return None };
        let table = Table { split: Split::Spaces { cells, cards }, ..table.clone() };
        Some((Panels::by_gaps(&table.top())?, table))
    };
    let (panels, mut table) = (3..=12).find_map(by_gaps).or_else(|| {
        let top = table.top();
        let panels = Panels::by_header(&top).or_else(|| Panels::by_empty_columns(&top, size))?;
        Some((panels, table.clone()))
    })?;
    if table.style.is_wordy {
        let in_first_panel = |row: &Row| {
            let piece = panels.pieces(row).swap_remove(0);
            row.filled().filter(|field| piece.contains(field)).count()
        };
        table.style.width = most_common(table.top().iter().map(in_first_panel))?;
    }
    (table.panels, table.style.number_fields) = (Some(panels), 0..0);
    Some(table)
}

impl Panels {
    /// The panels of a header such as `B I N G O B I N G O`.
    fn by_header(top: &[Row]) -> Option<Self> {
        top.iter().filter(|row| row.is_heading()).find_map(|row| {
            Some(Self::Every { width: repeats_every(row)?, start: row.filled().next()? })
        })
    }

    /// Whether the empty cells cut every row into several pieces of one length.
    fn by_gaps(top: &[Row]) -> Option<Self> {
        let mut cards = top.iter().filter(|row| !row.is_heading()).peekable();
        let is_cut = Self::AtGaps.pieces(cards.peek()?).len() > 1;
        let pieces = cards.flat_map(|row| Self::AtGaps.pieces(row));
        let width = pieces.map(|piece| piece.len()).all_equal_value().ok()?;
        (is_cut && width > 1).then_some(Self::AtGaps)
    }

    /// The panels between columns that are always empty, if those come at even steps.
    fn by_empty_columns(top: &[Row], size: Option<Size>) -> Option<Self> {
        let cards = || top.iter().filter(|row| !row.is_heading());
        let used = cards().flat_map(Row::filled).sorted().dedup().collect_vec();
        let (&start, &last) = (used.first()?, used.last()?);
        let is_a_ticket = last - start < 9 && cards().all(|row| row.filled().count() == 5);
        // These may be 3x3 cards on a line each, with nothing in the free centre.
        let mut below_first = top.iter().skip_while(|row| row.is_heading()).skip(1);
        let lacks_centres = last - start == 8 && below_first.all(|row| !row.fields.after_blank);
        if is_a_ticket || lacks_centres && size.is_none_or(|size| size.cols() != 4) {
            return None;
        }
        let is_a_step = |&width: &usize| {
            let (first, others): (Vec<_>, Vec<_>) = used.iter().partition(|&at| at - start < width);
            let reach = |fields: &[usize]| fields.iter().map(|at| (at - start) % width + 1).max();
            let (first, others) = (reach(&first).unwrap_or(0), reach(&others).unwrap_or(0));
            first.max(others) < width && (2..=WIDEST).contains(&first) && 2 * others > first
        };
        (3..=(last - start).min(2 * WIDEST))
            .find(is_a_step)
            .map(|width| Self::Every { start, width })
    }

    pub fn pieces(self, row: &Row) -> Vec<Range<usize>> {
        let end = row.cells.len();
        match self {
            Self::AtGaps => {
                let gaps = row.cells.iter().positions(|&cell| cell == Cell::Empty).chain([end]);
                gaps.scan(0, |start, gap| Some(std::mem::replace(start, gap + 1)..gap)).collect()
            }
            Self::Every { start, width } => (start..end.max(start + 1))
                .step_by(width)
                .map(|from| from..end.clamp(from, from + width))
                .collect(),
        }
    }

    /// The rows of a band of lines, panel by panel. They still need their cells and roles.
    pub fn one_below_another(self, band: &[Row]) -> impl Iterator<Item = Row> + use<> {
        let (mut panels, mut last_rows) = (Vec::<Vec<Row>>::new(), Vec::new());
        for (index, row) in band.iter().enumerate() {
            for (panel, piece) in self.pieces(row).into_iter().enumerate() {
                // What stands in the margin goes last, where a number is an error and is not lost.
                let margin = if panel == 0 { 0..piece.start } else { 0..0 };
                let margin = margin.map(|field| row.word(field)).filter(|word| !word.is_empty());
                let mut part = Row::default();
                part.fields.words = piece.clone().map(|it| row.word(it)).chain(margin).collect();
                if part.fields.words.as_slice().is_empty() {
                    continue;
                }
                panels.resize_with(panels.len().max(panel + 1), Vec::new);
                last_rows.resize(panels.len(), None);
                let follows = last_rows[panel].replace(index).is_some_and(|last| last + 1 == index);
                (part.fields.place, part.fields.after_blank) = (row.place(), !follows);
                part.first_field = row.first_field.map(|first| first + piece.start);
                panels[panel].push(part);
            }
        }
        panels.into_iter().flatten()
    }
}
