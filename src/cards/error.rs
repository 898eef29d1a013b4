//! Why a file could not be understood.

use std::fmt;

use crate::encoding::NotText;

/// What was expected in a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    /// The line, JSON path or cell at fault, in words.
    place: Option<String>,
    problem: String,
}

impl ReadError {
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self { line: None, place: None, problem: problem.into() }
    }

    pub(crate) fn at(line: usize, problem: impl Into<String>) -> Self {
        Self::placed(Some(line), format!("line {line}"), problem.into())
    }

    pub(crate) fn placed(line: Option<usize>, place: String, problem: String) -> Self {
        Self { line, place: Some(place), problem }
    }

    /// The line at fault, counting from 1, unless the whole file is or it has no lines.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl From<NotText> for ReadError {
    fn from(error: NotText) -> Self {
        match error {
            NotText::Archive => Self::new(error.to_string()),
            NotText::Binary { line } => Self::at(line, error.to_string()),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.problem),
            None => f.write_str(&self.problem),
        }
    }
}
