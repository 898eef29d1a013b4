//! Words that stand for balls.

use caseless::Caseless;
use foldhash::HashMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{
    ReadError,
    limits::MAX_LABEL,
    words::{number, quoted},
};
use crate::{encoding::decode, game::MAX_BALLS};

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
        for (label, line) in text.lines().zip(1..) {
            // A spreadsheet pads a column with separators, and quotes a cell that holds one.
            let label = label.trim().trim_end_matches([',', ';']);
            let inside = label.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let label = inside.map_or(label.into(), |inside| inside.replace("\"\"", "\""));
            if label.trim().is_empty() {
                continue;
            }
            let ball = labels.add(&label).map_err(|problem| ReadError::at(line, problem))?;
            if let Some(first) = lines.get(usize::from(ball) - 1) {
                let problem = format!("{} is on line {first} already", quoted(&label));
                return Err(ReadError::at(line, problem));
            }
            lines.push(line);
        }
        match lines.len() {
            0 | 1 => Err(ReadError::new("expected two or more items, one on each line")),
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
        let is_short = label.len() <= MAX_LABEL;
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

    /// The pairs of balls, from 0, whose labels differ only as a typing slip would make them.
    pub(crate) fn twins(&self) -> Vec<(usize, usize)> {
        let letters = |name: &String| key(name).nfkd().filter(|c| c.is_alphanumeric()).collect();
        let letters: Vec<Vec<char>> = self.names.iter().map(letters).collect();
        let pairs = (0..letters.len()).tuple_combinations();
        pairs.filter(|&(a, b)| are_twins(&letters[a], &letters[b])).collect()
    }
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
