//! Drawings of cards: what each way needs, and how often each cell is in the winning one.

use bingosim::{
    Preset, Spec, Summary,
    summary::{KindShare, Portion, WayShare},
};
use itertools::Itertools;

use super::{
    percent,
    plot::{Colour, Palette},
    words,
};

/// One hue, from pale to full, which keeps its order in grey and for colour-blind readers.
const HEAT: Colour = "#f0932b";
/// The shade of some cells of which only a part is needed.
const PARTLY: f64 = 0.4;
const NUMBERS_IN_A_TICKETS_ROW: usize = 5;

/// Some drawings, and sentences that say how to read them.
#[derive(Default)]
pub struct Drawings {
    pub cards: Vec<DrawnCard>,
    pub key: Vec<String>,
}

pub struct DrawnCard {
    pub caption: String,
    pub colour: Colour,
    pub rows: Vec<Vec<DrawnCell>>,
}

pub struct DrawnCell {
    /// From 0 for a blank cell to 1 for a full one.
    pub shade: f64,
    pub text: String,
    pub is_free: bool,
}

/// One way of each kind, for a terminal. A way that is needed only in part is preferred, since the
/// key speaks of it.
pub fn examples(summary: &Summary, palette: &Palette) -> Drawings {
    let drawings = summary.kinds.iter().map(|kind| {
        let way = kind.ways.iter().find(|&&way| is_partial(&summary.ways[way]));
        drawing_of_way(summary, kind, *way.unwrap_or(&kind.ways[0]), palette)
    });
    Drawings { cards: drawings.collect(), key: key(summary, "shown as o") }
}

pub fn every_way(summary: &Summary, palette: &Palette) -> Drawings {
    let mut drawings = Vec::new();
    for kind in &summary.kinds {
        drawings.extend(kind.ways.iter().map(|&way| drawing_of_way(summary, kind, way, palette)));
    }
    Drawings { cards: drawings, key: key(summary, "shown pale") }
}

/// A card coloured by how often each cell is in the credited way.
pub fn heat(summary: &Summary) -> Drawings {
    let shares = summary.cells.iter().map(|share| share.best()).collect_vec();
    // From zero, so that a difference looks no larger than it is.
    let most = shares.iter().map(|share| share.value).fold(f64::MIN_POSITIVE, f64::max);
    let rows = rows(&summary.rules, &|cell| (shares[cell].value / most, percent(shares[cell])));
    let caption = format!("How often each cell is in the way that {}", words::wins(&summary.rules));

    let is_exact = shares.iter().all(|share| share.exact.is_some());
    let mut key = vec![format!(
        "Shares of all games, {}",
        if is_exact { "exact" } else { "simulated, so the last digit is uncertain" }
    )];
    if summary.shares_overlap() {
        key.push("Each game counts once, under fair ties".into());
    }
    if summary.ways.iter().any(is_partial) {
        key.push("A cell of the way counts even if it was not marked".into());
    }
    key.extend(note_on_blanks(&summary.rules));
    Drawings { cards: vec![DrawnCard { caption, colour: HEAT, rows }], key: vec![key.join(". ")] }
}

/// Whether some of its numbers may stay unmarked.
pub fn is_partial(way: &WayShare) -> bool {
    let (whole, in_part): (Vec<_>, Vec<_>) = way.portions.iter().partition(|part| part.is_whole());
    let mut cells = in_part.iter().flat_map(|part| &part.cells);
    cells.any(|cell| whole.iter().all(|part| !part.cells.contains(cell)))
}

fn drawing_of_way(summary: &Summary, kind: &KindShare, way: usize, palette: &Palette) -> DrawnCard {
    let way = &summary.ways[way];
    let rows = rows(&summary.rules, &|cell| {
        let portions = way.portions.iter().filter(|portion| portion.cells.contains(&cell));
        // A cell may be in several portions, and is needed for sure if any of them is whole.
        let shade = match portions.map(Portion::is_whole).max() {
            Some(false) => PARTLY,
            _ if way.cells.contains(&cell) => 1.0,
            _ => 0.0,
        };
        (shade, String::new())
    });
    DrawnCard {
        caption: words::location(&summary.rules, way),
        colour: palette.colour(&kind.kind),
        rows,
    }
}

/// The cells with the shade and text that `look` gives each. Tickets differ in their blanks, so
/// those are left out.
fn rows(rules: &Spec, look: &dyn Fn(usize) -> (f64, String)) -> Vec<Vec<DrawnCell>> {
    let cols = rules.size.cols();
    let drawn = if rules.game == Preset::Ball90 { NUMBERS_IN_A_TICKETS_ROW } else { cols };
    let row = |start: usize| {
        let cells = (start..start + drawn).map(|cell| {
            let (shade, text) = look(cell);
            DrawnCell { shade, text, is_free: rules.free && cell == rules.size.cells() / 2 }
        });
        cells.collect()
    };
    (0..rules.size.cells()).step_by(cols).map(row).collect()
}

/// How to read the drawings, where that is not plain. `look` is how a partly needed cell shows.
fn key(summary: &Summary, look: &str) -> Vec<String> {
    let number = words::number(&summary.rules);
    let mut key = Vec::new();
    for KindShare { kind, ways, .. } in &summary.kinds {
        let ways = ways.iter().map(|&way| &summary.ways[way]).filter(|way| is_partial(way));
        let portions = ways.clone().flat_map(|way| &way.portions);
        let mut parts =
            portions.map(|part| format!("{} of {}", part.needed, part.cells.len())).unique();
        match ways.map(|way| way.portions.len()).max() {
            None => {}
            Some(1) => {
                key.push(format!("{kind} needs any {} {number}s, {look}", parts.join(", or ")))
            }
            Some(_) => key.push(format!("{kind} needs only some of the {number}s {look}")),
        }
    }
    key.extend(note_on_blanks(&summary.rules));
    key
}

fn note_on_blanks(rules: &Spec) -> Option<String> {
    (rules.game == Preset::Ball90).then(|| "The picture leaves out a ticket's blanks".into())
}
