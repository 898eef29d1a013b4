//! The answers to `--by`, `--chance` and `--mine`.

use bingosim::{
    Summary,
    summary::{ChanceBy, Figure, TooFewTrials, TurnForChance},
};

use super::{Block, Digits, Table, odds, percent, words};
use crate::cli::format::{self, counted, one_in, significant};

pub const ESTIMATE: &str = "rare-event estimate";
pub const ESTIMATE_NOTE: &str = "* A rare-event estimate, since the run saw too few such games";

/// The blocks that answer each question, for those that were asked.
pub fn all(summary: &Summary) -> [Vec<Block>; 3] {
    let mut by = match &summary.turns.by[..] {
        [] => Vec::new(),
        [only] => vec![Block::List(chance_by(summary, only))],
        _ => chances_by(summary),
    };
    if !by.is_empty() {
        by.push(Block::Note(
            "Other figures ignore --by: they are for games played to the end".into(),
        ));
    }
    [by, vec![Block::List(turn_for_chance(summary))], vec![Block::List(mine(summary))]]
}

/// The answer to `--by`, if it asks for one turn.
fn chance_by(summary: &Summary, by: &ChanceBy) -> Vec<String> {
    let title = format!("Bingo within {}", words::turns(&summary.rules, by.turn));
    let chance = by.rare.unwrap_or(by.chance);
    let digits = Digits::chance(chance);
    let mut lines = Vec::new();
    if let Some([_, bound]) = chance.interval {
        let value = digits.value();
        lines.push(match chance.value {
            0.0 => format!(
                "{title}: none seen, so below {}, or {} (95% upper bound)",
                significant(bound, 2),
                one_in(bound, 2)
            ),
            1.0 if chance.exact == Some(1.0) => format!("{title}: every game seen"),
            1.0 => format!("{title}: every game seen, so {value} (95% lower bound)"),
            _ => format!(
                "{title}: {value} (95% interval {}), or {}",
                digits.interval(),
                odds(chance)
            ),
        });
    }
    if let Some(exact) = chance.exact {
        let title = if lines.is_empty() { &title } else { "Exactly" };
        let digits = Digits::chance(chance.best());
        let fraction = match &by.fraction {
            Some(fraction) if digits.rounds_to_certainty(exact) => format!("{fraction} "),
            Some(fraction) => format!("{fraction} = "),
            None => String::new(),
        };
        lines.push(match exact {
            0.0 => format!("{title}: 0; it cannot happen"),
            1.0 => format!("{title}: 1; it is certain"),
            _ => format!("{title}: {fraction}{}, or {}", digits.value(), one_in(exact, 6)),
        });
    }
    if let Some(run) = &summary.run
        && by.is_estimated()
    {
        let seen = match (by.chance.value * run.trials as f64).round() as u64 {
            0 => "no such game".into(),
            games => format!("only {}", counted(games, "such game")),
        };
        lines.push(format!("That is a {ESTIMATE}, since the run saw {seen}"));
    }
    lines.extend(shortfall(by));
    lines
}

/// The answer to `--by`, if it asks for several turns.
fn chances_by(summary: &Summary) -> Vec<Block> {
    let parts = &summary.prize.my_part_by;
    let rows = summary.turns.by.iter().enumerate().map(|(place, by)| {
        let digits = Digits::percent(by.rare.unwrap_or(by.chance));
        let mark = match by.trials_needed {
            Some(_) => " ?",
            None if by.is_estimated() => " *",
            None => "",
        };
        vec![
            words::turns(&summary.rules, by.turn) + mark,
            digits.value(),
            digits.interval(),
            digits.exact(),
            odds(by.answer()),
            parts.get(place).copied().map(percent).unwrap_or_default(),
        ]
    });
    let header = ["Bingo within", "Chance", "95% interval", "Exact", "Odds", "My part"];
    let mut blocks = vec![Block::Table(Table::new(&header, rows))];
    if summary.turns.by.iter().any(ChanceBy::is_estimated) {
        blocks.push(Block::Note(ESTIMATE_NOTE.into()));
    }
    blocks.extend(shortfall_note(summary.turns.by.iter()).map(Block::Note));
    if !parts.is_empty() {
        let note = "My part is the expected part of a prize that must be won within that limit";
        blocks.push(Block::Note(note.into()));
    }
    blocks
}

/// The footnote for answers marked `?`, if there are any.
pub fn shortfall_note<'s>(answers: impl Iterator<Item = &'s ChanceBy>) -> Option<String> {
    let worst = answers.max_by_key(|by| by.trials_needed.map(|trials| trials as u128))?;
    Some(format!("? {}", shortfall(worst)?))
}

/// What it would take to answer `--by`, if the run cannot.
fn shortfall(by: &ChanceBy) -> Option<String> {
    let needed = round_trials(by.trials_needed?);
    let more = if by.chance.value == 0.0 { " or more" } else { "" };
    Some(format!("The run is too small to tell; about {needed} trials{more} would do"))
}

pub fn too_few_trials(gap: TooFewTrials) -> String {
    format!(
        "The run is too small to tell when the chance of a bingo reaches {}; about {} trials would do",
        as_asked(gap.chance),
        round_trials(gap.trials_needed)
    )
}

/// A number of trials to one digit, rounded up, as `--trials` reads it.
fn round_trials(needed: f64) -> String {
    let power = needed.log10().floor();
    match (needed / 10_f64.powf(power) - 1e-6).ceil() {
        digit if power < 18.0 => format::power(digit as u64 * 10_u64.pow(power as u32)),
        digit => format!("{digit}e{power}"),
    }
}

/// A chance that the user typed, in percent.
pub fn as_asked(chance: f64) -> String {
    match format::rounded(100.0 * chance, 14) {
        percent @ ..1e-9 => format!("{percent:e}%"),
        percent => format!("{percent}%"),
    }
}

/// A turn, and the turns that it might be, such as `37 (95% interval 36 to 38)`.
pub fn turn_in_full(turn: Figure, interval_word: &str) -> String {
    match turn.interval {
        Some([first, last]) if first < last => {
            format!("{} ({interval_word}{first} to {last})", turn.value)
        }
        _ => turn.value.to_string(),
    }
}

fn turn_for_chance(summary: &Summary) -> Vec<String> {
    let Some(answer) = summary.turns.for_chance else {
        return Vec::from_iter(summary.turns.too_few_trials.map(too_few_trials));
    };
    let TurnForChance { chance, turn, before, reached, .. } = answer;
    let basis = match turn.exact {
        Some(exact) if exact != turn.value => format!("; exactly, on turn {exact}"),
        _ if answer.is_estimated() => format!(", by a {ESTIMATE}"),
        _ => String::new(),
    };
    let when = turn_in_full(turn, "95% interval ");
    vec![
        format!("The chance of a bingo reaches {} on turn {when}{basis}", as_asked(chance)),
        format!("By turn {}: {}", turn.value - 1.0, Digits::percent(before).in_full()),
        format!("By turn {}: {}", turn.value, Digits::percent(reached).in_full()),
    ]
}

fn mine(summary: &Summary) -> Vec<String> {
    let Some(mine) = summary.prize.mine else { return Vec::new() };
    let scope = if summary.turns.by.is_empty() { "" } else { " in the whole game (ignoring --by)" };
    let whole_prize = Digits::percent(mine.whole_prize).in_full();
    let strips = if summary.rules.strips.is_some() { ", in whole strips" } else { "" };
    let [held, all] = [mine.cards, summary.rules.cards].map(|cards| format::count(cards as u64));
    let card = words::card(&summary.rules);
    let mut lines = vec![
        format!("With {held} of the {all} {card}s{strips}, picked at random:"),
        format!("Chance to win{scope} {}, alone or shared", Digits::percent(mine.win).in_full()),
        format!("Chance to keep the whole prize{scope} {whole_prize}"),
        format!("Expected part of the prize{scope} {}", percent(mine.part)),
    ];
    if let ([by], &[part]) = (&summary.turns.by[..], &summary.prize.my_part_by[..]) {
        let basis = if by.is_estimated() { format!(", a {ESTIMATE}") } else { String::new() };
        lines.push(format!(
            "Expected part of a prize that must be won within {}: {}{basis}",
            words::turns(&summary.rules, by.turn),
            Digits::percent(part).in_full()
        ));
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn trials_needed_are_rounded_up_to_one_digit() {
        assert_eq!(
            [200.0, 26_131.0, 1e8 + 1e-3, 4e21].map(super::round_trials),
            ["200", "3e4", "1e8", "4e21"]
        );
    }
}
