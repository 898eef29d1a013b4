//! One card: each lane is a trial.

use fearless_simd::Level;

use super::{
    Kernel,
    judge::{Judge, WayList},
    lanes_in,
    roller::Roller,
    row::{Lane, Row},
    vector,
};
use crate::{
    Game, Table,
    sim::{
        Control, Counts,
        deal::Pool,
        dice::{self, Cup},
        stream::{Block, LANES, Purpose},
    },
};

pub struct Single<'g, T> {
    game: &'g Game,
    level: Level,
    cups: Vec<Cup>,
    places: Vec<Row<T>>,
    judge: Judge<T>,
    /// Games that one way won alone, at `turn * ways + way`. Every tie rule agrees on these.
    sole: Vec<u64>,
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
            sole: vec![0; (game.balls() + 1) * game.ways().len()],
            tied: Counts::new(game),
        }
    }
}

impl<T: Lane> Kernel for Single<'_, T> {
    fn play(&mut self, block: &Block, _: &Control) -> usize {
        let mut roller = Roller::new(self.level, block, Purpose::Cards);
        let mut picks = block.generator(Purpose::WayPicks);
        let (mut bins, mut finished) = ([0; LANES], WayList::new());
        for first in (0..block.wanted.end).step_by(LANES) {
            roller.roll(&self.cups, &mut self.places);
            self.judge.judge_places(&self.places);
            let (ways, wins) = (self.judge.ways(), self.judge.wins());
            let tied = vector::bin_sole_ways(self.level, ways, wins, &mut bins);

            let wanted = block.wanted_lanes(first);
            let sole = &mut self.sole[..];
            for &bin in &bins[wanted.clone()] {
                sole[bin as usize] += 1;
            }
            for lane in lanes_in(tied) {
                self.judge.list_finished(lane, &mut finished);
                let pick = picks.pick(finished.as_slice().len());
                if wanted.contains(&lane) {
                    self.tied.add_game(wins[lane].get(), finished.as_slice(), pick);
                }
            }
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
