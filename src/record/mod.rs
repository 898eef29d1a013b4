//! The record of a run: what was asked for, what has been played, and the counts.
//!
//! ```
//! use bingosim::{Game, record::Record, sim::Simulator};
//!
//! let mut record = Record::new(Game::default(), 42, 100_000)?;
//! record.play(&Simulator::new()?);
//!
//! let mut csv = Vec::new();
//! record.write_csv(None, &mut csv)?;
//! assert!(csv.starts_with(b"turn,location,kind,count,"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod csv;
mod json;
mod merge;
mod parts;

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use itertools::Itertools;

pub use self::{
    merge::MergeError,
    parts::{RunPart, Shard},
};
use crate::{
    Control, Game, Ties,
    sim::{Counts, Simulator, trace::Tracer},
};

/// The most trials that a record holds. No count can overflow below it.
pub const MAX_TRIALS: u64 = 1_000_000_000_000_000_000;

/// Why a record could not be made, read or resized.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum RecordError {
    #[error("a run has 1 to 1e18 trials, not {0}")]
    BadTrialCount(u64),
    #[error("the run has reached {least} trials and cannot be cut to {wanted}")]
    Shortened { least: u64, wanted: u64 },
    #[error("the trials of a shard cannot change; merge the shards and extend the result")]
    ResizedShard,
    #[error("the run has no trials of seed {0}")]
    UnknownSeed(u64),
    #[error("expected a bingosim run record: {0}")]
    NotARecord(String),
    #[error("the record has format version {0}, which needs a newer bingosim")]
    NewerFormat(u64),
    #[error("the record is damaged: {0}")]
    Damaged(String),
    #[error("there is no shard {}/{} of {} trials: each shard needs a trial", .0.index, .0.count, .0.total)]
    BadShard(Shard),
}

/// A run, finished or not. Every CSV can be written from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    game: Game,
    ties: Ties,
    shard: Option<Shard>,
    asked: Vec<RunPart>,
    covered: Vec<RunPart>,
    time_spent: Duration,
    counts: Counts,
}

impl Record {
    /// A run of the first `trials` trials of `seed`, none of them played yet.
    pub fn new(game: Game, seed: u64, trials: u64) -> Result<Self, RecordError> {
        check_trial_count(trials)?;
        Ok(Self {
            counts: Counts::new(&game),
            game,
            ties: Ties::default(),
            shard: None,
            asked: vec![RunPart::new(seed, 0..trials)],
            covered: Vec::new(),
            time_spent: Duration::ZERO,
        })
    }

    /// One shard of a run, none of it played yet.
    pub fn of_shard(game: Game, seed: u64, shard: Shard) -> Result<Self, RecordError> {
        if !shard.is_possible() {
            return Err(RecordError::BadShard(shard));
        }
        let asked = vec![RunPart::new(seed, shard.trials())];
        Ok(Self { shard: Some(shard), asked, ..Self::new(game, seed, shard.total)? })
    }

    /// The rules played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The tie rule that the CSV is written under. The counts hold every rule.
    pub fn ties(&self) -> Ties {
        self.ties
    }

    /// Chooses the tie rule.
    pub fn set_ties(&mut self, ties: Ties) {
        self.ties = ties;
    }

    /// Takes the ids of `game`'s deck, if that is the game played. Ids change no count.
    pub fn take_ids(&mut self, game: &Game) {
        if *game == self.game {
            self.game = game.clone();
        }
    }

    /// Which shard this is, if it is one.
    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    /// The trials asked for, one part for each seed, by seed.
    pub fn asked(&self) -> &[RunPart] {
        &self.asked
    }

    /// The trials played, by seed and then by number.
    pub fn covered(&self) -> &[RunPart] {
        &self.covered
    }

    /// The seed of the trials played, unless several are pooled.
    pub fn seed(&self) -> Option<u64> {
        self.covered.iter().map(|part| part.seed).all_equal_value().ok()
    }

    /// The trials asked for and not yet played.
    pub fn missing(&self) -> Vec<RunPart> {
        parts::without(&self.asked, &self.covered)
    }

    /// The number of trials asked for.
    pub fn trials_asked(&self) -> u64 {
        parts::count(&self.asked)
    }

    /// The number of trials played.
    pub fn trials(&self) -> u64 {
        parts::count(&self.covered)
    }

    /// Whether every trial asked for has been played.
    pub fn is_finished(&self) -> bool {
        self.trials() == self.trials_asked()
    }

    /// Whether this has played every trial that `other` has.
    pub fn includes(&self, other: &Self) -> bool {
        self.game == other.game && parts::without(&other.covered, &self.covered).is_empty()
    }

    /// The time spent playing, added up over stops and shards.
    pub fn time_spent(&self) -> Duration {
        self.time_spent
    }

    /// How the trials ended.
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// Asks for more or fewer trials of `seed`, to make `trials` in all. None played is dropped.
    pub fn resize(&mut self, seed: u64, trials: u64) -> Result<(), RecordError> {
        check_trial_count(trials)?;
        let asked = self.trials_asked();
        let part = self.asked.iter_mut().find(|part| part.seed == seed);
        let part = part.ok_or(RecordError::UnknownSeed(seed))?;
        if let Some(shard) = self.shard {
            return if trials == shard.total { Ok(()) } else { Err(RecordError::ResizedShard) };
        }
        let played = self.covered.iter().filter(|played| played.seed == seed);
        let of_other_seeds = asked - part.end;
        let least = of_other_seeds + played.map(|played| played.end).max().unwrap_or(1);
        if trials < least {
            return Err(RecordError::Shortened { least, wanted: trials });
        }
        part.end = trials - of_other_seeds;
        Ok(())
    }

    /// Plays all the missing trials.
    pub fn play(&mut self, simulator: &Simulator) {
        self.play_for(Duration::MAX, simulator, &Control::default());
    }

    /// Plays missing trials until about `time` has passed or `control` stops it.
    pub fn play_for(&mut self, time: Duration, simulator: &Simulator, control: &Control) {
        let deadline = Instant::now().checked_add(time);
        for part in self.missing() {
            let started = Instant::now();
            let played = simulator.play(&self.game, part.seed, part.trials(), control, deadline);
            let covered = played.trials.into_iter().map(|trials| RunPart::new(part.seed, trials));
            self.add(&played.counts, covered, started.elapsed());
            if control.is_stopped() || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
    }

    /// As [`play_for`](Self::play_for), but slower, since it adds a row for each trial to `trace`.
    /// The caller writes the [header](crate::sim::TRACE_HEADER).
    ///
    /// It stops at the end of the first missing part. If writing fails, this call counts no trial.
    pub fn write_trace_for(
        &mut self,
        time: Duration,
        simulator: &Simulator,
        control: &Control,
        trace: &mut dyn Write,
    ) -> io::Result<()> {
        let started = Instant::now();
        let Some(mut part) = self.missing().first().copied() else { return Ok(()) };
        let tracer =
            Tracer { game: &self.game, seed: part.seed, trials: part.trials(), simulator, control };
        let counts = tracer.write(trace, started.checked_add(time))?;
        trace.flush()?;
        part.end = part.start + counts.trials();
        self.add(&counts, [part], started.elapsed());
        Ok(())
    }

    fn add(&mut self, counts: &Counts, parts: impl IntoIterator<Item = RunPart>, time: Duration) {
        self.counts.add(counts);
        self.covered.extend(parts);
        parts::tidy(&mut self.covered);
        self.time_spent = self.time_spent.saturating_add(time);
    }
}

fn check_trial_count(trials: u64) -> Result<(), RecordError> {
    match trials {
        1..=MAX_TRIALS => Ok(()),
        _ => Err(RecordError::BadTrialCount(trials)),
    }
}
