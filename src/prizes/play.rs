//! Shares the games of an evening among the workers.

use std::{
    io::{self, Write},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use itertools::Itertools;
use rayon::prelude::*;

use super::{Evening, Place, Tally, evening::Offer, files, settle::Settlement};
use crate::{
    rare::Estimator,
    sim::{CardTurns, Control, Simulator},
    summary::{Figure, is_thin},
};

/// The games are cut into blocks of about this many cards, each with its own random numbers. So
/// this is part of the promise that a seed always gives the same games.
const CARDS_IN_A_BLOCK: usize = 1 << 17;
/// The blocks whose rows each worker holds before they are written.
const BLOCKS_HELD: u64 = 4;

struct Worker<'e> {
    cards: Box<dyn CardTurns + 'e>,
    settlement: Settlement<'e>,
    tally: Tally,
    /// Blocks of rows that wait to be written, each with its first trial.
    rows: Vec<(u64, Vec<u8>)>,
}

impl Evening {
    /// Plays the first `trials` games of `seed`, or fewer if `control` stops it.
    ///
    /// `games` gets a CSV file with a row for each card that wins a prize. Only that can fail.
    pub fn play(
        &self,
        simulator: &Simulator,
        seed: u64,
        trials: u64,
        control: &Control,
        mut games: Option<&mut dyn Write>,
    ) -> io::Result<Tally> {
        let rare_chance = |offer| self.rare_chance(offer, seed, trials, control);
        let rare_chances = simulator.install(|| self.offers.iter().map(rare_chance).collect_vec());
        let mut tally = Tally::new(seed, trials, &rare_chances);

        let blocks = trials.div_ceil(self.trials_in_a_block());
        let new_worker = |_| Worker {
            cards: simulator.card_turns(&self.games),
            settlement: Settlement::new(self, simulator.level),
            tally: tally.clone(),
            rows: Vec::new(),
        };
        let mut workers = (0..blocks.min(simulator.threads() as u64)).map(new_worker).collect_vec();
        let wants_rows = games.is_some();
        // Rows must be written in order, so the workers then pause after each round of blocks.
        let round = if wants_rows { BLOCKS_HELD * workers.len() as u64 } else { blocks };

        games.iter_mut().try_for_each(|out| writeln!(out, "{}", files::GAME_COLUMNS))?;
        let mut first = 0;
        while first < blocks && !control.is_stopped() {
            // Blocks are handed out in order and always finished, so a stop leaves no gap.
            let (next, end) = (AtomicU64::new(first), blocks.min(first + round));
            let work = |worker: &mut Worker| {
                while !control.is_stopped()
                    && let block = next.fetch_add(1, Relaxed)
                    && block < end
                {
                    control.add_played(self.play_block(worker, block, wants_rows));
                }
            };
            simulator.install(|| workers.par_iter_mut().for_each(work));
            let held = workers.iter_mut().flat_map(|worker| worker.rows.drain(..));
            for (_, rows) in held.sorted_unstable_by_key(|&(first_trial, _)| first_trial) {
                games.iter_mut().try_for_each(|out| out.write_all(&rows))?;
            }
            first = end;
        }
        workers.iter().for_each(|worker| tally.merge(&worker.tally));
        Ok(tally)
    }

    fn trials_in_a_block(&self) -> u64 {
        (CARDS_IN_A_BLOCK / self.game().cards()).max(1) as u64
    }

    /// Plays a block, and says how many games that was.
    fn play_block(&self, worker: &mut Worker, block: u64, wants_rows: bool) -> u64 {
        let Worker { cards, settlement, tally, rows } = worker;
        let first = block * self.trials_in_a_block();
        let trials = self.trials_in_a_block().min(tally.trials_asked - first);
        let (mut trial, mut bytes) = (first, Vec::new());
        let mut writer = wants_rows.then(|| files::GameRows::new(self, &mut bytes));
        cards.play(tally.seed, block, trials as usize, &mut |turns| {
            settlement.settle(turns);
            tally.count(self, settlement);
            writer.iter_mut().for_each(|writer| writer.add(trial, settlement));
            trial += 1;
        });
        drop(writer);
        rows.extend(wants_rows.then_some((first, bytes)));
        trials
    }

    /// The chance of a jackpot, if too few of the games would win it to measure that.
    ///
    /// That is decided by an estimate of its own. To keep a figure because it came out low, or to
    /// choose by how often the prize was won, would bias the result.
    fn rare_chance(
        &self,
        offer: &Offer,
        seed: u64,
        trials: u64,
        control: &Control,
    ) -> Option<Figure> {
        if offer.place != Place::Nth(1) || self.is_certain(offer) {
            return None;
        }
        let estimate = |seed| {
            let estimator = Estimator::new(&self.games[offer.game], seed).ok()?;
            estimator.chance_by(offer.by, control).ok().map(Figure::from)
        };
        estimate(!seed).filter(|chance| is_thin(chance.value, trials))?;
        estimate(seed)
    }
}
