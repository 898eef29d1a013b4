//! The sentences with which a page opens.

use bingosim::{
    Summary,
    summary::{Difference, Figure, Group, Verdict},
};
use itertools::Itertools;

use crate::cli::{
    format::capitalised,
    summary::{Digits, Study, comparison, kinds::one_of},
};

/// The most comparisons that the opening words make.
const MOST_PAIRS: usize = 3;

pub fn of_summary(summary: &Summary) -> String {
    let is_finding = |pair: &&Difference| is_lead(pair.verdict).is_some();
    let pairs = summary.differences.iter().sorted_by_key(|pair| !is_finding(pair)).take(MOST_PAIRS);
    let turns = &summary.turns;
    let length = format!(
        "A game takes {} balls on average, and usually {} to {}.",
        Digits::number(turns.mean).brief().value(),
        turns.p05.value,
        turns.p95.value
    );
    let shared = comparison::shared_prize(summary)
        .map(|shared| format!("The prize is shared in {} of games.", comparison::percent(shared)));
    pairs.map(|pair| compare(summary, pair)).chain([length]).chain(shared).join(" ")
}

/// Whether the first leads, if one surely does.
fn is_lead(verdict: Verdict) -> Option<bool> {
    match verdict {
        Verdict::ExactlyMore | Verdict::ClearlyMore => Some(true),
        Verdict::ExactlyLess | Verdict::ClearlyLess => Some(false),
        _ => None,
    }
}

fn compare(summary: &Summary, pair: &Difference) -> String {
    let [first, second] = [&pair.first, &pair.second].map(|group| one_of(summary, group));
    // Where the exact shares decide the verdict, they are quoted too, since a short run may differ.
    let share = |group: &Group| {
        let mut groups = summary.kinds.iter().flat_map(|kind| &kind.groups);
        let share = groups.find(|share| share.group == *group).map(|share| share.per_way);
        share.map(|share| comparison::percent(share.best())).unwrap_or_default()
    };
    let (shares, rule) = ([&pair.first, &pair.second].map(share), summary.ties);
    let under =
        if rule == Default::default() { String::new() } else { format!(" under --ties {rule}") };
    capitalised(&match (is_lead(pair.verdict), pair.verdict) {
        (Some(leads), _) => {
            let than = if leads { "more" } else { "less" };
            format!(
                "{first} wins {than} often than {second}{under}: {} of games against {}.",
                shares[0], shares[1]
            )
        }
        (None, Verdict::EqualBySymmetry | Verdict::ExactlyEqual) => {
            format!("{first} and {second} win equally often.")
        }
        (None, _) => format!("this run cannot tell whether {first} or {second} wins more often."),
    })
}

/// The least and the most that the main figures are.
pub fn of_study(study: &Study) -> String {
    let range = |pick: &dyn Fn(&Summary) -> Option<Figure>, show: &dyn Fn(Figure) -> String| {
        let figures = study.entries.iter().filter_map(|entry| Some((pick(&entry.summary)?, entry)));
        let (least, most) =
            figures.minmax_by(|a, b| a.0.value.total_cmp(&b.0.value)).into_option()?;
        let end = |(figure, entry)| {
            format!("{} ({})", show(figure), study.label(entry, 0..study.varied.len()))
        };
        Some([least, most].map(end).iter().dedup().join(" to "))
    };
    let length =
        range(&|s| Some(s.turns.mean), &|mean| Digits::number(mean).brief().value() + " balls");
    let shared = range(&comparison::shared_prize, &comparison::percent);
    let sentences = [
        length.map(|range| format!("On average a game takes {range}.")),
        shared.map(|range| format!("The chance of a shared prize is {range}.")),
    ];
    sentences.into_iter().flatten().join(" ")
}
