//! Sweeps, and what lets the prizes of an evening be compared.

use bingosim::{
    Preset::*,
    Rules, Summary, Ties, deal,
    exact::{Effort, ExactError, Solution},
    record::Record,
    sim::{Control, Trial, replay},
    summary::Questions,
    sweep::{InMemory, Setting, Sweep, SweepError},
};
use itertools::Itertools;

use crate::support::{preset, simulator, sized};

#[test]
fn each_point_is_the_run_of_its_game_on_any_threads() {
    let sweep = Sweep::new(sized(3, 3), 7).trials(100_000).vary([1, 5].map(Setting::Cards));
    let points = sweep.vary([9, 8, 12].map(Setting::Balls)).run(&simulator(3)).unwrap();
    let names = points.iter().map(|(point, _)| point.to_string()).join(", ");
    assert_eq!(names, "cards=1 balls=9, cards=1 balls=12, cards=5 balls=9, cards=5 balls=12");
    for (point, summary) in points {
        let mut run = Record::new(point.game(7).unwrap(), 7, 100_000).unwrap();
        run.play(&simulator(1));
        let exact = Solution::if_cheap(run.game(), Ties::Fair);
        assert_eq!(Summary::new(Some(&run), exact.as_ref(), &Questions::default()), Ok(summary));
    }
}

#[test]
fn exact_points_that_share_their_work_are_as_if_solved_alone() {
    let sweep = Sweep::new(sized(3, 3).ranges(true), 1).vary([12, 15].map(Setting::Balls));
    let sweep = sweep.vary([Ties::Fair, Ties::All].map(Setting::Ties));
    for (point, summary) in sweep.vary([3, 1, 2, 9].map(Setting::Cards)).run(&simulator(1)).unwrap()
    {
        let alone = Solution::new(&point.game(1).unwrap(), point.ties).unwrap();
        assert_eq!(Summary::of_solution(&alone), summary, "{point}");
    }
}

#[test]
fn without_trials_a_point_is_simulated_only_if_it_cannot_be_solved() {
    let sweep = Sweep::new(preset(Ball90), 1).vary([1, 2].map(Setting::Cards));
    let points = sweep.ask(Questions::default().mine(2)).run(&simulator(2)).unwrap();
    let facts = points.iter().map(|(_, s)| (s.run.is_some(), s.prize.mine.is_some()));
    assert_eq!(facts.collect_vec(), [(false, false), (true, true)]);
}

#[test]
fn a_sweep_that_cannot_be_run_is_refused_by_its_plan() {
    let cards = || Sweep::new(Rules::new(), 1).vary((1..=101).map(Setting::Cards));
    let error = |sweep: Sweep| sweep.plan(&InMemory).unwrap_err();
    let too_many = error(cards().vary((1..=100).map(Setting::Balls)));
    assert!(matches!(too_many, SweepError::BadPointCount(10_100)));
    assert!(matches!(error(cards().vary([Setting::Cards(1)])), SweepError::VariedTwice("cards")));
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
    let solve = || Solution::with(&game, Ties::Fair, Effort::Cheap, &control);
    let found = Summary::of_solution(&solve().unwrap()).turns.chance_by[49].value;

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
