//! The library, through its public interface.

mod board;
mod called;
mod dealing;
mod decks;
mod exact;
mod naive;
mod part_rows;
mod patterns;
mod prizes;
mod records;
mod rules;
mod sim;
mod statistics;
mod summaries;
mod support;
mod sweeps;
