//! What is known of a night's prizes without its trials: exactly, or by a rare-event estimate.

use std::sync::Arc;

use super::{
    Night, Place,
    measure::Measure,
    night::Offer,
    outcomes::{self, Outcomes},
};
use crate::{
    Control, Game, Ties,
    exact::{Effort, Solution, Solver},
    rare::Estimator,
    stats::Distribution,
    summary::{Figure, chance, is_thin},
};

pub(super) struct Knowledge<'n> {
    pub night: &'n Night,
    pub control: &'n Control,
    /// By prize. Prizes for the same pattern share one.
    patterns: Vec<Arc<KnownPattern<'n>>>,
    /// By game, what one card wins, whatever the other cards do.
    pub one_card: Vec<Option<Outcomes>>,
}

struct KnownPattern<'n> {
    game: &'n Game,
    solution: Option<Solution>,
    estimator: Option<Estimator<'n>>,
}

impl<'n> Knowledge<'n> {
    pub fn new(night: &'n Night, seed: u64, control: &'n Control) -> Self {
        let mut patterns: Vec<Arc<KnownPattern>> = Vec::new();
        for offer in &night.offers {
            let pattern = night.pattern(offer);
            if let Some(known) = patterns.iter().find(|known| known.game == pattern) {
                patterns.push(known.clone());
                continue;
            }
            let solution = Solver::new(Effort::Cheap).solve(pattern, Ties::Fair, control).ok();
            // Preparing an estimator can take a second, so it waits for a prize that needs one.
            let mut alike = night.offers.iter().filter(|other| night.pattern(other) == pattern);
            let has_a_limit =
                alike.any(|it| it.by < *it.possible_turns.end() || it.terms.after > 0);
            let estimator = if has_a_limit { Estimator::new(pattern, seed).ok() } else { None };
            patterns.push(Arc::new(KnownPattern { game: pattern, solution, estimator }));
        }
        let mut known = Self { night, control, patterns, one_card: Vec::new() };
        if night.house.best_only || night.holders.len() == 1 {
            known.one_card =
                night.games.iter().map(|game| outcomes::of_one_card(&known, game)).collect();
        }
        known
    }

    pub fn solution(&self, prize: usize) -> Option<&Solution> {
        self.patterns[prize].solution.as_ref()
    }

    /// When the first card finishes a prize's pattern, if that is solved.
    pub fn first_turns(&self, prize: usize) -> Option<Distribution> {
        Some(Distribution::of_exact_turns(self.solution(prize)?.shares()))
    }

    pub fn estimator(&self, prize: usize) -> Option<&Estimator<'n>> {
        self.patterns[prize].estimator.as_ref()
    }

    /// The exact chance that a given card has finished a prize's pattern by a turn.
    pub fn one_card_by(&self, prize: usize, turn: usize) -> Option<f64> {
        let possible = &self.night.offers[prize].possible_turns;
        if turn < *possible.start() {
            Some(0.0)
        } else if turn >= *possible.end() {
            Some(1.0)
        } else {
            Some(self.estimator(prize)?.chance_of_one_card(turn))
        }
    }

    /// The exact chance that any card has.
    pub fn any_card_by(&self, prize: usize, turn: usize) -> Option<f64> {
        if let plain @ Some(0.0 | 1.0) = self.one_card_by(prize, turn) {
            return plain;
        }
        let sum = match self.first_turns(prize) {
            Some(turns) => turns.share_up_to(turn),
            None => self.estimator(prize)?.exact_chance_by(turn)?,
        };
        Some(chance(sum, false))
    }

    /// The chance that any card has finished by a turn, exact or estimated.
    pub fn estimate(&self, prize: usize, turn: usize) -> Option<Measure> {
        if let Some(exact) = self.any_card_by(prize, turn) {
            return Some(Measure::exact(exact));
        }
        let Figure { value, interval, .. } =
            self.estimator(prize)?.chance_by(turn, self.control).ok()?;
        let [low, high] = interval?;
        Some(Measure { value, below: value - low, above: high - value, margin: (high - low) / 2.0 })
    }

    /// The exact chance that a prize is won.
    pub fn won(&self, prize: usize) -> Option<f64> {
        let offer = &self.night.offers[prize];
        if offer.is_certain {
            Some(1.0)
        } else if self.night.house.best_only {
            if self.night.holders.len() == 1 { self.collected(prize) } else { None }
        } else if matches!(offer.terms.place, Place::FIRST | Place::All) {
            let too_early = self.any_card_by(prize, offer.terms.after)?;
            Some(chance(self.any_card_by(prize, offer.by)? - too_early, false).max(0.0))
        } else {
            None
        }
    }

    /// How many times a night pays a prize's amount, on average.
    pub fn payments(&self, prize: usize) -> Option<f64> {
        let offer = &self.night.offers[prize];
        // Each card has the same chance to collect it, however the cards overlap.
        let cards = self.night.holders.len() as f64;
        match offer.terms.place {
            Place::All if self.night.house.best_only => Some(cards * self.collected(prize)?),
            Place::All => Some(cards * self.one_card_by(prize, offer.by)?),
            Place::Nth(_) => self.won(prize),
        }
    }

    /// The chance that a given card collects a prize.
    fn collected(&self, prize: usize) -> Option<f64> {
        let outcomes = self.one_card[self.night.offers[prize].game].as_ref()?;
        Some(outcomes::mean(outcomes, |won| (won >> prize & 1) as f64))
    }

    /// The prizes that too few of the trials would reach, from the rarest, with those chances.
    ///
    /// No trial and no estimate has a say in which they are, so the choice adds no bias.
    pub fn rare_prizes(&self, trials: u64) -> Vec<(usize, Measure)> {
        let mut rare = Vec::new();
        for (prize, &Offer { by, .. }) in self.night.offers.iter().enumerate() {
            let Some(estimator) = self.estimator(prize) else { continue };
            let at_most = self.any_card_by(prize, by).unwrap_or(estimator.upper_bound(by));
            if at_most > 0.0
                && is_thin(at_most, trials)
                && let Some(chance) = self.estimate(prize, by)
            {
                rare.push((at_most, prize, chance));
            }
        }
        rare.sort_by(|a, b| a.0.total_cmp(&b.0));
        rare.into_iter().map(|(_, prize, chance)| (prize, chance)).collect()
    }
}
