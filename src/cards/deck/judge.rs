//! Chooses among the candidates by one rule: of those that give valid cards at the top of the file,
//! the one with the most [`Evidence`]. If another with as much gives other cards, the user is asked.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{
    DeckOrder,
    assembly::{self, Cards},
    candidates::{Candidate, is_blackout},
    layout::Form,
    refusal,
    survey::{MOST_CARD_ROWS, Survey},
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
    /// Whether a card on one line is read in the order of `B1`, `B2` and so on above it.
    follows_the_header: bool,
    has_column_ranges: bool,
    /// Whether the centre needs no word or serial to be taken for free.
    has_a_plain_centre: bool,
    /// Where the whole card must be marked, its order changes nothing, and rows are taken.
    has_a_harmless_order: bool,
    /// The place of the table among those that [`sniff`](super::sniff) offered.
    likelier_table: Reverse<usize>,
}

impl Evidence {
    fn of(by: &Candidate, cards: &Cards, surveys: &[Survey], believes_header: bool) -> Self {
        let (form, header_order) = (by.layout.form, by.survey.header.order);
        let is_usual_form = match form {
            Form::Row | Form::Card(_) => true,
            Form::Column => by.survey.table.source.format == Format::Lists,
            Form::List => false,
        };
        let tables_before = surveys.iter().take_while(|&it| !std::ptr::eq(it, by.survey)).count();
        Self {
            few_odd_columns: Reverse(by.odd_columns()),
            is_a_grid: !by.is_of_lists,
            is_usual: is_usual_form && cards.deck.cards().all(|it| by.game.check_card(it).is_ok()),
            follows_the_header: believes_header
                && header_order.is_some()
                && form.order() == header_order,
            has_column_ranges: by.game.has_ranges(),
            has_a_plain_centre: cards.balls.centre_word.is_none(),
            has_a_harmless_order: !is_blackout(&by.game) || form.order() != Some(DeckOrder::Cols),
            likelier_table: Reverse(tables_before),
        }
    }
}

pub(super) fn choose<'c>(
    candidates: Vec<Candidate<'c>>,
    surveys: &[Survey],
    given: &Rules,
) -> Result<Candidate<'c>, ReadError> {
    let (mut fits, mut misfits) = (Vec::new(), Vec::new());
    for candidate in candidates {
        match assembly::read(&candidate, SAMPLE_CARDS) {
            Ok(cards) => fits.push((candidate, cards)),
            Err(error) => misfits.push((candidate, error)),
        }
    }
    let believes_header = !fits.iter().any(|(by, cards)| contradicts_header(by, cards));
    let evidence = |(by, cards): &(_, _)| Evidence::of(by, cards, surveys, believes_header);
    let mut best = fits.into_iter().max_set_by_key(evidence).into_iter();
    let Some((chosen, cards)) = best.next() else {
        return Err(refusal::closest(misfits, surveys, given));
    };
    let rival = best.find(|(other, its)| other.game != chosen.game || its.deck != cards.deck);
    if let Some((rival, _)) = rival {
        return Err(ask_which(&chosen, &rival));
    }
    check_is_not_one_card(&chosen, &cards.deck)?;
    check_is_not_a_card_a_line(&chosen, &surveys[0])?;

    let is_asked = is_blackout(&chosen.game) && (given.names_a_card() || given.goal.is_some());
    if chosen.layout.form == Form::List && !is_asked {
        let cause = "the numbers are not in rows, so they can play only --pattern blackout";
        return Err(chosen.survey.error(UnknownRules, cause));
    }
    Ok(chosen)
}

/// Whether a reading that is not in the header's order puts over four in five of its numbers in
/// their 75-ball columns. The header is then not believed.
fn contradicts_header(by: &Candidate, cards: &Cards) -> bool {
    if by.layout.form.order() == by.survey.header.order || cards.balls.labels.is_some() {
        return false;
    }
    let cells = cards.deck.cards().flat_map(|card| card.iter().zip((0..5).cycle()));
    let (mut numbers, mut in_range) = (0, 0);
    for (number, col) in cells.filter(|&(&number, _)| number != 0) {
        numbers += 1;
        in_range += usize::from((number - 1) / 15 == col);
    }
    5 * in_range > 4 * numbers
}

fn ambiguous(chosen: &Candidate, cause: &str, advice: &str) -> ReadError {
    chosen.survey.error(Ambiguous, cause).advise(advice)
}

/// Says what two readings disagree on, and the option that settles it.
fn ask_which(first: &Candidate, second: &Candidate) -> ReadError {
    let (a, b) = (&first.game, &second.game);
    let differ_in_centre = a.size() == b.size() && a.free_cell() != b.free_cell();
    if differ_in_centre && first.survey.table.style.is_labelled {
        ambiguous(first, "the centre is either free or a label", "give --free or --no-free")
    } else if a != b {
        let cause = format!("the cards fit both {} and {}", a.name(), b.name());
        ambiguous(first, &cause, "give --game, or --size with --free or --no-free")
    } else if first.layout.fields == second.layout.fields {
        let cause = "card 1 can be read row by row or column by column";
        ambiguous(first, cause, "give --deck-order rows or cols")
    } else {
        let order_is_settled = a.has_ranges() || is_blackout(a) || first.told.order.is_some();
        let needs_order = first.layout.form.order().is_some() && !order_is_settled;
        let order = if needs_order { ", with --deck-order rows or cols" } else { "" };
        let advice = format!("give --deck-columns {} or {}{order}", places(first), places(second));
        ambiguous(first, "card 1 can be read from either of two sets of columns", &advice)
    }
}

/// The columns of a candidate's balls, as `--deck-columns` counts them.
fn places(by: &Candidate) -> String {
    let (fields, margin) = (&by.layout.fields, by.survey.table.margin(&by.survey.sample));
    format!("{}..{}", (fields.start + 1).saturating_sub(margin), fields.end - margin)
}

/// Four lists of four different balls may as well be one 4x4 card. No candidate stands for that,
/// since a lone grid does not give its size.
fn check_is_not_one_card(chosen: &Candidate, deck: &Deck) -> Result<(), ReadError> {
    let lines = deck.ids().len();
    let is_a_square = lines == chosen.game.size().cells() && lines <= MOST_CARD_ROWS;
    if chosen.is_of_lists && is_a_square && deck.cards().flatten().all_unique() {
        let advice = format!("give --size {lines} or --size 1x{lines}");
        return Err(ambiguous(chosen, "this is either one card or a card on each line", &advice));
    }
    Ok(())
}

/// Three lines like `1 2 3 | 4 5 6 | 7 8 9` are three cards side by side, or else a card each.
/// No candidate stands for the second, since a line does not give the size of its card.
fn check_is_not_a_card_a_line(chosen: &Candidate, uncut: &Survey) -> Result<(), ReadError> {
    let is_open =
        chosen.has_guessed_size() && uncut.height.is_none() && uncut.header.lettered.is_none();
    let Some(panels) = chosen.survey.table.panels.filter(|_| is_open) else {
        return Ok(());
    };
    let lines = Table { panels: None, ..chosen.survey.table.clone() }.top();
    let (first, rows) = (lines.iter().find(|row| !row.is_heading()), chosen.game.size().rows());
    if first.is_none_or(|line| panels.pieces(line).len() != rows) {
        return Ok(());
    }
    let cause = format!("each line is either one card or a row of {rows} cards side by side");
    let advice =
        "give --size and --deck-order rows for the first, or put the cards one below another";
    Err(ambiguous(chosen, &cause, advice))
}
