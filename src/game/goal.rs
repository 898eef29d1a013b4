//! What wins a game, as people write it.
//!
//! ```text
//! goal   = choice ("," choice)* | "two-lines" | "three-lines"      "|" is the same as ","
//! choice = [NAME "="] term ("+" term)*
//! term   = ("crazy:" | "anywhere:" | K "-of:" | "one-away:")* pattern
//! ```

use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::{DrawnShape, GameError, Pattern};

/// The words for several lines on one card, and how many that is.
const SEVERAL_LINES: [(&str, usize); 2] = [("two-lines", 2), ("three-lines", 3)];
/// The words of tombola and tambola for some numbers of a pattern, and how many that is.
const SOME_NUMBERS: [(&str, usize, Pattern); 6] = [
    ("ambo", 2, Pattern::Rows),
    ("terna", 3, Pattern::Rows),
    ("terno", 3, Pattern::Rows),
    ("quaterna", 4, Pattern::Rows),
    ("cinquina", 5, Pattern::Rows),
    ("early-five", 5, Pattern::Blackout),
];
/// Other words for a blackout, as they are typed and as they are said.
const BLACKOUT_WORDS: [(&str, &str); 3] =
    [("full-house", "full house"), ("coverall", "coverall"), ("tombola", "tombola")];
const LONGEST_NAME: usize = 30;

/// What wins a game: any of some [`Pattern`]s, which may be turned, moved, joined, named
/// or won in part.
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
#[derive(Clone, Debug, Default, Eq)]
pub struct Goal {
    pub(super) choices: Vec<Choice>,
    /// How many lines a word such as `two-lines` asks for.
    pub(super) lines: Option<usize>,
    /// The word for a full card that was typed, if any.
    pub(super) blackout_word: Option<&'static str>,
}

/// The players' word for a full card changes no rule, so it does not count.
impl PartialEq for Goal {
    fn eq(&self, other: &Self) -> bool {
        self.choices == other.choices && self.lines == other.lines
    }
}

/// One of the alternatives of a goal, such as `rows+corners`. A card needs a way of each term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub name: Option<String>,
    pub terms: Vec<Term>,
}

/// A pattern with its prefixes, such as `one-away:crazy:t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub pattern: Pattern,
    /// Whether it also wins in each quarter turn.
    pub crazy: bool,
    /// Whether it is a smaller drawing, which wins wherever it fits.
    pub anywhere: bool,
    pub how_many: HowMany,
}

/// How many of a way's numbers must be marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HowMany {
    All,
    AllButOne,
    Any(usize),
}

impl Goal {
    /// Whether this is only a list of [`Pattern`]s, each as it is.
    pub fn is_plain(&self) -> bool {
        self.choices.iter().all(|choice| choice.plain().is_some())
    }

    /// Whether this is one pattern as it is, and nothing else.
    pub fn is(&self, pattern: Pattern) -> bool {
        self.choices == [pattern.into()]
    }
}

impl Choice {
    /// The pattern, if this is a single one with no name and no prefix.
    pub fn plain(&self) -> Option<Pattern> {
        let pattern = self.terms[0].pattern;
        (*self == pattern.into()).then_some(pattern)
    }

    fn read(text: &str) -> Result<Self, GameError> {
        let (name, terms) = match text.split_once('=') {
            None => (None, text),
            Some((name, terms)) if is_free_to_use(name.trim()) => (Some(name.trim().into()), terms),
            Some((name, _)) => return Err(GameError::BadName(name.trim().into())),
        };
        let terms = terms.split('+').map(Term::read).try_collect()?;
        Ok(Self { name, terms })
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

impl Term {
    fn read(text: &str) -> Result<Self, GameError> {
        // The pattern is the last word, and the others are its prefixes.
        let mut words = text.rsplit(':').map(str::trim);
        let name = words.next().unwrap_or_default();
        let alias = SOME_NUMBERS.iter().find(|(word, ..)| word.eq_ignore_ascii_case(name));
        let mut how_many = alias.map_or(HowMany::All, |&(_, count, _)| HowMany::Any(count));
        let mut crazy = false;
        let mut anywhere = false;
        for word in words {
            match (word.to_ascii_lowercase().as_str(), HowMany::read(word)) {
                ("crazy", _) => crazy = true,
                ("anywhere", _) => anywhere = true,
                (_, Some(read)) if how_many == HowMany::All => how_many = read,
                (_, Some(_)) => return Err(GameError::HowManyTwice(text.trim().into())),
                (_, None) => return Err(unknown_name(&format!("{word}:"))),
            }
        }
        let pattern = if anywhere {
            Pattern::Custom(DrawnShape::read(name).map_err(|_| GameError::AnywhereNotDrawn)?)
        } else if let Some(&(.., pattern)) = alias {
            pattern
        } else {
            name.parse()?
        };
        Ok(Self { pattern, crazy, anywhere, how_many })
    }

    /// Whether its ways lie where those of its pattern do.
    pub fn stays_in_place(self) -> bool {
        !self.crazy && !self.anywhere
    }
}

impl HowMany {
    fn read(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "one-away" => Some(Self::AllButOne),
            word => word.strip_suffix("-of")?.parse().ok().map(Self::Any),
        }
    }

    /// How many of a way's `numbers` may stay unmarked, unless it has too few.
    pub fn spare(self, numbers: usize) -> Option<usize> {
        match self {
            Self::All => Some(0),
            Self::AllButOne => Some(1),
            Self::Any(count) => numbers.checked_sub(count),
        }
    }
}

fn blackout_word_in(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    BLACKOUT_WORDS.iter().find(|(typed, _)| text.contains(typed)).map(|&(_, said)| said)
}

/// The error for a word that is no pattern or prefix, with the known one that is most like it.
pub(super) fn unknown_name(word: &str) -> GameError {
    let lower = word.to_lowercase();
    let several = SEVERAL_LINES.map(|(word, _)| word);
    if several.contains(&lower.as_str()) {
        return GameError::SeveralLines(lower);
    }
    let known = Pattern::words().map(|(word, _)| word.to_owned());
    let known = known.flat_map(|word| [format!("crazy:{word}"), word]);
    let prefixes = ["crazy:", "anywhere:", "one-away:", "2-of:"];
    let others = several.into_iter().chain(SOME_NUMBERS.map(|(word, ..)| word)).chain(prefixes);
    let known = known.chain(others.map(String::from));
    let scored = known.map(|known| (strsim::normalized_damerau_levenshtein(&lower, &known), known));
    let nearest = scored.filter(|(likeness, _)| *likeness > 0.5).max_by(|a, b| a.0.total_cmp(&b.0));
    GameError::UnknownName { name: word.into(), nearest: nearest.map(|(_, known)| known) }
}

impl From<Pattern> for Choice {
    fn from(pattern: Pattern) -> Self {
        let term = Term { pattern, crazy: false, anywhere: false, how_many: HowMany::All };
        Self { name: None, terms: vec![term] }
    }
}

impl FromIterator<Pattern> for Goal {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        Self { choices: patterns.into_iter().map(Choice::from).collect(), ..Self::default() }
    }
}

impl FromStr for Goal {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Ok(match SEVERAL_LINES.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim())) {
            Some(&(_, lines)) => {
                Self { choices: vec![Pattern::Lines.into()], lines: Some(lines), ..Self::default() }
            }
            None => {
                let choices = text.split([',', '|']).map(Choice::read).try_collect()?;
                Self { choices, lines: None, blackout_word: blackout_word_in(text) }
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
        if let Some(name) = &self.name {
            write!(f, "{name}=")?;
        }
        self.terms.iter().format("+").fmt(f)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let crazy = if self.crazy { "crazy:" } else { "" };
        let anywhere = if self.anywhere { "anywhere:" } else { "" };
        write!(f, "{}{crazy}{anywhere}{}", self.how_many, self.pattern)
    }
}

impl fmt::Display for HowMany {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => Ok(()),
            Self::AllButOne => f.write_str("one-away:"),
            Self::Any(count) => write!(f, "{count}-of:"),
        }
    }
}
