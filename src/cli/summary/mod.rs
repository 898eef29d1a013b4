//! A [`Summary`](bingosim::Summary) in words and tables. The terminal and the page share them.

#![allow(dead_code, unused_imports, reason = "until prizes has moved to the report")]

pub mod answers;
pub mod cards;
pub mod comparison;
pub mod contests;
mod digits;
pub mod kinds;
pub mod rules;
pub mod sketch;
mod study;
mod table;
mod terminal;
pub mod turns;
pub mod verdicts;
pub mod words;

pub use self::{
    digits::{Digits, percent},
    study::{Entry, Study, grouped},
    table::{TextTable, WIDTH},
    terminal::{text_of_study, wrap},
};
