//! A [`Summary`](bingosim::Summary) in words and tables. The terminal and the page share them.

pub mod cards;
pub mod comparison;
mod digits;
pub mod kinds;
pub mod rules;
mod study;
mod table;
mod terminal;
pub mod turns;

pub use self::{
    digits::{Digits, percent},
    study::{Entry, Study},
    table::{TextTable, WIDTH},
    terminal::{text_of_study, wrap},
};
