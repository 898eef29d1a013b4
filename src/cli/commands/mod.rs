//! One module for each subcommand. Each claims its outputs, does its work, writes, and shows.

pub mod deal;
pub mod exact;
pub mod merge;
pub mod montecarlo;
pub mod play;
pub mod prizes;
pub mod report;
pub mod sweep;
