//! Reading decks, items, calls and boards.

pub mod accounts;
pub mod calls;
pub mod files;
pub mod kinds;
pub mod layouts;
pub mod play;
pub mod properties;
