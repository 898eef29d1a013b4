//! Reading decks as people store them.

use std::cell::Cell;

use bingosim::{Game, Preset::*, Rules};
use itertools::Itertools;
use proptest::{prelude::*, test_runner::TestRunner};

use super::{attempt, game};
use crate::support::{data, encodings, mangled, preset, seeded, sized, text, with_dealt_deck};

const LAYOUTS: [&str; 7] = [
    "row-per-card.csv",
    "id-first.csv",
    "no-centre.csv",
    "no-header-row-major.csv",
    "excel-semicolons.csv",
    "five-rows-per-card.csv",
    "blocks.txt",
];

fn sample(name: &str) -> String {
    text(&format!("decks/{name}"))
}

fn read_as(file: impl Into<Vec<u8>>, options: &str) -> Result<Game, String> {
    Ok(game(&attempt(file, options)?))
}

fn read(file: impl Into<Vec<u8>>) -> Result<Game, String> {
    read_as(file, "")
}

fn ids(game: &Game) -> &[String] {
    game.deck().unwrap().ids()
}

/// A deck's cards with `per_line` numbers on a line, and a blank line after each if that is a row.
fn written(game: &Game, per_line: usize, blank: &str, separator: &str) -> String {
    let cell = |number: &u16| if *number == 0 { blank.into() } else { number.to_string() };
    let card = |card: &[u16]| {
        card.chunks(per_line).map(|row| row.iter().map(cell).join(separator)).join("\n")
    };
    game.deck().unwrap().cards().map(card).join(if per_line == game.size().cells() {
        "\n"
    } else {
        "\n\n"
    })
}

#[test]
fn every_layout_and_encoding_gives_the_same_deck() {
    let expected = read(sample(LAYOUTS[0])).unwrap();
    assert_eq!(
        expected.deck().unwrap().cards().next().unwrap()[..13],
        [9, 28, 40, 51, 75, 13, 29, 45, 58, 62, 1, 27, 0]
    );
    assert_eq!((expected.preset(), ids(&expected).join(" ")), (Ball75, "1 2 3 4".into()));
    for name in LAYOUTS {
        let clean = sample(name);
        let lines = || clean.trim_start_matches('\u{feff}').lines();
        let quoted =
            |line: &str| line.split([',', ';', '\t']).map(|cell| format!("\"{cell}\"")).join(",");
        let edits = [
            clean.to_uppercase(),
            clean.replace([',', ';'], "\t"),
            clean.replace([',', '\t'], " ; "),
            clean.replace("28", "28.0").replace("45", "4.500000000000000000e+01"),
            lines().map(quoted).join("\n"),
            lines().map(|line| format!(",{},,", line.replace([';', '\t'], ","))).join("\n"),
            format!("Friday night, hall 2\n\n{}\n\n\n", lines().join("\n")),
        ];
        for file in encodings(&clean).into_iter().chain(edits.map(String::into_bytes)) {
            for options in ["", "--game 75-ball"] {
                let game = read_as(file.clone(), options);
                assert_eq!(game.as_ref(), Ok(&expected), "{}", file.escape_ascii());
                assert!(
                    name == LAYOUTS[0] || ids(&game.unwrap())[3] == "0004",
                    "{}",
                    file.escape_ascii()
                );
            }
        }
    }
}

#[test]
fn lettered_columns_may_stand_in_any_order() {
    for name in ["id-first.csv", "no-centre.csv", "five-rows-per-card.csv"] {
        let reversed = sample(name).lines().map(|line| line.rsplit(',').join(",")).join("\n");
        let game = read(reversed).unwrap();
        assert_eq!((ids(&game)[1].as_str(), &game), ("0002", &read(sample(name)).unwrap()));
    }
}

#[test]
fn ids_keep_their_accents_in_windows_1252() {
    let mut file = data("decks/id-first.csv");
    let at = file.windows(4).position(|window| window == b"0001").unwrap();
    file.splice(at..at + 4, *b"Ren\xe9e M\xfcller");
    assert_eq!(ids(&read(file).unwrap())[0], "Renée Müller");
}

#[test]
fn the_column_ranges_overrule_a_header() {
    let expected = read(sample(LAYOUTS[0])).unwrap();
    let file = format!(
        "{}\n{}",
        sample(LAYOUTS[0]).lines().next().unwrap(),
        written(&expected, 25, "FREE", ",")
    );
    let file = attempt(file, "").unwrap();
    assert_eq!(file.notes[1], "the cards were read by rows, which is not the header's order");
    assert_eq!(game(&file), expected);
}

#[test]
fn named_games_and_plain_grids_are_recognised() {
    for rules in [
        preset(Ball75).free(false),
        preset(Ball80),
        preset(Ball30),
        preset(Ball90),
        Rules::new(),
        sized(3, 3).free(true),
    ] {
        let game = with_dealt_deck(rules, 12).build().unwrap();
        let cols = game.size().cols();
        let mut files = vec![
            written(&game, cols, "", ","),
            written(&game, cols, ".", " "),
            written(&game, cols, "", " "),
        ];
        files.extend(game.has_ranges().then(|| written(&game, game.size().cells(), "0", ";")));
        for file in files {
            assert_eq!(read(file.clone()), Ok(game.clone()), "{file}");
        }
    }
}

#[test]
fn numbered_headers_bare_titles_and_rules_are_not_cards() {
    let (wide, tall) = (sample("no-header-row-major.csv"), sample("blocks.txt"));
    for file in [
        format!("id,{}\n{wide}", (1..=25).join(",")),
        format!(",{}\n{wide}", (0..25).join(",")),
        tall.replace("# CARD ", "").replace("\n\n", "\n-----\n"),
    ] {
        let game = read(file).unwrap();
        assert_eq!(
            (ids(&game).join(" "), game),
            ("0001 0002 0003 0004".into(), read(wide.clone()).unwrap())
        );
    }
}

#[test]
fn errors_name_the_line_the_card_and_the_option() {
    let (wide, tall) = (sample("id-first.csv"), sample("blocks.txt"));
    for (file, expected) in [
        (
            wide.replace("0002,14,7,", "0002,14,14,"),
            "line 3: card 2 (id \"0002\"): 14 is on the card twice",
        ),
        (
            wide.replace("0002,14,", "0002,44,"),
            "line 3: card 2 (id \"0002\"): expected 1 to 15 in column 1, found 44; correct it",
        ),
        (
            wide.replace("0002,14,", "0002,99,"),
            "expected a number from 1 to 75, found 99; correct it",
        ),
        (
            wide.replace("0002,14,", "0002,1.5,"),
            "line 3: card 2 (id \"0002\"): expected a whole number, found \"1.5\"",
        ),
        (
            wide.replace(",70,75", ""),
            "line 3: card 2 (id \"0002\"): expected 25 cells on the line, found 23",
        ),
        (
            wide.replace("37,34,,", "37,34,35,"),
            "expected a free centre, found \"35\"; correct it, or give --no-free",
        ),
        (tall.replace("2\t22\t44\t57\t63\n", ""), "line 6: card 1: expected 5 rows, found 4"),
        (tall.replace("6\t26\t", "6\t"), "line 6: card 1: expected 5 cells"),
        ("1 2\n3 4\n\n2 4\n5 6\n".into(), "give --balls 6"),
        (
            "1,2,3,4\n2,4,5,6\n".into(),
            "line 1: found 4 cells on a line; the file does not tell the rules; give --game",
        ),
        (wide.replace("0002", "\"Al"), "line 3: expected a closing \""),
        (wide.replacen(",9,13,1,6,2,28,", ";9;13;1;6;2;28;", 1), "line 2: card 1"),
        (sample("no-header-row-major.csv").replacen(',', ";", 25), "line 1: card 1"),
        ("just words\n".into(), "the file does not tell the rules"),
        (String::new(), "expected cards"),
    ] {
        let error = read(file).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

/// A few bytes change at most a few cards, and many changes touch none.
#[test]
fn a_mangled_deck_is_valid_or_refused() {
    let (clean, read) = (read(sample(LAYOUTS[0])).unwrap(), Cell::new(0));
    let files = mangled(LAYOUTS.map(|name| sample(name).into()).into());
    let check = |file| {
        if let Ok(file) = attempt(file, "") {
            let game = file.rules.build().unwrap();
            prop_assert_eq!(game.size(), clean.size());
            let mut cards = game.deck().unwrap().cards();
            prop_assert!(cards.any(|card| clean.deck().unwrap().cards().contains(&card)));
            read.set(read.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(seeded(600)).run(&files, check).unwrap();
    assert!((20..540).contains(&read.get()), "{} of 600 were read", read.get());
}
