//! What holds for any text in a terminal.

use crate::support::{Finished, Folder, assert_has};

fn summary(arguments: &str) -> String {
    Folder::new().run(arguments).stdout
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
fn play_tells_of_ties_and_of_boards_that_never_win() {
    let folder = Folder::new();
    folder.write("some.txt", "1,2\n\n1 2\n3 4\n\n5 6\n7 8\n\n2 9\n1 9\n\n1 7\n7 2\n");
    let text = folder.run("play some.txt").stdout;
    assert_has(&text, "Tied with 1 other board: 3 [1][2] 3 4");
    assert_has(&text, "2 boards never won");
    assert_has(
        &folder.run("play some.txt --diagonals").stdout,
        "board 4, on turn 2 with number 2, by diagonal 1",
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

#[test]
fn a_key_speaks_only_of_what_is_drawn() {
    let folder = Folder::new();
    let shown = |pattern| folder.run(&format!("exact --game 75-ball --pattern {pattern}")).stdout;
    assert_has(&shown("one-away:corners"), "shown as o");
    assert!(!shown("one-away:corners+corners").contains("shown as o"));
}
