//! Reads the cards of a file whose rules and layout are known.

use itertools::Itertools;

use super::{
    header::Header,
    layout::Layout,
    sheet::{Row, Sheet},
};
use crate::{
    Deck, Game,
    cards::{ReadError, text::quoted},
};

pub(super) struct Cards {
    pub deck: Deck,
    /// The lines of text after the first card that are neither a header nor a card's title.
    pub ignored: Vec<usize>,
}

struct Reader<'a> {
    game: &'a Game,
    layout: Layout,
    deck: Deck,
    /// The card being read: its numbers, the line of each of its rows so far, and its id.
    card: Vec<u32>,
    lines: Vec<usize>,
    id: String,
    /// The rows that the card had when a blank line cut in, unless ids show that it went on.
    rows_before_gap: Option<usize>,
    /// The last label since the card before, and those of earlier cards.
    label: Option<(usize, String)>,
    titles: Vec<Option<String>>,
    ignored: Vec<usize>,
}

/// Reads and checks up to `limit` cards.
pub(super) fn read(
    sheet: &Sheet,
    game: &Game,
    layout: Layout,
    limit: usize,
) -> Result<Cards, ReadError> {
    let mut reader = Reader {
        game,
        layout,
        deck: Deck::default(),
        card: vec![0; game.size().cells()],
        lines: Vec::new(),
        id: String::new(),
        rows_before_gap: None,
        label: None,
        titles: Vec::new(),
        ignored: Vec::new(),
    };
    let (mut rows, mut row, mut after_gap) = (sheet.rows(), Row::default(), false);
    while reader.titles.len() < limit && rows.next_into(&mut row) {
        row.check_quotes()?;
        if row.is_label {
            reader.note_label(&row);
            after_gap = true;
        } else {
            reader.add_row(&row, std::mem::take(&mut after_gap) || row.after_blank)?;
        }
    }
    if reader.is_complete() {
        reader.finish_card()?;
    } else if !reader.lines.is_empty() {
        return Err(reader.cut_short());
    }
    Ok(reader.into_cards())
}

impl Reader<'_> {
    fn is_complete(&self) -> bool {
        self.lines.len() == self.game.size().rows()
    }

    fn note_label(&mut self, row: &Row) {
        let is_header = Header::of(row).lettered.is_some();
        if !is_header && let Some((line, _)) = self.label.replace((row.line, row.text())) {
            self.ignore(line);
        }
    }

    fn ignore(&mut self, line: usize) {
        if !self.lines.is_empty() {
            self.ignored.push(line);
        }
    }

    fn add_row(&mut self, row: &Row, after_gap: bool) -> Result<(), ReadError> {
        let id = self.layout.id(row);
        if self.is_complete() && (after_gap || self.rows_before_gap.is_none()) {
            let title = self.take_title();
            self.finish_card()?;
            self.start_card(id, title);
        } else if self.lines.is_empty() {
            let title = self.take_title();
            self.start_card(id, title);
        } else if self.is_complete() || !id.is_empty() && !self.id.is_empty() && id != self.id {
            return Err(self.cut_short());
        } else if after_gap && id.is_empty() {
            self.rows_before_gap.get_or_insert(self.lines.len());
        }
        let read = self.layout.read(self.game, row, self.lines.len(), &mut self.card);
        read.map_err(|problem| self.error(row.line, &problem))?;
        self.lines.extend(std::iter::repeat_n(row.line, self.layout.rows_in_a_line(self.game)));
        Ok(())
    }

    /// Only a block can have a title. Other labels are passed over, and reported.
    fn take_title(&mut self) -> Option<String> {
        let (line, text) = self.label.take()?;
        if self.layout.order.is_some() {
            self.ignore(line);
            return None;
        }
        let text = text.trim_start_matches(['#', ' ']);
        let is_noun = |word: &str| ["card", "ticket"].iter().any(|n| word.eq_ignore_ascii_case(n));
        let id = text.split_once(' ').filter(|(word, _)| is_noun(word)).map_or(text, |(_, id)| id);
        Some(id.trim_matches(['#', ':', ' ']).into())
    }

    fn start_card(&mut self, id: &str, title: Option<String>) {
        self.lines.clear();
        self.rows_before_gap = None;
        self.id = id.into();
        self.titles.push(title);
    }

    fn finish_card(&mut self) -> Result<(), ReadError> {
        if let Err(fault) = self.game.check_card(&self.card) {
            return Err(self.error(self.lines[fault.row() - 1], &fault.to_string()));
        }
        let numbers: Vec<u16> = self.card.iter().map(|&number| number as u16).collect();
        self.deck.push(self.id.as_str(), &numbers);
        Ok(())
    }

    fn error(&self, line: usize, problem: &str) -> ReadError {
        // What follows a gap was probably the next card, so the gap is the cause.
        if self.rows_before_gap.is_some() {
            return self.cut_short();
        }
        ReadError::at(line, format!("{}: {problem}", self.card_name()))
    }

    fn cut_short(&self) -> ReadError {
        let (found, rows) =
            (self.rows_before_gap.unwrap_or(self.lines.len()), self.game.size().rows());
        let problem = format!("{}: expected {rows} rows, found {found}", self.card_name());
        ReadError::at(self.lines[found - 1], problem)
    }

    fn card_name(&self) -> String {
        match self.id.as_str() {
            "" => format!("card {}", self.titles.len()),
            id => format!("card {} (id {})", self.titles.len(), quoted(id)),
        }
    }

    /// Cards without an id take their titles if each has its own, and else their places.
    fn into_cards(mut self) -> Cards {
        // With text after the last card, the labels may stand below their cards and not above.
        let footer = self.label.take().inspect(|&(line, _)| self.ignore(line));
        let all_titled = footer.is_none()
            && self.titles.iter().all(Option::is_some)
            && self.titles.iter().all_unique();
        for ((id, title), place) in self.deck.ids_mut().iter_mut().zip(self.titles).zip(1_usize..) {
            if id.is_empty() {
                *id = title.filter(|_| all_titled).unwrap_or_else(|| place.to_string());
            }
        }
        Cards { deck: self.deck, ignored: self.ignored }
    }
}
