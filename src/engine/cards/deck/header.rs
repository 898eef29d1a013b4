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
        let names_each_field = |row: &&Row| {
            // Most cards may have no note, and so look shorter than the header.
            let (names, notes) =
                (row.filled().count(), row.words().filter(|it| is_a_note(it)).count());
            let is_a_title = row.role == Role::Doubtful
                || row.cells.iter().any(|it| it.is_ball()) && Counting::of(row).is_none();
            (names - notes..=names).contains(&width) && !is_a_title
        };
        let lettered = headings.iter().rev().find(|row| is_lettered(row));
        let Some(row) = lettered.or(headings.last().filter(names_each_field)) else {
            return Self::default();
        };
        let (lettered, order) = lettered_run(row).unzip();
        let counted = Counting::of(row).filter(|it| it.has_stem).map(|it| it.fields);
        let names = row.words().map(String::from).collect();
        Self {
            names,
            lettered,
            order: order.flatten(),
            counted,
            repeats: repeats_every(row).is_some(),
        }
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
        let is_all = row.cells[end..].iter().all(|&cell| cell == Cell::Text);
        let has_stem = !stem.is_empty();
        (is_all && end - start >= 3).then_some(Self { fields: start..end, first, has_stem })
    }

    /// Whether the row is surely no card. With labels, a count from 0 would pass for one.
    pub fn is_a_header(&self, row: &Row, is_labelled: bool) -> bool {
        let has_corner = self.fields.start == 1
            && (is_one_of(row.word(0), &ID_WORDS) || self.first == 0 && row.word(0).is_empty());
        self.has_stem || has_corner || is_labelled && self.first == 0
    }
}

fn plain(name: &str) -> String {
    name.to_uppercase().replace([' ', '_', '-'], "")
}

/// The fields headed `B1`, `B2` ... `O5`, or else `B` to `O`, wherever they stand.
pub(super) fn lettered_fields(row: &Row) -> Option<Vec<usize>> {
    row.words().find(|word| word.len() <= 3 && word.starts_with(['b', 'B']))?;
    let names = row.words().map(plain).collect_vec();
    let field = |name: String| names.iter().position(|other| *other == name);
    // The centre may be left out, or have a name such as `Free` between its neighbours.
    let beside_centre = field("N2".into()).zip(field("N4".into()));
    let between = beside_centre.filter(|(a, b)| matches!(b.checked_sub(*a), Some(2 | 10)));
    let centre = field("N3".into()).or(between.map(|(a, b)| (a + b) / 2));
    let cells = LETTERS.chars().cartesian_product(1..=5).filter_map(|cell| match cell {
        ('N', 3) => centre.map(Some),
        (letter, row) => Some(field(format!("{letter}{row}"))),
    });
    let one_row = || {
        let in_order = names.windows(5).position(|five| five.concat() == LETTERS);
        let apart = || LETTERS.chars().map(|letter| field(letter.into())).collect();
        in_order.map(|first| (first..first + 5).collect()).or_else(apart)
    };
    cells.collect::<Option<_>>().or_else(one_row)
}

/// The lettered fields, if they stand together as a row, or as a whole card in some order.
fn lettered_run(row: &Row) -> Option<(Range<usize>, Option<DeckOrder>)> {
    let fields = lettered_fields(row)?;
    let run = fields[0]..fields[0] + fields.len();
    let cells = (0..25).filter(|&cell| cell != 12 || fields.len() == 25);
    let by_rows = cells.zip(&fields).sorted_by_key(|&(cell, _)| (cell % 5, cell));
    match fields.len() {
        length if run.clone().eq(fields.clone()) => {
            Some((run, (length > 5).then_some(DeckOrder::Cols)))
        }
        _ => {
            run.clone().eq(by_rows.map(|(_, &field)| field)).then_some((run, Some(DeckOrder::Rows)))
        }
    }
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
    let ends = |name: &str| {
        let is_places = |(a, b): &(&str, &str)| a.parse::<u16>().and(b.parse::<u16>()).is_ok();
        let (first, last) = name
            .split_once("..")
            .or(name.split_once('-').filter(is_places))
            .unwrap_or((name, name));
        [first.trim().to_lowercase(), last.trim_start_matches('=').trim().to_lowercase()]
    };
    let ranges = names.iter().map(|name| ends(name)).collect_vec();
    let headings =
        ranges.iter().flatten().filter(|end| end.parse::<usize>().is_err()).collect_vec();
    let fields_of =
        |row: &Row, name: &str| row.words().positions(|it| it.to_lowercase() == name).collect_vec();
    let found_in =
        |row: &&Row| headings.iter().filter(|name| !fields_of(row, name).is_empty()).count();
    let header = top.iter().rev().max_by_key(found_in).filter(|_| !headings.is_empty());
    let width = top.iter().map(|row| row.cells.len()).max().unwrap_or(0).saturating_sub(margin);
    let advice = format!("--deck-columns takes headings, or places from 1 to {width}");
    let field = |name: &String| match (
        name.parse(),
        &header.map_or(vec![], |it| fields_of(it, name))[..],
    ) {
        (Ok(place), _) if (1..=width).contains(&place) => Ok(margin + place - 1),
        (Err(_), &[field]) => Ok(field),
        (Err(_), [_, _, ..]) => {
            Err(Ambiguous.because(format!("two columns are headed {}", quoted(name))))
        }
        _ => Err(NotFound.because(format!("there is no column {}", quoted(name)))),
    };
    let mut fields = Vec::new();
    for [first, last] in &ranges {
        let (first, last) = field(first)
            .and_then(|first| Ok((first, field(last)?)))
            .map_err(|error| error.advise(&advice))?;
        fields.extend(first..=last);
        if last < first || !fields.iter().all_unique() {
            return Err(NotFound
                .because("expected each column once, and ranges that rise")
                .advise(advice));
        }
    }
    Ok((fields, header.map(Row::place)))
}
