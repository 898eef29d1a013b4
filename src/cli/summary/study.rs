//! One or more summaries, and what sets them apart.

use bingosim::{Kind, Summary};
use itertools::Itertools;

use crate::cli::format::{self, counted};

/// What a command found: one summary, some saved runs, or the points of a sweep.
pub struct Study {
    /// What differs between the entries, such as `cards`.
    pub varied: Vec<String>,
    pub entries: Vec<Entry>,
    /// The command of a sweep, whose points are too many to show one by one.
    pub sweep: Option<String>,
}

pub struct Entry {
    /// Its value of each thing that is varied.
    pub values: Vec<String>,
    /// The name of its files, if it is a saved run.
    pub file: Option<String>,
    pub summary: Summary,
}

impl Study {
    pub fn of_one(summary: Summary) -> Self {
        Self {
            varied: Vec::new(),
            entries: vec![Entry { values: Vec::new(), file: None, summary }],
            sweep: None,
        }
    }

    /// Names runs by their number of cards, and sorts them by it, if nothing else differs.
    pub fn of_runs(mut runs: Vec<(String, Summary)>) -> Self {
        let summaries = || runs.iter().map(|(_, summary)| summary);
        let by_cards = summaries()
            .map(|s| (s.rules.game, &s.rules.options, &s.rules.deck, s.ties))
            .all_equal()
            && summaries().map(|summary| summary.rules.cards).all_unique();
        let files_differ = runs.iter().map(|(file, _)| file).all_unique();
        runs.sort_by_key(|(_, summary)| by_cards.then_some(summary.rules.cards));
        let entry = |((file, summary), place): ((String, Summary), usize)| {
            let file = format::shown(&file);
            let value = match (by_cards, files_differ) {
                (true, _) => summary.rules.cards.to_string(),
                (false, true) => file.clone(),
                (false, false) => format!("{place}: {file}"),
            };
            Entry { values: vec![value], file: Some(file), summary }
        };
        let varied = vec![if by_cards { "cards" } else { "run" }.into()];
        Self { varied, entries: runs.into_iter().zip(1..).map(entry).collect(), sweep: None }
    }

    pub fn summaries(&self) -> impl Iterator<Item = &Summary> + Clone {
        self.entries.iter().map(|entry| &entry.summary)
    }

    /// What sets an entry apart, such as `5x5, 100 cards`.
    pub fn label(&self, entry: &Entry) -> String {
        self.label_without(entry, None)
    }

    /// The same, leaving out one place of [`varied`](Self::varied).
    pub fn label_without(&self, entry: &Entry, left_out: Option<usize>) -> String {
        let label = |place: usize| {
            let (name, value) = (self.varied[place].as_str(), &entry.values[place]);
            match (name, value.parse::<usize>()) {
                ("cards" | "strips" | "balls", Ok(count)) => {
                    counted(count, name.trim_end_matches('s'))
                }
                ("need" | "ties", _) => format!("{name} {value}"),
                _ => value.clone(),
            }
        };
        (0..self.varied.len()).filter(|&place| Some(place) != left_out).map(label).join(", ")
    }

    /// The summary, unless there are several to compare.
    pub fn only(&self) -> Option<&Summary> {
        self.summaries().exactly_one().ok().filter(|_| self.sweep.is_none())
    }

    /// The kinds of the games that have several. A lone kind wins every game.
    pub fn rival_kinds(&self) -> Vec<&Kind> {
        let rivals = self.summaries().filter(|summary| summary.kinds.len() > 1);
        rivals.flat_map(|summary| &summary.kinds).map(|kind| &kind.kind).unique().collect()
    }
}
