//! JSON, JSON Lines, and lists as programs print them, such as `9001: [[13, 5], ['FREE', 7]]`.
//! Each innermost list becomes a line, and the list around it a block.

mod tree;
mod walk;

use itertools::Itertools;

use self::{
    tree::Tree,
    walk::{Walk, names_cards},
};
use super::{Format, Source};
use crate::cards::{
    ReadError,
    limits::start_of,
    words::{Cell, id_in_title},
};

/// Whether some list opens inside another or at the end of a line, or half of the lines start or
/// end with a bracket. A title such as `[Card 1]` does not count, nor does a list in a quoted cell.
pub fn holds_lists(text: &str) -> bool {
    let lines =
        start_of(text, 1 << 14).lines().map(|line| line.trim().trim_end_matches([',', ';', ')']));
    let lines = lines.filter(|line| !line.is_empty()).collect_vec();
    let bracketed =
        lines.iter().filter(|line| line.starts_with(['[', '{']) || line.ends_with([']', '}']));
    let with_lists = bracketed.filter(|line| line.contains(',') || line.split(' ').count() > 2);
    2 * with_lists.count() >= lines.len().max(1)
        || lines
            .iter()
            .any(|line| line.ends_with(['[', '{']) || line.contains("[[") && !line.contains("\"["))
}

pub fn read(text: String) -> Result<Source, ReadError> {
    let mut walk = Walk::default();
    let walked = walk_all(&text, &mut walk);
    let source = Source { format: Format::Lists, text, stored: walk.lines, ..walk.source };
    walked.map_err(|error| source.located(error))?;
    Ok(source)
}

/// The text just before a list is its name, and other text outside the lists is a line of its own.
fn walk_all(text: &str, walk: &mut Walk) -> Result<(), ReadError> {
    let mut tree = Tree::new(text);
    let mut at = 0;
    loop {
        let list = text[at..].find(['[', '{']).map(|length| at + length);
        let lines = text[at..list.unwrap_or(text.len())].split('\n').collect_vec();
        let name_line = match lines.iter().rposition(|line| !bare_text(line).is_empty()) {
            // What follows a list on its line belongs to that one.
            Some(0) if at > 0 && lines.len() > 1 => None,
            Some(index) if list.is_some() && !has_several_numbers(lines[index]) => Some(index),
            _ => None,
        };
        let mut name = "";
        for (index, line) in lines.iter().enumerate() {
            if name_line == Some(index) {
                name = id_in_title(bare_text(line));
                walk.lines.gap();
            } else if !bare_text(line).is_empty() {
                walk.lines.start_line(at as u32, ["", ""])?;
                walk.lines.push(bare_text(line))?;
            } else if index > 0 && index + 1 < lines.len() {
                walk.lines.gap();
            }
            at += line.len() + 1;
        }
        let Some(list) = list else { return Ok(()) };
        at = tree.parse(list)?;
        walk.visit(tree.root(), [if names_cards(name) { "" } else { name }; 2])?;
    }
}

/// Such text may be a card, so it is no name.
fn has_several_numbers(text: &str) -> bool {
    text.split([' ', ',', ';', '\t']).filter(|word| Cell::of(word).is_ball()).count() > 2
}

/// Text outside the lists, without its punctuation or a call such as `np.array(`.
fn bare_text(text: &str) -> &str {
    let is_in_a_call = |c: char| c.is_alphanumeric() || c == '.';
    let text = text.strip_suffix('(').map_or(text, |text| text.trim_end_matches(is_in_a_call));
    text.trim_matches(|c: char| c.is_whitespace() || ":=,;)".contains(c))
}
