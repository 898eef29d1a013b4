//! Which rules were played, and the command that plays them again.

use bingosim::{Preset, Spec, Summary, Ties, record::Part, summary::Run};
use itertools::Itertools;

use super::words;
use crate::cli::format::{self, counted};

/// The game as people name it, such as `75-ball, 100 cards` or `4x4 card, 40 balls`.
pub fn title(rules: &Spec) -> String {
    let (size, balls) = (rules.size, words::pool(rules));
    match (named_game(rules), rules.cards, rules.strips) {
        (Preset::SixBySix, 1, _) => format!("{size} card, {balls}"),
        (Preset::SixBySix, cards, _) => format!("{} of {size}, {balls}", counted(cards, "card")),
        (game, _, Some(strips)) => format!("{game}, {}", counted(strips, "strip")),
        (game, cards, _) => format!("{game}, {}", counted(cards, words::card(rules))),
    }
}

/// The named game, or the plain one if that has no name that fits.
pub fn named_game(rules: &Spec) -> Preset {
    if rules.labelled && rules.game != Preset::Ball90 { Preset::SixBySix } else { rules.game }
}

/// A few sentences on the cards, the pattern, the ties and the trials.
pub fn rules(summary: &Summary) -> Vec<String> {
    let ties = summary.can_tie().then(|| ties(summary));
    let sentences =
        [Some(cards(&summary.rules)), Some(pattern(summary)), ties, Some(source(summary))];
    sentences.into_iter().flatten().collect()
}

pub fn ties(summary: &Summary) -> String {
    let kinds = summary.contenders().sorted_by_key(|kind| kind.ways[0]);
    let order = kinds.map(|kind| words::nouns(&summary.rules, &kind.kind)).join(", then ");
    match summary.ties {
        Ties::Fair => "Ties are fair: one finished way is picked at random".into(),
        Ties::Priority => {
            format!("Ties on one winning card go by priority: {order}, lowest location first")
        }
        _ => "Ties all count: each way that one winning card finished is credited".into(),
    }
}

pub fn cards(rules: &Spec) -> String {
    let origin = if rules.deck.is_some() { "Given" } else { "Random" };
    if rules.strips.is_some() {
        let tickets = counted(rules.cards, "ticket");
        return format!("The same {tickets} play every game, so the figures are for this one deal");
    }
    let free = if rules.free { ", free centre" } else { "" };
    let ranges = if rules.ranges { ", column ranges" } else { "" };
    let balls = words::pool(rules);
    match named_game(rules) {
        Preset::SixBySix if rules.deck.is_some() => format!("Given cards{free}{ranges}"),
        Preset::SixBySix => format!("{origin} {}s{free}{ranges}", words::number(rules)),
        Preset::Ball90 => format!("{origin} tickets, {balls}{ranges}"),
        _ => format!("{origin} {} cards, {balls}{free}{ranges}", rules.size),
    }
}

pub fn pattern(summary: &Summary) -> String {
    let rules = &summary.rules;
    let ways = summary
        .kinds
        .iter()
        .map(|kind| words::counted_ways(rules, &kind.kind, kind.ways.len()))
        .join(", ");
    match (&summary.ways[..], summary.rules.need) {
        ([_], _) if words::is_a_part(&summary.kinds[0].kind) => {
            format!("One way wins: {}", words::noun(rules, &summary.kinds[0].kind))
        }
        ([only], _) => format!("One way wins: {}", words::location(rules, only)),
        (_, 1) => format!("Any of these wins: {ways}"),
        (_, need) => format!("Any {need} of these win: {ways}"),
    }
}

/// The trials and seeds, or that there are none.
pub fn source(summary: &Summary) -> String {
    let Some(run) = &summary.run else { return "Exact probabilities".into() };
    let seeds = match &run.parts[..] {
        [only] => format!("seed {}", only.seed),
        few if few.len() <= 3 => format!("seeds {}", few.iter().map(|part| part.seed).join(", ")),
        many => counted(many.len(), "seed"),
    };
    let unfinished = match run.trials < run.trials_asked {
        true => format!(" so far, of {}", format::count(run.trials_asked)),
        false => String::new(),
    };
    format!(
        "{}{unfinished}, {seeds}{}",
        counted(run.trials, "trial"),
        format::shard_clause(run.shard)
    )
}

/// Shell commands that give these figures again.
pub fn commands(summary: &Summary) -> Vec<String> {
    let (rules, ties) = (&summary.rules, summary.ties);
    let strips = rules.strips.filter(|_| rules.deck.is_none());
    let cards = match (strips, &rules.deck, rules.cards) {
        (Some(strips), ..) => format!(" --strips {strips}"),
        (_, Some(_), _) => " --deck DECK.csv".into(),
        (.., 1) => String::new(),
        (.., cards) => format!(" --cards {cards}"),
    };
    // A size says that the game is the plain one, whose name would contradict it.
    let is_sized = rules.options.iter().any(|option| option == "--size");
    let named = ["--game".into(), rules.game.to_string()].into_iter().filter(|_| !is_sized);
    let as_typed = |option: &String| match *option == rules.pattern.to_string() {
        true => words::pattern(rules),
        false => option.clone(),
    };
    let game = format::command(named.chain(rules.options.iter().map(as_typed))) + &cards;
    let mut lines = match &summary.run {
        Some(run) => commands_of_run(run, &game, ties),
        None => vec![format!("bingosim exact {game} --ties {ties}")],
    };
    let has_file = rules.deck.is_some() && strips.is_none();
    let note = "# DECK.csv stands for the file of the deck. Add any --items or --labels it had.";
    lines.extend(has_file.then(|| note.into()));
    lines
}

fn commands_of_run(run: &Run, game: &str, ties: Ties) -> Vec<String> {
    let command = |part: &Part| {
        let trials = match run.shard {
            Some(s) => format!("{} --shard {}/{}", format::power(s.total), s.index, s.count),
            None => format::power(part.end),
        };
        format!("bingosim montecarlo {game} --trials {trials} --seed {} --ties {ties}", part.seed)
    };
    let file = |part: &Part| format!("seed{}.csv", part.seed);
    let commands = match &run.parts[..] {
        [only] => vec![command(only)],
        parts => (parts.iter().map(|part| format!("{} --out {}", command(part), file(part))))
            .chain([format!(
                "bingosim merge {} --out pooled.csv",
                parts.iter().map(file).join(" ")
            )])
            .collect(),
    };
    let caveats = [
        run.has_gaps.then_some("# This also plays the trials that the run still lacks."),
        run.has_other_stream
            .then_some("# Some trials came from another stream version, and will differ."),
    ];
    commands.into_iter().chain(caveats.into_iter().flatten().map(String::from)).collect()
}
