//! Several new cards on each draw: each lane is a card, and trials follow on without gaps.

use fearless_simd::Level;

use super::{
    Kernel,
    dealer::{Batch, Dealer, dealer_for},
    judge::{Judge, WayList},
    row::Lane,
    vector::{self, Leader},
};
use crate::{
    Game,
    sim::{
        Control, Counts,
        stream::{Block, LANES, Purpose},
    },
};

pub struct Hall<T> {
    cards: usize,
    level: Level,
    dealer: Box<dyn Dealer<T>>,
    judge: Judge<T>,
    counts: Counts,
    /// Games with few winners, which are too many to count in a map.
    few_winners: [u64; 64],
}

impl<T: Lane> Hall<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        Self {
            cards: game.cards(),
            level,
            dealer: dealer_for(game, level),
            judge: Judge::new(game, level),
            counts: Counts::new(game),
            few_winners: [0; 64],
        }
    }

    /// Cuts the next batch into stretches, when `dealt` cards of the current trial are done.
    fn cut(&self, dealt: usize, batch: &mut Batch) {
        let ends = (self.cards - dealt..LANES).step_by(self.cards).chain([LANES]);
        let mut start = 0;
        batch.stretches.clear();
        batch.stretches.extend(ends.map(|end| std::mem::replace(&mut start, end)..end));
        batch.continues = dealt > 0;
    }
}

impl<T: Lane> Kernel for Hall<T> {
    fn play(&mut self, block: &Block, control: &Control) -> usize {
        self.dealer.start(block);
        let mut picks = block.generator(Purpose::WayPicks);
        let mut batch = Batch { stretches: Vec::new(), continues: false };
        let mut leaders = [Leader::default(); LANES];
        let (mut trial, mut dealt) = (0, 0);
        let (mut best, mut finished) = (Leader::default(), WayList::new());

        while trial < block.wanted.end && !control.is_stopped() {
            self.cut(dealt, &mut batch);
            self.dealer.deal(&batch, &mut self.judge);
            vector::leaders(self.level, self.judge.wins(), &batch.stretches, &mut leaders);
            for (stretch, &leader) in batch.stretches.iter().zip(&leaders) {
                // Cards are dealt alike and independently, so the first winner is a random one.
                if dealt == 0 || leader.turn < best.turn {
                    best = leader;
                    self.judge.list_finished(leader.lane, &mut finished);
                } else if leader.turn == best.turn {
                    best.count += leader.count;
                }
                dealt += stretch.len();
                if dealt < self.cards {
                    continue;
                }
                let pick = picks.pick(finished.as_slice().len());
                if block.wanted.contains(&trial) {
                    self.counts.add_games(best.turn, finished.as_slice(), pick, 1);
                    match self.few_winners.get_mut(best.count) {
                        Some(games) => *games += 1,
                        None => self.counts.add_winners(best.count, 1),
                    }
                }
                (trial, dealt) = (trial + 1, 0);
            }
        }
        trial.min(block.wanted.end)
    }

    fn into_counts(mut self: Box<Self>) -> Counts {
        for (winners, games) in self.few_winners.into_iter().enumerate() {
            self.counts.add_winners(winners, games);
        }
        self.counts
    }
}
