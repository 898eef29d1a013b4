//! Fast, unbiased bingo statistics, checked against exact answers.

mod board;
mod game;
pub mod sim;
mod table;

pub use board::{BingoLocation, Board};
pub use game::{
    CardFault, Deck, Drawing, Game, GameError, Pattern, Preset, Rules, Size, Ties, Way,
};
pub use table::Table;
