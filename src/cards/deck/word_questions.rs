//! The questions about labels that were taken from the cards. Any word is a valid label, so no rule
//! would find a title, an id or a slip among them.

use itertools::Itertools;

use super::{
    assembly::Cards,
    questions::{TITLES, may_have_titles},
    readings::Reading,
    survey::Survey,
};
use crate::cards::{
    Labels, ReadError,
    words::{marks_free, stem},
};

/// What a random deal does more rarely than this is worth a question.
const UNLIKELY: f64 = 0.002;
const LIST: &str =
    "give --items FILE with all that is called, or --labels if just the words on the cards are";

pub fn on_words(reading: &Reading, cards: &Cards, labels: &Labels) -> Vec<ReadError> {
    let survey @ Survey { given, told, .. } = reading.survey;
    let deck = &cards.deck;
    let size = reading.game.size();
    let count = deck.ids().len();
    let mut uses = vec![0; labels.names().len() + 1];
    for &ball in deck.cards().flatten().filter(|&&ball| ball > 0) {
        uses[usize::from(ball)] += 1;
    }
    let uses_of = |ball: u16| uses[usize::from(ball)];
    let about = |ball: u16, cause: &str| cards.balls.question_on(reading, ball, cause);
    let is_vouched_for = told.labels || given.labelled;
    let needs_a_list = uses.contains(&1) && !is_vouched_for && !told.is_for_play;
    let mut questions = Vec::new();
    if survey.table.style.is_wordy {
        // If the list is to be asked for anyway, it costs little to mention what may well be chance.
        questions = on_own_words(reading, cards, &uses, if needs_a_list { 1.0 } else { UNLIKELY });
    }

    let name = |ball: u16| labels.name(ball).unwrap_or_default();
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
        first.iter().find(|&&ball| uses_of(ball) == count && marks_free(name(ball)))
        && size.centre().is_none_or(|centre| first[centre] != free)
    {
        questions.push(about(free, "is on every card, but only a centre can be free; move it there, or list it in --items FILE if it is called"));
    }
    if is_vouched_for {
        return questions;
    }

    let mut balls = 1..uses.len() as u16;
    let slip = balls.clone().find_map(|ball| {
        let meant = labels.near_misses(ball).find(|&other| {
            uses_of(other) >= if uses_of(ball) == 1 { 1 } else { 4 * uses_of(ball) }
        })?;
        Some((ball, meant))
    });
    if let Some((ball, meant)) = slip {
        questions.push(about(
            ball,
            &format!(
                "may be a slip for {}; correct it, or else {LIST}",
                cards.balls.name(reading, meant)
            ),
        ));
    } else if let (true, Some(lone)) = (needs_a_list, balls.find(|&ball| uses_of(ball) == 1)) {
        questions.push(about(
            lone,
            &format!("is on just one card, so other words may be called that are on none; {LIST}"),
        ));
    }
    questions
}

/// Asks about the top rows, the outer columns and any block whose words stand nowhere else, if the
/// chance of that is below the `threshold`.
fn on_own_words(
    reading: &Reading,
    cards: &Cards,
    uses: &[usize],
    threshold: f64,
) -> Vec<ReadError> {
    let survey = reading.survey;
    let deck = &cards.deck;
    let count = deck.ids().len();
    let size = reading.game.size();
    let cols = size.cols();
    let mut questions = Vec::new();

    // Titles make square cards taller than wide, and often have a word in common.
    let has_a_fixed_word =
        count > 1 && deck.card(0)[..cols].iter().any(|&ball| uses[usize::from(ball)] == count);
    let for_titles = if size.rows() > cols || has_a_fixed_word { 1.0 } else { threshold };
    if may_have_titles(reading)
        && chance_of_own_words(deck.cards().flat_map(|card| &card[..cols]), uses) < for_titles
    {
        questions.push(survey.error(TITLES));
    }

    // Lists often have a name at one end. But if the middle column has its own words too, each has a topic.
    let for_columns = if size.rows() == 1 && count > 2 { threshold.max(0.2) } else { threshold };
    let [first, middle, last] = [0, cols / 2, cols - 1].map(|col| {
        chance_of_own_words(deck.cards().flat_map(|card| card[col..].iter().step_by(cols)), uses)
    });
    let is_open = survey.card_fields.is_none()
        && (reading.is_of_a_guessed_size() || survey.width > reading.fields.len());
    if is_open && first.min(last) < for_columns && (middle == 1.0 || size.rows() == 1) {
        let cause =
            "the first or last column has words of its own, and may be no part of the cards";
        questions.push(survey.error(cause).advise("name those that are with --deck-columns"));
    }

    // A further sheet often holds something else.
    let for_blocks = if cards.sheets_with_cards.len() > 1 { 1.0 } else { threshold / count as f64 };
    if let Some(card) =
        deck.cards().find(|card| card.iter().all(|&ball| uses[usize::from(ball)] == 1))
        && chance_of_own_words(card.iter(), uses) < for_blocks
        && count > 1
    {
        let cause = "starts a block that shares no word with another; delete that if it is no card, or else give --items FILE";
        questions.push(cards.balls.question_on(reading, card[0], cause));
    }
    questions
}

/// The words of titles, ids and lists of prizes stand nowhere else in a deck. This gives the chance
/// that some cells would be like that if they were dealt as the others are, or 1 if they are not.
/// If a tenth of the other cells have a word that is on no other card, that of three words is 0.001.
fn chance_of_own_words<'c>(cells: impl Iterator<Item = &'c u16>, uses: &[usize]) -> f64 {
    let mut elsewhere = uses.to_vec();
    for &ball in cells.filter(|&&ball| ball > 0) {
        elsewhere[usize::from(ball)] -= 1;
    }
    let own = elsewhere.iter().zip(uses).filter(|(left, all)| left < all).collect_vec();
    // Copies of one card have all their words in one place each.
    if own.iter().any(|(left, _)| **left > 0) || uses[1..].iter().all_equal() && uses[1] > 1 {
        return 1.0;
    }
    // The cells are counted from 1, so that a small file gives a chance of neither 0 nor 1.
    let lone = elsewhere.iter().filter(|&&uses| uses == 1).count() + 1;
    (lone as f64 / (elsewhere.iter().sum::<usize>() + 2) as f64).powi(own.len() as i32)
}
