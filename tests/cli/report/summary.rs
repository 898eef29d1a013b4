//! What the summaries say.

use crate::support::{Finished, Folder, assert_has};

fn summary(arguments: &str) -> String {
    Folder::new().run(arguments).stdout
}

#[test]
fn the_tie_rule_is_blamed_for_the_difference_that_it_causes() {
    let run = |ties| summary(&format!("montecarlo --seed 1 --ties {ties}"));
    assert_has(&run("fair"), "no difference, and there is exactly none");
    assert_has(
        &run("priority"),
        "a row wins more often than a column. The tie rule itself causes +0.6",
    );
}

#[test]
fn ties_all_shows_its_own_shares_and_only_valid_intervals() {
    let lines = summary("montecarlo --seed 1 --ties all");
    assert_has(&lines, "6 rows 46.186% 46.089 to 46.284 46.200%");
    assert_has(&lines, "The shares overlap");
    assert_has(&lines, "Row - column, per line: +0.003 points The run shows no difference");
    let blocks = summary("montecarlo --size 4 --pattern rows,six-pack --trials 1e4 --ties all");
    assert_has(&blocks, "A kind that one ball can finish twice has no interval");
}

#[test]
fn a_difference_that_exact_contradicts_is_put_down_to_chance() {
    let text =
        summary("montecarlo --game 30-ball --pattern lines --cards 2 --trials 300 --seed 10");
    assert_has(&text, "by chance: in truth a row wins more often than a column");
}

#[test]
fn a_chance_that_was_never_seen_gets_an_upper_bound() {
    let text =
        summary("montecarlo --game 75-ball --pattern blackout --by 30 --trials 1000 --seed 1");
    assert_has(&text, "none seen, so below 0.0038, or 1 in 261 (95% upper bound)");
}

#[test]
fn summaries_fit_80_columns_for_any_game_and_one_trial() {
    for options in [
        "",
        "--ties priority --by 10",
        "--size 1",
        "--size 1x64 --balls 1000",
        "--size 8 --pattern lines,corners,frame,x,postage-stamp,nine-pack --need 2",
        "--game 90-ball --cards 6",
        "--deck deck.csv",
    ] {
        for trials in [1, 100_000] {
            let text =
                summary(&format!("montecarlo {options} --trials {trials} --seed 1 --out a.csv"));
            assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
            assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
        }
    }
    assert!(summary("montecarlo").lines().count() <= 28);
}

#[test]
fn duplicate_cards_are_pointed_out_and_do_equally_well() {
    let folder = Folder::new();
    folder.write("twins.txt", "1 2\n3 4\n\n1 2\n3 4\n");
    let run = folder.run("montecarlo --deck twins.txt --seed 1");
    assert_has(&run.stderr, "rules taken from the cards: --game 6x6 --size 2x2");
    assert_has(&run.stdout, "1 duplicate card: card 2 repeats card 1");
    assert_has(&run.stdout, "The spread is no more than chance would give");
    assert_has(
        &folder.run("montecarlo --deck deck.csv --seed 1").stdout,
        "The spread is more than chance",
    );
}

#[test]
fn play_tells_of_ties_and_of_boards_that_never_win() {
    let folder = Folder::new();
    folder.write("some.txt", "1,2\n\n1 2\n3 4\n\n5 6\n7 8\n\n2 9\n1 9\n\n1 7\n7 2\n");
    let text = folder.run("play some.txt").stdout;
    assert_has(&text, "Tied with 1 other board: 3 [1][2] 3 4");
    assert_has(&text, "2 boards never won");
    assert_has(
        &folder.run("play some.txt --diagonals").stdout,
        "board 4, on turn 2 with number 2, by Dia1",
    );
    folder.write("none.txt", "9\n\n1 2\n3 4\n");
    assert_has(&folder.run("play none.txt").stdout, "Nobody wins");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let has_colour = |variables: &[(&str, &str)]| {
        let output =
            Folder::new().command("exact").current_dir(".").envs(variables.to_vec()).output();
        Finished::from(output.unwrap()).stdout.contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
