//! Numbers and names for people.

use std::{ffi::OsStr, fmt::Display, time::Duration};

use bingosim::record::Shard;
use indicatif::{HumanCount, HumanFloatCount};
use itertools::Itertools;

pub fn count(count: u64) -> String {
    HumanCount(count).to_string()
}

/// `1 card` or `1,000 cards`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `, shard 0/8`, or nothing for a whole run.
pub fn shard_clause(shard: Option<Shard>) -> String {
    shard.map(|shard| format!(", shard {}/{}", shard.index, shard.count)).unwrap_or_default()
}

/// `1e8`, `25e6` or `1234`, which `--trials` reads back.
pub fn power(number: u64) -> String {
    let digits = number.to_string();
    let leading = digits.trim_end_matches('0');
    match digits.len() - leading.len() {
        zeros @ 3.. => format!("{leading}e{zeros}"),
        _ => digits,
    }
}

/// The decimals that show `digits` significant digits of `value`.
pub fn decimals(value: f64, digits: i32) -> usize {
    if value == 0.0 { 0 } else { (digits - 1 - value.abs().log10().floor() as i32).max(0) as usize }
}

/// The nearest number with so many significant digits. Decimal arithmetic gets that right where
/// multiplying by a power of ten would not.
pub fn rounded(value: f64, digits: i32) -> f64 {
    format!("{value:.0$e}", digits as usize - 1).parse().unwrap_or(value)
}

/// `-1,234.5`, with no zeros at the end of its decimals.
pub fn grouped(value: f64, decimals: usize) -> String {
    format!("{:.decimals$}", HumanFloatCount(value))
}

pub fn significant(value: f64, digits: i32) -> String {
    match value.abs() {
        0.0 | 1e-5..1e15 => format!("{value:.0$}", decimals(value, digits)),
        _ => format!("{value:.0$e}", digits as usize - 1),
    }
}

/// `152 M`.
pub fn rate(value: f64) -> String {
    let units = [(1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (size, unit) = units.into_iter().find(|(size, _)| value >= *size).unwrap_or((1.0, ""));
    significant(value / size, 3) + unit
}

pub fn duration(time: Duration) -> String {
    let units =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
    let seconds = time.as_secs_f64();
    let fitting = units.into_iter().find(|(size, _)| seconds >= 2.0 * size);
    let (size, unit) = fitting.unwrap_or(if seconds < 0.1 { (0.001, "ms") } else { (1.0, "s") });
    format!("{} {unit}", significant(seconds / size, 2))
}

/// `1 in 27.9` or `1 in 60,000`. Odds under 1,000 keep their units, and larger ones only `digits`.
pub fn one_in(chance: f64, digits: i32) -> String {
    let odds = 1.0 / chance;
    match rounded(odds, digits) {
        1.0 if chance < 1.0 => "nearly certain".into(),
        1.0 => "certain".into(),
        1e15.. => format!("1 in {}", significant(odds, digits)),
        _ if odds < 1000.0 => format!("1 in {}", grouped(odds, decimals(odds, digits))),
        round => format!("1 in {}", grouped(round, decimals(round, digits))),
    }
}

/// Rising turns as `--by` reads them, such as `48..50,55`.
pub fn turns(turns: &[usize]) -> String {
    let as_range = |turns: &[usize]| match turns {
        [first, .., last] => format!("{first}..{last}"),
        only => only.iter().join(""),
    };
    turns.chunk_by(|turn, next| turn + 1 == *next).map(as_range).join(",")
}

/// Sixteen digits that stand for some bytes in a file name. They are the same in every release.
pub fn hash(bytes: &[u8]) -> String {
    let hash =
        bytes.iter().fold(0_u64, |hash, &byte| hash.wrapping_mul(1_000_003) ^ u64::from(byte));
    format!("{hash:016x}")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The first few of `total` items, such as `1, 2, 3 and 8 more`.
pub fn some_of(items: impl Iterator<Item: Display>, most: usize, total: usize) -> String {
    let listed = items.take(most).join(", ");
    match total.saturating_sub(most) {
        0 => listed,
        more => format!("{listed} and {} more", count(more as u64)),
    }
}

/// `a`, `a and b` or `a, b and c`, if the `conjunction` is `and`.
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// The first `letters` of a text, and a mark if it has more.
pub fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Text from a user's file, short enough for a line, and safe to show.
pub fn shown(text: &str) -> String {
    shortened(text, 60).replace(is_unsafe, " ")
}

/// `card 3`, or `card 3 (id A17)` if the id tells more than the place.
pub fn card_name(noun: &str, place: usize, id: &str) -> String {
    if id == place.to_string() {
        format!("{noun} {place}")
    } else {
        format!("{noun} {place} (id {})", shown(id))
    }
}

/// Whether a character could move the cursor, or turn the text after it around.
fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A command that a shell reads back as these words, whatever bytes they hold.
pub fn command(words: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    let quoted = |word: &OsStr| match word.to_str() {
        Some(word) if !word.contains(is_unsafe) => {
            shlex::try_quote(word).unwrap_or_default().into_owned()
        }
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    };
    words.into_iter().map(|word| quoted(word.as_ref())).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_are_grouped_and_huge_ones_are_powers() {
        assert_eq!(one_in(1.0 / 60_458.7, 6), "1 in 60,458.7");
        assert_eq!(one_in(4e-20, 3), "1 in 2.50e19");
    }

    #[test]
    fn large_odds_have_no_more_digits_than_their_chance() {
        assert_eq!(one_in(1.0 / 250_010.0, 2), "1 in 250,000");
        assert_eq!(one_in(1.0 / 123_456_789.0, 6), "1 in 123,457,000");
    }
}
