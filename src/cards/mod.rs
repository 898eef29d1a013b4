//! Numbered cards, and reading them from files as people save them.

mod card;
mod deck;
mod error;
mod grids;
mod text;

pub use card::{Card, Line};
pub use deck::{DeckFile, DeckOrder, read_deck};
pub use error::ReadError;
pub(crate) use grids::Grids;
