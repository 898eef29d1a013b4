//! Any kind of file becomes lines of words that know their place.

mod delimited;
mod foreign;
mod lists;
mod stored;
#[cfg(feature = "workbooks")]
mod workbook;

use csv::StringRecord;

pub use self::{delimited::Split, foreign::foreign_format};
use self::{foreign::refuse_markup, lists::holds_lists, stored::Stored};
use super::{
    ReadError,
    error::Place,
    limits::{MAX_DECK_LINE, check_lines, start_of},
    words::quoted,
};
use crate::encoding::{decode, line_at};

/// A line of text, a list of plain values, or a row of a worksheet.
#[derive(Clone, Default)]
pub struct Fields {
    pub place: Place,
    /// Whether a blank line, or the start of another list or sheet, comes just before.
    pub after_blank: bool,
    pub words: StringRecord,
    /// The id to use if this line is a whole card, such as its JSON key.
    pub name: String,
    /// The id to use if this line begins a card of several lines.
    pub block_name: String,
}

/// Fills in the next line, and says whether there was one.
pub type NextLine<'s> = Box<dyn FnMut(&mut Fields) -> bool + 's>;

#[derive(Default, PartialEq)]
pub enum Format {
    #[default]
    Text,
    /// JSON, or lists as a program prints them. A list may as well be a column as a row.
    Lists,
    #[cfg_attr(not(feature = "workbooks"), expect(dead_code))]
    Workbook,
}

#[derive(Default)]
pub struct Source {
    pub format: Format,
    /// The whole file, unless it is a workbook.
    pub text: String,
    /// The lines of lists or of a workbook. Text is cut as it is read.
    stored: Stored,
    /// The names of all the sheets of a workbook.
    pub sheets: Vec<String>,
    /// Whether the keys of the lists named them as columns, so that they are in rows already.
    pub has_turned_columns: bool,
    /// Whether lists stand together under keys that do not say if they are rows or columns.
    pub has_unknown_line_keys: bool,
    /// The keys of JSON fields that were not made into lines.
    pub unread_keys: Vec<String>,
}

impl Source {
    /// `sheets` are those that the user named. Text that `is_dealt` is taken as it stands, since
    /// its labels may look like anything.
    pub fn open(
        bytes: Vec<u8>,
        sheets: &[String],
        is_dealt: impl Fn(&str) -> bool,
    ) -> Result<Self, ReadError> {
        #[cfg(feature = "workbooks")]
        if crate::encoding::is_archive(&bytes) {
            return workbook::read(&bytes, sheets);
        }
        let mut text = decode(bytes)?;
        if !sheets.is_empty() {
            return Err(ReadError::new(
                "this is no workbook, and has no sheets; drop --deck-sheet",
            ));
        }
        if !is_dealt(&text) {
            refuse_markup(&text)?;
            if holds_lists(&text) {
                let foreign = foreign_format(&text);
                return lists::read(text).map_err(|error| foreign.unwrap_or(error));
            }
            text = delimited::with_plain_frames(text);
        }
        check_lines(&text, MAX_DECK_LINE)?;
        Ok(Self { text, ..Self::default() })
    }

    /// Text is cut into words by `split`. Other sources come in words already.
    pub fn lines(&self, split: Split) -> NextLine<'_> {
        match self.format {
            Format::Text => split.lines(&self.text),
            _ => self.stored.lines(),
        }
    }

    /// The first lines, on which to try a split.
    pub fn top(&self, split: Split) -> NextLine<'_> {
        let mut next_line = match self.format {
            Format::Text => split.lines(start_of(&self.text, 1 << 18)),
            _ => self.stored.lines(),
        };
        let mut lines = 0..200;
        Box::new(move |fields| lines.next().is_some() && next_line(fields))
    }

    /// The line of a place, if the file has lines, and the place in words.
    pub fn locate(&self, place: Place) -> (Option<usize>, String) {
        let line = (place.line as usize).max(1);
        match self.format {
            Format::Text => (Some(line), format!("line {line}")),
            // JSON is often one long line.
            Format::Lists => {
                let before = &self.text[..place.line as usize];
                let line = line_at(before, before.len());
                let col = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
                (Some(line), format!("line {line}, character {col}"))
            }
            Format::Workbook => {
                let sheet = quoted(&self.sheets[place.sheet as usize]);
                let cell =
                    place.field.map_or("row ".into(), |col| format!("cell {}", column_name(col)));
                (None, format!("sheet {sheet}, {cell}{line}"))
            }
        }
    }

    /// The error with its place in words.
    pub fn located(&self, error: ReadError) -> ReadError {
        match error.place.map(|place| self.locate(place)) {
            Some((line, place)) => error.located(line, place),
            None => error,
        }
    }
}

/// `A` for 0, and `AA` for 26.
fn column_name(col: u32) -> String {
    let before = (col / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (col % 26) as u8))
}
