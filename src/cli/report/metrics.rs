//! The figures by which games are compared. Each is a column of the table, and may be a chart.

use bingosim::{
    Kind, Summary,
    summary::{ChanceBy, Figure},
};
use itertools::Itertools;

use super::{
    Axis, Digits, Scale, Study,
    answers::{self, as_asked},
    charts, percent,
    verdicts::has_several_kinds,
    words,
};
use crate::cli::format::{self, capitalised, counted};

pub struct Metric {
    /// The heading of its column.
    pub title: String,
    /// What a reader must know of it, or nothing.
    pub note: String,
    /// The title of its chart, and the axis for its figures.
    pub chart: Option<(String, Axis)>,
    /// The kind whose share it is, with its name in a legend. All such metrics have one chart.
    pub kind: Option<(Kind, String)>,
    /// One for each entry of the study.
    pub readings: Vec<Option<Reading>>,
}

pub struct Reading {
    /// As the table has it.
    pub text: String,
    pub figure: Option<Figure>,
}

impl Metric {
    fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.note = note.into();
        self
    }

    fn chart(&mut self, title: impl Into<String>, y_title: &str, scale: Scale) {
        self.chart = Some((title.into(), Axis::new(y_title, scale)));
    }
}

fn text(text: String) -> Option<Reading> {
    Some(Reading { text, figure: None })
}

fn reading(text: String, figure: Figure) -> Option<Reading> {
    Some(Reading { text, figure: Some(figure) })
}

fn chance(figure: Figure) -> Option<Reading> {
    reading(percent(figure), figure)
}

/// The metrics of a study, as they are listed.
struct List<'s> {
    study: &'s Study,
    metrics: Vec<Metric>,
}

impl List<'_> {
    fn add(&mut self, title: &str, read: &dyn Fn(&Summary) -> Option<Reading>) -> &mut Metric {
        let readings = self.study.summaries().map(read).collect();
        let place = self.metrics.len();
        self.metrics.push(Metric {
            title: title.into(),
            note: String::new(),
            chart: None,
            kind: None,
            readings,
        });
        &mut self.metrics[place]
    }

    fn add_basics(&mut self) {
        let study = self.study;
        // Such as when the balls follow the size.
        let balls_differ = !study.summaries().map(|s| s.rules.balls).all_equal();
        if balls_differ && !study.varies("balls") && !study.varies("game") {
            let title = if study.wording().labelled { "Items" } else { "Balls" };
            self.add(title, &|s| text(s.rules.balls.to_string()));
        }
        if !study.varies("trials") {
            self.add("Trials", &|s| {
                text(s.run.as_ref().map_or("exact".into(), |run| format::power(run.trials)))
            });
        }
        let turn = charts::turn_axis(study.wording()).title.to_lowercase();
        self.add("Mean turn", &|s| {
            reading(Digits::number(s.turns.mean).brief().value(), s.turns.mean)
        })
        .chart("How long a game takes", &format!("Mean {turn}"), Scale::Number);
        self.add("Usual", &|s| text(format!("{}-{}", s.turns.p05.value, s.turns.p95.value)))
            .note("Usual is the turn from the 5th to the 95th percentile.");
        self.add("Shared", &|s| if s.rules.cards > 1 { chance(s.prize.shared) } else { None })
            .note("Shared is the chance that several cards win on the same turn.")
            .chart("How often the prize is shared", "Share of games (%)", Scale::Percent);
    }

    /// A lone kind wins every game, so it has no share to show.
    fn add_kinds(&mut self) {
        let games = self.study.summaries().filter(|summary| has_several_kinds(summary));
        let kinds =
            games.flat_map(|game| game.contenders().map(|share| (&share.kind, &game.rules)));
        for (kind, rules) in kinds.unique_by(|&(kind, _)| kind) {
            let nouns = words::nouns(rules, kind);
            let title = if kind.is_line() { capitalised(&nouns) } else { nouns };
            let metric =
                self.add(&title, &|s| match s.contenders().find(|share| share.kind == *kind) {
                    Some(share) if has_several_kinds(s) => chance(share.share),
                    _ => None,
                });
            metric.note("A kind's share is that of all its ways together.");
            metric.kind = Some((kind.clone(), words::noun(rules, kind)));
        }
    }

    fn add_answers(&mut self) {
        let study = self.study;
        let rules = study.wording();
        let answers = study.summaries().flat_map(|summary| &summary.turns.by);
        let limits = answers.clone().map(|by| by.turn).sorted().dedup().collect_vec();
        for &limit in &limits {
            let metric = self.add(&format!("By {limit}"), &|s| {
                let by = s.turns.by.iter().find(|by| by.turn == limit)?;
                within_a_limit(s, by, by.answer())
            });
            metric.note(
                "Columns that name no limit ignore --by: they are for games played to the end.",
            );
            if limits.last() == Some(&limit) {
                let basis = basis(answers.clone().any(|by| by.turn == limit && by.is_estimated()));
                let title = format!("A bingo within {}{basis}", words::turns(rules, limit));
                metric.chart(title, "Chance (%)", Scale::Percent);
            }
        }
        if let Some(asked) = study.summaries().find_map(|s| s.turns.chance_asked()).map(as_asked) {
            let mut turns = study.summaries().filter_map(|summary| summary.turns.for_chance);
            let basis = basis(turns.clone().any(|answer| answer.is_estimated()));
            let metric = self.add(&format!("Turn for {asked}"), &|s| {
                let Some(answer) = s.turns.for_chance else { return text("?".into()) };
                let mark = if answer.is_estimated() { " *" } else { mark_if_exact(s, answer.turn) };
                reading(answers::turn_in_full(answer.turn, "") + mark, answer.turn)
            });
            let title = format!("The turn for a chance of {asked}{basis}");
            metric.chart(title, &charts::turn_axis(rules).title, Scale::Number);
            if turns.any(|answer| answer.turn.margin() > Some(0.0)) {
                metric.note("Turns in brackets are a 95% interval.");
            }
        }

        let Some(mine) = study.summaries().find_map(|summary| summary.prize.mine) else { return };
        let mut hand = counted(mine.cards, words::card(rules));
        if study.summaries().all(|summary| summary.rules.strips.is_some()) {
            hand += " in whole strips";
        }
        self.add("I win", &|s| chance(s.prize.mine?.win))
            .note(format!("With {hand} picked at random, I win is the chance to win alone or shared, Alone the chance to keep the whole prize, and My part the mean part of it."))
            .chart("My chance to win a game played to the end", "Chance (%)", Scale::Percent);
        self.add("Alone", &|s| text(answers::whole_prize(s.prize.mine?, percent)));
        self.add("My part", &|s| chance(s.prize.mine?.part));
        for limit in limits {
            self.add(&format!("My part by {limit}"), &|s| {
                let (by, &part) =
                    s.turns.by.iter().zip(&s.prize.my_part_by).find(|(by, _)| by.turn == limit)?;
                within_a_limit(s, by, part)
            });
        }
    }
}

/// The metrics that some entry has, in the order of the table.
pub fn of(study: &Study) -> Vec<Metric> {
    let mut list = List { study, metrics: Vec::new() };
    list.add_basics();
    list.add_kinds();
    list.add_answers();
    list.metrics.retain(|metric| metric.readings.iter().any(Option::is_some));
    list.metrics
}

/// A chance that answers `--by`, marked if it is not the run's own count.
fn within_a_limit(summary: &Summary, by: &ChanceBy, chance: Figure) -> Option<Reading> {
    reading(percent(chance) + answers::mark(by) + mark_if_exact(summary, chance), chance)
}

fn mark_if_exact(summary: &Summary, figure: Figure) -> &'static str {
    if summary.run.is_some() && Digits::number(figure).is_exact() { " (exact)" } else { "" }
}

/// What to add to the title of a chart.
fn basis(has_estimates: bool) -> &'static str {
    if has_estimates { " (rare-event estimates)" } else { "" }
}
