//! Nights against a plain simulator, which marks cards ball by ball and pays them one by one.

use std::collections::BTreeMap;

use bingosim::{
    Game,
    Preset::*,
    Rules, deal,
    prizes::{Pays, Place, Prize},
};
use itertools::Itertools;
use rand::prelude::*;

use super::{Case, answers, case};
use crate::{
    naive::{self, Random},
    support::{preset, sized, with_dealt_deck},
};

/// The turn on which a card wins.
fn turn_of(game: &Game, card: &[u16], draw: &[u16]) -> usize {
    let mut cells = card.to_vec();
    if game.preset() == Ball90 {
        cells.chunks_mut(9).for_each(|row| row.sort_by_key(|&number| number == 0));
    }
    let bits = |ball| cells.iter().fold(0, |bits, &number| bits << 1 | u64::from(number == ball));
    let mut marked = bits(0);
    let wins = |&ball: &u16| {
        marked |= bits(ball);
        game.is_won(marked)
    };
    1 + draw.iter().position(wins).unwrap()
}

/// The cards that win a prize, and the call on which it is won or out of reach.
fn winners_of(prize: &Prize, turns: &[usize], balls: usize) -> (Vec<usize>, usize) {
    let mut winners = Vec::new();
    let mut places = 0;
    for call in 1..=prize.by.unwrap_or(balls) {
        let finished = turns.iter().positions(|&turn| turn == call).collect_vec();
        places += usize::from(!finished.is_empty());
        if prize.place == Place::All {
            winners.extend(finished);
        } else if prize.place == Place::Nth(places) {
            return (if call > prize.after { finished } else { Vec::new() }, call);
        }
        if turns.iter().all(|&turn| turn <= call) {
            return (winners, call);
        }
    }
    (winners, prize.by.unwrap())
}

fn cards_of(hall: &Game, random: &mut Random) -> Vec<Vec<u16>> {
    if let Some(deck) = hall.deck() {
        deck.cards().map(<[_]>::to_vec).collect()
    } else if hall.strips().is_some() {
        deal::cards(hall, random.random()).unwrap().cards().collect()
    } else {
        (0..hall.cards()).map(|_| naive::card(hall, random)).collect()
    }
}

/// For each figure that is a mean, its value on each night that has one. A `biased` hall plays all
/// its games on one draw, and pays only the first of the cards that share a prize.
fn samples(case: &Case, nights: usize, biased: bool) -> BTreeMap<String, Vec<f64>> {
    let pattern = |prize: &Prize| case.rules.clone().goal(prize.pattern.clone()).build().unwrap();
    let patterns = case.prizes.iter().map(pattern).collect_vec();
    let hall = &patterns[0];
    let names = case.summary(0, 1).prizes.into_iter().map(|prize| prize.name).collect_vec();
    let listed = case.house.players.iter().flat_map(|hands| vec![hands.cards; hands.players]);
    let mut hands = listed.collect_vec();
    if hands.is_empty() {
        let hand = case.house.hand.unwrap_or(1);
        hands = vec![hand; hall.cards() / hand];
    }
    let holders = hands.iter().enumerate().flat_map(|(player, &hand)| vec![player; hand]);
    let holders = holders.collect_vec();

    let random = &mut Random::seed_from_u64(1);
    let mut samples = BTreeMap::<_, Vec<_>>::new();
    let mut note = |name: String, value| samples.entry(name.trim().into()).or_default().push(value);
    let mut draw = (1..=hall.balls() as u16).collect_vec();
    for _ in 0..nights {
        let mut paid = vec![0.0; hands.len()];
        let mut won = vec![Vec::new(); hands.len()];
        let mut stakes = 0.0;
        let mut all_calls = 0;
        for (index, game) in case.prizes.iter().map(|prize| &prize.game).unique().enumerate() {
            if index == 0 || !biased {
                draw.shuffle(random);
            }
            let cards = cards_of(hall, random);
            let prizes = case.prizes.iter().enumerate().filter(|(_, prize)| prize.game == *game);
            let stake = prizes.clone().find_map(|(_, prize)| prize.stake).or(case.house.stake);
            let stake = stake.map_or(0.0, |stake| stake.amount());
            let amount = |prize: &Prize| match prize.pays {
                Pays::Amount(amount) => amount.amount(),
                Pays::Percent(part) => part.amount() / 100.0 * stake * cards.len() as f64,
            };
            let mut collected = Vec::new();
            let mut cost = 0.0;
            let mut calls = 0;
            for (index, prize) in prizes.sorted_by(|a, b| amount(a.1).total_cmp(&amount(b.1))).rev()
            {
                let turns = cards.iter().map(|card| turn_of(&patterns[index], card, &draw));
                let turns = turns.collect_vec();
                let (mut winners, call) = winners_of(prize, &turns, hall.balls());
                calls = calls.max(call);
                winners.retain(|card| !(case.house.best_only && collected.contains(card)));
                winners.truncate(if biased { 1 } else { usize::MAX });
                let count = winners.len() as f64;
                let total =
                    amount(prize) * if prize.place == Place::All { count } else { count.min(1.0) };
                for &card in &winners {
                    collected.push(card);
                    paid[holders[card]] += total / count;
                    won[holders[card]].push(index);
                }
                cost += total;
                let name = &names[index];
                note(format!("prize_won {name}"), count.min(1.0));
                note(format!("prize_cost {name}"), total);
                if let Some(turn) = winners.iter().map(|&card| turns[card]).min() {
                    note(format!("prize_mean_turn {name}"), turn as f64);
                    note(format!("prize_mean_winners {name}"), count);
                    note(format!("prize_shared {name}"), f64::from(count > 1.0));
                }
            }
            note(format!("game_cost {game}"), cost);
            note(format!("game_calls {game}"), calls as f64);
            stakes += stake;
            all_calls += calls;
        }
        let profit = stakes * hall.cards() as f64 - paid.iter().sum::<f64>();
        note("payout_mean".into(), paid.iter().sum());
        note("profit_mean".into(), profit);
        note("house_loses".into(), f64::from(profit < -1e-9));
        note("calls_mean".into(), all_calls as f64);
        note("repeat_winner".into(), f64::from(won.iter().any(|won| !won.iter().all_equal())));
        for size in hands.iter().unique().map(Some).chain([None]) {
            let players = hands.iter().positions(|hand| size.is_none_or(|size| size == hand));
            let players = players.collect_vec();
            let mean = |score: &dyn Fn(usize) -> f64| {
                players.iter().map(|&player| score(player)).sum::<f64>() / players.len() as f64
            };
            let gain = |player: usize| paid[player] - stakes * hands[player] as f64;
            let size = size.map(usize::to_string).unwrap_or_default();
            note(format!("player_wins {size}"), mean(&|it| f64::from(!won[it].is_empty())));
            note(format!("player_profits {size}"), mean(&|it| f64::from(gain(it) > 1e-9)));
            note(format!("player_gain {size}"), mean(&gain));
        }
    }
    samples
}

/// The largest gap between a figure and the plain simulator's, in standard errors.
fn largest_gap(case: &Case, trials: u64, nights: usize, biased: bool) -> (f64, String) {
    let samples = samples(case, nights, biased);
    let mut gaps = Vec::new();
    for (name, answer) in answers(case.summary(1, trials)) {
        let Some(sample) = samples.get(&name) else { continue };
        let nights = sample.len() as f64;
        let mean = sample.iter().sum::<f64>() / nights;
        // One night's worth of variance keeps an event that the small run missed from counting.
        let squares: f64 = sample.iter().map(|value| (value - mean).powi(2)).sum::<f64>() + 1.0;
        let [low, high] = answer.bounds();
        let error = (squares.sqrt() / nights).hypot((high - low) / 3.92);
        gaps.push(((answer.value.unwrap_or(low) - mean).abs() / error, name));
    }
    assert!(gaps.len() > 10);
    gaps.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// A night of one game for each way of dealing, with every sort of prize.
pub fn single_games() -> [Case; 7] {
    let table = "line pays=1 by=30 place=all; two-lines pays=9 by=45 place=all; x place=all by=60";
    let strips = deal::cards(&Rules::new().strips(2).build().unwrap(), 1).unwrap();
    let strips = preset(Ball90).deck(strips.into());
    [
        case(sized(3, 3).balls(20), "line pays=2 by=9; 2-of:rows pays=1 by=3").sold("1", 1),
        case(sized(3, 3).free(true).balls(30).cards(6), "line pays=3; line place=3 pays=1 by=14")
            .sold("0.5", 2),
        case(preset(Ball75).cards(12), table).sold("0.25", 3).best_only(),
        case(preset(Ball75).balls(150).cards(4), "one-away:lines place=2 pays=5 by=60; frame"),
        case(preset(Ball90).cards(4), "ambo pays=1; corners pays=2 by=60; tombola place=2"),
        case(strips, "line pays=10; two-lines pays=20; full-house by=72 pays=50").sold("4", 6),
        case(with_dealt_deck(sized(3, 3).balls(20), 5), "line pays=2 by=8 place=all; x pays=1"),
    ]
}

pub fn whole_nights() -> [Case; 4] {
    let prizes = "line pays=2 game=a; blackout by=17 pays=9 game=a; blackout after=17 pays=40% game=a; \
                  line by=7 pays=6 game=b stake=2; x by=12 pays=1 place=all game=b; line place=2 game=c";
    let small = || sized(3, 3).balls(20);
    let table = "line by=8 pays=2 place=all game=a; two-lines by=12 pays=3 place=all game=a; \
                 blackout by=18 pays=9 place=all game=a; corners by=12 pays=4 place=all game=b";
    let strips = "line pays=4 game=a; full-house by=72 pays=30 game=a; corners by=40 pays=9 game=b";
    [
        case(small().cards(7), prizes).sold("0.25", 1).held(&[(2, 1), (1, 4), (1, 1)]),
        case(with_dealt_deck(small(), 5), prizes).sold("0.5", 1).held(&[(1, 3), (2, 1)]),
        case(small(), table).sold("1", 1).best_only(),
        case(Rules::new().strips(2), strips).sold("0.5", 1).held(&[(1, 6), (2, 3)]),
    ]
}

/// With about 350 figures, a bound of 4.5 standard errors fails for one seed in 400.
#[test]
fn every_figure_agrees_with_a_plain_simulator() {
    for (index, case) in single_games().iter().chain(&whole_nights()).enumerate() {
        let (gap, name) = largest_gap(case, 40_000, 1200, false);
        assert!(gap < 4.5, "case {index}, {name}: {gap}");
    }
    assert!(largest_gap(&whole_nights()[0], 40_000, 1200, true).0 > 9.0);
}

/// At 3,000 trials these prizes count as rare, though the plain simulator sees them often enough.
#[test]
fn planted_nights_agree_with_a_plain_simulator() {
    let prizes = "blackout by=13 pays=30 game=a; blackout by=14 pays=3 place=all game=a; \
                  line pays=1 by=5 game=a; blackout after=13 pays=2 game=a; line by=3 pays=25 game=b";
    let small = || sized(3, 3).balls(18);
    for rules in [small().ranges(true).cards(2), with_dealt_deck(small(), 2)] {
        let night = case(rules, prizes).sold("3", 1);
        let rare = night.summary(1, 3000).prizes.iter().filter(|it| it.has_rare_chance).count();
        let (gap, name) = largest_gap(&night, 3000, 12_000, false);
        assert!(rare >= 3 && gap < 4.5, "{rare}, {name}: {gap}");
    }
}
