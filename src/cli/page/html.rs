//! One self-contained page: the answer, the evidence, and how to get it again.

use bingosim::{Summary, summary::WayShare};
use itertools::Itertools;
use maud::{Markup, html};

use super::{
    answer::{self, title},
    charts,
    frame::{self, figures, list, opening, reproduction, table},
    palette::{Colour, Palette},
    trends,
};
use crate::cli::summary::{Study, cards, comparison, kinds, percent, rules, turns};

/// The side of a cell in the drawing of a way, in pixels.
const CELL: usize = 12;

pub fn html(study: &Study) -> String {
    let palette = Palette::of(study);
    let (title, body) = match study.only() {
        Some(only) => (title(only), section(only, &palette)),
        None => (comparison::heading(study).swap_remove(0), overview(study, &palette)),
    };
    frame::page(&title, body)
}

fn overview(study: &Study, palette: &Palette) -> Markup {
    html! {
        (opening(&answer::of_study(study), &comparison::heading(study)[1..]))
        (figures(trends::all(study, palette)))
        (table(&comparison::table(study)))
        p.note { (comparison::notes(study).join(" ")) }
        @if let Some(command) = &study.sweep { (reproduction(command)) }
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
        (reproduction(&commands(summary)))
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
            figcaption { (way.location) @if summary.ways.len() > 1 { br; b { (percent(way.share)) } } }
        }
    }
}
