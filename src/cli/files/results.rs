//! A CSV and the files beside it, which are guarded and replaced together.

use std::{fs, path::Path};

use bingosim::{Game, exact::Solution, record::Record};
use itertools::Itertools;

use super::{
    guard::{self, Parsed},
    output::{self, Fill, Output},
    paths::{RunPaths, has_contents, resolve},
    replacement::Replacement,
};
use crate::cli::failure::{Failure, Result};

pub struct Results {
    pub(super) csv: Output,
    /// Only an ordinary file has others beside it.
    pub(super) beside: Option<RunPaths>,
    pub(super) force: bool,
}

/// What to write beside a CSV. An old side file that gets no new contents is removed.
#[derive(Default)]
pub struct SideFiles<'a> {
    pub record: Option<Fill<'a>>,
    pub winners: Option<Fill<'a>>,
    pub cards: Option<Fill<'a>>,
}

impl Results {
    /// Whether this is standard output, a device or a pipe.
    pub fn is_stream(&self) -> bool {
        self.beside.is_none()
    }

    /// The path and contents of the record that is already there.
    pub fn existing(&self) -> Result<Option<(&Path, Parsed)>> {
        let Some(RunPaths { record: path, .. }) = &self.beside else { return Ok(None) };
        Ok(guard::read_record(path)?.map(|record| (path.as_path(), record)))
    }

    /// The files to protect, which are none under `--force`.
    fn guarded(&self) -> Option<&RunPaths> {
        self.beside.as_ref().filter(|_| !self.force)
    }

    /// Refuses to replace a record that would be missed. `new` is the one that will take its
    /// place, if any, and `remedy` says what else the user can do.
    pub fn guard_record(&self, new: Option<&Record>, remedy: &str) -> Result {
        let Some(RunPaths { record, .. }) = self.guarded() else { return Ok(()) };
        // `hall` and `hall.csv` would both have the record `hall.json`.
        let owner = record.with_extension("csv");
        let is_anothers = self.csv.file() == Some(&record.with_extension("")) && owner.exists();
        if is_anothers && guard::was_written_here(record) {
            let problem = format!("it is the record of {}; {OTHER_OUT}", owner.display());
            return Err(Failure::in_file(record, problem));
        }
        guard::refuse_valued_run(record, new, remedy)
    }

    /// Refuses to write a side file of `game` over a file of the user's that has its name.
    pub fn guard_side_files(&self, game: &Game, with_cards: bool) -> Result {
        let Some(RunPaths { winners, cards, .. }) = self.guarded() else { return Ok(()) };
        let has_cards = with_cards && game.deck().is_some();
        for (is_written, path) in [(game.cards() > 1, winners), (has_cards, cards)] {
            if is_written && has_contents(path) && !guard::was_written_here(path) {
                let problem = "bingosim did not write it, and would replace it";
                return Err(Failure::in_file(path, format!("{problem}; {OTHER_OUT}")));
            }
        }
        Ok(())
    }

    /// Writes the record alone, which is all that resuming needs.
    pub fn write_record(&self, record: &Record) -> Result {
        let Some(paths) = &self.beside else { return Ok(()) };
        Output::File(paths.record.clone()).write(&|out| record.write_json(out))
    }

    /// Writes every file of a run, and says which.
    pub fn write_run(&self, record: &Record, exact: Option<&Solution>) -> Result<String> {
        let winners: Fill = &|out| record.write_winners_csv(exact, out);
        let cards: Fill = &|out| record.write_cards_csv(out);
        let side_files = SideFiles {
            record: Some(&|out| record.write_json(out)),
            winners: (record.game().cards() > 1).then_some(winners),
            cards: record.game().deck().map(|_| cards),
        };
        self.write(&|out| record.write_csv(exact, out), side_files)
    }

    /// Writes the CSV and its side files, all or none, and says which.
    pub fn write(&self, csv: Fill, side_files: SideFiles) -> Result<String> {
        let Some(paths) = &self.beside else {
            return self.csv.write(csv).map(|()| format!("Wrote the CSV to {}", self.csv));
        };
        // The record is first, since the others can be written again from it.
        let contents = [side_files.record, side_files.winners, side_files.cards];
        let (mut files, mut names, mut outdated) = (Vec::new(), Vec::new(), Vec::new());
        for (path, fill) in paths.all().into_iter().zip(contents) {
            if let Some(fill) = fill {
                files.push((Output::File(path.into()), fill));
                names.push(path.file_name().unwrap_or_default().display());
            } else {
                outdated.push(path);
            }
        }
        files.push((self.csv.clone(), csv));
        output::write_together(&files)?;

        for path in outdated {
            Replacement::clear_leftover(&resolve(path));
            if guard::was_written_here(path) {
                fs::remove_file(path).map_err(|error| Failure::writing(path.display(), &error))?;
            }
        }
        let and = if names.is_empty() { "" } else { " and " };
        Ok(format!("Wrote {}{and}{}", self.csv, names.iter().format(", ")))
    }
}

const OTHER_OUT: &str = "choose another --out, or give --force";
