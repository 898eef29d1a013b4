//! Summaries as JSON. `docs/summaries.md` describes it.

use std::io::{self, Write};

use serde::{Deserialize, Serialize, de::Error};

use super::{Difference, Summary};
use crate::{Kind, Pattern};

pub(crate) const JSON_FORMAT: &str = "bingosim summary";

#[derive(Serialize, Deserialize)]
struct SummaryFile<S> {
    format: String,
    /// The release that wrote it. 0.2.0 did not say.
    version: Option<String>,
    /// The file of an evening's prizes has none.
    summaries: Option<Vec<S>>,
}

/// Writes an object whose `summaries` are these, with every field of each.
pub fn write_json<'s>(
    summaries: impl IntoIterator<Item = &'s Summary>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let version = Some(env!("CARGO_PKG_VERSION").into());
    let file = SummaryFile {
        format: JSON_FORMAT.into(),
        version,
        summaries: Some(Vec::from_iter(summaries)),
    };
    serde_json::to_writer_pretty(&mut *out, &file)?;
    writeln!(out)
}

/// Reads what [`write_json`] wrote, in this release or an earlier one. Fields that the file's
/// release did not have are empty.
pub fn read_json(json: impl AsRef<str>) -> Result<Vec<Summary>, serde_json::Error> {
    let json = json.as_ref().trim_start_matches('\u{feff}');
    let file: SummaryFile<Summary> = serde_json::from_str(json)?;
    let (JSON_FORMAT, Some(mut summaries)) = (file.format.as_str(), file.summaries) else {
        return Err(Error::custom("expected summaries of games, not prizes or a run record"));
    };
    summaries.iter_mut().for_each(restore_the_drawing);
    Ok(summaries)
}

/// JSON calls the kind of a lone drawing `custom`, and has its cells only in the rules.
fn restore_the_drawing(summary: &mut Summary) {
    let pattern = summary.rules.pattern.to_string();
    let mut patterns = pattern.split(',').filter_map(|word| word.parse().ok());
    let Some(drawing) = patterns.find(|pattern| matches!(pattern, Pattern::Custom(_))) else {
        return;
    };
    let mut kinds = Vec::new();
    for share in &mut summary.kinds {
        kinds.push(&mut share.kind);
        kinds.extend(share.groups.iter_mut().map(|share| &mut share.group.kind));
    }
    for Difference { first, second, if_fair, .. } in &mut summary.differences {
        kinds.extend([&mut first.kind, &mut second.kind]);
        kinds.extend(
            if_fair.iter_mut().flat_map(|fair| [&mut fair.first.kind, &mut fair.second.kind]),
        );
    }
    for kind in kinds.into_iter().filter(|kind| kind.to_string() == "custom") {
        *kind = Kind::Pattern(drawing);
    }
}
