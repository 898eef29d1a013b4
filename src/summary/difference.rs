//! Does one kind of way win more often than another, and how sure is that?

use serde::{Deserialize, Serialize};

use super::{Basis, Figure, Group, GroupShare, KindShare, shares::credits};
use crate::{
    Ties,
    record::Record,
    stats::{Estimate, Z},
};

/// Exact shares this close, relatively, differ by rounding alone.
const ROUNDING: f64 = 1e-11;
/// Chance alone strays this many standard errors once in 10,000 times.
const STRONG_EVIDENCE: f64 = 3.89;

/// One group of ways against another, way for way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// Ways of the first kind.
    pub first: Group,
    /// The ways that they are compared with.
    pub second: Group,
    /// The share of one of the first, less that of one of the second.
    pub per_way: Figure,
    /// The answer, from symmetry, the exact solution or else the run.
    pub verdict: Verdict,
    /// How strongly the run alone shows a difference, in the direction of `per_way.value`.
    pub evidence: Option<Evidence>,
    /// Under [`Ties::Priority`], what the same run gives under fair ties.
    pub if_fair: Option<Box<Difference>>,
}

impl Difference {
    /// Such as `row-col` or `free-row-diagonal`.
    pub fn name(&self) -> String {
        format!("{}-{}", self.first, self.second)
    }

    /// The [numbers](Group::numbers) that each side needs, if the two are not alike in that.
    pub fn unlike_numbers(&self) -> Option<[[usize; 2]; 2]> {
        let first = self.first.numbers?;
        let second = self.second.numbers?;
        (first != second).then_some([first, second])
    }
}

/// Whether a way of the first group wins more often than one of the second, or less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Mirroring or turning the card swaps the two, and changes nothing else.
    EqualBySymmetry,
    /// The exact solution finds no difference.
    ExactlyEqual,
    /// More often, by the exact solution.
    ExactlyMore,
    /// Less often, by the exact solution.
    ExactlyLess,
    /// More often, by [strong](Evidence::Strong) evidence.
    ClearlyMore,
    /// Less often, by [strong](Evidence::Strong) evidence.
    ClearlyLess,
    /// More often, by [weak](Evidence::Weak) evidence. This is no finding.
    PerhapsMore,
    /// Less often, by [weak](Evidence::Weak) evidence. This is no finding.
    PerhapsLess,
    /// The run cannot tell.
    Undecided,
}

/// How unlikely it is that chance alone made a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// Chance gives as much in more than one run of 20.
    Absent,
    /// Chance gives as much in between one run of 20 and one of 10,000.
    Weak,
    /// Chance gives as much in less than one run of 10,000.
    Strong,
}

impl Evidence {
    pub(super) fn of_p_value(p: f64) -> Self {
        match p {
            ..1e-4 => Self::Strong,
            ..0.05 => Self::Weak,
            _ => Self::Absent,
        }
    }
}

impl Basis<'_> {
    pub(super) fn differences(&self, kinds: &[KindShare]) -> Vec<Difference> {
        let first = &kinds[0].groups;
        let others = kinds[1..].iter().flat_map(|kind| &kind.groups);
        let against = |second: &GroupShare| {
            let alike =
                first.iter().find(|first| first.group.through_free == second.group.through_free);
            let first = alike.unwrap_or(&first[0]);
            let exact = first.per_way.exact.zip(second.per_way.exact).map(|(first, second)| {
                if (first - second).abs() <= ROUNDING * first { 0.0 } else { first - second }
            });
            self.difference(&first.group, &second.group, exact)
        };
        others.map(against).collect()
    }

    fn difference(&self, first: &Group, second: &Group, exact: Option<f64>) -> Difference {
        // Priority favours the earlier of two ways, however alike they are.
        let is_symmetric =
            self.ties != Ties::Priority && self.game.are_symmetric(&first.ways, &second.ways);
        let (sampled, evidence) =
            self.run.map(|run| self.sample(run, &first.ways, &second.ways)).unzip();
        let per_way = Figure::new(sampled, if is_symmetric { Some(0.0) } else { exact });
        let by_sign = |value: f64, more, less| if value > 0.0 { more } else { less };
        let verdict = match (exact, evidence) {
            _ if is_symmetric => Verdict::EqualBySymmetry,
            (Some(0.0), _) => Verdict::ExactlyEqual,
            (Some(exact), _) => by_sign(exact, Verdict::ExactlyMore, Verdict::ExactlyLess),
            (_, Some(Evidence::Strong)) => {
                by_sign(per_way.value, Verdict::ClearlyMore, Verdict::ClearlyLess)
            }
            (_, Some(Evidence::Weak)) => {
                by_sign(per_way.value, Verdict::PerhapsMore, Verdict::PerhapsLess)
            }
            _ => Verdict::Undecided,
        };
        let mut if_fair = None;
        if self.ties == Ties::Priority && self.run.is_some() {
            let fair = Basis { ties: Ties::Fair, exact: None, ..*self };
            if_fair = Some(Box::new(fair.difference(first, second, None)));
        }
        Difference {
            first: first.clone(),
            second: second.clone(),
            per_way,
            verdict,
            evidence,
            if_fair,
        }
    }

    /// The difference per way that the run found, and how sure it is that there is one.
    fn sample(&self, run: &Record, first: &[usize], second: &[usize]) -> (Figure, Evidence) {
        let [a, b] = [first, second].map(|ways| (credits(run, self.ties, ways), ways.len()));
        let per_way = |(count, ways)| count as f64 / ways as f64 / run.trials() as f64;
        // The interval needs every game to count for one side at most.
        let figure = match self.most_credits_in_a_game(&[first, second].concat()) {
            1 => Estimate::difference(a, b, run.trials()).into(),
            _ => Figure::alone(per_way(a) - per_way(b)),
        };
        // A game that counts m times for one side makes its count vary at most m times as much.
        let repeats = self.most_credits_in_a_game(first).max(self.most_credits_in_a_game(second));
        let standard_errors = (likelihood_ratio(a, b) / repeats as f64).sqrt();
        let excludes_zero =
            figure.interval.map_or(standard_errors > Z, |[low, high]| low * high > 0.0);
        let evidence = match excludes_zero {
            false => Evidence::Absent,
            true if standard_errors < STRONG_EVIDENCE => Evidence::Weak,
            true => Evidence::Strong,
        };
        (figure, evidence)
    }
}

/// The likelihood-ratio statistic of two `(count, ways)`, if all the ways were equally good. Its
/// root counts standard errors, and unlike Pearson's it is not inflated by one rare win.
fn likelihood_ratio(first: (u64, usize), second: (u64, usize)) -> f64 {
    let per_way = (first.0 as f64 + second.0 as f64) / (first.1 + second.1) as f64;
    let term = |(count, ways): (u64, usize)| {
        let count = count as f64;
        let expected = per_way * ways as f64;
        let excess = count - expected;
        if count == 0.0 { expected } else { count * libm::log1p(excess / expected) - excess }
    };
    2.0 * (term(first) + term(second)).max(0.0)
}
