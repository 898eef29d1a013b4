//! Which sheets of a workbook hold cards.

use itertools::Itertools;

use super::{
    row::Row,
    sniff::run_of_numbers,
    vocabulary::{UNLIKELY, Vocabulary},
};
use crate::cards::{
    ReadErrorKind::PassedOver,
    source::{CHOOSE_SHEETS, Fields, Sheet, Source},
    words::{Cell, listed, quoted},
};

/// Words in the names of sheets that hold something else than cards.
const OTHER_NAMES: &str = "call calls caller list playlist words songs items notes readme \
                           bank vocabulary instructions settings prizes payouts winners scores";
const SAMPLE_ROWS: usize = 60;
/// A vocabulary numbers its parts across all sheets, and gives each this many for its columns.
const COLUMNS: usize = 1 << 16;
/// Beyond this many sheets, comparing the words of each with all others takes too long.
const MOST_COMPARED_SHEETS: usize = 200;

/// Passes over the sheets that hold no cards, each with a warning. Some sheet is always kept.
pub(super) fn keep_those_with_cards(source: &mut Source) {
    let mut tops = source.sheets.iter().map(top).collect_vec();
    let plainly_others = plainly_without_cards(&source.sheets, &tops);
    pass_over(source, &mut tops, plainly_others);
    let unlike = unlike_the_cards(&tops);
    pass_over(source, &mut tops, unlike);
}

/// The sheets of a single column, and those with a name such as `Call list`, unless all are so.
fn plainly_without_cards(sheets: &[Sheet], tops: &[Vec<Row>]) -> Vec<usize> {
    let thin = tops.iter().positions(Vec::is_empty);
    let others = thin.chain(sheets.iter().positions(is_named_otherwise)).collect_vec();
    let is_kept = |(sheet, top): (&Sheet, &Vec<Row>)| !top.is_empty() && !is_named_otherwise(sheet);
    if sheets.iter().zip(tops).any(is_kept) { others } else { Vec::new() }
}

fn is_named_otherwise(sheet: &Sheet) -> bool {
    let has =
        |word: &str| sheet.name.split([' ', '_', '-']).any(|it| it.eq_ignore_ascii_case(word));
    OTHER_NAMES.split(' ').any(has) && !["card", "cards", "tickets"].into_iter().any(has)
}

/// Beside cards of numbers, the sheets of words. Beside cards of words, the sheets of numbers and
/// those whose words each keep to one column, as in a table of prizes.
fn unlike_the_cards(tops: &[Vec<Row>]) -> Vec<usize> {
    let (mut of_numbers, mut of_words) = (Vec::new(), Vec::new());
    let mut vocabulary = Vocabulary::default();
    for (sheet, top) in tops.iter().enumerate().filter(|(_, top)| !top.is_empty()) {
        if is_of_numbers(top) {
            of_numbers.push(sheet);
        } else {
            of_words.push(sheet);
            top.iter().for_each(|row| vocabulary.add(row, &|field| sheet * COLUMNS + field));
        }
    }
    if !of_numbers.is_empty() && !vocabulary.has_moving_words() {
        return of_words;
    } else if of_words.len() > MOST_COMPARED_SHEETS {
        return of_numbers;
    }
    of_words.retain(|sheet| {
        let chance = vocabulary.chance_of_own_words_in(sheet * COLUMNS..(sheet + 1) * COLUMNS);
        chance.is_some_and(|chance| chance < 100.0 * UNLIKELY)
    });
    [of_words, of_numbers].concat()
}

/// Whether over a third of the rows could be from cards of numbers.
fn is_of_numbers(top: &[Row]) -> bool {
    let is_of_a_card =
        |row: &&Row| run_of_numbers(row).is_some() || row.numbers() == row.filled().count();
    3 * top.iter().filter(is_of_a_card).count() > top.len()
}

/// The first rows that have several cells.
fn top(sheet: &Sheet) -> Vec<Row> {
    let (mut rows, mut row) = (Vec::new(), Row::default());
    let Some(mut next_line) = sheet.lines.as_ref().map(|lines| lines.lines()) else { return rows };
    while rows.len() < SAMPLE_ROWS && next_line(&mut row.fields) {
        row.read_cells();
        // A sheet of formulas that were never worked out must be kept, to get its error.
        for cell in row.cells.iter_mut().filter(|cell| **cell == Cell::Fault) {
            *cell = Cell::Number(1);
        }
        let has_a_list = row.words().any(|word| listed(word).is_some());
        if row.filled().count() > 1 || has_a_list {
            rows.push(row.clone());
        }
    }
    rows
}

fn pass_over(source: &mut Source, tops: &mut [Vec<Row>], sheets: Vec<usize>) {
    for at in sheets {
        let sheet = &mut source.sheets[at];
        tops[at].clear();
        let has_a_line = sheet.lines.as_ref().is_some_and(|it| it.lines()(&mut Fields::default()));
        if has_a_line {
            sheet.lines = None;
            let name = quoted(&sheet.name);
            let cause = format!("sheet {name} does not look like cards, and was passed over");
            source.warnings.push(PassedOver.because(cause).advise(CHOOSE_SHEETS));
        }
    }
}
