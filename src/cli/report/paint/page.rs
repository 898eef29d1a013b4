//! A report as one web page, which loads nothing else.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{SIGNATURE, chart, on_a_page};
use crate::cli::report::{Block, Report, Table, drawings::DrawnCard};

/// The letters of a table that fit across a sheet of A4.
const PRINTED_WIDTH: usize = 92;

impl Report {
    pub fn html(&self) -> String {
        let signature = format!("{SIGNATURE} {}", env!("CARGO_PKG_VERSION"));
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="generator" content=(signature);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Bingo report: " (self.title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                // All style is under the first class, so that a notebook can show the report among
                // its cells. The others keep it from reading a `$` as the start of a formula.
                body { main.bingosim.tex2jax_ignore.mathjax_ignore {
                    h1 { (self.title) }
                    div.lead { (blocks(&on_a_page(&self.lead))) }
                    p.note { (self.terms.join(". ")) "." }
                    @for section in &self.sections {
                        @let shown = on_a_page(&section.blocks);
                        @if !shown.is_empty() && !section.heading.is_empty() { h2 { (section.heading) } }
                        (blocks(&shown))
                    }
                    h2 { "To reproduce this" }
                    pre { (self.command) }
                    p.note { (signature) "." }
                } }
            }
        };
        page.into_string() + "\n"
    }
}

/// Pictures that follow one another stand side by side.
fn blocks(shown: &[&Block]) -> Markup {
    html! {
        @for run in shown.chunk_by(|one, next| is_picture(one) == is_picture(next)) {
            div.pictures[is_picture(run[0])] { @for each in run { (block(each)) } }
        }
    }
}

fn is_picture(block: &Block) -> bool {
    matches!(block, Block::Plot(_) | Block::Drawings(_))
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Text(text) => p { (text) },
            Block::List(lines) => ul { @for line in lines { li { (line) } } },
            Block::Verdict(text) => p.verdict { (text) },
            Block::Note(text) => p.note { (text) },
            Block::Warning(text) => p { b { "Warning: " } (text) },
            Block::Subtitle(text) => h3 { (text) },
            // Paper cannot scroll, so a wide table goes on below, with its names repeated.
            Block::Table(whole) => @for piece in whole.pieces(PRINTED_WIDTH) { (table(&piece)) },
            Block::Plot(plot) => (chart::svg(plot)),
            Block::Drawings(drawings) => div.cards {
                @for each in &drawings.cards { (drawing(each)) }
                @for note in &drawings.key { p.note { (note) "." } }
            },
            Block::Histogram { .. } | Block::TextOnly(_) | Block::PageOnly(_) => {},
        }
    }
}

fn table(table: &Table) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { @for (col, title) in table.lines[0].iter().enumerate() { th.name[col < table.names] { (title) } } } }
            @for row in &table.lines[1..] {
                tr { @for (col, cell) in row.iter().enumerate() { td.name[col < table.names] { (cell) } } }
            }
        } }
    }
}

/// Cells that have text are large.
fn drawing(drawing: &DrawnCard) -> Markup {
    html! {
        figure.large[!drawing.rows[0][0].text.is_empty()] {
            figcaption { (drawing.caption) }
            @for row in &drawing.rows {
                div { @for cell in row {
                    span.free[cell.is_free] style=(format!("background:{}{:02x}", drawing.colour, (255.0 * cell.shade) as u8)) { (cell.text) }
                } }
            }
        }
    }
}
