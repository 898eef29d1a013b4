//! `--vary NAME=VALUES`

use std::{fmt, ops::RangeInclusive, str::FromStr};

use bingosim::{Goal, Preset, Rules, Size, Ties};
use itertools::Itertools;
use strum::VariantNames;

use super::numbers;
use crate::cli::{
    failure::{Failure, Result},
    format, invocation,
};

/// The most combinations of values.
const MAX_POINTS: usize = 10_000;

/// One value of the option with that name. It displays as the value alone.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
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
            Self::Strips(strips) => rules.strips(strips),
            Self::Size(size) => rules.size(size),
            Self::Balls(balls) => rules.balls(balls),
            Self::Need(need) => rules.need(need),
            Self::Pattern(ref goal, _) => rules.goal(goal.clone()),
            Self::Game(preset) => rules.preset(preset),
            Self::Free(free) => rules.free(free),
            Self::Ranges(ranges) => rules.ranges(ranges),
            Self::Ties(_) | Self::Seed(_) | Self::Trials(_) => rules,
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
            Self::Trials(trials) => format::power(*trials).fmt(f),
        }
    }
}

/// The values of one option, and how they were typed.
#[derive(Clone)]
pub struct Vary {
    pub typed: String,
    pub values: Vec<Setting>,
}

impl Vary {
    pub fn name(&self) -> &'static str {
        self.values[0].name()
    }

    /// The option on the command line that leaves this nothing to vary.
    pub fn fixed_by(&self) -> Option<&'static str> {
        let others: &[&str] = match self.name() {
            "cards" | "strips" => &["cards", "strips", "deck"],
            "balls" => &["items"],
            "free" => &["no-free"],
            "ranges" => &["no-ranges"],
            "trials" => &["precision"],
            _ => &[],
        };
        others.iter().copied().chain([self.name()]).find(|option| invocation::has(option))
    }
}

/// Each value of each option with every value of the others. The last option changes fastest.
pub fn combinations(varied: &[Vary]) -> Result<Vec<Vec<Setting>>> {
    for vary in varied {
        let Some(option) = vary.fixed_by() else { continue };
        let mut problem = format!("--vary {} cannot be used with --{option}", vary.typed);
        if option == "items" {
            problem += ", since the length of that list is the number of balls. To compare lists \
                of these lengths, leave out --items: the words themselves change no chance";
        }
        return Err(Failure::Usage(problem));
    }
    if let Some(name) = varied.iter().map(Vary::name).duplicates().next() {
        let problem = format!("--vary {name} is given twice; list all its values in one");
        return Err(Failure::Usage(problem));
    }
    let count = varied.iter().map(|vary| vary.values.len()).fold(1, usize::saturating_mul);
    if count > MAX_POINTS {
        let problem = format!("--vary gives {count} combinations, and the limit is {MAX_POINTS}");
        return Err(Failure::Usage(problem));
    }
    Ok(varied.iter().map(|vary| vary.values.clone()).multi_cartesian_product().collect())
}

type Parsed<T> = std::result::Result<T, String>;

pub fn read(text: &str) -> Parsed<Vary> {
    let (name, values) = text.split_once('=').unwrap_or_default();
    let name = name.trim().to_ascii_lowercase();
    if !Setting::VARIANTS.contains(&name.as_str()) {
        return Err(format!(
            "expected NAME=VALUES, such as cards=1,10,100, where NAME is one of {}",
            Setting::VARIANTS.join(", ")
        ));
    }
    let mut settings = Vec::new();
    for value in values.split(',').map(str::trim) {
        let read = read_value(&name, value);
        settings.extend(read.map_err(|problem| format!("{name}={value}: {problem}"))?);
    }
    let values = settings.into_iter().unique_by(Setting::to_string).collect();
    Ok(Vary { typed: text.into(), values })
}

/// One value, or those of a range.
fn read_value(name: &str, value: &str) -> Parsed<Vec<Setting>> {
    Ok(match name {
        "cards" => range(value, count)?.map(Setting::Cards).collect(),
        "strips" => range(value, count)?.map(Setting::Strips).collect(),
        "balls" => range(value, count)?.map(Setting::Balls).collect(),
        "need" => range(value, count)?.map(Setting::Need).collect(),
        "seed" => range(value, numbers::seed)?.map(Setting::Seed).collect(),
        "trials" => range(value, |text| Ok(numbers::trials(text)?))?.map(Setting::Trials).collect(),
        "size" if value.contains("..") => range(value, count)?
            .map(|side| Size::new(side, side).map(Setting::Size).map_err(|error| error.to_string()))
            .try_collect()?,
        "size" => vec![Setting::Size(parsed(value)?)],
        "free" => vec![Setting::Free(switch(value)?)],
        "ranges" => vec![Setting::Ranges(switch(value)?)],
        "game" => vec![Setting::Game(named(value)?)],
        "ties" => vec![Setting::Ties(named(value)?)],
        _ => vec![Setting::Pattern(parsed(value)?, value.into())],
    })
}

/// The limit here is loose. A count that is too high for a game makes the sweep skip that point.
fn count(text: &str) -> Parsed<usize> {
    numbers::up_to::<1_000_000_000>(text)
}

fn parsed<T: FromStr<Err: ToString>>(value: &str) -> Parsed<T> {
    value.parse().map_err(|error: T::Err| error.to_string())
}

fn named<T: FromStr + VariantNames>(value: &str) -> Parsed<T> {
    value.parse().map_err(|_| format!("expected one of {}", T::VARIANTS.join(", ")))
}

fn switch(value: &str) -> Parsed<bool> {
    match value.to_ascii_lowercase().as_str() {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err("expected yes or no".into()),
    }
}

/// Reads `7`, `3..8` or `30..80:10`.
fn range<N>(text: &str, number: fn(&str) -> Parsed<N>) -> Parsed<impl Iterator<Item = N>>
where
    RangeInclusive<N>: Iterator<Item = N>,
{
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
    if first.len() >= 3 && first.starts_with('0') {
        return Err("a comma always separates values here, so write 1000 or 1k, not 1,000".into());
    }
    let step =
        numbers::up_to::<{ usize::MAX }>(step).map_err(|_| "expected a step of 1 or more")?;
    let values = (number(first)?..=number(last)?).step_by(step).take(MAX_POINTS + 1).collect_vec();
    match values.len() {
        0 => Err("expected the smaller end first".into()),
        1..=MAX_POINTS => Ok(values.into_iter()),
        _ => Err(format!("expected at most {MAX_POINTS} values")),
    }
}
