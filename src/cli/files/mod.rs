//! Reading inputs, and writing outputs so that nothing is ever half written or lost.
//!
//! A command names its inputs and then claims each output from its [`Outputs`], before any work.
//!
//! A run is `X.csv`, its record `X.json`, and the *side files* `X.winners.csv` and `X.cards.csv`.
//! It is *valued* if it is unfinished or took over a minute. Only `--force`, or a run that includes
//! it, then replaces it. A *receipt* is the text that says which files were written.

mod guard;
mod input;
mod lock;
mod output;
mod paths;
mod plan;
mod replacement;
mod results;
mod runs;
mod summaries;

pub use self::{
    input::{one_from_stdin, read},
    output::{Fill, Output},
    plan::Outputs,
    results::{Results, SideFiles},
    runs::{SavedRun, default_name},
    summaries::{FileFormat, SummaryFiles},
};
