//! Reads rows of numbers, and grids of such rows between blank lines.

use itertools::Itertools;

use crate::cards::{ReadError, limits::MAX_BOARD_CELLS, words::quoted};
use crate::encoding::{line_at, whole_number};

/// A place in a text of rows of numbers.
#[derive(Clone, Debug)]
pub(super) struct Grids<'t> {
    text: &'t str,
    at: usize,
}

/// What each byte adds to a number of two digits, as its first and as its second. A byte that does
/// not belong there adds 100.
const TWO_DIGITS: [[u32; 2]; 256] = {
    let mut worth = [[100; 2]; 256];
    worth[b' ' as usize][0] = 0;
    let mut digit = 0;
    while digit < 10 {
        worth[(b'0' as u32 + digit) as usize] = [10 * digit, digit];
        digit += 1;
    }
    worth
};

fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b',' | b'\t' | b';' | b'\x0c')
}

/// The cells of a line. It has one kind of separator, so a comma in `1,5;2` or `1,000 2` is part
/// of a number.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_ascii() && is_gap(c as u8);
    let mut line = line.trim_matches(is_gap);
    while let Some(rest) = line.strip_prefix("\"\"").or(line.strip_suffix("\"\"")) {
        line = rest.trim_matches(is_gap);
    }
    let has_bare_space = || line.split(',').any(|word| word.trim().contains([' ', '\t']));
    let separators = match line.contains(';') {
        true => [';'; 2],
        false if has_bare_space() => [' ', '\t'],
        false => [','; 2],
    };
    let is_padding =
        move |word: &&str| word.is_empty() && (separators[0] == ' ' || line.is_empty());
    line.split(separators)
        .map(move |word| word.trim_matches(is_gap))
        .filter(move |word| !is_padding(word))
}

/// The first number whose comma may mark thousands: `1,000, 2,000` or `7,1,000`, not `007,001`.
fn thousands(line: &str) -> Option<String> {
    let words = line.trim().split(',');
    let has_spaces = line.contains(", ");
    let is_padded = words.clone().all(|word| word.len() >= 3 || word.is_empty());
    let (before, group) = words.tuple_windows().find(|(_, group)| {
        let has_three_digits = group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        has_three_digits && (has_spaces || group.starts_with('0') && !is_padded)
    })?;
    Some(format!("{},{group}", before.trim()))
}

impl<'t> Grids<'t> {
    pub fn new(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn error_at(&self, offset: usize, problem: impl std::fmt::Display) -> ReadError {
        ReadError::on_line(line_at(self.text, offset), problem)
    }

    /// Moves to the next word, and says whether there is one.
    pub fn skip_blanks(&mut self) -> bool {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().take_while(|&&byte| is_gap(byte)).count();
        self.at < self.text.len()
    }

    /// Moves past the next blank line, or to the end.
    pub fn skip_to_next_grid(&mut self) {
        let mut lines = self.text.as_bytes()[self.at..].split_inclusive(|&byte| byte == b'\n');
        self.at += lines.next().map_or(0, <[u8]>::len);
        self.at +=
            lines.take_while(|l| !l.iter().all(|&b| is_gap(b))).map(<[u8]>::len).sum::<usize>();
    }

    /// Appends the numbers of one line, and says how many there were.
    #[inline]
    pub fn read_row(&mut self, numbers: &mut Vec<u32>) -> Result<usize, ReadError> {
        let bytes = self.text.as_bytes();
        let before = numbers.len();
        let byte_at = |at: usize| bytes.get(at).copied().unwrap_or(b'\n');
        let mut at = self.at;
        loop {
            let word = at;
            let mut value = 0_u32;
            while let digit @ b'0'..=b'9' = byte_at(at) {
                value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
                at += 1;
            }
            let next = byte_at(at);
            if !matches!(next, b' ' | b'\n') || at - word > 9 {
                numbers.truncate(before);
                return self.read_row_slowly(numbers);
            } else if at > word {
                numbers.push(value);
            }
            at += 1;
            if next == b'\n' {
                self.at = at.min(bytes.len());
                return Ok(numbers.len() - before);
            }
        }
    }

    /// Takes any separator and any spelling of a number.
    fn read_row_slowly(&mut self, numbers: &mut Vec<u32>) -> Result<usize, ReadError> {
        let line = self.text[self.at..].split_inclusive('\n').next().unwrap_or_default();
        let before = numbers.len();
        for word in words(line) {
            let Some(number) = whole_number(word) else {
                let found = if word.is_empty() { "an empty cell".into() } else { quoted(word) };
                let problem =
                    format!("expected a whole number from 0 to {}, found {found}", u32::MAX);
                return Err(self.error_at(self.at, problem));
            };
            numbers.push(number);
        }
        if let Some(word) = thousands(line) {
            let problem = format!(
                "expected numbers without commas for thousands: {} is either one number or two",
                quoted(&word)
            );
            return Err(self.error_at(self.at, problem));
        }
        self.at += line.len();
        Ok(numbers.len() - before)
    }

    /// Reads a whole board at once, if its numbers stand in columns two digits wide, as they do in
    /// most files. With no branch for each byte, that is several times as fast as [`Self::read_grid`].
    #[inline(always)]
    pub fn read_aligned_grid(&mut self, cols: usize, numbers: &mut [u32]) -> bool {
        let bytes = self.text.as_bytes();
        // The space before a first number of one digit has been skipped.
        let start = self.at - usize::from(self.at > 0 && bytes[self.at - 1] == b' ');
        let end = start + 3 * numbers.len();
        let Some(board) = bytes.get(start..end) else { return false };
        let mut is_aligned = bytes.get(end).is_none_or(|&next| next == b'\n');
        let lines = board.as_chunks().0.chunks_exact(cols);
        for (row, line) in numbers.chunks_exact_mut(cols).zip(lines) {
            for (col, (number, &[tens, units, after])) in row.iter_mut().zip(line).enumerate() {
                *number = TWO_DIGITS[usize::from(tens)][0] + TWO_DIGITS[usize::from(units)][1];
                is_aligned &=
                    (*number < 100) & (after == if col + 1 == cols { b'\n' } else { b' ' });
            }
            if !is_aligned {
                return false;
            }
        }
        self.at = end;
        true
    }

    /// Reads the rows up to the next blank line into `numbers`, and gives `(rows, columns)`. They
    /// must match `shape`, if that is known.
    pub fn read_grid(
        &mut self,
        shape: Option<(usize, usize)>,
        numbers: &mut Vec<u32>,
    ) -> Result<(usize, usize), ReadError> {
        numbers.clear();
        let mut rows = 0;
        let mut cols = shape.map(|(_, cols)| cols);
        let mut last_row = self.at;
        loop {
            let start = self.at;
            let found = self.read_row(numbers)?;
            let expected = *cols.get_or_insert(found);
            match shape {
                Some((height, _)) if found == 0 && (1..height).contains(&rows) => {
                    let problem =
                        format!("expected {height} rows as on the first board, found {rows}");
                    return Err(self.error_at(last_row, problem));
                }
                _ if found == 0 => return Ok((rows, expected)),
                Some((height, _)) if rows == height => {
                    let problem =
                        format!("expected a blank line after {height} rows, as on the first board");
                    return Err(self.error_at(start, problem));
                }
                _ if found != expected => {
                    let problem =
                        format!("expected {expected} numbers as in the first row, found {found}");
                    return Err(self.error_at(start, problem));
                }
                _ if numbers.len() > MAX_BOARD_CELLS => {
                    let problem =
                        format!("expected at most {MAX_BOARD_CELLS} cells on a board, the limit");
                    return Err(self.error_at(start, problem));
                }
                _ => rows += 1,
            }
            last_row = start;
        }
    }
}
