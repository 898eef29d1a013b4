//! Several summaries side by side.

use bingosim::{
    Kind, Preset, Summary,
    summary::{Agreement, ChanceBy, Figure},
};
use itertools::Itertools;

use super::{Digits, Study, TextTable, answers, kinds, percent, rules, words};
use crate::cli::format::{self, capitalised, counted};

/// A column's title, and its cell for a summary that has one.
type Column<'c> = (String, Box<dyn Fn(&Summary) -> Option<String> + 'c>);

fn column<'c>(
    title: impl Into<String>,
    cell: impl Fn(&Summary) -> Option<String> + 'c,
) -> Column<'c> {
    (title.into(), Box::new(cell))
}

/// The share of a kind, in a game that has other kinds too.
pub fn share_among_rivals(summary: &Summary, kind: &Kind) -> Option<Figure> {
    let share = summary.contenders().find(|share| share.kind == *kind)?;
    kinds::has_rivals(summary).then_some(share.share)
}

pub fn shared_prize(summary: &Summary) -> Option<Figure> {
    (summary.rules.cards > 1).then_some(summary.prize.shared)
}

pub fn chance_by(summary: &Summary, turn: usize) -> Option<&ChanceBy> {
    summary.turns.by.iter().find(|by| by.turn == turn)
}

pub fn my_part_by(summary: &Summary, turn: usize) -> Option<Figure> {
    let place = summary.turns.by.iter().position(|by| by.turn == turn)?;
    summary.prize.my_part_by.get(place).copied()
}

/// The turns that `--by` asked for.
pub fn turns_asked(study: &Study) -> Vec<usize> {
    let answers = study.summaries().flat_map(|summary| &summary.turns.by);
    answers.map(|by| by.turn).sorted().dedup().collect()
}

/// The chance that `--chance` asked for.
pub fn chance_asked(study: &Study) -> Option<f64> {
    study.summaries().find_map(|summary| summary.turns.chance_asked())
}

/// What to add to the name of a figure that some entries estimate.
pub fn basis(study: &Study, is_estimated: &dyn Fn(&Summary) -> Option<bool>) -> &'static str {
    let any = study.summaries().any(|summary| is_estimated(summary) == Some(true));
    if any { " (rare-event estimates)" } else { "" }
}

/// The main figures, and then a player's part of each prize with a limit if that was asked for.
pub fn tables(study: &Study) -> Vec<TextTable> {
    let part_by = |turn| {
        column(format!("My part by {turn}"), move |s| {
            Some(marked(s, my_part_by(s, turn)?, chance_by(s, turn)?))
        })
    };
    let parts = turns_asked(study).into_iter().map(part_by).collect_vec();
    [main_columns(study), parts].iter().map(|columns| table(study, columns)).collect()
}

/// A chance that answers `--by`, with a sign of where it comes from if that is not the run's count.
fn marked(summary: &Summary, chance: Figure, by: &ChanceBy) -> String {
    percent(chance) + answers::mark(by) + exact_mark(summary, chance)
}

fn exact_mark(summary: &Summary, figure: Figure) -> &'static str {
    if summary.run.is_some() && Digits::number(figure).is_exact() { " (exact)" } else { "" }
}

fn main_columns(study: &Study) -> Vec<Column<'_>> {
    let (is_varied, mut columns) = (|name| study.varied.iter().any(|it| it == name), Vec::new());
    // Such as when the balls follow the size.
    let balls_differ = !study.summaries().map(|s| s.rules.balls).all_equal();
    if balls_differ && !is_varied("balls") && !is_varied("game") {
        columns.push(column(study.title("balls"), |s| Some(s.rules.balls.to_string())));
    }
    if !is_varied("trials") {
        columns.push(column("Trials", |s| {
            Some(s.run.as_ref().map_or("exact".into(), |run| format::power(run.trials)))
        }));
    }
    columns.extend([
        column("Mean turn", |s| Some(Digits::number(s.turns.mean).brief().value())),
        column("Usual", |s| Some(format!("{}-{}", s.turns.p05.value, s.turns.p95.value))),
        column("Shared", |s| shared_prize(s).map(percent)),
    ]);
    for (kind, rules) in kinds::rivals(&mut study.summaries()) {
        let title = words::nouns(rules, kind);
        let title = if kind.is_line() { capitalised(&title) } else { title };
        columns.push(column(title, |s| share_among_rivals(s, kind).map(percent)));
    }
    for turn in turns_asked(study) {
        columns.push(column(format!("By {turn}"), move |s| {
            chance_by(s, turn).map(|by| marked(s, by.answer(), by))
        }));
    }
    if let Some(chance) = chance_asked(study) {
        columns.push(column(format!("Turn for {}", answers::as_asked(chance)), |s| {
            let Some(answer) = s.turns.for_chance else { return Some("?".into()) };
            let mark = if answer.is_estimated() { " *" } else { exact_mark(s, answer.turn) };
            Some(answers::turn_with_doubt(answer.turn, "") + mark)
        }));
    }
    columns.extend([
        column("I win", |s| Some(percent(s.prize.mine?.win))),
        column("Alone", |s| Some(answers::whole_prize(s.prize.mine?, percent))),
        column("My part", |s| Some(percent(s.prize.mine?.part))),
    ]);
    columns
}

fn table(study: &Study, columns: &[Column]) -> TextTable {
    let titles = columns.iter().map(|(title, _)| title.as_str()).collect_vec();
    let cells = |s| columns.iter().map(|(_, cell)| cell(s).unwrap_or_default()).collect();
    study.table(&titles, study.entries.iter().map(|entry| (entry, cells(&entry.summary))).collect())
}

/// A title, the rules that all entries have in common, and where their figures come from.
pub fn heading(study: &Study) -> Vec<String> {
    let common = |sentence: &dyn Fn(&Summary) -> String| {
        study.summaries().map(sentence).all_equal_value().ok()
    };
    let title = common(&|s| rules::title(&s.rules)).or_else(|| {
        let named = common(&|s| s.rules.game.to_string())?;
        let is_own = study.summaries().all(|s| rules::named_game(&s.rules) == Preset::SixBySix);
        let parts = [
            if is_own { common(&|s| s.rules.size.to_string()) } else { Some(named) },
            common(&|s| counted(s.rules.cards, "card")),
            common(&|s| words::pool(&s.rules)).filter(|_| is_own),
        ];
        Some(parts.into_iter().flatten().join(", ")).filter(|title| !title.is_empty())
    });
    let by = study.varied.iter().map(|name| study.title(name).to_lowercase()).join(" and ");
    let mut lines =
        vec![title.map_or(format!("Bingo by {by}"), |title| format!("{title}, by {by}"))];

    if common(&rules::pattern).is_none() {
        lines.extend(common(&|s| match (words::pattern(&s.rules), s.rules.need) {
            (pattern, 1) => format!("The pattern is {pattern}"),
            (pattern, need) => format!("The pattern is {pattern}, of which {need} ways are needed"),
        }));
    }
    let each = study.summaries().map(rules::rules).collect_vec();
    let is_common = |rule: &&String| each.iter().all(|rules| rules.contains(rule));
    lines.extend(each.iter().take(1).flatten().filter(is_common).cloned());
    let with_ties = study.summaries().filter(|summary| summary.can_tie());
    let ties = with_ties.map(rules::ties).all_equal_value().ok();
    lines.extend(ties.filter(|ties| !lines.contains(ties)));
    lines.extend(common(&rules::source).is_none().then(|| sources(study)));
    let files = study.entries.iter().filter_map(|entry| entry.file.as_ref()).collect_vec();
    if !files.is_empty() {
        lines.push(format!("From the runs {}", format::some_of(files.iter(), 6, files.len())));
    }
    lines
}

/// The trials and seeds of entries that differ in them.
fn sources(study: &Study) -> String {
    let runs = study.summaries().filter_map(|summary| summary.run.as_ref()).collect_vec();
    let seeds = runs.iter().flat_map(|run| &run.parts).map(|part| part.seed).unique().collect_vec();
    let [fewest, most] =
        runs.iter().map(|run| run.trials).minmax().into_option().map_or([0; 2], Into::into);
    let from = if fewest < most { format!("{} to ", format::count(fewest)) } else { String::new() };
    let start = match study.entries.len() - runs.len() {
        0 => "Simulated".into(),
        exact => format!("Exact at {}, and simulated at {}", counted(exact, "point"), runs.len()),
    };
    format!(
        "{start} with {from}{}{}, {} {}",
        counted(most, "trial"),
        if runs.len() > 1 { " each" } else { "" },
        if seeds.len() > 1 { "seeds" } else { "seed" },
        format::some_of(seeds.iter(), 4, seeds.len())
    )
}

/// What the marks in the tables mean.
pub fn footnotes(study: &Study) -> Vec<String> {
    let turns = study.summaries().map(|summary| &summary.turns);
    let mut notes = answers::footnotes(turns.clone().flat_map(|turns| &turns.by));
    if turns.clone().any(|turns| turns.for_chance.is_some_and(|answer| answer.is_estimated())) {
        notes.insert(0, answers::estimate_note());
    }
    let gap = turns.filter_map(|turns| turns.too_few_trials).next();
    notes.extend(gap.map(|gap| format!("? {}", answers::too_few_trials(&gap))));
    notes.into_iter().unique().collect()
}

/// How to read the tables.
pub fn notes(study: &Study) -> String {
    let any = |test: fn(&Summary) -> bool| study.summaries().any(test);
    let mine = study.summaries().find_map(|summary| summary.prize.mine).map(|mine| {
        let cards = match study.summaries().all(|summary| summary.rules.strips.is_some()) {
            true => format!("{} in whole strips", counted(mine.cards, "ticket")),
            false => counted(mine.cards, "card"),
        };
        format!("With {cards} picked at random, I win is the chance to win alone or shared, Alone the chance to keep the whole prize, and My part the mean part of it.")
    });
    let disagrees = |s: &Summary| {
        let agreement = s.fit.as_ref().map(|fit| fit.agreement);
        matches!(agreement, Some(Agreement::Disagrees | Agreement::Impossible))
    };
    let notes = [
        (true, "Usual is the turn from the 5th to the 95th percentile."),
        (
            any(|s| s.rules.cards > 1),
            "Shared is the chance that several cards win on the same turn.",
        ),
        (any(kinds::has_rivals), "A kind's share is that of all its ways together."),
        (
            any(|s| kinds::has_rivals(s) && s.rules.need > 1),
            "Where several ways are needed, shares tell only which was finished last.",
        ),
        (
            any(|s| kinds::has_rivals(s) && s.shares_overlap()),
            "Under --ties all, shares overlap: they count each way that one winning card finished.",
        ),
        (
            any(|s| kinds::has_rivals(s) && kinds::is_biased(s)),
            "--ties priority favours the ways listed first: diagonals, then rows, then columns.",
        ),
        (any(|s| s.rules.strips.is_some()), "Figures for strips are for the one deal played."),
        (
            any(|s| !s.turns.by.is_empty()),
            "Columns that name no limit ignore --by: they are for games played to the end.",
        ),
        (
            any(|s| s.turns.for_chance.and_then(|it| it.turn.margin()).is_some_and(|it| it > 0.0)),
            "Turns in brackets are a 95% interval.",
        ),
        (
            any(|s| s.run.is_some()),
            "The last digit of a simulated figure is uncertain; --summary gives intervals.",
        ),
        (any(disagrees), "Some runs DISAGREE with their exact answers; `report` shows each."),
    ];
    let notes = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note);
    notes.chain(mine.as_deref()).join(" ")
}
