//! Patterns that need only some numbers of a way, or certain numbers of a ticket.

use bingosim::{Game, GameError, Preset::*, Rules, Summary, record::Record, sim::replay};
use itertools::Itertools;

use crate::{
    sim::kernels::assert_every_level_replays,
    support::{preset, simulator, sized, with_dealt_deck},
};

fn game(rules: Rules, pattern: &str) -> Game {
    rules.goal(pattern.parse().unwrap()).build().unwrap()
}

#[test]
fn aliases_are_the_patterns_that_they_stand_for() {
    for (alias, spelt) in [
        ("Ambo", "2-of:rows"),
        ("terna", "3-of:rows"),
        ("terno", "3-OF:line"),
        ("quaterna", "4-of:rows"),
        ("cinquina", "5-of:rows"),
        ("tombola", "blackout"),
        ("early-five", "5-of:full-house"),
    ] {
        let [alias, spelt] = [alias, spelt].map(|pattern| game(preset(Ball90), pattern));
        assert_eq!(alias, spelt);
        assert_eq!(game(preset(Ball90), &alias.goal().to_string()), spelt);
    }
}

#[test]
fn part_of_a_pattern_has_the_ways_of_the_whole_that_hold_enough_numbers() {
    let locations =
        |pattern| game(preset(Ball75), pattern).ways().iter().map(|way| way.location()).join(" ");
    assert_eq!(locations("one-away:diagonals"), "OneAwayDia1 OneAwayDia2");
    assert_eq!(locations("5-of:rows"), "5OfRow1 5OfRow2 5OfRow4 5OfRow5");
    assert_eq!(locations("12-of:blackout"), "12OfBlackout");
    assert_eq!(game(preset(Ball75), "3-of:crazy:t").ways().len(), 4);
    assert_eq!(game(preset(Ball90), "ambo+terna").ways().len(), 6);
}

#[test]
fn parts_that_cannot_be_played_are_refused() {
    let error = |rules: Rules, pattern: &str| {
        pattern.parse().and_then(|goal| rules.goal(goal).build()).unwrap_err()
    };
    assert!(matches!(error(preset(Ball90), "6-of:rows"), GameError::TooFewNumbers(_)));
    assert!(matches!(error(preset(Ball90), "0-of:rows"), GameError::NothingToWaitFor(_)));
    assert!(matches!(error(sized(1, 3), "one-away:cols"), GameError::NothingToWaitFor(_)));
    assert!(matches!(error(preset(Ball90), "one-away:ambo"), GameError::HowManyTwice(_)));
    assert!(matches!(error(preset(Ball90), "XX/XX"), GameError::FixedTicket(_)));
}

#[test]
fn a_tickets_corners_are_the_ends_of_its_outer_rows() {
    for pattern in ["corners", "X...X/...../X...X"] {
        let game = game(preset(Ball90).cards(3), pattern);
        for trial in replay(&game, 1, 0..20) {
            let numbers = trial.card.iter().filter(|&&number| number != 0).collect_vec();
            let turn = |place: usize| trial.draws.iter().position(|ball| ball == numbers[place]);
            let turns = [0, 4, 10, 14].map(|place| turn(place).expect("it was drawn") + 1);
            assert_eq!(turns.into_iter().max(), Some(trial.draws.len()));
        }
    }
}

#[test]
fn every_kernel_agrees_with_the_replay_at_every_level() {
    for (rules, pattern) in [
        (sized(4, 4), "2-of:lines"),
        (sized(5, 5).free(true).cards(3).need(2), "one-away:lines"),
        (preset(Ball75).cards(9), "2-of:rows+corners,one-away:x"),
        (preset(Ball75).balls(300).cards(5), "12-of:blackout"),
        (preset(Ball90), "corners,terna"),
        (preset(Ball90).cards(7), "corners,quaterna,middle-line"),
        (with_dealt_deck(preset(Ball90), 120), "corners,..X../.X.X./..X.."),
        (with_dealt_deck(preset(Ball90), 9).need(2), "ambo,early-five"),
        (with_dealt_deck(preset(Ball75), 150), "one-away:lines"),
    ] {
        assert_every_level_replays(&game(rules, pattern), 0..520);
    }
}

/// The true means come from inclusion-exclusion. The bound is two margins, or 3.9 standard errors.
#[test]
fn mean_turns_are_the_computed_ones() {
    let strip = || {
        Rules::new().preset(bingosim::Preset::Ball90).deck(
            bingosim::deal::cards(&Rules::new().strips(1).build().unwrap(), 3).unwrap().into(),
        )
    };
    for (rules, pattern, truth) in [
        (preset(Ball90), "ambo", 17.0),
        (preset(Ball90), "terna", 30.727273),
        (preset(Ball90), "quaterna", 46.424242),
        (preset(Ball90), "early-five", 28.4375),
        (preset(Ball90), "corners", 72.8),
        (preset(Ball90), "top-line", 75.833333),
        (strip(), "ambo", 6.472301),
        (strip(), "terna", 15.846838),
        (strip(), "quaterna", 28.807698),
        (strip(), "early-five", 16.248038),
        (preset(Ball75), "one-away:lines", 25.484264),
    ] {
        let mut run = Record::new(game(rules, pattern), 1, 200_000).unwrap();
        run.play(&simulator(2));
        let mut json = Vec::new();
        run.write_json(&mut json).unwrap();
        let mean = Summary::of_run(&Record::from_json(&json).unwrap()).unwrap().turns.mean;
        let bound = 2.0 * mean.margin().unwrap();
        assert!((mean.value - truth).abs() < bound && bound < 0.2, "{pattern}: {mean:?}");
    }
}
