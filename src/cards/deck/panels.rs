//! Cards that stand side by side. Each column of cards is a panel.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::{
    header::repeats_every,
    row::{Row, most_common},
    table::Table,
};
use crate::{
    Size,
    cards::{source::Split, words::Cell},
    game::TICKET_ROW,
};

/// The fields of a ticket with its id. Anything wider is a whole card on one line.
const WIDEST: usize = 10;
/// How many spaces may part two cards. The fewest that cut the lines evenly are taken.
const GAPS: RangeInclusive<usize> = 3..=12;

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
    let (panels, mut table) = cut_at_wide_gaps(table).or_else(|| {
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

fn cut_at_wide_gaps<'s>(table: &Table<'s>) -> Option<(Panels, Table<'s>)> {
    let Split::Spaces { cells, .. } = table.split else { return None };
    GAPS.into_iter().find_map(|cards| {
        let table = Table { split: Split::Spaces { cells, cards }, ..table.clone() };
        Some((Panels::by_gaps(&table.top())?, table))
    })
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
        let used = cards().flat_map(Row::filled).sorted_unstable().dedup().collect_vec();
        let (&start, &last) = (used.first()?, used.last()?);
        let span = last - start + 1;
        // The blanks of a few tickets may line up by chance.
        let is_a_ticket = span <= 9 && cards().all(|row| row.filled().count() == TICKET_ROW);
        // `1,2,3,4,,6,7,8,9` is likelier a 3x3 card with a free centre than rows of two 4x4 cards.
        let mut below_first = top.iter().skip_while(|row| row.is_heading()).skip(1);
        let lacks_centres = span == 9 && below_first.all(|row| !row.fields.after_blank);
        if is_a_ticket || lacks_centres && size.is_none_or(|size| size.cols() != 4) {
            return None;
        }
        let width = (3..span.min(2 * WIDEST + 1)).find(|&width| is_a_step(&used, width))?;
        Some(Self::Every { start, width })
    }

    /// The fields of each panel in a line.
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

    /// Cuts the lines of some cards that stand side by side, and gives the rows of the first card,
    /// then those of the second, and so on. They still need their cells and roles.
    pub fn one_below_another(self, band: &[Row]) -> impl Iterator<Item = Row> + use<> {
        let (mut panels, mut last_lines) = (Vec::<Vec<Row>>::new(), Vec::new());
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
                last_lines.resize(panels.len(), None);
                // A line with nothing in this panel is a blank line to it.
                let last_line = last_lines[panel].replace(index);
                let follows = last_line.is_some_and(|last| last + 1 == index);
                (part.fields.place, part.fields.after_blank) = (row.place(), !follows);
                part.first_field = row.first_field.map(|first| first + piece.start);
                panels[panel].push(part);
            }
        }
        panels.into_iter().flatten()
    }
}

/// Whether a cut after each `width` fields leaves an empty column at the end of every panel, and
/// the later panels over half as wide as the first. `used` are the filled columns, rising.
fn is_a_step(used: &[usize], width: usize) -> bool {
    let (mut first, mut later) = (0, 0);
    for offset in used.iter().map(|field| field - used[0]) {
        let widest = if offset < width { &mut first } else { &mut later };
        *widest = (offset % width + 1).max(*widest);
    }
    first.max(later) < width && (2..=WIDEST).contains(&first) && 2 * later > first
}
