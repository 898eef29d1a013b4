//! A plot as SVG: marks on titled axes, under a legend.

use bingosim::summary::Figure;
use itertools::Itertools;
use maud::{Markup, html};

use super::ruler::Ruler;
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
    Polygon,
    /// A pale polygon.
    Band,
    Line,
    Dashed,
    Whisker,
    /// A short level stroke, which shows even behind a dot.
    Stroke,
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
                text-anchor=(if is_slanted { "end" } else { "middle" }) { (cut(label)) } "\n"
        }
        g text-anchor="middle" {
            text x=((left + RIGHT) / 2.0) y=(HEIGHT - 10.0) { (plot.x.title) } "\n"
            text transform={ "translate(20 " ((top + bottom) / 2.0) ")rotate(-90)" } { (plot.y.title) } "\n"
            @for layer in &layers { (draw(layer, &|(x, y)| (across(x), up(y)))) "\n" }
            g font-size="11" stroke="#fff" stroke-width="3" paint-order="stroke" {
                @for ((x, y), value) in written_values(plot) { text x=(across(x)) y=(up(y)) dy="-8" { (value) } }
            }
        }
    }
}

fn tenths(pixels: f64) -> f64 {
    (10.0 * pixels).round() / 10.0
}

fn cut(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return name.into();
    }
    name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
}

fn is_line(series: &Series) -> bool {
    matches!(series.style, Style::Line | Style::Dashed) && series.points.len() > 1
}

/// The shapes of every series, and then those of their intervals and exact values.
fn layers(plot: &Plot) -> Vec<Layer<'_>> {
    let bars = plot.series.iter().filter(|series| series.style == Style::Bars);
    let places = bars.flat_map(|series| &series.points).map(|&(x, _)| x).sorted_by(f64::total_cmp);
    let gaps = places.dedup().tuple_windows().map(|(x, next)| next - x);
    let half_a_bar = 0.42 * gaps.reduce(f64::min).unwrap_or(1.0);

    let mut layers = Vec::new();
    let mut annotations = Vec::new();
    let mut bar_tops: Vec<Spot> = Vec::new();
    for series @ &Series { ref name, colour, style, ref points } in &plot.series {
        let spots = points.iter().map(|&(x, figure)| (x, figure.value));
        let (shape, marks) = match style {
            Style::Line if is_line(series) => (Shape::Line, vec![spots.collect()]),
            Style::Dashed if is_line(series) => (Shape::Dashed, vec![spots.collect()]),
            Style::Bars => {
                (Shape::Polygon, spots.map(|spot| bar(spot, half_a_bar, &mut bar_tops)).collect())
            }
            Style::Rings => (Shape::Ring, spots.map(|spot| vec![spot]).collect()),
            _ => (Shape::Dot, spots.map(|spot| vec![spot]).collect()),
        };
        layers.push(Layer { name, colour, shape, marks });
        annotations.push(intervals(series));
        let sampled = points.iter().filter(|(_, figure)| !Digits::number(*figure).is_exact());
        let exact = sampled.filter_map(|&(x, figure)| Some(vec![(x, figure.exact?)])).collect();
        annotations.push(Layer { name: "exact", colour: INK, shape: Shape::Stroke, marks: exact });
    }
    layers.extend(annotations);
    layers.retain(|layer| !layer.marks.is_empty());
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
    let mut layer = Layer { name: "95% interval", colour, shape: Shape::Whisker, marks };
    if is_line(series) && layer.marks.len() > 1 {
        let lows = layer.marks.iter().map(|ends| ends[0]);
        let highs = layer.marks.iter().rev().map(|ends| ends[1]);
        layer.marks = vec![lows.chain(highs).collect()];
        layer.shape = Shape::Band;
    }
    layer
}

/// The best known value of each bar or dot, if these are few and have a place each.
///
/// None is written if two would read differently though they may be equal.
fn written_values(plot: &Plot) -> Vec<(Spot, String)> {
    let marked = plot.series.iter().filter(|series| !is_line(series));
    let mut values = Vec::new();
    for &(x, figure) in marked.flat_map(|series| &series.points) {
        let text = match plot.y.scale {
            Scale::Percent => percent(figure.best()).replace('%', ""),
            Scale::Number => Digits::number(figure.best()).brief().value(),
            _ => return Vec::new(),
        };
        let top = figure.interval.map_or(figure.value, |[_, high]| high).max(figure.best().value);
        values.push(((x, top), text, figure.best()));
    }
    let letters: usize = values.iter().map(|(_, text, _)| text.len()).sum();
    let would_mislead = || {
        values.iter().tuple_combinations().any(|(one, other)| {
            one.0.0 == other.0.0 || one.1 != other.1 && may_be_equal(one.2, other.2)
        })
    };
    if letters > MOST_LETTERS || would_mislead() {
        return Vec::new();
    }
    values.into_iter().map(|(spot, text, _)| (spot, text)).collect()
}

fn may_be_equal(one: Figure, other: Figure) -> bool {
    let margins: f64 = [one, other].iter().filter_map(Figure::margin).sum();
    (one.value - other.value).abs() <= margins + ROUNDING * one.value.abs()
}

/// `place` turns spots into pixels.
fn draw(layer: &Layer, place: &dyn Fn(Spot) -> Spot) -> Markup {
    let size = if layer.marks.len() > CROWD { 2 } else { 4 };
    // What is drawn at each spot, before the pen goes on from it.
    let at_a_spot = match layer.shape {
        Shape::Whisker => format!("m-{0} 0h{1}m-{0} 0", size - 1, 2 * size - 2),
        Shape::Stroke => format!("m-{} 0h{}", 2 * size, 4 * size),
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
    html! {
        @match layer.shape {
            Shape::Polygon | Shape::Dot => path d=(path) fill=(layer.colour) {},
            Shape::Band => path d=(path) fill=(layer.colour) opacity="0.25" {},
            Shape::Whisker | Shape::Stroke => path d=(path) fill="none" stroke=(layer.colour) {},
            Shape::Line | Shape::Ring => path d=(path) fill="none" stroke=(layer.colour) stroke-width="2" {},
            Shape::Dashed => path d=(path) fill="none" stroke=(layer.colour) stroke-width="2" stroke-dasharray="5" {},
        }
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
        let name = cut(layer.name);
        let width = 36.0 + LETTER * name.chars().count() as f64;
        if x + width > WIDTH {
            x = 12.0;
            y += LINE;
        }
        let sample = match layer.shape {
            Shape::Polygon | Shape::Band => bar((0.0, 10.0), 6.0, &mut vec![(0.0, -5.0)]),
            Shape::Line | Shape::Dashed => vec![(-8.0, 0.0), (8.0, 0.0)],
            Shape::Whisker => vec![(0.0, -6.0), (0.0, 6.0)],
            Shape::Stroke | Shape::Dot | Shape::Ring => vec![(0.0, 0.0)],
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
