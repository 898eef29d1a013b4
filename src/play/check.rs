//! Given calls on a deck, under any rules.

use std::io::{self, Write};

use itertools::Itertools;

use super::turns::{NEVER, Turns};
use crate::{
    Deck, Game, Way,
    cards::Labels,
    csv_file::{Csv, inert, spaced},
};

/// Who has won with some calls, and who is about to.
///
/// ```
/// use bingosim::{Rules, cards::DeckReader, play::Check};
///
/// let cards = b"1 2\n3 4\n\n2 5\n6 7\n".to_vec();
/// let file = DeckReader::default().read(cards, &Rules::new().balls(9))?;
/// let game = file.rules.build()?;
/// let check = Check::new(&game, &[2, 9, 4]).expect("the game has a deck");
/// let winner = check.winners().next().expect("the first card has won");
/// assert_eq!((winner.card, winner.turn, winner.ways[0].location()), (0, 3, "Col2"));
/// assert_eq!(check.one_away().next().map(|card| card.needs), Some(vec![5, 6, 7]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Check<'g> {
    game: &'g Game,
    deck: &'g Deck,
    calls: Vec<u16>,
    turns: Turns,
    /// As [`Game::quota_cells`] gives them.
    ways: Vec<Vec<(Vec<usize>, usize)>>,
    /// The turn on which each card wins.
    wins: Vec<usize>,
}

/// A card at the moment that it wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim<'g> {
    /// Its index in the deck, from 0.
    pub card: usize,
    /// The call on which it wins, from 1.
    pub turn: usize,
    /// The ball of that call.
    pub ball: u16,
    /// The ways that it has finished by then.
    pub ways: Vec<&'g Way>,
}

/// A card that has not won, and would with one more call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waiting {
    /// Its index in the deck, from 0.
    pub card: usize,
    /// The balls, any one of which would do, from low to high.
    pub needs: Vec<u16>,
}

/// What a card lacks of one way to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall<'g> {
    /// The way, which is not finished.
    pub way: &'g Way,
    /// For each part of it that is not met, how many more calls it needs, and among which balls.
    pub parts: Vec<(usize, Vec<u16>)>,
}

impl<'g> Check<'g> {
    /// Plays the calls on every card, if the game has a deck.
    pub fn new(game: &'g Game, calls: &[u16]) -> Option<Self> {
        let deck = game.deck()?;
        let turns = Turns::new(&calls.iter().map(|&ball| ball.into()).collect_vec());
        let ways = game.quota_cells();
        let mut check = Self { game, deck, calls: calls.into(), turns, ways, wins: Vec::new() };
        let win = |card| check.finishes(card).into_iter().k_smallest(game.need()).next_back();
        check.wins = deck.cards().map(|card| win(card).unwrap_or(NEVER)).collect();
        Some(check)
    }

    /// Whether a cell that holds `ball`, or 0 if it is free or blank, is marked after a turn.
    pub fn is_marked(&self, ball: u16, turn: usize) -> bool {
        self.turn_of(ball) <= turn
    }

    fn turn_of(&self, ball: u16) -> usize {
        if ball == 0 { 0 } else { self.turns.of(ball.into()) }
    }

    /// The turn on which a card finishes each way. A quota is met on the latest turn of its cells,
    /// leaving out those that it can spare.
    fn finishes(&self, card: &[u16]) -> Vec<usize> {
        let turns = self.game.packed(card).iter().map(|&ball| self.turn_of(ball)).collect_vec();
        let met = |(cells, spare): &(Vec<usize>, usize)| {
            let turns = cells.iter().map(|&cell| turns[cell]);
            if *spare == 0 { turns.max() } else { turns.k_largest(spare + 1).next_back() }
        };
        self.ways.iter().map(|quotas| quotas.iter().filter_map(met).max().unwrap_or(0)).collect()
    }

    /// Every card that wins, by turn and then by place in the deck.
    pub fn winners(&self) -> impl ExactSizeIterator<Item = Claim<'g>> {
        let wins = self.wins.iter().zip(0..).filter(|&(&turn, _)| turn != NEVER).sorted_unstable();
        wins.map(|(_, card)| self.claim(card).expect("it has won"))
    }

    /// How a card has won, if it has.
    pub fn claim(&self, card: usize) -> Option<Claim<'g>> {
        let turn = self.wins[card];
        let ball = *self.calls.get(turn - 1)?;
        Some(Claim { card, turn, ball, ways: self.finished(card, turn) })
    }

    /// The ways that a card has finished after a turn.
    pub fn finished(&self, card: usize, turn: usize) -> Vec<&'g Way> {
        let ways = self.game.ways().iter().zip(self.finishes(self.deck.card(card)));
        ways.filter(|&(_, finish)| finish <= turn).map(|(way, _)| way).collect()
    }

    /// The ways that a card has not finished after the last call, the nearest first.
    pub fn shortfalls(&self, card: usize) -> Vec<Shortfall<'g>> {
        let balls = self.game.packed(self.deck.card(card));
        let mut shortfalls = Vec::new();
        for (way, quotas) in self.game.ways().iter().zip(&self.ways) {
            let mut parts = Vec::new();
            for (cells, spare) in quotas {
                let lacking = cells
                    .iter()
                    .map(|&cell| balls[cell])
                    .filter(|&ball| self.turn_of(ball) == NEVER);
                let lacking = lacking.collect_vec();
                if lacking.len() > *spare {
                    parts.push((lacking.len() - spare, lacking));
                }
            }
            shortfalls.push(Shortfall { way, parts });
        }
        shortfalls.retain(|shortfall| !shortfall.parts.is_empty());
        shortfalls
            .sort_by_key(|shortfall| shortfall.parts.iter().map(|(calls, _)| calls).sum::<usize>());
        shortfalls
    }

    /// The cards that are one call from winning after the last call, in the order of the deck.
    pub fn one_away(&self) -> impl Iterator<Item = Waiting> {
        let losers = self.deck.cards().enumerate().filter(|&(card, _)| self.wins[card] == NEVER);
        losers.filter_map(|(card, balls)| {
            let balls = self.game.packed(balls);
            let size = self.game.size();
            let (uncalled, marked): (Vec<_>, Vec<_>) =
                (0..balls.len()).partition(|&cell| self.turn_of(balls[cell]) == NEVER);
            let marked = marked.into_iter().fold(0, |mask, cell| mask | size.bit(cell));
            let winning =
                uncalled.into_iter().filter(|&cell| self.game.is_won(marked | size.bit(cell)));
            let needs = winning.map(|cell| balls[cell]).sorted_unstable().collect_vec();
            (!needs.is_empty()).then_some(Waiting { card, needs })
        })
    }

    /// Writes a row for each winner. With labels, `number` is the label, and there is no score.
    pub fn write_csv(&self, labels: Option<&Labels>, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = Csv::new("rank,board,turn,number,locations,unmarked,score,id", out)?;
        for (Claim { card, turn, ball, ways }, rank) in self.winners().zip(1_usize..) {
            let label = labels.and_then(|labels| labels.name(ball));
            let called = label.map_or(ball.to_string(), |label| inert(label).into());
            let unmarked = self.deck.card(card).iter().filter(|&&ball| !self.is_marked(ball, turn));
            let sum: u64 = unmarked.copied().map(u64::from).sum();
            let unmarked = if labels.is_none() { Some(sum) } else { None };
            let score = unmarked.map(|sum| sum * u64::from(ball));
            let locations = spaced(ways.iter().map(|way| way.location()));
            let id = inert(&self.deck.ids()[card]);
            csv.row((rank, self.deck.place(card), turn, called, locations, unmarked, score, id))?;
        }
        csv.flush()
    }
}
