//! One self-contained page: the answer, the evidence, and how to get it again.

use bingosim::{Summary, summary::WayShare};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    SIGNATURE, answer, charts,
    palette::{Colour, Palette},
    plot::Plot,
    trends,
};
use crate::cli::summary::{Digits, Study, TextTable, cards, comparison, kinds, rules, turns};

/// The side of a cell in the drawing of a way, in pixels.
const CELL: usize = 12;

pub fn html(study: &Study) -> String {
    let palette = Palette::of(study);
    let (title, body) = match study.only() {
        Some(only) => (rules::title(&only.rules), section(only, &palette)),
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
            body { h1 { (title) } (body) }
        }
    };
    page.into_string() + "\n"
}

fn overview(study: &Study, palette: &Palette) -> Markup {
    html! {
        p.answer { (answer::of_study(study)) }
        (figures(trends::all(study, palette)))
        (table(&comparison::table(study)))
        p.note { (comparison::notes(study).join(" ")) }
        (list(&comparison::heading(study)[1..]))
        @if let Some(command) = &study.sweep { h2 { "To reproduce this" } pre { (command) } }
        @for entry in &study.entries {
            @if let Some(file) = &entry.file {
                h1.run { (file) ": " (rules::title(&entry.summary.rules)) }
                (section(&entry.summary, palette))
            }
        }
    }
}

fn section(summary: &Summary, palette: &Palette) -> Markup {
    let asked = [turns::chance_by(summary), turns::turn_for_chance(summary)].concat();
    let prize = [cards::prize(summary), cards::deck(summary)].concat();
    html! {
        p.answer { (answer::of_summary(summary)) }
        p.note { (rules::source(summary)) }
        @if summary.ways.len() > 1 {
            h2 { "What wins" }
            (figures(charts::ways(summary, palette).into_iter().chain(charts::kinds(summary, palette))))
            @if let Some(kinds) = kinds::table(summary) { (table(&kinds)) }
            @if let Some(overlap) = kinds::overlap(summary) { p.note { (overlap) } }
            ul { @for pair in &summary.differences { li { (kinds::difference(summary, pair)) ". " (kinds::verdict(summary, pair)) } } }
        }
        h2 { "How long it takes" }
        (figures(charts::turns(summary, palette).into_iter().chain([charts::odds(summary)])))
        (list(&[turns::statistics(summary), asked].concat()))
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
        h2 { "The rules" }
        (list(&rules::rules(summary)))
        div.ways {
            @for kind in &summary.kinds {
                @for &way in &kind.ways { (drawing(summary, &summary.ways[way], palette.colour(&kind.kind))) }
            }
        }
        h2 { "To reproduce this" }
        pre { (rules::commands(summary).join("\n")) }
    }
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
            figcaption { (way.location) br; b { (Digits::percent(way.share).brief().value()) } }
        }
    }
}
