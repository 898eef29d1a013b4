//! The plan of outputs that all commands share, and what it keeps safe.

use std::fs;

use crate::support::{Folder, project};

#[cfg(target_os = "linux")]
#[test]
fn any_two_commands_that_write_one_path_exclude_each_other() {
    use crate::process::Running;

    let folder = Folder::new();
    folder.run("montecarlo --size 2 --trials 10 --out old.csv");
    let writers = [
        "montecarlo --trials 10 --out",
        "montecarlo --trials 10 --out other.csv --trace",
        "sweep --vary size=2 --out",
        "exact --size 2 --summary",
        "report old.csv --out",
        "merge old.csv --out",
        "deal --out",
        "play game.txt --out",
    ];
    for first in [
        "sweep --vary size=2 --trials 1e17 --out same.csv",
        "montecarlo --trials 1e17 --out same.csv",
        "montecarlo --trials 1e17 --out long.csv --summary same.csv",
    ] {
        let mut running = Running::start(&mut folder.command(&format!("{first} --threads 1")));
        running.until_it_catches_signals().send(libc::SIGSTOP);
        for second in writers {
            let second = format!("{second} ./same.csv --force");
            folder.fails(&second, 1, "same.csv: another bingosim is writing it");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn two_sweeps_do_not_share_a_folder_of_runs() {
    let (folder, sweep) = (Folder::new(), "sweep --vary size=2 --trials 1e17 --threads 1");
    let mut first = folder.command(&format!("{sweep} --out s.csv"));
    let mut running = crate::process::Running::start(&mut first);
    running.until_it_catches_signals();
    folder.fails(&format!("{sweep} --out s.html"), 1, "s.runs: another bingosim is writing it");
}

#[test]
fn a_sweep_replaces_only_a_seed_file_of_its_own() {
    let (folder, sweep) = (Folder::new(), "sweep --vary size=2 --trials 10 --out s.csv");
    fs::create_dir(folder.path("s.runs")).unwrap();
    for mine in ["tomato seeds\n", "2024\n"] {
        folder.write("s.runs/seed.txt", mine);
        folder.fails(&format!("{sweep} --seed 1"), 1, "seed.txt: it is not the seed of a run");
        assert_eq!(folder.read("s.runs/seed.txt"), mine);
    }
    folder.run(&format!("{sweep} --seed 1 --force"));
    folder.run(&format!("{sweep} --seed 2"));
    assert_eq!(folder.read("s.runs/seed.txt"), "2\n");
}

#[test]
fn a_sweep_keeps_off_a_users_file_with_the_name_of_a_side_file() {
    let (folder, name) = (Folder::new(), "s.runs/6x6-cards2-10-seed1.winners.csv");
    fs::create_dir(folder.path("s.runs")).unwrap();
    folder.write(name, "mine");
    folder.fails(
        "sweep --vary cards=2 --trials 10 --seed 1 --out s.csv",
        1,
        "it is not a side file",
    );
    assert_eq!(folder.read(name), "mine");
}

/// The files are from release 0.2.0. The second run has only 400 of its 1,000 trials.
#[test]
fn a_released_sweep_folder_resumes() {
    let (folder, sample) = (Folder::new(), project("tests/data/sweeps"));
    fs::create_dir(folder.path("v1.runs")).unwrap();
    for file in fs::read_dir(sample.join("v1.runs")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path("v1.runs").join(file.file_name())).unwrap();
    }
    fs::copy(sample.join("v1.csv"), folder.path("v1.csv")).unwrap();
    let (released, unfinished) =
        (folder.read("v1.csv"), "v1.runs/6x6-size2x2-cards2-1e3-seed5.json");
    folder.edit_record(unfinished, "/seconds", 50);

    folder.run("sweep --size 2 --vary cards=1,2 --trials 1e3 --out v1.csv");
    let (table, record) = (folder.read("v1.csv"), folder.record(unfinished));
    assert_eq!(released.lines().find(|row| !table.contains(row)), None);
    assert_eq!(record["covered"][0]["end"], 1000);
    assert!(record["seconds"].as_f64() >= Some(50.0), "it went on, and did not start afresh");
}

#[test]
fn a_name_without_csv_does_not_take_the_record_of_the_one_with_it() {
    let folder = Folder::new();
    folder.run("montecarlo --size 2 --cards 2 --trials 10 --out hall.csv");
    folder.fails("montecarlo --trials 10 --out hall", 1, "it is the record of hall.csv");
    assert_eq!(folder.made(), ["hall.csv", "hall.json", "hall.winners.csv"]);
}

#[cfg(unix)]
#[test]
fn resuming_through_a_link_does_not_replace_the_csv_of_a_long_run() {
    let folder = Folder::new();
    folder.run("montecarlo --size 2 --trials 10 --out long.csv");
    folder.edit_record("long.json", "/seconds", 3600);
    std::os::unix::fs::symlink("long.csv", folder.path("link.csv")).unwrap();
    folder.fails("montecarlo --trials 10 --out link.csv --resume", 1, "took 60 min");
}

#[test]
fn every_command_can_be_quiet_and_still_writes() {
    let folder = Folder::new();
    for (command, file) in [
        ("montecarlo --size 2 --trials 10 --seed 1 --out", "a.csv"),
        ("exact --size 2 --summary", "b.csv"),
        ("sweep --vary size=2 --out", "c.csv"),
        ("merge a.csv --out", "d.csv"),
        ("report a.csv --out", "e.html"),
        ("deal --seed 1 --out", "f.csv"),
        ("play game.txt --out", "g.csv"),
    ] {
        let run = folder.run(&format!("{command} {file} --quiet"));
        assert_eq!(run.stdout + &run.stderr, "", "{command}");
        assert!(folder.read(file).len() > 50, "{command}");
    }
}
