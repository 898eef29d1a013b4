//! A deck: each lane is a trial, and the cards are played one after another.

use fearless_simd::Level;

use super::{Kernel, draws::Shuffler, lanes::Int, race::Race, vector::CardInLane};
use crate::{
    Game,
    control::Control,
    sim::{
        Counts,
        stock::Stock,
        stream::{Block, LANES, Purpose},
    },
};

pub struct GivenCards<'g, T> {
    game: &'g Game,
    stock: Stock<'g>,
    shuffler: Shuffler<T>,
    race: Race<T>,
    counts: Counts,
}

impl<'g, T: Int> GivenCards<'g, T> {
    /// The `stock` must [last a batch](Stock::lasts_a_batch).
    pub fn new(game: &'g Game, stock: Stock<'g>, level: Level) -> Self {
        Self {
            game,
            stock,
            shuffler: Shuffler::new(game, level),
            race: Race::new(game, level),
            counts: Counts::new(game),
        }
    }
}

impl<T: Int> Kernel for GivenCards<'_, T> {
    fn play(
        &mut self,
        block: &Block,
        control: &Control,
        mut credited: Option<&mut Vec<usize>>,
    ) -> usize {
        let Self { game, stock, shuffler, race, counts } = self;
        stock.start(block);
        shuffler.start(block);
        // Random strips have no counts by card, and their first winner is a random one.
        let is_own_deck = game.deck().is_some();
        let mut card_picks = block.generator(Purpose::CardPicks);
        let mut way_picks = block.generator(Purpose::WayPicks);
        for first in (0..block.wanted.end).step_by(LANES) {
            stock.advance(LANES);
            shuffler.shuffle();
            race.run(stock.deck(), shuffler.turns(), control);
            if control.is_stopped() {
                return first;
            }
            let wanted = block.wanted_lanes(first);
            let mut winners = [0; LANES];
            race.for_each_win(|_, lane| winners[lane] += 1);

            let picked = winners.map(|count| if is_own_deck { card_picks.pick(count) } else { 0 });
            let mut seen = [0; LANES];
            let mut entries = [CardInLane::default(); LANES];
            race.for_each_win(|card, lane| {
                let is_credited = seen[lane] == picked[lane];
                if is_credited {
                    entries[lane] = CardInLane::new(card, lane);
                }
                seen[lane] += 1;
                if is_own_deck && wanted.contains(&lane) {
                    counts.cards[card].add_win(winners[lane], is_credited);
                }
            });

            let verdict = race.judge_entries(stock.deck(), &entries);
            for (lane, &winners) in winners[..wanted.end].iter().enumerate() {
                let ways = verdict.finished.get(lane);
                let way = ways.pick(&mut way_picks);
                if wanted.contains(&lane) {
                    counts.add_games(verdict.wins[lane].get(), ways, way, 1);
                    counts.add_winners(winners, 1);
                }
            }
            if let Some(credited) = &mut credited {
                credited.extend(entries[..wanted.end].iter().map(CardInLane::card));
            }
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        self.counts
    }
}
