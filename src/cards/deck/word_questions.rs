//! The questions about labels that were taken from the cards. Any word is a valid label, so no rule
//! would find a title, an id or a slip among them.

use super::{
    assembly::Cards,
    layout::Form,
    questions::{TITLES, may_have_titles},
    readings::Reading,
    survey::Survey,
};
use crate::cards::{
    Labels, ReadError,
    words::{marks_free, names_a_column, quoted, stem},
};

const LIST: &str =
    "give --items FILE with all that is called, or --labels if just the words on the cards are";

/// Where a word stands in a deck.
#[derive(Clone, Default)]
struct Use {
    cards: usize,
    /// A bit for each cell that holds it on some card.
    cells: u64,
}

pub fn on_words(reading: &Reading, cards: &Cards, labels: &Labels) -> Vec<ReadError> {
    let Survey { given, told, table, .. } = reading.survey;
    let deck = &cards.deck;
    let size = reading.game.size();
    let count = deck.ids().len();
    let mut uses = vec![Use::default(); labels.names().len() + 1];
    for card in deck.cards() {
        for (cell, &ball) in card.iter().enumerate() {
            uses[usize::from(ball)].cards += 1;
            uses[usize::from(ball)].cells |= 1 << cell;
        }
    }
    // Ball 0 is the free cell, which is no word.
    uses[0] = Use::default();
    let cards_with = |ball: u16| uses[usize::from(ball)].cards;
    let about = |ball: u16, cause: &str| cards.balls.question_on(reading, ball, cause);
    let name = |ball: u16| labels.name(ball).unwrap_or_default();
    let is_vouched_for = told.labels || given.labelled;
    let mut lone = (1..uses.len() as u16).filter(|&ball| cards_with(ball) == 1 && !is_vouched_for);
    let unlisted = lone.clone().find(|_| !told.is_for_play);

    let mut questions = Vec::new();
    if table.style.is_wordy {
        questions = on_edges(reading, &uses, count, unlisted.is_some());
    }
    // A further sheet often holds something else, and a header may be as wide as a list.
    if table.style.is_wordy
        && count > 1
        && let Some(card) = deck.cards().find(|card| card.iter().all(|&ball| cards_with(ball) == 1))
        && (unlisted.is_some()
            || mostly_come_again(&uses, 0)
            || cards.sheets_with_cards.len() > 1
            || size.rows() == 1 && names_a_column(name(card[0])))
    {
        questions.push(about(card[0], "starts a block that shares no word with another; delete that if it is no card, or else give --items FILE"));
    }

    let first = deck.card(0);
    if let Some(centre) = size.centre().filter(|_| size.rows() > 1 && given.free.is_none()) {
        // It may be one word, or a serial. But two cards of numbers may well have one centre.
        let word = stem(name(first[centre]));
        let is_on_all = count > 1 && deck.cards().all(|card| stem(name(card[centre])) == word);
        if is_on_all && word.contains(char::is_alphabetic) && word != stem(name(first[0])) {
            questions.push(about(first[centre], "or its like is in the centre of every card; give --free if it stands for a free cell, or else --no-free"));
        }
    }
    if let Some(&free) =
        first.iter().find(|&&ball| cards_with(ball) == count && marks_free(name(ball)))
        && size.centre().is_none_or(|centre| first[centre] != free)
    {
        questions.push(about(free, "is on every card, but only a centre can be free; move it there, or list it in --items FILE if it is called"));
    }

    if let Some((ball, meant)) = lone.find_map(|ball| Some((ball, labels.meant_by(name(ball))?))) {
        let meant = quoted(meant);
        questions
            .push(about(ball, &format!("may be a slip for {meant}; correct it, or else {LIST}")));
    } else if let Some(ball) = unlisted {
        questions.push(about(
            ball,
            &format!("is on just one card, so other words may be called that are on none; {LIST}"),
        ));
    }
    questions
}

/// The words of titles, footers and names stand nowhere else in a deck. So this asks about the top
/// or last row, or an outer column, whose words are in no other. A few cards may keep their words
/// apart by chance, so that takes a second sign, unless there is a question anyway.
fn on_edges(
    reading: &Reading,
    uses: &[Use],
    count: usize,
    is_asked_anyway: bool,
) -> Vec<ReadError> {
    let survey = reading.survey;
    let rows = reading.game.size().rows();
    let cols = reading.game.size().cols();
    let top_row = u64::MAX >> (64 - cols);
    let first_col: u64 = (0..rows).map(|row| 1 << (row * cols)).sum();
    let is_apart =
        |edge: u64| uses.iter().all(|word| word.cells & edge == 0 || word.cells & !edge == 0);
    let is_suspect = |edge: u64, has_a_sign: bool| {
        let fixed = uses.iter().filter(|word| {
            word.cards == count && word.cells.is_power_of_two() && word.cells & edge != 0
        });
        // Two cards may well have one word in the same place, but hardly two, and three hardly one.
        let has_fixed_words = fixed.count() * (count - 1) > 1;
        is_apart(edge) && (has_a_sign || has_fixed_words || mostly_come_again(uses, edge))
    };

    let mut questions = Vec::new();
    // A title or a footer makes square cards taller than wide.
    if may_have_titles(reading) && is_suspect(top_row, is_asked_anyway || rows > cols) {
        questions.push(survey.error(TITLES));
    }
    let is_taller = rows > cols && questions.is_empty();
    if reading.form == Form::Row
        && rows > 2
        && survey.told.title_rows != Some(0)
        && is_suspect(top_row << ((rows - 1) * cols), is_taller)
    {
        questions.push(survey.error("the last row of each card may be a footer; delete it if it is, or else give --deck-title-rows 0 or --items FILE"));
    }
    // Lists often have a name at one end.
    let has_a_sign = is_asked_anyway || rows == 1 && count > 3;
    // Columns keep to their own words if lists are sorted, or if each column has a topic.
    let has_a_reason = if rows == 1 {
        survey.sample.iter().all(|row| {
            reading.fields.iter().is_sorted_by_key(|&field| row.word(field).to_lowercase())
        })
    } else {
        is_apart(first_col << (cols / 2))
    };
    if reading.is_of_a_guessed_size()
        && reading.form == Form::Row
        && survey.card_fields.is_none()
        && (is_suspect(first_col, has_a_sign) || is_suspect(first_col << (cols - 1), has_a_sign))
        && !has_a_reason
    {
        questions.push(survey.error("the first or last column has words of its own, and may be no part of the cards; name those that are with --deck-columns"));
    }
    questions
}

/// Whether two thirds of the cells outside the `edge` have a word that is on another card too.
fn mostly_come_again(uses: &[Use], edge: u64) -> bool {
    let cards = uses.iter().filter(|word| word.cells & edge == 0).map(|word| word.cards);
    3 * cards.clone().filter(|&cards| cards == 1).count() < cards.sum()
}
