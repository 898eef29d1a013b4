//! Deals cards to keep: to print, or to play as a deck.
//!
//! Every valid card or strip is as likely as any other, the cards of one deal all differ, and a
//! seed deals the same cards in every release. A longer deal starts with a shorter one.
//!
//! ```
//! use bingosim::{Rules, deal};
//!
//! let book = deal::cards(&Rules::new().strips(100).build()?, 42)?;
//! assert_eq!((book.cards().count(), book.id(7)), (600, "2B".into()));
//! assert_eq!(book.order_ending_on(20, 42)?.calls.len(), 90);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod csv;
mod order;
pub(crate) mod strip;

use std::hash::BuildHasher;

use foldhash::HashMap;

pub use self::order::{NoOrder, Order};
use self::strip::StripDealer;
use crate::{
    Deck, Game, Rules,
    game::STRIP,
    sim::{Pool, stream::Sfc64, tickets::TicketDealer},
};

/// If a game has at most this many different cards, repeats are found by a bit for each: 16 MB.
const FEW_CARDS: u64 = 1 << 27;

/// More cards were asked for than can all differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("--cards {wanted} is too many: this game has only {exist} different cards")]
pub struct TooFewCards {
    /// The cards in play.
    pub wanted: usize,
    /// The different cards of the game.
    pub exist: u64,
}

/// Cards that are made as they are asked for, so that a million need little memory.
#[derive(Clone, Debug)]
pub struct Deal {
    game: Game,
    seed: u64,
}

/// As many different cards as a game has in play. They come in strips if the game's do.
pub fn cards(game: &Game, seed: u64) -> Result<Deal, TooFewCards> {
    let exist = different_cards(game);
    if game.cards() as u64 > exist {
        return Err(TooFewCards { wanted: game.cards(), exist });
    }
    Ok(Deal { game: game.clone(), seed })
}

/// How many cards a game has, or `u64::MAX` if it has more.
fn different_cards(game: &Game) -> u64 {
    if game.has_tickets() {
        return u64::MAX;
    }
    balls_left_by_cell(game).into_iter().fold(1, |cards, balls| cards.saturating_mul(balls as u64))
}

/// How many balls are left to pick from for each cell, in the order in which cells are dealt.
fn balls_left_by_cell(game: &Game) -> Vec<usize> {
    Pool::of_numbers(game).iter().flat_map(|pool| pool.dice().rev()).collect()
}

/// Deals one card, or the tickets of one strip.
type DealOnce = Box<dyn Fn(&mut Sfc64) -> Vec<Vec<u16>>>;
/// Takes the number of an attempt and gives its cards, unless an earlier attempt gave one of them.
type DealIfNew = Box<dyn FnMut(u64) -> Option<Vec<Vec<u16>>>>;

impl Deal {
    /// The game that the cards are for.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same game, played on these very cards from the first call.
    pub fn as_deck_game(&self) -> Game {
        let rules = Rules { cards: None, strips: None, called: Vec::new(), ..self.game.rules() };
        rules.deck(self.clone().into()).build().expect("dealt cards fit their game")
    }

    /// The seed that fixes the cards.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Each card's numbers row by row, with 0 for a free cell or a ticket's blank.
    pub fn cards(&self) -> impl Iterator<Item = Vec<u16>> + use<> {
        // Each attempt deals from a generator of its own, and is dropped if it repeats a card.
        let deal_if_new = match different_cards(&self.game) {
            exist @ ..=FEW_CARDS => self.without_repeats_by_rank(exist as usize),
            _ => self.without_repeats_by_hash(),
        };
        (0..).filter_map(deal_if_new).flatten().take(self.game.cards())
    }

    /// In a small game most attempts may be repeats, so none is dealt until it is known to be new.
    /// Its picks, read as the digits of one number, give each card a rank of its own.
    fn without_repeats_by_rank(&self, exist: usize) -> DealIfNew {
        let dealer = self.dealer();
        let seed = self.seed;
        let balls_left = balls_left_by_cell(&self.game);
        let mut dealt = vec![0_u64; exist.div_ceil(64)];
        Box::new(move |attempt| {
            let mut random = Sfc64::for_printing(seed, attempt);
            let mut preview = random.clone();
            let rank = balls_left.iter().fold(0, |rank, &balls| rank * balls + preview.pick(balls));
            let bit = 1 << (rank % 64);
            if dealt[rank / 64] & bit != 0 {
                return None;
            }
            dealt[rank / 64] |= bit;
            Some(dealer(&mut random))
        })
    }

    /// Keeps only each card's hash and the attempt that dealt it. If a hash comes up again, that
    /// attempt is dealt again, to tell a repeat from a collision.
    fn without_repeats_by_hash(&self) -> DealIfNew {
        let dealer = self.dealer();
        let seed = self.seed;
        let mut attempts = HashMap::<u64, u64>::default();
        Box::new(move |attempt| {
            let cards = dealer(&mut Sfc64::for_printing(seed, attempt));
            let mut keys = Vec::new();
            for card in &cards {
                let mut key = foldhash::quality::FixedState::default().hash_one(card);
                while let Some(&earlier) = attempts.get(&key) {
                    if dealer(&mut Sfc64::for_printing(seed, earlier)).contains(card) {
                        return None;
                    }
                    key = key.wrapping_add(1);
                }
                keys.push((key, attempt));
            }
            attempts.extend(keys);
            Some(cards)
        })
    }

    /// The id of the card at this place, from 0: its number, or its strip's number and a letter.
    pub fn id(&self, place: usize) -> String {
        match self.game.random_strips() {
            Some(_) => format!("{}{}", place / STRIP + 1, char::from(b'A' + (place % STRIP) as u8)),
            None => (place + 1).to_string(),
        }
    }

    fn dealer(&self) -> DealOnce {
        if self.game.random_strips().is_some() {
            let dealer = StripDealer::for_90_ball(&self.game);
            return Box::new(|random| dealer.deal(random));
        } else if self.game.has_tickets() {
            let dealer = TicketDealer::new(&self.game);
            return Box::new(move |random| vec![dealer.deal(random).to_vec()]);
        }
        let pools = Pool::of_numbers(&self.game);
        let size = self.game.size();
        Box::new(move |random| {
            let mut card = vec![0; size.cells()];
            for Pool { cells, offset, balls } in &pools {
                let mut balls: Vec<u16> =
                    (offset + 1..offset + 1 + balls).map(|n| n as u16).collect();
                random.shuffle_front(&mut balls, cells.len());
                for (&cell, ball) in cells.iter().zip(balls) {
                    card[cell] = ball;
                }
            }
            vec![card]
        })
    }
}

impl From<Deal> for Deck {
    fn from(deal: Deal) -> Self {
        let mut deck = Self::default();
        for (place, card) in deal.cards().enumerate() {
            deck.push(deal.id(place), &card);
        }
        deck
    }
}
