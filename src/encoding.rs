//! From the bytes of a file to text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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

/// Reads UTF-8, UTF-16 or Windows-1252 text, and makes every line end with `\n` alone.
pub fn decode(bytes: Vec<u8>) -> Result<String, NotText> {
    if is_archive(&bytes) {
        return Err(NotText::Archive);
    }
    let mut text = match Encoding::for_bom(&bytes).map(|(encoding, _)| encoding).or(utf16(&bytes)) {
        Some(encoding) if encoding != UTF_8 => encoding.decode(&bytes).0.into_owned(),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    };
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

/// Digits in UTF-16 have a zero in every other byte, even without a byte order mark.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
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
