//! Adds records together.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{MAX_TRIALS, Record, RunPart, parts};
use crate::Ties;

/// Why records cannot be added. Records are named by their place in the input, from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum MergeError {
    #[error("there is nothing to merge")]
    Empty,
    #[error("they have different rules: {} and {}", rules[0], rules[1])]
    Rules { records: [usize; 2], rules: [String; 2] },
    #[error("they have different tie rules, {} and {}", ties[0], ties[1])]
    Ties { records: [usize; 2], ties: [Ties; 2] },
    #[error(
        "both hold trials {} to {} of seed {}, which would count twice",
        shared.start, shared.end - 1, shared.seed
    )]
    Overlap { records: [usize; 2], shared: RunPart },
    #[error("together the runs have more than 1e18 trials")]
    TooManyTrials,
}

impl MergeError {
    /// The two records that conflict.
    pub fn records(&self) -> Option<[usize; 2]> {
        match *self {
            Self::Rules { records, .. }
            | Self::Ties { records, .. }
            | Self::Overlap { records, .. } => Some(records),
            Self::Empty | Self::TooManyTrials => None,
        }
    }
}

impl Record {
    /// Adds records of one game. Shards join up, and runs with different seeds are pooled.
    ///
    /// The result asks for the whole of each run that it has a piece of, so shards that were left
    /// out are [`missing`](Self::missing). Without `ties`, the records must agree on a tie rule.
    pub fn merge(
        records: impl IntoIterator<Item = Self>,
        ties: Option<Ties>,
    ) -> Result<Self, MergeError> {
        let mut records = records.into_iter();
        let mut sum = records.next().ok_or(MergeError::Empty)?;
        // Each part that was played, with the place of the record that holds it.
        let mut owners: Vec<(RunPart, usize)> = sum.covered.iter().map(|&part| (part, 0)).collect();
        let mut ends = BTreeMap::from_iter(sum.ends_of_whole_runs());
        let mut trials = sum.trials();
        let mut several = false;

        for (record, place) in records.zip(1..) {
            if record.game != sum.game {
                let rules = [&sum, &record].map(|record| record.game.name_with_cards());
                return Err(MergeError::Rules { records: [0, place], rules });
            } else if ties.is_none() && record.ties != sum.ties {
                return Err(MergeError::Ties {
                    records: [0, place],
                    ties: [sum.ties, record.ties],
                });
            }
            trials += record.trials();
            if trials > MAX_TRIALS {
                return Err(MergeError::TooManyTrials);
            }
            for (seed, end) in record.ends_of_whole_runs() {
                ends.entry(seed).and_modify(|last| *last = end.max(*last)).or_insert(end);
            }
            owners.extend(record.covered.iter().map(|&part| (part, place)));
            sum.add(&record.counts, [], record.time_spent);
            several = true;
        }

        owners.sort_unstable();
        for (&(part, first), &(next, second)) in owners.iter().tuple_windows() {
            if let Some(shared) = part.overlap(&next) {
                return Err(MergeError::Overlap { records: [first, second], shared });
            }
        }
        if several {
            sum.shard = None;
            sum.asked = ends.into_iter().map(|(seed, end)| RunPart::new(seed, 0..end)).collect();
            sum.covered = owners.into_iter().map(|(part, _)| part).collect();
            parts::tidy(&mut sum.covered);
        }
        sum.ties = ties.unwrap_or(sum.ties);
        if sum.trials_asked() > MAX_TRIALS { Err(MergeError::TooManyTrials) } else { Ok(sum) }
    }

    /// Each seed, with the trials that its run has in all. A shard asks for only some of them.
    fn ends_of_whole_runs(&self) -> impl Iterator<Item = (u64, u64)> {
        self.asked.iter().map(|part| (part.seed, self.shard.map_or(part.end, |shard| shard.total)))
    }
}
