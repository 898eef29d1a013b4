//! The files of a saved run, and finding its record from any of them.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use bingosim::record::Record;

use super::resolve;
use crate::cli::failure::{Failure, Result};

/// The files that stand beside `X.csv`.
pub struct RunPaths {
    pub record: PathBuf,
    pub winners: PathBuf,
    pub cards: PathBuf,
}

fn without(path: &Path, extension: &str) -> Option<PathBuf> {
    path.extension()?.eq_ignore_ascii_case(extension).then(|| path.with_extension(""))
}

impl RunPaths {
    pub fn beside(csv: &Path) -> Self {
        let stem = without(csv, "csv").unwrap_or_else(|| csv.into()).into_os_string();
        let [record, winners, cards] = [".json", ".winners.csv", ".cards.csv"].map(|suffix| {
            let mut name = stem.clone();
            name.push(suffix);
            name.into()
        });
        Self { record, winners, cards }
    }

    /// The main CSV, if `path` is named like a file that stands beside one.
    pub fn main_file_of(path: &Path) -> Option<PathBuf> {
        let side_file = without(path, "csv")
            .filter(|stem| ["winners", "cards"].iter().any(|side| without(stem, side).is_some()));
        side_file
            .or_else(|| without(path, "json").map(|_| path.into()))
            .map(|p| p.with_extension("csv"))
    }

    pub fn all(&self) -> [&Path; 3] {
        [&self.record, &self.winners, &self.cards]
    }
}

/// A run that was named on the command line.
pub struct Run {
    pub named: PathBuf,
    pub record: PathBuf,
}

impl Run {
    /// The runs that these files belong to, each once.
    pub fn all_of(paths: &[PathBuf]) -> Vec<Self> {
        let run = |named: &PathBuf| {
            let main = RunPaths::main_file_of(named).unwrap_or_else(|| named.clone());
            let is_record = without(named, "json").is_some();
            let record = if is_record { named.clone() } else { RunPaths::beside(&main).record };
            Self { named: named.clone(), record }
        };
        let mut seen = HashSet::new();
        paths.iter().map(run).filter(|run| seen.insert(resolve(&run.record))).collect()
    }

    pub fn load(&self) -> Result<Record> {
        let bytes = fs::read(&self.record).map_err(|error| match fs::metadata(&self.named) {
            Ok(named) if named.is_dir() => {
                Failure::in_file(&self.named, "expected a run, found a folder")
            }
            Ok(_) if !self.record.exists() => {
                let record = self.record.display();
                let problem =
                    format!("expected the run record {record} beside it, as montecarlo writes");
                Failure::in_file(&self.named, problem)
            }
            Ok(_) => Failure::reading(&self.record, &error),
            Err(error) => Failure::reading(&self.named, &error),
        })?;
        Record::from_json(&bytes).map_err(|error| Failure::in_file(&self.record, error))
    }
}
