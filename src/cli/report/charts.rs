//! What each chart of one game shows. A chart with nothing to show has no series, and is not painted.

use bingosim::{
    Kind, Spec, Summary,
    summary::{DeckSummary, Figure, Outlook},
};
use itertools::Itertools;

use super::{
    Axis, Plot, Scale, Style,
    answers::ESTIMATE,
    plot::{GREY, INK, Palette, Point, RED, SERIES, at},
    verdicts::{self, has_several_kinds},
    words,
};
use crate::cli::format::capitalised;

/// The chance at each end of the turns that a chart leaves out, as too rare to matter.
pub const TAIL: f64 = 1e-4;
/// A share of fewer games than this would be mostly noise.
const ENOUGH_FOR_A_DOT: f64 = 50.0;
const MOST_BARS: usize = 200;
/// The odds of a jackpot are shown down to this, or further if they were asked for.
const LONGEST_ODDS: f64 = 1e-7;

pub fn turn_axis(rules: &Spec) -> Axis {
    Axis::new(if rules.labelled { "Turn (calls)" } else { "Turn (balls drawn)" }, Scale::Whole)
}

pub fn games_axis() -> Axis {
    Axis::new("Share of games (%)", Scale::Percent)
}

/// The axis for shares of ways and kinds, which are not shares of games where they overlap.
pub fn share_axis(overlaps: bool) -> Axis {
    if overlaps {
        Axis::new("Ways per game, overlapping (%)", Scale::Percent)
    } else {
        games_axis()
    }
}

/// The styles of a kind's line and dots. Columns often win exactly as often as rows, which must
/// show from under them.
pub fn styles(kind: &Kind) -> [Style; 2] {
    if *kind == Kind::Col { [Style::Dashed, Style::Rings] } else { [Style::Line, Style::Dots] }
}

pub fn ways(summary: &Summary, palette: &Palette) -> Plot {
    let rules = &summary.rules;
    let unit = verdicts::unit(summary);
    let x = Axis::new(capitalised(unit), Scale::Whole);
    let mut plot =
        Plot::new(format!("How often each {unit} {}", words::wins(rules)), x, games_axis());
    let mut names = Vec::new();
    for kind in summary.contenders() {
        let ways = kind.ways.iter().map(|&way| &summary.ways[way]);
        let mut bars = Vec::new();
        for way in ways.filter(|way| way.outlook != Outlook::Never) {
            bars.push((names.len() as f64, way.share));
            names.push(words::location(rules, way));
        }
        plot.add(&words::noun(rules, &kind.kind), palette.colour(&kind.kind), Style::Bars, bars);
    }
    plot.x.scale = Scale::Names(names);
    plot
}

pub fn kinds(summary: &Summary, palette: &Palette) -> Plot {
    let bars = summary.contenders().map(|kind| {
        let name = words::counted_ways(&summary.rules, &kind.kind, kind.ways.len());
        (name, palette.colour(&kind.kind), kind.share)
    });
    let title = format!("How often each kind {}, in all", words::wins(&summary.rules));
    Plot::bars(&title, "Kind", share_axis(summary.shares_overlap()), bars.collect())
}

/// The exact shares as lines, and the run's as dots where it saw enough games.
pub fn kinds_on_turn(summary: &Summary, palette: &Palette) -> Plot {
    let Summary { rules, turns, .. } = summary;
    let mut y = share_axis(summary.shares_overlap());
    y.title = y.title.replace("of games", "of those games");
    let title = format!("What {} in the games that end on each turn", words::wins(rules));
    let mut plot = Plot::new(title, turn_axis(rules), y);
    let trials = summary.run.as_ref().map_or(0, |run| run.trials) as f64;
    let span = turns.span(TAIL);
    for kind in summary.contenders() {
        let name = words::noun(rules, &kind.kind);
        let colour = palette.colour(&kind.kind);
        let shares = kind.on_turn.iter().filter(|on| span.contains(&on.turn));
        let exact = shares.clone().filter_map(|on| Some(at(on.turn as f64, on.share.exact?)));
        let seen = shares.filter(|on| trials * turns.chance_on(on.turn).value >= ENOUGH_FOR_A_DOT);
        let seen = seen.map(|on| (on.turn as f64, as_played(on.share))).collect_vec();
        let line_name = if seen.is_empty() { &name } else { "exact" };
        plot.add(&name, colour, Style::Dots, seen);
        plot.add(line_name, colour, styles(&kind.kind)[0], exact);
    }
    plot
}

/// A run's figure without the exact value, for a chart that has a line for that.
fn as_played(figure: Figure) -> Figure {
    Figure { exact: None, ..figure }
}

pub fn turns(summary: &Summary, palette: &Palette) -> Plot {
    // The bars are stacked, so each game can count only once.
    let note = match has_several_kinds(summary) {
        true if summary.shares_overlap() => " (kinds under fair ties)",
        true if summary.rules.need > 1 => ", by the way finished last",
        _ => "",
    };
    let title = format!("When the first bingo comes{note}");
    let mut plot = Plot::new(title, turn_axis(&summary.rules), games_axis());
    let span = summary.turns.span(TAIL);
    for kind in summary.contenders() {
        let bars = span.clone().map(|turn| at(turn as f64, kind.by_turn[turn - 1]));
        let name = words::noun(&summary.rules, &kind.kind);
        plot.add(&name, palette.colour(&kind.kind), Style::Bars, bars);
    }
    if summary.run.is_some() {
        let exact =
            span.filter_map(|turn| Some(at(turn as f64, summary.turns.chance_on(turn).exact?)));
        plot.add("exact", INK, Style::Line, exact);
    }
    plot
}

pub fn odds_plot(rules: &Spec) -> Plot {
    let y = Axis::new("Odds (log scale)", Scale::Odds);
    Plot::new("Odds of a bingo by each turn", turn_axis(rules), y)
}

/// The chance by each turn, from long odds to near certainty and over all that was asked.
/// `pick` chooses between the run's figure and the exact one.
pub fn odds_curve(summary: &Summary, pick: fn(Figure) -> Option<Figure>) -> Vec<Point> {
    let turns = &summary.turns;
    let mut asked = turns.by.iter().map(|by| by.turn).collect_vec();
    asked.extend(turns.for_chance.map(|answer| answer.turn.best().value as usize));
    let (first, last) = asked.into_iter().minmax().into_option().unwrap_or((usize::MAX, 0));
    let mut curve = Vec::new();
    for (turn, &chance) in (1..=last.max(*turns.span(0.01).end())).zip(&turns.chance_by) {
        let least = if turn >= first { 0.0 } else { LONGEST_ODDS };
        curve.extend(pick(chance).filter(|by| by.value > least).map(|by| (turn as f64, by)));
    }
    curve
}

pub fn odds(summary: &Summary) -> Plot {
    let turns = &summary.turns;
    let mut plot = odds_plot(&summary.rules);
    plot.add("exact", INK, Style::Line, odds_curve(summary, |by| by.exact.map(|_| by.best())));
    plot.add(
        "simulated",
        GREY,
        Style::Dots,
        odds_curve(summary, |by| by.interval.map(|_| as_played(by))),
    );

    for by in turns.by.iter().filter(|by| by.answer().best().value > 0.0) {
        let (name, colour) = if by.is_estimated() { (ESTIMATE, SERIES[1]) } else { ("--by", RED) };
        plot.add(name, colour, Style::Dots, [at(by.turn as f64, by.answer().best().value)]);
    }
    if let Some(answer) = turns.for_chance {
        let turn = answer.turn.best().value;
        let reached =
            if answer.is_rare { answer.reached } else { turns.chance_by[turn as usize - 1] };
        plot.add("--chance", RED, Style::Rings, [at(turn, reached.best().value)]);
    }
    plot
}

/// How far each count is from its exact value, where enough games are expected to tell.
pub fn residuals(summary: &Summary, palette: &Palette) -> Plot {
    let y = Axis::new("Standard errors from exact", Scale::Number);
    let mut plot = Plot::new("Each count against the exact answer", turn_axis(&summary.rules), y);
    let residuals = summary.fit.iter().flat_map(|fit| &fit.residuals);
    for kind in &summary.kinds {
        let of_kind = residuals.clone().filter(|residual| kind.ways.contains(&residual.way));
        let dots = of_kind.map(|residual| at(residual.turn as f64, residual.errors));
        plot.add(
            &words::noun(&summary.rules, &kind.kind),
            palette.colour(&kind.kind),
            Style::Dots,
            dots,
        );
    }
    if let Some((first, last)) =
        residuals.map(|residual| residual.turn as f64).minmax().into_option()
    {
        for y in [-1.96, 1.96] {
            plot.add(
                "95% expected within",
                INK,
                Style::Line,
                [at(first - 0.5, y), at(last + 0.5, y)],
            );
        }
    }
    plot
}

pub fn winners(summary: &Summary) -> Plot {
    let x = Axis::new("Winning cards", Scale::Whole);
    let mut plot = Plot::new("How many cards share the prize", x, games_axis());
    let winners = &summary.prize.winners;
    let tallest = winners.iter().map(|(_, share)| share.value).fold(0.0, f64::max);
    let visible = winners.iter().filter(|(_, share)| share.value >= TAIL * tallest).collect_vec();
    if visible.len() > 1 {
        let bars = visible.iter().step_by(visible.len().div_ceil(MOST_BARS));
        plot.add("", GREY, Style::Bars, bars.map(|&&(cards, share)| (cards as f64, share)));
    }
    plot
}

/// By place and not by rank, since even equal cards slope downwards once ranked by their luck.
pub fn cards(deck: &DeckSummary, in_play: usize) -> Plot {
    let y = Axis::new("Share of prizes, ties split (%)", Scale::Percent);
    let mut plot = Plot::new("The cards of the deck", Axis::new("Card", Scale::Whole), y);
    let dots = deck.cards.iter().map(|card| (card.card.place as f64, card.share)).collect_vec();
    let even = dots.iter().map(|&(place, _)| at(place, 1.0 / in_play as f64)).collect_vec();
    plot.add("card", GREY, Style::Dots, dots);
    plot.add("even share", INK, Style::Line, even);
    plot
}
