//! One card's probabilities, with no rounding at all.

use std::{fmt, iter::Sum};

use foldhash::HashMap;
use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::ToPrimitive;

use super::census::Census;
use crate::{Game, Table, Ties};

/// A rational number. It displays as `p/q` in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(Ratio<BigUint>);

impl Fraction {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().expect("the denominator is not zero")
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0.numer(), self.0.denom())
    }
}

impl<'a> Sum<&'a Fraction> for Fraction {
    fn sum<I: Iterator<Item = &'a Self>>(fractions: I) -> Self {
        Self(fractions.map(|fraction| &fraction.0).sum())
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
}

impl<'a> Fractions<'a> {
    pub(super) fn new(game: &'a Game, census: &'a Census) -> Self {
        let cells = census.groups[0].cells();
        let falling_from = |n: usize| {
            let mut row = vec![BigUint::from(1_u8)];
            (0..cells).for_each(|k| row.push(&row[k] * n.saturating_sub(k)));
            row
        };
        Self { game, census, falling: (0..=game.balls()).map(falling_from).collect(), cells }
    }

    /// The chance that a game ends on each turn and is credited to each way.
    pub fn probabilities(&self, ties: Ties) -> Table<Fraction> {
        let (balls, ways) = (self.game.balls(), self.game.ways().len());
        let placings: Vec<_> =
            (1..=balls).map(|turn| self.placings(turn - 1, balls - turn, self.cells - 1)).collect();
        let credits: Vec<_> = (0..ways).map(|way| self.credits(way, ties)).collect();
        // Reducing a fraction is slow, and many ways have the same counts as another.
        let mut by_credits = HashMap::default();
        for credits in &credits {
            by_credits.entry(credits).or_insert_with(|| self.by_turn(credits, &placings));
        }
        Table::from_fn(self.game, |turn, way| by_credits[&credits[way]][turn - 1].clone())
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
        let won = self.placings_of(&self.census.won, turn.min(self.game.balls()));
        Fraction(Ratio::new(won, self.all_placings().clone()))
    }

    /// The mean turn of the bingo.
    pub fn mean_turn(&self) -> Fraction {
        let open = (0..self.game.balls()).map(|turn| self.placings_of(&self.census.open, turn));
        Fraction(Ratio::new(open.sum(), self.all_placings().clone()))
    }

    /// A way's wins by the number of marks before the last, and the denominator of those counts. If
    /// it shares some wins between 2 ways and some among 3, they are counted in sixths.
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

    fn placings_of(&self, sets: &[u128], turn: usize) -> BigUint {
        let placings = self.placings(turn, self.game.balls() - turn, self.cells);
        placings.into_iter().zip(sets).map(|(placings, &sets)| placings * sets).sum()
    }

    /// By the size of a set of `cells`, the ways to put it in `early` turns and the rest in `late`.
    fn placings(&self, early: usize, late: usize, cells: usize) -> Vec<BigUint> {
        (0..=cells)
            .map(|set| &self.falling[early][set] * &self.falling[late][cells - set])
            .collect()
    }

    fn all_placings(&self) -> &BigUint {
        &self.falling[self.game.balls()][self.cells]
    }
}
