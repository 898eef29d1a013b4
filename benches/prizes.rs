//! `cargo bench --bench prizes`: prizes, an exact pay table and the rare-event estimate, each timed
//! in turns with plain runs, on one thread.

use std::{hint::black_box, time::Instant};

use bingosim::{
    Control, Game, Preset, Rules,
    prizes::{House, Night, Prize},
    rare::Estimator,
    sim::{SimdLevel, Simulator},
};

const ROUNDS: usize = 9;
const PATTERNS: [&str; 3] = ["line", "two-lines", "full-house"];

fn seconds(work: &dyn Fn()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// Prints the median of the time of `work` over that of `baseline`.
fn compare(name: &str, work: &dyn Fn(), baseline_name: &str, baseline: &dyn Fn()) {
    let mut ratios = [(); ROUNDS].map(|()| seconds(work) / seconds(baseline));
    ratios.sort_by(f64::total_cmp);
    println!("| {name} | {baseline_name} | {:.2} |", ratios[ROUNDS / 2]);
}

fn with_pattern(rules: &Rules, pattern: &str) -> Game {
    rules.clone().goal(pattern.parse().unwrap()).build().unwrap()
}

fn main() {
    let simulator = Simulator::with(1.try_into().ok(), SimdLevel::best()).unwrap();
    let control = Control::default();
    let run = |game: &Game, trials| drop(black_box(simulator.count(game, 1, 0..trials)));
    let play = |rules: &Rules, terms: &str, trials| {
        let prizes: [Prize; 3] = PATTERNS.map(|it| format!("{it} {terms}").parse().unwrap());
        let night = Night::new(rules.clone(), &prizes, House::default()).unwrap();
        night.play(&simulator, 1, trials, &control, None).unwrap()
    };
    let card = Rules::new().preset(Preset::Ball75);
    let strips = Rules::new().strips(100);
    let tickets = Rules::new().preset(Preset::Ball90).cards(600);
    println!("| Work | Against | Ratio of times |\n|---|---|--:|");

    for (name, rules) in
        [("100 strips", &strips), ("200 cards of 75-ball", &card.clone().cards(200))]
    {
        compare(
            &format!("Three prizes on {name}"),
            &|| drop(black_box(play(rules, "pays=1", 200_000))),
            "A run for each pattern",
            &|| PATTERNS.iter().for_each(|pattern| run(&with_pattern(rules, pattern), 200_000)),
        );
    }

    compare(
        "The exact pay table of three prizes on a 75-ball card",
        &|| drop(black_box(play(&card, "pays=1 by=45 place=all", 1))),
        "3e8 trials of 6x6",
        &|| run(&Game::default(), 300_000_000),
    );

    let games = Vec::from_iter((0..10).map(|game| {
        PATTERNS.map(|it| format!("{it} pays=1 game={game}").parse::<Prize>().unwrap())
    }));
    for (name, rules, trials) in [("one card", &card, 200_000), ("600 tickets", &tickets, 1000)] {
        let night = |prizes: &[Prize]| {
            let night = Night::new(rules.clone(), prizes, House::default()).unwrap();
            black_box(night.play(&simulator, 1, trials, &control, None).unwrap());
        };
        compare(
            &format!("A night of ten games on {name}"),
            &|| night(games.as_flattened()),
            "Its games apart",
            &|| games.iter().for_each(|game| night(game)),
        );
    }

    let plain = with_pattern(&tickets, "full-house");
    for (name, rules) in [("600 tickets", &tickets), ("100 strips", &strips)] {
        let game = with_pattern(rules, "full-house");
        for (asked, turns) in [("turn 30", 30..31), ("turn 50", 50..51), ("turns 31 to 50", 31..51)]
        {
            let estimate = || {
                let estimator = Estimator::new(&game, 1).unwrap();
                turns.clone().for_each(|turn| _ = black_box(estimator.chance_by(turn, &control)));
            };
            compare(
                &format!("A full house on {name} by {asked}"),
                &|| simulator.install(estimate),
                "30,000 games of 600 tickets",
                &|| run(&plain, 30_000),
            );
        }
    }
}
