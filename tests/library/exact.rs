//! Exact answers against brute force and against figures computed or published elsewhere.

use bingosim::{
    Game,
    Pattern::*,
    Preset::*,
    Rules, Ties,
    exact::{ExactError, Fraction, Solution},
    stats::Distribution,
};
use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use proptest::prelude::*;

use crate::support::{if_cheap, preset, seeded, sized, small_games, with_dealt_deck};

fn solve(rules: Rules, ties: Ties) -> Solution {
    Solution::new(&rules.build().unwrap(), ties).unwrap()
}

fn with_goal(rules: Rules, goal: &str) -> Rules {
    rules.goal(goal.parse().unwrap())
}

fn turns(rules: Rules) -> Distribution {
    Distribution::of_exact_turns(solve(rules, Ties::Fair).probabilities())
}

fn ratio(fraction: &Fraction) -> BigRational {
    fraction.to_string().parse().unwrap()
}

fn sum(fractions: &[Fraction]) -> BigRational {
    fractions.iter().map(ratio).sum()
}

fn mean_turn(solution: &Solution) -> String {
    let table = solution.fractions().unwrap().probabilities(Ties::Fair);
    let weighted = table.turns().zip(1..).map(|(ways, turn)| sum(ways) * BigInt::from(turn));
    weighted.sum::<BigRational>().to_string()
}

fn share(solution: &Solution, kind: &str) -> f64 {
    let ways = solution.game().ways().iter().positions(|way| way.kind().to_string() == kind);
    ways.flat_map(|way| solution.probabilities().way(way)).sum()
}

/// Whether `value` rounds to the digits of `figure`.
#[track_caller]
fn assert_rounds_to(value: f64, figure: &str) {
    assert_eq!(format!("{value:.0$}", figure.split_once('.').unwrap().1.len()), figure);
}

/// Every card that the game may deal, with `None` for a free cell.
fn all_cards(game: &Game) -> Vec<Vec<Option<usize>>> {
    let (size, share) = (game.size(), game.balls() / game.size().cols());
    let choices = (0..size.cells()).map(|cell| {
        let in_range = |ball: &usize| !game.has_ranges() || ball / share == cell % size.cols();
        let balls = (0..game.balls()).filter(in_range).map(Some);
        if game.free_cell() == Some(cell) { vec![None] } else { balls.collect() }
    });
    choices.multi_cartesian_product().filter(|card| card.iter().flatten().all_unique()).collect()
}

/// The turn on which a card wins, and the ways that this turn finishes.
fn play(game: &Game, card: &[Option<usize>], draw: &[usize]) -> (usize, Vec<usize>) {
    let finished = |turn: usize| {
        let marked = |board, ball: &Option<usize>| {
            board << 1 | u64::from(ball.is_none_or(|b| draw[..turn].contains(&b)))
        };
        let board = card.iter().fold(0, marked);
        game.ways().iter().positions(|way| way.is_finished(board)).collect_vec()
    };
    let turn = (1..).find(|&turn| finished(turn).len() >= game.need()).unwrap();
    let before = finished(turn - 1);
    (turn, finished(turn).into_iter().filter(|way| !before.contains(way)).collect())
}

/// The table and the winners, from every order of the draw and every hall of `cards`.
fn brute_force(game: &Game, cards: &[Vec<Option<usize>>], ties: Ties) -> (Vec<f64>, Vec<f64>) {
    let (ways, mut games) = (game.ways().len(), 0.0);
    let (mut table, mut winners) = (vec![0.0; game.balls() * ways], vec![0.0; game.cards()]);
    for draw in (0..game.balls()).permutations(game.balls()) {
        let results = cards.iter().map(|card| play(game, card, &draw)).counts();
        for hall in (0..game.cards()).map(|_| &results).multi_cartesian_product() {
            let weight: f64 = hall.iter().map(|(_, cards)| **cards as f64).product();
            let first = hall.iter().map(|(result, _)| result).min_set_by_key(|(turn, _)| turn);
            games += weight;
            winners[first.len() - 1] += weight;
            for (turn, finished) in &first {
                let credited = if ties == Ties::Priority { &finished[..1] } else { finished };
                let divisor = first.len() * if ties == Ties::Fair { finished.len() } else { 1 };
                credited
                    .iter()
                    .for_each(|way| table[(turn - 1) * ways + way] += weight / divisor as f64);
            }
        }
    }
    [table, winners].map(|sums| sums.iter().map(|sum| sum / games).collect()).into()
}

#[test]
fn tiny_games_equal_brute_force() {
    for rules in [
        sized(2, 2).balls(6),
        sized(2, 3).balls(7).need(2),
        sized(3, 3).free(true),
        sized(3, 3).free(true).patterns([Lines, Corners, PostageStamp]).need(3),
        sized(1, 3).free(true).balls(4).need(2),
        sized(2, 2).balls(5).cards(3),
        sized(2, 2).balls(6).ranges(true).cards(3),
        sized(2, 2).balls(6).ranges(true).need(2).cards(2),
        sized(1, 3).balls(6).ranges(true).free(true).patterns([Rows]).cards(4),
        with_goal(sized(2, 3).balls(7), "2-of:rows,cols"),
        with_goal(sized(2, 3).need(2), "1-of:cols,one-away:blackout"),
        with_goal(sized(3, 3).free(true).need(3), "one-away:lines"),
        with_goal(sized(2, 3).balls(7), "2-of:rows+1-of:cols,3-of:corners+cols"),
        with_goal(sized(2, 2).balls(5).cards(3).need(2), "1-of:lines"),
        with_goal(sized(2, 2).balls(6).ranges(true).cards(3), "3-of:blackout,cols"),
        with_goal(sized(2, 3).ranges(true).cards(3).need(2), "2-of:rows,1-of:X../X.."),
        with_goal(sized(2, 3).ranges(true).cards(2), "one-away:XX./X.."),
    ] {
        let game = rules.build().unwrap();
        // Alone, any card stands for them all.
        let mut balls = 0..;
        let first_card = (0..game.size().cells())
            .map(|c| (game.free_cell() != Some(c)).then(|| balls.next().unwrap()));
        let cards = if game.cards() == 1 { vec![first_card.collect()] } else { all_cards(&game) };
        for ties in [Ties::Fair, Ties::Priority, Ties::All] {
            let (solution, (table, winners)) =
                (Solution::new(&game, ties).unwrap(), brute_force(&game, &cards, ties));
            let last = table.iter().rposition(|&chance| chance > 0.0).unwrap();
            assert_eq!(solution.last_turn(), last / game.ways().len() + 1);
            let solved = (1..=game.cards()).map(|n| solution.chance_of_winners(n));
            let solved = solution.probabilities().values().iter().copied().chain(solved);
            for (solved, counted) in solved.zip_eq(table.iter().chain(&winners)) {
                assert!(
                    (solved - counted).abs() <= 1e-10 * counted,
                    "{}: {solved} {counted}",
                    game.name_with_cards()
                );
            }
        }
    }
}

#[test]
fn the_6x6_game_has_its_known_fractions() {
    let solution = solve(Rules::new(), Ties::Fair);
    let fractions = solution.fractions().unwrap();
    let by_turn =
        fractions.probabilities(Ties::Fair).turns().map(|turn| sum(turn).to_string()).collect_vec();
    assert_eq!(
        [&by_turn[4], &by_turn[5], &by_turn[30], &by_turn[31]],
        ["0", "1/139128", "45/324632", "0"]
    );
    assert_eq!(mean_turn(&solution), "67701325665383/3008407351950");
    assert_eq!(fractions.won_by(15).to_string(), "12467401/347993910");
    assert_rounds_to(turns(Rules::new()).standard_deviation(), "3.444295");
}

#[test]
fn the_6x6_game_has_its_known_shares() {
    for (ties, shares) in [
        (Ties::Fair, ["0.43527463", "0.43527463", "0.12945073"]),
        (Ties::Priority, ["0.45036371", "0.40908765", "0.14054864"]),
        (Ties::All, ["0.46200470", "0.46200470", "0.14054864"]),
    ] {
        let solution = solve(Rules::new(), ties);
        ["row", "col", "diagonal"]
            .iter()
            .zip(shares)
            .for_each(|(kind, s)| assert_rounds_to(share(&solution, kind), s));
    }
}

#[test]
fn one_card_has_its_known_mean_turn() {
    for (rules, mean) in [
        (Rules::new().balls(90), "55.347779"),
        (preset(Ball75), "41.368574"),
        (preset(Ball75).free(false), "43.545581"),
        (preset(Ball75).need(2), "49.770690"),
        (preset(Ball75).patterns([Corners]), "60.800000"),
        (preset(Ball75).patterns([Blackout]), "72.960000"),
        (preset(Ball90), "64.630682"),
        (preset(Ball90).need(2), "77.556818"),
        (preset(Ball90).patterns([Blackout]), "85.312500"),
        (preset(Ball80), "42.897479"),
        (preset(Ball30), "27.900000"),
        (with_dealt_deck(preset(Ball75), 1), "41.368574"),
    ] {
        assert_rounds_to(turns(rules).mean(), mean);
    }
    // Published in The Fiddler, January 2026.
    let small = solve(sized(3, 3).free(true), Ties::Fair);
    assert_eq!(mean_turn(&small), "243/70");
}

#[test]
fn part_rows_have_their_known_figures() {
    for (rules, goal, mean) in [
        (preset(Ball90), "ambo", "17.000000"),
        (preset(Ball90), "terna", "30.727273"),
        (preset(Ball90), "quaterna", "46.424242"),
        (preset(Ball90), "early-five", "28.437500"),
        (preset(Ball90), "corners", "72.800000"),
        (preset(Ball90), "top-line", "75.833333"),
        (preset(Ball75), "one-away:lines", "25.484264"),
    ] {
        assert_rounds_to(turns(with_goal(rules, goal)).mean(), mean);
    }
    let ambo = solve(with_goal(preset(Ball90), "ambo"), Ties::Fair);
    assert_eq!(ambo.fractions().unwrap().won_by(2).to_string(), "2/267");
}

#[test]
fn published_75_ball_odds_are_reproduced() {
    // Durango Bill, durangobill.com.
    for (turn, chance) in [(19, "0.017993"), (20, "0.022874"), (25, "0.063961")] {
        assert_rounds_to(turns(preset(Ball75)).share_up_to(turn), chance);
    }
    // The Wizard of Odds, wizardofodds.com.
    for (rules, chance) in [
        (preset(Ball75), "0.0016552"),
        (preset(Ball75).need(2), "0.00000668"),
        (preset(Ball75).patterns([SixPack]), "0.00075467"),
    ] {
        assert_rounds_to(turns(rules).shares().nth(14).unwrap().1, chance);
    }
    assert_rounds_to(1.0 / turns(preset(Ball75).patterns([Blackout])).share_up_to(52), "60458.7");
}

#[test]
fn halls_have_their_known_figures() {
    for (cards, figures) in [
        (10, ["25.610726", "1.088858", "0.363777", "0.341983", "0.294240"]),
        (100, ["16.151902", "1.201182", "0.343449", "0.289833", "0.366718"]),
        (1000, ["10.820051", "1.599024", "0.322109", "0.255360", "0.422531"]),
    ] {
        let hall = solve(preset(Ball75).cards(cards), Ties::Fair);
        let winners = Distribution::new(hall.winners().iter().copied());
        let means = [Distribution::of_exact_turns(hall.shares()).mean(), winners.mean()];
        let values =
            means.into_iter().chain(["row", "col", "diagonal"].map(|kind| share(&hall, kind)));
        values.zip(figures).for_each(|(value, figure)| assert_rounds_to(value, figure));
    }
}

#[test]
fn taking_cards_for_independent_would_be_wrong() {
    let one_card = turns(preset(Ball75));
    assert_rounds_to(
        (0..75).map(|turn| (1.0 - one_card.share_up_to(turn)).powi(1000)).sum(),
        "10.13",
    );
}

/// Benjamin, Kisenwether and Weiss, "The Bingo Paradox", Math Horizons, 2017.
#[test]
fn rows_approach_three_quarters_in_a_huge_hall() {
    let hall =
        solve(preset(Ball75).free(false).patterns([Rows, Cols]).cards(1_000_000), Ties::Fair);
    assert!((share(&hall, "row") - 0.751_779).abs() < 1e-4, "{}", share(&hall, "row"));
}

#[test]
fn named_games_and_their_halls_are_cheap() {
    let one_card = [SixBySix, Ball75, Ball80, Ball30, Ball90].map(preset);
    let halls = [SixBySix, Ball75, Ball80, Ball30].map(|name| preset(name).cards(1_000_000));
    for rules in one_card.into_iter().chain(halls) {
        let solution = if_cheap(&rules.build().unwrap(), Ties::All).unwrap();
        assert!((solution.shares().values().iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
}

#[test]
fn work_that_is_too_large_is_refused() {
    for (rules, error) in [
        (preset(Ball90).cards(2), ExactError::TicketHall),
        (with_dealt_deck(preset(Ball75), 2), ExactError::Deck),
        (sized(8, 8).patterns([SixPack]), ExactError::TooManyWays(84)),
        (preset(Ball75).balls(1000).cards(2), ExactError::TooManyStates),
    ] {
        assert_eq!(Solution::new(&rules.build().unwrap(), Ties::Fair).unwrap_err(), error);
    }
    let tangled = with_goal(sized(8, 8), "4-of:lines").build().unwrap();
    assert!(if_cheap(&tangled, Ties::Fair).is_none());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn fractions_add_up_to_exactly_one_and_match_the_floats(game in small_games()) {
        for ties in [Ties::Fair, Ties::Priority] {
            let solution = solve(game.rules().cards(1), ties);
            let fractions = solution.fractions().unwrap().probabilities(ties);
            prop_assert_eq!(sum(fractions.values()).to_string(), "1");
            for (fraction, float) in fractions.values().iter().zip(solution.probabilities().values()) {
                prop_assert!((ratio(fraction).to_f64().unwrap() - float).abs() <= 1e-13 * float);
            }
        }
    }
}
