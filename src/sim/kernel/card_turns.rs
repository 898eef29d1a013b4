//! The turn on which every card finishes each of several patterns, for prizes.
//!
//! The other kernels keep only a game's first winners. Here each lane is a card, as in a
//! [hall](super::hall), and its cells are dealt once and judged for each pattern. The verdicts queue
//! up until they make a whole trial.

use fearless_simd::Level;

use super::{
    cells::ByColumns,
    dealer::{CellTurns, Columns, Places, Tickets},
    draws::HallDraws,
    judge::Judge,
    lanes::{Int, PerLane, WIDEST},
    vector::{self, Stretches},
};
use crate::{
    Deck, Game,
    sim::{
        deal::{Dealing, Pool},
        stream::{Block, LANES},
    },
};

/// One worker's player of some games that differ only in what wins.
pub trait CardTurns: Send {
    /// Plays the first trials of a block, and gives `visit` the turns of each by `[game][card]`.
    fn play(&mut self, seed: u64, block: u64, trials: usize, visit: &mut dyn FnMut(&[&[i16]]));
}

pub fn card_turns(games: &[Game], level: Level) -> Box<dyn CardTurns + '_> {
    let turns_fit_a_byte = games[0].balls() < i8::NEVER.get();
    if turns_fit_a_byte { choose::<i8>(games, level) } else { choose::<i16>(games, level) }
}

fn choose<T: Int>(games: &[Game], level: Level) -> Box<dyn CardTurns + '_> {
    let game = &games[0];
    let (rows, cols) = (game.size().rows(), game.size().cols());
    let by_columns = (0..cols).flat_map(|col| (0..rows).map(move |row| row * cols + col));
    let numbered = by_columns.clone().filter(|&cell| Some(cell) != game.free_cell()).collect();
    match Dealing::of(game) {
        Dealing::Keys | Dealing::Places => {
            let places = Places::<T>::whole(game, level);
            Judges::boxed(games, level, Box::new(places), Pool::whole(game).cells)
        }
        Dealing::Columns => {
            Judges::boxed(games, level, Box::new(Columns::<T>::new(game, level)), numbered)
        }
        Dealing::Tickets => {
            Judges::boxed(games, level, Box::new(Tickets::new(game, level)), numbered)
        }
        Dealing::Deck(deck) => {
            let cards = RepeatedDeck::<T>::new(game, deck, level);
            Judges::boxed(games, level, Box::new(cards), by_columns.collect())
        }
    }
}

/// One dealer, and a judge for each game.
struct Judges<'g, T> {
    cards: usize,
    dealer: Box<dyn CellTurns<T> + 'g>,
    /// Where each of the dealer's turns belongs in `cells`, unless they come in just that order.
    moves: Option<Vec<usize>>,
    /// `[cell][lane]`, column by column. A free cell stays at turn 0.
    cells: Vec<PerLane<T>>,
    judges: Vec<Judge<T>>,
    /// For each judge, the first one before it that has the same ways.
    same_ways: Vec<Option<usize>>,
    /// `[game][card]`: the turns of the cards that no visit has seen yet.
    queues: Vec<Vec<i16>>,
}

impl<'g, T: Int> Judges<'g, T> {
    /// The dealer gives the turns of `dealt_cells`, which are numbered in reading order.
    fn boxed(
        games: &[Game],
        level: Level,
        dealer: Box<dyn CellTurns<T> + 'g>,
        dealt_cells: Vec<usize>,
    ) -> Box<dyn CardTurns + 'g> {
        let size = games[0].size();
        let by_columns = |cell| cell % size.cols() * size.rows() + cell / size.cols();
        let moves: Vec<usize> = dealt_cells.into_iter().map(by_columns).collect();
        let judges: Vec<Judge<T>> = games.iter().map(|game| Judge::new(game, level)).collect();
        let same_ways =
            |game: usize| judges[..game].iter().position(|it| judges[game].has_the_ways_of(it));
        Box::new(Self {
            cards: games[0].cards(),
            dealer,
            moves: moves.iter().copied().ne(0..size.cells()).then_some(moves),
            cells: PerLane::many(size.cells()),
            same_ways: (0..games.len()).map(same_ways).collect(),
            judges,
            queues: vec![Vec::new(); games.len()],
        })
    }
}

impl<T: Int> CardTurns for Judges<'_, T> {
    fn play(&mut self, seed: u64, index: u64, trials: usize, visit: &mut dyn FnMut(&[&[i16]])) {
        self.dealer.start(&Block { seed, index, wanted: 0..trials });
        self.queues.iter_mut().for_each(Vec::clear);
        let (mut stretches, mut trials_left) = (Stretches::new(self.cards), trials);
        while trials_left > 0 {
            stretches.advance();
            let mut cells = self.dealer.turns(&stretches);
            if let Some(moves) = &self.moves {
                for (&cell, turns) in moves.iter().zip(cells) {
                    self.cells[cell].copy_from_slice(&turns[..]);
                }
                cells = &self.cells;
            }
            for (game, queue) in self.queues.iter_mut().enumerate() {
                let (before, [judge, ..]) = self.judges.split_at_mut(game) else { break };
                match self.same_ways[game] {
                    Some(other) => judge.find_wins_after(&before[other]),
                    None => judge.find_wins(ByColumns::new(cells, None)),
                }
                queue.extend(judge.wins[..LANES].iter().map(|turn| turn.get() as i16));
            }

            let ended = stretches.trials_ended().min(trials_left);
            let mut turns = Vec::new();
            for trial in 0..ended {
                turns.clear();
                turns.extend(self.queues.iter().map(|it| &it[trial * self.cards..][..self.cards]));
                visit(&turns);
            }
            self.queues.iter_mut().for_each(|queue| drop(queue.drain(..ended * self.cards)));
            trials_left -= ended;
        }
    }
}

/// Given cards, laid along the lanes again and again, once for each trial.
struct RepeatedDeck<'g, T> {
    game: &'g Game,
    level: Level,
    /// `[cell][card]`, going on for a batch past the last card. Numbers count from 1 within their
    /// column's range, which keeps the look-up short.
    numbers: Vec<Vec<T>>,
    next_card: usize,
    draws: HallDraws<T>,
    /// `[cell][lane]`, column by column.
    cells: Vec<PerLane<T>>,
}

impl<'g, T: Int> RepeatedDeck<'g, T> {
    fn new(game: &'g Game, deck: &Deck, level: Level) -> Self {
        let numbers_in = |cell: usize| {
            let before = game.column_range(cell % game.size().cols()).start() - 1;
            let cards =
                (0..game.cards() + LANES + WIDEST).map(|card| deck.card(card % game.cards()));
            cards.map(|card| T::new(usize::from(card[cell]).saturating_sub(before))).collect()
        };
        Self {
            game,
            level,
            numbers: (0..game.size().cells()).map(numbers_in).collect(),
            next_card: 0,
            draws: HallDraws::new(game, level),
            cells: PerLane::many(game.size().cells()),
        }
    }
}

impl<T: Int> CellTurns<T> for RepeatedDeck<'_, T> {
    fn start(&mut self, block: &Block) {
        self.next_card = 0;
        self.draws.start(block);
    }

    fn turns(&mut self, stretches: &Stretches) -> &[PerLane<T>] {
        let draws = self.draws.next(stretches);
        let size = self.game.size();
        for (col, column) in self.cells.chunks_mut(size.rows()).enumerate() {
            let range = self.game.column_range(col);
            let draws = draws.range(range.start() - 1, range.count());
            let numbers = |row: usize| &self.numbers[row * size.cols() + col][self.next_card..];
            vector::numbers_to_turns(self.level, draws, numbers, column);
        }
        self.next_card = (self.next_card + LANES) % self.game.cards();
        &self.cells
    }
}
