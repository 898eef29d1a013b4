//! Several new cards on each draw: each lane is a card, and trials follow on without gaps.
//!
//! So a trial may span many batches, or a batch hold many trials. The lanes of a batch that belong
//! to one trial are a *stretch*.

use fearless_simd::Level;

use super::{
    Kernel,
    dealer::{Dealer, dealer_for},
    judge::Judge,
    lanes::Int,
    vector::{self, Leader, Stretches},
};
use crate::{
    Game, TurnTable,
    control::Control,
    sim::{
        Counts,
        counts::WaySet,
        stream::{Block, LANES, Purpose, Sfc64},
    },
};

pub struct Hall<'g, T> {
    cards: usize,
    level: Level,
    dealer: Box<dyn Dealer<T> + 'g>,
    judge: Judge<T>,
    counts: Counts,
    /// The games that finished just one way. They are the same under every tie rule.
    by_lone_way: TurnTable<u64>,
    /// The games by their number of winners, while that is small. A map would be slow.
    by_winners: [u64; 64],
}

impl<'g, T: Int> Hall<'g, T> {
    pub fn new(game: &'g Game, level: Level) -> Self {
        Self {
            cards: game.cards(),
            level,
            dealer: dealer_for(std::slice::from_ref(game), level),
            judge: Judge::new(game, level),
            counts: Counts::new(game),
            by_lone_way: TurnTable::zeros(game),
            by_winners: [0; 64],
        }
    }

    /// A trial that is not wanted still takes its pick from the stream.
    #[inline(always)]
    fn end_trial(&mut self, leader: Leader, ways: WaySet, picks: &mut Sfc64, is_wanted: bool) {
        let games = u64::from(is_wanted);
        match ways.lone() {
            Some(way) => self.by_lone_way[(leader.turn, way)] += games,
            None => self.counts.add_games(leader.turn, ways, ways.pick(picks), games),
        }
        match self.by_winners.get_mut(leader.cards) {
            Some(count) => *count += games,
            None => self.counts.add_winners(leader.cards, games),
        }
    }
}

impl<T: Int> Kernel for Hall<'_, T> {
    fn play(
        &mut self,
        block: &Block,
        control: &Control,
        mut credited: Option<&mut Vec<usize>>,
    ) -> usize {
        self.dealer.start(block);
        let mut picks = block.generator(Purpose::WayPicks);
        let mut stretches = Stretches::new(self.cards);
        let mut leaders = [Leader::NONE; LANES];
        let mut trial = 0;
        // The trial's leader among its cards so far, and the ways which that card finished.
        let mut best = Leader::NONE;
        let mut ways = WaySet(0);
        // The cards of the block before this batch, and before the leader.
        let mut dealt = 0;
        let mut before_best = 0;

        while trial < block.wanted.end && !control.is_stopped() {
            stretches.advance();
            self.dealer.deal_to(&mut self.judge, &stretches);
            vector::leaders(self.level, &self.judge.wins, stretches.ends(), &mut leaders);
            for (stretch, &leader) in leaders[..stretches.ends().len()].iter().enumerate() {
                // Cards are dealt alike and independently, so the first winner is a random one. So
                // are strips, and no ball is on two tickets of one strip.
                if leader.turn < best.turn {
                    best = leader;
                    ways = self.judge.finished.get(leader.lane);
                    before_best = dealt + leader.lane;
                } else if leader.turn == best.turn {
                    best.cards += leader.cards;
                }
                if stretch == stretches.trials_ended() {
                    break;
                }
                self.end_trial(best, ways, &mut picks, block.wanted.contains(&trial));
                if let Some(credited) = &mut credited {
                    credited.push(before_best % self.cards);
                }
                trial += 1;
                best = Leader::NONE;
            }
            dealt += LANES;
        }
        trial.min(block.wanted.end)
    }

    fn into_counts(mut self: Box<Self>) -> Counts {
        for (turn, games) in (1..).zip(self.by_lone_way.turns()) {
            for (way, &games) in games.iter().enumerate() {
                self.counts.add_games(turn, WaySet(1 << way), way, games);
            }
        }
        for (winners, games) in self.by_winners.into_iter().enumerate() {
            self.counts.add_winners(winners, games);
        }
        self.counts
    }
}
