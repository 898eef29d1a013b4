//! The files of a run, which are checked and replaced together.

use std::path::Path;

use bingosim::{exact::Solution, record::Record};
use itertools::Itertools;

use super::{
    Content, Fill, Output, RunPaths,
    paths::{has_contents, resolve},
    rule::{self, ParsedRecord},
    saved_runs::card_names,
    write_together,
};
use crate::cli::failure::Result;

pub struct RunFiles {
    pub(super) csv: Output,
    /// Only an ordinary file has others beside it.
    pub(super) beside: Option<RunPaths>,
    pub(super) force: bool,
}

impl RunFiles {
    /// Whether this is standard output, a device or a pipe.
    pub fn is_stream(&self) -> bool {
        self.beside.is_none()
    }

    /// The path and contents of the record that is already there.
    pub fn existing(&self) -> Result<Option<(&Path, ParsedRecord)>> {
        let Some(RunPaths { record: path, .. }) = &self.beside else { return Ok(None) };
        Ok(rule::read_record(path)?.map(|record| (path.as_path(), record)))
    }

    /// The run that is already there, if it was asked to play the same trials as `new`.
    pub fn same_run(&self, new: &Record) -> Result<Option<Record>> {
        let Some((_, Ok(old))) = self.existing()? else { return Ok(None) };
        let is_same =
            old.game() == new.game() && old.ties() == new.ties() && old.asked() == new.asked();
        Ok(is_same.then_some(old))
    }

    /// That run, if it is finished, took long, and has the same ids for its cards.
    pub fn same_long_run(&self, new: &Record) -> Result<Option<Record>> {
        Ok(self.same_run(new)?.filter(|old| {
            old.is_finished() && rule::is_costly(old) && card_names(old) == card_names(new)
        }))
    }

    /// Applies the rule to every file that the run `new` will write.
    pub fn check(&self, new: &Record) -> Result {
        let (Some(csv), Some(paths)) = (self.csv.file(), &self.beside) else { return Ok(()) };
        if self.force {
            return Ok(());
        }
        let mut files = vec![(csv, Content::RunTable), (&paths.record, Content::RunRecord)];
        if new.game().cards() > 1 {
            files.push((&paths.winners, Content::RunWinners));
        }
        if new.game().deck().is_some() {
            files.push((&paths.cards, Content::RunCards));
        }
        files.retain(|(path, _)| has_contents(path));
        for (path, content) in &files {
            content.check(path)?;
        }

        // `hall` and `hall.csv` would both have the record `hall.json`.
        let owner = paths.record.with_extension("csv");
        if csv == paths.record.with_extension("") && owner.exists() && paths.record.exists() {
            let problem = format!("it is the record of {}", owner.display());
            return Err(rule::refusal(&paths.record, problem));
        }
        // If `a.csv` is a link to `b.csv`, it belongs to the run of `b.json`.
        let runs = files.iter().map(|&(path, _)| {
            let linked = RunPaths::record_of(&resolve(path));
            (path, if path.is_symlink() && linked.exists() { linked } else { paths.record.clone() })
        });
        for (path, record) in runs.unique_by(|(_, record)| record.clone()) {
            rule::check_run(path, &record, new)?;
        }
        Ok(())
    }

    /// Writes the record alone, which is all that resuming needs.
    pub fn write_record(&self, record: &Record) -> Result {
        let Some(paths) = &self.beside else { return Ok(()) };
        Output::File(paths.record.clone()).write(&|out| record.write_json(out))
    }

    /// Writes every file of a run, all or none, and says which.
    pub fn write_run(&self, record: &Record, exact: Option<&Solution>) -> Result<String> {
        let csv: Fill = &|out| record.write_csv(exact, out);
        let Some(paths) = &self.beside else { return write_together(&[(self.csv.clone(), csv)]) };
        let json: Fill = &|out| record.write_json(out);
        let winners: Fill = &|out| record.write_winners_csv(exact, out);
        let cards: Fill = &|out| record.write_cards_csv(out);
        let side_files = [
            (&paths.winners, Content::RunWinners, winners, record.game().cards() > 1),
            (&paths.cards, Content::RunCards, cards, record.game().deck().is_some()),
        ];

        let mut files = vec![(self.csv.clone(), csv), (Output::File(paths.record.clone()), json)];
        let mut outdated = Vec::new();
        for (path, content, fill, is_wanted) in side_files {
            if is_wanted {
                files.push((Output::File(path.clone()), fill));
            } else if has_contents(&paths.record) {
                outdated.push((path, content));
            }
        }
        let receipt = write_together(&files)?;
        for (path, content) in outdated {
            rule::remove_outdated(path, content)?;
        }
        Ok(receipt)
    }
}
