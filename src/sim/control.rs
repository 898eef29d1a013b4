//! Watching and stopping a simulation from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// Shared with a running simulation, to see how far it is and to stop it.
#[derive(Debug, Default)]
pub struct Control {
    stop: Arc<AtomicBool>,
    played: AtomicU64,
}

impl Control {
    /// A control that stops the simulation once `stop` is set, as by a signal handler.
    pub fn stopped_by(stop: Arc<AtomicBool>) -> Self {
        Self { stop, played: AtomicU64::new(0) }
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

    pub(crate) fn add_played(&self, trials: u64) {
        self.played.fetch_add(trials, Relaxed);
    }
}
