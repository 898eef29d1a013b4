//! `--aim`: the games that last about as long as is wanted.

use std::{collections::HashSet, ffi::OsString};

use bingosim::Summary;

use crate::cli::{
    failure::{Failure, Result},
    format::{self, counted},
    invocation,
    options::{
        GameOptions,
        vary::{self, Setting, Vary},
    },
    report::{Block, Digits, Report, Section, Study, percent},
};

/// Enough to know a mean turn to a tenth or two of a call, without a long wait.
pub const TRIALS: u64 = 10_000;
/// The most games that the answer lists.
const FEW: usize = 5;
const CARDS: [&str; 2] = ["size=3..6", "free=no,yes"];
const PATTERNS: &str =
    "pattern=line,two-lines,full-house,three-lines,corners,x,plus,t,l,postage-stamp,frame";

/// What is tried when no `--vary` is given.
pub fn usual_games() -> Result<Vec<Vary>> {
    let mut usual = vec![PATTERNS];
    if !["game", "strips", "deck"].into_iter().any(invocation::has) {
        usual.splice(..0, CARDS);
    }
    let usual = usual.into_iter().map(|text| vary::read(text).expect("it is valid"));
    let open: Vec<Vary> = usual.filter(|vary| vary.fixed_by().is_none()).collect();
    if open.is_empty() {
        return Err(Failure::usage(
            "--aim has no games to choose from; leave out --pattern, or give --vary",
        ));
    }
    Ok(open)
}

/// How far a game's mean turn is from the aim. It is in whole millionths of a call, so that games
/// which last equally long come out equal.
pub fn miss(summary: &Summary, aim: usize) -> u64 {
    ((summary.turns.mean.value - aim as f64).abs() * 1e6).round() as u64
}

/// Leaves the comparison of all the games to a page. Its charts stay, for the figure.
pub fn keep_off_the_terminal(report: &mut Report) {
    for section in &mut report.sections {
        let blocks = section.blocks.drain(..).map(|block| match block {
            Block::Plot(_) | Block::Warning(_) => block,
            _ => Block::PageOnly(vec![block]),
        });
        section.blocks = blocks.collect();
    }
}

/// Puts the first few games of a ranked study at the start of its report.
pub fn open_with_the_best(report: &mut Report, study: &Study, aim: usize) {
    let best = &study.entries[0];
    report.lead = vec![Block::Text(format!(
        "Of {}, the nearest to {} is {}, which takes {} calls on average.",
        counted(study.entries.len(), "game"),
        counted(aim, "call"),
        study.label(best),
        mean(&best.summary),
    ))];

    // Any five cells take as long as any other five, so such twins would fill the list.
    let mut listed = HashSet::new();
    let table = study.table(&["Mean turn", "Usual", "Shared"], |entry| {
        let Summary { turns, prize, rules, .. } = &entry.summary;
        if listed.len() == FEW || !listed.insert(miss(&entry.summary, 0)) {
            return None;
        }
        let shared = if rules.cards > 1 { percent(prize.shared) } else { String::new() };
        Some(vec![mean(&entry.summary), format!("{}-{}", turns.p05.value, turns.p95.value), shared])
    });
    let note = "At least 9 games in 10 end on the usual turns. Shared is the chance that several \
        cards win on the same call. Of games that last equally long, only the first is listed.";
    let blocks = vec![Block::Table(table), Block::Note(note.into())];
    report.sections.insert(0, Section { heading: "The nearest games".into(), blocks });
}

fn mean(summary: &Summary) -> String {
    Digits::number(summary.turns.mean).brief().value()
}

/// How to print cards for the game with these settings.
pub fn deal_command(settings: &[Setting]) -> String {
    let mut words = invocation::words_of(&GameOptions::NAMES);
    for setting in settings {
        let option = match setting {
            Setting::Ties(_) | Setting::Seed(_) | Setting::Trials(_) => continue,
            Setting::Free(false) | Setting::Ranges(false) => {
                vec![format!("--no-{}", setting.name())]
            }
            Setting::Free(true) | Setting::Ranges(true) => vec![format!("--{}", setting.name())],
            _ => vec![format!("--{}", setting.name()), setting.to_string()],
        };
        words.extend(option.into_iter().map(OsString::from));
    }
    format!(
        "To print cards for the first:\n  bingosim deal {} --out cards.html\n",
        format::command(words)
    )
}
