//! No doubt is played: the user is asked, and the answer works.

use super::{assert_refused, attempt, cards, game, read, sample};
use crate::support::text;

/// The number of cards, their size, and the number of balls.
fn shape(file: impl Into<Vec<u8>>, options: &str) -> String {
    let game = game(&read(file, options));
    format!("{} of {}, {}", game.cards(), game.size(), game.balls())
}

#[test]
fn what_is_certain_is_read() {
    for (name, options, expected) in [
        ("first-number-lost.json", "--pattern blackout --balls 75", "5 of 1x15, 75"),
        ("id-comma-then-spaces.txt", "--pattern blackout --balls 60", "12 of 1x6, 60"),
        ("hash-blanks.json", "--game 90-ball", "4 of 3x9, 90"),
    ] {
        assert_eq!(shape(sample(&format!("doubts/{name}")), options), expected, "{name}");
    }
}

#[test]
fn a_question_names_the_options_that_settle_it() {
    for (name, options, question, answer, expected) in [
        (
            "prefix-colon.txt",
            "--pattern blackout --balls 75",
            "line 1: \"Round 1:1\" has a number that could be a ball",
            "--deck-columns 4..26",
            "4 of 1x23, 75",
        ),
        (
            "three-rows-taken-for-90.txt",
            "",
            "give --game 90-ball, or --size 3x5 with --balls",
            "--size 3x5 --balls 75",
            "3 of 3x5, 75",
        ),
        ("three-rows-taken-for-90.txt", "", "more than one game", "--game 90-ball", "3 of 3x9, 90"),
        ("three-rows-of-75.txt", "", "give --balls 75", "--balls 75", "3 of 3x5, 75"),
        ("captions-100-balls.csv", "", "give --balls 100", "--balls 100", "3 of 5x5, 100"),
        (
            "ball-zero.txt",
            "",
            "line 1: card 1: expected a number in row 1, column 2; 0 is a blank, unless --labels",
            "--labels",
            "3 of 5x5, 27",
        ),
        (
            "titles-as-wide-as-cards.csv",
            "",
            "give --deck-title-rows 1",
            "--deck-title-rows 1 --labels",
            "4 of 3x3, 21",
        ),
        (
            "titles-as-wide-as-cards.csv",
            "--labels",
            "may be its title",
            "--deck-title-rows 0",
            "4 of 4x3, 29",
        ),
        (
            "titles-as-wide-as-cards.csv",
            "--play",
            "may be its title",
            "--deck-title-rows 1",
            "4 of 3x3, 21",
        ),
        (
            "typing-slip.csv",
            "",
            "line 7: \"bagder\" may be a slip for \"badger\"",
            "--labels",
            "3 of 3x3, 11",
        ),
        (
            "typing-slip.csv",
            "--play",
            "line 7: \"bagder\" may be a slip",
            "--labels",
            "3 of 3x3, 11",
        ),
        (
            "logo-on-word-cards.csv",
            "",
            "line 3: \"LOGO\" or its like is in the centre of every card",
            "--free --labels",
            "2 of 5x5, 31",
        ),
        ("logo-on-word-cards.csv", "--labels", "give --free", "--no-free", "2 of 5x5, 32"),
        (
            "slip-in-centre.csv",
            "",
            "line 4: card 1: expected a whole number, found \"4O\"",
            "--free",
            "1 of 5x5, 75",
        ),
        (
            "two-numbers-a-cell.txt",
            "--game 75-ball",
            "no row of this game's numbers",
            "--labels",
            "1 of 5x5, 24",
        ),
        ("../kinds/side-plain.txt", "", "give --balls 39", "--balls 39", "4 of 3x3, 39"),
        (
            "../accounts/list-after-a-colon.txt",
            "--pattern blackout",
            "give --balls 58",
            "--balls 60",
            "3 of 1x10, 60",
        ),
    ] {
        let file = sample(&format!("doubts/{name}"));
        assert_refused(file.clone(), options, question);
        assert_eq!(shape(file, &format!("{options} {answer}")), expected, "{name}");
    }
}

#[test]
fn where_no_option_helps_the_refusal_says_what_to_change() {
    for (name, options, expected) in [
        (
            "prize-list-below.csv",
            "",
            "line 33: \"Prize\" starts a block that shares no word with another; delete",
        ),
        ("prize-list-below.csv", "--labels", "line 33: \"Prize\" starts a block"),
        (
            "free-off-centre.csv",
            "",
            "line 2: \"FREE\" is on every card, but only a centre can be free",
        ),
        ("free-off-centre.csv", "--labels", "\"FREE\" is on every card"),
        (
            "word-lists-mixed-sizes.txt",
            "--pattern blackout",
            "the cards of a deck must be of one size",
        ),
        (
            "one-number-a-line.txt",
            "--pattern blackout --balls 15",
            "line 1: found 1 cell on a line; write a line for each card",
        ),
        (
            "../accounts/json-repeated-key.json",
            "",
            "the key \"101\" is there twice; delete or rename one",
        ),
        (
            "../kinds/first-id-hash.csv",
            "",
            "line 2: \"# 1 4 10 9 3 6 30 25 23 26 29 32 40 FREE\"... may be a heading or a part of a card",
        ),
    ] {
        assert_refused(sample(&format!("doubts/{name}")), options, expected);
    }
    let readme = attempt(sample("doubts/readme-called-yaml.md"), "").unwrap_err();
    assert!(readme.starts_with("line ") && !readme.contains("YAML"), "{readme}");
}

#[test]
fn a_reading_that_position_leaves_open_is_asked_about() {
    let lists = "--pattern blackout --balls 60";
    let keyed = r#"[{"x": [1, 2], "y": [3, 4]}, {"x": [4, 2], "y": [1, 3]}]"#;
    for (file, options, question, answer, first) in [
        (
            "1,14,30,39\n2,8,22,25\n3,7,9,40\n",
            lists,
            "--size 1x4 --deck-columns 1..4",
            "--deck-columns 1..4",
            "1 14 30 39",
        ),
        (
            "a 2,3,5,7\nb 4,6,9,11\nc 1,6,8,20\n",
            lists,
            "\"a 2\" has a number that could be a ball",
            "--deck-columns 2..4",
            "3 5 7",
        ),
        (
            "2,3,5,7 (Ann)\n4,6,9,11 (Bo)\n",
            lists,
            "\"7 (Ann)\" has a number that could be a ball",
            "--deck-columns 1..3",
            "2 3 5",
        ),
        (
            "1,2,3,4\n2,4,5,6\n",
            "--size 2 --balls 6",
            "give --deck-order rows --deck-columns 1..4, or --deck-order cols",
            "--deck-order cols",
            "1 3/2 4",
        ),
        (
            "9 2 3\n4 5 6\n7 8 1\n",
            lists,
            "give --size 3 or --size 1x3",
            "--size 3",
            "9 2 3/4 5 6/7 8 1",
        ),
        (
            "1 2    3 4\n5 6    7 8\n",
            "--balls 9",
            "either one card or a row of several",
            "--size 2 --deck-order rows",
            "1 2/3 4",
        ),
        (keyed, "", "may be rows or columns; give --deck-order", "--deck-order cols", "1 3/2 4"),
        (
            "oak,elm\nash,fir\n\nelm,yew\nfir,oak\n",
            "",
            "line 2: \"ash\" is on just one card",
            "--items oak,elm,ash,fir,yew,box",
            "oak elm/ash fir",
        ),
        (
            "oak,elm\nash,fir\n\nelm,ash\nfir,oak\n",
            "--size 2 --balls 9",
            "to play words, give --items FILE or --labels",
            "--labels",
            "oak elm/ash fir",
        ),
        (
            "7,8\n1,2\n3,4\n\n7,8\n4,3\n1,2\n",
            "--balls 8",
            "may be its title",
            "--deck-title-rows 1",
            "1 2/3 4",
        ),
    ] {
        assert_refused(file, options, question);
        assert_eq!(cards(&read(file, &format!("{options} {answer}")))[0], first);
    }
}

#[test]
fn words_need_no_list_if_each_is_on_several_cards_or_calls_are_checked() {
    assert_eq!(shape("oak,elm\nash,fir\n\nelm,ash\nfir,oak\n", ""), "2 of 2x2, 4");
    assert_eq!(shape("oak,elm\nash,vole\n\nelm,yew\nmole,oak\n", "--play"), "2 of 2x2, 6");
}

#[test]
fn a_slip_in_a_named_game_is_not_hidden_by_a_plainer_one() {
    let file = text("decks/no-header-row-major.csv").replace("0002,14,", "0002,80,");
    let advice = "--game 75-ball --no-ranges --deck-order rows --balls 80";
    assert_refused(file.clone(), "", advice);
    assert!(cards(&read(file, advice))[1].starts_with("80 27 37 58 61/"));

    let grids = text("decks/accounts/expected-75.csv");
    assert_refused(
        grids.replacen("12,", "44,", 1),
        "",
        "line 1: card 1: expected 1 to 15 in column 1, found 44",
    );
    for slip in ["l7", "4O", "N-4O", "40.5"] {
        assert_refused(grids.replacen("FREE", slip, 1), "", &format!("found \"{slip}\""));
    }
}

#[test]
fn a_card_that_is_short_or_written_otherwise_is_not_taken_for_a_heading() {
    let words = "oak,elm,ash,fir,yew,box\nelm,ash,box,yew,fir,oak\nash,oak,elm,box,fir,yew\n";
    for line in ["oak,elm\n", "oak;elm;ash;fir;yew;box\n"] {
        for file in [format!("{line}{words}"), format!("{words}{line}")] {
            assert_refused(file, "--pattern blackout", "may be a heading or a part of a card");
        }
    }
    let items = "--pattern blackout --items oak,elm,ash,fir,yew,box";
    assert_refused(
        format!("{words}a,b,c,d,e,f\n"),
        items,
        "line 4: card 4: \"a\" is not in --items",
    );
}

#[test]
fn a_title_or_a_footer_as_wide_as_the_card_is_not_played() {
    let words =
        ["oak,elm,ash\nfir,yew,box\nbay,ivy,fig\n", "fig,box,oak\nivy,ash,bay\nelm,fir,yew\n"];
    for options in ["", "--labels", "--play"] {
        let footed = words.map(|card| format!("{card}Good,luck,everyone\n\n")).concat();
        assert_refused(footed.clone(), options, "the last row of each card may be a footer");
        assert_eq!(shape(footed, &format!("{options} --deck-title-rows 0")), "2 of 4x3, 12");
    }
    let numbers = text("decks/accounts/expected-75.csv");
    let expected = cards(&read(numbers.clone(), ""));
    let titled = numbers
        .trim()
        .split("\n\n")
        .map(|card| format!("Sheet,1,Game,2,Blue\n{card}\n\n"))
        .collect::<String>();
    for options in ["", "--game 75-ball"] {
        assert_refused(titled.clone(), options, "give --deck-title-rows 1");
        assert_eq!(
            cards(&read(titled.clone(), &format!("{options} --deck-title-rows 1"))),
            expected
        );
    }
    let unparted = words.map(|card| format!("Fruit Bingo,,Ann\n{card}")).concat();
    assert_refused(unparted.clone(), "--size 3", "give --deck-title-rows 1");
    assert_eq!(shape(unparted, "--size 3 --deck-title-rows 1"), "2 of 3x3, 9");
    let titled = sample("accounts/words-title-of-three-cells.csv");
    assert_refused(titled.clone(), "--labels", "give --deck-title-rows 1");
    assert_eq!(
        cards(&read(titled, "--labels --deck-title-rows 1")),
        cards(&read(sample("accounts/expected-words.csv"), "--labels"))
    );
}

#[test]
fn a_number_that_shares_its_cell_with_an_id_is_not_lost() {
    for form in
        ["Ann,5 LIST", "17,5 LIST", "17,\"5 LIST 50\"", "Ann;5,LIST", "Ann\t5,LIST", "LIST,50|x"]
    {
        let gap = if form.contains(' ') { " " } else { "," };
        let lines =
            ["14 30 39 41", "8 22 25 33"].map(|list| form.replace("LIST", &list.replace(' ', gap)));
        assert_refused(
            lines.join("\n"),
            "--pattern blackout --balls 60",
            "has a number that could be a ball",
        );
    }
}
