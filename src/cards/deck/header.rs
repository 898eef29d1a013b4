//! What a header line says about the columns of a deck file.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::{DeckOrder, row::Row};
use crate::cards::{
    ReadError,
    words::{LETTERS, quoted, stem_and_number},
};

/// The fields that are numbered in order, as in `id,1,2,3`, pandas' `,0,1,2` or `word1,word2,word3`.
pub fn counted_fields(row: &Row) -> Option<Range<usize>> {
    let mut numbered =
        row.words().map(stem_and_number).enumerate().skip_while(|(_, word)| word.is_none());
    let (start, Some((stem, first @ ..=1))) = numbered.next()? else { return None };
    let later =
        numbered.zip(first + 1..).take_while(|&((_, word), count)| word == Some((stem, count)));
    let end = start + 1 + later.count();
    let has_only_text_after = row.words().skip(end).all(|word| word.contains(char::is_alphabetic));
    (has_only_text_after && end - start >= 3).then_some(start..end)
}

/// `B1` for `b_1`.
fn plain(name: &str) -> String {
    name.to_uppercase().replace([' ', '_', '-'], "")
}

/// The fields headed `B` to `O`, or else `B1` to `O5` with the order in which they give a card.
/// They may stand anywhere.
pub fn lettered_fields(row: &Row) -> Option<(Vec<usize>, Option<DeckOrder>)> {
    // Every row of a deck of words comes here, so most must leave cheaply.
    row.words().find(|word| word.len() <= 3 && word.starts_with(['o', 'O']))?;
    let names = row.words().map(plain).collect_vec();
    let letters = LETTERS.chars();
    let by_rows = iproduct!(1..=5, letters.clone()).map(|(row, letter)| format!("{letter}{row}"));
    let by_cols = iproduct!(letters.clone(), 1..=5).map(|(letter, row)| format!("{letter}{row}"));
    if let Some(fields) = fields_named(by_rows, &names).filter(|fields| fields.is_sorted()) {
        Some((fields, Some(DeckOrder::Rows)))
    } else if let Some(fields) = fields_named(by_cols, &names) {
        Some((fields, Some(DeckOrder::Cols)))
    } else if let Some(first) =
        names.windows(5).position(|five| five.iter().eq(["B", "I", "N", "G", "O"]))
    {
        Some(((first..first + 5).collect(), None))
    } else {
        Some((fields_named(letters.map(String::from), &names)?, None))
    }
}

/// The field of each wanted name. The centre, `N3`, may be left out, or have a name such as `Free`.
fn fields_named(wanted: impl Iterator<Item = String>, names: &[String]) -> Option<Vec<usize>> {
    let mut fields = Vec::new();
    for name in wanted {
        match names.iter().position(|other| *other == name) {
            None if name == "N3" => {}
            field => fields.push(field?),
        }
    }
    if fields.len() == 24 && fields[11] + 2 == fields[12] && !fields.contains(&(fields[11] + 1)) {
        fields.insert(12, fields[11] + 1);
    }
    Some(fields)
}

/// How far apart the cards are, if a header has the lettered fields more than once.
pub fn repeats_every(row: &Row) -> Option<usize> {
    let first = lettered_fields(row)?.0[0];
    Some(1 + row.words().skip(first + 1).position(|word| word == row.word(first))?)
}

/// The fields that a user named, and the words of the header if any was named by its heading. The
/// first `margin` fields are not counted.
pub fn named_fields(
    names: &[String],
    top: &[Row],
    margin: usize,
) -> Result<(Vec<usize>, Option<Vec<String>>), ReadError> {
    let mut headings = names.iter().filter(|name| places(name).is_none());
    let header = headings
        .next()
        .and_then(|heading| top.iter().find(|row| field_under(heading, row).is_some()));
    let width = top.iter().map(|row| row.cells.len()).max().unwrap_or(0).saturating_sub(margin);

    let mut fields = Vec::new();
    for name in names {
        let found = match places(name) {
            Some((first, last)) if first > 0 && last <= width => margin + first - 1..margin + last,
            _ => {
                header.and_then(|row| field_under(name, row)).map_or(0..0, |field| field..field + 1)
            }
        };
        fields.extend(found.clone());
        if found.is_empty() || !fields.iter().all_unique() {
            return Err(ReadError::new(format!(
                "expected {} to name columns, each once; --deck-columns takes headings, or places from 1 to {width}, \
                 or a range such as 1..{width}",
                quoted(name)
            )));
        }
    }
    Ok((fields, header.map(Row::owned_words)))
}

/// The first and last place in `2..6` or `2`.
fn places(name: &str) -> Option<(usize, usize)> {
    let (first, last) = name.split_once("..").unwrap_or((name, name));
    Some((first.trim().parse().ok()?, last.trim().parse().ok()?))
}

/// The one field that has this heading.
fn field_under(heading: &str, row: &Row) -> Option<usize> {
    row.words()
        .positions(|word| word.to_lowercase() == heading.trim().to_lowercase())
        .exactly_one()
        .ok()
}
