//! Learns from the top of a file how it was written.

use itertools::Itertools;

use super::{
    header::{mended_order, names_an_id},
    panels::Panels,
    role::Look,
    row::{Role, Row, most_common},
    sheet::Sheet,
};
use crate::{
    Size,
    cards::{
        source::{Source, Split},
        words::{Cell, id_in_title, listed},
    },
};

/// Of those that do equally well, the last is taken.
const SIGNS: [Split; 4] =
    [Split::Sign(b'|'), Split::Sign(b'\t'), Split::Sign(b','), Split::Sign(b';')];

/// The sheets on which to look for cards of numbers, the likelier first. The split is the one that
/// finds the most numbers.
pub(super) fn of_numbers<'s>(source: &'s Source, look: &Look) -> Vec<Sheet<'s>> {
    let sheet = |split| Sheet::new(source, split, look.clone());
    let by_row = |sheet: &Sheet| sheet.top().iter().map(Row::numbers).collect_vec();
    let numbers = |sheet: &Sheet| by_row(sheet).into_iter().sum::<usize>();
    let best = |has_lists_in_cells| {
        let sheets = SIGNS.map(|split| Sheet { has_lists_in_cells, ..sheet(split) });
        sheets.into_iter().max_by_key(numbers).expect("there are signs")
    };
    let (signed, spaced, listed) = (best(false), sheet(Split::SPACE), best(true));
    // Spaces also split ids and titles, so they must find clearly more.
    let plain = if 2 * numbers(&spaced) > 3 * numbers(&signed) { spaced } else { signed };
    let usual = |sheet: &Sheet| most_common(by_row(sheet).into_iter().filter(|&found| found > 2));
    let listed = (usual(&listed) > usual(&plain)).then_some(listed);
    let finish = |mut sheet: Sheet<'s>| {
        sheet.look.width = by_row(&sheet).into_iter().max().unwrap_or(0);
        with_rules_and_order(sheet)
    };
    listed.into_iter().chain([plain]).map(finish).collect()
}

/// The sheet on which to look for cards of words, if most cells are words: its split gives the
/// largest share of rows of one length.
pub(super) fn of_words(source: &Source) -> Option<Sheet<'_>> {
    let sheet = |split| Sheet::new(source, split, Look { labelled: true, ..Look::default() });
    let widths = |rows: &[Row]| rows.iter().map(|row| row.filled().count()).collect_vec();
    let usual = |widths: &[usize]| most_common(widths.iter().copied().filter(|&width| width > 1));
    let evenness = |split| {
        let top = sheet(split).top();
        let widths = widths(&top);
        let usual = usual(&widths);
        let words = top.iter().flat_map(Row::words);
        // Labels hold spaces more often than commas, and commas more often than the other signs.
        let weight = match split {
            Split::Sign(b',') => 6,
            Split::Sign(_) => 7,
            _ if 3 * words.clone().filter(|it| it.ends_with([',', ';'])).count()
                > words.count() =>
            {
                0
            }
            Split::WIDE_SPACE if are_rows_of_cards(&top) => 0,
            Split::WIDE_SPACE => 4,
            _ => 3,
        };
        let even = widths.iter().filter(|&&width| Some(width) == usual).count();
        weight * (100 * even / widths.len().max(1)).pow(2)
    };
    let splits = [Split::SPACE, Split::WIDE_SPACE].into_iter().chain(SIGNS);
    let rank = |&split: &Split| (source.has_quoted_cells(split), evenness(split));
    let mut sheet = sheet(splits.max_by_key(rank)?);

    let is_a_list = |word: &str| listed(word).is_some();
    let top = sheet.top();
    sheet.has_lists_in_cells =
        2 * top.iter().filter(|it| it.words().any(is_a_list)).count() > top.len();
    let top = sheet.top();
    let width = usual(&widths(&top)).unwrap_or(1);
    let cells =
        top.iter().filter(|row| 2 * row.filled().count() > width).flat_map(|row| &row.cells);
    let words = cells.clone().filter(|&&cell| cell == Cell::Text).count();
    if words <= cells.filter(|cell| matches!(cell, Cell::Number(_))).count() {
        return None;
    }
    sheet.look = Look { wordy: true, width, ..sheet.look };
    sheet = with_rules_and_order(sheet);
    sheet.look.banner = banner(&sheet.top()).unwrap_or_default();
    Some(sheet)
}

/// Whether cells that wide gaps part are really the rows of cards side by side: they have one
/// number of words, and none comes twice as a label would.
fn are_rows_of_cards(top: &[Row]) -> bool {
    let cells = top.iter().flat_map(Row::words).filter(|&cell| id_in_title(cell) == cell);
    cells.clone().map(|cell| cell.split(' ').count()).all_equal() && cells.clone().all_unique()
}

/// The words that show the first row to be a heading: all of them if it names an id and shares no
/// word with other rows, or those that every block starts with, if that is no accident.
fn banner(top: &[Row]) -> Option<Vec<(usize, String)>> {
    let first = top.iter().find(|row| row.role == Role::Card)?;
    let mut words = first.filled().map(|field| (field, first.word(field).to_owned())).collect_vec();
    let mut others = top.iter().filter(|row| row.place() != first.place()).flat_map(Row::words);
    if names_an_id(first.word(0)) && others.all(|word| !first.words().contains(&word)) {
        return Some(words);
    }
    let starts_a_block = |(before, row): &(&Row, &Row)| {
        row.role == Role::Card && (row.fields.after_blank || before.role == Role::Heading)
    };
    let later = top.iter().skip_while(|row| row.role != Role::Card).tuple_windows();
    let later = later.filter(starts_a_block).map(|(_, row)| row).collect_vec();
    words.retain(|(field, word)| later.iter().all(|row| row.word(*field) == word));
    let is_no_accident = words.len() == first.filled().count()
        || words.len() * later.len() >= 8
        || words.iter().any(|(_, word)| word.to_lowercase().contains("bingo"));
    (is_no_accident && !later.is_empty()).then_some(words)
}

fn with_rules_and_order(mut sheet: Sheet<'_>) -> Sheet<'_> {
    let top = sheet.top();
    let cards = || top.iter().filter(|row| row.role != Role::Heading);
    sheet.is_ruled = 4 * cards().filter(|row| row.fields.after_blank).count() > 3 * cards().count();
    let mut headings = top.iter().take_while(|row| row.role == Role::Heading);
    sheet.order = headings.find_map(mended_order).unwrap_or_default();
    sheet
}

/// The sheet with its cards put one below another, if they seem to stand side by side.
pub(super) fn side_by_side<'s>(sheet: &Sheet<'s>, size: Option<Size>) -> Option<Sheet<'s>> {
    let by_gaps = |cards| {
        let Split::Spaces { cells, .. } = sheet.split else { return None };
        let sheet = Sheet { split: Split::Spaces { cells, cards }, ..sheet.clone() };
        Some((Panels::by_gaps(&sheet.top())?, sheet))
    };
    let (panels, mut sheet) = (3..=12).find_map(by_gaps).or_else(|| {
        let top = sheet.top();
        let panels = Panels::by_header(&top).or_else(|| Panels::by_empty_columns(&top, size))?;
        Some((panels, sheet.clone()))
    })?;
    if sheet.look.wordy {
        let in_first_panel = |row: &Row| {
            let piece = panels.pieces(row).swap_remove(0);
            row.filled().filter(|field| piece.contains(field)).count()
        };
        sheet.look.width = most_common(sheet.top().iter().map(in_first_panel))?;
    }
    sheet.panels = Some(panels);
    Some(sheet)
}
