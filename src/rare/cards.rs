//! The cards in play. A card is its numbers in reading order, without the free cell or blanks.

use std::{iter::once, ops::RangeInclusive};

use crate::{
    Game,
    deal::strip::StripDealer,
    game::MAX_BALLS,
    sim::{stream::Sfc64, tickets::TicketDealer},
};

pub(super) enum CardsInPlay {
    /// Given cards, end to end.
    Given {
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
    /// A game's cards. For a game of random strips, only their count is of use.
    pub fn new(game: &Game) -> Self {
        let count = game.cards();
        if let Some(deck) = game.deck() {
            Self::given(game, deck.cards())
        } else if game.has_tickets() {
            Self::Tickets { count, dealer: TicketDealer::new(game) }
        } else {
            let cells = game.size().cells_in(game.numbered_cells());
            let ranges = cells.map(|cell| game.column_range(cell % game.size().cols()));
            Self::Grids { count, ranges: ranges.collect() }
        }
    }

    pub fn given<'c>(game: &Game, cards: impl Iterator<Item = &'c [u16]>) -> Self {
        let numbers = cards.flatten().copied().filter(|&number| number != 0).collect();
        Self::Given { numbers, per_card: game.numbered_cells().count_ones() as usize }
    }

    /// A new deal, if the game has random strips. Their tickets depend on each other, so they
    /// cannot be dealt one at a time as other random cards are.
    pub fn deal_strips(game: &Game, random: &mut Sfc64) -> Option<Self> {
        let strips = game.random_strips()?;
        let dealer = StripDealer::for_90_ball(game);
        let mut numbers = Vec::new();
        for _ in 0..strips {
            dealer.deal_quickly(random, |ticket| numbers.extend_from_slice(ticket));
        }
        Some(Self::given(game, once(&numbers[..])))
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Given { numbers, per_card } => numbers.len() / per_card,
            Self::Tickets { count, .. } | Self::Grids { count, .. } => *count,
        }
    }

    /// Puts the given card from this place into `card`, or else deals a new one.
    pub fn fetch(&self, place: usize, random: &mut Sfc64, card: &mut Vec<u16>) {
        card.clear();
        match self {
            Self::Given { numbers, per_card } => {
                card.extend_from_slice(&numbers[place * per_card..][..*per_card]);
            }
            Self::Tickets { dealer, .. } => {
                card.extend(dealer.deal(random).into_iter().filter(|&number| number != 0));
            }
            Self::Grids { ranges, .. } => {
                let mut is_taken = [false; MAX_BALLS + 1];
                while let Some(range) = ranges.get(card.len()) {
                    let number = range.start() + random.pick(range.end() + 1 - range.start());
                    if !is_taken[number] {
                        is_taken[number] = true;
                        card.push(number as u16);
                    }
                }
            }
        }
    }
}
