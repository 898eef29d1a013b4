//! Ctrl-C and SIGTERM: the first stops the run, and a second ends the process at once.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use bingosim::sim::Control;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

#[derive(Default)]
pub struct Signals {
    stop: Arc<AtomicBool>,
    number: Arc<AtomicUsize>,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let signals = Self::default();
        for signal in [SIGINT, SIGTERM] {
            // Handlers run in this order, so the first signal finds the flag still clear.
            flag::register_conditional_shutdown(signal, 128 + signal, signals.stop.clone())?;
            flag::register_usize(signal, signals.number.clone(), signal as usize)?;
            flag::register(signal, signals.stop.clone())?;
        }
        // A limit on file size then fails the write, which is reported, and not the process.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(signals)
    }

    pub fn control(&self) -> Control {
        Control::stopped_by(self.stop.clone())
    }

    pub fn caught(&self) -> Option<u8> {
        Some(self.number.load(SeqCst) as u8).filter(|&number| number != 0)
    }
}
