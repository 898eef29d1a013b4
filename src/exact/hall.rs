//! Sums over the states of the draw: how many balls of each group are out.
//!
//! Given the state, cards are independent. If each is still open with chance `q` and wins on the
//! next ball with chance `h`, then `K` cards end the game there with chance `q^K - (q - h)^K`.
//! Every sum has positive terms only, so rare events keep their digits, and `libm` and a fixed
//! order give the same digits on every machine.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::{
    census::Group,
    channels::{Channels, OPEN, WON},
    orders::Order,
    solver::Card,
    winners::Winners,
};
use crate::{Game, Table, Ties, control::Control};

/// The work is cut into this many pieces on any machine, so that sums are taken in one order.
const PIECES: usize = 16;

pub(super) struct Sums {
    pub probabilities: Table<f64>,
    pub shares: Table<f64>,
    pub winners: Vec<f64>,
}

struct Model<'a> {
    game: &'a Game,
    groups: &'a [Group],
    control: &'a Control,
    channels: &'a Channels,
    orders: usize,
    states: f64,
    /// By group, balls out and marks, the chance that a given set of that size is what is marked.
    marking: Vec<Vec<Vec<f64>>>,
    /// By group and balls out, the sets of balls that may be.
    choices: Vec<Vec<f64>>,
    choices_by_turn: Vec<f64>,
}

/// What one worker has added up, and the state that it is at.
struct Walk {
    /// The balls out of each group so far.
    out: Vec<usize>,
    /// By the balls drawn before the last, and then by channel.
    endings: Vec<f64>,
    winners: Winners,
    /// The states summed since the last report of progress.
    states: usize,
}

/// The sums, unless `control` stops them.
pub(super) fn sum(game: &Game, card: &Card, ties: Ties, control: &Control) -> Option<Sums> {
    let (groups, orders) = (&card.census.groups[..], &card.orders);
    let model = Model {
        game,
        groups,
        control,
        channels: &card.channels,
        orders: orders.len(),
        states: groups.iter().map(|group| group.balls as f64 + 1.0).product(),
        marking: groups.iter().map(marking_chances).collect(),
        choices: groups.iter().map(|group| binomials(group.balls)).collect(),
        choices_by_turn: binomials(game.balls()),
    };
    let (channels, pieces) = (model.channels, if groups.len() == 1 { 1 } else { PIECES });
    let walk = |piece: usize| {
        let endings = vec![0.0; game.balls() * channels.count];
        let mut walk =
            Walk { out: Vec::new(), endings, winners: Winners::new(game.cards()), states: 0 };
        let outs = (piece..=groups[0].balls).step_by(pieces);
        model.descend(&channels.counts, outs, &Vec::from_iter(orders), 1.0, &mut walk)?;
        Some(walk)
    };
    let mut walks: Vec<Walk> =
        (0..pieces).into_par_iter().with_max_len(1).map(walk).collect::<Option<_>>()?;

    let mut total = walks.remove(0);
    for walk in walks {
        total.endings.iter_mut().zip(walk.endings).for_each(|(sum, chance)| *sum += chance);
        total.winners.add(&walk.winners);
    }
    let table = |ties: Ties| {
        let mut table = Table::zeros(game);
        for credit in channels.credits.iter().filter(|credit| credit.ties == ties) {
            for (endings, turn) in total.endings.chunks(channels.count).zip(1..) {
                table[(turn, credit.way)] += endings[credit.channel];
            }
        }
        table
    };
    Some(Sums {
        probabilities: table(ties),
        shares: table(ties.counting_once()),
        winners: total.winners.into_chances(),
    })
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
    /// marks, already weighted by the chances of the earlier groups' marks. `rivals` are the orders
    /// that may yet turn this state into an earlier one, or into itself.
    fn descend(
        &self,
        counts: &[f64],
        outs: impl Iterator<Item = usize>,
        rivals: &[&Order],
        sets: f64,
        walk: &mut Walk,
    ) -> Option<()> {
        let group = walk.out.len();
        let mut weighted = vec![0.0; counts.len() / (self.groups[group].cells() + 1)];
        let mut undecided = Vec::with_capacity(rivals.len());
        walk.out.push(0);
        'states: for out in outs {
            walk.out[group] = out;
            undecided.clear();
            for &order in rivals {
                match order.compare(&walk.out) {
                    Ordering::Less => continue 'states,
                    Ordering::Equal => undecided.push(order),
                    Ordering::Greater => {}
                }
            }
            weighted.fill(0.0);
            let by_marks = counts.chunks_exact(weighted.len()).zip(&self.marking[group][out]);
            for (counts, chance) in by_marks.filter(|(_, chance)| **chance > 0.0) {
                weighted.iter_mut().zip(counts).for_each(|(sum, count)| *sum += chance * count);
            }
            let sets = sets * self.choices[group][out];
            if let Some(next) = self.groups.get(group + 1) {
                self.descend(&weighted, 0..=next.balls, &undecided, sets, walk)?;
            } else {
                let alike = self.orders / undecided.len();
                self.end_here(&weighted, sets * alike as f64, walk);
                walk.states += alike;
            }
        }
        walk.out.pop();
        if group < 3 {
            self.control.add_solved(std::mem::take(&mut walk.states) as f64 / self.states);
        }
        (!self.control.is_stopped()).then_some(())
    }

    /// Adds the games that end on the ball after the walk's state, which `sets` of balls give.
    fn end_here(&self, chances: &[f64], sets: f64, walk: &mut Walk) {
        let (open, won, cards) = (chances[OPEN], chances[WON], self.game.cards());
        let drawn: usize = walk.out.iter().sum();
        let log_open = if won < 0.5 { libm::log1p(-won) } else { libm::log(open) };
        let reached = sets / self.choices_by_turn[drawn] * libm::exp(cards as f64 * log_open);
        if reached == 0.0 {
            return;
        }
        for ((group, channels), out) in
            self.groups.iter().zip(&self.channels.of_group).zip(&walk.out)
        {
            let (left, winning) = ((group.balls - out) as f64, chances[channels.start]);
            if left == 0.0 || winning == 0.0 {
                continue;
            }
            // Rounding must not let a card that is sure to win survive.
            let hazard = winning / (left * open);
            let hazard = if hazard > 1.0 - 1e-13 { 1.0 } else { hazard };
            let next_ball = reached * left / (self.game.balls() - drawn) as f64;
            let ends = walk.winners.add_ball(next_ball, hazard);

            let (endings, per_winning) =
                (&mut walk.endings[drawn * chances.len()..], ends / winning);
            for (sum, chance) in
                endings[channels.clone()].iter_mut().zip(&chances[channels.clone()])
            {
                *sum += per_winning * chance;
            }
        }
    }
}
