//! How a command ends early, and with which exit status.

use std::{fmt::Display, io, path::Path, process::ExitCode};

use bingosim::GameError;

use super::console;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A file could not be read, understood or written.
    File(String),
    /// The options are wrong.
    Usage(String),
    /// A signal stopped the run, which has already said how to go on.
    Stopped(u8),
    /// The reader of the output has gone, as `head` does when it has seen enough.
    PipeClosed,
}

impl Failure {
    pub fn usage(problem: impl Display) -> Self {
        Self::Usage(problem.to_string())
    }

    pub fn in_file(path: &Path, problem: impl Display) -> Self {
        Self::File(format!("{}: {problem}", path.display()))
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::File(format!("cannot read {}: {error}", path.display()))
    }

    pub fn writing(name: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::File(format!("cannot write {name}: {error}")),
        }
    }

    pub fn report(self) -> ExitCode {
        if let Self::File(message) | Self::Usage(message) = &self {
            console::error(message);
        }
        ExitCode::from(match self {
            Self::PipeClosed => 0,
            Self::File(_) => 1,
            Self::Usage(_) => 2,
            Self::Stopped(signal) => 128 + signal,
        })
    }
}

/// The library says what is wrong with the rules, and this adds the options that would mend it.
impl From<GameError> for Failure {
    fn from(error: GameError) -> Self {
        let advice = match error {
            GameError::FixedSize(_) => "use --size without --game, and add --balls",
            GameError::UnevenRanges { .. } => "change --balls or use --no-ranges",
            GameError::CalledWithoutDeck => "`bingosim deal --out cards.csv` makes one",
            GameError::WonAlready(_) => "`bingosim play CALLS --deck FILE` shows how",
            GameError::WonAtOnce => "use --no-free",
            _ => return Self::usage(error),
        };
        Self::Usage(format!("{error}; {advice}"))
    }
}
