//! `--by`, `--chance`, `--mine` and `--summary`.

use std::fs;

use itertools::Itertools;

use crate::support::{Folder, assert_has, project};

const HALL: &str = "--size 3 --free --ranges --balls 18 --cards 4";
const ASK: &str = "--by 3..4 --chance 50% --mine 2";

fn rows(csv: &str) -> Vec<Vec<String>> {
    let cells = |row: csv::StringRecord| row.iter().map(String::from).collect();
    csv::Reader::from_reader(csv.as_bytes()).records().map(|row| cells(row.unwrap())).collect()
}

#[test]
fn every_command_writes_the_same_table() {
    let folder = Folder::new();
    let run = format!("montecarlo {HALL} {ASK} --trials 1e4 --seed 3 --out a.csv --summary -");
    let played = folder.run(&run).stdout;
    assert!(played.starts_with(
        "statistic,of,turn,value,ci_low,ci_high,exact,\
         game,size,balls,free,ranges,pattern,need,cards,ties,trials,seed\n"
    ));
    assert_eq!(folder.made(), ["a.csv", "a.json", "a.winners.csv"]);
    assert_eq!(folder.run(&format!("merge a.csv --out m.csv {ASK} --summary -")).stdout, played);
    folder.run(&format!("report a.csv {ASK} --out s.csv"));
    assert_eq!(folder.read("s.csv"), played);

    // A run has these only for the turns on which it saw a game end.
    let rows = |csv| rows(csv).into_iter().filter(|row| row[0] != "share_on_turn").collect_vec();
    let played = rows(&played);
    let counted = played.iter().map(|row| &row[0]).dedup_with_count();
    assert_eq!(
        counted.map(|(rows, statistic)| format!("{rows} {statistic}")).join(", "),
        "3 share, 8 way_share, 3 difference, 1 mean_turn, 1 sd_turn, 1 turn_p05, 1 median_turn, \
         1 turn_p95, 18 chance_by, 1 turn_for_chance, 1 mean_winners, 1 shared_prize, 1 my_win, \
         1 my_whole_prize, 1 my_part, 1 fit_p_value, 2 my_part_by"
    );
    let solved = folder.run(&format!("exact {HALL} {ASK} --summary -")).stdout;
    let solved = rows(&solved);
    assert_eq!(solved.len(), played.len() - 1);
    for (played, solved) in played.iter().filter(|row| row[0] != "fit_p_value").zip(&solved) {
        assert_eq!(played[7..].join(" "), "6x6 3x3 18 true true lines 1 4 fair 10000 3");
        let exact = &played[6..7];
        let blank = [String::new(), String::new()];
        assert_eq!(*solved, [&played[..3], exact, &blank, &played[6..16], &blank].concat());
    }
}

#[test]
fn the_json_has_the_verdicts_and_pooled_runs_have_no_one_seed() {
    let folder = Folder::new();
    for seed in [1, 2] {
        folder.run(&format!("montecarlo --size 3 --trials 1e4 --seed {seed} --out {seed}.csv"));
    }
    folder.run("merge 1.csv 2.csv --out m.csv --by 3 --summary s.json --summary s.csv");
    assert!(folder.read("s.csv").ends_with(",fair,20000,\n"));
    let summary = &folder.record("s.json")["summaries"][0];
    assert_eq!(summary["differences"][0]["verdict"], "equal_by_symmetry");
    assert_eq!(summary["differences"][1]["verdict"], "exactly_more");
    assert_eq!(summary["turns"]["by"][0]["fraction"], "2/21");
    assert_eq!(summary["run"]["parts"][1]["seed"], 2);
}

#[test]
fn a_question_that_does_not_fit_exits_with_2_before_any_work() {
    let folder = Folder::new();
    folder.run("montecarlo --size 3 --trials 10 --out a.csv");
    let commands = [
        "montecarlo --size 3 --trials 1e18 --out b.csv",
        "exact --size 3 --out b.csv",
        "merge a.csv --out b.csv",
        "report a.csv",
    ];
    let questions = [
        ("--by 5..10", "from 1 to 9"),
        ("--by 5..4", "the smaller end first"),
        ("--chance 1.5", "above 0 and below 1"),
        ("--chance -1%", "above 0 and below 1"),
        ("--mine 2", "from 1 to 1"),
        ("--summary s.pdf", "must end in .csv"),
        ("--summary s.csv --summary ./s.csv", "another output"),
    ];
    for (command, (question, message)) in commands.into_iter().cartesian_product(questions) {
        folder.fails(&format!("{command} {question}"), 2, message);
        assert_eq!(folder.made(), ["a.csv", "a.json"]);
    }
}

#[test]
fn the_files_of_the_last_release_are_still_written_and_the_version_is_named() {
    let folder = Folder::new();
    folder.run(
        "montecarlo --size 2x3 --balls 6 --ranges --cards 3 --pattern rows,X.X/.X. --ties priority \
         --trials 500 --seed 1 --by 3..4 --chance 50% --mine 1 \
         --summary s.csv --summary s.json --summary s.html",
    );
    let old = fs::read_to_string(project("tests/data/summaries/v0.2.0.csv")).unwrap();
    assert!(folder.read("s.csv").starts_with(&old));
    assert_eq!(folder.record("s.json")["version"], env!("CARGO_PKG_VERSION"));
    assert_has(&folder.read("s.html"), concat!("Made by bingosim ", env!("CARGO_PKG_VERSION")));
}

const JACKPOT: &str = "--game 90-ball --pattern full-house --trials 1e3 --seed 1";

/// The true chances by turns 30 to 32 are 3.38716e-7, 6.56263e-7 and 1.23532e-6.
#[test]
fn a_jackpot_too_rare_to_see_is_estimated_alike_by_every_command() {
    let (folder, ask) = (Folder::new(), "--by 30 --chance 0.0001% --mine 10");
    let files = "--out a.csv --summary s.csv --summary s.svg";
    folder.run(&format!("montecarlo {JACKPOT} --cards 100 {ask} {files}"));
    assert_has(&folder.read("s.svg"), "on turn 32, by a rare-event estimate");

    let table = folder.read("s.csv");
    let value = |statistic: &str, turn: &str| {
        let row = rows(&table).into_iter().find(|row| row[0] == statistic && row[2] == turn);
        row.unwrap()[3].parse::<f64>().unwrap()
    };
    assert_eq!([value("chance_by", "30"), value("turn_for_chance", "")], [0.0, 32.0]);
    for (statistic, turn, truth) in [
        ("rare_chance_by", "30", 3.38716e-7),
        ("rare_chance_by", "31", 6.56263e-7),
        ("rare_chance_by", "32", 1.23532e-6),
        ("my_part_by", "30", 3.38716e-8),
    ] {
        assert!((value(statistic, turn) / truth - 1.0).abs() < 0.01, "{statistic} {turn}");
    }
    for again in ["report a.csv", "merge a.csv --out m.csv"] {
        assert_eq!(folder.run(&format!("{again} {ask} --summary -")).stdout, table);
    }
}

#[test]
fn a_thin_count_gives_way_to_the_exact_answer() {
    let run = "montecarlo --game 30-ball --cards 10 --trials 100 --seed 1 --chance 0.01%";
    let solved = Folder::new().run("exact --game 30-ball --cards 10 --chance 0.01%").stdout;
    let answer = solved.split_once("The chance of a bingo").unwrap().1;
    assert!(Folder::new().run(run).stdout.contains(answer.trim_end()), "{answer}");
}
