//! Results for people. A result is worded once, into a [`Report`], which is then painted as text,
//! as a web page or as a figure.

mod answers;
mod charts;
mod comparison;
mod digits;
mod drawings;
mod game;
mod metrics;
mod paint;
pub mod plot;
pub mod rules;
mod study;
mod table;
mod trends;
mod verdicts;
pub mod words;

use self::drawings::Drawings;
pub use self::{
    digits::{Digits, odds, percent},
    game::DAMAGED,
    metrics::Metric,
    paint::SIGNATURE,
    plot::{Axis, Plot, Scale, Style},
    study::{Study, StudyEntry},
    table::Table,
};

/// All that is said of a result.
#[derive(Default)]
pub struct Report {
    pub title: String,
    /// The rules, and where the figures come from, as sentences with no full stop.
    pub terms: Vec<String>,
    /// The pattern, which a terminal draws beside the terms.
    pub pattern: Drawings,
    /// The answer in brief. A page has it in large type, and a figure over its charts.
    pub lead: Vec<Block>,
    pub sections: Vec<Section>,
    /// Shell commands that give the same figures again.
    pub command: String,
}

/// A paragraph in a terminal. Only a page shows the heading, which may be empty.
pub struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

/// A part of a report. A terminal leaves out the pictures that it cannot draw.
pub enum Block {
    Text(String),
    /// Findings with no full stop, a line each.
    List(Vec<String>),
    /// What the block above comes to, indented under it.
    Verdict(String),
    /// Small print.
    Note(String),
    Warning(String),
    Subtitle(String),
    Table(Table),
    Plot(Plot),
    Drawings(Drawings),
    /// The share of games that end on each turn, as bars of letters.
    Histogram {
        first_turn: usize,
        shares: Vec<f64>,
    },
    TextOnly(Vec<Block>),
    /// A chart in here is a detail, which a figure leaves out.
    PageOnly(Vec<Block>),
}

impl Report {
    pub fn add(&mut self, heading: impl Into<String>, blocks: impl IntoIterator<Item = Block>) {
        self.sections.push(Section { heading: heading.into(), blocks: Vec::from_iter(blocks) });
    }
}
