//! Where the cells of a card lie in its lines.

use super::{DeckOrder, balls::Balls, readings::Reading, row::Row};
use crate::{
    Size,
    cards::{ReadError, words::Cell},
    game::TICKET_ROW,
};

/// What one line of the file holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Row,
    Column,
    Card(DeckOrder),
    /// A card's numbers in any order. The column ranges put them in place, which is enough for a
    /// blackout.
    List,
}

impl Form {
    pub fn lines_in_a_card(self, size: Size) -> usize {
        match self {
            Self::Row => size.rows(),
            Self::Column => size.cols(),
            Self::Card(_) | Self::List => 1,
        }
    }

    /// The cells of a card, in the order in which its lines give them.
    pub fn cells(self, size: Size) -> Vec<usize> {
        let cells = 0..size.cells();
        match self {
            Self::Row | Self::Card(DeckOrder::Rows) => cells.collect(),
            _ => cells.map(|at| at % size.rows() * size.cols() + at / size.rows()).collect(),
        }
    }
}

impl Reading<'_> {
    /// Whether the numbers go to their cells by their value, and not by their place in the line.
    pub fn places_by_value(&self) -> bool {
        let is_whole = self.fields.len() * self.lines_in_a_card() == self.game.size().cells();
        self.form == Form::List || self.game.has_tickets() && !is_whole
    }

    /// Writes the balls of one line into a card. `cells` are the cells that the line gives.
    pub fn read_line(
        &self,
        row: &Row,
        cells: &[usize],
        balls: &mut Balls,
        card: &mut [u32],
    ) -> Result<(), ReadError> {
        let last = self.fields[self.fields.len() - 1];
        // A free centre may be left out of some lines, and the cells after it then move up.
        let centre = self.game.free_cell().filter(|&centre| cells[cells.len() / 2] == centre);
        let is_closed_up = centre.is_some()
            && self.fields.len() == cells.len()
            && row.cells.len() + 1 == self.survey.width.max(last + 1)
            && !row.cell(self.fields[cells.len() / 2]).is_blank();
        let fields = &self.fields[..self.fields.len() - usize::from(is_closed_up)];
        let left_out = if fields.len() < cells.len() { centre } else { None };
        self.check_length(row, fields)?;

        let cells = cells.iter().copied().filter(|&cell| Some(cell) != left_out);
        if self.places_by_value() {
            return self.place_by_value(row, cells.collect(), balls, card);
        }
        for (&field, cell) in fields.iter().zip(cells) {
            card[cell] = balls.of(self, row, field, cell)?;
        }
        Ok(())
    }

    fn place_by_value(
        &self,
        row: &Row,
        cells: Vec<usize>,
        balls: &mut Balls,
        card: &mut [u32],
    ) -> Result<(), ReadError> {
        let mut numbers = Vec::new();
        for &field in &self.fields {
            numbers.push(balls.of(self, row, field, 0)?);
        }
        if self.form == Form::List {
            numbers.sort_unstable();
        }
        let cols = self.game.size().cols();
        for (index, number) in numbers.into_iter().enumerate() {
            let mut cell = cells[index];
            if self.game.has_tickets() {
                // Dealing a sorted list to the three rows in turn gives each five numbers.
                let row = if self.form == Form::List {
                    index % 3
                } else {
                    cells[0] / cols + index / TICKET_ROW
                };
                cell = row * cols + (number as usize / 10).min(cols - 1);
            }
            if let other @ 1.. = card[cell] {
                return Err(row.place_of(self.fields[index]).error(format!("{other} and {number} would share a cell of the ticket")).advise(match self.form {
                    Form::List => "a column holds at most 3; without --game, --size 1x15 --balls 90 plays any 15 numbers",
                    Form::Row => "a row has one number of each column at most",
                    _ => "numbers that are not in rows can play only --pattern blackout",
                }));
            }
            card[cell] = number;
        }
        Ok(())
    }

    /// A line may have a remark beyond its usual end, if that cannot be taken for a ball.
    fn check_length(&self, row: &Row, fields: &[usize]) -> Result<(), ReadError> {
        let survey = self.survey;
        let end = fields[fields.len() - 1] + 1;
        let is_a_remark = |field: usize| match row.cell(field) {
            Cell::Empty | Cell::Date => true,
            Cell::Text if row.cell(field - 1) == Cell::Empty => true,
            Cell::Text => {
                !survey.table.style.is_labelled && !row.word(field).contains(char::is_numeric)
            }
            _ => false,
        };
        let mut beyond = end.max(survey.width).max(survey.names.len())..row.cells.len();
        let is_long_enough = row.cells.len() >= end || self.game.has_tickets();
        if is_long_enough && (!survey.told.columns.is_empty() || beyond.all(is_a_remark)) {
            return Ok(());
        }
        let found = (row.cells.len() + fields.len()).saturating_sub(end.max(survey.width));
        Err(row.place().error(format!(
            "expected {} cells on the line, found {found}; the cards of a deck must be of one size; \
             if other cells stand beside or above them, give --deck-columns or --deck-title-rows",
            fields.len()
        )))
    }
}
