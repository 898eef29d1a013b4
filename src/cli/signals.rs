//! Signals that ask a run to stop and save itself. `docs/long-runs.md` gives the rules.

use std::{
    io::{self, IsTerminal, Read},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicI32, Ordering::SeqCst},
    },
};

use bingosim::sim::Control;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    low_level,
};

use super::failure::{Failure, Result};

/// The first signal that came, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);
/// The flag that stops the work, once there is work that can be stopped.
static STOP: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on, a signal stops the work of this control and not the process.
pub fn catch() -> Result<Control> {
    let stop = STOP.get_or_init(Arc::default).clone();
    listen(stop.clone())
        .map_err(|error| Failure::File(format!("cannot catch signals: {error}")))?;
    Ok(Control::stopped_by(stop))
}

/// Stops the work when standard input gets a byte or ends, as it does if the supervising program
/// dies. Unlike a signal, this never counts as a second request, so it cannot cut a save short.
pub fn stop_with_supervisor() {
    std::thread::spawn(|| {
        _ = io::stdin().read_exact(&mut [0]);
        match STOP.get() {
            Some(stop) => stop.store(true, SeqCst),
            None => low_level::exit(128 + SIGTERM),
        }
    });
}

/// How a command ends if a signal cut its work short.
pub fn stopped() -> Failure {
    Failure::Stopped(Some(CAUGHT.load(SeqCst)).filter(|&signal| signal != 0).unwrap_or(SIGINT) as u8)
}

/// Ends a command that has nothing to save, if a stop was asked for.
pub fn check(control: &Control) -> Result {
    if control.is_stopped() { Err(stopped()) } else { Ok(()) }
}

/// Dies by a Ctrl-C that was caught on a terminal. A shell ends a loop only when it sees that.
pub fn pass_on_ctrl_c() {
    if CAUGHT.load(SeqCst) == SIGINT && (io::stdout().is_terminal() || io::stderr().is_terminal()) {
        _ = low_level::emulate_default_handler(SIGINT);
    }
}

#[cfg(unix)]
fn listen(stop: Arc<AtomicBool>) -> io::Result<()> {
    use std::time::{Duration, Instant};

    use signal_hook::{consts::*, flag, iterator::Signals};

    /// `timeout` and batch systems send their signal twice, so a repeat waits this long for a save.
    const GRACE: Duration = Duration::from_secs(5);

    // A limit on file size then fails the write, which is reported, and not the process.
    flag::register(SIGXFSZ, Arc::default())?;
    let unless_ignored =
        [SIGHUP, SIGUSR1, SIGXCPU].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(unless_ignored))?;
    let listener = move || {
        let mut signals = signals.forever();
        let (first, since) = (signals.next()?, Instant::now());
        CAUGHT.store(first, SeqCst);
        stop.store(true, SeqCst);
        // The others repeat by themselves, as SIGXCPU does every second, and mean no impatience.
        let insists = |&signal: &i32| {
            first == SIGINT || signal == SIGINT || signal == SIGTERM && since.elapsed() >= GRACE
        };
        let last = signals.find(insists)?;
        CAUGHT.store(last, SeqCst);
        pass_on_ctrl_c();
        low_level::exit(128 + last)
    };
    std::thread::Builder::new().spawn::<_, Option<()>>(listener).map(drop)
}

/// Whether the process was started with a signal ignored, as `nohup` does.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no crate offers this question safely")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null new action only reads the current one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn listen(stop: Arc<AtomicBool>) -> io::Result<()> {
    // Handlers run in this order, so the first Ctrl-C finds the flag still clear.
    signal_hook::flag::register_conditional_shutdown(SIGINT, 128 + SIGINT, stop.clone())?;
    signal_hook::flag::register(SIGINT, stop).map(drop)
}
