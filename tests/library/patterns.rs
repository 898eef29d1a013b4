//! Patterns as people name them.

use bingosim::{Game, GameError, Preset::*, Rules, Ties, Way, exact::Solution, record::Record};
use itertools::Itertools;

use crate::support::{preset, sized, summary_of};

fn build(rules: Rules, goal: &str) -> Result<Game, GameError> {
    rules.goal(goal.parse()?).build()
}

fn on_75_ball(goal: &str) -> Game {
    build(preset(Ball75), goal).unwrap()
}

fn picture(game: &Game, way: &Way) -> String {
    let size = game.size();
    let sign = |cell| if way.mask() & size.bit(cell) == 0 { '.' } else { 'X' };
    (0..size.cells()).map(sign).chunks(size.cols()).into_iter().map(String::from_iter).join("/")
}

/// The manual has rows of names, each above its drawing on a 5x5 card.
#[test]
fn each_named_pattern_is_as_the_manual_draws_it() {
    let manual = include_str!("../../docs/games.md").replace('\r', "");
    let block = manual.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let mut checked = 0;
    for rows in block.split("\n\n") {
        let rows = rows.lines().map(|row| row.split_whitespace().collect_vec()).collect_vec();
        for (place, name) in rows[0].iter().enumerate() {
            let (game, drawn) =
                (on_75_ball(name), rows[1..].iter().map(|row| row[place]).join("/"));
            assert_eq!(picture(&game, &game.ways()[0]), drawn, "{name}");
            checked += 1;
        }
    }
    assert_eq!(checked, 21);
}

#[test]
fn patterns_are_turned_moved_joined_and_named() {
    for (goal, ways, location, cells) in [
        ("crazy:t", 4, "CrazyT2", "....X/....X/XXXXX/....X/....X"),
        ("crazy:h", 2, "CrazyH2", "XXXXX/..X../..X../..X../XXXXX"),
        ("anywhere:XX/XX", 16, "Anywhere2", ".XX../.XX../...../...../....."),
        ("anywhere:X*", 1, "Anywhere", "...../...../.XX../...../....."),
        ("crazy:anywhere:XXXX", 20, "CrazyAnywhere11", "X..../X..../X..../X..../....."),
        ("rows+rows", 10, "RowsRows1", "XXXXX/XXXXX/...../...../....."),
        ("Hat=crazy:t+corners|x", 5, "Hat1", "XXXXX/..X../..X../..X../X.X.X"),
    ] {
        let game = on_75_ball(goal);
        let way = game.ways().iter().find(|way| way.location() == location).expect(goal);
        assert_eq!((game.ways().len(), picture(&game, way)), (ways, cells.into()), "{goal}");
    }
    assert_eq!(build(sized(3, 5), "crazy:t").unwrap().ways().len(), 2);
}

#[test]
fn an_alias_is_the_game_that_it_stands_for() {
    for (game, alias, plain, need) in [
        (Ball75, "Line", "lines", 1),
        (Ball75, "coverall|full-house", "blackout", 1),
        (Ball75, "four-corners", "corners", 1),
        (Ball75, "two-lines", "lines", 2),
        (Ball75, "X..../.X.../..*../...../.....", "X..../.X.../..X../...../.....", 1),
        (Ball90, "line", "rows", 1),
        (Ball90, "three-lines", "rows", 3),
    ] {
        assert_eq!(build(preset(game), alias), build(preset(game).need(need), plain), "{alias}");
        assert_eq!(build(preset(game), alias).unwrap().need(), need);
    }
}

#[test]
fn composed_patterns_have_the_means_computed_elsewhere() {
    for (goal, mean) in [
        ("crazy:t", "60.533578"),
        ("crazy:l", "62.843697"),
        ("crazy:kite", "57.048854"),
        ("anywhere:XX/XX", "34.909435"),
        ("lines+corners", "61.276510"),
    ] {
        let exact = summary_of(&Solution::new(&on_75_ball(goal), Ties::Fair).unwrap());
        assert_eq!(format!("{:.6}", exact.turns.mean.value), mean, "{goal}");
    }
}

#[test]
fn a_record_keeps_a_composed_pattern() {
    let game = on_75_ball("Zoë=crazy:kite, anywhere:X*X + corners, rows");
    let (record, mut json) = (Record::new(game, 1, 1).unwrap(), Vec::new());
    record.write_json(&mut json).unwrap();
    assert_eq!(Record::from_json(&json).unwrap(), record);
}

#[test]
fn a_mistake_in_a_pattern_is_named() {
    let endless = ["anywhere:X"; 20].join("+");
    for (goal, expected) in [
        ("kyte", "did you mean kite?"),
        ("full_house", "did you mean full-house?"),
        ("crazzy:t", "did you mean crazy:?"),
        ("rows,", "there is no pattern \"\""),
        ("anywhere:t", "takes a drawing"),
        ("anywhere:XXXXXX", "a place where it fits"),
        ("XX/XX", "anywhere: in front"),
        ("*..../...../...../...../X....", "a free cell at its *"),
        ("two-lines,x", "takes no other pattern"),
        ("row=x", "cannot name a pattern"),
        ("=x", "cannot name a pattern"),
        ("A=crazy:t,A1=x", "both be called A1"),
        ("x+x", "a different way of each part"),
        (&endless, "over 128 ways"),
    ] {
        let error = build(preset(Ball75), goal).unwrap_err().to_string();
        assert!(error.contains(expected), "{goal}: {error}");
    }
}

#[test]
fn a_pattern_joins_a_part_of_itself_where_it_has_no_other_way() {
    let mean = |goal| summary_of(&Solution::new(&on_75_ball(goal), Ties::Fair).unwrap()).turns.mean;
    assert!((mean("one-away:corners+corners").value - 60.8).abs() < 1e-9);
    assert_eq!(on_75_ball("2-of:rows+rows").ways().len(), 20);
}
