//! A row of CSV for every trial, made on all threads and written in order.
//!
//! Each block has a thread. A kernel counts the block and says which card each trial credits, and
//! the replay then plays that card alone. The rows wait in a queue until earlier blocks are written.

mod rows;

use std::{
    collections::VecDeque,
    io::{self, Write},
    ops::Range,
    sync::mpsc::{SyncSender, sync_channel},
    thread,
    time::Instant,
};

pub use self::rows::TraceWriter;
use super::{
    Control, Counts, Simulator,
    kernel::kernel_for,
    replay::BlockReplay,
    stream::{Block, blocks_of},
};
use crate::Game;

const BYTES_IN_A_PAGE: usize = 1 << 18;
/// A page ends when it has less room than this, so that it seldom has to grow.
const ROOM_FOR_A_ROW: usize = 1 << 12;
/// A thread waits once it is 64 MB ahead of the writer. A block of a usual game is less.
const PAGES_IN_A_QUEUE: usize = 250;

/// The rows of some trials that follow one another.
struct Page {
    text: Vec<u8>,
    trials: u64,
}

/// The work of tracing some trials of a seed.
pub(crate) struct Tracer<'a> {
    pub game: &'a Game,
    pub seed: u64,
    pub trials: Range<u64>,
    pub simulator: &'a Simulator,
    pub control: &'a Control,
}

impl Tracer<'_> {
    /// Writes the trials from the first on, until they are done, `deadline` passes or the control
    /// stops it. Returns the counts of those written, which are at least one.
    pub fn write(&self, out: &mut dyn Write, deadline: Option<Instant>) -> io::Result<Counts> {
        let abandoned = Control::default();
        let (mut counts, end) = thread::scope(|scope| {
            let written = self.write_blocks(scope, &abandoned, out, deadline);
            abandoned.stop();
            written
        })?;
        // The kernel of the last block may have counted more than was written.
        let uncounted = self.trials.start + counts.trials()..end;
        counts.add(&self.simulator.count(self.game, self.seed, uncounted));
        Ok(counts)
    }

    /// Returns the counts of the blocks that it saw to their end, and the first trial not written.
    fn write_blocks<'scope>(
        &'scope self,
        scope: &'scope thread::Scope<'scope, '_>,
        abandoned: &'scope Control,
        out: &mut dyn Write,
        deadline: Option<Instant>,
    ) -> io::Result<(Counts, u64)> {
        let (mut counts, mut end) = (Counts::new(self.game), self.trials.start);
        let (mut blocks, mut under_way) = (blocks_of(self.game, &self.trials), VecDeque::new());
        loop {
            for index in blocks.by_ref().take(self.simulator.threads() - under_way.len()) {
                let (sender, pages) = sync_channel(PAGES_IN_A_QUEUE);
                let work = move || self.trace_block(index, &sender, abandoned);
                under_way.push_back((pages, thread::Builder::new().spawn_scoped(scope, work)?));
            }
            let Some((pages, worker)) = under_way.pop_front() else { return Ok((counts, end)) };
            for Page { text, trials } in pages {
                out.write_all(&text)?;
                self.control.add_played(trials);
                end += trials;
                if self.control.is_stopped() || deadline.is_some_and(|at| Instant::now() >= at) {
                    return Ok((counts, end));
                }
            }
            let counted = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            counts.add(&counted.expect("no block is abandoned before this returns"));
        }
    }

    /// Sends the rows of a block and returns its counts, unless the writer has gone.
    fn trace_block(
        &self,
        index: u64,
        pages: &SyncSender<Page>,
        abandoned: &Control,
    ) -> Option<Counts> {
        let block = Block::new(self.game, self.seed, index, &self.trials);
        let (mut kernel, mut credited) = (kernel_for(self.game, self.simulator.level), Vec::new());
        if kernel.play(&block, abandoned, Some(&mut credited)) < block.wanted.end {
            return None;
        }
        credited.resize(block.wanted.end, 0);

        let mut replay = BlockReplay::new(self.game, &block);
        let trials = credited.iter().map(|&card| replay.play_only(card));
        let mut trials = trials.skip(block.wanted.start).peekable();
        while trials.peek().is_some() {
            let mut page = Page { text: Vec::with_capacity(BYTES_IN_A_PAGE), trials: 0 };
            for trial in &mut trials {
                rows::push_row(&mut page.text, self.game, &trial);
                page.trials += 1;
                if page.text.len() + ROOM_FOR_A_ROW > BYTES_IN_A_PAGE || self.control.is_stopped() {
                    break;
                }
            }
            pages.send(page).ok()?;
        }
        Some(kernel.into_counts())
    }
}
