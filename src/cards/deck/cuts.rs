//! Chooses the sign or the spaces at which lines are cut into cells.

use std::ops::Range;

use itertools::Itertools;

use super::{
    DeckReader,
    row::{Row, most_common},
    style::Style,
    table::Table,
};
use crate::{
    cards::{
        limits::start_of,
        source::{Format, Source, Split},
        words::{Cell, id_in_title, listed},
    },
    encoding::SEPARATORS,
};

/// How much of a text is searched for a sign between quotes.
const SEARCHED_BYTES: usize = 1 << 14;
/// Fewer numbers together may be a price and a count, and say nothing of a card.
pub(super) const SHORTEST_RUN: usize = 3;

/// The signs that are worth trying. Other sources than text come in cells, so any one will do.
fn signs(source: &Source) -> Vec<Split> {
    let skipped = if source.format == Format::Text { 0 } else { SEPARATORS.len() - 1 };
    SEPARATORS.map(Split::Sign)[skipped..].into()
}

/// A table, with how many numbers its top has.
struct Counted<'s> {
    table: Table<'s>,
    numbers: usize,
    in_a_usual_row: Option<usize>,
}

impl<'s> Counted<'s> {
    fn of(table: Table<'s>) -> Self {
        let by_row = table.top().iter().map(Row::numbers).collect_vec();
        let in_a_usual_row = most_common(by_row.iter().copied().filter(|&it| it >= SHORTEST_RUN));
        Self { table, numbers: by_row.iter().sum(), in_a_usual_row }
    }
}

/// The table of the split that finds the most numbers. Before it comes one that opens cells such
/// as `"3 | 17 | 21"`, if that finds more in a usual row.
pub(super) fn cut_for_numbers<'s>(source: &'s Source, told: &DeckReader) -> Vec<Table<'s>> {
    let count = |split, has_lists_in_cells| {
        let style = Style { is_labelled: told.has_labels(), ..Style::default() };
        let mut table = Table::new(source, split, style);
        if has_lists_in_cells {
            table.style.card_fields = fields_of_the_list(&table.top());
            table.has_lists_in_cells = true;
        }
        Counted::of(table)
    };
    let by_best_sign = |has_lists_in_cells| {
        let all = signs(source).into_iter().map(|split| count(split, has_lists_in_cells));
        all.max_by_key(|it| (it.numbers, it.table.style.card_fields.is_some()))
            .expect("there are signs")
    };
    let (by_sign, by_spaces) = (by_best_sign(false), count(Split::SPACE, false));
    // Spaces also split ids and titles, so they must find half as many again.
    let plain = if 2 * by_spaces.numbers > 3 * by_sign.numbers { by_spaces } else { by_sign };
    let opened = by_best_sign(true);
    match opened.in_a_usual_row > plain.in_a_usual_row {
        true => vec![opened.table, plain.table],
        false => vec![plain.table],
    }
}

/// In `101,"5 14 30",1`, the list in one cell is the card, whatever numbers stand beside it. Gives
/// its fields once it is opened, if every line has it in the same place.
fn fields_of_the_list(top: &[Row]) -> Option<Range<usize>> {
    let mut found = Vec::new();
    for row in top.iter().filter(|row| row.cells.len() > 2) {
        for (field, items) in row.words().map(listed).enumerate() {
            let items = items.filter(|items| items.iter().all(|it| Cell::of(it) != Cell::Text));
            found.extend(items.map(|items| field..field + items.len()));
        }
    }
    found.into_iter().all_equal_value().ok()
}

/// The table of the split that gives the most even rows.
pub(super) fn cut_for_words(source: &Source) -> Table<'_> {
    let table = |split| Table::new(source, split, Style { is_labelled: true, ..Style::default() });
    let merit = |&split: &Split| (is_between_quotes(split, source), evenness(&table(split)));
    let splits = [Split::SPACE, Split::WIDE_SPACE].into_iter().chain(signs(source));
    let mut table = table(splits.max_by_key(merit).expect("there are splits"));

    let top = table.top();
    let with_lists = top.iter().filter(|row| row.words().any(|word| listed(word).is_some()));
    table.has_lists_in_cells = 2 * with_lists.count() >= top.len().max(1);
    table
}

/// A sign between quoted cells, as in `"oak";"elm"`, proves that it parts them.
fn is_between_quotes(split: Split, source: &Source) -> bool {
    let Split::Sign(sign) = split else { return false };
    let start = start_of(&source.text, SEARCHED_BYTES).as_bytes();
    start.windows(3).any(|three| three == [b'"', sign, b'"'])
}

/// A score for a split, which grows with the share of rows that have the usual width.
fn evenness(table: &Table) -> usize {
    let top = table.top();
    let words = top.iter().flat_map(Row::words);
    let ends_with_signs = words.clone().filter(|word| word.ends_with([',', ';'])).count();
    // Labels hold spaces more often than commas, and commas more often than the other signs.
    let weight = match table.split {
        Split::Sign(b',') => 6,
        Split::Sign(_) => 7,
        // Spaces would cut `oak, elm, ash` evenly, but leave the commas on the words.
        _ if 3 * ends_with_signs > words.count() => 0,
        Split::WIDE_SPACE if are_rows_of_cards(&top) => 0,
        Split::WIDE_SPACE => 4,
        _ => 3,
    };
    let usual = usual_width(&top, &Style::default());
    let even = top.iter().filter(|row| usual > 1 && row.filled().count() == usual).count();
    let percent = 100 * even / top.len().max(1);
    weight * percent.pow(2)
}

/// Whether cells that wide gaps part are really the rows of cards side by side: they have one
/// number of words, and none comes twice as a label would.
fn are_rows_of_cards(top: &[Row]) -> bool {
    let cells = top.iter().flat_map(Row::words).filter(|&cell| id_in_title(cell) == cell);
    cells.clone().map(|cell| cell.split(' ').count()).all_equal() && cells.clone().all_unique()
}

pub(super) fn usual_width(top: &[Row], style: &Style) -> usize {
    let widths = top.iter().map(|row| style.card_cells(row).len());
    most_common(widths.filter(|&width| width > 1)).unwrap_or(1)
}
