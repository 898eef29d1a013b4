//! Which trials are behind a summary.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    record::{Part, Record, Shard},
    sim::STREAM_VERSION,
};

/// The trials behind a summary, and what it takes to play them again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The trials played.
    pub trials: u64,
    /// The trials asked for, which are more if the run is unfinished.
    pub trials_asked: u64,
    /// Each seed, with the shortest run or shard of it that holds all that was played.
    pub parts: Vec<Part>,
    /// Which shard this is, if it is one.
    pub shard: Option<Shard>,
    /// Whether some trials of `parts` have not been played.
    pub has_gaps: bool,
    /// Whether some trials came from another version of the random stream.
    pub has_other_stream: bool,
}

impl Run {
    pub(super) fn of(record: &Record) -> Self {
        let shortest = |asked: &Part| {
            let played = record.covered().iter().rfind(|played| played.seed == asked.seed)?;
            Some(Part {
                end: if record.shard().is_some() { asked.end } else { played.end },
                ..*asked
            })
        };
        let parts = record.asked().iter().filter_map(shortest).collect_vec();
        Self {
            trials: record.trials(),
            trials_asked: record.trials_asked(),
            has_gaps: parts.iter().map(|part| part.end - part.start).sum::<u64>() > record.trials(),
            parts,
            shard: record.shard(),
            has_other_stream: record.covered().iter().any(|part| part.stream != STREAM_VERSION),
        }
    }

    /// The seed, unless several are pooled.
    pub fn seed(&self) -> Option<u64> {
        self.parts.iter().exactly_one().ok().map(|part| part.seed)
    }
}
