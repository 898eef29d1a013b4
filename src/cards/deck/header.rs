//! What a header line says about the columns of a deck file.

use std::ops::Range;

use itertools::Itertools;

use super::{
    DeckOrder,
    row::{Role, Row},
};
use crate::cards::{
    ReadError,
    ReadErrorKind::{Ambiguous, NotFound},
    error::Place,
    words::{Cell, LETTERS, is_one_of, quoted, stem_and_number},
};

/// Words in the name of an id column, the surest first.
const ID_WORDS: [&str; 8] = ["serial", "id", "card", "ticket", "number", "no", "name", "#"];
/// Words in the name of a column that holds neither ids nor balls.
const NOTE_WORDS: &str = "remark remarks note notes comment comments description memo status price \
                          date colour color email phone paid amount total table seat";

#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    pub names: Vec<String>,
    /// The fields headed `B` to `O`, or `B1` to `O5`.
    pub lettered: Option<Range<usize>>,
    /// The order that names such as `B1` give.
    pub order: Option<DeckOrder>,
    /// The fields with names such as `Song 1` to `Song 9`.
    pub counted: Option<Range<usize>>,
    /// Whether the lettered fields come again, above a second card.
    pub repeats: bool,
}

impl Header {
    /// Reads the headings above the first card, whose rows have `width` fields.
    pub fn find(headings: &[Row], width: usize) -> Self {
        let lettered = headings.iter().rev().find(|row| is_lettered(row));
        let nearest = headings.last().filter(|row| names_each_field(row, width));
        let Some(row) = lettered.or(nearest) else { return Self::default() };
        let (lettered, order) = lettered_run(row).unzip();
        let counted = Counting::of(row).filter(|it| it.has_stem).map(|it| it.fields);
        let names = row.words().map(String::from).collect();
        let repeats = repeats_every(row).is_some();
        Self { names, lettered, order: order.flatten(), counted, repeats }
    }

    /// The field whose name says most surely that it holds ids.
    pub fn id(&self) -> Option<usize> {
        let has =
            |word| self.names.iter().position(|name| has_word(name, word) && !is_a_note(name));
        ID_WORDS.into_iter().find_map(has)
    }

    pub fn has_notes_in(&self, field: usize) -> bool {
        self.names.get(field).is_some_and(|name| is_a_note(name))
    }

    /// Whether the field's name, such as `Row`, says that it holds no balls.
    pub fn rules_out(&self, field: usize) -> bool {
        let is_a_row = |name: &String| is_one_of(name, &["row", "line"]);
        self.has_notes_in(field)
            || self.id() == Some(field)
            || self.names.get(field).is_some_and(is_a_row)
    }
}

fn names_each_field(row: &Row, width: usize) -> bool {
    let has_stray_number = row.cells.iter().any(|it| it.is_ball()) && Counting::of(row).is_none();
    // Most cards may have no note, and so look shorter than the header.
    let (names, notes) = (row.filled().count(), row.words().filter(|it| is_a_note(it)).count());
    row.role != Role::Doubtful && !has_stray_number && (names - notes..=names).contains(&width)
}

/// A name that ends in a number, as `Card 7` and `Number 1` do, names no column of ids or notes.
fn has_word(name: &str, word: &str) -> bool {
    let name = name.to_lowercase().replace("cardid", "id");
    !name.ends_with(char::is_numeric) && name.split([' ', '_', '-', '.']).any(|it| it == word)
}

fn is_a_note(name: &str) -> bool {
    NOTE_WORDS.split(' ').any(|word| has_word(name, word))
}

pub(super) fn is_a_field_name(name: &str) -> bool {
    names_an_id(name) || is_a_note(name)
}

/// Whether this is nothing but the name of an id column, such as `Card No`.
pub(super) fn names_an_id(name: &str) -> bool {
    name.split([' ', '_']).all(|word| is_one_of(word, &ID_WORDS))
}

/// Fields that are numbered in order, as in `id,1,2,3`, pandas' `,0,1,2` or `word1,word2,word3`.
pub(super) struct Counting {
    pub fields: Range<usize>,
    /// 0 or 1.
    pub first: u64,
    /// Whether text comes before each number, as in `word1`.
    pub has_stem: bool,
}

impl Counting {
    pub fn of(row: &Row) -> Option<Self> {
        let numbered = |field: usize| stem_and_number(row.word(field));
        let start = (0..row.cells.len()).find(|&field| numbered(field).is_some())?;
        let (stem, first) = numbered(start).filter(|&(_, first)| first <= 1)?;
        let counts =
            |&field: &usize| numbered(field) == Some((stem, first + (field - start) as u64));
        let end = start + (start..row.cells.len()).take_while(counts).count();
        let has_only_text_after = row.cells[end..].iter().all(|&cell| cell == Cell::Text);
        let has_stem = !stem.is_empty();
        let counting = Self { fields: start..end, first, has_stem };
        (has_only_text_after && end - start >= 3).then_some(counting)
    }

    /// Whether the row is surely no card: it counts as `n1,n2,n3`, `id,1,2,3` or `,0,1,2` does.
    /// Among labels `0,1,2` is enough, since nothing later would refuse the 0 as a ball.
    pub fn is_a_header(&self, row: &Row, is_labelled: bool) -> bool {
        let has_corner = self.fields.start == 1
            && (is_one_of(row.word(0), &ID_WORDS) || self.first == 0 && row.word(0).is_empty());
        self.has_stem || has_corner || is_labelled && self.first == 0
    }
}

/// `B1` for `b_1`.
fn plain(name: &str) -> String {
    name.to_uppercase().replace([' ', '_', '-'], "")
}

/// The fields headed `B1`, `B2` ... `O5`, or else `B` to `O`, in that order wherever they stand.
pub(super) fn lettered_fields(row: &Row) -> Option<Vec<usize>> {
    // Every row of a deck of words comes here, so most must leave cheaply.
    row.words().find(|word| word.len() <= 3 && word.starts_with(['b', 'B']))?;
    let names = row.words().map(plain).collect_vec();
    let field = |name: &str| names.iter().position(|other| other == name);
    if let Some(fields) = fields_of_cells(&field) {
        return Some(fields);
    }
    match names.windows(LETTERS.len()).position(|five| five.concat() == LETTERS) {
        Some(first) => Some((first..first + LETTERS.len()).collect()),
        None => LETTERS.chars().map(|letter| field(&letter.to_string())).collect(),
    }
}

/// The fields of `B1` to `O5`, where `field` finds a name. The centre may be left out.
fn fields_of_cells(field: &dyn Fn(&str) -> Option<usize>) -> Option<Vec<usize>> {
    // A centre with a name such as `Free` is midway between its neighbours, which are 2 fields
    // apart if the card is written by columns, and 10 if by rows.
    let (above, below) = (field("N2")?, field("N4")?);
    let has_room = matches!(below.checked_sub(above), Some(2 | 10));
    let centre = field("N3").or(has_room.then_some((above + below) / 2));
    let mut fields = Vec::new();
    for cell in LETTERS.chars().cartesian_product(1..=5) {
        match cell {
            ('N', 3) => fields.extend(centre),
            (letter, row) => fields.push(field(&format!("{letter}{row}"))?),
        }
    }
    Some(fields)
}

/// The lettered fields, if they stand together as a row, or as a whole card in some order.
fn lettered_run(row: &Row) -> Option<(Range<usize>, Option<DeckOrder>)> {
    const CELLS: usize = 25;
    let fields = lettered_fields(row)?;
    let run = fields[0]..fields[0] + fields.len();
    if run.clone().eq(fields.iter().copied()) {
        return Some((run, (fields.len() > LETTERS.len()).then_some(DeckOrder::Cols)));
    }
    // The cells are numbered down the columns, so `cell % 5` is the row of each.
    let cells = (0..CELLS).filter(|&cell| cell != CELLS / 2 || fields.len() == CELLS);
    let by_rows = cells.zip(&fields).sorted_by_cached_key(|&(cell, _)| cell % 5);
    run.clone().eq(by_rows.map(|(_, &field)| field)).then_some((run, Some(DeckOrder::Rows)))
}

pub(super) fn is_lettered(row: &Row) -> bool {
    lettered_run(row).is_some()
}

/// How far apart the cards are, if a header has the lettered fields more than once.
pub(super) fn repeats_every(row: &Row) -> Option<usize> {
    let step = |name: &str| {
        let (first, second) = row.words().positions(|word| plain(word) == name).next_tuple()?;
        Some(second - first)
    };
    step("O").and(step("B")).or_else(|| step("O5").and(step("B1")))
}

/// The fields that a user named, and the place of the header if any was named by its heading.
/// The first `margin` fields are not counted.
pub(super) fn named_fields(
    names: &[String],
    top: &[Row],
    margin: usize,
) -> Result<(Vec<usize>, Option<Place>), ReadError> {
    let ranges = names.iter().map(|name| ends_of_range(name)).collect_vec();
    let headings = ranges.iter().flatten().filter(|end| end.parse::<usize>().is_err());
    // The header is the first of the rows that have the most of those headings.
    let found_in = |row: &&Row| headings.clone().filter(|it| !headed(row, it).is_empty()).count();
    let header = headings.clone().next().and(top.iter().rev().max_by_key(found_in));

    let width = top.iter().map(|row| row.cells.len()).max().unwrap_or(0).saturating_sub(margin);
    let advice = format!("--deck-columns takes headings, or places from 1 to {width}");
    let field = |name| named_field(name, header, margin, width).map_err(|it| it.advise(&advice));
    let mut fields = Vec::new();
    for [first, last] in &ranges {
        let (first, last) = (field(first)?, field(last)?);
        fields.extend(first..=last);
        if last < first || !fields.iter().all_unique() {
            let cause = "expected each column once, and ranges that rise";
            return Err(NotFound.because(cause).advise(&advice));
        }
    }
    Ok((fields, header.map(Row::place)))
}

/// The first and last column of `B..O`, `2..=6`, `2-6` or a lone name, in lower case. A dash makes
/// a range only between numbers, since a heading may have one.
fn ends_of_range(name: &str) -> [String; 2] {
    let are_places = |(a, b): &(&str, &str)| a.parse::<u16>().is_ok() && b.parse::<u16>().is_ok();
    let ends = name.split_once("..").or(name.split_once('-').filter(are_places));
    let (first, last) = ends.unwrap_or((name, name));
    [first.trim().to_lowercase(), last.trim_start_matches('=').trim().to_lowercase()]
}

fn named_field(
    name: &str,
    header: Option<&Row>,
    margin: usize,
    width: usize,
) -> Result<usize, ReadError> {
    let fields = match name.parse() {
        Ok(place) if (1..=width).contains(&place) => return Ok(margin + place - 1),
        Ok(_) => Vec::new(),
        Err(_) => header.map(|row| headed(row, name)).unwrap_or_default(),
    };
    match fields[..] {
        [field] => Ok(field),
        [] => Err(NotFound.because(format!("there is no column {}", quoted(name)))),
        _ => Err(Ambiguous.because(format!("two columns are headed {}", quoted(name)))),
    }
}

fn headed(header: &Row, name: &str) -> Vec<usize> {
    header.words().positions(|word| word.to_lowercase() == name).collect()
}
