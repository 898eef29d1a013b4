//! Finds the cards among the other fields of a value, and the id that goes with each.

use std::borrow::Cow;

use foldhash::HashSet;
use itertools::Itertools;

use super::{
    keys::{Words, card_rank, cell, cells, id_rank, line_of, numbered_lines, placed_rows, plain},
    tree::Value,
};
use crate::cards::{
    ReadError,
    ReadErrorKind::{Malformed, Suspect, UnknownRules},
    error::Place,
    limits::MAX_FIELDS,
    source::{Source, Stored},
    words::{Cell, quoted},
};

/// The most keys that are reported.
const REPORTED: usize = 20;

/// The id for a line that is a whole card, and for one that is a part of its block's card.
type Names<'n> = [&'n str; 2];
type Field<'t> = (Cow<'t, str>, Value<'t>);
type Walked = Result<(), ReadError>;

#[derive(Default)]
pub(super) struct Walk {
    card_cells: Option<usize>,
    /// The keys of the flat objects so far, which are stored as a table under one header.
    header: Vec<String>,
    pub lines: Stored,
    pub source: Source,
}

fn place(value: Value) -> Place {
    Place::line(value.offset() as usize)
}

pub(super) fn too_flat(offset: usize) -> ReadError {
    let error = UnknownRules.at(Place::line(offset), "expected a card, found a long flat list");
    error.advise("--game or --size cuts one into cards")
}

impl Walk {
    pub fn new(card_cells: Option<usize>) -> Self {
        Self { card_cells, ..Self::default() }
    }

    fn push(&mut self, value: Value, names: Names, words: &[Cow<str>]) -> Walked {
        self.lines.start_line(value.offset(), names)?;
        words.iter().try_for_each(|word| self.lines.push(word))
    }

    /// Each key is reported once, and with a warning if its value is large enough for a card.
    fn pass_over(&mut self, key: &str, value: Value) {
        let keys = &mut self.source.unread_keys;
        if keys.len() < REPORTED && keys.iter().all(|seen| seen != key) {
            keys.push(key.into());
            let is_a_list = !value.is_object() || value.items().any(|item| !item.is_word());
            if value.size() > 2 && is_a_list || key.is_empty() {
                self.source.passed_over.push(place(value));
            }
        }
    }

    pub fn visit(&mut self, value: Value, names: Names) -> Walked {
        // The usual case is a short cut. A longer list may be cards end to end.
        let longest = self.card_cells.unwrap_or(MAX_FIELDS);
        if (1..=longest).contains(&value.size())
            && let Some(mut numbers) = value.numbers()
        {
            self.lines.start_line(value.offset(), names)?;
            return numbers.try_for_each(|number| self.lines.push(number));
        } else if value.is_object() {
            return self.visit_object(value, names);
        } else if value.items().all(|item| item.is_word() || cell(item).is_some()) {
            return self.visit_cells(value, names);
        } else if let Some(rows) = numbered_lines(value, &["row", "line"]) {
            return self.push_block(value, names[0], &rows);
        } else if let Some(columns) = numbered_lines(value, &["col", "column"]) {
            return self.push_columns(value, names[0], columns);
        }
        // A plain value beside lists is their id, as in `[9001, [[...]]]`.
        let mut words = value.items().filter(|item| item.is_word());
        let id = words.next().and_then(Value::word);
        words.for_each(|other| self.pass_over("", other));
        let name = id.as_deref().unwrap_or(names[0]);
        self.lines.gap();
        for list in value.items().filter(|item| !item.is_word()) {
            self.visit(list, [name, name])?;
        }
        self.lines.gap();
        Ok(())
    }

    /// A list of cells is a line, or several if it has whole cards end to end.
    fn visit_cells(&mut self, list: Value, names: Names) -> Walked {
        if let Some(rows) = placed_rows(list) {
            return self.push_block(list, names[0], &rows);
        }
        let is_longer = |cells: usize| list.size() > cells && list.items().nth(cells).is_some();
        let card = self.card_cells.filter(|&card| is_longer(2 * card - 1));
        if card.is_none() && is_longer(MAX_FIELDS) {
            return Err(too_flat(list.offset() as usize));
        }
        for (index, item) in list.items().enumerate() {
            if card.map_or(index, |card| index % card) == 0 {
                self.lines.start_line(if card.is_some() { item } else { list }.offset(), names)?;
            }
            self.lines.push(&cell(item).unwrap_or_default())?;
        }
        Ok(())
    }

    fn visit_object(&mut self, object: Value, names: Names) -> Walked {
        let fields = object.fields().collect_vec();
        if fields.iter().all(|(_, value)| value.size() == 0) {
            return self.push_record(object, &fields, names);
        }
        let keys = fields.iter().map(|(key, _)| plain(key)).collect_vec();
        let (plain_fields, lists): (Vec<_>, Vec<_>) =
            (0..fields.len()).partition(|&at| fields[at].1.size() == 0);
        let id_field = plain_fields.iter().rev().filter_map(|&at| Some((id_rank(&keys[at])?, at)));
        let id_field = id_field.max_by_key(|&(rank, _)| rank).map(|(_, at)| at);
        let id = id_field.and_then(|at| fields[at].1.word());
        let name = id.as_deref().unwrap_or(names[0]);

        // The cards are in the field with the surest key, or else the most content, and its like.
        let lettered = |at: usize| matches!(&*keys[at], "b" | "i" | "n" | "g" | "o");
        let is_lettered = lists.iter().filter(|&&at| lettered(at)).count() == 5;
        let rank = |at: usize| (is_lettered && lettered(at), card_rank(&keys[at]));
        let content = |at: usize| (has_content(fields[at].1), rank(at), fields[at].1.size());
        let best = lists.iter().copied().max_by_key(|&at| content(at)).unwrap_or(0);
        let sort = |at: usize| (has_content(fields[at].1), rank(at), nesting(fields[at].1));
        let (mut cards, others): (Vec<_>, Vec<_>) =
            lists.into_iter().partition(|&at| at == best || sort(at) == sort(best));
        for at in others.into_iter().chain(plain_fields).filter(|&at| Some(at) != id_field) {
            self.pass_over(&fields[at].0, fields[at].1);
        }

        if cards.len() == 1 {
            let (key, value) = &fields[best];
            let is_by_columns = matches!(&*keys[best], "columns" | "cols") && !value.is_object();
            if let Some(columns) =
                is_by_columns.then(|| value.items().map(cells).collect()).flatten()
            {
                return self.push_columns(*value, name, columns);
            }
            let name = if id.is_none() && rank(best).1.is_none() { key } else { name };
            self.lines.gap();
            return self.visit(*value, [name, name]);
        }
        self.check_keys(&mut cards.iter().map(|&at| &fields[at]));
        // Keys that name the lines of one card give their order, whatever that of the file.
        let cells_in_all: usize = cards.iter().map(|&at| fields[at].1.items().count()).sum();
        let is_a_line = |at: usize| {
            // `c1` may as well be card 1, unless the lists make a square.
            let is_clear =
                !matches!(keys[at].as_bytes(), [b'c', _]) || cells_in_all == cards.len().pow(2);
            is_clear && line_of(&keys[at]).is_some() && cells(fields[at].1).is_some()
        };
        if cells_in_all <= 64 && cards.iter().all(|&at| is_a_line(at)) {
            cards.sort_by_cached_key(|&at| {
                line_of(&keys[at]).map_or(0, |(_, place)| place as usize)
            });
            let are_columns = cards.iter().any(|&at| matches!(line_of(&keys[at]), Some((true, _))));
            let columns = cards.iter().map(|&at| cells(fields[at].1));
            if let Some(columns) = are_columns.then(|| columns.collect()).flatten() {
                return self.push_columns(object, name, columns);
            }
        } else if cells_in_all <= 64 && cards.iter().all(|&at| cells(fields[at].1).is_some()) {
            self.source.unknown_line_key.get_or_insert_with(|| fields[best].0.to_string());
        }
        self.lines.gap();
        cards.into_iter().try_for_each(|at| self.visit(fields[at].1, [&fields[at].0, name]))?;
        self.lines.gap();
        Ok(())
    }

    /// Other programs keep only the last value of a repeated key, so its owner may see fewer cards.
    fn check_keys(&mut self, fields: &mut dyn Iterator<Item = &Field>) {
        let mut seen = HashSet::default();
        let mut repeated = fields.filter(|(key, _)| !seen.insert(key));
        if let Some((key, value)) =
            repeated.next().filter(|_| self.source.warnings.len() < REPORTED)
        {
            let cause = format!("the key {} is there twice, and both were read", quoted(key));
            self.source
                .warnings
                .push(Suspect.at(place(*value), cause).advise("delete or rename one"));
        }
    }

    /// Stores a card that is given by columns as its rows.
    fn push_columns(&mut self, card: Value, name: &str, mut columns: Vec<Words>) -> Walked {
        let (rows, middle) = (columns.first().map_or(0, Vec::len), columns.len() / 2);
        if let Some(column) = columns.get_mut(middle).filter(|column| column.len() + 1 == rows) {
            column.insert(rows / 2, "FREE".into());
        }
        if let Some(odd) = columns.iter().position(|column| column.len() != rows) {
            let (column, found) = (odd + 1, columns[odd].len());
            let cause = format!("expected {rows} cells in column {column}, found {found}");
            return Err(Malformed.at(place(card), cause));
        }
        self.source.has_turned_columns = true;
        let row = |row: usize| columns.iter().map(|column| column[row].clone()).collect();
        self.push_block(card, name, &(0..rows).map(row).collect_vec())
    }

    fn push_block(&mut self, card: Value, name: &str, rows: &[Words]) -> Walked {
        self.lines.gap();
        rows.iter().try_for_each(|row| self.push(card, [name, name], row))?;
        self.lines.gap();
        Ok(())
    }

    /// Stores a flat object, such as `{"id": 1, "B1": 9, ...}`, as a line of a table.
    fn push_record(&mut self, object: Value, fields: &[Field], names: Names) -> Walked {
        let keys = || fields.iter().map(|(key, _)| key);
        let mut words = fields.iter().map(|(_, it)| it.word().unwrap_or_default()).collect_vec();
        if keys().ne(&self.header) && fields.len() <= 100 {
            self.check_keys(&mut fields.iter());
            let columns = keys().map(|key| self.header.iter().position(|name| name == key));
            let columns = columns.collect_vec();
            if 2 * columns.iter().flatten().count() > self.header.len() {
                let unordered = std::mem::replace(&mut words, vec!["".into(); self.header.len()]);
                for ((column, word), (key, value)) in columns.into_iter().zip(unordered).zip(fields)
                {
                    match column {
                        Some(column) => words[column] = word,
                        // A number may belong to the card, and makes the line too long to pass.
                        None if Cell::of(&word).is_ball() => words.push(word),
                        None => self.pass_over(key, *value),
                    }
                }
            } else {
                self.header = keys().map(|key| key.to_string()).collect();
                self.push(object, names, &keys().cloned().collect_vec())?;
            }
        }
        self.push(object, names, &words)
    }
}

/// Whether there is more inside than `true`, `false` and `null`, as in a grid of marks.
fn has_content(value: Value) -> bool {
    value.word().map_or_else(|| value.items().any(has_content), |it| !matches!(&*it, "" | "true"))
}

/// A number that is the same for values that open alike, with a digit in base 4 for each bracket.
fn nesting(value: Value) -> u64 {
    let firsts = std::iter::successors(Some(value), |outer| outer.items().next());
    let lists = firsts.take_while(|inner| !inner.is_word()).take(4);
    lists.fold(0, |digits, list| 4 * digits + 1 + u64::from(list.is_object()))
}
