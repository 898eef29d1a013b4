//! x
mod board;
mod game;
mod table;
pub use board::{BingoLocation, Board};
pub use game::*;
pub use table::Table;
