//! `cargo bench --bench speed [-- LEVEL]`: each workload against plain code, against the random
//! generator alone, and by threads.
//!
//! All are timed in turns and compared within each round, so that a busy machine slows both sides.

use std::{array::from_fn, hint::black_box, time::Instant};

use bingosim::{
    Board, Deck, Game, Preset, Rules,
    sim::{SimdLevel, Simulator, replay},
};
use rand::{prelude::*, rngs::SmallRng};

const ROUNDS: usize = 21;

/// Moves `take` random items to the front. This is faster than rand's exact shuffles, and so the
/// harder baseline; its bias of 2^-57 does not matter for timing.
fn shuffle(items: &mut [u8], take: usize, random: &mut SmallRng) {
    for place in 0..take {
        let offset = (u128::from(random.next_u64()) * (items.len() - place) as u128) >> 64;
        items.swap(place, place + offset as usize);
    }
}

fn line(turn_of: impl Fn(usize) -> u8) -> u8 {
    (0..5).map(turn_of).fold(0, u8::max)
}

/// Bingo as one would first write it: shuffle, mark, and test every line.
fn plain_card(random: &mut SmallRng, trials: u64) {
    let (mut cells, mut counts) = (from_fn::<_, 36, _>(|cell| cell as u8), [[0_u64; 14]; 36]);
    for _ in 0..trials {
        shuffle(&mut cells, 35, random);
        let mut board = 0;
        let bingo = cells.iter().enumerate().find_map(|(turn, cell)| {
            board |= 1 << cell;
            Some((turn, Board::new(board).has_bingo()?))
        });
        bingo.inspect(|&(turn, line)| counts[turn][line as usize] += 1);
    }
    black_box(counts);
}

/// A hall of 1,000 75-ball cards, finding only the turn.
fn plain_hall(random: &mut SmallRng, trials: u64) {
    let mut turns = from_fn::<_, 75, _>(|ball| ball as u8 + 1);
    for _ in 0..trials {
        shuffle(&mut turns, 74, random);
        let win = |_| {
            let mut card = [[0; 5]; 5];
            for (column, range) in card.iter_mut().zip(turns.chunks_exact_mut(15)) {
                shuffle(range, 5, random);
                column.copy_from_slice(&range[..5]);
            }
            card[2][2] = 0;
            let straight = (0..5).map(|a| line(|b| card[a][b]).min(line(|b| card[b][a])));
            straight.fold(line(|a| card[a][a]).min(line(|a| card[a][4 - a])), u8::min)
        };
        black_box((0..1000).map(win).min());
    }
}

fn rate(amount: u64, work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    amount as f64 / started.elapsed().as_secs_f64()
}

fn workloads() -> Vec<(&'static str, Game)> {
    let on_75 = || Rules::new().preset(Preset::Ball75);
    let mut deck = Deck::default();
    replay(&on_75().build().unwrap(), 1, 0..1000).for_each(|trial| deck.push("", &trial.card));
    let workloads = [
        ("6x6", Rules::new()),
        ("75-ball", on_75()),
        ("hall-10", on_75().cards(10)),
        ("hall-1000", on_75().cards(1000)),
        ("deck-1000", on_75().deck(deck)),
        ("90-ball hall-100", Rules::new().preset(Preset::Ball90).cards(100)),
    ];
    workloads.map(|(name, rules)| (name, rules.build().unwrap())).into()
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
    for (name, game) in workloads() {
        let play = |simulator: &Simulator, trials: u64| {
            rate(trials * game.cards() as u64, || {
                drop(black_box(simulator.count(&game, 1, 0..trials)))
            })
        };
        let in_a_fifth_of_a_second = (play(&one, 4_000_000 / game.cards() as u64) / 5.0) as u64;
        let trials = in_a_fifth_of_a_second / game.cards() as u64;

        let round = |_| {
            let plain = match game.cards() {
                1 => rate(500_000, || plain_card(&mut random, 500_000)),
                _ => rate(1_000_000, || plain_hall(&mut random, 1000)),
            };
            let ours = play(&one, trials);
            let mut rows = 0..500_000;
            let bytes = rate(500_000 * 1024, || {
                one.raw_stream(1, 0, |row| {
                    black_box(row);
                    rows.next().is_some()
                })
            });
            let limit = bytes / Simulator::random_bytes_per_card(&game);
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
