//! One card's probabilities, with no rounding at all.

use std::{fmt, iter::Sum};

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::census::Census;
use crate::{Game, Table, Ties};

/// A rational number. It displays as `p/q` in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(RBig);

impl Fraction {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0.numerator(), self.0.denominator())
    }
}

impl<'a> Sum<&'a Fraction> for Fraction {
    fn sum<I: Iterator<Item = &'a Self>>(fractions: I) -> Self {
        Self(fractions.fold(RBig::ZERO, |sum, fraction| sum + &fraction.0))
    }
}

/// The answers for one card as fractions, from [`Solution::fractions`](super::Solution::fractions).
///
/// Each counts the ways to give the card's cells their turns, out of all such ways.
#[derive(Debug)]
pub struct Fractions<'a> {
    game: &'a Game,
    census: &'a Census,
    /// `falling[n][k]` is `n! / (n - k)!`: the ways to give `k` cells places among `n` turns.
    falling: Vec<Vec<UBig>>,
    cells: usize,
}

impl<'a> Fractions<'a> {
    pub(super) fn new(game: &'a Game, census: &'a Census) -> Self {
        let cells = census.groups[0].cells();
        let falling_from = |n: usize| {
            let mut row = vec![UBig::ONE];
            (0..cells).for_each(|k| row.push(&row[k] * n.saturating_sub(k)));
            row
        };
        Self { game, census, falling: (0..=game.balls()).map(falling_from).collect(), cells }
    }

    /// The chance that a game ends on each turn and is credited to each way.
    pub fn probabilities(&self, ties: Ties) -> Table<Fraction> {
        let before_each_turn =
            |turn| self.placings(turn - 1, self.game.balls() - turn, self.cells - 1);
        let placings: Vec<_> = (1..=self.game.balls()).map(before_each_turn).collect();
        Table::from_fn(self.game, |turn, way| {
            let endings = self.census.endings.iter().filter(|ending| ending.way == way);
            let credits = endings.filter_map(|ending| {
                let divisor = ending.claim.divisor(ties)?;
                Some(RBig::from_parts(
                    dot(&ending.counts, &placings[turn - 1]).into(),
                    divisor.into(),
                ))
            });
            self.out_of_all(credits.fold(RBig::ZERO, |sum, credit| sum + credit))
        })
    }

    /// The chance of a bingo within this many balls.
    pub fn won_by(&self, turn: usize) -> Fraction {
        self.out_of_all(self.placings_of(&self.census.won, turn.min(self.game.balls())).into())
    }

    /// The mean turn of the bingo.
    pub fn mean_turn(&self) -> Fraction {
        let open = (0..self.game.balls()).map(|turn| self.placings_of(&self.census.open, turn));
        self.out_of_all(open.sum::<UBig>().into())
    }

    fn placings_of(&self, sets: &[u128], turn: usize) -> UBig {
        dot(sets, &self.placings(turn, self.game.balls() - turn, self.cells))
    }

    /// By the size of a set of `cells`, the ways to put it in `early` turns and the rest in `late`.
    fn placings(&self, early: usize, late: usize, cells: usize) -> Vec<UBig> {
        (0..=cells)
            .map(|set| &self.falling[early][set] * &self.falling[late][cells - set])
            .collect()
    }

    fn out_of_all(&self, placings: RBig) -> Fraction {
        Fraction(placings / &self.falling[self.game.balls()][self.cells])
    }
}

fn dot(counts: &[u128], placings: &[UBig]) -> UBig {
    counts.iter().zip(placings).map(|(&count, placings)| placings * count).sum()
}
