//! The painters. They lay a report out, and know nothing of bingo.

mod chart;
mod figure;
mod page;
mod ruler;
mod text;

use textwrap::{Options, WordSplitter};

use super::Block;

/// Near the top of every page and figure, so that they can be told from other people's files.
pub const SIGNATURE: &str = "Made by bingosim";

/// Lines that each end in a newline. No word is broken, since that may be a long fraction.
fn wrap(text: &str, width: usize) -> String {
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// The blocks that a page shows, taken out of their groups.
fn on_a_page(blocks: &[Block]) -> Vec<&Block> {
    let mut shown = Vec::new();
    for block in blocks {
        match block {
            Block::PageOnly(group) => shown.extend(on_a_page(group)),
            Block::TextOnly(_) | Block::Histogram { .. } => {}
            Block::List(lines) if lines.is_empty() => {}
            Block::Plot(plot) if plot.series.is_empty() => {}
            _ => shown.push(block),
        }
    }
    shown
}
