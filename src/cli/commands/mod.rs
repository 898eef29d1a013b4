//! One module for each subcommand.

pub mod deal;
pub mod exact;
pub mod merge;
pub mod montecarlo;
pub mod play;
pub mod report;
pub mod sweep;

use std::path::Path;

use super::{failure::Result, files::Results};

/// Claims the `--out` of a command that writes no record, and so must not displace a valued run.
fn claim_unrecorded(path: &Path, inputs: &[&Path], force: bool) -> Result<Results> {
    let results = Results::claim(path, None, inputs)?;
    if !force {
        results.guard(None, "--force replaces it")?;
    }
    Ok(results)
}
