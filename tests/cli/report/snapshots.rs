//! Whole reports, as the terminal and the page word them.
//!
//! After a change of wording, run these with `INSTA_UPDATE=always`, and read the difference.

use itertools::Itertools;

use crate::support::Folder;

/// The words of a page, with a line for each paragraph, row of a table, and chart.
fn words_of(page: &str) -> String {
    const BREAKS: [&str; 9] = ["/h1", "/h2", "/h3", "/p", "/li", "/tr", "/pre", "/svg", "/div"];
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

/// Runs the commands in turn, and pins what the last one prints and the page that it writes.
fn pin(name: &str, commands: &[&str]) {
    let folder = Folder::new();
    folder.write("words.txt", "ant\nbat\ncow\ndog\nelk\nfox\n");
    let (last, earlier) = commands.split_last().unwrap();
    for command in earlier {
        folder.run(command);
    }
    let printed = folder.run(&format!("{last} --summary page.html")).stdout;
    // What follows the report names the files and the time taken.
    let text = printed.rsplit_once("\n\n").unwrap().0;
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    let typed = commands.iter().map(|command| format!("$ bingosim {command}")).join("\n");
    let whole =
        format!("{typed}\n{text}\n\n---- page ----\n{}", words_of(&folder.read("page.html")));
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
    main_job: ["montecarlo --seed 42"];
    biased_ties: ["montecarlo --size 4 --ties priority --trials 1e5 --seed 1"];
    overlapping_shares: [
        "montecarlo --size 4 --pattern rows,six-pack --ties all --trials 1e4 --seed 1"
    ];
    hall_with_questions: [
        "exact --game 75-ball --cards 100 --by 3..5,71 --chance 10% --mine 6"
    ];
    unlike_ways_and_a_lost_race: [
        "exact --size 5 --free --pattern hardway,diagonals,full-house --by 15"
    ];
    parts_of_a_ticket: ["exact --game 90-ball --pattern quaterna,corners"];
    rare_jackpot: [
        "montecarlo --game 90-ball --cards 100 --pattern full-house --trials 1e3 --seed 1 \
         --by 30 --chance 0.0001% --mine 10"
    ];
    deck: ["montecarlo --deck deck.csv --trials 1e4 --seed 1 --mine 1"];
    saved_game_of_words: [
        "deal --items words.txt --size 2 --cards 3 --seed 1 --out class.csv",
        "montecarlo --deck class.csv --items words.txt --pattern rows,cols --need 2 \
         --trials 1e3 --seed 1 --out a.csv",
        "report a.csv --by 4"
    ];
    saved_runs: [
        "montecarlo --size 3 --balls 20 --trials 1e3 --seed 1 --out a.csv",
        "montecarlo --size 3 --balls 20 --free --cards 2 --trials 1e4 --seed 2 --out b.csv",
        "report a.csv b.csv --by 4 --mine 1"
    ];
    sweep_of_one_pattern: ["sweep --vary size=2,3,6"];
    sweep_of_patterns: [
        "sweep --balls 20 --cards 8 --vary size=3,4 --vary pattern=line,two-lines,x,full-house"
    ];
    sweep_with_questions: [
        "sweep --game 90-ball --pattern full-house --vary cards=1,10 --trials 1e3 --seed 1 \
         --by 40 --chance 99.99% --mine 5"
    ];
}
