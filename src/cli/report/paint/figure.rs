//! The main charts of a report as one SVG image, which says what they show with no page around it.

use itertools::Itertools;
use maud::html;

use super::{
    SIGNATURE,
    chart::{self, HEIGHT, LETTER, LINE, WIDTH},
    on_a_page, wrap,
};
use crate::cli::report::{Block, Report};

/// More charts than these would be too small to read in a document.
const MOST_PLOTS: usize = 4;
const ACROSS: usize = 2;

impl Report {
    pub fn svg(&self) -> String {
        let mut plots = Vec::new();
        for block in self.sections.iter().flat_map(|section| &section.blocks) {
            if let Block::Plot(plot) = block
                && !plot.series.is_empty()
            {
                plots.push(plot);
            }
        }
        plots.truncate(MOST_PLOTS);

        let mut sentences = Vec::new();
        for block in on_a_page(&self.lead) {
            match block {
                Block::Text(text) => sentences.push(text.clone()),
                Block::List(lines) => sentences.extend(lines.iter().cloned()),
                _ => {}
            }
        }
        sentences.push(self.terms.join(". ") + ".");
        let width = WIDTH * plots.len().clamp(1, ACROSS) as f64;
        let letters = ((width - 24.0) / LETTER) as usize;
        let words = sentences.iter().map(|sentence| wrap(sentence, letters)).join("");
        let top = 34.0 + LINE * words.lines().count() as f64;
        let height = top + HEIGHT * plots.len().div_ceil(ACROSS) as f64;
        let image = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } font-family=(chart::FONT) font-size="13" fill="#222" {
                desc { (SIGNATURE) } "\n"
                title { (self.title) } "\n"
                rect width="100%" height="100%" fill="#fff" {}
                text x="12" y="24" font-size="17" font-weight="bold" { (self.title) } "\n"
                @for (index, line) in words.lines().enumerate() {
                    text x="12" y=(43.0 + LINE * index as f64) { (line) } "\n"
                }
                @for (index, plot) in plots.iter().enumerate() {
                    g transform={ "translate(" (WIDTH * (index % ACROSS) as f64) " " (top + HEIGHT * (index / ACROSS) as f64) ")" } {
                        (chart::contents(plot))
                    }
                }
            }
        };
        image.into_string() + "\n"
    }
}
