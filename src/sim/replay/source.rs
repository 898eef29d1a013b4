//! The draws and cards of a block, one at a time.

use itertools::Itertools;

use super::reader::LaneReader;
use crate::{
    Game,
    sim::{
        deal::{Dealing, Pool, take_at_random},
        stream::{Block, Purpose, Sfc64},
        tickets::TicketDealer,
    },
};

/// Cards are numbers row by row, with 0 for no number.
pub(super) struct Source<'g> {
    game: &'g Game,
    dealing: Dealing<'g>,
    pools: Vec<Pool>,
    places: LaneReader,
    ball_places: LaneReader,
    tickets: Option<TicketDealer>,
    ticket_generator: Sfc64,
    settling: Sfc64,
    side_stream: Sfc64,
}

impl<'g> Source<'g> {
    pub fn new(game: &'g Game, block: &Block) -> Self {
        let dealing = Dealing::of(game);
        let pools = match dealing {
            Dealing::Columns => Pool::columns(game),
            _ => vec![Pool::whole(game)],
        };
        Self {
            game,
            dealing,
            places: LaneReader::new(pools.iter().flat_map(Pool::dice), block, Purpose::Cards),
            pools,
            ball_places: LaneReader::new(1..=game.balls(), block, Purpose::Draws),
            tickets: game.has_tickets().then(|| TicketDealer::new(game)),
            ticket_generator: block.generator(Purpose::Cards),
            settling: block.generator(Purpose::Draws),
            side_stream: block.generator(Purpose::Trace),
        }
    }

    /// The balls in the order drawn. For cards without real numbers, that is 1, 2, 3...
    pub fn draw(&mut self) -> Vec<u16> {
        let balls = 1..=self.game.balls() as u16;
        if !self.dealing.has_numbers() {
            return balls.collect();
        }
        let mut draw = Vec::new();
        balls.zip(self.ball_places.roll()).for_each(|(ball, place)| draw.insert(place, ball));
        draw
    }

    /// The next card, which is card `index` of its trial.
    pub fn card(&mut self, index: usize) -> Vec<u16> {
        match self.dealing {
            Dealing::Keys => self.card_from_keys(),
            Dealing::Places | Dealing::Columns => {
                card_from_places(self.game, &self.pools, self.places.roll())
            }
            Dealing::Tickets => {
                let dealer = self.tickets.as_ref().expect("the game has tickets");
                dealer.deal(&mut self.ticket_generator).to_vec()
            }
            Dealing::Deck(deck) => deck.card(index).to_vec(),
        }
    }

    /// Numbers each cell by the turn on which its key brings it out.
    fn card_from_keys(&mut self) -> Vec<u16> {
        let (size, ways) = (self.game.size(), self.game.ways());
        let keys = self.places.bytes(size.cells() + 1);
        let coin_swaps = keys[size.cells()] < 0;
        let finished_by = |cells: &[usize]| {
            let board = cells.iter().fold(0, |board, &cell| board | size.bit(cell));
            ways.iter().map(|way| way.mask()).filter(|mask| mask & !board == 0).collect_vec()
        };

        let mut order = (0..size.cells()).sorted_by_key(|&cell| keys[cell]).collect_vec();
        let groups = order.chunk_by(|&a, &b| keys[a] == keys[b]).map(<[_]>::len).collect_vec();
        let mut start = 0;
        for group in groups {
            let end = start + group;
            let finished = finished_by(&order[..end]);
            if let (1 | 2, 2) = (finished.len(), group) {
                if coin_swaps {
                    order[start..end].reverse();
                }
            } else if group > 1 {
                // The order of an earlier group changes no count. The kernel stops drawing at the
                // win, so from there on the order comes from the side stream too.
                let mut undrawn = order[start..end].iter().fold(0, |set, cell| set | 1 << cell);
                for turn in start..end {
                    let counts = !finished.is_empty() && finished_by(&order[..turn]).is_empty();
                    let random = if counts { &mut self.settling } else { &mut self.side_stream };
                    order[turn] = take_at_random(&mut undrawn, random);
                }
            }
            if !finished.is_empty() {
                break;
            }
            start = end;
        }
        let mut card = vec![0; size.cells()];
        order.into_iter().zip(1..).for_each(|(cell, turn)| card[cell] = turn);
        card
    }

    /// Gives real numbers to a card that was dealt as turns, and renames the balls to match.
    pub fn number(&mut self, card: &mut Vec<u16>, draw: &mut [u16]) {
        if self.dealing.has_numbers() {
            return;
        }
        let (game, random) = (self.game, &mut self.side_stream);
        let numbered = match &self.tickets {
            Some(dealer) => dealer.deal(random).to_vec(),
            None => {
                let pools = if game.has_ranges() { &Pool::columns(game) } else { &self.pools };
                let places = pools.iter().flat_map(Pool::dice).map(|sides| random.pick(sides));
                card_from_places(game, pools, places.collect())
            }
        };
        let printed = |card: &[u16]| card.iter().copied().filter(|&n| n != 0).collect::<Vec<_>>();
        let mut is_printed = vec![false; game.balls() + 1];
        numbered.iter().for_each(|&number| is_printed[usize::from(number)] = true);
        let mut others =
            draw.iter().copied().filter(|&n| !is_printed[usize::from(n)]).collect_vec();
        draw.fill(0);
        for (turn, number) in printed(card).into_iter().zip(printed(&numbered)) {
            draw[usize::from(turn) - 1] = number;
        }
        for ball in draw.iter_mut().filter(|ball| **ball == 0) {
            *ball = others.swap_remove(random.pick(others.len()));
        }
        *card = numbered;
    }
}

/// Lines each pool's cells up among its other balls, and numbers them by where they end up.
fn card_from_places(game: &Game, pools: &[Pool], places: Vec<usize>) -> Vec<u16> {
    let (mut card, mut places) = (vec![0; game.size().cells()], places.into_iter());
    for pool in pools {
        let mut order = vec![None; pool.balls - pool.cells.len()];
        for (&cell, place) in pool.cells.iter().zip(&mut places) {
            order.insert(place, Some(cell));
        }
        for (number, cell) in (pool.offset + 1..).zip(order) {
            cell.inspect(|&cell| card[cell] = number as u16);
        }
    }
    card
}

#[cfg(test)]
mod tests {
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
            let pools =
                if game.has_ranges() { Pool::columns(&game) } else { vec![Pool::whole(&game)] };
            let rolls =
                pools.iter().flat_map(Pool::dice).map(|sides| 0..sides).multi_cartesian_product();
            let dealt = rolls.map(|places| card_from_places(&game, &pools, places)).collect_vec();
            assert!(dealt.iter().all(|card| game.check_card(card).is_ok()));
            assert!(dealt.iter().all_unique());
            assert_eq!(dealt.len(), cards);
        }
    }
}
