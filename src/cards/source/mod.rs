//! The first stage of reading a deck: any kind of file becomes lines of words that know their place.

mod delimited;
mod json;
mod printed;
mod stored;
#[cfg(feature = "workbooks")]
mod workbook;

use csv::StringRecord;

pub(super) use self::delimited::Split;
use self::{json::Json, stored::Stored};
use super::{
    ReadError,
    limits::{MAX_DECK_LINE, MAX_FIELDS, check_lines, start_of},
};
use crate::encoding::{decode, is_archive, line_at};

/// Where something is in a file. Only the [`Source`] that gave it can put it into words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    line: u64,
    /// The field of the line, if a single one is meant.
    pub field: Option<usize>,
}

impl Place {
    /// For a problem with the whole file.
    pub const NOWHERE: Self = Self { line: u64::MAX, field: None };

    fn line(line: usize) -> Self {
        Self { line: line as u64, field: None }
    }
}

/// Something wrong, at a place that is not yet put into words.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub place: Place,
    pub text: String,
}

impl Problem {
    pub fn at(place: Place, text: impl Into<String>) -> Self {
        Self { place, text: text.into() }
    }
}

/// A line of text, a JSON list of plain values, or a row of a worksheet.
#[derive(Clone, Debug, Default)]
pub(super) struct Fields {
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
pub(super) type NextLine<'s> = Box<dyn FnMut(&mut Fields) -> bool + 's>;

pub(super) enum Source {
    Text(String),
    Json(Json),
    #[cfg(feature = "workbooks")]
    Workbook(workbook::Workbook),
}

impl Source {
    /// `card_cells` lets a flat JSON list be cut into cards.
    pub fn open(bytes: Vec<u8>, card_cells: Option<usize>) -> Result<Self, ReadError> {
        #[cfg(feature = "workbooks")]
        if is_archive(&bytes) {
            return workbook::Workbook::read(&bytes).map(Self::Workbook);
        }
        let text = decode(bytes)?;
        match printed::holds_lists(&text)? {
            true => Json::read(text, card_cells).map(Self::Json),
            false => Self::of_text(text),
        }
    }

    /// The start of a file, if it is of the kind that can be read without the rest.
    pub fn open_start(
        bytes: Vec<u8>,
        card_cells: Option<usize>,
    ) -> Result<Option<Self>, ReadError> {
        if is_archive(&bytes) {
            return Ok(None);
        }
        let text = decode(bytes)?;
        if !printed::holds_lists(&text)? {
            return Self::of_text(text).map(Some);
        }
        let open_list = text.rsplit(['[', ']', '{', '}', ':']).next().unwrap_or_default();
        match card_cells.is_none() && open_list.matches(',').nth(MAX_FIELDS).is_some() {
            true => {
                Err(ReadError::at(line_at(&text, text.len() - open_list.len()), json::TOO_FLAT))
            }
            false => Ok(None),
        }
    }

    fn of_text(text: String) -> Result<Self, ReadError> {
        check_lines(&text, MAX_DECK_LINE)?;
        Ok(Self::Text(delimited::with_plain_frames(text)))
    }

    /// Text is cut into words by `split`. Other sources come in words already.
    pub fn lines(&self, split: Split) -> NextLine<'_> {
        match self {
            Self::Text(text) => split.lines(text),
            Self::Json(json) => json.stored.lines(),
            #[cfg(feature = "workbooks")]
            Self::Workbook(workbook) => workbook.stored.lines(),
        }
    }

    /// The first lines, on which to try a split.
    pub fn top(&self, split: Split) -> NextLine<'_> {
        let mut next = match self {
            Self::Text(text) => split.lines(start_of(text, 1 << 18)),
            _ => self.lines(split),
        };
        let mut lines = 0..200;
        Box::new(move |fields| lines.next().is_some() && next(fields))
    }

    /// Whether a sign stands between quoted cells, as in `"oak";"elm"`, which proves that it parts them.
    pub fn has_quoted_cells(&self, split: Split) -> bool {
        let (Self::Text(text), Split::Sign(sign)) = (self, split) else { return false };
        start_of(text, 1 << 14).as_bytes().windows(3).any(|three| three == [b'"', sign, b'"'])
    }

    /// Whether lines are lists in a program's data, which may as well be columns as rows.
    pub fn has_lists(&self) -> bool {
        matches!(self, Self::Json(_))
    }

    /// What might hold cards and was not made into lines.
    pub fn passed_over(&self) -> &[Place] {
        match self {
            Self::Text(_) => &[],
            Self::Json(json) => &json.passed_over,
            #[cfg(feature = "workbooks")]
            Self::Workbook(workbook) => &workbook.passed_over,
        }
    }

    /// The line of a place, if the file has lines, and the place in words.
    pub fn locate(&self, place: Place) -> (Option<usize>, String) {
        match self {
            Self::Text(_) => {
                let line = (place.line as usize).max(1);
                (Some(line), format!("line {line}"))
            }
            Self::Json(json) => json.locate(place),
            #[cfg(feature = "workbooks")]
            Self::Workbook(workbook) => (None, workbook.locate(place)),
        }
    }

    pub fn error(&self, problem: Problem) -> ReadError {
        if problem.place == Place::NOWHERE {
            return ReadError::new(problem.text);
        }
        let (line, place) = self.locate(problem.place);
        ReadError::placed(line, place, problem.text)
    }
}
