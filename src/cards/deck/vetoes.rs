//! Refuses cards that are valid, but were likely made of something that is no card.

use itertools::Itertools;

use super::{assembly::Cards, candidates::Candidate};
use crate::cards::{
    Labels, ReadError,
    source::{Format, foreign_format},
};

/// In a format that is not read, such as SQL, some layout may fit by chance. It is believed only if
/// column ranges, items or brackets prove it, or if nothing of the format is in or beside the cards.
pub(super) fn refuse_markup(by: &Candidate, cards: &Cards) -> Result<(), ReadError> {
    let source = by.survey.table.source;
    let is_proven =
        by.game.has_ranges() || by.told.items.is_some() || source.format != Format::Text;
    let mut labels = cards.balls.labels.iter().flat_map(Labels::names);
    let has_markup = labels.any(|label| {
        label.contains(['<', '\\', '{', '(', ':', '&', '=']) || label.split(' ').next() == Some("-")
    });
    let has_leftovers = match cards.balls.labels {
        Some(_) => by.layout.id.is_some() || !cards.tally.columns.is_empty(),
        None => {
            let holds_a_ball = |word: &String| !balls_in(word, by).is_empty();
            ids_hide_balls(by, cards) || cards.tally.columns.values().any(holds_a_ball)
        }
    };
    if is_proven || !(has_markup || has_leftovers) {
        return Ok(());
    }
    foreign_format(&source.text).map_or(Ok(()), Err)
}

/// Where the size was guessed, a cell that a spreadsheet failed to work out may belong to the card.
pub(super) fn refuse_fault(by: &Candidate, cards: &Cards) -> Result<(), ReadError> {
    let is_unsure = by.has_guessed_size() && by.survey.card_fields.is_none();
    let fault = cards.unplayed_fault.clone().filter(|_| is_unsure);
    fault.map_or(Ok(()), |fault| Err(fault.advise("if it is no part of a card, give --size")))
}

/// The numbers that stand alone in a text and could be balls, as 38 does in `38 (Ann)`.
fn balls_in(text: &str, by: &Candidate) -> Vec<usize> {
    let numbers = text.split(|sign: char| !sign.is_alphanumeric()).filter_map(|it| it.parse().ok());
    numbers.filter(|number| (1..=by.game.balls()).contains(number)).collect()
}

/// Whether the ids have swallowed a number of each list, as in `Ann 2,3,5` or `2,3,5 (Ann)`. That
/// is not so if they are plain numbers, count up, or are all one word and a number, as `Card 7` is.
pub(super) fn ids_hide_balls(by: &Candidate, cards: &Cards) -> bool {
    let ids = &cards.deck.ids()[..cards.deck.ids().len().min(100)];
    let last_ball = |id: &String| balls_in(id, by).pop().filter(|_| id.parse::<usize>().is_err());
    let Some(balls) = ids.iter().map(last_ball).collect::<Option<Vec<_>>>() else { return false };
    let count_up = match balls[..] {
        [only] => only == 1,
        _ => balls.windows(2).all(|pair| pair[0] + 1 == pair[1]),
    };
    let noun = ids.iter().map(|id| id.trim_end_matches(char::is_numeric)).all_equal_value();
    let share_a_noun = ids.len() > 1 && noun.is_ok_and(|noun| noun.contains(char::is_alphabetic));
    by.layout.id.is_some() && !count_up && !share_a_noun
}
