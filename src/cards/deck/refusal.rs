//! Says why no candidate works, and what would.

use std::ops::Range;

use super::{
    assembly,
    candidates::{Candidate, free_or_not, is_blackout},
    layout::{FilledCells, Form},
    row::{Role, Row},
    survey::Survey,
};
use crate::{
    Preset, Rules,
    cards::{
        ReadError,
        ReadErrorKind::{Malformed, UnknownRules},
        error::Place,
        source::Format,
    },
    game::{MAX_BALLS, MAX_CARDS},
};

/// The numbers on a 75-ball card. Shorter sorted lists follow some game's ranges too easily.
const SHORTEST_TELLING_LIST: usize = 24;
/// A line of up to this many cells may be only a row of a card.
const LONGEST_ROW: usize = 8;

/// How near a candidate came to working. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Closeness {
    /// Numbers that mostly follow a named game's ranges say more than the size of the blocks.
    is_a_guessed_game: bool,
    balls_in_place: usize,
    /// The later, the more of the file was read.
    failed_at: Option<Place>,
}

/// The error of the candidate that came closest, since its fault is most likely the true one.
pub(super) fn closest(
    misfits: Vec<(Candidate, ReadError)>,
    surveys: &[Survey],
    given: &Rules,
) -> ReadError {
    let (mut closest, mut best) = (None, None);
    let may_be_lists = misfits.iter().any(|(candidate, _)| candidate.is_of_lists);
    for (candidate, error) in misfits {
        if may_be_lists && candidate.has_other_balls() {
            continue;
        }
        let closeness = closeness(&candidate, &error);
        if closeness > best {
            (closest, best) = (Some((candidate, error)), closeness);
        }
    }
    let lines_are_cards =
        !given.names_a_card() && closest.as_ref().is_none_or(|(it, _)| it.is_of_lists);
    if lines_are_cards && let Some(error) = uneven_lines(&surveys[0]) {
        return error;
    }
    match closest {
        Some((candidate, error)) => with_complete_advice(error, &candidate),
        None => no_layout(&surveys[0], given),
    }
}

/// Nothing, for a guess at a named game that the numbers do not bear out.
fn closeness(candidate: &Candidate, error: &ReadError) -> Option<Closeness> {
    let mut balls_in_place = balls_in_place(candidate);
    if candidate.layout.form == Form::Column {
        // Small numbers fit a first column by chance, so reading by columns must do better.
        balls_in_place = balls_in_place * 2 / 3;
    }
    let is_a_guessed_game = candidate.guessed_game().is_some();
    if is_a_guessed_game && !is_borne_out(candidate, balls_in_place) {
        return None;
    }
    Some(Closeness { is_a_guessed_game, balls_in_place, failed_at: error.place() })
}

/// Whether half the cells are in their column ranges, and not just through being sorted.
fn is_borne_out(candidate: &Candidate, balls_in_place: usize) -> bool {
    let survey = candidate.survey;
    let fields = survey.ball_fields(candidate.lines_in_a_card());
    let cells = survey.sample.iter().flat_map(Row::filled).filter(|it| fields.contains(it)).count();
    let are_short_lists =
        survey.is_of_sorted_lists() && cells < SHORTEST_TELLING_LIST * survey.sample.len();
    2 * balls_in_place >= cells && !are_short_lists && candidate.layout.form != Form::List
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
pub(super) fn with_complete_advice(error: ReadError, candidate: &Candidate) -> ReadError {
    let options = error.is_out_of_range().then(|| options_that_work(candidate)).flatten();
    let advice = if let Some(options) = options {
        format!("to play the cards as they stand, add {options}")
    } else if let Some(game) = candidate.guessed_game() {
        format!("the cards were taken to be --game {game}, so give that with any other option")
    } else if candidate.is_of_lists && candidate.told.columns.is_empty() {
        let Range { start, end } = candidate.layout.fields;
        format!("the cards were taken to be --deck-columns {}..{end}", start + 1)
    } else if candidate.has_guessed_size() {
        format!("the cards were taken to be --size {}", candidate.game.size())
    } else {
        return error;
    };
    error.advise(advice)
}

/// The options that allow any number anywhere, if the whole file then reads.
fn options_that_work(candidate: &Candidate) -> Option<String> {
    let Candidate { game, given, layout, survey, .. } = candidate;
    // Without ranges, nothing would put a list in order, or turn the lines of a text into columns.
    let has_lists = survey.table.source.format == Format::Lists;
    if layout.form == Form::List || layout.form == Form::Column && !has_lists {
        return None;
    }
    let mut frees = free_or_not(given).into_iter();
    let (is_free, largest) = frees.find_map(|free| read_loosely(candidate, free))?;

    let mut options = Vec::new();
    options.extend(candidate.guessed_game().map(|preset| format!("--game {preset}")));
    if game.has_ranges() {
        options.push("--no-ranges".into());
    }
    // Once a game or a size is named, the centre is no longer taken from the file.
    let takes_default = given.free.is_none() && !candidate.has_guessed_size();
    let is_free_by_default = candidate.rules.preset.unwrap_or_default() == Preset::Ball75;
    if takes_default && is_free != is_free_by_default {
        options.push(if is_free { "--free" } else { "--no-free" }.into());
    }
    options.extend(order_to_give(candidate).map(|order| format!("--deck-order {order}")));
    if largest > game.balls() {
        options.push(format!("--balls {largest} (or more, if more are called)"));
    }
    Some(options.join(" "))
}

/// Reads the whole file with no ranges. Gives whether the centre is free, and the largest ball.
fn read_loosely(candidate: &Candidate, free: bool) -> Option<(bool, usize)> {
    let rules = candidate.rules.clone().ranges(false).balls(MAX_BALLS).free(free);
    let loose = Candidate { game: rules.clone().build().ok()?, rules, ..candidate.clone() };
    let cards = assembly::read(&loose, MAX_CARDS).ok()?;
    let largest = *cards.deck.cards().flatten().max()?;
    Some((loose.game.free_cell().is_some(), largest.into()))
}

/// The `--deck-order` that is needed once the column ranges no longer show it.
fn order_to_give(candidate: &Candidate) -> Option<String> {
    match candidate.layout.form {
        _ if candidate.told.order.is_some() => None,
        Form::Column => Some("cols".into()),
        _ if is_blackout(&candidate.game) => None,
        Form::Card(order) if candidate.game.has_ranges() => Some(order.to_string()),
        Form::Card(_) if candidate.survey.header.order.is_none() => Some("rows or cols".into()),
        _ => None,
    }
}

/// The error where no candidate came close, or there was none.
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
    let (as_a_card, as_a_row) = (survey.ball_fields(1), survey.ball_fields(2));
    let cells = as_a_card.len().max(as_a_row.len());
    let cause =
        format!("found {cells} cell{} on a line: {cause}", if cells == 1 { "" } else { "s" });
    let error = survey.error(UnknownRules, &cause).advise(advice);
    error.advise("--deck-columns names the columns that hold the card")
}

/// The error, if lines that must each be a card differ in length.
fn uneven_lines(survey: &Survey) -> Option<ReadError> {
    let start = survey.ball_fields(1).start;
    let length = |row: &Row| row.filled().filter(|&field| field >= start).count();
    let mut rows =
        survey.sample.iter().filter(|row| row.role == Role::Card && survey.height.is_none());
    let first = rows.next().filter(|first| length(first) > LONGEST_ROW)?;
    let other = rows.find(|row| length(row) != length(first))?;
    let (_, place) = survey.table.source.locate(first.place());
    let (found, expected) = (length(other), length(first));
    let cause = format!(
        "found {found} cells, and {expected} on {place}: the cards of a deck must be of one size"
    );
    Some(Malformed.at(other.place(), cause))
}
