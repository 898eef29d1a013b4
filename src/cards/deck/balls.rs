//! Cells become balls.

use super::{row::Row, style::Style};
use crate::{
    CardFault, Game,
    cards::{
        Labels, ReadError,
        ReadErrorKind::BadEntry,
        error::Place,
        words::{Cell, quoted, says_free, stem_and_number},
    },
};

pub(super) const MEND_THE_CELL: &str =
    "correct the cell, or save the workbook again from a spreadsheet";

#[derive(Clone, Debug, Default)]
pub(super) struct Balls {
    /// The labels so far, unless cells are numbers.
    pub labels: Option<Labels>,
    /// Whether the labels were given, so that no other may appear.
    pub are_items: bool,
    is_dealt: bool,
    /// Whether the user said that the centre is free.
    free: Option<bool>,
    /// The first thing that stood for a free centre without saying so, such as a serial number.
    pub centre_word: Option<String>,
    last_serial: Option<u32>,
}

impl Balls {
    pub fn new(items: Option<Labels>, style: &Style, free: Option<bool>) -> Self {
        let are_items = items.is_some();
        let labels = items.or_else(|| style.is_labelled.then(Labels::default));
        Self { labels, are_items, is_dealt: style.is_dealt, free, ..Self::default() }
    }

    /// The ball in a field, or 0 for none.
    #[inline]
    pub fn of(
        &mut self,
        game: &Game,
        row: &Row,
        field: usize,
        is_centre: bool,
    ) -> Result<u32, ReadError> {
        match row.cell(field) {
            Cell::Number(number) if self.labels.is_none() && !is_centre => Ok(number),
            Cell::Empty => Ok(0),
            cell => self.of_word(game, cell, row.word(field), is_centre, row.place_of(field)),
        }
    }

    fn of_word(
        &mut self,
        game: &Game,
        cell: Cell,
        word: &str,
        is_centre: bool,
        place: Place,
    ) -> Result<u32, ReadError> {
        let is_free = is_centre && game.free_cell().is_some();
        let refuse = |cause: String| BadEntry.at(place, cause);
        match if cell == Cell::Text { Cell::of(word) } else { cell } {
            Cell::Fault => {
                Err(refuse(format!("expected a ball, found {}", &word[1..])).advise(MEND_THE_CELL))
            }
            Cell::Date => Err(refuse("expected a ball, found a date or a time".into())
                .advise("format the cell as a number or as text")),
            _ if self.labels.is_some() => self.of_label(game, cell, word, is_centre, place),
            Cell::Free | Cell::Empty | Cell::Number(0) => Ok(0),
            Cell::Number(number) if !(is_free && self.is_a_serial(game, number)) => Ok(number),
            Cell::Text if !is_free => {
                Err(refuse(format!("expected a whole number, found {}", quoted(word))))
            }
            _ => {
                self.centre_word.get_or_insert_with(|| word.into());
                Ok(0)
            }
        }
    }

    /// A number in a free centre is a serial if no ball could stand there, or if it follows one.
    fn is_a_serial(&mut self, game: &Game, number: u32) -> bool {
        let is_a_ball = game.column_range(game.size().cols() / 2).contains(&(number as usize));
        let is_known_to_be_free = game.has_ranges() || self.free == Some(true);
        let is_a_serial = is_known_to_be_free && !is_a_ball || self.last_serial == Some(number - 1);
        self.last_serial = is_a_serial.then_some(number);
        is_a_serial
    }

    fn of_label(
        &mut self,
        game: &Game,
        cell: Cell,
        word: &str,
        is_centre: bool,
        place: Place,
    ) -> Result<u32, ReadError> {
        let labels = self.labels.get_or_insert_default();
        let item = self.are_items.then(|| labels.ball(word)).flatten();
        // `x`, `0` and even `free` are ordinary labels, except where a blank belongs.
        let may_be_blank = item.is_none() && matches!(cell, Cell::Free | Cell::Number(0));
        if is_centre && game.free_cell().is_some() {
            if may_be_blank || says_free(word) && !self.is_dealt {
                return Ok(0);
            }
            // Where the user says that the centre is free, one word or a serial may stand for it.
            let stem = |word: &str| stem_and_number(word).map_or(word, |(stem, _)| stem).to_owned();
            let may_stand_for_it = item.is_none() && self.free == Some(true);
            if may_stand_for_it
                && stem(self.centre_word.get_or_insert_with(|| word.into())) == stem(word)
            {
                return Ok(0);
            }
            let cause = format!("expected a free centre, found {}", quoted(word));
            return Err(BadEntry.at(place, cause).advise("--no-free plays it"));
        }
        let says_so = is_centre && self.free.is_none() && (says_free(word) || word == "*");
        match item {
            Some(ball) => Ok(ball.into()),
            None if may_be_blank && (game.has_tickets() || says_so) => Ok(0),
            None if self.are_items => {
                let cause =
                    format!("{} is not in --items{}", quoted(word), labels.suggestion(word));
                Err(BadEntry.at(place, cause))
            }
            None => labels.add(word).map(u32::from).map_err(|cause| BadEntry.at(place, cause)),
        }
    }

    /// A fault as an error, in terms of the labels if there are any.
    pub fn explain(&self, fault: &CardFault, place: Place) -> ReadError {
        let name = |labels: &Labels, number: u32| quoted(&labels.names()[number as usize - 1]);
        let cause = match (&self.labels, fault) {
            (None, _) => fault.to_string(),
            (Some(labels), &CardFault::Repeated { number, .. }) => {
                format!("{} is on the card twice", name(labels, number))
            }
            (Some(labels), &CardFault::OutOfPool { number, balls, .. }) => {
                format!("{} is label {number}, and --balls is {balls}", name(labels, number))
            }
            (Some(labels), &CardFault::OutOfColumn { number, .. }) => {
                format!("{} is item {number}: {fault}", name(labels, number))
            }
            _ => fault.to_string().replace("a number", "a label"),
        };
        let error = BadEntry.at(place, cause);
        match fault {
            CardFault::OutOfPool { .. } if self.labels.is_some() => error.advise("leave that out"),
            CardFault::OutOfPool { .. } => error.out_of_range().advise("--balls sets the limit"),
            CardFault::OutOfColumn { optional: true, .. } => {
                error.out_of_range().advise("--no-ranges allows any number in any column")
            }
            CardFault::CentreNotFree { .. } => error.advise("--no-free plays it as a number"),
            CardFault::Blank { centre: true, .. } => error.advise("--free makes the centre free"),
            _ => error,
        }
    }
}
