//! A CSV and the files beside it, which are claimed, guarded and replaced together.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use bingosim::{
    exact::Solution,
    record::{Record, RecordError},
};
use itertools::Itertools;

use super::{Output, RunPaths, keep_apart, lock::Lock, resolve};
use crate::cli::{
    failure::{Failure, Result},
    summary::format,
};

/// A finished run that took longer than this is not replaced lightly.
const LONG: Duration = Duration::from_secs(60);

type Parsed = std::result::Result<Record, RecordError>;

/// Writes the contents of one file.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

pub struct Results {
    csv: Output,
    /// Only an ordinary file has others beside it.
    beside: Option<(RunPaths, Lock)>,
    /// Where the records of other runs would be, whose CSV a link or another output would replace.
    other_records: Vec<PathBuf>,
}

impl Results {
    /// Checks that `path` and its side files can be written, and keeps other processes off them.
    pub fn claim(path: &Path, other_output: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        if RunPaths::main_file_of(path).is_some() {
            return Err(Failure::usage(format!(
                "--out {} must name a CSV file; .json, .winners.csv and .cards.csv are kept for \
                 the files beside one",
                path.display()
            )));
        }
        let paths = RunPaths::beside(path);
        let own = [&[path], &paths.all()[..]].concat();
        let is_stream = path == Path::new("-") || path.exists() && !path.is_file();
        keep_apart(
            &[if is_stream { &[] } else { &own[..] }, other_output.as_slice()].concat(),
            inputs,
        )?;
        let csv = Output::new(path)?;
        let overwritten = csv.file().into_iter().chain(other_output);
        let others = overwritten.map(|file| RunPaths::beside(&resolve(file)).record);
        let other_records = others.filter(|record| *record != resolve(&paths.record)).collect();
        if csv.file().is_none() {
            return Ok(Self { csv, beside: None, other_records });
        }
        for side_file in paths.all() {
            if Output::new(side_file)?.file().is_none() {
                return Err(Failure::in_file(side_file, "expected an ordinary file, or none"));
            }
        }
        let lock = Lock::beside(&resolve(&paths.record)).map_err(|error| csv.failure(&error))?;
        let lock = lock.ok_or_else(|| Failure::in_file(path, "another bingosim is writing it"))?;
        Ok(Self { csv, beside: Some((paths, lock)), other_records })
    }

    /// Whether this is standard output, a device or a pipe.
    pub fn is_stream(&self) -> bool {
        self.beside.is_none()
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.csv, Output::Stdout)
    }

    /// The path and contents of the record that is already there.
    pub fn existing(&self) -> Result<Option<(&Path, Parsed)>> {
        let Some((RunPaths { record: path, .. }, _)) = &self.beside else { return Ok(None) };
        Ok(read_record(path)?.map(|record| (path.as_path(), record)))
    }

    /// Refuses to replace work that would be missed. `new` is the record that will take its place,
    /// if any, and `remedy` says what else the user can do.
    pub fn guard(&self, new: Option<&Record>, remedy: &str) -> Result {
        self.beside.iter().try_for_each(|(paths, _)| guard(&paths.record, new, remedy))?;
        self.other_records.iter().try_for_each(|path| guard(path, None, "--force replaces its CSV"))
    }

    /// Writes every file of a run, and says which.
    pub fn write_run(&self, record: &Record, exact: Option<&Solution>) -> Result<String> {
        let winners: Fill = &|out| record.write_winners_csv(exact, out);
        let cards: Fill = &|out| record.write_cards_csv(out);
        let game = record.game();
        let beside: [Option<Fill>; 3] = [
            Some(&|out| record.write_json(out)),
            (game.cards() > 1).then_some(winners),
            game.deck().map(|_| cards),
        ];
        self.write(&|out| record.write_csv(exact, out), beside)
    }

    /// Writes the CSV, and the record, winners and cards that are given, and says which.
    ///
    /// All are on the disk before any replaces an old one, so a full disk changes nothing.
    pub fn write(&self, csv: Fill, beside: [Option<Fill>; 3]) -> Result<String> {
        let (mut outputs, mut leftovers) = (Vec::new(), Vec::new());
        for (path, fill) in self.beside.iter().flat_map(|(paths, _)| paths.all()).zip(beside) {
            match fill {
                Some(fill) => outputs.push((Output::File(path.into()), fill)),
                None => leftovers.push(path),
            }
        }
        outputs.push((self.csv.clone(), csv));
        let drafts: Vec<_> =
            outputs.iter().map(|(output, fill)| output.stage(fill)).try_collect()?;
        // The record is first, since the others can be written again from it.
        drafts.into_iter().try_for_each(|draft| draft.commit())?;
        for path in leftovers.into_iter().filter(|path| was_written_here(path)) {
            fs::remove_file(path).map_err(|error| Failure::writing(path.display(), &error))?;
        }

        let side_files =
            outputs.iter().rev().skip(1).rev().filter_map(|(o, _)| o.file()?.file_name());
        Ok(match side_files.map(|name| name.display()).join(", ") {
            _ if self.is_stream() => format!("Wrote the CSV to {}", self.csv),
            names if names.is_empty() => format!("Wrote {}", self.csv),
            names => format!("Wrote {} and {names}", self.csv),
        })
    }
}

fn read_record(path: &Path) -> Result<Option<Parsed>> {
    match path.is_file().then(|| fs::read(path)).transpose() {
        Ok(bytes) => Ok(bytes.map(|bytes| Record::from_json(&bytes))),
        Err(error) => Err(Failure::reading(path, &error)),
    }
}

fn guard(path: &Path, new: Option<&Record>, remedy: &str) -> Result {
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

/// Whether a file starts as one of ours does. A user's own file of the same name is left alone.
fn was_written_here(path: &Path) -> bool {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    ["winners,count,", "winners,exact", "card,id,count,sole"].iter().any(|h| start.starts_with(h))
        || start.contains("\"bingosim run record\"")
}
