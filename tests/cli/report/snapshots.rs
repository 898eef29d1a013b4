//! Whole reports, as the terminal and the page word them.
//!
//! After a change of wording, run these with `INSTA_UPDATE=always`, and read the difference.

use itertools::Itertools;

use crate::support::Folder;

/// The words of a page, with a line for each paragraph, row of a table, and chart.
fn words_of(page: &str) -> String {
    const BREAKS: [&str; 9] = ["/h1", "/h2", "/h3", "/p", "/li", "/tr", "/pre", "/svg", "/figure"];
    let body = page.split_once("<h1>").unwrap().1.replace('\n', " ");
    let mut words = String::new();
    for piece in body.split('<') {
        let (tag, text) = piece.split_once('>').unwrap_or(("", piece));
        words += if BREAKS.contains(&tag) { "\n" } else { " " };
        words += text;
    }
    let lines = words.lines().map(|line| line.split_whitespace().join(" "));
    lines.filter(|line| !line.is_empty()).join("\n").replace(env!("CARGO_PKG_VERSION"), "VERSION")
}

/// Runs the commands in turn, and pins what the last one prints, and any `page.html`.
fn pin(name: &str, commands: &[&str]) {
    let folder = Folder::new();
    folder.write("words.txt", "ant\nbat\ncow\ndog\nelk\nfox\n");
    folder.write("twins.txt", "1 2\n3 4\n\n1 2\n3 4\n");
    folder.write("calls.txt", "7\n3\n12\n");
    let mut whole = String::new();
    let mut printed = String::new();
    for command in commands {
        whole += &format!("$ bingosim {command}\n");
        printed = folder.run(command).stdout;
    }
    // What follows the report tells of the time taken and the files.
    let is_report = |line: &&str| !line.starts_with("Played in") && !line.starts_with("Wrote");
    for line in printed.lines().take_while(is_report) {
        assert!(line.chars().count() <= 80, "{printed}");
        whole += &format!("{line}\n");
    }
    if folder.path("page.html").exists() {
        whole += &format!("---- page ----\n{}", words_of(&folder.read("page.html")));
    }
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, whole);
    });
}

macro_rules! pinned {
    ($($name:ident: $commands:expr;)*) => {$(
        #[test]
        fn $name() {
            pin(stringify!($name), &$commands);
        }
    )*};
}

pinned! {
    main_job: ["montecarlo --seed 42 --summary page.html"];
    biased_ties: ["montecarlo --size 4 --ties priority --trials 1e5 --seed 1"];
    overlapping_shares: [
        "montecarlo --size 4 --pattern rows,six-pack --ties all --trials 1e4 --seed 1 \
         --summary page.html"
    ];
    misleading_run: ["montecarlo --game 30-ball --pattern lines --cards 2 --trials 300 --seed 10"];
    hall_with_questions: [
        "exact --game 75-ball --cards 100 --by 3..5,71 --chance 10% --mine 6 --summary page.html"
    ];
    unlike_ways_and_a_lost_race: [
        "exact --size 5 --free --pattern hardway,diagonals,full-house --by 15"
    ];
    parts_of_a_ticket: ["exact --game 90-ball --pattern quaterna,corners --summary page.html"];
    parts_of_only_some_lines: ["exact --game 75-ball --pattern 4-of:lines"];
    early_five: ["exact --game 90-ball --pattern early-five"];
    rare_jackpot: [
        "montecarlo --game 90-ball --cards 100 --pattern full-house --trials 1e3 --seed 1 \
         --by 30 --chance 0.0001% --mine 10 --summary page.html"
    ];
    chance_never_seen: ["montecarlo --game 75-ball --pattern blackout --by 30 --trials 1e3 --seed 1"];
    chance_always_seen: ["montecarlo --game 90-ball --cards 2 --trials 100 --seed 1 --by 87"];
    // A 3x3 card has a line for certain once 7 of its cells are marked: here, after 25 balls.
    nearly_certain: ["exact --size 3 --balls 27 --cards 3000 --by 2,24,25"];
    // A row needs a ball more than a column, by which time one of so many cards has all but won.
    nearly_impossible: ["exact --size 3x4 --cards 1e6 --mine 1"];
    certainly_shared: ["exact --size 3 --cards 5 --pattern full-house --mine 2"];
    certain_corners: ["exact --size 3 --pattern corners,x --ties all"];
    strips: ["montecarlo --strips 2 --trials 1e3 --seed 1 --mine 6"];
    deck: ["montecarlo --deck deck.csv --trials 1e4 --seed 1 --mine 1 --summary page.html"];
    duplicate_cards: ["montecarlo --deck twins.txt --size 2 --trials 1e3 --seed 1"];
    game_in_progress: [
        "deal --size 3 --balls 20 --cards 9 --seed 1 --out hall.csv",
        "montecarlo --deck hall.csv --balls 20 --deck-cards 2..4,9 --called calls.txt \
         --trials 1e4 --seed 1 --summary page.html"
    ];
    saved_game_of_words: [
        "deal --items words.txt --size 2 --cards 3 --seed 1 --out class.csv",
        "montecarlo --deck class.csv --items words.txt --pattern rows,cols --need 2 \
         --trials 1e3 --seed 1 --out a.csv",
        "report a.csv --by 4 --summary page.html"
    ];
    saved_full_house: [
        "montecarlo --size 2 --balls 6 --pattern full-house --trials 100 --seed 1 --out a.csv",
        "report a.csv"
    ];
    saved_runs: [
        "montecarlo --size 3 --balls 20 --trials 1e3 --seed 1 --out a.csv",
        "montecarlo --size 3 --balls 20 --free --cards 2 --trials 1e4 --seed 2 --out b.csv",
        "report a.csv b.csv --by 4 --mine 1 --summary page.html"
    ];
    saved_runs_of_one_game: [
        "montecarlo --size 3 --ties all --trials 1e3 --seed 1 --out a.csv",
        "montecarlo --size 3 --ties all --trials 1e3 --seed 2 --out b.csv",
        "report a.csv b.csv"
    ];
    sweep_of_one_pattern: ["sweep --vary size=2,3,6 --summary page.html"];
    sweep_of_patterns: [
        "sweep --balls 20 --cards 8 --vary size=3,4 --vary pattern=line,two-lines,x,full-house"
    ];
    sweep_of_unlike_ways: ["sweep --size 5 --free --pattern hardway,diagonals,full-house --vary cards=1,2"];
    sweep_partly_exact: ["sweep --game 90-ball --vary cards=1,2 --seed 1"];
    sweep_with_questions: [
        "sweep --game 90-ball --pattern full-house --vary cards=1,10 --trials 1e3 --seed 1 \
         --by 40 --chance 99.99% --mine 5 --summary page.html"
    ];
}
