//! The pattern that wins, in a few words and small pictures for the head of each card.

use bingosim::{Game, Kind, Pattern, Preset, Quota, Way};
use itertools::Itertools;
use maud::{Markup, html};

use super::fit::CellSize;
use crate::cli::{format, report::words};

/// Up to this many ways are all drawn. Of more, only the first of each kind is.
const FEW_WAYS: usize = 4;
/// The room for the words, as in `style.css`.
const ROOM: CellSize = CellSize { width: 27.0, height: 7.0 };

/// The pictures are on the page once, and each card refers to them.
pub struct PatternKey {
    pub pictures: Markup,
    pub on_a_card: Markup,
}

impl PatternKey {
    pub fn new(game: &Game) -> Self {
        let size = game.size();
        let ways = game.ways();
        // Tickets differ in their blanks, so only the five numbers of each row are drawn.
        let cols = if game.preset() == Preset::Ball90 { 5 } else { size.cols() };
        let mut drawn = (0..ways.len()).collect_vec();
        if ways.len() > FEW_WAYS {
            drawn = drawn.into_iter().unique_by(|&way| ways[way].kind()).collect();
        }
        let pictures = html! {
            svg.unseen { g #win {
                @for (place, &first) in drawn.iter().enumerate() {
                    // Where several ways are needed, a picture has that many, so that it is a win.
                    @let needed = ways.iter().cycle().skip(first).take(game.need());
                    @let quotas = needed.flat_map(|way| way.quotas()).collect_vec();
                    @for (row, col) in (0..size.rows()).cartesian_product(0..cols) {
                        @let fill = shade(&quotas, size.bit(row * size.cols() + col));
                        rect x=(place * (cols + 1) + col) y=(row) width="1" height="1" fill=(fill) {}
                    }
                }
            } }
        };
        let sentence = sentence(game);
        let on_a_card = html! {
            span.win style=(ROOM.style_for(&sentence)) { (sentence) }
            svg viewBox={ "-1 0 " (drawn.len() * (cols + 1)) " " (size.rows()) } { use href="#win" {} }
        };
        Self { pictures, on_a_card }
    }
}

/// Black for a cell that is needed, and grey for one of several of which only some are.
fn shade(quotas: &[&Quota], cell: u64) -> &'static str {
    match quotas.iter().filter(|quota| quota.mask & cell != 0).map(|quota| quota.spare).min() {
        Some(0) => "#000",
        Some(_) => "#aaa",
        None => "#fff",
    }
}

/// Such as `To win: corners` or `To win: any 2 rows, columns or diagonals`.
fn sentence(game: &Game) -> String {
    let rules = game.spec();
    let kinds = game.ways().iter().map(Way::kind).sorted_by_key(|&kind| *kind == Kind::Diagonal);
    let names = kinds.map(|kind| match kind {
        Kind::Pattern(Pattern::Custom(_)) => "shape shown".into(),
        _ if game.need() > 1 => words::nouns(&rules, kind),
        _ => words::noun(&rules, kind),
    });
    let names = format::listed(&names.unique().collect_vec(), "or");
    let any = match (game.ways().len(), game.need()) {
        (1, _) => String::new(),
        (_, 1) => "any ".into(),
        (_, need) => format!("any {need} "),
    };
    format!("To win: {any}{names}")
}
