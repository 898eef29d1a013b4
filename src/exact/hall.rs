//! Sums over the *states* of the draw: how many balls of each group are out.
//! A lone card is a hall too.
//!
//! Given the state, cards are independent. If each is still open with chance `q` and wins on the
//! next ball with chance `h`, then `K` cards end the game there with chance `q^K - (q - h)^K`.
//! Every sum has positive terms only, so rare events keep their digits, and `libm` and a fixed
//! order give the same digits on every machine.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::{
    census::{CellGroup, chances_of_a_set, state_count},
    channels::{Channels, OPEN, WON},
    symmetry::Symmetry,
    winners::Winners,
};
use crate::{Game, Ties, TurnTable, control::Control, turn_table::add_each};

/// The work is cut into this many pieces on any machine, so that sums are taken in one order.
const PIECES: usize = 16;

pub(super) struct HallChances {
    pub probabilities: TurnTable<f64>,
    pub shares: TurnTable<f64>,
    pub winners: Winners,
}

struct StateSum<'a> {
    game: &'a Game,
    groups: &'a [CellGroup],
    channels: &'a Channels,
    control: &'a Control,
    /// By group, balls out and marks, the chance that a given set of that size is what is marked.
    set_chances: Vec<Vec<Vec<f64>>>,
    /// By group and a number of its balls, in how many ways those can be chosen.
    draws_of_group: Vec<Vec<f64>>,
    /// The same for all the balls.
    draws_by_turn: Vec<f64>,
}

/// What one piece of the work has added up, and the state that it is at.
struct Subtotal {
    /// The balls out of each group so far.
    out: Vec<usize>,
    /// By the balls drawn before the last, and then by channel.
    endings: Vec<f64>,
    winners: Winners,
    /// The states summed since the last report of progress.
    states: usize,
}

/// The sums, unless `control` stops them.
pub(super) fn sum(
    game: &Game,
    groups: &[CellGroup],
    channels: &Channels,
    ties: Ties,
    control: &Control,
) -> Option<HallChances> {
    let set_chances = |group: &CellGroup| {
        (0..=group.balls).map(|out| chances_of_a_set(group.cells(), group.balls, out)).collect()
    };
    let hall = StateSum {
        game,
        groups,
        channels,
        control,
        set_chances: groups.iter().map(set_chances).collect(),
        draws_of_group: groups.iter().map(|group| binomials(group.balls)).collect(),
        draws_by_turn: binomials(game.balls()),
    };
    let total = hall.total()?;
    let table = |ties: Ties| {
        let mut table = TurnTable::zeros(game);
        for credit in channels.credits.iter().filter(|credit| credit.ties == ties) {
            for (endings, turn) in total.endings.chunks(channels.count).zip(1..) {
                table[(turn, credit.way)] += endings[credit.channel];
            }
        }
        table
    };
    Some(HallChances {
        probabilities: table(ties),
        shares: table(ties.counting_once()),
        winners: total.winners,
    })
}

fn binomials(n: usize) -> Vec<f64> {
    let mut row = vec![1.0];
    (0..n).for_each(|k| row.push(row[k] * (n - k) as f64 / (k + 1) as f64));
    row
}

impl StateSum<'_> {
    fn total(&self) -> Option<Subtotal> {
        let pieces = if self.groups.len() == 1 { 1 } else { PIECES };
        let subtotals = (0..pieces).into_par_iter().with_max_len(1);
        let mut subtotals: Vec<Subtotal> =
            subtotals.map(|piece| self.subtotal(piece, pieces)).collect::<Option<_>>()?;
        let mut total = subtotals.remove(0);
        for Subtotal { endings, winners, .. } in subtotals {
            add_each(&mut total.endings, &endings);
            total.winners.add(&winners);
        }
        Some(total)
    }

    /// Piece 3 of 16 has the states with 3, 19, 35... balls out of the first group.
    fn subtotal(&self, piece: usize, pieces: usize) -> Option<Subtotal> {
        let mut subtotal = Subtotal {
            out: Vec::new(),
            endings: vec![0.0; self.game.balls() * self.channels.count],
            winners: Winners::new(self.game.cards()),
            states: 0,
        };
        let outs = (piece..=self.groups[0].balls).step_by(pieces);
        let symmetries = Vec::from_iter(&self.channels.symmetries);
        self.add_states(&self.channels.counts, outs, &symmetries, 1.0, &mut subtotal)?;
        Some(subtotal)
    }

    /// Adds every state that starts with `subtotal.out` and has one of `outs` for the next group.
    /// There are `draws` ways to choose the balls of the groups so far. `None` means a stop.
    ///
    /// Each level of the recursion takes one group out of `counts`: it weights the counts with 0,
    /// 1, 2... marks there by the chance of such a set, and adds them up. After the last group, one
    /// number is left for each channel, which is a card's chance in that state.
    ///
    /// Of states that mirror each other, only the one that sorts first is visited. Say that groups
    /// 1 and 3 can be swapped. Then (5, 2, 3) is skipped, since (3, 2, 5) counts for both, and
    /// (5, 2, 7) counts twice. At (5, 2) it is too soon to tell, so the swap is `undecided`.
    fn add_states(
        &self,
        counts: &[f64],
        outs: impl Iterator<Item = usize>,
        undecided: &[&Symmetry],
        draws: f64,
        subtotal: &mut Subtotal,
    ) -> Option<()> {
        let group = subtotal.out.len();
        let mut weighted = vec![0.0; counts.len() / (self.groups[group].cells() + 1)];
        let mut still_undecided = Vec::with_capacity(undecided.len());
        subtotal.out.push(0);
        'states: for out in outs {
            subtotal.out[group] = out;
            still_undecided.clear();
            for &symmetry in undecided {
                match symmetry.compare(&subtotal.out) {
                    Ordering::Less => continue 'states,
                    Ordering::Equal => still_undecided.push(symmetry),
                    Ordering::Greater => {}
                }
            }
            weighted.fill(0.0);
            let by_marks = counts.chunks_exact(weighted.len()).zip(&self.set_chances[group][out]);
            for (counts, chance) in by_marks.filter(|(_, chance)| **chance > 0.0) {
                weighted.iter_mut().zip(counts).for_each(|(sum, count)| *sum += chance * count);
            }
            let draws = draws * self.draws_of_group[group][out];
            if let Some(next) = self.groups.get(group + 1) {
                self.add_states(&weighted, 0..=next.balls, &still_undecided, draws, subtotal)?;
            } else {
                // Those still undecided leave the state as it is. With 8 symmetries of which 2 do
                // that, it has 4 different mirror images, counting itself.
                let stands_for = self.channels.symmetries.len() / still_undecided.len();
                self.add_next_ball(&weighted, draws * stands_for as f64, subtotal);
                subtotal.states += stands_for;
            }
        }
        subtotal.out.pop();
        // Reporting from the innermost groups too would slow the sum.
        if group < 3 {
            let states = std::mem::take(&mut subtotal.states) as f64;
            self.control.add_solved(states / state_count(self.groups));
        }
        if self.control.is_stopped() { None } else { Some(()) }
    }

    /// Adds the games that end on the ball after a state, which `draws` sets of balls lead to.
    /// `chances` has one card's chance of each channel in that state.
    fn add_next_ball(&self, chances: &[f64], draws: f64, subtotal: &mut Subtotal) {
        let open = chances[OPEN];
        let won = chances[WON];
        let cards = self.game.cards();
        let drawn: usize = subtotal.out.iter().sum();
        // Each form keeps its digits where the other would lose them.
        let log_open = if won < 0.5 { libm::log1p(-won) } else { libm::log(open) };
        // The chance that the draw comes to this state with no winner yet.
        let reached = draws / self.draws_by_turn[drawn] * libm::exp(cards as f64 * log_open);
        if reached == 0.0 {
            return;
        }
        let groups = self.groups.iter().zip(&self.channels.of_group).zip(&subtotal.out);
        for ((group, channels), out) in groups {
            let left = (group.balls - out) as f64;
            let winning = chances[channels.start];
            if left == 0.0 || winning == 0.0 {
                continue;
            }
            // The chance that an open card wins on a given ball of this group. Rounding must not
            // let a card that is sure to win survive.
            let hazard = winning / (left * open);
            let hazard = if hazard > 1.0 - 1e-13 { 1.0 } else { hazard };
            let next_ball = reached * left / (self.game.balls() - drawn) as f64;
            let ends = subtotal.winners.add_ball(next_ball, hazard);

            // The ways share those games as they share one card's wins.
            let endings = &mut subtotal.endings[drawn * chances.len()..][channels.clone()];
            let per_winning = ends / winning;
            for (sum, chance) in endings.iter_mut().zip(&chances[channels.clone()]) {
                *sum += per_winning * chance;
            }
        }
    }
}
