//! What each chart of one summary shows.

use bingosim::{
    Summary, Ties,
    summary::{Evidence, Figure},
};
use itertools::Itertools;

use super::{
    answer,
    axis::Scale,
    marks::{Marks, Point},
    palette::{ALL_GAMES, ASKED, FAINT, INK, Palette},
    plot::Plot,
    shapes::{MOST_VALUES, annotate, bar, bar_chart, line, whiskers},
};
use crate::cli::{format::capitalised, summary::kinds};

pub const SHARE: &str = "Share of games (%)";
pub const TURN: (&str, Scale) = ("Turn (balls drawn)", Scale::Whole);
/// The chance at each end of the turns that a chart leaves out.
pub const TAIL: f64 = 1e-4;
const MOST_BARS: usize = 200;
/// The odds of a jackpot are shown down to this, or further if they were asked for.
const LONGEST_ODDS: f64 = 1e-7;

/// Dots and not bars, so that the axis need not start at zero.
pub fn ways(summary: &Summary, palette: &Palette) -> Option<Plot> {
    let order = summary.kinds.iter().flat_map(|kind| &kind.ways).map(|&way| &summary.ways[way]);
    let (unit, names) =
        (kinds::unit(summary), order.clone().map(|way| way.location.clone()).collect());
    let x = (&*capitalised(unit), Scale::Names(names));
    let mut plot = Plot::new(format!("How often each {unit} wins"), x, (SHARE, Scale::Close));
    let shares = (0..).map(f64::from).zip(order.map(|way| way.share)).collect_vec();
    let mut dots = shares.iter().map(|&(x, share)| (x, 100.0 * share.value));
    for kind in &summary.kinds {
        let dots = Marks::Dots(dots.by_ref().take(kind.ways.len()).collect());
        plot.add(kinds::noun(&kind.kind), palette.colour(&kind.kind), dots);
    }
    annotate(&mut plot, &shares, INK);
    (shares.len() > 1).then_some(plot)
}

pub fn kinds(summary: &Summary, palette: &Palette) -> Option<Plot> {
    let bars = summary.kinds.iter().map(|kind| {
        (kinds::counted_ways(&kind.kind, kind.ways.len()), palette.colour(&kind.kind), kind.share)
    });
    let plot = bar_chart("How often each kind wins, in all", ["Kind", SHARE], &bars.collect_vec());
    (summary.kinds.len() > 1).then_some(plot)
}

pub fn turns(summary: &Summary, palette: &Palette) -> Option<Plot> {
    // The bars are stacked, so each game can count only once.
    let is_split = summary.ties == Ties::All && summary.kinds.len() > 1;
    let note = if is_split { " (kinds under fair ties)" } else { "" };
    let mut plot =
        Plot::new(format!("When the first bingo comes{note}"), TURN, (SHARE, Scale::FromZero));
    let (span, mut stacked) = (summary.turns.span(TAIL), vec![0.0; summary.rules.balls]);
    for kind in &summary.kinds {
        let stack = |turn: usize| {
            let (bottom, height) = (stacked[turn - 1], 100.0 * kind.by_turn[turn - 1]);
            stacked[turn - 1] += height;
            (height > 0.0).then(|| bar(turn as f64, 1.0, bottom, bottom + height))
        };
        let bars = Marks::Bars(span.clone().filter_map(stack).collect());
        plot.add(kinds::noun(&kind.kind), palette.colour(&kind.kind), bars);
    }
    let exact = |turn: usize| Some((turn as f64, 100.0 * summary.turns.chance_on(turn).exact?));
    plot.add(
        "exact",
        INK,
        line(span.clone().filter_map(exact).filter(|_| summary.run.is_some()).collect()),
    );
    let value = |turn: usize| {
        let share = 100.0 * summary.turns.chance_on(turn).value;
        ((turn as f64, share), if share < 0.5 { "<1".into() } else { format!("{share:.0}") })
    };
    let has_room = span.clone().count() <= MOST_VALUES;
    plot.add("", INK, Marks::Texts(span.clone().filter(|_| has_room).map(value).collect()));
    (span.count() > 1).then_some(plot)
}

pub fn odds_plot() -> Plot {
    Plot::new("Odds of a bingo by each turn", TURN, ("Odds (log scale)", Scale::Odds))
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
    let (mut plot, turns) = (odds_plot(), &summary.turns);
    plot.add("exact", INK, line(odds_curve(summary, |by| by.exact)));
    let seen = odds_curve(summary, |by| by.interval.map(|_| by.value));
    let figures =
        seen.iter().map(|&(turn, _)| (turn, turns.chance_by[turn as usize - 1])).collect_vec();
    plot.add("simulated", ALL_GAMES, Marks::Dots(seen));
    plot.add("95% interval", ALL_GAMES, whiskers(&figures, 1.0));

    let best = |chance: Figure| Some(chance.best().value).filter(|&chance| chance > 0.0);
    let at = |turn: usize| Some((turn as f64, best(turns.chance_by[turn - 1])?));
    plot.add("--by", ASKED, Marks::Dots(turns.by.iter().filter_map(|by| at(by.turn)).collect()));
    let reached = turns.for_chance.and_then(|asked| at(asked.turn.best().value as usize));
    plot.add("--chance", ASKED, Marks::Rings(Vec::from_iter(reached)));
    plot.answers = answer::asked_of_turns(summary);
    plot
}

/// How far each count is from its exact value, where enough games are expected to tell.
pub fn residuals(summary: &Summary, palette: &Palette) -> Option<Plot> {
    let residuals = &summary.fit.as_ref()?.residuals;
    let y = ("Standard errors from exact", Scale::Close);
    let mut plot = Plot::new("Each count against the exact answer", TURN, y);
    for kind in &summary.kinds {
        let of_kind = residuals.iter().filter(|residual| kind.ways.contains(&residual.way));
        let dots =
            Marks::Dots(of_kind.map(|residual| (residual.turn as f64, residual.errors)).collect());
        plot.add(kinds::noun(&kind.kind), palette.colour(&kind.kind), dots);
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
        (SHARE, Scale::Close),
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
