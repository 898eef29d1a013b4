//! Drawings of cards: each way, and how often each cell is in the winning one.

use bingosim::{
    Preset, Spec, Summary,
    summary::{Outlook, WayShare},
};
use itertools::Itertools;
use maud::{Markup, html};

use super::palette::{Colour, Palette};
use crate::cli::summary::{
    percent,
    sketch::{self, CellRole},
    words,
};

const UNUSED: Colour = "#e8e8e8";
/// One hue, from pale to full, which keeps its order in grey and for colour-blind readers.
const HEAT: Colour = "#f0932b";

/// A small card for each way, over its share.
pub fn ways(summary: &Summary, palette: &Palette) -> Markup {
    let rules = &summary.rules;
    let drawing = |way: &WayShare, colour: Colour| {
        let cell = |cell| {
            let (fill, opacity) = match sketch::role(rules, way, cell) {
                CellRole::Counts => (colour, 0.4),
                _ if way.cells.contains(&cell) => (colour, 1.0),
                _ => (UNUSED, 1.0),
            };
            html! { rect.free[sketch::is_free(rules, cell)] width="10" height="10" fill=(fill) fill-opacity=(opacity) {} }
        };
        let has_share = summary.ways.len() > 1 && way.outlook != Outlook::Never;
        html! {
            figure {
                (card(rules, 12, &cell))
                figcaption { (words::location(rules, way)) @if has_share { br; b { (percent(way.share)) } } }
            }
        }
    };
    html! {
        div.ways {
            @for kind in &summary.kinds {
                @for &way in &kind.ways { (drawing(&summary.ways[way], palette.colour(&kind.kind))) }
            }
        }
        @for note in sketch::key(summary, "shown pale") { p.note { (note) "." } }
    }
}

/// A card coloured by how often each cell is in the credited way.
pub fn heat(summary: &Summary) -> Markup {
    let rules = &summary.rules;
    let shares = summary.cells.iter().map(|share| share.best()).collect_vec();
    // From zero, so that a difference looks no larger than it is.
    let most = shares.iter().map(|share| share.value).fold(f64::MIN_POSITIVE, f64::max);
    let cell = |cell: usize| {
        let opacity = format!("{:.3}", shares[cell].value / most);
        html! {
            rect.free[sketch::is_free(rules, cell)] width="54" height="54" fill=(HEAT) fill-opacity=(opacity) stroke=(UNUSED) {}
            text x="27" y="31" { (percent(shares[cell])) }
        }
    };
    let title = match rules.need {
        1 => "How often each cell is in the winning way",
        _ => "How often each cell is in the way finished last",
    };
    let is_partial = summary.ways.iter().flat_map(|way| &way.portions).any(|it| !it.is_whole());
    html! {
        figure.heat {
            figcaption { b { (title) } }
            (card(rules, 56, &cell))
            p.note {
                "Shares of all games, " (if summary.cells.iter().all(|it| it.exact.is_some()) { "exact." } else { "simulated." })
                @if summary.shares_overlap() { " Each game counts once, under fair ties." }
                @if is_partial { " A cell of the way counts even if it was not marked." }
                @if rules.game == Preset::Ball90 { " " (sketch::NO_BLANKS) "." }
            }
        }
    }
}

/// A grid whose cells are `side` pixels apart.
fn card(rules: &Spec, side: usize, cell: &dyn Fn(usize) -> Markup) -> Markup {
    let rows = sketch::rows(rules);
    let (width, height) = (rows[0].len() * side, rows.len() * side);
    html! {
        svg width=(width) viewBox={ "0 0 " (width) " " (height) } {
            @for (row, cells) in rows.iter().enumerate() {
                @for (col, &place) in cells.iter().enumerate() {
                    g transform={ "translate(" (col * side + 1) " " (row * side + 1) ")" } { (cell(place)) }
                }
            }
        }
    }
}
