//! Reads a deck from any of the layouts in which people store one. Position and spelling decide,
//! the rules verify, and anything else is a question to the user.
//!
//! 1. A [`Source`] turns text, JSON or a workbook into lines of words that know their place.
//! 2. [`cuts`] learns how lines are cut into cells, and [`style`] which rows are headings.
//! 3. A [`Survey`] of the first cards tells the [`columns`] that may hold balls from the others.
//! 4. [`readings`] lists each game and layout that such rows allow.
//! 5. [`choice`] tries each on the first cards. If several give different valid cards, it asks.
//! 6. [`assembly`] reads the whole file in the chosen way.
//! 7. [`questions`] and [`word_questions`] ask about whatever could still be meant otherwise.
//!
//! A *field* is a place in a line, from 0. A *block* is the rows between two blank lines or
//! headings. The *top* is the first lines of a file. `given` is the user's rules, and `told` the
//! user's options for the reader.

mod assembly;
mod balls;
mod choice;
mod columns;
mod cuts;
mod header;
mod layout;
mod panels;
mod questions;
mod readings;
mod row;
mod style;
mod survey;
mod table;
mod word_questions;

use self::survey::Survey;
use super::{
    Labels, ReadError,
    limits::unless_cut,
    source::{Source, foreign_format},
};
use crate::{Rules, encoding::is_archive, game::MAX_CARDS};

/// How a card that is written on one line is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum DeckOrder {
    /// The top row, then the second row, and so on.
    Rows,
    /// The left column, then the second column, and so on.
    Cols,
}

/// Reads decks. Its fields are what a user can tell it, and what is told is obeyed.
///
/// ```
/// use bingosim::{Rules, cards::DeckReader};
///
/// let times_table = b"4 6\n9 12\n\n6 20\n4 25\n".to_vec();
/// let reader = DeckReader { labels: true, ..DeckReader::default() };
/// let game = reader.read(times_table, &Rules::new())?.rules.build()?;
/// assert_eq!((game.cards(), game.balls()), (2, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DeckReader {
    /// The order of a card that is written on one line, or as a JSON list of lists.
    pub order: Option<DeckOrder>,
    /// Whether just what is on the cards is called. Numbers are then labels too.
    pub labels: bool,
    /// Everything that may be called. Cells are then labels, and there is a ball for each item.
    pub items: Option<Labels>,
    /// The only columns that hold the card, in its order. Each is a heading, a place from 1, or a
    /// range of either, such as `5..9`.
    pub columns: Vec<String>,
    /// How many rows at the top of each card are its title.
    pub title_rows: Option<usize>,
    /// The only sheets of a workbook to read, hidden or not.
    pub sheets: Vec<String>,
    /// Whether the deck is only to check real calls, for which the caller's list is not needed.
    pub is_for_play: bool,
}

/// A deck that was read from a file.
#[derive(Clone, Debug)]
pub struct DeckFile {
    /// The given rules, with the deck and whatever was taken from the file.
    pub rules: Rules,
    /// What the balls stand for, unless the cards hold numbers.
    pub labels: Option<Labels>,
    /// What was taken from the file or passed over, for the user to hold against it.
    pub notes: Vec<String>,
}

impl DeckReader {
    /// Reads the cards for the `given` rules. If those name no game or size, the file must.
    pub fn read(&self, bytes: Vec<u8>, given: &Rules) -> Result<DeckFile, ReadError> {
        let source = Source::open(bytes, &self.sheets, |text| cuts::is_dealt(text, self))?;
        self.read_source(&source, given).map_err(|error| {
            let error = source.located(error);
            match foreign_format(&source.text) {
                Some(foreign) => foreign.advise(format!("as it stands: {error}")),
                None if source.sheets.len() > 1 => {
                    error.advise("--deck-sheet names the sheets to play")
                }
                None => error,
            }
        })
    }

    /// Refuses a long input by its first [`START_BYTES`](super::START_BYTES), if they show that it
    /// is no deck.
    pub fn check_start(&self, start: &[u8], given: &Rules) -> Result<(), ReadError> {
        if is_archive(start) {
            return Ok(());
        }
        unless_cut(start, self.read(start.into(), given))
    }

    fn read_source(&self, source: &Source, given: &Rules) -> Result<DeckFile, ReadError> {
        let surveys = Survey::of_each(cuts::tables(source, self, given)?, self, given)?;
        let reading = choice::choose(&surveys)?;
        let cards = assembly::read(&reading, MAX_CARDS + 1)?;
        if cards.deck.ids().len() > MAX_CARDS {
            return Err(ReadError::new(format!("a deck has at most {MAX_CARDS} cards")));
        }
        questions::ask(&reading, &cards)?;

        let mut notes = cards.notes(&reading);
        if !given.names_a_card() {
            notes.insert(0, format!("rules taken from the cards: {}", reading.game_options()));
        }
        let labels = self.items.clone().or(cards.balls.found);
        let mut rules = reading.rules.deck(cards.deck).labelled(labels.is_some());
        rules.balls = given.balls.or(labels.as_ref().map(|labels| labels.names().len()));
        Ok(DeckFile { rules, labels, notes })
    }
}
