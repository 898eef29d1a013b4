//! The exact values of an evening's figures, as far as they are known.

use std::collections::BTreeMap;

use fearless_simd::Level;
use itertools::Itertools;

use super::{Evening, Place, evening::Offer, money::UNITS, settle::Settlement};
use crate::{
    Game, Rules, Ties,
    exact::{Effort, Solution, joint_chances},
    sim::Control,
    stats::Distribution,
    summary,
};

pub(super) struct Truth {
    pub prizes: Vec<PrizeTruth>,
    /// Known for a pay table on one card.
    pub table: Option<PayTableTruth>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct PrizeTruth {
    pub won: Option<f64>,
    pub cost: Option<f64>,
    pub mean_turn: Option<f64>,
    pub mean_winners: Option<f64>,
    pub shared: Option<f64>,
}

#[derive(Default)]
pub(super) struct PayTableTruth {
    /// Each payout that can happen and its chance, from the least. A payout may be listed twice.
    pub payouts: Vec<(f64, f64)>,
    pub house_loses: f64,
    pub player_wins: f64,
    pub player_profits: f64,
    pub repeat_winner: f64,
}

impl Truth {
    pub fn of(evening: &Evening, control: &Control) -> Self {
        let prizes = vec![PrizeTruth::default(); evening.offers.len()];
        let mut truth = Self { prizes, table: None };
        // The solver knows the first card to finish, and nothing of what else that card has won.
        let solvable = evening.offers.iter().enumerate().filter(|(_, offer)| {
            matches!(offer.place, Place::Nth(1) | Place::All) && !evening.house.best_only
        });
        for (game, offers) in solvable.into_group_map_by(|(_, offer)| offer.game) {
            let game = &evening.games[game];
            let solution = solve(game, control);
            for (prize, offer) in offers {
                let known = &mut truth.prizes[prize];
                if let Some(solution) = &solution {
                    *known = of_first_bingo(offer, solution);
                }
                if offer.place == Place::All {
                    let winners = mean_finishers(game, offer.by, control);
                    known.cost = winners.map(|winners| winners * offer.pays.amount());
                    known.mean_winners = winners.zip(known.won).map(|(all, won)| all / won);
                }
            }
        }
        truth.add_pay_table(evening, control);
        truth
    }

    /// With one card and one last turn, a game is settled by which patterns it has finished.
    fn add_pay_table(&mut self, evening: &Evening, control: &Control) -> Option<()> {
        let by = evening.offers.iter().map(|offer| offer.by).all_equal_value().ok()?;
        let games = Some(evening.games.iter().collect_vec()).filter(|it| it[0].cards() == 1)?;
        let (mut table, mut won) = (PayTableTruth::default(), vec![0.0; self.prizes.len()]);
        let (mut game, mut by_payout) =
            (Settlement::new(evening, Level::baseline()), BTreeMap::<_, Vec<_>>::new());
        for (finished, chance) in joint_chances(&games, by, control)? {
            // Only "in time" and "too late" matter, so the turns are made up: `by` or `by + 1`.
            let turn = |index: usize| [by as i16 + i16::from(finished >> index & 1 == 0)];
            let turns = (0..games.len()).map(turn).collect_vec();
            game.settle(&turns.iter().map(|turn| &turn[..]).collect_vec());
            let chance_if = |happens: bool| if happens { chance } else { 0.0 };
            for (won, winners) in won.iter_mut().zip(&game.winners) {
                *won += chance_if(!winners.is_empty());
            }
            by_payout
                .entry(game.payout())
                .or_default()
                .push((game.payout() as f64 / UNITS, chance));
            table.house_loses += chance_if(Some(game.payout()) > evening.takings());
            table.player_wins += chance_if(!game.winning_players.is_empty());
            table.player_profits += chance_if(game.players_in_profit > 0);
            table.repeat_winner += chance_if(game.has_repeat_winner);
        }
        for ((known, offer), won) in self.prizes.iter_mut().zip(&evening.offers).zip(won) {
            (known.won, known.cost) = (Some(won), Some(won * offer.pays.amount()));
        }
        table.payouts = by_payout.into_values().flatten().collect();
        self.table = Some(table);
        Some(())
    }
}

fn solve(game: &Game, control: &Control) -> Option<Solution> {
    Solution::with(game, Ties::Fair, Effort::Cheap, control).ok()
}

/// How many cards finish by `turn`, on average. Each has a single card's chance, however the cards
/// overlap.
fn mean_finishers(game: &Game, turn: usize, control: &Control) -> Option<f64> {
    let single = Rules { cards: None, deck: None, ..game.rules() }.build().ok()?;
    let turns = Distribution::of_exact_turns(solve(&single, control)?.shares());
    Some(turns.share_up_to(turn) * game.cards() as f64)
}

fn of_first_bingo(offer: &Offer, solution: &Solution) -> PrizeTruth {
    let turns = Distribution::of_exact_turns(solution.shares());
    // Rounding must not make a chance certain.
    let won = summary::chance(turns.share_up_to(offer.by), false);
    let turn_if_won = |turn: usize| if turn <= offer.by { turn as f64 } else { 0.0 };
    // The solver counts the winners of all games, and not of the early ones alone.
    let winners = (offer.by == solution.game().balls() && offer.place != Place::All)
        .then(|| Distribution::new(solution.all_winners().iter().copied()));
    PrizeTruth {
        won: Some(won),
        cost: Some(won * offer.pays.amount()),
        mean_turn: Some(turns.mean_of(turn_if_won) / won),
        mean_winners: winners.as_ref().map(Distribution::mean),
        shared: winners.map(|winners| winners.mean_of(|cards| f64::from(cards > 1))),
    }
}
