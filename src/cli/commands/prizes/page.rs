//! The prizes of an evening as a web page, and their figure.

use bingosim::{
    prizes::{Payout, PrizeSummary},
    stats::Estimate,
};
use itertools::Itertools;
use maud::html;

use super::text::{self as evening, money};
use crate::cli::format::shown;
use crate::cli::page::{
    frame::{self, figures, list, opening, reproduction, table},
    palette::ALL_GAMES,
    plot::{self, Plot},
    shapes::bar_chart,
};

/// The most bars that have room for their names.
const MOST_BARS: usize = 8;

pub fn html(summary: &PrizeSummary, command: &str) -> String {
    let payout = summary.payout.as_ref().map(|payout| evening::payout(summary, payout));
    let topics = payout.iter().flatten().map(|it| format!("{}.", it.trim_end_matches('.')));
    let players = evening::one_player(summary);
    let body = html! {
        (opening(&topics.collect_vec(), &evening::terms(summary)))
        (figures(plots(summary)))
        h2 { "The prizes" }
        (table(&evening::chances(summary)))
        @for note in evening::rare_note(summary) { p.note { (note) } }
        @if let Some(when_won) = evening::when_won(summary) { (table(&when_won)) }
        h2 { "The players" }
        p { (players[0]) }
        (list(&players[1..]))
        @for line in evening::all_players(summary) { p { (line) } }
        (reproduction(command))
    };
    frame::page(&evening::title(summary), body)
}

pub fn figure(summary: &PrizeSummary) -> String {
    let heading = [vec![evening::title(summary)], evening::terms(summary)].concat();
    plot::sheet(&heading, &plots(summary)).into_string()
}

fn plots(summary: &PrizeSummary) -> Vec<Plot> {
    let won = summary.prizes.iter().map(|prize| (shown(&prize.name), ALL_GAMES, prize.won));
    let won = bar_chart("How often each prize is won", ["Prize", "% of games"], &won.collect_vec());
    let paid = summary.payout.as_ref().map(|payout| what_a_game_pays(payout, summary.trials));
    paid.into_iter().chain([won]).collect()
}

/// A bar for each amount, or for each of a few equal ranges if the amounts are many.
fn what_a_game_pays(payout: &Payout, trials: u64) -> Plot {
    let amounts = &payout.amounts;
    let (least, most) = (amounts[0].0, amounts[amounts.len() - 1].0);
    let range_of =
        |paid: f64| ((paid - least) / (most - least) * (MOST_BARS as f64 - 0.001)) as usize;
    let share_a_bar = |a: &(f64, f64), b: &(f64, f64)| {
        amounts.len() > MOST_BARS && range_of(a.0) == range_of(b.0)
    };
    let bar = |group: &[(f64, f64)]| {
        let name = [group[0].0, group[group.len() - 1].0].map(money).iter().dedup().join("-");
        let games = group.iter().map(|(_, share)| share * trials as f64).sum::<f64>().round();
        (name, ALL_GAMES, Estimate::share(games as u64, trials).into())
    };
    let bars = amounts.chunk_by(share_a_bar).map(bar).collect_vec();
    bar_chart("What the played games paid", ["Paid in a game", "% of games"], &bars)
}
