//! The cards of a deck on the terminal.

use std::iter::once;

use bingosim::{Game, Preset, cards::Labels};
use itertools::Itertools;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::format::{card_name, shown};

/// The columns that a drawing may take.
const WIDTH: usize = 96;
/// A label is cut to no fewer columns than this.
const NARROWEST: usize = 9;

pub fn noun(game: &Game) -> &'static str {
    if game.preset() == Preset::Ball90 { "ticket" } else { "card" }
}

/// `card 3`, or `card 3 (id A17)` if the id tells more.
pub fn name(game: &Game, card: usize) -> String {
    let deck = game.deck().expect("only a deck's cards have names");
    card_name(noun(game), deck.place(card), &deck.ids()[card])
}

/// A location such as `2OfRow3` or `Dia1` in words: `2 of row 3`, `diagonal 1`.
pub fn location(location: &str, blackout_word: &str) -> String {
    let mut spaced = String::new();
    for (before, c) in once(' ').chain(location.chars()).tuple_windows() {
        if c.is_uppercase() || c.is_numeric() && before.is_alphabetic() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
    }
    let words = spaced.split_whitespace().map(|word| match word {
        "dia" => "diagonal",
        "col" => "column",
        "blackout" => blackout_word,
        word => word,
    });
    words.format(" ").to_string()
}

fn ball(ball: u16, labels: Option<&Labels>) -> String {
    let label = labels.and_then(|labels| labels.name(ball));
    label.map_or(ball.to_string(), shown)
}

/// A ball as the caller says it: `G47`, `47` or its label.
pub fn call(game: &Game, number: u16, labels: Option<&Labels>) -> String {
    let has_letters = game.preset() == Preset::Ball75 && game.has_ranges() && labels.is_none();
    let column = (usize::from(number) - 1) * 5 / game.balls();
    format!("{}{}", if has_letters { &"BINGO"[column..=column] } else { "" }, ball(number, labels))
}

/// A word that takes at most `room` columns. A Chinese character takes two, and an accent none.
fn cut_to(room: usize, word: String) -> String {
    if word.width() <= room {
        return word;
    }
    let mut taken = 0;
    let fits = |c: &char| {
        taken += c.width().unwrap_or(0);
        taken < room
    };
    word.chars().take_while(fits).chain(['…']).collect()
}

/// A card's rows, indented, with marked balls in brackets. `*` is a free cell and `.` a blank.
pub fn card(
    game: &Game,
    card: usize,
    labels: Option<&Labels>,
    is_marked: impl Fn(u16) -> bool,
) -> String {
    let balls = game.deck().map(|deck| deck.card(card)).unwrap_or_default();
    let cols = game.size().cols();
    let room = (WIDTH / cols).saturating_sub(2).max(NARROWEST);
    let word = |&number: &u16| match number {
        0 if game.free_cell().is_some() => "*".into(),
        0 => ".".into(),
        _ => cut_to(room, ball(number, labels)),
    };
    let words: Vec<String> = balls.iter().map(word).collect();
    let cell = |at: usize| {
        let column = words.iter().skip(at % cols).step_by(cols);
        let width = column.map(|word| word.width()).max().unwrap_or(0).max(2);
        let word = &words[at];
        let padding = " ".repeat(width - word.width());
        let is_marked = is_marked(balls[at]) && (balls[at] != 0 || game.free_cell().is_some());
        let [open, close] = if is_marked { ['[', ']'] } else { [' '; 2] };
        match labels {
            Some(_) => format!("{open}{word}{close}{padding}"),
            None => format!("{open}{padding}{word}{close}"),
        }
    };
    let row = |first: usize| format!("  {}", (first..first + cols).map(cell).join("").trim_end());
    (0..balls.len()).step_by(cols).map(row).join("\n")
}
