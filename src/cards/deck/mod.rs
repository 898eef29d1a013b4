//! Reads a deck from any of the layouts in which people store one.
//!
//! Every pairing of possible rules and possible layout is tried on the first cards. The file is
//! read only if all pairings that work give the same cards.

mod header;
mod layout;
mod reader;
mod sheet;

use itertools::{Either, Itertools};

use self::{
    header::{Header, has_cards_side_by_side},
    layout::{Layout, Shape},
    sheet::{Row, Sheet},
};
use super::{ReadError, decode};
use crate::{Deck, Game, Preset, Rules, Size, game::MAX_CARDS};

/// How much of a file decides its layout.
const SAMPLE_CARDS: usize = 100;
const SAMPLE_ROWS: usize = 300;

/// How a card that is written on one line is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum DeckOrder {
    /// The top row, then the second row, and so on.
    Rows,
    /// The left column, then the second column, and so on.
    Cols,
}

/// A deck that was read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeckFile {
    /// The given rules, with the deck and whatever was taken from the file.
    pub rules: Rules,
    /// Whether the game was taken from the file.
    pub inferred: bool,
    /// What was overruled or passed over, for the user to check.
    pub warnings: Vec<String>,
}

/// Reads the cards for `rules`. If those name no game or size, the file must settle them.
///
/// ```
/// use bingosim::{Rules, cards::read_deck};
///
/// let file = read_deck(b"1 2\n3 4\n\n2 4\n5 6\n".to_vec(), Rules::new().balls(6), None)?;
/// let game = file.rules.build()?;
/// assert_eq!((game.size().to_string(), game.cards()), ("2x2".into(), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_deck(
    bytes: Vec<u8>,
    rules: Rules,
    order: Option<DeckOrder>,
) -> Result<DeckFile, ReadError> {
    let text = decode(bytes)?;
    let mut sheet = Sheet::new(&text);
    sheet.follow_header();
    let (shape, sample) = survey(&sheet)?;
    let inferred = !rules.names_a_card();
    let options = if inferred { possible_rules(&rules, &shape) } else { vec![rules] };

    let (mut readings, mut refusal, mut any_built) = (Vec::new(), None, false);
    for rules in options {
        match rules.clone().build() {
            Ok(game) => {
                any_built = true;
                let layouts = Layout::candidates(&game, &shape).into_iter();
                // A size that was taken from the blocks means that a block is a card.
                let in_blocks = inferred && rules.size.is_some() && shape.header.lettered.is_none();
                let allowed = layouts.filter(|layout| {
                    layout
                        .order
                        .is_none_or(|its| !in_blocks && order.is_none_or(|given| its == given))
                });
                readings.extend(allowed.map(|layout| Reading {
                    rules: rules.clone(),
                    game: game.clone(),
                    layout,
                }));
            }
            Err(error) => refusal = Some(error),
        }
    }
    let header_order = shape.header.lettered.as_ref().and_then(|run| run.order);
    let Some(Reading { rules, game, layout }) =
        choose(&sheet, readings, &sample, header_order, inferred)?
    else {
        let found = format!("found {} cells on a line", shape.width - shape.margin);
        let advice = match refusal {
            _ if !inferred => {
                "expected a card, or a row of one; --game or --size sets the size".into()
            }
            Some(error) if !any_built => error.to_string(),
            _ => "the file does not tell the rules; give --game, or --size and --balls".into(),
        };
        return Err(ReadError::at(sample[0].line, format!("{found}: {advice}")));
    };

    let cards = reader::read(&sheet, &game, layout, MAX_CARDS + 1)?;
    if cards.deck.ids().len() > MAX_CARDS {
        return Err(ReadError::new(format!("a deck has at most {MAX_CARDS} cards")));
    }
    let overruled = order.is_none() && header_order.is_some() && header_order != layout.order;
    let ignored = cards.ignored.iter().take(5).join(", ");
    let warnings = [
        layout.order.filter(|_| overruled).map(|order| {
            format!(
                "the numbers contradict the header, and fit the column ranges when read by {order}"
            )
        }),
        (!ignored.is_empty()).then(|| match cards.ignored.len() {
            1 => format!("line {ignored} is not a card, and was passed over"),
            lines => format!("{lines} lines are not cards, and were passed over, first {ignored}"),
        }),
    ];
    let warnings = warnings.into_iter().flatten().collect();
    Ok(DeckFile { rules: rules.deck(cards.deck), inferred, warnings })
}

/// The shape of the top of the file, and its rows of numbers.
fn survey(sheet: &Sheet) -> Result<(Shape, Vec<Row>), ReadError> {
    let (mut labels, mut sample, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    let (mut rows, mut row, mut after_gap) = (sheet.rows(), Row::default(), true);
    while sample.len() < SAMPLE_ROWS && rows.next_into(&mut row) {
        row.check_quotes()?;
        if row.is_label && has_cards_side_by_side(&row) {
            return Err(ReadError::at(
                row.line,
                "expected one card below another, found them side by side",
            ));
        } else if row.is_label {
            labels.extend(sample.is_empty().then(|| row.clone()));
            after_gap = true;
            continue;
        }
        if std::mem::take(&mut after_gap) || row.after_blank {
            blocks.push(0);
        }
        *blocks.last_mut().expect("a block was begun") += 1;
        sample.push(row.clone());
    }
    let Some(width) = most_common(sample.iter().map(|row| row.cells.len())) else {
        let line = labels.first().map_or(1, |label| label.line);
        return Err(ReadError::at(line, "expected cards, found no rows of numbers"));
    };
    let margin = sample.iter().filter_map(|row| row.filled().next()).min().unwrap_or(0);
    let height = most_common(blocks.iter().copied()).filter(|&rows| blocks.len() > 1 && rows > 1);
    let header = Header::find(&labels, width - margin);
    Ok((Shape { width: width.max(header.width), header, margin, height }, sample))
}

/// Of values that are equally common, the largest.
fn most_common(values: impl Iterator<Item = usize>) -> Option<usize> {
    values.counts().into_iter().max_by_key(|&(value, count)| (count, value)).map(|(value, _)| value)
}

/// The named games, whose column ranges are their evidence, and then cards of the blocks' size.
fn possible_rules(given: &Rules, shape: &Shape) -> Vec<Rules> {
    let named = [Preset::Ball75, Preset::Ball80, Preset::Ball30, Preset::Ball90];
    let may_be_tickets =
        shape.header.lettered.is_none() && shape.height.is_none_or(|rows| rows % 3 == 0);
    let is_possible = |&preset: &Preset| preset != Preset::Ball90 || may_be_tickets;
    let named = named.into_iter().filter(is_possible).filter(|_| given.ranges != Some(false));
    let width = shape.width - shape.margin;
    let sizes = match (&shape.header.lettered, shape.height) {
        (Some(_), _) => vec![Size::new(5, 5)],
        (None, Some(rows)) => vec![Size::new(rows, width - 1), Size::new(rows, width)],
        (None, None) => Vec::new(),
    };
    let sized = sizes.into_iter().flatten().map(|size| given.clone().size(size));
    let all = named.map(|preset| given.clone().preset(preset)).chain(sized);
    let frees = given.free.map_or(vec![true, false], |free| vec![free]);
    all.cartesian_product(frees).map(|(rules, free)| rules.free(free)).collect()
}

struct Reading {
    rules: Rules,
    game: Game,
    layout: Layout,
}

/// The one reading that works. If none does, it is the closest, so that its error can be shown.
fn choose(
    sheet: &Sheet,
    readings: Vec<Reading>,
    sample: &[Row],
    header_order: Option<DeckOrder>,
    inferred: bool,
) -> Result<Option<Reading>, ReadError> {
    let try_on_sample =
        |reading: Reading| match reader::read(sheet, &reading.game, reading.layout, SAMPLE_CARDS) {
            Ok(cards) => Either::Left((reading, cards.deck)),
            Err(error) => Either::Right((reading, error)),
        };
    let (mut fits, misfits): (Vec<_>, Vec<_>) = readings.into_iter().partition_map(try_on_sample);
    if fits.is_empty() {
        let scored =
            misfits.into_iter().rev().map(|(r, error)| ((r.score(sample), error.line()), r));
        let closest = scored.max_by_key(|(score, _)| *score);
        let numbers: usize = sample.iter().map(Row::numbers).sum();
        let believable = |score: usize, reading: &Reading| {
            !inferred || reading.rules.size.is_some() || 2 * score >= numbers
        };
        return Ok(closest.filter(|((score, _), r)| believable(*score, r)).map(|(_, r)| r));
    }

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
        None => return Ok(Some(first)),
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
    Err(ReadError::at(sample[0].line, doubt))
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
