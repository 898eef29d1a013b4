//! Which cards of a deck win first, on a draw in each lane.
//!
//! The further a card is down the deck, the fewer lanes it can take the lead in. So only the first
//! cards are judged in every lane. The rest go through a [`Sieve`], and are judged where they pass.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    cells::GivenCard,
    judge::Judge,
    lanes::{Int, LaneSet, PerLane},
    vector::{self, CardInLane, Challenge, PIECE, Sieve},
};
use crate::{Deck, Game, MAX_BALLS, control::Control, sim::stream::LANES};

/// The cards play in rounds. The first has this many, and each other adds a quarter to those seen.
const FIRST_ROUND: usize = 144;
/// The sieve pays once the cards seen lead in at most this many lanes each, on average. In a game
/// where most cards tie, that never happens.
const FEW_LEADS: usize = 6;
/// Room for any ball in a table. A power of two needs no bounds check.
const ANY_BALL: usize = (MAX_BALLS + 1).next_power_of_two();

pub struct Race<T> {
    level: Level,
    /// `[lane][ball]`: the turns of the latest run, with those of one draw side by side.
    draws: Vec<T>,
    /// The length of one of those draws.
    stride: usize,
    judge: Judge<T>,
    sieve: Option<Sieve>,
    /// The earliest win so far in each lane.
    best: PerLane<T>,
    /// The cards that lead, in the order of the deck, until the sieve takes over.
    contenders: Vec<(usize, Challenge)>,
    /// The same from then on. Between rounds, some of these may have been overtaken.
    leads: Vec<CardInLane>,
    /// `[cell][entry]`: the turn on which it is marked.
    entry_turns: Vec<PerLane<T>>,
}

/// What one run is played on.
#[derive(Clone, Copy)]
struct Heat<'a, T> {
    deck: &'a Deck,
    /// `[ball][lane]`: the turn on which it is drawn.
    turns: &'a [PerLane<T>],
    control: &'a Control,
}

impl<T: Int> Race<T> {
    pub fn new(game: &Game, level: Level) -> Self {
        let stride = (game.balls() + 1).next_multiple_of(PIECE);
        let judge = Judge::new(game, level);
        Self {
            level,
            draws: vec![T::new(0); LANES * stride + ANY_BALL],
            stride,
            sieve: Sieve::new(game, level, judge.side()),
            judge,
            best: PerLane::new(),
            contenders: Vec::new(),
            leads: Vec::new(),
            entry_turns: PerLane::many(game.size().cells()),
        }
    }

    /// Plays every card on a [shuffler's `turns`](super::draws::Shuffler::turns). If `control`
    /// stops it, what it has found means nothing.
    pub fn run(&mut self, deck: &Deck, turns: &[PerLane<T>], control: &Control) {
        let heat = Heat { deck, turns, control };
        vector::transpose(self.level, turns, &mut self.draws);
        self.best.fill(T::NEVER);
        self.contenders.clear();
        self.leads.clear();
        let cards = deck.cards().len();
        let mut seen = 0;
        while seen < cards && !control.is_stopped() {
            let end = cards.min(FIRST_ROUND.max(seen + seen / 4));
            let leads = self.contenders.iter().map(|(_, lanes)| lanes.leading.len());
            if self.sieve.is_some() && seen > 0 && leads.sum::<usize>() <= FEW_LEADS * seen {
                self.sift(heat, seen..end);
            } else {
                self.judge_in_every_lane(heat, seen..end);
            }
            if end == cards || self.leads.len() > 8 * LANES {
                self.drop_overtaken_leads();
            }
            seen = end;
        }
    }

    /// Calls `visit` with the card and lane of every win, in the order of the deck.
    #[inline(always)]
    pub fn for_each_win(&self, mut visit: impl FnMut(usize, usize)) {
        for (card, lanes) in &self.contenders {
            lanes.leading.for_each(|lane| visit(*card, lane));
        }
        self.leads.iter().for_each(|entry| visit(entry.card(), entry.lane()));
    }

    /// Readies the wins to be asked for [by lane](Self::winners).
    pub fn sort_by_lane(&mut self) {
        self.leads.sort_by_key(CardInLane::lane);
    }

    /// The cards that win in one lane, in the order of the deck.
    pub fn winners(&self, lane: usize) -> impl Iterator<Item = usize> {
        let contenders =
            self.contenders.iter().filter(move |(_, lanes)| lanes.leading.contains(lane));
        let first = self.leads.partition_point(|entry| entry.lane() < lane);
        let leads = self.leads[first..].iter().take_while(move |entry| entry.lane() == lane);
        contenders.map(|(card, _)| *card).chain(leads.map(CardInLane::card))
    }

    pub fn winning_turn(&self, lane: usize) -> usize {
        self.best[lane].get()
    }

    fn judge_in_every_lane(&mut self, heat: Heat<T>, cards: Range<usize>) {
        for card in cards.take_while(|_| !heat.control.is_stopped()) {
            self.judge.find_wins(GivenCard { numbers: heat.deck.card(card), draws: heat.turns });
            let lanes = vector::challenge(self.level, &self.judge.wins, &mut self.best);
            if !lanes.leading.is_empty() {
                self.contenders.push((card, lanes));
            }
        }
        // A lead stands unless a later card got ahead.
        let mut overtaken = LaneSet::default();
        for (_, lanes) in self.contenders.iter_mut().rev() {
            for (word, overtaken) in overtaken.0.iter_mut().enumerate() {
                lanes.leading.0[word] &= !*overtaken;
                *overtaken |= lanes.ahead.0[word];
            }
        }
    }

    fn sift(&mut self, heat: Heat<T>, mut cards: Range<usize>) {
        let Some(mut sieve) = self.sieve.take() else { return };
        for (card, lanes) in self.contenders.drain(..) {
            lanes.leading.for_each(|lane| {
                self.leads.push(CardInLane::new(card, lane).won_on(self.best[lane].get()));
            });
        }
        sieve.tighten(heat.turns, &self.best);
        let mut through = Vec::with_capacity(2 * LANES);
        while !cards.is_empty() && !heat.control.is_stopped() {
            sieve.sift(heat.deck, &mut cards, &mut through);
            for entries in through.chunks_mut(LANES) {
                self.judge_entries(heat.deck, entries);
                for (entry, &win) in entries.iter_mut().zip(self.judge.wins.iter()) {
                    *entry = entry.won_on(win.get());
                    self.best[entry.lane()] = win.min(self.best[entry.lane()]);
                }
            }
            self.leads.append(&mut through);
        }
        self.sieve = Some(sieve);
    }

    /// This is `retain` without its branch, which could not be predicted.
    fn drop_overtaken_leads(&mut self) {
        let leads = &mut self.leads[..];
        let mut kept = 0;
        for index in 0..leads.len() {
            let entry = leads[index];
            leads[kept] = entry;
            kept += usize::from(entry.turn() == self.best[entry.lane()].get());
        }
        self.leads.truncate(kept);
    }

    /// Judges up to a batch of entries on the latest draws. Entry `i` has its verdict in lane `i`.
    #[inline(never)]
    pub fn judge_entries(&mut self, deck: &Deck, entries: &[CardInLane]) -> &Judge<T> {
        let cells = self.entry_turns.len();
        // Four at a time, because stores to one cache line cost little more than one.
        for (first, some) in (0..LANES).step_by(4).zip(entries.chunks(4)) {
            let mut four = [(&[][..], &[][..]); 4];
            for (index, (numbers, draw)) in four.iter_mut().enumerate() {
                let entry = some[index.min(some.len() - 1)];
                *numbers = &deck.card(entry.card())[..cells];
                *draw = &self.draws[entry.lane() * self.stride..][..ANY_BALL];
            }
            for (cell, turns) in (0..cells).zip(&mut self.entry_turns) {
                for (index, (numbers, draw)) in four.iter().enumerate() {
                    turns[first + index] = draw[usize::from(numbers[cell]) % ANY_BALL];
                }
            }
        }
        self.judge.judge_turns(&self.entry_turns[..]);
        &self.judge
    }
}
