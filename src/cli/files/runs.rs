//! The files of a saved run, and finding its record from any of them.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use bingosim::{Ties, record::Record};

use super::{Form, resolve, start_of};
use crate::cli::{
    failure::{Failure, Result},
    format,
};

const NO_RECORD_OF_EXACT: &str = "`exact` wrote this, and keeps no record. A run's report has the \
    exact values beside it already; `exact --summary X.html` makes a page of them alone, and \
    `sweep --vary cards=10,100` compares exact results";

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

    /// The record of the run to which a file belongs.
    pub fn record_of(path: &Path) -> PathBuf {
        match without(path, "json") {
            Some(_) => path.into(),
            None => Self::beside(Self::main_file_of(path).as_deref().unwrap_or(path)).record,
        }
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
        let run =
            |named: &PathBuf| Self { named: named.clone(), record: RunPaths::record_of(named) };
        let mut seen = HashSet::new();
        paths.iter().map(run).filter(|run| seen.insert(resolve(&run.record))).collect()
    }

    pub fn load(&self) -> Result<Record> {
        let start = start_of(&self.named);
        let is_exact_result = ["turn,location,kind,probability,", "winners,exact"]
            .iter()
            .any(|h| start.starts_with(h));
        if Form::Csv.starts(&start) || Form::Json.starts(&start) {
            let problem =
                "expected a run, found a summary; a sweep keeps its runs in X.runs/ beside X.csv";
            return Err(Failure::in_file(&self.named, problem));
        }
        let bytes = fs::read(&self.record).map_err(|error| match fs::metadata(&self.named) {
            Ok(named) if named.is_dir() => {
                Failure::in_file(&self.named, "expected a run, found a folder")
            }
            Ok(_) if is_exact_result => Failure::in_file(&self.named, NO_RECORD_OF_EXACT),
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
