//! Finds the cards among the other fields of a JSON value, and the id that goes with each.

use itertools::Itertools;

use super::{
    TOO_FLAT,
    fields::{CARD_KEYS, ID_KEYS, Words, cell, cells, placed_rows, plain},
    value::{Members, Value},
};
use crate::cards::{
    limits::{MAX_FIELDS, MAX_NESTING, too_deep},
    source::{Place, Problem, Stored},
    words::{Cell, LETTERS},
};

/// The id for a line that is a whole card, and for one that is a part of its block's card.
type Names<'n> = [&'n str; 2];

pub(super) struct Walk<'j> {
    text: &'j str,
    card_cells: Option<usize>,
    /// The keys of the flat objects so far, which are stored as a table under one header.
    header: Vec<String>,
    pub stored: Stored,
    /// The first of each field that holds lists and was not taken for the cards.
    pub passed_over: Vec<(String, Place)>,
}

impl<'j> Walk<'j> {
    pub fn new(text: &'j str, card_cells: Option<usize>) -> Self {
        let (header, passed_over) = (Vec::new(), Vec::new());
        Self { text, card_cells, header, stored: Stored::default(), passed_over }
    }

    fn place(&self, value: Value) -> Place {
        Place::line(value.offset(self.text))
    }

    fn push(
        &mut self,
        value: Value,
        names: Names,
        words: &[impl AsRef<str>],
    ) -> Result<(), Problem> {
        let place = self.place(value);
        self.stored.push(place.line, names, words).map_err(|problem| Problem::at(place, problem))
    }

    fn pass_over(&mut self, key: &str, value: Value) {
        if self.passed_over.len() < 100 && self.passed_over.iter().all(|(seen, _)| seen != key) {
            self.passed_over.push((key.into(), self.place(value)));
        }
    }

    pub fn visit(&mut self, value: Value<'j>, names: Names, depth: usize) -> Result<(), Problem> {
        if let Some(word) = value.word() {
            return self.push(value, names, &[word]);
        } else if depth > MAX_NESTING {
            return Err(Problem::at(self.place(value), too_deep()));
        }
        let members = value.members().map_err(|problem| Problem::at(self.place(value), problem))?;
        if !members.keys.is_empty() {
            return self.visit_object(value, &members, names, depth);
        } else if members.values.iter().all(|&value| cell(value).is_some()) {
            return self.visit_cells(value, &members.values, names);
        }
        // A plain value beside lists is their id, as in `[9001, [[...]]]`.
        let (plain, lists): (Vec<_>, Vec<_>) = members.values.iter().partition(|it| it.is_plain());
        let id = plain.first().and_then(|id: &Value| id.word());
        plain.get(1).into_iter().for_each(|&other| self.pass_over("", other));
        let name = id.as_deref().unwrap_or(names[0]);
        self.visit_block(lists.into_iter().map(|list| (name, list)), name, depth)
    }

    /// A list of cells is a line, or several if it has whole cards end to end.
    fn visit_cells(
        &mut self,
        list: Value,
        cells: &[Value<'j>],
        names: Names,
    ) -> Result<(), Problem> {
        let words = |cells: &[Value<'j>]| cells.iter().filter_map(|&it| cell(it)).collect_vec();
        if let Some(rows) = placed_rows(cells) {
            return self.push_block(list, names[0], &rows);
        }
        match self.card_cells.filter(|&card| cells.len() >= 2 * card) {
            Some(card) => cells.chunks(card).try_for_each(|it| self.push(it[0], names, &words(it))),
            None if cells.len() > MAX_FIELDS => Err(Problem::at(self.place(list), TOO_FLAT)),
            None => self.push(list, names, &words(cells)),
        }
    }

    fn visit_block<'n>(
        &mut self,
        members: impl Iterator<Item = (&'n str, Value<'j>)>,
        block_name: &str,
        depth: usize,
    ) -> Result<(), Problem> {
        self.stored.gap();
        for (name, value) in members {
            self.visit(value, [name, block_name], depth + 1)?;
        }
        self.stored.gap();
        Ok(())
    }

    fn visit_object(
        &mut self,
        object: Value,
        members: &Members<'j>,
        names: Names,
        depth: usize,
    ) -> Result<(), Problem> {
        let keys = members.keys.iter().map(|key| plain(key)).collect_vec();
        let field = |name: &str| Some(members.values[keys.iter().position(|key| key == name)?]);
        let id = ID_KEYS.iter().find_map(|key| field(key)?.word());
        let name = id.as_deref().unwrap_or(names[0]);

        let lettered = LETTERS.to_lowercase();
        let lettered = lettered.split_inclusive(|_| true).map(|letter| cells(field(letter)?));
        if let Some(columns) = lettered.collect() {
            return self.push_columns(object, name, columns);
        }

        // The cards are in the field with the surest key, or else the most content, and its like.
        let rank = |at: usize| CARD_KEYS.iter().rev().position(|&key| key == keys[at]);
        let content = |at: usize| {
            members.values[at].0.bytes().filter(|&b| b.is_ascii_digit() || b == b'"').count()
        };
        let inner = (0..keys.len()).filter(|&at| !members.values[at].is_plain());
        let inner = inner.map(|at| (at, content(at))).filter(|&(_, content)| content > 0);
        let inner = inner.collect_vec();
        let Some(&(best, _)) = inner.iter().max_by_key(|&&(at, content)| (rank(at), content))
        else {
            return self.push_record(object, members, names);
        };
        let sort = |at: usize| (rank(at), members.values[at].opening());
        let (mut cards, others): (Vec<_>, Vec<_>) =
            inner.into_iter().map(|(at, _)| at).partition(|&at| sort(at) == sort(best));
        for at in others {
            let text = members.values[at].0;
            if text.contains('[') && text.matches(',').nth(2).is_some() {
                self.pass_over(&keys[at], members.values[at]);
            }
        }

        let value = members.values[best];
        if cards.len() > 1 {
            // Programs may write keys in the order of the alphabet.
            cards.sort_by_key(|&at| {
                ["top", "middle", "bottom"].iter().position(|&it| it == keys[at])
            });
            let keyed = cards.iter().map(|&at| (members.keys[at].as_str(), members.values[at]));
            return self.visit_block(keyed, name, depth);
        } else if ["columns", "cols"].contains(&keys[best].as_str())
            && let Some(columns) =
                value.members().ok().and_then(|list| list.values.into_iter().map(cells).collect())
        {
            return self.push_columns(value, name, columns);
        }
        let name = if id.is_none() && rank(best).is_none() { &members.keys[best] } else { name };
        self.stored.gap();
        self.visit(value, [name, name], depth + 1)
    }

    /// Stores a card that is given by columns as its rows.
    fn push_columns(
        &mut self,
        card: Value,
        name: &str,
        mut columns: Vec<Words>,
    ) -> Result<(), Problem> {
        let (rows, middle) = (columns.first().map_or(0, Vec::len), columns.len() / 2);
        if let Some(column) = columns.get_mut(middle).filter(|column| column.len() + 1 == rows) {
            column.insert(rows / 2, "FREE".into());
        }
        if let Some(odd) = columns.iter().position(|column| column.len() != rows) {
            let (column, found) = (odd + 1, columns[odd].len());
            let problem = format!("expected {rows} cells in column {column}, found {found}");
            return Err(Problem::at(self.place(card), problem));
        }
        let row = |row: usize| columns.iter().map(|column| column[row].clone()).collect();
        self.push_block(card, name, &(0..rows).map(row).collect_vec())
    }

    fn push_block(&mut self, card: Value, name: &str, rows: &[Words]) -> Result<(), Problem> {
        self.stored.gap();
        rows.iter().try_for_each(|row| self.push(card, [name, name], row))?;
        self.stored.gap();
        Ok(())
    }

    /// Stores a flat object, such as `{"id": 1, "B1": 9, ...}`, as a line of a table.
    fn push_record(
        &mut self,
        object: Value,
        record: &Members,
        names: Names,
    ) -> Result<(), Problem> {
        let word = |value: &Value<'_>| value.word().map(String::from).unwrap_or_default();
        let mut words = record.values.iter().map(word).collect_vec();
        if record.keys != self.header && record.keys.len() <= 100 {
            let column = |key: &String| self.header.iter().position(|name| name == key);
            if 2 * record.keys.iter().filter_map(column).count() > self.header.len() {
                let mut ordered = vec![String::new(); self.header.len()];
                for (key, word) in record.keys.iter().zip(words) {
                    match column(key) {
                        Some(column) => ordered[column] = word,
                        // A number may belong to the card, and makes the line too long to pass.
                        None if Cell::of(&word).is_ball() => ordered.push(word),
                        None => {}
                    }
                }
                words = ordered;
            } else {
                self.header.clone_from(&record.keys);
                self.push(object, names, &record.keys)?;
            }
        }
        self.push(object, names, &words)
    }
}
