//! A progress bar on a terminal, and an occasional line in a log.

use std::{
    ops::Range,
    sync::mpsc::{self, RecvTimeoutError::Timeout},
    thread,
    time::{Duration, Instant},
};

use bingosim::{
    Control, Game, Preset, Ties,
    exact::{Effort, ExactError, Solution, Solver},
};
use indicatif::{ProgressBar, ProgressStyle};

use super::{console, format};

const REDRAW: Duration = Duration::from_millis(100);
/// The wait between log lines doubles up to this.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// The positions that the bar can take.
const STEPS: u64 = 1000;

/// Given the time so far, the share of the work that is done and a line about it.
pub type Status<'a> = &'a (dyn Fn(Duration) -> (f64, String) + Sync);

/// Does `work` while showing its status. A log gets its first line after `wait_seconds`.
pub fn watch<T>(status: Status, wait_seconds: u64, quiet: bool, work: impl FnOnce() -> T) -> T {
    if quiet {
        return work();
    }
    thread::scope(|scope| {
        // Nothing is sent. The watcher wakes when `_working` is dropped, after the work.
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("a valid template");
            let bar = ProgressBar::new(STEPS).with_style(style);
            let started = Instant::now();
            let mut next_line = Duration::from_secs(wait_seconds);
            while ended.recv_timeout(REDRAW) == Err(Timeout) {
                let (share, line) = status(started.elapsed());
                if !bar.is_hidden() {
                    bar.set_position((share * STEPS as f64) as u64);
                    bar.set_message(line);
                } else if started.elapsed() >= next_line {
                    console::note(line);
                    next_line += next_line.min(LONGEST_WAIT);
                }
            }
            bar.finish_and_clear();
        });
        work()
    })
}

/// The time to do what is `left`, at the pace at which `done` took `elapsed`.
pub fn time_left(done: f64, left: f64, elapsed: Duration) -> String {
    let left = Duration::try_from_secs_f64(left.max(0.0) / done * elapsed.as_secs_f64());
    left.map_or("unknown time".into(), format::duration) + " left"
}

/// Does `work`, showing how far `control` has come through some `trials` of `game`.
pub fn play<T>(
    control: &Control,
    game: &Game,
    trials: Range<u64>,
    quiet: bool,
    work: impl FnOnce() -> T,
) -> T {
    let name = name_of(game);
    let status = |elapsed: Duration| {
        let played = control.played() as f64;
        let all = trials.end as f64;
        let done = trials.start as f64 + played;
        let line = format!(
            "{name}: {:3.0}% of {} trials, {}/s, {}",
            (100.0 * done / all).floor(),
            format::rate(all),
            format::rate(played / elapsed.as_secs_f64()),
            time_left(played, all - done, elapsed),
        );
        (done / all, line)
    };
    watch(&status, 5, quiet, work)
}

/// Such as `75-ball, 100,200 cards`, so that a slip in the options shows before the wait is over.
pub fn name_of(game: &Game) -> String {
    let card = match game.preset() {
        Preset::SixBySix => game.size().to_string(),
        named => named.to_string(),
    };
    match game.random_strips() {
        Some(strips) => format!("{card}, {}", format::counted(strips, "strip")),
        None => format!("{card}, {}", format::counted(game.cards(), "card")),
    }
}

/// Solves a game, showing how far it has come.
pub fn solve(
    game: &Game,
    ties: Ties,
    effort: Effort,
    control: &Control,
    quiet: bool,
) -> Result<Solution, ExactError> {
    let work = || Solver::new(effort).solve(game, ties, control);
    compute(&format!("Solving exactly: {}", name_of(game)), 1, control, quiet, work)
}

/// Does `work`, which has at most `steps` steps. Each adds 1 to [`Control::solved`] as it goes.
pub fn compute<T>(
    what: &str,
    steps: usize,
    control: &Control,
    quiet: bool,
    work: impl FnOnce() -> T,
) -> T {
    let before = control.solved();
    let status = |elapsed| match (control.solved() - before) / steps as f64 {
        0.0 => (0.0, format!("{what}, {} so far", format::duration(elapsed))),
        share => {
            let left = time_left(share, 1.0 - share, elapsed);
            (share, format!("{what}, {:.0}%, {left}", (100.0 * share).floor()))
        }
    };
    watch(&status, 1, quiet || steps == 0, work)
}
