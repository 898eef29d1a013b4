//! What a run or an exact solution shows, in words and tables. The terminal and the page share it.

mod cards;
mod comparison;
mod findings;
pub mod format;
mod kinds;
mod rules;
mod table;
mod terminal;
mod turns;

pub use self::{
    cards::ranking,
    comparison::{Named, side_by_side},
    findings::{Findings, Kind},
    table::TextTable,
    terminal::text,
};
