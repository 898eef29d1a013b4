//! The sentences with which a page opens. Those of one game quote exact figures if it has them.

use bingosim::{
    Summary,
    summary::{Difference, Evidence, Figure},
};
use itertools::Itertools;

use super::range::Range;
use crate::cli::{
    format::{self, counted, one_in},
    summary::{
        self, Digits, Study,
        answers::{self, ESTIMATE, as_asked},
        comparison::{self, chance_by},
        contests::Contest,
        rules, verdicts, words,
    },
};

/// The game, with its pattern unless that is the usual one.
pub fn title(summary: &Summary) -> String {
    let (rules, title) = (&summary.rules, rules::title(&summary.rules));
    let pattern = format::shown(&words::pattern(rules).replace("full-house", "full house"));
    match rules.need {
        1 if rules.options.iter().any(|option| option == "--pattern") => {
            format!("{title}: {pattern}")
        }
        1 => title,
        need => format!("{title}: any {need} of {pattern}"),
    }
}

/// A sentence or two on each topic, starting with what was asked.
pub fn of_summary(summary: &Summary) -> Vec<String> {
    let (range, turns) = (Range::of_one(summary), &summary.turns);
    let asked = asked_of_turns(summary).into_iter().map(|answer| answer + ".");
    let mut topics = vec![asked.chain(range.my_part_by()).join(" ")];
    topics.extend(range.scope());
    // Where the lines of each kind are alike, one can be compared with another.
    if summary.contenders().all(|kind| kind.kind.is_line() && kind.groups.len() == 1) {
        let pairs = summary.findings().sorted_by_key(|pair| verdicts::first_leads(pair).is_none());
        topics.push(pairs.map(|pair| compare(summary, pair)).join(" "));
    } else {
        topics.extend(range.kinds());
    }
    topics.push(format!(
        "A game takes {} {}s on average, and usually {} to {}.",
        Digits::number(turns.mean.best()).brief().value(),
        words::ball(&summary.rules),
        turns.p05.best().value,
        turns.p95.best().value
    ));
    topics.extend(range.prize().into_iter().chain(deck(summary)));
    topics.retain(|topic| !topic.is_empty());
    topics
}

/// The same for several games, with the verdicts of each line against another.
pub fn of_study(study: &Study, contests: &[Contest]) -> Vec<String> {
    let (range, ball) = (Range::of_study(study), words::ball(study.wording()));
    let mut asked = Vec::new();
    if let Some(chance) = comparison::chance_asked(study) {
        let basis = comparison::basis(study, &|s| Some(s.turns.for_chance?.is_estimated()));
        let subject = format!("The turn on which the chance reaches {}{basis}", as_asked(chance));
        asked.extend(
            range.sentence(&subject, &|s| Some(s.turns.for_chance?.turn.value.to_string())),
        );
    }
    if let Some(&turn) = comparison::turns_asked(study).last() {
        let basis = comparison::basis(study, &|s| Some(chance_by(s, turn)?.is_estimated()));
        let subject = format!("The chance of a bingo within {}{basis}", counted(turn, ball));
        asked.extend(range.chance(&subject, &|s| Some(chance_by(s, turn)?.answer())));
    }
    let mut topics = vec![asked.into_iter().chain(range.my_part_by()).join(" ")];
    topics.extend(range.scope());
    let contests = contests.iter().sorted_by_key(|contest| !contest.has_leader);
    topics.extend(contests.map(|contest| contest.verdicts.join(" ")));
    topics.extend(range.sentence(&format!("The mean number of {ball}s in a game"), &|s| {
        Some(Digits::number(s.turns.mean).brief().value())
    }));
    topics.extend(range.kinds().into_iter().chain(range.prize()));
    topics.retain(|topic| !topic.is_empty());
    topics
}

/// The answers to `--by`, at each end of its range, and to `--chance`.
pub fn asked_of_turns(summary: &Summary) -> Vec<String> {
    let by = &summary.turns.by;
    let ends = by.first().into_iter().chain(by.last()).dedup().map(|by| {
        let (chance, title) = (by.answer().best(), words::turns(&summary.rules, by.turn));
        if by.trials_needed.is_some() {
            return format!("A bingo within {title}: the run is too small to tell");
        }
        // Odds of 1 in 1.1 say less than the chance does.
        let is_long = chance.value > 0.0 && chance.value < 0.5;
        let odds =
            if chance.exact.is_some() { one_in(chance.value, 3) } else { answers::odds(chance) };
        let basis = if by.is_estimated() { format!("; {ESTIMATE}") } else { String::new() };
        let odds = if is_long { format!(" ({odds}{basis})") } else { String::new() };
        format!("A bingo within {title}: {}{odds}", percent(chance))
    });
    let reached = summary.turns.for_chance.map(|asked| {
        let turn = answers::turn_with_doubt(asked.turn.best(), "95%: ");
        let basis = if asked.is_estimated() { format!(" ({ESTIMATE})") } else { String::new() };
        format!("The chance reaches {} on turn {turn}{basis}", as_asked(asked.chance))
    });
    let untold = summary.turns.too_few_trials.map(|asked| {
        format!("The run is too small to tell when the chance reaches {}", as_asked(asked.chance))
    });
    ends.chain(reached).chain(untold).collect()
}

fn percent(chance: Figure) -> String {
    summary::percent(chance.best())
}

fn compare(summary: &Summary, pair: &Difference) -> String {
    let share = |group| verdicts::per_way(summary, group).map(percent).unwrap_or_default();
    let shares = match verdicts::first_leads(pair) {
        Some(_) => format!(": {} of games against {}", share(&pair.first), share(&pair.second)),
        None => String::new(),
    };
    verdicts::finding(summary, pair, &shares)
}

fn deck(summary: &Summary) -> Option<String> {
    let deck = summary.deck.as_ref()?;
    let [best, worst] = [deck.cards.first()?, deck.cards.last()?].map(|card| percent(card.share));
    Some(match deck.evidence {
        Evidence::Strong => format!(
            "The best card took {best} of the prizes, with shared ones split, and the worst {worst}."
        ),
        _ => "This run does not show that any card is better than another.".into(),
    })
}
