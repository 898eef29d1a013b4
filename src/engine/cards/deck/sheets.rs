//! Which sheets of a workbook hold cards.

use itertools::Itertools;

use super::{
    row::Row,
    sniff::run_of_numbers,
    vocabulary::{UNLIKELY, Vocabulary},
};
use crate::cards::{
    ReadErrorKind::PassedOver,
    source::{Sheet, Source},
    words::{Cell, is_one_of, listed, quoted},
};

/// Words in the names of sheets that hold something else than cards.
const OTHER_NAMES: &str = "call calls caller list playlist words songs items notes readme \
                           instructions settings prizes payouts winners scores";
const SAMPLE_ROWS: usize = 60;
/// More columns than a sheet's cards take.
const COLUMNS: usize = 1 << 16;

/// Passes over sheets such as `Call list`, those of words beside cards of numbers or the reverse,
/// and those whose words are on no other sheet. Each gets a warning, and some sheet is always kept.
pub(super) fn keep_those_with_cards(source: &mut Source) {
    let has = |sheet: &Sheet, words: &[&str]| {
        sheet.name.split([' ', '_', '-']).any(|it| is_one_of(it, words))
    };
    let other_names = OTHER_NAMES.split(' ').collect_vec();
    let is_named_otherwise =
        |it: &Sheet| has(it, &other_names) && !has(it, &["card", "cards", "tickets"]);
    let mut tops = source.sheets.iter().map(top).collect_vec();
    let is_thin = |at: usize, top: &[Row]| top.is_empty() && source.sheets[at].lines.is_some();
    let has_wide_rows =
        (0..tops.len()).any(|at| !tops[at].is_empty() && !is_named_otherwise(&source.sheets[at]));
    let thin = (0..tops.len()).filter(|&at| is_thin(at, &tops[at])).collect_vec();
    let named = (0..tops.len()).filter(|&at| is_named_otherwise(&source.sheets[at])).collect_vec();
    if has_wide_rows {
        pass_over(source, &mut tops, [thin, named].concat());
    }

    let is_of_numbers = |top: &[Row]| {
        let is_a_row =
            |row: &&Row| run_of_numbers(row).is_some() || row.numbers() == row.filled().count();
        3 * top.iter().filter(is_a_row).count() > top.len()
    };
    let (of_numbers, of_words): (Vec<_>, Vec<_>) = (0..tops.len())
        .filter(|&at| !tops[at].is_empty())
        .partition(|&at| is_of_numbers(&tops[at]));
    let mut vocabulary = Vocabulary::default();
    for &at in &of_words {
        tops[at].iter().for_each(|row| vocabulary.add(row, &|field| at * COLUMNS + field));
    }
    let has_word_cards = vocabulary.shared_words() > 2;
    let is_foreign = |&at: &usize| {
        let chance = vocabulary.chance_of_own_words(&|part| part / COLUMNS == at);
        chance.is_some_and(|chance| chance < 100.0 * UNLIKELY)
    };
    let others = match of_numbers.is_empty() || has_word_cards {
        true if of_words.len() > 200 => of_numbers,
        true => of_words.into_iter().filter(is_foreign).chain(of_numbers).collect(),
        false => of_words,
    };
    pass_over(source, &mut tops, others);
}

/// The first rows that have several cells.
fn top(sheet: &Sheet) -> Vec<Row> {
    let (mut rows, mut row) = (Vec::new(), Row::default());
    let Some(mut next_line) = sheet.lines.as_ref().map(|lines| lines.lines()) else { return rows };
    while rows.len() < SAMPLE_ROWS && next_line(&mut row.fields) {
        row.read_cells();
        // A sheet of formulas that were never worked out must be kept, to get its error.
        row.cells
            .iter_mut()
            .filter(|cell| **cell == Cell::Fault)
            .for_each(|it| *it = Cell::Number(1));
        let has_a_list = row.words().any(|word| listed(word).is_some());
        rows.extend((row.filled().count() > 1 || has_a_list).then(|| row.clone()));
    }
    rows
}

fn pass_over(source: &mut Source, tops: &mut [Vec<Row>], sheets: Vec<usize>) {
    for at in sheets {
        let sheet = &mut source.sheets[at];
        tops[at].clear();
        if sheet.lines.as_ref().is_some_and(|lines| lines.lines()(&mut Default::default())) {
            sheet.lines = None;
            let cause = format!(
                "sheet {} does not look like cards, and was passed over",
                quoted(&sheet.name)
            );
            source
                .warnings
                .push(PassedOver.because(cause).advise("--deck-sheet names the sheets to play"));
        }
    }
}
