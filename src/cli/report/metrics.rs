//! The figures by which games are compared. Each is a column of the table, and may be a chart.

use bingosim::{
    Kind, Spec, Summary,
    summary::{ChanceBy, Figure},
};
use itertools::Itertools;

use self::Metric::*;
use super::{
    Axis, Digits, Scale, Study,
    answers::{self, as_asked},
    charts,
    digits::is_exact,
    percent,
    verdicts::has_several_kinds,
    words,
};
use crate::cli::format::{self, capitalised};

#[derive(Clone, Copy)]
pub enum Metric<'s> {
    Balls,
    Trials,
    MeanTurn,
    UsualTurns,
    SharedPrize,
    ShareOf(&'s Kind),
    /// The answers to `--by` and `--chance`.
    ChanceWithin(usize),
    TurnFor(f64),
    /// The answers to `--mine`.
    MyWin,
    MyWholePrize,
    MyPart,
    MyPartWithin(usize),
}

/// The metrics that some entry has, in the order of the table.
pub fn of(study: &Study) -> Vec<Metric<'_>> {
    let mut metrics = Vec::new();
    // Such as when the balls follow the size.
    let balls_differ = !study.summaries().map(|summary| summary.rules.balls).all_equal();
    if balls_differ && !study.varies("balls") && !study.varies("game") {
        metrics.push(Balls);
    }
    if !study.varies("trials") {
        metrics.push(Trials);
    }
    metrics.extend([MeanTurn, UsualTurns, SharedPrize]);
    let shares = study
        .summaries()
        .filter(|summary| has_shares(study, summary))
        .flat_map(Summary::contenders);
    metrics.extend(shares.map(|share| &share.kind).unique().map(ShareOf));
    let answers = study.summaries().flat_map(|summary| &summary.turns.by);
    let limits = answers.map(|by| by.turn).sorted().dedup();
    metrics.extend(limits.clone().map(ChanceWithin));
    metrics.extend(study.summaries().find_map(|summary| summary.turns.chance_asked()).map(TurnFor));
    metrics.extend([MyWin, MyWholePrize, MyPart]);
    metrics.extend(limits.map(MyPartWithin));
    metrics.retain(|metric| study.summaries().any(|summary| !metric.cell(summary).is_empty()));
    metrics
}

/// Whether the table has the shares of an entry's kinds. A lone kind wins every game, and the
/// shares within different patterns are no comparison.
pub fn has_shares(study: &Study, summary: &Summary) -> bool {
    has_several_kinds(summary) && !study.varies("pattern")
}

impl Metric<'_> {
    /// The heading of its column, and what a reader must know of it, if anything.
    pub fn title_and_note(self, rules: &Spec) -> (String, &'static str) {
        match self {
            Balls => (if rules.labelled { "Items" } else { "Balls" }.into(), ""),
            Trials => ("Trials".into(), ""),
            MeanTurn => ("Mean turn".into(), ""),
            UsualTurns => {
                ("Usual".into(), "Usual is the turn from the 5th to the 95th percentile.")
            }
            SharedPrize => {
                ("Shared".into(), "Shared is the chance that several cards win on the same turn.")
            }
            ShareOf(kind) => {
                let nouns = words::nouns(rules, kind);
                let title = if kind.is_line() { capitalised(&nouns) } else { nouns };
                (title, "A kind's share is that of all its ways together.")
            }
            ChanceWithin(limit) => (
                format!("By {limit}"),
                "Columns that name no limit ignore --by: they are for games played to the end.",
            ),
            TurnFor(chance) => (
                format!("Turn for {}", as_asked(chance)),
                "Any turns in brackets are a 95% interval.",
            ),
            MyWin => (
                "I win".into(),
                "For the cards of --mine, picked at random, I win is the chance to win alone or shared, Alone the chance to keep the whole prize, and My part the mean part of it.",
            ),
            MyWholePrize => ("Alone".into(), ""),
            MyPart => ("My part".into(), ""),
            MyPartWithin(limit) => (format!("My part by {limit}"), ""),
        }
    }

    /// The title of its chart and the axis for its figures, if it has a chart of its own.
    pub fn chart(self, rules: &Spec) -> Option<(String, Axis)> {
        let turn = Axis { scale: Scale::Number, ..charts::turn_axis(rules) };
        let games = charts::games_axis();
        Some(match self {
            MeanTurn => ("How long a game takes, on average".into(), turn),
            SharedPrize => ("How often the prize is shared".into(), games),
            ChanceWithin(limit) => {
                (format!("A bingo within {}", words::turns(rules, limit)), games)
            }
            TurnFor(chance) => (format!("The turn for a chance of {}", as_asked(chance)), turn),
            MyWin => ("How often I win a game played to the end".into(), games),
            _ => return None,
        })
    }

    pub fn figure(self, summary: &Summary) -> Option<Figure> {
        let Summary { turns, prize, .. } = summary;
        Some(match self {
            MeanTurn => turns.mean,
            SharedPrize if summary.rules.cards > 1 => prize.shared,
            ShareOf(kind) => summary.contenders().find(|share| share.kind == *kind)?.share,
            ChanceWithin(_) => self.answer_to_by(summary)?.answer(),
            TurnFor(_) => turns.for_chance?.turn,
            MyWin => prize.mine?.win,
            MyWholePrize => prize.mine?.whole_prize,
            MyPart => prize.mine?.part,
            MyPartWithin(limit) => {
                *prize.my_part_by.get(turns.by.iter().position(|by| by.turn == limit)?)?
            }
            _ => return None,
        })
    }

    /// As the table has it, marked if it is not the run's own count. It is empty if unknown.
    pub fn cell(self, summary: &Summary) -> String {
        let Summary { turns, run, .. } = summary;
        let figure = self.figure(summary);
        let text = match self {
            Balls => summary.rules.balls.to_string(),
            Trials => run.as_ref().map_or("exact".into(), |run| format::power(run.trials)),
            MeanTurn => Digits::number(turns.mean).brief().value(),
            UsualTurns => format!("{}-{}", turns.p05.value, turns.p95.value),
            TurnFor(_) => figure.map_or("?".into(), |turn| answers::turn_in_full(turn, "")),
            _ => figure.map(percent).unwrap_or_default(),
        };
        let is_an_answer = matches!(self, ChanceWithin(_) | TurnFor(_) | MyPartWithin(_));
        let mark = if text.is_empty() {
            ""
        } else if self.answer_to_by(summary).is_some_and(|by| by.trials_needed.is_some()) {
            " ?"
        } else if self.is_estimated(summary) {
            " *"
        } else if is_an_answer && run.is_some() && figure.is_some_and(is_exact) {
            " (exact)"
        } else {
            ""
        };
        text + mark
    }

    /// Whether its figure is a rare-event estimate.
    pub fn is_estimated(self, summary: &Summary) -> bool {
        match self {
            TurnFor(_) => summary.turns.for_chance.is_some_and(|answer| answer.is_estimated()),
            _ => self.answer_to_by(summary).is_some_and(ChanceBy::is_estimated),
        }
    }

    /// The answer to `--by` on which it rests.
    fn answer_to_by(self, summary: &Summary) -> Option<&ChanceBy> {
        let (ChanceWithin(limit) | MyPartWithin(limit)) = self else { return None };
        summary.turns.by.iter().find(|by| by.turn == limit)
    }
}
