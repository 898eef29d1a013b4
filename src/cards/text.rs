//! From bytes to text, and from words to numbers.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ReadError;

/// Reads UTF-8, UTF-16 or Windows-1252 text, and makes every line end with `\n` alone.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, ReadError> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(ReadError::new("expected text, found a workbook or archive; save it as CSV"));
    }
    let mut text = match Encoding::for_bom(&bytes).map(|(encoding, _)| encoding).or(utf16(&bytes)) {
        Some(encoding) if encoding != UTF_8 => encoding.decode(&bytes).0.into_owned(),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    };
    if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        return Err(ReadError::at(line_at(&text, at), "expected text, found binary data"));
    }
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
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

/// Works in place, since a file may be most of the memory in use.
fn without_carriage_returns(text: String) -> String {
    let mut bytes = text.into_bytes();
    let ends_lines = !bytes.contains(&b'\n');
    bytes.retain_mut(|byte| {
        if ends_lines && *byte == b'\r' {
            *byte = b'\n';
        }
        *byte != b'\r'
    });
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// The line, from 1, that holds this byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1
}

/// Reads `7`, `07`, `7.0`, `7.0e+00` or `"7"`. `7.000` and `7,000` may mean thousands, so they are
/// refused.
pub(super) fn number(word: &str) -> Option<u32> {
    word.parse().ok().or_else(|| {
        let word = word.trim_matches(['"', '\'']);
        let (whole, zeros) = word.split_once(['.', ',']).unwrap_or((word, ""));
        if let Some((digits, power)) = zeros.split_once(['e', 'E']) {
            // With fewer digits than the power, a spreadsheet has rounded the number.
            let (digits, zeros) = digits.split_at_checked(power.parse().ok()?)?;
            return format!("{whole}{digits}")
                .parse()
                .ok()
                .filter(|_| zeros.bytes().all(|z| z == b'0'));
        }
        let is_whole = zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0');
        whole.parse().ok().filter(|_| is_whole)
    })
}

/// A word from a file, made short and safe to show.
pub(super) fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(24).collect();
    format!("{shown:?}{}", if shown.len() < word.len() { "..." } else { "" })
}
