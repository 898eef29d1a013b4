//! The sentences with which a page opens. They quote exact figures wherever those are known.

use bingosim::{
    Kind, Summary, Ties,
    summary::{Difference, Evidence, Figure, Group, Verdict},
};
use itertools::Itertools;

use crate::cli::{
    format::{self, capitalised, counted, one_in},
    summary::{
        self, Digits, Study, comparison, kinds, rules,
        turns::{self, as_asked},
    },
};

/// The most kinds whose shares are quoted.
const MOST_KINDS: usize = 4;

/// The game, with its pattern unless that is the usual one.
pub fn title(summary: &Summary) -> String {
    let (rules, title) = (&summary.rules, rules::title(&summary.rules));
    let pattern = format::shown(&rules.pattern.to_string());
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
        "A game takes {} balls on average, and usually {} to {}.",
        number(turns.mean),
        turns.p05.best().value,
        turns.p95.best().value
    );
    let shared = comparison::shared_prize(summary)
        .filter(|_| summary.rules.strips != Some(1))
        .map(|shared| format!("The prize is shared in {} of games.", percent(shared)));
    let mine = summary.prize.mine.map(|mine| {
        format!(
            "With {} you win {} of games, and keep the whole prize in {}.",
            counted(mine.cards, "card"),
            percent(mine.win),
            percent(mine.whole_prize)
        )
    });
    let asked = asked_of_turns(summary).into_iter().map(|answer| answer + ".").chain(mine);
    let topics = [
        Some(asked.format(" ").to_string()),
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
        let chance = by.chance.best();
        // Odds of 1 in 1.1 say less than the chance does.
        let is_long = chance.value > 0.0 && chance.value < 0.5;
        let odds =
            if chance.exact.is_some() { one_in(chance.value, 3) } else { turns::odds(chance) };
        let odds = if is_long { format!(" ({odds})") } else { String::new() };
        format!("A bingo within {}: {}{odds}", counted(by.turn, "ball"), percent(chance))
    });
    let reached = summary.turns.for_chance.map(|asked| {
        format!("The chance reaches {} on turn {}", as_asked(asked.chance), asked.turn.best().value)
    });
    ends.chain(reached).collect()
}

fn percent(chance: Figure) -> String {
    summary::percent(chance.best())
}

fn number(figure: Figure) -> String {
    Digits::number(figure.best()).brief().value()
}

fn what_wins(summary: &Summary) -> Option<String> {
    let under = match summary.ties {
        Ties::Fair => String::new(),
        ties => format!("under --ties {ties}, "),
    };
    // Where the lines of each kind are alike, one can be compared with another.
    let are_alike = summary.kinds.iter().all(|kind| kind.kind.is_line() && kind.groups.len() == 1);
    let sentences = if are_alike {
        let pairs = summary.differences.iter().sorted_by_key(|pair| leads(pair.verdict).is_none());
        pairs.map(|pair| compare(summary, pair)).collect_vec()
    } else {
        let ranked = summary.kinds.iter().map(|kind| (&kind.kind, kind.share.best()));
        let ranked = ranked.sorted_by(|a, b| b.1.value.total_cmp(&a.1.value));
        Vec::from_iter(by_kind(ranked.map(|(kind, share)| (kind, percent(share))).collect()))
    };
    let (first, others) = sentences.split_first().filter(|_| summary.kinds.len() > 1)?;
    Some([&(under + first)].into_iter().chain(others).map(|text| capitalised(text)).join(" "))
}

/// Lists the share of each kind, if there are any.
fn by_kind(shares: Vec<(&Kind, String)>) -> Option<String> {
    let named = shares.iter().map(|(kind, share)| {
        format!("{}{} {share}", kinds::noun(kind), if kind.is_line() { "s" } else { "" })
    });
    let listed = format::some_of(named, MOST_KINDS, shares.len());
    (!shares.is_empty()).then(|| format!("games won by each kind: {listed}."))
}

/// Whether the first leads, if one surely does.
fn leads(verdict: Verdict) -> Option<bool> {
    match verdict {
        Verdict::ExactlyMore | Verdict::ClearlyMore => Some(true),
        Verdict::ExactlyLess | Verdict::ClearlyLess => Some(false),
        _ => None,
    }
}

fn compare(summary: &Summary, pair: &Difference) -> String {
    let [first, second] = [&pair.first, &pair.second].map(|group| kinds::one_of(summary, group));
    let share = |group: &Group| {
        let mut groups = summary.kinds.iter().flat_map(|kind| &kind.groups);
        let share = groups.find(|share| share.group == *group);
        share.map(|share| percent(share.per_way)).unwrap_or_default()
    };
    match (leads(pair.verdict), pair.verdict) {
        (Some(leads), _) => format!(
            "{first} wins {} often than {second}: {} of games against {}.",
            if leads { "more" } else { "less" },
            share(&pair.first),
            share(&pair.second)
        ),
        (None, Verdict::EqualBySymmetry | Verdict::ExactlyEqual) => {
            format!("{first} and {second} win equally often.")
        }
        (None, _) => format!("this run cannot tell whether {first} or {second} wins more often."),
    }
}

fn deck(summary: &Summary) -> Option<String> {
    let deck = summary.deck.as_ref()?;
    let [best, worst] = [deck.cards.first()?, deck.cards.last()?].map(|card| percent(card.share));
    Some(match deck.evidence {
        Evidence::Strong => format!("The best card took {best} of games, and the worst {worst}."),
        _ => "This run does not show that any card is better than another.".into(),
    })
}

/// The least and the most that each main figure is.
pub fn of_study(study: &Study) -> Vec<String> {
    type Pick<'a> = &'a dyn Fn(&Summary) -> Option<Figure>;
    let range = |pick: Pick, show: &dyn Fn(Figure) -> String| {
        let figures = study.entries.iter().filter_map(|entry| Some((pick(&entry.summary)?, entry)));
        let (least, most) =
            figures.minmax_by(|a, b| a.0.value.total_cmp(&b.0.value)).into_option()?;
        let [low, high] = [least, most]
            .map(|(figure, entry)| format!("{} ({})", show(figure), study.label(entry)));
        Some(if low == high { low } else { format!("from {low} to {high}") })
    };
    let length =
        range(&|s| Some(s.turns.mean), &|mean| Digits::number(mean).brief().value() + " balls");
    let of_games = |start: String, pick: Pick| {
        range(pick, &summary::percent).map(|range| format!("{start} {range}."))
    };
    let by = comparison::turns_asked(study).last().and_then(|&turn| {
        let start = format!("The chance of a bingo within {} is", counted(turn, "ball"));
        of_games(start, &|s| comparison::chance_by(s, turn))
    });
    let shares = study.rival_kinds().into_iter().filter_map(|kind| {
        let shares = study.summaries().filter_map(|s| comparison::share_among_rivals(s, kind));
        let (least, most) = shares.minmax_by(|a, b| a.value.total_cmp(&b.value)).into_option()?;
        Some((kind, [least, most].map(summary::percent).iter().dedup().join(" to ")))
    });
    let sentences = [
        length.map(|range| format!("On average a game takes {range}.")),
        of_games("The chance of a shared prize is".into(), &comparison::shared_prize),
        by_kind(shares.collect()).map(|sentence| capitalised(&sentence)),
        by,
        of_games("Your chance to win is".into(), &|s| Some(s.prize.mine?.win)),
    ];
    sentences.into_iter().flatten().collect()
}
