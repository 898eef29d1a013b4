//! Sentences that could leave a false belief, in the terminal, a sweep's table, pages and figures.

use crate::support::{Folder, assert_has};

/// What a command prints, and the page and figure that it writes.
fn forms_in(folder: &Folder, command: &str) -> [String; 3] {
    let text = folder.run(&format!("{command} --summary s.html --summary s.svg")).stdout;
    let summary = text.split("\nWrote").next().unwrap().into();
    [summary, folder.read("s.html"), folder.read("s.svg")]
}

fn forms(command: &str) -> [String; 3] {
    forms_in(&Folder::new(), command)
}

#[track_caller]
fn assert_lacks(text: &str, unwanted: &str) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(!words.contains(unwanted), "{unwanted:?} in:\n{text}");
}

#[test]
fn a_players_figures_say_whether_they_have_the_limit() {
    let jackpot = "--game 30-ball --by 15 --mine 1";
    // One card has C(15, 9) / C(30, 9), which is 0.034983%.
    let [text, page, _] = forms(&format!("exact {jackpot}"));
    for form in [&text, &page] {
        assert_has(form, "Chance to win in the whole game (ignoring --by) 100%");
        assert_has(form, "a prize that must be won within 15 balls: 0.034983%");
    }
    assert_has(&text, "The figures above ignore --by");
    let [table, ..] = forms(&format!("sweep {jackpot} --vary cards=1,2"));
    assert_has(&table, "Cards My part by 15 1 0.0350% 2 0.0350%");
    assert_has(&table, "Columns that name no limit ignore --by");
}

#[test]
fn of_several_lines_only_the_last_is_compared() {
    for command in ["exact", "sweep --vary balls=80,84"] {
        let [text, page, figure] =
            forms(&format!("{command} --game 80-ball --pattern three-lines"));
        for form in [text, page] {
            assert_has(&form, "is finished last");
            assert_lacks(&form, "wins more often");
            assert_lacks(&form, "wins less often");
        }
        assert_has(&figure, "is finished last");
    }
}

#[test]
fn a_cards_share_and_a_players_chance_say_how_they_count_a_shared_prize() {
    let [text, page, _] = forms("montecarlo --deck deck.csv --mine 1 --trials 1e3 --seed 1");
    for form in [text, page] {
        assert_has(&form, "share of the prizes, with shared prizes split");
        assert_has(&form, ", alone or shared");
    }
}

#[test]
fn overlapping_shares_are_of_one_card_and_are_not_games_won() {
    for form in forms("exact --size 3 --cards 5 --ties all") {
        assert_has(&form, "each way that one winning card finished is credited");
    }
    let [_, page, figure] = forms("sweep --vary size=2..4 --ties all");
    assert_lacks(&page.to_lowercase(), "games won");
    assert_has(&page, "which overlap under --ties all: rows 33.33% to 45.26%");
    assert_has(&figure, "Ways per game, overlapping");
}

#[test]
fn ways_of_unlike_length_are_said_to_be() {
    for command in ["exact", "sweep --vary cards=1,2"] {
        let [text, page, _] =
            forms(&format!("{command} --size 5 --free --pattern hardway,diagonals"));
        for form in [text, page] {
            assert_has(&form, "a row needs 5 numbers, and a diagonal 4");
            assert_lacks(&form, "and a column 5");
        }
    }
}

#[test]
fn a_pattern_that_cannot_come_first_gets_a_warning_and_no_finding() {
    for command in ["exact", "montecarlo --trials 100", "sweep --vary cards=1,2"] {
        let [text, page, _] = forms(&format!("{command} --size 3 --pattern line,full-house"));
        for form in [text, page] {
            assert_has(&form, "full house can never come first");
            assert_has(&form, "`bingosim prizes`");
            assert_lacks(&form, "Row - full house");
            assert_lacks(&form, "than Full house");
        }
    }
    let [text, ..] = forms("exact --size 3 --pattern lines,x");
    assert_has(&text, "x can never come first: at best");
    assert_lacks(&text, "Row - x");
    assert_lacks(&forms("exact --size 3 --pattern lines,corners")[0], "Warning");
}

#[test]
fn a_sweep_says_how_many_of_its_points_are_exact() {
    for form in forms("sweep --game 90-ball --vary cards=1,2 --seed 1") {
        assert_has(&form, "Exact at 1 point, and simulated at 1 with 1,000,000 trials, seed 1");
    }
}

/// A 3x3 card has a line for certain once 7 of its cells are marked: here, after 25 balls.
#[test]
fn only_what_is_certain_or_impossible_is_shown_so() {
    let hall = "--size 3 --balls 27 --cards 3000";
    assert_has(
        &forms(&format!("exact {hall} --by 24"))[0],
        "24 balls: >0.999999, or nearly certain",
    );
    let [text, ..] = forms(&format!("exact {hall} --by 2..25"));
    for row in ["2 balls 0% never", "24 balls >99.999999% nearly certain", "25 balls 100% certain"]
    {
        assert_has(&text, row);
    }
    let [text, page, _] =
        forms("montecarlo --game 90-ball --cards 2 --trials 100 --seed 1 --by 87");
    assert_has(&text, "every game seen, so >0.963 (95% lower bound)");
    assert_has(&page, "A bingo within 87 balls: &gt;96.3%");
    // A row needs a ball more than a column, by which time one of so many cards has surely won.
    let [text, ..] = forms("exact --size 3x4 --cards 1e6 --mine 1");
    assert_has(&text, "3 rows <1e-300% <1e-300% 4 columns >99.999999%");
    assert_has(&text, "keep the whole prize <1e-12%");
}

#[test]
fn a_headlines_range_covers_every_point_or_says_that_it_does_not() {
    let [_, page, _] = forms("sweep --game 30-ball --vary cards=1,10,100 --mine 5");
    assert_has(&page, "The chance of a shared prize is from 0% (1 card) to");
    assert_has(&page, "(10 cards) (in only 2 of the 3 that are compared)");
}

#[test]
fn a_word_game_has_no_balls_even_when_it_is_reported_later() {
    let folder = Folder::new();
    folder.write("words.txt", "ant\nbat\ncow\ndog\nelk\nfox\n");
    folder.run("deal --items words.txt --size 2 --cards 3 --seed 1 --out class.csv");
    let run = "montecarlo --deck class.csv --items words.txt --trials 1e3 --out a.csv --ties all";
    for command in [run, "report a.csv"] {
        for form in forms_in(&folder, &format!("{command} --by 3 --mine 1")) {
            assert_has(&form, "3 cards of 2x2, 6 items");
            assert_has(&form, "within 3 calls");
            assert_lacks(&form, "6x6");
            assert_lacks(&form.replace("--balls", ""), "ball");
        }
    }
    assert_eq!(folder.record("a.json")["rules"]["game"], "6x6");
}

#[test]
fn a_full_house_keeps_its_name_even_when_it_is_reported_later() {
    let folder = Folder::new();
    for command in
        ["montecarlo --size 3 --pattern full-house --trials 10 --out a.csv", "report a.csv"]
    {
        for form in forms_in(&folder, command) {
            assert_has(&form, "Full house");
            assert_lacks(&form.to_lowercase(), "blackout");
        }
    }
    assert_eq!(folder.record("a.json")["rules"]["patterns"][0], "blackout");
}

#[test]
fn compared_runs_are_named_by_their_rules_where_those_differ() {
    let folder = Folder::new();
    for (name, rules) in [("a", ""), ("b", "--free --cards 2"), ("c", "")] {
        folder
            .run(&format!("montecarlo --size 3 --balls 20 {rules} --trials 100 --out {name}.csv"));
    }
    let [text, page, _] = forms_in(&folder, "report a.csv b.csv");
    assert_has(&text, "Free Cards Trials Mean turn");
    assert_has(&page, "(no free centre, 1 card)");
    assert_has(&forms_in(&folder, "report a.csv c.csv")[0], "Run Trials Mean turn");
}

#[test]
fn a_tie_rule_is_mentioned_only_where_it_matters() {
    for ties in ["fair", "priority", "all"] {
        for command in ["exact", "sweep --vary need=1,2"] {
            let [text, page, _] = forms(&format!("{command} --game 90-ball --ties {ties}"));
            assert_lacks(&text.to_lowercase(), " tie");
            assert_lacks(&text, "-ties");
            assert_lacks(page.split("<pre>").next().unwrap(), "Ties");
        }
    }
    assert_has(&forms("exact --ties priority")[1], "diagonals, then rows, then columns");
}

#[test]
fn part_of_a_row_is_not_drawn_as_a_whole_one() {
    let [text, page, _] = forms("exact --game 90-ball --pattern quaterna,corners");
    assert!(text.starts_with("X...X  ooooo  90-ball, 1 ticket\n.....  .....  "), "{text}");
    assert_has(&text, "4-of:rows needs any 4 of 5 numbers, shown as o");
    assert_has(&page, "4-of:rows needs any 4 of 5 numbers, shown pale");
}

#[test]
fn a_sweep_compares_line_with_line_and_its_page_opens_with_that() {
    let [text, page, _] = forms("sweep --vary size=2,3,6");
    assert_has(&text, "6x6 +0.782041 row leads");
    let verdicts = "A row and a diagonal win equally often (2x2). A row wins more often than a diagonal (3x3; 6x6).";
    assert_has(&text, verdicts);
    assert_has(&page, &format!("<p class=\"answer\">{verdicts}</p>"));
}

#[test]
fn a_sweeps_page_splits_a_table_that_paper_is_too_narrow_for() {
    let [_, page, _] = forms("sweep --size 3 --balls 40 --vary cards=1,2 --by 3..32");
    let headers =
        page.split("<thead>").skip(1).map(|table| table.split("</thead>").next().unwrap());
    assert!(headers.clone().all(|header| header.matches("<th>").count() <= 12));
    assert_eq!(headers.map(|header| header.matches("<th>By ").count()).sum::<usize>(), 30);
}

/// A row or a column wins 7.254577% of games, and a diagonal 6.472537%.
#[test]
fn the_page_colours_the_card_and_charts_the_winners_of_each_turn() {
    let [_, page, _] = forms("exact");
    let card = page.split_once("each cell is in the winning way").unwrap().1;
    assert_eq!([">20.98%<", ">14.51%<"].map(|share| card.matches(share).count()), [12, 24]);
    assert_has(&page, "What wins the games that end on each turn");
}

#[test]
fn a_jackpot_that_was_computed_is_not_said_to_have_been_played() {
    let prizes =
        "--prize 'line by=20 pays=2' --prize 'blackout by=10 pays=1e6' --trials 1e3 --seed 1";
    let [text, page, _] = forms(&format!("prizes --game 30-ball {prizes}"));
    for form in [text, page] {
        assert_has(&form, "its chance and cost are computed");
        assert_has(&form, "Standard deviation not known");
        assert_lacks(&form, "exact; played");
    }
    let race = &forms("prizes --size 3 --prize line,x --trials 10")[0];
    assert_has(race, "line,x is one prize, for whichever pattern comes first");
}

#[test]
fn a_sweep_shows_which_figures_of_a_run_are_exact() {
    let [text, ..] = forms("sweep --game 75-ball --vary cards=1,10 --by 20 --trials 1e4 --seed 1");
    assert_has(&text, "2.29% (exact)");
    assert_has(&text, "+0.619719 middle row leads");
}

#[test]
fn a_bingo_by_the_last_ball_is_certain() {
    let [text, ..] = forms("montecarlo --game 90-ball --cards 2 --trials 100 --by 40,90");
    assert_has(&text, "100.00% certain");
}

#[test]
fn a_part_of_a_pattern_has_the_players_name() {
    assert_has(&forms("exact --game 90-ball --pattern early-five")[0], "One way wins: early-five");
    assert_has(
        &forms("exact --size 2 --pattern one-away:full-house")[0],
        "wins: one-away:full-house",
    );
}
