//! The sentences with which a page opens. They quote exact figures wherever those are known.

use bingosim::{
    Summary, Ties,
    summary::{Difference, Evidence, Figure},
};
use itertools::Itertools;

use crate::cli::{
    format::{self, capitalised, counted, one_in},
    summary::{
        self, Digits,
        answers::{self, ESTIMATE, as_asked},
        comparison, kinds, rules, verdicts, words,
    },
};

/// The most kinds whose shares are quoted.
const MOST_KINDS: usize = 4;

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
    let turns = &summary.turns;
    let length = format!(
        "A game takes {} {}s on average, and usually {} to {}.",
        Digits::number(turns.mean.best()).brief().value(),
        words::ball(&summary.rules),
        turns.p05.best().value,
        turns.p95.best().value
    );
    let shared = comparison::shared_prize(summary)
        .filter(|_| summary.rules.strips != Some(1))
        .map(|shared| format!("The prize is shared in {} of games.", percent(shared)));
    let mine = summary.prize.mine.map(|mine| {
        format!(
            "With {} you win {} of games, alone or shared, and keep the whole prize in {}.",
            counted(mine.cards, words::card(&summary.rules)),
            percent(mine.win),
            answers::whole_prize(mine, percent)
        )
    });
    let mut asked = asked_of_turns(summary).into_iter().map(|answer| answer + ".").collect_vec();
    // A player's figures for the whole game must not be taken for those within a limit.
    let (limit, part) = (turns.by.last(), summary.prize.my_part_by.last());
    if let Some(((by, &part), mine)) =
        limit.zip(part).zip(summary.prize.mine).filter(|((by, _), _)| by.trials_needed.is_none())
    {
        asked.push(format!(
            "With {}, your expected part of a prize that must be won within {} is {}.",
            counted(mine.cards, words::card(&summary.rules)),
            words::turns(&summary.rules, by.turn),
            percent(part)
        ));
    }
    let scope = limit
        .map(|_| "These further figures ignore --by, and are for games played to the end.".into());
    let topics = [
        Some(asked.join(" ")),
        scope,
        mine,
        what_wins(summary),
        Some(length),
        shared,
        deck(summary),
    ];
    topics.into_iter().flatten().filter(|topic| !topic.is_empty()).collect()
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

fn what_wins(summary: &Summary) -> Option<String> {
    // Where the lines of each kind are alike, one can be compared with another.
    let are_alike = summary.contenders().all(|kind| kind.kind.is_line() && kind.groups.len() == 1);
    let sentences = if are_alike {
        let pairs = summary.findings().sorted_by_key(|pair| verdicts::first_leads(pair).is_none());
        pairs.map(|pair| compare(summary, pair)).collect_vec()
    } else {
        let ranked = summary.contenders().map(|kind| (&kind.kind, kind.share.best()));
        let ranked = ranked.sorted_by(|a, b| b.1.value.total_cmp(&a.1.value));
        let shares =
            ranked.map(|(kind, share)| (words::nouns(&summary.rules, kind), percent(share)));
        Vec::from_iter(by_kind(kinds::measure([summary].into_iter()), shares.collect()))
    };
    let (first, others) = sentences.split_first().filter(|_| kinds::has_rivals(summary))?;
    let is_said = summary.ties == Ties::All && !are_alike;
    let first = match summary.ties {
        ties if ties != Ties::Fair && summary.can_tie() && !is_said => {
            format!("under --ties {ties}, {first}")
        }
        _ => first.clone(),
    };
    Some([&first].into_iter().chain(others).map(|text| capitalised(text)).join(" "))
}

/// Lists the share of each kind, if there are any.
pub fn by_kind(measure: &str, shares: Vec<(String, String)>) -> Option<String> {
    let named = shares.iter().map(|(kind, share)| format!("{kind} {share}"));
    let listed = format::some_of(named, MOST_KINDS, shares.len());
    (!shares.is_empty()).then(|| format!("{measure}: {listed}."))
}

fn compare(summary: &Summary, pair: &Difference) -> String {
    let share = |group| verdicts::per_way(summary, group).map(percent).unwrap_or_default();
    let shares = match verdicts::first_leads(pair) {
        Some(_) => format!(": {} of games against {}", share(&pair.first), share(&pair.second)),
        None => String::new(),
    };
    let finding = format!("{}{shares}.", verdicts::finding(summary, pair));
    [Some(finding), verdicts::handicap(summary, pair)].into_iter().flatten().join(" ")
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
