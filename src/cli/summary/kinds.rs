//! The share of each kind of way, and what a reader of those shares must know.

use bingosim::{
    Kind, Spec, Summary, Ties,
    summary::{Figure, KindShare, Outlook},
};
use itertools::Itertools;

use super::{Digits, TextTable, words};

/// What a way is called: a line, if all that can win are lines.
pub fn unit(summary: &Summary) -> &'static str {
    if summary.contenders().all(|kind| kind.kind.is_line()) { "line" } else { "way" }
}

/// Whether several kinds can win. A lone one wins every game.
pub fn has_rivals(summary: &Summary) -> bool {
    summary.contenders().count() > 1
}

/// The kinds of the games in which several can win, each with the rules of one such game.
pub fn rivals<'s>(games: &mut dyn Iterator<Item = &'s Summary>) -> Vec<(&'s Kind, &'s Spec)> {
    let games = games.filter(|summary| has_rivals(summary));
    let kinds = games.flat_map(|game| game.contenders().map(|kind| (&kind.kind, &game.rules)));
    kinds.unique_by(|(kind, _)| *kind).collect()
}

/// Whether the tie rule favours some ways.
pub fn is_biased(summary: &Summary) -> bool {
    summary.ties == Ties::Priority && summary.can_tie()
}

/// The share of games that each kind wins, unless all the ways are alike.
pub fn table(summary: &Summary) -> Option<TextTable> {
    let row = |name: String, share: Figure, per_way: Option<Figure>| {
        let digits = Digits::percent(share);
        let per_way = per_way
            .map(|per_way| digits.at_least(usize::from(share.value > 0.0)).of(per_way).value());
        vec![name, digits.value(), digits.interval(), digits.exact(), per_way.unwrap_or_default()]
    };
    let mut rows = Vec::new();
    for KindShare { kind, ways, share, groups, .. } in summary.contenders() {
        let name = words::counted_ways(&summary.rules, kind, ways.len());
        let [missing, through] = &groups[..] else {
            rows.push(row(name, *share, Some(groups[0].per_way)));
            continue;
        };
        rows.push(row(name, *share, None));
        if !has_rivals(summary) && !summary.shares_overlap() {
            rows[0][1..].fill(String::new());
        }
        for (side, share) in [("off the free cell", missing), ("through it", through)] {
            let name = format!("  {} {side}", share.group.ways.len());
            rows.push(row(name, share.share, Some(share.per_way)));
        }
    }
    let title = if summary.rules.need > 1 { "Finished last" } else { "Won by" };
    let per_way = if unit(summary) == "line" { "Per line" } else { "Mean per way" };
    (rows.len() > 1)
        .then(|| TextTable::new(&[title, "Share", "95% interval", "Exact", per_way], rows))
}

/// What the shares of several ways do not mean.
pub fn caveats(summary: &Summary) -> Vec<String> {
    let (unit, need) = (unit(summary), summary.rules.need);
    let last = (need > 1).then(|| {
        format!("The shares tell only which of the {need} {unit}s was finished last, not which were used.")
    });
    let lacks_interval =
        summary.run.is_some() && summary.contenders().any(|kind| kind.share.interval.is_none());
    let overlap = summary.shares_overlap().then(|| {
        let ball = words::ball(&summary.rules);
        let gap = format!(" A kind that one {ball} can finish twice has no interval.");
        let gap = if lacks_interval { &gap } else { "" };
        format!("The shares overlap, and may pass 100%: a game counts for each way that its last {ball} finishes on one winning card.{gap}")
    });
    last.into_iter().chain(overlap).collect()
}

/// A warning if some kind can never come first, which is seldom what was meant.
pub fn lost_race(summary: &Summary) -> Option<String> {
    let mut lost = String::new();
    for (outlook, why) in [
        (Outlook::Never, "the game is always over sooner"),
        (Outlook::TiesAtBest, "at best it ties, and the tie rule credits it"),
    ] {
        let kinds = summary.kinds.iter().filter(|kind| kind.outlook == outlook);
        let names = kinds.map(|kind| words::nouns(&summary.rules, &kind.kind)).join(" and ");
        if !names.is_empty() {
            lost += &format!("{names} can never come first: {why}. ");
        }
    }
    let advice = "Patterns race for one prize; `bingosim prizes` gives each its own.";
    (summary.kinds.len() > 1 && !lost.is_empty()).then(|| lost + advice)
}
