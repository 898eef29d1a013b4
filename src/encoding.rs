//! From the bytes of a file to text, to the rows of a small table, and to whole numbers.

use std::str::Utf8Error;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use itertools::Itertools;

/// What may stand between cells. Of those that do equally well, the last is taken, since words
/// have commas inside them more often than the other signs.
pub const SEPARATORS: [u8; 4] = *b",|\t;";
/// The detector is slow, so it gets only this much beyond the first byte that is not UTF-8.
const TELLING_BYTES: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum NotText {
    #[error("expected text, found a workbook or archive; save it as CSV")]
    Archive,
    #[error(
        "expected text, found binary data or UTF-16 without a byte order mark; save it as UTF-8"
    )]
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
    // Text that is UTF-8 already is not copied, since it may be most of the memory in use.
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        // A byte order mark overrules the encoding that is asked to decode.
        detected(bytes, error.utf8_error()).decode(bytes).0.into_owned()
    })
}

fn detected(bytes: &[u8], fault: Utf8Error) -> &'static Encoding {
    let end = bytes.len().min(fault.valid_up_to() + TELLING_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

/// The name of the encoding in which a file is read, such as `windows-1250`, unless it is Unicode.
/// Nothing in the file states it, so the user should be told.
pub fn legacy_encoding(bytes: &[u8]) -> Option<&'static str> {
    if is_archive(bytes) || Encoding::for_bom(bytes).is_some() {
        return None;
    }
    Some(detected(bytes, str::from_utf8(bytes).err()?).name())
}

/// A carriage return ends a line, unless it only pads a line feed, or a cell as `paste` leaves it.
/// This works in place, since a file may be most of the memory in use.
fn without_carriage_returns(text: String) -> String {
    let mut bytes = text.into_bytes();
    let has_line_feeds = bytes.contains(&b'\n');
    let mut after_each = memchr::memchr_iter(b'\r', &bytes).filter_map(|at| bytes.get(at + 1));
    let only_pads = after_each.all(|next| b"\r\n,;\t".contains(next));
    let mut kept = 0;
    let mut read = 0;
    while let Some(start) = memchr::memchr(b'\r', &bytes[read..]).map(|at| read + at) {
        let end = start + bytes[start..].iter().take_while(|&&byte| byte == b'\r').count();
        let is_by_a_line_feed =
            bytes.get(end) == Some(&b'\n') || start > read && bytes[start - 1] == b'\n';
        let is_padding = has_line_feeds && (only_pads || is_by_a_line_feed);
        let stop = if is_padding { start } else { end };
        bytes[start..stop].fill(b'\n');
        bytes.copy_within(read..stop, kept);
        kept += stop - read;
        read = end;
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

/// The line, from 1, on which the reader's next row starts, and whether blank lines come before it.
pub fn next_row(reader: &csv::Reader<&[u8]>, text: &str) -> (usize, bool) {
    let position = reader.position();
    let rest = text[position.byte() as usize..].bytes();
    let blank_lines = rest.take_while(|&byte| byte == b'\n').count();
    (position.line() as usize + blank_lines, blank_lines > 0)
}

/// The line, from 1, and the trimmed cells of each row that is not empty. The separator is the one
/// that cuts the most rows into the same number of cells.
pub fn rows(bytes: Vec<u8>) -> Result<Vec<(usize, Vec<String>)>, NotText> {
    let text = decode(bytes)?;
    let tables = SEPARATORS.into_iter().map(|separator| rows_cut_at(separator, &text));
    let evenest = tables.max_by_key(|rows| {
        let widths = rows.iter().map(|(_, cells)| cells.len()).filter(|&width| width > 1);
        widths.counts().into_values().max()
    });
    Ok(evenest.unwrap_or_default())
}

/// The [`rows`] of a text whose separator is known.
pub fn rows_cut_at(separator: u8, text: &str) -> Vec<(usize, Vec<String>)> {
    let mut reader = cell_reader(text, separator);
    let mut record = csv::StringRecord::new();
    let mut rows = Vec::new();
    loop {
        let (line, _) = next_row(&reader, text);
        // Text in memory, split at an ASCII sign, cannot fail to read.
        if !reader.read_record(&mut record).unwrap_or(false) {
            return rows;
        }
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect_vec();
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push((line, cells));
        }
    }
}

/// Reads `7`, `07`, `7.0`, `7.0e+00`, `7E+00` or `"7"`. `7.000` and `7,000` may mean thousands, and
/// `7.` or `7,` may count the lines of a list, so those are refused.
pub fn whole_number(word: &str) -> Option<u32> {
    let word = word.trim_matches(['"', '\'']);
    let (digits, power) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let power = power.parse().ok()?;
    let Some((whole, decimals)) = digits.split_once(['.', ',']) else {
        // `7E3` and `1e5` are likelier to be codes than numbers.
        return match &word[digits.len()..] {
            "" | "E+00" | "e+00" => digits.parse().ok(),
            "E+01" | "e+01" => format!("{digits}0").parse().ok(),
            _ => None,
        };
    };
    // With fewer decimals than the power, a spreadsheet has rounded the number.
    let (moved, zeros) = decimals.split_at_checked(power)?;
    let is_unclear = digits == word && matches!(zeros.len(), 0 | 3);
    if is_unclear || zeros.bytes().any(|digit| digit != b'0') {
        return None;
    }
    format!("{whole}{moved}").parse().ok()
}
