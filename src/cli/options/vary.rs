//! `--vary NAME=VALUES`

use bingosim::{
    Preset, Ties,
    sweep::{MAX_POINTS, Setting},
};
use itertools::Itertools;
use strum::VariantNames;

use super::numbers::up_to;

/// The values of one option, and how they were typed.
#[derive(Clone)]
pub struct Vary {
    pub typed: String,
    pub values: Vec<Setting>,
}

impl Vary {
    /// A value for a table. A pattern keeps the user's own word for it.
    pub fn label(&self, value: &Setting) -> String {
        let mut words =
            self.typed.split_once('=').into_iter().flat_map(|(_, words)| words.split(','));
        let typed =
            words.find(|word| word.parse().is_ok_and(|goal| *value == Setting::Pattern(goal)));
        typed.map_or(value.to_string(), |word| word.trim().into())
    }
}

type Read<T> = Result<T, String>;

pub fn read(text: &str) -> Read<Vary> {
    let expected = || {
        format!(
            "expected NAME=VALUES, such as cards=1,10,100, where NAME is one of {}",
            Setting::VARIANTS.join(", ")
        )
    };
    let (name, values) = text.split_once('=').ok_or_else(expected)?;
    let (name, mut settings) = (name.trim().to_ascii_lowercase(), Vec::new());
    if !Setting::VARIANTS.contains(&name.as_str()) {
        return Err(expected());
    }
    for value in values.split(',').map(str::trim) {
        settings.extend(
            read_item(&name, value).map_err(|problem| format!("{name}={value}: {problem}"))?,
        );
    }
    Ok(Vary { typed: text.into(), values: settings })
}

/// One value, or those of a range.
fn read_item(name: &str, value: &str) -> Read<Vec<Setting>> {
    let one_of = |names: &[&str]| format!("expected one of {}", names.join(", "));
    let size = |text: &str| text.parse().map(Setting::Size).map_err(|error| error.to_string());
    let counted =
        |setting: fn(usize) -> Setting| Ok(numbers(value)?.into_iter().map(setting).collect());
    match name {
        "cards" => counted(Setting::Cards),
        "strips" => counted(Setting::Strips),
        "balls" => counted(Setting::Balls),
        "need" => counted(Setting::Need),
        "size" if value.contains("..") => {
            numbers(value)?.iter().map(|side| size(&side.to_string())).collect()
        }
        "size" => Ok(vec![size(value)?]),
        "game" => Ok(vec![Setting::Game(value.parse().map_err(|_| one_of(Preset::VARIANTS))?)]),
        "ties" => Ok(vec![Setting::Ties(value.parse().map_err(|_| one_of(Ties::VARIANTS))?)]),
        _ => Ok(vec![Setting::Pattern(
            value.parse().map_err(|error: bingosim::GameError| error.to_string())?,
        )]),
    }
}

/// Reads `7`, `3..8` or `30..80:10`.
fn numbers(text: &str) -> Read<Vec<usize>> {
    let (range, step) = text.split_once(':').unwrap_or((text, "1"));
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    if first.len() >= 3 && first.starts_with('0') {
        return Err("a comma always separates values here, so write 1000 or 1k, not 1,000".into());
    }
    let [first, last, step] = [first, last, step].map(up_to::<1_000_000_000>);
    match (first?..=last?).step_by(step?).take(MAX_POINTS + 1).collect_vec() {
        values if values.is_empty() => Err("expected the smaller end first".into()),
        values if values.len() > MAX_POINTS => {
            Err(format!("a sweep has at most {MAX_POINTS} points"))
        }
        values => Ok(values),
    }
}
