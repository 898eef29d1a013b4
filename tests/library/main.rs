//! The library, through its public interface.

mod board;
mod deck_files;
mod exact;
mod kernels;
mod play;
mod records;
mod rules;
mod statistics;
mod support;
