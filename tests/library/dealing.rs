//! Cards and strips that are dealt to keep.

use bingosim::{
    Deck, Game,
    Pattern::{Blackout, Rows},
    Preset::*,
    Rules, Summary,
    deal::{self, Deal, TooFewCards},
    record::Record,
    stats::ChiSquare,
    summary::{QuestionError, Questions},
};
use itertools::Itertools;
use rand::prelude::*;

use crate::{
    naive::Random,
    support::{preset, simulator, sized, summarise},
};

fn dealt(rules: Rules, seed: u64) -> Vec<Vec<u16>> {
    deal::cards(&rules.build().unwrap(), seed).unwrap().cards().collect()
}

fn on_strips(strips: usize, rules: Rules) -> Game {
    deal::cards(&rules.strips(strips).build().unwrap(), 1).unwrap().as_deck_game()
}

/// These never change: people print cards from a seed, and check a claim against it later.
#[test]
fn a_seed_deals_the_same_cards_in_every_release() {
    let spelt = |card: Option<Vec<u16>>| card.unwrap().iter().join(" ");
    let second = |rules: Rules| spelt(dealt(rules.cards(2), 1).pop());
    assert_eq!(second(sized(3, 3)), "5 7 2 3 4 6 1 8 9");
    assert_eq!(
        second(preset(Ball75)),
        "8 16 40 55 72 11 21 42 50 74 10 23 0 47 62 2 18 35 56 73 4 29 38 48 63"
    );
    assert_eq!(
        second(preset(Ball90)),
        "0 10 0 0 42 50 62 78 0 0 13 23 35 0 53 0 0 81 2 0 27 0 45 0 67 0 84"
    );
    assert_eq!(
        spelt(dealt(Rules::new().strips(2), 1).pop()),
        "5 0 21 0 0 53 64 74 0 0 14 26 0 47 58 0 0 81 7 0 0 30 49 0 67 0 88"
    );
}

#[test]
fn dealt_cards_are_valid_and_a_longer_deal_starts_with_a_shorter() {
    for rules in [preset(Ball75), preset(Ball90), sized(3, 5).free(true).balls(40)] {
        let deal = deal::cards(&rules.clone().cards(200).build().unwrap(), 3).unwrap();
        assert_eq!(deal.cards().take(50).collect_vec(), dealt(rules.clone().cards(50), 3));
        assert_eq!(rules.deck(Deck::from(deal)).build().unwrap().cards(), 200);
    }
    assert_eq!(on_strips(300, Rules::new()).strips(), Some(300));
}

#[test]
fn every_card_can_be_dealt_once_and_no_more() {
    for (rules, exist) in [(sized(2, 2).balls(5), 120), (sized(2, 2).balls(6).ranges(true), 36)] {
        assert_eq!(dealt(rules.clone().cards(exist), 1).iter().unique().count(), exist);
        let refused = deal::cards(&rules.cards(exist + 1).build().unwrap(), 1).unwrap_err();
        assert_eq!(refused, TooFewCards { wanted: exist + 1, exist: exist as u64 });
    }
}

/// A sound dealer passes the bound of 1e-3 for 999 seeds in 1,000.
#[test]
fn every_card_is_equally_likely() {
    let p_value = |cards: &mut dyn Iterator<Item = Vec<u16>>| {
        let counts = cards.counts().into_values().map(|count| count as u64).pad_using(24, |_| 0);
        ChiSquare::test(&counts.collect_vec(), &[1.0 / 24.0; 24]).unwrap().p_value
    };
    let game = sized(1, 3).balls(4).cards(2).build().unwrap();
    let deals = (0..3000).map(|seed| deal::cards(&game, seed).unwrap().cards());
    assert!(p_value(&mut deals.clone().filter_map(Iterator::last)) > 1e-3);
    assert!(p_value(&mut deals.filter_map(Iterator::min)) < 1e-9);
}

/// Three cards of 2x2 from six balls, on which a row wins.
fn small_deal() -> Deal {
    let game = sized(2, 2).balls(6).goal("rows".parse().unwrap()).cards(3).build().unwrap();
    deal::cards(&game, 1).unwrap()
}

/// By brute force, every order on which exactly one card is the first to win, on this call.
fn orders_ending_on(deal: &Deal, turn: usize) -> Vec<Vec<u16>> {
    let cards = deal.cards().collect_vec();
    let winners = |calls: &[u16]| {
        let is_called = |row: &[u16]| row.iter().all(|ball| calls.contains(ball));
        cards.iter().filter(|card| card.chunks(2).any(is_called)).count()
    };
    let orders = (1..=6).permutations(6);
    orders
        .filter(|calls| winners(&calls[..turn - 1]) == 0 && winners(&calls[..turn]) == 1)
        .collect()
}

/// A sound picker passes the bound of 1e-3 for 999 sets of seeds in 1,000.
#[test]
fn every_order_that_ends_on_the_call_is_equally_likely() {
    let deal = small_deal();
    let orders = orders_ending_on(&deal, 3);
    let p_value = |pick: &mut dyn FnMut(u64) -> Vec<u16>| {
        let mut counts = vec![0; orders.len()];
        for seed in 0..5000 {
            counts[orders.binary_search(&pick(seed)).expect("the order ends on the call")] += 1;
        }
        ChiSquare::test(&counts, &vec![1.0 / orders.len() as f64; orders.len()]).unwrap().p_value
    };
    assert!(p_value(&mut |seed| deal.order_ending_on(3, seed).unwrap().calls) > 1e-3);

    // Each call is picked fairly among those that can still lead there, and yet the orders are not.
    let mut call_by_call = |seed| {
        let mut random = Random::seed_from_u64(seed);
        let mut open = orders.iter().collect_vec();
        for call in 0..6 {
            let ball = open.iter().map(|order| order[call]).dedup().choose(&mut random).unwrap();
            open.retain(|order| order[call] == ball);
        }
        open[0].clone()
    };
    assert!(p_value(&mut call_by_call) < 1e-9);
}

#[test]
fn a_call_that_no_order_ends_on_is_refused_with_those_that_some_do() {
    let deal = small_deal();
    let possible = (1..=6).filter(|&turn| !orders_ending_on(&deal, turn).is_empty()).collect_vec();
    assert!(possible.len() > 1);
    assert_eq!(Vec::from_iter(deal.order_ending_on(6, 1).unwrap_err().within_reach), possible);
    for turn in possible {
        let order = deal.order_ending_on(turn, 1).unwrap();
        assert_eq!(deal.cards().nth(order.winner), Some(order.card.clone()));
        assert!(order.card.contains(&order.calls[turn - 1]));
    }
}

fn summary(game: Game, questions: &Questions) -> Summary {
    let mut run = Record::new(game, 1, 100_000).unwrap();
    run.play(&simulator(1));
    summarise(Some(&run), None, questions).unwrap()
}

/// Two margins are 3.9 standard errors, which chance passes once in 10,000 times.
#[test]
fn one_strip_plays_as_computed_elsewhere_and_six_loose_tickets_do_not() {
    for (pattern, truth) in [(Rows, 46.564106), (Blackout, 77.534879)] {
        let (rules, none) = (preset(Ball90).patterns([pattern]), Questions::default());
        let agrees =
            |s: &Summary| (s.turns.mean.value - truth).abs() < 2.0 * s.turns.mean.margin().unwrap();
        let strip = summary(on_strips(1, rules.clone()), &none);
        assert!(agrees(&strip), "{:?}", strip.turns.mean);
        assert_eq!(strip.prize.winners.iter().map(|(winners, _)| *winners).collect_vec(), [1]);
        assert!(!agrees(&summary(rules.cards(6).build().unwrap(), &none)));
    }
}

/// Of two strips, mine wins every shared prize and half of the others.
#[test]
fn my_tickets_are_whole_strips() {
    let game = on_strips(2, Rules::new());
    assert_eq!(
        Questions { mine: Some(5), ..Questions::default() }.check(&game),
        Err(QuestionError::PartOfAStrip(5))
    );
    let prize = summary(game, &Questions { mine: Some(6), ..Questions::default() }).prize;
    let (shared, mine) = (prize.shared.value, prize.mine.unwrap());
    assert!(shared > 0.01 && (mine.win.value - (1.0 + shared) / 2.0).abs() < 1e-12);
    assert!((mine.whole_prize.value - (1.0 - shared) / 2.0).abs() < 1e-12);
}
