//! Reads a deck from any of the layouts in which people store one.

mod choice;
mod header;
mod layout;
mod reader;
mod sheet;
mod survey;

use itertools::Itertools;

use self::{choice::Reading, sheet::Sheet};
use super::ReadError;
use crate::{Rules, encoding::decode, game::MAX_CARDS};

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
    let shape = survey::survey(&sheet)?;
    let (inferred, header_order) = (!rules.names_a_card(), shape.header.order());
    let Reading { rules, game, layout } = choice::choose(&sheet, &shape, &rules, order)?;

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
