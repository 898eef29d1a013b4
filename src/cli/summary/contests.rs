//! Rows, columns or diagonals, at each point of a sweep.

use bingosim::{
    Summary, Ties,
    summary::{Difference, Verdict},
};
use itertools::Itertools;

use super::{Entry, Study, TextTable, verdicts};
use crate::cli::format::{capitalised, counted};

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
    let pairs = study
        .entries
        .iter()
        .flat_map(|entry| entry.summary.findings().map(move |pair| (entry, pair)));
    let contests = grouped(pairs.collect(), &verdicts::title);
    // A saved run has a section of its own, so there is no more to say of what only one has.
    let compared =
        contests.into_iter().filter(|(_, pairs)| study.sweep.is_some() || pairs.len() > 1);
    compared.map(|(title, pairs)| contest(study, title, pairs)).collect()
}

/// The pairs that have each text, in the order in which the texts first occur.
fn grouped<'s>(
    pairs: Vec<Pair<'s>>,
    text: &dyn Fn(&Summary, &Difference) -> String,
) -> Vec<(String, Vec<Pair<'s>>)> {
    let mut groups: Vec<(String, Vec<Pair>)> = Vec::new();
    for (entry, pair) in pairs {
        let text = text(&entry.summary, pair);
        match groups.iter_mut().find(|(known, _)| *known == text) {
            Some((_, members)) => members.push((entry, pair)),
            None => groups.push((text, vec![(entry, pair)])),
        }
    }
    groups
}

fn contest(study: &Study, title: String, pairs: Vec<Pair>) -> Contest {
    let rows = pairs.iter().map(|&(entry, pair)| {
        let (points, interval) = verdicts::points(&entry.summary, pair);
        (entry, vec![points, interval.unwrap_or_default(), in_brief(&entry.summary, pair)])
    });
    let table = study.table(&["Points", "95% interval", "Verdict"], rows.collect());
    let has_leader = pairs.iter().any(|(_, pair)| verdicts::first_leads(pair).is_some());

    let finding = |summary: &Summary, pair: &Difference| {
        let is_biased = summary.ties == Ties::Priority && summary.can_tie();
        let bias = if is_biased { ", with the bias of --ties priority" } else { "" };
        verdicts::finding(summary, pair) + bias
    };
    let sentence = |(finding, members): (String, Vec<Pair>)| {
        let mut handicaps =
            members.iter().map(|(entry, pair)| verdicts::handicap(&entry.summary, pair));
        let handicap = match handicaps.clone().all_equal_value() {
            Ok(handicap) => handicap,
            Err(_) => handicaps
                .find_map(|it| it)
                .map(|_| "In some of those, one is longer than the other.".into()),
        };
        let sentence = format!("{} ({}).", capitalised(&finding), places(study, &members));
        [Some(sentence), handicap].into_iter().flatten().join(" ")
    };
    Contest {
        title,
        table,
        verdicts: grouped(pairs, &finding).into_iter().map(sentence).collect(),
        has_leader,
    }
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
        // The run beside it may point the other way.
        ExactlyMore | ExactlyLess if summary.run.is_some() => format!("{leader} leads (exact)"),
        ExactlyMore | ExactlyLess | ClearlyMore | ClearlyLess => format!("{leader} leads"),
        PerhapsMore | PerhapsLess => "may be chance".into(),
        _ => "cannot tell".into(),
    }
}
