//! `--aim`: the games that last about as long as is wanted.

use std::collections::HashSet;

use bingosim::Summary;

use crate::cli::{
    failure::{Failure, Result},
    format::{self, counted},
    invocation,
    options::{
        GameOptions,
        vary::{self, Setting, Vary},
    },
    report::{
        Block,
        Metric::{MeanTurn, SharedPrize, UsualTurns},
        Report, Section, Study,
    },
};

/// Enough to know a mean turn to a tenth or two of a call, without a long wait.
pub const TRIALS: u64 = 10_000;
/// The most games that the answer lists.
const MOST_LISTED: usize = 5;
/// The values of `--vary` that are tried unless the user gives some.
const USUAL: [&str; 3] = [
    "size=3..6",
    "free=no,yes",
    "pattern=line,two-lines,full-house,three-lines,corners,x,plus,t,l,postage-stamp,frame",
];

/// What is tried when no `--vary` is given.
pub fn usual_games() -> Result<Vec<Vary>> {
    // These options fix the size and the centre, so only the pattern is left to vary.
    let fixes_the_card = ["game", "strips", "deck"].into_iter().any(invocation::has);
    let usual = if fixes_the_card { &USUAL[2..] } else { &USUAL };
    let usual = usual.iter().map(|text| vary::read(text).expect("it is valid"));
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
        MeanTurn.cell(&best.summary),
    ))];

    // Many patterns last equally long, as do all that are one shape of five cells. They would fill
    // the list, so each length is listed once.
    let mut lengths = HashSet::new();
    let table = study.table(&["Mean turn", "Usual", "Shared"], |entry| {
        if lengths.len() == MOST_LISTED || !lengths.insert(miss(&entry.summary, 0)) {
            return None;
        }
        Some([MeanTurn, UsualTurns, SharedPrize].map(|metric| metric.cell(&entry.summary)).into())
    });
    let note = "At least 9 games in 10 end on the usual turns. Shared is the chance that several \
        cards win on the same call. Of games that last equally long, only the first is listed.";
    let blocks = vec![Block::Table(table), Block::Note(note.into())];
    report.sections.insert(0, Section { heading: "The nearest games".into(), blocks });
}

/// How to print cards for the game with these settings.
pub fn deal_command(settings: &[Setting]) -> String {
    let mut words = invocation::words_of(&GameOptions::NAMES);
    for setting in settings {
        let name = setting.name();
        match setting {
            Setting::Ties(_) | Setting::Seed(_) | Setting::Trials(_) => {}
            Setting::Free(false) | Setting::Ranges(false) => {
                words.push(format!("--no-{name}").into())
            }
            Setting::Free(true) | Setting::Ranges(true) => words.push(format!("--{name}").into()),
            _ => words.extend(invocation::spelt(name, Some(setting.to_string().as_ref()))),
        }
    }
    format!(
        "To print cards for the first:\n  bingosim deal {} --out cards.html\n",
        format::command(words)
    )
}
