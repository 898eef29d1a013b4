//! The lines of a source as rows of cells, each with a role.

use std::collections::VecDeque;

use super::{
    panels::Panels,
    row::{Role, Row},
    style::Style,
};
use crate::cards::{
    ReadError,
    ReadErrorKind::Limit,
    limits::{MAX_FIELDS, MAX_HEADINGS},
    source::{NextLine, Source, Split},
    words::listed,
};

/// A source, and one way to cut it into rows and cells.
#[derive(Clone)]
pub(super) struct Table<'s> {
    pub source: &'s Source,
    pub split: Split,
    /// Whether a cell may hold a whole list, such as `"3 | X | 21"`.
    pub has_lists_in_cells: bool,
    /// Whether a drawn line stands between the rows of one card, and so does not end it.
    pub is_ruled: bool,
    /// The order in which to take the first fields, if not as they stand.
    pub order: Vec<usize>,
    pub panels: Option<Panels>,
    pub style: Style,
}

impl<'s> Table<'s> {
    pub fn new(source: &'s Source, split: Split, style: Style) -> Self {
        let (has_lists_in_cells, is_ruled) = (false, false);
        Self { source, split, has_lists_in_cells, is_ruled, order: Vec::new(), panels: None, style }
    }

    pub fn rows(&self) -> Rows<'_> {
        self.rows_of(self.source.lines(self.split), MAX_FIELDS)
    }

    /// The first rows, up to any that is refused. They may be too wide, which tells the split.
    pub fn top(&self) -> Vec<Row> {
        let mut rows = self.rows_of(self.source.top(self.split), 100 * MAX_FIELDS);
        let mut row = Row::default();
        std::iter::from_fn(|| rows.next_into(&mut row).ok()?.then(|| row.clone())).collect()
    }

    fn rows_of<'r>(&'r self, next_line: NextLine<'r>, most_fields: usize) -> Rows<'r> {
        let (ready, in_block) = (VecDeque::new(), -(self.style.titles.preamble as isize));
        Rows { table: self, next_line, most_fields, headings: 0, in_block, ready, held: None }
    }

    /// Gives a row its cells and its role.
    fn finish(&self, row: &mut Row) {
        if !self.order.is_empty() {
            let fields = self.order.iter().copied().chain(self.order.len()..row.fields.words.len());
            row.fields.words = fields.map(|field| row.word(field)).collect();
            row.first_field = None;
        }
        row.read_cells();
        row.role = self.style.role(row);
    }
}

pub(super) struct Rows<'t> {
    table: &'t Table<'t>,
    next_line: NextLine<'t>,
    most_fields: usize,
    /// How many headings came since the last card.
    headings: usize,
    /// The next row's place in its block. It is below 0 above the first title of the file.
    in_block: isize,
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
        if has_row && self.table.style.titles.rows > 0 {
            self.mark_titles(row);
        }
        Ok(has_row)
    }

    fn mark_titles(&mut self, row: &mut Row) {
        let titles = self.table.style.titles;
        if row.is_heading() && !titles.are_given {
            self.in_block = 0;
            return;
        } else if row.fields.after_blank {
            self.in_block = self.in_block.min(0);
        }
        let period = titles.card_rows.map_or(usize::MAX, |rows| rows.saturating_add(titles.rows));
        match usize::try_from(self.in_block).map(|at| at % period) {
            Ok(0) if titles.are_given && row.role != Role::Header => row.role = Role::Title,
            Ok(at) if at >= titles.rows => {}
            _ => row.role = Role::Header,
        }
        self.in_block += 1;
    }

    /// A band is the lines of the cards that stand side by side, with the headings above them.
    fn next_in_panels(&mut self, panels: Panels, row: &mut Row) -> Result<bool, ReadError> {
        if self.ready.is_empty() {
            let mut band = Vec::from_iter(self.held.take());
            while self.held.is_none() && self.next_line_into(row)? {
                let has_cards = band.last().is_some_and(|last| !last.is_heading());
                match has_cards && (row.fields.after_blank || row.is_heading()) {
                    true => self.held = Some(row.clone()),
                    false => band.push(row.clone()),
                }
            }
            self.ready = panels.one_below_another(&band).collect();
            self.ready.iter_mut().for_each(|row| self.table.finish(row));
        }
        Ok(self.ready.pop_front().map(|next| *row = next).is_some())
    }

    fn next_line_into(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        let (mut after_blank, mut rules) = (false, 0_usize);
        while (self.next_line)(&mut row.fields) {
            row.first_field = Some(0);
            if self.table.has_lists_in_cells {
                let words = row.fields.words.iter().map(str::trim);
                row.fields.words = words.flat_map(|it| listed(it).unwrap_or(vec![it])).collect();
                row.first_field = None;
            }
            if row.fields.words.len() > self.most_fields {
                let cause = format!("expected at most {MAX_FIELDS} cells on a line, the limit");
                return Err(Limit.at(row.place(), cause));
            }
            self.table.finish(row);
            after_blank |= row.fields.after_blank || row.cells.is_empty();
            if row.is_rule() && !self.table.style.is_dealt {
                rules += 1;
            } else if !row.cells.is_empty() {
                row.fields.after_blank = after_blank || rules > usize::from(self.table.is_ruled);
                self.headings = if row.is_heading() { self.headings + 1 } else { 0 };
                if self.headings > MAX_HEADINGS {
                    let cause = format!("expected cards, found {MAX_HEADINGS} lines with none");
                    return Err(Limit.at(row.place(), cause));
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
