//! Finds the headers and titles that are as wide as a card's rows, and so look like them.

use itertools::Itertools;

use super::{
    header::{Counting, is_a_field_name, names_an_id},
    row::{Role, Row, blocks, most_common},
    style::{Titles, starts_with_a_title},
    table::Table,
    vocabulary::{UNLIKELY, Vocabulary},
};
use crate::{
    Size,
    cards::words::{Cell, stem_and_number},
};

const MOST_TITLE_ROWS: usize = 3;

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

fn given_titles(top: &[Row], rows: usize, size: Option<Size>) -> Titles {
    let lengths = top.chunk_by(|_, row| !row.fields.after_blank).map(<[Row]>::len).collect_vec();
    let usual = most_common(lengths.iter().skip(1).copied());
    let widest = top.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let card_rows =
        size.filter(|size| usual.is_none() && widest < size.cells() - 1).map(Size::rows);
    // Titles with a blank line below them are no part of the block of their card.
    let stand_apart = lengths.iter().filter(|&&length| length <= rows).count() > 1
        && lengths.iter().tuple_windows().all(|(&a, &b)| a.min(b) <= rows);
    let preamble = usual.map_or(0, |usual| lengths[0].saturating_sub(usual));
    Titles { rows: if stand_apart { 0 } else { rows }, are_given: true, preamble, card_rows }
}

/// The words of the first row, if they name the columns. A header shares no word with the cards.
fn header(top: &[Row], has_no_titles: bool) -> Option<Vec<String>> {
    let blocks = blocks(top);
    let (first, mut vocabulary) = (&blocks.first()?[0], Vocabulary::default());
    let is_first = |row: &Row| row.words().eq(first.words());
    for (row, part) in blocks.iter().copied().flatten().zip(1..) {
        vocabulary.add(row, &|_| if is_first(row) { 0 } else { part });
    }
    let chance = vocabulary.chance_of_own_words(&|part| part == 0);
    let is_named = names_an_id(first.word(0))
        || first.words().filter(|word| is_a_field_name(word)).count() > 1
        || Counting::of(first).is_some();
    let stands_out = match most_common(blocks.iter().skip(1).map(|block| block.len())) {
        Some(usual) => blocks[0].len() == usual + 1,
        None => chance.is_some_and(|chance| chance < UNLIKELY / 10.0),
    };
    // A name such as `Song` may be a ball too, but then `id` leads the header and nothing else.
    let has_an_id = first.word(0).eq_ignore_ascii_case("id")
        && top.iter().all(|row| is_first(row) || !row.words().contains(&first.word(0)))
        && (blocks.len() == 1 || stands_out);
    let may_be_a_title = blocks.len() > 1 && !stands_out;
    let is_a_header = has_an_id
        || chance.is_some() && (stands_out || is_named) && !(has_no_titles && may_be_a_title);
    (is_a_header && (is_named || !has_no_titles)).then(|| first.words().map(String::from).collect())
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
        && vocabulary.chance_of_own_words(&|part| part == 0).is_some()
}

/// Whether the first row of every block is a title, as `M U S I C` or `Ann,Table A,$2` would be.
fn blocks_start_with_titles(top: &[Row], is_wordy: bool) -> bool {
    let blocks = blocks(top);
    if blocks.len() < 2 || blocks.iter().take(blocks.len() - 1).any(|block| block.len() < 2) {
        return false;
    }
    let firsts = blocks.iter().map(|block| &block[0]).collect_vec();
    let is_constant = |field: &usize| firsts.iter().map(|row| row.word(*field)).all_equal();
    let are_equal = firsts[0].filled().all(|field| is_constant(&field));
    if !is_wordy {
        return are_equal && Counting::of(firsts[0]).is_some() && blocks[0].len() > 2;
    }
    let mut vocabulary = Vocabulary::default();
    for (part, row) in blocks.iter().flat_map(|block| block.iter().enumerate()) {
        vocabulary.add(row, &|_| part);
    }
    // An id that stands on the first row alone is no sign of a title.
    let above_balls = firsts[0].filled().filter(|&field| blocks[0][1].cell(field) != Cell::Empty);
    let constant = above_balls.clone().filter(is_constant).map(|field| firsts[0].word(field));
    let constant = constant.filter(|word| Cell::of(word) != Cell::Free).collect_vec();
    let is_a_serial = |field: usize| {
        let serials = firsts.iter().map(|row| stem_and_number(row.word(field)));
        serials
            .tuple_windows()
            .all(|pair| matches!(pair, (Some(a), Some(b)) if (a.0, a.1.wrapping_add(1)) == b))
            && blocks.iter().all(|block| {
                block.get(1).is_none_or(|row| !row.word(field).ends_with(char::is_numeric))
            })
    };
    let says_so = are_equal
        || above_balls.clone().any(is_a_serial)
        || constant.iter().any(|word| word.to_lowercase().contains("bingo"))
        || constant.len() > 1;
    let limit = if says_so {
        2.0
    } else if constant.is_empty() {
        UNLIKELY
    } else {
        10.0 * UNLIKELY
    };
    are_equal && blocks.len() > 2 && blocks.iter().map(|it| it.get(1).map(Row::text)).all_unique()
        || vocabulary.chance_of_own_words(&|part| part == 0).is_some_and(|chance| chance < limit)
}
