//! From the bytes of a file to text, and to the rows of a small table.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use itertools::Itertools;

/// What may stand between cells. Of those that do equally well, the last is taken.
pub const SEPARATORS: [u8; 4] = *b"|\t,;";
/// How much text shows its encoding. The detector is slow, so it gets no more.
const TELLING_BYTES: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum NotText {
    #[error("expected text, found a workbook or archive; save it as CSV")]
    Archive,
    #[error("expected text, found binary data")]
    Binary { line: usize },
}

/// Whether these are the bytes of a zip file, as workbooks are, or of an old Office file.
pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Reads text in any common encoding, and makes every line end with `\n` alone.
pub fn decode(bytes: Vec<u8>) -> Result<String, NotText> {
    if is_archive(&bytes) {
        return Err(NotText::Archive);
    }
    let mut text = to_unicode(bytes);
    if memchr::memchr2(0, b'\r', text.as_bytes()).is_some() {
        if let Some(at) = memchr::memchr(0, text.as_bytes()) {
            return Err(NotText::Binary { line: line_at(&text, at) });
        }
        text = without_carriage_returns(text);
    }
    if !text.is_ascii() {
        // Files joined with `cat` have byte order marks inside, and web pages have odd spaces.
        text = text.replace(['\u{feff}', '\u{200b}'], "").replace(['\u{a0}', '\u{202f}'], " ");
    }
    text.truncate(text.trim_end_matches('\x1a').len());
    let first_line = text.lines().next().unwrap_or_default();
    if first_line.trim_matches('"').len() == "sep=;".len() && first_line.contains("sep=") {
        text.drain(..first_line.len());
    }
    Ok(text)
}

fn to_unicode(bytes: Vec<u8>) -> String {
    if let Some(encoding) = unmarked_utf16(&bytes) {
        return encoding.decode(&bytes).0.into_owned();
    }
    // Text that is UTF-8 already is not copied, since it may be most of the memory in use.
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let (bytes, valid) = (error.as_bytes(), error.utf8_error().valid_up_to());
        let end = bytes.len().min(valid + TELLING_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[valid.saturating_sub(TELLING_BYTES)..end], false);
        // A few words may fit several encodings. A western domain makes that Windows-1252.
        let guess = detector.guess(Some(b"uk"), Utf8Detection::Deny);
        guess.decode(bytes).0.into_owned()
    })
}

/// The libraries know UTF-16 only by its byte order mark, which some programs leave out. Digits
/// and Latin letters then still have a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = || bytes.chunks_exact(2).take(256);
    let mostly_zero = |side: usize| 2 * pairs().filter(|p| p[side] == 0).count() > pairs().len();
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => Some(UTF_16LE),
        (true, false) => Some(UTF_16BE),
        _ => None,
    }
}

/// A carriage return ends a line, unless it only pads a line feed, or a cell as `paste` leaves it.
/// This works in place, since a file may be most of the memory in use.
fn without_carriage_returns(text: String) -> String {
    let mut bytes = text.into_bytes();
    let has_line_feeds = bytes.contains(&b'\n');
    let mut after_each = memchr::memchr_iter(b'\r', &bytes).filter_map(|at| bytes.get(at + 1));
    let only_pads = after_each.all(|next| b"\r\n,;\t".contains(next));
    let (mut kept, mut read) = (0, 0);
    while let Some(start) = memchr::memchr(b'\r', &bytes[read..]).map(|at| read + at) {
        let end = start + bytes[start..].iter().take_while(|&&byte| byte == b'\r').count();
        let is_by_a_line_feed =
            bytes.get(end) == Some(&b'\n') || start > read && bytes[start - 1] == b'\n';
        let is_padding = has_line_feeds && (only_pads || is_by_a_line_feed);
        let stop = if is_padding { start } else { end };
        bytes[start..stop].fill(b'\n');
        bytes.copy_within(read..stop, kept);
        (kept, read) = (kept + stop - read, end);
    }
    bytes.drain(kept..read);
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// The line, from 1, that holds this byte.
pub fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1
}

/// A reader of text whose cells are parted by `separator`, and may be quoted as in CSV.
pub fn cell_reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// The line, from 1, and the trimmed cells of each row that is not empty. The separator is the one
/// that cuts the most rows into the same number of cells.
pub fn rows(bytes: Vec<u8>) -> Result<Vec<(usize, Vec<String>)>, NotText> {
    let text = decode(bytes)?;
    let cut_at = |separator| {
        let mut rows = Vec::new();
        for record in cell_reader(&text, separator).into_records().flatten() {
            // A record's position is that of the blank lines before it.
            let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
            let blank_lines = text[byte as usize..].bytes().take_while(|&byte| byte == b'\n');
            let cells = record.iter().map(|cell| cell.trim().to_owned()).collect_vec();
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push((line as usize + blank_lines.count(), cells));
            }
        }
        rows
    };
    let evenness = |rows: &Vec<(usize, Vec<String>)>| {
        let widths = rows.iter().map(|(_, cells)| cells.len()).filter(|&width| width > 1);
        widths.counts().into_values().max()
    };
    Ok(SEPARATORS.into_iter().map(cut_at).max_by_key(evenness).unwrap_or_default())
}
