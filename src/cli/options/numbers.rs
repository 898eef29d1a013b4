//! Numbers as people type them, read exactly.

use std::collections::BTreeSet;

use bingosim::{MAX_BALLS, MAX_CARDS, record::MAX_TRIALS};
use itertools::Itertools;

const SUFFIXES: [(char, i32); 5] = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)];

/// `digits` times ten to the `power`. No zero starts or ends the digits, so 0 has none.
struct Decimal {
    digits: String,
    power: i32,
}

/// Reads `2500`, `2_500`, `2,500`, `2.5e3` or `2.5k`.
fn decimal(text: &str) -> Option<Decimal> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let suffixed =
        SUFFIXES.iter().find_map(|&(suffix, power)| Some((text.strip_suffix(suffix)?, power)));
    let (mantissa, power) = match (suffixed, text.split_once('e')) {
        (Some(suffixed), _) => suffixed,
        (None, Some((mantissa, power))) => (mantissa, power.parse::<i8>().ok()?.into()),
        (None, None) => (text.as_str(), 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // `2,5` may be a decimal comma, so commas must really group thousands.
    let misgrouped = whole.split_once(',').is_some_and(|(first, rest)| {
        !(1..=3).contains(&first.len()) || first == "0" || rest.split(',').any(|g| g.len() != 3)
    });
    let digits = whole.replace(',', "") + fraction;
    // In much of the world, `1.000` is a thousand.
    let may_be_thousands = fraction == "000" && mantissa == text;
    let is_numeric = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    if misgrouped || may_be_thousands || !is_numeric {
        return None;
    }
    let leading = digits.trim_end_matches('0');
    let power = power + (digits.len() - leading.len()) as i32 - fraction.len() as i32;
    Some(Decimal { digits: leading.trim_start_matches('0').into(), power })
}

fn whole(text: &str) -> Option<u64> {
    let Decimal { digits, power } = decimal(text)?;
    if digits.is_empty() {
        return Some(0);
    }
    digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(power.try_into().ok()?)?)
}

pub fn trials(text: &str) -> Result<u64, &'static str> {
    whole(text)
        .filter(|trials| (1..=MAX_TRIALS).contains(trials))
        .ok_or("expected a whole number from 1 to 1e18, such as 1e8, 2.5e7, 100M or 100_000_000")
}

pub fn seed(text: &str) -> Result<u64, String> {
    whole(text).ok_or_else(|| format!("expected a whole number from 0 to {}", u64::MAX))
}

pub fn up_to<const MOST: usize>(text: &str) -> Result<usize, String> {
    let number = whole(text).and_then(|number| usize::try_from(number).ok());
    let number = number.filter(|number| (1..=MOST).contains(number));
    number.ok_or_else(|| format!("expected a whole number from 1 to {MOST}"))
}

/// Reads `0.1` or `10%`, above 0 and below 1.
fn share(text: &str) -> Option<Decimal> {
    let (text, shift) = text.strip_suffix('%').map_or((text, 0), |percent| (percent, 2));
    let Decimal { digits, power } = decimal(text)?;
    // Below 1 means no digit before the point, or two at most in a percentage.
    let is_a_share = !digits.is_empty() && digits.len() as i32 + power <= shift;
    is_a_share.then_some(Decimal { digits, power: power - shift })
}

pub fn chance(text: &str) -> Result<f64, &'static str> {
    let chance = share(text).and_then(|it| format!("{}e{}", it.digits, it.power).parse().ok());
    chance.ok_or("expected a chance above 0 and below 1, such as 0.1 or 10%")
}

/// Reads `52`, `48..60` or a list such as `48..50,55`. `1,000` is one turn.
pub fn turns(text: &str) -> Result<BTreeSet<usize>, String> {
    range::<MAX_BALLS>(text).or_else(|_| list::<MAX_BALLS>(text))
}

/// Reads the places of cards, such as `1..240,300`. Here a comma always separates.
pub fn places(text: &str) -> Result<BTreeSet<usize>, String> {
    list::<MAX_CARDS>(text)
}

fn list<const MOST: usize>(text: &str) -> Result<BTreeSet<usize>, String> {
    if text.split(',').skip(1).any(|item| item.starts_with('0')) {
        return Err("a comma separates numbers here, so write 1000, not 1,000".into());
    }
    text.split(',').map(range::<MOST>).flatten_ok().collect()
}

fn range<const MOST: usize>(text: &str) -> Result<BTreeSet<usize>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match [first, last].map(up_to::<MOST>) {
        [Ok(first), Ok(last)] if first <= last => Ok((first..=last).collect()),
        [Ok(_), Ok(_)] => Err("expected the smaller end first".into()),
        [Err(expected), _] | [_, Err(expected)] => {
            Err(expected + ", a range such as 48..60, or a list such as 50,52,55")
        }
    }
}

/// The trials that make a 95% interval at most this wide either side: `ceil((0.98 / E)^2)`.
///
/// A float would make 9,604 for 0.01 into 9,605, so this is long division of whole numbers.
fn trials_within(Decimal { digits, power }: Decimal) -> Option<u64> {
    // Any digits after 18 are dropped, which can only add trials.
    let kept = digits.len().min(18);
    let decimals = -power - (digits.len() - kept) as i32;
    let divisor = digits[..kept].parse::<u128>().ok()?.pow(2);
    let mut quotient = 98 * 98 / divisor;
    let mut rest = 98 * 98 % divisor;
    for _ in 0..2 * decimals {
        quotient = quotient.checked_mul(10)?.checked_add(10 * rest / divisor)?;
        rest = 10 * rest % divisor;
    }
    quotient.checked_add(u128::from(rest > 0))?.div_ceil(100 * 100).try_into().ok()
}

pub fn trials_for_precision(text: &str) -> Result<u64, &'static str> {
    share(text)
        .and_then(trials_within)
        .filter(|&trials| trials <= MAX_TRIALS)
        .ok_or("expected a share from 1e-9 to below 1, such as 0.001 or 0.1%")
}

pub fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let parts = text.split_once('/').and_then(|(index, count)| whole(index).zip(whole(count)));
    parts
        .filter(|(index, count)| index < count)
        .ok_or("expected I/N with I from 0 to N - 1, such as 0/8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly_in_every_spelling() {
        for text in
            ["100000000", "1e8", "1E+8", "100_000_000", "100,000,000", "100M", "0.1b", ".1G"]
        {
            assert_eq!(trials(text), Ok(100_000_000), "{text}");
        }
        assert_eq!(trials("2.5e7"), Ok(25_000_000));
        assert_eq!(trials("9.007199254740993e15"), Ok((1 << 53) + 1));
        assert_eq!(trials("1000000T"), Ok(MAX_TRIALS));
    }

    #[test]
    fn doubtful_or_impossible_counts_are_refused() {
        let texts = [
            "", "0", "-5", "1.5", "1e-1", "2,5", "1.000", "0,100", "1e19", "1e9999", "e8", "1e2k",
            "nan",
        ];
        for text in texts.into_iter().chain(["1000000000000000001"]) {
            assert!(trials(text).is_err(), "{text}");
        }
    }

    #[test]
    fn chances_are_the_nearest_float() {
        for (text, expected) in [("0.1", 0.1), ("0.0001%", 1e-6), ("99.9%", 0.999), ("7e-3", 0.007)]
        {
            assert_eq!(chance(text), Ok(expected), "{text}");
        }
        assert!(
            ["0", "0.0%", "1", "1.00", "100%", "0.1k"].iter().all(|text| chance(text).is_err())
        );
    }

    #[test]
    fn a_comma_separates_turns_except_in_a_thousand() {
        let read = |text| turns(text).map(Vec::from_iter).ok();
        assert_eq!(read("55,48..50,49"), Some(vec![48, 49, 50, 55]));
        assert_eq!(read("5,100"), Some(vec![5, 100]));
        assert_eq!(read("1,000"), Some(vec![1000]));
        assert_eq!(read("999..1,000"), Some(vec![999, 1000]));
        assert_eq!(["2,000", "5,", "5,1,000"].map(read), [None, None, None]);
    }

    #[test]
    fn precision_is_not_rounded_on_the_way() {
        assert_eq!(trials_for_precision("0.01"), Ok(9604));
        assert_eq!(trials_for_precision("0.1%"), Ok(960_400));
        assert_eq!(trials_for_precision("3e-3"), Ok(106_712));
        assert_eq!(trials_for_precision("0.98"), Ok(1));
        assert_eq!(trials_for_precision("0.00033333333333333333333333"), Ok(8_643_601));
        for text in ["0", "1", "100%", "1e-10", "1e-99", "-0.1"] {
            assert!(trials_for_precision(text).is_err(), "{text}");
        }
    }
}
