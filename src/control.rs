//! Watching and stopping long work from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// An atomic holds no fractions, so progress is counted in parts. One solution has this many.
const ONE_SOLUTION: f64 = (1_u64 << 40) as f64;

/// Shared with a running simulation or exact solution, to see how far it is and to stop it.
#[derive(Debug, Default)]
pub struct Control {
    stop: Arc<AtomicBool>,
    played: AtomicU64,
    solved: AtomicU64,
}

impl Control {
    /// A control that stops the simulation once `stop` is set, as by a signal handler.
    pub fn stopped_by(stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..Self::default() }
    }

    /// Asks the simulation to stop. The trials that it has finished are kept.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether a stop was asked for.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// The trials played under this control so far.
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    /// How far the exact solutions and rare-event estimates have come. Each adds 1 in all.
    pub fn solved(&self) -> f64 {
        self.solved.load(Relaxed) as f64 / ONE_SOLUTION
    }

    pub(crate) fn add_solved(&self, share: f64) {
        self.solved.fetch_add((share * ONE_SOLUTION) as u64, Relaxed);
    }

    pub(crate) fn add_played(&self, trials: u64) {
        self.played.fetch_add(trials, Relaxed);
    }
}
