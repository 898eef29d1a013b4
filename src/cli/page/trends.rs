//! Charts of several summaries, against what varies between them.

use bingosim::{Kind, Summary, summary::Figure};
use itertools::Itertools;

use super::{
    axis::Scale,
    charts::{self, SHARE, TAIL, turn_axis},
    marks::Marks,
    palette::{ALL_GAMES, Colour, INK, Palette, SERIES},
    plot::Plot,
    shapes::{line, whiskers},
};
use crate::cli::summary::{
    Digits, Study, answers::as_asked, comparison, grouped, kinds, percent, words,
};

/// Numbers that span this factor are put on a logarithmic axis.
const WIDE: f64 = 30.0;
/// The most points that have room for their values.
const MOST_VALUES: usize = 8;

type Pick<'a> = &'a dyn Fn(&Summary) -> Option<Figure>;

/// The entries along one of the things that vary, in a series for each value of the others.
struct Trend<'s> {
    title: String,
    scale: Scale,
    y_scale: Scale,
    /// Whether the values have an order, so that a line may join them.
    is_ordered: bool,
    series: Vec<(String, Vec<(f64, &'s Summary)>)>,
    /// What the titles must say if some series are left out.
    caveat: String,
}

impl<'s> Trend<'s> {
    fn of(study: &'s Study) -> Self {
        let values =
            |place: usize| study.entries.iter().map(move |entry| &entry.values[place]).unique();
        let along =
            (0..study.varied.len()).rev().max_by_key(|&place| values(place).count()).unwrap_or(0);
        let (name, names) = (study.varied[along].as_str(), values(along).cloned().collect_vec());
        let is_number = ["cards", "strips", "balls", "need", "trials"].contains(&name);
        let place = |value: &String| match value.parse() {
            Ok(number) if is_number => number,
            _ => names.iter().position(|name| name == value).unwrap_or(0) as f64,
        };
        let points = study.entries.iter().map(|entry| {
            (study.label_without(entry, Some(along)), (place(&entry.values[along]), &entry.summary))
        });
        let mut series = grouped(points.collect());
        series.iter_mut().for_each(|(_, points)| points.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let caveat = match series.len() {
            all if all > SERIES.len() => format!(" (first {} of {all})", SERIES.len()),
            _ => String::new(),
        };
        series.truncate(SERIES.len());
        let (least, most) = names.iter().map(place).minmax().into_option().unwrap_or((1.0, 1.0));
        let (scale, note) = match is_number {
            true if most >= WIDE * least => (Scale::Logarithmic, " (log scale)"),
            true => (Scale::Whole, ""),
            false => (Scale::Names(names), ""),
        };
        // Runs of one game differ too little to show on an axis from zero.
        let is_same_game = study.varied.iter().all(|name| name == "seed" || name == "trials");
        Self {
            title: study.title(name) + note,
            y_scale: if is_same_game { Scale::Close } else { Scale::FromZero },
            scale,
            is_ordered: is_number || name == "size",
            series,
            caveat,
        }
    }

    fn plot(&self, title: &str, y: &str) -> Plot {
        Plot::new(title, (&self.title, self.scale.clone()), (y, self.y_scale.clone()))
    }

    /// Draws one figure of each point, in percent if the y axis says so.
    /// A series that is open lets an equal one show from under it.
    fn draw(
        &self,
        plot: &mut Plot,
        (name, colour, is_open): (&str, Colour, bool),
        points: &[(f64, &Summary)],
        pick: Pick,
    ) -> Vec<(f64, Figure)> {
        let scale = if plot.y.0.contains('%') { 100.0 } else { 1.0 };
        let figures =
            points.iter().filter_map(|&(x, summary)| Some((x, pick(summary)?))).collect_vec();
        let dots = figures.iter().map(|&(x, figure)| (x, scale * figure.value)).collect_vec();
        let joined = if self.is_ordered { dots.clone() } else { Vec::new() };
        let (line, dots) = match is_open {
            true => (Marks::Dashed(joined), Marks::Rings(dots)),
            false => (Marks::Lines(vec![joined]), Marks::Dots(dots)),
        };
        plot.add("", colour, line);
        plot.add("", colour, whiskers(&figures, scale));
        plot.add(name, colour, dots);
        figures
    }

    /// One figure in every series, unless no point has it.
    fn chart(&self, title: &str, y: &str, pick: Pick) -> Option<Plot> {
        let mut plot = self.plot(&format!("{title}{}", self.caveat), y);
        if let [(_, only)] = &self.series[..] {
            let figures = self.draw(&mut plot, ("", ALL_GAMES, false), only, pick);
            let written = figures.iter().map(|&(x, figure)| match y.contains('%') {
                true => ((x, 100.0 * figure.value), percent(figure)),
                false => ((x, figure.value), Digits::number(figure).brief().value()),
            });
            plot.add(
                "",
                INK,
                Marks::Texts(written.filter(|_| only.len() <= MOST_VALUES).collect()),
            );
        } else {
            for ((name, points), colour) in self.series.iter().zip(SERIES) {
                self.draw(&mut plot, (name, colour, false), points, pick);
            }
        }
        Some(plot).filter(|plot| !plot.is_empty())
    }

    /// A chart of the kinds for each series that has several.
    fn shares(&self, study: &Study, palette: &Palette) -> Vec<Plot> {
        let chart = |(name, points): &(String, Vec<(f64, &Summary)>)| {
            let gap = if name.is_empty() { "" } else { ": " };
            let any = |test: fn(&Summary) -> bool| points.iter().any(|(_, summary)| test(summary));
            let wins = if any(|s| s.rules.need > 1) { "is finished last" } else { "wins" };
            let y = charts::share_axis(any(Summary::shares_overlap));
            let mut plot = self.plot(&format!("What {wins}{gap}{name}"), y);
            for (kind, rules) in kinds::rivals(&mut study.summaries()) {
                let share = |summary: &Summary| comparison::share_among_rivals(summary, kind);
                // Columns often win exactly as often as rows.
                let look = (&*words::noun(rules, kind), palette.colour(kind), *kind == Kind::Col);
                self.draw(&mut plot, look, points, &share);
            }
            plot
        };
        // One game of several kinds among games of one kind is no trend, and the table has it.
        let has_trend = |(_, points): &&(String, Vec<(f64, &Summary)>)| {
            let rivalled = points.iter().filter(|(_, summary)| kinds::has_rivals(summary));
            rivalled.count() >= points.len().min(2)
        };
        self.series.iter().filter(has_trend).map(chart).filter(|plot| !plot.is_empty()).collect()
    }
}

/// The length of a game, the shared prize, what wins, what was asked, and the turns of each entry
/// if they are few.
pub fn all(study: &Study, palette: &Palette) -> Vec<Plot> {
    let (trend, chance, rules) = (Trend::of(study), "Chance (%)", study.wording());
    let turn = turn_axis(rules).0;
    let mut plots = Vec::new();
    let mean_turn = format!("Mean {}", turn.to_lowercase());
    plots.extend(trend.chart("How long a game takes", &mean_turn, &|s| Some(s.turns.mean)));
    plots.extend(trend.chart("How often the prize is shared", SHARE, &comparison::shared_prize));
    plots.extend(trend.shares(study, palette));

    if let Some(&limit) = comparison::turns_asked(study).last() {
        let basis =
            comparison::basis(study, &|s| Some(comparison::chance_by(s, limit)?.is_estimated()));
        let title = format!("A bingo within {}{basis}", words::turns(rules, limit));
        plots.extend(
            trend.chart(&title, chance, &|s| Some(comparison::chance_by(s, limit)?.answer())),
        );
    }
    if let Some(asked) = comparison::chance_asked(study) {
        let basis = comparison::basis(study, &|s| Some(s.turns.for_chance?.is_estimated()));
        let title = format!("The turn for a chance of {}{basis}", as_asked(asked));
        plots.extend(trend.chart(&title, turn, &|s| Some(s.turns.for_chance?.turn)));
    }
    plots.extend(
        trend.chart("My chance to win a game played to the end", chance, &|s| {
            Some(s.prize.mine?.win)
        }),
    );

    // With several series, their colours are taken.
    if trend.series.len() == 1 && study.entries.len() <= SERIES.len() {
        let mut turns =
            Plot::new("When the first bingo comes", turn_axis(rules), (SHARE, Scale::FromZero));
        let mut odds = charts::odds_plot(rules);
        for (entry, colour) in study.entries.iter().zip(SERIES) {
            let (name, summary) = (study.label(entry), &entry.summary);
            let on = |turn: usize| (turn as f64, 100.0 * summary.turns.chance_on(turn).value);
            turns.add(&name, colour, line(summary.turns.span(TAIL).map(on).collect()));
            // These lines have no intervals, so they stop where a run saw too few games.
            let is_known = |by: &Figure| by.margin().is_none_or(|margin| margin < by.value / 2.0);
            let known = |by: &Figure| Some(by.best()).filter(is_known).map(|by| by.value);
            odds.add(name, colour, line(charts::odds_curve(summary, known)));
        }
        plots.extend([turns, odds].into_iter().filter(|plot| !plot.is_empty()));
    }
    plots
}
