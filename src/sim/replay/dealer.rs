//! The draws and cards of a block, one at a time.

use super::{
    MOST_CELLS,
    keys::{self, TieBreakers},
    marking::Marker,
    reader::LaneReader,
};
use crate::{
    Game, MAX_BALLS,
    sim::{
        deal::{Dealing, Pool, uncalled_balls},
        stock::Stock,
        stream::{Block, Purpose, Sfc64},
        tickets::TicketDealer,
    },
};

/// Cards are numbers row by row, with 0 for no number.
pub(super) struct PlainDealer<'g> {
    game: &'g Game,
    dealing: Dealing,
    stock: Stock<'g>,
    uncalled: Vec<u16>,
    /// What a card's cells are placed among.
    pools: Vec<Pool>,
    /// What a card that was dealt as turns then takes its numbers from.
    number_pools: Vec<Pool>,
    places: LaneReader,
    ball_places: LaneReader,
    tickets: Option<TicketDealer>,
    ticket_generator: Sfc64,
    /// Orders the balls that share the winning key.
    settling: Sfc64,
    /// Decides what no count depends on.
    side_stream: Sfc64,
}

impl<'g> PlainDealer<'g> {
    pub fn new(game: &'g Game, block: &Block) -> Self {
        let dealing = Dealing::of(game);
        let pools = match dealing {
            Dealing::Columns => Pool::columns(game),
            _ => vec![Pool::whole(game)],
        };
        let uncalled = uncalled_balls(game);
        let mut stock = Stock::new(std::slice::from_ref(game));
        stock.start(block);
        let has_random_tickets = game.has_tickets() && dealing != Dealing::Deck;
        Self {
            game,
            dealing,
            stock,
            places: LaneReader::new(pools.iter().flat_map(Pool::dice), block, Purpose::Cards),
            number_pools: Pool::of_numbers(game),
            pools,
            ball_places: LaneReader::new(1..=uncalled.len(), block, Purpose::Draws),
            uncalled,
            tickets: if has_random_tickets { Some(TicketDealer::new(game)) } else { None },
            ticket_generator: block.generator(Purpose::Cards),
            settling: block.generator(Purpose::Draws),
            side_stream: block.generator(Purpose::Trace),
        }
    }

    /// Starts the next trial, and gives its balls in the order drawn. For cards without real
    /// numbers, that is 1, 2, 3...
    pub fn draw(&mut self) -> Vec<u16> {
        if !self.dealing.has_numbers() {
            return self.uncalled.clone();
        }
        self.stock.advance(1);
        let called = self.game.called();
        let mut draw = Vec::with_capacity(self.game.balls());
        draw.extend(called);
        for (&ball, place) in self.uncalled.iter().zip(self.ball_places.roll()) {
            draw.insert(called.len() + usize::from(place), ball);
        }
        draw
    }

    /// Passes over the random bits of the next cards.
    pub fn skip_cards(&mut self, cards: usize) {
        match (self.dealing, &self.tickets) {
            (Dealing::Tickets, Some(dealer)) => {
                self.ticket_generator.fill_below(dealer.count(), &mut vec![0; cards]);
            }
            _ => self.places.skip(cards),
        }
    }

    /// The next card, which is card `index` of its trial.
    pub fn card(&mut self, index: usize, marker: &Marker) -> Vec<u16> {
        match self.dealing {
            Dealing::Keys => {
                let size = self.game.size();
                let mut keys = [0; MOST_CELLS + 1];
                let bytes = self.places.bytes(size.cells() + 1);
                keys.iter_mut().zip(bytes).for_each(|(key, byte)| *key = byte);
                let Self { settling, side_stream, .. } = self;
                keys::turns_of(&keys, size, marker, TieBreakers { settling, side_stream })
            }
            Dealing::Places | Dealing::Columns => {
                card_from_places(self.game, &self.pools, &self.places.roll())
            }
            Dealing::Tickets => {
                let dealer = self.tickets.as_ref().expect("the game has tickets");
                dealer.deal(&mut self.ticket_generator).to_vec()
            }
            Dealing::Deck => self.stock.deck().card(index).to_vec(),
        }
    }

    /// Gives real numbers to a card that was dealt as turns, and renames the balls to match.
    pub fn number(&mut self, card: &mut Vec<u16>, draw: &mut [u16]) {
        if self.dealing.has_numbers() {
            return;
        }
        // A copy of the generator can stay in registers.
        let mut random = self.side_stream.clone();
        let numbered = match &self.tickets {
            Some(dealer) => dealer.deal(&mut random).to_vec(),
            None => {
                let mut places = [0; MOST_CELLS];
                let mut cell = 0;
                for pool in &self.number_pools {
                    for sides in pool.dice() {
                        places[cell] = random.pick(sides) as u16;
                        cell += 1;
                    }
                }
                card_from_places(self.game, &self.number_pools, &places)
            }
        };
        draw.fill(0);
        let turns = card.iter().filter(|&&turn| turn != 0);
        for (&turn, &number) in turns.zip(numbered.iter().filter(|&&number| number != 0)) {
            draw[usize::from(turn) - 1] = number;
        }
        if draw.contains(&0) {
            let mut is_printed = [false; MAX_BALLS + 1];
            numbered.iter().for_each(|&number| is_printed[usize::from(number)] = true);
            let mut others = Vec::with_capacity(draw.len());
            others.extend((1..=draw.len() as u16).filter(|&ball| !is_printed[usize::from(ball)]));
            for ball in draw.iter_mut().filter(|ball| **ball == 0) {
                *ball = others.swap_remove(random.pick(others.len()));
            }
        }
        *card = numbered;
        self.side_stream = random;
    }
}

/// Lines each pool's cells up among its other balls, and numbers them by where they end up.
fn card_from_places(game: &Game, pools: &[Pool], mut places: &[u16]) -> Vec<u16> {
    let mut card = [0; MOST_CELLS];
    for pool in pools {
        let joined = places.split_off(..pool.cells.len()).expect("each cell has a place");
        // Eight cells at a time make one vector instruction of each step.
        for (first, cells) in (0..).step_by(8).zip(pool.cells.chunks(8)) {
            for (&cell, position) in cells.iter().zip(first_positions(&joined[first..])) {
                card[cell] = pool.offset as u16 + position.cast_unsigned();
            }
        }
    }
    card[..game.size().cells()].to_vec()
}

/// Where the first eight of some cells end up, from 1, when each joins an order at its place.
#[inline(never)]
fn first_positions(places: &[u16]) -> [i16; 8] {
    let (own, later) = places.split_at(places.len().min(8));
    let mut positions = [0; 8];
    for (&place, joining) in own.iter().zip(0..) {
        let place = place.cast_signed();
        for (position, cell) in positions.iter_mut().zip(0_i16..) {
            *position += i16::from(*position > place) + i16::from(cell == joining) * (place + 1);
        }
    }
    for &place in later {
        positions
            .iter_mut()
            .for_each(|position| *position += i16::from(*position > place.cast_signed()));
    }
    positions
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::{Rules, Size};

    /// Dice are uniform, so cards are if each roll gives a different valid card and none is missed.
    #[test]
    fn each_valid_card_comes_from_exactly_one_roll() {
        let rules = |rows, cols| Rules::new().size(Size::new(rows, cols).unwrap());
        for (rules, cards) in [
            (rules(2, 2).balls(6), 6 * 5 * 4 * 3),
            (rules(2, 2).balls(8).ranges(true), 12 * 12),
            (rules(3, 3).balls(12).ranges(true).free(true), 24 * 12 * 24),
        ] {
            let game = rules.build().unwrap();
            let pools = Pool::of_numbers(&game);
            let rolls = pools
                .iter()
                .flat_map(Pool::dice)
                .map(|sides| 0..sides as u16)
                .multi_cartesian_product();
            let dealt = rolls.map(|places| card_from_places(&game, &pools, &places)).collect_vec();
            assert!(dealt.iter().all(|card| game.check_playable(card).is_ok()));
            assert!(dealt.iter().all_unique());
            assert_eq!(dealt.len(), cards);
        }
    }
}
