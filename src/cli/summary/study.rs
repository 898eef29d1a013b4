//! One or more summaries, and what sets them apart.

use bingosim::{Preset, Spec, Summary};
use itertools::Itertools;

use super::{TextTable, kinds, rules::named_game, words};
use crate::cli::format::{self, capitalised, counted};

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

    /// Names runs by the rules in which they differ, and by their files if those are not enough.
    pub fn of_runs(mut runs: Vec<(String, Summary)>) -> Self {
        let mut varied = differing_rules(&runs.iter().map(|(_, summary)| summary).collect_vec());
        let values =
            |summary: &Summary| varied.iter().map(|name| rule(summary, name)).collect_vec();
        let are_told_apart =
            !varied.is_empty() && runs.iter().map(|(_, summary)| values(summary)).all_unique();
        let files_differ = runs.iter().map(|(file, _)| file).all_unique();
        if matches!(varied[..], ["cards" | "strips"]) {
            runs.sort_by_key(|(_, summary)| summary.rules.cards);
        }
        let entry = |((file, summary), place): ((String, Summary), usize)| {
            let (file, mut values) = (format::shown(&file), values(&summary));
            if !are_told_apart {
                values.push(if files_differ { file.clone() } else { format!("{place}: {file}") });
            }
            Entry { values, file: Some(file), summary }
        };
        let entries = runs.into_iter().zip(1..).map(entry).collect();
        varied.extend((!are_told_apart).then_some("run"));
        Self { varied: varied.into_iter().map(String::from).collect(), entries, sweep: None }
    }

    /// The rules whose words suit all the entries. Balls may be called calls, but not the reverse.
    pub fn wording(&self) -> &Spec {
        let labelled = self.summaries().find(|summary| summary.rules.labelled);
        &labelled.unwrap_or(&self.entries[0].summary).rules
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
            let no = if value == "yes" { "" } else { "no " };
            match (name, value.parse::<usize>()) {
                ("cards" | "strips", Ok(count)) => counted(count, name.trim_end_matches('s')),
                ("balls", _) => words::pool(&entry.summary.rules),
                ("need" | "ties" | "seed", _) => format!("{name} {value}"),
                ("trials", _) => format!("{value} trials"),
                ("deck", _) => format!("{value} cards"),
                ("free", _) => format!("{no}free centre"),
                ("ranges", _) => format!("{no}column ranges"),
                _ => value.clone(),
            }
        };
        (0..self.varied.len()).filter(|&place| Some(place) != left_out).map(label).join(", ")
    }

    /// The heading for a thing that is varied.
    pub fn title(&self, name: &str) -> String {
        if name == "balls" && self.wording().labelled { "Items".into() } else { capitalised(name) }
    }

    /// A row of `cells` for some entries, each after what sets it apart.
    pub fn table(&self, titles: &[&str], cells: Vec<(&Entry, Vec<String>)>) -> TextTable {
        let names = self.varied.iter().map(|name| self.title(name)).collect_vec();
        let header = names.iter().map(String::as_str).chain(titles.iter().copied()).collect_vec();
        let rows = cells.into_iter().map(|(entry, cells)| [entry.values.clone(), cells].concat());
        TextTable::new(&header, rows).named_by(names.len())
    }

    /// The summary, unless there are several to compare.
    pub fn only(&self) -> Option<&Summary> {
        self.summaries().exactly_one().ok().filter(|_| self.sweep.is_none())
    }

    /// What is probably not as the user meant it.
    pub fn warnings(&self) -> Vec<String> {
        self.summaries().filter_map(kinds::lost_race).unique().collect()
    }
}

/// The items that have each name, in the order in which the names first occur.
pub fn grouped<T>(named: Vec<(String, T)>) -> Vec<(String, Vec<T>)> {
    let mut groups: Vec<(String, Vec<T>)> = Vec::new();
    for (name, item) in named {
        match groups.iter_mut().find(|(known, _)| *known == name) {
            Some((_, items)) => items.push(item),
            None => groups.push((name, vec![item])),
        }
    }
    groups
}

/// The rules that set runs apart, by the names of their options. One that only follows from
/// another, as the balls do from the game, is left out.
fn differing_rules(runs: &[&Summary]) -> Vec<&'static str> {
    let one_game = runs.iter().map(|run| run.rules.game).all_equal();
    let all_strips = runs.iter().all(|run| run.rules.strips.is_some());
    let is_chosen = |name: &str| {
        let flags = [format!("--{name}"), format!("--no-{name}")];
        runs.iter().flat_map(|run| &run.rules.options).any(|option| flags.contains(option))
    };
    let names = [
        "game", "size", "balls", "free", "ranges", "pattern", "need", "deck", "strips", "cards",
        "ties",
    ];
    let applies = |name: &&str| match *name {
        "game" => !one_game,
        "size" => one_game,
        "strips" => all_strips,
        "cards" => !all_strips,
        "deck" | "ties" => true,
        name => is_chosen(name),
    };
    let differs = |name: &&str| !runs.iter().map(|run| rule(run, name)).all_equal();
    names.into_iter().filter(applies).filter(differs).collect()
}

/// One rule of a run, as `--vary` would give it.
fn rule(Summary { rules, ties, .. }: &Summary, name: &str) -> String {
    let switch = |is_on| if is_on { "yes" } else { "no" }.into();
    match name {
        "game" if named_game(rules) != Preset::SixBySix => rules.game.to_string(),
        "game" | "size" => rules.size.to_string(),
        "balls" => rules.balls.to_string(),
        "free" => switch(rules.free),
        "ranges" => switch(rules.ranges),
        "pattern" => format::shown(&words::pattern(rules)),
        "need" => rules.need.to_string(),
        "deck" => if rules.deck.is_some() { "given" } else { "random" }.into(),
        "strips" => rules.strips.unwrap_or(0).to_string(),
        "cards" => rules.cards.to_string(),
        _ => ties.to_string(),
    }
}
