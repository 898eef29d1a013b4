//! Puts the rows of a file together into cards, by one reading.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashSet, HashSetExt};
use itertools::Itertools;

use super::{
    balls::Balls,
    layout::Form,
    questions::may_have_titles,
    readings::Reading,
    row::{Role, Row},
};
use crate::{
    Deck,
    cards::{
        Labels, ReadError,
        error::Place,
        words::{id_in_title, quoted},
    },
};

/// The most headings that are kept for a second look, and the most things that a note names.
const KEPT: usize = 1000;
const NAMED: usize = 8;

/// What a reading makes of a file.
#[derive(Default)]
pub struct Cards {
    pub deck: Deck,
    pub balls: Balls,
    /// The first headings that have several cells.
    pub headings: Vec<Row>,
    /// What was passed over: lines, and fields beside the cards with the first word of each.
    lines: Vec<Place>,
    fields: BTreeMap<usize, String>,
    pub sheets_with_cards: BTreeSet<u32>,
}

struct Assembly<'a> {
    reading: &'a Reading<'a>,
    /// The card's cells in the order of its lines.
    cells: Vec<usize>,
    id_field: Option<usize>,
    /// The other fields that are no part of the card.
    beside: Vec<usize>,
    cards: Cards,
    /// The card being read: each cell's ball or 0, the place of each of its lines so far, and its id.
    card: Vec<u32>,
    lines: Vec<Place>,
    id: String,
    /// The lines that the card had when a gap cut in, unless ids show that it went on.
    lines_before_gap: Option<usize>,
    /// The last title since the card before.
    title: Option<Row>,
    /// The id that each card's title or key gives it, or nothing.
    names: Vec<String>,
}

/// Reads and checks up to `limit` cards.
pub fn read(reading: &Reading, limit: usize) -> Result<Cards, ReadError> {
    let survey = reading.survey;
    let size = reading.game.size();
    let id_field = reading.id_field();
    let mut beside = (0..survey.width.max(survey.names.len()) + 2).collect_vec();
    beside.retain(|field| Some(*field) != id_field && !reading.fields.contains(field));
    let mut assembly = Assembly {
        reading,
        cells: reading.form.cells(size),
        id_field,
        beside,
        cards: Cards::default(),
        card: vec![0; size.cells()],
        lines: Vec::new(),
        id: String::new(),
        lines_before_gap: None,
        title: None,
        names: Vec::new(),
    };
    if survey.table.style.is_labelled && survey.told.items.is_none() {
        assembly.cards.balls.found = Some(Labels::default());
    }
    let mut rows = survey.table.rows();
    let mut row = Row::default();
    let mut after_heading = false;
    while rows.next_into(&mut row)? {
        if !row.is_card() {
            assembly.add_heading(&row);
        } else if assembly.names.len() == limit && assembly.is_complete() {
            break;
        } else {
            assembly.add_row(&row, after_heading || row.fields.after_blank)?;
        }
        after_heading = !row.is_card();
    }
    assembly.finish_card()?;
    Ok(assembly.into_cards())
}

impl Assembly<'_> {
    fn is_complete(&self) -> bool {
        self.lines.len() == self.reading.lines_in_a_card()
    }

    fn add_heading(&mut self, row: &Row) {
        match row.role {
            Role::Comment if !self.lines.is_empty() => return self.cards.lines.push(row.place()),
            Role::Title => {
                self.drop_title();
                self.title = Some(row.clone());
            }
            _ => {}
        }
        if self.cards.headings.len() < KEPT {
            self.cards.headings.push(row.clone());
        }
    }

    /// Text above the first card is the file's heading. Further down it is noted.
    fn drop_title(&mut self) {
        if let Some(title) = self.title.take()
            && !self.lines.is_empty()
        {
            self.cards.lines.push(title.place());
        }
    }

    fn add_row(&mut self, row: &Row, after_gap: bool) -> Result<(), ReadError> {
        let Reading { survey, game, .. } = self.reading;
        let lines = self.reading.lines_in_a_card();
        let id = self
            .id_field
            .map_or("", |field| row.word(field).trim_end_matches([':', ',', ')', '.']));
        if self.lines.is_empty() {
            self.start_card(id, row);
        } else if self.is_complete() {
            // With no ranges to check them, only a gap shows that further rows are another card.
            let needs_a_gap = survey.height == Some(lines) && !game.has_ranges() && id.is_empty();
            if !after_gap && needs_a_gap {
                let cause = "expected a gap after its last row, as other cards have; delete whatever is not a card";
                return Err(self.blame(row.place().error(cause)));
            } else if !after_gap && self.lines_before_gap.is_some() {
                return Err(self.cut_short());
            }
            self.finish_card()?;
            self.start_card(id, row);
        } else if !id.is_empty() && !self.id.is_empty() && id != self.id {
            return Err(self
                .cut_short()
                .advise("if a column beside the card holds no ids, give --deck-columns"));
        } else if after_gap && id.is_empty() {
            self.lines_before_gap.get_or_insert(self.lines.len());
        }
        let length = self.cells.len() / lines;
        let cells = &self.cells[self.lines.len() * length..][..length];
        let read = self.reading.read_line(row, cells, &mut self.cards.balls, &mut self.card);
        read.map_err(|error| self.blame(error))?;
        self.lines.push(row.place());
        for &field in self.beside.iter().filter(|&&field| !row.word(field).is_empty()) {
            self.cards.fields.entry(field).or_insert_with(|| row.word(field).into());
        }
        Ok(())
    }

    /// Only a block can have a title, and only one from its own sheet.
    fn start_card(&mut self, id: &str, row: &Row) {
        let is_a_block =
            self.reading.lines_in_a_card() > 1 || self.reading.survey.table.style.is_dealt;
        let title = self.title.take_if(|title| {
            is_a_block && row.fields.name.is_empty() && title.place().sheet == row.place().sheet
        });
        self.drop_title();
        let key = if is_a_block { &row.fields.block_name } else { &row.fields.name };
        let name = title.map_or(key.clone(), |title| title.text());
        // A form may fill the unused cells before a title with zeros.
        self.names.push(id_in_title(name.trim_start_matches("0 ")).into());
        self.cards.sheets_with_cards.insert(row.place().sheet);
        self.card.fill(0);
        self.lines.clear();
        self.lines_before_gap = None;
        self.id = id.into();
    }

    fn finish_card(&mut self) -> Result<(), ReadError> {
        let game = &self.reading.game;
        let balls = &self.card;
        if !self.is_complete() {
            return Err(self.cut_short());
        } else if let Err(fault) = game.check_playable(balls) {
            let cell = fault.cell(balls, game.size().cols());
            let before = self.cells.iter().take_while(|&&other| other != cell).count();
            let place = self.lines[before * self.lines.len() / balls.len()];
            return Err(self.blame(place.error(self.cards.balls.explain(self.reading, &fault))));
        }
        let numbers: [u16; 64] =
            std::array::from_fn(|cell| balls.get(cell).map_or(0, |&ball| ball as u16));
        self.cards.deck.push(std::mem::take(&mut self.id), &numbers[..balls.len()]);
        Ok(())
    }

    fn blame(&self, mut error: ReadError) -> ReadError {
        if self.lines_before_gap.is_some() {
            // What follows a gap was probably the next card, so the gap is the cause.
            return self.cut_short();
        }
        let is_in_the_top_row = self.lines.is_empty() || self.lines.first() == error.place.as_ref();
        let has_advice = error.to_string().contains("--");
        if is_in_the_top_row && may_have_titles(self.reading) && !has_advice {
            error =
                error.advise("if the top row of each card is its title, give --deck-title-rows 1");
        }
        error.of(self.card_name())
    }

    fn cut_short(&self) -> ReadError {
        let found = self.lines_before_gap.unwrap_or(self.lines.len());
        let noun = if self.reading.form == Form::Column { "columns" } else { "rows" };
        let cause = format!("expected {} {noun}, found {found}", self.reading.lines_in_a_card());
        self.lines[found - 1].error(cause).of(self.card_name())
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
        let has_a_footer =
            self.title.as_ref().is_some_and(|title| title.place().sheet == self.lines[0].sheet);
        self.drop_title();
        let mut seen = HashSet::with_capacity(self.names.len());
        let are_named =
            !has_a_footer && self.names.iter().all(|name| !name.is_empty() && seen.insert(name));
        for (index, (id, name)) in self.cards.deck.ids_mut().iter_mut().zip(self.names).enumerate()
        {
            if id.is_empty() {
                *id = if are_named { name } else { (index + 1).to_string() };
            }
        }
        self.cards
    }
}

impl Cards {
    /// What the user may want to hold against the file.
    pub fn notes(&self, reading: &Reading) -> Vec<String> {
        let survey = reading.survey;
        let source = survey.table.source;
        let mut passed_over = Vec::new();
        for (field, word) in &self.fields {
            let name = survey.names.get(*field).filter(|name| !name.is_empty()).unwrap_or(word);
            passed_over.push(format!(
                "column {} ({})",
                field + 1 - survey.table.margin(),
                quoted(name)
            ));
        }
        let sheets = source
            .sheets
            .iter()
            .zip(0..)
            .filter(|(_, index)| !self.sheets_with_cards.contains(index));
        passed_over.extend(sheets.map(|(sheet, _)| format!("sheet {}", quoted(sheet))));
        passed_over.extend(source.unread_keys.iter().map(|key| format!("field {}", quoted(key))));
        let lines =
            self.lines.iter().dedup().filter(|line| self.sheets_with_cards.contains(&line.sheet));
        passed_over.extend(lines.take(NAMED + 1).map(|&line| source.locate(line).1));

        let mut notes = Vec::new();
        if !passed_over.is_empty() {
            let more = if passed_over.len() > NAMED { " and more" } else { "" };
            notes.push(format!("passed over {}{more}", passed_over.iter().take(NAMED).join("; ")));
        }
        if let Some(word) = &self.balls.stand_in {
            notes.push(format!("{} stands for the free centre", quoted(word)));
        }
        if let Form::Card(order) = reading.form
            && survey.order.is_some_and(|header| header != order)
        {
            notes.push(format!("the cards were read by {order}, which is not the header's order"));
        }
        notes
    }
}
