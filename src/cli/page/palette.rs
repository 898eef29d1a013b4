//! Colours, each of which means one thing on a page.

use bingosim::Kind;
use itertools::Itertools;

use crate::cli::summary::Study;

pub type Colour = &'static str;

/// Exact values, and marks that are no data.
pub const INK: Colour = "#222";
/// Games of all kinds together.
pub const ALL_GAMES: Colour = "#78838f";
/// Intervals so many that they must not hide their dots.
pub const FAINT: Colour = "#b4bcc4";
/// What `--by` and `--chance` asked for.
pub const ASKED: Colour = "#c2001f";
/// Answers that are not counts of games.
pub const ESTIMATED: Colour = "#7e3fc9";
/// The runs or series that are compared.
pub const SERIES: [Colour; 6] = ["#b39ddb", "#7e3fc9", "#341070", "#a58a73", "#74492a", "#3a2008"];
/// From Okabe and Ito's palette, which colour-blind readers can tell apart. Lines have the first three.
const KINDS: [Colour; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c9bd1c"];
const FURTHER_KINDS: Colour = "#b8b8b8";

pub struct Palette {
    kinds: Vec<Kind>,
}

impl Palette {
    pub fn of(study: &Study) -> Self {
        let kinds =
            study.summaries().flat_map(|summary| &summary.kinds).map(|kind| kind.kind.clone());
        Self {
            kinds: [Kind::Row, Kind::Col, Kind::Diagonal]
                .into_iter()
                .chain(kinds)
                .unique()
                .collect(),
        }
    }

    pub fn colour(&self, kind: &Kind) -> Colour {
        let mut known = self.kinds.iter().zip(KINDS);
        known.find(|(known, _)| *known == kind).map_or(FURTHER_KINDS, |(_, colour)| colour)
    }
}
