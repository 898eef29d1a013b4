//! A chart as data: series of figures on two axes, and the colours that they have.

use bingosim::{Kind, Summary, summary::Figure};

pub type Colour = &'static str;

/// Exact values, and marks that are no data.
pub const INK: Colour = "#222";
/// Games of all kinds together.
pub const GREY: Colour = "#78838f";
/// What was asked for, or what to beware of.
pub const RED: Colour = "#c2001f";
/// Runs or series that are compared.
pub const SERIES: [Colour; 6] = ["#b39ddb", "#7e3fc9", "#341070", "#a58a73", "#74492a", "#3a2008"];
/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
const KINDS: [Colour; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c9bd1c"];
const FURTHER_KINDS: Colour = "#b8b8b8";

/// The colour of each kind of way. Rows, columns and diagonals have the same in every report.
pub struct Palette(Vec<Kind>);

impl Palette {
    pub fn of<'s>(summaries: impl IntoIterator<Item = &'s Summary>) -> Self {
        let mut kinds = vec![Kind::Row, Kind::Col, Kind::Diagonal];
        for share in summaries.into_iter().flat_map(|summary| &summary.kinds) {
            if !kinds.contains(&share.kind) {
                kinds.push(share.kind.clone());
            }
        }
        Self(kinds)
    }

    pub fn colour(&self, kind: &Kind) -> Colour {
        let mut known = self.0.iter().zip(KINDS);
        known.find(|(known, _)| *known == kind).map_or(FURTHER_KINDS, |(_, colour)| colour)
    }
}

/// A place on the x axis, and the figure there.
pub type DataPoint = (f64, Figure);

/// A point with no interval.
pub fn at(x: f64, y: f64) -> DataPoint {
    (x, Figure::alone(y))
}

pub struct Plot {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone)]
pub struct Axis {
    pub title: String,
    pub scale: Scale,
}

#[derive(Clone, PartialEq)]
pub enum Scale {
    /// It includes zero, so that no difference looks larger than it is.
    Number,
    /// The same, for fractions of 1 that are labelled in percent.
    Percent,
    /// Only as wide as the values, with ticks at whole numbers.
    Whole,
    Logarithmic,
    /// Logarithmic, with a chance of 0.01 labelled `1 in 100`.
    Odds,
    /// Names for 0, 1, 2...
    Names(Vec<String>),
}

pub struct Series {
    /// Its name in the legend, unless that is empty.
    pub name: String,
    pub colour: Colour,
    pub style: Style,
    pub points: Vec<DataPoint>,
}

/// Lines have a band for the intervals of their figures, and the others have whiskers.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// They rise from zero, to the exact value if that is known.
    Bars,
    Dots,
    /// Large enough to go round a dot.
    Rings,
    Line,
    /// A line through which another one shows.
    Dashed,
}

impl Axis {
    pub fn new(title: impl Into<String>, scale: Scale) -> Self {
        Self { title: title.into(), scale }
    }
}

impl Plot {
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, series: Vec::new() }
    }

    /// A named bar for each figure.
    pub fn bars(title: &str, x_title: &str, y: Axis, bars: Vec<(String, Colour, Figure)>) -> Self {
        let names = bars.iter().map(|(name, ..)| name.clone()).collect();
        let mut plot = Self::new(title, Axis::new(x_title, Scale::Names(names)), y);
        for (place, (_, colour, figure)) in bars.into_iter().enumerate() {
            plot.add("", colour, Style::Bars, [(place as f64, figure)]);
        }
        plot
    }

    /// Adds a series, unless it has no points.
    pub fn add(
        &mut self,
        name: &str,
        colour: Colour,
        style: Style,
        points: impl IntoIterator<Item = DataPoint>,
    ) {
        let points = Vec::from_iter(points);
        if !points.is_empty() {
            self.series.push(Series { name: name.into(), colour, style, points });
        }
    }
}
