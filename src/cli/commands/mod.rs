//! One module for each subcommand. Each claims its outputs, does its work, writes, and shows.

pub mod copy;
pub mod deal;
pub mod exact;
pub mod merge;
pub mod montecarlo;
pub mod play;
pub mod prizes;
pub mod report;
pub mod sweep;

use super::{console, failure::Failure, signals};

/// Says how far a stopped command came, and gives the failure that ends it.
fn stopped(account: &str, can_continue: bool, advice: &str) -> Failure {
    console::stopped(account, can_continue, advice);
    signals::stopped()
}
