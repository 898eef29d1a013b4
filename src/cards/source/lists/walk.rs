//! Finds the cards among the other fields of a value, and the id that goes with each.

use std::{borrow::Cow, fmt::Display};

use itertools::Itertools;

use super::tree::Value;
use crate::cards::{
    ReadError,
    error::Place,
    source::{Source, Stored},
    words::{is_one_of, quoted, stem_and_number},
};

/// The keys that name an id, the surest first.
const ID_KEYS: &str = "serial serialnumber id cardid ticketid boardid cardnumber ticketnumber \
                       serialno cardno ticketno bingocardid bingoid card ticket number no name";
/// The most keys that are noted as passed over.
const NOTED: usize = 20;

/// The id for a line that is a whole card, and for one that is a part of its block's card.
type Names<'n> = [&'n str; 2];
type Walked = Result<(), ReadError>;

type Field<'t> = (Cow<'t, str>, Value<'t>);

#[derive(Default)]
pub struct Walk {
    /// The keys of the first flat object.
    header: Vec<String>,
    pub lines: Stored,
    pub source: Source,
}

impl Walk {
    pub fn visit(&mut self, value: Value, names: Names) -> Walked {
        if value.is_object() {
            return self.visit_object(value, names);
        } else if let Some(numbers) = value.numbers() {
            // The usual case is a short cut.
            return self.push(value, names, numbers);
        } else if value.items().all(Value::is_word) {
            return self.push(value, names, value.items().map(Value::word));
        }
        self.lines.gap();
        for list in value.items() {
            if list.is_word() {
                return Err(error_at(
                    list,
                    "expected a list of cells or a list of lists, found both; give each id as a key",
                ));
            }
            self.visit(list, [names[0]; 2])?;
        }
        self.lines.gap();
        Ok(())
    }

    fn visit_object(&mut self, object: Value, names: Names) -> Walked {
        let fields = object
            .fields()
            .ok_or_else(|| error_at(object, "expected each key to have one value"))?;
        // Other programs keep only the last value of a repeated key, so its owner may see fewer cards.
        if let Some((key, value)) = fields.iter().duplicates_by(|(key, _)| key).next() {
            return Err(error_at(
                *value,
                format!("the key {} is there twice; delete or rename one", quoted(key)),
            ));
        } else if object.size() == 3 * fields.len() {
            return self.push_record(object, fields, names);
        }
        let id = fields
            .iter()
            .filter(|(key, value)| value.is_word() && id_rank(key).is_some())
            .min_by_key(|(key, _)| id_rank(key));
        let name = id.map_or(names[0].into(), |(_, value)| value.word());

        // Among the ids `a`, `b` and `c`, the `b` is no column of B-I-N-G-O.
        let spells_bingo = fields.iter().any(|(key, _)| is_one_of(key, "o"));
        let claims = fields.iter().map(|field| claim_to_cards(field, spells_bingo)).collect_vec();
        let best = claims.iter().position_max().expect("an empty object is flat");
        let mut cards = Vec::new();
        for (field @ (key, value), claim) in fields.iter().zip(&claims) {
            if *claim == claims[best] {
                cards.push(field);
            } else if is_one_of(key, "row col column")
                || claim.0 && shape(*value) == shape(fields[best].1)
            {
                let cause = format!(
                    "{} may be a part of the cards; keep them in one list of lists",
                    quoted(key)
                );
                return Err(error_at(*value, cause));
            } else if id.is_none_or(|(id, _)| id != key) {
                self.pass_over(key);
            }
        }
        match cards[..] {
            [(key, value)] if is_one_of(key, "columns cols") && value.items().all(is_a_line) => {
                self.push_columns(*value, &name, value.items())
            }
            [(key, value)] => {
                let name = if id.is_some() || names_cards(key) { &name } else { key };
                self.lines.gap();
                self.visit(*value, [name; 2])
            }
            _ => self.visit_keyed(cards, &name),
        }
    }

    /// Several fields are either cards with their ids for keys, or the lines of one card. Keys that
    /// name lines give their order, whatever that of the file.
    fn visit_keyed(&mut self, mut fields: Vec<&Field>, name: &str) -> Walked {
        let (first_key, first) = fields[0];
        // One card has at most 64 cells.
        if fields.len() * first.size() <= 64 && fields.iter().all(|(_, value)| is_a_line(*value)) {
            if fields.iter().any(|(key, _)| line_of(key).is_none()) {
                self.source.has_unknown_line_keys = true;
            } else {
                fields.sort_by_key(|(key, _)| line_of(key));
                if let Some(Line::Column(_)) = line_of(first_key) {
                    return self.push_columns(*first, name, fields.iter().map(|(_, value)| *value));
                }
            }
        }
        self.lines.gap();
        fields.iter().try_for_each(|(key, value)| self.visit(*value, [key, name]))?;
        self.lines.gap();
        Ok(())
    }

    fn pass_over(&mut self, key: &str) {
        let keys = &mut self.source.unread_keys;
        if keys.len() < NOTED && !keys.contains(&key.into()) {
            keys.push(key.into());
        }
    }

    fn push(
        &mut self,
        at: Value,
        names: Names,
        words: impl IntoIterator<Item: AsRef<str>>,
    ) -> Walked {
        self.lines.start_line(at.offset(), names)?;
        words.into_iter().try_for_each(|word| self.lines.push(word.as_ref()))
    }

    /// Stores a card that is given by columns as its rows. Its free centre may be left out.
    fn push_columns<'t>(
        &mut self,
        card: Value,
        name: &str,
        lists: impl Iterator<Item = Value<'t>>,
    ) -> Walked {
        let mut columns =
            lists.map(|list| list.items().map(Value::word).collect_vec()).collect_vec();
        let rows = columns[0].len();
        let middle = columns.len() / 2;
        if columns[middle].len() + 1 == rows {
            columns[middle].insert(rows / 2, "FREE".into());
        }
        if !columns.iter().map(Vec::len).all_equal() {
            return Err(error_at(card, "expected as many cells in each column"));
        }
        self.source.has_turned_columns = true;
        self.lines.gap();
        (0..rows).try_for_each(|row| {
            self.push(card, [name, name], columns.iter().map(|column| &column[row]))
        })
    }

    /// Stores a flat object, such as `{"id": 1, "B1": 9, ...}`, as a line of a table. The keys are
    /// its header.
    fn push_record(&mut self, object: Value, fields: Vec<Field>, names: Names) -> Walked {
        let keys = fields.iter().map(|(key, _)| &**key);
        if self.header.is_empty() {
            self.header = keys.clone().map(String::from).collect();
            self.push(object, names, keys.clone())?;
        }
        if keys.clone().contains("value") || !keys.eq(&self.header) {
            let cause = "expected a plain number or word for each cell, under the same keys in the same order";
            return Err(error_at(object, cause));
        }
        self.push(object, names, fields.iter().map(|(_, value)| value.word()))
    }
}

fn error_at(value: Value, cause: impl Display) -> ReadError {
    Place::line(value.offset() as usize).error(cause)
}

/// Of an object's fields, those with the best claim hold its cards: a list with something in it,
/// then a key such as `grid` or `row2`, then depth.
fn claim_to_cards((key, value): &Field, spells_bingo: bool) -> (bool, bool, usize) {
    if value.is_word() {
        return (false, false, 0);
    }
    let is_a_line = key.starts_with(char::is_alphabetic)
        && (key.len() > 1 || spells_bingo)
        && line_of(key).is_some();
    (is_a_line || has_content(*value), is_a_line || names_cards(key), shape(*value).0)
}

/// How deep a value's lists go, and the length of the first innermost one.
fn shape(value: Value) -> (usize, usize) {
    match value.items().find(|item| !item.is_word()).map(shape) {
        Some((depth, length)) => (depth + 1, length),
        None => (1, value.size()),
    }
}

/// Whether there is more inside than a grid of marks has.
fn has_content(value: Value) -> bool {
    let word = value.word();
    value.items().any(has_content) || !word.is_empty() && !is_one_of(&word, "true 0 1")
}

fn is_a_line(value: Value) -> bool {
    !value.is_word() && !value.is_object() && value.items().all(Value::is_word)
}

/// A key in the form in which keys are compared: `Card_ID` is `cardid`.
fn plain(key: &str) -> String {
    let mut key = key.to_ascii_lowercase();
    key.retain(char::is_alphanumeric);
    key
}

fn id_rank(key: &str) -> Option<usize> {
    let key = plain(key);
    ID_KEYS.split(' ').position(|name| name == key)
}

pub fn names_cards(key: &str) -> bool {
    is_one_of(
        plain(key).trim_end_matches('s'),
        "card board ticket grid matrix row col column cell square number num word value data deck \
         bingocard bingoboard bingoticket bingogrid bingonumber",
    )
}

/// A line of a card, with its place among its like.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Row(u64),
    Column(u64),
}

/// What a key such as `row2`, `col3`, `top` or `N` says of its list.
fn line_of(key: &str) -> Option<Line> {
    let key = plain(key);
    match stem_and_number(&key) {
        Some(("col" | "column", place)) => Some(Line::Column(place)),
        Some(("r" | "row" | "line", place) | ("", place @ ..=8)) => Some(Line::Row(place)),
        _ => match "b i n g o top middle bottom".split(' ').position(|name| name == key)? as u64 {
            place @ ..5 => Some(Line::Column(place)),
            place => Some(Line::Row(place)),
        },
    }
}
