//! From words to numbers.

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
