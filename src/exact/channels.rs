//! The census as floats, arranged for the sum over the states of a draw.
//!
//! A *channel* is a count for each profile of marks. Weighted by the chance of each profile in some
//! state, it gives one chance for a card in that state, such as that of still being open. The
//! channels lie side by side, as the colours of a picture do, so one pass weights them all.

use std::{collections::BTreeMap, ops::Range};

use super::{census::Census, symmetry::Symmetry};
use crate::{Ties, turn_table::add_each};

pub(super) const OPEN: usize = 0;
pub(super) const WON: usize = 1;

pub(super) struct Channels {
    pub count: usize,
    /// By profile, and then by channel.
    pub counts: Vec<f64>,
    /// For each group, the channels of winning on one of its balls. The first counts every win
    /// once, and the others count the wins of particular ways.
    pub of_group: Vec<Range<usize>>,
    pub credits: Vec<Credit>,
    /// The symmetries over which the wins are averaged.
    pub symmetries: Vec<Symmetry>,
}

/// A channel that counts the wins of a way under a tie rule. Ways that are alike share a channel.
pub(super) struct Credit {
    pub ties: Ties,
    pub way: usize,
    pub channel: usize,
}

impl Channels {
    pub fn new(census: &Census, ties: Ties) -> Self {
        let floats = |counts: &[u128]| counts.iter().map(|&count| count as f64).collect::<Vec<_>>();
        let mut channels = vec![floats(&census.open), floats(&census.won)];
        let mut of_group = Vec::new();
        let mut credits = Vec::new();
        // Under `Ties::All`, the shares of games need a second rule.
        let mut rules = vec![ties.counting_once(), ties];
        rules.dedup();
        let wins: Vec<_> = rules.iter().map(|&rule| wins(census, rule)).collect();
        let symmetries = Symmetry::all(census);

        for group in 0..census.groups.len() {
            let any_way = channels.len();
            channels.push(vec![0.0; census.open.len()]);
            for (&rule, wins) in rules.iter().zip(&wins) {
                for (way, counts) in averaged(wins, group, &symmetries) {
                    if rule == ties.counting_once() {
                        add_each(&mut channels[any_way], &counts);
                    }
                    let channel = find_or_add(&mut channels, any_way + 1, counts);
                    credits.push(Credit { ties: rule, way, channel });
                }
            }
            of_group.push(any_way..channels.len());
        }
        let by_profile =
            (0..census.open.len()).flat_map(|at| channels.iter().map(move |channel| channel[at]));
        Self { count: channels.len(), counts: by_profile.collect(), of_group, credits, symmetries }
    }
}

/// By the group of the last ball and then by way, the wins that a tie rule credits.
type Wins = BTreeMap<(usize, usize), Vec<f64>>;

fn wins(census: &Census, ties: Ties) -> Wins {
    let mut wins = Wins::new();
    for ending in &census.endings {
        let Some(divisor) = ending.claim.divisor(ties) else { continue };
        let sums =
            wins.entry((ending.group, ending.way)).or_insert_with(|| vec![0.0; census.open.len()]);
        for (sum, &count) in sums.iter_mut().zip(&ending.counts).filter(|(_, count)| **count > 0) {
            *sum += count as f64 / f64::from(divisor);
        }
    }
    wins
}

/// Each way's wins on a ball of `group`, averaged over the symmetries.
///
/// A state and its mirror image end the game equally often, but column B wins in the one where
/// column O does in the other. Only one of the two is visited, so it credits half to each.
fn averaged(wins: &Wins, group: usize, symmetries: &[Symmetry]) -> BTreeMap<usize, Vec<f64>> {
    let mut by_way = BTreeMap::new();
    let share = 1.0 / symmetries.len() as f64;
    for symmetry in symmetries {
        let moved = symmetry.groups[group];
        for (&(_, way), counts) in wins.range((moved, 0)..(moved + 1, 0)) {
            let sums = by_way.entry(way).or_insert_with(|| vec![0.0; counts.len()]);
            for (sum, &profile) in sums.iter_mut().zip(&symmetry.profiles) {
                *sum += share * counts[profile as usize];
            }
        }
    }
    by_way
}

/// The place of a channel, `from` or later, that has these counts but for rounding.
fn find_or_add(channels: &mut Vec<Vec<f64>>, from: usize, counts: Vec<f64>) -> usize {
    let is_alike =
        |known: &[f64]| known.iter().zip(&counts).all(|(a, b)| (a - b).abs() <= 1e-14 * a);
    (from..channels.len()).find(|&known| is_alike(&channels[known])).unwrap_or_else(|| {
        channels.push(counts);
        channels.len() - 1
    })
}
