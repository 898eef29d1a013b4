//! `--vary NAME=VALUES`

use std::str::FromStr;

pub use bingosim::sweep::Setting;
use bingosim::{Goal, Size, sweep::MAX_POINTS};
use itertools::Itertools;
use strum::VariantNames;

use super::numbers;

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

    /// A value for a table. A pattern keeps the user's own word for it.
    pub fn label(&self, value: &Setting) -> String {
        value.to_string()
    }
}

type OrProblem<T> = Result<T, String>;

pub fn read(text: &str) -> OrProblem<Vary> {
    let (name, values) = text.split_once('=').unwrap_or_default();
    let (name, mut settings) = (name.trim().to_ascii_lowercase(), Vec::new());
    if !Setting::VARIANTS.contains(&name.as_str()) {
        return Err(format!(
            "expected NAME=VALUES, such as cards=1,10,100, where NAME is one of {}",
            Setting::VARIANTS.join(", ")
        ));
    }
    for value in values.split(',').map(str::trim) {
        let read = read_item(&name, value);
        settings.extend(read.map_err(|problem| format!("{name}={value}: {problem}"))?);
    }
    Ok(Vary { typed: text.into(), values: settings })
}

/// One value, or those of a range.
fn read_item(name: &str, value: &str) -> OrProblem<Vec<Setting>> {
    let count = |text: &str| numbers::up_to::<1_000_000_000>(text).map(|count| count as u64);
    match name {
        "cards" => range(value, count, |n| Ok(Setting::Cards(n as usize))),
        "strips" => range(value, count, |n| Ok(Setting::Strips(n as usize))),
        "balls" => range(value, count, |n| Ok(Setting::Balls(n as usize))),
        "need" => range(value, count, |n| Ok(Setting::Need(n as usize))),
        "seed" => range(value, numbers::seed, |n| Ok(Setting::Seed(n))),
        "trials" => range(value, |text| Ok(numbers::trials(text)?), |n| Ok(Setting::Trials(n))),
        "size" if value.contains("..") => range(value, count, |side| size(&side.to_string())),
        "size" => Ok(vec![size(value)?]),
        "free" => Ok(vec![Setting::Free(switch(value)?)]),
        "ranges" => Ok(vec![Setting::Ranges(switch(value)?)]),
        "game" => Ok(vec![Setting::Game(named(value)?)]),
        "ties" => Ok(vec![Setting::Ties(named(value)?)]),
        _ => Ok(vec![Setting::Pattern(
            value.parse::<Goal>().map_err(|e| e.to_string())?,
            value.into(),
        )]),
    }
}

fn size(value: &str) -> OrProblem<Setting> {
    value.parse::<Size>().map(Setting::Size).map_err(|error| error.to_string())
}

fn named<T: FromStr + VariantNames>(value: &str) -> OrProblem<T> {
    value.parse().map_err(|_| format!("expected one of {}", T::VARIANTS.join(", ")))
}

fn switch(value: &str) -> OrProblem<bool> {
    match value.to_ascii_lowercase().as_str() {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err("expected yes or no".into()),
    }
}

/// Reads `7`, `3..8` or `30..80:10`, and makes a setting of each number.
fn range(
    text: &str,
    number: fn(&str) -> OrProblem<u64>,
    setting: fn(u64) -> OrProblem<Setting>,
) -> OrProblem<Vec<Setting>> {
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
        1..=MAX_POINTS => values.into_iter().map(setting).collect(),
        _ => Err(format!("a sweep has at most {MAX_POINTS} points")),
    }
}
