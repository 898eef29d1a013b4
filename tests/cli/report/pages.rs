use crate::support::{Folder, assert_has};

#[test]
fn report_prints_the_same_summary_again() {
    let folder = Folder::new();
    let first = folder.run("montecarlo --cards 4 --trials 1e4 --ties priority --out a.csv").stdout;
    let again = folder.run("report a.csv a.winners.csv").stdout;
    assert!(again.len() > 500 && first.starts_with(&again), "{first}\n{again}");
}

#[test]
fn the_page_has_every_chart_escapes_text_and_loads_nothing() {
    let folder = Folder::new();
    folder.write("deck.csv", &folder.read("deck.csv").replace("0002", "<script>&"));
    folder.run("montecarlo --deck deck.csv --trials 1e4 --out 'a&lt;.csv'");
    folder.run("montecarlo --trials 1e4 --out b.csv");
    folder.run("report 'a&lt;.csv' b.csv --out r.html");
    let page = folder.read("r.html");
    for part in [
        "&lt;script&gt;&amp;",
        "a&amp;lt;",
        "by each turn",
        "against the exact",
        "share the prize",
        "cards of the deck",
        "Col6",
    ] {
        assert_has(&page, part);
    }
    for part in ["<script", "a&lt;", "src=", "href=", "url("] {
        assert!(!page.contains(part), "{part}");
    }
}

#[test]
fn the_command_on_the_page_reproduces_the_run() {
    let folder = Folder::new();
    folder.run("montecarlo --size 3 --free --pattern rows,X../.../..X --cards 3 --trials 999 --shard 1/2 --seed 5 --ties all --out a.csv");
    folder.run("report a.csv --out r.html");
    let page = folder.read("r.html");
    let command = page.split_once("<pre>bingosim ").unwrap().1.split_once("</pre>").unwrap().0;
    assert_eq!(folder.run(&format!("{command} --out -")).stdout, folder.read("a.csv"));
}

#[test]
fn charts_survive_one_trial_and_one_location() {
    let folder = Folder::new();
    for options in
        ["--trials 1", "--size 1", "--game 30-ball --cards 1e6 --trials 1", "--pattern blackout"]
    {
        folder.run(&format!("montecarlo {options} --out a.csv"));
        for name in ["r.html", "r.svg"] {
            folder.run(&format!("report a.csv --out {name}"));
            assert_has(&folder.read(name), "Turn (balls drawn)");
            assert!(!folder.read(name).contains("NaN"), "{options}");
        }
    }
}

/// What stands between `start` and the next `end`.
fn between<'t>(text: &'t str, start: &str, end: &str) -> &'t str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

#[test]
fn the_names_of_runs_stay_text_in_pages_and_figures() {
    let (folder, name) = (Folder::new(), "<b x=\"1\">&\u{1b}\u{202e}");
    folder.run(&format!("montecarlo --size 3 --trials 100 --out '{name}.csv'"));
    folder.run("montecarlo --size 2 --trials 100 --out b.csv");
    folder.run(&format!("report '{name}.csv' b.csv --out r.html --summary r.svg"));
    folder.write(name, &folder.read("deck.csv"));
    folder.run(&format!("sweep --deck '{name}' --vary need=1,2 --trials 100 --summary s.html"));
    for file in ["r.html", "r.svg", "s.html"] {
        let text = folder.read(file);
        assert!(text.contains("&lt;b x=") && text.contains("&quot;&gt;&amp;"), "{file}");
        assert!(!text.contains("<b x") && !text.contains(['\u{1b}', '\u{202e}']), "{file}");
    }
}

#[test]
fn the_page_opens_with_the_finding_and_the_figure_shows_it() {
    let folder = Folder::new();
    folder.run("montecarlo --trials 1000 --seed 7 --out a.csv --summary a.html --summary a.svg");
    let answer = "A row wins more often than a diagonal: 7.25% of games against 6.47%.";
    assert!(between(&folder.read("a.html"), "\"answer\">", "</p>").starts_with(answer));
    for part in ["6x6 card", "1,000 trials, seed 7", "each line wins", "95% interval", "exact"] {
        assert_has(&folder.read("a.svg"), part);
    }
}

#[test]
fn what_was_asked_opens_the_page_is_marked_and_is_reproduced() {
    let folder = Folder::new();
    let jackpot = "exact --game 75-ball --pattern blackout --cards 200";
    folder.run(&format!("{jackpot} --by 52..53 --chance 10% --mine 6 --summary a.html"));
    let page = folder.read("a.html");
    for answer in ["A bingo within 52 balls: 0.330% (1 in 303)", "reaches 10% on turn 59"] {
        assert_has(between(&page, "\"answer\">", "</p>"), answer);
        assert_has(between(&page, "aria-label=\"Odds", "</svg>"), answer);
    }
    assert_has(&page, "<h1>75-ball, 200 cards: blackout</h1>");
    assert!(!page.contains("How often each"), "a chart of one bar is left out");
    folder.run(&format!("{} --summary b.html", between(&page, "<pre>bingosim ", "</pre>")));
    assert_eq!(folder.read("b.html"), page);
}

#[test]
fn a_sweep_is_charted_against_what_varies() {
    let folder = Folder::new();
    folder.run("sweep --size 3 --vary cards=2,20,200 --trials 100 --summary a.svg");
    for part in ["How long a game", "prize is shared", "What wins", "Cards (log scale)", ">50<"] {
        assert_has(&folder.read("a.svg"), part);
    }
    for point in ["size=1", "need=1 --size 2 --trials 1"] {
        folder.run(&format!("sweep --vary {point} --by 1 --summary a.html --summary a.svg"));
        assert!(!(folder.read("a.html") + &folder.read("a.svg")).contains("NaN"), "{point}");
    }
}
