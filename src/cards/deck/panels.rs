//! Cards that stand side by side. Each column of cards is a panel.

use std::ops::Range;

use itertools::Itertools;

use super::{
    header::repeats_every,
    row::{Role, Row},
};
use crate::{Size, cards::words::Cell};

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

impl Panels {
    /// The panels of a header such as `B I N G O B I N G O`.
    pub fn by_header(top: &[Row]) -> Option<Self> {
        top.iter().filter(|row| row.role == Role::Heading).find_map(|row| {
            Some(Self::Every { width: repeats_every(row)?, start: row.filled().next()? })
        })
    }

    /// Whether the empty cells cut every row into several pieces of one length.
    pub fn by_gaps(top: &[Row]) -> Option<Self> {
        let mut cards = top.iter().filter(|row| row.role != Role::Heading).peekable();
        let is_cut = Self::AtGaps.pieces(cards.peek()?).len() > 1;
        let pieces = cards.flat_map(|row| Self::AtGaps.pieces(row));
        let width = pieces.map(|piece| piece.len()).all_equal_value().ok()?;
        (is_cut && width > 1).then_some(Self::AtGaps)
    }

    /// The panels between columns that are always empty, if those come at even steps.
    pub fn by_empty_columns(top: &[Row], size: Option<Size>) -> Option<Self> {
        let cards = || top.iter().filter(|row| row.role != Role::Heading);
        let used = cards().flat_map(Row::filled).sorted().dedup().collect_vec();
        let (&start, &last) = (used.first()?, used.last()?);
        let is_a_ticket = last - start < 9 && cards().all(|row| row.filled().count() == 5);
        // These may be 3x3 cards on a line each, with nothing in the free centre.
        let lacks_centres = last - start == 8 && cards().skip(1).all(|row| !row.fields.after_blank);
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
