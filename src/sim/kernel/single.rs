//! One card: each lane is a trial.

use fearless_simd::Level;

use super::{
    Kernel,
    judge::{Judge, WayList},
    lanes_in,
    roller::Roller,
    row::{Lane, Row},
    vector::{self, Finishes},
};
use crate::{
    Game, Table,
    sim::{
        Control, Counts,
        deal::Pool,
        dice::{self, Cup},
        stream::{Block, LANES, Purpose, Sfc64},
    },
};

/// Room for any game. A fixed power of two needs no bounds check, and unused pages cost nothing.
const BINS: usize = ((Game::MAX_BALLS + 1) * Game::MAX_WAYS).next_power_of_two();

pub struct Single<'g, T> {
    game: &'g Game,
    level: Level,
    cups: Vec<Cup>,
    places: Vec<Row<T>>,
    judge: Judge<T>,
    /// Games that one way won alone, at `turn * ways + way`. Every tie rule agrees on these.
    /// Other games land in bin 0, which is never read.
    sole: Box<[u64; BINS]>,
    tied: Counts,
}

impl<'g, T: Lane> Single<'g, T> {
    pub fn new(game: &'g Game, level: Level) -> Self {
        let pool = Pool::whole(game);
        Self {
            game,
            level,
            cups: dice::pack(pool.dice()),
            places: Row::many(pool.cells.len()),
            judge: Judge::new(game, level),
            sole: bytemuck::zeroed_box(),
            tied: Counts::new(game),
        }
    }
}

/// A trial that is not wanted has no turn, but still takes its pick from the stream.
#[inline(always)]
fn count_tie(counts: &mut Counts, turn: Option<usize>, ways: &[u8], picks: &mut Sfc64) {
    let pick = picks.pick(ways.len());
    if let Some(turn) = turn {
        counts.add_game(turn, ways, pick);
    }
}

impl<T: Lane> Kernel for Single<'_, T> {
    fn play(&mut self, block: &Block, _: &Control) -> usize {
        let mut roller = Roller::new(self.level, block, Purpose::Cards);
        let mut picks = block.generator(Purpose::WayPicks);
        let (mut bins, mut listed) = ([0; LANES], WayList::new());
        let mut finishes = Finishes { count: Row::new(), first: Row::new(), last: Row::new() };
        let ways = self.game.ways().len();
        for first in (0..block.wanted.end).step_by(LANES) {
            roller.roll(&self.cups, &mut self.places);
            self.judge.judge_places(&self.places);
            let (wins, wanted) = (self.judge.wins(), block.wanted_lanes(first));
            let tied = vector::finishes(self.level, self.judge.ways(), wins, &mut finishes);
            vector::bins(self.level, wins, &finishes.last, ways as u8, &mut bins);

            for lane in lanes_in(tied) {
                bins[lane] = 0;
                let pair = [finishes.first[lane].get() as u8, finishes.last[lane].get() as u8];
                let turn = Some(wins[lane].get()).filter(|_| wanted.contains(&lane));
                if finishes.count[lane].get() == 2 {
                    count_tie(&mut self.tied, turn, &pair, &mut picks);
                } else {
                    self.judge.list_finished(lane, &mut listed);
                    count_tie(&mut self.tied, turn, listed.as_slice(), &mut picks);
                }
            }
            let (sole, (eights, rest)) = (&mut *self.sole, bins[wanted].as_chunks::<8>());
            eights.iter().for_each(|bins| bins.iter().for_each(|&bin| sole[bin as usize % BINS] += 1));
            rest.iter().for_each(|&bin| sole[bin as usize] += 1);
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        let ways = self.game.ways().len();
        let sole = Table::from_fn(self.game, |turn, way| self.sole[turn * ways + way]);
        let mut counts = self.tied;
        for table in [&mut counts.fair, &mut counts.priority, &mut counts.all] {
            table.add(&sole);
        }
        counts.add_winners(1, counts.trials());
        counts
    }
}
