//! What is written, where, and what is kept safe.

use std::{fs, process::Stdio};

use itertools::Itertools;

use crate::support::{Finished, Folder, assert_has};

#[test]
fn the_csv_has_a_row_for_every_turn_and_location() {
    let folder = Folder::new();
    folder.run("montecarlo --trials 1000 --seed 1 --out a.csv");
    let csv = folder.read("a.csv");
    let rows = csv.lines().collect_vec();
    assert_eq!(
        rows[0],
        "turn,location,kind,count,probability,ci_low,ci_high,exact,trials,cards,ties,game,seed"
    );
    assert_eq!(rows[1], "1,Dia1,diagonal,0,0.0,0.0,0.00382675848556,0.0,1000,1,fair,6x6,1");
    assert_has(rows[5 * 14 + 1], ",5.13401841675e-7,");
    assert_eq!(rows.len(), 1 + 36 * 14);
    assert_eq!(
        rows[1..]
            .iter()
            .map(|row| row.split(',').nth(3).unwrap().parse::<u64>().unwrap())
            .sum::<u64>(),
        1000
    );
    assert_eq!(folder.made(), ["a.csv", "a.json"]);
}

#[test]
fn standard_output_carries_the_csv_alone() {
    let folder = Folder::new();
    let piped =
        folder.run("montecarlo --cards 3 --trials 1000 --seed 1 --out - --simd scalar --threads 3");
    assert_eq!(folder.made(), [""; 0]);
    assert_has(&piped.stderr, "3 threads with scalar");
    folder.run("montecarlo --cards 3 --trials 1000 --seed 1 --out a.csv");
    assert_eq!(piped.stdout, folder.read("a.csv"));
}

#[test]
fn quiet_leaves_only_what_the_program_chose() {
    let folder = Folder::new();
    let given = folder.run("montecarlo --trials 10 --seed 1 --out a.csv --quiet");
    assert_eq!(given.stdout + &given.stderr, "");
    let chosen = folder.run("montecarlo --trials 10 --quiet");
    let seed = &folder.record(&chosen.stdout.trim().replace(".csv", ".json"))["asked"][0]["seed"];
    assert_eq!(chosen.stderr, format!("seed {seed}\n"));
    assert!(seed.as_u64().unwrap() < 1 << 32);
}

#[test]
fn default_names_differ_whenever_the_results_would() {
    let folder = Folder::new();
    let name = |options| folder.run(&format!("montecarlo --quiet {options}")).stdout;
    assert!(name("--trials 1e3 --seed 42").ends_with("6x6-1e3-seed42.csv\n"));
    let others = [
        "",
        "--ties all",
        "--cards 2",
        "--need 2",
        "--shard 0/2",
        "--shard 1/2",
        "--deck deck.csv",
    ];
    let drawn = ["--size 2 --pattern X./.X", "--size 2 --pattern .X/X."];
    assert!(
        others
            .iter()
            .chain(&drawn)
            .map(|other| folder
                .run(&format!("montecarlo -q --trials 1e3 --seed 42 {other}"))
                .stdout)
            .all_unique()
    );
}

#[test]
fn a_trace_shows_the_trials_that_are_counted() {
    let folder = Folder::new();
    let run = "montecarlo --game 75-ball --cards 5 --trials 600 --seed 2 --shard 1/2 --ties all";
    folder.run(&format!("{run} --out a.csv --trace t.csv"));
    assert_eq!(folder.run(&format!("{run} --out -")).stdout, folder.read("a.csv"));

    let (trace, csv) = (folder.read("t.csv"), folder.read("a.csv"));
    assert!(trace.starts_with("trial,turn,locations,board,card,draws\n300,"));
    let rows = |text: &str| {
        text.lines().skip(1).map(|row| row.split(',').map(String::from).collect_vec()).collect_vec()
    };
    let ends = rows(&trace).into_iter().flat_map(|row| {
        row[2].split(' ').map(|way| (row[1].clone(), way.to_owned())).collect_vec()
    });
    let counted = rows(&csv)
        .into_iter()
        .map(|row| ((row[0].clone(), row[1].clone()), row[3].parse().unwrap()));
    assert_eq!(ends.counts(), counted.filter(|&(_, count)| count > 0).collect());
}

#[test]
fn a_replaced_run_takes_its_side_files_along_but_not_a_users_own() {
    let folder = Folder::new();
    folder.run("montecarlo --deck deck.csv --trials 10 --out a.csv");
    assert_eq!(folder.made(), ["a.cards.csv", "a.csv", "a.json", "a.winners.csv"]);
    folder.run("montecarlo --cards 2 --trials 10 --out a.csv");
    assert_eq!(folder.made(), ["a.csv", "a.json", "a.winners.csv"]);
    folder.write("a.cards.csv", "mine");
    folder.run("montecarlo --trials 10 --out a.csv");
    assert_eq!(folder.made(), ["a.cards.csv", "a.csv", "a.json"]);
}

#[test]
fn ids_stay_text() {
    let folder = Folder::new();
    let deck =
        folder.read("deck.csv").replace("0002", "=1+1").replace("0003", "\"@Zoë, \"\"Z\"\"\"");
    folder.write("deck.csv", &deck);
    folder.run("montecarlo --deck deck.csv --trials 10 --out a.csv");
    for row in ["1,0001,", "2,'=1+1,", "3,\"'@Zoë, \"\"Z\"\"\","] {
        assert_has(&folder.read("a.cards.csv"), row);
    }
}

#[test]
fn play_reads_standard_input_and_writes_every_winner() {
    let folder = Folder::new();
    let game = fs::File::open(folder.path("game.txt")).unwrap();
    let played = Finished::from(folder.command("play - --out -").stdin(game).output().unwrap());
    assert!(played.stdout.starts_with("rank,board,turn,number,locations,unmarked,score\n1,1,21,"));
    assert!(played.stdout.ends_with(",2056\n"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    for arguments in [
        "montecarlo --balls 1000 --out - -q --seed 1",
        "montecarlo --trace - --trials 1e12 -q --seed 1",
        "exact",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = Finished::from(
            folder.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap(),
        );
        assert_eq!((ended.status, ended.stderr.as_str()), (Some(0), ""), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn links_and_devices_are_written_through() {
    let folder = Folder::new();
    for (target, link) in [("real.txt", "a.csv"), ("/dev/null", "null.csv")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
        folder.run(&format!("montecarlo --trials 10 --out {link}"));
        assert!(folder.path(link).is_symlink());
    }
    assert!(folder.read("real.txt").starts_with("turn,"));
    assert_eq!(folder.made(), ["a.csv", "a.json", "null.csv", "real.txt"]);
}

/// The record fits under this limit on file size and the CSV does not, as on a disk that fills.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_all_the_old_files_whole() {
    let folder = Folder::new();
    folder.run("montecarlo --trials 10 --out a.csv");
    let before = [folder.read("a.csv"), folder.read("a.json")];
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "ulimit -f 20; exec \"$0\" montecarlo --trials 20 --out a.csv",
        env!("CARGO_BIN_EXE_bingosim"),
    ]);
    let failed = Finished::from(limited.current_dir(folder.path("")).output().unwrap());
    assert_eq!(failed.status, Some(1));
    assert_has(&failed.stderr, "cannot write a.csv");
    assert_eq!([folder.read("a.csv"), folder.read("a.json")], before);
    assert_eq!(folder.made(), ["a.csv", "a.json"]);
}
