//! What a single word from a file means.

use crate::encoding::whole_number;

/// The letters above the columns of a 75-ball card.
pub const LETTERS: &str = "BINGO";

/// A spreadsheet shows `#REF!` or the like where a cell has no value to give. A workbook's dates,
/// its formulas that were never worked out and its rarer errors are spelt in the same manner.
pub const DATE: &str = "#DATE!";
pub const UNCALCULATED: &str = "#UNCALCULATED!";
#[cfg(feature = "workbooks")]
pub const OTHER_ERROR: &str = "#ERROR!";
const ERRORS: &str =
    "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #DATA! #SPILL! #ERROR! #UNCALCULATED!";

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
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
            Self::Text => spelled_number(word).map_or(Self::Text, Self::Number),
            cell => cell,
        }
    }

    /// Takes `B7` and `7 - Lucky` for text, since ids and titles look like that too.
    pub fn of_plain(word: &str) -> Self {
        const BLANKS: &str = "f na n/a nan null none blank -1";
        let is_a_mark = |c: char| c.is_ascii_punctuation() || "xX★☆⭐\u{fe0f}–—·•■□░█".contains(c);
        match word.parse() {
            Ok(number) => Self::Number(number),
            _ if word.is_empty() => Self::Empty,
            _ if word == DATE => Self::Date,
            _ if word.starts_with('#') && is_one_of(word, ERRORS) => Self::Fault,
            _ if word.chars().all(is_a_mark) || says_free(word) => Self::Free,
            _ if word.len() <= 5 && is_one_of(word, BLANKS) => Self::Free,
            _ => whole_number(word).map_or(Self::Text, Self::Number),
        }
    }

    /// Whether this is a number other than 0, which stands for a blank.
    pub fn is_ball(self) -> bool {
        matches!(self, Self::Number(1..))
    }

    /// Whether this is a way to write a free cell or a ticket's blank.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Free | Self::Number(0))
    }
}

/// Whether a word is among some names with spaces between them, whatever its letter case.
pub fn is_one_of(word: &str, names: &str) -> bool {
    names.split_ascii_whitespace().any(|name| word.eq_ignore_ascii_case(name))
}

/// Whether this is `FREE`, `*Free Square*` or the like.
pub fn says_free(word: &str) -> bool {
    let letters = word.chars().take(40).filter(|c| c.is_alphanumeric());
    // Every cell of a deck of words comes here, so most must leave cheaply.
    if !letters.clone().next().is_some_and(|first| "fFgGlLnN".contains(first)) {
        return false;
    }
    let letters: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
    match letters.strip_prefix("free") {
        Some(rest) => rest.is_empty() || is_one_of(rest, "space square cell spot box tile bingo"),
        None => is_one_of(&letters, "gratis libre frei nfree"),
    }
}

/// Whether this means a free cell even among words, where `x`, `-` and `0` may be called.
pub fn marks_free(word: &str) -> bool {
    says_free(word) || is_one_of(word, "* ** *** ★ ☆ ⭐")
}

/// The number in `B7` or `7 - Lucky`.
pub fn spelled_number(word: &str) -> Option<u32> {
    lettered(word).map(|(_, number)| number).or_else(|| captioned(word))
}

/// Reads `B7`, `B-7` or `B 7` as a column and a number. `I1` to `O5` are left, since headers use
/// them as the names of cells.
pub fn lettered(word: &str) -> Option<(usize, u32)> {
    let column = LETTERS.find(word.chars().next()?.to_ascii_uppercase())?;
    let number = word[1..].trim_start_matches([' ', '-', '–', ':']).parse().ok()?;
    (column == 0 || number > 5).then_some((column, number))
}

/// Reads a number with a caption, such as `13 - Unlucky for some`. `13 - 4` is a sum, not that.
pub fn captioned(word: &str) -> Option<u32> {
    let (digits, rest) = word.split_once(['-', '–', '—', ':', '.', ')', '(', '|', '\n'])?;
    // With no space by the mark, the caption must be a word: `1.5 kg` and `3-D` have none.
    let is_a_caption = match digits.ends_with(' ') || rest.starts_with(' ') {
        true => rest.contains(char::is_alphabetic),
        false => rest.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3,
    };
    if is_a_caption { digits.trim_end().parse().ok() } else { None }
}

/// The id and the first number in a line's first cell, such as `T1: 3`, `a=3`, `1. 3` or `- 3`.
/// `Table: 3` and `id=3` are left whole, and so is `1:3`, which may be a time.
pub fn id_and_number(word: &str) -> Option<[&str; 2]> {
    let (stem, _) = stem_and_number(word)?;
    let id = match stem.strip_suffix(' ') {
        Some(stem) => stem.strip_suffix([':', '=', '>', '-', '.', ')'])?,
        None => {
            stem.strip_suffix([':', '：', '=', '>']).filter(|id| !id.ends_with(char::is_numeric))?
        }
    };
    if names_a_column(id) { None } else { Some([stem, &word[stem.len()..]]) }
}

/// Words in the name of an id column, the surest first.
const ID_WORDS: &str = "serial id cardid card ticket number no nr name #";
/// Words in the name of a column that holds neither ids nor balls.
const NOTE_WORDS: &str = "row remark remarks note notes comment comments description memo status \
                          price date colour color email phone paid amount total table seat";

/// Whether this is wholly the name of a column of ids or notes. `Card 7` and `Table A` are not.
pub fn names_a_column(name: &str) -> bool {
    name.trim_end_matches('.')
        .split([' ', '_', '-'])
        .all(|word| is_one_of(word, ID_WORDS) || is_one_of(word, NOTE_WORDS))
}

/// How surely a column of this name holds ids, 0 being the surest. One of notes holds none.
pub fn rank_as_id(name: &str) -> Option<usize> {
    let name = name.replace(['_', '-', '.'], " ");
    if name.split(' ').any(|word| is_one_of(word, NOTE_WORDS)) {
        return None;
    }
    Some(ID_WORDS.split(' ').take_while(|word| !is_one_of(word, &name)).count())
}

/// A word without the digits at its end.
pub fn stem(word: &str) -> &str {
    word.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// A word as the text before its last digits and their value, such as `("W", 7)` for `W007`.
pub fn stem_and_number(word: &str) -> Option<(&str, u64)> {
    Some((stem(word), word[stem(word).len()..].parse().ok()?))
}

/// The id in a title such as `# Card 12:`.
pub fn id_in_title(title: &str) -> &str {
    let title = title.trim_start_matches(['#', ' ']);
    let after_noun = title.split_once(' ').filter(|(noun, _)| is_one_of(noun, "card ticket"));
    after_noun.map_or(title, |(_, id)| id).trim_matches(['#', ':', ' '])
}

/// A word from a file, made short and safe to show.
pub fn quoted(word: &str) -> String {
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
        for word in ["FREE", "Free Square", "*FREE*", "free\nspace", "★", "NaN", "#", "__"] {
            assert_eq!(Cell::of(word), Cell::Free, "{word}");
        }
        for word in
            ["l7", "I3", "7.000", "7,000", "7 - 3", "7 Rings", "1.2E+03", "Free Bird", "7.", "7,"]
        {
            assert_eq!(Cell::of(word), Cell::Text, "{word}");
        }
    }
}
