//! Draws the balls for one turn, and scores each draw.
//!
//! A *pilot* finds out how many draws are needed, and the estimate comes from that many new ones.
//! To stop as soon as the interval was narrow enough would bias it.

use rayon::prelude::*;

use super::{
    RareError,
    cards::CardsInPlay,
    scores::{BATCH, Scores},
    winning_sets::WinsByTurn,
};
use crate::{
    Game,
    control::Control,
    exact::WinTest,
    sim::{bits_in, stream::Sfc64},
    stats::Estimate,
};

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
    cards: &'a CardsInPlay,
    one_card: &'a WinsByTurn<'a>,
    test: WinTest,
    /// The cell of each of a card's numbers.
    cells: Vec<usize>,
    balls: usize,
    seed: u64,
    control: &'a Control,
}

impl<'a> Sampler<'a> {
    pub fn new(
        game: &Game,
        cards: &'a CardsInPlay,
        one_card: &'a WinsByTurn<'a>,
        seed: u64,
        control: &'a Control,
    ) -> Self {
        let cells = game.size().cells_in(game.numbered_cells()).collect();
        let (test, balls) = (WinTest::new(game), game.balls());
        Self { cards, one_card, test, cells, balls, seed, control }
    }

    /// The chance that any card has won, which adds `progress` to the control as it is found.
    pub fn estimate(&self, progress: f64) -> Result<Estimate, RareError> {
        let sum_over_cards = self.cards.count() as f64 * self.one_card.chance;
        let is_common = sum_over_cards > COMMON
            && self.score(Sampling::Plain, 0, FIRST_BATCHES, 0.0)?.mean().value > COMMON;
        let (sampling, scale) =
            if is_common { (Sampling::Plain, 1.0) } else { (Sampling::Planted, sum_over_cards) };

        let (mut batches, mut pilot) =
            (FIRST_BATCHES, self.score(sampling, 0, FIRST_BATCHES, 0.0)?);
        while pilot.relative_margin() > PILOT_MARGIN {
            let work_of_a_batch = self.cards.count() as u64 + WORK_OF_DRAWING;
            if 2 * batches * BATCHES_PER_PILOT_BATCH * work_of_a_batch > MOST_WORK {
                return Err(RareError::TooMuchWork);
            }
            pilot.add(&self.score(sampling, batches, batches, 0.0)?);
            batches *= 2;
        }

        let mean =
            self.score(sampling, batches, batches * BATCHES_PER_PILOT_BATCH, progress)?.mean();
        let [value, low, high] = [mean.value, mean.low, mean.high].map(|mean| scale * mean);
        // Any card is at least as likely to win as one card, and at most sure to.
        let (least, most) = (self.one_card.chance.min(value), value.max(1.0));
        Ok(Estimate { value, low: low.max(least), high: high.min(most) })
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
        let (mut random, mut card) = (self.generator(index), Vec::new());
        let out = self.draw(sampling, &mut random);

        // A deck's planted winner is one of its cards, so the loop finds it. In a hall it is a new
        // card for each draw, which is counted here; the other cards are dealt once for the batch.
        let is_deck = matches!(self.cards, CardsInPlay::Deck { .. });
        let set_apart = usize::from(sampling == Sampling::Planted && !is_deck);
        let (mut winners, mut markings) = ([set_apart; BATCH], [[0; WORDS]; 64]);
        for place in set_apart..self.cards.count() {
            self.cards.fetch(place, &mut random, &mut card);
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
    fn draw(&self, sampling: Sampling, random: &mut Sfc64) -> Vec<[u64; WORDS]> {
        let mut out = vec![[0; WORDS]; self.balls + 1];
        let (mut bag, mut card) = (Vec::from_iter(1..=self.balls), Vec::new());
        // By ball, the last draw whose planted card held it. Such a ball is already in or out.
        let mut planted_in = vec![None; self.balls + 1];
        for draw in 0..BATCH {
            let (word, bit, mut to_draw) = (draw / 64, 1 << (draw % 64), self.one_card.turn);
            if sampling == Sampling::Planted {
                self.cards.fetch(random.pick(self.cards.count()), random, &mut card);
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

    /// The keys of trials and of dealt cards end in zeros, so none is the same as this.
    fn generator(&self, batch: u64) -> Sfc64 {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[16..24].copy_from_slice(&(self.one_card.turn as u64).to_le_bytes());
        key[28..].copy_from_slice(b"rare");
        Sfc64::supply(key, batch)()
    }
}
