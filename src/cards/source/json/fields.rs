//! What the keys of JSON objects mean, and objects that are single cells.

use std::borrow::Cow;

use itertools::Itertools;

use super::value::{Members, Value};

/// Keys are compared in the form that [`plain`] gives. In each list the surest comes first.
pub(super) const ID_KEYS: [&str; 16] = [
    "serial",
    "serialnumber",
    "id",
    "cardid",
    "ticketid",
    "boardid",
    "cardnumber",
    "ticketnumber",
    "serialno",
    "cardno",
    "ticketno",
    "card",
    "ticket",
    "number",
    "no",
    "name",
];
pub(super) const CARD_KEYS: [&str; 17] = [
    "cards", "boards", "tickets", "card", "board", "ticket", "grid", "matrix", "rows", "cells",
    "squares", "numbers", "nums", "words", "data", "columns", "cols",
];
/// The keys of a cell that is an object, such as `{"value": 7, "marked": false}`.
const CELL_KEYS: [&str; 9] =
    ["value", "number", "num", "val", "label", "text", "word", "title", "name"];
/// An object with more fields than this is a whole card, not a cell.
const CELL_FIELDS: usize = 8;

pub(super) fn plain(key: &str) -> String {
    let key = key.to_lowercase().replace(['_', '-', ' '], "");
    key.strip_prefix("bingo").map_or(key.clone(), String::from)
}

pub(super) type Words<'j> = Vec<Cow<'j, str>>;

/// The value of the first of these keys that a small object has.
fn field<'j>(object: &Members<'j>, names: &[&str]) -> Option<Value<'j>> {
    let keys = object.keys.iter().take(CELL_FIELDS).map(|key| plain(key)).collect_vec();
    let at = names.iter().find_map(|name| keys.iter().position(|key| key == name))?;
    Some(object.values[at])
}

/// The word of a value that can be one cell of a card.
pub(super) fn cell(value: Value<'_>) -> Option<Cow<'_, str>> {
    if !value.0.starts_with('{') {
        return value.word();
    }
    let object = value.members().ok()?;
    let is_a_card = object.keys.len() > CELL_FIELDS
        || !object.values.iter().all(|value| value.is_plain())
        || field(&object, &["o"]).or_else(|| field(&object, &CARD_KEYS)).is_some();
    match field(&object, &["free", "isfree", "freespace", "isfreespace"]) {
        _ if is_a_card => None,
        Some(Value("true")) => Some("FREE".into()),
        _ => field(&object, &CELL_KEYS)?.word(),
    }
}

/// The words of a list of cells.
pub(super) fn cells(list: Value<'_>) -> Option<Words<'_>> {
    list.members().ok()?.values.into_iter().map(cell).collect()
}

/// The rows of a card whose cells each say their row and column, if they fill a grid.
pub(super) fn placed_rows<'j>(cells: &[Value<'j>]) -> Option<Vec<Words<'j>>> {
    let placed = |&value: &Value<'j>| {
        let object = value.0.starts_with('{').then(|| value.members().ok())??;
        let index = |names: &[&str]| field(&object, names)?.word()?.parse::<usize>().ok();
        Some(((index(&["row"])?, index(&["col", "column"])?), cell(value)?))
    };
    let cells: Vec<_> = cells.iter().map(placed).collect::<Option<_>>()?;
    let rows = cells.iter().map(|((row, _), _)| *row).sorted().dedup().count();
    let cols = cells.iter().map(|((_, col), _)| *col).sorted().dedup().count();
    let is_a_grid = rows > 1 && cols > 1 && rows * cols == cells.len();
    let words = cells.into_iter().sorted().map(|(_, word)| word).collect_vec();
    is_a_grid.then(|| words.chunks(cols).map(<[_]>::to_vec).collect())
}
