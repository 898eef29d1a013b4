//! Given cards, and what makes one valid.

use std::collections::BTreeSet;

use super::{CardFault, Game, GameError, MAX_BALLS, TICKET_ROW};

/// Given cards, each with an id. [`Rules::build`](super::Rules::build) checks them.
///
/// Decks with the same cards in the same order are equal, whatever their ids and places.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    ids: Vec<String>,
    /// The numbers of all the cards, one card after another.
    pub(super) numbers: Vec<u16>,
    /// Where each card ends in `numbers`.
    ends: Vec<usize>,
    /// Each card's place in a larger deck, if these are only some of its cards.
    pub(crate) places: Option<Vec<usize>>,
}

impl Deck {
    /// Adds a card: its numbers row by row, with 0 for a free cell or a ticket's blank.
    pub fn push(&mut self, id: impl Into<String>, numbers: &[u16]) {
        self.ids.push(id.into());
        self.numbers.extend(numbers);
        self.ends.push(self.numbers.len());
        if let Some(places) = &mut self.places {
            places.push(places.last().map_or(1, |last| last + 1));
        }
    }

    /// The ids, in the order of the cards.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// Where the card at `index` stands in its file, from 1. Outputs call a card by this.
    pub fn place(&self, index: usize) -> usize {
        self.places.as_ref().map_or(index + 1, |places| places[index])
    }

    /// Only the cards at these [places](Self::place) of a whole deck, which they keep.
    pub fn only(&self, places: &BTreeSet<usize>) -> Result<Self, GameError> {
        let cards = self.ids.len();
        let mut chosen = Self::default();
        for &place in places {
            if !(1..=cards).contains(&place) {
                return Err(GameError::NoSuchCard { place, cards });
            }
            chosen.push(&self.ids[place - 1], self.card(place - 1));
        }
        chosen.places = Some(places.iter().copied().collect());
        Ok(chosen)
    }

    /// Each card's numbers, row by row.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = &[u16]> {
        (0..self.ends.len()).map(|index| self.card(index))
    }

    pub(crate) fn ids_mut(&mut self) -> &mut [String] {
        &mut self.ids
    }

    /// The numbers of the card at this index, from 0. Like a slice, it panics past the end.
    #[inline]
    pub fn card(&self, index: usize) -> &[u16] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.numbers[start..self.ends[index]]
    }
}

/// A short name for some balls. FNV-1a is used because its values never change.
pub(super) fn fingerprint(balls: &[u16]) -> String {
    let bytes = balls.iter().flat_map(|ball| ball.to_le_bytes());
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{:08x}", (hash ^ hash >> 32) as u32)
}

impl PartialEq for Deck {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers && self.ends == other.ends
    }
}

impl Eq for Deck {}

impl Game {
    /// Checks that `card` can be played. A ticket's columns may be empty or unsorted, since that
    /// does not change when it wins.
    pub(crate) fn check_playable<N: Copy + Into<u32>>(&self, card: &[N]) -> Result<(), CardFault> {
        let expected = self.size.cells();
        let cols = self.size.cols;
        let free = self.free_cell();
        if card.len() != expected {
            return Err(CardFault::WrongLength { expected, found: card.len() });
        }
        // A bit for each number.
        let mut seen = [0_u64; MAX_BALLS / 64 + 1];
        let column_fits = |col: usize| {
            let range = self.column_range(col);
            (col..expected).step_by(cols).all(|cell| match card[cell].into() as usize {
                0 => self.has_tickets() || Some(cell) == free,
                number => range.contains(&number) && Some(cell) != free,
            })
        };
        // Whole columns are far quicker to check. Only a card that fails is checked cell by cell,
        // to find its first fault.
        let has_a_fault = !(0..cols).all(column_fits);
        for (cell, &number) in card.iter().enumerate() {
            let number = number.into();
            if has_a_fault {
                self.check_cell(cell, number)?;
            }
            let word = &mut seen[number as usize / 64];
            let bit = 1 << (number % 64);
            if number != 0 && *word & bit != 0 {
                return Err(CardFault::Repeated { row: cell / cols + 1, number });
            }
            *word |= bit;
        }
        if self.has_tickets() { check_ticket_rows(card, cols) } else { Ok(()) }
    }

    /// Checks that `number` may stand in `cell`, whatever the other cells hold.
    pub(crate) fn check_cell(&self, cell: usize, number: u32) -> Result<(), CardFault> {
        let row = cell / self.size.cols + 1;
        let col = cell % self.size.cols + 1;
        let centre = self.size.centre() == Some(cell);
        let range = self.column_range(col - 1);
        match number {
            0 if self.has_tickets() || centre && self.free => Ok(()),
            0 => Err(CardFault::Blank { row, col, centre }),
            _ if centre && self.free => Err(CardFault::CentreNotFree { row, number }),
            _ if range.contains(&(number as usize)) => Ok(()),
            _ if number as usize > self.balls && !self.has_tickets() => {
                Err(CardFault::OutOfPool { row, number, balls: self.balls })
            }
            _ => {
                let (low, high) = range.into_inner();
                let optional = !self.has_tickets();
                Err(CardFault::OutOfColumn { row, col, number, low, high, optional })
            }
        }
    }
}

fn check_ticket_rows<N: Copy + Into<u32>>(card: &[N], cols: usize) -> Result<(), CardFault> {
    for (cells, row) in card.chunks(cols).zip(1..) {
        let found = cells.iter().filter(|&&number| number.into() != 0).count();
        if found != TICKET_ROW {
            return Err(CardFault::TicketRow { row, found });
        }
    }
    Ok(())
}
