//! Real processes, stopped by real signals.

use std::{
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use crate::support::{Finished, Folder, assert_has};

const RUN: &str = "montecarlo --game 30-ball --cards 7 --seed 6 --threads 1";

/// Ends its process if a test fails before it does.
struct Running(Option<Child>);

impl Running {
    /// Starts a run that would take years, and waits until it has made the file `sign`.
    fn until(folder: &Folder, options: &str, sign: &str) -> Self {
        let mut command = folder.command(&format!("{RUN} --trials 1e17 {options}"));
        let mut running =
            Self(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()));
        while !folder.path(sign).exists() {
            assert_eq!(running.0.as_mut().unwrap().try_wait().unwrap(), None);
            sleep(Duration::from_millis(20));
        }
        running
    }

    fn signal(mut self, name: &str) -> Finished {
        let child = self.0.take().unwrap();
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| _ = (child.kill(), child.wait()));
    }
}

/// Resumes the run for a little longer, and compares it with one that never stopped.
fn assert_resumes(folder: &Folder, stem: &str) {
    let record = folder.record(&format!("{stem}.json"));
    let covered = record["covered"].as_array().unwrap();
    let trials = covered.last().unwrap()["end"].as_u64().unwrap() + 1000;
    folder.run(&format!("montecarlo --out '{stem}.csv' --resume --trials {trials}"));
    let unbroken = folder.run(&format!("{RUN} --trials {trials} --out -")).stdout;
    assert!(folder.read(&format!("{stem}.csv")) == unbroken);
}

#[test]
fn a_signal_saves_the_run_and_says_how_to_continue() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let folder = Folder::new();
        let running = Running::until(&folder, "--out 'my run.csv'", ".my run.json.lock");
        sleep(Duration::from_secs(2));
        let stopped = running.signal(signal);
        assert_eq!(stopped.status, Some(status));
        assert_has(&stopped.stdout, "trials so far");
        assert_has(&stopped.stderr, "montecarlo --resume --out 'my run.csv'");
        assert_eq!(folder.made(), ["my run.csv", "my run.json", "my run.winners.csv"]);

        folder.fails(
            &format!("{RUN} --trials 1e17 --out 'my run.csv'"),
            1,
            "--resume continues it",
        );
        assert_resumes(&folder, "my run");
    }
}

#[test]
fn a_killed_run_resumes_from_its_checkpoint_and_is_locked_until_then() {
    let folder = Folder::new();
    let running = Running::until(&folder, "--out a.csv", "a.json");
    folder.fails("montecarlo --out a.csv --resume", 1, "another bingosim is writing it");
    folder.fails("montecarlo --out a.csv --force", 1, "another bingosim is writing it");
    let killed = running.signal("KILL");
    assert_eq!(killed.status, None);
    assert_has(&killed.stderr, "years left");
    assert_resumes(&folder, "a");
}

/// Opening a pipe that nobody reads blocks, so this process cannot finish stopping.
#[test]
fn a_second_signal_exits_at_once() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("trace")).status().unwrap().success());
    let running = Running::until(&folder, "--out a.csv --trace trace", ".a.json.lock");
    sleep(Duration::from_secs(1));
    let id = running.0.as_ref().unwrap().id();
    Command::new("sh").args(["-c", &format!("kill -INT {id}")]).status().unwrap();
    sleep(Duration::from_millis(300));
    assert_eq!(running.signal("TERM").status, Some(143));
}
