//! What lets the points of a sweep share their work, and be compared.

use bingosim::{
    Control,
    Preset::*,
    Rules, Ties, deal,
    exact::{Effort, ExactError, Solution, Solver},
    sim::{Trial, replay},
};
use itertools::{Itertools, iproduct};

use crate::support::{preset, sized, summary_of};

#[test]
fn games_that_share_a_solver_are_as_if_solved_alone() {
    let mut solver = Solver::new(Effort::Cheap);
    for (balls, ties, cards) in iproduct!([12, 15], [Ties::Fair, Ties::All], [3, 1, 2, 9]) {
        let game = sized(3, 3).ranges(true).balls(balls).cards(cards).build().unwrap();
        let shared = solver.solve(&game, ties, &Control::default()).unwrap();
        let alone = Solution::new(&game, ties).unwrap();
        assert_eq!(summary_of(&shared), summary_of(&alone), "{game:?}");
    }
}

/// Whether each trial of two cards has one draw and only two cards, whatever the prize.
fn prizes_share_their_games(rules: &Rules) -> bool {
    let trace = |goal: &str| {
        let game = rules.clone().goal(goal.parse().unwrap()).build().unwrap();
        replay(&game, 5, 0..60).collect_vec()
    };
    let traces = ["line", "two-lines", "three-lines", "full-house"].map(trace);
    (0..60).all(|trial| {
        let prizes: [&Trial; 4] = traces.each_ref().map(|trace| &trace[trial]);
        prizes.iter().tuple_windows().all(|(early, late)| late.draws.starts_with(&early.draws))
            && prizes.iter().map(|prize| &prize.card).unique().count() <= 2
    })
}

#[test]
fn halls_with_ranges_tickets_and_decks_play_every_prize_on_the_same_cards_and_draws() {
    let hall = preset(Ball75).cards(2);
    let deck = deal::cards(&hall.clone().build().unwrap(), 1).unwrap().into();
    for rules in [hall, preset(Ball90).cards(2), preset(Ball75).deck(deck)] {
        assert!(prizes_share_their_games(&rules), "{rules:?}");
    }
    assert!(!prizes_share_their_games(&Rules::new().cards(2)));
}

/// Two cards that share `s` numbers need `8 - s` balls between them, which gives a formula.
#[test]
fn a_hall_whose_columns_are_all_alike_is_solved_rightly_and_can_be_stopped() {
    let rules = sized(1, 4).balls(100).ranges(true).cards(2).goal("rows".parse().unwrap());
    let (game, control) = (rules.build().unwrap(), Control::default());
    let solve = || Solver::new(Effort::Cheap).solve(&game, Ties::Fair, &control);
    let found = summary_of(&solve().unwrap()).turns.chance_by[49].value;

    let all_out = |balls: i32| (0..balls).map(|i| f64::from(50 - i) / f64::from(100 - i)).product();
    let sharing = |(s, ways): (i32, f64)| {
        ways * 0.04_f64.powi(s) * 0.96_f64.powi(4 - s) * f64::abs(all_out(8 - s))
    };
    let both: f64 = (0..).zip([1.0, 4.0, 6.0, 4.0, 1.0]).map(sharing).sum();
    assert!((found - (2.0 * all_out(4) - both)).abs() < 1e-13, "{found}");
    assert!((control.solved() - 1.0).abs() < 1e-6);

    control.stop();
    assert_eq!(solve().unwrap_err(), ExactError::Stopped);
}
