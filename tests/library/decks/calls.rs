//! Real calls, checked against a deck.

use bingosim::{
    Pattern,
    Preset::*,
    cards::Labels,
    play::{Check, read_calls},
    sim::replay,
};
use itertools::Itertools;

use crate::support::{encodings, preset, sized, with_dealt_deck};

fn calls(file: impl Into<Vec<u8>>, labels: Option<&Labels>) -> Result<Vec<u16>, String> {
    read_calls(file.into(), &preset(Ball75).build().unwrap(), labels)
        .map_err(|error| error.to_string())
}

#[test]
fn calls_are_read_however_they_are_written() {
    let spellings = [
        "7,22,75",
        "7 22\n75\n",
        "B7 i-22 O 75",
        "Ball\n07\n22.0\n75\n",
        "[7, 22, 75]",
        "7 - Lucky, for some\n22 - Two ducks\n75",
        "Call\n7 - Lucky 7\n22 - More than 11\n75 (Sweet 16)\n",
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
fn what_is_no_call_is_refused() {
    for (file, expected) in [
        ("7\n76", "line 2: \"76\" is not in the game"),
        ("0", "\"0\" is not in the game"),
        ("B22", "where B is 1 to 15"),
        ("7 l7", "found \"l7\""),
        ("seven", "found \"seven\""),
        ("1,42\n2,17\n3,60", "some numbers count"),
        ("42,1\n17,2\n60,3\n9", "some numbers count"),
        ("1 24 2 37 3 60 5 69 6 70", "some numbers count"),
        ("1 2 3\n12 25 31", "some numbers count"),
        ("3 B12\n2 I25\n1 N31", "some numbers count"),
        ("1. 24 2. 37 3. 60 5. 69 6. 70", "found \"1.\"; keep only the calls"),
        ("1) B7\n2) I22", "\"1) B7\" has a second number"),
        ("1. Legs 11\n2. Sweet 16", "some numbers count"),
        ("7 - Lucky 22 - Ducks 75", "has a second number"),
        ("7 - Lucky 22 - Ducks\n8 - Gate", "has a second number"),
        ("37 - More than 11", "has a second number"),
        ("5\n37 - More than 11", "line 2: \"37 - More than 11\" has a second number"),
        ("1,24,,4,69\n2,37,,5,70\n3,60,,,", "some numbers count"),
        ("24,1,,69,4\n37,2,,70,5\n60,3", "some numbers count"),
        ("1 24\n2 37", "some numbers count"),
        ("5,24,,9,69\n6,37,,10,70\n7,60", "some numbers count"),
        ("26 - Half a crown, 2\n7 - Lucky", "has a second number"),
        ("1 24 2 37", "some numbers count"),
        ("1 2 3\n12 25 31\n4 5\n60 9", "some numbers count"),
        ("1:B7\n2:I22", "found \"1:B7\""),
        ("B2 B2 I24 N37 G60 O69", "line 1: call 2 is \"2\", as call 1 was"),
        ("\n", "has none"),
    ] {
        let error = calls(file, None).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(calls("1\n42\n2\n17\n3\n60\n", None), Ok(vec![1, 42, 2, 17, 3, 60]));
    assert_eq!(calls("1 2 3 4 5 6", None), Ok(vec![1, 2, 3, 4, 5, 6]));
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

            // What a card lacks of its nearest way finishes that way, and no less does.
            let nearest = check.shortfalls(0).remove(0);
            let lacking = nearest.parts.iter().flat_map(|(calls, balls)| &balls[..*calls]).unique();
            let calls = before.iter().chain(lacking).copied().collect_vec();
            let check = Check::new(&game, &calls).unwrap();
            assert!(check.finished(0, calls.len()).contains(&nearest.way));
            assert!(
                nearest.parts.len() > 1
                    || !check.finished(0, calls.len() - 1).contains(&nearest.way)
            );
        }
    }
}
