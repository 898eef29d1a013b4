//! The `bingosim` command, run as a user would run it.

mod docs;
mod files;
mod merge;
mod options;
mod report;
mod results;
#[cfg(unix)]
mod signals;
mod summary;
mod support;
