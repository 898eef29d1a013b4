//! Rows, columns or diagonals? One way against another, worded by how sure the answer is.

use bingosim::{
    Kind, Summary,
    summary::{Difference, Evidence, Figure, Group, Verdict},
};
use itertools::Itertools;

use super::{
    Digits,
    kinds::{is_biased, unit},
    words,
};
use crate::cli::format::capitalised;

/// `a row`, `an outer row`, `the middle row`, or the name of a group's only way.
fn one_of(summary: &Summary, group: &Group) -> String {
    let name = name(summary, group);
    match (&group.ways[..], &group.kind) {
        (ways, kind) if kind.is_line() && !group.whole_kind => {
            format!("{} {name}", if ways.len() == 1 { "the" } else { "an" })
        }
        (&[only], _) => words::location(&summary.rules, &summary.ways[only]),
        (_, Kind::Named(_)) => format!("a way of {name}"),
        _ => format!("a {name}"),
    }
}

/// A group's name in a table, such as `row` or `middle row`.
pub fn name(summary: &Summary, group: &Group) -> String {
    let noun = words::noun(&summary.rules, &group.kind);
    match (group.whole_kind, group.kind.is_line(), group.through_free) {
        (true, ..) => noun,
        (false, true, true) => format!("middle {noun}"),
        (false, true, false) => format!("outer {noun}"),
        (false, false, true) => format!("{noun} through the free cell"),
        (false, false, false) => format!("{noun} off the free cell"),
    }
}

/// Which two are compared, such as `Row - column, per line`.
pub fn title(summary: &Summary, pair: &Difference) -> String {
    let names = format!("{} - {}", name(summary, &pair.first), name(summary, &pair.second));
    let names = if pair.first.kind.is_line() { capitalised(&names) } else { names };
    format!("{names}, per {}", unit(summary))
}

/// The mean share of one way of a group.
pub fn per_way(summary: &Summary, group: &Group) -> Option<Figure> {
    let mut groups = summary.kinds.iter().flat_map(|kind| &kind.groups);
    groups.find(|share| share.group == *group).map(|share| share.per_way)
}

/// The difference in percentage points, and its interval if it has one.
pub fn points(summary: &Summary, pair: &Difference) -> (String, Option<String>) {
    // With no interval of its own, a difference is known no better than the shares that make it.
    let lacks_interval = summary.run.is_some() && pair.per_way.interval.is_none();
    let first = per_way(summary, &pair.first).filter(|_| lacks_interval);
    let digits = Digits::percent(first.unwrap_or(pair.per_way));
    let interval =
        pair.per_way.interval.map(|ends| ends.map(|end| digits.signed(end)).join(" to "));
    (digits.signed(pair.per_way.value), interval)
}

/// Which two are compared, and by how much they differ.
pub fn difference(summary: &Summary, pair: &Difference) -> String {
    let (points, interval) = points(summary, pair);
    let interval = interval.map(|interval| format!(" (95%: {interval})")).unwrap_or_default();
    format!("{}: {points} points{interval}", title(summary, pair))
}

/// Whether the first leads, if one surely does.
pub fn first_leads(pair: &Difference) -> Option<bool> {
    match pair.verdict {
        Verdict::ExactlyMore | Verdict::ClearlyMore => Some(true),
        Verdict::ExactlyLess | Verdict::ClearlyLess => Some(false),
        _ => None,
    }
}

/// The verdict alone, as a sentence that ends with `detail`.
pub fn finding(summary: &Summary, pair: &Difference, detail: &str) -> String {
    let [first, second] = [&pair.first, &pair.second].map(|group| one_of(summary, group));
    let wins = words::wins(&summary.rules);
    let finding = match (first_leads(pair), pair.verdict) {
        (Some(true), _) => format!("{first} {wins} more often than {second}"),
        (Some(false), _) => format!("{first} {wins} less often than {second}"),
        (None, Verdict::EqualBySymmetry | Verdict::ExactlyEqual) => {
            format!("{first} and {second} {} equally often", they_win(summary))
        }
        (None, Verdict::PerhapsMore | Verdict::PerhapsLess) => {
            let more = if pair.verdict == Verdict::PerhapsMore { "more" } else { "less" };
            format!(
                "there is a hint, too weak to be a finding, that {first} {wins} {more} often than {second}"
            )
        }
        (None, _) => format!("the run cannot tell whether {first} or {second} {wins} more often"),
    };
    let bias = if is_biased(summary) { " under --ties priority" } else { "" };
    format!("{}{bias}{detail}.{}", capitalised(&finding), handicap(summary, pair))
}

fn they_win(summary: &Summary) -> &'static str {
    if summary.rules.need > 1 { "are finished last" } else { "win" }
}

/// A further sentence, if the two are of unlike length and so run no fair race.
fn handicap(summary: &Summary, pair: &Difference) -> String {
    let Some(numbers) = pair.unlike_numbers() else { return String::new() };
    let [first, second] = numbers.map(|ends| ends.iter().dedup().join(" to "));
    format!(
        " They are not alike: {} needs {first} {}{}, and {} {second}.",
        one_of(summary, &pair.first),
        words::number(&summary.rules),
        if first == "1" { "" } else { "s" },
        one_of(summary, &pair.second),
    )
}

/// What that comes to, worded by how sure it is.
pub fn verdict(summary: &Summary, pair: &Difference) -> String {
    use {Evidence::*, Verdict::*};
    let leads = |first_leads: bool| {
        let [more, less] =
            if first_leads { [&pair.first, &pair.second] } else { [&pair.second, &pair.first] };
        let wins = words::wins(&summary.rules);
        format!("{} {wins} more often than {}", one_of(summary, more), one_of(summary, less))
    };
    let why = if pair.verdict == EqualBySymmetry { ", by symmetry" } else { "" };
    let (seen, truth) = (leads(pair.per_way.value > 0.0), leads(pair.verdict == ExactlyMore));
    let bias = if is_biased(summary) {
        ", under a tie rule that favours the earlier locations"
    } else {
        ""
    };
    let verdict = match (pair.verdict, pair.evidence) {
        (EqualBySymmetry | ExactlyEqual, None) => {
            format!("So they {} equally often{why}.", they_win(summary))
        }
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
    verdict + &handicap(summary, pair) + &blame(pair).unwrap_or_default()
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
