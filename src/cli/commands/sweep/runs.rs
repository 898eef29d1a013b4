//! Keeps each simulated point of a sweep as an ordinary run, and goes on from those already there.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use bingosim::{
    Game, Summary,
    exact::Solution,
    record::Record,
    sim::{Control, Simulator},
    sweep::{Host, InMemory, Point, SweepError},
};

use super::Sweep;
use crate::cli::{
    failure::{Failure, Result},
    files::{Lock, Output, Results, Run, default_name},
    job::Job,
    options::random_seed,
};

/// Holds the seed, so that the same command finds its runs again.
const SEED_FILE: &str = "seed.txt";

pub struct Runs<'s> {
    options: &'s Sweep,
    pub seed: u64,
    /// Where the runs are kept, if they are.
    folder: Option<(PathBuf, Lock)>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The CSV of each point.
    files: HashMap<String, PathBuf>,
    /// How many points have each name. Different spellings of one game must not share a file.
    namesakes: HashMap<String, usize>,
    has_folder: bool,
    finished: usize,
    /// The points' worth of work that needed no play: solutions, and trials found in files.
    without_play: f64,
}

impl From<SweepError> for Failure {
    fn from(error: SweepError) -> Self {
        Self::usage(error)
    }
}

impl<'s> Runs<'s> {
    pub fn open(options: &'s Sweep) -> Result<Self> {
        let out = options.out.as_deref().map(Output::new).transpose()?;
        let folder = |table: &Path| {
            Lock::beside(table, table).map(|lock| (table.with_extension("runs"), lock))
        };
        let folder = out.as_ref().and_then(Output::file).map(folder).transpose()?;
        if let Some((path, _)) = folder.as_ref().filter(|(path, _)| path.exists() && !path.is_dir())
        {
            return Err(Failure::in_file(
                path,
                "expected a folder for the sweep's runs, or nothing",
            ));
        }
        let kept_seed =
            || fs::read_to_string(folder.as_ref()?.0.join(SEED_FILE)).ok()?.trim().parse().ok();
        let seed = options.seed.or_else(kept_seed).unwrap_or_else(random_seed);
        Ok(Self { options, seed, folder, state: Mutex::default() })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn are_kept(&self) -> bool {
        self.folder.is_some()
    }

    /// A line that says where the runs are, if there are any.
    pub fn kept(&self) -> String {
        let folder = self.folder.as_ref().filter(|_| self.state().has_folder);
        folder.map(|(path, _)| format!("Kept the runs in {}\n", path.display())).unwrap_or_default()
    }

    /// The points that are finished, and the points' worth of work that needed no play.
    pub fn progress(&self) -> (usize, f64) {
        let state = self.state();
        (state.finished, state.without_play)
    }

    /// The run that an earlier command left at `path`, if it is `wanted` or the start of it.
    fn earlier(&self, path: &Path, wanted: &Record) -> Result<Option<Record>> {
        let run = &Run::all_of(&[path.into()])[0];
        let is_wanted = |found: &Record| {
            (found.game(), found.ties(), found.asked())
                == (wanted.game(), wanted.ties(), wanted.asked())
        };
        match run.record.exists().then(|| run.load()) {
            Some(Ok(found)) if is_wanted(&found) => Ok(Some(found)),
            Some(_) if !self.options.force => Err(Failure::in_file(
                &run.record,
                "it is not the run of this point; --force replaces it",
            )),
            _ => Ok(None),
        }
    }

    fn make_folder(&self, folder: &Path) -> Result {
        let mut state = self.state();
        if !state.has_folder {
            fs::create_dir_all(folder)
                .map_err(|error| Failure::writing(folder.display(), &error))?;
            Output::new(&folder.join(SEED_FILE))?.write(|out| writeln!(out, "{}", self.seed))?;
            state.has_folder = true;
        }
        Ok(())
    }
}

impl Host for Runs<'_> {
    type Error = Failure;

    fn game(&self, point: &Point, seed: u64) -> Result<Game> {
        match self.options.game.deck() {
            None => Ok(point.game(seed)?),
            Some(_) if point.strips.is_some() => {
                Err(Failure::usage("--deck gives the cards, so there are no strips to deal"))
            }
            Some(path) => {
                self.options.game.with_deck_again(path, point.rules.clone(), self.options.quiet)
            }
        }
    }

    fn check(&self, point: &Point, run: &Record) -> Result {
        let Some((folder, _)) = &self.folder else { return Ok(()) };
        let (name, mut state) = (default_name(run), self.state());
        let path = folder.join(
            match *state.namesakes.entry(name.clone()).and_modify(|n| *n += 1).or_insert(1) {
                1 => format!("{name}.csv"),
                namesake => format!("{name}-{namesake}.csv"),
            },
        );
        self.earlier(&path, run)?;
        state.files.insert(point.to_string(), path);
        Ok(())
    }

    fn play(
        &self,
        point: &Point,
        run: &mut Record,
        simulator: &Simulator,
        control: &Control,
    ) -> Result<Option<Solution>> {
        let Some((folder, _)) = &self.folder else {
            return Ok(InMemory.play(point, run, simulator, control)?);
        };
        self.make_folder(folder)?;
        let path = self.state().files[&point.to_string()].clone();
        let results = Results::claim(&path, None, &self.options.game.inputs())?;
        if let Some(mut earlier) = self.earlier(&path, run)? {
            earlier.take_ids(run.game());
            self.state().without_play += earlier.trials() as f64 / earlier.trials_asked() as f64;
            *run = earlier;
        }
        Ok(Job { simulator, control, results: &results, trace: None, quiet: true }.run(run)?.exact)
    }

    fn finished(&self, summary: &Summary) {
        let mut state = self.state();
        state.finished += 1;
        state.without_play += f64::from(summary.run.is_none());
    }
}
