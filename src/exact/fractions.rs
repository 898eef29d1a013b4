//! One card's probabilities, with no rounding at all.

use std::fmt;

use foldhash::HashMap;
use num_bigint::BigUint;
use num_rational::Ratio;

use super::census::Census;
use crate::{Game, Ties, TurnTable};

/// A rational number. It displays as `p/q` in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(Ratio<BigUint>);

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0.numer(), self.0.denom())
    }
}

/// The answers for one card as fractions, from [`Solution::fractions`](super::Solution::fractions).
///
/// Each counts *placings*, the ways to give the card's cells their turns, out of all there are.
#[derive(Debug)]
pub struct Fractions<'a> {
    game: &'a Game,
    census: &'a Census,
    /// `falling[n][k]` is `n! / (n - k)!`: the ways to give `k` cells places among `n` turns.
    falling: Vec<Vec<BigUint>>,
    cells: usize,
    /// The balls that are still to be called.
    balls: usize,
}

impl<'a> Fractions<'a> {
    pub(super) fn new(game: &'a Game, census: &'a Census) -> Self {
        let cells = census.groups[0].cells();
        let falling_from = |n: usize| {
            let mut row = vec![BigUint::from(1_u8)];
            (0..cells).for_each(|k| row.push(&row[k] * n.saturating_sub(k)));
            row
        };
        let balls = game.balls() - game.called().len();
        Self { game, census, falling: (0..=balls).map(falling_from).collect(), cells, balls }
    }

    /// The chance that a game ends on each turn and is credited to each way.
    pub fn probabilities(&self, ties: Ties) -> TurnTable<Fraction> {
        let ways = self.game.ways().len();
        // No game ends on a turn that is past.
        let mut placings = vec![Vec::new(); self.game.called().len()];
        for turn in 1..=self.balls {
            placings.push(self.placings(turn - 1, self.balls - turn, self.cells - 1));
        }
        let credits: Vec<_> = (0..ways).map(|way| self.credits(way, ties)).collect();
        // Reducing a fraction is slow, and many ways have the same counts as another.
        let mut by_credits = HashMap::default();
        for credits in &credits {
            by_credits.entry(credits).or_insert_with(|| self.by_turn(credits, &placings));
        }
        TurnTable::from_fn(self.game, |turn, way| by_credits[&credits[way]][turn - 1].clone())
    }

    /// The chance on each turn of a way that has these [`credits`](Self::credits).
    fn by_turn(
        &self,
        (counts, parts): &(Vec<BigUint>, BigUint),
        placings: &[Vec<BigUint>],
    ) -> Vec<Fraction> {
        let all = self.all_placings() * parts;
        let chance = |on_turn: &Vec<BigUint>| {
            let wins = counts.iter().zip(on_turn).map(|(sets, placings)| sets * placings);
            Fraction(Ratio::new(wins.sum(), all.clone()))
        };
        placings.iter().map(chance).collect()
    }

    /// The chance of a bingo within this many balls.
    pub fn won_by(&self, turn: usize) -> Fraction {
        let early = turn.saturating_sub(self.game.called().len()).min(self.balls);
        let placings = self.placings(early, self.balls - early, self.cells);
        let won = placings.into_iter().zip(&self.census.won).map(|(each, &sets)| each * sets).sum();
        Fraction(Ratio::new(won, self.all_placings().clone()))
    }

    /// A way's wins by the number of marks before the last, and the denominator of those counts. If
    /// it gets half of some wins and a third of others, all are counted in sixths.
    fn credits(&self, way: usize, ties: Ties) -> (Vec<BigUint>, BigUint) {
        let endings = self.census.endings.iter().filter(|ending| ending.way == way);
        let credited = endings.filter_map(|ending| Some((ending, ending.claim.divisor(ties)?)));
        let parts: BigUint = credited.clone().map(|(_, divisor)| divisor).product();
        let mut counts = vec![BigUint::ZERO; self.cells];
        for (ending, divisor) in credited {
            let share = &parts / divisor;
            counts.iter_mut().zip(&ending.counts).for_each(|(sum, &count)| *sum += &share * count);
        }
        (counts, parts)
    }

    /// By the size of a set of `cells`, the ways to put it in `early` turns and the rest in `late`.
    fn placings(&self, early: usize, late: usize, cells: usize) -> Vec<BigUint> {
        (0..=cells)
            .map(|set| &self.falling[early][set] * &self.falling[late][cells - set])
            .collect()
    }

    fn all_placings(&self) -> &BigUint {
        &self.falling[self.balls][self.cells]
    }
}
