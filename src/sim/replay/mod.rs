//! The plain way to play trials: one card at a time, ball by ball. The kernels must agree with it.

mod reader;
mod source;

use std::ops::Range;

use itertools::Itertools;

pub(super) use self::reader::LaneReader;
use self::source::Source;
use super::stream::{Block, Purpose, blocks_of, trials_in_a_block};
use crate::{Game, Way};

/// One game, as played on the card that is credited with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
        let first = index * trials_in_a_block(game) as u64;
        let mut source = Source::new(game, &block);
        let mut card_picks = block.generator(Purpose::CardPicks);
        let mut way_picks = block.generator(Purpose::WayPicks);
        let has_one_random_card = game.cards() == 1 && game.deck().is_none();
        let mut coins = has_one_random_card.then(|| LaneReader::new([], &block, Purpose::WayCoins));

        let play = move |index| {
            let mut draws = source.draw();
            let mut winners = winners(game, &mut source, &draws);
            // Random cards are dealt alike, so the first winner among them is a random one.
            let pick = if game.deck().is_some() { card_picks.pick(winners.len()) } else { 0 };
            let places = winners.iter().map(|(place, _)| *place).collect();
            let (credited, mut card) = winners.swap_remove(pick);

            source.number(&mut card, &mut draws);
            let Win { turn, board, ways } = play_card(game, &card, &draws).expect("it has won");
            draws.truncate(turn);
            let fair_way = match (coins.as_mut().map(|coins| coins.bytes(1)[0] < 0), ways.len()) {
                (Some(picks_last), 2) => ways[usize::from(picks_last)],
                _ => ways[way_picks.pick(ways.len())],
            };
            Trial { index, draws, card, board, ways, fair_way, winners: places, credited }
        };
        (first..first + block.wanted.end as u64).map(play).skip(block.wanted.start)
    })
}

/// The place and numbers of each card that wins first.
fn winners(game: &Game, source: &mut Source, draws: &[u16]) -> Vec<(usize, Vec<u16>)> {
    let (mut winners, mut last_turn) = (Vec::new(), draws.len());
    for place in 0..game.cards() {
        let card = source.card(place);
        if let Some(win) = play_card(game, &card, &draws[..last_turn]) {
            if win.turn < last_turn {
                winners.clear();
            }
            last_turn = win.turn;
            winners.push((place, card));
        }
    }
    winners
}

struct Win {
    turn: usize,
    board: u64,
    ways: Vec<usize>,
}

fn play_card(game: &Game, card: &[u16], draws: &[u16]) -> Option<Win> {
    let cells_by_ball = |card: &[u16]| {
        let mut holding = vec![0; game.balls() + 1];
        for (cell, &ball) in card.iter().enumerate() {
            holding[usize::from(ball)] |= game.size().bit(cell);
        }
        holding
    };
    let packed = cells_by_ball(&game.packed(card));
    let mut marked = packed[0];
    for (turn, &ball) in (1..).zip(draws) {
        let before = marked;
        marked |= packed[usize::from(ball)];
        if marked != before && game.is_won(marked) {
            let is_new = |way: &Way| way.is_finished(marked) && !way.is_finished(before);
            let ways = game.ways().iter().positions(is_new).collect();
            let printed = cells_by_ball(card);
            let drawn = draws[..turn].iter().map(|&ball| printed[usize::from(ball)]);
            return Some(Win { turn, board: drawn.fold(printed[0], |a, b| a | b), ways });
        }
    }
    None
}
