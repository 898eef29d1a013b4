//! One night: from the turns on which cards finish each pattern, to who gets what.

use std::{io, mem::take, ops::RangeInclusive};

use super::{
    Night, Place,
    files::GameRows,
    night::Offer,
    tally::{Counted, Tally},
};
use crate::sim::Finish;

/// What one player has won so far tonight. Money is in ten-thousandths.
#[derive(Clone, Copy, Default)]
struct Winnings {
    paid: f64,
    /// A bit for each prize.
    prizes: u128,
}

/// What the players of one group have won tonight.
#[derive(Clone, Copy, Default)]
struct GroupWinnings {
    winners: u64,
    in_profit: u64,
    paid: f64,
}

/// Pays the prizes of one night after another, and counts them.
pub(super) struct Settlement<'n> {
    night: &'n Night,
    pub tally: Tally,
    /// The prizes whose cost is known only from these games.
    counted: u128,
    /// A night is passed over if a card finishes in time for any of these prizes.
    left_out: u128,
    /// What one card costs, and the most extra that the night can pay without a loss.
    stake: f64,
    most_extra: Option<u64>,
    /// The prizes for which a card has finished in time tonight.
    reached: u128,
    extra: u64,
    /// By player. Only those of `winning_players` need clearing after a night.
    winnings: Vec<Winnings>,
    winning_players: Vec<usize>,
    groups: Vec<GroupWinnings>,
    /// By card, the best prize that it has finished in time for, if only that is paid.
    best_prizes: Vec<usize>,
}

impl<'n> Settlement<'n> {
    pub fn new(night: &'n Night, counted: u128, left_out: u128) -> Self {
        Self {
            night,
            tally: Tally::new(night),
            counted,
            left_out,
            stake: night.stake().unwrap_or(0) as f64,
            most_extra: night.takings().unwrap_or(u64::MAX).checked_sub(night.fixed_cost()),
            reached: 0,
            extra: 0,
            winnings: vec![Winnings::default(); night.hand_of_player.len()],
            winning_players: Vec::new(),
            groups: vec![GroupWinnings::default(); night.groups()],
            best_prizes: vec![0; night.holders.len()],
        }
    }

    /// Pays a game, given the cards that finished each of its patterns soon enough to matter.
    pub fn pay_game(
        &mut self,
        index: usize,
        finishes: &[Vec<Finish>],
        rows: &mut Option<GameRows>,
    ) -> io::Result<()> {
        let night = self.night;
        let game = &night.games[index];
        if night.house.best_only {
            for &prize in game.best_first.iter().rev() {
                let offer = &night.offers[prize];
                for finish in finishes[offer.pattern].iter().filter(|it| it.turn <= offer.by) {
                    self.best_prizes[finish.card] = prize;
                }
            }
        }
        let mut calls = 0;
        let mut counted_cost = 0;
        for &prize in &game.prizes {
            let offer = &night.offers[prize];
            let finishes = &finishes[offer.pattern];
            let Some(first) = next_turn(finishes, 0) else {
                calls = calls.max(offer.by);
                continue;
            };
            self.reached |= u128::from(first <= offer.by) << prize;
            if offer.terms.is_progressive() || offer.terms.after > 0 {
                self.tally.add(Counted::FirstFinish, prize, first as u64);
            }
            let (turns, decided) = winning_turns(offer, finishes, first, night.holders.len());
            calls = calls.max(decided);
            let cost = self.pay_prize(prize, finishes, turns, rows)?;
            if !offer.is_certain {
                self.extra += cost;
            }
            if self.counted >> prize & 1 == 1 {
                counted_cost += cost;
            }
        }
        self.tally.add(Counted::GameCost, index, counted_cost);
        self.tally.add(Counted::CallsSpared, index, (game.limit - calls) as u64);
        Ok(())
    }

    /// Pays the cards that finish on any of `turns`, and says what that cost.
    fn pay_prize(
        &mut self,
        prize: usize,
        finishes: &[Finish],
        turns: RangeInclusive<usize>,
        rows: &mut Option<GameRows>,
    ) -> io::Result<u64> {
        let night = self.night;
        let offer = &night.offers[prize];
        let winners = finishes.iter().filter(|finish| {
            turns.contains(&finish.turn)
                && (!night.house.best_only || self.best_prizes[finish.card] == prize)
        });
        let cards = winners.clone().count() as u64;
        if cards == 0 {
            return Ok(0);
        }
        let mut turn = usize::MAX;
        let cost = offer.pays.0 * if offer.terms.place == Place::All { cards } else { 1 };
        let paid = cost as f64 / cards as f64;
        for winner in winners {
            turn = turn.min(winner.turn);
            let player = night.holders[winner.card];
            let winnings = &mut self.winnings[player];
            if winnings.prizes == 0 {
                self.winning_players.push(player);
            }
            winnings.prizes |= 1 << prize;
            winnings.paid += paid;
            if let Some(rows) = rows {
                rows.add(offer, winner, paid)?;
            }
        }
        self.tally.add(Counted::WinningCards, prize, cards);
        self.tally.add(Counted::Turn, prize, turn as u64);
        Ok(cost)
    }

    /// Counts the night whose games have been paid, and gets ready for the next.
    #[inline]
    pub fn end_night(&mut self) {
        self.tally.nights += 1;
        // If no card finished in time, there is nothing to count or to clear.
        if self.reached != 0 {
            self.count_night();
        }
    }

    fn count_night(&mut self) {
        let mut has_repeat_winner = false;
        for player in self.winning_players.drain(..) {
            let Winnings { paid, prizes } = take(&mut self.winnings[player]);
            has_repeat_winner |= prizes & (prizes - 1) != 0;
            let hand = self.night.hand_of_player[player];
            // Thirds of a prize may add up to a hair over the whole, which is no profit.
            let break_even = self.stake * self.night.hands[hand].cards as f64 * (1.0 + 1e-12);
            for group in [0, hand + 1] {
                if let Some(group) = self.groups.get_mut(group) {
                    group.winners += 1;
                    group.in_profit += u64::from(paid > break_even);
                    group.paid += paid;
                }
            }
        }
        let extra = take(&mut self.extra);
        if take(&mut self.reached) & self.left_out != 0 {
            self.tally.passed_over += 1;
        } else {
            self.tally.add(Counted::Extra, 0, extra);
            self.tally.add(Counted::Loss, 0, u64::from(Some(extra) > self.most_extra));
            self.tally.add(Counted::RepeatWinner, 0, has_repeat_winner.into());
            for (index, group) in self.groups.iter().enumerate() {
                self.tally.add(Counted::WinningPlayers, index, group.winners);
                self.tally.add(Counted::PlayersInProfit, index, group.in_profit);
                if self.groups.len() > 1 {
                    self.tally.add(Counted::Winnings, index, group.paid.round() as u64);
                }
            }
        }
        self.groups.fill(GroupWinnings::default());
    }
}

/// The turns on which a card must finish to win a prize, and the turn on which the prize is won or
/// out of reach. Turn 0 finishes no card.
fn winning_turns(
    offer: &Offer,
    finishes: &[Finish],
    first: usize,
    cards: usize,
) -> (RangeInclusive<usize>, usize) {
    let mut turns = 0..=offer.by;
    if let Place::Nth(place) = offer.terms.place {
        turns = 0..=0;
        // If cards finish on turns 20, 20, 23 and 31, the second place is that of turn 23.
        let placed = (1..place).try_fold(first, |turn, _| next_turn(finishes, turn));
        if let Some(turn) = placed {
            if offer.terms.after < turn && turn <= offer.by {
                turns = turn..=turn;
            }
            return (turns, turn.min(offer.by));
        }
    }
    // Once every card has finished, nobody is left to win.
    let last = finishes.iter().map(|finish| finish.turn).max();
    (turns, if finishes.len() == cards { last.unwrap_or(0).min(offer.by) } else { offer.by })
}

/// The first turn after `previous` on which any card finishes.
fn next_turn(finishes: &[Finish], previous: usize) -> Option<usize> {
    finishes.iter().map(|finish| finish.turn).filter(|&turn| turn > previous).min()
}
