//! What holds for any page or figure. Their wording is pinned by the snapshots.

use std::fs;

use itertools::Itertools;

use crate::support::{Folder, assert_has};

/// What stands between `start` and the next `end`.
fn between<'t>(text: &'t str, start: &str, end: &str) -> &'t str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// The texts of the chart whose title starts so.
fn texts_of_chart<'p>(page: &'p str, title: &str) -> Vec<&'p str> {
    let chart = between(page, &format!("aria-label=\"{title}"), "</svg>");
    chart.split("</text>").map(|piece| piece.rsplit('>').next().unwrap()).collect()
}

#[test]
fn report_prints_the_same_summary_again() {
    let folder = Folder::new();
    let first = folder.run("montecarlo --cards 4 --trials 1e4 --ties priority --out a.csv").stdout;
    let again = folder.run("report a.csv a.winners.csv").stdout;
    assert!(again.len() > 500 && first.starts_with(&again), "{first}\n{again}");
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

#[test]
fn the_command_on_the_page_asks_the_same_of_the_same_cards_and_calls() {
    let folder = Folder::new();
    folder.run("deal --size 3 --balls 20 --cards 9 --seed 1 --out DECK.csv");
    folder.write("CALLS.txt", "7\n3\n");
    for command in [
        "exact --game 75-ball --pattern coverall --cards 200 --by 52..53 --chance 10% --mine 6",
        "montecarlo --strips 2 --trials 100",
        "montecarlo --deck DECK.csv --balls 20 --deck-cards 2..4,9 --called CALLS.txt --trials 100",
    ] {
        folder.run(&format!("{command} --summary a.html"));
        let page = folder.read("a.html");
        let again = between(&page, "<pre>bingosim ", "</pre>").lines().next().unwrap();
        folder.run(&format!("{again} --summary b.html"));
        assert_eq!(folder.read("b.html"), page, "{command}");
    }
}

#[test]
fn pages_and_figures_show_no_folder_and_no_id_and_load_nothing() {
    let folder = Folder::new();
    fs::create_dir(folder.path("private")).unwrap();
    folder.write("private/sold.csv", "id,a,b,c,d\nAnnabel,1,2,3,4\nBertram,1,2,3,4\n");
    let deck = "--deck private/sold.csv --deck-order rows --size 2 --trials 100";
    let text = folder.run(&format!("montecarlo {deck} --out private/a.csv")).stdout;
    assert_has(&text, "card 2 (id Bertram) repeats card 1 (id Annabel)");
    folder.run(&format!("montecarlo {deck} --out private/b.csv"));
    let sweep = format!("sweep {deck} --vary need=1,2");
    for command in ["report private/a.csv", "report private/a.csv private/b.csv", &sweep] {
        folder.run(&format!("{command} --summary r.html --summary r.svg"));
        let written = folder.read("r.html") + &folder.read("r.svg");
        for part in ["private", "Annabel", "Bertram", "<script", "src=", "href=", "url("] {
            assert!(!written.contains(part), "{command}: {part}");
        }
    }
}

#[test]
fn the_names_of_files_stay_text_in_pages_and_figures() {
    let folder = Folder::new();
    let name = "<b x=\"1\">&\u{1b}\u{202e}";
    folder.run(&format!("montecarlo --size 3 --trials 100 --out '{name}.csv'"));
    folder.run("montecarlo --size 3 --trials 100 --out b.csv");
    folder.run(&format!("report '{name}.csv' b.csv --out r.html --summary r.svg"));
    folder.write(name, &folder.read("deck.csv"));
    folder.run(&format!("sweep --deck '{name}' --vary need=1,2 --trials 100 --summary s.html"));
    for file in ["r.html", "r.svg", "s.html"] {
        let text = folder.read(file);
        assert!(text.contains("&lt;b x=") && text.contains("&quot;&gt;&amp;"), "{file}");
        assert!(!text.contains("<b x") && !text.contains(['\u{1b}', '\u{202e}']), "{file}");
    }
}

/// A row or a column wins 7.254577% of games, and a diagonal 6.472537%.
#[test]
fn equal_lines_are_charted_as_equal_from_zero_however_short_the_run() {
    let folder = Folder::new();
    folder.run("montecarlo --trials 1000 --seed 7 --summary a.html");
    let page = folder.read("a.html");
    let texts = texts_of_chart(&page, "How often each line");
    let counts = texts.iter().counts();
    assert_eq!([counts[&"0"], counts[&"7.25"], counts[&"6.47"]], [1, 12, 2]);
}

/// The rows of a ticket are equal, but a hall of tickets has no exact answer to say so.
#[test]
fn values_that_may_be_equal_are_not_written_as_different() {
    let folder = Folder::new();
    folder.run("montecarlo --game 90-ball --cards 2 --trials 1e4 --seed 1 --summary a.html");
    let page = folder.read("a.html");
    let texts = texts_of_chart(&page, "How often each line");
    let numbers = texts.iter().filter_map(|text| text.parse::<f64>().ok()).collect_vec();
    assert!(numbers.len() > 2 && numbers.iter().all(|tick| tick % 5.0 == 0.0), "{texts:?}");
}

/// Games go on to turn 45, but fewer than 1 in 10,000 pass turn 22.
#[test]
fn a_chart_by_turn_stops_where_games_are_too_rare_to_matter() {
    let folder = Folder::new();
    folder.run("exact --game 75-ball --no-free --cards 1000 --summary a.html");
    let page = folder.read("a.html");
    for title in ["What wins, by the turn", "When the first bingo"] {
        let texts = texts_of_chart(&page, title);
        let x_title = texts.iter().position(|text| text.starts_with("Turn")).unwrap();
        assert!(["20", "22"].contains(&texts[x_title - 1]), "{texts:?}");
    }
}

#[test]
fn a_sweep_of_one_point_one_trial_or_tiny_chances_can_be_charted() {
    let folder = Folder::new();
    for point in [
        "size=1 --by 1",
        "need=1 --size 2 --trials 1 --by 1",
        "cards=1,1000 --size 2 --trials 1 --by 1",
        "cards=1,2 --size 8 --balls 1000 --pattern blackout --by 64",
    ] {
        folder.run(&format!("sweep --vary {point} --summary a.html --summary a.svg"));
        assert_has(&folder.read("a.svg"), "How long a game takes");
        assert!(!(folder.read("a.html") + &folder.read("a.svg")).contains("NaN"), "{point}");
    }
}

#[test]
fn a_table_that_paper_is_too_narrow_for_is_split() {
    let folder = Folder::new();
    folder.run("sweep --size 3 --balls 40 --vary cards=1,2 --by 3..32 --summary a.html");
    let page = folder.read("a.html");
    let headers = page.split("<thead>").skip(1).map(|rest| rest.split("</thead>").next().unwrap());
    assert!(headers.clone().all(|header| header.matches("</th>").count() <= 12));
    assert_eq!(headers.map(|header| header.matches(">By ").count()).sum::<usize>(), 30);
}
