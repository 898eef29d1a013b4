//! The folder `X.runs/`, where a sweep keeps its seed and a run for each simulated point.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use bingosim::record::Record;

use crate::cli::{
    failure::{Failure, Result},
    files::{Content, Outputs, RunFiles, default_name},
};

/// Holds the seed, so that the same command finds its runs again.
const SEED_FILE: &str = "seed.txt";

pub struct RunFolder {
    pub path: PathBuf,
    /// How often each name has been given out.
    names: HashMap<String, usize>,
}

impl RunFolder {
    /// Claims the folder that goes with a sweep's table. It is made only when a run needs it.
    pub fn beside(table: &Path, outputs: &mut Outputs) -> Result<Self> {
        let path = table.with_extension("runs");
        if path.exists() && !path.is_dir() {
            let problem = "expected a folder for the sweep's runs, or nothing";
            return Err(Failure::in_file(&path, problem));
        }
        outputs.lock(&path)?;
        Ok(Self { path, names: HashMap::new() })
    }

    pub fn kept_seed(&self) -> Option<u64> {
        let file = self.path.join(SEED_FILE);
        // To open a pipe of that name would wait for ever.
        if file.is_file() { fs::read_to_string(file).ok()?.trim().parse().ok() } else { None }
    }

    /// Makes the folder, and keeps the seed there unless each point has its own.
    pub fn make(&self, seed: Option<u64>, outputs: &mut Outputs) -> Result {
        fs::create_dir_all(&self.path)
            .map_err(|error| Failure::writing(self.path.display(), &error))?;
        if let Some(seed) = seed
            && self.kept_seed() != Some(seed)
        {
            let file = outputs.claim(&self.path.join(SEED_FILE), Content::Seed)?;
            file.write(&|out| writeln!(out, "{seed}"))?;
        }
        Ok(())
    }

    /// The CSV for the next run. Two spellings of one game must not share a file.
    pub fn csv_for(&mut self, run: &Record) -> PathBuf {
        let name = default_name(run);
        let uses = self.names.entry(name.clone()).or_default();
        *uses += 1;
        let suffix = if *uses > 1 { format!("-{uses}") } else { String::new() };
        self.path.join(format!("{name}{suffix}.csv"))
    }
}

/// Claims the files of a new `run`, and puts in its place what an earlier command has played of it.
pub fn resume(csv: &Path, run: &mut Record, outputs: &mut Outputs) -> Result<RunFiles> {
    let files = outputs.claim_run(csv)?;
    if let Some(mut earlier) = files.same_run(run)? {
        earlier.take_ids(run.game());
        *run = earlier;
    }
    files.check(run)?;
    Ok(files)
}
