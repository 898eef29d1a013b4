//! Cells become balls.

use super::{readings::Reading, row::Row};
use crate::{
    CardFault,
    cards::{
        Labels, ReadError,
        error::Place,
        words::{Cell, UNCALCULATED, marks_free, quoted, says_free, stem},
    },
};

#[derive(Default)]
pub struct Balls {
    /// The labels so far, if they are taken from the cards, and where each first stands.
    pub found: Option<Labels>,
    first_places: Vec<Place>,
    /// The last thing that stood for a free centre without saying so, such as a serial number.
    pub stand_in: Option<String>,
}

impl Balls {
    /// The ball in the `field` of a row, which goes to this `cell` of the card, or 0 for none.
    #[inline]
    pub fn of(
        &mut self,
        reading: &Reading,
        row: &Row,
        field: usize,
        cell: usize,
    ) -> Result<u32, ReadError> {
        match row.cell(field) {
            Cell::Number(number)
                if self.found.is_none() && Some(cell) != reading.game.free_cell() =>
            {
                Ok(number)
            }
            Cell::Empty => Ok(0),
            _ => self
                .of_word(reading, row, field, cell)
                .map_err(|cause| row.place_of(field).error(cause)),
        }
    }

    fn of_word(
        &mut self,
        reading: &Reading,
        row: &Row,
        field: usize,
        cell: usize,
    ) -> Result<u32, String> {
        let survey = reading.survey;
        let word = row.word(field);
        let content = match row.cell(field) {
            Cell::Text if !survey.table.style.is_labelled => Cell::of(word),
            content => content,
        };
        if content == Cell::Date {
            return Err(
                "expected a ball, found a date or a time; format the cell as a number or as text"
                    .into(),
            );
        } else if content == Cell::Fault {
            let found = if word == UNCALCULATED { "a formula with no stored value" } else { word };
            return Err(format!(
                "expected a ball, found {found}; correct the cell, or save the workbook again from a spreadsheet"
            ));
        } else if Some(cell) == reading.game.free_cell() {
            return self.of_free_centre(reading, content, word);
        }
        let is_centre = Some(cell) == reading.game.size().centre();
        match (content, &mut self.found, &survey.told.items) {
            // `x`, `0` and even `free` are ordinary labels, except where a free cell belongs.
            (_, Some(_), _) if is_centre && survey.given.free.is_none() && marks_free(word) => {
                Ok(0)
            }
            (_, Some(labels), _) => {
                let ball = labels.add(word)?;
                self.first_places.resize(labels.names().len(), row.place_of(field));
                Ok(ball.into())
            }
            (Cell::Number(number), ..) => Ok(number),
            (Cell::Free, _, items)
                if items.is_none() || is_centre || reading.game.has_tickets() =>
            {
                Ok(0)
            }
            (_, _, Some(items)) => Err(format!(
                "{} is not in --items{}; if it is no part of the card, delete it, or give --deck-title-rows or --deck-columns",
                quoted(word),
                items.suggestion(word)
            )),
            _ => Err(format!("expected a whole number, found {}", quoted(word))),
        }
    }

    /// A word or a serial may stand for a free centre, unless it could be a ball or a slip for one.
    fn of_free_centre(
        &mut self,
        reading: &Reading,
        content: Cell,
        word: &str,
    ) -> Result<u32, String> {
        let Reading { survey, game, .. } = reading;
        if content.is_blank() || says_free(word) && !survey.table.style.is_dealt {
            return Ok(0);
        }
        let is_told = survey.given.free == Some(true);
        let last = self.stand_in.as_deref().unwrap_or(word);
        let is_a_stand_in = match content {
            _ if self.found.is_some() => is_told && stem(last) == stem(word),
            Cell::Number(number) => {
                let is_a_ball =
                    game.column_range(game.size().cols() / 2).contains(&(number as usize));
                let is_a_serial = !is_a_ball || last.parse() == Ok(number - 1);
                is_a_serial && (is_told || game.has_ranges()) && survey.told.items.is_none()
            }
            // `STAR`, `No.7` and `#7` are no balls, but `4O` and `l7` are slips for one.
            _ => {
                let is_a_serial = word.starts_with('#')
                    || word.starts_with(char::is_alphabetic) && word.len() > 3;
                is_told || !word.contains(char::is_numeric) || is_a_serial && stem(word) != word
            }
        };
        if !is_a_stand_in {
            return Err(format!(
                "expected a free centre, found {}; correct it, or give --no-free if it is a ball, or else --free",
                quoted(word)
            ));
        }
        self.stand_in = Some(word.into());
        Ok(0)
    }

    /// A ball as a message shows it.
    pub fn name(&self, reading: &Reading, ball: u16) -> String {
        let labels = self.found.as_ref().or(reading.survey.told.items.as_ref());
        labels.and_then(|labels| labels.name(ball)).map_or(ball.to_string(), quoted)
    }

    /// A question about a label that was found, at the place where it first stands.
    pub fn question_on(&self, reading: &Reading, ball: u16, cause: &str) -> ReadError {
        self.first_places[usize::from(ball) - 1]
            .error(format!("{} {cause}", self.name(reading, ball)))
    }

    /// What is wrong with a card, in terms of the labels if there are any, and what would mend it.
    pub fn explain(&self, reading: &Reading, fault: &CardFault) -> String {
        let is_labelled = reading.survey.table.style.is_labelled;
        let name = |number: u32| self.name(reading, number as u16);
        match *fault {
            CardFault::Repeated { number, .. } => format!(
                "{} is on the card twice; correct it, or give --deck-columns if a column is no part of the cards",
                name(number)
            ),
            CardFault::OutOfPool { number, balls, .. } if is_labelled => {
                format!(
                    "{} is label {number}, and --balls is {balls}; leave that out",
                    name(number)
                )
            }
            CardFault::OutOfPool { number, .. }
            | CardFault::OutOfColumn { number, optional: true, .. } => {
                format!("{fault}; correct it, or {}", reading.advice_for_any_number(number))
            }
            CardFault::Blank { centre: true, .. } => {
                "the centre holds no ball; --free makes it free".into()
            }
            CardFault::Blank { row, col, .. } if is_labelled => {
                format!("expected a label in row {row}, column {col}")
            }
            CardFault::Blank { .. } => format!("{fault}; 0 is a blank, unless --labels is given"),
            _ => fault.to_string(),
        }
    }
}
