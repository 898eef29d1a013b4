//! A first look at a deck file, before its rules are known.

use itertools::Itertools;

use super::{
    header::{Header, has_cards_side_by_side},
    sheet::{Row, Sheet},
};
use crate::{Preset, Rules, Size, cards::ReadError};

const SAMPLE_ROWS: usize = 300;

/// What the top of a file looks like.
pub(super) struct Shape {
    pub header: Header,
    /// The first field that is ever filled.
    pub margin: usize,
    /// The usual number of fields in a row.
    pub width: usize,
    /// The rows of a block, if the file has several blocks.
    pub height: Option<usize>,
    /// The first rows of numbers. There is at least one.
    pub sample: Vec<Row>,
}

pub(super) fn survey(sheet: &Sheet) -> Result<Shape, ReadError> {
    let (mut labels, mut sample, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    let (mut rows, mut row, mut after_gap) = (sheet.rows(), Row::default(), true);
    while sample.len() < SAMPLE_ROWS && rows.next_into(&mut row) {
        row.check_quotes()?;
        if row.is_label && has_cards_side_by_side(&row) {
            return Err(ReadError::at(
                row.line,
                "expected one card below another, found them side by side",
            ));
        } else if row.is_label {
            labels.extend(sample.is_empty().then(|| row.clone()));
            after_gap = true;
            continue;
        }
        if std::mem::take(&mut after_gap) || row.after_blank {
            blocks.push(0);
        }
        *blocks.last_mut().expect("a block was begun") += 1;
        sample.push(row.clone());
    }
    let Some(width) = most_common(sample.iter().map(|row| row.cells.len())) else {
        let line = labels.first().map_or(1, |label| label.line);
        return Err(ReadError::at(line, "expected cards, found no rows of numbers"));
    };
    let margin = sample.iter().filter_map(|row| row.filled().next()).min().unwrap_or(0);
    let height = most_common(blocks.iter().copied()).filter(|&rows| blocks.len() > 1 && rows > 1);
    let header = Header::find(&labels, width - margin);
    Ok(Shape { width: width.max(header.width), header, margin, height, sample })
}

/// Of values that are equally common, the largest.
fn most_common(values: impl Iterator<Item = usize>) -> Option<usize> {
    values.counts().into_iter().max_by_key(|&(value, count)| (count, value)).map(|(value, _)| value)
}

/// The named games, whose column ranges are their evidence, and then cards of the blocks' size.
pub(super) fn possible_rules(given: &Rules, shape: &Shape) -> Vec<Rules> {
    let named = [Preset::Ball75, Preset::Ball80, Preset::Ball30, Preset::Ball90];
    let may_be_tickets =
        shape.header.lettered.is_none() && shape.height.is_none_or(|rows| rows % 3 == 0);
    let is_possible = |&preset: &Preset| preset != Preset::Ball90 || may_be_tickets;
    let named = named.into_iter().filter(is_possible).filter(|_| given.ranges != Some(false));
    let width = shape.width - shape.margin;
    let sizes = match (&shape.header.lettered, shape.height) {
        (Some(_), _) => vec![Size::new(5, 5)],
        (None, Some(rows)) => vec![Size::new(rows, width - 1), Size::new(rows, width)],
        (None, None) => Vec::new(),
    };
    let sized = sizes.into_iter().flatten().map(|size| given.clone().size(size));
    let all = named.map(|preset| given.clone().preset(preset)).chain(sized);
    let frees = given.free.map_or(vec![true, false], |free| vec![free]);
    all.cartesian_product(frees).map(|(rules, free)| rules.free(free)).collect()
}
