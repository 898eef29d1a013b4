//! One or more summaries, and what sets them apart.

use std::path::PathBuf;

use bingosim::{Spec, Summary};
use itertools::Itertools;
use serde_json::json;

use super::{Report, Table, comparison, game, rules, words};
use crate::cli::{
    console,
    format::{self, capitalised, counted},
    options::vary::Setting,
};

/// What a command found: one summary, some saved runs, or the points of a sweep.
pub struct Study {
    pub entries: Vec<StudyEntry>,
    /// The command of a sweep.
    pub command: Option<String>,
}

pub struct StudyEntry {
    /// Its value of each option in which the entries differ.
    pub settings: Vec<Setting>,
    /// Where its run is saved, if it is.
    pub path: Option<PathBuf>,
    /// The name of that file, if the settings do not tell the entries apart.
    name: Option<String>,
    pub summary: Summary,
}

/// One thing that sets an entry apart, in words.
pub struct Label {
    /// The heading of its column or axis, such as `Cards`.
    pub title: String,
    /// `100`, under that heading.
    pub value: String,
    /// `100 cards`, in a sentence.
    pub phrase: String,
    /// Its place on an axis, if it is an amount.
    pub amount: Option<f64>,
}

impl Study {
    pub fn of_one(summary: Summary) -> Self {
        Self { entries: vec![StudyEntry::new(Vec::new(), None, summary)], command: None }
    }

    /// Names runs by the rules in which they differ, and by their files if those are not enough.
    pub fn of_runs(runs: Vec<(PathBuf, Summary)>) -> Self {
        let runs = runs
            .into_iter()
            .map(|(path, summary)| StudyEntry::new(settings_of(&summary), Some(path), summary));
        let mut entries = runs.collect_vec();
        let shown = settings_to_show(&entries);
        for entry in &mut entries {
            entry.settings.retain(|setting| shown.contains(&setting.name()));
        }
        if matches!(shown[..], ["cards" | "strips"]) {
            entries.sort_by_key(|entry| entry.summary.rules.cards);
        }
        let settings_differ =
            entries.iter().map(|entry| entry.settings.iter().join(" ")).all_unique();
        let rules = entries.iter().map(|entry| &entry.summary.rules);
        // These have no setting, so only the file names can show that they differ.
        let decks_are_alike =
            rules.map(|it| (it.deck.is_some(), &it.deck_cards, &it.called)).all_equal();
        if !(settings_differ && decks_are_alike) {
            let stems_differ = entries.iter().map(StudyEntry::stem).all_unique();
            for (entry, place) in entries.iter_mut().zip(1..) {
                let stem = entry.stem();
                entry.name = Some(if stems_differ { stem } else { format!("{place}: {stem}") });
            }
        }
        Self { entries, command: None }
    }

    pub fn report(&self) -> Report {
        match (&self.entries[..], &self.command) {
            ([only], None) => game::report(&only.summary),
            _ => comparison::report(self),
        }
    }

    /// Tells a supervising program what sets each entry apart, and where its run is.
    pub fn announce(&self) {
        for entry in &self.entries {
            let mut names = entry.settings.iter().map(Setting::name).collect_vec();
            let mut values = entry.settings.iter().map(Setting::to_string).collect_vec();
            if let Some(name) = &entry.name {
                names.push("run");
                values.push(name.clone());
            }
            let run = entry.path.as_ref().map(|path| path.to_string_lossy());
            console::send(
                &json!({ "kind": "point", "names": names, "values": values, "run": run }),
            );
        }
    }

    pub fn summaries(&self) -> impl Iterator<Item = &Summary> + Clone {
        self.entries.iter().map(|entry| &entry.summary)
    }

    /// What is probably not as the user meant it.
    pub fn warnings(&self) -> Vec<String> {
        self.summaries().filter_map(game::warning).unique().collect()
    }

    /// The rules whose words suit all the entries. Those of a game of words do: "call" fits a ball
    /// too, but "ball" fits no word.
    pub fn wording(&self) -> &Spec {
        let labelled = self.summaries().find(|summary| summary.rules.labelled);
        &labelled.unwrap_or(&self.entries[0].summary).rules
    }

    pub fn varies(&self, name: &str) -> bool {
        self.entries[0].settings.iter().any(|setting| setting.name() == name)
    }

    /// What sets an entry apart, such as `5x5, 100 cards`.
    pub fn label(&self, entry: &StudyEntry) -> String {
        entry.labels().into_iter().map(|label| label.phrase).join(", ")
    }

    /// A row for each entry that has `cells`, after what sets it apart.
    pub fn table(
        &self,
        titles: &[&str],
        mut cells: impl FnMut(&StudyEntry) -> Option<Vec<String>>,
    ) -> Table {
        let labels = self.entries[0].labels();
        let header = labels.iter().map(|label| &*label.title).chain(titles.iter().copied());
        let rows = self.entries.iter().filter_map(|entry| {
            let values = entry.labels().into_iter().map(|label| label.value);
            Some(values.chain(cells(entry)?).collect())
        });
        Table::new(&header.collect_vec(), rows).named_by(labels.len())
    }
}

impl StudyEntry {
    pub fn new(settings: Vec<Setting>, path: Option<PathBuf>, summary: Summary) -> Self {
        Self { settings, path, name: None, summary }
    }

    /// The name of its file with no folder, since a page is made to be sent on.
    fn stem(&self) -> String {
        let stem = self.path.as_ref().and_then(|path| path.file_stem()).unwrap_or_default();
        format::shown(&stem.to_string_lossy())
    }

    pub fn labels(&self) -> Vec<Label> {
        let mut labels =
            self.settings.iter().map(|it| label(it, &self.summary.rules)).collect_vec();
        if let Some(name) = &self.name {
            labels.push(Label {
                title: "Run".into(),
                value: name.clone(),
                phrase: name.clone(),
                amount: None,
            });
        }
        labels
    }
}

fn label(setting: &Setting, rules: &Spec) -> Label {
    let name = setting.name();
    let value = match setting {
        Setting::Game(_) if rules::named_game(rules).is_none() => rules.size.to_string(),
        _ => format::shown(&setting.to_string()),
    };
    let (phrase, amount) = match *setting {
        Setting::Cards(cards) => (counted(cards, "card"), Some(cards as f64)),
        Setting::Strips(strips) => (counted(strips, "strip"), Some(strips as f64)),
        Setting::Balls(balls) => (words::pool(rules), Some(balls as f64)),
        Setting::Need(need) => (format!("need {need}"), Some(need as f64)),
        Setting::Trials(trials) => (format!("{value} trials"), Some(trials as f64)),
        Setting::Size(_) | Setting::Pattern(..) | Setting::Game(_) => (value.clone(), None),
        Setting::Free(true) => ("free centre".into(), None),
        Setting::Free(false) => ("no free centre".into(), None),
        Setting::Ranges(_) | Setting::Ties(_) | Setting::Seed(_) => {
            (format!("{name} {value}"), None)
        }
    };
    let title = capitalised(if name == "balls" && rules.labelled { "items" } else { name });
    Label { title, value, phrase, amount }
}

/// The rules of a saved run, as `--vary` would give them.
fn settings_of(Summary { rules, ties, .. }: &Summary) -> Vec<Setting> {
    vec![
        Setting::Game(rules.game),
        Setting::Size(rules.size),
        Setting::Balls(rules.balls),
        Setting::Free(rules.free),
        Setting::Ranges(rules.ranges),
        Setting::Pattern(rules.pattern.clone(), words::pattern(rules)),
        Setting::Need(rules.need),
        Setting::Strips(rules.strips.unwrap_or(0)),
        Setting::Cards(rules.cards),
        Setting::Ties(*ties),
    ]
}

/// The names of the settings in which runs differ. One that only follows from another, as the balls
/// do from the game, is left out.
fn settings_to_show(runs: &[StudyEntry]) -> Vec<&'static str> {
    let all_strips = runs.iter().all(|run| run.summary.rules.strips.is_some());
    let options = runs.iter().flat_map(|run| &run.summary.rules.options).collect_vec();
    let mut shown = Vec::new();
    for (place, setting) in runs[0].settings.iter().enumerate() {
        let name = setting.name();
        let was_chosen = match setting {
            Setting::Game(_) | Setting::Ties(_) => true,
            Setting::Size(_) => !shown.contains(&"game"),
            Setting::Strips(_) => all_strips,
            Setting::Cards(_) => !all_strips,
            _ => [format!("--{name}"), format!("--no-{name}")]
                .iter()
                .any(|flag| options.contains(&flag)),
        };
        if was_chosen && runs.iter().any(|run| run.settings[place] != *setting) {
            shown.push(name);
        }
    }
    shown
}
