//! How many cards win on the same ball.

/// Terms below this are dropped. A hall has at most 1e8 states that matter.
const NEGLIGIBLE: f64 = 1e-28;

/// The chance of each number of winners, added up state by state.
pub(super) struct Winners {
    cards: usize,
    /// From one winner.
    chances: Vec<f64>,
    terms: Vec<f64>,
}

impl Winners {
    pub fn new(cards: usize) -> Self {
        Self { cards, chances: vec![0.0], terms: Vec::new() }
    }

    /// Spreads `mass` as the winners among cards that each win with `chance`, given that one does.
    ///
    /// The binomial terms are built outwards from the largest and then scaled, so none overflows.
    pub fn spread(&mut self, mass: f64, chance: f64) {
        if mass < NEGLIGIBLE {
            return;
        }
        let (cards, odds, least) = (self.cards, chance / (1.0 - chance), NEGLIGIBLE / mass);
        let ratio = |from: usize| odds * (cards - from) as f64 / (from + 1) as f64;
        let mode = (((cards + 1) as f64 * chance) as usize).clamp(1, cards);

        self.terms.clear();
        let (mut fewest, mut term) = (mode, 1.0);
        while fewest > 1 && term >= least {
            fewest -= 1;
            term /= ratio(fewest);
            self.terms.push(term);
        }
        self.terms.reverse();
        self.terms.push(1.0);
        let (mut most, mut term) = (mode, 1.0);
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
        self.chances.resize(self.chances.len().max(other.chances.len()), 0.0);
        self.chances.iter_mut().zip(&other.chances).for_each(|(sum, chance)| *sum += chance);
    }

    pub fn into_chances(self) -> Vec<f64> {
        self.chances
    }
}
