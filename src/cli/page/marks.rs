//! Bars, lines, dots and written values, as SVG.

use itertools::Itertools;
use maud::{Markup, html};

use super::palette::Colour;

/// The width of a chart, in pixels.
pub const WIDTH: f64 = 480.0;
/// More marks than this in one series are drawn smaller.
const CROWD: usize = 20;

pub type Point = (f64, f64);

pub enum Marks {
    /// Each from one corner to the opposite one.
    Bars(Vec<[Point; 2]>),
    Lines(Vec<Vec<Point>>),
    /// Each from its bottom to its top.
    Whiskers(Vec<[Point; 2]>),
    /// A line through which another one shows.
    Dashed(Vec<Point>),
    Dots(Vec<Point>),
    /// Large enough to go round a dot.
    Rings(Vec<Point>),
    /// Short level strokes, which show even behind a dot.
    Dashes(Vec<Point>),
    /// Each just above its point.
    Texts(Vec<(Point, String)>),
}

pub fn pixel(at: f64) -> f64 {
    (10.0 * at).round() / 10.0
}

impl Marks {
    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Bars(pairs) | Self::Whiskers(pairs) => pairs.concat(),
            Self::Lines(lines) => lines.concat(),
            Self::Dashed(points)
            | Self::Dots(points)
            | Self::Rings(points)
            | Self::Dashes(points) => points.clone(),
            Self::Texts(texts) => texts.iter().map(|&(point, _)| point).collect(),
        }
    }

    /// `place` turns values into pixels.
    pub fn draw(&self, colour: Colour, place: &dyn Fn(Point) -> Point) -> Markup {
        let path = |step: &dyn Fn(usize, Point) -> String, points: &[Point]| {
            points.iter().enumerate().map(|(index, &point)| step(index, place(point))).join("")
        };
        let stroke = |path: String, width: f64| html! { path d=(path) fill="none" stroke=(colour) stroke-width=(width) {} };
        let join = |index, (x, y)| format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' });
        let circles = |points: &[Point], radius: f64| {
            let radius = if points.len() > 2 * CROWD { radius / 2.0 } else { radius };
            html! { @for (x, y) in points.iter().map(|&at| place(at)) { circle cx=(x) cy=(y) r=(radius) {} } }
        };
        match self {
            Self::Bars(bars) => {
                let corner = |index: usize, (x, y)| {
                    if index.is_multiple_of(2) { format!("M{x} {y}") } else { format!("V{y}H{x}") }
                };
                let bar = |bar: &[Point; 2]| format!("{}V{}z", path(&corner, bar), place(bar[0]).1);
                html! { path d=(bars.iter().map(bar).join("")) fill=(colour) {} }
            }
            Self::Lines(lines) => stroke(lines.iter().map(|line| path(&join, line)).join(""), 2.0),
            Self::Dashed(line) => {
                html! { g stroke-dasharray="5" { (stroke(path(&join, line), 2.0)) } }
            }
            Self::Whiskers(whiskers) => {
                let end = |index, (x, y)| {
                    format!("{}{x} {y}m-3 0h6m-3 0", if index == 0 { 'M' } else { 'L' })
                };
                stroke(whiskers.iter().map(|ends| path(&end, ends)).join(""), 1.0)
            }
            Self::Dashes(points) => {
                let half = if points.len() > CROWD { 4 } else { 9 };
                stroke(path(&|_, (x, y)| format!("M{x} {y}m-{half} 0h{}", 2 * half), points), 1.5)
            }
            Self::Dots(dots) => html! { g fill=(colour) { (circles(dots, 4.0)) } },
            Self::Rings(rings) => {
                html! { g fill="none" stroke=(colour) stroke-width="2" { (circles(rings, 6.0)) } }
            }
            Self::Texts(texts) => html! {
                g fill=(colour) font-size="11" text-anchor="middle" stroke="#fff" stroke-width="3" paint-order="stroke" {
                    @for (point, text) in texts {
                        @let ((x, y), half) = (place(*point), 3.0 * text.chars().count() as f64);
                        text x=(x.min(WIDTH - half)) y=(pixel(y - 8.0)) { (text) }
                    }
                }
            },
        }
    }

    /// The same sort of mark, for a legend, in pixels.
    pub fn sample(&self, (x, y): Point) -> Self {
        match self {
            Self::Bars(_) => Self::Bars(vec![[(x - 6.0, y + 5.0), (x + 6.0, y - 5.0)]]),
            Self::Rings(_) => Self::Rings(vec![(x, y)]),
            Self::Lines(_) | Self::Dashed(_) | Self::Dashes(_) => Self::Dashes(vec![(x, y)]),
            Self::Whiskers(_) => Self::Whiskers(vec![[(x, y + 6.0), (x, y - 6.0)]]),
            Self::Dots(_) | Self::Texts(_) => Self::Dots(vec![(x, y)]),
        }
    }
}
