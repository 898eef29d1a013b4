//! The numbers behind a summary. Shares count each game once, whatever the tie rule.

use bingosim::{
    Game, Table, Ties,
    exact::Solution,
    record::Record,
    stats::{Distribution, Estimate},
};
use itertools::Itertools;

/// A run with at least one trial, an exact solution, or both.
pub struct Findings<'a> {
    pub game: &'a Game,
    pub ties: Ties,
    pub run: Option<&'a Record>,
    pub exact: Option<&'a Solution>,
}

/// The ways of one kind, such as the rows.
pub struct Kind {
    /// `row`, `column`, `diagonal` or a pattern's name.
    pub noun: &'static str,
    pub ways: Vec<usize>,
}

impl<'a> Findings<'a> {
    pub fn of_run(record: &'a Record, exact: Option<&'a Solution>) -> Self {
        let run = Some(record).filter(|record| record.trials() > 0);
        Self { game: record.game(), ties: record.ties(), run, exact }
    }

    pub fn of_solution(solution: &'a Solution) -> Self {
        Self { game: solution.game(), ties: solution.ties(), run: None, exact: Some(solution) }
    }

    /// Rows, columns, diagonals, and then the others.
    pub fn kinds(&self) -> Vec<Kind> {
        let ways = self.game.ways();
        let names = ways.iter().map(|way| way.kind()).unique();
        let rank =
            |name: &&str| ["row", "col", "diagonal"].iter().position(|n| n == name).unwrap_or(3);
        let kind = |name| Kind {
            noun: if name == "col" { "column" } else { name },
            ways: ways.iter().positions(|way| way.kind() == name).collect(),
        };
        names.sorted_by_key(rank).map(kind).collect()
    }

    pub fn kind(&self, noun: &str) -> Option<Kind> {
        self.kinds().into_iter().find(|kind| kind.noun == noun)
    }

    pub fn trials(&self) -> u64 {
        self.run.map_or(0, Record::trials)
    }

    pub fn counts(&self) -> Option<&'a Table<u64>> {
        self.run.map(|run| run.counts().table(self.ties.counting_once()))
    }

    /// The games that a tie rule credits to these ways.
    pub fn count(&self, ways: &[usize], ties: Ties) -> Option<u64> {
        let table = self.run?.counts().table(ties.counting_once());
        Some(ways.iter().flat_map(|&way| table.way(way)).sum())
    }

    pub fn share(&self, ways: &[usize]) -> Option<Estimate> {
        self.count(ways, self.ties).map(|count| Estimate::share(count, self.trials()))
    }

    pub fn exact_share(&self, ways: &[usize]) -> Option<f64> {
        self.exact.map(|exact| ways.iter().flat_map(|&way| exact.shares().way(way)).sum())
    }

    pub fn sampled_turns(&self) -> Option<Distribution> {
        self.counts().map(Distribution::of_counted_turns)
    }

    pub fn exact_turns(&self) -> Option<Distribution> {
        self.exact.map(|exact| Distribution::of_exact_turns(exact.shares()))
    }

    /// The sampled turns, or else the exact ones.
    pub fn turns(&self) -> Option<Distribution> {
        self.sampled_turns().or_else(|| self.exact_turns())
    }

    pub fn sampled_winners(&self) -> Option<Distribution> {
        let games = self.run?.counts().winners();
        let most = games.keys().copied().max()?;
        Some(Distribution::new(
            (1..=most).map(|n| games.get(&n).map_or(0.0, |&games| games as f64)),
        ))
    }

    pub fn exact_winners(&self) -> Option<Distribution> {
        self.exact.map(|exact| Distribution::new(exact.winners().iter().copied()))
    }
}
