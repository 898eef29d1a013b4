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
