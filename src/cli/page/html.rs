//! One self-contained page: the answer, the evidence, and how to get it again.

use bingosim::Summary;
use itertools::Itertools;
use maud::{Markup, html};

use super::{
    answer::{self, title},
    cards as drawings, charts,
    frame::{self, figures, list, opening, reproduction, table},
    palette::Palette,
    trends,
};
use crate::cli::{
    format,
    summary::{Study, answers, cards, comparison, contests, kinds, rules, turns, verdicts, words},
};

/// The tables of more entries than this would push the charts out of sight, so they follow them.
const FEW_ENTRIES: usize = 12;

pub fn html(study: &Study) -> String {
    let palette = Palette::of(study);
    let (title, body) = match study.only() {
        Some(only) => (title(only), section(only, &palette)),
        None => (comparison::heading(study).swap_remove(0), overview(study, &palette)),
    };
    frame::page(&title, body)
}

fn overview(study: &Study, palette: &Palette) -> Markup {
    let contests = contests::of(study);
    let per_line =
        html! { @for contest in &contests { h3 { (contest.title) } (table(&contest.table)) } };
    let are_few = study.entries.len() <= FEW_ENTRIES;
    html! {
        (opening(&answer::of_study(study, &contests), &comparison::heading(study)[1..]))
        (warnings(&study.warnings()))
        @if are_few { (per_line) }
        (figures(trends::all(study, palette)))
        @for main in comparison::tables(study) { (table(&main)) }
        (notes(&comparison::footnotes(study)))
        p.note { (comparison::notes(study)) }
        @if !are_few { (per_line) }
        @if let Some(command) = &study.sweep { (reproduction(command)) }
        @for entry in &study.entries {
            @if let Some(file) = &entry.file {
                h1.run { (file) ": " (title(&entry.summary)) }
                (section(&entry.summary, palette))
            }
        }
    }
}

fn warnings(warnings: &[String]) -> Markup {
    html! { @for warning in warnings { p { b { "Warning: " } (warning) } } }
}

fn notes(notes: &[String]) -> Markup {
    html! { @for note in notes { p.note { (note) } } }
}

fn section(summary: &Summary, palette: &Palette) -> Markup {
    let asked = [answers::chance_by(summary), answers::turn_for_chance(summary)];
    let asked = asked.iter().filter(|parts| !parts.is_empty()).map(|parts| parts.join(". "));
    let mut rules = rules::rules(summary);
    rules.extend(summary.fit.as_ref().map(|_| "The figures above are the exact ones".into()));
    let prize = cards::prize(summary);
    html! {
        (opening(&answer::of_summary(summary), &rules))
        (warnings(kinds::lost_race(summary).as_slice()))
        (what_wins(summary, palette))
        h2 { "How long it takes" }
        (figures(charts::turns(summary, palette).into_iter().chain([charts::odds(summary)])))
        (list(&[turns::statistics(summary), asked.collect()].concat()))
        @if let Some((chances, footnotes)) = answers::chances_by(summary) { (table(&chances)) (notes(&footnotes)) }
        @if !prize.is_empty() {
            h2 { "Who wins" @if !summary.turns.by.is_empty() { ", in games played to the end" } }
            (figures(charts::winners(summary).into_iter().chain(charts::cards(summary))))
            (list(&prize))
            (titled_list(&cards::deck(summary)))
            @if let Some(deck) = &summary.deck { (table(&cards::best_and_worst(deck))) }
        }
        (titled_list(&answers::mine(summary)))
        @if let (Some(_), Some(fit)) = (&summary.fit, turns::fit(summary)) {
            h2 { "Is the run sound?" }
            p { (fit) }
            (figures(charts::residuals(summary, palette)))
        }
        h2 { "The ways to win" }
        (drawings::ways(summary, palette))
        (reproduction(&commands(summary)))
    }
}

fn titled_list(lines: &[String]) -> Markup {
    html! { @if let [title, items @ ..] = lines { p { (title) } (list(items)) } }
}

/// Nothing, if only one way can win.
fn what_wins(summary: &Summary, palette: &Palette) -> Markup {
    let Some(ways) = charts::ways(summary, palette) else { return html! {} };
    let plots =
        [Some(ways), charts::kinds(summary, palette), charts::kinds_on_turn(summary, palette)];
    html! {
        h2 { "What " (words::wins(&summary.rules)) }
        div.charts { @for plot in plots.iter().flatten() { (plot.svg()) } (drawings::heat(summary)) }
        @if let Some(kinds) = kinds::table(summary) { (table(&kinds)) }
        (notes(&kinds::caveats(summary)))
        ul { @for pair in summary.findings() { li { (verdicts::difference(summary, pair)) ". " (verdicts::verdict(summary, pair)) } } }
    }
}

/// The commands that give the figures again, with the questions that were asked.
fn commands(summary: &Summary) -> String {
    let turns = &summary.turns;
    let by = format::turns(&turns.by.iter().map(|by| by.turn).collect_vec());
    let asked = [
        (!by.is_empty()).then(|| format!(" --by {by}")),
        turns.chance_asked().map(|chance| format!(" --chance {chance}")),
        summary.prize.mine.map(|mine| format!(" --mine {}", mine.cards)),
    ];
    let mut lines = rules::commands(summary);
    if let Some(last) = lines.iter_mut().rfind(|line| !line.starts_with('#')) {
        last.extend(asked.into_iter().flatten());
    }
    lines.join("\n")
}
