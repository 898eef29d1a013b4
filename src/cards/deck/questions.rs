//! Asks about cards that are valid, but could have been meant otherwise. Nothing here changes a
//! reading: a doubt is either absent, or goes to the user.

use itertools::Itertools;

use super::{
    assembly::Cards,
    columns::counts_up,
    layout::Form,
    readings::Reading,
    row::{Role, pieces},
    survey::{MOST_CARD_ROWS, Survey},
    word_questions::on_words,
};
use crate::{
    Pattern,
    cards::{
        ReadError,
        words::{Cell, names_a_column, quoted, stem},
    },
    game::TICKET_ROW,
};

pub const TITLES: &str =
    "the top row of each card may be its title; give --deck-title-rows 1 if it is, and 0 if not";

/// Refuses the cards with all the questions that they raise, so that one more try can settle them.
pub fn ask(reading: &Reading, cards: &Cards) -> Result<(), ReadError> {
    let survey = reading.survey;
    let mut questions = Vec::from_iter(played_heading(survey, cards));
    questions.extend(on_the_layout(reading, cards).map(|question| survey.error(question)));
    if reading.is_of_a_guessed_size()
        && survey.card_fields.is_none()
        && !survey.table.style.is_labelled
    {
        questions.extend(ball_beside_the_card(reading));
    }
    if let Some(least) = reading.least_balls(cards) {
        questions.push(ReadError::new(format!(
            "the cards do not tell how many balls there are; give --balls {least} (or more, if more are called). If only some numbers are called, list them in a file for --items"
        )));
    }
    if let Some(labels) = &cards.balls.found {
        questions.extend(on_words(reading, cards, labels));
    }
    let asked =
        questions.into_iter().map(|question| survey.table.source.located(question)).join(";\nand ");
    // The rest of a long file may settle a question, so none has a line by which its start is refused.
    if asked.is_empty() { Ok(()) } else { Err(ReadError::new(asked)) }
}

/// A heading that could as well be a card: it is mostly words of the deck, or else it is a whole
/// row that starts with `#` above all the cards.
fn played_heading(survey: &Survey, cards: &Cards) -> Option<ReadError> {
    let row = cards.headings.iter().find(|row| match &cards.balls.found {
        _ if survey.table.titles.rows > 0 => false,
        Some(labels) if survey.table.style.is_wordy => {
            let words = row.words().flat_map(pieces).filter(|word| !word.is_empty()).collect_vec();
            2 * words.iter().filter(|word| labels.ball(word).is_some()).count() > words.len().max(2)
        }
        _ => row.role == Role::Comment && row.cells.len() >= survey.width,
    })?;
    Some(row.place().error(format!(
        "{} may be a heading or a part of a card; delete it, or write it as the other cards are, \
         which must all be of one size",
        quoted(&row.text())
    )))
}

/// The other layouts and games for which no reading stands.
fn on_the_layout(reading: &Reading, cards: &Cards) -> Option<String> {
    let Reading { survey, game, .. } = reading;
    let Survey { table, told, sample, .. } = survey;
    let size = game.size();
    let count = cards.deck.ids().len();
    let is_unsized = reading.is_of_a_guessed_size() && !survey.is_lettered && !table.style.is_dealt;

    // Four lists of four, all different, may be one card of 4x4.
    if is_unsized
        && size.rows() == 1
        && count == size.cols()
        && count <= MOST_CARD_ROWS
        && cards.deck.cards().flatten().all_unique()
    {
        return Some(format!(
            "this is either one card or a card on each line; give --size {count} or --size 1x{count}"
        ));
    }
    // Three lines like `1 2 3 | 4 5 6 | 7 8 9` may be three cards either across or down.
    let is_one_band = table.panels.is_some()
        && sample.iter().map(|row| row.place().line).unique().count() == size.rows();
    if is_unsized && is_one_band && count == size.rows() {
        return Some("each line is either one card or a row of several; give --size and --deck-order rows for the first, \
                     or else put the cards one below another".into());
    }
    if table.source.has_unknown_line_keys
        && !(game.has_ranges()
            || game.goal().is(Pattern::Blackout)
            || told.order.is_some()
            || reading.lines_in_a_card() == 1)
    {
        return Some(
            "the lists under these keys may be rows or columns; give --deck-order rows or cols"
                .into(),
        );
    }
    // Three rows of five are a ticket without its blanks, unless they are unsorted or each column
    // keeps to its own share of some number of balls.
    if reading.is_of_a_guessed_game() && game.has_tickets() && reading.fields.len() == TICKET_ROW {
        let rows = sample.iter().map(|row| reading.numbers(row)).collect_vec();
        let has_shares = (3..=20).any(|share| {
            rows.iter().all(|row| row.iter().map(|ball| ball.div_ceil(share)).eq(1..=5))
        });
        if has_shares || !rows.iter().all(|row| row.is_sorted()) {
            return Some(
                "the cards fit more than one game; give --game 90-ball, or --size 3x5 with --balls"
                    .into(),
            );
        }
    }
    if let (Some(word), 1, None) = (&cards.balls.stand_in, count, survey.given.free)
        && (told.items.is_some() || Cell::of(word).is_ball())
    {
        return Some(format!(
            "{} in the centre of a single card may be a slip; correct it, or give --free",
            quoted(word)
        ));
    }
    let has_one_top_row =
        count > 1 && cards.deck.cards().map(|card| &card[..size.cols()]).all_equal();
    (may_have_titles(reading)
        && size.rows() > size.cols()
        && has_one_top_row
        && !table.style.is_labelled)
        .then(|| TITLES.into())
}

pub fn may_have_titles(reading: &Reading) -> bool {
    reading.form == Form::Row
        && reading.game.size().rows() > 2
        && reading.survey.told.title_rows.is_none()
}

/// Where the size is not known, text that touches the numbers may have swallowed one of them, as
/// `Ann 2,3,5` and `2,3,5 (Ann)` have. `Card 7` and a count such as `Set 1`, `Set 2` have not.
fn ball_beside_the_card(reading: &Reading) -> Option<ReadError> {
    let sample = &reading.survey.sample;
    let row = &sample[0];
    let before = reading.fields[0].wrapping_sub(1);
    let after = reading.fields[0] + reading.fields.len();
    let text = stem(row.word(before));
    let is_an_id = names_a_column(text.trim_end_matches([' ', ':', '=', '#']))
        || counts_up(sample, before) && !text.contains([':', '=']);
    let field = if text != row.word(before) && text.ends_with(parts_a_number) && !is_an_id {
        before
    } else {
        let (digits, _) = row.word(after).split_once(parts_a_number)?;
        digits.parse::<u16>().ok().and(Some(after))?
    };
    Some(row.place_of(field).error(format!(
        "{} has a number that could be a ball; give that a cell of its own, or give {} if it is none",
        quoted(row.word(field)),
        reading.columns_option()
    )))
}

/// Whether digits beside this are a number of their own. In `T-7`, `#7` and `1/3/27` they are not.
fn parts_a_number(c: char) -> bool {
    !c.is_alphanumeric() && !"-_#/@".contains(c)
}
