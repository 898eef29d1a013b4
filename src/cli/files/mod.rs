//! Reading inputs, and writing outputs so that nothing is ever half written or lost.
//!
//! A command names its inputs and then claims each output from its [`Outputs`], before any work.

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
    summaries::{Form, SummaryFiles},
};
