//! `--aim`: the games that last about as long as is wanted.

use bingosim::Summary;

use crate::cli::{
    invocation,
    options::vary::{self, Vary},
};

/// Enough to know a mean turn to about a tenth of a call, in a second or so.
pub const TRIALS: u64 = 10_000;
const SIZES: [&str; 2] = ["size=3..6", "free=no,yes"];
const PATTERNS: &str =
    "pattern=line,two-lines,three-lines,corners,x,plus,t,l,postage-stamp,frame,full-house";

/// What is tried when nothing is varied by hand.
pub fn usual_games() -> Vec<Vary> {
    let card_is_given = ["game", "strips", "deck"].into_iter().any(invocation::has);
    let cards = if card_is_given { &[][..] } else { &SIZES };
    let usual = cards.iter().chain([&PATTERNS]).map(|text| vary::read(text).expect("it is valid"));
    usual.filter(|vary| vary.fixed_by().is_none()).collect()
}

/// How far a game's mean turn is from the aim, in millionths of a call. So games that last equally
/// long keep their order, whatever the rounding.
pub fn miss(summary: &Summary, aim: usize) -> u64 {
    ((summary.turns.mean.value - aim as f64).abs() * 1e6).round() as u64
}
