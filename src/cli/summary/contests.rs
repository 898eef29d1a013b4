//! Rows, columns or diagonals, at each point of a sweep.

use bingosim::{
    Summary,
    summary::{Difference, Verdict},
};
use itertools::Itertools;

use super::{Digits, Entry, Study, TextTable, grouped, verdicts};
use crate::cli::format::counted;

/// The most entries that a sentence names.
const NAMED: usize = 4;

/// One way against another, in each entry that has both.
pub struct Contest {
    pub title: String,
    pub table: TextTable,
    /// A sentence for each verdict that occurs.
    pub verdicts: Vec<String>,
    /// Whether some entry has a sure leader.
    pub has_leader: bool,
}

type Pair<'s> = (&'s Entry, &'s Difference);

pub fn of(study: &Study) -> Vec<Contest> {
    let mut pairs = Vec::new();
    for entry in &study.entries {
        let title = |pair| verdicts::title(&entry.summary, pair);
        pairs.extend(entry.summary.findings().map(|pair| (title(pair), (entry, pair))));
    }
    let mut contests = grouped(pairs);
    // A saved run has a section of its own, so there is no more to say of what only one has.
    contests.retain(|(_, pairs)| study.sweep.is_some() || pairs.len() > 1);
    contests.into_iter().map(|(title, pairs)| contest(study, title, &pairs)).collect()
}

fn contest(study: &Study, title: String, pairs: &[Pair]) -> Contest {
    let (mut rows, mut findings) = (Vec::new(), Vec::new());
    for &(entry, pair) in pairs {
        let (points, interval) = verdicts::points(&entry.summary, pair);
        let (exact, verdict) = (exact_points(&entry.summary, pair), in_brief(&entry.summary, pair));
        rows.push((entry, vec![points, interval.unwrap_or_default(), exact, verdict]));
        findings.push((verdicts::finding(&entry.summary, pair, ""), (entry, pair)));
    }
    let sentence = |(_, alike): (String, Vec<Pair>)| {
        let (entry, pair) = alike[0];
        verdicts::finding(&entry.summary, pair, &format!(" ({})", places(study, &alike)))
    };
    Contest {
        title,
        table: study.table(&["Points", "95% interval", "Exact", "Verdict"], rows),
        verdicts: grouped(findings).into_iter().map(sentence).collect(),
        has_leader: pairs.iter().any(|(_, pair)| verdicts::first_leads(pair).is_some()),
    }
}

/// The true difference, to stand beside a run's, which may point the other way.
fn exact_points(summary: &Summary, pair: &Difference) -> String {
    let exact = pair.per_way.exact.filter(|_| summary.run.is_some());
    exact.map_or(String::new(), |exact| Digits::percent(pair.per_way.best()).signed(exact))
}

fn places(study: &Study, members: &[Pair]) -> String {
    let (noun, all) = (if study.sweep.is_some() { "point" } else { "run" }, study.entries.len());
    match members.len() {
        count if count == all && all > 1 => format!("every {noun}"),
        ..=NAMED => members.iter().map(|(entry, _)| study.label(entry)).join("; "),
        count => format!("{count} of the {}", counted(all, noun)),
    }
}

fn in_brief(summary: &Summary, pair: &Difference) -> String {
    use Verdict::*;
    let leader = match pair.verdict {
        ExactlyMore | ClearlyMore => verdicts::name(summary, &pair.first),
        _ => verdicts::name(summary, &pair.second),
    };
    match pair.verdict {
        EqualBySymmetry => "equal, by symmetry".into(),
        ExactlyEqual => "exactly equal".into(),
        ExactlyMore | ExactlyLess if summary.run.is_some() => format!("{leader} leads (exact)"),
        ExactlyMore | ExactlyLess | ClearlyMore | ClearlyLess => format!("{leader} leads"),
        PerhapsMore | PerhapsLess => "may be chance".into(),
        _ => "cannot tell".into(),
    }
}
