//! The last stage of reading a deck: cells become balls.

use super::row::Row;
use crate::{
    CardFault, Game,
    cards::{
        Labels,
        words::{Cell, quoted, says_free},
    },
};

#[derive(Clone, Debug, Default)]
pub(super) struct Balls {
    /// The labels so far, unless cells are numbers.
    pub labels: Option<Labels>,
    /// Whether the labels were given, so that no other may appear.
    pub are_items: bool,
    /// Whether the user said that the centre is free. If so, any one word may stand for it.
    pub free: Option<bool>,
    /// That word, once it has been met.
    pub centre_word: Option<String>,
}

impl Balls {
    /// The ball in a field, or 0 for none.
    #[inline]
    pub fn of(
        &mut self,
        game: &Game,
        row: &Row,
        field: usize,
        is_centre: bool,
    ) -> Result<u32, String> {
        match row.cell(field) {
            Cell::Empty => Ok(0),
            cell if self.labels.is_some() => self.of_label(game, cell, row.word(field), is_centre),
            Cell::Number(number) => Ok(number),
            Cell::Free => Ok(0),
            Cell::Text => {
                Err(format!("expected a whole number, found {}", quoted(row.word(field))))
            }
        }
    }

    fn of_label(
        &mut self,
        game: &Game,
        cell: Cell,
        word: &str,
        is_centre: bool,
    ) -> Result<u32, String> {
        let labels = self.labels.get_or_insert_default();
        let item = self.are_items.then(|| labels.ball(word)).flatten();
        // `x`, `0` and even `free` are ordinary labels, except where a blank belongs.
        let may_be_blank = item.is_none() && matches!(cell, Cell::Free | Cell::Number(0));
        if is_centre && game.free_cell().is_some() {
            let is_own_word = !may_be_blank
                && item.is_none()
                && self.free == Some(true)
                && self.centre_word.get_or_insert_with(|| word.into()) == word;
            return match may_be_blank || is_own_word || says_free(word) {
                true => Ok(0),
                false => Err(format!(
                    "expected a free centre, found {}; --no-free plays it",
                    quoted(word)
                )),
            };
        } else if may_be_blank
            && (game.has_tickets()
                || is_centre && self.free.is_none() && (says_free(word) || word == "*"))
        {
            return Ok(0);
        } else if self.are_items && item.is_none() {
            return Err(format!("{} is not in --items{}", quoted(word), labels.suggestion(word)));
        }
        labels.add(word).map(u32::from)
    }

    /// A fault in terms of the labels, if there are any.
    pub fn explain(&self, fault: &CardFault) -> String {
        let Some(labels) = &self.labels else { return fault.to_string() };
        let name = |number: u32| quoted(&labels.names()[number as usize - 1]);
        match *fault {
            CardFault::Repeated { number, .. } => format!("{} is on the card twice", name(number)),
            CardFault::OutOfPool { number, balls, .. } => {
                format!(
                    "{} is label {number}, and --balls is {balls}; leave that out",
                    name(number)
                )
            }
            CardFault::OutOfColumn { number, .. } => {
                format!("{} is item {number}: {fault}", name(number))
            }
            _ => fault.to_string().replace("a number", "a label"),
        }
    }
}
