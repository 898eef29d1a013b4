//! Why a file could not be understood.

use std::fmt::Display;

use crate::encoding::NotText;

/// What was expected in a file. It displays as its place, its cause and what would settle it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    message: String,
    /// Finding the words for a place can be slow, so that waits until the error is to be shown.
    pub(super) place: Option<Place>,
    line: Option<usize>,
}

/// Where something is in a deck file. Only the source that gave it can put it into words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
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

    pub fn error(self, cause: impl Display) -> ReadError {
        ReadError { place: Some(self), ..ReadError::new(cause) }
    }
}

impl ReadError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string(), place: None, line: None }
    }

    pub(crate) fn on_line(line: usize, cause: impl Display) -> Self {
        Self::new(cause).located(Some(line), format!("line {line}"))
    }

    /// The line at fault, counting from 1, unless the whole file is or it has no lines.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Adds what would settle it.
    pub(crate) fn advise(self, advice: impl Display) -> Self {
        Self { message: format!("{self}; {advice}"), ..self }
    }

    /// Puts the subject, such as `card 3`, before the cause.
    pub(super) fn of(self, subject: impl Display) -> Self {
        Self { message: format!("{subject}: {self}"), ..self }
    }

    pub(super) fn located(self, line: Option<usize>, place_in_words: String) -> Self {
        Self { line, place: None, ..self.of(place_in_words) }
    }
}

impl From<NotText> for ReadError {
    fn from(error: NotText) -> Self {
        match error {
            NotText::Archive => Self::new(error),
            NotText::Binary { line } => Self::on_line(line, error),
        }
    }
}
