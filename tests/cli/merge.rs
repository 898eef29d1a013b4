//! Splitting, merging and resuming.

use crate::support::{Folder, assert_has};

const RUN: &str = "montecarlo --deck deck.csv --trials 30001 --seed 4 -q";

fn with_shards() -> Folder {
    let folder = Folder::new();
    for index in 0..3 {
        folder.run(&format!("{RUN} --shard {index}/3 --out s{index}.csv"));
    }
    folder.run(&format!("{RUN} --out whole.csv"));
    folder
}

#[track_caller]
fn assert_is_whole(folder: &Folder, name: &str) {
    for suffix in ["csv", "winners.csv", "cards.csv"] {
        assert!(
            folder.read(&format!("{name}.{suffix}")) == folder.read(&format!("whole.{suffix}")),
            "{suffix}"
        );
    }
}

#[test]
fn shards_merge_in_stages_to_the_bytes_of_the_whole_run() {
    let folder = with_shards();
    let stage = folder.run("merge s2.winners.csv s0.csv s0.json ./s0.cards.csv --out m.csv");
    assert_has(&stage.stderr, "trials 10000 to 19999 of seed 4 (shard 1/3)");
    assert_eq!(folder.run("merge s1.json m.csv --out all.csv").stderr, "");
    assert_is_whole(&folder, "all");

    folder.fails("merge s1.csv --out m.csv", 1, "unfinished");
    folder.run("merge s0.csv s1.csv s2.csv --out m.csv");
    assert_is_whole(&folder, "m");
}

#[test]
fn merge_refuses_what_would_count_wrongly_and_names_the_files() {
    let folder = with_shards();
    folder.run("montecarlo --trials 10 --out other.csv");
    folder.run("merge s0.csv --ties all --out ties.csv");
    folder.fails(
        "merge s1.csv whole.csv --out m.csv",
        1,
        "whole.csv and s1.csv: both hold trials 10000 to",
    );
    folder.fails(
        "merge s1.csv other.csv --out m.csv",
        1,
        "s1.csv and other.csv: they have different rules",
    );
    folder.fails("merge s1.csv ties.csv --out m.csv", 2, "--ties");
    folder.fails("merge s0.csv s1.csv --out s1.csv", 1, "an input");
    folder.edit_record("s2.json", "/format_version", 99);
    folder.fails("merge s2.csv --out m.csv", 1, "s2.json: the record has format version 99");
    assert!(!folder.path("m.csv").exists());
}

#[test]
fn one_run_is_written_again_under_another_tie_rule() {
    let folder = with_shards();
    let direct = folder.run(&format!("{RUN} --ties priority --out -")).stdout;
    assert_eq!(folder.run("merge whole.json --ties priority --out -").stdout, direct);
    folder.run("merge whole.json --ties priority --out whole.csv");
    assert_eq!(folder.read("whole.csv"), direct);
}

#[test]
fn counts_pass_two_to_the_32() {
    let (folder, count) = (Folder::new(), 3_000_000_000_u64);
    for seed in [1, 2] {
        folder.run(&format!("montecarlo --size 1 --trials 1 --seed {seed} --out {seed}.csv"));
        let tables = ["fair", "priority", "all"].map(|ties| format!("/counts/{ties}/Dia1/0"));
        for pointer in tables.iter().map(String::as_str).chain([
            "/asked/0/end",
            "/covered/0/end",
            "/winners/1",
        ]) {
            folder.edit_record(&format!("{seed}.json"), pointer, count);
        }
    }
    assert_has(&folder.run("merge 1.csv 2.csv --out -").stdout, "1,Dia1,diagonal,6000000000,1.0,");
}

#[test]
fn resume_starts_extends_and_fills_gaps_without_the_options() {
    let folder = with_shards();
    let started =
        folder.run("montecarlo --deck deck.csv --trials 777 --seed 4 --out a.csv --resume");
    assert_has(&started.stderr, "starting afresh");
    folder.run("merge s0.csv s2.csv --out b.csv");
    std::fs::remove_file(folder.path("deck.csv")).unwrap();
    folder.run("montecarlo --out a.csv --resume --trials 30001");
    folder.run("montecarlo --out b.csv --resume");
    assert_is_whole(&folder, "a");
    assert_is_whole(&folder, "b");
}

#[test]
fn resume_takes_the_same_command_again_and_refuses_another() {
    let folder = with_shards();
    let before = folder.read("s1.json");
    folder.run(&format!("{RUN} --shard 1/3 --out s1.csv --resume"));
    for (options, message) in [
        ("--seed 5", "--seed 4, not 5"),
        ("--need 2", "it plays 75-ball --deck"),
        ("--cards 4", "it plays 75-ball --deck"),
        ("--ties all", "--ties fair, not all"),
        ("--shard 0/3", "not --shard 0/3"),
        ("--trials 1e6", "a shard cannot change"),
    ] {
        folder.fails(&format!("montecarlo --out s1.csv --resume {options}"), 2, message);
    }
    folder.fails("montecarlo --out whole.csv --resume --trials 5", 2, "cannot be cut");
    assert_eq!(folder.read("s1.json"), before);
}
