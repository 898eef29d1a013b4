//! Sums over the states of the draw: how many balls of each group are out.
//!
//! Given the state, cards are independent. If each is still open with chance `q` and wins on the
//! next ball with chance `h`, then `K` cards end the game there with chance `q^K - (q - h)^K`.
//! Every sum has positive terms only, so rare events keep their digits, and `libm` and a fixed
//! order give the same digits on every machine.

use rayon::prelude::*;

use super::{
    census::{Census, Group},
    winners::Winners,
};
use crate::{Game, Table, Ties};

/// The first two channels. The others are [`Credit`]s.
const OPEN: usize = 0;
const WON: usize = 1;

pub(super) struct Sums {
    pub probabilities: Table<f64>,
    pub shares: Table<f64>,
    pub winners: Vec<f64>,
}

/// The chance that a card wins with `way` on a ball of one group.
#[derive(Clone, Copy)]
struct Credit {
    way: usize,
    channel: usize,
    /// Whether this is under the rule that counts each game once.
    once: bool,
}

struct Model<'a> {
    game: &'a Game,
    groups: &'a [Group],
    /// By group, balls out and marks, the chance that a given set of that size is what is marked.
    marking: Vec<Vec<Vec<f64>>>,
    /// By group and balls out, the sets of balls that may be.
    choices: Vec<Vec<f64>>,
    choices_by_turn: Vec<f64>,
    credits: Vec<Vec<Credit>>,
}

/// What one worker has added up, and the state that it is at.
struct Walk {
    out: Vec<usize>,
    once: Table<f64>,
    overlapping: Table<f64>,
    winners: Winners,
}

pub(super) fn sum(game: &Game, census: &Census, ties: Ties) -> Sums {
    let (credits, counts) = channels(census, ties);
    let groups = &census.groups[..];
    let model = Model {
        game,
        groups,
        marking: groups.iter().map(marking_chances).collect(),
        choices: groups.iter().map(|group| binomials(group.balls)).collect(),
        choices_by_turn: binomials(game.balls()),
        credits,
    };
    let walk_from = |first: &[usize]| {
        let mut walk = Walk {
            out: Vec::new(),
            once: Table::zeros(game),
            overlapping: Table::zeros(game),
            winners: Winners::new(game.cards()),
        };
        model.descend(&counts, first.iter().copied(), 1.0, &mut walk);
        walk
    };
    let first: Vec<usize> = (0..=groups[0].balls).collect();
    let pieces = if groups.len() == 1 { 1 } else { 16 };
    let mut walks: Vec<Walk> =
        first.par_chunks(first.len().div_ceil(pieces)).map(walk_from).collect();

    let mut total = walks.remove(0);
    for walk in walks {
        total.once.add(&walk.once);
        total.overlapping.add(&walk.overlapping);
        total.winners.add(&walk.winners);
    }
    let probabilities = if ties == Ties::All { total.overlapping } else { total.once.clone() };
    Sums { probabilities, shares: total.once, winners: total.winners.into_chances() }
}

/// The credits of each group, and the census by profile and then by channel.
fn channels(census: &Census, ties: Ties) -> (Vec<Vec<Credit>>, Vec<f64>) {
    let floats = |counts: &[u128]| counts.iter().map(|&count| count as f64).collect::<Vec<_>>();
    let mut channels = vec![floats(&census.open), floats(&census.won)];
    let mut credits = vec![Vec::<Credit>::new(); census.groups.len()];
    let mut rules = vec![ties.counting_once(), ties];
    rules.dedup();
    for rule in rules {
        let once = rule == ties.counting_once();
        for ending in &census.endings {
            let Some(divisor) = ending.company.divisor(rule) else { continue };
            let credits = &mut credits[ending.group];
            if credits.last().is_none_or(|last| (last.way, last.once) != (ending.way, once)) {
                credits.push(Credit { way: ending.way, channel: channels.len(), once });
                channels.push(vec![0.0; census.open.len()]);
            }
            let sums = &mut channels[credits[credits.len() - 1].channel];
            for (sum, &count) in sums.iter_mut().zip(&ending.counts) {
                *sum += count as f64 / f64::from(divisor);
            }
        }
    }
    let profiles = 0..census.open.len();
    (credits, profiles.flat_map(|at| channels.iter().map(move |channel| channel[at])).collect())
}

fn marking_chances(group: &Group) -> Vec<Vec<f64>> {
    let (balls, cells) = (group.balls, group.cells());
    let chance = |out: usize, marks: usize| {
        let marked = (0..marks).map(|i| out.saturating_sub(i));
        let unmarked = (0..cells - marks).map(|i| (balls - out).saturating_sub(i));
        let places = marked.chain(unmarked).zip(0..);
        places.map(|(places, taken)| places as f64 / (balls - taken) as f64).product()
    };
    (0..=balls).map(|out| (0..=cells).map(|marks| chance(out, marks)).collect()).collect()
}

fn binomials(n: usize) -> Vec<f64> {
    let mut row = vec![1.0];
    (0..n).for_each(|k| row.push(row[k] * (n - k) as f64 / (k + 1) as f64));
    row
}

impl Model<'_> {
    /// Tries each number of balls out for the next group. `counts` is by the remaining groups'
    /// marks, already weighted by the chances of the earlier groups' marks.
    fn descend(
        &self,
        counts: &[f64],
        outs: impl Iterator<Item = usize>,
        sets: f64,
        walk: &mut Walk,
    ) {
        let group = walk.out.len();
        let mut weighted = vec![0.0; counts.len() / (self.groups[group].cells() + 1)];
        for out in outs {
            weighted.fill(0.0);
            let by_marks = counts.chunks_exact(weighted.len()).zip(&self.marking[group][out]);
            for (counts, chance) in by_marks.filter(|(_, chance)| **chance > 0.0) {
                weighted.iter_mut().zip(counts).for_each(|(sum, count)| *sum += chance * count);
            }
            walk.out.push(out);
            let sets = sets * self.choices[group][out];
            match self.groups.get(group + 1) {
                Some(next) => self.descend(&weighted, 0..=next.balls, sets, walk),
                None => self.end_here(&weighted, sets, walk),
            }
            walk.out.pop();
        }
    }

    /// Adds the games that end on the ball after the walk's state, which `sets` of balls give.
    fn end_here(&self, chances: &[f64], sets: f64, walk: &mut Walk) {
        let (open, won, cards) = (chances[OPEN], chances[WON], self.game.cards() as f64);
        let drawn: usize = walk.out.iter().sum();
        let log_open = if won < 0.5 { libm::log1p(-won) } else { libm::log(open) };
        let reached = sets / self.choices_by_turn[drawn] * libm::exp(cards * log_open);
        if reached == 0.0 {
            return;
        }
        for ((group, credits), out) in self.groups.iter().zip(&self.credits).zip(&walk.out) {
            let left = (group.balls - out) as f64;
            let once = credits.iter().filter(|credit| credit.once);
            let winning: f64 = once.map(|credit| chances[credit.channel]).sum();
            if left == 0.0 || winning == 0.0 {
                continue;
            }
            // Rounding must not let a card that is sure to win survive.
            let hazard = winning / (left * open);
            let hazard = if hazard > 1.0 - 1e-13 { 1.0 } else { hazard };
            let log_none = cards * libm::log1p(-hazard);
            let next_ball = reached * left / (self.game.balls() - drawn) as f64;
            let ends = next_ball * -libm::expm1(log_none);

            let per_winning = ends / winning;
            for credit in credits {
                let table = if credit.once { &mut walk.once } else { &mut walk.overlapping };
                table[(drawn + 1, credit.way)] += per_winning * chances[credit.channel];
            }
            walk.winners.spread(ends, hazard);
        }
    }
}
