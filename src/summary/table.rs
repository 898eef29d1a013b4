//! The summary table, which has a row for each figure. `docs/summaries.md` describes it.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;

use super::{Agreement, Figure, GameLength, Summary};
use crate::{
    Spec, Ties,
    csv_file::{Csv, Float},
};

/// The header of the summary table.
pub const COLUMNS: &str = "statistic,of,turn,value,ci_low,ci_high,exact,\
                       game,size,balls,free,ranges,pattern,need,cards,ties,trials,seed";

/// A row's `statistic`, `of` and `turn`, and its numbers.
pub(crate) type FigureRow = (&'static str, String, Option<usize>, Figure);

/// The columns that say which game a figure is of. What is `None` is left empty.
#[derive(Clone, Serialize)]
pub(crate) struct GameColumns {
    pub game: String,
    pub size: String,
    pub balls: usize,
    pub free: bool,
    pub ranges: bool,
    pub pattern: Option<String>,
    pub need: Option<usize>,
    pub cards: usize,
    pub ties: Option<Ties>,
    pub trials: Option<u64>,
    pub seed: Option<u64>,
}

impl GameColumns {
    /// The columns of these rules, with no tie rule, trials or seed.
    pub fn of(rules: &Spec) -> Self {
        Self {
            game: format!("{}{}", rules.game, rules.cards_clause()),
            size: rules.size.to_string(),
            balls: rules.balls,
            free: rules.free,
            ranges: rules.ranges,
            pattern: Some(rules.pattern.to_string()),
            need: Some(rules.need),
            cards: rules.cards,
            ties: None,
            trials: None,
            seed: None,
        }
    }
}

/// Writes the header, and then the rows of each game.
pub(crate) fn write_rows(
    games: &mut dyn Iterator<Item = (GameColumns, Vec<FigureRow>)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut csv = Csv::new(COLUMNS, out)?;
    for (game, rows) in games {
        for (statistic, of, turn, Figure { value, interval, exact }) in rows {
            let [low, high] = [0, 1].map(|end| interval.map(|ends| ends[end]));
            // A figure that has only bounds has no value.
            let value = if value.is_nan() { None } else { Some(value) };
            let numbers = [value, low, high, exact].map(|number| number.map(Float::new));
            csv.row((statistic, of, turn, numbers, &game))?;
        }
    }
    csv.flush()
}

/// Writes a row for each figure of each summary.
pub fn write_csv<'s>(
    summaries: impl IntoIterator<Item = &'s Summary>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut games = summaries.into_iter().map(|summary| (game_columns(summary), rows(summary)));
    write_rows(&mut games, out)
}

fn game_columns(summary: &Summary) -> GameColumns {
    let run = summary.run.as_ref();
    GameColumns {
        ties: Some(summary.ties),
        trials: run.map(|run| run.trials),
        seed: run.and_then(|run| run.seed()),
        ..GameColumns::of(&summary.rules)
    }
}

fn rows(summary: &Summary) -> Vec<FigureRow> {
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

    rows.extend(rare_rows(turns));
    if let Some(mine) = prize.mine {
        for (by, &part) in turns.by.iter().zip(&prize.my_part_by) {
            rows.push(("my_part_by", mine.cards.to_string(), Some(by.turn), part));
        }
    }
    for kind in kinds {
        for on in &kind.on_turn {
            rows.push(("share_on_turn", kind.kind.to_string(), Some(on.turn), on.share));
        }
    }
    rows
}

/// Each turn that a question needed an estimate for, once. An exact one has an interval of no width.
fn rare_rows(turns: &GameLength) -> impl Iterator<Item = FigureRow> {
    let mut rare = BTreeMap::from_iter(turns.by.iter().filter_map(|by| Some((by.turn, by.rare?))));
    if let Some(answer) = turns.for_chance.filter(|answer| answer.is_rare) {
        let turn = answer.turn.value as usize;
        rare.extend([(turn - 1, answer.before), (turn, answer.reached)]);
    }
    rare.into_iter().filter(|&(turn, _)| turn > 0).map(|(turn, chance)| {
        let interval = chance.interval.or(Some([chance.value; 2]));
        ("rare_chance_by", String::new(), Some(turn), Figure { interval, ..chance })
    })
}
