//! Which files would be missed if they were replaced.

use std::{fs, path::Path, time::Duration};

use bingosim::record::{Record, RecordError};

use super::paths::start_of;
use crate::cli::{
    failure::{Failure, Result},
    format,
};

/// A finished run that took longer than this is not replaced lightly.
const LONG: Duration = Duration::from_secs(60);
/// A larger file is read only if it starts as a record does.
const SMALL: u64 = 1 << 24;
const RECORD: &str = "\"bingosim run record\"";

pub type Parsed = std::result::Result<Record, RecordError>;

/// The record at `path`, if there is a file.
pub fn read_record(path: &Path) -> Result<Option<Parsed>> {
    let Some(file) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return Ok(None) };
    if file.len() > SMALL && !start_of(path).contains(RECORD) {
        return Ok(Some(Err(RecordError::NotARecord("it does not start as one".into()))));
    }
    let bytes = fs::read(path).map_err(|error| Failure::reading(path, &error))?;
    Ok(Some(Record::from_json(&bytes)))
}

/// Refuses to replace a run that would be missed. `new` is the record that will take its place, if
/// any, and `remedy` says what else the user can do.
pub fn refuse_valued_run(path: &Path, new: Option<&Record>, remedy: &str) -> Result {
    let problem = match read_record(path)? {
        Some(Err(RecordError::NotARecord(_))) if new.is_none() => return Ok(()),
        Some(Err(RecordError::NotARecord(_))) => {
            "it is not a run record; --force replaces it".into()
        }
        Some(Err(error)) => format!("{error}; --force replaces it"),
        Some(Ok(old)) if new.is_some_and(|new| new.includes(&old)) => return Ok(()),
        Some(Ok(old)) if !old.is_finished() => {
            let [played, asked] = [old.trials(), old.trials_asked()].map(format::count);
            format!("it holds an unfinished run, {played} of {asked} trials; {remedy}")
        }
        Some(Ok(old)) if old.time_spent() > LONG => {
            format!("it holds a run that took {}; {remedy}", format::duration(old.time_spent()))
        }
        _ => return Ok(()),
    };
    Err(Failure::in_file(path, problem))
}

/// Refuses to put a summary or a page where a record is, even a damaged one.
pub fn refuse_record(path: &Path) -> Result {
    match read_record(path)? {
        None | Some(Err(RecordError::NotARecord(_))) => Ok(()),
        Some(_) => Err(Failure::in_file(path, "it is a run record, which only a run replaces")),
    }
}

/// Whether a file starts as a record or a side file does. A user's own of that name is left alone.
pub fn was_written_here(path: &Path) -> bool {
    let start = start_of(path);
    ["winners,count,", "winners,exact", "card,id,count,sole"].iter().any(|h| start.starts_with(h))
        || start.lines().take(2).any(|line| line.contains(RECORD))
}
