//! A plot as SVG: marks on titled axes, under a legend.

use std::collections::VecDeque;

use bingosim::summary::Figure;
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use super::ruler::Ruler;
use crate::cli::format::shortened;
use crate::cli::report::{
    Digits,
    plot::{INK, Plot, Scale, Series, Style},
};

/// The size of a chart. All lengths are in pixels.
pub const WIDTH: f64 = 480.0;
pub const HEIGHT: f64 = 360.0;
/// The width of a letter, and the height of a line of text.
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
const MOST_LARGE_MARKS: usize = 40;
/// Exact values this close, relatively, differ by rounding alone.
const ROUNDING: f64 = 1e-9;

/// The plot as an element of a page.
pub fn svg(plot: &Plot) -> Markup {
    html! {
        svg role="img" aria-label=(plot.title) viewBox={ "0 0 " (WIDTH) " " (HEIGHT) }
            font-family=(FONT) font-size="13" fill=(INK) { (contents(plot)) }
    }
}

pub fn contents(plot: &Plot) -> Markup {
    let points = plot.series.iter().flat_map(|series| &series.points);
    let places = points.clone().map(|&(x, _)| x).sorted_by(f64::total_cmp).dedup().collect_vec();
    let gaps = places.iter().tuple_windows().map(|(x, next)| next - x);
    let has_bars = plot.series.iter().any(|series| series.style == Style::Bars);
    let half_a_bar = if has_bars { 0.42 * gaps.reduce(f64::min).unwrap_or(1.0) } else { 0.0 };
    let x = Ruler::new(&plot.x.scale, places.iter().flat_map(|x| [x - half_a_bar, x + half_a_bar]));
    let heights = points
        .flat_map(|(_, it)| it.interval.into_iter().flatten().chain([it.value, it.best().value]));
    let y = Ruler::new(&plot.y.scale, heights);

    let (legend, top) = legend(plot);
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
            @for series in &plot.series { (marks(series, half_a_bar, &across, &up)) "\n" }
            g font-size="11" stroke="#fff" stroke-width="3" paint-order="stroke" {
                @for value in written_values(plot) {
                    text x=(across(value.x)) y=(up(value.top)) dy="-8" { (value.text) }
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

/// A series and its intervals. `across` and `up` turn values into pixels.
fn marks(
    series: &Series,
    half_a_bar: f64,
    across: &dyn Fn(f64) -> f64,
    up: &dyn Fn(f64) -> f64,
) -> Markup {
    let radius = if series.points.len() > MOST_LARGE_MARKS { 2 } else { 4 };
    let mut line = Vec::new();
    let mut band = VecDeque::new();
    let mut whiskers = String::new();
    for &(x, figure) in &series.points {
        let x = across(x);
        line.push(format!("{x},{}", up(figure.value)));
        if let Some([low, high]) = figure.interval.map(|ends| ends.map(up)) {
            whiskers += &format!("M{x} {low}m-3 0h6m-3 0V{high}m-3 0h6");
            // The outline of the band runs right to left along the lows, and back along the highs.
            band.push_front(format!("{x},{low}"));
            band.push_back(format!("{x},{high}"));
        }
    }
    html! {
        g fill=(series.colour) stroke=(series.colour) stroke-width="2" {
            @if is_line(series) {
                polygon points=(band.iter().join(" ")) stroke="none" opacity="0.25" {}
                polyline points=(line.join(" ")) fill="none" stroke-dasharray=(if series.style == Style::Dashed { 5 } else { 0 }) {}
            } @else {
                @for &(x, figure) in &series.points {
                    @let y = up(shown(series, figure).value);
                    @match series.style {
                        Style::Bars => path stroke="none" d=(format!("M{} {}V{y}H{}V{1}z", across(x - half_a_bar), up(0.0), across(x + half_a_bar))) {},
                        Style::Rings => circle cx=(across(x)) cy=(y) r=(radius + 2) fill="none" {},
                        _ => circle cx=(across(x)) cy=(y) r=(radius) stroke="none" {},
                    }
                }
                path d=(whiskers) stroke=(if series.style == Style::Bars { INK } else { series.colour }) stroke-width="1" {}
            }
        }
    }
}

/// A value that is written over its bar or dot.
struct WrittenValue {
    x: f64,
    top: f64,
    text: String,
    figure: Figure,
}

impl WrittenValue {
    /// Whether the two are at one place, or read differently though they may be equal.
    fn clashes_with(&self, other: &Self) -> bool {
        let margins: f64 = self.figure.margin().into_iter().chain(other.figure.margin()).sum();
        let gap = (self.figure.value - other.figure.value).abs();
        let may_be_equal = gap <= margins + ROUNDING * self.figure.value.abs();
        self.x == other.x || may_be_equal && self.text != other.text
    }
}

/// The values of all the bars and dots, or of none if they are too many or any two clash.
fn written_values(plot: &Plot) -> Vec<WrittenValue> {
    let mut values: Vec<WrittenValue> = Vec::new();
    for series in plot.series.iter().filter(|series| !is_line(series)) {
        for &(x, of_run) in &series.points {
            let figure = shown(series, of_run);
            let text = match plot.y.scale {
                Scale::Percent => Digits::percent(figure).without_percent_sign().brief().value(),
                Scale::Number => Digits::number(figure).brief().value(),
                _ => return Vec::new(),
            };
            let has_room = (values.len() + 1) * text.len() <= MOST_LETTERS;
            let top = of_run.interval.map_or(0.0, |[_, high]| high).max(figure.value);
            let value = WrittenValue { x, top, text, figure };
            if !has_room || values.iter().any(|other| other.clashes_with(&value)) {
                return Vec::new();
            }
            values.push(value);
        }
    }
    values
}

/// The legend and the height of its lower edge. It stands above the axes, where it hides nothing.
fn legend(plot: &Plot) -> (Markup, f64) {
    let mut keys = Vec::new();
    for series in plot.series.iter().filter(|series| !series.name.is_empty()) {
        let symbol = match series.style {
            Style::Bars => "■",
            Style::Dots => "●",
            Style::Rings => "○",
            Style::Line => "▬",
            Style::Dashed => "▪▪",
        };
        keys.push((symbol, series.colour, shortened(&series.name, LONGEST_NAME)));
    }
    if let Some(series) =
        plot.series.iter().find(|series| series.points.iter().any(|(_, it)| it.interval.is_some()))
    {
        let (symbol, colour) = if is_line(series) { ("■", "#ccc") } else { ("I", INK) };
        keys.push((symbol, colour, "95% interval".into()));
    }
    let mut x = 12.0;
    let mut y = 46.0;
    let mut items = String::new();
    for (symbol, colour, name) in keys.into_iter().unique().take(MOST_IN_A_LEGEND) {
        let width = 36.0 + LETTER * name.chars().count() as f64;
        if x + width > WIDTH {
            x = 12.0;
            y += LINE;
        }
        items += &html! { text x=(x) y=(y) { tspan fill=(colour) stroke=(colour) font-size="16" { (symbol) } " " (name) } }.0;
        x += width;
    }
    (PreEscaped(items), y + 13.0)
}
