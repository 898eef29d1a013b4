//! Why a file could not be understood.

use std::fmt;

use crate::encoding::NotText;

/// What was expected in a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    problem: String,
}

impl ReadError {
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self { line: None, problem: problem.into() }
    }

    pub(crate) fn at(line: usize, problem: impl Into<String>) -> Self {
        Self { line: Some(line), problem: problem.into() }
    }

    /// The line at fault, counting from 1, unless the whole file is.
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
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.problem),
            None => f.write_str(&self.problem),
        }
    }
}
