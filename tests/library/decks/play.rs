//! A given draw on given boards.

use bingosim::{
    cards::{Card, ReadError},
    play::{Puzzle, Winner, first_winner, last_winner, winners},
};
use itertools::Itertools;
use proptest::{collection::vec, prelude::*};

use crate::support::{data, encodings, mangled, seeded, text};

fn play(file: impl Into<Vec<u8>>, diagonals: bool) -> Result<Vec<Winner>, ReadError> {
    Ok(Puzzle::read(file.into())?.play(diagonals)?.winners().collect())
}

#[test]
fn samples_have_their_known_winners() {
    for (name, count, first, last) in [
        ("plain", 4, (1, 21, 3654), (4, 22, 2056)),
        ("windows", 4, (1, 21, 3654), (4, 22, 2056)),
        ("spaced", 4, (1, 21, 3654), (4, 22, 2056)),
        ("some-never-win", 2, (1, 21, 3654), (3, 21, 2632)),
        ("drawn-twice", 4, (1, 26, 3654), (4, 27, 2056)),
        ("tied", 4, (1, 2, 34), (4, 4, 52)),
        ("large-numbers-3x4", 3, (2, 200, 177_995), (3, 414, 35_800)),
    ] {
        let winners = play(data(&format!("games/{name}.txt")), false).unwrap();
        let found = winners.iter().map(|w| (w.index + 1, w.turn, w.score)).collect_vec();
        assert_eq!((found.len(), found[0], found[count - 1]), (count, first, last), "{name}");
    }
    assert_eq!(play(data("games/nobody-wins.txt"), false), Ok(vec![]));
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let clean = text("games/plain.txt");
    let each_line = |edit: fn(&str) -> String| clean.lines().map(edit).join("\n");
    let edits = [
        each_line(|line| line.split_whitespace().join("\t")),
        each_line(|line| line.split_whitespace().join(", ") + ","),
        each_line(|line| line.split([' ', ',']).filter(|word| !word.is_empty()).join(";") + ";;"),
        each_line(|line| {
            line.split([' ', ',']).filter(|w| !w.is_empty()).map(|n| format!("\"{n}.0\"")).join(",")
        }),
        each_line(|line| format!("  {line} \t")),
        format!("\n\n{}\n\n", clean.replace("\n\n", "\n\n \n\n")),
        clean.replace(' ', "\u{a0}"),
        clean.replace("\n\n", "@").replace('\n', "\r").replace('@', "\n\n"),
    ];
    for file in encodings(&clean).into_iter().chain(edits.map(String::into_bytes)) {
        assert_eq!(
            play(file.clone(), false),
            play(clean.clone(), false),
            "{}",
            file.escape_ascii()
        );
    }
}

#[test]
fn errors_name_the_line_and_what_was_expected() {
    for (file, expected) in [
        (&b""[..], "line 1: expected a line of drawn numbers"),
        (b"1,2\n", "line 2: expected a board"),
        (b"1,2\n3,4\n\n1 2\n", "line 2: expected a blank line"),
        (b"1,2\n\n1 2\n3\n", "line 4: expected 2 numbers"),
        (b"1,2\n\n1 2\n3 4\n\n1 2 3\n4 5 6\n", "line 6: expected 2 numbers"),
        (b"1,2\n\n1 2\n3 4\n\n1 2\n", "line 6: expected 2 rows"),
        (b"1,2\n\n1 2\n3 4\n\n1 2\n3 4\n5 6\n", "line 8: expected a blank line after 2 rows"),
        (
            b"1,2\n\n1 2\n3 four\n",
            "line 4: expected a whole number from 0 to 4294967295, found \"four\"",
        ),
        (b"1,2\n\n1 4294967296\n", "line 3: expected a whole number"),
        (b"1\n\n1,,2\n", "found an empty cell"),
        (b"1\n\n1,000 2,000\n", "found \"1,000\""),
        (b"1,000, 2,000\n\n1 0\n", "line 1: expected numbers without commas for thousands"),
        (b"7,1,000\n\n1 0\n", "\"1,000\" is either one number or two"),
        (b"1,-2\n\n1\n", "line 1: expected a whole number"),
        (b"1;2\n\n1,5;2\n", "found \"1,5\""),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0", "line 1: expected text"),
    ] {
        let error = play(file, false).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(play(data("games/cut-short.txt"), false).unwrap_err().line().is_some());
}

#[test]
fn the_largest_scores_do_not_overflow() {
    let (most, row) = (u32::MAX, format!("{} ", u32::MAX - 1).repeat(30) + "\n");
    let file = format!("{most}\n\n{}\n{}", format!("{most} ").repeat(30), row.repeat(29));
    assert_eq!(play(file, false).unwrap()[0].score, 870 * u128::from(most - 1) * u128::from(most));
}

#[test]
fn a_file_that_threads_share_keeps_its_order_and_its_line_numbers() {
    let boards = (0..150_000).map(|board| format!("{} 900\n7 901\n", board % 5)).join("\n");
    let file = format!("7,4,3,2,1\n\n{boards}");
    let puzzle = Puzzle::read(file.clone().into()).unwrap();
    let outcome = puzzle.play(false).unwrap();
    assert_eq!(outcome.winning_on(2), (4..150_000).step_by(5).collect_vec());
    assert_eq!(outcome.without_a_win(), 30_000);
    assert_eq!(play(file + "\n1 2\n", false).unwrap_err().line(), Some(450_003));
}

fn numbers(count: impl Into<prop::collection::SizeRange>) -> impl Strategy<Value = Vec<u32>> {
    vec(prop_oneof![9 => 0..12_u32, 1 => u32::MAX - 1..], count)
}

fn marked(numbers: &[u32], draw: impl IntoIterator<Item = u32>) -> Card {
    let mut card = Card::new(3, numbers.to_vec()).unwrap();
    draw.into_iter().for_each(|number| card.mark(number));
    card
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn marks_commute(card in numbers(9), draw in numbers(0..12)) {
        prop_assert_eq!(marked(&card, draw.clone()), marked(&card, draw.into_iter().sorted()));
    }

    #[test]
    fn a_full_card_and_a_missing_number_change_nothing(card in numbers(9), draw in numbers(0..9)) {
        let full = marked(&card, card.clone());
        prop_assert!(full.unmarked().count() == 0 && full.won() && full.score(7) == 0);
        prop_assert_eq!(marked(&card, [card.clone(), draw.clone()].concat()), full);
        let held = draw.iter().copied().filter(|number| card.contains(number));
        prop_assert_eq!(marked(&card, draw.clone()), marked(&card, held));
    }

    #[test]
    fn marked_means_held_and_drawn(card in numbers(9), draw in numbers(0..12), number in 0..13_u32) {
        let expected = card.contains(&number) && draw.contains(&number);
        prop_assert_eq!(marked(&card, draw).marked(number), expected);
    }

    #[test]
    fn the_fast_path_equals_marking_ball_by_ball(
        (cols, boards) in (1..5_usize, 1..5_usize).prop_flat_map(|(r, c)| (Just(c), vec(numbers(r * c), 1..6))),
        draw in numbers(1..16),
        diagonals: bool,
        width in 1..4_usize,
    ) {
        let row = |row: &[u32]| format!("{:width$}", row.iter().format(" "));
        let grid = |board: &Vec<u32>| board.chunks(cols).map(row).join("\n");
        let file = format!("{}\n\n{}", draw.iter().join(","), boards.iter().map(grid).join("\n\n"));
        let cards = boards.into_iter().map(|b| Card::new(cols, b).unwrap().with_diagonals(diagonals)).collect_vec();
        let puzzle = Puzzle::read(file.into()).unwrap();
        let outcome = puzzle.play(diagonals).unwrap();
        prop_assert_eq!(outcome.winners().collect_vec(), winners(&draw, &cards));
        prop_assert_eq!(outcome.first(), first_winner(&draw, &cards));
        prop_assert_eq!(outcome.last(), last_winner(&draw, &cards));
    }

    #[test]
    fn a_mangled_file_is_played_or_refused(file in mangled(encodings(&text("games/plain.txt")))) {
        match play(file, true) {
            Ok(winners) => prop_assert!(winners.iter().all(|winner| winner.card.won())),
            Err(error) => prop_assert!(error.to_string().contains("expected"), "{error}"),
        }
    }
}
