//! Plays the nights, and shares them among the workers.

use std::{
    io::{self, Write},
    num::NonZero,
    ops::ControlFlow,
    sync::Mutex,
};

use rayon::prelude::*;

use super::{
    Night, NightSummary, Place,
    files::{GAME_COLUMNS, GameRows},
    knowledge::Knowledge,
    measure::Measure,
    night::NightGame,
    sample::Sample,
    settle::Settlement,
    tally::Tally,
};
use crate::{
    Control,
    csv_file::Csv,
    rare::PlantedGames,
    sim::{Finishers, Simulator, Wanted},
};

/// A rare prize gets its share of a tenth as many nights as there are trials, within these limits.
const FEWEST_PLANTED_NIGHTS: u64 = 1000;
const MOST_PLANTED_NIGHTS: u64 = 4000;
/// But all planted games together have at most this many cards, which is a few seconds of work.
const MOST_PLANTED_CARDS: f64 = 1e7;
/// While games are written, this many bytes of rows may wait, and the workers may take as many.
const MEMORY: usize = 64 << 20;
/// A worker takes at most about this much for each pattern, and for each card with that pattern.
const BYTES_PER_PATTERN: usize = 100_000;
const BYTES_PER_CARD: usize = 64;

impl Night {
    /// Plays the first `trials` nights of `seed`, or fewer if `control` stops it, and sums them up.
    /// There is no summary if no night was played.
    ///
    /// `games` gets a CSV file with a row for each card that wins a prize. Only that can fail.
    pub fn play(
        &self,
        simulator: &Simulator,
        seed: u64,
        trials: u64,
        control: &Control,
        games: Option<&mut dyn Write>,
    ) -> io::Result<Option<NightSummary>> {
        let known = simulator.install(|| Knowledge::new(self, seed, control));
        let rare_prizes = simulator.install(|| known.rare_prizes(trials));
        let rare: u128 = rare_prizes.iter().map(|(prize, _)| 1 << prize).sum();
        let counted = (0..self.offers.len()).filter(|&prize| {
            known.payments(prize).is_none() && self.jackpot_before(prize, rare).is_none()
        });
        let counted = counted.map(|prize| 1 << prize).sum::<u128>() & !rare;
        let setup = Setup { known: &known, simulator, seed, counted };

        let mut samples = Vec::new();
        let mut left_out = 0;
        let shares = rare_prizes.len() as u64;
        for (prize, chance) in rare_prizes {
            let wanted = (trials / 10 / shares).clamp(FEWEST_PLANTED_NIGHTS, MOST_PLANTED_NIGHTS);
            // For each planted game that is kept, as many are played as cards finish in time.
            let cards = self.holders.len() as f64;
            let one_card = known.one_card_by(prize, self.offers[prize].by).unwrap_or(1.0);
            let cards_per_night = cards * cards * one_card / chance.value;
            let affordable = (MOST_PLANTED_CARDS / cards_per_night) as u64 / shares;
            let sample = setup.play(Some(prize), left_out, affordable.clamp(1, wanted), None)?;
            samples.push(Sample { chance, ..sample });
            left_out |= 1 << prize;
        }

        samples.insert(0, setup.play(None, rare, trials, games)?);
        if samples[0].tally.nights == 0 {
            return Ok(None);
        }
        Ok(Some(simulator.install(|| NightSummary::new(&known, &samples, counted, seed, trials))))
    }

    /// For each pattern of a game, the cards that its prizes depend on.
    fn wanted(&self, game: &NightGame) -> Vec<Wanted> {
        let mut wanted = vec![Wanted { places: 0, by: 0 }; game.patterns.len()];
        for offer in game.prizes.iter().map(|&prize| &self.offers[prize]) {
            let wanted = &mut wanted[offer.pattern];
            match offer.terms.place {
                // A lone card that is too late matters only to a jackpot's later nights.
                Place::Nth(place) if self.holders.len() > 1 || offer.terms.is_progressive() => {
                    wanted.places = wanted.places.max(place);
                }
                _ => wanted.by = wanted.by.max(offer.by),
            }
        }
        wanted
    }
}

/// What all the samples of a night are played with.
struct Setup<'n> {
    known: &'n Knowledge<'n>,
    simulator: &'n Simulator,
    seed: u64,
    /// The prizes whose cost only the trials can tell.
    counted: u128,
}

/// Where the draws of one game come from.
enum Draws<'n> {
    Random(Finishers<'n>),
    Planted(PlantedGames<'n>),
}

struct Worker<'n> {
    /// By game.
    draws: Vec<Draws<'n>>,
    settlement: Settlement<'n>,
}

impl<'n> Setup<'n> {
    /// Plays a sample: the trials, or nights on which a card finishes in time for a rare prize.
    fn play(
        &self,
        planted: Option<usize>,
        left_out: u128,
        nights: u64,
        games: Option<&mut dyn Write>,
    ) -> io::Result<Sample<'n>> {
        let Knowledge { night, control, .. } = *self.known;
        let block_size = Finishers::trials_in_a_block(night.cards());
        let idle = Mutex::new(Vec::new());
        let play_block = |block: u64, out: Option<&mut dyn Write>| {
            let worker = idle.lock().expect("no worker has panicked").pop();
            let mut worker = worker.unwrap_or_else(|| self.worker(planted, left_out));
            let first = block * block_size;
            let end = nights.min(first + block_size);
            worker.start(self.seed, planted, block);
            let mut rows = out.map(|out| GameRows { night, trial: first, csv: Csv::headless(out) });
            for _ in first..end {
                worker.play_night(&mut rows)?;
            }
            idle.lock().expect("no worker has panicked").push(worker);
            if planted.is_none() {
                control.add_played(end - first);
            }
            rows.map_or(Ok(()), |mut rows| rows.csv.flush())
        };

        // Blocks are handed out in order and always finished, so a stop leaves no gap.
        let blocks = (0..nights.div_ceil(block_size)).take_while(|_| !control.is_stopped());
        if let Some(out) = games {
            writeln!(out, "{GAME_COLUMNS}")?;
            let patterns: usize = night.games.iter().map(|game| game.patterns.len()).sum();
            let per_worker = patterns * (BYTES_PER_PATTERN + BYTES_PER_CARD * night.holders.len());
            let threads = NonZero::new((MEMORY / per_worker).clamp(1, self.simulator.threads()));
            let workers =
                Simulator::with(threads, self.simulator.simd()).map_err(io::Error::other)?;
            workers.blocks_in_order(
                blocks,
                MEMORY,
                |block, pages| play_block(block, Some(pages)),
                |text| out.write_all(text).map(ControlFlow::Continue),
                drop,
            )?;
        } else {
            let play = || blocks.par_bridge().try_for_each(|block| play_block(block, None));
            self.simulator.install(play)?;
        }
        let mut tally = Tally::new(night);
        for worker in idle.into_inner().expect("no worker has panicked") {
            tally.merge(&worker.settlement.tally);
        }
        Ok(Sample { night, planted, chance: Measure::exact(1.0), left_out, tally })
    }

    fn worker(&self, planted: Option<usize>, left_out: u128) -> Worker<'n> {
        let night = self.known.night;
        let mut draws = Vec::new();
        for game in &night.games {
            draws.push(Draws::Random(Finishers::new(
                self.simulator,
                &game.patterns,
                &night.wanted(game),
            )));
        }
        if let Some(prize) = planted {
            let offer = &night.offers[prize];
            let estimator = self.known.estimator(prize).expect("a rare prize has an estimator");
            let patterns = &night.games[offer.game].patterns;
            draws[offer.game] =
                Draws::Planted(PlantedGames::new(estimator, offer.by, patterns, offer.pattern));
        }
        Worker { draws, settlement: Settlement::new(night, self.counted, left_out) }
    }
}

impl Worker<'_> {
    /// Each game of each sample has blocks of random numbers of its own. The first game of the
    /// trials has the seed's first blocks, so more games leave its draws as they are.
    fn start(&mut self, seed: u64, planted: Option<usize>, block: u64) {
        let sample = planted.map_or(0, |prize| prize as u64 + 1);
        for (game, draws) in (0..).zip(&mut self.draws) {
            let block = block + (game << 44) + (sample << 51);
            match draws {
                Draws::Random(draws) => draws.start(seed, block),
                Draws::Planted(draws) => draws.start(seed, block),
            }
        }
    }

    #[inline]
    fn play_night(&mut self, rows: &mut Option<GameRows>) -> io::Result<()> {
        for (game, draws) in self.draws.iter_mut().enumerate() {
            let finishes = match draws {
                Draws::Random(draws) => draws.next(),
                Draws::Planted(draws) => draws.next(),
            };
            if !finishes.iter().all(Vec::is_empty) {
                self.settlement.pay_game(game, finishes, rows)?;
            }
        }
        self.settlement.end_night();
        if let Some(rows) = rows {
            rows.trial += 1;
        }
        Ok(())
    }
}
