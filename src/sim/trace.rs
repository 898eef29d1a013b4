//! A row of CSV for every trial.
//!
//! A kernel counts a block and says which card each trial credits. The replay then plays that card
//! alone, to show its numbers and the draw.

use std::{
    io::{self, Write},
    ops::{ControlFlow, Range},
    sync::LazyLock,
    time::Instant,
};

use super::{
    Counts, Pages, Simulator, Trial,
    kernel::kernel_for,
    replay::BlockReplay,
    stream::{Block, blocks_of},
};
use crate::{Game, MAX_BALLS, control::Control};

/// The first line of a trace.
pub const TRACE_HEADER: &str = "trial,turn,locations,board,card,draws\n";

/// The rows of a whole block of a usual game take less, so its thread need not wait.
const MEMORY_FOR_A_THREAD: usize = 64 << 20;
/// Few rows are longer.
const BYTES_IN_A_ROW: usize = 1 << 12;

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
        let mut counts = Counts::new(self.game);
        let mut end = self.trials.start;
        let write_page = |page: &[u8]| {
            out.write_all(page)?;
            let rows = memchr::memchr_iter(b'\n', page).count() as u64;
            self.control.add_played(rows);
            end += rows;
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if self.control.is_stopped() || is_late {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        };
        self.simulator.blocks_in_order(
            blocks_of(self.game, &self.trials),
            MEMORY_FOR_A_THREAD.saturating_mul(self.simulator.threads()),
            |index, pages| self.trace_block(index, pages),
            write_page,
            |block| counts.add(&block),
        )?;
        // The last block may have been written only in part.
        let uncounted = self.trials.start + counts.trials()..end;
        counts.add(&self.simulator.count(self.game, self.seed, uncounted));
        Ok(counts)
    }

    /// Writes the rows of a block, and returns its counts.
    fn trace_block(&self, index: u64, pages: &mut Pages) -> io::Result<Counts> {
        let block = Block::new(self.game, self.seed, index, &self.trials);
        let mut kernel = kernel_for(self.game, self.simulator.level);
        let mut credited = Vec::new();
        if kernel.play(&block, pages.abandoned, Some(&mut credited)) < block.wanted.end {
            return Err(io::ErrorKind::Interrupted.into());
        }
        credited.resize(block.wanted.end, 0);

        let mut replay = BlockReplay::new(self.game, &block);
        for trial in credited.iter().map(|&card| replay.play_only(card)).skip(block.wanted.start) {
            push_row(pages.room_for(BYTES_IN_A_ROW)?, self.game, &trial);
        }
        Ok(kernel.into_counts())
    }
}

/// A location is one word and the rest is numbers, so no field needs quotes.
fn push_row(text: &mut Vec<u8>, game: &Game, trial: &Trial) {
    for number in [trial.index, trial.draws.len() as u64] {
        text.extend(itoa::Buffer::new().format(number).as_bytes());
        text.push(b',');
    }
    for &way in &trial.ways {
        text.extend(game.ways()[way].location().as_bytes());
        text.push(b' ');
    }
    text.pop();
    text.extend(b",0x");
    let places = (0..=(trial.board | 1).ilog2() / 4).rev();
    let digits = places.map(|place| (trial.board >> (4 * place)) as usize % 16);
    text.extend(digits.map(|digit| b"0123456789abcdef"[digit]));
    text.push(b',');
    push_balls(text, &trial.card);
    text.push(b',');
    push_balls(text, &trial.draws);
    text.push(b'\n');
}

/// Most of a row is balls. Each copies a whole entry of a table, and the next overwrites what was
/// too much, since a branch on a ball's length could not be predicted.
fn push_balls(text: &mut Vec<u8>, balls: &[u16]) {
    let mut end = text.len();
    text.resize(end + 8 * balls.len(), 0);
    let room = &mut text[..];
    let spellings = &SPELLINGS[..];
    for &ball in balls {
        let (bytes, len) = spellings[usize::from(ball)];
        room[end..end + 8].copy_from_slice(&bytes);
        end += usize::from(len);
    }
    text.truncate(end - 1);
}

/// Each ball's digits and then spaces, and its length with one of those.
static SPELLINGS: LazyLock<Vec<([u8; 8], u8)>> = LazyLock::new(|| {
    let spell = |ball: usize| {
        let digits = ball.to_string();
        let mut bytes = [b' '; 8];
        bytes[..digits.len()].copy_from_slice(digits.as_bytes());
        (bytes, digits.len() as u8 + 1)
    };
    (0..=MAX_BALLS).map(spell).collect()
});
