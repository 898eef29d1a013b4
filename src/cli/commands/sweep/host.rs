//! What the command adds to the library's sweep: decks from files, kept runs, and progress.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bingosim::{
    Game, Summary,
    exact::Solution,
    record::Record,
    sim::{Control, Simulator},
    sweep::{DEFAULT_TRIALS, Host, InMemory, Point, SweepError},
};

use super::folder::RunFolder;
use crate::cli::{
    failure::{Failure, Result},
    format::{self, counted},
    job::Job,
    options::{GameOptions, OutputOptions},
    progress,
};

pub struct CommandHost<'s> {
    game: &'s GameOptions,
    output: &'s OutputOptions,
    /// Where the runs are kept, if they are.
    folder: Option<&'s RunFolder>,
    /// The seed that all points share, unless it varies.
    seed: Option<u64>,
    state: Mutex<SweepProgress>,
}

#[derive(Default)]
struct SweepProgress {
    /// The CSV of each point.
    files: HashMap<String, PathBuf>,
    name_uses: HashMap<String, usize>,
    has_made_folder: bool,
    finished: usize,
    /// Work is measured in trials. A solved point counts as those that it would have played.
    all_work: f64,
    /// The work that needed no play: solutions, and trials found in files.
    unplayed_work: f64,
}

impl From<SweepError> for Failure {
    fn from(error: SweepError) -> Self {
        match error {
            SweepError::BadPointCount(_)
            | SweepError::VariedTwice(_)
            | SweepError::Question { .. } => Self::usage(format!("--vary {error}")),
            SweepError::Game(error) => error.into(),
            _ => Self::usage(error),
        }
    }
}

impl<'s> CommandHost<'s> {
    pub fn new(
        game: &'s GameOptions,
        output: &'s OutputOptions,
        folder: Option<&'s RunFolder>,
        seed: Option<u64>,
    ) -> Self {
        Self { game, output, folder, seed, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, SweepProgress> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where the run of a point is kept, if runs are.
    pub fn csv_of(&self, point: &Point) -> Option<PathBuf> {
        self.state().files.get(&point.to_string()).cloned()
    }

    /// A line that says where the runs are, if there are any.
    pub fn receipt(&self) -> String {
        let folder = self.folder.filter(|_| self.state().has_made_folder);
        folder.map_or(String::new(), |it| format!("Kept the runs in {}\n", it.path.display()))
    }

    /// The share of the work on `points` that is done, and a line about it.
    pub fn status(&self, points: usize, control: &Control, elapsed: Duration) -> (f64, String) {
        let SweepProgress { finished, all_work, unplayed_work, .. } = *self.state();
        let played = control.played() as f64;
        let done = played + unplayed_work;
        let points = format!("{finished} of {}", counted(points, "point"));
        if done >= all_work {
            let time = format::duration(elapsed);
            return (1.0, format!("{points}; solving or estimating the rest, {time} so far"));
        }
        // Trials found in files took no time, so the pace is that of play, once there is any.
        let timed_work = if played > 0.0 { played } else { unplayed_work };
        let left = progress::time_left(timed_work, all_work - done, elapsed);
        let percent = (100.0 * done / all_work).floor();
        (done / all_work, format!("{percent:3.0}%, {points}, {left}"))
    }

    fn make_once(&self, folder: &RunFolder) -> Result {
        let mut state = self.state();
        if !state.has_made_folder {
            folder.make(self.seed, &mut self.output.plan(&self.game.inputs())?)?;
            state.has_made_folder = true;
        }
        Ok(())
    }
}

impl Host for CommandHost<'_> {
    type Error = Failure;

    fn game(&self, point: &Point, seed: u64) -> Result<Game> {
        match self.game.deck.path() {
            None => Ok(point.game(seed)?),
            Some(_) if point.strips.is_some() => {
                Err(Failure::usage("--deck gives the cards, so there are no strips to deal"))
            }
            Some(_) => self.game.game(point.rules.clone(), self.output.quiet),
        }
    }

    fn check(&self, point: &Point, run: &Record) -> Result {
        let mut state = self.state();
        state.all_work += run.trials_asked() as f64;
        if let Some(folder) = self.folder {
            let csv = folder.csv_for(run, &mut state.name_uses);
            folder.earlier(&csv, run)?;
            state.files.insert(point.to_string(), csv);
        }
        Ok(())
    }

    fn play(
        &self,
        point: &Point,
        run: &mut Record,
        simulator: &Simulator,
        control: &Control,
    ) -> Result<Option<Solution>> {
        let Some((folder, csv)) = self.folder.zip(self.csv_of(point)) else {
            return Ok(InMemory.play(point, run, simulator, control)?);
        };
        self.make_once(folder)?;
        let mut outputs = self.output.plan(&self.game.inputs())?;
        let results = outputs.run(&csv)?;
        if let Some(mut earlier) = folder.earlier(&csv, run)? {
            earlier.take_ids(run.game());
            self.state().unplayed_work += earlier.trials() as f64;
            *run = earlier;
        }
        results.check(run)?;
        Ok(Job { simulator, control, files: Some(&results), trace: None, quiet: true }
            .run(run)?
            .exact)
    }

    fn finished(&self, summary: &Summary) {
        let mut state = self.state();
        state.finished += 1;
        if summary.run.is_none() {
            state.unplayed_work += DEFAULT_TRIALS as f64;
        }
    }
}
