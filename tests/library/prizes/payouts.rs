//! Evenings against a plain simulator, against computed values, and against the seed promise.

use std::collections::BTreeMap;

use bingosim::{
    Game,
    Preset::*,
    Rules, deal,
    prizes::{Evening, House, Place, Prize, PrizeSummary},
    sim::{Control, SimdLevel, Simulator},
    summary::Figure,
};
use itertools::Itertools;
use rand::prelude::*;

use crate::{
    naive::{self, Random},
    support::{preset, simulator, sized, with_dealt_deck},
};

#[derive(Clone)]
pub struct Case {
    rules: Rules,
    prizes: Vec<Prize>,
    house: House,
}

pub fn case(rules: Rules, prizes: &str) -> Case {
    let prizes = prizes.split(';').map(|prize| prize.parse().unwrap()).collect();
    Case { rules, prizes, house: House::default() }
}

impl Case {
    pub fn sold(mut self, stake: &str, hand: usize) -> Self {
        (self.house.stake, self.house.hand) = (Some(stake.parse().unwrap()), hand);
        self
    }

    pub fn best_only(mut self) -> Self {
        self.house.best_only = true;
        self
    }

    pub fn check(&self) -> Result<Evening, bingosim::prizes::PrizeError> {
        Evening::new(self.rules.clone(), &self.prizes, self.house)
    }

    pub fn summary(&self, seed: u64, trials: u64) -> PrizeSummary {
        let (evening, control) = (self.check().unwrap(), Control::default());
        let tally = evening.play(&simulator(2), seed, trials, &control, None).unwrap();
        PrizeSummary::new(&evening, &tally, &control).unwrap()
    }
}

fn strips(count: usize) -> Rules {
    Rules::new().preset(bingosim::Preset::Ball90).deck(deal::strips(count, 1).unwrap().into())
}

/// An evening for each way of dealing, with every sort of prize.
fn cases() -> [Case; 7] {
    let table = "line pays=1 by=30 place=all; two-lines pays=9 by=45 place=all; x place=all by=60";
    [
        case(sized(3, 3).balls(20), "line pays=2 by=9; 2-of:rows pays=1 by=3").sold("1", 1),
        case(sized(3, 3).free(true).balls(30).cards(6), "line pays=3; line place=3 pays=1 by=14")
            .sold("0.5", 2),
        case(preset(Ball75).cards(12), table).sold("0.25", 3).best_only(),
        case(preset(Ball75).balls(150).cards(4), "one-away:lines place=2 pays=5 by=60; frame"),
        case(preset(Ball90).cards(4), "ambo pays=1; corners pays=2 by=60; tombola place=2"),
        case(strips(2), "line pays=10; two-lines pays=20; full-house by=72 pays=50").sold("4", 6),
        case(with_dealt_deck(sized(3, 3).balls(20), 5), "line pays=2 by=8 place=all; x pays=1"),
    ]
}

/// Each figure by its name in the summary table.
fn figures(summary: &PrizeSummary) -> BTreeMap<String, Figure> {
    let mut figures = vec![
        ("player_wins".to_owned(), Some(summary.players.wins)),
        ("player_profits".into(), summary.players.profits),
        ("repeat_winner".into(), Some(summary.players.repeat_winner)),
    ];
    for (index, prize) in summary.prizes.iter().enumerate() {
        let names = ["won", "cost", "mean_turn", "mean_winners", "shared"];
        let values =
            [Some(prize.won), Some(prize.cost), prize.mean_turn, prize.mean_winners, prize.shared];
        figures.extend(names.map(|name| format!("{name} {index}")).into_iter().zip(values));
    }
    if let Some(payout) = &summary.payout {
        figures.extend([
            ("payout_mean".into(), Some(payout.mean)),
            ("payout_sd".into(), Some(payout.deviation)),
            ("payout_p95".into(), Some(payout.p95)),
            ("house_loses".into(), payout.house_loses),
        ]);
    }
    figures.into_iter().filter_map(|(name, figure)| Some((name, figure?))).collect()
}

/// Marks a card ball by ball, and says when it wins.
fn plain_turn(game: &Game, card: &[u16], draw: &[u16]) -> usize {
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

/// Each card that wins a prize, with its turn. A `biased` hall pays only the first of them.
fn plain_winners(prize: &Prize, turns: Vec<usize>, biased: bool) -> Vec<(usize, usize)> {
    let in_time =
        turns.into_iter().enumerate().filter(|&(_, turn)| turn <= prize.by.unwrap_or(999));
    let mut winners = in_time.collect_vec();
    if let Place::Nth(place) = prize.place {
        let ball = winners.iter().map(|&(_, turn)| turn).sorted().dedup().nth(place - 1);
        winners.retain(|&(_, turn)| Some(turn) == ball);
    }
    winners.truncate(if biased { 1 } else { usize::MAX });
    winners
}

/// For each figure that is a mean, its value in each game that has one.
fn plain_samples(case: &Case, trials: usize, biased: bool) -> BTreeMap<String, Vec<f64>> {
    let game = |prize: &Prize| case.rules.clone().goal(prize.pattern.clone()).build().unwrap();
    let games = case.prizes.iter().map(game).collect_vec();
    let (hall, House { stake, hand, best_only, .. }) = (&games[0], case.house);
    let (stake, players) = (stake.map_or(0.0, |it| it.amount()), hall.cards() / hand);
    let (random, mut samples) = (&mut Random::seed_from_u64(1), BTreeMap::<_, Vec<_>>::new());
    let mut note = |name: String, value: f64| samples.entry(name).or_default().push(value);
    let mut draw = (1..=hall.balls() as u16).collect_vec();
    for _ in 0..trials {
        draw.shuffle(random);
        let cards = match hall.deck() {
            Some(deck) => deck.cards().map(<[_]>::to_vec).collect_vec(),
            None => (0..hall.cards()).map(|_| naive::card(hall, random)).collect_vec(),
        };
        let (mut paid, mut won) = (vec![0.0; players], vec![Vec::new(); players]);
        let mut collected = Vec::new();
        let ranked = (0..games.len()).sorted_by_key(|&index| case.prizes[index].pays).rev();
        for index in ranked {
            let prize = &case.prizes[index];
            let turns = cards.iter().map(|card| plain_turn(&games[index], card, &draw)).collect();
            let mut winners = plain_winners(prize, turns, biased);
            winners.retain(|(card, _)| !(best_only && collected.contains(card)));
            let count = winners.len() as f64;
            let each = prize.pays.amount() / if prize.place == Place::All { 1.0 } else { count };
            for &(card, _) in &winners {
                collected.push(card);
                paid[card / hand] += each;
                won[card / hand].push(index);
            }
            note(format!("won {index}"), count.min(1.0));
            note(format!("cost {index}"), if count > 0.0 { each * count } else { 0.0 });
            if let Some(turn) = winners.iter().map(|&(_, turn)| turn).min() {
                note(format!("mean_turn {index}"), turn as f64);
                note(format!("mean_winners {index}"), count);
                note(format!("shared {index}"), f64::from(count > 1.0));
            }
        }
        let payout: f64 = paid.iter().sum();
        let share = |count: usize| count as f64 / players as f64;
        let in_profit = paid.iter().filter(|&&paid| paid > stake * hand as f64 + 1e-9).count();
        note("payout_mean".into(), payout);
        note("house_loses".into(), f64::from(payout > stake * cards.len() as f64 + 1e-9));
        note("player_wins".into(), share(won.iter().filter(|won| !won.is_empty()).count()));
        note("player_profits".into(), share(in_profit));
        note("repeat_winner".into(), f64::from(won.iter().any(|won| !won.iter().all_equal())));
    }
    samples
}

/// The largest gap between a figure and the plain simulator's, in standard errors.
fn largest_gap(case: &Case, biased: bool) -> f64 {
    let (samples, figures) = (plain_samples(case, 2000, biased), figures(&case.summary(1, 40_000)));
    let gap = |(name, figure): (&String, &Figure)| {
        let sample = samples.get(name)?;
        let games = sample.len() as f64;
        let mean = sample.iter().sum::<f64>() / games;
        // One game's worth of variance keeps an event that the small run missed from counting.
        let squares: f64 = sample.iter().map(|value| (value - mean).powi(2)).sum::<f64>() + 1.0;
        let error = (squares.sqrt() / games).hypot(figure.margin().unwrap_or(0.0) / 1.96);
        Some((figure.value - mean).abs() / error)
    };
    let gaps = figures.iter().filter_map(gap).collect_vec();
    assert!(gaps.len() > 10);
    gaps.into_iter().fold(0.0, f64::max)
}

/// With about 120 figures, a bound of 4.5 standard errors fails for one seed in a thousand.
#[test]
fn every_figure_agrees_with_a_plain_simulator() {
    for (index, case) in cases().iter().enumerate() {
        let gap = largest_gap(case, false);
        assert!(gap < 4.5, "case {index}: {gap}");
    }
    assert!(largest_gap(&cases()[1], true) > 9.0, "a hall that shares no prize must be noticed");
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads_and_level_and_in_every_release() {
    let golden: [u32; 7] =
        [1689860561, 3749891036, 3130480630, 3818580268, 4248761045, 2341965849, 240936034];
    // 140,000 cards are a little over a block, so that two workers share them.
    let play = |case: &Case, cards: u64, threads: usize, level| {
        let simulator = Simulator::with(threads.try_into().ok(), level).unwrap();
        let (evening, mut rows) = (case.check().unwrap(), Vec::new());
        let trials = cards / evening.game().cards() as u64;
        let tally = evening.play(&simulator, 5, trials, &Control::default(), Some(&mut rows));
        (rows, tally.unwrap())
    };
    for (case, golden) in cases().iter().zip(golden) {
        let usual = play(case, 140_000, 1, SimdLevel::best());
        let mix = |hash: u32, &byte: &u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        assert_eq!(usual.0.iter().fold(0, mix), golden);
        assert!(play(case, 140_000, 3, SimdLevel::best()) == usual);
        for level in SimdLevel::available() {
            assert!(usual.0.starts_with(&play(case, 2000, 1, level).0), "{level}");
        }
    }
}

/// The bound is two margins, or 3.9 standard errors.
fn assert_near(figure: Figure, truth: f64) {
    assert!((figure.value - truth).abs() < 2.0 * figure.margin().unwrap(), "{figure:?}, {truth}");
}

#[test]
fn places_come_as_computed() {
    let hall = sized(5, 5).free(true).balls(75).cards(100);
    let prizes = "line; line place=2; line by=15; line by=15 place=2";
    let [first, second, early, early_second] = &case(hall, prizes).summary(1, 50_000).prizes[..]
    else {
        panic!("there are four prizes");
    };
    assert_near(first.shared.unwrap(), 0.121686);
    assert_near(second.mean_turn.unwrap(), 19.417055);
    assert_near(early.won, 0.445062);
    assert_near(early.shared.unwrap(), 0.047082);
    assert_near(early_second.won, 0.099406);
    assert!((first.shared.unwrap().exact.unwrap() - 0.121686).abs() < 1e-6);
    assert!((early.won.exact.unwrap() - 0.445062).abs() < 1e-6);
    assert_near(early.mean_turn.unwrap(), early.mean_turn.unwrap().exact.unwrap());
}

/// The pay table is from the Wizard of Odds' page on European Bingo.
#[test]
fn a_pay_table_has_its_exact_return_and_no_interval_while_its_top_prize_is_unseen() {
    let table = "line pays=5 by=45 place=all; two-lines pays=275 by=45 place=all; \
                 three-lines pays=10000 by=45 place=all name=top";
    let payout = case(preset(Ball90), table).sold("1", 1).best_only().summary(1, 50_000).payout;
    let payout = payout.unwrap();
    let returned = payout.return_to_player.unwrap();
    assert!((returned.exact.unwrap() - 0.929537).abs() < 1e-6, "{returned:?}");
    assert_eq!((returned.interval, payout.deviation.interval), (None, None));
    assert_eq!(payout.won_too_seldom, ["top"]);
}

#[test]
fn a_jackpot_that_no_game_paid_is_still_priced() {
    let prizes = "line pays=10; full-house by=30 pays=1000000";
    let summary = case(preset(Ball90).cards(600), prizes).sold("1", 1).summary(1, 200);
    let (jackpot, payout) = (&summary.prizes[1], summary.payout.unwrap());
    assert!(jackpot.has_rare_chance && jackpot.games_won == 0);
    assert_near(jackpot.won, 2.0323e-6);
    assert_near(payout.mean, 12.0323);
    assert!(payout.mean.margin().unwrap() < 0.021);
    assert_eq!((payout.deviation.value, payout.deviation.interval), (0.0, None));
}

/// For each figure, the seeds of 1,000 that gave it an interval, and those that missed the truth.
fn coverage(case: &Case, truth: &BTreeMap<String, Figure>) -> BTreeMap<String, [usize; 2]> {
    let (evening, simulator) = (case.check().unwrap(), simulator(1));
    // This spares the search for exact values.
    let stopped = Control::default();
    stopped.stop();
    let mut seen = BTreeMap::<String, [usize; 2]>::new();
    for seed in 0..1000 {
        let tally = evening.play(&simulator, seed, 1500, &Control::default(), None).unwrap();
        for (name, figure) in figures(&PrizeSummary::new(&evening, &tally, &stopped).unwrap()) {
            let (Some([low, high]), truth) = (figure.interval, truth[&name].best().value) else {
                continue;
            };
            let [given, missed] = seen.entry(name).or_default();
            *given += 1;
            *missed += usize::from(!(low..=high).contains(&truth));
        }
    }
    seen
}

/// A true 95% interval misses over 75 times in 1,000 for one set of seeds in 5,000.
#[test]
fn intervals_hold_the_truth_or_are_left_out() {
    let hall = |cards| sized(3, 3).balls(20).cards(cards);
    let prizes = "line pays=3 by=8; line place=2 pays=2; x by=12 pays=1 place=all";
    let table = "line pays=1 by=10 place=all; x pays=40 by=10 place=all";
    for (case, least_given) in [
        (case(hall(4), prizes).sold("1.25", 2), 900),
        // The large prize is won about 24 times, so the mean has an interval for some seeds only.
        (case(hall(1), table).sold("1", 1).best_only(), 1),
    ] {
        let truth = figures(&case.summary(9999, 1_000_000));
        let seen = coverage(&case, &truth);
        assert!(seen["payout_mean"][0] >= least_given && seen.len() >= 8, "{seen:?}");
        assert!(seen.values().all(|&[_, missed]| missed <= 75), "{seen:?}");
    }
    // The same check notices a sampler that plays with a ball too many.
    let biased = case(hall(4).balls(21), prizes).sold("1.25", 2);
    let truth = figures(&case(hall(4), prizes).sold("1.25", 2).summary(9999, 200_000));
    assert!(coverage(&biased, &truth)["payout_mean"][1] > 500);
}

#[test]
fn a_payout_that_never_varied_in_the_run_is_not_called_exact() {
    let prizes = "line by=17 place=all pays=10; corners by=14 place=all pays=10";
    let payout = case(sized(3, 3).balls(20), prizes).best_only().summary(1, 300).payout.unwrap();
    let [low, high] = payout.mean.interval.unwrap();
    assert_eq!((payout.amounts.len(), payout.mean.exact), (1, None));
    assert!((low..high).contains(&9.98), "{low} to {high}");
}

#[test]
fn the_interval_of_a_rounded_percentile_holds_the_true_amount() {
    let prizes = "line by=15 pays=12345.67";
    let p95 = case(sized(3, 3).balls(20), prizes).summary(1, 1000).payout.unwrap().p95;
    assert_eq!(
        (p95.exact, p95.interval.map(|[low, high]| (low..high).contains(&12345.67))),
        (Some(12345.67), Some(true))
    );
}

#[test]
fn a_player_with_one_card_cannot_take_two_places() {
    let places = case(sized(3, 3).cards(4), "line; line place=2");
    assert_eq!(places.summary(1, 100).players.repeat_winner.exact, Some(0.0));
    assert!(places.sold("1", 2).summary(1, 100).players.repeat_winner.value > 0.0);
}
