//! Saved runs: finding the record from any of their files, and naming them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bingosim::{Ties, record::Record};
use itertools::Itertools;

use super::{
    paths::{RunPaths, resolve, start_of},
    summaries::FileFormat,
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
    pub named: PathBuf,
    pub record: PathBuf,
}

impl SavedRun {
    pub fn of(named: &Path) -> Self {
        Self { named: named.into(), record: RunPaths::record_of(named) }
    }

    /// The runs that these files belong to, each once.
    pub fn all_of(paths: &[PathBuf]) -> Vec<Self> {
        let runs = paths.iter().map(|path| Self::of(path));
        runs.unique_by(|run| resolve(&run.record)).collect()
    }

    pub fn load(&self) -> Result<Record> {
        let start = start_of(&self.named);
        if FileFormat::Csv.starts(&start) || FileFormat::Json.starts(&start) {
            let problem =
                "expected a run, found a summary; a sweep keeps its runs in X.runs/ beside X.csv";
            return Err(Failure::in_file(&self.named, problem));
        }
        let bytes = fs::read(&self.record).map_err(|error| self.why_unread(&error, &start))?;
        Record::from_json(&bytes).map_err(|error| Failure::in_file(&self.record, error))
    }

    /// Explains an error in reading the record by the file that was named, which has this `start`.
    fn why_unread(&self, error: &io::Error, start: &str) -> Failure {
        let headers_of_exact = ["turn,location,kind,probability,", "winners,exact"];
        let problem = match fs::metadata(&self.named) {
            Err(error) => return Failure::reading(&self.named, &error),
            Ok(named) if named.is_dir() => "expected a run, found a folder".into(),
            Ok(_) if headers_of_exact.iter().any(|header| start.starts_with(header)) => {
                NO_RECORD_OF_EXACT.into()
            }
            Ok(_) if self.record.exists() => return Failure::reading(&self.record, error),
            Ok(_) => format!(
                "expected the run record {} beside it, as montecarlo writes",
                self.record.display()
            ),
        };
        Failure::in_file(&self.named, problem)
    }
}

/// A name such as `6x6-1e8-seed42`, which differs whenever the results would.
pub fn default_name(record: &Record) -> String {
    let (game, name) = (record.game(), record.game().name_with_cards());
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
