//! Sets of trials, as ranges of the trials of each seed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Some consecutive trials of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RunPart {
    /// The seed.
    pub seed: u64,
    /// The first trial, counting from 0.
    pub start: u64,
    /// One past the last trial.
    pub end: u64,
    /// The [version of the stream](crate::sim::STREAM_VERSION) that plays them.
    pub stream: u32,
}

impl RunPart {
    pub(super) fn new(seed: u64, trials: Range<u64>) -> Self {
        Self { seed, start: trials.start, end: trials.end, stream: crate::sim::STREAM_VERSION }
    }

    /// The numbers of the trials.
    pub fn trials(&self) -> Range<u64> {
        self.start..self.end
    }

    /// The trials that this shares with a part that is not before it. Streams do not matter, as a
    /// later one may reuse the bits of an earlier one.
    pub(super) fn overlap(&self, later: &Self) -> Option<Self> {
        let shared = Self { end: self.end.min(later.end), ..*later };
        (self.seed == later.seed && shared.start < shared.end).then_some(shared)
    }
}

pub(super) fn count(parts: &[RunPart]) -> u64 {
    parts.iter().fold(0, |sum, part| sum.saturating_add(part.end.saturating_sub(part.start)))
}

/// Sorts parts and joins those of one seed and stream that touch.
pub(super) fn tidy(parts: &mut Vec<RunPart>) {
    parts.sort_unstable();
    parts.dedup_by(|next, kept| {
        let joins = (kept.seed, kept.stream) == (next.seed, next.stream) && next.start <= kept.end;
        if joins {
            kept.end = kept.end.max(next.end);
        }
        joins
    });
}

/// The trials of `parts` that are not in `taken`, which must be sorted and must not overlap.
pub(super) fn without(parts: &[RunPart], taken: &[RunPart]) -> Vec<RunPart> {
    let mut left = Vec::new();
    for part in parts {
        let first =
            taken.partition_point(|taken| (taken.seed, taken.end) <= (part.seed, part.start));
        let cuts = taken[first..].iter().take_while(|t| t.seed == part.seed && t.start < part.end);
        let mut start = part.start;
        for cut in cuts {
            left.push(RunPart::new(part.seed, start..cut.start));
            start = cut.end;
        }
        left.push(RunPart::new(part.seed, start..part.end));
    }
    left.retain(|part| part.start < part.end);
    left
}

/// One of the equal, contiguous pieces into which a run is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which piece, from 0.
    pub index: u64,
    /// How many pieces there are.
    pub count: u64,
    /// The trials of all pieces together.
    pub total: u64,
}

impl Shard {
    /// Whether there is such a piece, and each piece has a trial. A record holds no other shard.
    pub(super) fn is_possible(&self) -> bool {
        self.index < self.count && self.count <= self.total
    }

    pub(super) fn trials(&self) -> Range<u64> {
        let start =
            |index| (u128::from(self.total) * u128::from(index) / u128::from(self.count)) as u64;
        start(self.index)..start(self.index + 1)
    }

    /// The index of the piece of the same split that holds `trial`.
    pub fn index_of(&self, trial: u64) -> u64 {
        let scaled = (u128::from(trial) + 1) * u128::from(self.count);
        scaled.saturating_sub(1).checked_div(self.total.into()).unwrap_or(0) as u64
    }
}
