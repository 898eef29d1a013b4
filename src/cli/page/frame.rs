//! What every page is made of: its frame and style, paragraphs, tables and rows of charts.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::plot::{Plot, SIGNATURE};
use crate::cli::summary::TextTable;

/// The letters of a table that fit across a sheet of A4.
const PRINTED_WIDTH: usize = 92;

/// One self-contained page.
pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(signature());
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Bingo report: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            // All style is under this class, so that a notebook can show the report among its cells.
            // The other two keep a notebook from reading a `$` in an id as the start of a formula.
            body { main.bingosim.tex2jax_ignore.mathjax_ignore {
                h1 { (title) } (body) p.note { (signature()) "." }
            } }
        }
    };
    page.into_string() + "\n"
}

/// Which release wrote a page.
fn signature() -> String {
    format!("{SIGNATURE} {}", env!("CARGO_PKG_VERSION"))
}

/// The first topic in large type, then the others, and the rules in small type.
pub fn opening(topics: &[String], rules: &[String]) -> Markup {
    html! {
        @if let [first, others @ ..] = topics {
            p.answer { (first) }
            @if !others.is_empty() { p { (others.join(" ")) } }
        }
        p.note { @for rule in rules { (rule) ". " } }
    }
}

pub fn list(sentences: &[String]) -> Markup {
    html! { ul { @for sentence in sentences { li { (sentence) } } } }
}

/// Paper cannot scroll, so a wide table goes on below, with its names repeated.
pub fn table(table: &TextTable) -> Markup {
    html! {
        @for piece in table.pieces(PRINTED_WIDTH) {
            div.scroll { table {
                thead { tr { @for title in &piece.header { th { (title) } } } }
                @for row in &piece.rows { tr { @for cell in row { td.part[cell.starts_with(' ')] { (cell) } } } }
            } }
        }
    }
}

pub fn figures(plots: impl IntoIterator<Item = Plot>) -> Markup {
    html! { div.charts { @for plot in plots { (plot.svg()) } } }
}

pub fn reproduction(commands: &str) -> Markup {
    html! { h2 { "To reproduce this" } pre { (commands) } }
}
