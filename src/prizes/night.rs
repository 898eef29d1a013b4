//! Prizes and house rules, checked against the cards.

use std::{cmp::Reverse, iter::repeat_n, ops::RangeInclusive};

use itertools::Itertools;
use serde::Serialize;

use super::{MAX_PRIZES, Money, Place, Prize, PrizeError};
use crate::{Game, Rules, Way, game::STRIP, rare::possible_turns};

/// The most that one night may pay or take, in ten-thousandths. It fits 64 bits.
const MOST_MONEY: u64 = 10_u64.pow(19);

/// How cards are sold and prizes are paid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct House {
    /// The price of a card in each game that has no stake of its own.
    pub stake: Option<Money>,
    /// Each player holds this many cards that follow one another. If it is not given, that is a
    /// random strip or else one card.
    pub hand: Option<usize>,
    /// In place of `hand`: who holds the cards, in their order.
    pub players: Vec<Hands>,
    /// Whether a card collects only the best-paying of its prizes in a game: among equals, the last
    /// listed.
    pub best_only: bool,
}

/// Some players who hold the same number of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hands {
    /// How many players.
    pub players: usize,
    /// How many cards each.
    pub cards: usize,
}

/// Cards, prizes and house rules that fit each other.
#[derive(Clone, Debug)]
pub struct Night {
    pub(super) games: Vec<NightGame>,
    /// In the order given. A *prize* is an index here, or a bit in a `u128`.
    pub(super) offers: Vec<Offer>,
    pub(super) house: House,
    /// One for each size of hand.
    pub(super) hands: Vec<Hands>,
    /// The player who holds each card.
    pub(super) holders: Vec<usize>,
    /// For each player, which of `hands` that is.
    pub(super) hand_of_player: Vec<usize>,
}

/// One game of the night.
#[derive(Clone, Debug, Default)]
pub(super) struct NightGame {
    pub name: String,
    pub stake: Option<Money>,
    /// The same cards with each different pattern and need. Several prizes may share one.
    pub patterns: Vec<Game>,
    pub prizes: Vec<usize>,
    /// The same prizes, in the order in which a card would choose them.
    pub best_first: Vec<usize>,
    /// The last turn on which any of them can be won.
    pub limit: usize,
}

/// A [`Prize`] that has been checked, with its defaults filled in.
#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub terms: Prize,
    pub name: String,
    pub game: usize,
    /// Which of its game's patterns it is for.
    pub pattern: usize,
    /// When one card can finish that.
    pub possible_turns: RangeInclusive<usize>,
    pub pays: Money,
    pub by: usize,
    /// Whether it is won in each game in which any card finishes by `by`.
    pub needs_only_a_finish: bool,
    /// Whether every night pays it, and pays the same for it.
    pub is_certain: bool,
}

impl Offer {
    /// Whether every card wins it on every night.
    pub fn goes_to_every_card(&self) -> bool {
        let all_tie = self.possible_turns.start() == self.possible_turns.end();
        self.is_certain && (self.terms.place == Place::All || all_tie)
    }
}

impl Night {
    /// Checks that each prize can be won on the cards of `rules`, whose own pattern is not used.
    pub fn new(rules: Rules, prizes: &[Prize], house: House) -> Result<Self, PrizeError> {
        if !(1..=MAX_PRIZES).contains(&prizes.len()) {
            return Err(PrizeError::PrizeCount(prizes.len()));
        } else if !rules.called.is_empty() {
            return Err(PrizeError::InProgress);
        }
        let games = prizes.iter().map(|prize| &prize.game).unique();
        if let Some((a, b)) = games.tuple_combinations().find(|(a, b)| are_alike(a, b)) {
            return Err(PrizeError::SimilarGames(a.clone(), b.clone()));
        }
        let mut night = Self {
            games: Vec::new(),
            offers: Vec::new(),
            house,
            hands: Vec::new(),
            holders: Vec::new(),
            hand_of_player: Vec::new(),
        };
        for (prize, name) in prizes.iter().zip(names(prizes)?) {
            night.add(&rules, prizes, prize, &name).map_err(|problem| problem.in_prize(&name))?;
        }
        for game in &mut night.games {
            game.best_first = game.prizes.clone();
            game.best_first.sort_by_key(|&prize| Reverse((night.offers[prize].pays, prize)));
        }
        if night.house.best_only {
            night.games.iter().try_for_each(|game| night.check_ranks(game))?;
        }
        night.seat_players()?;
        night.check_money()?;
        Ok(night)
    }

    /// The cards and balls, with the first prize's pattern.
    pub fn cards(&self) -> &Game {
        &self.games[0].patterns[0]
    }

    /// For each prize, the name of its game, its own name, and what it pays.
    pub fn programme(&self) -> impl Iterator<Item = (&str, &str, Money)> {
        self.offers.iter().map(|offer| (&*offer.terms.game, &*offer.name, offer.pays))
    }

    fn add(
        &mut self,
        rules: &Rules,
        all: &[Prize],
        prize: &Prize,
        name: &str,
    ) -> Result<(), PrizeError> {
        let pattern =
            Rules { need: prize.need, ..rules.clone() }.goal(prize.pattern.clone()).build()?;
        let possible_turns = match self.offers.iter().find(|it| *self.pattern(it) == pattern) {
            Some(earlier) => earlier.possible_turns.clone(),
            None => possible_turns(&pattern),
        };
        let by = prize.by.unwrap_or(pattern.balls());
        check_terms(prize, by, &pattern, &possible_turns)?;
        if self.house.best_only && prize.place != Place::All {
            return Err(PrizeError::BestOnlyWithPlaces);
        } else if prize.game.is_empty() && all.iter().any(|other| !other.game.is_empty()) {
            return Err(PrizeError::NoGame);
        }
        let stake = stake_of(&prize.game, all, self.house.stake)?;
        let takings = stake.map(|stake| stake.0.saturating_mul(pattern.cards() as u64));

        let new_game = NightGame { name: prize.game.clone(), stake, ..NightGame::default() };
        let index = find_or_add(&mut self.games, new_game, |a, b| a.name == b.name);
        let game = &mut self.games[index];
        game.prizes.push(self.offers.len());
        game.limit = game.limit.max(by);

        let needs_only_a_finish = matches!(prize.place, Place::FIRST | Place::All)
            && prize.after < *possible_turns.start()
            && !self.house.best_only;
        self.offers.push(Offer {
            terms: prize.clone(),
            name: name.into(),
            game: index,
            pattern: find_or_add(&mut game.patterns, pattern, Game::eq),
            pays: prize.pays.out_of(takings).ok_or(PrizeError::ShareWithoutStake)?,
            by,
            needs_only_a_finish,
            is_certain: needs_only_a_finish && by >= *possible_turns.end(),
            possible_turns,
        });
        Ok(())
    }

    /// Under `best_only`, a prize is of no use if a better one always comes with it.
    fn check_ranks(&self, game: &NightGame) -> Result<(), PrizeError> {
        let ranked = game.best_first.iter().map(|&prize| &self.offers[prize]);
        for (better, worse) in ranked.tuple_combinations() {
            if better.by >= worse.by && includes(self.pattern(worse), self.pattern(better)) {
                return Err(PrizeError::AlwaysOutdone(better.name.clone()).in_prize(&worse.name));
            }
        }
        Ok(())
    }

    fn seat_players(&mut self) -> Result<(), PrizeError> {
        let cards = self.cards().cards();
        let mut seated = self.house.players.clone();
        if seated.is_empty() {
            let usual = if self.cards().random_strips().is_some() { STRIP } else { 1 };
            let hand = *self.house.hand.get_or_insert(usual);
            if !cards.is_multiple_of(hand) {
                return Err(PrizeError::UnevenHands { hand, cards });
            }
            seated.push(Hands { players: cards / hand, cards: hand });
        }
        let held = seated.iter().map(|hands| hands.players.saturating_mul(hands.cards));
        let held = held.fold(0, usize::saturating_add);
        if held != cards {
            return Err(PrizeError::HandsDoNotAddUp { held, cards });
        }
        for Hands { players, cards } in seated.into_iter().filter(|it| it.players * it.cards > 0) {
            let hand = find_or_add(&mut self.hands, Hands { players: 0, cards }, |a, b| {
                a.cards == b.cards
            });
            self.hands[hand].players += players;
            for _ in 0..players {
                self.holders.extend(repeat_n(self.hand_of_player.len(), cards));
                self.hand_of_player.push(hand);
            }
        }
        Ok(())
    }

    fn check_money(&self) -> Result<(), PrizeError> {
        if self.stake() == Some(0) {
            Err(PrizeError::NoTakings)
        } else if self.most_paid_in_all().max(self.takings().unwrap_or(0)) > MOST_MONEY {
            Err(PrizeError::TooMuchMoney)
        } else {
            Ok(())
        }
    }

    /// The cards with a prize's pattern and need.
    pub(super) fn pattern(&self, offer: &Offer) -> &Game {
        &self.games[offer.game].patterns[offer.pattern]
    }

    /// How many times a night can pay a prize's amount.
    pub(super) fn most_payments(&self, offer: &Offer) -> usize {
        if offer.terms.place == Place::All { self.cards().cards() } else { 1 }
    }

    /// The most that a prize can cost. This and what follows are in ten-thousandths.
    pub(super) fn most_paid(&self, offer: &Offer) -> u64 {
        offer.pays.0.saturating_mul(self.most_payments(offer) as u64)
    }

    pub(super) fn most_paid_in_all(&self) -> u64 {
        self.offers.iter().map(|offer| self.most_paid(offer)).fold(0, u64::saturating_add)
    }

    /// What the certain prizes cost. All that a night pays beyond this is its *extra*.
    pub(super) fn fixed_cost(&self) -> u64 {
        self.offers.iter().filter(|offer| offer.is_certain).map(|it| self.most_paid(it)).sum()
    }

    /// What one card costs for the whole night.
    pub(super) fn stake(&self) -> Option<u64> {
        self.games.iter().map(|game| Some(game.stake?.0)).sum()
    }

    pub(super) fn takings(&self) -> Option<u64> {
        Some(self.stake()?.saturating_mul(self.holders.len() as u64))
    }

    /// The groups of players that have figures: everybody, and then each size of hand if they differ.
    pub(super) fn groups(&self) -> usize {
        if self.hands.len() > 1 { 1 + self.hands.len() } else { 1 }
    }

    /// Of some prizes, the last whose being reached makes a prize come too early, as the jackpot does
    /// for its consolation.
    pub(super) fn jackpot_before(&self, prize: usize, among: u128) -> Option<usize> {
        let offer = &self.offers[prize];
        let earlier = self.offers.iter().positions(|other| {
            other.game == offer.game
                && other.pattern == offer.pattern
                && other.by <= offer.terms.after
        });
        earlier.filter(|other| among >> other & 1 == 1).max_by_key(|&other| self.offers[other].by)
    }

    /// Whether two prizes are certain, and one of them goes to every player.
    pub(super) fn ensures_a_repeat_winner(&self) -> bool {
        let mut certain = self.offers.iter().filter(|offer| offer.is_certain);
        certain.clone().count() > 1
            && certain.any(|it| it.goes_to_every_card() || self.hand_of_player.len() == 1)
    }

    /// Whether a player could win two prizes. A card finishes once, and so takes one place at most.
    pub(super) fn allows_repeat_winners(&self) -> bool {
        let places = self.offers.iter().map(|offer| match offer.terms.place {
            Place::Nth(place) => place,
            Place::All => 0,
        });
        let are_places = self.games[0].patterns.len() == 1 && places.chain([0]).all_unique();
        let has_one_chance_each =
            self.games.len() == 1 && self.hands.iter().all(|hands| hands.cards == 1);
        self.offers.len() > 1 && !(has_one_chance_each && (self.house.best_only || are_places))
    }
}

/// The index of an item that is the same as `new`, which is added if there is none.
fn find_or_add<T>(items: &mut Vec<T>, new: T, is_same: fn(&T, &T) -> bool) -> usize {
    items.iter().position(|item| is_same(item, &new)).unwrap_or_else(|| {
        items.push(new);
        items.len() - 1
    })
}

/// Whether a card that has finished `hard` has surely finished `easy`, as a full house has a line.
pub(super) fn includes(hard: &Game, easy: &Game) -> bool {
    let needs_fewer = easy.ways() == hard.ways() && easy.need() <= hard.need();
    let holds_a_win =
        |way: &Way| way.is_whole() && easy.is_won(way.mask() | !easy.numbered_cells());
    needs_fewer || hard.ways().iter().all(holds_a_win)
}

fn check_terms(
    prize: &Prize,
    by: usize,
    pattern: &Game,
    possible_turns: &RangeInclusive<usize>,
) -> Result<(), PrizeError> {
    let balls = pattern.balls();
    let cards = pattern.cards();
    let place = if let Place::Nth(place) = prize.place { place } else { 1 };
    // Each place before this one takes a ball of its own.
    let first = (possible_turns.start() - 1).saturating_add(place);
    let last = by.min(*possible_turns.end());
    Err(if by > balls {
        PrizeError::PastTheLastBall { by, balls }
    } else if !(1..=cards).contains(&place) {
        PrizeError::TooFewCards { place, cards }
    } else if first > *possible_turns.end() {
        PrizeError::PastTheLastPlace { place, last: possible_turns.clone().count() }
    } else if first > by {
        PrizeError::TooEarly { by, first }
    } else if prize.after > 0 && prize.place != Place::FIRST {
        PrizeError::AfterWithoutFirstPlace
    } else if prize.after >= last {
        PrizeError::TooLate { after: prize.after, last }
    } else if prize.is_progressive() && (prize.place != Place::FIRST || prize.by.is_none()) {
        PrizeError::NotAJackpot
    } else {
        return Ok(());
    })
}

/// The price of a card in a game. Either every game has one, or none has.
fn stake_of(
    game: &str,
    prizes: &[Prize],
    usual: Option<Money>,
) -> Result<Option<Money>, PrizeError> {
    let stakes = prizes.iter().filter(|prize| prize.game == game).filter_map(|prize| prize.stake);
    match stakes.dedup().collect_vec()[..] {
        [first, second, ..] => Err(PrizeError::TwoStakes(first, second)),
        [stake] => Ok(Some(stake)),
        [] if usual.is_none() && prizes.iter().any(|prize| prize.stake.is_some()) => {
            Err(PrizeError::MissingStake)
        }
        [] => Ok(usual),
    }
}

/// Whether only a slip of the hand parts two names, such as `Game 1.` and `game1`.
fn are_alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| name.trim_end_matches('.').replace(' ', ""));
    caseless::compatibility_caseless_match_str(&a, &b)
}

/// A different name for each prize. Those without one become `line`, `line (2)` and so on, and a
/// name that is in several games gets its game in front.
fn names(prizes: &[Prize]) -> Result<Vec<String>, PrizeError> {
    let own_name = |prize: &Prize| {
        if prize.name.is_empty() { prize.description() } else { prize.name.clone() }
    };
    let mut names = Vec::new();
    for prize in prizes {
        let mut stem = own_name(prize);
        if prizes.iter().any(|other| other.game != prize.game && own_name(other) == stem) {
            stem = format!("{}: {stem}", prize.game);
        }
        let mut name = stem.clone();
        let mut copy = 1;
        while names.contains(&name) {
            if !prize.name.is_empty() {
                return Err(PrizeError::SameName(name));
            }
            copy += 1;
            name = format!("{stem} ({copy})");
        }
        names.push(name);
    }
    Ok(names)
}
