//! Games in progress, against every order in which the remaining balls can come.

use bingosim::{
    Game, GameError, Preset, Rules, Ties, exact::Solution, record::Record, stats::ChiSquare,
};
use itertools::Itertools;

use crate::support::{deck, preset, simulator, sized, summary_of, with_dealt_deck};

/// The chance of each turn and way, from turn 1, under fair ties.
fn brute_force(game: &Game) -> Vec<f64> {
    let ways = game.ways();
    let left = (1..=game.balls() as u16).filter(|ball| !game.called().contains(ball)).collect_vec();
    let orders = left.iter().copied().permutations(left.len()).collect_vec();
    let marks = |card: &[u16], out: &[u16]| -> u64 {
        let marked = card.iter().positions(|ball| *ball == 0 || out.contains(ball));
        marked.map(|cell| game.size().bit(cell)).sum()
    };
    let mut chances = vec![0.0; game.balls() * ways.len()];
    for order in &orders {
        let draw = [game.called(), order].concat();
        let winners_by = |turn: usize| {
            let cards = game.deck().unwrap().cards();
            cards.filter(|card| game.is_won(marks(card, &draw[..turn]))).collect_vec()
        };
        let turn = (1..).find(|&turn| !winners_by(turn).is_empty()).unwrap();
        let winners = winners_by(turn);
        for card in &winners {
            let [before, after] = [turn - 1, turn].map(|turn| marks(card, &draw[..turn]));
            let finished =
                ways.iter().positions(|way| way.is_finished(after) && !way.is_finished(before));
            let finished = finished.collect_vec();
            for way in &finished {
                let share = (orders.len() * winners.len() * finished.len()) as f64;
                chances[(turn - 1) * ways.len() + way] += 1.0 / share;
            }
        }
    }
    chances
}

/// Small games after some calls, with one card and with several.
fn games(cards: u64) -> Vec<Game> {
    let game = |rules: Rules, goal: &str, called: &[u16]| {
        let rules = with_dealt_deck(rules.goal(goal.parse().unwrap()), cards);
        rules.called(called.into()).build().ok()
    };
    let mut games = Vec::new();
    for called in [[1, 5, 9, 10], [2, 3, 7, 4], [8, 6, 1, 2], [10, 9, 8, 3], [4, 5, 6, 7]] {
        games.extend(game(sized(3, 3).balls(10), "lines", &called));
        games.extend(game(sized(3, 3).balls(10).free(true).need(3), "lines", &called));
        games.extend(game(sized(2, 4).balls(10).need(2), "3-of:rows,cols", &called));
        games.extend(game(sized(2, 4).balls(10), "2-of:rows+corners", &called));
    }
    assert!(games.len() >= 10, "{}", games.len());
    games
}

#[test]
fn one_card_is_solved_from_where_it_stands() {
    for game in games(1) {
        let solution = Solution::new(&game, Ties::Fair).unwrap();
        let fractions = solution.fractions().unwrap().probabilities(Ties::Fair);
        let found = solution.probabilities().values().iter().zip(fractions.values());
        for ((float, fraction), truth) in found.zip_eq(brute_force(&game)) {
            let (above, below) =
                fraction.to_string().split('/').map(str::parse::<f64>).collect_tuple().unwrap();
            assert!((float - truth).abs() < 1e-12, "{}", game.name());
            assert!((above.unwrap() / below.unwrap() - truth).abs() < 1e-12, "{}", game.name());
        }
    }
}

#[test]
fn a_row_with_one_call_made_has_its_known_chances() {
    let rules = sized(2, 2).balls(6).goal("rows".parse().unwrap()).deck(deck(&[&[1, 2, 3, 4]]));
    let solution = Solution::new(&rules.called(vec![1, 5]).build().unwrap(), Ties::Fair).unwrap();
    let by = [2, 3, 4, 5].map(|turn| solution.fractions().unwrap().won_by(turn).to_string());
    assert_eq!(by, ["0/1", "1/4", "2/3", "1/1"]);
    assert_eq!(summary_of(&solution).turns.chance_by[4].exact, Some(1.0));
}

/// The bound is a p-value of 1e-4. Playing from the start, as if nothing were out, fails it.
#[test]
fn a_deck_is_played_from_where_it_stands() {
    let p_value = |played: &Game, truth: &[f64]| {
        let counts = simulator(1).count(played, 1, 0..20_000);
        ChiSquare::test(counts.table(Ties::Fair).values(), truth).map_or(1.0, |test| test.p_value)
    };
    for game in [games(1), games(3)].concat() {
        let truth = brute_force(&game);
        assert!(p_value(&game, &truth) > 1e-4, "{}", game.name());
        let afresh = game.rules().called(Vec::new()).build().unwrap();
        assert!(p_value(&afresh, &truth) < 1e-4, "{}", game.name());
    }
}

#[test]
fn a_ticket_in_progress_is_solved_and_played_alike() {
    let rules = with_dealt_deck(preset(Preset::Ball90).goal("corners,rows".parse().unwrap()), 1);
    let game = rules.called((1..=40).collect()).build().unwrap();
    let counts = simulator(1).count(&game, 1, 0..50_000);
    let exact = Solution::new(&game, Ties::Fair).unwrap();
    let test = ChiSquare::test(counts.table(Ties::Fair).values(), exact.probabilities().values());
    assert!(test.unwrap().p_value > 1e-4);
}

#[test]
fn calls_that_leave_no_game_are_refused() {
    let rules = sized(2, 2).balls(6);
    let cards = deck(&[&[1, 2, 3, 4], &[1, 3, 5, 6], &[6, 5, 4, 3]]);
    let error = |rules: &Rules, called: &[u16]| rules.clone().called(called.into()).build().err();
    assert_eq!(error(&rules, &[1]), Some(GameError::CalledWithoutDeck));
    let sold = rules.deck(cards.only(&[1, 3].into()).unwrap());
    assert_eq!(error(&sold, &[1, 1]), Some(GameError::BadCall(1)));
    assert_eq!(error(&sold, &[7]), Some(GameError::BadCall(7)));
    assert_eq!(error(&sold, &[5, 6]), Some(GameError::WonAlready(3)));
    assert_eq!(error(&sold, &[1, 5]), None);
}

#[test]
fn a_record_keeps_the_calls_and_the_places() {
    let cards = deck(&[&[1, 2, 3, 4], &[1, 3, 5, 6], &[6, 5, 4, 3]]).only(&[1, 3].into()).unwrap();
    let game = sized(2, 2).balls(6).deck(cards).called(vec![5, 1]).build().unwrap();
    let mut run = Record::new(game, 1, 100).unwrap();
    run.play(&simulator(1));
    let mut json = Vec::new();
    run.write_json(&mut json).unwrap();
    let read = Record::from_json(&json).unwrap();
    assert_eq!(read.game().called(), [5, 1]);
    assert_eq!(read.game().deck().unwrap().place(1), 3);
    assert_eq!(read.counts(), run.counts());
}
