//! The kernels against the plain replay, against exact answers, and against the seed promise.

use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

use bingosim::{
    Game,
    Pattern::*,
    Preset::*,
    Rules, Ties,
    sim::{Counts, SimdLevel, Simulator, Trial, replay},
    stats::ChiSquare,
};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::{
    deck, if_cheap, preset, seeded, simulator, sized, small_games, with_dealt_deck,
};

const TIES: [Ties; 3] = [Ties::Fair, Ties::Priority, Ties::All];

/// Counts in a form that both a kernel and the replay can give.
#[derive(Debug, PartialEq)]
struct Tallies {
    tables: [Vec<u64>; 3],
    winners: BTreeMap<usize, u64>,
    cards: Vec<[u64; 3]>,
}

fn counted(counts: &Counts) -> Tallies {
    Tallies {
        tables: TIES.map(|ties| counts.table(ties).values().to_vec()),
        winners: counts.winners().clone(),
        cards: counts.cards().iter().map(|card| [card.credited, card.sole, card.shared]).collect(),
    }
}

fn replayed(game: &Game, trials: impl IntoIterator<Item = Trial>) -> Tallies {
    let mut tables = [(); 3].map(|()| vec![0; game.balls() * game.ways().len()]);
    let (mut winners, mut cards) =
        (BTreeMap::new(), vec![[0; 3]; game.deck().map_or(0, |_| game.cards())]);
    for trial in trials {
        for (table, ways) in
            tables.iter_mut().zip([&[trial.fair_way], &trial.ways[..1], &trial.ways])
        {
            ways.iter()
                .for_each(|way| table[(trial.draws.len() - 1) * game.ways().len() + way] += 1);
        }
        *winners.entry(trial.winners.len()).or_default() += 1;
        if game.deck().is_some() {
            cards[trial.credited][0] += 1;
            trial.winners.iter().for_each(|&card| cards[card][trial.winners.len().min(2)] += 1);
        }
    }
    Tallies { tables, winners, cards }
}

static SIMULATORS: LazyLock<Vec<Simulator>> = LazyLock::new(|| {
    let simulator = |level| Simulator::with(2.try_into().ok(), level).unwrap();
    SimdLevel::available().into_iter().map(simulator).collect()
});

fn assert_every_level_counts(game: &Game, trials: Range<u64>, expected: &Tallies) {
    for simulator in &*SIMULATORS {
        let counts = simulator.count(game, 5, trials.clone());
        let level = simulator.simd();
        assert!(counted(&counts) == *expected, "{} at {level}, {trials:?}", game.name_with_cards());
    }
}

pub fn assert_every_level_replays(game: &Game, trials: Range<u64>) {
    assert_every_level_counts(game, trials.clone(), &replayed(game, replay(game, 5, trials)));
}

/// A game for every kernel, dealer, lane width and special case: its name, the golden digest of
/// its counts, and its rules. The first six are the usual game of each path.
static CASES: LazyLock<[(&str, u64, Game); 25]> = LazyLock::new(|| {
    let cases = [
        ("6x6", 3913045783, Rules::new()),
        ("75-ball", 2135361673, preset(Ball75)),
        ("hall of 10", 1520638850, preset(Ball75).cards(10)),
        ("hall of 1000", 1097523116, preset(Ball75).cards(1000)),
        ("6 tickets", 889503423, preset(Ball90).cards(6)),
        ("deck of 50", 1692694645, with_dealt_deck(preset(Ball75), 50)),
        ("64 keys", 2483285446, sized(8, 8).patterns([Rows, Cols])),
        ("one cell", 3064518846, sized(1, 1)),
        ("too many ways for keys", 3078484931, sized(5, 5).patterns([SixPack, NinePack])),
        ("hall with a free cell and no ranges", 1764395835, sized(5, 5).free(true).cards(3)),
        ("three lines", 1594627374, Rules::new().need(3)),
        ("1000 balls", 692680849, Rules::new().balls(1000)),
        ("hall of a batch and one", 408368950, Rules::new().cards(513)),
        ("ranges of two pieces", 598469231, preset(Ball80).cards(33)),
        ("hall of 2", 3511305247, preset(Ball30).cards(2)),
        ("two rows of a ticket", 2970258532, preset(Ball90).need(2)),
        ("most balls in a byte", 2170071164, preset(Ball75).balls(125).cards(7).need(2)),
        ("hall with 16-bit turns", 836077933, preset(Ball75).balls(300).cards(5)),
        ("tall columns", 3519049454, sized(8, 2).balls(32).ranges(true).cards(64)),
        (
            "tall columns with a free cell",
            4277612018,
            sized(7, 3).balls(123).ranges(true).free(true).cards(19),
        ),
        (
            "one column",
            681137279,
            sized(3, 1).balls(126).ranges(true).free(true).patterns([Cols]).cards(64),
        ),
        (
            "a column that is all free",
            1174366541,
            sized(1, 3).balls(6).ranges(true).free(true).need(2).cards(4),
        ),
        (
            "100 ways needed",
            1656638997,
            sized(8, 8)
                .patterns([SixPack, NinePack, PostageStamp, Diagonals, Corners, Frame])
                .need(100),
        ),
        ("deck of 9 tickets", 417046466, with_dealt_deck(preset(Ball90).patterns([Blackout]), 9)),
        ("deck with 16-bit turns", 3014072961, with_dealt_deck(Rules::new().balls(200), 3)),
    ];
    cases.map(|(name, digest, rules)| (name, digest, rules.build().unwrap()))
});

/// The cases that `exact` cannot solve cheaply. The naive simulator checks them instead.
pub const UNSOLVED: &[&str] = &[
    "6 tickets",
    "deck of 50",
    "most balls in a byte",
    "hall with 16-bit turns",
    "100 ways needed",
    "deck of 9 tickets",
    "deck with 16-bit turns",
];

pub fn game(name: &str) -> Game {
    CASES.iter().find(|case| case.0 == name).unwrap().2.clone()
}

pub fn games() -> Vec<Game> {
    CASES.iter().map(|(.., game)| game.clone()).collect()
}

#[test]
fn kernels_count_what_the_replay_plays() {
    for game in games() {
        assert_every_level_replays(&game, 3..(20_000 / game.cards() as u64).max(40));
    }
}

#[test]
fn they_agree_across_the_end_of_a_block() {
    for game in &games()[..6] {
        let block = (1 << 17) / game.cards() as u64;
        assert_every_level_replays(game, block - 20..block + 600);
    }
}

/// These go through each path of the sieve, and in the last two so many cards tie that it starts
/// late or never.
#[test]
fn they_agree_on_decks_that_are_sifted() {
    let copies = |game: Game| {
        let cards = game.deck().unwrap().cards().collect_vec();
        game.rules().deck(deck(&[vec![cards[0]; 100], cards.clone(), cards].concat()))
    };
    for rules in [
        with_dealt_deck(preset(Ball75), 1500),
        with_dealt_deck(preset(Ball80), 400),
        with_dealt_deck(Rules::new().balls(200), 400),
        with_dealt_deck(preset(Ball75).need(3), 400),
        with_dealt_deck(preset(Ball90).need(2), 400),
        copies(with_dealt_deck(preset(Ball30), 2000).build().unwrap()),
        with_dealt_deck(sized(2, 2).balls(4), 300),
    ] {
        assert_every_level_replays(&rules.build().unwrap(), 3..60);
    }
}

#[test]
fn they_agree_after_some_calls() {
    for cards in [3, 400] {
        let rules = with_dealt_deck(preset(Ball75), cards).called(vec![75, 2, 40]);
        assert_every_level_replays(&rules.build().unwrap(), 3..60);
    }
}

/// 13% of the 6x6 trials have equal keys to settle, so these include about 80 of those.
#[test]
fn they_agree_trial_for_trial() {
    for (game, trials) in games().iter().zip([600, 100, 100, 5, 50, 50]) {
        for trial in replay(game, 5, 0..trials) {
            assert_every_level_counts(game, trial.index..trial.index + 1, &replayed(game, [trial]));
        }
    }
}

#[test]
fn traced_cards_and_draws_are_valid() {
    for game in games().iter().filter(|game| game.deck().is_none()) {
        let rules = preset(game.preset()).balls(game.balls()).ranges(game.has_ranges());
        let rules = rules.free(game.free_cell().is_some()).patterns([Blackout]);
        let rules = if game.preset() == SixBySix { rules.size(game.size()) } else { rules };
        for trial in replay(game, 9, 0..20) {
            rules.clone().deck(deck(&[&trial.card])).build().unwrap();
            assert!(trial.draws.iter().all_unique());
            assert!(trial.draws.iter().all(|&ball| (1..=game.balls()).contains(&ball.into())));
        }
    }
}

/// If this fails, seeds no longer mean what they did, which needs a new stream version.
#[test]
fn seeds_keep_their_promise() {
    let digest = |game: &Game| {
        let Tallies { tables, winners, cards } =
            counted(&simulator(2).count(game, 42, 0..300_000 / game.cards() as u64));
        let numbers =
            tables.concat().into_iter().chain(winners.into_values()).chain(cards.concat());
        numbers.fold(0_u64, |hash, count| (hash ^ count).wrapping_mul(0x100_0000_01b3)) >> 32
    };
    let counts = simulator(1).count(&Game::default(), 42, 0..1_000_000);
    let by_line = (0..14).map(|way| counts.table(Ties::Fair).way(way).sum::<u64>()).collect_vec();
    let lines = [
        64391, 64576, 72639, 72742, 72229, 72840, 72875, 72209, 72357, 72908, 72823, 72635, 72414,
        72362,
    ];
    assert_eq!(by_line, lines);
    for (name, golden, game) in &*CASES {
        assert_eq!(digest(game), *golden, "{name}");
    }
}

#[test]
fn any_range_of_trials_can_be_counted() {
    for trials in [0..0, Range { start: 10, end: 5 }, u64::MAX - 5..u64::MAX] {
        let counts = simulator(2).count(&Game::default(), 1, trials.clone());
        assert_eq!(counts.trials(), trials.count() as u64);
    }
}

#[test]
fn threads_change_nothing() {
    for game in &games()[..6] {
        let trials = 0..700_000 / game.cards() as u64;
        assert_eq!(
            simulator(1).count(game, 8, trials.clone()),
            simulator(5).count(game, 8, trials)
        );
    }
}

/// The p-values of the table under both rules that count a game once, and of the winners. A game
/// that cannot be solved cheaply has none, and is not played.
fn p_values(game: &Game, seed: u64, trials: u64) -> Option<Vec<f64>> {
    let solutions = [if_cheap(game, Ties::Fair)?, if_cheap(game, Ties::Priority)?];
    let counts = SIMULATORS.last().unwrap().count(game, seed, 0..trials);
    let mut tests = Vec::new();
    for exact in solutions {
        let winners = (1..=game.cards())
            .map(|n| (counts.winners().get(&n).copied().unwrap_or(0), exact.chance_of_winners(n)));
        let (seen, chances): (Vec<_>, Vec<_>) = winners.unzip();
        tests.extend(ChiSquare::test(
            counts.table(exact.ties()).values(),
            exact.probabilities().values(),
        ));
        tests.extend(ChiSquare::test(&seen, &chances));
    }
    Some(tests.iter().map(|test| test.p_value).collect())
}

/// With under 100 tests, a bound of 1e-5 fails for one seed in a thousand.
#[test]
fn kernels_agree_with_exact_answers() {
    let mut tested = 0;
    let mut skipped = Vec::new();
    for (name, _, game) in &*CASES {
        let Some(p_values) = p_values(game, 11, 10_000_000 / game.cards() as u64) else {
            skipped.push(*name);
            continue;
        };
        assert!(p_values.iter().all(|&p| p > 1e-5), "{name}: {p_values:?}");
        tested += p_values.len();
    }
    assert_eq!(skipped, UNSOLVED);
    assert!(tested > 40, "{tested}");
}

/// Of the 720 orders of the draw, the first card wins 336, the second 312, and 72 are tied.
#[test]
fn a_tiny_deck_wins_as_often_as_counting_every_order_says() {
    let cards = deck(&[&[1, 2, 3, 4], &[2, 4, 5, 6]]);
    let mut orders = [0.0; 3];
    for draw in (1..=6).permutations(6) {
        let turn = |ball: &u16| draw.iter().position(|drawn| drawn == ball);
        let win = |card: &[u16]| card.chunks(2).map(|row| row.iter().map(turn).max()).min();
        let (first, second) = cards.cards().map(win).collect_tuple().unwrap();
        orders[(first.cmp(&second) as isize + 1) as usize] += 1.0;
    }
    assert_eq!(orders, [336.0, 72.0, 312.0]);

    let game = sized(2, 2).balls(6).patterns([Rows]).deck(cards).build().unwrap();
    let counts = simulator(2).count(&game, 1, 0..2_000_000);
    let [first, second] = counts.cards().try_into().unwrap();
    let seen =
        [first.sole, first.credited - first.sole, second.credited - second.sole, second.sole];
    let p_value =
        |orders: [f64; 4]| ChiSquare::test(&seen, &orders.map(|n| n / 720.0)).unwrap().p_value;
    assert_eq!(first.shared, second.shared);
    assert!(p_value([336.0, 36.0, 36.0, 312.0]) > 1e-3);
    assert!(p_value([335.0, 37.0, 36.0, 312.0]) < 1e-9);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn random_rules_agree_with_the_replay_and_with_exact(game in small_games(), start in 0..700_u64) {
        assert_every_level_replays(&game, start..start + 300);
        for p in p_values(&game, start, 50_000).into_iter().flatten() {
            prop_assert!(p > 1e-6, "p = {p}");
        }
    }
}
