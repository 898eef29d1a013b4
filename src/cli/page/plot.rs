//! Marks on titled axes under a legend, as SVG.

use itertools::Itertools;
use maud::{Markup, html};

use super::{
    axis::{Axis, Scale},
    marks::{Marks, WIDTH, pixel},
    palette::{ASKED, Colour, INK},
};
use crate::cli::summary::wrap;

/// Near the top of every page and figure, so that they can be told from other people's files.
pub const SIGNATURE: &str = "Made by bingosim";

const HEIGHT: f64 = 360.0;
/// The room for one letter and for one line of text, in pixels.
const LETTER: f64 = 7.0;
const LINE: f64 = 17.0;
/// The plots in one row of a figure. More would be too small to read on a page.
const ACROSS: usize = 2;
const FONT: &str = "Helvetica, Arial, sans-serif";
/// Names on an axis or in a legend are cut to this many letters.
const LONGEST_NAME: usize = 24;

pub struct Plot {
    pub title: String,
    /// The title and scale of each axis.
    pub x: (String, Scale),
    pub y: (String, Scale),
    /// Lines for the lower right corner, which a rising curve leaves empty.
    pub answers: Vec<String>,
    /// Each with its name in the legend, unless that is empty.
    series: Vec<(String, Colour, Marks)>,
}

/// The plots in rows under a heading, as an image that needs no page around it.
pub fn sheet(heading: &[String], plots: &[Plot]) -> Markup {
    let width = WIDTH * plots.len().min(ACROSS) as f64;
    let details = wrap(&[heading[1..].join(". ") + "."], ((width - 24.0) / LETTER) as usize);
    let top = 34.0 + LINE * details.lines().count() as f64;
    let height = top + HEIGHT * plots.len().div_ceil(ACROSS) as f64;
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } font-family=(FONT) font-size="13" fill=(INK) {
            desc { (SIGNATURE) } "\n"
            title { (heading.join(". ")) } "\n"
            rect width="100%" height="100%" fill="#fff" {}
            text x="12" y="24" font-size="17" font-weight="bold" { (heading[0]) } "\n"
            @for (line, index) in details.lines().zip(0..) {
                text x="12" y=(43.0 + LINE * f64::from(index)) { (line) } "\n"
            }
            @for (index, plot) in plots.iter().enumerate() {
                @let (x, y) = (WIDTH * (index % ACROSS) as f64, top + HEIGHT * (index / ACROSS) as f64);
                g transform={ "translate(" (x) " " (y) ")" } { (plot.contents()) }
            }
        }
        "\n"
    }
}

fn cut(name: &str) -> String {
    let is_long = name.chars().count() > LONGEST_NAME;
    name.chars().take(LONGEST_NAME - usize::from(is_long)).chain(is_long.then_some('…')).collect()
}

impl Plot {
    pub fn new(title: impl Into<String>, x: (&str, Scale), y: (&str, Scale)) -> Self {
        Self {
            title: title.into(),
            x: (x.0.into(), x.1),
            y: (y.0.into(), y.1),
            answers: Vec::new(),
            series: Vec::new(),
        }
    }

    /// Adds marks, unless there are none.
    pub fn add(&mut self, name: impl Into<String>, colour: Colour, marks: Marks) {
        if !marks.points().is_empty() {
            self.series.push((name.into(), colour, marks));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.series.is_empty()
    }

    /// The plot as an element of a page.
    pub fn svg(&self) -> Markup {
        html! {
            svg role="img" aria-label=(self.title) viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } font-family=(FONT) font-size="13" fill=(INK) { (self.contents()) }
        }
    }

    fn contents(&self) -> Markup {
        let points = self.series.iter().flat_map(|(.., marks)| marks.points()).collect_vec();
        let x = Axis::new(&self.x.1, points.iter().map(|point| point.0));
        let y = Axis::new(&self.y.1, points.iter().map(|point| point.1));
        let (legend, top) = self.legend();
        let (left, right) = (34.0 + LETTER * y.longest_label() as f64, WIDTH - 16.0);
        // Names that would run into each other are slanted, and then thinned.
        let (room, label) = (
            (right - left) / x.ticks.len() as f64,
            LETTER * x.longest_label().min(LONGEST_NAME) as f64,
        );
        let is_slanted = label + 10.0 > room;
        let bottom = HEIGHT - 46.0 - if is_slanted { 0.7 * label - 8.0 } else { 0.0 };
        let across = |value| pixel(left + (right - left) * x.share(value));
        let up = |value| pixel(bottom + (top - bottom) * y.share(value));
        html! {
            text x="12" y="24" font-size="15" font-weight="bold" { (self.title) } "\n"
            (legend) "\n"
            @for (value, label) in &y.ticks {
                path d={ "M" (left) " " (up(*value)) "H" (right) } stroke="#e4e4e4" {}
                text x=(left - 6.0) y=(pixel(up(*value) + 4.0)) text-anchor="end" { (label) } "\n"
            }
            path d={ "M" (left) " " (top) "V" (pixel(bottom)) "H" (right) } fill="none" stroke="#888" {}
            @for (value, label) in x.ticks.iter().step_by((LINE / room).ceil().max(1.0) as usize) {
                @let turn = if is_slanted { "rotate(-45) translate(6 -2)" } else { "" };
                text transform={ "translate(" (across(*value)) " " (pixel(bottom + LINE)) ")" (turn) }
                    text-anchor=(if is_slanted { "end" } else { "middle" }) { (cut(label)) } "\n"
            }
            text x=((left + right) / 2.0) y=(HEIGHT - 10.0) text-anchor="middle" { (self.x.0) } "\n"
            text transform={ "translate(20 " (pixel((top + bottom) / 2.0)) ")rotate(-90)" } text-anchor="middle" { (self.y.0) } "\n"
            @for (_, colour, marks) in &self.series { (marks.draw(colour, &|(x, y)| (across(x), up(y)))) "\n" }
            @for (answer, row) in self.answers.iter().rev().zip(0..) {
                text x=(right) y=(pixel(bottom - 8.0 - LINE * f64::from(row))) text-anchor="end" font-size="12" fill=(ASKED)
                    stroke="#fff" stroke-width="3" paint-order="stroke" { (answer) } "\n"
            }
        }
    }

    /// The legend, which stands above the axes where it hides nothing, and where it ends.
    fn legend(&self) -> (Markup, f64) {
        let named =
            self.series.iter().filter(|(name, ..)| !name.is_empty()).unique_by(|(name, ..)| name);
        let (mut x, mut y, mut items) = (12.0, 42.0, Vec::new());
        for (name, colour, marks) in named.take(12) {
            let width = 36.0 + LETTER * cut(name).chars().count() as f64;
            if x + width > WIDTH {
                (x, y) = (12.0, y + LINE);
            }
            items.push(html! {
                (marks.sample((x + 9.0, y)).draw(colour, &|pixel| pixel))
                text x=(x + 22.0) y=(y + 4.0) { (cut(name)) }
            });
            x += width;
        }
        (html! { @for item in items { (item) } }, y + LINE)
    }
}
