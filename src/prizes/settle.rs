//! One game: from the turn on which each card finishes each pattern, to who gets what.

use fearless_simd::{Level, dispatch};

use super::{Evening, Place, evening::Offer};

/// Cards are searched this many at a time, so that the compiler can use vector instructions.
const CHUNK: usize = 16;

/// A card that won a prize, counting from 0, and the turn on which it did.
#[derive(Clone, Copy)]
pub(super) struct WinningCard {
    pub card: usize,
    pub turn: i16,
}

/// What one player has won in a game.
#[derive(Clone, Copy, Default)]
struct Winnings {
    paid: f64,
    /// A bit for each prize.
    prizes: u128,
}

/// How the latest game came out. Money is in ten-thousandths.
pub(super) struct Settlement<'e> {
    evening: &'e Evening,
    level: Level,
    /// For each prize, in the order of the cards.
    pub winners: Vec<Vec<WinningCard>>,
    /// The players who won anything.
    pub winning_players: Vec<usize>,
    /// How many players were paid more than their hands cost.
    pub players_in_profit: usize,
    /// Whether some player won two prizes or more.
    pub has_repeat_winner: bool,
    best_first: Vec<usize>,
    /// By player, and by card. Both are cleared again after each game.
    winnings: Vec<Winnings>,
    has_collected: Vec<bool>,
}

impl<'e> Settlement<'e> {
    pub fn new(evening: &'e Evening, level: Level) -> Self {
        Self {
            evening,
            level,
            winners: vec![Vec::new(); evening.offers.len()],
            winning_players: Vec::new(),
            players_in_profit: 0,
            has_repeat_winner: false,
            best_first: evening.best_first(),
            winnings: vec![Winnings::default(); evening.players()],
            has_collected: vec![false; evening.game().cards()],
        }
    }

    /// Settles a game in which card `c` finishes game `g` of the evening on `turns[g][c]`.
    pub fn settle(&mut self, turns: &[&[i16]]) {
        for (offer, winners) in self.evening.offers.iter().zip(&mut self.winners) {
            winners.clear();
            dispatch!(self.level, _ => find_winners(offer, turns[offer.game], winners));
        }
        if self.evening.house.best_only {
            self.keep_each_cards_best();
        }
        self.pay_the_players();
    }

    /// All that a prize cost.
    pub fn cost(&self, prize: usize) -> u64 {
        let (offer, winners) = (&self.evening.offers[prize], self.winners[prize].len() as u64);
        offer.pays.0 * if offer.place == Place::All { winners } else { winners.min(1) }
    }

    /// All that the game paid.
    pub fn payout(&self) -> u64 {
        (0..self.winners.len()).map(|prize| self.cost(prize)).sum()
    }

    /// What each winner of a prize got.
    pub fn paid_to_each(&self, prize: usize) -> f64 {
        self.cost(prize) as f64 / self.winners[prize].len() as f64
    }

    fn keep_each_cards_best(&mut self) {
        for &prize in &self.best_first {
            let is_first_win = |winner: &WinningCard| {
                !std::mem::replace(&mut self.has_collected[winner.card], true)
            };
            self.winners[prize].retain(is_first_win);
        }
        for winner in self.winners.iter().flatten() {
            self.has_collected[winner.card] = false;
        }
    }

    fn pay_the_players(&mut self) {
        let house = self.evening.house;
        self.winning_players.clear();
        for (prize, winners) in self.winners.iter().enumerate() {
            let paid = self.paid_to_each(prize);
            for player in winners.iter().map(|winner| winner.card / house.hand) {
                let winnings = &mut self.winnings[player];
                if winnings.prizes == 0 {
                    self.winning_players.push(player);
                }
                winnings.prizes |= 1 << prize;
                winnings.paid += paid;
            }
        }
        // Thirds of a prize may add up to a hair over the whole, which is no profit.
        let hand_cost = house.stake.unwrap_or_default().0 * house.hand as u64;
        let break_even = hand_cost as f64 * (1.0 + 1e-12);
        (self.players_in_profit, self.has_repeat_winner) = (0, false);
        for &player in &self.winning_players {
            let Winnings { paid, prizes } = std::mem::take(&mut self.winnings[player]);
            self.players_in_profit += usize::from(paid > break_even);
            self.has_repeat_winner |= !prizes.is_power_of_two();
        }
    }
}

/// This is inlined, with what it calls, to get the instructions of the caller's vector level.
#[inline(always)]
fn find_winners(offer: &Offer, turns: &[i16], winners: &mut Vec<WinningCard>) {
    let by = offer.by as i16;
    let (first, last) = match offer.place {
        Place::All => (0, by),
        Place::Nth(place) => {
            // If cards finish on turns 20, 20, 23 and 31, the second place is that of turn 23.
            let mut turn = 0;
            for _ in 0..place {
                turn = next_turn(turns, turn);
                if turn > by {
                    return;
                }
            }
            (turn, turn)
        }
    };
    let wins = |turn: i16| turn.max(first).min(last) == turn;
    let mut search = |start: usize, some: &[i16]| {
        let cards = (start..).zip(some).map(|(card, &turn)| WinningCard { card, turn });
        winners.extend(cards.filter(|winner| wins(winner.turn)));
    };
    let (chunks, rest) = turns.as_chunks::<CHUNK>();
    for (index, chunk) in chunks.iter().enumerate() {
        if chunk.iter().fold(false, |any, &turn| any | wins(turn)) {
            search(index * CHUNK, chunk);
        }
    }
    search(chunks.len() * CHUNK, rest);
}

/// The first turn after `previous` on which any card finishes, or else a turn past the last.
#[inline(always)]
fn next_turn(turns: &[i16], previous: i16) -> i16 {
    let mut shortest_wait = i16::MAX;
    for &turn in turns {
        // A turn that is too early has a negative wait, which is huge without its sign bit. Unlike
        // a comparison, this compiles to vector instructions.
        shortest_wait = shortest_wait.min((turn - previous - 1) & i16::MAX);
    }
    shortest_wait.saturating_add(previous + 1)
}
