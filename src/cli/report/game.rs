//! The report of one game.

use bingosim::{
    Summary,
    stats::ChiSquare,
    summary::{Agreement, CardName, DeckSummary, Evidence, Figure, GameLength, KindShare, Outlook},
};
use itertools::Itertools;

use super::{
    Block::{self, List, Note, PageOnly, Plot, Text, TextOnly},
    Digits, Report, Table, answers, charts, drawings,
    plot::Palette,
    rules,
    verdicts::{self, Pair, has_several_kinds},
    words,
};
use crate::cli::format::{self, counted};

pub const DAMAGED: &str = "The record is damaged: it counts games that its rules cannot give";

/// The chance at each end of the turns that the terminal's histogram leaves out.
const HISTOGRAM_TAIL: f64 = 0.0005;
/// How many of the best cards of a deck are listed, and how many of the worst.
const LISTED: usize = 5;

pub fn report(summary: &Summary) -> Report {
    let palette = Palette::of([summary]);
    let mut report = Report {
        title: rules::title(&summary.rules),
        terms: rules::terms(summary),
        pattern: drawings::examples(summary, &palette),
        lead: vec![PageOnly(lead(summary))],
        sections: Vec::new(),
        command: rules::commands(summary),
    };
    report.add("", warning(summary).map(Block::Warning));
    report.add(format!("What {}", words::wins(&summary.rules)), what_wins(summary, &palette));
    report.add("How long it takes", how_long(summary, &palette));
    report.add("Who wins", who_wins(summary));
    // A terminal has the answers last, which is where the eye is when a command ends.
    for answer in answers::all(summary) {
        report.add("", [TextOnly(answer)]);
    }
    report.add("The ways to win", [Block::Drawings(drawings::every_way(summary, &palette))]);
    report
}

/// The answers to the questions, and then the main findings, in the words of their sections.
fn lead(summary: &Summary) -> Vec<Block> {
    let mut lead = answers::all(summary).into_iter().flatten().collect_vec();
    let mut findings = verdicts::pairs(summary).filter_map(Pair::headline).collect_vec();
    findings.push(mean_turn(summary));
    findings.extend(shared_prize(summary).pop());
    lead.push(List(findings));
    lead
}

/// A warning if some kind can never come first, which is seldom what was meant.
pub fn warning(summary: &Summary) -> Option<String> {
    let mut warning = String::new();
    for (outlook, why) in [
        (Outlook::Never, "the game is always over sooner"),
        (Outlook::TiesAtBest, "at best it ties, and the tie rule credits it"),
    ] {
        let kinds = summary.kinds.iter().filter(|kind| kind.outlook == outlook);
        let names = kinds.map(|kind| words::nouns(&summary.rules, &kind.kind)).join(" and ");
        if !names.is_empty() {
            warning += &format!("{names} can never come first: {why}. ");
        }
    }
    if warning.is_empty() || summary.kinds.len() == 1 {
        return None;
    }
    Some(warning + "Patterns race for one prize; `bingosim prizes` gives each its own.")
}

/// Nothing, if only one way can win.
fn what_wins(summary: &Summary, palette: &Palette) -> Vec<Block> {
    if summary.ways.iter().filter(|way| way.outlook != Outlook::Never).count() < 2 {
        return Vec::new();
    }
    let mut details = Vec::new();
    if has_several_kinds(summary) {
        details.push(Plot(charts::kinds(summary, palette)));
        details.push(Plot(charts::kinds_on_turn(summary, palette)));
    }
    details.push(Block::Drawings(drawings::heat(summary)));
    let mut blocks = vec![Plot(charts::ways(summary, palette)), PageOnly(details)];

    let rows = rows_of_shares(summary);
    if rows.len() > 1 {
        let title = if summary.rules.need > 1 { "Finished last" } else { "Won by" };
        let per_way =
            if verdicts::line_or_way(summary) == "line" { "Per line" } else { "Mean per way" };
        let header = [title, "Share", "95% interval", "Exact", per_way];
        blocks.push(Block::Table(Table::new(&header, rows)));
        blocks.extend(notes_on_shares(summary));
    }
    for pair in verdicts::pairs(summary) {
        blocks.extend([Text(pair.by_how_much()), Block::Verdict(pair.conclusion())]);
    }
    blocks
}

/// A row for each kind, and under it for its ways off the free cell and through it, if it has both.
fn rows_of_shares(summary: &Summary) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for KindShare { kind, ways, share, groups, .. } in summary.contenders() {
        let name = words::counted_ways(&summary.rules, kind, ways.len());
        let [missing, through] = &groups[..] else {
            rows.push(row_of_shares(name, *share, Some(groups[0].per_way)));
            continue;
        };
        rows.push(row_of_shares(name, *share, None));
        // A lone kind wins every game, so its own row needs no figures.
        if !has_several_kinds(summary) && !summary.shares_overlap() {
            rows[0][1..].fill(String::new());
        }
        for (side, share) in [("off the free cell", missing), ("through it", through)] {
            let name = format!("  {} {side}", share.group.ways.len());
            rows.push(row_of_shares(name, share.share, Some(share.per_way)));
        }
    }
    rows
}

fn row_of_shares(name: String, share: Figure, per_way: Option<Figure>) -> Vec<String> {
    let digits = Digits::percent(share);
    // A run's share of one way is smaller than that of its kind, so it gets a decimal at least.
    let per_way = per_way.map(|per_way| match share.interval {
        Some(_) => {
            digits.with_least_decimals(usize::from(share.value > 0.0)).with_figure(per_way).value()
        }
        None => Digits::percent(per_way).value(),
    });
    vec![name, digits.value(), digits.interval(), digits.exact(), per_way.unwrap_or_default()]
}

/// What the shares of several ways do not mean.
fn notes_on_shares(summary: &Summary) -> Vec<Block> {
    let mut notes = Vec::new();
    if summary.rules.need > 1 {
        notes.push(Note(format!(
            "The shares tell only which of the {} {}s was finished last, not which were used.",
            summary.rules.need,
            verdicts::line_or_way(summary)
        )));
    }
    if summary.shares_overlap() {
        let ball = words::ball(&summary.rules);
        let mut note = format!(
            "The shares overlap, and may pass 100%: a game counts for each way that its last {ball} finishes on one winning card."
        );
        if summary.run.is_some() && summary.contenders().any(|kind| kind.share.interval.is_none()) {
            note += &format!(" A kind that one {ball} can finish twice has no interval.");
        }
        notes.push(Note(note));
    }
    notes
}

fn how_long(summary: &Summary, palette: &Palette) -> Vec<Block> {
    let GameLength { mean, deviation, p05, median, p95, .. } = summary.turns;
    let mut lines = vec![mean_turn(summary)];
    if summary.run.as_ref().is_none_or(|run| run.trials > 1) {
        lines.push(format!(
            "Standard deviation {}; median {}; 5th to 95th percentile {} to {}",
            Digits::number(mean).plain(deviation.value),
            median.value,
            p05.value,
            p95.value
        ));
    }
    // An SVG figure has room for few charts. It has the odds only if they were asked for, or if
    // there is no chart of what wins.
    let mut odds = Plot(charts::odds(summary));
    if summary.turns.by.is_empty()
        && summary.turns.chance_asked().is_none()
        && summary.ways.len() > 1
    {
        odds = PageOnly(vec![odds]);
    }
    let turns = summary.turns.span(HISTOGRAM_TAIL);
    let histogram = Block::Histogram {
        first_turn: *turns.start(),
        shares: turns.map(|turn| summary.turns.chance_on(turn).value).collect(),
    };
    vec![Plot(charts::turns(summary, palette)), odds, List(lines), histogram, List(fit(summary))]
}

fn mean_turn(summary: &Summary) -> String {
    let mean = Digits::number(summary.turns.mean);
    let more = match summary.rules.called.len() {
        0 => String::new(),
        out => format!(", so {} more to go", mean.plain(summary.turns.mean.value - out as f64)),
    };
    format!("Mean turn {}{more}", mean.in_full())
}

/// A line on the run's whole table against the exact one, if there is a run.
fn fit(summary: &Summary) -> Vec<String> {
    let line = match summary.fit.as_ref().map(|fit| (fit.agreement, &fit.test)) {
        None if summary.run.is_none() => return Vec::new(),
        None => "There is no exact answer at hand to test this run against".into(),
        Some((Agreement::Impossible, _)) => DAMAGED.into(),
        Some((_, None)) => "Too few trials or outcomes for a chi-square test against exact".into(),
        Some((agreement, Some(test))) => {
            let verdict = match agreement {
                Agreement::Agrees => "the run agrees",
                Agreement::Unusual => "unusual, so try another seed",
                _ => "the run DISAGREES",
            };
            format!("Against exact: {}; {verdict}", chi_square(test))
        }
    };
    vec![line]
}

fn chi_square(test: &ChiSquare) -> String {
    let p = match test.p_value {
        ..1e-12 => "< 1e-12".into(),
        p => format!("= {}", format::significant(p, 2)),
    };
    format!("chi-square {:.1} on {} df, p {p}", test.statistic, test.degrees_of_freedom)
}

/// Ids may be the names of buyers. So a page, which is made to be sent on, has only places.
fn who_wins(summary: &Summary) -> Vec<Block> {
    let mut details = vec![Plot(charts::winners(summary))];
    details.extend(summary.deck.iter().map(|deck| Plot(charts::cards(deck, summary.rules.cards))));
    let mut blocks = vec![PageOnly(details), List(shared_prize(summary))];
    if let Some(deck) = &summary.deck {
        blocks.push(TextOnly(vec![List(cards_of(deck, place_and_id))]));
        blocks.push(PageOnly(vec![List(cards_of(deck, place))]));
        // In a game that has begun, each card's chance is the question.
        let table = best_and_worst(deck);
        blocks.push(if summary.rules.called.is_empty() { PageOnly(vec![table]) } else { table });
    }
    blocks
}

/// Lines on how many cards win, the chance of several last.
fn shared_prize(summary: &Summary) -> Vec<String> {
    match (summary.rules.cards, summary.rules.strips) {
        (1, _) => Vec::new(),
        (_, Some(1)) => {
            vec!["The prize is never shared, since a strip has each number once".into()]
        }
        _ => vec![
            format!("Mean winners {}", Digits::number(summary.prize.mean_winners).in_full()),
            format!("Shared prize {}", Digits::percent(summary.prize.shared).in_full()),
        ],
    }
}

fn place(card: &CardName) -> String {
    format!("card {}", card.place)
}

fn place_and_id(card: &CardName) -> String {
    format::card_name("card", card.place, &card.id)
}

fn cards_of(deck: &DeckSummary, name: fn(&CardName) -> String) -> Vec<String> {
    let mut lines = vec!["Each card's share of the prizes, with shared prizes split:".into()];
    for (title, card) in [("Best", &deck.cards[0]), ("Worst", &deck.cards[deck.cards.len() - 1])] {
        lines.push(format!(
            "{title}: {}, {}",
            name(&card.card),
            Digits::percent(card.share).in_full()
        ));
    }
    let is = match deck.evidence {
        Evidence::Strong => "is more than chance would give",
        Evidence::Weak => "is wide, but may be chance",
        Evidence::Absent => "is no more than chance would give",
    };
    lines.push(match &deck.spread {
        Some(test) => format!("The spread {is} ({})", chi_square(test)),
        None => "There are too few trials to tell the cards apart".into(),
    });
    if deck.duplicates > 0 {
        let repeats =
            deck.first_duplicates.iter().map(|pair| pair.iter().map(name).join(" repeats "));
        let repeats = format::some_of(repeats, 3, deck.duplicates);
        lines.push(format!("{}: {repeats}", counted(deck.duplicates, "duplicate card")));
    }
    lines
}

fn best_and_worst(deck: &DeckSummary) -> Block {
    let (best, others) = deck.cards.split_at(LISTED.min(deck.cards.len()));
    let listed = best.iter().chain(&others[others.len().saturating_sub(LISTED)..]);
    let rows = listed.map(|card| {
        let [place, rank, sole, shared] =
            [card.card.place as u64, card.rank as u64, card.sole, card.shared].map(format::count);
        let share = Digits::percent(card.share);
        vec![place, rank, share.value(), share.interval(), sole, shared]
    });
    let header = ["Card", "Rank", "Share of prizes", "95% interval", "Won alone", "Won shared"];
    Block::Table(Table::new(&header, rows))
}
