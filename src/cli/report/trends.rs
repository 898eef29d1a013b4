//! Charts of several games, against what varies between them.

use bingosim::{Spec, Summary};
use itertools::Itertools;

use super::{
    Axis, Plot, Scale, Study, Style,
    charts::{self, TAIL},
    metrics::Metric,
    plot::{Colour, GREY, Palette, SERIES, at},
    study::Entry,
    words,
};

/// Amounts that span this factor are put on a logarithmic axis.
const WIDE: f64 = 30.0;

/// The entries along the thing that varies most, in a series for each value of the others.
struct Trend<'s> {
    x: Axis,
    /// The name of each series.
    series: Vec<String>,
    /// Each entry's series and place, from left to right.
    points: Vec<(String, f64, &'s Summary)>,
}

pub fn charts(study: &Study, metrics: &[Metric]) -> Vec<Plot> {
    let trend = Trend::of(study);
    let rules = study.wording();
    // Of several limits of `--by`, only the last is charted.
    let last_of_each = metrics.chunk_by(|one, next| {
        matches!((one, next), (Metric::ChanceWithin(_), Metric::ChanceWithin(_)))
    });
    let mut plots =
        last_of_each.filter_map(|run| trend.chart(run[run.len() - 1], rules)).collect_vec();
    // These need the colours, which several series would have taken.
    if trend.series.len() == 1 {
        plots.push(trend.chart_of_kinds(study, metrics));
        if study.entries.len() <= SERIES.len() {
            plots.push(chart_of_turns(study));
        }
    }
    plots
}

impl<'s> Trend<'s> {
    fn of(study: &'s Study) -> Self {
        let labels = study.entries.iter().map(Entry::labels).collect_vec();
        let values = (0..labels[0].len()).map(|place| {
            labels.iter().map(|of_entry| of_entry[place].value.clone()).unique().collect_vec()
        });
        let (along, names) =
            values.enumerate().rev().max_by_key(|(_, names)| names.len()).unwrap_or_default();

        let title = &labels[0][along].title;
        let x = match labels
            .iter()
            .filter_map(|of_entry| of_entry[along].amount)
            .minmax()
            .into_option()
        {
            Some((least, most)) if most >= WIDE * least => {
                Axis::new(format!("{title} (log scale)"), Scale::Logarithmic)
            }
            Some(_) => Axis::new(title, Scale::Whole),
            None => Axis::new(title, Scale::Names(names.clone())),
        };
        let mut points = Vec::new();
        for (mut others, summary) in labels.into_iter().zip(study.summaries()) {
            let label = others.remove(along);
            let place = label.amount.unwrap_or_else(|| {
                names.iter().take_while(|&name| *name != label.value).count() as f64
            });
            points.push((others.iter().map(|other| &other.phrase).join(", "), place, summary));
        }
        let series = points.iter().map(|(series, ..)| series.clone()).unique().collect();
        points.sort_by(|one, other| one.1.total_cmp(&other.1));
        Self { x, series, points }
    }

    /// Dots for a metric in one series, joined by a line if the x axis is an amount or a size.
    fn draw(
        &self,
        plot: &mut Plot,
        metric: Metric,
        series: &str,
        (name, colour, [line, dots]): (&str, Colour, [Style; 2]),
    ) {
        let of_series = self.points.iter().filter(|point| point.0 == series);
        let points = of_series
            .filter_map(|&(_, x, summary)| Some((x, metric.figure(summary)?)))
            .collect_vec();
        let is_ordered = !matches!(self.x.scale, Scale::Names(_)) || self.x.title == "Size";
        if is_ordered && points.len() > 1 {
            plot.add("", colour, line, points.iter().map(|&(x, figure)| at(x, figure.value)));
        }
        plot.add(name, colour, dots, points);
    }

    /// One metric, in as many series as there are colours.
    fn chart(&self, metric: Metric, rules: &Spec) -> Option<Plot> {
        let (mut title, y) = metric.chart(rules)?;
        if self.points.iter().any(|(.., summary)| metric.is_estimated(summary)) {
            title += " (rare-event estimates)";
        }
        if self.series.len() > SERIES.len() {
            title += &format!(" (first {} of {})", SERIES.len(), self.series.len());
        }
        let mut plot = Plot::new(title, self.x.clone(), y);
        let colours = if self.series.len() == 1 { &[GREY][..] } else { &SERIES };
        for (name, colour) in self.series.iter().zip(colours) {
            self.draw(&mut plot, metric, name, (name, colour, [Style::Line, Style::Dots]));
        }
        Some(plot)
    }

    fn chart_of_kinds(&self, study: &Study, metrics: &[Metric]) -> Plot {
        let palette = Palette::of(study.summaries());
        let needs_several = study.summaries().any(|summary| summary.rules.need > 1);
        let title = if needs_several { "What is finished last" } else { "What wins" };
        let y = charts::share_axis(study.summaries().any(Summary::shares_overlap));
        let mut plot = Plot::new(title, self.x.clone(), y);
        for &metric in metrics {
            if let Metric::ShareOf(kind) = metric {
                let name = words::noun(study.wording(), kind);
                self.draw(
                    &mut plot,
                    metric,
                    &self.series[0],
                    (&name, palette.colour(kind), charts::styles(kind)),
                );
            }
        }
        plot
    }
}

fn chart_of_turns(study: &Study) -> Plot {
    let x = charts::turn_axis(study.wording());
    let mut plot = Plot::new("When the first bingo comes", x, charts::games_axis());
    for (entry, colour) in study.entries.iter().zip(SERIES) {
        let turns = &entry.summary.turns;
        let shares =
            turns.span(TAIL).map(|turn| at(turn as f64, turns.chance_on(turn).best().value));
        plot.add(&study.label(entry), colour, Style::Line, shares);
    }
    plot
}
