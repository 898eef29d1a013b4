//! Halls of random strips: against the replay, against known figures, and the cover of intervals.

use bingosim::{
    Game, Preset, Rules, Summary, Ties, deal,
    record::Record,
    sim::Counts,
    summary::{Figure, Questions},
};
use itertools::Itertools;

use crate::{
    sim::kernels::assert_every_level_replays,
    support::{simulator, summarise},
};

fn hall(strips: usize, pattern: &str) -> Game {
    Rules::new().strips(strips).goal(pattern.parse().unwrap()).build().unwrap()
}

/// Both kernels, over the end of a deal and of a block.
#[test]
fn kernels_count_the_strips_that_the_replay_plays() {
    for (strips, pattern, trials) in [
        (1, "line", 3..400),
        (2, "corners", 10_900..11_000),
        (43, "two-lines", 500..530),
        (96, "line", 500..530),
        (96, "ambo", 90..100),
        (96, "1-of:corners", 0..5),
    ] {
        assert_every_level_replays(&hall(strips, pattern), trials);
    }
}

fn played(game: Game, seed: u64, trials: u64) -> Summary {
    let mut run = Record::new(game, seed, trials).unwrap();
    run.play(&simulator(1));
    let questions = Questions { mine: Some(6), ..Questions::default() };
    summarise(Some(&run), None, &questions).unwrap()
}

#[test]
fn threads_and_the_cuts_of_a_run_change_nothing() {
    for (game, trials) in [(hall(2, "line"), 30_000), (hall(96, "line"), 2_000)] {
        let whole = simulator(1).count(&game, 1, 0..trials);
        let [first, rest] = [0..777, 777..trials].map(|part| simulator(3).count(&game, 1, part));
        let table = |counts: &Counts| counts.table(Ties::Fair).values().to_vec();
        let sums = table(&first).into_iter().zip(table(&rest)).map(|(first, rest)| first + rest);
        assert_eq!(sums.collect_vec(), table(&whole));
    }
}

/// The known figures are from 4,000,000 games of a separate simulator, each with its standard
/// error. The bound is four standard errors of the difference.
#[test]
fn two_strips_give_the_figures_that_are_known() {
    let agrees = |figure: Figure, (known, error): (f64, f64)| {
        (figure.value - known).abs() < 4.0 * (figure.margin().unwrap() / 1.96).hypot(error)
    };
    for (pattern, mean, shared) in [
        ("line", (41.317, 0.005), (0.03144, 0.00007)),
        ("full-house", (74.844, 0.003), (0.06650, 0.00013)),
        ("corners", (44.594, 0.005), (0.04277, 0.00011)),
    ] {
        let summary = played(hall(2, pattern), 1, 150_000);
        assert!(agrees(summary.turns.mean, mean), "{pattern}: {:?}", summary.turns.mean);
        assert!(agrees(summary.prize.shared, shared), "{pattern}: {:?}", summary.prize.shared);

        let loose = Rules::new().preset(Preset::Ball90).cards(12);
        let loose = played(loose.goal(pattern.parse().unwrap()).build().unwrap(), 1, 30_000);
        assert!(!agrees(loose.prize.shared, shared), "{pattern}");
    }
}

/// Of several figures, the lowest share of seeds whose interval covers the truth over all deals.
///
/// Each seed is unbiased, so their mean stands for the truth. Its own error is that of one seed
/// over the root of their number.
fn least_cover(seeds: u64, game_for: impl Fn(u64) -> Game) -> f64 {
    let figures_of = |seed| {
        let Summary { turns, prize, ways, .. } = played(game_for(seed), seed, 2048);
        let mine = prize.mine.unwrap();
        [turns.mean, prize.shared, prize.mean_winners, ways[0].share, mine.win, mine.whole_prize]
    };
    let runs = (1..=seeds).map(figures_of).collect_vec();
    let cover = |figure: usize| {
        let truth = runs.iter().map(|run| run[figure].value).sum::<f64>() / seeds as f64;
        let intervals = runs.iter().map(|run| run[figure].interval);
        let misses = intervals.flatten().filter(|[low, high]| !(low..=high).contains(&&truth));
        1.0 - misses.count() as f64 / seeds as f64
    };
    (0..runs[0].len()).map(cover).fold(1.0, f64::min)
}

/// The strips that `deal` makes from a seed, played in every game.
fn one_deal(hall: &Game, seed: u64) -> Game {
    deal::cards(hall, seed).unwrap().as_deck_game()
}

/// A sound interval covers 95% of 100 seeds, with a standard error of 2.2%.
#[test]
fn intervals_cover_the_truth_over_deals_and_those_of_one_deal_do_not() {
    let corners = hall(2, "corners");
    assert!(least_cover(100, |_| corners.clone()) >= 0.88);
    assert!(least_cover(100, |seed| one_deal(&corners, seed)) < 0.75);
}

#[test]
#[ignore = "it takes some minutes"]
fn intervals_cover_the_truth_over_deals_on_93_percent_of_1000_seeds() {
    let mut least = 1.0_f64;
    let usual = [2, 10, 40, 96].into_iter().cartesian_product(["line", "full-house", "corners"]);
    for (strips, pattern) in usual.chain([(10, "ambo"), (2, "1-of:corners")]) {
        let game = hall(strips, pattern);
        let cover = least_cover(1000, |_| game.clone());
        println!("{strips} strips, {pattern}: {cover:.3}");
        least = least.min(cover);
    }
    let corners = hall(2, "corners");
    let of_one_deal = least_cover(1000, |seed| one_deal(&corners, seed));
    println!("one deal of 2 strips, corners: {of_one_deal:.3}");
    assert!(least >= 0.93 && of_one_deal < 0.93);
}
