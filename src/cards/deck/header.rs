//! What a header line says about the columns of a deck file.

use std::ops::Range;

use itertools::Itertools;

use super::{DeckOrder, row::Row};
use crate::cards::words::{Cell, is_one_of, stem_and_number};

const LETTERS: [&str; 5] = ["b", "i", "n", "g", "o"];
/// Words in the name of an id column, the surest first.
const ID_WORDS: [&str; 8] = ["serial", "id", "card", "ticket", "number", "no", "name", "#"];
/// Words in the name of a column that holds neither ids nor balls.
const NOTE_WORDS: [&str; 13] = [
    "remark",
    "remarks",
    "note",
    "notes",
    "comment",
    "comments",
    "description",
    "memo",
    "status",
    "price",
    "date",
    "colour",
    "color",
];

#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    /// The fields headed `B` to `O`, or `B1` to `O5`.
    pub lettered: Option<Lettered>,
    /// The field whose name says that it holds ids.
    pub id: Option<usize>,
    /// The fields whose names say that they hold notes.
    pub notes: Vec<usize>,
    /// The fields with names such as `Song 1` to `Song 9`.
    pub counted: Option<Range<usize>>,
    /// One past the last field with a name.
    pub width: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Lettered {
    pub first: usize,
    pub count: usize,
    /// The order that names such as `B1` give.
    pub order: Option<DeckOrder>,
}

impl Header {
    /// Reads the headings above the first card, whose rows have up to `width` fields.
    pub fn find(headings: &[Row], width: usize) -> Self {
        if let Some(row) = headings.iter().rev().find(|row| Self::is_lettered(row)) {
            return Self::of(row);
        }
        let Some(row) = headings.last() else { return Self::default() };
        let (header, names) = (Self::of(row), row.filled().count());
        // Most cards may have no note, and so look shorter than the header.
        let names_each_field = (names - header.notes.len()..=names).contains(&width);
        let is_a_title = row.cells.iter().any(|cell| cell.is_ball()) && Counting::of(row).is_none();
        if names_each_field && !is_a_title { header } else { Self::default() }
    }

    pub fn is_lettered(row: &Row) -> bool {
        let is_a_start = |word: &str| word.len() <= 3 && word.starts_with(['b', 'B']);
        row.words().any(is_a_start) && Self::of(row).lettered.is_some()
    }

    pub fn order(&self) -> Option<DeckOrder> {
        self.lettered.as_ref().and_then(|run| run.order)
    }

    pub fn of(row: &Row) -> Self {
        let names: Vec<String> = (0..row.cells.len()).map(|f| row.word(f).to_lowercase()).collect();
        let lettered = lettered(&names);
        let holds_numbers = |field: usize| {
            lettered.as_ref().is_some_and(|run| (run.first..run.first + run.count).contains(&field))
        };
        let has_word = |field: usize, word: &str| has_word(&names[field], word);
        let (notes, others): (Vec<usize>, Vec<usize>) = (row.filled())
            .filter(|&field| !holds_numbers(field))
            .partition(|&field| NOTE_WORDS.iter().any(|word| has_word(field, word)));
        let named = ID_WORDS.iter().find_map(|word| others.iter().find(|&&it| has_word(it, word)));
        let id = named.or(others.first().filter(|_| lettered.is_some())).copied();
        Self {
            lettered,
            id,
            notes,
            counted: Counting::of(row).filter(|it| it.has_stem).map(|it| it.fields),
            width: names.len(),
        }
    }
}

fn has_word(name: &str, word: &str) -> bool {
    let name = name.replace("cardid", "id");
    !name.ends_with(char::is_numeric) && name.split([' ', '_', '-', '.']).any(|it| it == word)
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
    has_stem: bool,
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
        (is_all && end - start >= 3).then_some(Self {
            fields: start..end,
            first,
            has_stem: !stem.is_empty(),
        })
    }

    /// Whether the row is surely no card. With labels, a count from 0 would pass for one.
    pub fn is_a_header(&self, row: &Row, labelled: bool) -> bool {
        let has_corner = self.fields.start == 1
            && (is_one_of(row.word(0), &ID_WORDS) || self.first == 0 && row.word(0).is_empty());
        self.has_stem || has_corner || labelled && self.first == 0
    }
}

/// How far apart the cards are, if a header has the lettered fields more than once.
pub(super) fn repeats_every(row: &Row) -> Option<usize> {
    let step = |name: &str| {
        let (first, second) = row.words().positions(|word| plain(word) == name).next_tuple()?;
        Some(second - first)
    };
    step("o").and(step("b")).or_else(|| step("o5").and(step("b1")))
}

/// For a header whose lettered fields are shuffled or apart, an order that puts them right.
pub(super) fn mended_order(row: &Row) -> Option<Vec<usize>> {
    let names: Vec<String> = (0..row.cells.len()).map(|field| plain(row.word(field))).collect();
    let place = |name: &str| names.iter().position(|other| other == name);
    let cells = LETTERS.iter().flat_map(|letter| (1..=5).map(move |row| format!("{letter}{row}")));
    let cells = cells.filter(|name| name != "n3" || place(name).is_some());
    let whole_card: Option<Vec<usize>> = cells.map(|name| place(&name)).collect();
    let lettered = whole_card.or_else(|| LETTERS.into_iter().map(place).collect())?;
    let others = (0..names.len()).filter(|field| !lettered.contains(field));
    Header::of(row).lettered.is_none().then(|| others.chain(lettered.clone()).collect())
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
}

fn lettered(names: &[String]) -> Option<Lettered> {
    let plain: Vec<String> = names.iter().map(|name| plain(name)).collect();
    let find = |expected: &[String], order| {
        let matches = |names: &[String]| {
            let same = |(name, expected): (&String, &String)| name == expected || expected == "n3";
            names.iter().zip(expected).all(same)
        };
        let first = plain.windows(expected.len()).position(matches)?;
        Some(Lettered { first, count: expected.len(), order })
    };
    let whole_card = |order| {
        let name = |place: usize| match order {
            DeckOrder::Cols => format!("{}{}", LETTERS[place / 5], place % 5 + 1),
            DeckOrder::Rows => format!("{}{}", LETTERS[place % 5], place / 5 + 1),
        };
        let with_centre: Vec<String> = (0..25).map(name).collect();
        let without: Vec<String> = (0..25).filter(|&place| place != 12).map(name).collect();
        find(&with_centre, Some(order)).or_else(|| find(&without, Some(order)))
    };
    let one_row = || find(&LETTERS.map(String::from), None);
    whole_card(DeckOrder::Cols).or_else(|| whole_card(DeckOrder::Rows)).or_else(one_row)
}
