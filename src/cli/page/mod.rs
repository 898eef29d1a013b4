//! A study as a web page, and its main figure.

mod answer;
mod axis;
mod charts;
mod html;
mod palette;
mod plot;
mod trends;

pub use self::html::html;
use self::palette::Palette;
use super::summary::{Study, comparison, rules};

/// Near the top of every page and figure, so that they can be told from other people's files.
pub const SIGNATURE: &str = "Made by bingosim";

/// What wins and when, as one SVG image that names its game and trials.
pub fn figure(study: &Study) -> String {
    let palette = Palette::of(study);
    let (heading, plots) = match study.only() {
        Some(only) => {
            let when = charts::turns(only, &palette).unwrap_or_else(|| charts::odds(only));
            let heading = [vec![rules::title(&only.rules)], rules::rules(only)].concat();
            (heading, charts::ways(only, &palette).into_iter().chain([when]).collect())
        }
        None => (comparison::heading(study), trends::main(study, &palette)),
    };
    plot::sheet(&heading, &plots).into_string()
}
