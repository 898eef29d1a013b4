//! The one rule for replacing a file.
//!
//! Without `--force`, a file is replaced only if it is empty, would come out the same, or is
//! bingosim's own output of that kind and cheap to make again. Dealt cards are never cheap, nor is
//! a run that is unfinished or took over a minute.

use std::{
    fs::{self, File},
    io::{self, BufReader, Read, Write},
    path::Path,
    time::Duration,
};

use bingosim::record::{Record, RecordError};

use super::{
    FileFormat, Fill,
    paths::{folder_of, has_contents, resolve, start_of},
    replacement::Replacement,
};
use crate::cli::{
    failure::{Failure, Result},
    format,
    report::SIGNATURE,
};

/// A finished run that took longer than this is not cheap.
const LONG_RUN: Duration = Duration::from_secs(60);
/// A larger file is parsed only if it starts as a record does.
const SMALL_FILE_BYTES: u64 = 1 << 24;
const REMEDY: &str = "choose another name, or give --force to replace it";

/// What an output holds.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    RunTable,
    RunRecord,
    RunWinners,
    RunCards,
    ExactTable,
    ExactWinners,
    Trace,
    /// The rows of `prizes --games`.
    Games,
    /// The winners that `play` finds.
    Claims,
    Summary(FileFormat),
    /// The seed of a sweep, beside its runs.
    Seed,
    /// Cards or calls, which may have been printed and handed out. It writes the new contents, for
    /// the old to be compared with.
    Dealt(Fill<'a>),
}

impl Content<'_> {
    /// Whether bingosim wrote the file at `path` to hold this. Of cards, that means these cards.
    pub fn is_in(self, path: &Path) -> bool {
        let start = start_of(path);
        // A header with any other column is one that the user has changed.
        let has_header = |columns: &str, optional_last: &str| {
            let header = start.lines().next().unwrap_or_default();
            header
                .strip_prefix(columns)
                .is_some_and(|rest| rest.is_empty() || rest == optional_last)
        };
        match self {
            Self::RunTable => has_header(
                "turn,location,kind,count,probability,ci_low,ci_high,exact,trials,cards,ties,game",
                ",seed",
            ),
            Self::RunRecord => start.contains("\"bingosim run record\""),
            Self::RunWinners => has_header("winners,count,probability,ci_low,ci_high,exact", ""),
            Self::RunCards => {
                has_header("card,id,count,sole,shared,probability,ci_low,ci_high", "")
            }
            Self::ExactTable => {
                has_header("turn,location,kind,probability,fraction,cards,ties,game", "")
            }
            Self::ExactWinners => has_header("winners,exact", ""),
            Self::Trace => has_header(bingosim::sim::TRACE_HEADER.trim_end(), ""),
            Self::Games => has_header("trial,prize,turn,card,paid", ",game"),
            Self::Claims => has_header("rank,board,turn,number,locations,unmarked,score", ",id"),
            Self::Summary(FileFormat::Csv) => has_header(bingosim::summary::COLUMNS, ""),
            Self::Summary(FileFormat::Json) => start.contains("\"bingosim summary\""),
            Self::Summary(FileFormat::Html) => {
                start.contains(&format!("name=\"generator\" content=\"{SIGNATURE}"))
            }
            Self::Summary(FileFormat::Svg) => {
                start.starts_with("<svg") && start.contains(SIGNATURE)
            }
            Self::Seed => names_a_run_beside(path, start.trim()),
            Self::Dealt(fill) => comes_out_the_same(path, fill),
        }
    }

    /// Refuses a file that holds anything but this. The files of a run must also pass [`check_run`].
    pub(super) fn check(self, path: &Path) -> Result {
        if !has_contents(path) {
            return Ok(());
        } else if self.is_in(path) {
            return match self {
                Self::Trace | Self::Games => check_time_to_write(path),
                _ => Ok(()),
            };
        }
        let expected = match self {
            Self::RunTable => "the CSV of a run",
            Self::RunRecord => "a run record",
            Self::RunWinners | Self::RunCards => "a side file of a run",
            Self::ExactTable | Self::ExactWinners => "a table from `exact`",
            Self::Trace => "a trace",
            Self::Games => "the games of `prizes`",
            Self::Claims => "the winners of `play`",
            Self::Summary(_) => "a summary from bingosim",
            Self::Seed => "the seed of a run in its folder",
            Self::Dealt(_) => "what would be dealt now",
        };
        Err(refusal(path, format!("it is not {expected}")))
    }
}

pub(super) fn refusal(path: &Path, problem: String) -> Failure {
    Failure::in_file(path, format!("{problem}; {REMEDY}"))
}

/// Whether a run is unfinished or took long, so that it would be missed.
pub(super) fn is_costly(run: &Record) -> bool {
    !run.is_finished() || run.time_spent() > LONG_RUN
}

/// Refuses to replace `path`, a file of the run whose record is at `record`, unless that run is
/// cheap or `new` has all its trials.
pub(super) fn check_run(path: &Path, record: &Path, new: &Record) -> Result {
    let problem = match read_record(record)? {
        None => format!("without the record {}, it may be a long run's", record.display()),
        Some(Err(error)) => return Err(refusal(record, error.to_string())),
        Some(Ok(old)) if new.includes(&old) || !is_costly(&old) => return Ok(()),
        Some(Ok(old)) if old.is_finished() => {
            format!("it holds a run that took {}", format::duration(old.time_spent()))
        }
        Some(Ok(old)) => format!(
            "it holds an unfinished run, {} of {} trials, and --resume continues it",
            format::count(old.trials()),
            format::count(old.trials_asked())
        ),
    };
    Err(refusal(path, problem))
}

/// Refuses to replace a trace that took long. It has no record, but is written while its games are
/// played, so that time runs from when the file was made to when it was last changed.
fn check_time_to_write(path: &Path) -> Result {
    let dates = fs::metadata(path).and_then(|file| Ok((file.created()?, file.modified()?)));
    match dates.map(|(started, ended)| ended.duration_since(started)) {
        Ok(Ok(time)) if time > LONG_RUN => {
            Err(refusal(path, format!("it was written over {}", format::duration(time))))
        }
        _ => Ok(()),
    }
}

pub(super) type ParsedRecord = std::result::Result<Record, RecordError>;

/// The record at `path`, if there is a file with anything in it.
pub(super) fn read_record(path: &Path) -> Result<Option<ParsedRecord>> {
    if !has_contents(path) {
        return Ok(None);
    }
    let is_large = fs::metadata(path).is_ok_and(|file| file.len() > SMALL_FILE_BYTES);
    if is_large && !Content::RunRecord.is_in(path) {
        return Ok(Some(Err(RecordError::NotARecord("it does not start as one".into()))));
    }
    let bytes = fs::read(path).map_err(|error| Failure::reading(path, &error))?;
    Ok(Some(Record::from_json(&bytes)))
}

/// Removes a side file that the new result has no use for. A user's own of that name stays.
pub fn remove_outdated(path: &Path, content: Content) -> Result {
    Replacement::clear_leftover(&resolve(path));
    if content.is_in(path) {
        fs::remove_file(path).map_err(|error| Failure::writing(path.display(), &error))?;
    }
    Ok(())
}

/// Whether a run in the folder of `path` is named after `seed`, so that the seed is not lost.
fn names_a_run_beside(path: &Path, seed: &str) -> bool {
    let word = format!("seed{seed}");
    let files = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
    let mut names = files.map(|file| file.file_name().to_string_lossy().into_owned());
    !seed.is_empty() && names.any(|name| name.split(['-', '.']).any(|part| part == word))
}

fn comes_out_the_same(path: &Path, fill: Fill) -> bool {
    let Ok(old) = File::open(path) else { return false };
    let mut comparison = Comparison(BufReader::new(old));
    fill(&mut comparison).is_ok() && comparison.0.bytes().next().is_none()
}

/// Takes writes for as long as they are what a file holds next.
struct Comparison(BufReader<File>);

impl Write for Comparison {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut old = vec![0; new.len()];
        self.0.read_exact(&mut old)?;
        if old == new { Ok(new.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
