//! Finds the headers and titles that are as wide as a card's rows, and so look like them.

use itertools::Itertools;

use super::{
    columns::{CardLines, counts_up},
    header::{Counting, is_a_field_name, names_an_id},
    row::{Role, Row, blocks, most_common},
    style::{Titles, starts_with_a_title},
    table::Table,
    vocabulary::{UNLIKELY, VERY_UNLIKELY, Vocabulary},
};
use crate::{Size, cards::words::Cell};

const MOST_TITLE_ROWS: usize = 3;

/// Notes in the table's style which rows are headings. `given` is the user's count of title rows.
pub(super) fn learn(table: &mut Table, given: Option<usize>, size: Option<Size>) {
    if let Some(rows) = given {
        table.style.titles = given_titles(&table.top(), rows, size);
        if rows > 0 || !table.style.is_wordy {
            return;
        }
    }
    if table.style.is_wordy && table.style.header.is_empty() {
        table.style.header = header(&table.top(), given.is_some()).unwrap_or_default();
    }
    if given.is_none() {
        table.style.has_numbered_titles = table.style.is_wordy && has_numbered_titles(&table.top());
        while table.style.titles.rows < MOST_TITLE_ROWS
            && blocks_start_with_titles(&table.top(), table.style.is_wordy)
        {
            table.style.titles.rows += 1;
        }
    }
}

/// Where the titles stand, if the user said that each card has `rows` of them.
fn given_titles(top: &[Row], rows: usize, size: Option<Size>) -> Titles {
    let lengths = top.chunk_by(|_, row| !row.fields.after_blank).map(<[Row]>::len).collect_vec();
    // The first block may be longer than the rest, by the heading of the whole file.
    let usual = most_common(lengths.iter().skip(1).copied());
    let preamble = usual.map_or(0, |usual| lengths[0].saturating_sub(usual));
    // With no blank lines, only the size tells where the next title is, unless a line is a card.
    let widest = top.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let card_rows =
        size.filter(|size| usual.is_none() && widest < size.cells() - 1).map(Size::rows);
    // Titles with a blank line below them are no part of the block of their card.
    let stand_apart = lengths.iter().filter(|&&length| length <= rows).count() > 1
        && !lengths.iter().all_equal()
        && lengths.iter().tuple_windows().all(|(&a, &b)| a.min(b) <= rows);
    Titles { rows: if stand_apart { 0 } else { rows }, are_given: true, preamble, card_rows }
}

/// The words of the first row, if they name the columns. If the user said that there are no titles,
/// the names must look like names.
fn header(top: &[Row], has_no_titles: bool) -> Option<Vec<String>> {
    let blocks = blocks(top);
    let first = &blocks.first()?[0];
    let is_a_copy = |row: &Row| row.words().eq(first.words());
    // Each row is a part, but a header that is printed again stays part 0.
    let mut vocabulary = Vocabulary::default();
    for (row, part) in blocks.iter().copied().flatten().zip(1..) {
        vocabulary.add(row, &|_| if is_a_copy(row) { 0 } else { part });
    }
    let chance = vocabulary.chance_of_own_words(0);
    // A header makes its block a row longer than the others. With no others, its words must tell.
    let stands_out = match most_common(blocks.iter().skip(1).map(|block| block.len())) {
        Some(usual) => blocks[0].len() == usual + 1,
        None => chance.is_some_and(|chance| chance < VERY_UNLIKELY),
    };
    let may_be_a_title = blocks.len() > 1 && !stands_out;
    let corner = first.word(0);
    let starts_with_id = corner.eq_ignore_ascii_case("id")
        && top.iter().all(|row| is_a_copy(row) || !row.words().contains(&corner));

    let is_a_header = match chance {
        // After `id`, a name such as `Song` may be a ball too.
        _ if starts_with_id && !may_be_a_title => true,
        // Otherwise a header shares no word with the cards.
        None => false,
        Some(_) if has_no_titles => has_column_names(first) && !may_be_a_title,
        Some(_) => has_column_names(first) || stands_out,
    };
    is_a_header.then(|| first.words().map(String::from).collect())
}

/// Whether a row reads like `Card No,...`, `...,Name,Email` or `word1,word2,word3`.
fn has_column_names(row: &Row) -> bool {
    names_an_id(row.word(0))
        || row.words().filter(|word| is_a_field_name(word)).count() > 1
        || Counting::of(row).is_some()
}

/// Whether some rows start with `Card 7` where the others have a ball, and share no word with them.
fn has_numbered_titles(top: &[Row]) -> bool {
    let cards = top.iter().filter(|row| row.role == Role::Card);
    let (titles, others): (Vec<_>, Vec<_>) = cards.partition(|row| starts_with_a_title(row));
    let mut vocabulary = Vocabulary::default();
    titles.iter().for_each(|row| vocabulary.add(row, &|_| 0));
    others.iter().for_each(|row| vocabulary.add(row, &|_| 1));
    (1..=others.len()).contains(&titles.len())
        && others.iter().all(|row| row.cell(0) != Cell::Empty)
        && vocabulary.chance_of_own_words(0).is_some()
}

/// Whether the first row of every block is a title, as `M U S I C` or `Ann,Table A,$2` would be.
fn blocks_start_with_titles(top: &[Row], is_wordy: bool) -> bool {
    let blocks = blocks(top);
    // The last block may be short just because the top ends there.
    let Some((_, whole_blocks)) = blocks.split_last() else { return false };
    if whole_blocks.is_empty() || whole_blocks.iter().any(|block| block.len() < 2) {
        return false;
    }
    let first = &blocks[0][0];
    let start_alike = first.filled().all(|field| first_words(&blocks, field).iter().all_equal());
    if !is_wordy {
        // Among numbers, only a count such as `1 2 3 4 5` is taken for a title.
        return start_alike && Counting::of(first).is_some() && blocks[0].len() > 2;
    }
    // Three cards do not share their first row by chance, unless they are copies of each other.
    let mut second_rows = blocks.iter().map(|block| block.get(1).map(Row::text));
    if start_alike && blocks.len() > 2 && second_rows.all_unique() {
        return true;
    }
    let mut vocabulary = Vocabulary::default();
    for (row_in_block, row) in blocks.iter().flat_map(|block| block.iter().enumerate()) {
        vocabulary.add(row, &|_| row_in_block);
    }
    vocabulary
        .chance_of_own_words(0)
        .is_some_and(|chance| start_alike || are_titles(&blocks, chance))
}

/// Whether first rows that share no word with the rows below are titles, if balls would do so with
/// this `chance`. The more they look like titles, the less it matters.
fn are_titles(blocks: &[&[Row]], chance: f64) -> bool {
    let (first, second) = (&blocks[0][0], &blocks[0][1]);
    let mut fixed_words = 0;
    // An id that stands on the first row alone, with nothing below it, is no sign of a title.
    for field in first.filled().filter(|&field| second.cell(field) != Cell::Empty) {
        let (word, words) = (first.word(field), first_words(blocks, field));
        let is_fixed = words.iter().all_equal() && Cell::of(word) != Cell::Free;
        // Labels such as `img1` may count up too, but then they stand in the next row as well.
        let mut below = blocks.iter().filter_map(|block| block.get(1));
        let is_a_serial = counts_up(&words, CardLines::One)
            && !below.any(|row| row.word(field).ends_with(char::is_numeric));
        if is_a_serial || is_fixed && word.to_lowercase().contains("bingo") {
            return true;
        }
        fixed_words += usize::from(is_fixed);
    }
    // Two cards may share words by chance, and a title would make a square card taller than wide.
    let may_be_chance = blocks.len() == 2 && blocks[0].len() <= second.filled().count();
    match fixed_words {
        0 => chance < UNLIKELY,
        _ if may_be_chance => chance < 10.0 * UNLIKELY,
        1 => chance < 10.0 * UNLIKELY,
        _ => true,
    }
}

/// The word that the first row of each block has in a field.
fn first_words<'r>(blocks: &[&'r [Row]], field: usize) -> Vec<&'r str> {
    blocks.iter().map(|block| block[0].word(field)).collect()
}
