//! What each chart of one game shows. A chart with no series is not painted.

use bingosim::{
    Kind, Spec, Summary,
    summary::{DeckSummary, Outlook},
};
use itertools::Itertools;

use super::{
    Axis, Plot, Scale, Style,
    answers::ESTIMATE,
    plot::{GREY, INK, Palette, RED, SERIES, at},
    verdicts::{self, has_several_kinds},
    words,
};
use crate::cli::format::capitalised;

/// The chance at each end of the turns that a chart leaves out, as too rare to matter.
pub const TAIL: f64 = 1e-4;
/// A share of fewer games than this would be mostly noise.
const ENOUGH_FOR_A_SHARE: f64 = 50.0;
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
    let unit = verdicts::line_or_way(summary);
    let title = format!("How often each {unit} {}{}", words::wins(rules), exact_suffix(summary));
    let mut plot = Plot::new(title, Axis::new(capitalised(unit), Scale::Whole), games_axis());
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
    let title = format!(
        "How often each kind {}, in all{}",
        words::wins(&summary.rules),
        exact_suffix(summary)
    );
    Plot::bars(&title, "Kind", share_axis(summary.shares_overlap()), bars.collect())
}

/// Exact shares, or else the run's where it saw enough games.
pub fn kinds_on_turn(summary: &Summary, palette: &Palette) -> Plot {
    let Summary { rules, turns, .. } = summary;
    let title =
        format!("What {}, by the turn of the bingo{}", words::wins(rules), exact_suffix(summary));
    let mut plot = Plot::new(title, turn_axis(rules), share_axis(summary.shares_overlap()));
    let span = match (&summary.run, &summary.fit) {
        (Some(run), None) => turns.span((ENOUGH_FOR_A_SHARE / run.trials as f64).max(TAIL)),
        _ => turns.span(TAIL),
    };
    for kind in summary.contenders() {
        let shares = kind.on_turn.iter().filter(|on| span.contains(&on.turn));
        let points = shares.map(|on| (on.turn as f64, on.share.best()));
        plot.add(
            &words::noun(rules, &kind.kind),
            palette.colour(&kind.kind),
            styles(&kind.kind)[0],
            points,
        );
    }
    plot
}

/// What a title adds if its chart shows exact values though there is a run.
fn exact_suffix(summary: &Summary) -> &'static str {
    if summary.fit.is_some() { " (exact)" } else { "" }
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
    // Bars are stacked by painting over: each kind's is as tall as it and all later kinds together.
    for (place, kind) in summary.contenders().enumerate() {
        let stacked = summary.contenders().skip(place);
        let bars = span
            .clone()
            .map(|turn| at(turn as f64, stacked.clone().map(|it| it.by_turn[turn - 1]).sum()));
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

/// The chance by each turn, from long odds to near certainty and over all that was asked.
pub fn odds(summary: &Summary) -> Plot {
    let turns = &summary.turns;
    let asked_by = turns.by.iter().map(|by| (by.turn, by.answer(), by.is_estimated()));
    let asked_chance =
        turns.for_chance.map(|it| (it.turn.value as usize, it.reached, it.is_estimated()));
    let asked = asked_by.chain(asked_chance);
    let turns_asked = asked.clone().map(|(turn, ..)| turn);
    let first_asked = turns_asked.clone().min().unwrap_or(usize::MAX);
    let last = turns_asked.fold(*turns.span(0.01).end(), usize::max);

    let y = Axis::new("Odds (log scale)", Scale::Odds);
    let title = format!("Odds of a bingo by each turn{}", exact_suffix(summary));
    let mut plot = Plot::new(title, turn_axis(&summary.rules), y);
    let chances = (1..=last).zip(turns.chance_by.iter().map(|chance| chance.best()));
    let shown = chances.filter(|&(turn, chance)| {
        chance.value > if turn < first_asked { LONGEST_ODDS } else { 0.0 }
    });
    plot.add("", GREY, Style::Line, shown.map(|(turn, chance)| (turn as f64, chance)));
    for (turn, chance, is_estimated) in asked {
        let (name, colour) = if is_estimated { (ESTIMATE, SERIES[1]) } else { ("asked for", RED) };
        if chance.best().value > 0.0 {
            plot.add(name, colour, Style::Dots, [at(turn as f64, chance.best().value)]);
        }
    }
    plot
}

pub fn winners(summary: &Summary) -> Plot {
    let x = Axis::new("Winning cards", Scale::Whole);
    let mut plot = Plot::new(
        format!("How many cards share the prize{}", exact_suffix(summary)),
        x,
        games_axis(),
    );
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
