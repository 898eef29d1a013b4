//! Saved runs: finding the record from any of their files, and naming them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bingosim::{Ties, record::Record};
use itertools::Itertools;

use super::{
    Content, FileFormat,
    paths::{RunPaths, resolve},
    rule::read_record,
};
use crate::cli::{
    failure::{Failure, Result},
    format,
};

const NO_RECORD_OF_EXACT: &str = "`exact` wrote this, and keeps no record. A run's report has the \
    exact values beside it already; `exact --summary X.html` makes a page of them alone, and \
    `sweep --vary cards=10,100` compares exact results";

/// A run that is known by one of its files.
pub struct SavedRun {
    /// The file that the user gave.
    pub named: PathBuf,
    pub record: PathBuf,
}

impl SavedRun {
    /// The runs that these files belong to and that these folders hold, each once.
    pub fn all_of(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.extend(records_in(path)?);
            } else {
                files.push(path.clone());
            }
        }
        let runs =
            files.into_iter().map(|named| Self { record: RunPaths::record_of(&named), named });
        Ok(runs.unique_by(|run| resolve(&run.record)).collect())
    }

    pub fn load(&self) -> Result<Record> {
        let holds = |content: Content| content.is_in(&self.named);
        if holds(Content::Summary(FileFormat::Csv)) || holds(Content::Summary(FileFormat::Json)) {
            let problem =
                "expected a run, found a summary; a sweep keeps its runs in X.runs/ beside X.csv";
            return Err(Failure::in_file(&self.named, problem));
        } else if holds(Content::ExactTable) || holds(Content::ExactWinners) {
            return Err(Failure::in_file(&self.named, NO_RECORD_OF_EXACT));
        }
        let bytes = fs::read(&self.record).map_err(|error| self.why_unread(&error))?;
        Record::from_json(&bytes).map_err(|error| Failure::in_file(&self.record, error))
    }

    /// Explains an error in reading the record by the file that was named.
    fn why_unread(&self, error: &io::Error) -> Failure {
        match fs::metadata(&self.named) {
            Err(error) => Failure::reading(&self.named, &error),
            Ok(_) if self.record.exists() => Failure::reading(&self.record, error),
            Ok(_) => {
                let record = self.record.display();
                let problem =
                    format!("expected the run record {record} beside it, as montecarlo writes");
                Failure::in_file(&self.named, problem)
            }
        }
    }
}

/// The run records in a folder, by name. Other files there are passed over.
fn records_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = fs::read_dir(folder).map_err(|error| Failure::reading(folder, &error))?;
    let mut records = files.flatten().map(|file| file.path()).sorted().collect_vec();
    records.retain(|path| {
        FileFormat::of(path) == Some(FileFormat::Json) && Content::RunRecord.is_in(path)
    });
    if records.is_empty() {
        return Err(Failure::in_file(folder, "expected runs in this folder, found no run record"));
    }
    Ok(records)
}

/// Where a run goes in `folder` if it is not named.
///
/// The name of a deck leaves out its ids and places, which change no count. They do stand in
/// `X.cards.csv`, so if the name is taken by a deck with others, they become part of it.
pub fn default_path(folder: &Path, run: &Record) -> Result<PathBuf> {
    let name = default_name(run);
    let path = folder.join(format!("{name}.csv"));
    let Some(cards) = card_names(run) else { return Ok(path) };
    match read_record(&RunPaths::record_of(&path))? {
        Some(Ok(old)) if card_names(&old).as_ref() != Some(&cards) => {
            Ok(folder.join(format!("{name}-ids{}.csv", format::hash(cards.as_bytes()))))
        }
        _ => Ok(path),
    }
}

/// The place and id of each card of a run's deck.
pub(super) fn card_names(run: &Record) -> Option<String> {
    let deck = run.game().deck()?;
    let ids = deck.ids().iter().enumerate();
    Some(ids.map(|(card, id)| format!("{} {id:?}", deck.place(card))).join(" "))
}

/// A name such as `6x6-1e8-seed42`, which differs whenever the counts would.
pub fn default_name(record: &Record) -> String {
    let game = record.game();
    let name = game.name_with_cards();
    // `6x6 --size 3x3` becomes `6x6-size3x3`, and rules that suit no file name become a hash.
    let mut rules = name.replace(" --", "-").replace(' ', "").replace(',', "+");
    if !game.goal().is_plain() || rules.contains(['/', '.']) || rules.len() > 100 {
        rules = format!("{}-rules{}", game.preset(), format::hash(name.as_bytes()));
    }
    let trials = format::power(record.shard().map_or(record.trials_asked(), |shard| shard.total));
    let ties =
        if record.ties() == Ties::Fair { String::new() } else { format!("-{}", record.ties()) };
    let shard = record.shard().map(|shard| format!("-shard{}of{}", shard.index, shard.count));
    format!("{rules}-{trials}-seed{}{ties}{}", record.asked()[0].seed, shard.unwrap_or_default())
}
