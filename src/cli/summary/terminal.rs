//! The summary as text, 80 columns wide.

use bingosim::{Summary, summary::WayShare};
use itertools::Itertools;

use super::{
    Study, WIDTH, answers, cards, comparison, contests, kinds, rules,
    sketch::{self, CellRole},
    turns, verdicts,
};
use crate::cli::console::{ACCENT, BOLD};

const BAR_ROWS: usize = 3;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

fn text(summary: &Summary) -> String {
    let differences = summary.findings().map(|pair| {
        wrap(&[verdicts::difference(summary, pair)], WIDTH)
            + &indented(&[verdicts::verdict(summary, pair)])
    });
    let shares = kinds::table(summary)
        .map(|table| table.to_string() + &wrap(&kinds::caveats(summary), WIDTH));
    let chances =
        answers::chances_by(summary).map(|(table, notes)| table.to_string() + &wrap(&notes, WIDTH));
    let sections = [
        heading(summary),
        warnings(kinds::lost_race(summary).as_slice()),
        shares.into_iter().chain(differences).collect(),
        wrap(&turns::statistics(summary), WIDTH)
            + &histogram(summary)
            + &wrap(turns::fit(summary).as_slice(), WIDTH),
        wrap(&[cards::prize(summary), cards::deck(summary)].concat(), WIDTH),
        wrap(answers::scope(summary).as_slice(), WIDTH)
            + &wrap(&answers::chance_by(summary), WIDTH)
            + &chances.unwrap_or_default(),
        wrap(&answers::turn_for_chance(summary), WIDTH),
        wrap(&answers::mine(summary), WIDTH),
    ];
    sections.iter().filter(|section| !section.is_empty()).join("\n")
}

fn indented(sentences: &[String]) -> String {
    textwrap::indent(&wrap(sentences, WIDTH - 2), "  ")
}

fn warnings(warnings: &[String]) -> String {
    wrap(&warnings.iter().map(|warning| format!("Warning: {warning}")).collect_vec(), WIDTH)
}

/// Each saved run in full and then all side by side, or only the latter for a sweep.
pub fn text_of_study(study: &Study) -> String {
    if let Some(only) = study.only() {
        return text(only);
    }
    let each = study.entries.iter().filter_map(|entry| {
        let (file, label) = (entry.file.as_ref()?, study.label(entry));
        let title = if label.ends_with(file) { label } else { format!("{label} ({file})") };
        Some(format!("{BOLD}== {title} =={BOLD:#}\n{}", text(&entry.summary)))
    });
    let heading = comparison::heading(study);
    let mut sections = each.collect_vec();
    sections.push(bold(&heading[0], WIDTH) + &wrap(&heading[1..], WIDTH));
    sections.push(warnings(&study.warnings()));
    sections.extend(comparison::tables(study).iter().map(|table| table.to_string()));
    sections.push(
        wrap(&comparison::footnotes(study), WIDTH) + &wrap(&[comparison::notes(study)], WIDTH),
    );
    for contest in contests::of(study) {
        sections.push(
            bold(&contest.title, WIDTH) + &contest.table.to_string() + &indented(&contest.verdicts),
        );
    }
    sections.iter().filter(|section| !section.is_empty()).join("\n")
}

fn bold(title: &str, width: usize) -> String {
    wrap(&[title.into()], width).lines().map(|line| format!("{BOLD}{line}{BOLD:#}\n")).collect()
}

/// Never breaks a word, since that may be a long fraction.
pub fn wrap(sentences: &[String], width: usize) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    sentences.iter().map(|sentence| textwrap::fill(sentence, &options) + "\n").collect()
}

/// The rules, with drawings of the pattern beside them if those are narrow, and else below.
fn heading(summary: &Summary) -> String {
    let examples = summary.kinds.iter().map(|kind| &summary.ways[kind.ways[0]]).collect_vec();
    let drawing_width = sketch::rows(&summary.rules)[0].len() + 2;
    let beside = examples.len() * drawing_width;
    let room = if beside <= 26 { WIDTH - beside } else { WIDTH };
    let sentences = [rules::rules(summary), sketch::key(summary, "shown as o")].concat();
    let words = bold(&rules::title(&summary.rules), room) + &wrap(&sentences, room);

    if room == WIDTH {
        let rows = examples.chunks(WIDTH / drawing_width).map(|ways| drawings(summary, ways));
        return words
            + &rows.map(|rows| rows.iter().map(|row| row.trim_end()).join("\n") + "\n").join("\n");
    }
    let pairs = drawings(summary, &examples).into_iter().zip_longest(words.lines());
    let line = |(drawing, words): (String, &str)| {
        format!("{drawing:beside$}{words}").trim_end().to_owned()
    };
    pairs.map(|pair| line(pair.or_default()) + "\n").collect()
}

fn drawings(summary: &Summary, ways: &[&WayShare]) -> Vec<String> {
    let sign = |way, &cell: &usize| match sketch::role(&summary.rules, way, cell) {
        CellRole::Free => '*',
        CellRole::Needed => 'X',
        CellRole::Counts => 'o',
        CellRole::Unused => '.',
    };
    let line = |cells: &Vec<usize>| {
        ways.iter()
            .flat_map(|way| cells.iter().map(|cell| sign(way, cell)).chain([' ', ' ']))
            .collect()
    };
    sketch::rows(&summary.rules).iter().map(line).collect()
}

/// Bars for all but the rarest turns, over an axis.
fn histogram(summary: &Summary) -> String {
    let (first, last) = summary.turns.span(0.0005).into_inner();
    let turns_in_a_bar = (last - first + 1).div_ceil(WIDTH - 10);
    let shares = (first..=last).map(|turn| summary.turns.chance_on(turn).value).collect_vec();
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
