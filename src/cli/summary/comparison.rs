//! Several runs side by side.

use itertools::Itertools;

use super::{
    Findings, TextTable,
    format::{self, Digits, counted},
};

/// A saved run among others.
pub struct Named<'a> {
    pub file: String,
    /// What sets it apart from the others.
    pub label: String,
    pub findings: Findings<'a>,
}

impl<'a> Named<'a> {
    /// Labels runs by their number of cards, and sorts them by it, if nothing else differs.
    pub fn all(runs: Vec<(String, Findings<'a>)>) -> Vec<Self> {
        let by_cards = runs.iter().map(|(_, run)| (run.game.name(), run.ties)).all_equal()
            && runs.iter().map(|(_, run)| run.game.cards()).all_unique();
        let files_differ = runs.iter().map(|(file, _)| file).all_unique();
        let name = |((file, findings), place): ((String, Findings<'a>), usize)| {
            let file = format::shown(&file);
            let label = match (by_cards, files_differ) {
                (true, _) => counted(findings.game.cards(), "card"),
                (false, true) => file.clone(),
                (false, false) => format!("{place}: {file}"),
            };
            Self { file, label, findings }
        };
        let named = runs.into_iter().zip(1..).map(name);
        named.sorted_by_key(|run| by_cards.then(|| run.findings.game.cards())).collect()
    }

    /// The kinds that any of the runs has.
    pub fn nouns(runs: &[Self]) -> Vec<&'static str> {
        runs.iter().flat_map(|run| run.findings.kinds()).map(|kind| kind.noun).unique().collect()
    }
}

pub fn side_by_side(runs: &[Named]) -> TextTable {
    let nouns = Named::nouns(runs);
    let row = |Named { label, findings, .. }: &Named| {
        let mean =
            findings.sampled_turns().map(|turns| Digits::of_mean(&turns).plain(turns.mean()));
        let share =
            |noun: &&str| Some(format::percent(&findings.share(&findings.kind(noun)?.ways)?));
        let cells = [Some(label.clone()), Some(format::count(findings.trials())), mean];
        cells.into_iter().chain(nouns.iter().map(share)).map(Option::unwrap_or_default).collect()
    };
    TextTable::new(&[&["Run", "Trials", "Mean turn"], &nouns[..]].concat(), runs.iter().map(row))
}
