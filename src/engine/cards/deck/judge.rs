//! Chooses among the candidates by one rule: of those that give valid cards at the top of the file,
//! the one with the most [`Evidence`]. If another with as much gives other cards, the user is asked.

use std::cmp::Reverse;

use itertools::{Either, Itertools};

use super::{
    DeckOrder,
    assembly::{self, Cards},
    candidates::{Candidate, is_blackout},
    layout::Form,
    refusal,
    survey::Survey,
    table::Table,
};
use crate::{
    Deck, Rules,
    cards::{
        ReadError,
        ReadErrorKind::{Ambiguous, UnknownRules},
        source::Format,
    },
};

const SAMPLE_CARDS: usize = 100;

/// What speaks for a reading. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    few_odd_columns: Reverse<usize>,
    /// A plain list asks nothing of a file, so it proves nothing.
    is_a_grid: bool,
    /// People seldom write a column on a line, or a ticket with an unsorted column.
    is_usual: bool,
    follows_the_header: bool,
    has_column_ranges: bool,
    /// Whether the centre needs no word or serial to be taken for free.
    has_a_plain_centre: bool,
    /// Where the whole card must be marked, its order changes nothing, and rows are taken.
    has_a_harmless_order: bool,
    likelier_table: Reverse<usize>,
}

pub(super) fn choose<'c>(
    candidates: Vec<Candidate<'c>>,
    surveys: &[Survey],
    given: &Rules,
) -> Result<Candidate<'c>, ReadError> {
    let try_out = |candidate| match assembly::read(&candidate, SAMPLE_CARDS) {
        Ok(cards) => Either::Left((candidate, cards)),
        Err(error) => Either::Right((candidate, error)),
    };
    let (fits, misfits): (Vec<_>, Vec<_>) = candidates.into_iter().partition_map(try_out);

    // A header is not believed if, read the other way, the numbers follow the usual ranges.
    let is_against_header = |(it, cards): &(Candidate, Cards)| {
        let differs = it.layout.form.order() != it.survey.header.order;
        differs && cards.balls.labels.is_none() && follows_75_ball_ranges(&cards.deck)
    };
    let believes_header = !fits.iter().any(is_against_header);
    let evidence = |(it, cards): &(Candidate, Cards)| {
        let (form, header_order) = (it.layout.form, it.survey.header.order);
        let is_usual_form = match form {
            Form::Row | Form::Card(_) => true,
            Form::Column => it.survey.table.source.format == Format::Lists,
            Form::List => false,
        };
        Evidence {
            few_odd_columns: Reverse(it.odd_columns()),
            is_a_grid: !it.is_of_lists,
            is_usual: is_usual_form
                && cards.deck.cards().all(|card| it.game.check_card(card).is_ok()),
            follows_the_header: believes_header
                && header_order.is_some()
                && form.order() == header_order,
            has_column_ranges: it.game.has_ranges(),
            has_a_plain_centre: cards.balls.centre_word.is_none(),
            has_a_harmless_order: !is_blackout(&it.game) || form.order() != Some(DeckOrder::Cols),
            likelier_table: Reverse(
                surveys.iter().take_while(|survey| !std::ptr::eq(*survey, it.survey)).count(),
            ),
        }
    };
    let mut best = fits.into_iter().max_set_by_key(evidence).into_iter();
    let Some((chosen, cards)) = best.next() else {
        return Err(refusal::closest(misfits, surveys, given));
    };
    let rival = best.find(|(other, its)| other.game != chosen.game || its.deck != cards.deck);
    let question = match rival {
        Some((rival, _)) => Some(between(&chosen, &rival)),
        None => left_open(&chosen, &cards.deck, &surveys[0], given),
    };
    let place = chosen.survey.sample[0].place();
    match question {
        Some((cause, advice)) => Err(Ambiguous.at(place, cause).advise(advice)),
        None if chosen.layout.form == Form::List
            && !(is_blackout(&chosen.game) && (given.names_a_card() || given.goal.is_some())) =>
        {
            Err(UnknownRules
                .at(place, "the numbers are not in rows, so they can play only --pattern blackout"))
        }
        None => Ok(chosen),
    }
}

/// What two readings disagree on, and the option that settles it.
fn between(first: &Candidate, second: &Candidate) -> (String, String) {
    let (a, b) = (&first.game, &second.game);
    let columns = |it: &Candidate| {
        let margin = it.survey.table.margin(&it.survey.sample);
        format!(
            "{}..{}",
            (it.layout.fields.start + 1).saturating_sub(margin),
            it.layout.fields.end - margin
        )
    };
    let needs_order = first.layout.form.order().is_some()
        && !a.has_ranges()
        && !is_blackout(a)
        && first.told.order.is_none();
    if a.size() == b.size()
        && a.free_cell() != b.free_cell()
        && first.survey.table.style.is_labelled
    {
        ("the centre is either free or a label".into(), "give --free or --no-free".into())
    } else if a != b {
        let cause = format!("the cards fit both {} and {}", a.name(), b.name());
        (cause, "give --game, or --size with --free or --no-free".into())
    } else if first.layout.fields == second.layout.fields {
        let cause = "card 1 can be read row by row or column by column";
        (cause.into(), "give --deck-order rows or cols".into())
    } else {
        let order = if needs_order { ", with --deck-order rows or cols" } else { "" };
        let advice =
            format!("give --deck-columns {} or {}{order}", columns(first), columns(second));
        ("card 1 can be read from either of two sets of columns".into(), advice)
    }
}

/// A reading that no candidate stands for, since it needs a size that the user did not give.
fn left_open(
    chosen: &Candidate,
    deck: &Deck,
    uncut: &Survey,
    given: &Rules,
) -> Option<(String, String)> {
    let (size, cards) = (chosen.game.size(), deck.ids().len());
    let is_a_square = cards == size.cells() && cards <= 8 && deck.cards().flatten().all_unique();
    if chosen.is_of_lists && is_a_square {
        let advice = format!("give --size {cards} or --size 1x{cards}");
        return Some(("this is either one card or a card on each line".into(), advice));
    }
    let panels = chosen.survey.table.panels.filter(|_| !given.names_a_card())?;
    let lines = Table { panels: None, ..chosen.survey.table.clone() }.top();
    let across = panels.pieces(lines.iter().find(|row| !row.is_heading())?).len();
    let is_open = chosen.rules.size.is_some()
        && across == size.rows()
        && uncut.height.is_none()
        && uncut.header.lettered.is_none();
    let cause = format!("each line is either one card or a row of {across} cards side by side");
    let advice =
        "give --size and --deck-order rows for the first, or put the cards one below another";
    is_open.then(|| (cause, advice.into()))
}

/// Whether nearly all numbers of some 5x5 cards are in their 75-ball columns.
fn follows_75_ball_ranges(deck: &Deck) -> bool {
    let cells = deck.cards().flat_map(|card| card.iter().zip((0..5).cycle()));
    let numbers = cells.filter(|&(&number, _)| number != 0).collect_vec();
    let inside = numbers.iter().filter(|&&(number, col)| (number - 1) / 15 == col).count();
    5 * inside > 4 * numbers.len()
}
