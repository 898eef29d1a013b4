//! A plot as SVG: marks on titled axes, under a legend.

use bingosim::summary::Figure;
use itertools::Itertools;
use maud::{Markup, html};

use super::ruler::Ruler;
use crate::cli::format::shortened;
use crate::cli::report::{
    Digits, percent,
    plot::{Colour, INK, Plot, Scale, Series, Style},
};

/// The size of a chart, and the room for one letter and for one line of text, in pixels.
pub const WIDTH: f64 = 480.0;
pub const HEIGHT: f64 = 360.0;
pub const LETTER: f64 = 7.0;
pub const LINE: f64 = 17.0;
pub const FONT: &str = "Helvetica, Arial, sans-serif";
const RIGHT: f64 = WIDTH - 16.0;
/// Names on an axis or in a legend are cut to this many letters.
const LONGEST_NAME: usize = 24;
const MOST_IN_A_LEGEND: usize = 12;
/// The most letters of written values that have room side by side.
const MOST_LETTERS: usize = 60;
/// More marks than this in one series are drawn smaller.
const CROWD: usize = 40;
/// Exact values this close, relatively, differ by rounding alone.
const ROUNDING: f64 = 1e-9;

/// A place across and up, in the units of the axes or in pixels.
type Spot = (f64, f64);

/// What is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Bar,
    /// The pale area that intervals make round a line.
    Band,
    Line,
    Dashed,
    Whisker,
    Dot,
    Ring,
}

/// Shapes of one sort, each given by its spots.
struct Layer<'p> {
    name: &'p str,
    colour: Colour,
    shape: Shape,
    marks: Vec<Vec<Spot>>,
}

/// The plot as an element of a page.
pub fn svg(plot: &Plot) -> Markup {
    html! {
        svg role="img" aria-label=(plot.title) viewBox={ "0 0 " (WIDTH) " " (HEIGHT) }
            font-family=(FONT) font-size="13" fill=(INK) { (contents(plot)) }
    }
}

pub fn contents(plot: &Plot) -> Markup {
    let layers = layers(plot);
    let spots = layers.iter().flat_map(|layer| layer.marks.concat());
    let (xs, ys): (Vec<f64>, Vec<f64>) = spots.unzip();
    let x = Ruler::new(&plot.x.scale, &xs);
    let y = Ruler::new(&plot.y.scale, &ys);

    let (legend, top) = legend(&layers);
    let left = 34.0 + LETTER * y.longest_label() as f64;
    // Names that would run into each other are slanted, and then thinned.
    let room = (RIGHT - left) / x.ticks.len().max(1) as f64;
    let label = LETTER * x.longest_label().min(LONGEST_NAME) as f64;
    let is_slanted = label + 10.0 > room;
    let bottom = (HEIGHT - if is_slanted { 38.0 + 0.7 * label } else { 46.0 }).round();
    let across = |value| tenths(left + (RIGHT - left) * x.share(value));
    let up = |value| tenths(bottom + (top - bottom) * y.share(value));
    html! {
        text x="12" y="24" font-size="15" font-weight="bold" { (plot.title) } "\n"
        (legend) "\n"
        @for &(value, ref label) in &y.ticks {
            path d={ "M" (left) " " (up(value)) "H" (RIGHT) } stroke=(if value == 0.0 { "#888" } else { "#e4e4e4" }) {}
            text x=(left - 6.0) y=(up(value)) dy="4" text-anchor="end" { (label) } "\n"
        }
        path d={ "M" (left) " " (top) "V" (bottom) "H" (RIGHT) } fill="none" stroke="#888" {}
        @for (value, label) in x.ticks.iter().step_by((LINE / room).ceil() as usize) {
            @let turn = if is_slanted { "rotate(-45) translate(6 -2)" } else { "" };
            text transform={ "translate(" (across(*value)) " " (bottom + LINE) ")" (turn) }
                text-anchor=(if is_slanted { "end" } else { "middle" }) { (shortened(label, LONGEST_NAME)) } "\n"
        }
        g text-anchor="middle" {
            text x=((left + RIGHT) / 2.0) y=(HEIGHT - 10.0) { (plot.x.title) } "\n"
            text transform={ "translate(20 " ((top + bottom) / 2.0) ")rotate(-90)" } { (plot.y.title) } "\n"
            @for layer in &layers { (draw(layer, &|(x, y)| (across(x), up(y)))) "\n" }
            g font-size="11" stroke="#fff" stroke-width="3" paint-order="stroke" {
                @for value in written_values(plot) {
                    text x=(across(value.spot.0)) y=(up(value.spot.1)) dy="-8" { (value.text) }
                }
            }
        }
    }
}

fn tenths(pixels: f64) -> f64 {
    (10.0 * pixels).round() / 10.0
}

fn is_line(series: &Series) -> bool {
    matches!(series.style, Style::Line | Style::Dashed) && series.points.len() > 1
}

/// The figure that a mark stands for. A bar has the exact value if that is known, so that what is
/// equal looks equal, and its whisker shows how near the run came.
fn shown(series: &Series, figure: Figure) -> Figure {
    if series.style == Style::Bars { figure.best() } else { figure }
}

/// The shapes of every series, and then those of their intervals.
fn layers(plot: &Plot) -> Vec<Layer<'_>> {
    let places = plot.series.iter().flat_map(|series| &series.points).map(|&(x, _)| x);
    let gaps = places.sorted_by(f64::total_cmp).dedup().tuple_windows().map(|(x, next)| next - x);
    let half_a_bar = 0.42 * gaps.reduce(f64::min).unwrap_or(1.0);

    let mut layers = Vec::new();
    let mut bar_tops = Vec::new();
    for series in &plot.series {
        let spots = series.points.iter().map(|&(x, figure)| (x, shown(series, figure).value));
        let marks = spots.map(|spot| vec![spot]);
        let (shape, marks) = match series.style {
            Style::Line if is_line(series) => (Shape::Line, vec![marks.concat()]),
            Style::Dashed if is_line(series) => (Shape::Dashed, vec![marks.concat()]),
            Style::Bars => {
                (Shape::Bar, marks.map(|top| bar(top[0], half_a_bar, &mut bar_tops)).collect())
            }
            Style::Rings => (Shape::Ring, marks.collect()),
            _ => (Shape::Dot, marks.collect()),
        };
        layers.push(Layer { name: &series.name, colour: series.colour, shape, marks });
    }
    layers.extend(plot.series.iter().map(intervals).filter(|layer| !layer.marks.is_empty()));
    layers
}

/// The corners of a bar, which stands on any of the `tops` that is at its place.
fn bar((x, height): Spot, half_width: f64, tops: &mut Vec<Spot>) -> Vec<Spot> {
    let bottom = tops.iter().rfind(|top| top.0 == x).map_or(0.0, |top| top.1);
    let top = bottom + height;
    tops.push((x, top));
    let [left, right] = [x - half_width, x + half_width];
    vec![(left, bottom), (left, top), (right, top), (right, bottom)]
}

fn intervals(series: &Series) -> Layer<'_> {
    let ends =
        series.points.iter().filter_map(|&(x, figure)| Some(figure.interval?.map(|end| (x, end))));
    let marks: Vec<Vec<Spot>> = ends.map(Vec::from).collect();
    let colour = if series.style == Style::Bars { INK } else { series.colour };
    let mut layer = Layer { name: "run's 95% interval", colour, shape: Shape::Whisker, marks };
    if is_line(series) && layer.marks.len() > 1 {
        let lows = layer.marks.iter().map(|ends| ends[0]);
        let highs = layer.marks.iter().rev().map(|ends| ends[1]);
        layer.marks = vec![lows.chain(highs).collect()];
        layer.shape = Shape::Band;
    }
    layer
}

/// A value that is written over its bar or dot.
struct Written {
    spot: Spot,
    text: String,
    figure: Figure,
}

impl Written {
    /// Whether the two are at one place, or read differently though they may be equal.
    fn clashes_with(&self, other: &Self) -> bool {
        let margins: f64 = self.figure.margin().into_iter().chain(other.figure.margin()).sum();
        let gap = (self.figure.value - other.figure.value).abs();
        let may_be_equal = gap <= margins + ROUNDING * self.figure.value.abs();
        self.spot.0 == other.spot.0 || may_be_equal && self.text != other.text
    }
}

/// The values of all the bars and dots, or of none if they are too many or any two clash.
fn written_values(plot: &Plot) -> Vec<Written> {
    let mut values: Vec<Written> = Vec::new();
    for series in plot.series.iter().filter(|series| !is_line(series)) {
        for &(x, of_run) in &series.points {
            let figure = shown(series, of_run);
            let text = match plot.y.scale {
                Scale::Percent => percent(figure).replace('%', ""),
                Scale::Number => Digits::number(figure).brief().value(),
                _ => return Vec::new(),
            };
            let has_room = (values.len() + 1) * text.len() <= MOST_LETTERS;
            let top = of_run.interval.map_or(0.0, |[_, high]| high).max(figure.value);
            let value = Written { spot: (x, top), text, figure };
            if !has_room || values.iter().any(|other| other.clashes_with(&value)) {
                return Vec::new();
            }
            values.push(value);
        }
    }
    values
}

/// `place` turns spots into pixels.
fn draw(layer: &Layer, place: &dyn Fn(Spot) -> Spot) -> Markup {
    let size = if layer.marks.len() > CROWD { 2 } else { 4 };
    // What is drawn at each spot, before the pen goes on from it.
    let at_a_spot = match layer.shape {
        Shape::Whisker => "m-3 0h6m-3 0".into(),
        Shape::Dot => circle(size),
        Shape::Ring => circle(size + 2),
        _ => String::new(),
    };
    let mut path = String::new();
    for mark in &layer.marks {
        let mut steps =
            mark.iter().map(|&spot| place(spot)).map(|(x, y)| format!("{x} {y}{at_a_spot}"));
        path += &format!("M{}", steps.join("L"));
    }
    let pen = match layer.shape {
        Shape::Bar | Shape::Band | Shape::Dot => 0,
        Shape::Whisker => 1,
        Shape::Line | Shape::Dashed | Shape::Ring => 2,
    };
    let fill = if pen == 0 { layer.colour } else { "none" };
    html! {
        path d=(path) fill=(fill) stroke=(layer.colour) stroke-width=(pen)
            opacity=(if layer.shape == Shape::Band { 0.25 } else { 1.0 })
            stroke-dasharray=(if layer.shape == Shape::Dashed { "5" } else { "none" }) {}
    }
}

/// Two half circles round the pen.
fn circle(radius: usize) -> String {
    format!("m-{radius} 0a1 1 0 0 0 {0} 0a1 1 0 0 0-{0} 0", 2 * radius)
}

/// The legend, which stands above the axes where it hides nothing, and where it ends.
fn legend(layers: &[Layer]) -> (Markup, f64) {
    let named = layers.iter().filter(|layer| !layer.name.is_empty()).unique_by(|layer| layer.name);
    let mut x = 12.0;
    let mut y = 42.0;
    let mut items = Vec::new();
    for layer in named.take(MOST_IN_A_LEGEND) {
        let name = shortened(layer.name, LONGEST_NAME);
        let width = 36.0 + LETTER * name.chars().count() as f64;
        if x + width > WIDTH {
            x = 12.0;
            y += LINE;
        }
        let sample = match layer.shape {
            Shape::Bar | Shape::Band => bar((0.0, 10.0), 6.0, &mut vec![(0.0, -5.0)]),
            Shape::Line | Shape::Dashed => vec![(-8.0, 0.0), (8.0, 0.0)],
            Shape::Whisker => vec![(0.0, -6.0), (0.0, 6.0)],
            Shape::Dot | Shape::Ring => vec![(0.0, 0.0)],
        };
        items.push(html! {
            g transform={ "translate(" (x + 9.0) " " (y) ")" } {
                (draw(&Layer { marks: vec![sample], ..*layer }, &|spot| spot))
                text x="13" y="4" { (name) }
            }
        });
        x += width;
    }
    (html! { @for item in items { (item) } }, y + LINE)
}
