//! Rows, columns or diagonals?

use bingosim::{
    Kind, Summary, Ties,
    summary::{Difference, Evidence, Figure, Group, KindShare, Verdict},
};

use super::{Digits, TextTable};
use crate::cli::format::{capitalised, counted};

/// `row`, `column`, `diagonal` or a pattern's name.
pub fn noun(kind: &Kind) -> String {
    if *kind == Kind::Col { "column".into() } else { kind.to_string() }
}

/// `6 rows`, `1 frame` or `4 crazy:t ways`.
pub fn counted_ways(kind: &Kind, ways: usize) -> String {
    match kind {
        Kind::Named(name) if ways > 1 => counted(ways, &format!("{name} way")),
        _ => counted(ways, &noun(kind)),
    }
}

/// What a way is called: a line, if all of them are lines.
pub fn unit(summary: &Summary) -> &'static str {
    if summary.kinds.iter().all(|kind| kind.kind.is_line()) { "line" } else { "way" }
}

/// The share of games that each kind wins, unless all the ways are alike.
pub fn table(summary: &Summary) -> Option<TextTable> {
    let row = |name: String, share: Figure, per_way: Option<Figure>| {
        let digits = Digits::percent(share);
        let per_way = per_way.map(|per_way| digits.at_least(1).plain(per_way.value));
        vec![name, digits.value(), digits.interval(), digits.exact(), per_way.unwrap_or_default()]
    };
    let rows_of = |KindShare { kind, ways, share, groups, .. }: &KindShare| match &groups[..] {
        [missing, through] => vec![
            row(counted_ways(kind, ways.len()), *share, None),
            row(
                format!("  {} off the free cell", missing.group.ways.len()),
                missing.share,
                Some(missing.per_way),
            ),
            row(
                format!("  {} through it", through.group.ways.len()),
                through.share,
                Some(through.per_way),
            ),
        ],
        _ => vec![row(counted_ways(kind, ways.len()), *share, Some(groups[0].per_way))],
    };
    let rows: Vec<_> = summary.kinds.iter().flat_map(rows_of).collect();
    let per_way = if unit(summary) == "line" { "Per line" } else { "Mean per way" };
    (rows.len() > 1)
        .then(|| TextTable::new(&["Won by", "Share", "95% interval", "Exact", per_way], rows))
}

/// What a reader of the shares must know under `--ties all`.
pub fn overlap(summary: &Summary) -> Option<String> {
    let lacks =
        summary.run.is_some() && summary.kinds.iter().any(|kind| kind.share.interval.is_none());
    let gap = if lacks { " A kind that one ball can finish twice has no interval." } else { "" };
    (summary.ties == Ties::All && summary.kinds.len() > 1).then(|| {
        format!("The shares overlap, and may pass 100%: a game counts for each way that it finishes.{gap}")
    })
}

/// `a row`, `a row off the free cell`, or the name of a group's only way.
pub fn one_of(summary: &Summary, group: &Group) -> String {
    let side = match (group.whole_kind, group.through_free) {
        (true, _) => "",
        (false, true) => " through the free cell",
        (false, false) => " off the free cell",
    };
    match (&group.ways[..], &group.kind) {
        ([_], kind) if kind.is_line() && !group.whole_kind => format!("the {}{side}", noun(kind)),
        (&[only], _) => summary.ways[only].location.clone(),
        (_, Kind::Named(name)) => format!("a way of {name}{side}"),
        (_, kind) => format!("a {}{side}", noun(kind)),
    }
}

/// Which two are compared, and by how much they differ.
pub fn difference(summary: &Summary, pair: &Difference) -> String {
    let name = |group: &Group| match (group.whole_kind, group.kind.is_line(), group.through_free) {
        (true, ..) => noun(&group.kind),
        (false, true, true) => format!("middle {}", noun(&group.kind)),
        (false, true, false) => format!("outer {}", noun(&group.kind)),
        (false, false, true) => format!("{} through the free cell", group.kind),
        (false, false, false) => format!("{} off the free cell", group.kind),
    };
    let names = format!("{} - {}", name(&pair.first), name(&pair.second));
    let names = if pair.first.kind.is_line() { capitalised(&names) } else { names };
    // With no interval of its own, a difference is known no better than the shares that make it.
    let mut groups = summary.kinds.iter().flat_map(|kind| &kind.groups);
    let first = groups.find(|share| share.group == pair.first).map(|share| share.per_way);
    let lacks_interval = summary.run.is_some() && pair.per_way.interval.is_none();
    let digits = Digits::percent(first.filter(|_| lacks_interval).unwrap_or(pair.per_way));
    let interval = pair.per_way.interval.map(|ends| ends.map(|end| digits.signed(end)));
    let interval =
        interval.map(|[low, high]| format!(" (95%: {low} to {high})")).unwrap_or_default();
    format!(
        "{names}, per {}: {} points{interval}",
        unit(summary),
        digits.signed(pair.per_way.value)
    )
}

/// What that comes to, worded by how sure it is.
pub fn verdict(summary: &Summary, pair: &Difference) -> String {
    use {Evidence::*, Verdict::*};
    let leads = |first_leads: bool| {
        let [more, less] =
            if first_leads { [&pair.first, &pair.second] } else { [&pair.second, &pair.first] };
        format!("{} wins more often than {}", one_of(summary, more), one_of(summary, less))
    };
    let why = if pair.verdict == EqualBySymmetry { ", by symmetry" } else { "" };
    let (seen, truth) = (leads(pair.per_way.value > 0.0), leads(pair.verdict == ExactlyMore));
    let bias = if summary.ties == Ties::Priority {
        ", under a tie rule that favours the earlier locations"
    } else {
        ""
    };
    let verdict = match (pair.verdict, pair.evidence) {
        (EqualBySymmetry | ExactlyEqual, None) => format!("So they win equally often{why}."),
        (_, None) => format!("So {truth}{bias}."),
        (EqualBySymmetry | ExactlyEqual, Some(Absent)) => {
            format!("The run shows no difference, and there is exactly none{why}.")
        }
        (EqualBySymmetry | ExactlyEqual, _) => {
            format!("That is chance: there is exactly no difference{why}.")
        }
        (ExactlyMore | ExactlyLess, Some(Absent)) => {
            format!("The run is too short to show that {truth}.")
        }
        (ExactlyMore | ExactlyLess, _) if seen != truth => {
            format!("The run shows a difference, by chance: in truth {truth}.")
        }
        (ExactlyMore | ExactlyLess, Some(Weak)) => {
            format!("The run hints, and the exact answer proves, that {truth}.")
        }
        (_, Some(Strong)) => format!("The run shows that {seen}."),
        (_, Some(Weak)) => {
            "This may be chance, which now and then gives as much. More trials would tell.".into()
        }
        (_, Some(Absent)) => "The run shows no difference, though more trials might.".into(),
    };
    verdict + &blame(pair).unwrap_or_default()
}

/// How much of a difference is the work of `--ties priority`.
fn blame(pair: &Difference) -> Option<String> {
    let fair = pair.if_fair.as_ref().filter(|fair| fair.per_way.value != pair.per_way.value)?;
    let (digits, left) = (Digits::percent(pair.per_way), fair.per_way.value);
    let shows = match (fair.verdict, fair.evidence?) {
        (Verdict::EqualBySymmetry, _) | (_, Evidence::Absent) => "shows no difference",
        (_, Evidence::Weak) => "may be chance",
        _ if left * pair.per_way.value < 0.0 => "is a difference the other way round",
        _ => "is still a difference",
    };
    let [caused, left] = [pair.per_way.value - left, left].map(|points| digits.signed(points));
    Some(format!(" The tie rule itself causes {caused}: fair ties give {left}, which {shows}."))
}
