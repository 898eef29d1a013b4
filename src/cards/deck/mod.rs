//! Reads a deck from any of the layouts in which people store one, in four stages:
//!
//! 1. A [`Source`] turns text, JSON or a workbook into lines of words that know their place.
//! 2. A [`Sheet`] makes those into rows of cells, and tells cards from headings.
//! 3. A [`layout`] finds the cards in the rows. [`choice`] tries each that might fit.
//! 4. [`Balls`] turns the cells into numbers, or numbers their labels.

mod balls;
mod choice;
mod habits;
mod header;
mod layout;
mod likeness;
mod panels;
mod reader;
mod readings;
mod role;
mod row;
mod sheet;
mod survey;
mod warnings;

use self::{
    balls::Balls,
    panels::Panels,
    readings::Reading,
    role::Look,
    row::{Role, Row},
    sheet::Sheet,
};
use super::{
    Labels, ReadError,
    limits::{unless_cut, whole_characters},
    source::{Place, Problem, Source},
};
use crate::{
    Preset, Rules, Size,
    game::{MAX_BALLS, MAX_CARDS},
};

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

/// A deck that was read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeckFile {
    /// The given rules, with the deck and whatever was taken from the file.
    pub rules: Rules,
    /// Whether the game was taken from the file.
    pub inferred: bool,
    /// What was overruled or passed over, for the user to check.
    pub warnings: Vec<String>,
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

/// [`read_deck`] with more choices.
///
/// ```
/// use bingosim::{Rules, cards::DeckReader};
///
/// let times_table = b"4 6\n9 12\n\n6 20\n4 25\n".to_vec();
/// let file = DeckReader::new().labels(true).read(times_table, Rules::new())?;
/// assert_eq!(file.rules.build()?.balls(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DeckReader {
    order: Option<DeckOrder>,
    labels: bool,
    items: Option<Labels>,
}

impl DeckReader {
    /// A reader that takes all it can from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The order of a card that is written on one line, or as a JSON list of lists.
    pub fn order(self, order: Option<DeckOrder>) -> Self {
        Self { order, ..self }
    }

    /// Whether numbers are labels too, so that only those on the cards are called.
    pub fn labels(self, labels: bool) -> Self {
        Self { labels, ..self }
    }

    /// Everything that may be called. Cells are then labels, and there is a ball for each item.
    pub fn items(self, items: Option<Labels>) -> Self {
        Self { items, ..self }
    }

    /// Reads the cards for `rules`. If those name no game or size, the file must settle them.
    pub fn read(&self, bytes: Vec<u8>, rules: Rules) -> Result<DeckFile, ReadError> {
        self.read_source(&Source::open(bytes, given_size(&rules).map(Size::cells))?, &rules)
    }

    /// Refuses a long input by its first [`START_BYTES`](super::START_BYTES), if they show that it
    /// is no deck.
    pub fn check_start(&self, start: &[u8], rules: Rules) -> Result<(), ReadError> {
        let read =
            |source: Option<Source>| source.map(|it| self.read_source(&it, &rules)).transpose();
        let source =
            Source::open_start(whole_characters(start), given_size(&rules).map(Size::cells));
        unless_cut(start, source.and_then(read))
    }

    fn read_source(&self, source: &Source, rules: &Rules) -> Result<DeckFile, ReadError> {
        let labelled = self.labels || self.items.is_some();
        let of_numbers = || self.read_numbers(source, rules, labelled);
        match habits::of_words(source) {
            Some(words) if labelled => self.read_sheet(&words, rules),
            // A few cards of numbers may have a long text above them.
            Some(words) => of_numbers().or_else(|_| self.read_sheet(&words, rules)),
            None => of_numbers(),
        }
        .map_err(|problem| source.error(problem))
    }

    /// Tries plain numbers first, and other spellings if that fails or may have left cards out.
    fn read_numbers(
        &self,
        source: &Source,
        rules: &Rules,
        labelled: bool,
    ) -> Result<DeckFile, Problem> {
        let read = |is_plain| {
            let sheets =
                habits::of_numbers(source, &Look { labelled, is_plain, ..Look::default() });
            let other = || sheets[1..].iter().find_map(|sheet| self.read_sheet(sheet, rules).ok());
            let file = self.read_sheet(&sheets[0], rules).or_else(|problem| other().ok_or(problem));
            (file, sheets[0].top().iter().map(Row::numbers).sum::<usize>())
        };
        let (plain, plain_numbers) = read(true);
        if plain.as_ref().is_ok_and(|file| file.warnings.is_empty()) {
            return plain;
        }
        let (spelled, numbers) = read(false);
        let cards =
            |file: &Result<DeckFile, _>| Some(file.as_ref().ok()?.rules.deck.as_ref()?.ids().len());
        if cards(&spelled) > cards(&plain) || numbers > 2 * plain_numbers { spelled } else { plain }
    }

    /// Reads the cards one below another, or else side by side.
    fn read_sheet(&self, sheet: &Sheet, rules: &Rules) -> Result<DeckFile, Problem> {
        let Some(parted) = habits::side_by_side(sheet, given_size(rules)) else {
            return self.read_cards(sheet, rules);
        };
        if Panels::by_header(&sheet.top()).is_some() {
            return self.read_cards(&parted, rules);
        }
        // Without given rules or column ranges, two cards side by side would pass for one wide one.
        let is_sure = |file: &DeckFile| rules.names_a_card() || file.rules.preset.is_some();
        if let Some(file) = self.read_cards(sheet, rules).ok().filter(is_sure) {
            return Ok(file);
        }
        let file = self.read_cards(&parted, rules)?;
        let unparted = Sheet { panels: None, ..parted.clone() }.top();
        let mut lines = unparted.iter().filter(|row| row.role != Role::Heading);
        let across =
            lines.next().zip(parted.panels).map(|(row, it)| (row.place(), it.pieces(row).len()));
        match across.zip(file.rules.size) {
            Some(((place, across), size))
                if across == size.rows() && survey::survey(sheet)?.height.is_none() =>
            {
                let problem = format!(
                    "each line is either one card or a row of {across} cards side by side; give \
                     --size and --deck-order rows for the first, or put the cards one below another"
                );
                Err(Problem::at(place, problem))
            }
            _ => Ok(file),
        }
    }

    fn read_cards(&self, sheet: &Sheet, given: &Rules) -> Result<DeckFile, Problem> {
        let shape = survey::survey(sheet)?;
        let balls = Balls {
            labels: self.items.clone().or_else(|| sheet.look.labelled.then(Labels::default)),
            are_items: self.items.is_some(),
            free: given.free.or((given.preset == Some(Preset::Ball75)).then_some(true)),
            centre_word: None,
        };
        // Labels that are numbered as they come follow no ranges, and are counted at the end.
        let is_counted = sheet.look.labelled && self.items.is_none();
        let rules = match &self.items {
            Some(items) => given.clone().balls(items.names().len()),
            None if is_counted && given.preset == Some(Preset::Ball90) => {
                let problem = "90-ball tickets of labels need --items, to give each its column";
                return Err(Problem::at(shape.sample[0].place(), problem));
            }
            None if is_counted => {
                given.clone().balls(given.balls.unwrap_or(MAX_BALLS)).ranges(false)
            }
            None => given.clone(),
        };
        let Reading { mut rules, game, layout, .. } =
            choice::choose(sheet, &shape, &rules, self.order, &balls)?;

        let cards = reader::read(sheet, &game, layout, balls, MAX_CARDS + 1)?;
        if cards.deck.ids().len() > MAX_CARDS {
            return Err(Problem::at(
                Place::NOWHERE,
                format!("a deck has at most {MAX_CARDS} cards"),
            ));
        }
        let mut warnings = warnings::warnings(&cards, &game, sheet);
        if let (None, Some(header), Some(order)) =
            (self.order, shape.header.order(), layout.order())
            && header != order
        {
            let found = "the numbers contradict the header, and fit the column ranges";
            warnings.insert(0, format!("{found} when read by {order}"));
        }
        let labels = cards.balls.labels;
        if let Some(labels) = labels.as_ref().filter(|_| is_counted && given.balls.is_none()) {
            rules = rules.balls(labels.names().len());
        }
        Ok(DeckFile {
            rules: rules.deck(cards.deck),
            inferred: !given.names_a_card(),
            warnings,
            labels,
        })
    }
}

fn given_size(rules: &Rules) -> Option<Size> {
    rules.size.or(rules.preset.map(Preset::size))
}
