//! Nights against computed values, and against the seed promise.

use bingosim::{
    Control,
    Preset::*,
    Rules,
    prizes::{Answer, Turnouts},
    sim::{SimdLevel, Simulator},
};

use super::{
    Case, answers, case,
    plain::{single_games, whole_nights},
};
use crate::support::{preset, sized, text, with_dealt_deck};

/// The computed values have six digits or more.
#[track_caller]
fn assert_exact(answer: Answer, truth: f64) {
    assert_eq!((answer.value, answer.interval), (answer.exact, None));
    assert!((answer.exact.unwrap() - truth).abs() <= 2e-6 * truth.abs(), "{answer:?}, {truth}");
}

/// The bound is the width of the interval, or 3.9 standard errors.
#[track_caller]
fn assert_near(answer: Answer, truth: f64) {
    let [low, high] = answer.interval.unwrap();
    assert!((answer.value.unwrap() - truth).abs() < high - low, "{answer:?}, {truth}");
}

fn games_file(case: &Case, seed: u64, trials: u64, threads: usize, level: SimdLevel) -> String {
    let simulator = Simulator::with(threads.try_into().ok(), level).unwrap();
    let mut rows = Vec::new();
    let night = case.check().unwrap();
    night.play(&simulator, seed, trials, &Control::default(), Some(&mut rows)).unwrap();
    String::from_utf8(rows).unwrap()
}

/// A games file as it was before it had the column `game`.
fn without_games(rows: &str) -> String {
    rows.replacen(",game\n", "\n", 1).replace(",\n", "\n")
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads_and_level_and_in_every_release() {
    let golden: [u32; 7] =
        [1689860561, 3749891036, 3130480630, 3818580268, 4248761045, 2341965849, 240936034];
    for (case, golden) in single_games().iter().zip(golden) {
        // 140,000 cards are a little over a block, so that two workers share them.
        let trials = 140_000 / case.check().unwrap().cards().cards() as u64;
        let usual = games_file(case, 5, trials, 3, SimdLevel::best());
        let mix = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        assert_eq!(without_games(&usual).bytes().fold(0, mix), golden);
        for level in SimdLevel::available() {
            assert!(usual.starts_with(&games_file(case, 5, trials / 70, 1, level)), "{level}");
        }
    }
}

#[test]
fn the_files_of_release_0_3_are_still_what_their_command_gives() {
    let prizes =
        "line pays=2; full-house by=50 pays=100 name=jackpot; corners by=45 pays=1 place=all";
    let night = case(preset(Ball90).cards(6), prizes).sold("1", 3);
    let games = games_file(&night, 1, 20, 1, SimdLevel::best());
    assert_eq!(without_games(&games), text("prizes/games.csv"));
    let answers = answers(night.summary(1, 20));
    for row in text("prizes/summary.csv").lines().skip(1) {
        let name = Vec::from_iter(row.split(',').take(2)).join(" ");
        assert!(answers.contains_key(name.trim()), "{name}");
    }
}

#[test]
fn threads_change_no_figure_of_a_night_and_later_games_leave_the_first_as_it_is() {
    let night = &whole_nights()[0];
    let summary = |threads: usize| {
        let simulator = Simulator::with(threads.try_into().ok(), SimdLevel::best()).unwrap();
        night.check().unwrap().play(&simulator, 3, 50_000, &Control::default(), None).unwrap()
    };
    assert_eq!(summary(1), summary(3));

    let rows = |prizes| {
        let games = games_file(&case(sized(3, 3).cards(4), prizes), 1, 50, 1, SimdLevel::best());
        Vec::from_iter(games.lines().filter(|row| row.ends_with(",a")).map(String::from))
    };
    let alone = rows("line game=a");
    assert!(alone.len() >= 50 && alone == rows("line game=a; x game=b"));
}

#[test]
fn places_come_as_computed() {
    let hall = sized(5, 5).free(true).balls(75).cards(100);
    let prizes = "line; line place=2; line by=15; line by=15 place=2";
    let found = answers(case(hall, prizes).summary(1, 50_000));
    assert_exact(found["prize_shared line"], 0.121_685_9);
    assert_exact(found["prize_won line by=15"], 0.445062);
    assert_near(found["prize_mean_turn line place=2"], 19.417055);
    assert_near(found["prize_shared line by=15"], 0.047082);
    assert_near(found["prize_won line place=2 by=15"], 0.099406);
}

/// The second table is from the Wizard of Odds' page on European Bingo.
#[test]
fn a_pay_table_has_its_exact_return_on_any_cards() {
    let two_limits = "line by=45 place=all pays=5; full-house by=40 place=all pays=500000";
    let one_limit = "line pays=5 by=45 place=all; two-lines pays=275 by=45 place=all; \
                     three-lines pays=10000 by=45 place=all";
    for (table, truth) in [(two_limits, 0.847841), (one_limit, 0.929537)] {
        for cards in [preset(Ball90), preset(Ball90).cards(7), Rules::new().strips(2)] {
            let found = answers(case(cards, table).sold("1", 1).best_only().summary(1, 10));
            assert_exact(found["return_to_player"], truth);
        }
    }
}

/// Of a card `1 2 / 3 4` in 5 balls, a row is out by call 2 in 2 of 10 draws, and the whole card by
/// call 4 in 2 of 10. Both are in 2 of 30.
#[test]
fn a_harder_pattern_may_have_a_later_limit() {
    let table = "rows by=2 pays=3 place=all; blackout by=4 pays=30 place=all";
    let found = answers(case(sized(2, 2).balls(5), table).sold("1", 1).best_only().summary(1, 10));
    assert_exact(found["payout_mean"], 30.0 * 0.2 + 3.0 * (0.2 - 2.0 / 30.0));
    assert_exact(found["player_wins"], 0.4 - 2.0 / 30.0);
}

#[test]
fn a_jackpot_that_no_trial_paid_is_in_every_figure() {
    let night = case(preset(Ball75).cards(100), "line pays=100; blackout by=44 pays=10000");
    let found = answers(night.sold("2", 1).summary(1, 100));
    assert_exact(found["house_loses"], 6.83134e-6);
    assert_exact(found["payout_sd"], 26.1367);
    // Only a night with the jackpot can have a player who wins twice.
    assert!(found["repeat_winner"].bounds()[1] < 6.83134e-6);

    let alone = case(preset(Ball75).cards(100), "blackout by=44").summary(1, 100);
    assert_near(alone.players.wins, 6.83134e-8);

    let prizes = "line pays=10; full-house by=30 pays=1000000 name=big; full-house after=30 pays=5";
    let summary = case(preset(Ball90).cards(600), prizes).sold("1", 1).summary(1, 200);
    assert!(summary.prizes[1].has_rare_chance && summary.prizes[1].games_won == 0);
    let found = answers(summary);
    assert_near(found["prize_won big"], 2.0323e-6);
    assert_near(found["prize_won full-house after=30"], 1.0 - 2.0323e-6);
    assert_near(found["house_loses"], 2.0323e-6);
    assert_near(found["payout_sd"], 999_995.0 * 2.0323e-6_f64.sqrt());
    assert_near(found["payout_mean"], 17.0323);

    let prizes = "line pays=10; full-house by=40 pays=10000 place=all name=big";
    let found = answers(case(preset(Ball90).cards(100), prizes).sold("1", 1).summary(1, 200));
    assert_exact(found["payout_mean"], 10.878366);
    assert_near(found["house_loses"], 8.783e-5);
    assert_near(found["payout_sd"], 93.73);
}

/// In the first table only the jackpot is rare, and in the second the middle prize is too.
#[test]
fn a_rare_jackpot_and_its_consolations_add_up() {
    for limit in [66, 52] {
        let prizes = format!(
            "full-house by=48 pays=500; full-house after=48 by={limit} pays=90; \
             full-house after={limit} pays=40"
        );
        let summary = case(Rules::new().strips(10), &prizes).summary(1, 2000);
        assert_eq!(summary.prizes[1].has_rare_chance, limit == 52);
        let won: f64 = summary.prizes.iter().map(|prize| prize.won.value.unwrap()).sum();
        let cost: f64 = summary.prizes.iter().map(|prize| prize.cost.value.unwrap()).sum();
        assert!((won - 1.0).abs() < 1e-12, "{won}");
        assert!((cost - summary.payout.unwrap().mean.value.unwrap()).abs() < 1e-9);
    }
}

/// These are the intervals of release 0.3.0.
#[test]
fn what_was_seen_often_has_the_usual_interval() {
    let night = case(preset(Ball90).cards(60), "line pays=9; full-house place=2 pays=20");
    let found = answers(night.sold("1", 6).summary(17, 10_000));
    for (name, expected) in [
        ("prize_mean_turn line", [31.0034389128, 31.2607610872]),
        ("prize_mean_winners line", [1.07923094473, 1.09116905527]),
        ("prize_shared line", [0.0733889267834, 0.0839347838431]),
        ("player_wins", [0.214637934877, 0.217142065123]),
    ] {
        assert_eq!(found[name].interval, Some(expected), "{name}");
    }
}

#[test]
fn a_game_lasts_exactly_as_long_as_its_hardest_first_place() {
    let summary = case(preset(Ball75).cards(20), "line; blackout").summary(1, 10);
    assert_exact(summary.calls, summary.prizes[1].mean_turn.unwrap().exact.unwrap());
    assert_eq!(case(preset(Ball75).cards(20), "line; corners").summary(1, 10).calls.exact, None);
}

#[test]
fn a_large_prize_that_was_too_seldom_seen_leaves_bounds_and_no_value() {
    let prizes = "line pays=1; blackout by=10 place=2 pays=1e6 name=big";
    let found = answers(case(sized(3, 3).balls(20).cards(2), prizes).sold("1", 1).summary(1, 500));
    // Two cards would have to share nearly all their numbers, and both be very lucky.
    for (name, at_least) in [("payout_mean", 1.0), ("payout_sd", 0.0), ("house_loses", 0.0)] {
        assert_eq!(found[name].value, None, "{name}");
        let [low, high] = found[name].interval.unwrap();
        assert!(low == at_least && high > low, "{name}");
    }
}

#[test]
fn jackpots_of_two_games_are_won_apart() {
    let night = |pays| {
        let prizes =
            format!("blackout by=57 pays={pays} game=5; blackout by=57 pays={pays} game=10");
        answers(case(preset(Ball75).cards(300), &prizes).sold("2", 1).summary(1, 10))
    };
    let found = night(700);
    assert_exact(found["prize_won 5: blackout by=57"], 0.0835534);
    assert_exact(found["payout_mean"], 116.9748);
    assert_exact(found["profit_mean"], 1200.0 - 116.9748);
    assert_exact(found["house_loses"], 0.00698118);
    assert_exact(found["payout_p99"], 700.0);
    assert_exact(found["game_takings 10"], 600.0);
    assert_exact(night(1300)["house_loses"], 0.160126);
}

#[test]
fn a_progressive_runs_as_computed() {
    let jackpot = "blackout by=48 pays=500 grows=50 eases=1 name=j";
    let found = answers(case(preset(Ball75).cards(200), jackpot).summary(1, 10));
    assert_exact(found["jackpot_nights j"], 13.204843);
    assert_exact(found["jackpot_pays j"], 1110.2422);
    assert_exact(found["jackpot_pays_p95 j"], 1250.0);

    // With one limit the wait is geometric. The chance is 0.004902, and (1 - p)^610 is under 5%.
    let jackpot = "full-house by=50 pays=100 grows=1 name=j";
    let found = answers(case(preset(Ball90).cards(100), jackpot).summary(1, 10));
    assert_near(found["jackpot_nights j"], 1.0 / 0.004_902_33);
    assert_near(found["jackpot_pays_p95 j"], 709.0);
}

#[test]
fn the_break_even_is_where_the_profit_stays_out_of_the_red() {
    let break_even = |prizes: &str| {
        let night = |cards| case(sized(3, 3).cards(cards), prizes).sold("0.10", 1).summary(1, 10);
        let turnouts = Turnouts { nights: Vec::from([9, 2, 3, 5].map(night)), are_varied: true };
        turnouts.break_even().map(|night| night.rules.cards)
    };
    assert_eq!(break_even("line pays=0.10; x pays=0.20"), Some(3));
    assert_eq!(break_even("line pays=0.30; x pays=40%"), Some(5));
    assert_eq!(break_even("line pays=1"), None);
}

#[test]
fn what_cannot_happen_is_exact_and_what_was_only_not_seen_is_not() {
    let deck = || with_dealt_deck(sized(3, 3).balls(20), 4);
    let places = case(deck(), "line pays=2; line place=2 pays=1").sold("1", 1);
    let found = answers(places.summary(1, 100));
    assert_exact(found["repeat_winner"], 0.0);
    assert_exact(found["house_loses"], 0.0);
    assert!(places.sold("1", 2).summary(1, 100).repeat_winner.value > Some(0.0));

    let found =
        answers(case(with_dealt_deck(sized(3, 3), 4), "blackout; x place=all").summary(1, 9));
    for name in ["prize_shared blackout", "prize_won x place=all", "player_wins", "repeat_winner"] {
        assert_exact(found[name], 1.0);
    }

    let found = answers(case(with_dealt_deck(sized(3, 3), 4), "blackout").summary(1, 9));
    assert_exact(found["player_wins"], 1.0);
    assert_exact(found["calls_mean"], 9.0);

    let found = answers(case(deck(), "line by=16 pays=12345.67").summary(1, 1000));
    assert_eq!(found["payout_p95"].interval, Some([12345.67; 2]));
    assert!(found["payout_mean"].bounds()[0] < 12345.0 && found["payout_sd"].value.is_none());
}
