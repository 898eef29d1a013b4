//! Words that stand for balls.

use caseless::Caseless;
use foldhash::HashMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{
    ReadError,
    ReadErrorKind::{BadEntry, Format, Malformed},
    limits::{MAX_LABEL, start_of},
    source::foreign_name,
    words::{is_one_of, number, quoted},
};
use crate::{
    encoding::{decode, rows},
    game::MAX_BALLS,
};

/// The words, titles or names that are called in place of numbers. The first is ball 1.
///
/// Labels match whatever their letter case, spacing and Unicode normal form.
///
/// ```
/// use bingosim::cards::Labels;
///
/// let labels = Labels::read("Oak\nCafé\n".into())?;
/// assert_eq!((labels.ball(" CAFÉ"), labels.ball("elm")), (Some(2), None));
/// # Ok::<(), bingosim::cards::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Labels {
    names: Vec<String>,
    by_key: HashMap<String, u16>,
    /// Spellings that were met before, since making a key is slow.
    by_spelling: HashMap<String, u16>,
}

/// The same text for every spelling of a label.
fn key(label: &str) -> String {
    let label = without_guard(label);
    match number(label) {
        Some(number) => number.to_string(),
        None => tidy(label).nfd().default_case_fold().nfd().collect(),
    }
}

fn tidy(label: &str) -> String {
    without_guard(label).split_whitespace().join(" ")
}

/// Takes off the `'` that keeps a spreadsheet from running a label as a formula.
fn without_guard(label: &str) -> &str {
    let label = label.trim();
    label.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(label)
}

impl Labels {
    /// Reads a list with one label on each line.
    pub fn read(bytes: Vec<u8>) -> Result<Self, ReadError> {
        let (text, mut labels, mut lines) = (decode(bytes)?, Self::default(), Vec::new());
        check_is_a_list(&text)?;
        for (label, line) in text.lines().zip(1..) {
            // A spreadsheet pads a column with separators, and quotes a cell that holds one.
            let label = label.trim().trim_end_matches([',', ';']);
            let inside = label.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let label = inside.map_or(label.into(), |inside| inside.replace("\"\"", "\""));
            if label.trim().is_empty() {
                continue;
            }
            let ball = labels.add(&label).map_err(|problem| BadEntry.on_line(line, problem))?;
            if let Some(first) = lines.get(usize::from(ball) - 1) {
                let problem = format!("{} is on line {first} already", quoted(&label));
                return Err(BadEntry.on_line(line, problem));
            }
            lines.push(line);
        }
        match lines.len() {
            0 | 1 => Err(Malformed.because("expected two or more items, one on each line")),
            _ => Ok(labels),
        }
    }

    /// Each ball's label, as it was first spelled.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The label of a ball, from 1.
    pub fn name(&self, ball: u16) -> Option<&str> {
        self.names.get(usize::from(ball).checked_sub(1)?).map(String::as_str)
    }

    /// The ball that a label stands for, from 1.
    pub fn ball(&self, label: &str) -> Option<u16> {
        let is_short = without_guard(label).len() <= MAX_LABEL;
        let by_key = || is_short.then(|| self.by_key.get(&key(label)))?;
        self.by_spelling.get(label).or_else(by_key).copied()
    }

    /// The label's ball, which is the next one if the label is new.
    pub(crate) fn add(&mut self, label: &str) -> Result<u16, String> {
        if let Some(&ball) = self.by_spelling.get(label) {
            return Ok(ball);
        } else if label.len() > MAX_LABEL {
            return Err(format!("{} is longer than a label's {MAX_LABEL} bytes", quoted(label)));
        }
        let ball = *self.by_key.entry(key(label)).or_insert(self.names.len() as u16 + 1);
        if usize::from(ball) > MAX_BALLS {
            return Err(format!(
                "{} is one more than the {MAX_BALLS} labels allowed",
                quoted(label)
            ));
        } else if usize::from(ball) > self.names.len() {
            self.names.push(tidy(label));
        }
        self.by_spelling.insert(label.into(), ball);
        Ok(ball)
    }

    /// A clause that offers the label which `word` may be a slip for, or nothing.
    pub(crate) fn suggestion(&self, word: &str) -> String {
        let word: String = word.chars().take(60).collect();
        let likeness = |name: &&String| {
            (strsim::normalized_damerau_levenshtein(&key(name), &key(&word)) * 100.0) as u8
        };
        let nearest = self.names.iter().max_by_key(likeness).filter(|name| likeness(name) >= 60);
        nearest.map(|name| format!(" (did you mean {}?)", quoted(name))).unwrap_or_default()
    }

    /// The pairs of balls whose labels differ only as a typing slip would make them.
    pub(crate) fn twins(&self) -> Vec<(u16, u16)> {
        let letters = |name: &String| key(name).nfkd().filter(|c| c.is_alphanumeric()).collect();
        let letters: Vec<Vec<char>> = self.names.iter().map(letters).collect();
        let pairs = (0..letters.len()).tuple_combinations();
        let twins = pairs.filter(|&(a, b)| are_twins(&letters[a], &letters[b]));
        twins.map(|(a, b)| (a as u16 + 1, b as u16 + 1)).collect()
    }
}

/// Refuses JSON, programs and tables, whose brackets, headers and ids would be dealt as items.
fn check_is_a_list(text: &str) -> Result<(), ReadError> {
    let (top, whole) = (start_of(text, 1 << 16), text.trim());
    let rows = rows(top.into())?;
    let Some(&(line, _)) = rows.first() else { return Ok(()) };
    let first_line = whole.lines().next().unwrap_or_default().trim_end();
    let opens_something = first_line.ends_with(['[', '{', '(', ':'])
        || ["---", "<!", "<?"].iter().any(|start| first_line.starts_with(start));
    let (cause, advice) = if is_json(whole) {
        ("this is JSON".into(), "write one item on each line")
    } else if let Some(format) = foreign_name(top).filter(|_| opens_something) {
        (format!("this looks like {format}"), "write one item on each line")
    } else if is_a_table(&rows, top) {
        let advice = "keep only the column of items, with no header, or put each item in quotes";
        ("this is a table".into(), advice)
    } else if is_a_heading(first_line.trim_end_matches([',', ';', ' '])) {
        ("this looks like a header".into(), "delete it, or put it in quotes if it is an item")
    } else {
        return Ok(());
    };
    Err(Format.on_line(line, format!("expected a list of items, but {cause}")).advise(advice))
}

fn is_json(text: &str) -> bool {
    let opening = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(2).collect_vec();
    let opens_twice = matches!(opening[..], [b'[' | b'{', b'[' | b'{' | b'"' | b'\'']);
    opens_twice && text.ends_with([']', '}'])
        || text.starts_with('[') && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

fn is_a_heading(cell: &str) -> bool {
    let headings = ["item", "word", "label", "name", "title", "song", "term", "phrase"];
    is_one_of(cell.trim_end_matches(['s', 'S']), &headings)
}

/// Items such as `Smith, John` or `1,000` have commas too, so even rows are not enough.
fn is_a_table(rows: &[(usize, Vec<String>)], text: &str) -> bool {
    let (first, below) = (&rows[0].1, || rows[1..].iter().map(|(_, cells)| cells));
    let has_columns = |cells: &&Vec<String>| {
        cells.len() == first.len() && cells.iter().filter(|cell| !cell.is_empty()).count() > 1
    };
    if rows.len() < 2 || 10 * below().filter(has_columns).count() < 9 * (rows.len() - 1) {
        return false;
    }
    let has_header =
        first.iter().any(|cell| is_a_heading(cell) || is_one_of(cell, &["id", "artist"]));
    let has_words = below().all(|cells| cells[1..].concat().contains(char::is_alphabetic));
    let ids = below().map(|cells| cells[0].parse::<u32>().ok());
    let is_numbered =
        ids.tuple_windows().all(|(a, b)| a.is_some() && a.map(|a| a.wrapping_add(1)) == b);
    let is_prose = text.contains(", ") || text.contains("; ") || text.contains(" | ");
    has_header
        || text.contains("\",\"")
        || has_words && rows.len() > 3 && (is_numbered || !is_prose)
}

/// Short words and different numbers are often one letter apart on purpose.
fn are_twins(a: &[char], b: &[char]) -> bool {
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let ends = a[start..].iter().rev().zip(b[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    let differences = (&a[start..a.len() - end], &b[start..b.len() - end]);
    match differences {
        _ if !a.iter().any(|sign| sign.is_alphabetic()) => false,
        ([], []) => true,
        _ if a.len().max(b.len()) < 5 => false,
        ([x], []) | ([], [x]) => x.is_alphabetic(),
        ([x], [y]) => x.is_alphabetic() && y.is_alphabetic(),
        ([w, x], [y, z]) => (w, x) == (z, y) && w.is_alphabetic(),
        _ => false,
    }
}
