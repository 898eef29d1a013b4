//! Reading decks, items, calls and boards.

mod calls;
mod files;
mod items;
mod kinds;
mod play;
#[cfg(feature = "workbooks")]
mod properties;
mod questions;
#[cfg(feature = "workbooks")]
mod workbooks;
#[cfg(feature = "workbooks")]
mod writer;
#[cfg(feature = "workbooks")]
mod zipped;

use bingosim::{
    Game, Rules,
    cards::{DeckFile, DeckReader, Labels},
};
use itertools::Itertools;

use crate::support::data;

/// A file in `tests/data/decks`.
fn sample(name: &str) -> Vec<u8> {
    data(&format!("decks/{name}"))
}

/// Reads a deck with options as the command takes them. But `--items` is followed by the items,
/// with commas between them and `_` for a space, and `--play` stands for that command.
fn attempt(file: impl Into<Vec<u8>>, options: &str) -> Result<DeckFile, String> {
    let mut reader = DeckReader::default();
    let mut rules = Rules::new();
    for option in options.split("--").skip(1) {
        let (name, value) = option.split_once(' ').unwrap_or((option, ""));
        let value = value.trim();
        match name {
            "game" => rules = rules.preset(value.parse().unwrap()),
            "size" => rules = rules.size(value.parse().unwrap()),
            "balls" => rules = rules.balls(value.parse().unwrap()),
            "pattern" => rules = rules.goal(value.parse().unwrap()),
            "free" | "no-free" => rules = rules.free(name == "free"),
            "no-ranges" => rules = rules.ranges(false),
            "deck-order" => reader.order = value.parse().ok(),
            "deck-columns" => reader.columns = value.split(',').map(String::from).collect(),
            "deck-title-rows" => reader.title_rows = value.parse().ok(),
            "deck-sheet" => reader.sheets.push(value.into()),
            "labels" => reader.labels = true,
            "play" => reader.is_for_play = true,
            "items" => {
                let list = value.replace(',', "\n").replace('_', " ");
                reader.items = Some(Labels::read(list.into()).unwrap());
            }
            _ => panic!("there is no option --{name}"),
        }
    }
    reader.read(file.into(), &rules).map_err(|error| error.to_string())
}

#[track_caller]
fn read(file: impl Into<Vec<u8>>, options: &str) -> DeckFile {
    let file = file.into();
    attempt(file.clone(), options)
        .unwrap_or_else(|error| panic!("{error}\n{:.300}", file.escape_ascii().to_string()))
}

#[track_caller]
fn assert_refused(file: impl Into<Vec<u8>>, options: &str, expected: &str) {
    let file = file.into();
    let outcome = attempt(file.clone(), options).map(|file| cards(&file));
    let is_as_expected = outcome.as_ref().is_err_and(|error| error.contains(expected));
    assert!(
        is_as_expected,
        "expected {expected:?}, got {outcome:?}\n{:.300}",
        file.escape_ascii().to_string()
    );
}

fn game(file: &DeckFile) -> Game {
    file.rules.clone().build().unwrap()
}

fn ids(file: &DeckFile) -> String {
    game(file).deck().unwrap().ids().join(" ")
}

/// Each card as its words or numbers, with a slash between rows and 0 for a free cell or a blank.
fn cards(file: &DeckFile) -> Vec<String> {
    let game = game(file);
    let word = |&ball: &u16| {
        let label = file.labels.as_ref().and_then(|labels| labels.name(ball));
        label.map_or(ball.to_string(), String::from)
    };
    let card = |card: &[u16]| {
        card.chunks(game.size().cols()).map(|row| row.iter().map(word).join(" ")).join("/")
    };
    game.deck().unwrap().cards().map(card).collect()
}
