//! The players' own words, which change no rule.

const WORDS: [(&str, &str); 3] =
    [("full-house", "full house"), ("coverall", "coverall"), ("tombola", "tombola")];

/// The word for a full card that was typed, if any. Games that differ only in this are equal.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct BlackoutWord(Option<&'static str>);

impl BlackoutWord {
    pub fn typed_in(pattern: &str) -> Self {
        let pattern = pattern.to_ascii_lowercase();
        Self(WORDS.iter().find(|(typed, _)| pattern.contains(typed)).map(|&(_, word)| word))
    }

    pub fn or_usual(self, has_tickets: bool) -> &'static str {
        self.0.unwrap_or(if has_tickets { "full house" } else { "blackout" })
    }
}

impl PartialEq for BlackoutWord {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Whether words are called in place of numbers. Games that differ only in this are equal.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Labelled(pub bool);

impl PartialEq for Labelled {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
