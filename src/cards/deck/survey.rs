//! A first look at the rows of a table, before its rules are known.

use std::ops::Range;

use itertools::Itertools;

use super::{
    columns::{CardLines, Columns, Content},
    header::Header,
    row::{Role, Row, blocks, most_common},
    style::{Titles, starts_with_a_title},
    table::Table,
};
use crate::{
    Size,
    cards::{
        ReadError, ReadErrorKind,
        words::{Cell, LETTERS},
    },
};

const SAMPLE_ROWS: usize = 300;
/// The most headings above the first card that are searched for a header.
const NEAREST_HEADINGS: usize = 100;
/// The most lines that could be a single card, in a file that has no blank line to say so.
pub(super) const MOST_CARD_ROWS: usize = 8;

/// What the top of a table shows, which all candidates that read it share.
pub(super) struct Survey<'s> {
    pub table: Table<'s>,
    /// The first rows of cards. There is at least one.
    pub sample: Vec<Row>,
    pub header: Header,
    /// The usual number of fields in a row.
    pub width: usize,
    /// The usual number of rows between two blank lines or titles, if the file has such blocks.
    pub height: Option<usize>,
    /// The fields that hold the card, if the user or a header said.
    pub card_fields: Option<Range<usize>>,
    /// What the columns hold if a card takes one line, and if it takes several.
    one_line: Columns,
    several_lines: Columns,
}

impl<'s> Survey<'s> {
    /// Surveys the tables that have rows of cards. If none has, the error is that of the first.
    pub fn of_each(tables: Vec<Table<'s>>, size: Option<Size>) -> Result<Vec<Self>, ReadError> {
        let surveys = tables.into_iter().map(|table| Self::of(table, size));
        let (surveys, mut errors): (Vec<_>, Vec<_>) = surveys.partition_result();
        if surveys.is_empty() { Err(errors.swap_remove(0)) } else { Ok(surveys) }
    }

    fn of(table: Table<'s>, size: Option<Size>) -> Result<Self, ReadError> {
        let (headings, sample) = first_rows(&table)?;
        let Some(width) = most_common(sample.iter().map(|row| row.cells.len())) else {
            let place = headings.first().map(Row::place).unwrap_or_default();
            let cause = "expected cards, found no rows of numbers or words";
            let advice = match table.style.titles {
                Titles { are_given: true, rows: 1.., .. } => "give fewer --deck-title-rows",
                _ => "write a line for each row of a card, and a blank line between cards",
            };
            return Err(ReadErrorKind::Malformed.at(place, cause).advise(advice));
        };
        let height = block_height(&table, &headings, &sample);
        let empty_on_the_left = sample.iter().filter_map(|row| row.filled().next()).min();
        let mut header = Header::find(&headings, width - empty_on_the_left.unwrap_or(0));
        if lacks_name_of_id(&header, &sample, width, &table) {
            header.names.insert(0, "id".into());
            header.lettered = Some(1..width);
        }
        let card_fields =
            table.style.card_fields.clone().or(header.lettered.clone()).or(header.counted.clone());

        let width = width.max(header.names.len());
        let columns = |lines| Columns::of(&sample, width, &header, &table.style, lines);
        let lines = height.or(size.map(Size::rows)).filter(|&lines| lines > 1);
        let one_line = columns(CardLines::One);
        let several_lines = columns(CardLines::Several(lines));
        let width = width.max(card_fields.as_ref().map_or(0, |it| it.end));
        Ok(Self { table, sample, header, width, height, card_fields, one_line, several_lines })
    }

    /// An error about the file as a whole, which points at its first card.
    pub fn error(&self, kind: ReadErrorKind, cause: &str) -> ReadError {
        kind.at(self.sample[0].place(), cause)
    }

    pub fn columns(&self, lines_in_a_card: usize) -> &Columns {
        if lines_in_a_card == 1 { &self.one_line } else { &self.several_lines }
    }

    /// The fields that most likely hold the balls.
    pub fn ball_fields(&self, lines_in_a_card: usize) -> Range<usize> {
        self.card_fields.clone().unwrap_or_else(|| self.columns(lines_in_a_card).likeliest())
    }

    /// Whether each line is just some numbers from low to high, which tells nothing of a grid.
    /// Up to five may be a row of a 75-ball card, which rises too.
    pub fn is_of_sorted_lists(&self) -> bool {
        let fields = self.ball_fields(1);
        let number = |cell| if let Cell::Number(number) = cell { Some(number) } else { None };
        let is_sorted = |row: &Row| fields.clone().map(|field| number(row.cell(field))).is_sorted();
        self.height.is_none()
            && fields.len() > LETTERS.len()
            && self.header.lettered.is_none()
            && self.sample.iter().all(is_sorted)
    }
}

fn block_height(table: &Table, headings: &[Row], sample: &[Row]) -> Option<usize> {
    let blocks = blocks(sample);
    let usual = most_common(blocks.iter().map(|block| block.len()))?;
    let is_titled =
        headings.last().is_some_and(|it| it.role == Role::Title && starts_with_a_title(it));
    let is_one_card = is_titled && table.style.is_wordy && usual <= MOST_CARD_ROWS;
    let has_blocks = usual > 1 && (blocks.len() > 1 || is_one_card);
    (has_blocks || table.style.is_dealt).then_some(usual)
}

/// pandas and R print no name above their row numbers, so `B I N G O` starts a field too early.
fn lacks_name_of_id(header: &Header, sample: &[Row], width: usize, table: &Table) -> bool {
    if header.names.len() + 1 != width || header.lettered != Some(0..width - 1) {
        return false;
    }
    let is_one_row = header.names.len() <= LETTERS.len();
    let lines = if is_one_row { CardLines::Several(None) } else { CardLines::One };
    Columns::of(sample, width, &Header::default(), &table.style, lines).get(0) == Content::Other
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
        } else if let Some(last) = headings.last_mut()
            && last.cells.len() == row.cells.len()
            && !last.words().eq(row.words())
        {
            // A heading that each card has with other words is a title, and names no columns.
            last.role = Role::Doubtful;
        }
    }
    Ok((headings, sample))
}
