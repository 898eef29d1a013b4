//! The prizes of an evening in words and tables.

use bingosim::{
    prizes::{Money, Payout, Place, PrizeFigures, PrizeSummary},
    summary::Figure,
};
use itertools::Itertools;

use crate::cli::summary::{Digits, TextTable, WIDTH, answers::odds, rules, words, wrap};
use crate::cli::{
    console::BOLD,
    format::{self, counted, shown},
};

pub fn text(summary: &PrizeSummary) -> String {
    let title = format!("{BOLD}{}{BOLD:#}\n", title(summary));
    let sections = [
        title + &wrap(&terms(summary), WIDTH),
        chances(summary).to_string() + &wrap(&rare_note(summary), WIDTH),
        when_won(summary).iter().join(""),
        wrap(&summary.payout.iter().flat_map(|it| payout(summary, it)).collect_vec(), WIDTH),
        wrap(&one_player(summary), WIDTH),
        wrap(&all_players(summary), WIDTH),
    ];
    sections.iter().filter(|section| !section.is_empty()).join("\n")
}

pub fn title(summary: &PrizeSummary) -> String {
    format!(
        "{}, {} on one draw",
        rules::title(&summary.rules),
        counted(summary.prizes.len(), "prize")
    )
}

/// The cards, what each named prize is for, how prizes are paid, and the trials.
pub fn terms(summary: &PrizeSummary) -> Vec<String> {
    let mut terms = vec![rules::cards(&summary.rules)];
    for prize in summary.prizes.iter().filter(|it| !it.name.starts_with(&it.description)) {
        terms.push(format!("{} is for {}", shown(&prize.name), shown(&prize.description)));
    }
    for prize in summary.prizes.iter().filter(|it| it.rules.pattern.to_string().contains(',')) {
        terms.push(format!(
            "{} is one prize, for whichever pattern comes first",
            shown(&prize.name)
        ));
    }
    let is_split = |prize: &PrizeFigures| prize.place != Place::All && prize.pays.amount() > 0.0;
    if summary.house.best_only {
        terms.push("A card wins only the best-paying of the prizes that it finishes".into());
    } else if summary.rules.cards > 1 && summary.prizes.iter().any(is_split) {
        let has_all = summary.prizes.iter().any(|prize| prize.place == Place::All);
        let except = if has_all { ", unless it has place=all" } else { "" };
        terms.push(format!("Cards that win a prize on the same call split it{except}"));
    }
    let unfinished = match summary.trials < summary.trials_asked {
        true => format!(" of the {} asked for", format::count(summary.trials_asked)),
        false => String::new(),
    };
    terms.push(format!("{}{unfinished}, seed {}", counted(summary.trials, "trial"), summary.seed));
    terms
}

/// How often each prize is won, and what it costs.
pub fn chances(summary: &PrizeSummary) -> TextTable {
    let row = |prize: &PrizeFigures| {
        let best = prize.won.best();
        let won = Digits::percent(best);
        let (value, interval) = match (won.is_exact(), best.value) {
            (true, 1.0) => ("every game".into(), String::new()),
            (true, _) => (won.brief().value(), "exact".into()),
            (false, _) => (won.value(), won.interval()),
        };
        let if_money = |text| if summary.payout.is_some() { text } else { String::new() };
        vec![
            shown(&prize.name) + if prize.has_rare_chance { " *" } else { "" },
            if_money(prize.pays.to_string()),
            value,
            interval,
            if 0.0 < best.value && best.value < 0.1 { odds(best) } else { String::new() },
            if_money(brief(prize.cost.best())),
        ]
    };
    let header = ["Prize", "Pays", "Won in", "95% interval", "Odds", "Mean cost"];
    TextTable::new(&header, summary.prizes.iter().map(row))
}

pub fn rare_note(summary: &PrizeSummary) -> Vec<String> {
    let mut rare = summary.prizes.iter().filter(|prize| prize.has_rare_chance).peekable();
    let note = rare.peek().is_some().then(|| match rare.all(|it| it.won.exact.is_some()) {
        true => "* Too rare to count well: its chance and cost are computed",
        false => "* Too rare to count well: its chance and cost are a rare-event estimate",
    });
    note.into_iter().map(String::from).collect()
}

/// When each prize comes and who shares it, unless none was ever won.
pub fn when_won(summary: &PrizeSummary) -> Option<TextTable> {
    let row = |prize: &PrizeFigures| {
        let if_several = |text| if summary.rules.cards > 1 { text } else { String::new() };
        let shared = prize.shared?;
        let shared = match shared.exact {
            Some(0.0) => "never".into(),
            _ => Digits::percent(shared).brief().value(),
        };
        Some(vec![
            shown(&prize.name),
            format::count(prize.games_won),
            brief(prize.mean_turn?),
            if_several(brief(prize.mean_winners?)),
            if_several(shared),
        ])
    };
    let rows = summary.prizes.iter().filter_map(row).collect_vec();
    let is_paid_in_full = summary.prizes.iter().any(|prize| prize.place == Place::All);
    let several = if is_paid_in_full { "Several" } else { "Shared" };
    let header = ["When won", "Games", "Mean turn", "Mean winning cards", several];
    (!rows.is_empty()).then(|| TextTable::new(&header, rows))
}

pub fn payout(summary: &PrizeSummary, payout: &Payout) -> Vec<String> {
    let has_rare_money =
        summary.prizes.iter().any(|it| it.has_rare_chance && it.pays.amount() > 0.0);
    // A mean that holds a computed jackpot was not played, so it is no check on the exact one.
    let of_mean = |mean: Figure| if has_rare_money { mean.best() } else { mean };
    let is_fixed = payout.deviation.exact == Some(0.0);

    let mut lines = vec![match is_fixed {
        true => format!("Every game pays {}", money(payout.mean.value)),
        false => format!("Mean paid in a game {}", in_full(of_mean(payout.mean), Digits::number)),
    }];
    if let Some((takings, returned)) = payout.takings.zip(payout.return_to_player) {
        let returned = in_full(of_mean(returned), Digits::percent);
        lines.push(format!("Takings {}; return to the players {returned}", money(takings)));
    }
    let shows_played_mean = !has_rare_money || payout.mean.exact.is_none();
    if shows_played_mean && !payout.won_too_seldom.is_empty() {
        lines.push(doubt_of_the_mean(summary, payout));
    }
    if has_rare_money && payout.deviation.exact.is_none() {
        lines.push("The mean counts the prizes marked * at their chance. What follows rests on the played games alone, which seldom or never paid them.".into());
    }
    if !is_fixed {
        lines.extend(spread(payout, has_rare_money || !payout.won_too_seldom.is_empty()));
    }
    let loses = payout.house_loses.map(|loses| in_full(loses, Digits::percent));
    lines.extend(loses.map(|loses| format!("Chance that the house loses money {loses}")));
    lines
}

fn doubt_of_the_mean(summary: &PrizeSummary, payout: &Payout) -> String {
    let advice = if payout.mean.exact.is_some() { "" } else { " Play more trials." };
    let seldom = summary.prizes.iter().filter(|it| payout.won_too_seldom.contains(&it.name));
    let seen =
        |it: &PrizeFigures| format!("{} in {}", shown(&it.name), counted(it.games_won, "game"));
    format!(
        "The played mean may be far off, since a large prize was won too seldom: {}.{advice}",
        seldom.map(seen).join("; ")
    )
}

/// How much games differ in what they pay.
fn spread(payout: &Payout, has_a_seldom_prize: bool) -> [String; 2] {
    let (deviation, p95) = (payout.deviation, payout.p95.best());
    let deviation = match (deviation.exact, deviation.interval) {
        (None, None) if has_a_seldom_prize => format!(
            "not known: it is {} in the played games, but a seldom-won prize may change that greatly",
            Digits::number(deviation).value()
        ),
        _ => in_full(deviation, Digits::number),
    };
    let range = match p95.interval {
        Some([low, high]) if low < high => {
            format!(" (95% interval {} to {})", money(low), money(high))
        }
        _ => String::new(),
    };
    [
        format!("Standard deviation {deviation}"),
        format!("At least 19 games in 20 pay {} or less{range}", money(p95.value)),
    ]
}

/// Who is meant, and then that player's chances.
pub fn one_player(summary: &PrizeSummary) -> Vec<String> {
    let (players, chance) = (summary.players, |figure| in_full(figure, Digits::percent));
    let hand = counted(summary.house.hand, words::card(&summary.rules));
    let mut lines = vec![match players.count {
        1 => format!("The one player, with {hand}, in one game:"),
        count => format!("One of the {}, with {hand} each, in one game:", counted(count, "player")),
    }];
    lines.push(format!("Chance to win any prize {}", chance(players.wins)));
    lines.extend(players.profits.map(|it| format!("Chance to make a profit {}", chance(it))));
    lines
}

pub fn all_players(summary: &PrizeSummary) -> Vec<String> {
    let (players, mut lines) = (summary.players, Vec::new());
    if players.count > 1 && players.wins.value > 0.0 {
        let mut winners = players.wins;
        winners.value *= players.count as f64;
        winners.interval = winners.interval.map(|ends| ends.map(|end| end * players.count as f64));
        lines.push(format!("Mean number of players who win anything {}", brief(winners)));
    }
    if players.repeat_winner.exact != Some(0.0) {
        let who = if players.count > 1 { "some" } else { "the" };
        lines.push(format!(
            "Chance that {who} player wins 2+ prizes {}",
            in_full(players.repeat_winner, Digits::percent)
        ));
    }
    lines
}

pub fn money(amount: f64) -> String {
    Money::new(amount).map_or_else(|_| format!("{amount:.2}"), |money| money.to_string())
}

/// A number for a table: whole amounts as they are, and others to one doubtful digit.
fn brief(figure: Figure) -> String {
    let digits = Digits::number(figure);
    match Money::new(figure.value) {
        Ok(plain) if digits.is_exact() => plain.to_string(),
        _ if figure.value == 0.0 => "none seen".into(),
        _ => digits.brief().value(),
    }
}

/// The exact value first, if it is known, since that is the answer.
fn in_full(figure: Figure, digits: fn(Figure) -> Digits) -> String {
    let mut played = figure;
    played.exact = None;
    match figure.exact {
        Some(_) if !digits(figure).is_exact() => {
            format!("{} (exact; played {})", digits(figure.best()).value(), digits(played).value())
        }
        _ => digits(figure).in_full(),
    }
}
