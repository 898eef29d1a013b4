//! The answers to `--by`, `--chance` and `--mine`.

use bingosim::{
    Summary,
    summary::{ChanceBy, Figure, Mine, TooFewTrials, TurnForChance},
};

use super::{Digits, TextTable, percent, words};
use crate::cli::format::{self, counted, one_in, significant};

pub const ESTIMATE: &str = "rare-event estimate";

/// A chance as odds, with no more digits than are known.
pub fn odds(chance: Figure) -> String {
    match (chance.value, chance.interval.zip(chance.margin())) {
        _ if chance.exact == Some(1.0) => "certain".into(),
        (0.0, None) => "never".into(),
        (0.0, Some(([_, bound], _))) => format!("under {}", one_in(bound, 2)),
        (1.0, Some(([bound, _], _))) if bound < 0.9 => format!("over {}", one_in(bound, 2)),
        (1.0, Some(_)) => "nearly certain".into(),
        (value, None) => one_in(value, 6),
        (value, Some((_, margin))) => {
            one_in(value, (value / margin).log10().clamp(0.0, 12.0) as i32 + 2)
        }
    }
}

/// A chance that the user typed, in percent.
pub fn as_asked(chance: f64) -> String {
    match significant(100.0 * chance, 12).parse() {
        Ok(percent @ 1e-9..100.0) => format!("{percent}%"),
        Ok(percent @ ..1e-9) => format!("{percent:e}%"),
        _ => format!("{}%", 100.0 * chance),
    }
}

/// A number of trials to one digit, rounded up, as `--trials` reads it.
pub fn trials(needed: f64) -> String {
    let power = needed.log10().floor();
    match (needed / 10_f64.powf(power) - 1e-6).ceil() {
        digit if power < 18.0 => format::power(digit as u64 * 10_u64.pow(power as u32)),
        digit => format!("{digit}e{power}"),
    }
}

/// What it would take to answer `--by`, if the run cannot.
pub fn shortfall(by: &ChanceBy) -> Option<String> {
    let (needed, more) =
        (trials(by.trials_needed?), if by.chance.value == 0.0 { " or more" } else { "" });
    Some(format!("The run is too small to tell; about {needed} trials{more} would do"))
}

/// Says that the rest of a summary is not about the limit that was asked for.
pub fn scope(summary: &Summary) -> Option<String> {
    (!summary.turns.by.is_empty())
        .then(|| "The figures above ignore --by: they are for games played to the end".into())
}

/// The answer to `--by`, if it asks for one turn.
pub fn chance_by(summary: &Summary) -> Vec<String> {
    let [by] = &summary.turns.by[..] else { return Vec::new() };
    let title = format!("Bingo within {}", words::turns(&summary.rules, by.turn));
    let (chance, mut lines) = (by.rare.unwrap_or(by.chance), Vec::new());
    let digits = Digits::chance(chance);
    lines.extend(chance.interval.map(|[_, bound]| match chance.value {
        0.0 => {
            let (bound, odds) = (significant(bound, 2), one_in(bound, 2));
            format!("{title}: none seen, so below {bound}, or {odds} (95% upper bound)")
        }
        1.0 if chance.exact == Some(1.0) => format!("{title}: every game seen"),
        1.0 => format!("{title}: every game seen, so {} (95% lower bound)", digits.value()),
        _ => format!(
            "{title}: {} (95% interval {}), or {}",
            digits.value(),
            digits.interval(),
            odds(chance)
        ),
    }));
    if let Some(exact) = chance.exact {
        let title = if lines.is_empty() { &title } else { "Exactly" };
        let fraction = by.fraction.iter().map(|fraction| format!("{fraction} = "));
        let value = fraction.chain([Digits::chance(chance.best()).value()]).collect::<String>();
        lines.push(match exact {
            0.0 => format!("{title}: 0; it cannot happen"),
            1.0 => format!("{title}: 1; it is certain"),
            _ => format!("{title}: {}, or {}", value.replace("= >", ">"), one_in(exact, 6)),
        });
    }
    if let Some(run) = summary.run.as_ref().filter(|_| by.is_estimated()) {
        let seen = match (by.chance.value * run.trials as f64).round() as u64 {
            0 => "no such game".into(),
            games => format!("only {}", counted(games, "such game")),
        };
        lines.push(format!("That is a {ESTIMATE}, since the run saw {seen}"));
    }
    lines.extend(shortfall(by));
    lines
}

/// The answer to `--by`, if it asks for several turns, and the notes under it.
pub fn chances_by(summary: &Summary) -> Option<(TextTable, Vec<String>)> {
    let (by, parts) = (&summary.turns.by, &summary.prize.my_part_by);
    let row = |(place, by): (usize, &ChanceBy)| {
        let digits = Digits::percent(by.rare.unwrap_or(by.chance));
        vec![
            words::turns(&summary.rules, by.turn) + mark(by),
            digits.value(),
            digits.interval(),
            digits.exact(),
            odds(by.answer()),
            parts.get(place).copied().map(percent).unwrap_or_default(),
        ]
    };
    let header = ["Bingo within", "Chance", "95% interval", "Exact", "Odds", "My part"];
    let part = "My part is the expected part of a prize that must be won within that limit";
    let mut notes = footnotes(by.iter());
    notes.extend((!parts.is_empty()).then(|| part.into()));
    (by.len() > 1).then(|| (TextTable::new(&header, by.iter().enumerate().map(row)), notes))
}

/// Points from an answer in a table to its [footnote](footnotes).
pub fn mark(by: &ChanceBy) -> &'static str {
    match by.trials_needed {
        Some(_) => " ?",
        None if by.is_estimated() => " *",
        None => "",
    }
}

pub fn footnotes<'s>(answers: impl Iterator<Item = &'s ChanceBy> + Clone) -> Vec<String> {
    let estimated = answers.clone().any(ChanceBy::is_estimated).then(estimate_note);
    let untold = answers.filter_map(|by| Some((by, by.trials_needed?)));
    let worst = untold.max_by(|a, b| a.1.total_cmp(&b.1)).and_then(|(by, _)| shortfall(by));
    estimated.into_iter().chain(worst.map(|shortfall| format!("? {shortfall}"))).collect()
}

pub fn estimate_note() -> String {
    format!("* A {ESTIMATE}, since the run saw too few such games")
}

/// A turn, and the turns that it might be, such as `37 (95% interval 36 to 38)`.
pub fn turn_with_doubt(turn: Figure, lead: &str) -> String {
    match turn.interval {
        Some([first, last]) if first < last => format!("{} ({lead}{first} to {last})", turn.value),
        _ => turn.value.to_string(),
    }
}

pub fn too_few_trials(&TooFewTrials { chance, trials_needed, .. }: &TooFewTrials) -> String {
    format!(
        "The run is too small to tell when the chance of a bingo reaches {}; about {} trials would do",
        as_asked(chance),
        trials(trials_needed)
    )
}

/// The answer to `--chance`.
pub fn turn_for_chance(summary: &Summary) -> Vec<String> {
    let Some(answer @ TurnForChance { chance, turn, before, reached, .. }) =
        summary.turns.for_chance
    else {
        return summary.turns.too_few_trials.iter().map(too_few_trials).collect();
    };
    let basis = match turn.exact {
        Some(exact) if exact != turn.value => format!("; exactly, on turn {exact}"),
        _ if answer.is_estimated() => format!(", by a {ESTIMATE}"),
        _ => String::new(),
    };
    let (chance, doubted) = (as_asked(chance), turn_with_doubt(turn, "95% interval "));
    let by = |turn: f64, chance| format!("By turn {turn}: {}", Digits::percent(chance).in_full());
    vec![
        format!("The chance of a bingo reaches {chance} on turn {doubted}{basis}"),
        by(turn.value - 1.0, before),
        by(turn.value, reached),
    ]
}

/// The chance to keep the whole prize. Exact solutions leave out the rarest numbers of winners, so
/// they cannot tell a tiny one from none.
pub fn whole_prize(mine: Mine, show: fn(Figure) -> String) -> String {
    match mine.whole_prize.exact {
        Some(..1e-14) => "<1e-12%".into(),
        _ => show(mine.whole_prize),
    }
}

/// The answer to `--mine`: a title, and its figures.
pub fn mine(summary: &Summary) -> Vec<String> {
    let Some(mine @ Mine { cards, win, part, .. }) = summary.prize.mine else {
        return Vec::new();
    };
    let [cards, all] = [cards, summary.rules.cards].map(|cards| format::count(cards as u64));
    let held = words::card(&summary.rules);
    let strips = if summary.rules.strips.is_some() { ", in whole strips" } else { "" };
    let whole_game =
        if summary.turns.by.is_empty() { "" } else { " in the whole game (ignoring --by)" };
    let mut lines = vec![
        format!("With {cards} of the {all} {held}s{strips}, picked at random:"),
        format!("Chance to win{whole_game} {}, alone or shared", Digits::percent(win).in_full()),
        format!(
            "Chance to keep the whole prize{whole_game} {}",
            whole_prize(mine, |chance| Digits::percent(chance).in_full())
        ),
        format!("Expected part of the prize{whole_game} {}", percent(part)),
    ];
    if let ([by], &[part]) = (&summary.turns.by[..], &summary.prize.my_part_by[..]) {
        let (limit, digits) = (words::turns(&summary.rules, by.turn), Digits::percent(part));
        let basis = if by.is_estimated() { format!(", a {ESTIMATE}") } else { String::new() };
        lines.push(format!(
            "Expected part of a prize that must be won within {limit}: {}{basis}",
            digits.in_full()
        ));
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn trials_needed_are_rounded_up_to_one_digit() {
        assert_eq!(
            [200.0, 26_131.0, 1e8 + 1e-3, 4e21].map(super::trials),
            ["200", "3e4", "1e8", "4e21"]
        );
    }
}
