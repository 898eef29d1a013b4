//! How often each kind, and each way, wins.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{Figure, Sources};
use crate::{Kind, Pattern, Table, Ties, record::Record};

/// How often the ways of one kind win.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
}

/// Ways that are alike. One through the free cell needs a ball less, so it is kept apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// Their kind.
    pub kind: Kind,
    /// Whether they hold the free cell.
    pub through_free: bool,
    /// Whether they are all the ways of their kind.
    pub whole_kind: bool,
    /// The ways, as places in [`Summary::ways`](super::Summary::ways).
    pub ways: Vec<usize>,
}

/// `row`, or `free-row` for the rows through the free cell where others miss it.
impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.through_free && !self.whole_kind { "free-" } else { "" },
            self.kind
        )
    }
}

/// How often the ways of one [`Group`] win.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupShare {
    /// The ways.
    #[serde(flatten)]
    pub group: Group,
    /// The share of them all.
    pub share: Figure,
    /// The mean share of one.
    pub per_way: Figure,
}

/// How often one way wins.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WayShare {
    /// Its name, such as `Row1`.
    pub location: String,
    /// Its cells, counted from 0 in reading order.
    pub cells: Vec<usize>,
    /// The share of games credited to it.
    pub share: Figure,
}

impl Sources<'_> {
    pub(super) fn ways(&self) -> Vec<WayShare> {
        let ways = self.game.ways().iter().enumerate().map(|(index, way)| WayShare {
            location: way.location().into(),
            cells: self.game.size().cells_in(way.mask()).collect(),
            share: self.share(&[index]),
        });
        ways.collect()
    }

    pub(super) fn kinds(&self) -> Vec<KindShare> {
        let ways = self.game.ways();
        let is_drawn = |kind: &Kind| matches!(kind, Kind::Pattern(Pattern::Custom(_)));
        let drawings = ways.iter().filter(|way| is_drawn(way.typed_kind())).count();
        let kinds = ways.iter().map(|way| match way.typed_kind() {
            kind if is_drawn(kind) && drawings > 1 => Kind::Named(way.location().to_lowercase()),
            kind => kind.clone(),
        });
        let kinds = kinds.collect_vec();
        let rank = |kind: &&Kind| {
            [Kind::Row, Kind::Col, Kind::Diagonal]
                .iter()
                .position(|line| line == *kind)
                .unwrap_or(3)
        };
        let share_of_kind = |kind: &Kind| {
            let name = kind.to_string();
            let ways = kinds.iter().positions(|other| other.to_string() == name).collect_vec();
            KindShare {
                kind: kind.clone(),
                share: self.share(&ways),
                groups: self.groups(kind, &ways),
                by_turn: self.by_turn(&ways),
                ways,
            }
        };
        kinds
            .iter()
            .unique_by(|kind| kind.to_string())
            .sorted_by_key(rank)
            .map(share_of_kind)
            .collect()
    }

    fn groups(&self, kind: &Kind, of_kind: &[usize]) -> Vec<GroupShare> {
        let free = self.game.free_cell().map_or(0, |cell| self.game.size().bit(cell));
        let group = |through_free| {
            let is_member =
                |&way: &usize| (self.game.ways()[way].mask() & free != 0) == through_free;
            let ways = of_kind.iter().copied().filter(is_member).collect_vec();
            let (share, count) = (self.share(&ways), ways.len());
            let group = Group {
                kind: kind.clone(),
                through_free,
                whole_kind: count == of_kind.len(),
                ways,
            };
            (count > 0).then(|| GroupShare {
                group,
                share,
                per_way: share.map(|x| x / count as f64),
            })
        };
        [false, true].into_iter().filter_map(group).collect()
    }

    fn by_turn(&self, ways: &[usize]) -> Vec<f64> {
        fn sums<T: Copy + std::iter::Sum>(table: &Table<T>, ways: &[usize]) -> Vec<T> {
            table.turns().map(|turn| ways.iter().map(|&way| turn[way]).sum()).collect()
        }
        let sampled = self.run.map(|run| {
            let games = sums(run.counts().table(self.ties.counting_once()), ways);
            games.into_iter().map(|games| games as f64 / run.trials() as f64).collect()
        });
        sampled.or_else(|| self.exact.map(|exact| sums(exact.shares(), ways))).unwrap_or_default()
    }

    fn share(&self, ways: &[usize]) -> Figure {
        let sampled = self.run.map(|run| match credits(run, self.ties, ways) {
            // A game may count twice here, and the record does not say how often that happened.
            credits if self.most_credits_in_a_game(ways) > 1 => {
                Figure::alone(credits as f64 / run.trials() as f64)
            }
            games => Figure::share(games, run.trials()),
        });
        let exact = self
            .exact
            .map(|exact| ways.iter().flat_map(|&way| exact.probabilities().way(way)).sum());
        Figure::new(sampled, exact)
    }

    /// One ball can finish only the ways that share its cell.
    pub(super) fn most_credits_in_a_game(&self, ways: &[usize]) -> usize {
        if self.ties != Ties::All {
            return 1;
        }
        let (size, all) = (self.game.size(), self.game.ways());
        let through =
            |cell| ways.iter().filter(|&&way| all[way].mask() & size.bit(cell) != 0).count();
        size.cells_in(self.game.numbered_cells()).map(through).max().unwrap_or(1)
    }
}

/// How often a tie rule credits any of these ways.
pub(super) fn credits(run: &Record, ties: Ties, ways: &[usize]) -> u64 {
    let counts = ways.iter().flat_map(|&way| run.counts().table(ties).way(way));
    counts.fold(0, |sum, &count| sum.saturating_add(count))
}
