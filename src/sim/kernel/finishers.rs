//! Which cards finish each of several patterns in time for a prize, and on which turns.
//!
//! The other kernels have one pattern, and keep only its first winners. Here [`EveryCard`] deals a
//! card in each lane, as a [hall](super::hall) does, and judges it for each pattern. If only the
//! first winners of a deck matter, [`FirstCards`] runs a [`Race`] for each pattern instead.

use std::collections::VecDeque;

use fearless_simd::Level;

use super::{
    dealer::{Dealer, dealer_for},
    draws::Shuffler,
    judge::Judge,
    lanes::{Int, LaneSet, PerLane},
    race::Race,
    vector::{self, Leader, Stretches},
};
use crate::{
    Game,
    control::Control,
    sim::{
        Simulator,
        deal::Dealing,
        stock::Stock,
        stream::{self, Block, CARDS_IN_A_BLOCK, LANES},
    },
};

/// A race fills its lanes from at most this many parts, which keeps a block short enough to stop on.
const MOST_PARTS: usize = 8;
/// With fewer games than this in its lanes, a race is no quicker than judging every card.
const FEWEST_RACE_LANES: usize = 64;

/// The cards that matter, of those that finish a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wanted {
    /// Those of the first so many turns on which any card finishes.
    pub places: usize,
    /// And all that finish by this turn, which is no later than the last.
    pub by: usize,
}

/// A card, counting from 0, and the turn on which it finishes a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Finish {
    pub card: usize,
    pub turn: usize,
}

/// One worker's player of some games that differ only in what wins.
pub struct Finishers<'g> {
    player: Box<dyn Player + 'g>,
    by_pattern: Vec<Vec<Finish>>,
    /// How many of the next trials are known to have no finisher.
    blanks: usize,
}

impl<'g> Finishers<'g> {
    pub fn new(simulator: &Simulator, games: &'g [Game], wanted: &[Wanted]) -> Self {
        let player = if i8::holds_turns_of(&games[0]) {
            player_for::<i8>(games, wanted, simulator.level)
        } else {
            player_for::<i16>(games, wanted, simulator.level)
        };
        Self { player, by_pattern: vec![Vec::new(); games.len()], blanks: 0 }
    }

    /// This depends on the cards in play, and not on what wins.
    pub fn trials_in_a_block(game: &Game) -> u64 {
        Parts::of(game).trials() as u64
    }

    /// Goes to the start of a block.
    pub fn start(&mut self, seed: u64, block: u64) {
        self.player.start(Block { seed, index: block, wanted: 0..0 });
        self.blanks = 0;
    }

    /// Plays the block's next trial. For each pattern, it gives the wanted cards and perhaps some
    /// later ones, in the order of the cards. If no card is wanted, it may give no lists at all.
    #[inline]
    pub fn next(&mut self) -> &[Vec<Finish>] {
        if self.blanks > 0 {
            self.blanks -= 1;
            return &[];
        }
        self.by_pattern.iter_mut().for_each(Vec::clear);
        self.blanks = self.player.play(&mut self.by_pattern);
        &self.by_pattern
    }
}

trait Player: Send {
    fn start(&mut self, block: Block);

    /// Adds the finishers of the next trial to the list of each pattern. It may then pass over some
    /// trials that have none, and says how many.
    fn play(&mut self, by_pattern: &mut [Vec<Finish>]) -> usize;
}

fn player_for<'g, T: Int>(
    games: &'g [Game],
    wanted: &[Wanted],
    level: Level,
) -> Box<dyn Player + 'g> {
    let wants_only_firsts = wanted.iter().all(|&wanted| wanted == Wanted { places: 1, by: 0 });
    let suits_a_race = Dealing::of(&games[0]) == Dealing::Deck
        && Stock::new(games).lasts_a_batch()
        && games.iter().all(Game::has_simple_ways)
        && (FEWEST_RACE_LANES..=LANES).contains(&Parts::of(&games[0]).trials());
    if wants_only_firsts && suits_a_race {
        Box::new(FirstCards::<T>::new(games, level))
    } else {
        Box::new(EveryCard::<T>::new(games, wanted, level))
    }
}

/// How a block is cut into parts, each with random numbers of its own.
///
/// The length of a part belongs to the promise that a seed always gives the same games. For a
/// large deck it is far short of a batch, so several parts make a block.
#[derive(Clone, Copy)]
struct Parts {
    count: usize,
    trials_each: usize,
}

impl Parts {
    fn of(game: &Game) -> Self {
        if game.deck().is_none() {
            return Self { count: 1, trials_each: stream::trials_in_a_block(game) };
        }
        let trials_each = (CARDS_IN_A_BLOCK / game.cards()).max(1);
        Self { count: (LANES / trials_each).clamp(1, MOST_PARTS), trials_each }
    }

    fn trials(self) -> usize {
        self.count * self.trials_each
    }

    fn first_of(self, block: Block) -> Block {
        Block { index: block.index.wrapping_mul(self.count as u64), ..block }
    }
}

/// Each lane is a card, and is judged for every pattern.
struct EveryCard<'g, T> {
    cards: usize,
    level: Level,
    parts: Parts,
    part: Block,
    stretches: Stretches,
    dealer: Box<dyn Dealer<T> + 'g>,
    judges: Vec<Judge<T>>,
    wanted: Vec<Wanted>,
    /// By pattern, the finishers that no trial has taken yet. Their cards count from the start of
    /// the part, as do those that are `judged` and `taken`.
    queues: Vec<VecDeque<Finish>>,
    judged: usize,
    taken: usize,
}

impl<'g, T: Int> EveryCard<'g, T> {
    fn new(games: &'g [Game], wanted: &[Wanted], level: Level) -> Self {
        let cards = games[0].cards();
        // With a place for each card, there is no need to look for the places.
        let all = Wanted { places: 0, by: games[0].balls() };
        let plainest = |&wanted: &Wanted| if wanted.places >= cards { all } else { wanted };
        Self {
            cards,
            level,
            parts: Parts::of(&games[0]),
            part: Block::UNSET,
            stretches: Stretches::new(cards),
            dealer: dealer_for(games, level),
            judges: games.iter().map(|game| Judge::new(game, level)).collect(),
            wanted: wanted.iter().map(plainest).collect(),
            queues: vec![VecDeque::new(); games.len()],
            judged: 0,
            taken: 0,
        }
    }

    fn start_part(&mut self) {
        self.dealer.start(&self.part);
        self.stretches = Stretches::new(self.cards);
        self.queues.iter_mut().for_each(VecDeque::clear);
        self.judged = 0;
        self.taken = 0;
    }

    fn judge_a_batch(&mut self) {
        self.stretches.advance();
        let cells = self.dealer.deal(&self.stretches);
        for pattern in 0..self.judges.len() {
            self.judges[pattern].find_wins(cells);
            let wins = &self.judges[pattern].wins;
            wanted_lanes(self.level, &self.stretches, wins, self.wanted[pattern]).for_each(
                |lane| {
                    let finish = Finish { card: self.judged + lane, turn: wins[lane].get() };
                    self.queues[pattern].push_back(finish);
                },
            );
        }
        self.judged += LANES;
    }
}

/// The lanes of the wanted cards, with places counted within each stretch. Whatever is among the
/// first of its trial is among the first of its stretch too.
fn wanted_lanes<T: Int>(
    level: Level,
    stretches: &Stretches,
    wins: &PerLane<T>,
    wanted: Wanted,
) -> LaneSet {
    let mut last_turns = PerLane::<T>::new();
    for _ in 0..wanted.places {
        let mut later = wins.clone();
        for (win, last_turn) in later.iter_mut().zip(last_turns.iter()) {
            *win = if *win > *last_turn { *win } else { T::NEVER };
        }
        let mut leaders = vec![Leader::NONE; stretches.ends().len()];
        vector::leaders(level, &later, stretches.ends(), &mut leaders);
        for (lanes, leader) in stretches.lanes().zip(leaders) {
            last_turns[lanes].fill(T::new(leader.turn));
        }
    }
    let by = T::new(wanted.by);
    last_turns.iter_mut().for_each(|turn| *turn = by.max(*turn));
    vector::challenge(level, wins, &mut last_turns).leading
}

impl<T: Int> Player for EveryCard<'_, T> {
    fn start(&mut self, block: Block) {
        self.part = self.parts.first_of(block);
        self.start_part();
    }

    fn play(&mut self, by_pattern: &mut [Vec<Finish>]) -> usize {
        let cards_in_a_part = self.parts.trials_each * self.cards;
        if self.taken == cards_in_a_part {
            self.part.index += 1;
            self.start_part();
        }
        let first = self.taken;
        self.taken += self.cards;
        while self.judged < self.taken {
            self.judge_a_batch();
        }
        for (queue, finishers) in self.queues.iter_mut().zip(by_pattern) {
            while let Some(&Finish { card, turn }) = queue.front()
                && card < self.taken
            {
                finishers.push(Finish { card: card - first, turn });
                queue.pop_front();
            }
        }
        let waiting = self.queues.iter().filter_map(|queue| Some(queue.front()?.card));
        let blank_until = waiting.fold(self.judged.min(cards_in_a_part), usize::min);
        let blanks = (blank_until - self.taken) / self.cards;
        self.taken += blanks * self.cards;
        blanks
    }
}

/// Each lane is a trial, and a block is one batch.
struct FirstCards<'g, T> {
    parts: Parts,
    stock: Stock<'g>,
    shuffler: Shuffler<T>,
    /// `[ball][lane]`: the draws of all the parts, side by side.
    draws: Vec<PerLane<T>>,
    races: Vec<Race<T>>,
    next_lane: usize,
}

impl<'g, T: Int> FirstCards<'g, T> {
    fn new(games: &'g [Game], level: Level) -> Self {
        let shuffler = Shuffler::new(&games[0], level);
        Self {
            parts: Parts::of(&games[0]),
            stock: Stock::new(games),
            draws: shuffler.turns().to_vec(),
            shuffler,
            races: games.iter().map(|game| Race::new(game, level)).collect(),
            next_lane: 0,
        }
    }
}

impl<T: Int> Player for FirstCards<'_, T> {
    fn start(&mut self, block: Block) {
        let mut part = self.parts.first_of(block);
        self.stock.start(&part);
        self.stock.advance(LANES);
        for first in (0..self.parts.trials()).step_by(self.parts.trials_each) {
            self.shuffler.start(&part);
            self.shuffler.shuffle();
            // Copying on to the last lane leaves real draws in those that no trial uses.
            for (turns, shuffled) in self.draws.iter_mut().zip(self.shuffler.turns()) {
                turns[first..LANES].copy_from_slice(&shuffled[..LANES - first]);
            }
            part.index += 1;
        }
        for race in &mut self.races {
            race.run(self.stock.deck(), &self.draws, &Control::default());
            race.sort_by_lane();
        }
        self.next_lane = 0;
    }

    fn play(&mut self, by_pattern: &mut [Vec<Finish>]) -> usize {
        for (race, finishers) in self.races.iter().zip(by_pattern) {
            let turn = race.winning_turn(self.next_lane);
            finishers.extend(race.winners(self.next_lane).map(|card| Finish { card, turn }));
        }
        self.next_lane += 1;
        0
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::{Preset, Rules, deal};

    /// The cards of the first few turns on which any finishes, and those that finish by a turn.
    fn only(wanted: Wanted, finishers: &[Finish]) -> Vec<Finish> {
        let turns = finishers.iter().map(|finish| finish.turn).sorted().dedup();
        let last = turns.take(wanted.places).fold(wanted.by, usize::max);
        finishers.iter().copied().filter(|finish| finish.turn <= last).collect()
    }

    /// This covers races with and without a sieve, blocks of several parts, and blank trials.
    #[test]
    fn asking_for_fewer_cards_loses_none_that_is_wanted() {
        let on_75 = || Rules::new().preset(Preset::Ball75);
        let deck = |rules: Rules| deal::cards(&rules.build().unwrap(), 1).unwrap().as_deck_game();
        let simulator = Simulator::new().unwrap();
        for rules in [
            deck(on_75().cards(1000)).rules(),
            deck(Rules::new().cards(300)).rules(),
            Rules::new().strips(96),
            on_75().cards(700),
            on_75(),
        ] {
            let game = |goal: &str| rules.clone().goal(goal.parse().unwrap()).build().unwrap();
            let games = ["line", "blackout"].map(game);
            let every_card = Wanted { places: 0, by: games[0].balls() };
            let mut all = Finishers::new(&simulator, &games, &[every_card; 2]);
            let mut others = [(1, 0), (3, 0), (0, 30), (2, 20)].map(|(places, by)| {
                let wanted = Wanted { places, by };
                (wanted, Finishers::new(&simulator, &games, &[wanted; 2]))
            });
            all.start(1, 2);
            others.iter_mut().for_each(|(_, some)| some.start(1, 2));
            for _ in 0..Finishers::trials_in_a_block(&games[0]).min(300) {
                let all = all.next();
                for (wanted, some) in &mut others {
                    let some = some.next();
                    for (pattern, all) in all.iter().enumerate() {
                        let some = some.get(pattern).map_or(&[][..], Vec::as_slice);
                        assert_eq!(all.len(), games[0].cards());
                        assert_eq!(only(*wanted, some), only(*wanted, all), "{wanted:?}");
                    }
                }
            }
        }
    }
}
