//! How often each kind of way wins.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Basis, Figure, Outlook, figure::chance, turns::games_on};
use crate::{Kind, Pattern, Ties, TurnTable, exact::Solution, record::Record};

/// A smaller chance is too near the end of a float's range to divide by.
const LEAST_DIVISOR: f64 = 1e-280;

/// How often the ways of one kind win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KindShare {
    /// The kind. Several drawings are named `custom1`, `custom2` and so on.
    pub kind: Kind,
    /// Its ways, as places in [`Summary::ways`](super::Summary::ways).
    pub ways: Vec<usize>,
    /// The share of games that it wins. Under [`Ties::All`], its ways finished per game.
    pub share: Figure,
    /// Its ways that miss the free cell, and then those through it. Either may be absent.
    pub groups: Vec<GroupShare>,
    /// The share of games that it wins on each turn from 1, counting each game once.
    pub by_turn: Vec<f64>,
    /// Its `share` among the games that end on each turn on which any do.
    #[serde(default)]
    pub on_turn: Vec<ShareOnTurn>,
    /// The best outlook of its ways.
    #[serde(default)]
    pub outlook: Outlook,
}

/// Of the games that end on one turn, the share that a kind wins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShareOnTurn {
    /// The turn.
    pub turn: usize,
    /// The share.
    pub share: Figure,
}

/// Ways that are alike. One through the free cell needs a ball less, so it is kept apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// Their kind.
    pub kind: Kind,
    /// Whether they hold the free cell.
    pub through_free: bool,
    /// Whether they are all the ways of their kind.
    pub whole_kind: bool,
    /// The ways, as places in [`Summary::ways`](super::Summary::ways).
    pub ways: Vec<usize>,
    /// The fewest and the most numbers that one of them needs, unless they are joined from parts.
    pub numbers: Option<[usize; 2]>,
}

/// `row`, or `free-row` for the rows through the free cell where others miss it.
impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.through_free && !self.whole_kind { "free-" } else { "" };
        write!(f, "{prefix}{}", self.kind)
    }
}

/// How often the ways of one [`Group`] win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupShare {
    /// The ways.
    #[serde(flatten)]
    pub group: Group,
    /// The share of them all.
    pub share: Figure,
    /// The mean share of one.
    pub per_way: Figure,
}

impl Basis<'_> {
    pub(super) fn kinds(&self) -> Vec<KindShare> {
        let ways = self.game.ways();
        let is_drawn = |kind: &Kind| matches!(kind, Kind::Pattern(Pattern::Custom(_)));
        let drawings = ways.iter().filter(|way| is_drawn(way.kind())).count();
        let kinds = ways.iter().map(|way| match way.kind() {
            kind if is_drawn(kind) && drawings > 1 => Kind::Named(way.location().to_lowercase()),
            kind => kind.clone(),
        });
        let kind_of_way = kinds.collect_vec();
        let lines_first = |kind: &&Kind| match kind {
            Kind::Row => 0,
            Kind::Col => 1,
            Kind::Diagonal => 2,
            _ => 3,
        };
        // Kinds go by their names: a way that was named `corners` is of the same kind as the corners.
        let kinds = kind_of_way.iter().unique_by(|kind| kind.to_string());
        let mut shares = Vec::new();
        for kind in kinds.sorted_by_key(lines_first) {
            let name = kind.to_string();
            let ways =
                kind_of_way.iter().positions(|other| other.to_string() == name).collect_vec();
            shares.push(KindShare {
                kind: kind.clone(),
                share: self.share(&ways),
                groups: self.groups(kind, &ways),
                by_turn: self.by_turn(&ways),
                on_turn: self.on_turn(&ways),
                outlook: ways.iter().map(|&way| self.outlooks[way]).max().unwrap_or_default(),
                ways,
            });
        }
        shares
    }

    fn groups(&self, kind: &Kind, of_kind: &[usize]) -> Vec<GroupShare> {
        let free = self.game.free_mask();
        let mut groups = Vec::new();
        for through_free in [false, true] {
            let mut ways = of_kind.to_vec();
            ways.retain(|&way| (self.game.ways()[way].mask() & free != 0) == through_free);
            if ways.is_empty() {
                continue;
            }
            let share = self.share(&ways);
            let per_way = share.map(|share| share / ways.len() as f64);
            let group = Group {
                kind: kind.clone(),
                through_free,
                whole_kind: ways == of_kind,
                numbers: self.numbers_needed(&ways),
                ways,
            };
            groups.push(GroupShare { group, share, per_way });
        }
        groups
    }

    fn by_turn(&self, ways: &[usize]) -> Vec<f64> {
        fn sums<T: Copy + std::iter::Sum>(table: &TurnTable<T>, ways: &[usize]) -> Vec<T> {
            table.turns().map(|turn| ways.iter().map(|&way| turn[way]).sum()).collect()
        }
        let sampled = self.run.map(|run| {
            let games = sums(run.counts().table(self.ties.counting_once()), ways);
            games.into_iter().map(|games| games as f64 / run.trials() as f64).collect()
        });
        sampled.or_else(|| self.exact.map(|exact| sums(exact.shares(), ways))).unwrap_or_default()
    }

    fn numbers_needed(&self, ways: &[usize]) -> Option<[usize; 2]> {
        let needed = |&way: &usize| {
            self.portions(&self.game.ways()[way]).exactly_one().ok().map(|only| only.needed)
        };
        let needs: Vec<usize> = ways.iter().map(needed).collect::<Option<_>>()?;
        needs.into_iter().minmax().into_option().map(Into::into)
    }

    fn on_turn(&self, ways: &[usize]) -> Vec<ShareOnTurn> {
        let may_count_twice = self.most_credits_in_a_game(ways) > 1;
        let is_sure = !may_count_twice
            && self.exact.is_some_and(|exact| exact.endings.must_credit(ways, self.ties));
        let mut shares = Vec::new();
        for turn in 1..=self.game.balls() {
            let mut exact = self.exact_share_on(turn, ways);
            if is_sure && exact.is_some() {
                exact = Some(1.0);
            }
            let sampled = match self.run {
                Some(run) if games_on(run, turn) > 0 => {
                    let counts = ways.iter().map(|&way| run.counts().table(self.ties)[(turn, way)]);
                    let credits = counts.fold(0, u64::saturating_add);
                    Some(credits_per_game(credits, games_on(run, turn), may_count_twice))
                }
                None if exact.is_some() => None,
                // No game ends on this turn.
                _ => continue,
            };
            shares.push(ShareOnTurn { turn, share: Figure::new(sampled, exact) });
        }
        shares
    }

    /// The share of these ways among the games that end on a turn, if any do.
    fn exact_share_on(&self, turn: usize, ways: &[usize]) -> Option<f64> {
        let exact = self.exact?;
        let ends: f64 = (0..self.game.ways().len()).map(|way| exact.shares()[(turn, way)]).sum();
        let wins: f64 = ways.iter().map(|&way| exact.probabilities()[(turn, way)]).sum();
        if ends > LEAST_DIVISOR { Some(wins / ends) } else { None }
    }

    pub(super) fn share(&self, ways: &[usize]) -> Figure {
        let may_count_twice = self.most_credits_in_a_game(ways) > 1;
        let sampled = self.run.map(|run| {
            credits_per_game(credits(run, self.ties, ways), run.trials(), may_count_twice)
        });
        let exact = self.exact.map(|exact| {
            // The cells ask for shares that count each game once, whatever rule was solved for.
            let table =
                if self.ties == exact.ties() { exact.probabilities() } else { exact.shares() };
            self.exact_share(exact, ways, ways.iter().flat_map(|&way| table.way(way)).sum())
        });
        Figure::new(sampled, exact)
    }

    /// A share that was summed in floating point, made 1 just if it is certain, and 0 just if it is
    /// impossible. In a large hall, a way may win too seldom for a float to tell it from never.
    fn exact_share(&self, exact: &Solution, ways: &[usize], sum: f64) -> f64 {
        if !exact.endings.may_credit(ways, self.ties) {
            0.0
        } else if self.most_credits_in_a_game(ways) > 1 {
            sum.max(f64::MIN_POSITIVE)
        } else {
            chance(sum.max(f64::MIN_POSITIVE), exact.endings.must_credit(ways, self.ties))
        }
    }

    /// The most times that one game can count for these ways. Under [`Ties::All`], it counts for
    /// each that the last ball finishes, and those all hold that ball's cell.
    pub(super) fn most_credits_in_a_game(&self, ways: &[usize]) -> usize {
        if self.ties != Ties::All {
            return 1;
        }
        let size = self.game.size();
        let all = self.game.ways();
        let through =
            |cell| ways.iter().filter(|&&way| all[way].mask() & size.bit(cell) != 0).count();
        size.cells_in(self.game.numbered_cells()).map(through).max().unwrap_or(1)
    }
}

/// There is no interval if a game may count twice, since the record does not say how often that
/// happened.
fn credits_per_game(credits: u64, games: u64, may_count_twice: bool) -> Figure {
    if may_count_twice {
        Figure::alone(credits as f64 / games as f64)
    } else {
        Figure::share(credits, games)
    }
}

/// How often a tie rule credits any of these ways.
pub(super) fn credits(run: &Record, ties: Ties, ways: &[usize]) -> u64 {
    let counts = ways.iter().flat_map(|&way| run.counts().table(ties).way(way));
    counts.fold(0, |sum, &count| sum.saturating_add(count))
}
