//! Tries every reading on the first cards. The file is read only if all readings that work give
//! the same cards.

use itertools::{Either, Itertools};

use super::{
    DeckOrder,
    balls::Balls,
    layout::{Draft, Form},
    reader,
    readings::{Reading, is_blackout, readings},
    row::{Role, Row},
    sheet::Sheet,
    survey::Shape,
};
use crate::{Deck, Rules, cards::source::Problem};

const SAMPLE_CARDS: usize = 100;

/// The one reading that works. If none does, the problem is that of the closest.
pub(super) fn choose(
    sheet: &Sheet,
    shape: &Shape,
    given: &Rules,
    order: Option<DeckOrder>,
    balls: &Balls,
) -> Result<Reading, Problem> {
    let refuse = |problem: String| Problem::at(shape.sample[0].place(), problem);
    let try_on_sample = |reading: Reading| match reader::read(
        sheet,
        &reading.game,
        reading.layout,
        balls.clone(),
        SAMPLE_CARDS,
    ) {
        Ok(cards) => Either::Left((reading, cards.deck)),
        Err(problem) => Either::Right((reading, problem)),
    };
    let readings = readings(sheet, shape, given, order).map_err(refuse)?;
    let (fits, misfits): (Vec<_>, Vec<_>) = readings.into_iter().partition_map(try_on_sample);
    if !fits.is_empty() {
        let reading = only(fits, shape, sheet).map_err(refuse)?;
        let is_asked = is_blackout(&reading.game) && (given.names_a_card() || given.goal.is_some());
        return match reading.layout.form == Form::List && !is_asked {
            true => Err(refuse(
                "the numbers are not in rows, so they can play only --pattern blackout".into(),
            )),
            false => Ok(reading),
        };
    }
    let closest = closest(misfits, shape, given, balls);
    let needs_even_lines =
        !given.names_a_card() && closest.as_ref().is_none_or(|(it, _)| it.of_lists);
    Err(match (uneven(shape, sheet).filter(|_| needs_even_lines), closest) {
        (Some(problem), _) => problem,
        (None, None) => refuse(advice(shape, given, sheet)),
        (None, Some((reading, mut problem))) => {
            if !given.names_a_card() {
                let Reading { game, rules, .. } = reading;
                let taken = rules
                    .preset
                    .map_or(format!("--size {}", game.size()), |it| format!("--game {it}"));
                problem.text += &format!(" (the cards were taken to be {taken})");
            }
            problem
        }
    })
}

/// The reading whose problem is most likely the true one.
fn closest(
    misfits: Vec<(Reading, Problem)>,
    shape: &Shape,
    given: &Rules,
    balls: &Balls,
) -> Option<(Reading, Problem)> {
    let numbers: usize = shape.sample.iter().map(Row::numbers).sum();
    let ranked = misfits.into_iter().rev().filter_map(|(reading, problem)| {
        // Small numbers fit a first column by chance, so reading by columns must do better.
        let thirds = if reading.layout.form == Form::Column { 2 } else { 3 };
        let score = reading.score(shape, balls) * thirds / 3;
        // Numbers that mostly follow a named game's ranges say more than the size of the blocks.
        let is_named = !given.names_a_card() && reading.rules.size.is_none();
        let rank = (!is_named || 2 * score >= numbers).then_some(is_named)?;
        Some(((rank, score, problem.place), (reading, problem)))
    });
    ranked.max_by_key(|&(rank, _)| rank).map(|(_, misfit)| misfit)
}

fn advice(shape: &Shape, given: &Rules, sheet: &Sheet) -> String {
    let advice = match given.names_a_card() {
        true => {
            "expected a card, or a row of one; --game or --size sets the size, and cards side \
                 by side need an empty column between them"
        }
        false if sheet.look.labelled => {
            "expected cards with blank lines between them; give --size, \
                 or --pattern blackout if each line is a whole card"
        }
        false => {
            "the file does not tell the rules; give --game, or --size and --balls, or \
                  --pattern blackout and --balls if each line is a whole card"
        }
    };
    let cells = shape.width - shape.margin;
    format!("found {cells} cell{} on a line: {advice}", if cells == 1 { "" } else { "s" })
}

/// The problem, if lines that must each be a card differ in length.
fn uneven(shape: &Shape, sheet: &Sheet) -> Option<Problem> {
    let length = |row: &Row| row.filled().filter(|&field| field >= shape.balls.start).count();
    let mut rows =
        shape.sample.iter().filter(|row| row.role == Role::Card && shape.height.is_none());
    let first = rows.next().filter(|first| length(first) > 8)?;
    let other = rows.find(|row| length(row) != length(first))?;
    let (_, place) = sheet.source.locate(first.place());
    let (found, expected) = (length(other), length(first));
    let problem = format!(
        "found {found} cells, and {expected} on {place}: the cards of a deck must be of one size"
    );
    Some(Problem::at(other.place(), problem))
}

fn only(mut fits: Vec<(Reading, Deck)>, shape: &Shape, sheet: &Sheet) -> Result<Reading, String> {
    let mut prefer = |is_preferred: &dyn Fn(&Reading, &Deck) -> bool| {
        if fits.iter().any(|(reading, deck)| is_preferred(reading, deck)) {
            fits.retain(|(reading, deck)| is_preferred(reading, deck));
        }
        // A header is not believed if, read the other way, the numbers follow the usual ranges.
        let is_against = |(it, deck): &(Reading, Deck)| {
            it.layout.order() != shape.header.order() && looks_ranged(deck)
        };
        shape.header.order().filter(|_| sheet.look.labelled || !fits.iter().any(is_against))
    };
    prefer(&|reading, _| !reading.of_lists);
    let header_order = prefer(&|reading, deck| reading.is_usual(deck, sheet));
    prefer(&|reading, _| header_order.is_some() && reading.layout.order() == header_order);
    prefer(&|reading, _| reading.game.has_ranges());
    // Where the whole card must be marked, its order changes nothing.
    prefer(&|it, _| {
        is_blackout(&it.game) && it.layout.order() != Some(DeckOrder::Cols)
            || !is_blackout(&it.game)
    });

    let (first, deck) = fits.remove(0);
    let differs = |(other, cards): &&(Reading, _)| other.game != first.game || *cards != deck;
    let doubt = match fits.iter().find(differs) {
        None if first.of_lists && may_be_one_card(&deck) => format!(
            "this is either one card or a card on each line; give --size {0} or --size 1x{0}",
            first.layout.fields
        ),
        None => return Ok(first),
        Some((other, _))
            if other.game.size() == first.game.size()
                && other.game.free_cell() != first.game.free_cell()
                && sheet.look.labelled =>
        {
            "the centre is either free or a label; give --free or --no-free".into()
        }
        Some((other, _)) if other.game != first.game => format!(
            "the cards fit both {} and {}; give --game, or --size with --free or --no-free",
            first.game.name(),
            other.game.name()
        ),
        Some(_) if fits.iter().any(|(other, _)| other.layout.form != first.layout.form) => {
            "card 1 can be read row by row or column by column; give --deck-order rows or cols"
                .into()
        }
        Some(_) => "card 1 has its id either first or last; add a header that names the id".into(),
    };
    Err(doubt)
}

/// Whether some lists make up a square with no ball in it twice.
fn may_be_one_card(lists: &Deck) -> bool {
    let side = lists.cards().len();
    side <= 8
        && lists.cards().all(|list| list.len() == side)
        && lists.cards().flatten().all_unique()
}

/// Whether nearly all numbers of some 5x5 cards are in their 75-ball columns.
fn looks_ranged(deck: &Deck) -> bool {
    let numbers =
        deck.cards().flat_map(|card| card.iter().zip((0..5).cycle())).filter(|(n, _)| **n != 0);
    let (inside, outside): (Vec<_>, Vec<_>) =
        numbers.partition(|&(number, col)| (number - 1) / 15 == col);
    inside.len() > 4 * outside.len()
}

impl Reading {
    /// The readings that ask little of a file are used only where no other works.
    fn is_usual(&self, deck: &Deck, sheet: &Sheet) -> bool {
        let is_usual_form = match self.layout.form {
            Form::Row | Form::Card(_) => true,
            Form::Column => sheet.source.has_lists(),
            Form::List => false,
        };
        is_usual_form && deck.cards().all(|card| self.game.check_card(card).is_ok())
    }

    /// How many numbers of the sample this reading puts where the rules allow them.
    fn score(&self, shape: &Shape, balls: &Balls) -> usize {
        let (game, mut balls) = (&self.game, balls.clone());
        let score_row = |(index, row): (usize, &Row)| {
            let line =
                if self.layout.form == Form::Column { index % game.size().cols() } else { 0 };
            let mut card = Draft::new(game);
            if self.layout.read(game, row, line, &mut balls, &mut card).is_err()
                && game.has_tickets()
            {
                // Any five numbers up to 90 would score as a ticket's row.
                return 0;
            }
            let is_allowed = |&(cell, &ball): &(usize, &u32)| {
                ball != 0
                    && Some(cell) != game.size().centre()
                    && game.check_cell(cell, ball).is_ok()
            };
            card.balls.iter().enumerate().filter(is_allowed).count()
        };
        shape.sample.iter().enumerate().map(score_row).sum()
    }
}
