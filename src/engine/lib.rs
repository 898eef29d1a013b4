//! The code of the `bingosim` library, which re-exports all of it. Depend on that crate.
//!
//! Cargo optimises a package as a whole. With the library in a package of its own, the command
//! need not be optimised, and a first build is shorter.

#![forbid(unsafe_code)]

mod board;
pub mod cards;
mod control;
mod csv_file;
pub mod deal;
mod encoding;
pub mod exact;
mod game;
pub mod play;
pub mod prizes;
pub mod rare;
pub mod record;
pub mod sim;
pub mod stats;
pub mod summary;
pub mod sweep;
mod table;

pub use board::{BingoLocation, Board};
pub use game::{
    CardFault, Deck, Drawing, Game, GameError, Goal, Kind, Pattern, Preset, Quota, Rules, Settings,
    Size, Spec, Ties, Way,
};
pub use sim::trace::TraceWriter;
pub use summary::Summary;
pub use table::Table;
