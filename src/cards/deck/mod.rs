//! Reads a deck from any of the layouts in which people store one.
//!
//! 1. A [`Source`] turns text, JSON or a workbook into lines of words that know their place.
//! 2. [`sniff`] learns from the top of the file how lines are cut into cells, whether the balls are
//!    numbers or words, and which rows are headings. That is settled before any card is tried.
//! 3. [`candidates`] lists every pairing of rules and layout that such rows allow.
//! 4. [`judge`] tries each on the first cards and takes the one with the most evidence. If two
//!    with equal evidence disagree, or none works, the file is refused.
//! 5. [`assembly`] reads the whole file that way, and keeps an [`Account`] of its cells.
//! 6. [`vetoes`] and [`checks`] look for signs of a wrong reading, to refuse it or to warn.
//!
//! A *field* is a place in a line, from 0. A *block* is the rows between two blank lines or
//! headings. The *top* is the first lines of a file. `given` is the user's rules, and `told` the
//! user's options for the reader.

mod account;
mod assembly;
mod balls;
mod candidates;
mod checks;
mod columns;
mod cuts;
mod header;
mod judge;
mod layout;
mod options;
mod panels;
mod refusal;
mod row;
mod sheets;
mod sniff;
mod style;
mod survey;
mod table;
mod titles;
mod vetoes;
mod vocabulary;

use self::survey::Survey;
pub use self::{
    account::Account,
    options::{DeckOrder, DeckReader},
};
use super::{
    Labels, ReadError, ReadErrorKind, ReadWarning,
    limits::{unless_cut, whole_characters},
    source::{CHOOSE_SHEETS, Format, Source, check_start_of_lists, foreign_format},
};
use crate::{
    Rules, Size,
    encoding::{decode, is_archive},
    game::MAX_CARDS,
};

/// A deck that was read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeckFile {
    /// The given rules, with the deck and whatever was taken from the file.
    pub rules: Rules,
    /// Whether the game was taken from the file.
    pub inferred: bool,
    /// What was overruled, passed over or looks wrong, for the user to check.
    pub doubts: Vec<ReadWarning>,
    /// The text of each of the `doubts`.
    pub warnings: Vec<String>,
    /// What became of the file's cells.
    pub account: Account,
    /// What the balls stand for, unless the cards hold numbers.
    pub labels: Option<Labels>,
}

/// Reads the cards for `rules`. If those name no game or size, the file must settle them.
///
/// ```
/// use bingosim::{Rules, cards::read_deck};
///
/// let file = read_deck(b"1 2\n3 4\n\n2 4\n5 6\n".to_vec(), Rules::new().balls(6), None)?;
/// let game = file.rules.build()?;
/// assert_eq!((game.size().to_string(), game.cards()), ("2x2".into(), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_deck(
    bytes: Vec<u8>,
    rules: Rules,
    order: Option<DeckOrder>,
) -> Result<DeckFile, ReadError> {
    DeckReader::new().order(order).read(bytes, rules)
}

impl DeckReader {
    /// Reads the cards for `rules`. If those name no game or size, the file must settle them.
    pub fn read(&self, bytes: Vec<u8>, rules: Rules) -> Result<DeckFile, ReadError> {
        let is_dealt = |text: &str| sniff::dealt_shape(text, self).is_some();
        let card_cells = given_size(&rules).map(Size::cells);
        let mut source = Source::open(bytes, card_cells, &self.sheets, &is_dealt)?;
        if source.format == Format::Workbook && self.sheets.is_empty() {
            sheets::keep_those_with_cards(&mut source);
        }
        self.read_source(&source, &rules).map_err(|error| explained(error, &source))
    }

    /// Refuses a long input by its first [`START_BYTES`](super::START_BYTES), if they show that it
    /// is no deck.
    pub fn check_start(&self, start: &[u8], rules: Rules) -> Result<(), ReadError> {
        if is_archive(start) {
            return Ok(());
        }
        let text = decode(whole_characters(start))?;
        let of_lists = check_start_of_lists(&text, given_size(&rules).map(Size::cells));
        of_lists.unwrap_or_else(|| unless_cut(start, self.read(whole_characters(start), rules)))
    }

    fn read_source(&self, source: &Source, given: &Rules) -> Result<DeckFile, ReadError> {
        let tables = sniff::tables(source, self, given_size(given))?;
        let surveys = Survey::of_each(tables, given_size(given))?;
        let candidates = candidates::list(&surveys, given, self)?;
        let chosen = judge::choose(candidates, &surveys, given)?;

        let cards = assembly::read(&chosen, MAX_CARDS + 1)
            .map_err(|error| refusal::with_complete_advice(error, &chosen))?;
        if cards.deck.ids().len() > MAX_CARDS {
            let cause = format!("a deck has at most {MAX_CARDS} cards");
            return Err(ReadErrorKind::Limit.because(cause));
        }
        vetoes::refuse_markup(&chosen, &cards)?;
        vetoes::refuse_fault(&chosen, &cards)?;
        let doubts = checks::doubts(&chosen, &cards);

        let (account, labels) = (cards.tally.into_account(chosen.survey), cards.balls.labels);
        let mut rules = chosen.rules.deck(cards.deck).labelled(labels.is_some());
        if let Some(labels) = labels.as_ref().filter(|_| given.balls.is_none()) {
            rules = rules.balls(labels.names().len());
        }
        let warnings = doubts.iter().map(ToString::to_string).collect();
        Ok(DeckFile { rules, inferred: !given.names_a_card(), doubts, warnings, account, labels })
    }
}

/// The error with its place in words, unless the likelier cause is a format that is not read.
fn explained(error: ReadError, source: &Source) -> ReadError {
    let error = source.located(error);
    match foreign_format(&source.text) {
        // The lists in a program's source can be read, once they are right.
        Some(foreign) if source.format == Format::Lists => {
            foreign.advise(format!("or mend its lists ({error})"))
        }
        Some(foreign) => foreign,
        None if source.sheets_read() > 1 => error.advise(CHOOSE_SHEETS),
        None => error,
    }
}

fn given_size(rules: &Rules) -> Option<Size> {
    rules.size.or(rules.preset.map(crate::Preset::size))
}
