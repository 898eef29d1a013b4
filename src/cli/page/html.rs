//! One self-contained page: the answer, the evidence, and how to get it again.

use bingosim::{Summary, summary::WayShare};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    SIGNATURE, answer, charts,
    palette::{Colour, Palette},
    plot::Plot,
    title, trends,
};
use crate::cli::summary::{Study, TextTable, cards, comparison, kinds, rules, turns};

/// The side of a cell in the drawing of a way, in pixels.
const CELL: usize = 12;

pub fn html(study: &Study) -> String {
    let palette = Palette::of(study);
    let (title, body) = match study.only() {
        Some(only) => (title(only), section(only, &palette)),
        None => (comparison::heading(study).swap_remove(0), overview(study, &palette)),
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(SIGNATURE);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Bingo report: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            // All style is under this class, so that a notebook can show the report among its cells.
            // The other two keep a notebook from reading a `$` in an id as the start of a formula.
            body { main.bingosim.tex2jax_ignore.mathjax_ignore { h1 { (title) } (body) } }
        }
    };
    page.into_string() + "\n"
}

fn overview(study: &Study, palette: &Palette) -> Markup {
    html! {
        (opening(&answer::of_study(study), &comparison::heading(study)[1..]))
        (figures(trends::all(study, palette)))
        (table(&comparison::table(study)))
        p.note { (comparison::notes(study).join(" ")) }
        @if let Some(command) = &study.sweep { h2 { "To reproduce this" } pre { (command) } }
        @for entry in &study.entries {
            @if let Some(file) = &entry.file {
                h1.run { (file) ": " (title(&entry.summary)) }
                (section(&entry.summary, palette))
            }
        }
    }
}

fn section(summary: &Summary, palette: &Palette) -> Markup {
    let asked = [turns::chance_by(summary), turns::turn_for_chance(summary)];
    let asked = asked.iter().filter(|parts| !parts.is_empty()).map(|parts| parts.join(". "));
    let mut rules = rules::rules(summary);
    rules.extend(summary.fit.as_ref().map(|_| "The figures above are the exact ones".into()));
    let prize = [cards::prize(summary), cards::deck(summary)].concat();
    html! {
        (opening(&answer::of_summary(summary), &rules))
        @if summary.ways.len() > 1 {
            h2 { "What wins" }
            (figures(charts::ways(summary, palette).into_iter().chain(charts::kinds(summary, palette))))
            @if let Some(kinds) = kinds::table(summary) { (table(&kinds)) }
            @if let Some(overlap) = kinds::overlap(summary) { p.note { (overlap) } }
            ul { @for pair in &summary.differences { li { (kinds::difference(summary, pair)) ". " (kinds::verdict(summary, pair)) } } }
        }
        h2 { "How long it takes" }
        (figures(charts::turns(summary, palette).into_iter().chain([charts::odds(summary)])))
        (list(&[turns::statistics(summary), asked.collect()].concat()))
        @if let Some(chances) = turns::chances_by(summary) { (table(&chances)) }
        @if !prize.is_empty() {
            h2 { "Who wins" }
            (figures(charts::winners(summary).into_iter().chain(charts::cards(summary))))
            (list(&prize))
            @if let Some(deck) = &summary.deck { (table(&cards::best_and_worst(deck))) }
        }
        @if let [title, figures @ ..] = &cards::mine(summary)[..] { p { (title) } (list(figures)) }
        @if let (Some(_), Some(fit)) = (&summary.fit, turns::fit(summary)) {
            h2 { "Is the run sound?" }
            p { (fit) }
            (figures(charts::residuals(summary, palette)))
        }
        h2 { "The ways to win" }
        div.ways {
            @for kind in &summary.kinds {
                @for &way in &kind.ways { (drawing(summary, &summary.ways[way], palette.colour(&kind.kind))) }
            }
        }
        h2 { "To reproduce this" }
        pre { (commands(summary)) }
    }
}

/// The first topic in large type, then the others, and the rules in small type.
fn opening(topics: &[String], rules: &[String]) -> Markup {
    html! {
        @if let [first, others @ ..] = topics {
            p.answer { (first) }
            @if !others.is_empty() { p { (others.join(" ")) } }
        }
        p.note { @for rule in rules { (rule) ". " } }
    }
}

/// The commands that give the figures again, with the questions that were asked.
fn commands(summary: &Summary) -> String {
    let turns = &summary.turns;
    let by = turns.by.first().into_iter().chain(turns.by.last()).map(|by| by.turn).dedup();
    let asked = [
        (!turns.by.is_empty()).then(|| format!(" --by {}", by.format(".."))),
        turns.for_chance.map(|asked| format!(" --chance {}", asked.chance)),
        summary.prize.mine.map(|mine| format!(" --mine {}", mine.cards)),
    ];
    let mut lines = rules::commands(summary);
    if let Some(last) = lines.iter_mut().rfind(|line| !line.starts_with('#')) {
        last.extend(asked.into_iter().flatten());
    }
    lines.join("\n")
}

fn list(sentences: &[String]) -> Markup {
    html! { ul { @for sentence in sentences { li { (sentence) } } } }
}

fn table(table: &TextTable) -> Markup {
    html! {
        div.scroll { table {
            tr { @for title in &table.header { th { (title) } } }
            @for row in &table.rows { tr { @for cell in row { td.part[cell.starts_with(' ')] { (cell) } } } }
        } }
    }
}

fn figures(plots: impl IntoIterator<Item = Plot>) -> Markup {
    html! { div.charts { @for plot in plots { (plot.svg()) } } }
}

/// A small card with one way marked, over its share.
fn drawing(summary: &Summary, way: &WayShare, colour: Colour) -> Markup {
    let size = summary.rules.size;
    let (width, height) = (size.cols() * CELL, size.rows() * CELL);
    html! {
        figure {
            svg width=(width) viewBox={ "0 0 " (width) " " (height) } {
                @for cell in 0..size.cells() {
                    rect.free[summary.rules.free && cell == size.cells() / 2]
                        x=(cell % size.cols() * CELL + 1) y=(cell / size.cols() * CELL + 1) width=(CELL - 2) height=(CELL - 2)
                        fill=(if way.cells.contains(&cell) { colour } else { "#e8e8e8" }) {}
                }
            }
            figcaption { (way.location) @if summary.ways.len() > 1 { br; b { (comparison::percent(way.share)) } } }
        }
    }
}
