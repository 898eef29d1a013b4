//! Charts of several games, against what varies between them.

use bingosim::summary::Figure;
use itertools::Itertools;

use super::{
    Axis, Plot, Scale, Study, Style,
    charts::{self, TAIL},
    metrics::Metric,
    plot::{Colour, GREY, Palette, SERIES, at},
    study::{Entry, grouped},
    words,
};

/// Amounts that span this factor are put on a logarithmic axis.
const WIDE: f64 = 30.0;

/// For each entry of a series, its place on the x axis and its place in the study.
type Places = Vec<(f64, usize)>;

/// The entries along the thing that varies most, in a series for each value of the others.
struct Trend {
    x: Axis,
    /// Whether the values have an order, so that a line may join them.
    is_ordered: bool,
    series: Vec<(String, Places)>,
}

/// A chart of each metric that has one, and the turns of each entry if the entries are few.
pub fn charts(study: &Study, metrics: &[Metric]) -> Vec<Plot> {
    let trend = Trend::of(study);
    let mut plots = Vec::new();
    for run in metrics.chunk_by(|one, next| one.kind.is_some() && next.kind.is_some()) {
        if run[0].kind.is_some() {
            plots.extend(trend.charts_of_kinds(study, run));
        }
        plots.extend(trend.chart(&run[0]));
    }
    // With several series, their colours are taken.
    if trend.series.len() == 1 && study.entries.len() <= SERIES.len() {
        plots.extend(charts_by_turn(study));
    }
    plots
}

impl Trend {
    fn of(study: &Study) -> Self {
        let labels = study.entries.iter().map(Entry::labels).collect_vec();
        let values =
            |place: usize| labels.iter().map(move |labels| labels[place].value.clone()).unique();
        let along =
            (0..labels[0].len()).rev().max_by_key(|&place| values(place).count()).unwrap_or(0);
        let names = values(along).collect_vec();

        let mut points = Vec::new();
        for (entry, labels) in labels.iter().enumerate() {
            let by_name =
                || names.iter().position(|name| *name == labels[along].value).unwrap_or(0) as f64;
            let others = (0..labels.len()).filter(|&place| place != along);
            let series = others.map(|place| &labels[place].phrase).join(", ");
            points.push((series, (labels[along].amount.unwrap_or_else(by_name), entry)));
        }
        let mut series = grouped(points);
        for (_, places) in &mut series {
            places.sort_by(|one, other| one.0.total_cmp(&other.0));
        }

        let title = &labels[0][along].title;
        let amounts =
            labels.iter().filter_map(|labels| labels[along].amount).minmax().into_option();
        let x = match amounts {
            Some((least, most)) if most >= WIDE * least => {
                Axis::new(format!("{title} (log scale)"), Scale::Logarithmic)
            }
            Some(_) => Axis::new(title, Scale::Whole),
            None => Axis::new(title, Scale::Names(names)),
        };
        let is_by_size = study.entries[0].settings.get(along).is_some_and(|it| it.name() == "size");
        Self { x, is_ordered: amounts.is_some() || is_by_size, series }
    }

    fn draw(
        &self,
        plot: &mut Plot,
        name: &str,
        colour: Colour,
        [line, dots]: [Style; 2],
        points: Vec<(f64, Figure)>,
    ) {
        if self.is_ordered && points.len() > 1 {
            plot.add("", colour, line, points.iter().map(|&(x, figure)| at(x, figure.value)));
        }
        plot.add(name, colour, dots, points);
    }

    /// One metric, in as many series as there are colours.
    fn chart(&self, metric: &Metric) -> Option<Plot> {
        let (mut title, y) = metric.chart.clone()?;
        if self.series.len() > SERIES.len() {
            title += &format!(" (first {} of {})", SERIES.len(), self.series.len());
        }
        let mut plot = Plot::new(title, self.x.clone(), y);
        let colours = if self.series.len() == 1 { &[GREY][..] } else { &SERIES };
        for ((name, places), colour) in self.series.iter().zip(colours) {
            self.draw(&mut plot, name, colour, [Style::Line, Style::Dots], points(metric, places));
        }
        Some(plot)
    }

    /// A chart of the shares of all the kinds, for each series.
    fn charts_of_kinds(&self, study: &Study, shares: &[Metric]) -> Vec<Plot> {
        let palette = Palette::of(study.summaries());
        let mut plots = Vec::new();
        for (name, places) in self.series.iter().take(SERIES.len()) {
            let mut games = places.iter().map(|&(_, entry)| &study.entries[entry].summary);
            let most_needed = games.clone().map(|game| &game.rules).max_by_key(|rules| rules.need);
            let wins = words::wins(most_needed.unwrap_or(study.wording()));
            let title = if name.is_empty() {
                format!("What {wins}")
            } else {
                format!("What {wins}: {name}")
            };
            let y = charts::share_axis(games.any(|game| game.shares_overlap()));
            let mut plot = Plot::new(title, self.x.clone(), y);
            for metric in shares {
                if let Some((kind, noun)) = &metric.kind {
                    self.draw(
                        &mut plot,
                        noun,
                        palette.colour(kind),
                        charts::styles(kind),
                        points(metric, places),
                    );
                }
            }
            // One game of several kinds among games of one kind is no trend, and the table has it.
            if plot.series.iter().any(|series| series.points.len() >= places.len().min(2)) {
                plots.push(plot);
            }
        }
        plots
    }
}

fn points(metric: &Metric, places: &Places) -> Vec<(f64, Figure)> {
    places
        .iter()
        .filter_map(|&(x, entry)| Some((x, metric.readings[entry].as_ref()?.figure?)))
        .collect()
}

fn charts_by_turn(study: &Study) -> [Plot; 2] {
    let rules = study.wording();
    let mut turns =
        Plot::new("When the first bingo comes", charts::turn_axis(rules), charts::games_axis());
    let mut odds = charts::odds_plot(rules);
    for (entry, colour) in study.entries.iter().zip(SERIES) {
        let name = study.label(entry);
        let of_entry = &entry.summary.turns;
        let shares =
            of_entry.span(TAIL).map(|turn| at(turn as f64, of_entry.chance_on(turn).best().value));
        turns.add(&name, colour, Style::Line, shares);
        let chances = charts::odds_curve(&entry.summary, |chance| Some(chance.best()));
        odds.add(&name, colour, Style::Line, chances);
    }
    [turns, odds]
}
