//! The players' own words for their game. A game of words or songs has no balls and no numbers.

use bingosim::{Kind, Pattern, Preset, Spec, summary::WayShare};
use itertools::Itertools;

use crate::cli::format::{capitalised, counted};

/// What one turn draws.
pub fn ball(rules: &Spec) -> &'static str {
    if rules.labelled { "call" } else { "ball" }
}

pub fn card(rules: &Spec) -> &'static str {
    if rules.game == Preset::Ball90 { "ticket" } else { "card" }
}

/// What a cell holds.
pub fn number(rules: &Spec) -> &'static str {
    if rules.labelled { "item" } else { "number" }
}

/// `52 balls` or `52 calls`.
pub fn turns(rules: &Spec, turns: usize) -> String {
    counted(turns, ball(rules))
}

/// All that may be drawn: `75 balls` or `20 items`.
pub fn pool(rules: &Spec) -> String {
    counted(rules.balls, if rules.labelled { "item" } else { "ball" })
}

/// The pattern as `--pattern` takes it, with the players' word for a full card.
pub fn pattern(rules: &Spec) -> String {
    rules.pattern.to_string().split(',').map(|choice| in_their_words(rules, choice)).join(",")
}

/// One choice of a pattern, such as `one-away:blackout`, which ends with the pattern's own name.
fn in_their_words(rules: &Spec, choice: &str) -> String {
    if choice == "5-of:blackout" && rules.game == Preset::Ball90 {
        return "early-five".into();
    }
    let full_card = rules.blackout_word().replace(' ', "-");
    choice.split(':').map(|word| if word == "blackout" { &full_card } else { word }).join(":")
}

/// `row`, `column`, `diagonal` or a pattern's name.
pub fn noun(rules: &Spec, kind: &Kind) -> String {
    match kind {
        Kind::Col => "column".into(),
        Kind::Pattern(Pattern::Blackout) => rules.blackout_word().into(),
        Kind::Named(name) => in_their_words(rules, name),
        _ => kind.to_string(),
    }
}

/// All of a kind: `rows`, or a pattern's name.
pub fn nouns(rules: &Spec, kind: &Kind) -> String {
    noun(rules, kind) + if kind.is_line() { "s" } else { "" }
}

/// `6 rows`, `1 frame`, `4 crazy:t ways` or `3 ways of 2-of:rows`.
pub fn counted_ways(rules: &Spec, kind: &Kind, ways: usize) -> String {
    match kind {
        Kind::Named(name) if name.starts_with(char::is_numeric) => {
            format!("{} of {}", counted(ways, "way"), noun(rules, kind))
        }
        Kind::Named(name) if ways > 1 => counted(ways, &format!("{name} way")),
        _ => counted(ways, &noun(rules, kind)),
    }
}

pub fn location(rules: &Spec, way: &WayShare) -> String {
    match &*way.location {
        "Blackout" => capitalised(rules.blackout_word()),
        location => location.into(),
    }
}

/// What a way does to be credited with a game. Of several that are needed, only the last is.
pub fn wins(rules: &Spec) -> &'static str {
    if rules.need > 1 { "is finished last" } else { "wins" }
}
