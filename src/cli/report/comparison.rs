//! The report of several games side by side.

use bingosim::{Summary, summary::Agreement};
use itertools::Itertools;

use super::{
    Block, Report, Study, answers,
    metrics::{self, Metric},
    rules,
    study::{Entry, grouped},
    trends,
    verdicts::{self, Pair, has_several_kinds},
    words,
};
use crate::cli::format::{self, counted};

/// A table of more entries than this would push the charts out of sight, so it follows them.
const FEW_ENTRIES: usize = 12;
/// The most entries that a sentence names.
const NAMED: usize = 4;

pub fn report(study: &Study) -> Report {
    let metrics = metrics::of(study);
    let commands = || study.summaries().map(rules::commands).join("\n");
    let mut report = Report {
        title: title(study),
        terms: terms(study),
        command: study.command.clone().unwrap_or_else(commands),
        ..Report::default()
    };
    report.add("", study.warnings().into_iter().map(Block::Warning));
    let charts = trends::charts(study, &metrics).into_iter().map(Block::Plot).collect();
    let mut parts = [vec![table(study, &metrics)], notes(study, &metrics), charts];
    if study.entries.len() > FEW_ENTRIES {
        parts.rotate_right(1);
    }
    for part in parts {
        report.add("", part);
    }
    // Where the patterns differ, the reader is choosing between those, and not between lines.
    if common(study, |summary| (&summary.rules.pattern, summary.rules.need)).is_some() {
        add_verdicts(study, &mut report);
    }
    report
}

/// What all the entries agree on, if they do.
fn common<'s, T: PartialEq>(study: &'s Study, of: impl Fn(&'s Summary) -> T) -> Option<T> {
    study.summaries().map(of).all_equal_value().ok()
}

/// What the games have in common, and what differs.
fn title(study: &Study) -> String {
    let mut parts = Vec::from_iter(common(study, |s| rules::title(&s.rules)));
    if parts.is_empty() {
        let cards = common(study, |s| counted(s.rules.cards, words::card(&s.rules)));
        match common(study, |s| rules::named_game(&s.rules)) {
            Some(Some(game)) => parts.extend([game.to_string()].into_iter().chain(cards)),
            Some(None) => {
                parts.extend(common(study, |s| s.rules.size.to_string()));
                parts.extend(cards);
                parts.extend(common(study, |s| words::pool(&s.rules)));
            }
            None => {}
        }
    }
    let by = study.entries[0].labels().iter().map(|label| label.title.to_lowercase()).join(" and ");
    if parts.is_empty() {
        format!("Bingo by {by}")
    } else {
        format!("{}, by {by}", parts.join(", "))
    }
}

/// The rules that all the entries have in common, and where their figures come from.
fn terms(study: &Study) -> Vec<String> {
    let mut terms = Vec::from_iter(common(study, |s| rules::cards(&s.rules)));
    terms.extend(common(study, |s| rules::calls(&s.rules)).flatten());
    // The ways of one pattern may be more on one card than on another.
    let pattern = common(study, |s| match (words::pattern(&s.rules), s.rules.need) {
        (pattern, 1) => format!("The pattern is {pattern}"),
        (pattern, need) => format!("The pattern is {pattern}, of which {need} ways are needed"),
    });
    terms.extend(common(study, rules::pattern).or(pattern));
    terms.extend(study.summaries().filter_map(rules::ties).all_equal_value().ok());
    terms.push(common(study, rules::source).unwrap_or_else(|| sources(study)));
    terms
}

/// The trials and seeds of entries that differ in them.
fn sources(study: &Study) -> String {
    let runs = study.summaries().filter_map(|summary| summary.run.as_ref()).collect_vec();
    let (fewest, most) =
        runs.iter().map(|run| run.trials).minmax().into_option().unwrap_or_default();
    let from = if fewest < most { format!("{} to ", format::count(fewest)) } else { String::new() };
    let start = match study.entries.len() - runs.len() {
        0 => "Simulated".into(),
        exact => format!("Exact at {}, and simulated at {}", counted(exact, "point"), runs.len()),
    };
    let each = if runs.len() > 1 { " each" } else { "" };
    format!("{start} with {from}{}{each}, {}", counted(most, "trial"), rules::seeds(&runs))
}

fn table(study: &Study, metrics: &[Metric]) -> Block {
    let titles = metrics.iter().map(|metric| &*metric.title).collect_vec();
    let mut places = 0..;
    Block::Table(study.table(&titles, |_| {
        let place = places.next()?;
        let readings = metrics.iter().map(|metric| metric.readings[place].as_ref());
        Some(readings.map(|it| it.map_or(String::new(), |it| it.text.clone())).collect())
    }))
}

/// What the marks in the table mean, and then how to read it.
fn notes(study: &Study, metrics: &[Metric]) -> Vec<Block> {
    let turns = study.summaries().map(|summary| &summary.turns);
    let mut footnotes = answers::footnotes(turns.clone().flat_map(|turns| &turns.by));
    if turns.clone().filter_map(|turns| turns.for_chance).any(|answer| answer.is_estimated()) {
        footnotes.insert(0, answers::estimate_note());
    }
    let gap = turns.filter_map(|turns| turns.too_few_trials).next();
    footnotes.extend(gap.map(|gap| format!("? {}", answers::too_few_trials(gap))));

    let mut notes = metrics.iter().map(|metric| &*metric.note).collect_vec();
    for summary in study.summaries().filter(|summary| has_several_kinds(summary)) {
        if summary.rules.need > 1 {
            notes.push("Where several ways are needed, shares tell only which was finished last.");
        }
        if summary.shares_overlap() {
            notes.push("Under --ties all, shares overlap: they count each way that one winning card finished.");
        }
        if verdicts::is_biased(summary) {
            notes.push("--ties priority favours the ways listed first: diagonals, then rows, then columns.");
        }
    }
    if study.summaries().any(|summary| summary.run.is_some()) {
        notes.push("The last digit of a simulated figure is uncertain; --summary gives intervals.");
    }
    let mut fits = study.summaries().filter_map(|summary| summary.fit.as_ref());
    if fits.any(|fit| matches!(fit.agreement, Agreement::Disagrees | Agreement::Impossible)) {
        notes.push(
            "Some runs DISAGREE with their exact answers; `report` of one run shows its test.",
        );
    }
    footnotes.push(notes.iter().filter(|note| !note.is_empty()).unique().join(" "));
    footnotes.into_iter().unique().map(Block::Note).collect()
}

/// A section for each pair of ways that the entries compare, with a sentence for each verdict that
/// occurs. Where one surely leads, those sentences also open the page.
fn add_verdicts(study: &Study, report: &mut Report) {
    let mut titled = Vec::new();
    for entry in &study.entries {
        titled.extend(verdicts::pairs(&entry.summary).map(|pair| (pair.title(), (entry, pair))));
    }
    for (title, pairs) in grouped(titled) {
        // What only one of several entries has is no comparison.
        if pairs.len() < study.entries.len().min(2) {
            continue;
        }
        let table = study.table(&["Points", "95% interval", "Exact", "Verdict"], |entry| {
            let pair = verdicts::pairs(&entry.summary).find(|pair| pair.title() == title)?;
            Some(pair.points().into_iter().chain([pair.in_brief()]).collect())
        });
        let has_leader = pairs.iter().any(|(_, pair)| pair.first_leads().is_some());
        let alike =
            grouped(pairs.into_iter().map(|(entry, pair)| (pair.finding(""), (entry, pair))));
        let findings = alike.iter().map(|(_, alike)| finding(study, alike)).collect_vec();
        if has_leader {
            report.lead.push(Block::PageOnly(vec![Block::Text(findings.join(" "))]));
        }
        let start = [Block::Subtitle(title), Block::Table(table)];
        report.add("", start.into_iter().chain(findings.into_iter().map(Block::Verdict)));
    }
}

/// The verdict that some entries share, with which they are.
fn finding(study: &Study, alike: &[(&Entry, Pair)]) -> String {
    let noun = if study.command.is_some() { "point" } else { "run" };
    let all = study.entries.len();
    let which = match alike.len() {
        count if count == all && all > 1 => format!("every {noun}"),
        ..=NAMED => alike.iter().map(|(entry, _)| study.label(entry)).join("; "),
        count => format!("{count} of the {}", counted(all, noun)),
    };
    alike[0].1.finding(&format!(" ({which})"))
}
