//! The deck in play: the user's own, or random strips that are dealt anew every few games.
//!
//! Dealing a strip takes as long as playing it a thousand times, so games that follow one another
//! share a deal. Each game is still played on uniformly random strips, so no figure is biased. But
//! intervals treat the games as independent. If the deal accounts for a share `s` of one game's
//! variance and `m` games share it, the true variance is `1 + (m - 1) s` times what they assume.
//! `s` falls as strips are added, so `m` grows with them.

use super::stream::{Block, LANES, Purpose, Sfc64};
use crate::{Deck, Game, Way, deal::strip::StripDealer};

/// From this many strips on, a deal lasts for a whole batch of games, as a deck's kernel needs.
const MANY_STRIPS: usize = 64;
/// Who wins a way with fewer cells than this depends so much on the deal that no games share one.
const FEW_CELLS: u32 = 4;

/// How many games share a deal of this many strips, unless a way has very few cells.
pub(super) fn usual_games_in_a_deal(strips: usize) -> usize {
    if strips < MANY_STRIPS { 2 * strips } else { LANES }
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
        let game = &games[0];
        let is_small = |way: &Way| way.mask().count_ones() < FEW_CELLS;
        let games_in_a_deal = match game.random_strips() {
            Some(_) if games.iter().flat_map(Game::ways).any(is_small) => 1,
            Some(strips) => usual_games_in_a_deal(strips),
            None => usize::MAX,
        };
        let random = Block::UNSET.generator(Purpose::Cards);
        Self { game, games_in_a_deal, played: 0, random, strips: Deck::default() }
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
                    dealer.deal_to(&mut self.random, |ticket| self.strips.push("", ticket));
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
