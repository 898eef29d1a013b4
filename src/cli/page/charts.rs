//! What each chart of one summary shows.

use bingosim::{
    Kind, Spec, Summary,
    summary::{Evidence, Figure, Outlook, ShareOnTurn},
};
use itertools::Itertools;

use super::{
    answer,
    axis::Scale,
    marks::{Marks, Point},
    palette::{ALL_GAMES, ASKED, ESTIMATED, FAINT, INK, Palette},
    plot::Plot,
    shapes::{MOST_VALUES, annotate, bar, bar_chart, line, whiskers},
};
use crate::cli::{
    format::capitalised,
    summary::{answers::ESTIMATE, kinds, words},
};

pub const SHARE: &str = "Share of games (%)";
/// The chance at each end of the turns that a chart leaves out.
pub const TAIL: f64 = 1e-4;
/// A share of fewer games than this would be mostly noise.
const ENOUGH_FOR_A_DOT: f64 = 50.0;
const MOST_BARS: usize = 200;
/// The odds of a jackpot are shown down to this, or further if they were asked for.
const LONGEST_ODDS: f64 = 1e-7;

pub fn turn_axis(rules: &Spec) -> (&'static str, Scale) {
    (if rules.labelled { "Turn (calls)" } else { "Turn (balls drawn)" }, Scale::Whole)
}

/// The axis for shares of ways and kinds, which are not shares of games where they overlap.
pub fn share_axis(overlaps: bool) -> &'static str {
    if overlaps { "Ways per game, overlapping (%)" } else { SHARE }
}

/// Dots and not bars, so that the axis need not start at zero.
pub fn ways(summary: &Summary, palette: &Palette) -> Option<Plot> {
    let (rules, unit) = (&summary.rules, kinds::unit(summary));
    let (mut names, mut shares, mut dots) = (Vec::new(), Vec::new(), Vec::new());
    for kind in summary.contenders() {
        let ways = kind.ways.iter().map(|&way| &summary.ways[way]);
        for way in ways.filter(|way| way.outlook != Outlook::Never) {
            let x = names.len() as f64;
            names.push(words::location(rules, way));
            shares.push((x, way.share));
            dots.push((&kind.kind, (x, 100.0 * way.share.value)));
        }
    }
    let title = format!("How often each {unit} {}", words::wins(rules));
    let mut plot =
        Plot::new(title, (&capitalised(unit), Scale::Names(names)), (SHARE, Scale::Close));
    for of_kind in dots.chunk_by(|a, b| a.0 == b.0) {
        let (kind, dots) = (of_kind[0].0, of_kind.iter().map(|dot| dot.1).collect());
        plot.add(words::noun(rules, kind), palette.colour(kind), Marks::Dots(dots));
    }
    annotate(&mut plot, &shares, INK);
    (shares.len() > 1).then_some(plot)
}

pub fn kinds(summary: &Summary, palette: &Palette) -> Option<Plot> {
    let bars = summary.contenders().map(|kind| {
        let name = words::counted_ways(&summary.rules, &kind.kind, kind.ways.len());
        (name, palette.colour(&kind.kind), kind.share)
    });
    let title = format!("How often each kind {}, in all", words::wins(&summary.rules));
    let axes = ["Kind", share_axis(summary.shares_overlap())];
    kinds::has_rivals(summary).then(|| bar_chart(&title, axes, &bars.collect_vec()))
}

/// The exact shares over all but the rarest turns, and the run's where it saw enough games.
pub fn kinds_on_turn(summary: &Summary, palette: &Palette) -> Option<Plot> {
    let (rules, turns) = (&summary.rules, &summary.turns);
    let title = match rules.need {
        1 => "What wins the games that end on each turn",
        _ => "What is finished last, by the turn of the bingo",
    };
    let y = if summary.shares_overlap() { share_axis(true) } else { "Share of those games (%)" };
    let mut plot = Plot::new(title, turn_axis(rules), (y, Scale::FromZero));
    let games = |turn| {
        summary.run.as_ref().map_or(0.0, |run| run.trials as f64 * turns.chance_on(turn).value)
    };
    let span = turns.span(LONGEST_ODDS);
    for kind in summary.contenders() {
        let (name, colour) = (words::noun(rules, &kind.kind), palette.colour(&kind.kind));
        let shares = kind.on_turn.iter().filter(|on| span.contains(&on.turn));
        let exact = |on: &ShareOnTurn| Some((on.turn as f64, 100.0 * on.share.exact?));
        let exact = shares.clone().filter_map(exact).collect_vec();
        let seen = shares.filter(|on| games(on.turn) >= ENOUGH_FOR_A_DOT);
        let seen = seen.map(|on| (on.turn as f64, on.share)).collect_vec();
        let dots = seen.iter().map(|&(x, share)| (x, 100.0 * share.value)).collect();
        // Columns often win exactly as often as rows, which must show from under them.
        let is_open = kind.kind == Kind::Col;
        let exact = if is_open { Marks::Dashed(exact) } else { line(exact) };
        plot.add(&name, colour, Marks::Dots(dots));
        plot.add(if seen.is_empty() { &name } else { "exact" }, colour, exact);
        plot.add("95% interval", colour, whiskers(&seen, 100.0));
    }
    (kinds::has_rivals(summary) && !plot.is_empty()).then_some(plot)
}

pub fn turns(summary: &Summary, palette: &Palette) -> Option<Plot> {
    // The bars are stacked, so each game can count only once.
    let note = match kinds::has_rivals(summary) {
        true if summary.shares_overlap() => " (kinds under fair ties)",
        true if summary.rules.need > 1 => ", by the way finished last",
        _ => "",
    };
    let title = format!("When the first bingo comes{note}");
    let mut plot = Plot::new(title, turn_axis(&summary.rules), (SHARE, Scale::FromZero));
    let (span, mut stacked) = (summary.turns.span(TAIL), vec![0.0; summary.rules.balls]);
    for kind in &summary.kinds {
        let stack = |turn: usize| {
            let (bottom, height) = (stacked[turn - 1], 100.0 * kind.by_turn[turn - 1]);
            stacked[turn - 1] += height;
            (height > 0.0).then(|| bar(turn as f64, 1.0, bottom, bottom + height))
        };
        let bars = Marks::Bars(span.clone().filter_map(stack).collect());
        plot.add(words::noun(&summary.rules, &kind.kind), palette.colour(&kind.kind), bars);
    }
    let exact = |turn: usize| Some((turn as f64, 100.0 * summary.turns.chance_on(turn).exact?));
    plot.add(
        "exact",
        INK,
        line(span.clone().filter_map(exact).filter(|_| summary.run.is_some()).collect()),
    );
    let value = |turn: usize| {
        let share = 100.0 * summary.turns.chance_on(turn).value;
        let text = match share {
            ..=0.5 => "<1".into(),
            99.5.. => ">99".into(),
            _ => format!("{share:.0}"),
        };
        ((turn as f64, share), text)
    };
    let has_room = span.clone().count() <= MOST_VALUES;
    plot.add("", INK, Marks::Texts(span.clone().filter(|_| has_room).map(value).collect()));
    (span.count() > 1).then_some(plot)
}

pub fn odds_plot(rules: &Spec) -> Plot {
    Plot::new("Odds of a bingo by each turn", turn_axis(rules), ("Odds (log scale)", Scale::Odds))
}

/// The chance by each turn, from long odds to near certainty and over all that was asked.
pub fn odds_curve(summary: &Summary, pick: impl Fn(&Figure) -> Option<f64>) -> Vec<Point> {
    let turns = &summary.turns;
    let asked = turns
        .by
        .iter()
        .map(|by| by.turn)
        .chain(turns.for_chance.map(|asked| asked.turn.best().value as usize));
    let (first, last) = asked.minmax().into_option().unwrap_or((usize::MAX, 0));
    let chances = (1..=last.max(*turns.span(0.01).end())).zip(&turns.chance_by);
    let shown = |(turn, by): (usize, &Figure)| {
        let chance =
            pick(by).filter(|&chance| chance >= LONGEST_ODDS || turn >= first && chance > 0.0)?;
        Some((turn as f64, chance))
    };
    chances.filter_map(shown).collect()
}

pub fn odds(summary: &Summary) -> Plot {
    let (mut plot, turns) = (odds_plot(&summary.rules), &summary.turns);
    plot.add("exact", INK, line(odds_curve(summary, |by| by.exact)));
    let seen = odds_curve(summary, |by| by.interval.map(|_| by.value));
    let figures =
        seen.iter().map(|&(turn, _)| (turn, turns.chance_by[turn as usize - 1])).collect_vec();
    plot.add("simulated", ALL_GAMES, Marks::Dots(seen));
    plot.add("95% interval", ALL_GAMES, whiskers(&figures, 1.0));

    let at = |turn: f64, chance: Figure| Some((turn, chance.best().value)).filter(|at| at.1 > 0.0);
    for (name, is_estimated) in [("--by", false), (ESTIMATE, true)] {
        let answers = turns.by.iter().filter(|by| by.is_estimated() == is_estimated);
        let dots = answers.filter_map(|by| at(by.turn as f64, by.answer())).collect();
        plot.add(name, if is_estimated { ESTIMATED } else { ASKED }, Marks::Dots(dots));
    }
    let reached = turns.for_chance.and_then(|asked| {
        let turn = asked.turn.best().value;
        at(turn, if asked.is_rare { asked.reached } else { turns.chance_by[turn as usize - 1] })
    });
    plot.add("--chance", ASKED, Marks::Rings(Vec::from_iter(reached)));
    plot.answers = answer::asked_of_turns(summary);
    plot
}

/// How far each count is from its exact value, where enough games are expected to tell.
pub fn residuals(summary: &Summary, palette: &Palette) -> Option<Plot> {
    let residuals = &summary.fit.as_ref()?.residuals;
    let y = ("Standard errors from exact", Scale::Close);
    let mut plot = Plot::new("Each count against the exact answer", turn_axis(&summary.rules), y);
    for kind in &summary.kinds {
        let of_kind = residuals.iter().filter(|residual| kind.ways.contains(&residual.way));
        let dots =
            Marks::Dots(of_kind.map(|residual| (residual.turn as f64, residual.errors)).collect());
        plot.add(words::noun(&summary.rules, &kind.kind), palette.colour(&kind.kind), dots);
    }
    let (first, last) = (residuals.first()?.turn as f64, residuals.last()?.turn as f64);
    let band = [-1.96, 1.96].map(|y| vec![(first - 0.5, y), (last + 0.5, y)]);
    plot.add("95% expected within", INK, Marks::Lines(band.into()));
    Some(plot)
}

pub fn winners(summary: &Summary) -> Option<Plot> {
    let tallest = summary.prize.winners.iter().map(|(_, share)| share.value).fold(0.0, f64::max);
    let visible = summary.prize.winners.iter().filter(|(_, share)| share.value >= 1e-4 * tallest);
    let step = visible.clone().count().div_ceil(MOST_BARS).max(1);
    let shares =
        visible.step_by(step).map(|&(winners, share)| (winners as f64, share)).collect_vec();
    let mut plot = Plot::new(
        "How many cards share the prize",
        ("Winning cards", Scale::Whole),
        (SHARE, Scale::FromZero),
    );
    let bars = shares.iter().map(|&(x, share)| bar(x, 1.0, 0.0, 100.0 * share.value));
    plot.add("", ALL_GAMES, Marks::Bars(bars.collect()));
    annotate(&mut plot, &shares, INK);
    (shares.len() > 1).then_some(plot)
}

pub fn cards(summary: &Summary) -> Option<Plot> {
    let deck = summary.deck.as_ref()?;
    let shares = deck.cards.iter().map(|card| (card.rank as f64, card.share)).collect_vec();
    // Even equal cards slope downwards once they are ranked by their luck.
    let note = if deck.evidence == Evidence::Strong { "" } else { " (the slope may be chance)" };
    let mut plot = Plot::new(
        format!("The cards of the deck{note}"),
        ("Card, from best to worst", Scale::Whole),
        ("Share of prizes, ties split (%)", Scale::Close),
    );
    annotate(&mut plot, &shares, FAINT);
    let cards = summary.rules.cards as f64;
    plot.add("even share", INK, line(vec![(0.5, 100.0 / cards), (cards + 0.5, 100.0 / cards)]));
    plot.add(
        "card",
        ALL_GAMES,
        Marks::Dots(shares.iter().map(|&(x, share)| (x, 100.0 * share.value)).collect()),
    );
    Some(plot)
}
