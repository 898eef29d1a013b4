//! What each cell of a card is to a way, for drawings in text and on a page.

use bingosim::{
    Preset, Spec, Summary,
    summary::{KindShare, WayShare},
};
use itertools::Itertools;

use super::words;

pub const NO_BLANKS: &str = "The picture leaves out a ticket's blanks";

#[derive(Clone, Copy)]
pub enum CellRole {
    Free,
    Needed,
    /// One of some cells of which only a part is needed.
    Counts,
    Unused,
}

/// The cells that are drawn, by row. Tickets differ in their blanks, so those are left out.
pub fn rows(rules: &Spec) -> Vec<Vec<usize>> {
    let (rows, cols) = (rules.size.rows(), rules.size.cols());
    let drawn = if rules.game == Preset::Ball90 { 5 } else { cols };
    (0..rows).map(|row| (row * cols..row * cols + drawn).collect()).collect()
}

pub fn is_free(rules: &Spec, cell: usize) -> bool {
    rules.free && cell == rules.size.cells() / 2
}

pub fn role(rules: &Spec, way: &WayShare, cell: usize) -> CellRole {
    let portions = way.portions.iter().filter(|portion| portion.cells.contains(&cell));
    match portions.map(|portion| portion.is_whole()).max() {
        _ if is_free(rules, cell) => CellRole::Free,
        Some(true) => CellRole::Needed,
        Some(false) => CellRole::Counts,
        None => CellRole::Unused,
    }
}

/// How to read the drawings, where that is not plain. `sign` is how they show a cell that counts.
pub fn key(summary: &Summary, sign: &str) -> Vec<String> {
    let (rules, number) = (&summary.rules, words::number(&summary.rules));
    let of_kind = |kind: &KindShare| {
        let portions = kind.ways.iter().flat_map(|&way| &summary.ways[way].portions);
        let parts = portions.filter(|portion| !portion.is_whole());
        let parts = parts.map(|part| format!("{} of {}", part.needed, part.cells.len())).unique();
        let parts = Some(parts.format(", or ").to_string()).filter(|parts| !parts.is_empty())?;
        let is_joined = kind.ways.iter().any(|&way| summary.ways[way].portions.len() > 1);
        Some(match is_joined {
            true => format!("{} needs only some of the {number}s {sign}", kind.kind),
            false => format!("{} needs any {parts} {number}s, {sign}", kind.kind),
        })
    };
    let ticket = (rules.game == Preset::Ball90).then(|| NO_BLANKS.into());
    summary.kinds.iter().filter_map(of_kind).chain(ticket).collect()
}
