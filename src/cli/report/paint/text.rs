//! A report as text for a terminal.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::wrap;
use crate::cli::{
    console::{ACCENT, BOLD},
    report::{
        Block, Report, Table,
        drawings::{DrawnCard, DrawnCell},
        table::GAP,
    },
};

const WIDTH: usize = 80;
/// Drawings that are wider than this in all would leave too little room for the terms beside them.
const WIDEST_BESIDE: usize = 26;
const HISTOGRAM_WIDTH: usize = 70;
const HISTOGRAM_ROWS: usize = 3;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl Report {
    pub fn text(&self) -> String {
        let mut paragraphs = vec![self.heading(), paragraph(&self.lead)];
        paragraphs.extend(self.sections.iter().map(|section| paragraph(&section.blocks)));
        paragraphs.iter().filter(|paragraph| !paragraph.is_empty()).join("\n")
    }

    /// The title and terms, with the pattern beside them if it is narrow, and else below.
    fn heading(&self) -> String {
        let drawings = &self.pattern.cards;
        let one_drawing = drawings.first().map_or(0, |drawing| drawing.rows[0].len()) + GAP;
        let beside = one_drawing * drawings.len();
        let room = if beside <= WIDEST_BESIDE { WIDTH - beside } else { WIDTH };
        let words =
            bold(&self.title, room) + &lines(&self.terms, room) + &lines(&self.pattern.key, room);
        if room == WIDTH {
            let mut bands = drawings.chunks(WIDTH / one_drawing).map(side_by_side);
            return words + &bands.join("\n");
        }
        let mut text = String::new();
        for pair in side_by_side(drawings).lines().zip_longest(words.lines()) {
            let (drawing, words) = pair.or_default();
            text += format!("{drawing:beside$}{words}").trim_end();
            text += "\n";
        }
        text
    }
}

fn paragraph(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Text(text) | Block::Note(text) => wrap(text, WIDTH),
        Block::List(list) => lines(list, WIDTH),
        Block::Verdict(text) => textwrap::indent(&wrap(text, WIDTH - 2), "  "),
        Block::Warning(text) => wrap(&format!("Warning: {text}"), WIDTH),
        Block::Subtitle(text) => bold(text, WIDTH),
        // A table that is too wide goes on below, with its names repeated.
        Block::Table(whole) => whole.pieces(WIDTH).iter().map(table).join("\n"),
        Block::Histogram { first_turn, shares } => histogram(*first_turn, shares),
        Block::TextOnly(group) => paragraph(group),
        Block::Plot(_) | Block::Drawings(_) | Block::PageOnly(_) => String::new(),
    }
}

fn lines(sentences: &[String], width: usize) -> String {
    sentences.iter().map(|sentence| wrap(sentence, width)).collect()
}

fn bold(text: &str, width: usize) -> String {
    wrap(text, width).lines().map(|line| format!("{BOLD}{line}{BOLD:#}\n")).collect()
}

fn table(table: &Table) -> String {
    let widths = table.widths();
    let mut text = String::new();
    for line in &table.lines {
        let mut cells = line.iter().enumerate().map(|(col, cell)| {
            let padding = " ".repeat(widths[col] - cell.width());
            if col < table.names { format!("{cell}{padding}") } else { padding + cell }
        });
        let style = if text.is_empty() { BOLD } else { anstyle::Style::new() };
        text += &format!("{style}{}{style:#}\n", cells.join(&" ".repeat(GAP)).trim_end());
    }
    text
}

fn side_by_side(drawings: &[DrawnCard]) -> String {
    let mut text = String::new();
    for row in 0..drawings[0].rows.len() {
        let mut parts =
            drawings.iter().map(|drawing| drawing.rows[row].iter().map(letter).join(""));
        text += &(parts.join(&" ".repeat(GAP)) + "\n");
    }
    text
}

fn letter(cell: &DrawnCell) -> char {
    match cell.shade {
        _ if cell.is_free => '*',
        0.0 => '.',
        1.0 => 'X',
        _ => 'o',
    }
}

fn histogram(first_turn: usize, shares: &[f64]) -> String {
    let turns_in_a_bar = shares.len().div_ceil(HISTOGRAM_WIDTH);
    let bars: Vec<f64> = shares.chunks(turns_in_a_bar).map(|turns| turns.iter().sum()).collect();
    let tallest = bars.iter().copied().fold(0.0, f64::max);
    let bar_width = (HISTOGRAM_WIDTH / bars.len()).min(3);

    let mut text = String::new();
    for row in (0..HISTOGRAM_ROWS).rev() {
        let mut slices = bars.iter().map(|share| {
            let eighths = (share / tallest * (8 * HISTOGRAM_ROWS) as f64).round() as usize;
            EIGHTHS[eighths.saturating_sub(8 * row).min(8)].to_string().repeat(bar_width)
        });
        text += &format!("     {ACCENT}{}{ACCENT:#}\n", slices.join("").trim_end());
    }
    let bars_in_a_label = 5_usize.div_ceil(bar_width);
    let labels = (first_turn..first_turn + shares.len()).step_by(bars_in_a_label * turns_in_a_bar);
    let axis = labels.map(|turn| format!("{turn:<0$}", bars_in_a_label * bar_width)).join("");
    text + "turn " + axis.trim_end() + "\n"
}
