//! Summaries as JSON. `docs/summaries.md` describes it.

use std::io::{self, Write};

use serde::Serialize;

use super::Summary;

/// Writes an object whose `summaries` are these, with every field of each.
pub fn write_json<'s>(
    summaries: impl IntoIterator<Item = &'s Summary>,
    mut out: impl Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct File<'s> {
        format: &'static str,
        summaries: Vec<&'s Summary>,
    }
    let file = File { format: "bingosim summary", summaries: summaries.into_iter().collect() };
    serde_json::to_writer_pretty(&mut out, &file)?;
    writeln!(out)
}
