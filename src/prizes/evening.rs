//! Prizes and house rules, checked against the cards.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::{MAX_PRIZES, Money, Place, Prize, PrizeError};
use crate::{Game, Rules, rare::Estimator};

/// The most that one game may pay or take. In ten-thousandths, it fits 64 bits.
const MOST_MONEY: f64 = 1e15;

/// How cards are sold and prizes are paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct House {
    /// The price of one card, if that is known.
    pub stake: Option<Money>,
    /// Each player holds this many cards that follow one another.
    pub hand: usize,
    /// Whether a card collects only the best-paying of its prizes: among equals, the last listed.
    pub best_only: bool,
}

impl Default for House {
    fn default() -> Self {
        Self { stake: None, hand: 1, best_only: false }
    }
}

/// Cards, prizes and house rules that fit each other.
#[derive(Clone, Debug)]
pub struct Evening {
    /// The same cards with each different pattern and need. Several prizes may share one.
    pub(super) games: Vec<Game>,
    pub(super) offers: Vec<Offer>,
    pub(super) house: House,
}

/// A [`Prize`] that has been checked, with its defaults filled in.
#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub name: String,
    pub description: String,
    /// Its place in [`Evening::games`].
    pub game: usize,
    pub pays: Money,
    pub by: usize,
    pub place: Place,
}

impl Evening {
    /// Checks that each prize can be won on the cards of `rules`, whose own pattern is not used.
    pub fn new(rules: Rules, prizes: &[Prize], house: House) -> Result<Self, PrizeError> {
        if !(1..=MAX_PRIZES).contains(&prizes.len()) {
            return Err(PrizeError::PrizeCount(prizes.len()));
        }
        let mut evening = Self { games: Vec::new(), offers: Vec::new(), house };
        for (prize, name) in prizes.iter().zip(names(prizes)?) {
            evening.add(&rules, prize, &name).map_err(|problem| problem.in_prize(&name))?;
        }
        evening.check_house()?;
        Ok(evening)
    }

    /// The cards and balls, with the first prize's pattern.
    pub fn game(&self) -> &Game {
        &self.games[0]
    }

    fn add(&mut self, rules: &Rules, prize: &Prize, name: &str) -> Result<(), PrizeError> {
        let game =
            Rules { need: prize.need, ..rules.clone() }.goal(prize.pattern.clone()).build()?;
        let (balls, cards) = (game.balls(), game.cards());
        let by = prize.by.unwrap_or(balls);
        let place = if let Place::Nth(place) = prize.place { place } else { 1 };
        if by > balls {
            return Err(PrizeError::PastTheLastBall { by, balls });
        } else if !(1..=cards).contains(&place) {
            return Err(PrizeError::TooFewCards { place, cards });
        } else if self.house.best_only && prize.place != Place::All {
            return Err(PrizeError::BestOnlyWithPlaces);
        }
        // Each place before this one takes a ball of its own.
        let (first, last) =
            Estimator::new(&game, 0).map_or((1, balls), |it| (it.first_turn(), it.last_turn()));
        if first + place - 1 > last {
            return Err(PrizeError::PastTheLastPlace { place, last: last + 1 - first });
        } else if first + place - 1 > by {
            return Err(PrizeError::TooEarly { by, first: first + place - 1 });
        }
        let index = self.games.iter().position(|known| *known == game).unwrap_or_else(|| {
            self.games.push(game);
            self.games.len() - 1
        });
        let Prize { pays, place, .. } = *prize;
        self.offers.push(Offer {
            name: name.into(),
            description: prize.description(),
            game: index,
            pays,
            by,
            place,
        });
        Ok(())
    }

    fn check_house(&self) -> Result<(), PrizeError> {
        let (House { stake, hand, best_only }, cards) = (self.house, self.game().cards());
        let most_paid: f64 = self.offers.iter().map(|offer| self.most_paid(offer)).sum();
        let takings = stake.unwrap_or_default().amount() * cards as f64;
        if !cards.is_multiple_of(hand) {
            return Err(PrizeError::UnevenHands { hand, cards });
        } else if stake == Some(Money::default()) {
            return Err(PrizeError::NoStake);
        } else if most_paid.max(takings) > MOST_MONEY {
            return Err(PrizeError::TooMuchMoney);
        }
        let ranked = self.best_first().into_iter().map(|prize| &self.offers[prize]);
        match ranked.tuple_combinations().find(|(a, b)| best_only && self.comes_with(a, b)) {
            Some((better, worse)) => {
                Err(PrizeError::AlwaysOutdone(better.name.clone()).in_prize(&worse.name))
            }
            None => Ok(()),
        }
    }

    /// Whether a card that wins `second` has surely won `first`, as a full house has a line.
    fn comes_with(&self, first: &Offer, second: &Offer) -> bool {
        let (easy, hard) = (&self.games[first.game], &self.games[second.game]);
        let needs_fewer = easy.ways() == hard.ways() && easy.need() <= hard.need();
        let holds_a_win =
            |way: &crate::Way| way.is_whole() && easy.is_won(way.mask() | !easy.numbered_cells());
        first.by >= second.by && (needs_fewer || hard.ways().iter().all(holds_a_win))
    }

    /// The places of the prizes in the order in which a card would choose them.
    pub(super) fn best_first(&self) -> Vec<usize> {
        let places = 0..self.offers.len();
        places.sorted_unstable_by_key(|&prize| Reverse((self.offers[prize].pays, prize))).collect()
    }

    /// The most that a prize can cost in one game.
    pub(super) fn most_paid(&self, offer: &Offer) -> f64 {
        let times = if offer.place == Place::All { self.game().cards() } else { 1 };
        offer.pays.amount() * times as f64
    }

    /// Whether every game pays the prize, and pays the same for it.
    pub(super) fn is_certain(&self, offer: &Offer) -> bool {
        let is_first = matches!(offer.place, Place::Nth(1) | Place::All);
        is_first && offer.by == self.game().balls() && !self.house.best_only
    }

    /// Whether no player can win two prizes. A card finishes once, and so takes one place at most.
    pub(super) fn has_one_prize_each(&self) -> bool {
        let places = self.offers.iter().map(|offer| offer.place).collect_vec();
        let is_own = |(index, place): (usize, &Place)| {
            *place != Place::All && !places[..index].contains(place)
        };
        let are_places = self.games.len() == 1 && places.iter().enumerate().all(is_own);
        self.offers.len() == 1 || self.house.hand == 1 && (self.house.best_only || are_places)
    }

    pub(super) fn players(&self) -> usize {
        self.game().cards() / self.house.hand
    }

    /// What all the cards of a game cost, in ten-thousandths.
    pub(super) fn takings(&self) -> Option<u64> {
        self.house.stake.map(|stake| stake.0 * self.game().cards() as u64)
    }
}

/// A different name for each prize. Those without one become `line`, `line (2)` and so on.
fn names(prizes: &[Prize]) -> Result<Vec<String>, PrizeError> {
    let mut names = Vec::new();
    for prize in prizes {
        let mut name = prize.name.clone().unwrap_or_else(|| prize.description());
        let mut copy = 1;
        while names.contains(&name) {
            if prize.name.is_some() {
                return Err(PrizeError::SameName(name));
            }
            copy += 1;
            name = format!("{} ({copy})", prize.description());
        }
        names.push(name);
    }
    Ok(names)
}
