//! Words that stand for balls.

use caseless::Caseless;
use foldhash::HashMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{
    ReadError,
    limits::{MAX_LABEL, start_of},
    words::{is_one_of, quoted},
};
use crate::{
    encoding::{SEPARATORS, decode, rows_cut_at, whole_number},
    game::MAX_BALLS,
};

const HEADINGS: &str = "item word label name title song term phrase vocabulary vocab list answer \
                        question clue entry entrie track artist picture image text bingo";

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
    /// Each label without its case, accents, spaces and punctuation.
    letters: Vec<String>,
    by_key: HashMap<String, u16>,
    /// Spellings that were met before, since making a key is slow.
    by_spelling: HashMap<String, u16>,
}

/// The same text for every spelling of a label.
fn key(label: &str) -> String {
    // No label is so long, and working out the key of a huge cell would be slow.
    let label = start_of(without_guard(label), 2 * MAX_LABEL);
    match whole_number(label) {
        Some(number) => number.to_string(),
        None => tidy(label).nfd().default_case_fold().nfd().collect(),
    }
}

fn letters(label: &str) -> String {
    key(label).nfkd().filter(|c| c.is_alphanumeric()).collect()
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
        let text = decode(bytes)?;
        check_is_a_list(&text)?;
        let mut labels = Self::default();
        for (label, line) in text.lines().zip(1..) {
            // A spreadsheet pads a column with separators, and quotes a cell that holds one.
            let label = label.trim().trim_end_matches([',', ';', ' ']);
            let inside = label.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let label = inside.map_or(label.into(), |inside| inside.replace("\"\"", "\""));
            if label.trim().is_empty() {
                continue;
            }
            if labels.ball(&label).is_some() {
                return Err(ReadError::on_line(
                    line,
                    format!("{} is in the list already", quoted(&label)),
                ));
            }
            labels.add(&label).map_err(|problem| ReadError::on_line(line, problem))?;
        }
        if labels.names.len() < 2 {
            return Err(ReadError::new("expected two or more items, one on each line"));
        }
        Ok(labels)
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
        self.by_spelling.get(label).or_else(|| self.by_key.get(&key(label))).copied()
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
            self.letters.push(letters(label));
        }
        self.by_spelling.insert(label.into(), ball);
        Ok(ball)
    }

    /// A clause that offers the label which `word` may be a slip for, or nothing.
    pub(crate) fn suggestion(&self, word: &str) -> String {
        let meant = self.meant_by(word).map(quoted);
        meant.map_or(String::new(), |meant| format!(" (did you mean {meant}?)"))
    }

    /// Another label from which `word` differs only as a typing slip would make it. Short words and
    /// different numbers are often one letter apart on purpose.
    pub(super) fn meant_by(&self, word: &str) -> Option<&str> {
        let own = letters(word);
        let (name, _) = self.names.iter().zip(&self.letters).find(|&(name, other)| {
            let is_long = (5..40).contains(&own.chars().count().max(other.chars().count()));
            let has_its_digits = own.matches(char::is_numeric).eq(other.matches(char::is_numeric));
            name != word
                && (own == *other
                    || is_long && has_its_digits && strsim::osa_distance(&own, other) == 1)
        })?;
        own.contains(char::is_alphabetic).then_some(name)
    }
}

/// Refuses JSON, tables and headings, whose brackets, weights and ids would be dealt as items.
fn check_is_a_list(text: &str) -> Result<(), ReadError> {
    let top = start_of(text, 1 << 16);
    let lines =
        top.trim().lines().map(|line| line.trim_matches([',', ';', ' ', '\t'])).collect_vec();
    let Some(first) = lines.first() else { return Ok(()) };
    let opening: String = top.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    let is_code = is_one_of(&opening, "[[ [{ [\" [' {\" {' <! <?")
        || first.ends_with(['[', '{', '('])
        || *first == "---";

    let cause = if is_code {
        "this is JSON or other code; write one item on each line"
    } else if SEPARATORS.into_iter().any(|separator| is_a_table(top, separator)) {
        "this is a table; keep only the column of items, with no header, or put each item in quotes"
    } else if has_a_heading(&lines) {
        "the first line looks like a heading; delete it and any underline, or put it in quotes if it is an item"
    } else {
        return Ok(());
    };
    Err(ReadError::new(format!("expected a list of items, but {cause}")))
}

/// Whether the first line is marked as a heading, stands apart, or alone starts with a capital.
fn has_a_heading(lines: &[&str]) -> bool {
    let [first, second, ..] = lines else { return false };
    let is_double_spaced = lines.windows(2).all(|pair| pair.contains(&""));
    let with_capitals = lines.iter().positions(|line| line.starts_with(char::is_uppercase));
    !first.starts_with('"')
        && (is_a_heading(first)
            || first.ends_with(':')
            || first.starts_with("# ")
            || second.len() > 2 && second.chars().all(|c| "=-_~* ".contains(c))
            || second.is_empty() && !is_double_spaced
            || with_capitals.eq([0]) && second.starts_with(char::is_lowercase))
}

/// Whether this ends as `Song Title` and `Spelling words` do.
fn is_a_heading(cell: &str) -> bool {
    let last = cell.rsplit([' ', '_']).next().unwrap_or_default();
    is_one_of(last.trim_end_matches(['s', 'S']), HEADINGS)
}

/// Whether most lines are cut into columns by this separator. `Smith, John` and `1,000` are not.
fn is_a_table(text: &str, separator: u8) -> bool {
    let rows = rows_cut_at(separator, text);
    let lines = text.lines().collect_vec();
    let mut with_columns = 0;
    for (line, cells) in &rows {
        if cells.iter().filter(|cell| !cell.is_empty()).count() < 2 {
            continue;
        } else if separator == b'\t' || *line == 1 && is_one_of(&cells[0], HEADINGS) {
            return true;
        }
        let line = lines[line - 1];
        let is_prose = line.as_bytes().windows(2).contains(&[separator, b' '][..])
            && cells.len() == 2
            && cells.iter().all(|cell| cell.contains(char::is_alphabetic));
        with_columns += usize::from(!is_prose && line.replace(',', "").parse::<f64>().is_err());
    }
    2 * with_columns > rows.len().max(2)
}
