//! The report as a web page, and its main figure.

mod charts;
mod html;
mod plot;

pub use self::html::html;
use super::summary::Named;

/// When games end and how, as one SVG image.
pub fn figure(runs: &[Named]) -> String {
    plot::svg(&match runs {
        [only] => [charts::turns_by_kind(&only.findings), charts::kinds(&only.findings)],
        _ => [charts::turns_by_run(runs), charts::kinds_by_run(runs)],
    })
}
