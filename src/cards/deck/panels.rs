//! Cards that stand side by side. Each column of cards is a panel.

use std::ops::Range;

use itertools::Itertools;

use super::{header::repeats_every, row::Row};
use crate::cards::words::Cell;

/// The fields of a ticket with its id. Anything wider is a whole card on one line.
const WIDEST: usize = 10;

/// Where a line is cut.
#[derive(Clone, Copy)]
pub enum Panels {
    /// At each empty cell, which stands for a wide gap in text that is laid out with spaces.
    AtGaps,
    /// After each `width` fields, counting from `start`.
    Every { start: usize, width: usize },
}

impl Panels {
    /// Whether the empty cells cut every row into several pieces of one length.
    pub fn are_at_gaps(top: &[Row]) -> bool {
        let rows = top
            .iter()
            .filter(|row| row.is_card())
            .map(|row| Self::AtGaps.pieces(row))
            .collect_vec();
        let width = rows.iter().flatten().map(Range::len).all_equal_value();
        width.is_ok_and(|width| width > 1 && rows[0].len() > 1)
    }

    /// The panels of a header such as `B I N G O B I N G O`, or between columns that are empty.
    pub fn find(top: &[Row]) -> Option<Self> {
        if let Some((width, row)) = top.iter().find_map(|row| Some((repeats_every(row)?, row))) {
            return Some(Self::Every { width, start: row.filled().next()? });
        }
        let cards = top.iter().filter(|row| row.is_card());
        let used = cards.flat_map(Row::filled).sorted_unstable().dedup().collect_vec();
        let width = (3..=2 * WIDEST).find(|&width| is_a_panel_width(&used, width))?;
        Some(Self::Every { start: used[0], width })
    }

    /// The fields of each panel in a line.
    pub fn pieces(self, row: &Row) -> Vec<Range<usize>> {
        let end = row.cells.len();
        match self {
            Self::AtGaps => {
                let gaps = row.cells.iter().positions(|&cell| cell == Cell::Empty).chain([end]);
                gaps.scan(0, |start, gap| Some(std::mem::replace(start, gap + 1)..gap)).collect()
            }
            Self::Every { start, width } => {
                (start..end.max(start + 1)).step_by(width).map(|from| from..from + width).collect()
            }
        }
    }

    /// Cuts the lines of some cards that stand side by side, and gives the rows of the first card,
    /// then those of the second, and so on. They still need their cells and roles.
    pub fn one_below_another(self, band: &[Row]) -> Vec<Row> {
        let mut parts = Vec::new();
        for (line, row) in band.iter().enumerate() {
            for (panel, piece) in self.pieces(row).into_iter().enumerate() {
                // What stands in the margin goes last, where a number is an error and is not lost.
                let margin = row.filled().filter(|&field| panel == 0 && field < piece.start);
                let mut part = Row { first_field: piece.start, ..Row::default() };
                part.fields.words =
                    piece.clone().chain(margin).map(|field| row.word(field)).collect();
                part.fields.place = row.place();
                if !part.fields.words.as_slice().is_empty() {
                    parts.push(((panel, line), part));
                }
            }
        }
        parts.sort_by_key(|&(position, _)| position);
        // A line with nothing in a panel is a blank line to that panel.
        let mut next = None;
        for ((panel, line), part) in &mut parts {
            part.fields.after_blank = next.replace((*panel, *line + 1)) != Some((*panel, *line));
        }
        parts.into_iter().map(|(_, part)| part).collect()
    }
}

/// Whether a cut after each `width` fields leaves an empty column at the end of every panel, and
/// the later panels over half as wide as the first. `used` are the filled columns, rising.
fn is_a_panel_width(used: &[usize], width: usize) -> bool {
    let mut first = 0;
    let mut later = 0;
    for offset in used.iter().map(|field| field - used[0]) {
        let widest = if offset < width { &mut first } else { &mut later };
        *widest = (offset % width + 1).max(*widest);
    }
    first.max(later) < width && (2..=WIDEST).contains(&first) && 2 * later > first
}
