//! Summaries: their intervals and verdicts over many seeds, and figures computed elsewhere.

use bingosim::{
    Control, Game, Kind,
    Pattern::{Blackout, Rows, SixPack},
    Preset::*,
    Rules, Summary, Ties,
    exact::Solution,
    record::Record,
    summary::{
        self, Difference, Figure, Outlook, QuestionError, Questions, SummaryError, Verdict::*,
    },
};
use itertools::Itertools;

use crate::support::{preset, simulator, sized, summarise, summary_of, text, with_dealt_deck};

fn solved(rules: Rules, questions: &Questions) -> Summary {
    let exact = Solution::new(&rules.build().unwrap(), Ties::Fair).unwrap();
    summarise(None, Some(&exact), questions).unwrap()
}

/// The summaries of `runs` seeds, which know nothing of the exact answer.
fn played(rules: Rules, ties: Ties, trials: u64, runs: u64, ask: &Questions) -> Vec<Summary> {
    let (game, simulator) = (rules.build().unwrap(), simulator(1));
    let summary = |seed| {
        let mut run = Record::new(game.clone(), seed, trials).unwrap();
        run.set_ties(ties);
        run.play(&simulator);
        summarise(Some(&run), None, ask).unwrap()
    };
    (0..runs).map(summary).collect()
}

fn one_run(rules: Rules, ties: Ties, trials: u64) -> Summary {
    played(rules, ties, trials, 1, &Questions::default()).remove(0)
}

/// One figure of each kind. The last three are whole turns.
fn figures(summary: &Summary) -> [(&'static str, Figure); 18] {
    let (turns, prize, mine) = (&summary.turns, &summary.prize, summary.prize.mine.unwrap());
    [
        ("share", summary.kinds[0].share),
        ("share per way", summary.kinds[1].groups[0].per_way),
        ("way_share", summary.ways[0].share),
        ("row-col", summary.differences[0].per_way),
        ("free-row-diagonal", summary.differences[2].per_way),
        ("mean_turn", turns.mean),
        ("sd_turn", turns.deviation),
        ("chance_by", turns.chance_by[3]),
        ("mean_winners", prize.mean_winners),
        ("shared_prize", prize.shared),
        ("my_win", mine.win),
        ("my_whole_prize", mine.whole_prize),
        ("my_part_by", prize.my_part_by[0]),
        ("share_on_turn", summary.kinds[0].on_turn.iter().find(|on| on.turn == 7).unwrap().share),
        ("cell", summary.cells[0]),
        ("median_turn", turns.median),
        ("turn_p95", turns.p95),
        ("turn_for_chance", turns.for_chance.unwrap().turn),
    ]
}

/// How many runs of a hall have intervals that hold the figures of its fair game for one line.
fn coverage(need: usize, ties: Ties, runs: u64) -> Vec<(&'static str, usize)> {
    let hall = sized(3, 3).free(true).ranges(true).cards(4).balls(18);
    let ask = Questions { chance: Some(0.75), mine: Some(2), by: (4..=4).collect() };
    let truth = figures(&solved(hall.clone(), &ask));
    let runs = played(hall.need(need), ties, 2000, runs, &ask).iter().map(figures).collect_vec();
    let covered = |(place, (name, truth)): (usize, (_, Figure))| {
        let intervals = runs.iter().map(|run| run[place].1.interval.unwrap());
        (name, intervals.filter(|&[low, high]| (low..=high).contains(&truth.value)).count())
    };
    truth.into_iter().enumerate().map(covered).collect()
}

/// Of 1,000 runs, 950 are covered, give or take 6.9. The bound is 3.6 times that.
#[test]
fn every_kind_of_interval_covers_the_truth_95_times_in_100() {
    for (place, (name, covered)) in coverage(1, Ties::Fair, 1000).into_iter().enumerate() {
        let most = if place < 15 { 975 } else { 1000 };
        assert!((925..=most).contains(&covered), "{name}: {covered}");
    }
}

/// This sampler overlooks a card's first line, and of two lines credits the one that it finds first.
#[test]
fn the_same_intervals_reject_a_biased_sampler() {
    for (name, covered) in coverage(2, Ties::Priority, 100) {
        assert!(covered < 80, "{name}: {covered}");
    }
}

/// Any two cells of a 2x2 card are a line, so a diagonal equals a row, and no mirror shows that.
#[test]
fn a_chance_difference_is_not_a_finding() {
    let runs = played(sized(2, 2), Ties::Fair, 512, 1000, &Questions::default());
    let verdicts = runs.iter().map(|run| run.differences[1].verdict).counts();
    let count = |verdict| verdicts.get(&verdict).copied().unwrap_or(0);
    assert!(count(Undecided).abs_diff(950) <= 25, "{verdicts:?}");
    assert!(count(ClearlyMore) + count(ClearlyLess) <= 1, "{verdicts:?}");
}

#[test]
fn a_verdict_grows_surer_with_the_evidence() {
    let verdicts = |trials| {
        let runs = played(sized(3, 3), Ties::Fair, trials, 15, &Questions::default());
        runs.iter().map(|run| run.differences[1].verdict).counts()
    };
    // A row leads a diagonal by 0.6, 2.9 and 9 standard errors.
    for (trials, usual) in [(100, Undecided), (2400, PerhapsMore), (24_000, ClearlyMore)] {
        assert!(verdicts(trials)[&usual] > 7, "{trials}: {:?}", verdicts(trials));
    }
}

#[test]
fn symmetry_settles_rows_and_columns_only_where_it_holds() {
    let corner = "lines,XX./.../...".parse().unwrap();
    for (rules, ties, is_settled) in [
        (sized(8, 8), Ties::Fair, true),
        (sized(8, 8).cards(3), Ties::All, true),
        (preset(Ball75), Ties::Fair, true),
        (sized(8, 8), Ties::Priority, false),
        (preset(Ball75).cards(2), Ties::Fair, false),
        (sized(3, 4), Ties::Fair, false),
        (sized(3, 3).goal(corner), Ties::Fair, false),
        (with_dealt_deck(sized(3, 3), 2), Ties::Fair, false),
    ] {
        let summary = one_run(rules, ties, 10);
        let row_col = &summary.differences[0];
        assert_eq!(row_col.verdict == EqualBySymmetry, is_settled, "{:?}", summary.rules);
        assert_eq!(row_col.per_way.exact, is_settled.then_some(0.0));
    }
}

#[test]
fn lines_through_the_free_cell_are_compared_with_each_other() {
    let hall = solved(preset(Ball75).cards(100), &Questions::default());
    let names = hall.differences.iter().map(Difference::name).collect_vec();
    assert_eq!(names, ["row-col", "free-row-free-col", "free-row-diagonal"]);
    assert!(hall.differences.iter().all(|pair| pair.verdict == ExactlyMore));
    let groups = [0, 2].iter().flat_map(|&kind| &hall.kinds[kind].groups);
    let percents = groups.map(|group| format!("{:.2}", 100.0 * group.per_way.value));
    assert_eq!(percents.collect_vec(), ["3.99", "18.38", "18.34"]);
}

#[test]
fn under_ties_all_only_what_one_ball_finishes_once_has_an_interval() {
    let summary = one_run(sized(4, 4).patterns([Rows, SixPack]), Ties::All, 1000);
    let has_interval = summary.kinds.iter().map(|kind| kind.share.interval.is_some());
    assert_eq!(has_interval.collect_vec(), [true, false]);
    assert_eq!(summary.differences[0].per_way.interval, None);
    assert!(summary.ways.iter().all(|way| way.share.interval.is_some()));
    assert!(summary.kinds.iter().map(|kind| kind.share.value).sum::<f64>() > 1.1);
}

#[test]
fn a_mean_of_too_few_games_has_no_interval() {
    let has_intervals = |trials| {
        let turns = one_run(Rules::new(), Ties::Fair, trials).turns;
        [turns.mean, turns.deviation].map(|figure| figure.interval.is_some())
    };
    assert_eq!([20, 100, 1000].map(has_intervals), [[false, false], [true, false], [true, true]]);
}

#[test]
fn questions_have_the_answers_computed_elsewhere() {
    let ask = Questions { chance: Some(0.1), ..Questions::default() };
    let jackpot = solved(preset(Ball75).patterns([Blackout]).cards(200), &ask);
    let answer = jackpot.turns.for_chance.unwrap();
    let (before, reached) = (answer.before.value, answer.reached.value);
    assert_eq!(format!("{} {before:.6} {reached:.6}", answer.turn.value), "59 0.094470 0.153818");

    let mine =
        solved(preset(Ball75).cards(300), &Questions { mine: Some(6), ..Questions::default() })
            .prize
            .mine
            .unwrap();
    let figures = [mine.win, mine.whole_prize, mine.part].map(|f| format!("{:.8}", f.value));
    assert_eq!(figures, ["0.02613624", "0.01553229", "0.02000000"]);
}

#[test]
fn two_drawings_are_told_apart() {
    let rules = sized(3, 3).goal("X../.X./...,XXX/.../...".parse().unwrap());
    let kinds = solved(rules, &Questions::default()).kinds;
    let shares = kinds.into_iter().map(|kind| (kind.kind, (1e3 * kind.share.value).round()));
    let named = |name: &str| Kind::Named(name.into());
    assert_eq!(shares.collect_vec(), [(named("custom1"), 625.0), (named("custom2"), 375.0)]);
}

#[test]
fn sources_and_questions_that_do_not_fit_are_errors() {
    let (game, none) = (Game::default(), Questions::default());
    let (unplayed, exact) = (Record::new(game.clone(), 1, 9), Solution::new(&game, Ties::All));
    let (unplayed, exact) = (unplayed.unwrap(), exact.unwrap());
    assert_eq!(Summary::of_run(&unplayed), Err(SummaryError::NoTrials));
    assert_eq!(summarise(Some(&unplayed), Some(&exact), &none), Err(SummaryError::Mismatch));
    for (questions, error) in [
        (
            Questions { by: (0..=3).collect(), ..Questions::default() },
            QuestionError::Turn { turn: 0, balls: 36 },
        ),
        (Questions { chance: Some(1.0), ..Questions::default() }, QuestionError::Chance(1.0)),
        (
            Questions { mine: Some(2), ..Questions::default() },
            QuestionError::Mine { mine: 2, cards: 1 },
        ),
    ] {
        assert_eq!(summarise(None, Some(&exact), &questions), Err(error.into()));
    }
}

#[test]
fn rows_lead_in_a_large_hall_but_columns_win_its_longest_games() {
    let hall = solved(preset(Ball75).free(false).cards(1000), &Questions::default());
    let [rows, cols] = [&hall.kinds[0], &hall.kinds[1]];
    let pairs = rows.on_turn.iter().zip(&cols.on_turn).filter(|(row, _)| row.turn <= 30);
    let columns_lead = pairs.filter(|(row, col)| col.share.value > row.share.value);
    assert!(rows.share.value > cols.share.value);
    assert_eq!(columns_lead.map(|(row, _)| row.turn).collect_vec(), Vec::from_iter(20..=30));

    let weighed =
        rows.on_turn.iter().map(|on| on.share.value * hall.turns.chance_on(on.turn).value);
    assert!((weighed.sum::<f64>() - rows.share.value).abs() < 1e-12);
}

/// Under `all`, the exact solution credits a way whenever it can be finished by the winning ball.
#[test]
fn a_way_is_said_never_to_win_just_where_the_exact_solution_agrees() {
    use Outlook::*;
    for (rules, pattern, outlooks) in [
        (sized(3, 3), "rows,blackout", [Open, Never]),
        (sized(3, 3), "diagonals,x", [Open, TiesAtBest]),
        (sized(3, 3), "rows,corners", [Open, Open]),
        (sized(3, 3).need(3), "rows,blackout", [Open, TiesAtBest]),
        (preset(Ball90), "ambo,early-five", [Open, Never]),
        (preset(Ball90), "ambo,4-of:blackout", [Open, TiesAtBest]),
        (preset(Ball90), "terna,early-five", [Open, Open]),
    ] {
        let game = rules.goal(pattern.parse().unwrap()).build().unwrap();
        let kinds = summary_of(&Solution::new(&game, Ties::All).unwrap()).kinds;
        assert_eq!(kinds.iter().map(|kind| kind.outlook).collect_vec(), outlooks, "{pattern}");
        assert_eq!(
            kinds[1].on_turn.iter().all(|on| on.share.value == 0.0),
            outlooks[1] == Never,
            "{pattern}"
        );
    }
}

#[test]
fn a_summary_reads_back_from_its_json() {
    let ask = Questions { by: [5, 3].into(), chance: Some(0.001), mine: Some(1) };
    let drawn = sized(3, 3).goal("rows,X.X/.../.X.,crazy:t,2-of:corners".parse().unwrap());
    let written = [
        solved(drawn.clone().cards(2), &ask),
        played(with_dealt_deck(drawn, 3), Ties::Priority, 500, 1, &ask).remove(0),
    ];
    let mut json = Vec::new();
    summary::write_json(&written, &mut json).unwrap();
    assert_eq!(summary::read_json(str::from_utf8(&json).unwrap()).unwrap(), written);
    assert!(summary::read_json(text("records/v1.json")).is_err());
}

#[test]
fn the_json_of_each_release_gives_its_table() {
    for version in ["v0.2.0", "v0.3.0"] {
        let read = summary::read_json(text(&format!("summaries/{version}.json"))).unwrap();
        let mut table = Vec::new();
        summary::write_csv(&read, &mut table).unwrap();
        assert_eq!(String::from_utf8(table).unwrap(), text(&format!("summaries/{version}.csv")));
    }
}

#[test]
fn a_stopped_estimate_leaves_the_run_to_say_that_it_is_too_small() {
    let game = preset(Ball90).patterns([Blackout]).cards(100).build().unwrap();
    let (mut run, control) = (Record::new(game, 1, 1000).unwrap(), Control::default());
    run.play(&simulator(1));
    let ask = Questions { by: [14, 30, 70].into(), chance: Some(1e-6), ..Questions::default() };
    let turns = |control| Summary::new(Some(&run), None, &ask, control).unwrap().turns;

    let answered = turns(&control);
    assert_eq!(answered.by.iter().map(|by| by.is_estimated()).collect_vec(), [false, true, false]);
    assert_eq!(answered.by[0].answer().exact, Some(0.0));
    assert!((1.0..=ask.most_estimates() as f64).contains(&control.solved()));

    control.stop();
    let stopped = turns(&control);
    assert_eq!((stopped.for_chance, stopped.by[1].rare), (None, None));
    assert_eq!(stopped.too_few_trials.unwrap().trials_needed.round(), 1e8);
    assert!(stopped.by[1].trials_needed.unwrap() > 1e4);
}

#[test]
fn what_is_certain_is_exactly_one_and_nothing_else_is() {
    let together = |rules: Rules, goal: &str| {
        let rules = rules.cards(5).goal(goal.parse().unwrap());
        let prize = solved(rules, &Questions { mine: Some(2), ..Questions::default() }).prize;
        let mine = prize.mine.unwrap();
        [prize.shared, mine.win, mine.whole_prize].map(|figure| figure.exact.unwrap())
    };
    assert_eq!(together(sized(3, 3), "full-house"), [1.0, 1.0, 0.0]);
    assert_eq!(together(sized(3, 3).ranges(true), "cols"), [1.0, 1.0, 0.0]);
    assert!(together(sized(3, 3).balls(10), "full-house").iter().all(|&x| 0.0 < x && x < 1.0));

    let shares = |need, ties| {
        let game = sized(3, 3).goal("corners,x".parse().unwrap()).need(need).build().unwrap();
        let summary = summary_of(&Solution::new(&game, ties).unwrap());
        let centre = summary.cells[4].exact.unwrap();
        (summary.kinds.iter().map(|kind| kind.share.exact == Some(1.0)).collect::<Vec<_>>(), centre)
    };
    assert_eq!(shares(1, Ties::All).0, [true, false]);
    assert_eq!(shares(2, Ties::All).0, [false, true]);
    assert_eq!(shares(1, Ties::Fair).0, [false, false]);
    assert_eq!(shares(1, Ties::All).1, shares(1, Ties::Fair).1, "a cell counts each game once");
}
