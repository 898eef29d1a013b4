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
    let ranges = names.iter().map(|name| ends_of_range(name)).collect_vec();
    let mut headings = ranges.iter().flatten().filter(|end| end.parse::<usize>().is_err());
    let header = headings.next().and_then(|heading| {
        top.iter().find(|row| row.words().any(|word| word.to_lowercase() == *heading))
    });

    let width = top.iter().map(|row| row.cells.len()).max().unwrap_or(0).saturating_sub(margin);
    let refusal = |cause: String| {
        ReadError::new(cause).advise(format!(
            "--deck-columns takes headings, or places from 1 to {width}, as in 1..{width}"
        ))
    };
    let field = |name: &String| match name.parse() {
        Ok(place) if (1..=width).contains(&place) => Ok(margin + place - 1),
        _ => (header
            .into_iter()
            .flat_map(Row::words)
            .positions(|word| word.to_lowercase() == *name)
            .exactly_one())
        .map_err(|_| refusal(format!("expected one column to be {}", quoted(name)))),
    };
    let mut fields = Vec::new();
    for [first, last] in &ranges {
        let range = field(first)?..=field(last)?;
        fields.extend(range.clone());
        if range.is_empty() || !fields.iter().all_unique() {
            return Err(refusal("expected each column once, and ranges that rise".into()));
        }
    }
    Ok((fields, header.map(Row::owned_words)))
}

/// The first and last column of `B..O`, `2..6` or a lone name, in lower case.
fn ends_of_range(name: &str) -> [String; 2] {
    let (first, last) = name.split_once("..").unwrap_or((name, name));
    [first, last].map(|end| end.trim().to_lowercase())
}
