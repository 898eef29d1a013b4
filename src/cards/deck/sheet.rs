//! The second stage of reading a deck: the lines of a source become rows of cells, each with a role.

use std::collections::VecDeque;

use super::{
    panels::Panels,
    role::Look,
    row::{Role, Row},
};
use crate::cards::{
    limits::{MAX_FIELDS, MAX_HEADINGS},
    source::{NextLine, Problem, Source, Split},
    words::{Cell, listed},
};

/// A source, and the habits of whoever wrote it.
#[derive(Clone)]
pub(super) struct Sheet<'s> {
    pub source: &'s Source,
    pub split: Split,
    /// Whether a cell may hold a whole list, such as `"3 | X | 21"`.
    pub has_lists_in_cells: bool,
    /// Whether a drawn line stands between the rows of one card, and so does not end it.
    pub is_ruled: bool,
    /// The order in which to take the first fields, if not as they stand.
    pub order: Vec<usize>,
    pub panels: Option<Panels>,
    pub look: Look,
}

impl<'s> Sheet<'s> {
    pub fn new(source: &'s Source, split: Split, look: Look) -> Self {
        let order = Vec::new();
        Self {
            source,
            split,
            has_lists_in_cells: false,
            is_ruled: false,
            order,
            panels: None,
            look,
        }
    }

    pub fn rows(&self) -> Rows<'_> {
        self.rows_of(self.source.lines(self.split), MAX_FIELDS)
    }

    /// The first rows, up to any that is refused. They may be too wide, which tells the split.
    pub fn top(&self) -> Vec<Row> {
        let (mut rows, mut row) =
            (self.rows_of(self.source.top(self.split), 100 * MAX_FIELDS), Row::default());
        std::iter::from_fn(|| rows.next_into(&mut row).ok()?.then(|| row.clone())).collect()
    }

    fn rows_of<'r>(&'r self, next_line: NextLine<'r>, most_fields: usize) -> Rows<'r> {
        Rows {
            sheet: self,
            next_line,
            most_fields,
            headings: 0,
            ready: VecDeque::new(),
            held: None,
        }
    }

    /// Gives a row its cells and its role.
    fn finish(&self, row: &mut Row) {
        if !self.order.is_empty() {
            let fields = self.order.iter().copied().chain(self.order.len()..row.fields.words.len());
            row.fields.words = fields.map(|field| row.word(field)).collect();
            row.first_field = None;
        }
        row.read_cells(if self.look.is_plain { Cell::of_plain } else { Cell::of });
        row.role = self.look.role(row);
    }
}

pub(super) struct Rows<'s> {
    sheet: &'s Sheet<'s>,
    next_line: NextLine<'s>,
    most_fields: usize,
    /// How many headings came since the last card.
    headings: usize,
    /// With panels: the rows of the band in hand, and the first line of the next band.
    ready: VecDeque<Row>,
    held: Option<Row>,
}

impl Rows<'_> {
    /// Reads the next row into `row`, and says whether there was one.
    pub fn next_into(&mut self, row: &mut Row) -> Result<bool, Problem> {
        let Some(panels) = self.sheet.panels else { return self.next_line_into(row) };
        if self.ready.is_empty() {
            let band = self.next_band(row)?;
            self.ready = panels.one_below_another(&band).collect();
            self.ready.iter_mut().for_each(|row| self.sheet.finish(row));
        }
        Ok(self.ready.pop_front().map(|next| *row = next).is_some())
    }

    /// The lines of the cards that stand side by side, with the headings above them.
    fn next_band(&mut self, row: &mut Row) -> Result<Vec<Row>, Problem> {
        let mut band = Vec::from_iter(self.held.take());
        while self.next_line_into(row)? {
            let has_cards = band.last().is_some_and(|last| last.role != Role::Heading);
            if has_cards && (row.fields.after_blank || row.role == Role::Heading) {
                self.held = Some(row.clone());
                break;
            }
            band.push(row.clone());
        }
        Ok(band)
    }

    fn next_line_into(&mut self, row: &mut Row) -> Result<bool, Problem> {
        let (mut after_blank, mut rules) = (false, 0_usize);
        while (self.next_line)(&mut row.fields) {
            row.first_field = Some(0);
            if self.sheet.has_lists_in_cells {
                let words = row.fields.words.iter().map(str::trim);
                row.fields.words = words.flat_map(|it| listed(it).unwrap_or(vec![it])).collect();
                row.first_field = None;
            }
            if row.fields.words.len() > self.most_fields {
                let problem = format!("expected at most {MAX_FIELDS} cells on a line, the limit");
                return Err(Problem::at(row.place(), problem));
            }
            self.sheet.finish(row);
            after_blank |= row.fields.after_blank || row.cells.is_empty();
            if row.is_rule() {
                rules += 1;
            } else if !row.cells.is_empty() {
                row.fields.after_blank = after_blank || rules > usize::from(self.sheet.is_ruled);
                self.headings = if row.role == Role::Heading { self.headings + 1 } else { 0 };
                if self.headings > MAX_HEADINGS {
                    let problem = format!("expected cards, found {MAX_HEADINGS} lines with none");
                    return Err(Problem::at(row.place(), problem));
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
