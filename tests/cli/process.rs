//! A running command, watched through `/proc` so that tests wait for events and not for a time.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Output, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Ends its process if a test fails before it does.
pub struct Running(Option<Child>);

/// Whether a mask of signals in `/proc/PROCESS/status`, such as `SigIgn`, holds `signal`.
pub fn has_signal(process: &str, mask: &str, signal: i32) -> bool {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let bits = status.lines().find_map(|line| line.strip_prefix(mask)?.strip_prefix(':')).unwrap();
    u128::from_str_radix(bits.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self::with_stdout(command, Stdio::piped())
    }

    pub fn with_stdout(command: &mut Command, stdout: impl Into<Stdio>) -> Self {
        Self(Some(command.stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()))
    }

    fn id(&self) -> String {
        self.0.as_ref().unwrap().id().to_string()
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child().try_wait().unwrap().is_some()
    }

    /// The processor time that it has used, in hundredths of a second.
    pub fn work(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.id())).unwrap();
        stat.rsplit_once(") ").unwrap().1.split(' ').nth(11).unwrap().parse().unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, mut event: impl FnMut(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !event(self) {
            assert!(!self.has_ended() && started.elapsed() < PATIENCE);
            sleep(Duration::from_millis(5));
        }
        self
    }

    /// Waits until a signal would ask it to save. It starts to catch this signal last of all.
    pub fn until_it_catches_signals(&mut self) -> &mut Self {
        self.until(|run| has_signal(&run.id(), "SigCgt", libc::SIGXFSZ))
    }

    /// Waits until it has done enough further work to have played some trials.
    pub fn until_it_plays(&mut self) -> &mut Self {
        let before = self.until_it_catches_signals().work();
        self.until(|run| run.work() >= before + 10)
    }

    pub fn first_line_of_stderr(&mut self) -> String {
        BufReader::new(self.child().stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    pub fn send(&mut self, signal: i32) -> &mut Self {
        let kill = format!("kill -{signal} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Sends a signal and waits until it has arrived, since two that wait together count as one.
    pub fn deliver(&mut self, signal: i32) -> &mut Self {
        self.send(signal).until(|run| !has_signal(&run.id(), "ShdPnd", signal))
    }

    /// Lets time pass for it at no cost in work.
    pub fn pause_for(&mut self, time: Duration) -> &mut Self {
        self.send(libc::SIGSTOP);
        sleep(time);
        self.send(libc::SIGCONT)
    }

    pub fn output(&mut self) -> Output {
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| _ = (child.kill(), child.wait()));
    }
}
