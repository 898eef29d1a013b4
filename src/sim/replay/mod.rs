//! The plain way to play trials: one card at a time, ball by ball. The kernels must agree with it.

mod dealer;
mod keys;
mod marking;
mod reader;

use std::ops::Range;

pub(super) use self::reader::LaneReader;
use self::{
    dealer::PlainDealer,
    marking::{Marker, Win},
};
use super::stream::{Block, Purpose, Sfc64, blocks_of, trials_in_a_block};
use crate::Game;

/// A trace deals a card for every trial, so lists of cells are arrays of this length on the stack.
const MOST_CELLS: usize = u64::BITS as usize;

/// One game, as played on the card that is credited with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// Its place in the run, from 0.
    pub index: u64,
    /// The balls up to the win. There are as many as the game had turns.
    pub draws: Vec<u16>,
    /// The card's numbers, row by row, with 0 for a free cell or a ticket's blank.
    pub card: Vec<u16>,
    /// The card's marks, as [`Size::bit`](crate::Size::bit) lays them out.
    pub board: u64,
    /// The ways that the last ball finished, as places in [`Game::ways`].
    pub ways: Vec<usize>,
    /// The one of `ways` that the fair tie rule credits.
    pub fair_way: usize,
    /// The places in the hall or deck, from 0, of all cards that won on the last ball.
    pub winners: Vec<usize>,
    /// The one of `winners` that is described here.
    pub credited: usize,
}

/// Plays, slowly and in order, the very trials that a [`Simulator`](super::Simulator) counts.
///
/// ```
/// use bingosim::{Board, Game, sim::replay};
///
/// for trial in replay(&Game::default(), 42, 0..10) {
///     assert!(Board::new(trial.board).has_bingo().is_some());
/// }
/// ```
pub fn replay(game: &Game, seed: u64, trials: Range<u64>) -> impl Iterator<Item = Trial> {
    blocks_of(game, &trials).flat_map(move |index| {
        let block = Block::new(game, seed, index, &trials);
        let mut replay = BlockReplay::new(game, &block);
        (0..block.wanted.end).map(move |_| replay.play()).skip(block.wanted.start)
    })
}

/// Plays the trials of one block, from its first.
pub(super) struct BlockReplay<'g> {
    game: &'g Game,
    next_trial: u64,
    dealer: PlainDealer<'g>,
    marker: Marker<'g>,
    card_picks: Sfc64,
    way_picks: Sfc64,
    /// Only a game of one random card has these.
    way_coins: Option<LaneReader>,
}

impl<'g> BlockReplay<'g> {
    pub fn new(game: &'g Game, block: &Block) -> Self {
        let mut way_coins = None;
        if game.cards() == 1 && game.deck().is_none() {
            way_coins = Some(LaneReader::new([], block, Purpose::WayCoins));
        }
        Self {
            game,
            next_trial: block.index * trials_in_a_block(game) as u64,
            dealer: PlainDealer::new(game, block),
            marker: Marker::new(game),
            card_picks: block.generator(Purpose::CardPicks),
            way_picks: block.generator(Purpose::WayPicks),
            way_coins,
        }
    }

    /// Plays every card of the next trial.
    fn play(&mut self) -> Trial {
        let draws = self.dealer.draw();
        let mut winners = Vec::new();
        let mut last_turn = draws.len();
        for place in 0..self.game.cards() {
            let card = self.dealer.card(place, &self.marker);
            if let Some(win) = self.marker.play(&card, &draws[..last_turn]) {
                if win.turn < last_turn {
                    winners.clear();
                }
                last_turn = win.turn;
                winners.push((place, card));
            }
        }
        // Random cards are dealt alike, so the first winner among them is a random one.
        let pick = if self.game.deck().is_some() { self.card_picks.pick(winners.len()) } else { 0 };
        let places = winners.iter().map(|(place, _)| *place).collect();
        let (credited, card) = winners.swap_remove(pick);
        Trial { winners: places, ..self.describe(credited, card, draws) }
    }

    /// Plays only the card that the next trial is known to credit, and leaves `winners` empty.
    pub fn play_only(&mut self, credited: usize) -> Trial {
        let draws = self.dealer.draw();
        self.dealer.skip_cards(credited);
        let card = self.dealer.card(credited, &self.marker);
        self.dealer.skip_cards(self.game.cards() - credited - 1);
        self.describe(credited, card, draws)
    }

    fn describe(&mut self, credited: usize, mut card: Vec<u16>, mut draws: Vec<u16>) -> Trial {
        self.dealer.number(&mut card, &mut draws);
        let Win { turn, board, ways } = self.marker.play(&card, &draws).expect("it has won");
        draws.truncate(turn);
        let coin = self.way_coins.as_mut().and_then(|coins| coins.bytes(1).next());
        let fair_way = match (coin, ways.len()) {
            (Some(coin), 2) => ways[usize::from(coin < 0)],
            _ => ways[self.way_picks.pick(ways.len())],
        };
        let index = self.next_trial;
        self.next_trial += 1;
        Trial { index, draws, card, board, ways, fair_way, winners: Vec::new(), credited }
    }
}
