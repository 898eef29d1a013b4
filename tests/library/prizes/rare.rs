//! Estimates of rare chances against exact answers, brute force and played games.

use bingosim::{
    Control, Game,
    Preset::*,
    Rules, Ties,
    exact::Solution,
    rare::{Estimator, RareError},
    record::Record,
    stats::Distribution,
    summary::Figure,
};
use itertools::Itertools;

use crate::support::{deck, preset, simulator, sized};

fn game(rules: Rules, goal: &str) -> Game {
    rules.goal(goal.parse().unwrap()).build().unwrap()
}

fn chance(game: &Game, seed: u64, turn: usize) -> Figure {
    Estimator::new(game, seed).unwrap().chance_by(turn, &Control::default()).unwrap()
}

fn solved(game: &Game, turn: usize) -> f64 {
    let solution = Solution::new(game, Ties::Fair).unwrap();
    Distribution::of_exact_turns(solution.shares()).share_up_to(turn)
}

/// The share of all the sets of `turn` balls on which a card of the deck has won.
fn brute_force(game: &Game, turn: usize) -> f64 {
    let mut wins = 0;
    let mut draws = 0;
    for out in (1..=game.balls() as u16).combinations(turn) {
        let has_won = |card: &[u16]| {
            let is_marked = |number: &u16| *number == 0 || out.contains(number);
            let marks = card.iter().fold(0, |marks, n| marks << 1 | u64::from(is_marked(n)));
            game.ways().iter().filter(|way| way.is_finished(marks)).count() >= game.need()
        };
        wins += u32::from(game.deck().unwrap().cards().any(has_won));
        draws += 1;
    }
    f64::from(wins) / f64::from(draws)
}

/// Games with a turn and its true chance.
fn known_chances() -> Vec<(Game, usize, f64)> {
    let card: &[u16] = &[1, 2, 3, 4, 5, 6, 7, 8, 9];
    let near: &[u16] = &[1, 2, 3, 4, 5, 6, 7, 8, 10];
    let turned: &[u16] = &[1, 4, 7, 2, 5, 8, 3, 6, 9];
    let far: &[u16] = &[16, 15, 14, 13, 12, 11, 10, 1, 5];
    let small = |cards: &[&[u16]]| sized(3, 3).balls(16).deck(deck(cards));
    let one_row_shared = (0..20).map(|n| [1, 2, 3, 4 + n % 5, 9 + n / 5, 13]).collect_vec();
    let crowd = one_row_shared.iter().map(|card| &card[..]).chain([&[16, 15, 14, 1, 4, 9][..]]);
    let decks = [
        (game(small(&[card, card, card, far]), "lines"), 3),
        (game(small(&[card, near, turned, far]), "blackout"), 9),
        (game(small(&[card, near, near, far]), "blackout"), 11),
        (game(small(&[card, near, turned, far]).need(2), "lines"), 6),
        (game(small(&[card, near, far]).need(2), "2-of:rows+corners"), 6),
        (game(small(&[card, near, far]), "one-away:lines"), 5),
        (game(sized(2, 3).balls(16).deck(deck(&crowd.collect_vec())), "rows"), 3),
    ];
    let halls = [
        (game(preset(Ball75).cards(10), "lines"), 4),
        (game(preset(Ball30).cards(20), "one-away:blackout"), 14),
        (game(sized(2, 2).balls(8).ranges(true).cards(3), "blackout"), 4),
    ];
    let full_houses = [
        (100, 30, 3.38716e-7),
        (100, 50, 0.004_902_33),
        (600, 20, 2.03128e-10),
        (600, 30, 2.0323e-6),
        (600, 40, 5.26861e-4),
        (600, 45, 0.004_507_25),
        (600, 50, 0.029_035_9),
    ];
    let mut known = Vec::new();
    known.extend(decks.map(|(game, turn)| (game.clone(), turn, brute_force(&game, turn))));
    known.extend(halls.map(|(game, turn)| (game.clone(), turn, solved(&game, turn))));
    known.push((game(preset(Ball75).cards(600), "blackout"), 52, 0.009_868_30));
    for (tickets, turn, truth) in full_houses {
        known.push((game(preset(Ball90).cards(tickets), "full-house"), turn, truth));
    }
    known
}

/// Every interval is within 1% and has some width.
fn estimates(game: &Game, turn: usize, seeds: u64) -> Vec<Figure> {
    let estimate = |seed| {
        let found = chance(game, seed, turn);
        let [low, high] = found.interval.expect("it is not exact");
        assert!(low < high && low >= 0.99 * found.value && high <= 1.01 * found.value, "{found:?}");
        found
    };
    (0..seeds).map(estimate).collect()
}

/// How many intervals cover the truth, and how many would if they stood round the sum over cards.
fn coverage(game: &Game, turn: usize, truth: f64, seeds: u64) -> [usize; 2] {
    let mut one_card = game.rules().cards(1);
    if let Some(cards) = game.deck() {
        one_card = game.rules().deck(deck(&[cards.cards().next().unwrap()]));
    }
    let sum = game.cards() as f64 * solved(&one_card.build().unwrap(), turn);
    let found = estimates(game, turn, seeds);
    // The truth is given to six digits, and may be at the very end of an interval.
    let covers = |found: &Figure, truth: f64| {
        let [low, high] = found.interval.unwrap();
        low <= truth * (1.0 + 3e-6) && truth * (1.0 - 3e-6) <= high
    };
    let covered = found.iter().filter(|found| covers(found, truth));
    let round_the_sum = found.iter().filter(|found| covers(found, truth * found.value / sum));
    [covered.count(), round_the_sum.count()]
}

/// At 95%, more than 8 misses in 54 have a chance of 0.001, and 3 in 3 of 0.0001.
#[test]
fn intervals_cover_the_truth_and_the_sum_over_cards_does_not() {
    let mut misses = 0;
    let mut sums_rejected = 0;
    for (game, turn, truth) in known_chances() {
        let [covered, sum_covered] = coverage(&game, turn, truth, 3);
        assert!(covered > 0, "{} by {turn}", game.name_with_cards());
        misses += 3 - covered;
        sums_rejected += usize::from(sum_covered == 0);
    }
    assert!(misses <= 8, "{misses}");
    // Where two winners are very rare, the sum is right to the digits that are tested.
    assert!(sums_rejected >= 12, "{sums_rejected}");
}

#[test]
#[ignore = "it takes some minutes"]
fn intervals_cover_the_truth_on_93_percent_of_1000_seeds() {
    for (game, turn, truth) in known_chances() {
        let [covered, sum_covered] = coverage(&game, turn, truth, 1000);
        println!("{} by {turn}: {covered}, the sum {sum_covered}", game.name_with_cards());
        assert!(covered >= 930);
    }
}

/// The bound is four standard errors of the played games, plus the estimate's own margin.
#[test]
fn tickets_and_strips_agree_with_played_games() {
    let strips = || Rules::new().strips(3);
    for (game, turn) in [
        (game(preset(Ball90).cards(10), "rows"), 35),
        (game(preset(Ball90).cards(10), "two-lines"), 55),
        (game(preset(Ball90).cards(10), "terna+corners"), 40),
        (game(strips(), "early-five"), 9),
        (game(strips(), "rows"), 35),
        (game(strips(), "full-house"), 80),
    ] {
        let found = estimates(&game, turn, 1)[0];
        let trials = 100_000;
        let mut run = Record::new(game, 1, trials).unwrap();
        run.play(&simulator(2));
        let played = Distribution::of_counted_turns(run.counts().table(Ties::Fair));
        let played = played.share_up_to(turn);
        let bound =
            4.0 * (played * (1.0 - played) / trials as f64).sqrt() + found.margin().unwrap();
        assert!((found.value - played).abs() < bound, "{found:?} {played}");
    }
}

#[test]
fn what_needs_no_sampling_is_exact() {
    let card: &[u16] = &[1, 2, 3, 4];
    for game in [
        game(preset(Ball75).need(3), "lines"),
        game(preset(Ball90), "ambo+corners"),
        game(sized(3, 3).balls(12), "corners+crazy:anywhere:XX/X."),
        game(sized(4, 4).balls(40).cards(50).need(2), "3-of:lines"),
    ] {
        for turn in 0..=game.balls() {
            let found = chance(&game, 1, turn).exact.unwrap();
            let truth = solved(&game, turn);
            assert!((found - truth).abs() <= 1e-11 * truth, "{} by {turn}", game.name());
        }
    }
    let copies = game(sized(2, 2).balls(6).deck(deck(&[card; 5])), "blackout");
    assert!((chance(&copies, 1, 4).exact.unwrap() * 15.0 - 1.0).abs() < 1e-15);

    let hall = game(preset(Ball90).cards(600), "two-lines");
    assert_eq!(
        [9, 89, 500].map(|turn| chance(&hall, 1, turn)),
        [0.0, 1.0, 1.0].map(Figure::certain)
    );
    let low = |turn| estimates(&hall, turn, 1)[0].interval.unwrap()[0];
    assert!(low(10) > 0.0 && low(88) < 1.0);
}

#[test]
fn the_turn_for_a_chance_is_the_true_one() {
    let hall = game(preset(Ball90).cards(100), "full-house");
    let turns = |chance| {
        let control = Control::default();
        let found = Estimator::new(&hall, 1).unwrap().turn_for(chance, &control).unwrap();
        assert!((control.solved() - 1.0).abs() < 1e-6);
        [found.earliest, found.turn, found.latest]
    };
    assert_eq!([turns(1e-6), turns(1e-300)], [[32; 3], [15; 3]]);
    // This is the chance by turn 50, so an estimate cannot tell whether that turn reaches it.
    assert!(matches!(turns(0.004_902_33), [50, 50 | 51, 51]));
}

#[test]
fn an_estimate_depends_on_its_seed_and_not_on_threads() {
    let hall = game(preset(Ball90).cards(30), "rows");
    let on_threads = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| chance(&hall, seed, 25))
    };
    assert_eq!(on_threads(1, 7), on_threads(3, 7));
    assert_ne!(on_threads(1, 7), on_threads(1, 8));
}

/// The corners are in most of the ways, and must not change the order in which cells are picked.
#[test]
fn a_seed_gives_the_estimate_of_release_0_3() {
    let found = chance(&game(preset(Ball90).cards(40), "terna,corners"), 16, 4);
    assert!((found.value - 0.0392048751552).abs() < 1e-13, "{found:?}");
}

#[test]
fn an_estimate_can_be_stopped() {
    let hall = game(preset(Ball90).cards(1_000_000), "full-house");
    let control = Control::default();
    control.stop();
    assert_eq!(Estimator::new(&hall, 1).unwrap().chance_by(30, &control), Err(RareError::Stopped));
}
