//! `sweep`, and the strips that it shares with `deal` and `montecarlo`.

use std::fs;

use crate::support::{Folder, assert_has};

#[test]
fn a_point_has_the_files_and_the_table_of_montecarlo() {
    let folder = Folder::new();
    let options = "--size 3 --trials 2e3 --seed 9 --ties priority --mine 1 -q";
    folder.run(&format!("sweep --vary cards=1..5:4 {options} --out s.csv"));
    let mut table = String::new();
    for cards in [1, 5] {
        let run = folder.run(&format!("montecarlo --cards {cards} {options} --summary -"));
        table += run.stdout.split_once('\n').unwrap().1;
        let name = run.stderr.trim();
        assert_eq!(folder.read(name), folder.read(&name.replace("results", "s.runs")));
    }
    assert_eq!(folder.read("s.csv").split_once('\n').unwrap().1, table);
}

#[test]
fn the_same_command_keeps_its_seed_and_plays_only_what_is_missing() {
    let folder = Folder::new();
    let sweep = "sweep --vary size=2,3 --trials 1e3 --out s.csv";
    folder.run(sweep);
    let (table, seed) = (folder.read("s.csv"), folder.read("s.runs/seed.txt"));
    let record = |side| format!("s.runs/6x6-size{side}x{side}-1e3-seed{}.json", seed.trim());
    folder.edit_record(&record(2), "/seconds", 59);
    fs::remove_file(folder.path(&record(3))).unwrap();
    folder.run(sweep);
    assert_eq!(folder.read("s.csv"), table);
    assert_eq!(folder.record(&record(2))["seconds"], 59.0);

    folder.write(&record(3), "{}");
    folder.fails(sweep, 1, "it is not the run of this point");
}

#[test]
fn points_that_are_no_game_or_too_small_to_answer_get_a_note() {
    let run = Folder::new().run("sweep --free --vary size=3..5 --by 9 --mine 2");
    assert_has(&run.stderr, "skipped --vary size=4x4: --free needs a centre cell");
    assert_has(&run.stderr, "--mine is too large for every point");
    assert_has(&run.stdout, "By 9 3x3 8 exact 3.47 2-5 30.71% 30.71% 38.57% 5x5 24 exact");
}

#[test]
fn a_mistake_names_its_vary_and_nothing_is_played() {
    let folder = Folder::new();
    for (options, message) in [
        ("--vary cards=1,000", "write 1000 or 1k"),
        ("--vary colour=red", "cards, strips, size"),
        ("--vary size=8..3", "size=8..3: expected the smaller end first"),
        ("--vary pattern=line,kyte", "pattern=kyte: there is no pattern"),
        ("--vary cards=1..101 --vary balls=101..200", "10100 combinations"),
        ("--vary cards=1,2 --cards 3", "--vary cards=1,2 cannot be used with --cards"),
        ("--vary size=2,4 --free", "no point of the sweep is a game. --vary size=2x2"),
        ("--vary strips=1,2 --mine 7", "--vary strips=2: --mine 7 must be a multiple of 6"),
    ] {
        folder.fails(&format!("sweep {options} --trials 1e18 --out s.csv"), 2, message);
        assert_eq!(folder.made(), [""; 0], "{options}");
    }
}

#[test]
fn strips_are_the_deck_that_deal_writes_with_that_seed() {
    let folder = Folder::new();
    folder.run("deal --strips 3 --seed 4 --out book.csv");
    let run = "montecarlo --trials 1e3 --seed 4 --mine 6";
    let strips = folder.run(&format!("{run} --strips 3 --out a.csv --summary a.s.csv"));
    assert_has(&strips.stdout, "the figures are for this one");
    folder.run(&format!("{run} --deck book.csv --out b.csv"));
    for file in ["csv", "cards.csv"] {
        assert_eq!(folder.read(&format!("a.{file}")), folder.read(&format!("b.{file}")));
    }
    let swept = folder.run("sweep --vary strips=3 --trials 1e3 --seed 4 --mine 6 --out -");
    assert_eq!(swept.stdout, folder.read("a.s.csv"));
    folder.fails("montecarlo --game 75-ball --strips 3", 2, "takes no other game");
}

#[test]
fn each_new_name_gives_the_rows_of_montecarlo_with_that_option() {
    let folder = Folder::new();
    let rows = |command: String| {
        let table = folder.run(&format!("{command} --size 3 --balls 12 --summary - -q")).stdout;
        table.split_once('\n').unwrap().1.to_owned()
    };
    for (fixed, vary, points) in [
        ("--trials 100 --seed 1", "free=yes,NO", ["--free", "--no-free"]),
        ("--trials 100 --seed 1", "ranges=no,yes", ["--no-ranges", "--ranges"]),
        ("--seed 1", "trials=10,1e3", ["--trials 10", "--trials 1000"]),
        // No trials are given and the game can be solved, but each seed must be played.
        ("", "seed=0..1", ["--seed 0", "--seed 1"]),
    ] {
        let alone = points.map(|point| rows(format!("montecarlo {fixed} {point}")));
        assert_eq!(rows(format!("sweep {fixed} --vary {vary}")), alone.concat(), "{vary}");
    }
}

#[test]
fn an_option_cannot_be_both_fixed_and_varied() {
    let folder = Folder::new();
    for options in [
        "--vary free=yes --no-free",
        "--vary ranges=no --ranges",
        "--vary seed=1,2 --seed 3",
        "--vary trials=10,20 --precision 0.1",
    ] {
        folder.fails(&format!("sweep {options}"), 2, "cannot be used with");
    }
}

#[test]
fn each_seed_deals_its_own_strips_and_keeps_its_own_run() {
    let folder = Folder::new();
    folder.run("sweep --strips 1 --vary seed=3,4 --trials 100 --out s.csv");
    for seed in [3, 4] {
        let name =
            folder.run(&format!("montecarlo --strips 1 --seed {seed} --trials 100 -q")).stdout;
        assert_eq!(
            folder.read(name.trim()),
            folder.read(&name.trim().replace("results", "s.runs"))
        );
    }
    assert!(!folder.path("s.runs/seed.txt").exists());
}
