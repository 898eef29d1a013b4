//! Text that is made on all threads, a block on each, and written in the order of the blocks.
//!
//! A thread fills pages and queues them. Only the earliest block's queue is being emptied, and the
//! other threads wait once theirs are full, which bounds the memory however long a block's text is.

use std::{
    collections::VecDeque,
    io::{self, Write},
    mem,
    ops::ControlFlow,
    panic,
    sync::mpsc::{SyncSender, sync_channel},
    thread,
};

use super::Simulator;
use crate::control::Control;

const BYTES_IN_A_PAGE: usize = 1 << 18;
/// With less memory than this for each thread, fewer are used.
const FEWEST_PAGES_FOR_A_THREAD: usize = 4;

/// Where a block's text goes. Writing fails once nobody will read it.
pub(crate) struct Pages<'a> {
    page: Vec<u8>,
    queue: SyncSender<Vec<u8>>,
    /// Stopped once nobody will read the text, to end work that writes nothing for long.
    pub abandoned: &'a Control,
}

impl Pages<'_> {
    /// The page to add about this many bytes to.
    pub fn room_for(&mut self, bytes: usize) -> io::Result<&mut Vec<u8>> {
        if self.page.len() + bytes > BYTES_IN_A_PAGE {
            self.flush()?;
        }
        Ok(&mut self.page)
    }
}

impl Write for Pages<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room_for(bytes.len())?.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let page = mem::replace(&mut self.page, Vec::with_capacity(BYTES_IN_A_PAGE));
        self.queue.send(page).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

impl Simulator {
    /// Has `play` make the text of each block, of which at most `memory` bytes wait at a time.
    ///
    /// `write` gets the pages in order, and may end the work. `finish` gets the result of each
    /// block whose last page has been written.
    pub(crate) fn blocks_in_order<R: Send>(
        &self,
        mut blocks: impl Iterator<Item = u64>,
        memory: usize,
        play: impl Fn(u64, &mut Pages) -> io::Result<R> + Sync,
        mut write: impl FnMut(&[u8]) -> io::Result<ControlFlow<()>>,
        mut finish: impl FnMut(R),
    ) -> io::Result<()> {
        let all_pages = memory / BYTES_IN_A_PAGE;
        let threads = (all_pages / FEWEST_PAGES_FOR_A_THREAD).clamp(1, self.threads());
        let abandoned = Control::default();
        let work = |block, queue| {
            let mut pages = Pages { page: Vec::new(), queue, abandoned: &abandoned };
            let result = play(block, &mut pages)?;
            pages.flush().map(|()| result)
        };
        thread::scope(|scope| {
            let mut write_all = || {
                let mut under_way = VecDeque::new();
                loop {
                    for block in blocks.by_ref().take(threads - under_way.len()) {
                        let (queue, pages) = sync_channel(all_pages / threads);
                        let builder = thread::Builder::new();
                        let worker = builder.spawn_scoped(scope, move || work(block, queue))?;
                        under_way.push_back((pages, worker));
                    }
                    let Some((pages, worker)) = under_way.pop_front() else { return Ok(()) };
                    for page in pages {
                        if write(&page)?.is_break() {
                            return Ok(());
                        }
                    }
                    finish(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
                }
            };
            let written = write_all();
            abandoned.stop();
            written
        })
    }
}
