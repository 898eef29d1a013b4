//! A study as a web page, and its main figure.

#![allow(dead_code, unused_imports, reason = "until prizes has moved to the report")]

mod answer;
mod axis;
mod cards;
mod charts;
pub mod frame;
mod html;
mod marks;
pub mod palette;
pub mod plot;
mod range;
pub mod shapes;
mod trends;

use self::palette::Palette;
pub use self::{html::html, plot::SIGNATURE};
use super::summary::{Study, comparison, rules};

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
            let heading = [vec![answer::title(only)], rules::rules(only)].concat();
            (heading, [ways, turns, odds].into_iter().flatten().collect())
        }
        None => (comparison::heading(study), trends::all(study, &palette)),
    };
    plot::sheet(&heading, &plots[..plots.len().min(MOST_PLOTS)]).into_string()
}
