//! Real processes, stopped by real signals.

use std::{
    ffi::OsStr,
    fs::{self, File},
    os::unix::{ffi::OsStrExt, process::ExitStatusExt},
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM, SIGUSR1, SIGXCPU};

use crate::{
    process::{Running, has_signal},
    support::{Finished, Folder, assert_has},
};

const RUN: &str = "montecarlo --game 30-ball --cards 7 --seed 6 --threads 1";
/// A hall that takes seconds to solve, because few of its columns are alike.
const SLOW_TO_SOLVE: &str =
    "--size 2x4 --balls 300 --ranges --pattern XXXX/....,XXX./X... --cards 2";

/// A run that would take years.
fn endless(folder: &Folder, options: &str) -> Command {
    folder.command(&format!("{RUN} --trials 1e17 {options}"))
}

fn stop(running: &mut Running, signal: i32) -> Finished {
    running.send(signal).output().into()
}

fn last_trial(folder: &Folder, record: &str) -> u64 {
    folder.record(record)["covered"].as_array().unwrap().last().unwrap()["end"].as_u64().unwrap()
}

/// Resumes the run for a little longer, and compares it with one that never stopped.
fn assert_resumes(folder: &Folder, run: &str, stem: &str) {
    let trials = last_trial(folder, &format!("{stem}.json")) + 1000;
    folder.run(&format!("montecarlo --out '{stem}.csv' --resume --trials {trials}"));
    let unbroken = folder.run(&format!("{run} --trials {trials} --out -")).stdout;
    assert!(folder.read(&format!("{stem}.csv")) == unbroken);
}

#[test]
fn a_signal_saves_the_run_and_says_how_to_continue() {
    // What these tests were started to ignore, as by `nohup`, the command ignores too.
    let optional = [SIGHUP, SIGUSR1, SIGXCPU].into_iter();
    for signal in optional.filter(|&s| !has_signal("self", "SigIgn", s)).chain([SIGINT, SIGTERM]) {
        let folder = Folder::new();
        let mut running = Running::start(&mut endless(&folder, "--out 'my run.csv'"));
        let stopped = stop(running.until_it_plays(), signal);
        assert_eq!(stopped.status, Some(128 + signal));
        assert_has(&stopped.stdout, "trials so far");
        assert_has(&stopped.stderr, "montecarlo --resume --out 'my run.csv'");
        assert_eq!(folder.made(), ["my run.csv", "my run.json", "my run.winners.csv"]);

        folder.fails(
            &format!("{RUN} --trials 1e17 --out 'my run.csv'"),
            1,
            "--resume continues it",
        );
        assert_resumes(&folder, RUN, "my run");
    }
}

#[test]
fn a_hangup_that_was_ignored_at_the_start_stays_ignored_and_a_ctrl_c_does_not() {
    let (folder, mut shell) = (Folder::new(), Command::new("sh"));
    let script = format!("trap '' HUP INT; exec \"$0\" {RUN} --trials 1e17 --out a.csv");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_bingosim")]).current_dir(folder.path(""));
    let mut running = Running::start(&mut shell);
    running.until_it_plays().send(SIGHUP).until_it_plays();
    assert_eq!(stop(&mut running, SIGINT).status, Some(130));
}

#[test]
fn on_a_terminal_ctrl_c_saves_and_then_kills_so_that_a_shell_loop_ends() {
    let (folder, terminal) = (Folder::new(), File::create("/dev/ptmx").unwrap());
    let mut running = Running::with_stdout(&mut endless(&folder, "--out a.csv -q"), terminal);
    assert_eq!(running.until_it_plays().send(SIGINT).output().status.signal(), Some(SIGINT));
    assert!(last_trial(&folder, "a.json") > 0);
}

/// Opening a pipe that nobody reads blocks, so this process cannot finish stopping.
fn blocked(folder: &Folder) -> Running {
    assert!(Command::new("mkfifo").arg(folder.path("trace")).status().unwrap().success());
    let mut running = Running::start(&mut endless(folder, "--out a.csv --trace trace"));
    running.until_it_catches_signals();
    running
}

#[test]
fn a_second_signal_exits_at_once() {
    assert_eq!(stop(blocked(&Folder::new()).deliver(SIGINT), SIGTERM).status, Some(143));
}

#[test]
fn the_two_signals_of_timeout_leave_time_to_save() {
    let folder = Folder::new();
    let mut running = blocked(&folder);
    running.deliver(SIGTERM).deliver(SIGTERM);
    let trace = folder.path("trace");
    std::thread::spawn(move || fs::read(trace));
    assert_eq!(running.output().status.code(), Some(143));
    assert!(last_trial(&folder, "a.json") > 0);
}

#[test]
fn a_repeated_sigterm_exits_once_the_save_has_had_five_seconds() {
    let folder = Folder::new();
    let (mut running, started) = (blocked(&folder), Instant::now());
    while !running.has_ended() {
        assert!(started.elapsed().as_secs() < 120);
        running.send(SIGTERM);
        sleep(Duration::from_millis(100));
    }
    assert!(started.elapsed().as_secs() >= 5);
    assert_eq!(running.output().status.code(), Some(143));
}

/// This game's CSV has 14 MB, which must not make the checkpoints rarer.
#[test]
fn a_killed_run_resumes_from_its_checkpoint_and_is_locked_until_then() {
    let (folder, checkpoint) = (Folder::new(), Duration::from_secs(10));
    let run = "montecarlo --size 8 --balls 1000 --pattern six-pack,nine-pack --seed 6 --threads 1";
    let mut running =
        Running::start(&mut folder.command(&format!("{run} --trials 1e17 --out a.csv")));
    running.until_it_plays().pause_for(checkpoint).until(|_| folder.path("a.csv").exists());
    let first = last_trial(&folder, "a.json");
    let work = running.until_it_plays().pause_for(checkpoint).work();
    running.until(|run| last_trial(&folder, "a.json") > first || run.work() > work + 300);
    assert!(last_trial(&folder, "a.json") > first);

    folder.fails("montecarlo --out a.csv --resume", 1, "another bingosim is writing it");
    folder.fails("montecarlo --out a.csv --force", 1, "another bingosim is writing it");
    let killed = stop(&mut running, SIGKILL);
    assert_eq!(killed.status, None);
    assert_has(&killed.stderr, "8x8, 1 card:");
    assert_has(&killed.stderr, "years left");
    assert_resumes(&folder, run, "a");
}

#[test]
fn what_a_killed_run_leaves_goes_when_it_is_next_written() {
    let folder = Folder::new();
    let mut running = Running::start(&mut endless(&folder, "--out a.csv --trace t.csv"));
    stop(running.until_it_plays(), SIGKILL);
    folder.run("montecarlo --trials 10 --out a.csv --trace t.csv --force");
    assert_eq!(folder.made(), ["a.csv", "a.json", "t.csv"]);
}

#[test]
fn the_printed_command_resumes_a_run_of_any_name() {
    let (folder, name) = (Folder::new(), OsStr::from_bytes(b"--out=-it's $HOME\n\xff.csv"));
    let stopped = stop(Running::start(endless(&folder, "-q").arg(name)).until_it_plays(), SIGTERM);
    let command = format!("{} --dry-run", stopped.stderr.lines().last().unwrap());
    let again = Command::new("bash").args(["-c", &command]).current_dir(folder.path("")).output();
    assert_has(&Finished::from(again.unwrap()).stdout, "100,000,000,000,000,000 trials, seed 6");
}

#[test]
fn a_long_solution_shows_progress_and_a_run_need_not_wait_for_it() {
    let folder = Folder::new();
    let run = format!("montecarlo {SLOW_TO_SOLVE} --trials 10 --threads 1 --out a.csv");
    let mut running = Running::start(&mut folder.command(&run));
    running.until_it_plays().pause_for(Duration::from_secs(1));
    assert_has(&running.first_line_of_stderr(), "Solving exactly");
    let stopped = stop(&mut running, SIGTERM);
    assert_eq!(stopped.status, Some(143));
    assert_has(&stopped.stderr, "all 10 trials, before the exact column was ready");
    assert_eq!(last_trial(&folder, "a.json"), 10);
}

#[test]
fn a_stopped_sweep_keeps_what_is_finished_and_continues() {
    let folder = Folder::new();
    let sweep = "sweep --vary cards=1,1e4 --trials 1e6 --seed 1 --threads 1 --out s.csv";
    let record = "6x6-cards10000-1e6-seed1.json";
    let [large, lock] = [format!("s.runs/{record}"), format!("s.runs/.{record}.lock")];
    let mut reached = 0;
    for _ in 0..2 {
        let mut running = Running::start(&mut folder.command(sweep));
        let stopped = stop(running.until(|_| folder.path(&lock).exists()).until_it_plays(), SIGINT);
        assert_eq!(stopped.status, Some(130));
        assert_has(&stopped.stderr, "Stopped after 1 of 2 points. The same command continues.");
        assert!(folder.read("s.csv").ends_with(",1,fair,1000000,1\n"));
        assert!(last_trial(&folder, &large) > reached);
        reached = last_trial(&folder, &large);
        fs::remove_file(folder.path("s.csv")).unwrap();
    }
}

/// A deck so large that estimating these turns takes far longer than its ten games.
const SLOW_TO_ESTIMATE: &str =
    "--strips 3000 --pattern full-house --trials 10 --seed 1 --threads 1";
const RARE_TURNS: &str = "--by 15..36 --summary s.csv";

#[test]
fn a_long_estimate_comes_after_the_save_shows_progress_and_can_be_stopped() {
    let folder = Folder::new();
    for (command, saved) in [
        (format!("montecarlo {SLOW_TO_ESTIMATE} --out a.csv"), "a.csv"),
        ("merge a.csv --out m.csv".into(), "m.csv"),
        ("report a.csv".into(), "a.csv"),
    ] {
        let mut running = Running::start(&mut folder.command(&format!("{command} {RARE_TURNS}")));
        running.until(|_| folder.path(saved).exists()).until_it_plays();
        let progress = running.pause_for(Duration::from_secs(1)).first_line_of_stderr();
        assert_has(&progress, "Estimating rare chances");
        assert_eq!(stop(&mut running, SIGTERM).status, Some(143), "{command}");
        assert_eq!(last_trial(&folder, &saved.replace("csv", "json")), 10);
        assert!(!folder.path("s.csv").exists(), "a summary without its estimates: {command}");
    }
}

#[test]
fn a_sweep_that_is_stopped_in_an_estimate_keeps_the_run_and_not_the_point() {
    let folder = Folder::new();
    let sweep = format!("sweep {SLOW_TO_ESTIMATE} {RARE_TURNS} --vary ties=fair --out t.csv");
    let has_a_run = || {
        let mut files = fs::read_dir(folder.path("t.runs")).into_iter().flatten().flatten();
        files.any(|file| file.file_name().to_string_lossy().ends_with("seed1.csv"))
    };
    let mut running = Running::start(&mut folder.command(&sweep));
    let stopped = stop(running.until(|_| has_a_run()).until_it_plays(), SIGTERM);
    assert_has(&stopped.stderr, "Stopped after 0 of 1 point. The same command continues.");
    assert_eq!(folder.made(), ["t.runs"]);
}

#[test]
fn a_stopped_solution_leaves_no_file_and_no_lock() {
    let folder = Folder::new();
    let exact = format!("exact {SLOW_TO_SOLVE} --out a.csv --summary s.csv");
    let stopped = stop(Running::start(&mut folder.command(&exact)).until_it_plays(), SIGTERM);
    assert_eq!((stopped.status, folder.made()), (Some(143), Vec::new()));
}

#[test]
fn a_command_that_has_nothing_to_save_leaves_no_lock() {
    let folder = Folder::new();
    let mut running = Running::start(&mut folder.command("deal --strips 1e5 --out a.csv"));
    let stopped = stop(running.until(|_| folder.path(".a.csv.lock").exists()), SIGINT);
    assert_eq!((stopped.status, folder.made()), (Some(130), Vec::new()));
}
