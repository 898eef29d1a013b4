//! `sweep`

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
    fs::remove_file(folder.path(&record(3)).with_extension("csv")).unwrap();
    folder.run(sweep);
    assert_eq!(folder.read("s.csv"), table);
    assert_eq!(folder.record(&record(2))["seconds"], 59.0);

    folder.write(&record(3), "{}");
    folder.fails(sweep, 1, "it is not a run record");
}

#[test]
fn points_that_are_no_game_take_one_line_and_the_others_answer_what_they_can() {
    let run = Folder::new().run("sweep --free --vary size=3..5 --vary need=1,2 --by 9 --mine 2");
    let warnings: Vec<&str> = run.stderr.lines().collect();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert_has(warnings[0], "skipped 2 points: size=4x4 need=1 (--free needs a centre cell");
    assert_has(warnings[1], "--mine is too large for every point");
    assert_has(&run.stdout, "By 9 3x3 1 8 exact 3.47 2-5 30.71% 30.71% 38.57% 3x3 2");
}

#[test]
fn without_trials_a_point_is_simulated_only_if_it_cannot_be_solved() {
    let folder = Folder::new();
    folder.run("sweep --game 90-ball --vary cards=2,1 --seed 1 --out s.csv");
    let runs = fs::read_dir(folder.path("s.runs")).unwrap().map(|file| file.unwrap().path());
    let records: Vec<_> = runs.filter(|path| path.extension().unwrap() == "json").collect();
    assert_eq!(records, [folder.path("s.runs/90-ball-cards2-1e6-seed1.json")]);
    assert_eq!(column(&folder.read("s.csv"), "mean_turn", "cards"), ["2", "1"]);
}

/// One column of a summary table, in the rows of one statistic.
fn column(table: &str, statistic: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let place = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    let rows = reader.records().map(Result::unwrap).filter(|row| &row[0] == statistic);
    rows.map(|row| row[place].to_owned()).collect()
}

#[test]
fn an_aim_ranks_the_usual_games_and_its_command_deals_the_first() {
    let folder = Folder::new();
    folder.write("my words.txt", &String::from_iter((1..=40).map(|n| format!("word{n}\n"))));
    let run = folder.run("sweep --items 'my words.txt' --cards 28 --aim 20 --summary s.csv");
    assert_eq!(run.stderr, "");
    assert_has(
        &run.stdout,
        "5x5 no two-lines 20.03 16-23 21.30% 3x3 no x 20.39 13-27 11.24% 4x4 no three-lines 20.75",
    );
    let means = column(&folder.read("s.csv"), "mean_turn", "value");
    let misses = means.iter().map(|mean| (mean.parse::<f64>().unwrap() - 20.0).abs());
    assert!(means.len() > 50 && misses.is_sorted_by(|a, b| a - b < 1e-6), "{means:?}");

    let game = "--items 'my words.txt' --cards 28 --size 5x5 --no-free --pattern two-lines";
    assert_has(&run.stdout, &format!("bingosim deal {game} --out cards.html"));
    folder.run(&format!("deal {game} --out cards.html"));
}

#[test]
fn an_aim_tries_only_what_is_left_open() {
    let folder = Folder::new();
    for (options, first) in [
        (
            "--game 75-ball --cards 10 --aim 70",
            "deal --game 75-ball --cards 10 --pattern full-house",
        ),
        ("--size 5 --balls 75 --pattern x --aim 1", "--pattern x --free --out"),
        ("--size 3 --vary balls=10..90:10 --aim 20", "deal --size 3 --balls 40 --out"),
        ("--strips 1 --aim 77", "deal --strips 1 --pattern full-house --out"),
        ("--deck deck.csv --aim 75", "is full-house"),
    ] {
        assert_has(&folder.run(&format!("sweep {options} --seed 1")).stdout, first);
    }
    folder.fails("sweep --game 75-ball --pattern x --aim 20", 2, "no games to choose from");
}

#[test]
fn an_aim_recommends_only_a_game_that_can_be_dealt() {
    let folder = Folder::new();
    // Four balls make 24 different cards of 2x2, and five make 120.
    folder.fails("sweep --balls 4 --size 2 --cards 30 --aim 3", 2, "only 24 different cards");
    let run = folder.run("sweep --size 2 --cards 30 --vary balls=4,5 --aim 1");
    assert_has(&run.stderr, "skipped 1 point: balls=4");
    let deal = "deal --size 2 --cards 30 --balls 5 --out cards.html";
    assert_has(&run.stdout, deal);
    folder.run(deal);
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
        ("--vary size=2,4 --free", "no point of the sweep is a game. At size=2x2"),
        ("--vary cards=1 --vary cards=2", "--vary cards is given twice"),
        ("--vary strips=1,2 --mine 7", "at strips=2, --mine 7 must be a multiple of 6"),
    ] {
        folder.fails(&format!("sweep {options} --trials 1e18 --out s.csv"), 2, message);
        assert_eq!(folder.made(), [""; 0], "{options}");
    }
}

#[test]
fn each_name_gives_the_rows_of_montecarlo_with_that_option() {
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
    folder.write("words.txt", "ant\nbat\ncow\ndog\n");
    for (vary, option, value) in [
        ("free=yes", "--no-free", ""),
        ("ranges=no", "--ranges", ""),
        ("seed=1,2", "--seed", "3"),
        ("trials=10,20", "--precision", "0.1"),
        ("balls=25..40:5", "--items", "words.txt"),
        ("strips=1,2", "--deck", "deck.csv"),
    ] {
        let message = format!("--vary {vary} cannot be used with {option}");
        folder.fails(&format!("sweep --vary {vary} {option} {value}"), 2, &message);
    }
}

#[test]
fn each_point_of_strips_is_the_hall_that_montecarlo_plays_with_its_seed() {
    let folder = Folder::new();
    folder.run("sweep --vary strips=1,2 --vary seed=3,4 --trials 100 --out s.csv");
    for point in ["--strips 1 --seed 4", "--strips 2 --seed 3"] {
        let name = folder.run(&format!("montecarlo {point} --trials 100 -q")).stdout;
        let name = name.trim();
        assert_eq!(folder.read(name), folder.read(&name.replace("results", "s.runs")));
    }
    assert!(!folder.path("s.runs/seed.txt").exists());
}
