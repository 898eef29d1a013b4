//! Charts of several games, against what varies between them.

use bingosim::{Spec, Summary};
use itertools::Itertools;

use super::{
    Axis, Plot, Scale, Study, Style,
    charts::{self, TAIL},
    metrics::Metric,
    plot::{Colour, DataPoint, GREY, Palette, SERIES, at},
    study::{Label, StudyEntry},
    words,
};
use crate::cli::options::vary::Setting;

/// Amounts that span this factor are put on a logarithmic axis.
const WIDE: f64 = 30.0;

/// How entries are laid out in a chart. The setting with the most values is the x axis, and each
/// combination of the other settings is a series.
struct Trend<'s> {
    x: Axis,
    /// The name of each series.
    series: Vec<String>,
    /// From left to right.
    entries: Vec<PlacedEntry<'s>>,
    /// Whether the places have an order, so that a line may join them.
    is_ordered: bool,
}

struct PlacedEntry<'s> {
    series: String,
    x: f64,
    summary: &'s Summary,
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
    // These charts use colour for kinds and for entries, so they cannot show several series too.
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
        let labels = study.entries.iter().map(StudyEntry::labels).collect_vec();
        let values = (0..labels[0].len()).map(|place| {
            labels.iter().map(|of_entry| of_entry[place].value.clone()).unique().collect_vec()
        });
        // Of settings with equally many values, the first is taken.
        let (along, names) =
            values.enumerate().rev().max_by_key(|(_, names)| names.len()).unwrap_or_default();

        let Label { title, amount, .. } = &labels[0][along];
        let is_size = matches!(study.entries[0].settings.get(along), Some(Setting::Size(_)));
        let is_ordered = amount.is_some() || is_size;
        let amounts = labels.iter().filter_map(|of_entry| of_entry[along].amount);
        let x = match amounts.minmax().into_option() {
            Some((least, most)) if most >= WIDE * least => {
                Axis::new(format!("{title} (log scale)"), Scale::Logarithmic)
            }
            Some(_) => Axis::new(title, Scale::Whole),
            None => Axis::new(title, Scale::Names(names.clone())),
        };
        let mut entries = Vec::new();
        for (mut others, summary) in labels.into_iter().zip(study.summaries()) {
            let label = others.remove(along);
            let place = names.iter().take_while(|&name| *name != label.value).count();
            let series = others.iter().map(|other| &other.phrase).join(", ");
            entries.push(PlacedEntry { series, x: label.amount.unwrap_or(place as f64), summary });
        }
        let series = entries.iter().map(|entry| entry.series.clone()).unique().collect();
        entries.sort_by(|one, other| one.x.total_cmp(&other.x));
        Self { x, series, entries, is_ordered }
    }

    fn points(&self, metric: Metric, series: &str) -> Vec<DataPoint> {
        let of_series = self.entries.iter().filter(|entry| entry.series == series);
        of_series.filter_map(|entry| Some((entry.x, metric.figure(entry.summary)?))).collect()
    }

    /// Draws points as dots, and joins them by a line if their places have an order.
    fn draw(
        &self,
        plot: &mut Plot,
        name: &str,
        colour: Colour,
        [line, dots]: [Style; 2],
        points: Vec<DataPoint>,
    ) {
        if self.is_ordered && points.len() > 1 {
            plot.add("", colour, line, points.iter().map(|&(x, figure)| at(x, figure.value)));
        }
        plot.add(name, colour, dots, points);
    }

    /// One metric, in as many series as there are colours.
    fn chart(&self, metric: Metric, rules: &Spec) -> Option<Plot> {
        let (mut title, y) = metric.chart(rules)?;
        if self.entries.iter().any(|entry| metric.is_estimated(entry.summary)) {
            title += " (rare-event estimates)";
        }
        if self.series.len() > SERIES.len() {
            title += &format!(" (first {} of {})", SERIES.len(), self.series.len());
        }
        let mut plot = Plot::new(title, self.x.clone(), y);
        let colours = if self.series.len() == 1 { &[GREY][..] } else { &SERIES };
        for (name, colour) in self.series.iter().zip(colours) {
            self.draw(
                &mut plot,
                name,
                colour,
                [Style::Line, Style::Dots],
                self.points(metric, name),
            );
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
                let points = self.points(metric, &self.series[0]);
                self.draw(&mut plot, &name, palette.colour(kind), charts::styles(kind), points);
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
