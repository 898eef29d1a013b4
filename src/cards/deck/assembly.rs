//! Puts the rows of a file together into cards, by one candidate's rules and layout.

use foldhash::{HashSet, HashSetExt};
use itertools::Itertools;

use super::{
    account::Tally,
    balls::{Balls, MEND_THE_CELL},
    candidates::Candidate,
    header::{Counting, is_a_field_name, is_lettered},
    layout::{FilledCells, Form},
    row::{Role, Row},
};
use crate::{
    Deck,
    cards::{
        ReadError,
        ReadErrorKind::{BadEntry, Malformed},
        error::Place,
        source::Format,
        words::{Cell, id_in_title, quoted},
    },
};

#[derive(Default)]
pub(super) struct Cards {
    pub deck: Deck,
    pub balls: Balls,
    pub tally: Tally,
    /// A card that starts with `#` and was played, among others that do not.
    pub commented: Option<Place>,
    /// The first cell beside or between the cards that a spreadsheet failed to work out.
    pub unplayed_fault: Option<ReadError>,
}

/// The last title since the card before.
struct Title {
    place: Place,
    text: String,
    cells: usize,
}

struct Assembly<'a> {
    by: &'a Candidate<'a>,
    cards: Cards,
    /// The card being read: its cells, the place of each of its lines so far, and its id.
    card: FilledCells,
    lines: Vec<Place>,
    id: String,
    /// The lines that the card had when a gap cut in, unless ids show that it went on.
    lines_before_gap: Option<usize>,
    title: Option<Title>,
    /// The id that each card's title or key gives it, or nothing.
    names: Vec<String>,
    has_uncommented_cards: bool,
}

/// Reads and checks up to `limit` cards.
pub(super) fn read(by: &Candidate, limit: usize) -> Result<Cards, ReadError> {
    let mut assembly = Assembly {
        by,
        cards: Cards { balls: by.balls(), ..Cards::default() },
        card: FilledCells::new(&by.game),
        lines: Vec::new(),
        id: String::new(),
        lines_before_gap: None,
        title: None,
        names: Vec::new(),
        has_uncommented_cards: false,
    };
    let (mut rows, mut row, mut after_gap) = (by.survey.table.rows(), Row::default(), false);
    while rows.next_into(&mut row)? {
        row.check_quotes()?;
        if by.survey.table.source.format == Format::Workbook {
            assembly.note_any_fault(&row);
        }
        if !assembly.is_of_a_card(&row) {
            assembly.add_heading(&row);
            after_gap = true;
        } else if assembly.names.len() == limit && assembly.is_complete() {
            break;
        } else {
            assembly.add_row(&row, std::mem::take(&mut after_gap) || row.fields.after_blank)?;
        }
    }
    if assembly.lines.is_empty() {
        return Err(Malformed.at(row.place(), "expected cards, found none that the rules allow"));
    }
    assembly.finish_card()?;
    Ok(assembly.into_cards())
}

impl Assembly<'_> {
    fn is_complete(&self) -> bool {
        self.lines.len() == self.by.lines_in_a_card()
    }

    /// A fault in the place of a ball is an error of its own, so any that is left was not played.
    fn note_any_fault(&mut self, row: &Row) {
        if let Some(field) = row.cells.iter().position(|&cell| cell == Cell::Fault) {
            let cause = format!("found {}", &row.word(field)[1..]);
            self.cards
                .unplayed_fault
                .get_or_insert(BadEntry.at(row.place_of(field), cause).advise(MEND_THE_CELL));
        }
    }

    fn is_of_a_card(&self, row: &Row) -> bool {
        match row.role {
            Role::Card => true,
            Role::Title | Role::Header => false,
            // Below ordinary cards, a `#` is there to take a card out.
            Role::Doubtful if row.is_commented() && self.has_uncommented_cards => false,
            Role::Doubtful => {
                !self.lines.is_empty() && !self.is_complete() || self.could_start_a_card(row)
            }
        }
    }

    fn could_start_a_card(&self, row: &Row) -> bool {
        let Candidate { game, layout, .. } = self.by;
        if self.cards.balls.labels.is_some() {
            return row.filled().count() >= layout.fields.len();
        }
        let mut card = FilledCells::new(game);
        let is_read = layout.read(game, row, 0, &mut Balls::default(), &mut card).is_ok();
        let on_this_line =
            (0..card.balls.len()).filter(|&cell| card.places[cell] != Place::default());
        is_read
            && on_this_line.clone().all(|cell| game.check_cell(cell, card.balls[cell]).is_ok())
            && (self.by.lines_in_a_card() > 1 || game.check_playable(&card.balls).is_ok())
    }

    /// Whether a heading has enough of a card in it for the user to be told, wherever it stands.
    fn may_be_a_lost_card(&self, row: &Row) -> bool {
        let style = &self.by.survey.table.style;
        if row.role == Role::Header || style.titles.are_given && style.titles.rows > 0 {
            let counts = !style.is_wordy && Counting::of(row).is_some() && !is_lettered(row);
            return counts && style.titles.rows == 0 && self.could_start_a_card(row);
        }
        let has_two_digits =
            |word: &str| word.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_digit));
        // A card that was saved with another separator is one long word.
        let pieces = row.words().flat_map(|word| word.split([',', ';', '|', '\t']));
        let balls = match style.is_wordy {
            true if row.words().any(is_a_field_name) => 0,
            true => row.filled().count(),
            false => pieces.filter(|word| Cell::of(word).is_ball() || has_two_digits(word)).count(),
        };
        let is_half_a_line = balls >= 3 && 2 * balls >= self.by.layout.fields.len().min(15);
        let is_doubtful =
            row.role == Role::Doubtful && (row.is_commented() || self.could_start_a_card(row));
        is_doubtful
            || row.role == Role::Title && (is_half_a_line || row.cells.contains(&Cell::Fault))
    }

    fn add_heading(&mut self, row: &Row) {
        let cells = row.filled().count();
        if self.may_be_a_lost_card(row) {
            self.cards.tally.pass_over(row.place(), cells);
        } else if row.role != Role::Title {
            self.cards.tally.account.headings += cells;
        } else {
            // A form may fill the unused cells before a title with zeros.
            let words =
                row.words().skip_while(|&word| word == "0" && row.cells.contains(&Cell::Text));
            let text = words.filter(|word| !word.is_empty()).join(" ");
            let earlier = self.title.replace(Title { place: row.place(), text, cells });
            self.drop_title(earlier);
        }
    }

    /// Text above the first card is the file's heading. Further down it is reported.
    fn drop_title(&mut self, title: Option<Title>) {
        match title {
            Some(title) if self.lines.is_empty() => {
                self.cards.tally.account.headings += title.cells
            }
            Some(title) => self.cards.tally.pass_over(title.place, title.cells),
            None => {}
        }
    }

    fn add_row(&mut self, row: &Row, after_gap: bool) -> Result<(), ReadError> {
        let Candidate { game, layout, .. } = self.by;
        let id = layout.id(row);
        if self.lines.is_empty() {
            self.start_card(id, row);
        } else if self.is_complete() && !after_gap && layout.needs_gaps {
            let error =
                Malformed.at(row.place(), "expected a gap after its last row, as other cards have");
            return Err(self
                .blame(error.advise("delete whatever is not a card, or give --deck-title-rows")));
        } else if self.is_complete() && (after_gap || self.lines_before_gap.is_none()) {
            self.finish_card()?;
            self.start_card(id, row);
        } else if self.is_complete() {
            return Err(self.cut_short());
        } else if !id.is_empty() && !self.id.is_empty() && id != self.id {
            return Err(self
                .cut_short()
                .advise("if a column beside the card holds no ids, give --deck-columns"));
        } else if after_gap && id.is_empty() {
            self.lines_before_gap.get_or_insert(self.lines.len());
        }
        let read = layout.read(game, row, self.lines.len(), &mut self.cards.balls, &mut self.card);
        let fields = read.map_err(|error| self.blame(error))?;
        self.cards.tally.add_card_row(row, fields, id);
        self.lines.push(row.place());
        Ok(())
    }

    /// Only a block can have a title, and only one from its own sheet.
    fn start_card(&mut self, id: &str, row: &Row) {
        let is_a_block = matches!(self.by.layout.form, Form::Row | Form::Column);
        let is_its_own = |title: &mut Title| {
            is_a_block && row.fields.name.is_empty() && title.place.sheet == row.place().sheet
        };
        let (title, other) = (self.title.take_if(is_its_own), self.title.take());
        self.drop_title(other);
        self.cards.tally.account.headings += title.as_ref().map_or(0, |title| title.cells);
        let key =
            if self.by.lines_in_a_card() == 1 { &row.fields.name } else { &row.fields.block_name };
        let name = title.as_ref().map_or(key, |title| &title.text);
        self.names.push(id_in_title(name).into());
        match row.role == Role::Doubtful && row.is_commented() {
            true => _ = self.cards.commented.get_or_insert(row.place()),
            false => self.has_uncommented_cards = true,
        }
        self.lines.clear();
        self.lines_before_gap = None;
        self.id = id.into();
    }

    fn finish_card(&mut self) -> Result<(), ReadError> {
        let (game, balls) = (&self.by.game, &self.card.balls);
        if !self.is_complete() {
            return Err(self.cut_short());
        } else if let Err(fault) = game.check_playable(balls) {
            let place = self.card.places[fault.cell(balls, game.size().cols())];
            return Err(self.blame(self.cards.balls.explain(&fault, place)));
        }
        let mut numbers = [0; 64];
        numbers.iter_mut().zip(balls).for_each(|(short, &ball)| *short = ball as u16);
        self.cards.deck.push(std::mem::take(&mut self.id), &numbers[..balls.len()]);
        Ok(())
    }

    fn blame(&self, error: ReadError) -> ReadError {
        match self.lines_before_gap {
            // What follows a gap was probably the next card, so the gap is the cause.
            Some(_) => self.cut_short(),
            _ => error.of(&self.card_name()),
        }
    }

    fn cut_short(&self) -> ReadError {
        let (found, lines) =
            (self.lines_before_gap.unwrap_or(self.lines.len()), self.by.lines_in_a_card());
        let noun = if self.by.layout.form == Form::Column { "columns" } else { "rows" };
        let error =
            Malformed.at(self.lines[found - 1], format!("expected {lines} {noun}, found {found}"));
        error.of(&self.card_name())
    }

    fn card_name(&self) -> String {
        match self.id.as_str() {
            "" => format!("card {}", self.names.len()),
            id => format!("card {} (id {})", self.names.len(), quoted(id)),
        }
    }

    /// Cards without an id take their names if each has its own, and else their places.
    fn into_cards(mut self) -> Cards {
        // With text after the last card, the titles may stand below their cards and not above.
        let footer = self.title.take();
        let are_above = footer.is_none() || self.by.survey.table.source.format == Format::Lists;
        self.drop_title(footer);
        let are_named =
            are_above && !self.names.iter().any(String::is_empty) && all_differ(&self.names);
        for ((id, name), place) in
            self.cards.deck.ids_mut().iter_mut().zip(self.names).zip(1_usize..)
        {
            if id.is_empty() {
                *id = if are_named { name } else { place.to_string() };
            }
        }
        self.cards.commented.take_if(|_| !self.has_uncommented_cards);
        self.cards
    }
}

fn all_differ(names: &[String]) -> bool {
    let mut seen = HashSet::with_capacity(names.len());
    names.iter().all(|name| seen.insert(name))
}
