//! Real calls, checked against a deck.

use bingosim::{
    Game, Pattern,
    Preset::*,
    cards::Labels,
    play::{Calls, Check},
    sim::replay,
};
use itertools::Itertools;

use crate::support::{encodings, preset, sized, with_dealt_deck};

fn calls(file: impl Into<Vec<u8>>, labels: Option<&Labels>) -> Result<Vec<u16>, String> {
    let calls = Calls::read(file.into(), &preset(Ball75).build().unwrap(), labels);
    calls.map(|calls| calls.balls).map_err(|error| error.to_string())
}

#[test]
fn calls_are_read_however_they_are_written() {
    let spellings = [
        "7,22,75",
        "7 22\n75\n",
        "B7 i-22 O 75",
        "Ball\n07\n22.0\n75\n",
        "[7, 22, 75]",
        "7 - Lucky 22 - Ducks 75",
        "7 - Lucky seven;22 - Two ducks;\"75\"",
    ];
    for file in spellings.into_iter().flat_map(encodings) {
        assert_eq!(calls(file.clone(), None), Ok(vec![7, 22, 75]), "{}", file.escape_ascii());
    }
    let labels = Labels::read("ice\nice cream\nOak, red\ncream\n".into()).unwrap();
    for file in
        ["ICE CREAM\noak, red\nice", "ice cream, \"Oak, red\", ice", "ice cream oak, red;ice"]
    {
        assert_eq!(calls(file, Some(&labels)), Ok(vec![2, 3, 1]), "{file}");
    }
    let unknown = calls("ice\ncream\ncream ice", Some(&labels)).unwrap_err();
    assert!(unknown.contains("line 3: \"cream ice\" is not in the game"), "{unknown}");
}

#[test]
fn a_call_outside_the_game_is_an_error_and_a_repeat_a_warning() {
    for (file, expected) in [
        ("7\n76", "line 2: 76 is not in the game"),
        ("0", "0 is not in the game"),
        ("B22", "where B is 1 to 15"),
        ("7 l7", "found \"l7\""),
        ("seven", "found \"seven\""),
        ("1,42\n2,17\n3,60", "a column counts"),
        ("42,1\n17,2\n60,3\n9", "a column counts"),
        ("\n", "has none"),
    ] {
        let error = calls(file, None).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
    let repeated = Calls::read("7 8\n7".into(), &Game::default(), None).unwrap();
    assert_eq!(
        repeated.warnings,
        ["line 2: call 3 is 7, as call 1 was; it uses a turn and marks nothing"]
    );
}

#[test]
fn winners_agree_with_the_simulator_and_one_away_with_trying_each_ball() {
    for rules in [
        preset(Ball75),
        preset(Ball75).need(2),
        preset(Ball90).need(2),
        preset(Ball90).goal("terna".parse().unwrap()),
        preset(Ball90).goal("corners,early-five".parse().unwrap()),
        preset(Ball75).goal("one-away:x,3-of:rows+corners".parse().unwrap()),
        sized(3, 4).balls(20).patterns([Pattern::Corners, Pattern::Rows]),
    ] {
        let game = with_dealt_deck(rules, 12).build().unwrap();
        for trial in replay(&game, 3, 0..20) {
            let check = Check::new(&game, &trial.draws).unwrap();
            let first = check.winners().next().unwrap();
            assert_eq!(first.turn, trial.draws.len());
            let tied = check.winners().filter(|claim| claim.turn == first.turn);
            assert_eq!(tied.map(|claim| claim.card).collect_vec(), trial.winners);

            let before = &trial.draws[..trial.draws.len() - 1];
            let wins_with = |ball: u16| {
                let check = Check::new(&game, &[before, &[ball]].concat()).unwrap();
                check.winners().map(|claim| (claim.card, ball)).collect_vec()
            };
            let expected = (1..=game.balls() as u16).flat_map(wins_with).sorted().collect_vec();
            let check = Check::new(&game, before).unwrap();
            let waiting = check
                .one_away()
                .flat_map(|it| it.needs.into_iter().map(move |ball| (it.card, ball)));
            assert_eq!(waiting.collect_vec(), expected);
        }
    }
}
