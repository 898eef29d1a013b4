//! A progress bar on a terminal, and an occasional line in a log.

use std::{
    ops::Range,
    sync::mpsc::{self, RecvTimeoutError::Timeout},
    thread,
    time::{Duration, Instant},
};

use bingosim::sim::Control;
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::{console, summary::format};

const REDRAW: Duration = Duration::from_millis(100);
/// The wait between log lines starts at the first and doubles up to the second.
const LOG_WAITS: Range<Duration> = Duration::from_secs(5)..Duration::from_secs(600);

/// Does `work`, showing how far `control` has come through `trials`, if those are given.
pub fn watch<T>(control: &Control, trials: Option<Range<u64>>, work: impl FnOnce() -> T) -> T {
    let Some(trials) = trials else { return work() };
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("a valid template");
            let bar = ProgressBar::new(trials.end).with_style(style);
            let (started, mut next_line) = (Instant::now(), LOG_WAITS.start);
            while ended.recv_timeout(REDRAW) == Err(Timeout) {
                let (played, elapsed) = (control.played(), started.elapsed());
                let status = status(played, &trials, elapsed);
                if !bar.is_hidden() {
                    bar.set_position(trials.start + played);
                    bar.set_message(status);
                } else if elapsed >= next_line {
                    console::note(status);
                    next_line += next_line.min(LOG_WAITS.end);
                }
            }
            bar.finish_and_clear();
        });
        work()
    })
}

fn status(played: u64, trials: &Range<u64>, elapsed: Duration) -> String {
    let (done, rate) = (trials.start + played, played as f64 / elapsed.as_secs_f64());
    let left = Duration::try_from_secs_f64(trials.end.saturating_sub(done) as f64 / rate);
    format!(
        "{:3.0}% of {} trials, {}/s, {} left",
        (100.0 * done as f64 / trials.end as f64).floor(),
        format::rate(trials.end as f64),
        format::rate(rate),
        left.map_or("unknown time".into(), format::duration),
    )
}
