//! What a program that runs a sweep may do its own way, such as keeping the runs in files.

use std::time::Duration;

use super::{Point, SweepError};
use crate::{
    Game, Summary,
    exact::{Effort, Solution},
    record::Record,
    sim::{Control, Simulator},
};

/// The steps of a sweep that may need files. The defaults keep everything in memory.
pub trait Host: Sync {
    /// What can go wrong.
    type Error: From<SweepError> + Send;

    /// The game of a point. One that fails here is skipped.
    fn game(&self, point: &Point, seed: u64) -> Result<Game, Self::Error> {
        Ok(point.game(seed)?)
    }

    /// Looks at the run that a point would have, before any is played. An error ends the sweep.
    fn check(&self, _point: &Point, _run: &Record) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Plays a run until it is finished or stopped, and gives its exact solution if that is cheap.
    fn play(
        &self,
        _point: &Point,
        run: &mut Record,
        simulator: &Simulator,
        control: &Control,
    ) -> Result<Option<Solution>, Self::Error> {
        run.play_for(Duration::MAX, simulator, control);
        Ok(Solution::with(run.game(), run.ties(), Effort::Cheap, control).ok())
    }

    /// Hears of each point that is done.
    fn finished(&self, _summary: &Summary) {}
}

/// The host that keeps nothing.
#[derive(Clone, Copy, Debug)]
pub struct InMemory;

impl Host for InMemory {
    type Error = SweepError;
}

impl Point {
    /// The game.
    pub fn game(&self, _seed: u64) -> Result<Game, SweepError> {
        let rules = self.rules.clone();
        Ok(match self.strips {
            Some(strips) => rules.strips(strips).build()?,
            None => rules.build()?,
        })
    }
}
