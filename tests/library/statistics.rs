//! Intervals and tests: against SciPy, and over many seeds against the truth.

use std::{ops::Range, sync::LazyLock};

use bingosim::{
    Game, Ties,
    exact::Solution,
    stats::{ChiSquare, Distribution, Estimate},
};
use itertools::Itertools;

use crate::support::simulator;

const RUNS: u64 = 1000;
const BLOCK: u64 = 1 << 17;

#[track_caller]
fn assert_close(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance * expected, "{value} is not {expected}");
}

/// From `binomtest(count, trials).proportion_ci(method="wilson")` in SciPy 1.17.
#[test]
fn wilson_intervals_match_scipy() {
    for (count, trials, low, high) in [
        (0, 1, 0.0, 0.7934506856227626),
        (1, 1, 0.20654931437723745, 1.0),
        (0, 1000, 0.0, 0.0038267584855551234),
        (3, 10, 0.10779126740630102, 0.6032218525388546),
        (43_527_463, 100_000_000, 0.435177458860159, 0.4353718061126377),
        (7, 10_000_000_000_000, 3.390863841219129e-13, 1.4450594979468145e-12),
        (4_352_746_300_000, 10_000_000_000_000, 0.43527432271003164, 0.4352749372900181),
        (999_999_999_999_999_995, 1_000_000_000_000_000_000, 1.0, 1.0),
    ] {
        let share = Estimate::share(count, trials);
        assert_close(share.low, low, 1e-13);
        assert_close(share.high, high, 1e-13);
    }
}

/// From `chisquare` in SciPy 1.17.
#[test]
fn chi_square_tests_match_scipy() {
    let three = |counts: [u64; 3]| (counts.to_vec(), vec![0.2, 0.3, 0.5]);
    let many = |cells: usize, error: u64| {
        ([1000 - error, 1000 + error].repeat(cells / 2), vec![1.0 / cells as f64; cells])
    };
    for ((counts, chances), statistic, p_value) in [
        (three([18, 31, 51]), 0.25333333333333335, 0.8810272994231082),
        (
            three([200_001_500_000, 299_999_000_000, 499_999_500_000]),
            15.083333333333334,
            0.0005305126967376502,
        ),
        (many(400, 31), 384.4, 0.691321990021141),
        (many(100_000, 32), 102_400.0, 4.9667326332651466e-8),
        (many(1_000_000, 32), 1_024_000.0, 6.442460312506517e-64),
    ] {
        let test = ChiSquare::test(&counts, &chances).unwrap();
        assert_close(test.statistic, statistic, 1e-9);
        assert_close(test.p_value, p_value, 1e-6);
    }
}

#[test]
fn chi_square_pools_sparse_cells_and_notices_the_impossible() {
    let pooled = ChiSquare::test(&[80, 5, 5, 5, 5], &[0.76, 0.06, 0.06, 0.06, 0.06]).unwrap();
    assert_eq!(pooled.degrees_of_freedom, 2);
    assert_eq!(ChiSquare::test(&[3, 4], &[0.5, 0.5]), None);
    assert_eq!(ChiSquare::test(&[100], &[1.0]), None);
    assert_eq!(ChiSquare::test(&[500, 500, 1], &[0.5, 0.5, 0.0]).unwrap().p_value, 0.0);
}

#[test]
fn quantiles_are_the_first_value_to_reach_the_share() {
    let distribution = Distribution::new([0.0, 1.0, 9.0, 9.0, 1.0, 0.0]);
    assert_eq!(
        [0.0, 0.05, 0.5, 0.51, 1.0].map(|share| distribution.quantile(share)),
        [2, 2, 3, 4, 5]
    );
}

/// The tables of many runs under each of the `ties`, by turn and then by way.
fn runs<const N: usize>(
    run: impl Fn(u64) -> (u64, Range<u64>),
    ties: [Ties; N],
) -> [Vec<Vec<u64>>; N] {
    let (simulator, game) = (simulator(1), Game::default());
    let mut tables = ties.map(|_| Vec::new());
    for (seed, trials) in (0..RUNS).map(run) {
        let counts = simulator.count(&game, seed, trials);
        for (tables, ties) in tables.iter_mut().zip(ties) {
            tables.push(counts.table(ties).values().to_vec());
        }
    }
    tables
}

/// The same runs under the fair rule and by priority.
static BY_SEED: LazyLock<[Vec<Vec<u64>>; 2]> =
    LazyLock::new(|| runs(|seed| (seed, 0..20_000), [Ties::Fair, Ties::Priority]));

fn sum_of<T: Copy + std::iter::Sum>(table: &[T], ways: Range<usize>) -> T {
    table.chunks(14).flat_map(|turn| turn[ways.clone()].iter().copied()).sum()
}

/// Which checks the runs pass, if they are taken for fair games.
fn checks(runs: &[Vec<u64>]) -> [bool; 5] {
    let exact = Solution::new(&Game::default(), Ties::Fair).unwrap();
    let (truth, mean) =
        (exact.shares().values(), Distribution::of_exact_turns(exact.shares()).mean());
    let (rows, diagonals) = (sum_of(truth, 2..8), sum_of(truth, 0..2));
    // Of 1,000 runs, 950 are covered, give or take 6.9. The bound is 3.6 times that.
    let covered = |covers: &dyn Fn(&[u64], u64) -> bool| {
        runs.iter().filter(|run| covers(run, run.iter().sum())).count().abs_diff(950) <= 25
    };
    let difference = |run: &[u64], other: Range<usize>, trials| {
        Estimate::difference(
            (sum_of(run, 2..8), 6),
            (sum_of(run, other.clone()), other.len()),
            trials,
        )
    };
    let turns =
        |run: &[u64]| Distribution::new(run.chunks(14).map(|turn| turn.iter().sum::<u64>() as f64));
    // Kolmogorov and Smirnov: uniform values stray 1.95 / sqrt(n) once in a thousand times.
    let p_values = runs
        .iter()
        .map(|run| ChiSquare::test(run, truth).unwrap().p_value)
        .sorted_by(f64::total_cmp);
    let stray =
        p_values.zip(0..).map(|(p, rank)| (p - (f64::from(rank) + 0.5) / RUNS as f64).abs());
    [
        covered(&|run, trials| covers(Estimate::share(sum_of(run, 2..8), trials), rows)),
        covered(&|run, trials| covers(difference(run, 8..14, trials), 0.0)),
        covered(&|run, trials| covers(difference(run, 0..2, trials), rows / 6.0 - diagonals / 2.0)),
        covered(&|run, _| covers(turns(run).sampled_mean(30.0, |turn| turn as f64).unwrap(), mean)),
        stray.fold(0.0, f64::max) < 1.95 / (RUNS as f64).sqrt(),
    ]
}

#[test]
fn intervals_cover_the_truth_and_p_values_are_uniform() {
    assert_eq!(checks(&BY_SEED[0]), [true; 5]);
}

#[test]
fn the_same_checks_reject_biased_samplers() {
    // Crediting the first line is the bias that a naive simulator has. It leaves the turns alone.
    assert_eq!(checks(&BY_SEED[1]), [false, false, false, true, false]);

    // This one is a turn late in one game of 30, as if it ignored some equal keys.
    let mut late = BY_SEED[0].clone();
    for run in &mut late {
        for cell in (0..30 * 14).rev() {
            let moved = run[cell] / 30;
            (run[cell], run[cell + 14]) = (run[cell] - moved, run[cell + 14] + moved);
        }
    }
    assert_eq!(checks(&late)[..4], [true, true, true, false]);
}

/// The correlation between neighbouring runs' counts, in standard errors.
fn correlation(runs: &[Vec<u64>]) -> f64 {
    let exact = Solution::new(&Game::default(), Ties::Fair).unwrap();
    let errors = |run: &Vec<u64>| {
        let trials = run.iter().sum::<u64>() as f64;
        let cells = run.iter().zip(exact.shares().values()).filter(|(_, chance)| **chance > 1e-3);
        cells
            .map(|(&count, chance)| (count as f64 - trials * chance) / (trials * chance).sqrt())
            .collect_vec()
    };
    let pairs = runs.iter().map(errors).tuple_windows().flat_map(|(a, b)| a.into_iter().zip(b));
    let products = pairs.map(|(a, b)| a * b).collect_vec();
    products.iter().sum::<f64>() / (products.len() as f64).sqrt()
}

/// Four standard errors are passed once in 16,000 times.
#[test]
fn neighbouring_seeds_blocks_and_batches_are_uncorrelated() {
    let [seeds] = runs(|seed| (seed, 0..512), [Ties::Fair]);
    let [blocks] = runs(|block| (7, block * BLOCK..block * BLOCK + 512), [Ties::Fair]);
    let [batches] = runs(|batch| (7, batch * 512..(batch + 1) * 512), [Ties::Fair]);
    for runs in [seeds, blocks, batches] {
        assert!(correlation(&runs).abs() < 4.0, "{}", correlation(&runs));
    }
    // A run replays its block up to its start, so these begin again with a new seed now and then.
    let overlapping = |run: u64| (run / 25, run % 25 * 500..run % 25 * 500 + 512);
    let [sharing_a_few_trials] = runs(overlapping, [Ties::Fair]);
    assert!(correlation(&sharing_a_few_trials) > 4.0);
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    (estimate.low..=estimate.high).contains(&truth)
}
