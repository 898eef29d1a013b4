//! A first look at the rows of a deck file, before its rules are known.

use std::ops::Range;

use itertools::Itertools;

use super::{
    header::Header,
    row::{Role, Row, most_common},
    sheet::Sheet,
};
use crate::cards::{
    source::Problem,
    words::{Cell, stem_and_number},
};

const SAMPLE_ROWS: usize = 300;
/// The most headings above the first card that are searched for a header.
const NEAREST_HEADINGS: usize = 100;

/// What the top of a file looks like.
pub(super) struct Shape {
    pub header: Header,
    /// The first field that is ever filled.
    pub margin: usize,
    /// The usual number of fields in a row.
    pub width: usize,
    /// The fields that are left without those at either end that plainly hold ids or notes.
    pub balls: Range<usize>,
    /// The rows of a block, if the file has several blocks.
    pub height: Option<usize>,
    /// The first rows of cards. There is at least one.
    pub sample: Vec<Row>,
}

pub(super) fn survey(sheet: &Sheet) -> Result<Shape, Problem> {
    let (mut headings, mut sample, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    let (mut rows, mut row, mut after_gap) = (sheet.rows(), Row::default(), true);
    while sample.len() < SAMPLE_ROWS && rows.next_into(&mut row)? {
        row.check_quotes()?;
        if row.role == Role::Heading {
            headings.extend(sample.is_empty().then(|| row.clone()));
            headings.drain(..headings.len().saturating_sub(NEAREST_HEADINGS));
            after_gap = true;
            continue;
        }
        if std::mem::take(&mut after_gap) || row.fields.after_blank {
            blocks.push(0);
        }
        *blocks.last_mut().expect("a block was begun") += 1;
        sample.push(row.clone());
    }
    let Some(width) = most_common(sample.iter().map(|row| row.cells.len())) else {
        let place = headings.first().map(Row::place).unwrap_or_default();
        let problem = "expected cards, found no rows of numbers or words; a layout that works is \
                       a line for each row of a card, and a blank line between cards";
        return Err(Problem::at(place, problem));
    };
    let margin = sample.iter().filter_map(|row| row.filled().next()).min().unwrap_or(0);
    let height = most_common(blocks.iter().copied()).filter(|&rows| blocks.len() > 1 && rows > 1);
    let mut header = Header::find(&headings, width - margin);
    if let Some(run) =
        header.lettered.as_mut().filter(|run| run.first == 0 && run.count + 1 == width)
        && header.width == run.count
        && holds_no_balls(&sample, 0, sheet.look.wordy)
    {
        // pandas and R print no name above their row numbers.
        (run.first, header.id, header.width) = (1, Some(0), width);
    }
    let width = width.max(header.width);

    let is_aside = |&field: &usize| {
        header.id == Some(field)
            || header.notes.contains(&field)
            || holds_no_balls(&sample, field, sheet.look.wordy)
    };
    // An id may stand before a note that shows it to be one, as in `7,green,1,2,3`.
    let ends = ((width - margin) / 2).min(4);
    let start = (margin..margin + ends).rfind(is_aside).map_or(margin, |field| field + 1);
    let end = (width - ends..width).find(is_aside).unwrap_or(width);
    let balls = header.counted.clone().unwrap_or(start..end);
    Ok(Shape { width, header, margin, balls, height, sample })
}

/// Whether a column holds serial numbers, or is of another kind than the cells in the middle.
fn holds_no_balls(sample: &[Row], field: usize, wordy: bool) -> bool {
    let words = sample.iter().map(|row| row.word(field)).filter(|word| !word.is_empty()).dedup();
    let serials: Vec<_> = words.map(stem_and_number).collect::<Option<_>>().unwrap_or_default();
    let follows =
        |(a, b): (&(&str, u64), &(&str, u64))| a.0 == b.0 && a.1.checked_add(1) == Some(b.1);
    let is_text = |row: &Row| matches!(row.cell(field), Cell::Text | Cell::Empty);
    let stands_out = match wordy {
        true => {
            let numbered = |row: &Row| row.words().filter_map(stem_and_number).count();
            !serials.is_empty()
                && sample.iter().all(|row| row.cell(field) != Cell::Empty)
                && 2 * sample.iter().map(numbered).sum::<usize>() < 3 * sample.len()
        }
        false => sample.iter().all(is_text) && sample.iter().any(|it| it.cell(field) == Cell::Text),
    };
    stands_out || serials.len() > 2 && serials.iter().tuple_windows().all(follows)
}
