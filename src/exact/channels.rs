//! The census as floats, arranged for the sum over the states of a draw.
//!
//! A *channel* is a count for each profile of marks. Weighted by the chance of each profile in some
//! state, it gives one chance for a card in that state, such as that of still being open.

use std::{collections::BTreeMap, ops::Range};

use super::{census::Census, orders::Order};
use crate::Ties;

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
}

/// A channel that counts the wins of a way under a tie rule. Ways that are alike share a channel.
pub(super) struct Credit {
    pub ties: Ties,
    pub way: usize,
    pub channel: usize,
}

impl Channels {
    pub fn new(census: &Census, ties: Ties, orders: &[Order]) -> Self {
        let floats = |counts: &[u128]| counts.iter().map(|&count| count as f64).collect::<Vec<_>>();
        let mut channels = vec![floats(&census.open), floats(&census.won)];
        let (mut of_group, mut credits) = (Vec::new(), Vec::new());
        let mut rules = vec![ties.counting_once(), ties];
        rules.dedup();
        let wins: Vec<_> = rules.iter().map(|&rule| wins(census, rule)).collect();

        for group in 0..census.groups.len() {
            let first = channels.len();
            channels.push(vec![0.0; census.open.len()]);
            for (&rule, wins) in rules.iter().zip(&wins) {
                for (way, counts) in averaged(wins, group, orders) {
                    if rule == ties.counting_once() {
                        channels[first]
                            .iter_mut()
                            .zip(&counts)
                            .for_each(|(sum, count)| *sum += count);
                    }
                    let alike = (first + 1..channels.len())
                        .find(|&known| are_alike(&channels[known], &counts));
                    credits.push(Credit {
                        ties: rule,
                        way,
                        channel: alike.unwrap_or(channels.len()),
                    });
                    channels.extend(alike.is_none().then_some(counts));
                }
            }
            of_group.push(first..channels.len());
        }
        let by_profile =
            (0..census.open.len()).flat_map(|at| channels.iter().map(move |channel| channel[at]));
        Self { count: channels.len(), counts: by_profile.collect(), of_group, credits }
    }
}

/// By the group of the last ball and then by way, the wins that a tie rule credits.
type Wins = BTreeMap<(usize, usize), Vec<f64>>;

fn wins(census: &Census, ties: Ties) -> Wins {
    let mut wins = Wins::new();
    for ending in &census.endings {
        let Some(divisor) = ending.company.divisor(ties) else { continue };
        let sums =
            wins.entry((ending.group, ending.way)).or_insert_with(|| vec![0.0; census.open.len()]);
        for (sum, &count) in sums.iter_mut().zip(&ending.counts).filter(|(_, count)| **count > 0) {
            *sum += count as f64 / f64::from(divisor);
        }
    }
    wins
}

/// Each way's wins on a ball of `group`, averaged over the states that one state stands for.
fn averaged(wins: &Wins, group: usize, orders: &[Order]) -> BTreeMap<usize, Vec<f64>> {
    let (mut by_way, share) = (BTreeMap::new(), 1.0 / orders.len() as f64);
    for order in orders {
        for (&(_, way), counts) in wins.iter().filter(|((of, _), _)| *of == order.groups[group]) {
            let sums = by_way.entry(way).or_insert_with(|| vec![0.0; counts.len()]);
            for (sum, &profile) in sums.iter_mut().zip(&order.profiles) {
                *sum += share * counts[profile as usize];
            }
        }
    }
    by_way
}

/// Whether two channels differ only by the order in which their terms were added.
fn are_alike(first: &[f64], second: &[f64]) -> bool {
    first.iter().zip(second).all(|(a, b)| (a - b).abs() <= 1e-14 * a)
}
