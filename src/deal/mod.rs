//! Deals cards to keep: to print, or to play as a deck.
//!
//! Every valid card or strip is as likely as any other, the cards of one deal all differ, and a
//! seed deals the same cards in every release. A longer deal starts with a shorter one.
//!
//! ```
//! use bingosim::{Preset, Rules, deal};
//!
//! let game = Rules::new().preset(Preset::Ball90).deck(deal::strips(100, 42)?.into()).build()?;
//! assert_eq!((game.cards(), game.strips()), (600, Some(100)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod csv;
pub(crate) mod strip;

use std::hash::BuildHasher;

use foldhash::HashMap;

use self::strip::StripDealer;
use crate::{
    Deck, Game, Preset, Rules,
    game::{MAX_CARDS, STRIP},
    sim::{Pool, stream::Sfc64, tickets::TicketDealer},
};

/// The most strips in a deal, which is as many as a deck has room for.
pub const MAX_STRIPS: usize = MAX_CARDS / STRIP;
/// If a game has at most this many different cards, repeats are found by a bit for each: 16 MB.
const FEW_CARDS: u64 = 1 << 27;

/// Why cards cannot be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum DealError {
    #[error("--cards {wanted} is too many: this game has only {exist} different cards")]
    TooFewExist { wanted: usize, exist: u64 },
    #[error("--strips {0} must be from 1 to {MAX_STRIPS}")]
    BadStripCount(usize),
}

/// Cards that are made as they are asked for, so that a million need little memory.
#[derive(Clone, Debug)]
pub struct Deal {
    game: Game,
    seed: u64,
    cards: usize,
    in_strips: bool,
}

/// As many different cards as a game has in play.
pub fn cards(game: &Game, seed: u64) -> Result<Deal, DealError> {
    let exist = different_cards(game);
    match game.cards() {
        wanted if wanted as u64 > exist => Err(DealError::TooFewExist { wanted, exist }),
        cards => Ok(Deal { game: game.clone(), seed, cards, in_strips: false }),
    }
}

/// How many cards a game has, or `u64::MAX` if it has more.
fn different_cards(game: &Game) -> u64 {
    if game.has_tickets() {
        return u64::MAX;
    }
    choices(game).into_iter().fold(1, |cards, balls| cards.saturating_mul(balls as u64))
}

/// How many balls are left to pick from for each cell, in the order in which cells are dealt.
fn choices(game: &Game) -> Vec<usize> {
    Pool::of_numbers(game).iter().flat_map(|pool| pool.dice().rev()).collect()
}

/// Strips of 90-ball: each is six tickets that hold every number once.
pub fn strips(strips: usize, seed: u64) -> Result<Deal, DealError> {
    let game = Rules::new().preset(Preset::Ball90).build().expect("a named game is valid");
    match strips {
        1..=MAX_STRIPS => Ok(Deal { game, seed, cards: strips * STRIP, in_strips: true }),
        _ => Err(DealError::BadStripCount(strips)),
    }
}

/// Deals one card, or the tickets of one strip.
type DealOnce = Box<dyn Fn(&mut Sfc64) -> Vec<Vec<u16>>>;
/// Gives the cards of an attempt, unless an earlier attempt gave one of them.
type IfNew = Box<dyn FnMut(u64) -> Option<Vec<Vec<u16>>>>;

impl Deal {
    /// The game that the cards are for.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The seed that fixes the cards.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether each six tickets are a strip.
    pub fn is_in_strips(&self) -> bool {
        self.in_strips
    }

    /// Each card's numbers row by row, with 0 for a free cell or a ticket's blank.
    pub fn cards(&self) -> impl Iterator<Item = Vec<u16>> + use<> {
        // Each attempt deals from a generator of its own, and is dropped if it repeats a card.
        let if_new = match different_cards(&self.game) {
            exist @ ..=FEW_CARDS => self.new_by_rank(exist as usize),
            _ => self.new_by_hash(),
        };
        (0..).filter_map(if_new).flatten().take(self.cards)
    }

    /// In a small game most attempts may be repeats, so none is dealt until it is known to be new.
    /// Its picks, read as the digits of one number, give each card a rank of its own.
    fn new_by_rank(&self, exist: usize) -> IfNew {
        let (dealer, seed, choices) = (self.dealer(), self.seed, choices(&self.game));
        let mut dealt = vec![0_u64; exist.div_ceil(64)];
        Box::new(move |attempt| {
            let mut random = Sfc64::for_printing(seed, attempt);
            let mut preview = random.clone();
            let rank = choices.iter().fold(0, |rank, &balls| rank * balls + preview.pick(balls));
            let (word, bit) = (&mut dealt[rank / 64], 1 << (rank % 64));
            let is_new = *word & bit == 0;
            *word |= bit;
            is_new.then(|| dealer(&mut random))
        })
    }

    /// Keeps only each card's hash and the attempt that dealt it. If a hash comes up again, that
    /// attempt is dealt again, to tell a repeat from a collision.
    fn new_by_hash(&self) -> IfNew {
        let (dealer, seed) = (self.dealer(), self.seed);
        let deal = move |attempt| dealer(&mut Sfc64::for_printing(seed, attempt));
        let mut attempts = HashMap::<u64, u64>::default();
        Box::new(move |attempt| {
            let (cards, mut keys) = (deal(attempt), Vec::new());
            for card in &cards {
                let mut key = foldhash::quality::FixedState::default().hash_one(card);
                while let Some(&earlier) = attempts.get(&key) {
                    if deal(earlier).contains(card) {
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
        match self.in_strips {
            true => format!("{}{}", place / STRIP + 1, char::from(b'A' + (place % STRIP) as u8)),
            false => (place + 1).to_string(),
        }
    }

    fn dealer(&self) -> DealOnce {
        if self.in_strips {
            let dealer = StripDealer::for_90_ball(&self.game);
            return Box::new(|random| dealer.deal(random));
        } else if self.game.has_tickets() {
            let dealer = TicketDealer::new(&self.game);
            return Box::new(move |random| vec![dealer.deal(random).to_vec()]);
        }
        let (pools, size) = (Pool::of_numbers(&self.game), self.game.size());
        Box::new(move |random| {
            let mut card = vec![0; size.cells()];
            for Pool { cells, offset, balls } in &pools {
                let mut balls: Vec<u16> =
                    (offset + 1..offset + 1 + balls).map(|n| n as u16).collect();
                random.shuffle_front(&mut balls, cells.len());
                cells.iter().zip(balls).for_each(|(&cell, ball)| card[cell] = ball);
            }
            vec![card]
        })
    }
}

impl From<Deal> for Deck {
    fn from(deal: Deal) -> Self {
        let mut deck = Self::default();
        deal.cards().enumerate().for_each(|(place, card)| deck.push(deal.id(place), &card));
        deck
    }
}
