//! Why a file could not be understood, or should be checked.

use std::fmt;

use crate::encoding::NotText;

/// What sort of thing is wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// It is in a format that is not read.
    Format,
    /// It passes a documented limit.
    Limit,
    /// It does not have the shape that was expected.
    Malformed,
    /// A card, a call or an item breaks the rules.
    BadEntry,
    /// It does not tell the rules of the game.
    UnknownRules,
    /// It can be read in more than one way.
    Ambiguous,
    /// It lacks a column or a sheet that was asked for.
    NotFound,
    /// A part that could hold cards was not played.
    PassedOver,
    /// It was read, but the result does not look as intended.
    Suspect,
}

/// What was expected in a file, and where. It displays as its place, cause and advice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError(Box<Details>);

/// Something to check in a file that was read all the same.
pub type ReadWarning = ReadError;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ReadErrorKind,
    cause: String,
    advice: Option<String>,
    /// Whether a ball is too large for the game or outside its column, which other rules may allow.
    is_out_of_range: bool,
    /// Finding the words for a place can be slow, so that waits until the error is to be shown.
    place: Option<Place>,
    place_in_words: Option<String>,
    line: Option<usize>,
}

/// Where something is in a deck file. Only the source that gave it can put it into words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub sheet: u32,
    /// A line of text or a row of a sheet, from 1, or the offset of a list.
    pub line: u32,
    /// The field of the line, if a single one is meant.
    pub field: Option<u32>,
}

impl Place {
    pub fn line(line: usize) -> Self {
        Self { line: line as u32, ..Self::default() }
    }
}

impl ReadErrorKind {
    pub(crate) fn because(self, cause: impl Into<String>) -> ReadError {
        let (kind, cause) = (self, cause.into());
        let (advice, place, place_in_words, line) = (None, None, None, None);
        let is_out_of_range = false;
        ReadError(Box::new(Details {
            kind,
            cause,
            advice,
            is_out_of_range,
            place,
            place_in_words,
            line,
        }))
    }

    pub(crate) fn on_line(self, line: usize, cause: impl Into<String>) -> ReadError {
        self.because(cause).located(Some(line), format!("line {line}"))
    }

    pub(super) fn at(self, place: Place, cause: impl Into<String>) -> ReadError {
        let mut error = self.because(cause);
        error.0.place = Some(place);
        error
    }
}

impl ReadError {
    /// What sort of thing is wrong.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The line at fault, counting from 1, unless the whole file is or it has no lines.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// What is wrong, without its place or any advice.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What would settle it, in terms of the command's options.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// Adds to any advice that there is.
    pub(crate) fn advise(mut self, advice: impl Into<String>) -> Self {
        let earlier = self.0.advice.take().map(|earlier| earlier + "; ");
        self.0.advice = Some(earlier.unwrap_or_default() + &advice.into());
        self
    }

    /// Puts the subject, such as `card 3`, before the cause.
    pub(super) fn of(mut self, subject: &str) -> Self {
        self.0.cause = format!("{subject}: {}", self.0.cause);
        self
    }

    pub(super) fn out_of_range(mut self) -> Self {
        self.0.is_out_of_range = true;
        self
    }

    pub(super) fn is_out_of_range(&self) -> bool {
        self.0.is_out_of_range
    }

    pub(super) fn place(&self) -> Option<Place> {
        self.0.place
    }

    pub(super) fn located(mut self, line: Option<usize>, place_in_words: String) -> Self {
        (self.0.line, self.0.place_in_words) = (line, Some(place_in_words));
        self
    }
}

impl From<NotText> for ReadError {
    fn from(error: NotText) -> Self {
        match error {
            NotText::Archive => ReadErrorKind::Format.because(error.to_string()),
            NotText::Binary { line } => ReadErrorKind::Format.on_line(line, error.to_string()),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.0.place_in_words {
            write!(f, "{place}: ")?;
        }
        f.write_str(self.cause())?;
        self.advice().map_or(Ok(()), |advice| write!(f, "; {advice}"))
    }
}
