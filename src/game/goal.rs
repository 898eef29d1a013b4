//! What wins a game, as people write it.
//!
//! ```text
//! goal   = choice ("," choice)* | "two-lines" | "three-lines"      "|" is the same as ","
//! choice = [NAME "="] part ("+" part)*
//! part   = ("crazy:" | "anywhere:")* pattern
//! ```

use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::{Drawing, GameError, Kind, Pattern, Size, Way};

/// The words for several lines on one card, and how many that is.
const SEVERAL_LINES: [(&str, usize); 2] = [("two-lines", 2), ("three-lines", 3)];
const LONGEST_NAME: usize = 30;

/// What wins a game: any of some [`Pattern`]s, which may be turned, moved, joined and named.
///
/// It is read and displayed as `--pattern` takes it.
///
/// ```
/// use bingosim::{Preset, Rules};
///
/// let goal = "Tee=crazy:t, line+four-corners".parse()?;
/// let game = Rules::new().preset(Preset::Ball75).goal(goal).build()?;
/// assert_eq!(game.goal().to_string(), "Tee=crazy:t,lines+corners");
/// assert_eq!((game.ways().len(), game.ways()[3].location()), (4 + 12, "Tee4"));
/// # Ok::<(), bingosim::GameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goal {
    pub(super) choices: Vec<Choice>,
    /// How many lines a word such as `two-lines` asks for.
    pub(super) lines: Option<usize>,
}

/// One of the alternatives of a goal: a way of each part, all on one card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub name: Option<String>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub pattern: Pattern,
    /// Whether it also wins in each quarter turn.
    pub crazy: bool,
    /// Whether it is a smaller drawing, which wins wherever it fits.
    pub anywhere: bool,
}

impl Goal {
    /// Whether this is only a list of [`Pattern`]s, with none turned, moved, joined or named.
    pub fn is_plain(&self) -> bool {
        self.choices.iter().all(|choice| choice.plain().is_some())
    }

    /// Patterns with the same `ways`: whatever is not plain becomes a drawing of each of its ways.
    pub(super) fn as_patterns(&self, ways: &[Way], size: Size) -> Vec<Pattern> {
        let composed = ways.iter().filter(|way| matches!(way.kind, Kind::Named(_)));
        let drawn = composed.map(|way| Pattern::Custom(Drawing { size, mask: way.mask, stars: 0 }));
        self.choices.iter().filter_map(Choice::plain).chain(drawn).collect()
    }
}

impl Choice {
    /// The pattern, if this is nothing more than one.
    pub fn plain(&self) -> Option<Pattern> {
        let pattern = self.parts[0].pattern;
        (*self == pattern.into()).then_some(pattern)
    }

    fn read(text: &str) -> Result<Self, GameError> {
        let (name, parts) = text.split_once('=').map_or((None, text), |(n, p)| (Some(n.trim()), p));
        if let Some(name) = name.filter(|name| !is_free_to_use(name)) {
            return Err(GameError::BadName(name.into()));
        }
        let parts = parts.split('+').map(Part::read).try_collect()?;
        Ok(Self { name: name.map(String::from), parts })
    }
}

/// A name becomes a kind in CSV files and summaries, where it must be taken for nothing else.
fn is_free_to_use(name: &str) -> bool {
    let lower = name.to_lowercase();
    let is_taken = ["row", "col", "column", "diagonal"].contains(&lower.as_str())
        || ["free-", "custom"].iter().any(|start| lower.starts_with(start));
    !is_taken
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
        && name.chars().count() <= LONGEST_NAME
}

impl Part {
    fn read(text: &str) -> Result<Self, GameError> {
        let mut words = text.rsplit(':').map(str::trim);
        let (pattern, mut crazy, mut anywhere) = (words.next().unwrap_or_default(), false, false);
        for word in words {
            match word.to_ascii_lowercase().as_str() {
                "crazy" => crazy = true,
                "anywhere" => anywhere = true,
                _ => return Err(unknown(&format!("{word}:"))),
            }
        }
        let pattern = match pattern.parse() {
            _ if anywhere => {
                Pattern::Custom(Drawing::read(pattern).map_err(|_| GameError::AnywhereNotDrawn)?)
            }
            Err(GameError::UnknownPattern) => return Err(unknown(pattern)),
            read => read?,
        };
        Ok(Self { pattern, crazy, anywhere })
    }
}

fn unknown(word: &str) -> GameError {
    let (lower, several) = (word.to_lowercase(), SEVERAL_LINES.map(|(word, _)| word));
    if several.contains(&lower.as_str()) {
        return GameError::SeveralLines(lower);
    }
    let known = Pattern::words().map(|(word, _)| word.to_owned());
    let known = known.flat_map(|word| [format!("crazy:{word}"), word]);
    let known = known.chain(several.into_iter().chain(["crazy:", "anywhere:"]).map(String::from));
    let scored = known.map(|known| (strsim::normalized_damerau_levenshtein(&lower, &known), known));
    let nearest = scored.filter(|(likeness, _)| *likeness > 0.5).max_by(|a, b| a.0.total_cmp(&b.0));
    GameError::UnknownName { name: word.into(), nearest: nearest.map(|(_, known)| known) }
}

impl From<Pattern> for Choice {
    fn from(pattern: Pattern) -> Self {
        Self { name: None, parts: vec![Part { pattern, crazy: false, anywhere: false }] }
    }
}

impl FromIterator<Pattern> for Goal {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        Self { choices: patterns.into_iter().map(Choice::from).collect(), lines: None }
    }
}

impl FromStr for Goal {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Ok(match SEVERAL_LINES.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim())) {
            Some(&(_, lines)) => Self { choices: vec![Pattern::Lines.into()], lines: Some(lines) },
            None => {
                let choices = text.split([',', '|']).map(Choice::read).try_collect()?;
                Self { choices, lines: None }
            }
        })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match SEVERAL_LINES.iter().find(|&&(_, lines)| self.lines == Some(lines)) {
            Some((word, _)) => f.pad(word),
            None => f.pad(&self.choices.iter().join(",")),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.iter().try_for_each(|name| write!(f, "{name}="))?;
        self.parts.iter().format("+").fmt(f)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let crazy = if self.crazy { "crazy:" } else { "" };
        let anywhere = if self.anywhere { "anywhere:" } else { "" };
        write!(f, "{crazy}{anywhere}{}", self.pattern)
    }
}
