//! Solves the points that are cheap to solve, and then plays the others.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bingosim::{
    Control, Game, Summary,
    exact::{Effort, Solution, Solver},
    record::Record,
    sim::Simulator,
};

use super::{SweepCommand, folder, points::Point};
use crate::cli::{
    failure::{Failure, Result},
    format::{self, counted},
    job::Job,
    progress,
};

/// Gives points their summaries, until all have one or `control` stops it.
pub struct Work<'w> {
    pub command: &'w SweepCommand,
    pub simulator: &'w Simulator,
    pub control: &'w Control,
}

impl Work<'_> {
    pub fn solve(&self, points: &[&Point]) -> Result {
        let solve = |point: &Point, solver: &mut Solver| {
            let game = self.command.game_of(&point.settings)?;
            match solver.solve(&game, point.ties, self.control) {
                Ok(exact) => self.finish(point, &game, None, Some(&exact)),
                // It has no summary yet, so it will be played.
                Err(_) => Ok(()),
            }
        };
        self.share_out(points, &solve, &|elapsed| {
            let solved = points.iter().filter(|point| point.summary.get().is_some()).count();
            let share = solved as f64 / points.len() as f64;
            (share, format!("solving exactly, {} so far", format::duration(elapsed)))
        })
    }

    pub fn play(&self, points: &[&Point]) -> Result {
        let Self { command, simulator, control } = *self;
        let play = |point: &Point, _: &mut Solver| {
            let mut run = point.new_run(command.game_of(&point.settings)?)?;
            let mut outputs = command.outputs()?;
            let files = point.csv.as_ref().map(|csv| folder::resume(csv, &mut run, &mut outputs));
            let files = files.transpose()?;
            let job = Job { simulator, control, files: files.as_ref(), trace: None, quiet: true };
            let outcome = job.run(&mut run)?;
            if outcome.was_cut_short {
                return Ok(());
            }
            self.finish(point, run.game(), Some(&run), outcome.exact.as_ref())
        };
        let to_play: f64 = points.iter().map(|it| (it.trials - it.trials_kept) as f64).sum();
        self.share_out(points, &play, &|elapsed| {
            let played = control.played() as f64;
            if played >= to_play {
                return (
                    1.0,
                    format!("solving or estimating, {} so far", format::duration(elapsed)),
                );
            }
            let left = progress::time_left(played, to_play - played, elapsed);
            (played / to_play, format!("{:.0}%, {left}", (100.0 * played / to_play).floor()))
        })
    }

    fn finish(
        &self,
        point: &Point,
        game: &Game,
        run: Option<&Record>,
        exact: Option<&Solution>,
    ) -> Result {
        let questions = self.command.ask.questions().fitted_to(game);
        let summary = Summary::new(run, exact, &questions, self.control);
        // A stop may have cut short the rare-event estimates that stand in for a solution.
        if exact.is_some() || !self.control.is_stopped() {
            _ = point.summary.set(summary.map_err(Failure::usage)?);
        }
        Ok(())
    }

    /// Each thread works on a point of its own, and helps the others when none is left. It keeps
    /// one solver, since halls that differ only in their size share most of their solution.
    fn share_out(
        &self,
        points: &[&Point],
        work: &(dyn Fn(&Point, &mut Solver) -> Result + Sync),
        status: progress::Status,
    ) -> Result {
        let started = AtomicUsize::new(0);
        let on_each_thread = |_: rayon::BroadcastContext| {
            let mut solver = Solver::new(Effort::Cheap);
            while !self.control.is_stopped()
                && let Some(point) = points.get(started.fetch_add(1, Relaxed))
            {
                work(point, &mut solver).inspect_err(|_| self.control.stop())?;
            }
            Ok(())
        };
        let status = |elapsed| {
            let (share, line) = status(elapsed);
            let latest = started.load(Relaxed).min(points.len());
            let name = points[..latest].last().map_or("", |point| &point.name);
            (share, format!("{name} ({latest} of {}): {line}", counted(points.len(), "point")))
        };
        let work = || self.simulator.install(|| rayon::broadcast(on_each_thread));
        progress::watch(&status, 5, self.command.output.quiet, work).into_iter().collect()
    }
}
