//! Which cards of a deck win first, on a draw in each lane.
//!
//! The further a card is down the deck, the fewer lanes it can take the lead in. So only the first
//! cards are judged in every lane. The rest go through a [`Sieve`], and are judged where they pass.

use std::ops::Range;

use fearless_simd::Level;

use super::{
    cells::GivenCard,
    draws::Shuffler,
    judge::Judge,
    lanes::{Int, LaneSet, PerLane},
    vector::{self, CardInLane, Sieve},
};
use crate::{
    Deck, Game,
    sim::{
        Control,
        stream::{Block, LANES},
    },
};

/// The cards play in rounds. The first has this many, and each other adds a quarter to those seen.
const FIRST_ROUND: usize = 144;
/// The sieve pays once the cards seen lead in at most this many lanes each, on average. In a game
/// where most cards tie, that never happens.
const FEW_LEADS: usize = 6;
/// Room for any ball in a table. A power of two needs no bounds check.
const ANY_BALL: usize = (Game::MAX_BALLS + 1).next_power_of_two();

pub struct Race<'g, T> {
    deck: &'g Deck,
    level: Level,
    shuffler: Shuffler<T>,
    /// `[lane][ball]`: the shuffler's turns, with those of one draw side by side.
    draws: Vec<T>,
    judge: Judge<T>,
    sieve: Option<Sieve>,
    /// The earliest win so far in each lane.
    best: PerLane<T>,
    /// The cards that lead, in the order of the deck, until the sieve takes over.
    contenders: Vec<Contender>,
    /// The same from then on. Between rounds, some of these may have been overtaken.
    leads: Vec<CardInLane>,
    /// `[cell][entry]`: the turn on which it is marked.
    entry_turns: Vec<PerLane<T>>,
}

/// A card that, in some lanes, won no later than every card before it.
struct Contender {
    card: usize,
    /// Those lanes.
    leading: LaneSet,
    /// The lanes in which it won sooner than them all.
    ahead: LaneSet,
}

impl<'g, T: Int> Race<'g, T> {
    pub fn new(game: &'g Game, deck: &'g Deck, level: Level) -> Self {
        let (shuffler, judge) = (Shuffler::new(game.balls(), level), Judge::new(game, level));
        Self {
            deck,
            level,
            draws: vec![T::new(0); LANES * shuffler.turns().len() + ANY_BALL],
            shuffler,
            sieve: Sieve::new(game, level, judge.side()),
            judge,
            best: PerLane::new(),
            contenders: Vec::new(),
            leads: Vec::new(),
            entry_turns: PerLane::many(game.size().cells()),
        }
    }

    pub fn start(&mut self, block: &Block) {
        self.shuffler.start(block);
    }

    /// Plays every card on the next draws, unless stopped.
    pub fn run(&mut self, control: &Control) -> Option<()> {
        self.shuffler.shuffle();
        vector::transpose(self.level, self.shuffler.turns(), &mut self.draws);
        self.best.fill(T::NEVER);
        self.contenders.clear();
        self.leads.clear();
        let (cards, mut seen) = (self.deck.cards().len(), 0);
        while seen < cards {
            let end = cards.min(FIRST_ROUND.max(seen + seen / 4));
            let leads = self.contenders.iter().map(|contender| contender.leading.len());
            if self.sieve.is_some() && seen > 0 && leads.sum::<usize>() <= FEW_LEADS * seen {
                self.sift(seen..end, control)?;
            } else {
                self.judge_in_every_lane(seen..end, control)?;
            }
            if end == cards || self.leads.len() > 8 * LANES {
                self.drop_overtaken_leads();
            }
            seen = end;
        }
        Some(())
    }

    /// Calls `visit` with the card and lane of every win, in the order of the deck.
    #[inline(always)]
    pub fn for_each_win(&self, mut visit: impl FnMut(usize, usize)) {
        for contender in &self.contenders {
            contender.leading.for_each(|lane| visit(contender.card, lane));
        }
        self.leads.iter().for_each(|entry| visit(entry.card(), entry.lane()));
    }

    fn judge_in_every_lane(&mut self, cards: Range<usize>, control: &Control) -> Option<()> {
        for card in cards {
            if control.is_stopped() {
                return None;
            }
            let numbers = self.deck.card(card);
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

    fn sift(&mut self, mut cards: Range<usize>, control: &Control) -> Option<()> {
        for Contender { card, leading, .. } in self.contenders.drain(..) {
            leading.for_each(|lane| {
                self.leads.push(CardInLane::new(card, lane).won_on(self.best[lane].get()));
            });
        }
        self.sieve.as_mut()?.tighten(self.shuffler.turns(), &self.best);
        let mut through = Vec::with_capacity(2 * LANES);
        while !cards.is_empty() && !control.is_stopped() {
            self.sieve.as_mut()?.sift(self.deck, &mut cards, &mut through);
            for entries in through.chunks_mut(LANES) {
                self.judge_entries(entries);
                for (entry, win) in entries.iter_mut().zip(self.judge.wins.iter()) {
                    let best = &mut self.best[entry.lane()];
                    (*entry, *best) = (entry.won_on(win.get()), T::new(win.get().min(best.get())));
                }
            }
            self.leads.append(&mut through);
        }
        cards.is_empty().then_some(())
    }

    /// This is `retain` without its branch, which could not be predicted.
    fn drop_overtaken_leads(&mut self) {
        let (mut kept, leads) = (0, &mut self.leads[..]);
        for index in 0..leads.len() {
            let entry = leads[index];
            leads[kept] = entry;
            kept += usize::from(entry.turn() == self.best[entry.lane()].get());
        }
        self.leads.truncate(kept);
    }

    /// Judges up to a batch of entries. Entry `i` has its verdict in lane `i`.
    #[inline(never)]
    pub fn judge_entries(&mut self, entries: &[CardInLane]) -> &Judge<T> {
        let (stride, cells) = (self.shuffler.turns().len(), self.entry_turns.len());
        // Four at a time, because stores to one cache line cost little more than one.
        for (first, some) in (0..LANES).step_by(4).zip(entries.chunks(4)) {
            let mut four = [(&[][..], &[][..]); 4];
            for (index, (numbers, draw)) in four.iter_mut().enumerate() {
                let entry = some[index.min(some.len() - 1)];
                *numbers = &self.deck.card(entry.card())[..cells];
                *draw = &self.draws[entry.lane() * stride..][..ANY_BALL];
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
