//! The answers to `--by` and `--chance`, each from the best figure at hand.

use std::cell::{LazyCell, OnceCell};

use serde::{Deserialize, Serialize};

use super::{Basis, Figure, GameLength, Questions};
use crate::{control::Control, rare::Estimator, record::Record};

/// A count of fewer games is *thin*: it is not known to within 6%, so a better figure is looked for.
const LEAST_FIRM_COUNT: f64 = 1000.0;
/// That is only for chances up to this. A likelier bingo is no rare event.
const LARGEST_RARE_CHANCE: f64 = 0.1;
/// A count of fewer games says next to nothing, so it is not given as an answer.
const LEAST_USABLE_COUNT: f64 = 10.0;
/// Advice on how many trials to play aims at this count, which is known to within 20%.
const ADVISED_COUNT: f64 = 100.0;

/// Whether this many trials would count too few games of this chance to know it well.
pub(crate) fn is_thin(chance: f64, trials: u64) -> bool {
    chance <= LARGEST_RARE_CHANCE && chance * (trials as f64) < LEAST_FIRM_COUNT
}

/// The chance of a bingo within some balls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// About how many trials would give an answer, if there is no usable count, exact value or
    /// estimate. If the run saw no such game, it takes at least this many.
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
pub struct TooFewTrials {
    /// The chance asked for.
    pub chance: f64,
    /// About how many trials would tell.
    pub trials_needed: f64,
}

/// The rare-event estimates for one run. Preparing them can be slow, so that waits for a need.
struct Estimates<'a> {
    /// The run, unless its game is solved.
    run: Option<&'a Record>,
    control: &'a Control,
    /// No bingo comes before this turn, even in a game that the estimator cannot take.
    earliest_turn: usize,
    estimator: OnceCell<Option<Estimator<'a>>>,
}

impl<'a> Estimates<'a> {
    fn estimator(&self) -> Option<&Estimator<'a>> {
        let run = self.run?;
        // The estimator needs every card to have the same chance, which calls put an end to.
        if self.control.is_stopped() || !run.game().called().is_empty() {
            return None;
        }
        // Pooled runs use their least seed, so the order of merging does not matter.
        let prepare = || Estimator::new(run.game(), run.covered()[0].seed).ok();
        self.estimator.get_or_init(prepare).as_ref()
    }

    fn chance_by(&self, turn: usize) -> Option<Figure> {
        if turn < self.earliest_turn && self.run.is_some() {
            return Some(Figure::certain(0.0));
        }
        self.estimator()?.chance_by(turn, self.control).ok()
    }

    fn turn_for(&self, chance: f64) -> Option<TurnForChance> {
        let found = self.estimator()?.turn_for(chance, self.control).ok()?;
        let before = self.chance_by(found.turn - 1)?;
        let reached = self.chance_by(found.turn)?;
        let value = found.turn as f64;
        let ends = [found.earliest as f64, found.latest as f64];
        let turn = if before.exact.is_some() && reached.exact.is_some() {
            Figure::certain(value)
        } else {
            Figure { interval: Some(ends), ..Figure::alone(value) }
        };
        Some(TurnForChance { chance, turn, before, reached, is_rare: true })
    }
}

impl Basis<'_> {
    /// Fills in the answers of `turns`, which has the run's own figures.
    pub(super) fn answer_questions(
        &self,
        turns: &mut GameLength,
        questions: &Questions,
        control: &Control,
    ) {
        let estimates = Estimates {
            run: if self.exact.is_none() { self.run } else { None },
            control,
            earliest_turn: self.game.earliest_turn(),
            estimator: OnceCell::new(),
        };
        // Preparing the fractions takes time, which most summaries need not spend.
        let fractions = LazyCell::new(|| self.exact?.fractions());
        for &turn in &questions.by {
            let fraction = fractions.as_ref().map(|fractions| fractions.won_by(turn).to_string());
            let answer = self.answer_by(turn, turns.chance_by[turn - 1], &estimates);
            turns.by.push(ChanceBy { fraction, ..answer });
        }
        if let Some(chance) = questions.chance {
            let estimated = if self.is_thin(chance) { estimates.turn_for(chance) } else { None };
            turns.for_chance = estimated.or_else(|| self.turn_for(chance, &turns.chance_by));
            if turns.for_chance.is_none() {
                let trials_needed = ADVISED_COUNT / chance.min(1.0 - chance);
                turns.too_few_trials = Some(TooFewTrials { chance, trials_needed });
            }
        }
    }

    fn answer_by(&self, turn: usize, mut chance: Figure, estimates: &Estimates) -> ChanceBy {
        if turn == self.game.balls() {
            chance.exact = Some(1.0);
        }
        let is_thin = self.is_thin(chance.value);
        let rare = if is_thin { estimates.chance_by(turn) } else { None };
        let is_answered = !is_thin
            || rare.is_some()
            || self.exact.is_some()
            || self.has_usable_counts(chance.value);
        let trials_needed = match chance.interval {
            _ if is_answered => None,
            Some([_, at_most]) if chance.value == 0.0 => Some(ADVISED_COUNT / at_most),
            _ => Some(ADVISED_COUNT / chance.value),
        };
        ChanceBy { turn, chance, fraction: None, is_thin, rare, trials_needed }
    }

    /// From the run's counts if they are enough, and else from the solution.
    fn turn_for(&self, chance: f64, chance_by: &[Figure]) -> Option<TurnForChance> {
        if self.exact.is_none() && !self.has_usable_counts(chance) {
            return None;
        }
        let is_weak = self.is_thin(chance) || !self.has_usable_counts(chance);
        let pick = |figure: Figure| if is_weak { figure.best() } else { figure };
        let turn = pick(self.percentile(chance, chance_by));
        let (earlier, later) = chance_by.split_at(turn.value as usize - 1);
        let before = earlier.last().copied().map_or(Figure::certain(0.0), pick);
        Some(TurnForChance { chance, turn, before, reached: pick(later[0]), is_rare: false })
    }

    fn is_thin(&self, chance: f64) -> bool {
        self.run.is_some_and(|run| is_thin(chance, run.trials()))
    }

    /// Whether the run would count enough games both with and without an event of this chance.
    fn has_usable_counts(&self, chance: f64) -> bool {
        let fewer = chance.min(1.0 - chance);
        self.run.is_some_and(|run| (fewer * run.trials() as f64).round() >= LEAST_USABLE_COUNT)
    }
}
