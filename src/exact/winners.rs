//! How many cards win on the same ball.

use crate::turn_table::add_each;

/// Terms below this are dropped. A hall has about 1e8 states that matter, at most.
const NEGLIGIBLE: f64 = 1e-28;

/// The chance of each number of winners, added up state by state.
pub(super) struct Winners {
    cards: usize,
    /// From one winner.
    pub chances: Vec<f64>,
    /// Whether, on some ball, a card may win and may not.
    pub may_differ: bool,
    /// `C(cards, n + 1) / C(cards, n)`, as far as it has been needed.
    ratios: Vec<f64>,
    /// Room for `spread` to work in.
    terms: Vec<f64>,
}

impl Winners {
    pub fn new(cards: usize) -> Self {
        Self { cards, chances: vec![0.0], may_differ: false, ratios: Vec::new(), terms: Vec::new() }
    }

    /// Adds the games that end on one ball, and gives their chance. A game gets to that ball with
    /// the chance `reached`, and then each card wins on it with `chance`.
    pub fn add_ball(&mut self, reached: f64, chance: f64) -> f64 {
        self.may_differ |= chance < 1.0;
        let any = chance_that_any(self.cards, chance);
        match reached * any {
            ..NEGLIGIBLE => {}
            _ if any < 0.999 => self.count_up_from_none(reached * (1.0 - any), chance),
            mass => self.spread(mass, chance),
        }
        reached * any
    }

    /// Each binomial term follows from the one before, starting from the chance that `none` wins.
    fn count_up_from_none(&mut self, none: f64, chance: f64) {
        let odds = chance / (1.0 - chance);
        let mut term = none;
        for fewer in 0..self.cards {
            if fewer == self.ratios.len() {
                self.ratios.push((self.cards - fewer) as f64 / (fewer + 1) as f64);
                self.chances.resize(self.chances.len().max(fewer + 1), 0.0);
            }
            let step = odds * self.ratios[fewer];
            term *= step;
            self.chances[fewer] += term;
            if term < NEGLIGIBLE && step < 1.0 {
                break;
            }
        }
    }

    /// Spreads `mass` over the numbers of winners, where the chance of none is too small to start
    /// from. The terms are built outwards from the largest and then scaled, so none overflows.
    fn spread(&mut self, mass: f64, chance: f64) {
        let cards = self.cards;
        let odds = chance / (1.0 - chance);
        let least = NEGLIGIBLE / mass;
        let ratio = |from: usize| odds * (cards - from) as f64 / (from + 1) as f64;
        let mode = (((cards + 1) as f64 * chance) as usize).clamp(1, cards);

        self.terms.clear();
        let mut fewest = mode;
        let mut term = 1.0;
        while fewest > 1 && term >= least {
            fewest -= 1;
            term /= ratio(fewest);
            self.terms.push(term);
        }
        self.terms.reverse();
        self.terms.push(1.0);
        let mut most = mode;
        let mut term = 1.0;
        while most < cards && term >= least {
            term *= ratio(most);
            most += 1;
            self.terms.push(term);
        }

        let scale = mass / self.terms.iter().sum::<f64>();
        self.chances.resize(self.chances.len().max(most), 0.0);
        for (sum, term) in self.chances[fewest - 1..].iter_mut().zip(&self.terms) {
            *sum += scale * term;
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.may_differ |= other.may_differ;
        self.chances.resize(self.chances.len().max(other.chances.len()), 0.0);
        add_each(&mut self.chances, &other.chances);
    }
}

/// `1 - (1 - chance)^cards` by repeated squaring, with no subtraction that could lose digits.
fn chance_that_any(cards: usize, chance: f64) -> f64 {
    (0..cards.ilog2()).rev().fold(chance, |any, bit| {
        let doubled = any * (2.0 - any);
        if cards >> bit & 1 == 1 { doubled + chance * (1.0 - doubled) } else { doubled }
    })
}
