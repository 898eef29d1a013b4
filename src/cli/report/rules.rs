//! Which rules were played, and the commands that play them again.

use bingosim::{Preset, Spec, Summary, Ties, record::RunPart, summary::Run};
use itertools::Itertools;

use super::{drawings, words};
use crate::cli::format::{self, counted};

/// The game as people name it, such as `75-ball, 100 cards` or `4x4 card, 40 balls`.
pub fn title(rules: &Spec) -> String {
    let balls = words::pool(rules);
    match (named_game(rules), rules.cards, rules.strips) {
        (None, 1, _) => format!("{} card, {balls}", rules.size),
        (None, cards, _) => format!("{} of {}, {balls}", counted(cards, "card"), rules.size),
        (Some(game), _, Some(strips)) => format!("{game}, {}", counted(strips, "strip")),
        (Some(game), cards, None) => format!("{game}, {}", counted(cards, words::card(rules))),
    }
}

/// The game's name, if it has one that fits. `6x6` would be wrong for a card of another size, and
/// `75-ball` for a game of words.
pub fn named_game(rules: &Spec) -> Option<Preset> {
    match rules.game {
        Preset::Ball90 => Some(Preset::Ball90),
        Preset::SixBySix => None,
        _ if rules.labelled => None,
        game => Some(game),
    }
}

/// A few sentences on the cards, the pattern, the ties and the trials.
pub fn terms(summary: &Summary) -> Vec<String> {
    let mut terms = vec![cards(&summary.rules)];
    terms.extend(calls(&summary.rules));
    terms.push(pattern(summary));
    terms.extend(ties(summary));
    terms.push(source(summary));
    terms
}

/// The tie rule, if it matters.
pub fn ties(summary: &Summary) -> Option<String> {
    if !summary.can_tie() {
        return None;
    }
    Some(match summary.ties {
        Ties::Fair => "Ties are fair: one finished way is picked at random".into(),
        Ties::Priority => {
            let kinds = summary.contenders().sorted_by_key(|kind| kind.ways[0]);
            let order = kinds.map(|kind| words::nouns(&summary.rules, &kind.kind)).join(", then ");
            format!("Ties on one winning card go by priority: {order}, lowest location first")
        }
        Ties::All => "Ties all count: each way that one winning card finished is credited".into(),
    })
}

pub fn cards(rules: &Spec) -> String {
    let origin = if rules.deck.is_some() { "Given" } else { "Random" };
    let free = if rules.free { ", free centre" } else { "" };
    let ranges = if rules.ranges { ", column ranges" } else { "" };
    let balls = words::pool(rules);
    let cards = match named_game(rules) {
        _ if rules.strips.is_some() => format!("{origin} strips of 6 tickets, {balls}{ranges}"),
        None if rules.deck.is_some() => format!("Given cards{free}{ranges}"),
        None => format!("Random {}s{free}{ranges}", words::number(rules)),
        Some(Preset::Ball90) => format!("{origin} tickets, {balls}{ranges}"),
        Some(_) => format!("{origin} {} cards, {balls}{free}{ranges}", rules.size),
    };
    if rules.deck_cards.is_empty() {
        return cards;
    }
    let places = format::some_of(places_in_play(rules), 6, rules.deck_cards.len());
    format!("{cards}; cards in play: {places}")
}

/// The ranges of `--deck-cards`.
fn places_in_play(rules: &Spec) -> impl Iterator<Item = String> {
    rules.deck_cards.iter().map(|ends| ends.iter().dedup().join(".."))
}

/// That the game has begun, if it has.
pub fn calls(rules: &Spec) -> Option<String> {
    if rules.called.is_empty() {
        return None;
    }
    let out = words::turns(rules, rules.called.len());
    Some(format!("Already out: {out}, which the turns include"))
}

pub fn pattern(summary: &Summary) -> String {
    let Summary { rules, kinds, ways, .. } = summary;
    let listed =
        kinds.iter().map(|kind| words::counted_ways(rules, &kind.kind, kind.ways.len())).join(", ");
    match (&ways[..], rules.need) {
        // The location of such a way, as in `5OfBlackout`, reads worse than the name of its pattern.
        ([only], _) if drawings::is_partial(only) => {
            format!("One way wins: {}", words::noun(rules, &kinds[0].kind))
        }
        ([only], _) => format!("One way wins: {}", words::location(rules, only)),
        (_, 1) => format!("Any of these wins: {listed}"),
        (_, need) => format!("Any {need} of these win: {listed}"),
    }
}

/// The trials and seeds, or that there are none.
pub fn source(summary: &Summary) -> String {
    let Some(run) = &summary.run else { return "Exact probabilities".into() };
    let mut trials = counted(run.trials, "trial");
    if run.trials < run.trials_asked {
        trials += &format!(" so far, of {}", format::count(run.trials_asked));
    }
    format!("{trials}, {}{}", seeds(&[run]), format::shard_clause(run.shard))
}

/// `seed 7`, `seeds 7, 8` or `40 seeds`.
pub fn seeds(runs: &[&Run]) -> String {
    let seeds = runs.iter().flat_map(|run| &run.parts).map(|part| part.seed).unique().collect_vec();
    match seeds.len() {
        1 => format!("seed {}", seeds[0]),
        ..=4 => format!("seeds {}", seeds.iter().join(", ")),
        many => counted(many, "seed"),
    }
}

/// The options that give these rules. `DECK.csv` and `CALLS.txt` stand for files, whose names are
/// not kept.
fn game_options(rules: &Spec) -> String {
    let mut options = Vec::new();
    // Only the default game takes a size, and `--game 6x6 --size 4` would read as a mistake.
    if !rules.options.contains(&"--size".into()) {
        options.extend(["--game".into(), rules.game.to_string()]);
    }
    for option in &rules.options {
        let is_the_pattern = *option == rules.pattern.to_string();
        options.push(if is_the_pattern { words::pattern(rules) } else { option.clone() });
    }
    let mut text = format::command(options);
    if rules.deck.is_some() {
        text += " --deck DECK.csv";
    } else if let Some(strips) = rules.strips {
        text += &format!(" --strips {strips}");
    } else if rules.cards > 1 {
        text += &format!(" --cards {}", rules.cards);
    }
    if !rules.deck_cards.is_empty() {
        text += &format!(" --deck-cards {}", format::command([places_in_play(rules).join(",")]));
    }
    if !rules.called.is_empty() {
        text += " --called CALLS.txt";
    }
    text
}

/// Shell commands that give these figures again, with the answers to the same questions.
pub fn commands(summary: &Summary) -> String {
    let game = format!("{} --ties {}", game_options(&summary.rules), summary.ties);
    let mut text = match &summary.run {
        Some(run) => commands_of_run(run, &game),
        None => format!("bingosim exact {game}"),
    };
    if !summary.turns.by.is_empty() {
        let turns = summary.turns.by.iter().map(|by| by.turn).collect_vec();
        text += &format!(" --by {}", format::turns(&turns));
    }
    text.extend(summary.turns.chance_asked().map(|chance| format!(" --chance {chance}")));
    text.extend(summary.prize.mine.map(|mine| format!(" --mine {}", mine.cards)));
    if summary.rules.deck.is_some() {
        text += "\n# DECK.csv stands for the file of the deck. Add any --items or --labels it had.";
    }
    match &summary.rules.called[..] {
        [] => {}
        _ if summary.rules.labelled => text += "\n# CALLS.txt stands for the file of the calls.",
        called => text += &format!("\n# CALLS.txt holds {}", called.iter().join(" ")),
    }
    if summary.run.as_ref().is_some_and(|run| run.has_gaps) {
        text += "\n# This also plays the trials that the run still lacks.";
    }
    if summary.run.as_ref().is_some_and(|run| run.has_other_stream) {
        text += "\n# Some trials came from another stream version, and will differ.";
    }
    text
}

/// A command for each seed, and one that pools them if they are several.
fn commands_of_run(run: &Run, game: &str) -> String {
    let command = |part: &RunPart| {
        let trials = match run.shard {
            Some(s) => format!("{} --shard {}/{}", format::power(s.total), s.index, s.count),
            None => format::power(part.end),
        };
        format!("bingosim montecarlo {game} --trials {trials} --seed {}", part.seed)
    };
    if let [only] = &run.parts[..] {
        return command(only);
    }
    let mut each = String::new();
    let mut merge = String::from("bingosim merge");
    for part in &run.parts {
        each += &format!("{} --out seed{}.csv\n", command(part), part.seed);
        merge += &format!(" seed{}.csv", part.seed);
    }
    each + &merge + " --out pooled.csv"
}
