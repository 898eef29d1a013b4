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

use serde_json::json;

use super::{console, failure::Failure, signals};

/// Says how far a stopped command came, and gives the failure that ends it. The `advice` is for
/// a user of a shell.
fn stopped(account: &str, can_continue: bool, advice: &str) -> Failure {
    if *console::IS_SUPERVISED {
        console::send(&json!({ "kind": "stopped", "text": account, "can_continue": can_continue }));
    } else {
        console::note(format!("{account} {advice}").trim_end());
    }
    signals::stopped()
}
