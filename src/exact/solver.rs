//! The steps of a solution, and the limits on them.
//!
//! 1. A [`Census`] counts the sets of marks on one card: those that are *open*, meaning not yet
//!    won, and those that one more cell would make win, by each way.
//! 2. [`Channels`] lay those counts out as floats.
//! 3. [`hall`] turns them into one card's chances at each point of the draw, and those into the
//!    chances of the first of many cards.

use super::{
    Effort, ExactError, Solution,
    census::{CellGroup, Census, state_count},
    channels::Channels,
    hall, part_ways, whole_ways,
};
use crate::{Game, Ties, Way, control::Control};

/// Bounds on the work. They are sizes and not times, so that every machine gives the same files.
struct Limits {
    /// Unions of ways, times the square of the number of ways.
    lattice: usize,
    /// Nodes in one decision diagram.
    diagram: usize,
    /// Counts held at once.
    census: f64,
    /// Multiplications in the sum over the states of a hall.
    states: f64,
}

impl Effort {
    fn limits(self) -> Limits {
        match self {
            Self::Cheap => {
                Limits { lattice: 20_000_000, diagram: 100_000, census: 2e6, states: 1e9 }
            }
            Self::Full => {
                Limits { lattice: 400_000_000, diagram: 2_000_000, census: 2e7, states: 1e10 }
            }
        }
    }
}

/// Solves one game after another. Halls that differ only in their size share the work on one card.
pub struct Solver {
    effort: Effort,
    last: Option<CountedCard>,
}

/// All that is known of one card of a game, before the number of cards matters.
struct CountedCard {
    game: Game,
    ties: Ties,
    census: Census,
    channels: Channels,
}

impl Solver {
    /// A solver that refuses, at once, a game that is too large for this effort.
    pub fn new(effort: Effort) -> Self {
        Self { effort, last: None }
    }

    /// Solves a game, while `control` watches and may stop it.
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
        let rest = game.remainder();
        let card = match self.last.take() {
            Some(card) if card.serves(game, ties) => card,
            _ => CountedCard::new(game, ties, self.effort, control)?,
        };
        let CountedCard { census, channels, .. } = self.last.insert(card);
        let hall::HallChances { probabilities, shares, winners } =
            hall::sum(&rest, &census.groups, channels, ties, control).ok_or(ExactError::Stopped)?;
        let one_card = if game.cards() == 1 { Some(census.clone()) } else { None };
        let last_turn = game.balls() + 1 - census.fewest_unmarked_while_open();
        Ok(Solution {
            game: game.clone(),
            ties,
            probabilities: probabilities.delayed(game.called().len()),
            shares: shares.delayed(game.called().len()),
            all_win_together: !winners.may_differ,
            winners: winners.chances,
            last_turn,
            endings: census.ending_totals(),
            one_card,
        })
    }
}

impl CountedCard {
    fn new(game: &Game, ties: Ties, effort: Effort, control: &Control) -> Result<Self, ExactError> {
        let rest = &game.remainder();
        let limits = effort.limits();
        let groups = CellGroup::all(rest);
        let ways = rest.ways();
        let channels = groups.iter().map(|group| group.ways(rest)).sum::<usize>() as f64;
        // A group may have from no marks to one in each cell.
        let mark_counts = || groups.iter().map(|group| group.cells() as f64 + 1.0);
        let profiles = mark_counts().product::<f64>();
        let widest = mark_counts().fold(0.0, f64::max);
        if channels * profiles > limits.census
            || channels * widest * state_count(&groups) > limits.states
        {
            return Err(ExactError::TooManyStates);
        }

        // Diagrams could count whole ways too, but inclusion-exclusion is quicker there.
        let census = if ways.iter().all(Way::is_whole) {
            whole_ways::census(rest, groups, ties, limits.lattice / ways.len().pow(2), control)?
        } else {
            part_ways::census(rest, groups, ties, limits.diagram, control)?
        };
        let channels = Channels::new(&census, ties);
        Ok(Self { game: game.clone(), ties, census, channels })
    }

    /// Whether these counts are those of `game` too. A lone card is not split into columns, so its
    /// counts never do for a hall.
    fn serves(&self, game: &Game, ties: Ties) -> bool {
        ties == self.ties
            && game.name() == self.game.name()
            && (game.cards() == 1) == (self.game.cards() == 1)
    }
}
