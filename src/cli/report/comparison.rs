//! The report of several games side by side.

use bingosim::{Summary, summary::Agreement};
use itertools::Itertools;

use super::{
    Block, Report, Study, answers,
    metrics::{self, Metric},
    rules, trends,
    verdicts::{self, Pair},
    words,
};
use crate::cli::format::{self, counted};

pub fn report(study: &Study) -> Report {
    let commands = || study.summaries().map(rules::commands).join("\n");
    let mut report = Report {
        title: title(study),
        terms: terms(study),
        command: study.command.clone().unwrap_or_else(commands),
        ..Report::default()
    };
    report.add("", study.warnings().into_iter().map(Block::Warning));

    let metrics = metrics::of(study);
    let (titles, notes): (Vec<_>, Vec<_>) =
        metrics.iter().map(|metric| metric.title_and_note(study.wording())).unzip();
    let table = study.table(&titles.iter().map(String::as_str).collect_vec(), |entry| {
        Some(metrics.iter().map(|metric| metric.cell(&entry.summary)).collect())
    });
    report.add("", [Block::Table(table)]);
    report.add(
        "",
        footnotes(study, &metrics).into_iter().chain([how_to_read(study, notes)]).map(Block::Note),
    );
    report.add("", trends::charts(study, &metrics).into_iter().map(Block::Plot));

    // Where the patterns differ, the reader is choosing between those, and not between lines.
    if common(study, |summary| (&summary.rules.pattern, summary.rules.need)).is_some() {
        for title in study.summaries().flat_map(verdicts::pairs).map(Pair::title).unique() {
            report.add("", verdicts_on(study, &title));
        }
    }
    report
}

/// What all the entries agree on, if they do.
fn common<'s, T: PartialEq>(study: &'s Study, of: impl Fn(&'s Summary) -> T) -> Option<T> {
    study.summaries().map(of).all_equal_value().ok()
}

/// What the games have in common, and what differs.
fn title(study: &Study) -> String {
    let cards = common(study, |s| counted(s.rules.cards, words::card(&s.rules)));
    let parts = if let Some(title) = common(study, |s| rules::title(&s.rules)) {
        vec![Some(title)]
    } else if let Some(Some(game)) = common(study, |s| rules::named_game(&s.rules)) {
        vec![Some(game.to_string()), cards]
    } else {
        let size = common(study, |s| s.rules.size.to_string());
        vec![size, cards, common(study, |s| words::pool(&s.rules))]
    };
    let varied = study.entries[0].labels().into_iter().map(|label| label.title.to_lowercase());
    let by = format::listed(&varied.collect_vec(), "and");
    match &*parts.iter().flatten().join(", ") {
        "" => format!("Bingo by {by}"),
        game => format!("{game}, by {by}"),
    }
}

/// The rules that all the entries have in common, and where their figures come from.
fn terms(study: &Study) -> Vec<String> {
    // The ways of one pattern may be more on one card than on another.
    let pattern = common(study, |s| match (words::pattern(&s.rules), s.rules.need) {
        (pattern, 1) => format!("The pattern is {pattern}"),
        (pattern, need) => format!("The pattern is {pattern}, of which {need} ways are needed"),
    });
    let terms = [
        common(study, |s| rules::cards(&s.rules)),
        common(study, |s| rules::calls(&s.rules)).flatten(),
        common(study, rules::pattern).or(pattern),
        study.summaries().filter_map(rules::ties).all_equal_value().ok(),
        common(study, rules::source).or(Some(sources(study))),
    ];
    terms.into_iter().flatten().collect()
}

/// The trials and seeds of entries that differ in them.
fn sources(study: &Study) -> String {
    let runs = study.summaries().filter_map(|summary| summary.run.as_ref()).collect_vec();
    let trials = counted(runs.iter().map(|run| u128::from(run.trials)).sum::<u128>(), "trial");
    let simulated = format!("{trials} in {}, {}", counted(runs.len(), "run"), rules::seeds(&runs));
    match study.entries.len() - runs.len() {
        0 => simulated,
        exact => format!("Exact at {}, and elsewhere {simulated}", counted(exact, "point")),
    }
}

/// What the marks in the table mean.
fn footnotes(study: &Study, metrics: &[Metric]) -> Vec<String> {
    let mut notes = Vec::new();
    if study.summaries().any(|summary| metrics.iter().any(|metric| metric.is_estimated(summary))) {
        notes.push(answers::ESTIMATE_NOTE.into());
    }
    notes.extend(answers::shortfall_note(study.summaries().flat_map(|summary| &summary.turns.by)));
    let gap = study.summaries().find_map(|summary| summary.turns.too_few_trials);
    notes.extend(gap.map(|gap| format!("? {}", answers::too_few_trials(gap))));
    notes
}

/// A paragraph of the metrics' own `notes`, and of what else a reader of the table must know.
fn how_to_read(study: &Study, mut notes: Vec<&str>) -> String {
    for summary in study.summaries().filter(|summary| metrics::has_shares(study, summary)) {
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
    notes.iter().filter(|note| !note.is_empty()).unique().join(" ")
}

/// One pair of ways, in each entry that compares them.
fn verdicts_on(study: &Study, title: &str) -> Vec<Block> {
    let mut notes = Vec::new();
    let table = study.table(&["Points", "95% interval", "Exact", "Verdict"], |entry| {
        let pair = verdicts::pairs(&entry.summary).find(|pair| pair.title() == title)?;
        notes.extend(pair.unlike_lengths());
        Some(pair.points().into_iter().chain([pair.in_brief()]).collect())
    });
    // A header and one row are no comparison.
    if table.lines.len() == 2 && study.entries.len() > 1 {
        return Vec::new();
    }
    let start = [Block::Subtitle(title.into()), Block::Table(table)];
    start.into_iter().chain(notes.into_iter().unique().map(Block::Verdict)).collect()
}
