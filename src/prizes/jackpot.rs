//! How long a progressive jackpot runs, from its chance within each night's limit.

use serde::Serialize;

use super::{
    Answer,
    knowledge::Knowledge,
    measure::Measure,
    sample::{Sample, Span},
    tally::Counted,
};

/// Once a jackpot lasts longer with no more than this chance, later limits change no figure.
const OVER: f64 = 1e-13;

/// A prize that grows or eases on each night until it is won.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Jackpot {
    /// What it gains each night.
    pub grows: f64,
    /// The calls that it gains each night.
    pub eases: usize,
    /// The mean number of nights until it is won, counting that one.
    pub nights: Answer,
    /// What it then pays, on average.
    pub pays: Answer,
    /// What it then pays at most, 19 times in 20.
    pub pays_p95: Answer,
}

impl Jackpot {
    pub(super) fn new(known: &Knowledge, trials: &Sample, prize: usize) -> Self {
        let offer = &known.night.offers[prize];
        let chances = chances_by_night(known, trials, prize);
        let answer = |nights: fn(&[f64]) -> f64| {
            let with = |pick: fn(&Measure) -> f64| {
                nights(&Vec::from_iter(chances.iter().map(|it| pick(it).clamp(0.0, 1.0))))
            };
            let value = with(|chance| chance.value);
            if chances.iter().all(|chance| chance.farthest() == 0.0) {
                return Answer::exact(value);
            }
            // The likelier each night's win, the shorter the run.
            let low = with(|chance| chance.value + chance.above);
            let high = with(|chance| chance.value - chance.below);
            Answer::estimate(value, [low, high], high < 2.0 * low)
        };
        let grows = offer.terms.grows.amount();
        let pays = |nights: Answer| match grows {
            0.0 => Answer::exact(offer.pays.amount()),
            _ => nights.map(|nights| offer.pays.amount() + grows * (nights - 1.0)),
        };
        let nights = answer(mean_nights);
        Self {
            grows,
            eases: offer.terms.eases,
            nights,
            pays: pays(nights),
            pays_p95: pays(answer(nights_p95)),
        }
    }
}

/// The chance of a win on each night that the jackpot reaches. The last holds for all later ones.
fn chances_by_night(known: &Knowledge, trials: &Sample, prize: usize) -> Vec<Measure> {
    let offer = &known.night.offers[prize];
    let after = offer.terms.after;
    let last_turn = *offer.possible_turns.end();
    let first_finishes = trials.counts(Counted::FirstFinish, prize, 0);
    let too_early = known.estimate(prize, after);
    let mut chances = Vec::new();
    let mut limit = offer.by;
    let mut still_running = 1.0;
    loop {
        let chance = match (known.estimate(prize, limit), too_early) {
            (Some(in_time), Some(too_early)) => in_time.minus(too_early),
            _ => Span::whole(0, limit).mean(&first_finishes, |turn| {
                (after + 1..=limit).contains(&(turn as usize)).into()
            }),
        };
        chances.push(chance);
        still_running *= 1.0 - (chance.value - chance.below);
        if offer.terms.eases == 0 || limit >= last_turn || still_running < OVER {
            return chances;
        }
        limit = last_turn.min(limit.saturating_add(offer.terms.eases));
    }
}

fn mean_nights(chances: &[f64]) -> f64 {
    // From the last limit back: a night counts, and the later ones do if it has no win.
    let at_last_limit = 1.0 / chances[chances.len() - 1];
    chances.iter().rfold(at_last_limit, |later_nights, chance| 1.0 + (1.0 - chance) * later_nights)
}

fn nights_p95(chances: &[f64]) -> f64 {
    let mut still_running = 1.0;
    for (night, chance) in (1..).zip(chances) {
        still_running *= 1.0 - chance;
        if still_running <= 0.05 {
            return f64::from(night);
        }
    }
    let later_nights = (0.05 / still_running).ln() / (-chances[chances.len() - 1]).ln_1p();
    chances.len() as f64 + later_nights.abs().ceil()
}
