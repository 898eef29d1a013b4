//! Games, files and seeded property runs for the tests.

use std::{fs, path::Path};

use bingosim::{
    Control, Deck, Game, Pattern, Preset, Rules, Size, Summary, Ties,
    exact::{Effort, Solution, Solver},
    record::Record,
    sim::{SimdLevel, Simulator},
    summary::{Questions, SummaryError},
};
use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::RngSeed,
};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2026);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn data(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)).unwrap()
}

pub fn text(name: &str) -> String {
    String::from_utf8(data(name)).unwrap()
}

pub fn simulator(threads: usize) -> Simulator {
    Simulator::with(threads.try_into().ok(), SimdLevel::best()).unwrap()
}

pub fn if_cheap(game: &Game, ties: Ties) -> Option<Solution> {
    Solver::new(Effort::Cheap).solve(game, ties, &Control::default()).ok()
}

pub fn summarise(
    run: Option<&Record>,
    exact: Option<&Solution>,
    questions: &Questions,
) -> Result<Summary, SummaryError> {
    Summary::new(run, exact, questions, &Control::default())
}

pub fn summary_of(exact: &Solution) -> Summary {
    summarise(None, Some(exact), &Questions::default()).unwrap()
}

pub fn sized(rows: usize, cols: usize) -> Rules {
    Rules::new().size(Size::new(rows, cols).unwrap())
}

pub fn preset(preset: Preset) -> Rules {
    Rules::new().preset(preset)
}

pub fn deck(cards: &[&[u16]]) -> Deck {
    let mut deck = Deck::default();
    cards.iter().for_each(|card| deck.push("", card));
    deck
}

/// `rules` with a deck of cards that the simulator deals for them.
pub fn with_dealt_deck(rules: Rules, cards: u64) -> Rules {
    let (game, mut deck) = (rules.clone().build().unwrap(), Deck::default());
    bingosim::sim::replay(&game, 1, 0..cards).for_each(|t| deck.push(t.index.to_string(), &t.card));
    rules.deck(deck)
}

/// Valid rules for cards of up to 4x4.
pub fn small_games() -> impl Strategy<Value = Game> {
    use Pattern::*;
    let patterns =
        vec![Diagonals, Rows, Cols, Lines, Hardway, Corners, Frame, X, Plus, PostageStamp, SixPack];
    let card = (1..=4_usize, 1..=4_usize, select(vec![0, 0, 1, 3, 17, 40]), any::<[bool; 2]>());
    let play =
        (subsequence(patterns, 0..3), select(vec![1, 1, 2, 3]), select(vec![1, 1, 2, 7, 70]));
    (card, play).prop_filter_map(
        "the rules conflict",
        |((rows, cols, spare, [free, ranges]), play)| {
            let rules = sized(rows, cols).balls((rows + spare) * cols).ranges(ranges);
            rules
                .free(free && rows * cols % 2 == 1)
                .patterns(play.0)
                .need(play.1)
                .cards(play.2)
                .build()
                .ok()
        },
    )
}

/// The same text, as other programs save it.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace("\r\n", "\n").replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        format!("\u{feff}{crlf}").into(),
        crlf.replace('\n', "").into(),
        crlf.replace('\r', "\r\r").into(),
        text.trim_end().into(),
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ]
}

/// One of some files, with bytes changed, added and cut.
pub fn mangled(files: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(b"0123456789 ,;\t\r\n\n\n\"*#.-B".to_vec())];
    let edits =
        prop::collection::vec((any::<prop::sample::Index>(), 0..30_usize, byte, 0..12_usize), 1..5);
    (select(files), edits).prop_map(|(mut file, edits)| {
        for (at, cut, byte, added) in edits {
            let at = at.index(file.len() + 1);
            file.splice(at..file.len().min(at + cut * cut / 30), vec![byte; added * added / 10]);
        }
        file
    })
}
