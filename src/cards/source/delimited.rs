//! Text whose cells are parted by a sign or by spaces.

use csv::StringRecord;
use itertools::Itertools;

use super::NextLine;
use crate::cards::{
    error::Place,
    limits::start_of,
    words::{LETTERS, lettered, says_free},
};
use crate::encoding::{cell_reader, next_row};

/// What parts the cells of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    /// A sign, with quoting as in CSV.
    Sign(u8),
    /// At least `cells` spaces. A gap of at least `cards` spaces becomes an empty cell, as a
    /// spreadsheet has between cards that stand side by side.
    Spaces { cells: usize, cards: usize },
}

impl Split {
    pub const SPACE: Self = Self::Spaces { cells: 1, cards: usize::MAX };
    /// For labels that have single spaces inside them.
    pub const WIDE_SPACE: Self = Self::Spaces { cells: 2, cards: usize::MAX };

    pub fn lines(self, text: &str) -> NextLine<'_> {
        match self {
            Self::Sign(sign) => delimited(text, sign),
            Self::Spaces { cells, cards } => spaced(text, cells, cards),
        }
    }
}

/// Redraws box-drawing characters with `|` and `-`, as a Markdown table has them.
pub fn with_plain_frames(text: String) -> String {
    let plain = |c| match c {
        '│' | '┃' | '║' | '┆' | '┊' | '╎' => '|',
        '\u{2500}'..='\u{257f}' => '-',
        _ => c,
    };
    if start_of(&text, 1 << 16).chars().all(|c| plain(c) == c) {
        return text;
    }
    text.chars().map(plain).collect()
}

fn delimited(text: &str, sign: u8) -> NextLine<'_> {
    let mut reader = cell_reader(text, sign);
    Box::new(move |fields| {
        let (line, after_blank) = next_row(&reader, text);
        fields.place = Place::line(line);
        fields.after_blank = after_blank;
        // Text in memory, split at ASCII signs, cannot fail to read.
        reader.read_record(&mut fields.words).unwrap_or(false)
    })
}

fn spaced(text: &str, between_cells: usize, between_cards: usize) -> NextLine<'_> {
    let mut lines = text.split('\n').zip(1..);
    Box::new(move |fields| {
        let Some((line, number)) = lines.next() else { return false };
        fields.place = Place::line(number);
        fields.after_blank = false;
        fields.words.clear();
        let mut rest = gap(line).1;
        while !rest.is_empty() {
            let (word, after) = first_word(rest, between_cells);
            fields.words.push_field(word);
            let (width, after) = gap(after);
            if width >= between_cards {
                fields.words.push_field("");
            }
            rest = after;
        }
        let has_letters = line.bytes().any(|byte| byte.is_ascii_alphabetic());
        if has_letters && fields.words.iter().any(|word| is_a_letter(word) || says_free(word)) {
            join_phrases(&mut fields.words);
        }
        true
    })
}

/// A tab or a bar counts as several spaces.
fn width(byte: u8) -> usize {
    match byte {
        b' ' => 1,
        b'\t' | b'|' => 4,
        _ => 0,
    }
}

/// The width of the gap that `text` starts with, and the text after it.
fn gap(text: &str) -> (usize, &str) {
    let widths = text.bytes().map(width).take_while(|&width| width > 0);
    (widths.clone().sum(), &text[widths.count()..])
}

fn first_word(text: &str, between_cells: usize) -> (&str, &str) {
    if let Some(inside) = text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        return inside;
    }
    let ends_word =
        |&at: &usize| width(text.as_bytes()[at]) > 0 && gap(&text[at..]).0 >= between_cells;
    text.split_at((0..text.len()).find(ends_word).unwrap_or(text.len()))
}

/// Makes one cell of `FREE SPACE`, and of each `B 7` on a line that has several such letters.
fn join_phrases(words: &mut StringRecord) {
    let has_calls = words.iter().filter(|word| is_a_letter(word)).count() > 1;
    let phrases = words.iter().map(String::from).coalesce(|first, second| {
        let phrase = format!("{first} {second}");
        let is_a_call = has_calls && is_a_letter(&first) && lettered(&phrase).is_some();
        let is_free =
            second.starts_with(char::is_alphabetic) && says_free(&first) && says_free(&phrase);
        if is_a_call || is_free { Ok(phrase) } else { Err((first, second)) }
    });
    *words = phrases.collect();
}

fn is_a_letter(word: &str) -> bool {
    word.len() == 1 && LETTERS.contains(word)
}
