//! The lines of a source as rows of cells, each with a role.

use std::collections::VecDeque;

use super::{
    panels::Panels,
    row::{Role, Row, block_lengths, most_common},
    style::Style,
};
use crate::{
    Size,
    cards::{
        Labels, ReadError,
        error::Place,
        limits::{MAX_FIELDS, MAX_HEADINGS},
        source::{NextLine, Source, Split},
        words::id_and_number,
    },
};

/// A source, and one way to cut it into rows and cells.
#[derive(Clone)]
pub struct Table<'s> {
    pub source: &'s Source,
    pub items: Option<&'s Labels>,
    pub split: Split,
    /// Whether a line's first cell may hold both its id and a number, as `T1: 3` does.
    pub parts_ids: bool,
    /// Whether a drawn line stands between the rows of one card, and so does not end it.
    pub is_ruled: bool,
    pub panels: Option<Panels>,
    pub style: Style,
    pub titles: Titles,
    /// Whether this way counts only if no other gives valid cards.
    pub is_a_last_resort: bool,
}

/// Where the title rows stand that the user told of.
#[derive(Clone, Copy, Default)]
pub struct Titles {
    pub rows: usize,
    /// Where the first title is. What is above it is the file's own heading.
    pub first: Place,
    /// The rows of a card with its title, if no blank line ends it.
    pub period: Option<usize>,
}

impl Titles {
    pub fn find(top: &[Row], rows: usize, size: Option<Size>) -> Self {
        let blocks = block_lengths(top);
        let Some(usual) = most_common(blocks.iter().skip(1).copied()) else {
            // Only the size tells where the next title is, unless each line is a card.
            let size = size.filter(|size| top.iter().all(|row| row.cells.len() + 1 < size.cells()));
            return Self {
                rows,
                first: Place::default(),
                period: size.map(|size| rows + size.rows()),
            };
        };
        // Titles with a blank line below them are no part of their card's block.
        let stand_apart =
            blocks.iter().filter(|&&length| length <= rows).count() > 1 && usual > rows;
        let first = top[blocks[0].saturating_sub(usual)].place();
        Self { rows: if stand_apart { 0 } else { rows }, first, period: None }
    }
}

impl Table<'_> {
    pub fn rows(&self) -> Rows<'_> {
        self.rows_of(self.source.lines(self.split))
    }

    /// The first rows. One that is refused is the last, and still shows whether the split is right.
    pub fn top(&self) -> Vec<Row> {
        let mut rows = self.rows_of(self.source.top(self.split));
        let mut top = Vec::new();
        loop {
            let mut row = Row::default();
            let read = rows.next_into(&mut row);
            top.extend((read != Ok(false)).then_some(row));
            if read != Ok(true) {
                return top;
            }
        }
    }

    fn rows_of<'r>(&'r self, next_line: NextLine<'r>) -> Rows<'r> {
        Rows {
            table: self,
            next_line,
            is_at_the_start: true,
            headings: 0,
            in_block: 0,
            ready: VecDeque::new(),
            held: None,
        }
    }
}

pub struct Rows<'t> {
    table: &'t Table<'t>,
    next_line: NextLine<'t>,
    is_at_the_start: bool,
    /// How many headings came since the last card.
    headings: usize,
    /// With title rows: the next row's place in its block.
    in_block: usize,
    /// With panels: the rows of the band in hand, and the first line of the next band.
    ready: VecDeque<Row>,
    held: Option<Row>,
}

impl Rows<'_> {
    /// Reads the next row into `row`, and says whether there was one.
    pub fn next_into(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        let has_row = match self.table.panels {
            Some(panels) => self.next_in_panels(panels, row)?,
            None => self.next_line_into(row)?,
        };
        if self.table.titles.rows > 0 {
            self.mark_title(row);
        }
        Ok(has_row)
    }

    fn mark_title(&mut self, row: &mut Row) {
        let Titles { rows, first, period } = self.table.titles;
        if row.fields.after_blank || row.place() <= first || period == Some(self.in_block) {
            self.in_block = 0;
        }
        if self.in_block < rows && row.role != Role::Header {
            row.role = if self.in_block == 0 { Role::Title } else { Role::Header };
        }
        self.in_block += 1;
    }

    /// A band is the lines of the cards that stand side by side, with the headings above them.
    fn next_in_panels(&mut self, panels: Panels, row: &mut Row) -> Result<bool, ReadError> {
        if self.ready.is_empty() {
            let mut band = Vec::from_iter(self.held.take());
            while self.held.is_none() && self.next_line_into(row)? {
                if band.last().is_some_and(Row::is_card)
                    && (row.fields.after_blank || !row.is_card())
                {
                    self.held = Some(row.clone());
                } else {
                    band.push(row.clone());
                }
            }
            self.ready = panels.one_below_another(&band).into();
            for part in &mut self.ready {
                part.read_cells(self.table.items);
                part.role = self.table.style.role(part);
            }
        }
        Ok(self.ready.pop_front().map(|next| *row = next).is_some())
    }

    fn next_line_into(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        let table = self.table;
        let mut after_blank = std::mem::take(&mut self.is_at_the_start);
        let mut rules = 0;
        while (self.next_line)(&mut row.fields) {
            if table.parts_ids
                && let Some(parts) = id_and_number(row.word(0))
            {
                row.fields.words =
                    parts.into_iter().chain(row.fields.words.iter().skip(1)).collect();
            }
            row.first_field = 0;
            row.read_cells(table.items);
            after_blank |= row.fields.after_blank || row.cells.is_empty();
            if row.fields.words.len() > MAX_FIELDS {
                return Err(row
                    .place()
                    .error(format!("expected at most {MAX_FIELDS} cells on a line, the limit")));
            } else if row.has_an_open_quote() {
                return Err(row.place().error("expected a closing \" before the next row"));
            } else if row.is_rule() && !table.style.is_dealt {
                rules += 1;
            } else if !row.cells.is_empty() {
                row.fields.after_blank = after_blank || rules > usize::from(table.is_ruled);
                row.role = table.style.role(row);
                self.headings = if row.is_card() { 0 } else { self.headings + 1 };
                if self.headings > MAX_HEADINGS {
                    return Err(row
                        .place()
                        .error(format!("expected cards, found {MAX_HEADINGS} lines with none")));
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
