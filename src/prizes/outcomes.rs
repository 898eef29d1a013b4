//! The exact chance of each set of prizes that a game can pay, and of each payout of a night.
//!
//! A prize is settled by *deadlines*: whether its pattern is finished by its `by`, and by its
//! `after`. There are three ways to find the chance of each set of deadlines being just those that
//! are met. Each serves games that the others cannot.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    Place,
    knowledge::Knowledge,
    night::{NightGame, includes},
};
use crate::{Game, exact::joint_chances};

/// The most states of a card to follow, and the most steps to take with them: under a second.
const MOST_STATES: usize = 1 << 17;
const MOST_STEPS: usize = 300_000_000;
/// The most pairs of payouts to add up, when a game joins a night.
const MOST_PAIRS: usize = 2_000_000;

/// Sets that exclude each other, each with its chance.
pub(super) type Outcomes = Vec<(u128, f64)>;

/// The mean score of some outcomes. Dividing by all their chances makes what is sure come out as 1.
pub(super) fn mean<T: Copy>(outcomes: &[(T, f64)], score: impl Fn(T) -> f64) -> f64 {
    let sum: f64 = outcomes.iter().map(|&(outcome, chance)| score(outcome) * chance).sum();
    sum / outcomes.iter().map(|(_, chance)| chance).sum::<f64>()
}

#[derive(Clone, Copy)]
struct Deadline<'n> {
    /// A prize that has it.
    prize: usize,
    pattern: &'n Game,
    turn: usize,
}

/// The prizes that one card collects in a game, if it is alone or they are all `place=all`.
pub(super) fn of_one_card(known: &Knowledge, game: &NightGame) -> Option<Outcomes> {
    prizes_won(known, game, |deadlines| {
        in_a_chain(deadlines, |it| known.one_card_by(it.prize, it.turn))
            .or_else(|| ball_by_ball(deadlines))
            .or_else(|| {
                let turn = deadlines.iter().map(|it| it.turn).all_equal_value().ok()?;
                let patterns = deadlines.iter().map(|it| it.pattern).collect_vec();
                joint_chances(&patterns, turn, known.control)
            })
    })
}

/// The prizes that a hall wins in a game, if those that are not certain are all first places.
fn of_a_hall(known: &Knowledge, game: &NightGame) -> Option<Outcomes> {
    let mut offers = game.prizes.iter().map(|&prize| &known.night.offers[prize]);
    if !offers.all(|offer| offer.is_certain || offer.terms.place == Place::FIRST) {
        return None;
    }
    prizes_won(known, game, |all| in_a_chain(all, |it| known.any_card_by(it.prize, it.turn)))
}

/// Each extra payout of a night with its number of prizes, counted up to two, and their chance.
pub(super) type NightOutcomes = Vec<((u64, u32), f64)>;

pub(super) fn of_the_night(known: &Knowledge) -> Option<NightOutcomes> {
    let night = known.night;
    let mut so_far = BTreeMap::from([((0, 0), 1.0)]);
    for (index, game) in night.games.iter().enumerate() {
        let outcomes = match night.holders.len() {
            1 => known.one_card[index].clone()?,
            _ => of_a_hall(known, game)?,
        };
        if so_far.len() * outcomes.len() > MOST_PAIRS {
            return None;
        }
        let mut next = BTreeMap::new();
        for (won, chance) in outcomes {
            let paid = game.prizes.iter().filter(|&prize| won >> prize & 1 == 1);
            let offers = paid.map(|&prize| &night.offers[prize]).filter(|it| !it.is_certain);
            let cost: u64 = offers.map(|offer| offer.pays.0).sum();
            for (&(extra, prizes), earlier) in &so_far {
                let outcome = (extra + cost, u32::min(prizes + won.count_ones(), 2));
                *next.entry(outcome).or_default() += earlier * chance;
            }
        }
        so_far = next;
    }
    Some(so_far.into_iter().collect())
}

/// Lists a game's open deadlines, has `solve` find which are met together, and awards the prizes.
fn prizes_won(
    known: &Knowledge,
    game: &NightGame,
    solve: impl FnOnce(&[Deadline]) -> Option<Outcomes>,
) -> Option<Outcomes> {
    let offers = &known.night.offers;
    let open = game.prizes.iter().flat_map(|&prize| {
        let offer = &offers[prize];
        let open_turns = *offer.possible_turns.start()..*offer.possible_turns.end();
        let turns = [offer.terms.after, offer.by].into_iter();
        let pattern = &game.patterns[offer.pattern];
        turns.filter(move |turn| open_turns.contains(turn)).map(move |turn| Deadline {
            prize,
            pattern,
            turn,
        })
    });
    let key = |deadline: &Deadline| (offers[deadline.prize].pattern, deadline.turn);
    let deadlines = open.unique_by(key).collect_vec();
    if deadlines.len() > u128::BITS as usize {
        return None;
    }
    let mut outcomes = solve(&deadlines)?;
    for (set, _) in &mut outcomes {
        let met = std::mem::take(set);
        for &prize in &game.best_first {
            let offer = &offers[prize];
            let is_met =
                |turn| match deadlines.iter().position(|it| key(it) == (offer.pattern, turn)) {
                    Some(bit) => met >> bit & 1 == 1,
                    None => turn >= *offer.possible_turns.end(),
                };
            let has_a_better = known.night.house.best_only && *set != 0;
            if is_met(offer.by) && !is_met(offer.terms.after) && !has_a_better {
                *set |= 1 << prize;
            }
        }
    }
    Some(outcomes)
}

/// If each deadline brings all the likelier ones with it, their own chances tell everything. So it
/// is with several limits on one pattern, or with a full house by 40 and a line by 45.
fn in_a_chain(
    deadlines: &[Deadline],
    chance_of: impl Fn(&Deadline) -> Option<f64>,
) -> Option<Outcomes> {
    let chances: Vec<f64> = deadlines.iter().map(chance_of).collect::<Option<_>>()?;
    let order = (0..deadlines.len()).sorted_by(|&a, &b| chances[b].total_cmp(&chances[a]));
    let mut outcomes = vec![(0, 1.0)];
    let mut easier: Option<Deadline> = None;
    for index in order {
        let harder = deadlines[index];
        if easier.is_some_and(|it| it.turn < harder.turn || !includes(harder.pattern, it.pattern)) {
            return None;
        }
        let (met, chance) = outcomes.last_mut()?;
        *chance -= chances[index];
        let met = *met | 1 << index;
        outcomes.push((met, chances[index]));
        easier = Some(harder);
    }
    outcomes.retain(|&(_, chance)| chance > 0.0);
    Some(outcomes)
}

/// Follows one card through the draw. Cells that serve the same ways are *alike*, so a state need
/// only say how many of each sort are marked: 0 to 5 in each row of a ticket makes 216 states.
fn ball_by_ball(deadlines: &[Deadline]) -> Option<Outcomes> {
    let card = deadlines.first()?.pattern;
    let mut sorts = vec![card.numbered_cells()];
    for quota in deadlines.iter().flat_map(|it| it.pattern.ways()).flat_map(|way| way.quotas()) {
        let halves = sorts.iter().flat_map(|cells| [cells & quota.mask, cells & !quota.mask]);
        sorts = halves.filter(|&cells| cells != 0).collect();
    }
    // Each state has its marked cells. One more mark of a sort moves it on by that sort's stride.
    let mut states = vec![!card.numbered_cells()];
    let mut strides = Vec::new();
    for &cells in &sorts {
        let stride = states.len();
        strides.push(stride);
        if stride * (cells.count_ones() as usize + 1) > MOST_STATES {
            return None;
        }
        for cell in card.size().cells_in(cells) {
            let latest = states[states.len() - stride..].to_vec();
            states.extend(latest.iter().map(|marked| marked | card.size().bit(cell)));
        }
    }

    // By the deadlines that were met so far, the chance of each state.
    let mut by_met = BTreeMap::from([(0_u128, vec![0.0; states.len()])]);
    by_met.get_mut(&0)?[0] = 1.0;
    let last_turn = deadlines.iter().map(|deadline| deadline.turn).max()?;
    for turn in 1..=last_turn {
        let balls_left = (card.balls() + 1 - turn) as f64;
        for chances in by_met.values_mut() {
            // From the fullest state down, so that no chance moves twice on one ball.
            for (state, marked) in states.iter().enumerate().rev() {
                let per_ball = chances[state] / balls_left;
                let mut misses = balls_left;
                for (cells, stride) in sorts.iter().zip(&strides) {
                    if let unmarked @ 1.. = (cells & !marked).count_ones() {
                        chances[state + stride] += per_ball * f64::from(unmarked);
                        misses -= f64::from(unmarked);
                    }
                }
                chances[state] = per_ball * misses;
            }
        }
        for (bit, deadline) in deadlines.iter().enumerate().filter(|(_, it)| it.turn == turn) {
            for (met, chances) in std::mem::take(&mut by_met) {
                for (state, &chance) in chances.iter().enumerate().filter(|it| *it.1 > 0.0) {
                    let met = met | u128::from(deadline.pattern.is_won(states[state])) << bit;
                    by_met.entry(met).or_insert_with(|| vec![0.0; states.len()])[state] = chance;
                }
            }
            if by_met.len() * states.len() * sorts.len() * last_turn > MOST_STEPS {
                return None;
            }
        }
    }
    Some(by_met.into_iter().map(|(met, chances)| (met, chances.iter().sum())).collect())
}
