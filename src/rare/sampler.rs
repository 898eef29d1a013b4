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
const FIRST_BATCHES: usize = 2;
const PILOT_MARGIN: f64 = 0.024;
/// Sixteen times the pilot's draws give a quarter of its margin: 0.6%, with room below 1%.
const BATCHES_PER_PILOT_BATCH: usize = 16;
/// Above this chance, plain draws vary less than those with a planted winner.
const COMMON: f64 = 0.85;
/// The most cards to test for one estimate, which is some minutes of work.
const MOST_WORK: u64 = 5_000_000_000;
/// Drawing the balls for a batch takes about as long as testing this many cards.
const WORK_OF_DRAWING: u64 = 4000;
/// The words that have a bit for each draw of a batch.
const WORDS: usize = BATCH / 64;

pub(super) struct Sampler<'a> {
    pub estimator: &'a Estimator<'a>,
    pub one_card: WinsByTurn<'a>,
    pub test: WinTest,
    pub control: &'a Control,
    /// Whether one card is made to win. The score is then 1 over the number of winners, and in a
    /// plain draw it is 1 if any card wins.
    pub plants_a_winner: bool,
}

impl Sampler<'_> {
    /// The chance that any card has won, which adds `progress` to the control as it is found.
    pub fn estimate(mut self, progress: f64) -> Result<Estimate, RareError> {
        let sum_over_cards = self.estimator.upper_bound(self.one_card.turn);
        let is_common =
            sum_over_cards > COMMON && mean(&self.score(0, FIRST_BATCHES, 0.0)?).value > COMMON;
        self.plants_a_winner = !is_common;

        let mut pilot = self.score(0, FIRST_BATCHES, 0.0)?;
        while is_rough(mean(&pilot)) {
            let work_of_a_batch = self.estimator.cards.count() as u64 + WORK_OF_DRAWING;
            if (2 * pilot.len() * BATCHES_PER_PILOT_BATCH) as u64 * work_of_a_batch > MOST_WORK {
                return Err(RareError::TooMuchWork);
            }
            pilot.extend(self.score(pilot.len(), pilot.len(), 0.0)?);
        }

        let batches = pilot.len() * BATCHES_PER_PILOT_BATCH;
        let mean = mean(&self.score(pilot.len(), batches, progress)?);
        let scale = if is_common { 1.0 } else { sum_over_cards };
        let value = scale * mean.value;
        // Any card is at least as likely to win as one card, and at most sure to.
        let low = (scale * mean.low).max(self.one_card.chance.min(value));
        let high = (scale * mean.high).min(value.max(1.0));
        Ok(Estimate { value, low, high })
    }

    /// The scores of `count` batches from the `first`, in order on any number of threads.
    fn score(&self, first: usize, count: usize, progress: f64) -> Result<Vec<Scores>, RareError> {
        let score = |index| {
            if self.control.is_stopped() {
                return Err(RareError::Stopped);
            }
            self.control.add_solved(progress / count as f64);
            Ok(self.batch(index as u64))
        };
        (first..first + count).into_par_iter().map(score).collect()
    }

    /// Scores all the draws of a batch at once.
    fn batch(&self, index: u64) -> Scores {
        let mut random = generator(self.estimator.seed, b"rare", self.one_card.turn, index);
        let strips = CardsInPlay::deal_strips(self.estimator.game, &mut random);
        let cards = strips.as_ref().unwrap_or(&self.estimator.cards);
        let out = self.draw(cards, &mut random);

        // Among given cards, the loop finds the planted winner. In a hall it is a new card for each
        // draw, which is counted here; the other cards are dealt once for the batch.
        let are_given = matches!(cards, CardsInPlay::Given { .. });
        let set_apart = usize::from(self.plants_a_winner && !are_given);
        let mut winners = [set_apart; BATCH];
        let mut markings = [[0; WORDS]; 64];
        let mut card = Vec::new();
        for place in set_apart..cards.count() {
            cards.fetch(place, &mut random, &mut card);
            for (&cell, &number) in self.estimator.cells.iter().zip(&card) {
                markings[cell] = out[usize::from(number)];
            }
            let wins = self.test.wins(&markings);
            for (wins, winners) in wins.into_iter().zip(winners.chunks_mut(64)) {
                bits_in(wins).for_each(|draw| winners[draw] += 1);
            }
        }
        let scores = winners.map(|winners| {
            if self.plants_a_winner { 1.0 / winners as f64 } else { f64::from(winners > 0) }
        });
        Scores { sum: scores.iter().sum(), squares: scores.iter().map(|it| it * it).sum() }
    }

    /// By ball, a bit for each draw of a batch that has it out by the turn.
    fn draw(&self, cards: &CardsInPlay, random: &mut Sfc64) -> Vec<[u64; WORDS]> {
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
            if self.plants_a_winner {
                cards.fetch(random.pick(cards.count()), random, &mut card);
                let marked = self.one_card.pick(random);
                to_draw -= marked.count_ones() as usize;
                for (cell, &number) in self.estimator.cells.iter().zip(&card) {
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

/// The sum of a batch's scores, and of their squares.
struct Scores {
    sum: f64,
    squares: f64,
}

/// The mean of scores from 0 to 1. Its normal interval is widened for what the draws may have missed.
///
/// A score that comes up once in as many draws as were made is often not seen at all, and the
/// variance then says nothing of it. So the lower end allows for about four more scores of 0, and
/// the upper end for four more of 1, much as Wilson's interval does for a share.
fn mean(batches: &[Scores]) -> Estimate {
    let total = |part: fn(&Scores) -> f64| batches.iter().map(part).sum::<f64>();
    let draws = (batches.len() * BATCH) as f64;
    let sum = total(|batch| batch.sum);
    let value = sum / draws;
    let variance = |squares: f64, count: f64| (squares / count - value * value) / (count - 1.0);
    // Batches vary at least as much as independent draws would, but a few show that poorly.
    let squared_means = total(|batch| (batch.sum / BATCH as f64).powi(2));
    let by_batches = variance(squared_means, batches.len() as f64);
    let by_draws = variance(total(|batch| batch.squares), draws);
    let margin = Z * by_batches.max(by_draws).max(0.0).sqrt();
    let unseen = Z * Z;
    let low = sum / (draws + unseen) - margin;
    let high = (sum + unseen) / (draws + unseen) + margin;
    Estimate { value, low, high: high.min(1.0) }
}

fn is_rough(Estimate { value, low, high }: Estimate) -> bool {
    (value - low).max(high - value) / value > PILOT_MARGIN
}
