//! Numbered cards, and reading them from files as people save them.

mod card;
mod deck;
mod error;
mod labels;
pub(crate) mod limits;
mod source;
pub(crate) mod words;

pub use card::{Card, Line};
pub use deck::{Account, DeckFile, DeckOrder, DeckReader, read_deck};
pub use error::{ReadError, ReadErrorKind, ReadWarning};
pub use labels::Labels;
pub use limits::{MAX_FILE_BYTES, START_BYTES};
