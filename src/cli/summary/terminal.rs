//! The summary as text, 80 columns wide.

use bingosim::{Game, Way, stats::Distribution};
use itertools::Itertools;

use super::Findings;
use crate::cli::console::{ACCENT, BOLD};

const WIDTH: usize = 80;
const BAR_ROWS: usize = 3;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn text(findings: &Findings, by: Option<usize>) -> String {
    if findings.run.is_none() && findings.exact.is_none() {
        return "No trials have been played.\n".into();
    }
    let comparisons = findings.comparisons().into_iter().map(|[figure, verdict]| {
        wrap(&[figure], WIDTH) + &textwrap::indent(&wrap(&[verdict], WIDTH - 2), "  ")
    });
    let kinds = findings.kind_table().iter().join("") + &comparisons.collect::<String>();
    let turns = wrap(&findings.turn_statistics(), WIDTH)
        + &findings.turns().iter().map(histogram).collect::<String>()
        + &wrap(findings.fit().as_slice(), WIDTH);
    let sections = [
        heading(findings),
        kinds,
        turns,
        wrap(&[findings.winner_statistics(), findings.deck_statistics()].concat(), WIDTH),
        wrap(&by.map(|turn| findings.chance_by(turn)).unwrap_or_default(), WIDTH),
    ];
    sections.iter().filter(|section| !section.is_empty()).join("\n")
}

/// Never breaks a word, since that may be a long fraction.
fn wrap(sentences: &[String], width: usize) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    sentences.iter().map(|sentence| textwrap::fill(sentence, &options) + "\n").collect()
}

/// The rules, with drawings of the pattern beside them if those are narrow, and else below.
fn heading(findings: &Findings) -> String {
    let (game, examples) = (findings.game, findings.examples());
    let drawing_width = game.size().cols() + 2;
    let beside = examples.len() * drawing_width;
    let room = if beside <= 26 { WIDTH - beside } else { WIDTH };
    let title = wrap(&[game.name_with_cards()], room);
    let title = title.lines().map(|line| format!("{BOLD}{line}{BOLD:#}\n"));
    let words = title.collect::<String>() + &wrap(&findings.rules(), room);

    if room == WIDTH {
        let rows = examples.chunks(WIDTH / drawing_width).map(|ways| drawings(game, ways));
        return words
            + &rows.map(|rows| rows.iter().map(|row| row.trim_end()).join("\n") + "\n").join("\n");
    }
    let pairs = drawings(game, &examples).into_iter().zip_longest(words.lines());
    let line = |(drawing, words): (String, &str)| {
        format!("{drawing:beside$}{words}").trim_end().to_owned()
    };
    pairs.map(|pair| line(pair.or_default()) + "\n").collect()
}

fn drawings(game: &Game, ways: &[&Way]) -> Vec<String> {
    let size = game.size();
    let sign = |way: &Way, cell| match way.mask() & size.bit(cell) {
        _ if game.free_cell() == Some(cell) => '*',
        0 => '.',
        _ => 'X',
    };
    let line = |row: usize| {
        let cells = row * size.cols()..(row + 1) * size.cols();
        ways.iter()
            .flat_map(|way| cells.clone().map(|cell| sign(way, cell)).chain([' ', ' ']))
            .collect()
    };
    (0..size.rows()).map(line).collect()
}

/// Bars for all but the rarest turns, over an axis.
fn histogram(turns: &Distribution) -> String {
    let (first, last) = (turns.quantile(0.0005), turns.quantile(0.9995));
    let turns_in_a_bar = (last - first + 1).div_ceil(WIDTH - 10);
    let shares = turns.shares().map(|(_, share)| share).take(last).skip(first - 1).collect_vec();
    let bars =
        shares.chunks(turns_in_a_bar).map(|shares| shares.iter().sum()).collect::<Vec<f64>>();
    let (tallest, bar_width) =
        (bars.iter().copied().fold(0.0, f64::max), ((WIDTH - 10) / bars.len()).min(3));

    let mut text = String::new();
    for row in (0..BAR_ROWS).rev() {
        let bar = |share: &f64| {
            let eighths = (share / tallest * (8 * BAR_ROWS) as f64).round() as usize;
            BARS[eighths.saturating_sub(8 * row).min(8)].to_string().repeat(bar_width)
        };
        text += &format!("     {ACCENT}{}{ACCENT:#}\n", bars.iter().map(bar).join("").trim_end());
    }
    let bars_in_a_label = 5_usize.div_ceil(bar_width);
    let labels = (first..=last).step_by(bars_in_a_label * turns_in_a_bar);
    let axis = labels.map(|turn| format!("{turn:<0$}", bars_in_a_label * bar_width)).join("");
    text + "turn " + axis.trim_end() + "\n"
}
