//! What a single word from a file means.

/// The letters above the columns of a 75-ball card.
pub(crate) const LETTERS: &str = "BINGO";
/// A workbook puts one of these before a date, and before what it has in place of a value.
pub(crate) const DATE: char = '\u{1}';
pub(crate) const FAULT: char = '\u{2}';

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty,
    /// A word or sign for "no number here", such as `FREE` or `*`.
    Free,
    Number(u32),
    Text,
    Date,
    /// An error such as `#REF!`, or a formula that was never worked out.
    Fault,
}

impl Cell {
    /// Takes every spelling of a number.
    pub fn of(word: &str) -> Self {
        match Self::of_plain(word) {
            Self::Text => Self::of_spelled(word).unwrap_or(Self::Text),
            cell => cell,
        }
    }

    /// The number in `B7` or `7 - Lucky`.
    pub fn of_spelled(word: &str) -> Option<Self> {
        lettered(word).map(|(_, number)| number).or_else(|| captioned(word)).map(Self::Number)
    }

    /// Takes `B7` and `7 - Lucky` for text, since ids and titles look like that too.
    pub fn of_plain(word: &str) -> Self {
        match word.parse() {
            Ok(number) => Self::Number(number),
            Err(_) if word.is_empty() => Self::Empty,
            Err(_) if word.starts_with(DATE) => Self::Date,
            Err(_) if word.starts_with(FAULT) => Self::Fault,
            Err(_) => Self::of_text(word),
        }
    }

    fn of_text(word: &str) -> Self {
        const BLANKS: [&str; 9] = ["free", "f", "na", "n/a", "nan", "null", "none", "blank", "-1"];
        let is_sign = |sign| "*-_.xX★☆⭐\u{fe0f}–—·".contains(sign);
        if word.chars().all(is_sign) || is_one_of(word, &BLANKS) || says_free(word) {
            return Self::Free;
        }
        number(word).map_or(Self::Text, Self::Number)
    }

    /// Whether this is a number other than 0, which stands for a blank.
    pub fn is_ball(self) -> bool {
        matches!(self, Self::Number(1..))
    }
}

pub(crate) fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// Whether this is `FREE`, `*Free Square*` or the like.
pub(crate) fn says_free(word: &str) -> bool {
    const KIN: [&str; 8] = ["", "space", "square", "cell", "spot", "box", "tile", "bingo"];
    let letters = word.chars().take(40).filter(|sign| sign.is_alphanumeric());
    if !letters.clone().next().is_some_and(|first| "fFgGlLnN".contains(first)) {
        return false;
    }
    match letters.map(|letter| letter.to_ascii_lowercase()).collect::<String>().as_str() {
        "gratis" | "libre" | "frei" | "nfree" => true,
        letters => letters.strip_prefix("free").is_some_and(|rest| KIN.contains(&rest)),
    }
}

/// Reads `7`, `07`, `7.0`, `7.0e+00`, `7E+00` or `"7"`. `7.000` and `7,000` may mean thousands, so
/// they are refused.
pub(crate) fn number(word: &str) -> Option<u32> {
    word.parse().ok().or_else(|| {
        let word = word.trim_matches(['"', '\'']);
        if let Some((digit, power @ ("+00" | "+01"))) = word.split_once(['e', 'E'])
            && digit.len() == 1
        {
            return digit.parse().ok().map(|n: u32| if power == "+00" { n } else { 10 * n });
        }
        let (whole, zeros) = word.split_once(['.', ',']).unwrap_or((word, ""));
        if let Some((digits, power)) = zeros.split_once(['e', 'E']) {
            // With fewer digits than the power, a spreadsheet has rounded the number.
            let (digits, zeros) = digits.split_at_checked(power.parse().ok()?)?;
            let number = format!("{whole}{digits}").parse().ok();
            return number.filter(|_| zeros.bytes().all(|zero| zero == b'0'));
        }
        let is_whole = zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0');
        whole.parse().ok().filter(|_| is_whole)
    })
}

/// Reads `B7`, `B-7` or `B 7` as a column and a number. `I1` to `O5` are left, since headers use
/// them as the names of cells.
pub(crate) fn lettered(word: &str) -> Option<(usize, u32)> {
    let (letter, rest) = word.split_at_checked(1)?;
    let column = LETTERS.find(letter.chars().next()?.to_ascii_uppercase())?;
    let digits = rest.trim_start_matches([' ', '-', '–', ':']);
    let number = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
    (column == 0 || number > 5).then_some((column, number))
}

/// Reads a number with a caption, such as `13 - Unlucky for some`. `13 - 4` is a sum, not that.
fn captioned(word: &str) -> Option<u32> {
    let (digits, rest) = word.split_at(word.find(|sign: char| !sign.is_ascii_digit())?);
    let caption = rest
        .trim_start_matches(' ')
        .strip_prefix(['-', '–', '—', ':', '.', ')', '(', '|', '\n'])?;
    // Without a space, the caption must be a word: `1.5 kg` and `3-D` have none.
    let is_a_caption = match rest.starts_with([' ', '\n']) || caption.starts_with(' ') {
        true => caption.contains(char::is_alphabetic),
        false => caption.chars().take(3).filter(|sign| sign.is_alphabetic()).count() == 3,
    };
    digits.parse().ok().filter(|_| is_a_caption)
}

/// The items of a cell that holds a whole list: numbers such as `3 | X | 21`, or anything in
/// square brackets.
pub(crate) fn listed(word: &str) -> Option<Vec<&str>> {
    let is_wrapping = |sign: char| sign.is_whitespace() || "[]()'\"".contains(sign);
    let separator = ['|', ';', ',', '\t'].into_iter().find(|&separator| word.contains(separator));
    let mut items: Vec<&str> = match separator {
        Some(separator) => word.trim_matches(separator).split(separator).collect(),
        None => word.split_whitespace().collect(),
    };
    // An id or a bullet may lead the list, as in `T1: 3, 8, 12`, `a=3,8,12` or `- 3,8,12`.
    let first = items.first().copied().unwrap_or_default();
    let signs = [":", "：", "=>", "=", "->", "- "];
    let mut splits = signs.iter().filter_map(|sign| first.rsplit_once(sign));
    if let Some((id, first)) = splits.find(|it| Cell::of(it.1.trim_matches(is_wrapping)).is_ball())
    {
        items.splice(..1, [id, first]);
    }
    items.iter_mut().for_each(|item| *item = item.trim_matches(is_wrapping));
    let balls = items.iter().filter(|item| Cell::of(item).is_ball()).count();
    let is_bracketed = word.starts_with('[') && word.ends_with(']') && separator.is_some();
    // Several lines of numbers are rows that an open quote has swallowed.
    let is_numbers = balls >= 3 && 2 * balls > items.len() && !word.contains('\n');
    let is_a_sum = items.iter().any(|item| ["+", "×", "÷", "/", "="].contains(item));
    (is_bracketed || is_numbers && !is_a_sum).then_some(items)
}

/// A word as the text before its last digits and their value, such as `("W", 7)` for `W007`.
pub(crate) fn stem_and_number(word: &str) -> Option<(&str, u64)> {
    let stem = word.trim_end_matches(|sign: char| sign.is_ascii_digit());
    Some((stem, word[stem.len()..].parse().ok()?))
}

/// The id in a title such as `# Card 12:`.
pub(crate) fn id_in_title(title: &str) -> &str {
    let title = title.trim_start_matches(['#', ' ']);
    let after_noun = title.split_once(' ').filter(|(noun, _)| is_one_of(noun, &["card", "ticket"]));
    after_noun.map_or(title, |(_, id)| id).trim_matches(['#', ':', ' '])
}

/// A word from a file, made short and safe to show.
pub(crate) fn quoted(word: &str) -> String {
    let word = word.trim_start_matches([DATE, FAULT]);
    let shown: String = word.chars().take(40).collect();
    format!("{shown:?}{}", if shown.len() < word.len() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_has_its_meaning() {
        for word in [
            "7",
            "07",
            "7.0",
            "7E+00",
            "7.0e+00",
            "B7",
            "b-7",
            "B 7",
            "7 - Lucky",
            "7- Lucky",
            "7 (Lucky)",
        ] {
            assert_eq!(Cell::of(word), Cell::Number(7), "{word}");
        }
        for word in ["FREE", "Free Square", "*FREE*", "free\nspace", "★", "NaN"] {
            assert_eq!(Cell::of(word), Cell::Free, "{word}");
        }
        for word in ["l7", "I3", "7.000", "7,000", "7 - 3", "7 Rings", "1.2E+03", "Free Bird"] {
            assert_eq!(Cell::of(word), Cell::Text, "{word}");
        }
    }
}
