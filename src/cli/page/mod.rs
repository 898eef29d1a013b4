//! A study as a web page, and its main figure.

mod answer;
mod axis;
mod charts;
mod html;
mod marks;
mod palette;
mod plot;
mod trends;

use bingosim::Summary;

pub use self::html::html;
use self::palette::Palette;
use super::{
    format,
    summary::{Study, comparison, rules},
};

/// Near the top of every page and figure, so that they can be told from other people's files.
pub const SIGNATURE: &str = "Made by bingosim";

/// The most charts in a figure.
const MOST_PLOTS: usize = 4;

/// What wins and when, as one SVG image that names its game and trials.
pub fn figure(study: &Study) -> String {
    let palette = Palette::of(study);
    let (heading, plots) = match study.only() {
        Some(only) => {
            let (ways, turns) = (charts::ways(only, &palette), charts::turns(only, &palette));
            let is_asked = !answer::asked_of_turns(only).is_empty();
            let odds = (is_asked || ways.is_none() || turns.is_none()).then(|| charts::odds(only));
            let heading = [vec![title(only)], rules::rules(only)].concat();
            (heading, [ways, turns, odds].into_iter().flatten().collect())
        }
        None => (comparison::heading(study), trends::all(study, &palette)),
    };
    plot::sheet(&heading, &plots[..plots.len().min(MOST_PLOTS)]).into_string()
}

/// The game, with its pattern unless that is the usual one.
fn title(summary: &Summary) -> String {
    let (rules, title) = (&summary.rules, rules::title(&summary.rules));
    let pattern = format::shown(&rules.pattern.to_string());
    match rules.need {
        1 if rules.options.iter().any(|option| option == "--pattern") => {
            format!("{title}: {pattern}")
        }
        1 => title,
        need => format!("{title}: any {need} of {pattern}"),
    }
}
