//! What became of each filled cell of a file.

use std::{collections::BTreeMap, ops::Range};

use itertools::Itertools;

use super::{row::Row, survey::Survey};
use crate::cards::{error::Place, words::quoted};

/// The most things of one sort that the note names.
const NAMED: usize = 8;

/// How many of the filled cells were taken for what. Sheets and JSON fields that were passed over
/// whole are named, but their cells are not counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// The cells of the cards, with any marks for free cells and blanks.
    pub balls: usize,
    /// The cells of the id column.
    pub ids: usize,
    /// The cells of headers and titles.
    pub headings: usize,
    /// All others.
    pub passed_over: usize,
    /// What was passed over, in a line, such as `columns 2 ("Email"), 3 ("Date"); sheet "Prizes"`.
    pub note: Option<String>,
}

/// An account while the file is being read.
#[derive(Default)]
pub(super) struct Tally {
    pub account: Account,
    /// The lines that were passed over.
    pub lines: Vec<Place>,
    /// The first word in each field beside the cards that was passed over.
    pub columns: BTreeMap<usize, String>,
}

impl Tally {
    pub fn pass_over(&mut self, line: Place, cells: usize) {
        self.lines.push(line);
        self.account.passed_over += cells;
    }

    pub fn add_card_row(&mut self, row: &Row, balls: Range<usize>, id: &str) {
        let mut lacks_id = !id.is_empty();
        for field in row.filled() {
            if balls.contains(&field) {
                self.account.balls += 1;
            } else if lacks_id && row.word(field).ends_with(id) {
                (self.account.ids, lacks_id) = (self.account.ids + 1, false);
            } else {
                self.account.passed_over += 1;
                self.columns.entry(field).or_insert_with(|| row.word(field).into());
            }
        }
    }

    pub fn into_account(self, survey: &Survey) -> Account {
        let (table, source) = (&survey.table, survey.table.source);
        let column = |(&field, word): (&usize, &String)| {
            let name = survey.header.names.get(field).filter(|name| !name.is_empty());
            let in_file = table.order.get(field).copied().unwrap_or(field);
            let place = (in_file + 1).saturating_sub(table.margin(&survey.sample));
            format!("{place} ({})", quoted(name.unwrap_or(word)))
        };
        let sheets = source.sheets.iter().filter(|sheet| sheet.lines.is_none());
        let lines = self.lines.iter().dedup().count();
        let parts = [
            listed("column", self.columns.iter().map(column).collect()),
            listed("sheet", sheets.map(|sheet| quoted(&sheet.name)).collect()),
            listed("field", source.unread_keys.iter().map(|key| quoted(key)).collect()),
            (lines > 0).then(|| format!("{lines} line{}", if lines > 1 { "s" } else { "" })),
        ];
        let note = parts.into_iter().flatten().reduce(|note, part| note + "; " + &part);
        Account { note, ..self.account }
    }
}

fn listed(noun: &str, names: Vec<String>) -> Option<String> {
    match names.len() {
        0 => None,
        1 => Some(format!("{noun} {}", names[0])),
        2..=NAMED => Some(format!("{noun}s {}", names.join(", "))),
        all => Some(format!("{noun}s {} and {} more", names[..NAMED].join(", "), all - NAMED)),
    }
}
