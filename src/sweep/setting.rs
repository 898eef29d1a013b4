//! The options that a sweep can vary, and the combinations of their values.

use std::fmt;

use crate::{Goal, Preset, Rules, Size, Ties};

/// One value of one option. It displays as the value alone.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "each is the command-line option of that name")]
pub enum Setting {
    Cards(usize),
    Strips(usize),
    Size(Size),
    Balls(usize),
    Need(usize),
    /// With the word that was typed for it.
    Pattern(Goal, String),
    Game(Preset),
    Ties(Ties),
    Free(bool),
    Ranges(bool),
    Seed(u64),
    Trials(u64),
}

impl Setting {
    /// The name of the option, such as `cards`.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// The rules with this value in them. The tie rule, the seed and the trials are no part of them.
    pub fn apply(&self, rules: Rules) -> Rules {
        match *self {
            Self::Cards(cards) => rules.cards(cards),
            Self::Size(size) => rules.size(size),
            Self::Balls(balls) => rules.balls(balls),
            Self::Need(need) => rules.need(need),
            Self::Pattern(ref goal, _) => rules.goal(goal.clone()),
            Self::Game(preset) => rules.preset(preset),
            Self::Free(free) => rules.free(free),
            Self::Ranges(ranges) => rules.ranges(ranges),
            Self::Strips(_) | Self::Ties(_) | Self::Seed(_) | Self::Trials(_) => rules,
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cards(n) | Self::Strips(n) | Self::Balls(n) | Self::Need(n) => n.fmt(f),
            Self::Size(size) => size.fmt(f),
            Self::Pattern(_, word) => word.fmt(f),
            Self::Game(preset) => preset.fmt(f),
            Self::Ties(ties) => ties.fmt(f),
            Self::Free(on) | Self::Ranges(on) => f.pad(if *on { "yes" } else { "no" }),
            Self::Seed(seed) => seed.fmt(f),
            Self::Trials(trials) if trials % 1000 != 0 => trials.fmt(f),
            Self::Trials(trials) => {
                let digits = trials.to_string();
                let leading = digits.trim_end_matches('0');
                write!(f, "{leading}e{}", digits.len() - leading.len())
            }
        }
    }
}

/// One game of a sweep. It displays as its settings, such as `size=3x3 balls=30`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Point {
    /// Its value of each option that varies.
    pub settings: Vec<Setting>,
    /// Its rules, without any strips.
    pub rules: Rules,
    /// The 90-ball strips to deal for it.
    pub strips: Option<usize>,
    /// Its tie rule.
    pub ties: Ties,
    /// The seed with which it is dealt and played.
    pub seed: u64,
    /// Its trials, if it is to be simulated even where it could be solved.
    pub trials: Option<u64>,
}

impl Point {
    pub(super) fn with(mut self, setting: &Setting) -> Self {
        match setting.clone() {
            Setting::Cards(cards) => self.rules = self.rules.cards(cards),
            Setting::Strips(strips) => self.strips = Some(strips),
            Setting::Size(size) => self.rules = self.rules.size(size),
            Setting::Balls(balls) => self.rules = self.rules.balls(balls),
            Setting::Need(need) => self.rules = self.rules.need(need),
            Setting::Pattern(goal, _) => self.rules = self.rules.goal(goal),
            Setting::Game(preset) => self.rules = self.rules.preset(preset),
            Setting::Ties(ties) => self.ties = ties,
            Setting::Free(free) => self.rules = self.rules.free(free),
            Setting::Ranges(ranges) => self.rules = self.rules.ranges(ranges),
            Setting::Seed(seed) => self.seed = seed,
            Setting::Trials(trials) => self.trials = Some(trials),
        }
        self
    }

    /// Whether only a run will do. Solutions for different seeds would all be the same.
    pub(super) fn must_be_simulated(&self) -> bool {
        self.trials.is_some() || self.settings.iter().any(|it| matches!(it, Setting::Seed(_)))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> =
            self.settings.iter().map(|value| format!("{}={value}", value.name())).collect();
        f.write_str(&pairs.join(" "))
    }
}
