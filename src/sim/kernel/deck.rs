//! Given cards: each lane is a trial, and the cards are played one after another.

use fearless_simd::Level;

use super::{
    Kernel,
    cells::GivenCard,
    draws::Shuffler,
    judge::Judge,
    lanes::{Int, LaneSet, PerLane},
    vector,
};
use crate::{
    Deck, Game, Way,
    sim::{
        Control, Counts,
        counts::WaySet,
        stream::{Block, LANES, Purpose},
    },
};

pub struct GivenCards<'g, T> {
    deck: &'g Deck,
    game: &'g Game,
    level: Level,
    shuffler: Shuffler<T>,
    judge: Judge<T>,
    /// The turn on which each trial is won.
    best: PerLane<T>,
    contenders: Vec<Contender>,
    counts: Counts,
}

/// A card that, in some trials, won no later than every card before it.
struct Contender {
    card: usize,
    /// Those trials.
    leading: LaneSet,
    /// The trials in which it won sooner than them all.
    ahead: LaneSet,
}

impl<'g, T: Int> GivenCards<'g, T> {
    pub fn new(game: &'g Game, deck: &'g Deck, level: Level) -> Self {
        Self {
            deck,
            game,
            level,
            shuffler: Shuffler::new(game.balls(), level),
            judge: Judge::new(game, level),
            best: PerLane::new(),
            contenders: Vec::new(),
            counts: Counts::new(game),
        }
    }

    /// Plays every card, unless stopped, and leaves each contender `leading` only where it won.
    fn find_winners(&mut self, control: &Control) -> Option<()> {
        self.best.fill(T::NEVER);
        self.contenders.clear();
        for (card, numbers) in self.deck.cards().enumerate() {
            if control.is_stopped() {
                return None;
            }
            self.judge.find_wins(GivenCard { numbers, draws: self.shuffler.turns() });
            let [ahead, leading] = vector::challenge(self.level, &self.judge.wins, &mut self.best);
            if !leading.is_empty() {
                self.contenders.push(Contender { card, leading, ahead });
            }
        }
        // A lead stands unless a later card got ahead.
        let mut overtaken = LaneSet::default();
        for contender in self.contenders.iter_mut().rev() {
            for (word, overtaken) in overtaken.0.iter_mut().enumerate() {
                contender.leading.0[word] &= !*overtaken;
                *overtaken |= contender.ahead.0[word];
            }
        }
        Some(())
    }
}

/// The ways that a card finishes on exactly `turn`, given the turns of its cells.
fn finished_on<T: Int>(ways: &[Way], turn: T, cells: impl Iterator<Item = T>) -> WaySet {
    let (mut unmarked, mut latest) = (0, 0);
    for marked_on in cells {
        unmarked = unmarked << 1 | u64::from(marked_on > turn);
        latest = latest << 1 | u64::from(marked_on == turn);
    }
    // No two cells share a ball, so `latest` is one cell.
    let is_finished =
        |way: &Way| way.is_finished(!unmarked) && !way.is_finished(!(unmarked | latest));
    WaySet(ways.iter().rev().fold(0, |set, way| set << 1 | u128::from(is_finished(way))))
}

/// Calls `visit` with the card and lane of every win, in the order of the deck.
fn for_each_win(contenders: &[Contender], mut visit: impl FnMut(usize, usize)) {
    for contender in contenders {
        contender.leading.for_each(|lane| visit(contender.card, lane));
    }
}

impl<T: Int> Kernel for GivenCards<'_, T> {
    fn play(&mut self, block: &Block, control: &Control) -> usize {
        self.shuffler.start(block);
        let mut card_picks = block.generator(Purpose::CardPicks);
        let mut way_picks = block.generator(Purpose::WayPicks);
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
                let (numbers, turn) = (self.game.packed(self.deck.card(card)), self.best[lane]);
                let turns =
                    numbers.iter().map(|&ball| self.shuffler.turns()[usize::from(ball)][lane]);
                let ways = finished_on(self.game.ways(), turn, turns);
                let way = ways.pick(&mut way_picks);
                if wanted.contains(&lane) {
                    self.counts.add_games(turn.get(), ways, way, 1);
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
