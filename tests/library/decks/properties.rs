//! Decks with what people add to them give their cards back, or a refusal or a warning.
#![cfg(feature = "workbooks")]

pub mod workbooks;
mod writer;

use std::ops::Range;

use bingosim::{
    Deck, Rules,
    cards::{DeckFile, DeckReader, Labels},
    deal,
};
use itertools::Itertools;
use rand::{prelude::*, rngs::ChaCha8Rng};

use self::writer::{Written, written};
use crate::support::sized;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Outcome {
    Right,
    Refused,
    /// The cards are wrong, and a warning names the option that settles it.
    Warned,
    Misread,
}

fn is_right(deck: &Written, file: &DeckFile) -> bool {
    let game = file.rules.clone().build().unwrap();
    let word = |&ball: &u16| match &file.labels {
        _ if ball == 0 => String::new(),
        Some(labels) => labels.name(ball).unwrap().into(),
        None => ball.to_string(),
    };
    let cards = game.deck().unwrap().cards().map(|card| card.iter().map(word).collect_vec());
    game.size() == deck.game.size() && cards.eq(deck.cards.iter().cloned())
}

fn outcome(seed: u64) -> Outcome {
    let deck = written(seed);
    let read = DeckReader::new().order(deck.order).read(deck.file.clone(), deck.rules.clone());
    let names_an_option = |advice: Option<&str>| advice.is_some_and(|it| it.contains("--"));
    let (outcome, said) = match &read {
        Ok(file) if is_right(&deck, file) => (Outcome::Right, file.warnings.join("; ")),
        Ok(file) if file.doubts.iter().any(|it| names_an_option(it.advice())) => {
            (Outcome::Warned, file.warnings.join("; "))
        }
        Ok(file) => (Outcome::Misread, file.warnings.join("; ")),
        Err(error) => (Outcome::Refused, error.to_string()),
    };
    let is_clean = outcome == Outcome::Right
        && said.is_empty()
        && read.as_ref().is_ok_and(|it| it.account.note.is_none());
    if outcome != Outcome::Right || deck.is_plain && !is_clean {
        println!(
            "{seed} {outcome:?} {} x{} {:?}: {said}",
            deck.game.name(),
            deck.game.cards(),
            deck.traits
        );
    }
    assert!(!deck.is_plain || outcome == Outcome::Right, "seed {seed} is plain");
    outcome
}

fn check(seeds: Range<u64>) {
    let counts = seeds.clone().map(outcome).counts();
    println!("{counts:?}");
    assert_eq!(counts.get(&Outcome::Misread), None);
    assert!(10 * counts[&Outcome::Right] >= 9 * seeds.count());
}

#[test]
fn decks_with_additions_are_read_or_questioned() {
    check(0..300);
}

#[test]
#[ignore = "takes minutes"]
fn twenty_thousand_decks_are_read_or_questioned() {
    check(0..20_000);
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
            let read = DeckReader::new().items(Some(labels.clone())).read(file.clone(), rules);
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
