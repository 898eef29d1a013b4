//! Reading inputs, and writing outputs so that nothing is ever half written or lost.
//!
//! A command names its inputs and then claims each output from its [`Outputs`], before any work.
//! Every claim says what the file will hold, and [`rule`] decides whether it may be replaced.
//!
//! A run is `X.csv`, its record `X.json`, and the *side files* `X.winners.csv` and `X.cards.csv`.
//! A *receipt* is the text that says which files were written.

mod formats;
mod input;
mod lock;
mod output;
mod paths;
mod plan;
mod replacement;
mod rule;
mod run_files;
mod saved_runs;

pub use self::{
    formats::FileFormat,
    input::{one_from_stdin, read, read_with},
    lock::remove_temporary_files,
    output::{Fill, Output, write_together},
    paths::RunPaths,
    plan::{Outputs, SummaryFiles},
    rule::{Content, remove_outdated},
    run_files::RunFiles,
    saved_runs::{SavedRun, default_name, default_path},
};
