//! The steps of a solution, and the limits on them.

use super::{
    Effort, ExactError, Solution,
    census::{Census, Group},
    channels::Channels,
    hall,
    lattice::Lattice,
    orders::{self, Order},
};
use crate::{Game, Ties, control::Control};

/// Bounds on the work. They are sizes and not times, so that every machine gives the same files.
struct Limits {
    /// Unions of ways, times the square of the number of ways.
    lattice: f64,
    /// Counts held at once.
    census: f64,
    /// Multiplications in the sum over the states of a hall.
    states: f64,
}

impl Effort {
    fn limits(self) -> Limits {
        match self {
            Self::Cheap => Limits { lattice: 2e7, census: 2e6, states: 1e9 },
            Self::Full => Limits { lattice: 4e8, census: 2e7, states: 1e10 },
        }
    }
}

/// Solves one game after another. Halls that differ only in their size share the work on one card.
pub(crate) struct Solver {
    effort: Effort,
    last: Option<Card>,
}

/// All that is known of one card of a game, before the number of cards matters.
pub(super) struct Card {
    game: Game,
    ties: Ties,
    pub census: Census,
    pub orders: Vec<Order>,
    pub channels: Channels,
}

impl Solver {
    pub fn new(effort: Effort) -> Self {
        Self { effort, last: None }
    }

    pub fn solve(
        &mut self,
        game: &Game,
        ties: Ties,
        control: &Control,
    ) -> Result<Solution, ExactError> {
        match game.cards() {
            2.. if game.deck().is_some() => return Err(ExactError::Deck),
            2.. if game.has_tickets() => return Err(ExactError::TicketHall),
            _ => {}
        }
        let card = match self.last.take().filter(|card| card.serves(game, ties)) {
            Some(card) => card,
            None => Card::new(game, ties, self.effort, control)?,
        };
        let card = self.last.insert(card);
        let hall::Sums { probabilities, shares, winners } =
            hall::sum(game, card, ties, control).ok_or(ExactError::Stopped)?;
        let one_card = (game.cards() == 1).then(|| card.census.clone());
        Ok(Solution { game: game.clone(), ties, probabilities, shares, winners, one_card })
    }
}

impl Card {
    fn new(game: &Game, ties: Ties, effort: Effort, control: &Control) -> Result<Self, ExactError> {
        let (limits, groups) = (effort.limits(), Group::all(game));
        let product = |size: fn(&Group) -> usize| groups.iter().map(move |g| size(g) as f64 + 1.0);
        let channels = groups.iter().map(|group| group.ways(game)).sum::<usize>() as f64;
        let widest = product(Group::cells).fold(0.0, f64::max);
        if channels * product(Group::cells).product::<f64>() > limits.census
            || channels * widest * product(|g| g.balls).product::<f64>() > limits.states
        {
            return Err(ExactError::TooManyStates);
        }

        let ways = game.ways().len();
        let lattice = Lattice::new(game, limits.lattice as usize / (ways * ways));
        let lattice = lattice.ok_or(ExactError::TooManyWays(ways))?;
        let census =
            Census::new(game, groups, &lattice, ties, control).ok_or(ExactError::Stopped)?;
        let orders = orders::find(&census);
        let channels = Channels::new(&census, ties, &orders);
        Ok(Self { game: game.clone(), ties, census, orders, channels })
    }

    /// A lone card is not split into columns, so it never serves a hall.
    fn serves(&self, game: &Game, ties: Ties) -> bool {
        let rules = |game: &Game| (game.name(), game.cards() > 1);
        (rules(game), ties) == (rules(&self.game), self.ties)
    }
}
