//! Summaries as one long table, and as JSON. `docs/summaries.md` describes both.

use std::io::{self, Write};

use serde::Serialize;

use super::{Agreement, Figure, Summary};
use crate::csv_file::{Csv, Float};

const COLUMNS: &str = "statistic,of,turn,value,ci_low,ci_high,exact,\
                       game,size,balls,free,ranges,pattern,need,cards,ties,trials,seed";

/// Writes a row for each figure of each summary.
pub fn write_csv<'s>(
    summaries: impl IntoIterator<Item = &'s Summary>,
    out: impl Write,
) -> io::Result<()> {
    let mut csv = Csv::new(COLUMNS, out)?;
    for summary in summaries {
        let (rules, run) = (&summary.rules, summary.run.as_ref());
        let deck = rules.deck.as_ref().map(|hash| format!(" --deck {hash}")).unwrap_or_default();
        let game = (
            format!("{}{deck}", rules.game),
            rules.size.to_string(),
            (rules.balls, rules.free, rules.ranges),
            rules.pattern.to_string(),
            (rules.need, rules.cards, summary.ties),
            (run.map(|run| run.trials), run.and_then(|run| run.seed())),
        );
        for (statistic, of, turn, Figure { value, interval, exact }) in rows(summary) {
            let [low, high] = [0, 1].map(|end| interval.map(|ends| ends[end]));
            let numbers = [Some(value), low, high, exact].map(|number| number.map(Float::new));
            csv.row((statistic, of, turn, numbers, &game))?;
        }
    }
    csv.flush()
}

/// Writes an object whose `summaries` are these, with every field of each.
pub fn write_json<'s>(
    summaries: impl IntoIterator<Item = &'s Summary>,
    mut out: impl Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct File<'s> {
        format: &'static str,
        summaries: Vec<&'s Summary>,
    }
    let file = File { format: "bingosim summary", summaries: summaries.into_iter().collect() };
    serde_json::to_writer_pretty(&mut out, &file)?;
    writeln!(out)
}

/// Each row's `statistic`, `of` and `turn`, and its numbers.
fn rows(summary: &Summary) -> Vec<(&'static str, String, Option<usize>, Figure)> {
    let Summary { kinds, ways, differences, turns, prize, fit, .. } = summary;
    let of = |statistic, of: &dyn ToString, figure| (statistic, of.to_string(), None, figure);
    let single = |statistic, figure| of(statistic, &"", figure);

    let mut rows = Vec::new();
    rows.extend(kinds.iter().map(|kind| of("share", &kind.kind, kind.share)));
    rows.extend(ways.iter().map(|way| of("way_share", &way.location, way.share)));
    rows.extend(differences.iter().map(|pair| of("difference", &pair.name(), pair.per_way)));
    rows.extend([
        single("mean_turn", turns.mean),
        single("sd_turn", turns.deviation),
        single("turn_p05", turns.p05),
        single("median_turn", turns.median),
        single("turn_p95", turns.p95),
    ]);
    let by_turn = turns.chance_by.iter().zip(1..);
    rows.extend(by_turn.map(|(&chance, turn)| ("chance_by", String::new(), Some(turn), chance)));
    rows.extend(turns.for_chance.map(|answer| of("turn_for_chance", &answer.chance, answer.turn)));
    rows.extend([single("mean_winners", prize.mean_winners), single("shared_prize", prize.shared)]);
    if let Some(mine) = prize.mine {
        let figures =
            [("my_win", mine.win), ("my_whole_prize", mine.whole_prize), ("my_part", mine.part)];
        rows.extend(figures.map(|(statistic, figure)| of(statistic, &mine.cards, figure)));
    }
    let p_value = fit.as_ref().and_then(|fit| match fit.agreement {
        Agreement::Impossible => Some(0.0),
        _ => fit.test.map(|test| test.p_value),
    });
    rows.extend(p_value.map(|p_value| single("fit_p_value", Figure::alone(p_value))));
    rows
}
