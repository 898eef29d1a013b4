//! How often the intervals of a night hold the truth.

use std::collections::BTreeMap;

use bingosim::{Control, prizes::Answer};

use super::{Case, answers, case};
use crate::support::{simulator, sized, with_dealt_deck};

/// For each figure, how many of the seeds missed the truth. A far longer run stands
/// for that, with its own narrow interval.
fn misses(
    case: &Case,
    truth: &BTreeMap<String, Answer>,
    seeds: u64,
    trials: u64,
) -> BTreeMap<String, u64> {
    let night = case.check().unwrap();
    let simulator = simulator(1);
    let mut misses = BTreeMap::new();
    for seed in 0..seeds {
        let summary = night.play(&simulator, seed, trials, &Control::default(), None).unwrap();
        for (name, answer) in answers(summary.unwrap()) {
            let Some(truth) = truth.get(&name) else { continue };
            let [least, most] = truth.bounds();
            let [low, high] = answer.bounds();
            let slack = 1e-9 * most.abs();
            *misses.entry(name).or_default() +=
                u64::from(most < low - slack || least > high + slack);
        }
    }
    misses
}

const GAMES: &str = "line pays=3 by=8 game=a; line place=2 pays=2 game=a; \
                     x by=12 pays=1 place=all game=b; line by=6 pays=4 grows=1 eases=1 game=b";

/// Decks, for which next to nothing is exact.
fn cases() -> [Case; 6] {
    let deck = |cards| with_dealt_deck(sized(3, 3).balls(20), cards);
    let rare = "line pays=2 game=a; blackout by=14 pays=40 game=a; blackout after=14 pays=1 game=a; \
                x by=8 pays=15 place=all game=b; x by=9 place=2 pays=9 game=b";
    [
        case(deck(4), GAMES).sold("1", 1).held(&[(2, 1), (1, 2)]),
        // The variance hardly depends on the chance of a prize that is won half the time.
        case(deck(4), "line by=7 pays=10"),
        case(deck(4), rare).sold("1", 2),
        // The consolations divide up what a rare jackpot leaves.
        case(deck(4), "line by=4 pays=50; line after=4 by=8 pays=9; line after=8 pays=2")
            .sold("2", 1),
        // This one is won about as often as the usual interval takes.
        case(deck(3), "line pays=20 by=9; line by=8 place=3 pays=500").sold("1", 1),
        // This prize is won about four times in all.
        case(deck(3), "line pays=1 by=9; line by=6 place=3 pays=500").sold("1", 1),
    ]
}

fn assert_coverage(case: &Case, seeds: u64, most_misses: u64) {
    let truth = answers(case.summary(9999, 500_000));
    let misses = misses(case, &truth, seeds, 1500);
    println!("{misses:?}");
    assert!(misses.len() >= 12 && misses.values().all(|&it| it <= most_misses), "{misses:?}");
}

/// A true 95% interval misses over 15 times in 100 for one set of seeds in 25,000.
#[test]
fn intervals_hold_the_truth() {
    for case in cases() {
        assert_coverage(&case, 100, 15);
    }
    // The same check notices a sampler that plays with a ball too many.
    let [fair, ..] = cases();
    let biased = Case { rules: fair.rules.clone().balls(21), ..fair.clone() };
    assert!(misses(&biased, &answers(fair.summary(9999, 100_000)), 40, 1500)["payout_mean"] > 20);
}

#[test]
#[ignore = "it takes a minute"]
fn intervals_hold_the_truth_on_93_percent_of_2000_seeds() {
    for case in cases() {
        assert_coverage(&case, 2000, 140);
    }
}
