//! What the keys of objects mean, and objects that are single cells.

use std::borrow::Cow;

use itertools::Itertools;

use super::tree::Value;
use crate::cards::words::stem_and_number;

/// An object with more fields than this is a whole card, not a cell.
const CELL_FIELDS: usize = 8;

pub(super) type Words<'t> = Vec<Cow<'t, str>>;

/// A key in the form in which keys are compared: `Bingo_Card ID` is `cardid`.
pub(super) fn plain(key: &str) -> Cow<'_, str> {
    if key.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return key.strip_prefix("bingo").unwrap_or(key).into();
    }
    let key = key.to_lowercase().replace(['_', '-', ' '], "");
    key.strip_prefix("bingo").map_or(key.clone(), String::from).into()
}

/// How surely a key names an id. Higher is surer.
pub(super) fn id_rank(key: &str) -> Option<u8> {
    match key {
        "serial" | "serialnumber" => Some(5),
        "id" => Some(4),
        "cardid" | "ticketid" | "boardid" => Some(3),
        "cardnumber" | "ticketnumber" | "serialno" | "cardno" | "ticketno" => Some(2),
        "card" | "ticket" | "number" | "no" => Some(1),
        _ => (key == "name").then_some(0),
    }
}

/// How surely a key names the cards. Higher is surer.
pub(super) fn card_rank(key: &str) -> Option<usize> {
    const SUREST_LAST: [&str; 17] = [
        "cols", "columns", "data", "words", "nums", "numbers", "squares", "cells", "rows",
        "matrix", "grid", "ticket", "board", "card", "tickets", "boards", "cards",
    ];
    SUREST_LAST.iter().position(|&name| name == key)
}

/// What a key such as `row2`, `col3`, `top` or `N` says of its list: whether it is a column, and
/// its place among its like.
pub(super) fn line_of(key: &str) -> Option<(bool, u64)> {
    const NAMES: [&str; 4] = [
        "b i n g o",
        "left centre center right",
        "top middle bottom",
        "first second third fourth fifth sixth",
    ];
    let name = ["column", "col", "row", "line"].iter().find_map(|noun| key.strip_suffix(noun));
    let place = |names: &str| names.split(' ').position(|it| it == name.unwrap_or(key));
    let named = NAMES.iter().enumerate().find_map(|(kind, names)| Some((kind, place(names)?)));
    match (named, stem_and_number(key)) {
        (Some((kind, place)), _) => Some((kind < 2 || key.contains("col"), place as u64)),
        (_, Some(("c" | "col" | "column", place))) => Some((true, place)),
        (_, Some(("r" | "row" | "line", place))) => Some((false, place)),
        (_, Some(("", place @ ..=8))) => Some((false, place)),
        _ => key.strip_prefix("col").and_then(|rest| {
            match rest.trim_start_matches("umn").as_bytes() {
                &[letter] => Some((true, letter.into())),
                _ => None,
            }
        }),
    }
}

/// The value of the first of these keys that a small object has.
fn field<'t>(object: Value<'t>, names: &[&str]) -> Option<Value<'t>> {
    let fields = object.fields().take(CELL_FIELDS);
    let ranked = |(key, value): (Cow<str>, _)| {
        let key = plain(&key);
        Some((names.iter().position(|name| *name == key)?, value))
    };
    fields.filter_map(ranked).min_by_key(|&(rank, _)| rank).map(|(_, value)| value)
}

/// The word of a value that can be one cell of a card, such as `7` or `{"value": 7, "marked": true}`.
pub(super) fn cell(value: Value<'_>) -> Option<Cow<'_, str>> {
    const CELL_KEYS: [&str; 9] =
        ["value", "number", "num", "val", "label", "text", "word", "title", "name"];
    if value.is_word() {
        return value.word();
    }
    let is_of_a_card = |(key, value): (Cow<str>, Value)| {
        !value.is_word() || plain(&key) == "o" || card_rank(&plain(&key)).is_some()
    };
    if value.size() > 2 * CELL_FIELDS || !value.is_object() || value.fields().any(is_of_a_card) {
        return None;
    }
    match field(value, &["free", "isfree", "freespace", "isfreespace"]).and_then(Value::word) {
        Some(flag) if flag == "true" => Some("FREE".into()),
        _ => field(value, &CELL_KEYS)?.word(),
    }
}

/// The words of a list of cells.
pub(super) fn cells(list: Value<'_>) -> Option<Words<'_>> {
    (!list.is_word()).then_some(())?;
    match list.is_object() {
        true => list.fields().map(|(_, value)| cell(value)).collect(),
        false => list.items().map(cell).collect(),
    }
}

/// The rows of a card whose cells each say their row and column, if they fill a grid.
pub(super) fn placed_rows(list: Value<'_>) -> Option<Vec<Words<'_>>> {
    let placed = |value| {
        let index = |names: &[&str]| field(value, names)?.word()?.parse::<usize>().ok();
        Some(((index(&["row"])?, index(&["col", "column"])?), cell(value)?))
    };
    list.items().next().filter(|first| first.is_object())?;
    let mut cells: Vec<_> = list.items().map(placed).collect::<Option<_>>()?;
    let rows = cells.iter().map(|((row, _), _)| *row).sorted_unstable().dedup().count();
    let cols = cells.iter().map(|((_, col), _)| *col).sorted_unstable().dedup().count();
    let is_a_grid = rows > 1 && cols > 1 && rows * cols == cells.len();
    cells.sort_by_cached_key(|&((_, col), _)| col);
    cells.sort_by_cached_key(|&((row, _), _)| row);
    let words = cells.into_iter().map(|(_, word)| word).collect_vec();
    is_a_grid.then(|| words.chunks(cols).map(<[_]>::to_vec).collect())
}

/// The lines of a card that is written as `[{"row": 2, "cells": [...]}, {"row": 1, ...}]`, in the
/// order of their numbers. `names` are the keys that may hold those.
pub(super) fn numbered_lines<'t>(list: Value<'t>, names: &[&str]) -> Option<Vec<Words<'t>>> {
    let mut lines: Vec<(usize, Words)> = Vec::new();
    for line in list.items() {
        if !line.is_object() || line.fields().count() != 2 {
            return None;
        }
        let number: usize = field(line, names)?.word()?.parse().ok()?;
        let words = line.fields().find_map(|(_, value)| cells(value))?;
        lines.push((number, words));
    }
    lines.sort_by_cached_key(|&(number, _)| number);
    let all_differ = lines.windows(2).all(|pair| pair[0].0 < pair[1].0);
    all_differ.then(|| lines.into_iter().map(|(_, words)| words).collect())
}
