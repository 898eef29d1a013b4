//! The `bingosim` command, run as a user would run it.

mod decks;
mod docs;
mod files;
#[cfg(unix)]
mod losses;
mod merge;
mod options;
mod outputs;
mod printing;
mod prizes;
#[cfg(target_os = "linux")]
mod process;
mod replacing;
mod report;
mod results;
#[cfg(target_os = "linux")]
mod signals;
mod support;
mod sweep;
