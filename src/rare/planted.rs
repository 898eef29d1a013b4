//! Whole games in which a rare bingo does happen, to show what else happens in such games.
//!
//! A card picked at random is made to win in time. That favours the games in which several cards
//! do, so a game with `k` such cards is kept with chance `1 / k`. The kept games then come just as
//! often as they would among all the games that have the bingo.

use super::{Estimator, cards::CardsInPlay, sampler::generator, winning_sets::WinsByTurn};
use crate::{
    Game,
    exact::WinTest,
    sim::{Finish, stream::Sfc64},
};

pub(crate) struct PlantedGames<'a> {
    estimator: &'a Estimator<'a>,
    cards: CardsInPlay,
    one_card: WinsByTurn<'a>,
    tests: Vec<WinTest>,
    /// Which of the patterns has the planted bingo.
    planted: usize,
    random: Sfc64,
    finishes: Vec<Vec<Finish>>,
}

impl<'a> PlantedGames<'a> {
    /// Games in which the estimator's pattern, which is `patterns[planted]`, is won by `turn`.
    pub fn new(estimator: &'a Estimator, turn: usize, patterns: &[Game], planted: usize) -> Self {
        Self {
            estimator,
            cards: CardsInPlay::new(estimator.game),
            one_card: estimator.winning_sets.by(turn),
            tests: patterns.iter().map(WinTest::new).collect(),
            planted,
            random: Sfc64::for_printing(0, 0),
            finishes: vec![Vec::new(); patterns.len()],
        }
    }

    pub fn start(&mut self, seed: u64, block: u64) {
        self.random = generator(seed, b"game", self.one_card.turn, block);
    }

    /// The next game: for each pattern, when each card finishes it.
    pub fn next(&mut self) -> &[Vec<Finish>] {
        loop {
            self.play();
            let finishes = self.finishes[self.planted].iter();
            let in_time = finishes.filter(|finish| finish.turn <= self.one_card.turn).count();
            if self.random.pick(in_time) == 0 {
                return &self.finishes;
            }
        }
    }

    fn play(&mut self) {
        let Estimator { game, cells, .. } = self.estimator;
        let balls = game.balls();
        let random = &mut self.random;
        let strips = CardsInPlay::deal_strips(game, random);
        let cards = strips.as_ref().unwrap_or(&self.cards);
        let winner = random.pick(cards.count());
        let mut winning_card = Vec::new();
        cards.fetch(winner, random, &mut winning_card);

        // The winner's marked balls go first and its others last, so the right ones come in time.
        let marked = self.one_card.pick(random);
        let mut rank = vec![1; balls + 1];
        for (cell, &ball) in cells.iter().zip(&winning_card) {
            rank[usize::from(ball)] = if marked >> cell & 1 == 1 { 0 } else { 2 };
        }
        let mut draw = Vec::from_iter(1..=balls);
        random.shuffle_front(&mut draw, balls);
        draw.sort_by_key(|&ball| rank[ball]);
        let (in_time, too_late) = draw.split_at_mut(self.one_card.turn);
        random.shuffle_front(in_time, in_time.len());
        random.shuffle_front(too_late, too_late.len());
        let mut turns = rank;
        for (turn, ball) in draw.into_iter().enumerate() {
            turns[ball] = turn;
        }

        self.finishes.iter_mut().for_each(Vec::clear);
        let mut numbers = Vec::new();
        let mut markings = [[0]; 64];
        for card in 0..cards.count() {
            if card == winner {
                numbers.clone_from(&winning_card);
            } else {
                cards.fetch(card, random, &mut numbers);
            }
            // A test judges 64 turns at once, with a bit for each on which a cell is marked.
            for first in (0..balls).step_by(64) {
                for (&cell, &ball) in cells.iter().zip(&numbers) {
                    let unmarked = turns[usize::from(ball)].saturating_sub(first);
                    markings[cell] = [u64::MAX.unbounded_shl(unmarked as u32)];
                }
                for (test, finishes) in self.tests.iter().zip(&mut self.finishes) {
                    if finishes.len() == card
                        && let wins @ 1.. = test.wins(&markings)[0]
                    {
                        let turn = first + wins.trailing_zeros() as usize + 1;
                        finishes.push(Finish { card, turn });
                    }
                }
            }
        }
    }
}
