//! A CSV and the files beside it, which are claimed, guarded and replaced together.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bingosim::{Game, exact::Solution, record::Record};
use itertools::Itertools;

use super::{
    Lock, Output, RunPaths,
    guard::{Parsed, guard, read_record, was_written_here},
    keep_apart,
    replacement::Replacement,
    resolve, start_of,
};
use crate::cli::failure::{Failure, Result};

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
        let others = overwritten.map(|file| RunPaths::record_of(&resolve(file)));
        let other_records = others.filter(|record| *record != resolve(&paths.record)).collect();
        if csv.file().is_none() {
            return Ok(Self { csv, beside: None, other_records });
        }
        for side_file in paths.all() {
            if Output::new(side_file)?.file().is_none() {
                return Err(Failure::in_file(side_file, "expected an ordinary file, or none"));
            }
        }
        let lock = Lock::beside(&paths.record, path)?;
        Ok(Self { csv, beside: Some((paths, lock)), other_records })
    }

    /// Whether this is standard output, a device or a pipe.
    pub fn is_stream(&self) -> bool {
        self.beside.is_none()
    }

    /// The CSV, and every file that may stand beside it.
    pub fn outputs(&self) -> Vec<Output> {
        let beside = self.beside.iter().flat_map(|(paths, _)| paths.all());
        beside.map(|path| Output::File(path.into())).chain([self.csv.clone()]).collect()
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

    /// Refuses to write a side file of `game` over a file of the user's that has its name.
    pub fn guard_side_files(&self, game: &Game, with_cards: bool) -> Result {
        let Some((paths, _)) = &self.beside else { return Ok(()) };
        let written = [
            (game.cards() > 1, &paths.winners),
            (with_cards && game.deck().is_some(), &paths.cards),
        ];
        let is_foreign = |path: &Path| !start_of(path).is_empty() && !was_written_here(path);
        match written.into_iter().find(|(is_written, path)| *is_written && is_foreign(path)) {
            Some((_, path)) => Err(Failure::in_file(
                path,
                "bingosim did not write it, and would replace it; choose another --out, or give --force",
            )),
            None => Ok(()),
        }
    }

    /// Writes the record alone, which is all that resuming needs.
    pub fn write_record(&self, record: &Record) -> Result {
        let write = |path: &Path| Output::File(path.into()).write(|out| record.write_json(out));
        self.beside.iter().try_for_each(|(paths, _)| write(&paths.record))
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
        leftovers.iter().for_each(|path| Replacement::clear_leftover(&resolve(path)));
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
