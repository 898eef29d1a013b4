//! What a game pays in all.
//!
//! The usual interval of a mean trusts the run to have shown how much games vary. It has not, if a
//! large prize was won twice, or never. So each prize that was hardly ever won, or hardly ever
//! missed, adds a *doubt*: its amount times the uncertainty of its chance. A small doubt widens the
//! interval, and a large one means that there is none.
//!
//! For example, a prize of 1,000 that none of 10,000 games won may still have a chance of 0.0004,
//! and so widens the interval by 0.4.

use itertools::Itertools;
use serde::Serialize;

use super::{Evening, Tally, money::UNITS, truth::Truth};
use crate::{
    stats::{Estimate, Z},
    summary::{ENOUGH_FOR_A_DEVIATION, ENOUGH_FOR_A_MEAN, Figure},
};

/// All that one game pays.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Payout {
    /// Its mean. A prize that has a rare-event estimate counts at that chance.
    pub mean: Figure,
    /// The prizes that were won too seldom for the mean to be trusted. It then has no interval.
    pub won_too_seldom: Vec<String>,
    /// Its standard deviation. This and what follows rest on the played games alone.
    pub deviation: Figure,
    /// The amount that 95% of games do not pass.
    pub p95: Figure,
    /// Each amount that was paid, rounded up to six digits, with its share of the games.
    pub amounts: Vec<(f64, f64)>,
    /// What the cards of a game cost, if there is a stake.
    pub takings: Option<f64>,
    /// The mean over the takings. Like the mean, it counts rare prizes at their estimated chance.
    pub return_to_player: Option<Figure>,
    /// The chance of paying more than the takings.
    pub house_loses: Option<Figure>,
}

/// A prize that cost the same in nearly every game, so that the run says little of the exceptions.
struct Doubt<'e> {
    name: &'e str,
    /// How far the chance of an exception may be from what the run found.
    chance: f64,
    /// The most that an exception changes the payout.
    amount: f64,
    is_seldom_won: bool,
    has_rare_chance: bool,
}

impl Payout {
    pub(super) fn new(evening: &Evening, tally: &Tally, truth: &Truth) -> Self {
        let doubts = doubts(evening, tally);
        let (mut mean, won_too_seldom) = mean(evening, tally, &doubts);
        let share = |(&paid, &games)| (paid as f64 / UNITS, games as f64 / tally.trials as f64);
        let amounts = tally.payouts.iter().map(share).collect_vec();
        let mut deviation = deviation(tally, &amounts, &doubts);
        let mut p95 = p95(evening, tally, &amounts);
        let mut house_loses = Figure::share(tally.house_losses, tally.trials);

        let true_mean: Option<f64> = truth.prizes.iter().map(|prize| prize.cost).sum();
        mean.exact = true_mean.or(mean.exact);
        if let Some(table) = &truth.table {
            let variance = |mean: f64| mean_of(&table.payouts, |paid| (paid - mean).powi(2));
            deviation.exact = true_mean.map(variance).map(f64::sqrt);
            p95.exact = Some(reaching_95(&table.payouts, |share| share));
            house_loses.exact = Some(table.house_loses);
        }
        if evening.offers.iter().all(|offer| offer.pays.0 == 0 || evening.is_certain(offer)) {
            // Every game pays the same.
            [mean, deviation, p95] = [mean.value, 0.0, mean.value].map(Figure::certain);
            house_loses = Figure::certain(house_loses.value);
        }
        let takings = evening.takings().map(|takings| takings as f64 / UNITS);
        Self {
            mean,
            won_too_seldom,
            deviation,
            p95,
            amounts,
            takings,
            return_to_player: takings.map(|takings| mean.map(|paid| paid / takings)),
            house_loses: takings.map(|_| house_loses),
        }
    }
}

fn doubts<'e>(evening: &'e Evening, tally: &Tally) -> Vec<Doubt<'e>> {
    let mut doubts = Vec::new();
    for (offer, prize) in evening.offers.iter().zip(&tally.prizes) {
        let won = prize.winners.games_from(1);
        let unusual = match offer.place {
            super::Place::All => prize.winners.unusual_games(),
            _ => won.min(tally.trials - won),
        };
        if (unusual as f64) < ENOUGH_FOR_A_MEAN && !evening.is_certain(offer) {
            let Estimate { value, high, .. } = Estimate::share(unusual, tally.trials);
            doubts.push(Doubt {
                name: &offer.name,
                chance: high - value,
                amount: evening.most_paid(offer),
                is_seldom_won: (won as f64) < ENOUGH_FOR_A_MEAN,
                has_rare_chance: prize.rare_chance.is_some(),
            });
        }
    }
    // Prizes that exclude each other may each vary, and yet add up to the same in every game.
    let unusual = tally.games_with_unusual_payouts();
    if doubts.is_empty() && evening.house.best_only && (unusual as f64) < ENOUGH_FOR_A_MEAN {
        let Estimate { value, high, .. } = Estimate::share(unusual, tally.trials);
        let amount =
            evening.offers.iter().map(|offer| evening.most_paid(offer)).fold(0.0, f64::max);
        let (is_seldom_won, has_rare_chance) = (false, false);
        doubts.push(Doubt {
            name: "",
            chance: high - value,
            amount,
            is_seldom_won,
            has_rare_chance,
        });
    }
    doubts
}

/// The mean, and the prizes that make it doubtful.
fn mean(evening: &Evening, tally: &Tally, doubts: &[Doubt]) -> (Figure, Vec<String>) {
    let (mut value, variance) = tally.paid_for_common_prizes.mean_and_variance(tally.trials);
    let usual_margin = Z * (variance / (tally.trials - 1).max(1) as f64).sqrt();
    let (mut margin, mut won_too_seldom) = (usual_margin, Vec::new());
    for doubt in doubts.iter().filter(|doubt| !doubt.has_rare_chance) {
        margin += doubt.chance * doubt.amount;
        if doubt.is_seldom_won && doubt.chance * doubt.amount > usual_margin / 2.0 {
            won_too_seldom.push(doubt.name.to_owned());
        }
    }
    // The estimates of two jackpots may err together, so their margins are added.
    for (offer, prize) in evening.offers.iter().zip(&tally.prizes) {
        if let Some(chance) = prize.rare_chance {
            value += offer.pays.amount() * chance.value;
            let [low, high] = chance.interval.unwrap_or([chance.value; 2]);
            margin += offer.pays.amount() * (chance.value - low).max(high - chance.value);
        }
    }
    let is_trusted = won_too_seldom.is_empty();
    let figure =
        if margin == 0.0 { Figure::certain(value) } else { within(value, margin, is_trusted) };
    (figure, won_too_seldom)
}

/// The variance is a mean too, of squared distances. So it gets a mean's interval, and then a root.
fn deviation(tally: &Tally, amounts: &[(f64, f64)], doubts: &[Doubt]) -> Figure {
    let (mean, variance) = tally.paid.mean_and_variance(tally.trials);
    let spread = mean_of(amounts, |paid| ((paid - mean).powi(2) - variance).powi(2));
    let usual_margin = Z * (spread / (tally.trials - 1).max(1) as f64).sqrt();
    let farthest = amounts.iter().map(|(paid, _)| (paid - mean).abs()).fold(0.0, f64::max);
    // Moving a payout by `a` from a distance `d` adds up to (d + a)^2 - d^2 to its square.
    let shift = |doubt: &Doubt| doubt.chance * doubt.amount * (doubt.amount + 2.0 * farthest);
    let doubt: f64 = doubts.iter().map(shift).sum();
    let unusual = tally.games_with_unusual_payouts();
    let is_trusted = unusual as f64 >= ENOUGH_FOR_A_DEVIATION && doubt < usual_margin;
    within(variance, usual_margin + doubt, is_trusted).map(f64::sqrt)
}

/// The share of games that pay up to an amount has an interval. The 95th percentile lies between
/// the amount at which its upper end reaches 95%, and that at which its lower end does.
fn p95(evening: &Evening, tally: &Tally, amounts: &[(f64, f64)]) -> Figure {
    let estimate =
        |share: f64| Estimate::share((share * tally.trials as f64).round() as u64, tally.trials);
    let most_possible = evening.offers.iter().map(|offer| evening.most_paid(offer)).sum();
    // With few games, even "all of them" may be under 95%.
    let high = match estimate(1.0).low < 0.95 {
        true => most_possible,
        false => reaching_95(amounts, |share| estimate(share).low),
    };
    let low = reaching_95(amounts, |share| estimate(share).high);
    let interval = Some([(low - tally.most_rounding as f64 / UNITS).max(0.0), high]);
    Figure { interval, ..Figure::alone(reaching_95(amounts, |share| share)) }
}

/// The least of these amounts for which `bound`, given the share of games up to it, reaches 95%.
fn reaching_95(amounts: &[(f64, f64)], bound: impl Fn(f64) -> f64) -> f64 {
    let mut so_far = 0.0;
    let is_reached = |&&(_, share): &&(f64, f64)| {
        so_far += share;
        bound(so_far) >= 0.95 - 1e-12
    };
    amounts.iter().find(is_reached).or(amounts.last()).map_or(0.0, |&(paid, _)| paid)
}

fn mean_of(amounts: &[(f64, f64)], score: impl Fn(f64) -> f64) -> f64 {
    amounts.iter().map(|&(paid, share)| score(paid) * share).sum()
}

fn within(value: f64, margin: f64, is_trusted: bool) -> Figure {
    let interval = is_trusted.then_some([(value - margin).max(0.0), value + margin]);
    Figure { interval, ..Figure::alone(value) }
}
