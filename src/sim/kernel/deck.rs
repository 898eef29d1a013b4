//! Given cards: each lane is a trial, and the cards are played one after another.

use fearless_simd::Level;

use super::{Kernel, lanes::Int, race::Race, vector::CardInLane};
use crate::{
    Deck, Game,
    sim::{
        Control, Counts,
        stream::{Block, LANES, Purpose},
    },
};

pub struct GivenCards<'g, T> {
    race: Race<'g, T>,
    counts: Counts,
}

impl<'g, T: Int> GivenCards<'g, T> {
    pub fn new(game: &'g Game, deck: &'g Deck, level: Level) -> Self {
        Self { race: Race::new(game, deck, level), counts: Counts::new(game) }
    }
}

impl<T: Int> Kernel for GivenCards<'_, T> {
    fn play(
        &mut self,
        block: &Block,
        control: &Control,
        mut credited: Option<&mut Vec<usize>>,
    ) -> usize {
        let Self { race, counts } = self;
        race.start(block);
        let mut card_picks = block.generator(Purpose::CardPicks);
        let mut way_picks = block.generator(Purpose::WayPicks);
        for first in (0..block.wanted.end).step_by(LANES) {
            if race.run(control).is_none() {
                return first;
            }
            let wanted = block.wanted_lanes(first);
            let mut winners = [0; LANES];
            race.for_each_win(|_, lane| winners[lane] += 1);

            let picked = winners.map(|winners| card_picks.pick(winners));
            let (mut seen, mut entries) = ([0; LANES], [CardInLane::default(); LANES]);
            race.for_each_win(|card, lane| {
                if seen[lane] == picked[lane] {
                    entries[lane] = CardInLane::new(card, lane);
                }
                seen[lane] += 1;
                if wanted.contains(&lane) {
                    counts.cards[card].add_win(winners[lane]);
                }
            });

            let verdict = race.judge_entries(&entries);
            for (lane, entry) in entries[..wanted.end].iter().enumerate() {
                let ways = verdict.finished.get(lane);
                let way = ways.pick(&mut way_picks);
                if wanted.contains(&lane) {
                    counts.add_games(verdict.wins[lane].get(), ways, way, 1);
                    counts.add_winners(winners[lane], 1);
                    counts.cards[entry.card()].credited += 1;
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
