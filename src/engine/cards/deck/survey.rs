//! A first look at the rows of a table, before its rules are known.

use std::ops::Range;

use itertools::Itertools;

use super::{
    columns::{Columns, Content},
    header::Header,
    row::{Role, Row, blocks, most_common},
    style::starts_with_a_title,
    table::Table,
};
use crate::{
    Size,
    cards::{ReadError, ReadErrorKind::Malformed, words::Cell},
};

const SAMPLE_ROWS: usize = 300;
/// The most headings above the first card that are searched for a header.
const NEAREST_HEADINGS: usize = 100;

pub(super) struct Survey<'s> {
    pub table: Table<'s>,
    /// The first rows of cards. There is at least one.
    pub sample: Vec<Row>,
    pub header: Header,
    /// The usual number of fields in a row.
    pub width: usize,
    /// The rows of a block, if the file shows where its blocks end.
    pub height: Option<usize>,
    /// The fields that hold the card, if the user or a header said.
    pub card_fields: Option<Range<usize>>,
    /// What the columns hold if a card takes several lines, and if it takes one.
    pub in_rows: Columns,
    pub in_lines: Columns,
}

impl<'s> Survey<'s> {
    /// The surveys of the tables that have rows of cards, if any has.
    pub fn of_each(tables: Vec<Table<'s>>, size: Option<Size>) -> Result<Vec<Self>, ReadError> {
        let surveys = tables.into_iter().map(|table| Self::of(table, size));
        let (surveys, mut errors): (Vec<_>, Vec<_>) = surveys.partition_result();
        if surveys.is_empty() { Err(errors.swap_remove(0)) } else { Ok(surveys) }
    }

    fn of(table: Table<'s>, size: Option<Size>) -> Result<Self, ReadError> {
        let (headings, sample) = first_rows(&table)?;
        let Some(width) = most_common(sample.iter().map(|row| row.cells.len())) else {
            let place = headings.first().map(Row::place).unwrap_or_default();
            let error = Malformed.at(place, "expected cards, found no rows of numbers or words");
            return Err(
                error.advise("write a line for each row of a card, and a blank line between cards")
            );
        };
        let lengths = blocks(&sample).into_iter().map(<[Row]>::len).collect_vec();
        let is_titled =
            headings.last().is_some_and(|it| it.role == Role::Title && starts_with_a_title(it));
        let shows_its_ends =
            lengths.len() > 1 || is_titled && lengths[0] <= 8 && table.style.is_wordy;
        let height =
            most_common(lengths).filter(|&rows| rows > 1 && shows_its_ends || table.style.is_dealt);

        let margin = sample.iter().filter_map(|row| row.filled().next()).min().unwrap_or(0);
        let mut header = Header::find(&headings, width - margin);
        let columns = |header: &Header, lines| {
            let width = width.max(header.names.len());
            Columns::of(&sample, width, header, &table.style, lines)
        };
        if header.lettered == Some(0..width - 1)
            && header.names.len() + 1 == width
            && columns(&Header::default(), usize::from(width > 6)).0[0] == Content::Other
        {
            // pandas and R print no name above their row numbers.
            header.names.insert(0, "id".into());
            header.lettered = Some(1..width);
        }
        let card_fields =
            table.style.card_fields.clone().or(header.lettered.clone()).or(header.counted.clone());
        let lines = height.or(size.map(Size::rows)).filter(|&lines| lines > 1).unwrap_or(0);
        let (in_rows, in_lines) = (columns(&header, lines), columns(&header, 1));
        let width = width.max(header.names.len()).max(card_fields.as_ref().map_or(0, |it| it.end));
        Ok(Self { table, sample, header, width, height, card_fields, in_rows, in_lines })
    }

    pub fn columns(&self, lines_in_a_card: usize) -> &Columns {
        if lines_in_a_card == 1 { &self.in_lines } else { &self.in_rows }
    }

    /// The fields that most likely hold the balls.
    pub fn ball_fields(&self, lines_in_a_card: usize) -> Range<usize> {
        self.card_fields.clone().unwrap_or_else(|| self.columns(lines_in_a_card).likeliest())
    }

    /// Whether each line is just some numbers from low to high, which tells nothing of a grid.
    pub fn is_of_sorted_lists(&self) -> bool {
        let number = |cell| if let Cell::Number(number) = cell { Some(number) } else { None };
        let is_sorted =
            |row: &Row| self.ball_fields(1).map(|field| number(row.cell(field))).is_sorted();
        self.height.is_none()
            && self.ball_fields(1).len() > 5
            && self.header.lettered.is_none()
            && self.sample.iter().all(is_sorted)
    }
}

/// The headings above the first card, and the first rows of cards. A heading between them is
/// kept only as a gap.
fn first_rows(table: &Table) -> Result<(Vec<Row>, Vec<Row>), ReadError> {
    let (mut headings, mut sample) = (Vec::new(), Vec::new());
    let (mut rows, mut row, mut after_heading) = (table.rows(), Row::default(), false);
    while sample.len() < SAMPLE_ROWS && rows.next_into(&mut row)? {
        row.check_quotes()?;
        row.fields.after_blank |= after_heading;
        after_heading = row.is_heading();
        if !row.is_heading() {
            sample.push(row.clone());
        } else if sample.is_empty() {
            headings.push(row.clone());
            headings.drain(..headings.len().saturating_sub(NEAREST_HEADINGS));
        } else if let Some(last) =
            headings.last_mut().filter(|last| last.cells.len() == row.cells.len())
        {
            // A heading that each card has with other words is a title, and names no columns.
            last.role = if last.words().eq(row.words()) { last.role } else { Role::Doubtful };
        }
    }
    Ok((headings, sample))
}
