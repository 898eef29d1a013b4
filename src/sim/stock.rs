//! The deck in play: the user's own, or random strips that are dealt anew every few games.
//!
//! Dealing a strip takes as long as playing it hundreds of times, so games that follow one another
//! share a deal. Each game is still played on uniformly random strips, so no figure is biased. But
//! intervals treat the games as independent. If the deal accounts for a share `s` of one game's
//! variance and `m` games share it, the true variance is `1 + (m - 1) s` times what they assume.
//! `s` falls as strips are added, so `m` grows with them.

use super::stream::{Block, LANES, Purpose, Sfc64};
use crate::{Deck, Game, deal::strip::StripDealer};

/// From this many strips on, a deal lasts for a whole batch of games, as a deck's kernel needs.
const MANY_STRIPS: usize = 96;

/// The most games that share a deal of this many strips. A block is a whole number of these.
pub(super) fn most_games_in_a_deal(strips: usize) -> usize {
    if strips < MANY_STRIPS { 4 * strips } else { LANES }
}

/// How many games share a deal. The fewer numbers a way needs, the more the deal decides.
fn games_in_a_deal(game: &Game) -> usize {
    let Some(strips) = game.random_strips() else { return usize::MAX };
    let needed_for = |quotas: &Vec<(Vec<usize>, usize)>| {
        quotas.iter().map(|(cells, spare)| cells.len() - spare).max()
    };
    match game.quota_cells().iter().filter_map(needed_for).min() {
        Some(1) => 1,
        Some(2 | 3) => strips.min(LANES),
        _ => most_games_in_a_deal(strips),
    }
}

pub(super) struct Stock<'g> {
    game: &'g Game,
    games_in_a_deal: usize,
    /// The games since the start of the block.
    played: usize,
    random: Sfc64,
    strips: Deck,
}

impl<'g> Stock<'g> {
    /// The stock of some games that differ only in what wins.
    pub fn new(games: &'g [Game]) -> Self {
        Self {
            game: &games[0],
            games_in_a_deal: games.iter().map(games_in_a_deal).fold(usize::MAX, usize::min),
            played: 0,
            random: Block::UNSET.generator(Purpose::Cards),
            strips: Deck::default(),
        }
    }

    /// Whether all the games of a batch have the same deck.
    pub fn lasts_a_batch(&self) -> bool {
        self.games_in_a_deal >= LANES
    }

    /// Goes to the start of a block.
    pub fn start(&mut self, block: &Block) {
        self.random = block.generator(Purpose::Cards);
        self.played = 0;
    }

    /// Readies the deck for the next `games`, which must share a deal. Says whether it is new.
    pub fn advance(&mut self, games: usize) -> bool {
        let is_due = self.played.is_multiple_of(self.games_in_a_deal);
        self.played += games;
        match self.game.random_strips() {
            Some(strips) if is_due => {
                let dealer = StripDealer::for_90_ball(self.game);
                self.strips = Deck::default();
                for _ in 0..strips {
                    dealer.deal_quickly(&mut self.random, |ticket| self.strips.push("", ticket));
                }
                true
            }
            _ => false,
        }
    }

    pub fn deck(&self) -> &Deck {
        self.game.deck().unwrap_or(&self.strips)
    }
}
