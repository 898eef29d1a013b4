//! The cards in play. A card is its numbers in reading order, without the free cell or blanks.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::{
    Game,
    game::MAX_BALLS,
    sim::{stream::Sfc64, tickets::TicketDealer},
};

pub(super) enum CardsInPlay {
    /// The cards of a deck, end to end. A copy of a card changes no chance, and is left out.
    Deck {
        numbers: Vec<u16>,
        per_card: usize,
    },
    Tickets {
        count: usize,
        dealer: TicketDealer,
    },
    /// Random cards, with the balls that each numbered cell may hold.
    Grids {
        count: usize,
        ranges: Vec<RangeInclusive<usize>>,
    },
}

impl CardsInPlay {
    pub fn new(game: &Game) -> Self {
        let (count, cells) = (game.cards(), game.size().cells_in(game.numbered_cells()));
        if let Some(deck) = game.deck() {
            let numbers = deck.cards().unique().flatten().copied().filter(|&number| number != 0);
            Self::Deck { numbers: numbers.collect(), per_card: cells.count() }
        } else if game.has_tickets() {
            Self::Tickets { count, dealer: TicketDealer::new(game) }
        } else {
            let ranges = cells.map(|cell| game.column_range(cell % game.size().cols()));
            Self::Grids { count, ranges: ranges.collect() }
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Deck { numbers, per_card } => numbers.len() / per_card,
            Self::Tickets { count, .. } | Self::Grids { count, .. } => *count,
        }
    }

    /// Puts a deck's card from this place into `card`, or else deals a new one.
    pub fn fetch(&self, place: usize, random: &mut Sfc64, card: &mut Vec<u16>) {
        card.clear();
        match self {
            Self::Deck { numbers, per_card } => {
                card.extend_from_slice(&numbers[place * per_card..][..*per_card]);
            }
            Self::Tickets { dealer, .. } => {
                card.extend(dealer.deal(random).into_iter().filter(|&number| number != 0));
            }
            Self::Grids { ranges, .. } => {
                let mut taken = [0_u64; MAX_BALLS / 64 + 1];
                while let Some(range) = ranges.get(card.len()) {
                    let number = range.start() + random.pick(range.end() + 1 - range.start());
                    let (word, bit) = (&mut taken[number / 64], 1 << (number % 64));
                    if *word & bit == 0 {
                        *word |= bit;
                        card.push(number as u16);
                    }
                }
            }
        }
    }
}
