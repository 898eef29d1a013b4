//! Draws the balls for one turn, and scores each draw.
//!
//! A *pilot* finds out how many draws are needed, and the estimate comes from that many new ones.
//! To stop as soon as the interval was narrow enough would bias it.

use rayon::prelude::*;

use super::{Estimator, RareError, cards::CardsInPlay, winning_sets::WinsByTurn};
use crate::{
    control::Control,
    exact::WinTest,
    sim::{bits_in, stream::Sfc64},
    stats::{Estimate, Z},
};

/// The draws in a batch. In a hall they share cards, so only whole batches are independent.
const BATCH: usize = 256;
/// The pilot doubles from this many batches until its interval is within `PILOT_MARGIN`.
const FIRST_BATCHES: u64 = 2;
const PILOT_MARGIN: f64 = 0.024;
/// Sixteen times the pilot's draws give a quarter of its margin: 0.6%, with room below 1%.
const BATCHES_PER_PILOT_BATCH: u64 = 16;
/// Above this chance, plain draws vary less than those with a planted winner.
const COMMON: f64 = 0.85;
/// The most cards to test for one estimate, which is some minutes of work.
const MOST_WORK: u64 = 5_000_000_000;
/// Drawing the balls for a batch takes about as long as testing this many cards.
const WORK_OF_DRAWING: u64 = 4000;
/// The words that have a bit for each draw of a batch.
const WORDS: usize = BATCH / 64;

#[derive(Clone, Copy, PartialEq)]
enum Sampling {
    /// One card is made to win. The score is 1 over the number of winners.
    Planted,
    /// The score is 1 if any card wins.
    Plain,
}

pub(super) struct Sampler<'a> {
    estimator: &'a Estimator<'a>,
    one_card: WinsByTurn<'a>,
    test: WinTest,
    /// The cell of each of a card's numbers.
    cells: Vec<usize>,
    control: &'a Control,
}

impl<'a> Sampler<'a> {
    pub fn new(estimator: &'a Estimator, turn: usize, control: &'a Control) -> Self {
        let game = estimator.game;
        Self {
            estimator,
            one_card: estimator.winning_sets.by(turn),
            test: WinTest::new(game),
            cells: game.size().cells_in(game.numbered_cells()).collect(),
            control,
        }
    }

    /// The chance that any card has won, which adds `progress` to the control as it is found.
    pub fn estimate(&self, progress: f64) -> Result<Estimate, RareError> {
        let sum_over_cards = self.estimator.upper_bound(self.one_card.turn);
        let is_common = sum_over_cards > COMMON
            && self.score(Sampling::Plain, 0, FIRST_BATCHES, 0.0)?.mean().value > COMMON;
        let sampling = if is_common { Sampling::Plain } else { Sampling::Planted };

        let mut batches = FIRST_BATCHES;
        let mut pilot = self.score(sampling, 0, batches, 0.0)?;
        while pilot.relative_margin() > PILOT_MARGIN {
            let work_of_a_batch = self.estimator.cards.count() as u64 + WORK_OF_DRAWING;
            if 2 * batches * BATCHES_PER_PILOT_BATCH * work_of_a_batch > MOST_WORK {
                return Err(RareError::TooMuchWork);
            }
            pilot.add(&self.score(sampling, batches, batches, 0.0)?);
            batches *= 2;
        }

        let mean =
            self.score(sampling, batches, batches * BATCHES_PER_PILOT_BATCH, progress)?.mean();
        let scale = if is_common { 1.0 } else { sum_over_cards };
        let value = scale * mean.value;
        // Any card is at least as likely to win as one card, and at most sure to.
        let low = (scale * mean.low).max(self.one_card.chance.min(value));
        let high = (scale * mean.high).min(value.max(1.0));
        Ok(Estimate { value, low, high })
    }

    /// The scores of `count` batches from the `first`, added in order on any number of threads.
    fn score(
        &self,
        sampling: Sampling,
        first: u64,
        count: u64,
        progress: f64,
    ) -> Result<Scores, RareError> {
        const AT_ONCE: u32 = 1024;
        let mut total = Scores::default();
        for start in (0..count).step_by(AT_ONCE as usize) {
            let score = |offset: u32| {
                if self.control.is_stopped() {
                    return Err(RareError::Stopped);
                }
                let scores = self.batch(sampling, first + start + u64::from(offset));
                self.control.add_solved(progress / count as f64);
                Ok(scores)
            };
            let offsets = 0..(count - start).min(AT_ONCE.into()) as u32;
            for scores in offsets.into_par_iter().map(score).collect::<Vec<_>>() {
                total.add(&scores?);
            }
        }
        Ok(total)
    }

    /// Scores all the draws of a batch at once.
    fn batch(&self, sampling: Sampling, index: u64) -> Scores {
        let mut random = generator(self.estimator.seed, b"rare", self.one_card.turn, index);
        let strips = CardsInPlay::deal_strips(self.estimator.game, &mut random);
        let cards = strips.as_ref().unwrap_or(&self.estimator.cards);
        let out = self.draw(cards, sampling, &mut random);

        // Among given cards, the loop finds the planted winner. In a hall it is a new card for each
        // draw, which is counted here; the other cards are dealt once for the batch.
        let are_given = matches!(cards, CardsInPlay::Given { .. });
        let set_apart = usize::from(sampling == Sampling::Planted && !are_given);
        let mut winners = [set_apart; BATCH];
        let mut markings = [[0; WORDS]; 64];
        let mut card = Vec::new();
        for place in set_apart..cards.count() {
            cards.fetch(place, &mut random, &mut card);
            for (&cell, &number) in self.cells.iter().zip(&card) {
                markings[cell] = out[usize::from(number)];
            }
            let wins = self.test.wins(&markings);
            for (wins, winners) in wins.into_iter().zip(winners.chunks_mut(64)) {
                bits_in(wins).for_each(|draw| winners[draw] += 1);
            }
        }
        Scores::of_batch(&winners.map(|winners| match sampling {
            Sampling::Planted => 1.0 / winners as f64,
            Sampling::Plain => f64::from(winners > 0),
        }))
    }

    /// By ball, a bit for each draw of a batch that has it out by the turn.
    fn draw(
        &self,
        cards: &CardsInPlay,
        sampling: Sampling,
        random: &mut Sfc64,
    ) -> Vec<[u64; WORDS]> {
        let balls = self.estimator.game.balls();
        let mut out = vec![[0; WORDS]; balls + 1];
        let mut bag = Vec::from_iter(1..=balls);
        let mut card = Vec::new();
        // By ball, the last draw whose planted card held it. Such a ball is already in or out.
        let mut planted_in = vec![None; balls + 1];
        for draw in 0..BATCH {
            let word = draw / 64;
            let bit = 1 << (draw % 64);
            let mut to_draw = self.one_card.turn;
            if sampling == Sampling::Planted {
                cards.fetch(random.pick(cards.count()), random, &mut card);
                let marked = self.one_card.pick(random);
                to_draw -= marked.count_ones() as usize;
                for (cell, &number) in self.cells.iter().zip(&card) {
                    planted_in[usize::from(number)] = Some(draw);
                    out[usize::from(number)][word] |= bit * (marked >> cell & 1);
                }
            }
            let mut taken = 0;
            while to_draw > 0 {
                random.shuffle_front(&mut bag[taken..], 1);
                if planted_in[bag[taken]] != Some(draw) {
                    out[bag[taken]][word] |= bit;
                    to_draw -= 1;
                }
                taken += 1;
            }
        }
        out
    }
}

/// The keys of trials and of dealt cards end in zeros, so none is the same as one with a `purpose`.
pub(super) fn generator(seed: u64, purpose: &[u8; 4], turn: usize, index: u64) -> Sfc64 {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[16..24].copy_from_slice(&(turn as u64).to_le_bytes());
    key[28..].copy_from_slice(purpose);
    Sfc64::supply(key, index)()
}

/// The mean of scores from 0 to 1, with an interval that holds even if they have all been equal.
#[derive(Clone, Default)]
struct Scores {
    batches: f64,
    sum: f64,
    sum_of_squares: f64,
    sum_of_squared_batch_means: f64,
}

impl Scores {
    fn of_batch(scores: &[f64; BATCH]) -> Self {
        let sum: f64 = scores.iter().sum();
        let mean = sum / BATCH as f64;
        Self {
            batches: 1.0,
            sum,
            sum_of_squares: scores.iter().map(|score| score * score).sum(),
            sum_of_squared_batch_means: mean * mean,
        }
    }

    fn add(&mut self, other: &Self) {
        self.batches += other.batches;
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
        self.sum_of_squared_batch_means += other.sum_of_squared_batch_means;
    }

    /// The normal interval, widened for what the draws may have missed.
    ///
    /// A score that comes up once in as many draws as were made is often not seen at all, and the
    /// variance then says nothing of it. So the lower end allows for about four more scores of 0,
    /// and the upper end for four more of 1, much as Wilson's interval does for a share.
    fn mean(&self) -> Estimate {
        let draws = self.batches * BATCH as f64;
        let value = self.sum / draws;
        let variance = |squares: f64, count: f64| (squares / count - value * value) / (count - 1.0);
        // Batches vary at least as much as independent draws would, but a few show that poorly.
        let by_batches = variance(self.sum_of_squared_batch_means, self.batches);
        let by_draws = variance(self.sum_of_squares, draws);
        let margin = Z * by_batches.max(by_draws).max(0.0).sqrt();
        let unseen = Z * Z;
        let low = self.sum / (draws + unseen) - margin;
        let high = (self.sum + unseen) / (draws + unseen) + margin;
        Estimate { value, low, high: high.min(1.0) }
    }

    /// The larger distance from the mean to an end of its interval, as a share of the mean.
    fn relative_margin(&self) -> f64 {
        let Estimate { value, low, high } = self.mean();
        (value - low).max(high - value) / value
    }
}
