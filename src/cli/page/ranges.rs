//! The sentences with which the page of a sweep opens: the verdicts, and how far each figure ranges.

use bingosim::Summary;
use itertools::Itertools;

use super::answer::by_kind;
use crate::cli::{
    format::{capitalised, counted},
    summary::{
        Digits, Study,
        answers::{ESTIMATE, as_asked},
        comparison,
        contests::Contest,
        kinds, percent, words,
    },
};

/// A figure as the table writes it, for the summaries that have it.
type Written<'a> = &'a dyn Fn(&Summary) -> Option<String>;

/// The topics of the page, starting with what was asked or else with what was found.
pub fn topics(study: &Study, contests: &[Contest]) -> Vec<String> {
    let sentence =
        |start: &str, written: Written| Some(format!("{start} {}.", range(study, written)?));
    let basis =
        |is_estimated| if is_estimated { format!(", with {ESTIMATE}s,") } else { String::new() };
    let mut topics = Vec::new();
    if let Some(&turn) = comparison::turns_asked(study).last() {
        let mut answers = study.summaries().filter_map(|s| comparison::chance_by(s, turn));
        let basis = basis(answers.any(|by| by.is_estimated()));
        let limit = words::turns(study.wording(), turn);
        let chance = sentence(&format!("The chance of a bingo within {limit}{basis} is"), &|s| {
            comparison::chance_by(s, turn).map(|by| percent(by.answer()))
        });
        let part = sentence("Your expected part of a prize with that limit is", &|s| {
            comparison::my_part_by(s, turn).map(percent)
        });
        topics.push(chance.into_iter().chain(part).join(" "));
        topics
            .push("These further figures ignore --by, and are for games played to the end.".into());
    }
    if let Some(chance) = comparison::chance_asked(study) {
        let mut answers = study.summaries().filter_map(|s| s.turns.for_chance);
        let basis = basis(answers.any(|answer| answer.is_estimated()));
        let start = format!("The turn on which the chance reaches {}{basis} is", as_asked(chance));
        topics.extend(sentence(&start, &|s| Some(s.turns.for_chance?.turn.value.to_string())));
    }
    let contests = contests.iter().sorted_by_key(|contest| !contest.has_leader);
    topics.extend(contests.map(|contest| contest.verdicts.join(" ")));

    let balls = words::ball(study.wording());
    topics.extend(sentence(&format!("The mean number of {balls}s in a game is"), &|s| {
        Some(Digits::number(s.turns.mean).brief().value())
    }));
    if study.summaries().any(|summary| summary.rules.cards > 1) {
        topics.extend(sentence("The chance of a shared prize is", &|s| {
            Some(percent(s.prize.shared))
        }));
    }
    let shares = study.rival_kinds().into_iter().filter_map(|(kind, rules)| {
        let written = |s: &Summary| comparison::share_among_rivals(s, kind).map(percent);
        let ends = ends(study, &written)?.map(|(text, _)| text).iter().dedup().join(" to ");
        Some((words::nouns(rules, kind), ends + &coverage(study, &written)))
    });
    topics.extend(
        by_kind(kinds::measure(study.summaries()), shares.collect()).map(|it| capitalised(&it)),
    );
    topics.extend(sentence("Your chance to win, alone or shared, is", &|s| {
        Some(percent(s.prize.mine?.win))
    }));
    topics
}

fn range(study: &Study, written: Written) -> Option<String> {
    let [(low, lowest), (high, highest)] = ends(study, written)?;
    let range =
        if low == high { low } else { format!("from {low} ({lowest}) to {high} ({highest})") };
    Some(range + &coverage(study, written))
}

/// The least and the most, each with its entry's label. They are compared as they are written, so
/// that no rounded figure or bound of the table lies outside them.
fn ends(study: &Study, written: Written) -> Option<[(String, String); 2]> {
    let reach = |text: &str| {
        let number: f64 = text.trim_matches(['<', '>', '%']).parse().unwrap_or(match text {
            "none seen" => 0.0,
            _ => 100.0,
        });
        // Any bound reaches further than any figure on its open side.
        let low = if text.starts_with('<') { f64::MIN_POSITIVE } else { number };
        [low, if text.starts_with('>') { 100.0_f64.next_down() } else { number }]
    };
    let figures = study.entries.iter().filter_map(|entry| Some((written(&entry.summary)?, entry)));
    let least = figures.clone().min_by(|a, b| reach(&a.0)[0].total_cmp(&reach(&b.0)[0]))?;
    let most = figures.max_by(|a, b| reach(&a.0)[1].total_cmp(&reach(&b.0)[1]))?;
    Some([least, most].map(|(text, entry)| (text, study.label(entry))))
}

/// Owns up to a range that only some entries have a figure in.
fn coverage(study: &Study, written: Written) -> String {
    match (study.summaries().filter_map(written).count(), study.entries.len()) {
        (some, all) if some < all => format!(" (in {some} of the {} only)", counted(all, "game")),
        _ => String::new(),
    }
}
