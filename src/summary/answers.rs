//! The answers to `--by` and `--chance`, each from the best figure at hand.

use serde::{Deserialize, Serialize};

use super::{Basis, Figure, Questions, Turns};
use crate::{
    control::Control,
    rare::{Chance, Estimator},
};

/// A count of fewer games is not known to within 6%, so a better figure is looked for.
const THIN: f64 = 1000.0;
/// That is only for chances up to this. A likelier bingo is no rare event.
const RARE: f64 = 0.1;
/// A count of fewer games tells next to nothing.
const TELLING: f64 = 10.0;
/// A count of this many is known to within 20%.
const ENOUGH: f64 = 100.0;

/// Whether this many trials would count too few games of this chance to know it well.
pub(crate) fn is_thin(chance: f64, trials: u64) -> bool {
    chance <= RARE && chance * (trials as f64) < THIN
}

/// The chance of a bingo within some balls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChanceBy {
    /// The number of balls.
    pub turn: usize,
    /// The chance, as the run counted it. [`answer`](Self::answer) may know better.
    pub chance: Figure,
    /// The exact chance as `p/q`, for a solved game of one card.
    pub fraction: Option<String>,
    /// Whether the run saw it too seldom to know it well.
    #[serde(default)]
    pub is_thin: bool,
    /// What [`rare`](crate::rare) gives, if the count is thin and the game is not solved.
    pub rare: Option<Figure>,
    /// If nothing at hand tells, about how many trials would. It is a least number if the run saw
    /// no such game.
    pub trials_needed: Option<f64>,
}

impl ChanceBy {
    /// The run's count, unless that is thin and there is an exact value or a rare-event estimate.
    pub fn answer(&self) -> Figure {
        if self.is_thin { self.rare.unwrap_or(self.chance.best()) } else { self.chance }
    }

    /// Whether the answer is a rare-event estimate.
    pub fn is_estimated(&self) -> bool {
        self.rare.is_some_and(|rare| rare.exact.is_none())
    }
}

/// The first turn by which a chance is reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurnForChance {
    /// The chance asked for.
    pub chance: f64,
    /// The turn. Where the run's counts are thin, it is exact or from [`rare`](crate::rare).
    pub turn: Figure,
    /// The chance of a bingo by the turn before `turn.value`.
    pub before: Figure,
    /// The chance of a bingo by `turn.value`.
    pub reached: Figure,
    /// Whether these come from [`rare`](crate::rare).
    #[serde(default)]
    pub is_rare: bool,
}

impl TurnForChance {
    /// Whether the turn rests on a rare-event estimate.
    pub fn is_estimated(&self) -> bool {
        self.is_rare && self.turn.exact.is_none()
    }
}

/// A chance so near 0 or 1 that the run cannot tell on which turn it is reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TooFewTrials {
    /// The chance asked for.
    pub chance: f64,
    /// About how many trials would tell.
    pub trials_needed: f64,
}

impl From<Chance> for Figure {
    fn from(chance: Chance) -> Self {
        match chance {
            Chance::Exact(chance) => Self::certain(chance),
            Chance::Estimated(estimate) => estimate.into(),
        }
    }
}

impl Basis<'_> {
    /// Fills in the answers of `turns`, which has the run's own figures.
    pub(super) fn answer(&self, turns: &mut Turns, questions: &Questions, control: &Control) {
        // Pooled runs use their least seed, so the order of merging does not matter.
        let unsolved = self.run.filter(|_| self.exact.is_none() && questions.most_estimates() > 0);
        let estimator =
            unsolved.and_then(|run| Estimator::new(self.game, run.covered()[0].seed).ok());
        let estimate = |turn: usize| match turn < self.fewest_balls() {
            true => unsolved.map(|_| Figure::certain(0.0)),
            false => estimator.as_ref()?.chance_by(turn, control).ok().map(Figure::from),
        };

        let asked = questions.turns();
        let fractions =
            self.exact.filter(|_| !asked.is_empty()).and_then(|exact| exact.fractions());
        for turn in asked {
            let chance = turns.chance_by[turn - 1];
            let is_thin = self.is_thin(chance.value);
            let rare = is_thin.then(|| estimate(turn)).flatten();
            let is_untold = is_thin
                && rare.or(chance.exact.map(Figure::certain)).is_none()
                && !self.tells(chance.value);
            let at_most = chance.interval.filter(|_| chance.value == 0.0).map(|[_, high]| high);
            turns.by.push(ChanceBy {
                turn,
                chance,
                fraction: fractions.as_ref().map(|fractions| fractions.won_by(turn).to_string()),
                is_thin,
                rare,
                trials_needed: is_untold.then(|| ENOUGH / at_most.unwrap_or(chance.value)),
            });
        }

        let Some(chance) = questions.chance else { return };
        let is_weak = self.is_thin(chance) || !self.tells(chance);
        let estimated = estimator.as_ref().filter(|_| self.is_thin(chance)).and_then(|estimator| {
            let found = estimator.turn_for(chance, control).ok()?;
            let (before, reached) = (estimate(found.turn - 1)?, estimate(found.turn)?);
            let turn = match before.exact.and(reached.exact) {
                Some(_) => Figure::certain(found.turn as f64),
                None => Figure {
                    interval: Some([found.earliest as f64, found.latest as f64]),
                    ..Figure::alone(found.turn as f64)
                },
            };
            Some(TurnForChance { chance, turn, before, reached, is_rare: true })
        });
        let counted = (self.exact.is_some() || self.tells(chance)).then(|| {
            let pick = |figure: Figure| if is_weak { figure.best() } else { figure };
            let turn = pick(self.percentile(chance, &turns.chance_by));
            let (earlier, later) = turns.chance_by.split_at(turn.value as usize - 1);
            let before = earlier.last().copied().map_or(Figure::certain(0.0), pick);
            TurnForChance { chance, turn, before, reached: pick(later[0]), is_rare: false }
        });
        turns.for_chance = estimated.or(counted);
        let trials_needed = ENOUGH / chance.min(1.0 - chance);
        turns.too_few_trials =
            turns.for_chance.is_none().then_some(TooFewTrials { chance, trials_needed });
    }

    fn is_thin(&self, chance: f64) -> bool {
        self.run.is_some_and(|run| is_thin(chance, run.trials()))
    }

    /// Whether the run has some games on each side of a chance.
    fn tells(&self, chance: f64) -> bool {
        let fewer = chance.min(1.0 - chance);
        self.run.is_some_and(|run| (fewer * run.trials() as f64).round() >= TELLING)
    }

    /// No bingo comes before this turn.
    fn fewest_balls(&self) -> usize {
        let needs = |way| self.portions(way).map(|portion| portion.needed).max().unwrap_or(0);
        self.game.ways().iter().map(needs).min().unwrap_or(0).max(1)
    }
}
