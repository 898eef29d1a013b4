//! Given cards: each lane is a trial, and the cards are played one after another.

use fearless_simd::Level;

use super::{
    Kernel,
    judge::{Judge, WayList},
    lanes_in,
    row::{Lane, Row},
    shuffler::Shuffler,
    vector::{self, LaneSet},
};
use crate::{
    Deck, Game,
    sim::{
        Control, Counts,
        stream::{Block, LANES, Purpose},
    },
};

pub struct GivenCards<'g, T> {
    deck: &'g Deck,
    level: Level,
    shuffler: Shuffler<T>,
    judge: Judge<T>,
    /// The turn on which each trial is won.
    best: Row<T>,
    contenders: Vec<Contender>,
    counts: Counts,
}

/// A card that, in some trials, won no later than every card before it.
struct Contender {
    card: usize,
    level: LaneSet,
    /// The trials in which it won sooner than them all.
    ahead: LaneSet,
}

impl<'g, T: Lane> GivenCards<'g, T> {
    pub fn new(game: &Game, deck: &'g Deck, level: Level) -> Self {
        Self {
            deck,
            level,
            shuffler: Shuffler::new(game.balls(), level),
            judge: Judge::new(game, level),
            best: Row::new(),
            contenders: Vec::new(),
            counts: Counts::new(game),
        }
    }

    /// Plays every card, unless stopped, and leaves each contender `level` where it really won.
    fn find_winners(&mut self, control: &Control) -> Option<()> {
        self.best.fill(T::NEVER);
        self.contenders.clear();
        for (card, numbers) in self.deck.cards().enumerate() {
            if control.is_stopped() {
                return None;
            }
            self.judge.judge_wins(self.shuffler.turns(), |cell| numbers[cell].into());
            let (ahead, level) = vector::challenge(self.level, self.judge.wins(), &mut self.best);
            if level.iter().fold(0, |any, lanes| any | lanes) != 0 {
                self.contenders.push(Contender { card, level, ahead });
            }
        }
        let mut overtaken = LaneSet::default();
        for contender in self.contenders.iter_mut().rev() {
            for (word, overtaken) in overtaken.iter_mut().enumerate() {
                contender.level[word] &= !*overtaken;
                *overtaken |= contender.ahead[word];
            }
        }
        Some(())
    }
}

/// Calls `visit` with the card and lane of every win, in the order of the deck.
fn for_each_win(contenders: &[Contender], mut visit: impl FnMut(usize, usize)) {
    for contender in contenders {
        lanes_in(contender.level).for_each(|lane| visit(contender.card, lane));
    }
}

impl<T: Lane> Kernel for GivenCards<'_, T> {
    fn play(&mut self, block: &Block, control: &Control) -> usize {
        self.shuffler.start(block);
        let mut card_picks = block.generator(Purpose::CardPicks);
        let mut way_picks = block.generator(Purpose::WayPicks);
        let mut finished = WayList::new();
        for first in (0..block.wanted.end).step_by(LANES) {
            self.shuffler.shuffle();
            if self.find_winners(control).is_none() {
                return first;
            }
            let wanted = block.wanted_lanes(first);
            let mut winners = [0; LANES];
            for_each_win(&self.contenders, |_, lane| winners[lane] += 1);

            let picked = winners.map(|winners| card_picks.pick(winners));
            let (mut seen, mut credited) = ([0; LANES], [0; LANES]);
            for_each_win(&self.contenders, |card, lane| {
                if seen[lane] == picked[lane] {
                    credited[lane] = card;
                }
                seen[lane] += 1;
                if wanted.contains(&lane) {
                    self.counts.cards[card].add_win(winners[lane]);
                }
            });

            for (lane, &card) in credited[..wanted.end].iter().enumerate() {
                let (numbers, turn) = (self.deck.card(card), self.best[lane]);
                let marked = |cell: usize| self.shuffler.turns()[usize::from(numbers[cell])][lane];
                self.judge.list_finished_on(turn, marked, &mut finished);
                let pick = way_picks.pick(finished.as_slice().len());
                if wanted.contains(&lane) {
                    self.counts.add_games(turn.get(), finished.as_slice(), pick, 1);
                    self.counts.add_winners(winners[lane], 1);
                    self.counts.cards[card].credited += 1;
                }
            }
        }
        block.wanted.end
    }

    fn into_counts(self: Box<Self>) -> Counts {
        self.counts
    }
}
