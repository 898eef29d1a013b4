//! One self-contained page. All text passes through [`escape`].

use std::slice;

use bingosim::stats::Estimate;
use itertools::Itertools;

use super::{
    charts,
    plot::{self, Plot},
};
use crate::cli::summary::{Findings, Named, TextTable, format, ranking, side_by_side};

/// How many of the best cards are listed, and how many of the worst.
const LISTED: usize = 5;
/// The side of a cell in the drawing of a way, in pixels.
const CELL: usize = 12;

pub fn html(runs: &[Named], by: Option<usize>) -> String {
    let (title, overview) = match runs {
        [only] => (format!("Bingo report: {}", only.file), String::new()),
        _ => {
            let plots =
                [charts::turns_by_run(runs), charts::cumulative(runs), charts::kinds_by_run(runs)];
            (
                format!("Bingo report: {} runs", runs.len()),
                table(&side_by_side(runs)) + &figures(plots),
            )
        }
    };
    let (title, style) = (escape(&title), include_str!("style.css"));
    let sections = runs.iter().map(|run| section(run, by, runs.len() > 1)).join("\n");
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n\
         <body>\n<h1>{title}</h1>\n{overview}{sections}</body>\n</html>\n"
    )
}

fn section(run: &Named, by: Option<usize>, among_others: bool) -> String {
    let findings = &run.findings;
    let name = findings.game.name_with_cards();
    let heading = if among_others { format!("{}: {name}", run.file) } else { name };
    let comparisons =
        findings.comparisons().into_iter().map(|[figure, verdict]| format!("{figure}. {verdict}"));
    let statistics = comparisons
        .chain(findings.turn_statistics())
        .chain(by.into_iter().flat_map(|turn| findings.chance_by(turn)))
        .chain(findings.winner_statistics())
        .chain(findings.deck_statistics())
        .chain(findings.fit());
    let always = [
        charts::turns_by_kind(findings),
        charts::cumulative(slice::from_ref(run)),
        charts::kinds(findings),
    ];
    let optional =
        [charts::residuals(findings), charts::winners(findings), charts::cards(findings)];

    [
        tag("h2", &heading),
        list(findings.rules()),
        findings.kind_table().iter().map(table).collect(),
        list(statistics),
        figures(always.into_iter().chain(optional.into_iter().flatten())),
        tag("h3", "The share of games that each way wins"),
        ways(findings),
        best_and_worst(findings)
            .map(|cards| tag("h3", "Best and worst cards") + &table(&cards))
            .unwrap_or_default(),
        tag("h3", "To reproduce this run"),
        tag("pre", &findings.commands().join("\n")),
    ]
    .concat()
}

fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(text.into(), |text, (sign, entity)| text.replace(*sign, entity))
}

fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>\n", escape(text))
}

fn list(sentences: impl IntoIterator<Item = String>) -> String {
    format!("<ul>\n{}</ul>\n", sentences.into_iter().map(|sentence| tag("li", &sentence)).join(""))
}

fn table(table: &TextTable) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let name = if index == 0 { "th" } else { "td" };
        format!("<tr>{}</tr>\n", cells.iter().map(|cell| tag(name, cell)).join(""))
    };
    format!(
        "<div class=\"scroll\"><table>\n{}</table></div>\n",
        table.0.iter().enumerate().map(row).join("")
    )
}

fn figures(plots: impl IntoIterator<Item = Plot>) -> String {
    let figure = |plot: Plot| {
        let (label, svg) = (escape(plot.title), plot::svg(&[plot]));
        format!("<figure role=\"img\" aria-label=\"{label}\">{svg}</figure>\n")
    };
    format!("<div class=\"charts\">\n{}</div>\n", plots.into_iter().map(figure).join(""))
}

/// A small card for each way, in the colour of its kind, over its share.
fn ways(findings: &Findings) -> String {
    let (game, size) = (findings.game, findings.game.size());
    let figure = |kind: usize, index: usize| {
        let (way, plotters::style::RGBColor(red, green, blue)) =
            (&game.ways()[index], plot::colour(kind));
        let cell = |cell: usize| {
            let (x, y, side) =
                (cell % size.cols() * CELL + 1, cell / size.cols() * CELL + 1, CELL - 2);
            let class = if game.free_cell() == Some(cell) { " class=\"free\"" } else { "" };
            let fill = format!(" style=\"fill:rgb({red},{green},{blue})\"");
            let fill = if way.mask() & size.bit(cell) == 0 { "" } else { &fill };
            format!("<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\"{class}{fill}/>")
        };
        let (width, height) = (size.cols() * CELL, size.rows() * CELL);
        let share =
            findings.share(&[index]).map(|share| format::percent(&share)).unwrap_or_default();
        format!(
            "<figure><svg width=\"{width}\" viewBox=\"0 0 {width} {height}\">{}</svg>\
             <figcaption>{}<br><b>{share}</b></figcaption></figure>\n",
            (0..size.cells()).map(cell).join(""),
            escape(way.location()),
        )
    };
    let kinds = findings.kinds().into_iter().enumerate();
    let mut figures =
        kinds.flat_map(|(kind, ways)| ways.ways.into_iter().map(move |way| figure(kind, way)));
    format!("<div class=\"ways\">\n{}</div>\n", figures.join(""))
}

fn best_and_worst(findings: &Findings) -> Option<TextTable> {
    let (run, deck) = findings.run.zip(findings.game.deck())?;
    let ranking = ranking(run);
    let row = |(rank, &card): (usize, &usize)| {
        let wins = run.counts().cards()[card];
        let share = Estimate::share(wins.credited, run.trials());
        let [rank, place, sole, shared] =
            [rank as u64 + 1, card as u64 + 1, wins.sole, wins.shared].map(format::count);
        let interval = format::Digits::percent_of(&share).interval(&share);
        vec![
            format::shown(&deck.ids()[card]),
            place,
            rank,
            format::percent(&share),
            interval,
            sole,
            shared,
        ]
    };
    let listed = ranking
        .iter()
        .enumerate()
        .filter(|(rank, _)| *rank < LISTED || rank + LISTED >= ranking.len());
    Some(TextTable::new(
        &["Id", "Card", "Rank", "Share", "95% interval", "Alone", "Shared"],
        listed.map(row),
    ))
}
