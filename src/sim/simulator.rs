//! Shares the blocks of a run among rayon workers and merges their histograms.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::{
    Counts, SimdLevel,
    kernel::{PerLane, RandomBytes, kernel_for},
    stream::{Block, LANES, Purpose, blocks_of, trials_in_a_block},
};
use crate::{Game, control::Control};

/// Why a [`Simulator`] could not be made.
#[derive(Debug, thiserror::Error)]
pub enum SimulatorError {
    /// The CPU lacks the vector instructions.
    #[error("this CPU does not have {0}")]
    Unavailable(SimdLevel),
    /// The system refused to start the workers.
    #[error("cannot start the worker threads: {0}")]
    Threads(String),
}

/// The threads and vector instructions that play trials. Neither changes the counts.
#[derive(Debug)]
pub struct Simulator {
    pool: ThreadPool,
    simd: SimdLevel,
    pub(super) level: Level,
}

/// What a simulator got done.
pub(crate) struct Played {
    pub counts: Counts,
    /// The trials counted, in order. There are gaps only after a stop.
    pub trials: Vec<Range<u64>>,
}

impl Simulator {
    /// A simulator with every core and the best vector instructions.
    pub fn new() -> Result<Self, SimulatorError> {
        Self::with(None, SimdLevel::best())
    }

    /// A simulator with this many threads, or one for each core, at this level.
    pub fn with(threads: Option<NonZeroUsize>, simd: SimdLevel) -> Result<Self, SimulatorError> {
        let level = simd.proof().ok_or(SimulatorError::Unavailable(simd))?;
        let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(|error| SimulatorError::Threads(error.to_string()))?;
        Ok(Self { pool, simd, level })
    }

    /// The number of workers.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// The vector instructions in use.
    pub fn simd(&self) -> SimdLevel {
        self.simd
    }

    /// Plays and counts the trials of `seed` that have these numbers.
    ///
    /// ```
    /// use bingosim::{Game, Ties, sim::Simulator};
    ///
    /// let counts = Simulator::new()?.count(&Game::default(), 42, 0..100_000);
    /// let first_diagonal: u64 = counts.table(Ties::Fair).way(0).sum();
    /// assert!((6_200..6_800).contains(&first_diagonal));
    /// # Ok::<(), bingosim::sim::SimulatorError>(())
    /// ```
    pub fn count(&self, game: &Game, seed: u64, trials: Range<u64>) -> Counts {
        self.play(game, seed, trials, &Control::default(), None).counts
    }

    /// Runs other rayon work, such as an exact solution, on these threads alone.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.pool.install(work)
    }

    /// Hands `sink` the random bytes of one block, as a kernel reads them, until it says `false`.
    /// This is for test batteries and benchmarks, and may change with the stream version.
    #[doc(hidden)]
    pub fn raw_stream(&self, seed: u64, block: u64, mut sink: impl FnMut(&[u8]) -> bool) {
        let block = Block { seed, index: block, wanted: 0..0 };
        let mut random = RandomBytes::new(self.level, &block, Purpose::Cards);
        let mut bytes = PerLane::many(8);
        loop {
            random.fill(&mut bytes);
            if !bytes.iter().all(|bytes| sink(bytemuck::cast_slice(&bytes[..LANES]))) {
                break;
            }
        }
    }

    /// Plays `trials` from the start until they are done, `deadline` passes or `control` stops it.
    pub(crate) fn play(
        &self,
        game: &Game,
        seed: u64,
        trials: Range<u64>,
        control: &Control,
        deadline: Option<Instant>,
    ) -> Played {
        let size = trials_in_a_block(game) as u64;
        let blocks = blocks_of(game, &trials);
        // Handing blocks out in order keeps the finished trials in one range.
        let next_block = AtomicU64::new(blocks.start);
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let work = |worker: usize| {
            let mut kernel = None;
            let mut gap = None;
            // The first worker plays a block however late it is, so that every call gets on.
            while !control.is_stopped() && (worker == 0 && kernel.is_none() || !is_late()) {
                let index = next_block.fetch_add(1, Relaxed);
                if index >= blocks.end {
                    break;
                }
                let block = Block::new(game, seed, index, &trials);
                let kernel = kernel.get_or_insert_with(|| kernel_for(game, self.level));
                let reached = kernel.play(&block, control, None).max(block.wanted.start);
                control.add_played((reached - block.wanted.start) as u64);
                if reached < block.wanted.end {
                    gap = Some((index * size + reached as u64, (index + 1).saturating_mul(size)));
                }
            }
            (kernel.map(|kernel| kernel.into_counts()), gap)
        };
        // These are jobs that any idle thread may take, so several games can share the pool.
        let workers = (blocks.end - blocks.start).min(self.threads() as u64) as usize;
        let workers: Vec<_> =
            self.install(|| (0..workers).into_par_iter().with_max_len(1).map(work).collect());

        // A stop leaves a gap in each block that it cut short. These are their starts and ends.
        let mut gaps = BTreeMap::<u64, u64>::new();
        let mut counts = Counts::new(game);
        for (histogram, gap) in workers {
            if let Some(histogram) = histogram {
                counts.add(&histogram);
            }
            gaps.extend(gap);
        }
        let end = next_block.into_inner().saturating_mul(size).min(trials.end);
        let starts = [trials.start].into_iter().chain(gaps.values().copied());
        let ends = gaps.keys().copied().chain([end]);
        let trials = starts.zip(ends).map(|(start, end)| start..end).filter(|r| !r.is_empty());
        Played { counts, trials: trials.collect() }
    }
}
