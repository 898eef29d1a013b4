//! Numbers as people type them, read exactly.

use std::ops::RangeInclusive;

use bingosim::{Game, record::MAX_TRIALS};
use dashu_int::UBig;
use dashu_ratio::RBig;

const SUFFIXES: [(char, i32); 5] = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)];

/// Reads `2500`, `2_500`, `2,500`, `2.5e3` or `2.5k`.
fn decimal(text: &str) -> Option<RBig> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let suffixed =
        SUFFIXES.iter().find_map(|&(sign, power)| Some((text.strip_suffix(sign)?, power)));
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
    let may_be_thousands = fraction == "000" && mantissa == text;
    if misgrouped || may_be_thousands || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let ten_to = |power: usize| UBig::from(10_u8).pow(power);
    let numerator = digits.parse::<UBig>().ok()? * ten_to(power.max(0) as usize);
    let denominator = ten_to(fraction.len() + (-power).max(0) as usize);
    Some(RBig::from_parts(numerator.into(), denominator))
}

fn whole(text: &str) -> Option<u64> {
    u64::try_from(decimal(text).filter(RBig::is_int)?.numerator()).ok()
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
fn share(text: &str) -> Option<RBig> {
    let share = match text.strip_suffix('%') {
        Some(percent) => decimal(percent)? / UBig::from(100_u8),
        None => decimal(text)?,
    };
    (RBig::ZERO < share && share < RBig::ONE).then_some(share)
}

pub fn chance(text: &str) -> Result<f64, &'static str> {
    let chance = share(text).map(|chance| chance.to_f64().value());
    chance.ok_or("expected a chance above 0 and below 1, such as 0.1 or 10%")
}

/// Reads `52` or `48..60`.
pub fn turns(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let turn = |text| {
        up_to::<{ Game::MAX_BALLS }>(text).map_err(|error| error + ", or a range such as 48..60")
    };
    Some(turn(first)?..=turn(last)?)
        .filter(|turns| !turns.is_empty())
        .ok_or("expected the smaller turn first".into())
}

/// The trials that make a 95% interval at most this wide either side: `ceil((1.96 / 2E)^2)`.
pub fn trials_for_precision(text: &str) -> Result<u64, &'static str> {
    let trials = share(text).and_then(|precision| {
        let half_z = RBig::from_parts(98.into(), 100_u8.into());
        u64::try_from((half_z / precision).sqr().ceil()).ok()
    });
    trials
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
    fn precision_is_not_rounded_on_the_way() {
        assert_eq!(trials_for_precision("0.01"), Ok(9604));
        assert_eq!(trials_for_precision("0.1%"), Ok(960_400));
        assert_eq!(trials_for_precision("3e-3"), Ok(106_712));
        for text in ["0", "1", "1e-10", "-0.1"] {
            assert!(trials_for_precision(text).is_err(), "{text}");
        }
    }
}
