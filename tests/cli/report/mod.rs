//! What results say, as text, pages and figures.

mod pages;
mod questions;
mod snapshots;
mod terminal;
