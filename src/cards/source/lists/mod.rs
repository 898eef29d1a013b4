//! JSON, JSON Lines, and lists as programs print them, such as `9001: [[13, 5], ['FREE', 7]]`.
//! Each innermost list becomes a line, and the list around it a block.

mod keys;
mod tree;
mod walk;

use self::{
    tree::Tree,
    walk::{Walk, too_flat},
};
use super::{Format, Sheet, Source};
use crate::{
    cards::{
        ReadError,
        limits::{MAX_FIELDS, start_of},
        words::{Cell, id_in_title},
    },
    encoding::line_at,
};

/// Whether a text starts with a list, or has much of its top in brackets that hold more than a title.
pub(super) fn holds_lists(text: &str) -> bool {
    let top = start_of(text, 1 << 14);
    let solid_bytes = |text: &str| text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
    let mut signs = top.bytes().filter(|byte| !byte.is_ascii_whitespace());
    match [signs.next(), signs.next()] {
        [Some(b'[' | b'{'), Some(b'[' | b'{' | b'"')] => return true,
        [Some(b'['), Some(next)] if !next.is_ascii_alphabetic() && !top.contains(']') => {
            return true;
        }
        _ => {}
    }
    let (mut depth, mut opened, mut listed) = (0_usize, None, 0);
    for (at, bracket) in top.match_indices(['[', '{', ']', '}']) {
        if matches!(bracket, "]" | "}") {
            depth = depth.saturating_sub(1);
            let inside = opened.take().map_or("", |opened| &top[opened..at]);
            let items = inside.split([',', ' ']).filter(|item| !item.trim().is_empty()).count();
            listed += if items > 2 || depth > 0 && items > 1 { solid_bytes(inside) } else { 0 };
        } else if depth == 0 && top[..at].ends_with('"') {
            // This is a cell of a CSV file.
            return false;
        } else {
            (depth, opened) = (depth + 1, Some(at + 1));
        }
    }
    3 * listed > solid_bytes(top)
}

/// For a text that starts with lists, whether that start could lead to a deck.
pub(in crate::cards) fn check_start_of_lists(
    start: &str,
    card_cells: Option<usize>,
) -> Option<Result<(), ReadError>> {
    let open_list = start.rsplit(['[', ']', '{', '}', ':']).next().unwrap_or_default();
    let line = line_at(start, start.len() - open_list.len());
    let is_too_flat = card_cells.is_none() && open_list.matches(',').nth(MAX_FIELDS).is_some();
    holds_lists(start).then(|| match is_too_flat {
        true => Err(too_flat(0).located(Some(line), format!("line {line}"))),
        false => Tree::check_depth(start),
    })
}

pub(super) fn read(text: String, card_cells: Option<usize>) -> Result<Source, ReadError> {
    let mut walk = Walk::new(card_cells);
    let walked = walk_all(&text, &mut walk);
    let Walk { lines, mut source, .. } = walk;
    (source.format, source.text) = (Format::Lists, text);
    source.sheets.push(Sheet { name: String::new(), lines: Some(lines) });
    walked.map_err(|error| source.located(error))?;
    Ok(source)
}

/// The text just before a list is its name, and other text outside the lists is a line of its own.
fn walk_all(text: &str, walk: &mut Walk) -> Result<(), ReadError> {
    let (mut tree, mut at) = (Tree::new(text), 0);
    while at < text.len() {
        let start = text[at..].find(['[', '{']).map_or(text.len(), |length| at + length);
        let pieces: Vec<&str> = text[at..start].split('\n').collect();
        let is_a_name = |&index: &usize| {
            let trails_a_list = index == 0 && pieces.len() > 1 && at > 0;
            let words = bare_text(pieces[index]).split([' ', ',', ';', '\t']);
            let may_be_a_card = words.filter(|word| Cell::of(word).is_ball()).count() > 2;
            start < text.len() && !trails_a_list && !may_be_a_card
        };
        let named = pieces.iter().rposition(|it| !bare_text(it).is_empty()).filter(is_a_name);
        for (index, piece) in pieces.iter().enumerate() {
            if named != Some(index) && !bare_text(piece).is_empty() {
                walk.lines.start_line(at as u32, ["", ""])?;
                walk.lines.push(bare_text(piece))?;
            } else if named == Some(index) || (1..pieces.len() - 1).contains(&index) {
                walk.lines.gap();
            }
            at += piece.len() + 1;
        }
        if start < text.len() {
            at = tree.parse(start)?;
            let name = named.map(|index| id_in_title(bare_text(pieces[index])));
            let name = name.filter(|name| keys::card_rank(&keys::plain(name)).is_none());
            walk.visit(tree.root(), [name.unwrap_or_default(); 2])?;
        }
    }
    Ok(())
}

/// Text outside the lists, without its punctuation or a call such as `np.array(`.
fn bare_text(text: &str) -> &str {
    let is_in_a_call = |sign: char| sign.is_alphanumeric() || sign == '.';
    let text = text.strip_suffix('(').map_or(text, |text| text.trim_end_matches(is_in_a_call));
    text.trim_matches(|sign: char| sign.is_whitespace() || ":=,;)".contains(sign))
}

/// The line of an offset, and the place in words, with the path to the value that starts there.
pub(super) fn locate(text: &str, offset: usize) -> (Option<usize>, String) {
    let (line, path) = (line_at(text, offset), Tree::path_to(text, offset));
    let path = if path.is_empty() { path } else { format!(", at ${path}") };
    (Some(line), format!("line {line}{path}"))
}
