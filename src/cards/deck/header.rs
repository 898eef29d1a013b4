//! What a header line says about the columns of a deck file.

use super::{
    DeckOrder,
    sheet::{Cell, Row},
};

const LETTERS: [&str; 5] = ["b", "i", "n", "g", "o"];
/// Words in the name of an id column, the surest first.
const ID_WORDS: [&str; 8] = ["serial", "id", "card", "ticket", "number", "no", "name", "#"];

#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    /// The fields headed `B` to `O`, or `B1` to `O5`.
    pub lettered: Option<Lettered>,
    /// The field whose name says that it holds ids.
    pub id: Option<usize>,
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
    /// Reads the labels above the first card, whose rows have up to `width` fields.
    pub fn find(labels: &[Row], width: usize) -> Self {
        let mut headers = labels.iter().rev().map(Self::of);
        let lettered = headers.clone().find(|header| header.lettered.is_some());
        let names_each_field = labels.last().is_some_and(|row| row.filled().count() == width);
        lettered.or_else(|| headers.next().filter(|_| names_each_field)).unwrap_or_default()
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
        let others = || row.filled().filter(|&field| !holds_numbers(field));
        let has_word = |field: usize, word: &str| {
            let name = names[field].replace("cardid", "id");
            !name.ends_with(char::is_numeric) && name.split([' ', '_', '-', '.']).any(|w| w == word)
        };
        let named = ID_WORDS.iter().find_map(|word| others().find(|&field| has_word(field, word)));
        let id = named.or_else(|| others().next().filter(|_| lettered.is_some()));
        Self { lettered, id, width: names.len() }
    }
}

/// Whether a row numbers its fields in order, as `id,1,2,3,4` or pandas' `,0,1,2,3` does.
pub(super) fn is_numbered_header(row: &Row) -> bool {
    let counts_from =
        |first| row.cells[1..].iter().zip(first..).all(|(&cell, n)| cell == Cell::Number(n));
    let names_an_id = || ID_WORDS.iter().any(|word| row.word(0).eq_ignore_ascii_case(word));
    row.cells.len() > 3
        && (counts_from(0) && row.word(0).is_empty()
            || (counts_from(0) || counts_from(1)) && names_an_id())
}

/// Whether a header has the lettered fields more than once.
pub(super) fn has_cards_side_by_side(row: &Row) -> bool {
    let count = |name: &str| row.filled().filter(|&field| plain(row.word(field)) == name).count();
    [["b", "o"], ["b1", "o5"]].iter().any(|names| names.iter().all(|name| count(name) > 1))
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
