//! Figures as lines, bars and whiskers.

use bingosim::summary::Figure;
use itertools::Itertools;

use super::{
    axis::Scale,
    marks::{Marks, Point},
    palette::{Colour, INK},
    plot::Plot,
};
use crate::cli::summary::{Digits, percent};

/// The most marks that have room for their values.
pub const MOST_VALUES: usize = 14;

/// A line through the points, or a dot if there is only one.
pub fn line(points: Vec<Point>) -> Marks {
    if points.len() == 1 { Marks::Dots(points) } else { Marks::Lines(vec![points]) }
}

pub fn bar(x: f64, width: f64, bottom: f64, top: f64) -> [Point; 2] {
    [(x - 0.43 * width, bottom), (x + 0.43 * width, top)]
}

/// The intervals of figures at places on the x axis, multiplied by `scale`.
pub fn whiskers(figures: &[(f64, Figure)], scale: f64) -> Marks {
    let whisker = |&(x, figure): &(f64, Figure)| Some(figure.interval?.map(|end| (x, scale * end)));
    Marks::Whiskers(figures.iter().filter_map(whisker).collect())
}

/// Adds the intervals, exact values and written values of shares that are already drawn.
pub fn annotate(plot: &mut Plot, shares: &[(f64, Figure)], colour: Colour) {
    plot.add("95% interval", colour, whiskers(shares, 100.0));
    let sampled = shares.iter().filter(|(_, share)| !Digits::percent(*share).is_exact());
    let exact = sampled.filter_map(|&(x, share)| Some((x, 100.0 * share.exact?)));
    plot.add("exact", INK, Marks::Dashes(exact.collect()));
    let written = shares.iter().map(|&(x, share)| {
        let top =
            share.interval.map_or(share.value, |[_, high]| high).max(share.exact.unwrap_or(0.0));
        ((x, 100.0 * top), percent(share).trim_end_matches('%').into())
    });
    plot.add("", INK, Marks::Texts(written.filter(|_| shares.len() <= MOST_VALUES).collect()));
}

/// A named bar for each chance, in percent. `axes` are the titles of x and y.
pub fn bar_chart(title: &str, axes: [&str; 2], bars: &[(String, Colour, Figure)]) -> Plot {
    let names = bars.iter().map(|(name, ..)| name.clone()).collect();
    let mut plot = Plot::new(title, (axes[0], Scale::Names(names)), (axes[1], Scale::FromZero));
    let shares = (0..).map(f64::from).zip(bars.iter().map(|bar| bar.2)).collect_vec();
    for (&(x, share), &(_, colour, _)) in shares.iter().zip(bars) {
        plot.add("", colour, Marks::Bars(vec![bar(x, 0.7, 0.0, 100.0 * share.value)]));
    }
    annotate(&mut plot, &shares, INK);
    plot
}
