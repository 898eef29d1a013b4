//! `cargo bench --bench speed [-- LEVEL]`: each workload against plain code for the same game, against the random
//! generator alone, and by threads.
//!
//! All are timed in turns and compared within each round, so that a busy machine slows both sides.

mod plain;

use std::{hint::black_box, time::Instant};

use bingosim::{
    Deck, Game, Preset, Rules,
    sim::{SimdLevel, Simulator, replay},
};
use rand::{prelude::*, rngs::SmallRng};

const ROUNDS: usize = 21;
/// The bytes on which the generator is timed alone.
const RAW_BYTES: usize = 1 << 28;
/// The random bytes that a card of each workload reads, with its share of the draw.
const BYTES_PER_CARD: [f64; 6] = [38.0, 37.0, 23.8, 16.078, 0.078, 8.16];

fn rate(amount: u64, work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    amount as f64 / started.elapsed().as_secs_f64()
}

/// Plays this many trials with plain code.
type Plain = fn(&mut SmallRng, &Game, u64);

fn repeat(trials: u64, mut trial: impl FnMut()) {
    (0..trials).for_each(|_| trial());
}

fn workloads() -> Vec<(&'static str, Game, Plain)> {
    let on_75 = || Rules::new().preset(Preset::Ball75);
    let mut deck = Deck::default();
    replay(&on_75().build().unwrap(), 1, 0..1000).for_each(|trial| deck.push("", &trial.card));
    let hall: Plain = |random, game, trials| repeat(trials, plain::hall(random, game.cards()));
    let workloads: [(_, _, Plain); 6] = [
        ("6x6", Rules::new(), |random, _, trials| repeat(trials, plain::six_by_six(random))),
        ("75-ball", on_75(), |random, _, trials| repeat(trials, plain::one_card(random))),
        ("hall-10", on_75().cards(10), hall),
        ("hall-1000", on_75().cards(1000), hall),
        ("deck-1000", on_75().deck(deck), |random, game, trials| {
            repeat(trials, plain::deck(random, game.deck().unwrap()));
        }),
        ("tickets-600", Rules::new().preset(Preset::Ball90).cards(600), |random, game, trials| {
            repeat(trials, plain::tickets(random, game.cards()));
        }),
    ];
    workloads.map(|(name, rules, plain)| (name, rules.build().unwrap(), plain)).into()
}

fn main() {
    let level = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(SimdLevel::best());
    let one = Simulator::with(1.try_into().ok(), level).unwrap();
    let all = Simulator::with(None, level).unwrap();
    let mut random = SmallRng::seed_from_u64(1);

    println!("Medians of {ROUNDS} rounds with {level}, on one thread unless said\n");
    println!(
        "| Workload | M cards/s | x plain | Share of the generator's limit | x one thread, on {} |",
        all.threads()
    );
    println!("|---|--:|--:|--:|--:|");
    for ((name, game, play_plain), bytes_per_card) in workloads().into_iter().zip(BYTES_PER_CARD) {
        let play = |simulator: &Simulator, trials: u64| {
            rate(trials * game.cards() as u64, || {
                drop(black_box(simulator.count(&game, 1, 0..trials)))
            })
        };
        let in_a_tenth_of_a_second = (play(&one, 4_000_000 / game.cards() as u64) / 10.0) as u64;
        let trials = in_a_tenth_of_a_second / game.cards() as u64;

        let round = |_| {
            let few = 300_000 / game.cards() as u64;
            let plain = rate(few * game.cards() as u64, || play_plain(&mut random, &game, few));
            let ours = play(&one, trials);
            let mut left = RAW_BYTES;
            let bytes = rate(RAW_BYTES as u64, || {
                one.raw_stream(1, 0, |bytes| {
                    left = left.saturating_sub(black_box(bytes).len());
                    left > 0
                })
            });
            let limit = bytes / bytes_per_card;
            [
                ours / 1e6,
                ours / plain,
                100.0 * ours / limit,
                play(&all, trials * all.threads() as u64) / ours,
            ]
        };
        let mut rounds: Vec<[f64; 4]> = (0..ROUNDS).map(round).collect();
        let [cards, ratio, share, scaling] = [0, 1, 2, 3].map(|column| {
            rounds.sort_by(|a, b| a[column].total_cmp(&b[column]));
            rounds[ROUNDS / 2][column]
        });
        println!("| {name} | {cards:.0} | {ratio:.1} | {share:.0}% | {scaling:.2} |");
    }
}
