//! Tries every pairing of possible rules and possible layout on the first cards. The file is read
//! only if all pairings that work give the same cards.

use itertools::{Either, Itertools};

use super::{
    DeckOrder,
    layout::Layout,
    reader,
    sheet::{Row, Sheet},
    survey::{Shape, possible_rules},
};
use crate::{Deck, Game, Rules, cards::ReadError};

const SAMPLE_CARDS: usize = 100;

pub(super) struct Reading {
    pub rules: Rules,
    pub game: Game,
    pub layout: Layout,
}

/// The one reading that works. If none does, it is the closest, so that its error can be shown.
pub(super) fn choose(
    sheet: &Sheet,
    shape: &Shape,
    given: &Rules,
    order: Option<DeckOrder>,
) -> Result<Reading, ReadError> {
    let refuse = |problem: String| ReadError::at(shape.sample[0].line, problem);
    let try_on_sample =
        |reading: Reading| match reader::read(sheet, &reading.game, reading.layout, SAMPLE_CARDS) {
            Ok(cards) => Either::Left((reading, cards.deck)),
            Err(error) => Either::Right((reading, error)),
        };
    let readings = readings(shape, given, order).map_err(refuse)?;
    let (fits, misfits): (Vec<_>, Vec<_>) = readings.into_iter().partition_map(try_on_sample);
    if fits.is_empty() { closest(misfits, shape, given) } else { only(fits, shape) }.map_err(refuse)
}

fn readings(
    shape: &Shape,
    given: &Rules,
    order: Option<DeckOrder>,
) -> Result<Vec<Reading>, String> {
    let options =
        if given.names_a_card() { vec![given.clone()] } else { possible_rules(given, shape) };
    let build = |rules: Rules| rules.clone().build().map(|game| (rules, game));
    let (games, refusals): (Vec<_>, Vec<_>) = options.into_iter().map(build).partition_result();
    if let ([], [.., refusal]) = (&games[..], &refusals[..]) {
        return Err(refusal.to_string());
    }
    let mut readings = Vec::new();
    for (rules, game) in games {
        // A size that was taken from the blocks means that a block is a card.
        let in_blocks = rules.size != given.size && shape.header.lettered.is_none();
        let may_be_on_one_line = |its| !in_blocks && order.is_none_or(|given| its == given);
        for layout in Layout::candidates(&game, shape) {
            if layout.order.is_none_or(may_be_on_one_line) {
                readings.push(Reading { rules: rules.clone(), game: game.clone(), layout });
            }
        }
    }
    Ok(readings)
}

fn closest(
    misfits: Vec<(Reading, ReadError)>,
    shape: &Shape,
    given: &Rules,
) -> Result<Reading, String> {
    let scored =
        misfits.into_iter().rev().map(|(r, error)| (r.score(&shape.sample), error.line(), r));
    let numbers: usize = shape.sample.iter().map(Row::numbers).sum();
    let advice = match scored.max_by_key(|&(score, line, _)| (score, line)) {
        Some((score, _, r))
            if given.names_a_card() || r.rules.size.is_some() || 2 * score >= numbers =>
        {
            return Ok(r);
        }
        _ if given.names_a_card() => {
            "expected a card, or a row of one; --game or --size sets the size"
        }
        _ => "the file does not tell the rules; give --game, or --size and --balls",
    };
    Err(format!("found {} cells on a line: {advice}", shape.width - shape.margin))
}

fn only(mut fits: Vec<(Reading, Deck)>, shape: &Shape) -> Result<Reading, String> {
    let header_order = shape.header.order();
    // A header is not believed if, read the other way, the numbers follow the usual ranges.
    let is_contradicted =
        fits.iter().any(|(r, deck)| r.layout.order != header_order && looks_ranged(deck));
    let header_order = header_order.filter(|_| !is_contradicted);
    let preferences: [&dyn Fn(&Reading) -> bool; 2] =
        [&|r| header_order.is_some() && r.layout.order == header_order, &|r| r.game.has_ranges()];
    for is_preferred in preferences {
        if fits.iter().any(|(reading, _)| is_preferred(reading)) {
            fits.retain(|(reading, _)| is_preferred(reading));
        }
    }
    let (first, deck) = fits.remove(0);
    let differs = |(other, cards): &&(Reading, _)| other.game != first.game || *cards != deck;
    let doubt = match fits.iter().find(differs) {
        None => return Ok(first),
        Some((other, _)) if other.game != first.game => format!(
            "the cards fit both {} and {}; give --game, or --size with --free or --no-free",
            first.game.name(),
            other.game.name()
        ),
        Some(_) if fits.iter().any(|(other, _)| other.layout.order != first.layout.order) => {
            "card 1 can be read row by row or column by column; give --deck-order rows or cols"
                .into()
        }
        Some(_) => "card 1 has its id either first or last; add a header that names the id".into(),
    };
    Err(doubt)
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
    /// How many numbers of the sample this reading puts where the rules allow them.
    fn score(&self, sample: &[Row]) -> usize {
        let mut card = vec![0; self.game.size().cells()];
        let mut score_row = |row: &Row| {
            card.fill(0);
            _ = self.layout.read(&self.game, row, 0, &mut card);
            let allowed = |&(cell, &n): &(usize, &u32)| {
                n != 0
                    && Some(cell) != self.game.size().centre()
                    && self.game.check_cell(cell, n).is_ok()
            };
            card.iter().enumerate().filter(allowed).count()
        };
        sample.iter().map(&mut score_row).sum()
    }
}
