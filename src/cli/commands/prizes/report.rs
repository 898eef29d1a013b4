//! A night, or several turnouts, as a report for an organiser.

use std::iter::once;

use bingosim::{
    Spec,
    prizes::{Answer, Night, NightSummary, Payout, Place, Players, PrizeFigures, Turnouts},
};
use itertools::Itertools;

use super::numbers::{
    Unit::{Money, Number, Percent},
    amount, money, with_margin,
};
use crate::cli::{
    format::{self, counted, shown},
    report::{
        Axis, Block, Plot, Report, Scale, Style, Table, odds,
        plot::{GREY, INK, RED},
        rules, words,
    },
};

/// What `--dry-run` shows: which prizes share a draw, and what they pay at the first turnout.
pub fn plan(nights: &[Night], trials: u64, seed: u64) -> Report {
    let cards = nights[0].cards().spec();
    let mut terms = vec![rules::cards(&cards)];
    if nights.len() > 1 {
        let turnouts = nights.iter().map(|night| turnout(&night.cards().spec()));
        terms.push(format!("Turnouts: {}", turnouts.format(", ")));
    }
    terms.push(format!("{}, seed {seed}", counted(trials, "trial")));
    let rows = nights[0]
        .programme()
        .map(|(game, name, pays)| vec![shown(game), shown(name), amount(pays)])
        .collect_vec();
    let games = nights[0].programme().unique_by(|&(game, ..)| game).count();
    let title = format!("{}, {}", rules::title(&cards), programme(games, rows.len()));
    let mut report = Report { title, terms, ..Report::default() };
    let names = if rows[0][0].is_empty() { 1 } else { 2 };
    report.add("", [Block::Table(Table::new(&["Game", "Prize", "Pays"], rows).named_by(names))]);
    report
}

pub fn of(turnouts: &Turnouts) -> Report {
    let night = &turnouts.nights[0];
    let programme = programme(night.games.len(), night.prizes.len());
    let mut report = Report { terms: terms(&turnouts.nights), ..Report::default() };
    report.add("", same_events(night));
    if turnouts.are_varied {
        report.title = format!("{}, by turnout", format::capitalised(&programme));
        add_turnouts(&mut report, turnouts);
        return report;
    }
    report.title = format!("{}, {programme}", rules::title(&night.rules));
    if let Some(payout) = &night.payout {
        report.lead = vec![Block::List(outcome(payout))];
        report.add("The risk", risk(payout));
    }
    report.add("The games", games(night));
    report.add("The prizes", chances(night));
    report.add("", when_won(night));
    report.add("Jackpots", night.prizes.iter().filter_map(jackpot));
    report.add("The players", players(night));
    report
}

fn programme(games: usize, prizes: usize) -> String {
    match games {
        1 => format!("{} on one draw", counted(prizes, "prize")),
        _ => format!("{} in {games} games", counted(prizes, "prize")),
    }
}

fn turnout(rules: &Spec) -> String {
    match rules.strips {
        Some(strips) => counted(strips, "strip"),
        None => counted(rules.cards, words::card(rules)),
    }
}

/// The cards, what each named prize is for, how prizes are paid, and the trials.
fn terms(nights: &[NightSummary]) -> Vec<String> {
    let night = &nights[nights.len() - 1];
    let mut terms = vec![rules::cards(&night.rules)];
    if night.games.len() > 1 {
        terms.push("The prizes of a game share one draw, and each game has a new one".into());
    }
    for prize in &night.prizes {
        let name = shown(&prize.name);
        if !prize.name.contains(&prize.description) {
            terms.push(format!("{name} is for {}", shown(&prize.description)));
        }
        if prize.rules.pattern.to_string().contains(',') {
            terms.push(format!("{name} is one prize, for whichever pattern comes first"));
        }
    }
    let is_split = |prize: &PrizeFigures| prize.place != Place::All && prize.pays.amount() > 0.0;
    if night.house.best_only {
        terms.push("A card wins only the best-paying of the prizes that it finishes".into());
    } else if night.rules.cards > 1 && night.prizes.iter().any(is_split) {
        let has_all = night.prizes.iter().any(|prize| prize.place == Place::All);
        let except = if has_all { ", unless it has place=all" } else { "" };
        terms.push(format!("Cards that win a prize on the same call split it{except}"));
    }
    let mut trials = counted(night.trials, "trial");
    if night.trials < night.trials_asked {
        trials += &format!(" of the {} asked for", format::count(night.trials_asked));
        trials += if nights.len() > 1 { " in the last turnout" } else { "" };
    } else if nights.len() > 1 {
        trials += " each";
    }
    terms.push(format!("{trials}, seed {}", night.seed));
    terms
}

/// Prizes that are the same event in one game were most likely meant for games of their own.
fn same_events(night: &NightSummary) -> Vec<Block> {
    let mut warnings = Vec::new();
    for (index, prize) in night.prizes.iter().enumerate() {
        let is_same = |other: &PrizeFigures| {
            (&other.game, &other.rules, other.place) == (&prize.game, &prize.rules, prize.place)
                && (other.after, other.by) == (prize.after, prize.by)
        };
        let same = night.prizes.iter().positions(is_same).collect_vec();
        if same.len() > 1 && same[0] == index {
            let names = same.iter().map(|&other| shown(&night.prizes[other].name)).join(" and ");
            warnings.push(Block::Warning(format!(
                "{names} share one draw and are the same event, so they are always won together. \
                 If they are separate games, give each its own game=NAME."
            )));
        }
    }
    warnings
}

fn outcome(payout: &Payout) -> Vec<String> {
    let mean = Money.in_full(payout.mean);
    let (Some(takings), Some(profit), Some(returned), Some(loses)) =
        (payout.takings, payout.profit, payout.return_to_player, payout.house_loses)
    else {
        return vec![format!("Mean paid in a night {mean}")];
    };
    // Pay tables are compared by the last digits of their return.
    let returned = match returned.exact {
        Some(exact) => format!("{}% (exact)", format::grouped(100.0 * exact, 6)),
        None => Percent.in_full(returned),
    };
    let odds = rare_odds(loses).map(|odds| format!(", or {odds}")).unwrap_or_default();
    vec![
        format!("Takings {} a night; mean profit {}", money(takings), Money.in_full(profit)),
        format!("Chance that the house loses money {}{odds}", Percent.in_full(loses)),
        format!("Mean paid in a night {mean}"),
        format!("Return to the players {returned}"),
    ]
}

fn rare_odds(chance: Answer) -> Option<String> {
    chance.figure().filter(|chance| 0.0 < chance.value && chance.value < 0.1).map(odds)
}

/// The profit that 99 nights in 100 reach.
fn bad_night(payout: &Payout) -> Option<Answer> {
    payout.takings.map(|takings| payout.p99.map(|paid| takings - paid))
}

fn risk(payout: &Payout) -> Vec<Block> {
    if payout.deviation.exact == Some(0.0) {
        return vec![Block::List(vec!["Every night pays the same".into()])];
    }
    let mut lines = Vec::new();
    if let Some(profit) = bad_night(payout) {
        lines.push(format!("Profit on the worst night in 100: {}", Money.in_full(profit)));
    }
    lines.extend([
        format!("19 nights in 20 pay at most {}", Money.in_full(payout.p95)),
        format!("99 nights in 100 pay at most {}", Money.in_full(payout.p99)),
        format!("Standard deviation {}", Money.in_full(payout.deviation)),
    ]);

    let x = Axis::new("Paid in a night", Scale::Number);
    let y = Axis::new("Chance of paying this or more", Scale::Odds);
    let mut plot = Plot::new("The risk of the night", x, y);
    let points =
        payout.exceeded.iter().filter_map(|&(paid, chance)| Some((paid, chance.figure()?)));
    let (losses, others): (Vec<_>, Vec<_>) =
        points.partition(|&(paid, _)| payout.takings.is_some_and(|takings| paid > takings));
    plot.add(if payout.takings.is_some() { "no loss" } else { "" }, GREY, Style::Dots, others);
    plot.add("the house loses", RED, Style::Dots, losses);
    vec![Block::List(lines), Block::Plot(plot)]
}

/// The cell of a column that only a night with money has.
fn if_money(night: &NightSummary, cell: String) -> String {
    if night.payout.is_some() { cell } else { String::new() }
}

fn games(night: &NightSummary) -> Vec<Block> {
    let rows = night.games.iter().map(|game| {
        let profit = game.takings.map(|takings| game.cost.map(|cost| takings - cost));
        vec![
            shown(&game.name),
            game.takings.map(money).unwrap_or_default(),
            if_money(night, Money.cell(game.cost)),
            Money.cell(profit),
            Number.cell(game.calls),
        ]
    });
    let header = ["Game", "Takings", "Mean cost", "Mean profit", "Mean calls"];
    let calls = Block::List(vec![format!("Mean calls in a night {}", Number.in_full(night.calls))]);
    if night.games.len() > 1 {
        vec![Block::Table(Table::new(&header, rows)), calls]
    } else {
        vec![calls]
    }
}

/// A prize's name in a table. In a night of several games, that starts with its game.
fn label(night: &NightSummary, prize: &PrizeFigures) -> String {
    let game = format!("{}: ", prize.game);
    let is_plain = night.games.len() == 1 || prize.name.starts_with(&game);
    shown(&if is_plain { prize.name.clone() } else { game + &prize.name })
}

/// How often each prize is won, and what it costs.
fn chances(night: &NightSummary) -> Vec<Block> {
    let is_estimated = |prize: &PrizeFigures| prize.has_rare_chance && prize.won.exact.is_none();
    let rows = night.prizes.iter().map(|prize| {
        vec![
            label(night, prize) + if is_estimated(prize) { " *" } else { "" },
            if_money(night, amount(prize.pays)),
            if_money(night, Money.cell(prize.cost)),
            if prize.won.exact == Some(1.0) { "always".into() } else { with_margin(prize.won) },
            rare_odds(prize.won).unwrap_or_default(),
        ]
    });
    let header = ["Prize", "Pays", "Mean cost", "Won", "Odds"];
    let mut blocks = vec![Block::Table(Table::new(&header, rows))];
    if night.prizes.iter().any(is_estimated) {
        let note = "* Too rare to count well, so a rare-event estimate puts it in every figure";
        blocks.push(Block::Note(note.into()));
    }
    blocks
}

/// When each prize comes and who shares it, for those that were ever won.
fn when_won(night: &NightSummary) -> Vec<Block> {
    let mut rows = Vec::new();
    let mut bars = Vec::new();
    for prize in &night.prizes {
        let Some(turn) = prize.mean_turn else {
            continue;
        };
        let mut row = vec![label(night, prize), Number.cell(turn), String::new(), String::new()];
        if night.rules.cards > 1 {
            row[2] = Number.cell(prize.mean_winners);
            row[3] = Percent.cell(prize.shared);
        }
        rows.push(row);
        bars.extend(turn.figure().map(|turn| (label(night, prize), GREY, turn)));
    }
    let is_paid_in_full = night.prizes.iter().any(|prize| prize.place == Place::All);
    let several = if is_paid_in_full { "Several" } else { "Shared" };
    let header = ["When won", "Mean turn", "Mean winning cards", several];
    let mut blocks = vec![Block::Table(Table::new(&header, rows))];
    if !bars.is_empty() {
        let y = Axis::new("Mean turn", Scale::Number);
        blocks.push(Block::Plot(Plot::bars("When each prize is won", "Prize", y, bars)));
    }
    blocks
}

fn jackpot(prize: &PrizeFigures) -> Option<Block> {
    let jackpot = prize.jackpot?;
    let mut gains = money(jackpot.grows);
    if jackpot.eases > 0 {
        gains += &format!(" and {}", counted(jackpot.eases, "call"));
    }
    Some(Block::List(vec![
        format!("{} gains {gains} on each night that it is not won", shown(&prize.name)),
        format!("Mean nights until it is won {}", Number.in_full(jackpot.nights)),
        format!("Mean paid then {}", Money.in_full(jackpot.pays)),
        format!("Reserve that covers it 19 times in 20: {}", Money.in_full(jackpot.pays_p95)),
    ]))
}

fn players(night: &NightSummary) -> Vec<Block> {
    let row = |players: &Players| {
        let hand = players.hand.map(|cards| counted(cards, words::card(&night.rules)));
        let count = format::count(players.count as u64);
        vec![
            hand.map_or(format!("All {count}"), |hand| format!("{count} with {hand}")),
            Percent.cell(players.wins),
            Percent.cell(players.profits),
            Money.cell(players.gain),
        ]
    };
    let groups = night.hands.iter().chain([&night.players]).dedup();
    let header = ["Players", "Wins a prize", "Makes a profit", "Mean gain"];
    let mut lines = Vec::new();
    if night.players.count > 1 {
        let winners = night.players.wins.map(|share| share * night.players.count as f64);
        lines.push(format!("Mean number of players who win anything {}", Number.cell(winners)));
    }
    if night.repeat_winner.exact != Some(0.0) {
        let chance = Percent.in_full(night.repeat_winner);
        lines.push(format!("Chance that some player wins 2+ prizes {chance}"));
    }
    vec![Block::Table(Table::new(&header, groups.map(row))), Block::List(lines)]
}

/// The cells of a turnout's line, each with its heading.
fn turnout_line(night: &NightSummary) -> Vec<(String, String)> {
    let mut line = vec![("Turnout".into(), turnout(&night.rules))];
    if let Some(payout) = &night.payout {
        line.extend([
            ("Takings".into(), payout.takings.map(money).unwrap_or_default()),
            ("Mean paid".into(), Money.cell(payout.mean)),
            ("Mean profit".into(), Money.cell(payout.profit)),
            ("Worst in 100".into(), Money.cell(bad_night(payout))),
            ("House loses".into(), Percent.cell(payout.house_loses)),
        ]);
    }
    line.push(("Calls".into(), Number.cell(night.calls)));
    for prize in &night.prizes {
        if let Some(jackpot) = prize.jackpot {
            line.push((
                format!("Nights until {}", shown(&prize.name)),
                Number.cell(jackpot.nights),
            ));
            line.push(("Its reserve".into(), Money.cell(jackpot.pays_p95)));
        }
    }
    line
}

fn add_turnouts(report: &mut Report, turnouts: &Turnouts) {
    let nights = &turnouts.nights;
    let first = turnout_line(&nights[0]);
    let header = first.iter().map(|(heading, _)| heading.as_str()).collect_vec();
    let rows =
        nights.iter().map(|night| turnout_line(night).into_iter().map(|(_, cell)| cell).collect());
    let table = Table::new(&header, rows);

    let points = |answer: fn(&NightSummary) -> Option<Answer>| {
        nights.iter().filter_map(move |it| Some((it.rules.cards as f64, answer(it)?.figure()?)))
    };
    let x = Axis::new("Cards sold", Scale::Whole);
    let mut profit = Plot::new("Profit by turnout", x.clone(), Axis::new("Profit", Scale::Number));
    profit.add("mean", INK, Style::Line, points(|night| night.payout.as_ref()?.profit));
    let bad_nights = points(|night| bad_night(night.payout.as_ref()?));
    profit.add("worst night in 100", RED, Style::Dashed, bad_nights);
    let mut loss = Plot::new("The risk of a loss", x, Axis::new("Nights (%)", Scale::Percent));
    loss.add("", RED, Style::Line, points(|night| night.payout.as_ref()?.house_loses));
    let plots = [profit, loss].into_iter().filter(|plot| !plot.series.is_empty());
    report.add("By turnout", once(Block::Table(table)).chain(plots.map(Block::Plot)));

    if nights[0].games[0].takings.is_some() {
        report.lead = vec![Block::List(vec![match turnouts.break_even() {
            Some(night) => format!("The night breaks even from {} on", turnout(&night.rules)),
            None => "The night does not break even, even at the largest of these turnouts".into(),
        }])];
    }
}
