//! Every deck gives the right cards, or a refusal whose advice then gives the right cards.

use std::ops::Range;

use bingosim::{
    Deck, Rules,
    cards::{DeckFile, DeckReader, Labels},
    deal,
};
use itertools::Itertools;
use rand::{prelude::*, rngs::ChaCha8Rng};

use super::{
    attempt, cards, game,
    writer::{Written, written},
};
use crate::support::sized;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Outcome {
    Right,
    /// Refused, and right once the options that the refusal names were given.
    Asked,
    /// The same with a further refusal, for a file to which several things were added.
    AskedAgain,
    /// Refused more often than things were added to it.
    Stuck,
    Wrong,
}

/// A blackout's cards may be read in any shape. Only `--items` tells of words that are on no card.
fn is_right(deck: &Written, file: &DeckFile, options: &str) -> bool {
    let as_played = |cards: &[String]| match options.contains("blackout") {
        true => cards.iter().map(|card| card.split([' ', '/']).sorted().join(" ")).collect(),
        false => cards.to_vec(),
    };
    let has_the_balls =
        game(file).balls() == deck.balls || file.labels.is_some() && !options.contains("--items");
    as_played(&cards(file)) == as_played(&deck.cards) && has_the_balls
}

fn outcome(seed: u64) -> Outcome {
    let deck = written(seed);
    let mut said = Vec::<String>::new();
    loop {
        let named = deck
            .answers
            .iter()
            .filter(|answer| said.concat().contains(answer.split(' ').next().unwrap()));
        let needs_the_list =
            said.iter().any(|text| text.contains("if it is no card") || text.contains("a footer"));
        let options =
            deck.options.iter().chain(named).chain(needs_the_list.then_some(&deck.list)).join(" ");
        let (outcome, text) = match attempt(deck.file.clone(), &options) {
            Ok(file) if is_right(&deck, &file, &options) => {
                return [Outcome::Right, Outcome::Asked, Outcome::AskedAgain][said.len().min(2)];
            }
            Ok(file) => (Outcome::Wrong, cards(&file).remove(0)),
            Err(question) => (Outcome::Stuck, question),
        };
        said.push(text);
        if outcome == Outcome::Wrong || said.len() > deck.additions {
            println!(
                "{seed} {outcome:?} {:?} x{} {options:.99}\n  {said:?}",
                deck.traits,
                deck.cards.len()
            );
            return outcome;
        }
    }
}

fn check(seeds: Range<u64>) {
    let counts = seeds.map(outcome).counts();
    println!("{counts:?}");
    assert_eq!((counts.get(&Outcome::Wrong), counts.get(&Outcome::Stuck)), (None, None));
}

#[test]
fn decks_are_read_rightly_or_asked_about() {
    check(0..300);
}

#[test]
#[ignore = "takes a minute"]
fn twenty_thousand_decks_are_read_rightly_or_asked_about() {
    check(0..20_000);
}

#[test]
fn a_damaged_card_is_never_dropped_or_cut_down() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut read = 0;
    for seed in 0..600 {
        let deck = written(seed);
        let Ok(mut file) = String::from_utf8(deck.file) else { continue };
        let at = file
            .match_indices(char::is_alphanumeric)
            .map(|(at, _)| at)
            .choose(&mut random)
            .unwrap();
        file.replace_range(at..=at, ["l", "?", "", "1,", "\""].choose(&mut random).unwrap());
        if let (true, Ok(damaged)) =
            (deck.additions == 0, attempt(file.clone(), &deck.options.join(" ")))
        {
            let same = cards(&damaged)
                .iter()
                .zip(&deck.cards)
                .filter(|(read, dealt)| read == dealt)
                .count();
            assert_eq!(game(&damaged).cards(), deck.cards.len(), "seed {seed}:\n{file}");
            assert!(same + 1 >= deck.cards.len(), "seed {seed}:\n{file}");
            read += 1;
        }
    }
    assert!(read > 20, "only {read} were read");
}

#[test]
fn whatever_is_dealt_is_read_back() {
    let awkward = "ID¦#¦# x¦Card¦Card 1¦Card 2¦Total¦B¦I¦N¦G¦O¦img1¦img2¦img3¦-3¦0¦1¦2¦3¦1/2¦x¦-¦---¦*¦\
                   FREE¦Free space¦=1¦a;b¦a, b¦1 2 3¦[a b c]¦{¦<td>¦│¦say \"hi\"¦7 - Lucky¦sep=;¦né";
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for seed in 0..300 {
        let (rows, cols) = *[(3, 3), (2, 2), (1, 3), (3, 1), (2, 5)].choose(&mut random).unwrap();
        let items = awkward.split('¦').sample(&mut random, 12);
        let list = items.iter().map(|item| format!("\"{}\"\n", item.replace('"', "\"\"")));
        let labels = Labels::read(list.collect::<String>().into()).unwrap();
        let rules = sized(rows, cols).free(rows * cols == 9 && random.random_bool(0.5));
        let game = rules
            .clone()
            .balls(labels.names().len())
            .cards(random.random_range(1..6))
            .build()
            .unwrap();
        let (dealt, mut file) = (deal::cards(&game, seed).unwrap(), Vec::new());
        dealt.write_csv(labels.names(), &mut file).unwrap();
        for rules in [Rules::new(), rules] {
            let reader = DeckReader { items: Some(labels.clone()), ..DeckReader::default() };
            let read = reader.read(file.clone(), &rules);
            let text = String::from_utf8_lossy(&file);
            let read =
                read.unwrap_or_else(|error| panic!("{error}\n{text}")).rules.build().unwrap();
            assert_eq!(
                (read.size(), read.deck()),
                (game.size(), Some(&Deck::from(dealt.clone()))),
                "{text}"
            );
        }
    }
}

#[test]
fn dealt_words_are_read_back_without_their_list_too() {
    let list = "date name ticket card number email phone table note row seat price total colour status serial";
    let labels = list.split(' ').map(String::from).collect_vec();
    for seed in 0..200 {
        let game = sized(3, 3).balls(16).cards(6).build().unwrap();
        let dealt = deal::cards(&game, seed).unwrap();
        let mut file = Vec::new();
        dealt.write_csv(&labels, &mut file).unwrap();
        let rows = |card: Vec<u16>| {
            card.chunks(3)
                .map(|row| row.iter().map(|&ball| &labels[usize::from(ball) - 1]).join(" "))
                .join("/")
        };
        assert_eq!(
            cards(&attempt(file, "--labels").unwrap()),
            dealt.cards().map(rows).collect_vec()
        );
    }
}
