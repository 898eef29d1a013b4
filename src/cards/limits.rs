//! How much is read before a file is refused. `docs/inputs.md` lists these.

use super::ReadError;
use crate::encoding::line_at;

/// The most bytes in a file of cards, boards or calls.
pub const MAX_FILE_BYTES: u64 = 2_000_000_000;
/// Enough of a file to tell whether the rest is worth reading.
pub const START_BYTES: usize = 1 << 21;

pub const MAX_DECK_LINE: usize = 1_000_000;
pub const MAX_BOARD_LINE: usize = 16_000_000;
pub const MAX_BOARD_CELLS: usize = 4_000_000;
pub const MAX_FIELDS: usize = 10_000;
/// The most lines in a row that are not cards.
pub const MAX_HEADINGS: usize = 10_000;
pub const MAX_NESTING: usize = 32;
/// The most keys, words and lists in one list.
pub const MAX_VALUES: usize = 256_000_000;
pub const MAX_STORED_BYTES: usize = 1_000_000_000;
/// A million cards unpack to about 1 GB as `.xlsx`, and 3 GB as `.ods`.
#[cfg(feature = "workbooks")]
pub const MAX_UNPACKED_BYTES: u128 = 8_000_000_000;
pub const MAX_LABEL: usize = 1000;

/// Refuses a line of over `most` bytes. It jumps that far each time, so it costs next to nothing.
pub fn check_lines(text: &str, most: usize) -> Result<(), ReadError> {
    let mut start = 0;
    while let Some(stretch) = text.as_bytes().get(start..=start + most) {
        let Some(end) = memchr::memrchr(b'\n', stretch) else {
            let cause =
                format!("expected the line to end within {} MB, the limit", most / 1_000_000);
            return Err(ReadError::on_line(line_at(text, start), cause));
        };
        start += end + 1;
    }
    Ok(())
}

/// About the first `bytes` bytes of a text.
pub fn start_of(text: &str, bytes: usize) -> &str {
    (bytes..bytes + 4).find_map(|end| text.get(..end)).unwrap_or(text)
}

/// What is wrong with the start of a file, unless that may come from where it was cut.
pub fn unless_cut<T>(start: &[u8], read: Result<T, ReadError>) -> Result<(), ReadError> {
    let halfway = memchr::memchr_iter(b'\n', start).count() / 2;
    match read {
        Err(error) if error.line().is_some_and(|line| line <= halfway.max(1)) => Err(error),
        _ => Ok(()),
    }
}
