//! Text whose cells are parted by a sign or by spaces.

use csv::StringRecord;

use super::NextLine;
use crate::cards::{
    error::Place,
    limits::start_of,
    words::{LETTERS, lettered, says_free},
};
use crate::encoding::cell_reader;

/// What parts the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cards) enum Split {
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

    pub(super) fn lines(self, text: &str) -> NextLine<'_> {
        match self {
            Self::Sign(sign) => delimited(text, sign),
            Self::Spaces { cells, cards } => spaced(text, cells, cards),
        }
    }
}

/// Redraws box-drawing characters with `|` and `-`, as a Markdown table has them.
pub(super) fn with_plain_frames(text: String) -> String {
    let is_frame = |sign| ('\u{2500}'..='\u{257f}').contains(&sign);
    if !start_of(&text, 1 << 16).contains(is_frame) {
        return text;
    }
    let plain = |sign| match sign {
        '│' | '┃' | '║' | '┆' | '┊' | '╎' => '|',
        _ if is_frame(sign) => '-',
        _ => sign,
    };
    text.chars().map(plain).collect()
}

fn delimited(text: &str, sign: u8) -> NextLine<'_> {
    let mut reader = cell_reader(text, sign);
    Box::new(move |fields| {
        let (line, byte) = (reader.position().line(), reader.position().byte());
        let blank_lines = text[byte as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        fields.place = Place::line(line as usize + blank_lines);
        fields.after_blank = blank_lines > 0;
        // Text in memory, split at ASCII signs, cannot fail to read.
        reader.read_record(&mut fields.words).unwrap_or(false)
    })
}

fn spaced(text: &str, between_cells: usize, between_cards: usize) -> NextLine<'_> {
    let mut lines = text.split('\n').zip(1..);
    Box::new(move |fields| {
        let Some((line, number)) = lines.next() else { return false };
        (fields.place, fields.after_blank) = (Place::line(number), false);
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
        if line.bytes().any(|byte| byte.is_ascii_alphabetic()) {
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
    let (bytes, total) = widths.fold((0, 0), |(bytes, total), width| (bytes + 1, total + width));
    (total, &text[bytes..])
}

fn first_word(text: &str, between_cells: usize) -> (&str, &str) {
    if let Some(inside) = text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        return inside;
    }
    let ends_word =
        |&at: &usize| width(text.as_bytes()[at]) > 0 && gap(&text[at..]).0 >= between_cells;
    text.split_at((0..text.len()).find(ends_word).unwrap_or(text.len()))
}

/// Makes one cell of `FREE SPACE`, and of each `B 7` on a line that has several such calls.
fn join_phrases(words: &mut StringRecord) {
    let pair = |at: usize| Some(format!("{} {}", words.get(at)?, words.get(at + 1)?));
    let is_call = |at: usize| {
        words[at].len() == 1
            && LETTERS.contains(&words[at])
            && pair(at).is_some_and(|pair| lettered(&pair).is_some())
    };
    let is_free = |at: usize| {
        words.get(at + 1).is_some_and(|next| next.starts_with(char::is_alphabetic))
            && says_free(&words[at])
            && pair(at).is_some_and(|pair| says_free(&pair))
    };
    let has_calls = (0..words.len()).filter(|&at| is_call(at)).count() > 1;
    let (mut joined, mut at) = (StringRecord::new(), 0);
    while at < words.len() {
        let phrase = (has_calls && is_call(at) || is_free(at)).then(|| pair(at)).flatten();
        joined.push_field(phrase.as_deref().unwrap_or(&words[at]));
        at += 1 + usize::from(phrase.is_some());
    }
    *words = joined;
}
