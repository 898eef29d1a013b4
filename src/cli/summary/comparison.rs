//! Several summaries side by side.

use bingosim::{
    Kind, Preset, Summary, Ties,
    summary::{Agreement, Figure},
};
use itertools::Itertools;

use super::{Digits, Study, TextTable, kinds::noun, percent, rules, turns};
use crate::cli::format::{self, capitalised, counted};

/// The share of a kind, in a game that has other kinds too.
pub fn share_among_rivals(summary: &Summary, kind: &Kind) -> Option<Figure> {
    let share = summary.kinds.iter().find(|share| share.kind == *kind)?;
    (summary.kinds.len() > 1).then_some(share.share)
}

pub fn shared_prize(summary: &Summary) -> Option<Figure> {
    (summary.rules.cards > 1).then_some(summary.prize.shared)
}

pub fn chance_by(summary: &Summary, turn: usize) -> Option<Figure> {
    summary.turns.by.iter().find(|by| by.turn == turn).map(|by| by.chance)
}

/// The turns that `--by` asked for.
pub fn turns_asked(study: &Study) -> Vec<usize> {
    study
        .summaries()
        .flat_map(|summary| &summary.turns.by)
        .map(|by| by.turn)
        .unique()
        .sorted()
        .collect()
}

/// A row for each entry.
pub fn table(study: &Study) -> TextTable {
    let values = study.varied.iter().enumerate().map(|(place, name)| {
        (capitalised(name), study.entries.iter().map(|entry| entry.values[place].clone()).collect())
    });
    let mut columns: Vec<(String, Vec<String>)> = values.collect();
    let mut add = |title: &str, cell: &dyn Fn(&Summary) -> Option<String>| {
        columns
            .push((title.into(), study.summaries().map(|s| cell(s).unwrap_or_default()).collect()));
    };
    // Such as when the balls follow the size.
    let balls_differ = !study.summaries().map(|s| s.rules.balls).all_equal();
    if balls_differ && !study.varied.iter().any(|name| name == "balls" || name == "game") {
        add("Balls", &|s| Some(s.rules.balls.to_string()));
    }
    add("Trials", &|s| {
        Some(s.run.as_ref().map_or("exact".into(), |run| format::power(run.trials)))
    });
    add("Mean turn", &|s| Some(Digits::number(s.turns.mean).brief().value()));
    add("Usual", &|s| Some(format!("{}-{}", s.turns.p05.value, s.turns.p95.value)));
    add("Shared", &|s| shared_prize(s).map(percent));
    for kind in study.rival_kinds() {
        let title = if kind.is_line() { capitalised(&noun(kind)) + "s" } else { noun(kind) };
        add(&title, &|s| share_among_rivals(s, kind).map(percent));
    }
    for turn in turns_asked(study) {
        add(&format!("By {turn}"), &|s| chance_by(s, turn).map(percent));
    }
    if let Some(asked) = study.summaries().find_map(|s| s.turns.for_chance) {
        add(&format!("Turn for {}", turns::as_asked(asked.chance)), &|s| {
            Some(s.turns.for_chance?.turn.value.to_string())
        });
    }
    add("I win", &|s| Some(percent(s.prize.mine?.win)));
    add("Alone", &|s| Some(percent(s.prize.mine?.whole_prize)));
    add("My part", &|s| Some(percent(s.prize.mine?.part)));

    let header = columns.iter().map(|(title, _)| title.as_str()).collect_vec();
    let row = |row: usize| columns.iter().map(|(_, cells)| cells[row].clone()).collect();
    TextTable::new(&header, (0..study.entries.len()).map(row)).named_by(study.varied.len())
}

/// The rules that all entries have in common, and where their figures come from.
pub fn heading(study: &Study) -> Vec<String> {
    let common = |sentence: &dyn Fn(&Summary) -> String| {
        study.summaries().map(sentence).all_equal_value().ok()
    };
    let title = common(&|s| rules::title(&s.rules)).or_else(|| {
        let named = common(&|s| s.rules.game.to_string())?;
        let is_own = study.summaries().all(|s| s.rules.game == Preset::SixBySix);
        let parts = [
            if is_own { common(&|s| s.rules.size.to_string()) } else { Some(named) },
            common(&|s| counted(s.rules.cards, "card")),
            common(&|s| counted(s.rules.balls, "ball")).filter(|_| is_own),
        ];
        Some(parts.into_iter().flatten().join(", ")).filter(|title| !title.is_empty())
    });
    let mut rules = study.summaries().map(rules::rules);
    let first = rules.next().unwrap_or_default();
    let mut shared = rules.fold(first, |kept, others| {
        kept.into_iter().filter(|rule| others.contains(rule)).collect()
    });
    if common(&rules::pattern).is_none() {
        let goal = |s: &Summary| match s.rules.need {
            1 => format!("The pattern is {}", s.rules.pattern),
            need => format!("The pattern is {}, of which {need} ways are needed", s.rules.pattern),
        };
        shared = common(&goal).into_iter().chain(shared).collect();
    }
    if common(&rules::source).is_none() {
        let runs = study.summaries().filter_map(|summary| summary.run.as_ref());
        let seeds =
            runs.clone().flat_map(|run| &run.parts).map(|part| part.seed).unique().collect_vec();
        let [fewest, most] =
            runs.map(|run| run.trials).minmax().into_option().map_or([0; 2], Into::into);
        let from =
            if fewest < most { format!("{} to ", format::count(fewest)) } else { String::new() };
        let seeds = format::some_of(seeds.iter(), 4, seeds.len());
        shared.push(format!("Simulated with {from}{} each, seed {seeds}", counted(most, "trial")));
    }
    let by = format!("by {}", study.varied.join(" and "));
    [title.map_or_else(|| format!("Bingo {by}"), |title| format!("{title}, {by}"))]
        .into_iter()
        .chain(shared)
        .collect()
}

/// How to read the table.
pub fn notes(study: &Study) -> Vec<String> {
    let any = |test: &dyn Fn(&Summary) -> bool| study.summaries().any(test);
    let mine = study.summaries().find_map(|summary| summary.prize.mine).map(|mine| {
        let cards = match study.summaries().all(|summary| summary.rules.strips.is_some()) {
            true => format!("{} in whole strips", counted(mine.cards, "ticket")),
            false => counted(mine.cards, "card"),
        };
        format!("With {cards} picked at random, Alone is the chance to keep the whole prize, and My part the mean part of it.")
    });
    let disagrees = |s: &Summary| {
        s.fit.as_ref().is_some_and(|fit| {
            matches!(fit.agreement, Agreement::Disagrees | Agreement::Impossible)
        })
    };
    let notes = [
        (true, "Usual is the turn from the 5th to the 95th percentile."),
        (
            any(&|s| s.rules.cards > 1),
            "Shared is the chance that several cards win on the same ball.",
        ),
        (any(&|s| s.kinds.len() > 1), "A kind's share is that of all its ways together."),
        (any(&|s| s.kinds.len() > 1 && s.ties == Ties::All), "Under --ties all, shares overlap."),
        (
            any(&|s| s.kinds.len() > 1 && s.ties == Ties::Priority),
            "--ties priority favours diagonals, then rows.",
        ),
        (any(&|s| s.rules.strips.is_some()), "Figures for strips are for the one deal played."),
        (
            any(&|s| s.run.is_some()),
            "The last digit of a simulated figure is uncertain; --summary gives intervals.",
        ),
        (any(&disagrees), "Some runs DISAGREE with their exact answers; `report` shows each."),
    ];
    notes
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, note)| note.into())
        .chain(mine)
        .collect()
}
