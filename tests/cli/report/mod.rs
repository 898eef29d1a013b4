//! What results say, as text, pages and figures.

pub mod pages;
pub mod questions;
pub mod snapshots;
pub mod summary;
pub mod wording;
