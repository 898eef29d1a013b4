//! What each chart shows.

use std::ops::RangeInclusive;

use bingosim::stats::{Distribution, Estimate};
use itertools::Itertools;

use super::plot::{INK, Marks, Plot, Point, colour};
use crate::cli::summary::{Findings, Named, ranking};

const SHARE: &str = "Share of games (%)";
const TURN: &str = "Turn (balls drawn)";
/// The most marks in a series that could have a million.
const MOST_MARKS: usize = 200;

fn plot(title: &'static str, x_title: &'static str, y_title: &'static str) -> Plot {
    Plot { title, x_title, y_title, ..Plot::default() }
}

/// All but the rarest values of some distributions.
fn span<'d>(distributions: impl IntoIterator<Item = &'d Distribution>) -> RangeInclusive<usize> {
    let ends = distributions.into_iter().flat_map(|d| [d.quantile(1e-4), d.quantile(1.0 - 1e-4)]);
    ends.minmax().into_option().map_or(1..=1, |(first, last)| first..=last)
}

fn curve(distribution: &Distribution, span: &RangeInclusive<usize>) -> Vec<Point> {
    let shares = distribution.shares().filter(|(value, _)| span.contains(value));
    shares.map(|(value, share)| (value as f64, 100.0 * share)).collect()
}

/// A line through the points, or a dot if there is only one.
fn line(points: Vec<Point>) -> Marks {
    if points.len() == 1 { Marks::Dots(points) } else { Marks::Lines(vec![points]) }
}

fn bar(x: f64, half_width: f64, bottom: f64, top: f64) -> [Point; 2] {
    [(x - half_width, bottom), (x + half_width, top)]
}

/// An interval in percent, with a cap at each end.
fn whisker(x: f64, cap: f64, share: &Estimate) -> Vec<Point> {
    let (low, high) = (100.0 * share.low, 100.0 * share.high);
    vec![(x - cap, low), (x + cap, low), (x, low), (x, high), (x - cap, high), (x + cap, high)]
}

pub fn turns_by_kind(findings: &Findings) -> Plot {
    let mut plot = plot("When the first bingo comes", TURN, SHARE);
    let (sampled, exact) = (findings.sampled_turns(), findings.exact_turns());
    let span = span(sampled.iter().chain(&exact));
    let mut stacked = vec![0.0; findings.game.balls() + 1];
    for (counts, (index, kind)) in
        findings.counts().into_iter().cartesian_product(findings.kinds().iter().enumerate())
    {
        let stack = |turn: usize| {
            let games: u64 = kind.ways.iter().map(|&way| counts[(turn, way)]).sum();
            let bottom = stacked[turn];
            stacked[turn] += 100.0 * games as f64 / findings.trials() as f64;
            (games > 0).then(|| bar(turn as f64, 0.43, bottom, stacked[turn]))
        };
        plot.add(kind.noun, colour(index), Marks::Bars(span.clone().filter_map(stack).collect()));
    }
    exact.inspect(|exact| plot.add("exact", INK, line(curve(exact, &span))));
    plot
}

fn by_run(
    mut plot: Plot,
    runs: &[Named],
    points: fn(&Distribution, &RangeInclusive<usize>) -> Vec<Point>,
) -> Plot {
    let turns = runs.iter().filter_map(|run| run.findings.turns()).collect_vec();
    let span = span(&turns);
    for (index, (run, turns)) in runs.iter().zip(&turns).enumerate() {
        plot.add(&run.label, colour(index), line(points(turns, &span)));
    }
    plot
}

pub fn turns_by_run(runs: &[Named]) -> Plot {
    by_run(plot("When the first bingo comes", TURN, SHARE), runs, curve)
}

pub fn cumulative(runs: &[Named]) -> Plot {
    by_run(plot("Chance of a bingo by each turn", TURN, "Games over (%)"), runs, |turns, span| {
        let turns_shown = span.start() - 1..=*span.end();
        turns_shown.map(|turn| (turn as f64, 100.0 * turns.share_up_to(turn))).collect()
    })
}

/// The place on the x axis of the share that some ways have of a run.
type Share<'a> = (f64, &'a Findings<'a>, Vec<usize>);

/// A bar with its interval and exact value for each share of each named series.
fn shares(mut plot: Plot, half_width: f64, series: Vec<(&str, Vec<Share>)>) -> Plot {
    let (mut whiskers, mut exact) = (Vec::new(), Vec::new());
    for (index, (name, places)) in series.into_iter().enumerate() {
        let mut bars = Vec::new();
        for (x, findings, ways) in places {
            if let Some(share) = findings.share(&ways) {
                bars.push(bar(x, half_width, 0.0, 100.0 * share.value));
                whiskers.push(whisker(x, half_width / 2.0, &share));
            }
            exact.extend(findings.exact_share(&ways).map(|share| (x, 100.0 * share)));
        }
        plot.add(name, colour(index), Marks::Bars(bars));
    }
    plot.add("95% interval", INK, Marks::Lines(whiskers));
    if !exact.is_empty() {
        plot.add("exact", INK, Marks::Dots(exact));
    }
    plot
}

/// Names that would run into each other on an axis are replaced by numbers.
fn fitted(names: Vec<String>) -> Option<Vec<String>> {
    let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    (widest * names.len() <= 48).then_some(names)
}

pub fn kinds(findings: &Findings) -> Plot {
    let kinds = findings.kinds();
    let names = fitted(kinds.iter().map(|kind| kind.noun.into()).collect());
    let in_legend = names.is_none();
    let categories = names.unwrap_or_else(|| vec![String::new(); kinds.len()]);
    let series = kinds.into_iter().zip(0..).map(|(kind, x)| {
        (if in_legend { kind.noun } else { "" }, vec![(f64::from(x), findings, kind.ways)])
    });
    shares(Plot { categories, ..plot("What wins", "Kind of way", SHARE) }, 0.3, series.collect())
}

pub fn kinds_by_run(runs: &[Named]) -> Plot {
    let nouns = Named::nouns(runs);
    let step = 0.8 / nouns.len() as f64;
    let series = nouns.iter().zip(0..).map(|(&noun, index)| {
        let places = runs.iter().zip(0..).filter_map(|(run, place)| {
            let kind = run.findings.kind(noun)?;
            Some((
                f64::from(place) - 0.4 + (f64::from(index) + 0.5) * step,
                &run.findings,
                kind.ways,
            ))
        });
        (noun, places.collect())
    });
    let (x_title, categories) = match fitted(runs.iter().map(|run| run.label.clone()).collect()) {
        Some(labels) => ("Run", labels),
        None => {
            ("Run, in the order listed", (1..=runs.len()).map(|place| place.to_string()).collect())
        }
    };
    shares(Plot { categories, ..plot("What wins", x_title, SHARE) }, 0.45 * step, series.collect())
}

/// How far each count is from its exact value, where enough games are expected to tell.
pub fn residuals(findings: &Findings) -> Option<Plot> {
    let (counts, exact, trials) =
        (findings.counts()?, findings.exact?.shares(), findings.trials() as f64);
    let mut plot = plot("Each count against the exact answer", TURN, "Standard errors from exact");
    let residual = |cell: (usize, usize)| {
        let variance = trials * exact[cell] * (1.0 - exact[cell]);
        let error = counts[cell] as f64 - trials * exact[cell];
        (variance >= 10.0).then(|| (cell.0 as f64, error / variance.sqrt()))
    };
    let mut turns = Vec::new();
    for (index, kind) in findings.kinds().into_iter().enumerate() {
        let cells = (1..=findings.game.balls()).cartesian_product(kind.ways);
        let dots = cells.filter_map(residual).collect_vec();
        turns.extend(dots.iter().map(|&(turn, _)| turn));
        let step = dots.len().div_ceil(10 * MOST_MARKS).max(1);
        plot.add(kind.noun, colour(index), Marks::Dots(dots.into_iter().step_by(step).collect()));
    }
    let (first, last) = turns.into_iter().minmax().into_option()?;
    let band = [-1.96, 1.96].map(|y| vec![(first - 0.5, y), (last + 0.5, y)]);
    plot.add("95% expected within", INK, Marks::Lines(band.into()));
    Some(plot)
}

pub fn winners(findings: &Findings) -> Option<Plot> {
    let sampled = findings.sampled_winners().filter(|_| findings.game.cards() > 1)?;
    let span = sampled.quantile(1e-3)..=sampled.quantile(0.999);
    let width = span.clone().count().div_ceil(MOST_MARKS);
    let binned = |distribution: &Distribution| {
        let bin = |bin: &[Point]| {
            (bin[0].0 + (width - 1) as f64 / 2.0, bin.iter().map(|point| point.1).sum())
        };
        curve(distribution, &span).chunks(width).map(bin).collect::<Vec<Point>>()
    };
    let mut plot = plot("How many cards share the prize", "Winning cards", SHARE);
    let bars =
        binned(&sampled).into_iter().map(|(x, share)| bar(x, 0.43 * width as f64, 0.0, share));
    plot.add("simulated", colour(0), Marks::Bars(bars.collect()));
    findings.exact_winners().inspect(|exact| plot.add("exact", INK, Marks::Dots(binned(exact))));
    Some(plot)
}

pub fn cards(findings: &Findings) -> Option<Plot> {
    let run = findings.run.filter(|run| run.counts().cards().len() > 1)?;
    let (ranking, cards) = (ranking(run), run.counts().cards());
    let ranks =
        (0..cards.len() - 1).step_by(cards.len().div_ceil(MOST_MARKS)).chain([cards.len() - 1]);
    let share = |rank: usize| {
        ((rank + 1) as f64, Estimate::share(cards[ranking[rank]].credited, run.trials()))
    };
    let shares = ranks.map(share).collect_vec();

    let mut plot = plot("The cards of the deck", "Card, from best to worst", SHARE);
    let whiskers = shares.iter().map(|(x, share)| whisker(*x, 0.0, share));
    plot.add("95% interval", colour(4), Marks::Lines(whiskers.collect()));
    let even = 100.0 / cards.len() as f64;
    plot.add("even share", INK, line(vec![(0.5, even), (cards.len() as f64 + 0.5, even)]));
    plot.add(
        "card",
        colour(0),
        Marks::Dots(shares.iter().map(|(x, s)| (*x, 100.0 * s.value)).collect()),
    );
    Some(plot)
}
