//! Numbered cards, and reading them from files as people save them.

mod card;
mod deck;
mod error;
mod labels;
pub(crate) mod limits;
mod source;
pub(crate) mod words;

pub use card::{Card, Line};
pub use deck::{DeckFile, DeckOrder, DeckReader};
pub use error::ReadError;
pub use labels::Labels;
pub use limits::{MAX_FILE_BYTES, START_BYTES};

pub use crate::encoding::legacy_encoding;
