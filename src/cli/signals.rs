//! Signals that ask a run to stop and save itself. `docs/long-runs.md` gives the rules.

use std::{
    io::{self, IsTerminal, Read},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicI32, Ordering::SeqCst},
    },
};

use bingosim::Control;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    low_level,
};

use super::{
    failure::{Failure, Result},
    files,
};

/// The first signal that came, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);
/// Whether the supervising program has died.
static IS_ORPHANED: AtomicBool = AtomicBool::new(false);
/// The flag that stops the work, once there is work that can be stopped.
static STOP: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on, a signal stops the work of this control and not the process.
pub fn catch() -> Result<Control> {
    let stop = STOP.get_or_init(Arc::default).clone();
    listen()?;
    // A limit on file size then fails the write, which is reported, and not the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())
        .map_err(cannot_catch)?;
    Ok(Control::stopped_by(stop))
}

/// From now on, a signal that ends the process leaves no temporary file.
pub fn listen() -> Result {
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    if !IS_LISTENING.swap(true, SeqCst) {
        start_listener().map_err(cannot_catch)?;
    }
    Ok(())
}

fn cannot_catch(error: io::Error) -> Failure {
    Failure::File(format!("cannot catch signals: {error}"))
}

/// Asks the work to stop and save itself. If there is none yet, the process ends as by `signal`.
fn stop_or_exit(signal: i32) {
    match STOP.get() {
        Some(stop) => stop.store(true, SeqCst),
        None => exit_at_once(signal),
    }
}

fn exit_at_once(signal: i32) -> ! {
    CAUGHT.store(signal, SeqCst);
    files::remove_temporary_files();
    before_exit();
    low_level::exit(128 + signal)
}

/// Stops the work when standard input gets a byte or ends, as it does if the supervising program
/// dies. Unlike a signal, this never counts as a second request, so it cannot cut a save short.
pub fn stop_with_supervisor() {
    std::thread::spawn(|| {
        IS_ORPHANED.store(io::stdin().read_exact(&mut [0]).is_err(), SeqCst);
        stop_or_exit(SIGTERM);
    });
}

/// How a command ends if a signal cut its work short.
pub fn stopped() -> Failure {
    match CAUGHT.load(SeqCst) {
        0 => Failure::Stopped(SIGINT as u8),
        signal => Failure::Stopped(signal as u8),
    }
}

/// Ends a command that has nothing to save, if a stop was asked for.
pub fn check(control: &Control) -> Result {
    if control.is_stopped() { Err(stopped()) } else { Ok(()) }
}

/// The last thing that the process does, however it ends.
pub fn before_exit() {
    // A supervisor that has died will neither read its temporary files nor remove them.
    if let Some(folder) = std::env::var_os("BINGOSIM_SCRATCH")
        && IS_ORPHANED.load(SeqCst)
    {
        _ = std::fs::remove_dir_all(folder);
    }
    // A shell ends a loop only when it sees the process die by the Ctrl-C.
    if CAUGHT.load(SeqCst) == SIGINT && (io::stdout().is_terminal() || io::stderr().is_terminal()) {
        _ = low_level::emulate_default_handler(SIGINT);
    }
}

#[cfg(unix)]
fn start_listener() -> io::Result<()> {
    use std::time::{Duration, Instant};

    use signal_hook::{consts::*, iterator::Signals};

    /// `timeout` and batch systems send their signal twice, so a repeat waits this long for a save.
    const GRACE: Duration = Duration::from_secs(5);

    let unless_ignored =
        [SIGHUP, SIGUSR1, SIGXCPU].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(unless_ignored))?;
    let listener = move || {
        let mut signals = signals.forever();
        let first = signals.next()?;
        let since = Instant::now();
        CAUGHT.store(first, SeqCst);
        stop_or_exit(first);
        // A second signal ends the process unsaved only if it comes from somebody who will not
        // wait. Some signals repeat by themselves, as SIGXCPU does every second.
        let insists = |&signal: &i32| {
            first == SIGINT || signal == SIGINT || signal == SIGTERM && since.elapsed() >= GRACE
        };
        exit_at_once(signals.find(insists)?)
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

/// Here a handler can only set a flag, so a thread watches that.
#[cfg(not(unix))]
fn start_listener() -> io::Result<()> {
    let has_come = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, has_come.clone())?;
    let wait = move || {
        while !has_come.swap(false, SeqCst) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    };
    let listener = move || {
        wait();
        CAUGHT.store(SIGINT, SeqCst);
        stop_or_exit(SIGINT);
        wait();
        exit_at_once(SIGINT)
    };
    std::thread::Builder::new().spawn::<_, ()>(listener).map(drop)
}
