//! Says why no candidate works, and what would.

use itertools::Itertools;

use super::{
    assembly,
    candidates::{Candidate, is_blackout},
    layout::{FilledCells, Form},
    row::{Role, Row},
    survey::Survey,
};
use crate::{
    Rules,
    cards::{
        ReadError,
        ReadErrorKind::{Malformed, UnknownRules},
    },
    game::{MAX_BALLS, MAX_CARDS},
};

/// The error of the candidate that came closest, since its fault is most likely the true one.
pub(super) fn closest(
    misfits: Vec<(Candidate, ReadError)>,
    surveys: &[Survey],
    given: &Rules,
) -> ReadError {
    let rank = |(it, error): &(Candidate, ReadError)| {
        // Small numbers fit a first column by chance, so reading by columns must do better.
        let thirds = if it.layout.form == Form::Column { 2 } else { 3 };
        let score = balls_in_place(it) * thirds / 3;
        // Numbers that mostly follow a named game's ranges say more than the size of the blocks.
        // A plain list follows them just by being sorted.
        let is_named = !given.names_a_card() && it.rules.size.is_none();
        let in_fields = |row: &Row| {
            row.filled()
                .filter(|field| it.survey.ball_fields(it.lines_in_a_card()).contains(field))
                .count()
        };
        let numbers = it.survey.sample.iter().map(in_fields).sum::<usize>();
        let is_plausible = 2 * score >= numbers
            && !(it.survey.is_of_sorted_lists() && numbers < 24 * it.survey.sample.len())
            && it.layout.form != Form::List;
        (!is_named || is_plausible).then_some((is_named, score, error.place()))
    };
    let ranked = misfits.into_iter().rev().filter_map(|misfit| Some((rank(&misfit)?, misfit)));
    let closest = ranked.max_by_key(|&(rank, _)| rank).map(|(_, misfit)| misfit);
    let survey = &surveys[0];
    let needs_even_lines =
        !given.names_a_card() && closest.as_ref().is_none_or(|(it, _)| it.is_of_lists);
    match (uneven_lines(survey).filter(|_| needs_even_lines), closest) {
        (Some(error), _) => error,
        (None, Some((candidate, error))) => with_complete_advice(error, &candidate, given),
        (None, None) => no_layout(survey, given),
    }
}

/// How many balls of the sample a candidate puts where the rules allow them.
fn balls_in_place(candidate: &Candidate) -> usize {
    let (Candidate { game, layout, .. }, mut balls) = (candidate, candidate.balls());
    let mut in_place = 0;
    for (index, row) in candidate.survey.sample.iter().enumerate() {
        let line = if layout.form == Form::Column { index % game.size().cols() } else { 0 };
        let mut card = FilledCells::new(game);
        // Any five numbers up to 90 would score as a ticket's row, so that must be whole.
        if layout.read(game, row, line, &mut balls, &mut card).is_ok() || !game.has_tickets() {
            let is_allowed = |&(cell, &ball): &(usize, &u32)| {
                ball != 0
                    && Some(cell) != game.size().centre()
                    && game.check_cell(cell, ball).is_ok()
            };
            in_place += card.balls.iter().enumerate().filter(is_allowed).count();
        }
    }
    in_place
}

/// Adds the options that would play the cards as they stand, or else names the game that was guessed.
pub(super) fn with_complete_advice(
    error: ReadError,
    candidate: &Candidate,
    given: &Rules,
) -> ReadError {
    let is_about_ranges =
        error.advice().is_some_and(|it| it.starts_with("--balls") || it.starts_with("--no-ranges"));
    let loosened = [true, false]
        .into_iter()
        .filter(|_| is_about_ranges && candidate.layout.form != Form::List);
    if let Some(options) =
        loosened.clone().find_map(|free| options_that_work(candidate, given, free))
    {
        return error.advise(format!("to play the cards as they stand, add {options}"));
    }
    match candidate.rules.preset {
        _ if given.names_a_card() => error,
        Some(game) => error.advise(format!(
            "the cards were taken to be --game {game}, so give that with any other option"
        )),
        None => {
            error.advise(format!("the cards were taken to be --size {}", candidate.game.size()))
        }
    }
}

/// Reads the whole file with any number allowed anywhere, to be sure of the advice.
fn options_that_work(candidate: &Candidate, given: &Rules, free: bool) -> Option<String> {
    let Candidate { game, layout, survey, told, .. } = candidate;
    let rules =
        candidate.rules.clone().ranges(false).balls(MAX_BALLS).free(given.free.unwrap_or(free));
    let loose = Candidate { game: rules.clone().build().ok()?, rules, ..candidate.clone() };
    let cards = assembly::read(&loose, MAX_CARDS).ok()?;
    let largest = usize::from(*cards.deck.cards().flatten().max()?);

    let preset = candidate.rules.preset.filter(|_| !given.names_a_card());
    let is_free = loose.game.free_cell().is_some();
    let is_free_by_default = candidate.rules.preset.unwrap_or_default() == crate::Preset::Ball75;
    let needs_free = is_free != is_free_by_default
        && given.free.is_none()
        && (preset.is_some() || given.names_a_card());
    let order = match layout.form {
        _ if told.order.is_some() || is_blackout(game) && layout.form != Form::Column => None,
        Form::Card(order) if game.has_ranges() => Some(order.to_string()),
        Form::Card(_) if survey.header.order.is_none() => Some("rows or cols".into()),
        Form::Column => Some("cols".into()),
        _ => None,
    };
    let options = [
        preset.map(|preset| format!("--game {preset}")),
        game.has_ranges().then(|| "--no-ranges".into()),
        needs_free.then(|| if is_free { "--free" } else { "--no-free" }.into()),
        order.map(|order| format!("--deck-order {order}")),
        (largest > game.balls())
            .then(|| format!("--balls {largest} (or more, if more are called)")),
    ];
    let is_readable = layout.form != Form::Column
        || survey.table.source.format == crate::cards::source::Format::Lists;
    is_readable.then(|| options.into_iter().flatten().join(" "))
}

fn no_layout(survey: &Survey, given: &Rules) -> ReadError {
    let (cause, advice) = match given.names_a_card() {
        true => (
            "expected a card, or a row of one",
            "--game or --size sets the size, and cards side by side need an empty column between them",
        ),
        false if survey.table.style.is_labelled => (
            "expected cards with blank lines between them",
            "give --size, or --pattern blackout if each line is a whole card",
        ),
        false => (
            "the file does not tell the rules",
            "give --game, or --size and --balls, or --pattern blackout and --balls if each line is a whole card",
        ),
    };
    let cells = survey.ball_fields(0).len().max(survey.ball_fields(1).len());
    let cause =
        format!("found {cells} cell{} on a line: {cause}", if cells == 1 { "" } else { "s" });
    let error = UnknownRules.at(survey.sample[0].place(), cause).advise(advice);
    error.advise("--deck-columns names the columns that hold the card")
}

/// The error, if lines that must each be a card differ in length.
fn uneven_lines(survey: &Survey) -> Option<ReadError> {
    let start = survey.ball_fields(1).start;
    let length = |row: &Row| row.filled().filter(|&field| field >= start).count();
    let mut rows =
        survey.sample.iter().filter(|row| row.role == Role::Card && survey.height.is_none());
    let first = rows.next().filter(|first| length(first) > 8)?;
    let other = rows.find(|row| length(row) != length(first))?;
    let (_, place) = survey.table.source.locate(first.place());
    let (found, expected) = (length(other), length(first));
    let cause = format!(
        "found {found} cells, and {expected} on {place}: the cards of a deck must be of one size"
    );
    Some(Malformed.at(other.place(), cause))
}
