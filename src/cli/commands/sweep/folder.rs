//! The folder `X.runs/`, where a sweep keeps its seed and a run for each simulated point.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use bingosim::record::Record;

use crate::cli::{
    failure::{Failure, Result},
    files::{Content, Outputs, SavedRun, default_name},
};

/// Holds the seed, so that the same command finds its runs again.
const SEED_FILE: &str = "seed.txt";

pub struct RunFolder {
    pub path: PathBuf,
    force: bool,
}

impl RunFolder {
    /// Claims the folder that goes with a sweep's table. It is made only when a run needs it.
    pub fn beside(table: &Path, outputs: &mut Outputs, force: bool) -> Result<Self> {
        let path = table.with_extension("runs");
        if path.exists() && !path.is_dir() {
            let problem = "expected a folder for the sweep's runs, or nothing";
            return Err(Failure::in_file(&path, problem));
        }
        outputs.lock(&path)?;
        Ok(Self { path, force })
    }

    pub fn kept_seed(&self) -> Option<u64> {
        let file = Some(self.path.join(SEED_FILE)).filter(|file| file.is_file())?;
        fs::read_to_string(file).ok()?.trim().parse().ok()
    }

    /// Makes the folder, and keeps the seed there unless each point has its own.
    pub fn make(&self, seed: Option<u64>, outputs: &mut Outputs) -> Result {
        fs::create_dir_all(&self.path)
            .map_err(|error| Failure::writing(self.path.display(), &error))?;
        let (file, kept) = (self.path.join(SEED_FILE), self.kept_seed());
        let Some(seed) = seed.filter(|_| seed != kept) else { return Ok(()) };
        outputs.claim(&file, Content::Seed)?.write(&|out| writeln!(out, "{seed}"))
    }

    /// The CSV for a run. `uses` counts the names so far, since two spellings of one game must not
    /// share a file.
    pub fn csv_for(&self, run: &Record, uses: &mut HashMap<String, usize>) -> PathBuf {
        let name = default_name(run);
        let count = uses.entry(name.clone()).or_default();
        *count += 1;
        let suffix = if *count > 1 { format!("-{count}") } else { String::new() };
        self.path.join(format!("{name}{suffix}.csv"))
    }

    /// The run that an earlier command left at `csv`, if it is `wanted` or the start of it.
    pub fn earlier(&self, csv: &Path, wanted: &Record) -> Result<Option<Record>> {
        let saved = SavedRun::of(csv);
        let is_wanted = |found: &Record| {
            (found.game(), found.ties(), found.asked())
                == (wanted.game(), wanted.ties(), wanted.asked())
        };
        match saved.record.exists().then(|| saved.load()) {
            Some(Ok(found)) if is_wanted(&found) => Ok(Some(found)),
            Some(_) if !self.force => Err(Failure::in_file(
                &saved.record,
                "it is not the run of this point; --force replaces it",
            )),
            _ => Ok(None),
        }
    }
}
